//! Dataflow graphs, which stand beside functions. Their work is done by instructions of extended sets.

use super::types::{GraphType, Pointer, Tensor, rule};
use super::{StorageClass, is_non_semantic};
use crate::analysis::inspect::{Variable, element};
use crate::ir::constraints::{IntOfWidth, NonVoid};
use crate::ir::{Module, Op, OpKind, Operand, Value, Variadic};
use spirula_macros::{dialect, op};

pub use declared::*;

type Index = IntOfWidth<32>;

#[dialect]
mod declared {
    use super::*;

    /// A dataflow graph over tensors. It has one block, with no arguments.
    #[op(
        name = "spirv.ARM.Graph",
        opcode = 4183,
        traits(ModuleScope),
        results(result: GraphType),
        availability(min_version = None, capabilities(GraphARM)),
        verify = has_one_block,
    )]
    pub struct Graph;

    /// Lets the client API run `graph`, with a variable for each input and output.
    #[op(
        name = "spirv.ARM.GraphEntryPoint",
        opcode = 4182,
        traits(ModuleScope),
        arguments(graph: GraphType, name: String, interface: Variadic<Pointer>),
        availability(min_version = None, capabilities(GraphARM)),
        verify = interface_is_whole,
    )]
    pub struct GraphEntryPoint;

    /// A tensor that the client API supplies under this number.
    #[op(
        name = "spirv.ARM.GraphConstant",
        opcode = 4181,
        traits(ModuleScope),
        arguments(id: u32),
        results(result: Tensor),
        availability(min_version = None, capabilities(GraphARM)),
    )]
    pub struct GraphConstant;

    /// An input of the graph, or an element of one.
    #[op(
        name = "spirv.ARM.GraphInput",
        opcode = 4184,
        arguments(index: Index, element: Variadic<Index>),
        results(result: NonVoid),
        availability(min_version = None, capabilities(GraphARM)),
        verify = input_is_valid,
    )]
    pub struct GraphInput;

    /// Gives an output of the graph, or an element of one, its value.
    #[op(
        name = "spirv.ARM.GraphSetOutput",
        opcode = 4185,
        arguments(value: NonVoid, index: Index, element: Variadic<Index>),
        availability(min_version = None, capabilities(GraphARM)),
        verify = output_is_valid,
    )]
    pub struct GraphSetOutput;

    /// Ends a graph.
    #[op(
        name = "spirv.ARM.GraphEnd",
        opcode = 4186,
        traits(Terminator),
        availability(min_version = None, capabilities(GraphARM)),
        verify = follows_output,
    )]
    pub struct GraphEnd;
}

fn has_one_block(module: &Module, graph: Graph) -> Result<(), String> {
    let is_plain = matches!(module.blocks(graph.op), &[block] if module.arguments(block).is_empty());
    rule(is_plain, "it must have one block, with no arguments")
}

fn interface_is_whole(module: &Module, op: GraphEntryPoint) -> Result<(), String> {
    let signature = module.type_as::<GraphType>(module.type_of(op.graph(module)));
    let pointees = op.interface(module).into_iter().filter_map(|variable| module.pointee(module.type_of(variable)));
    rule(
        signature.is_some_and(|signature| pointees.eq(signature.types)),
        "`interface` must point to each input and then each output of `graph`",
    )?;
    let is_bound = |value| Variable::behind(module, value).is_some_and(|it| it.class == StorageClass::UniformConstant);
    rule(op.interface(module).into_iter().all(is_bound), "`interface` must list variables in `UniformConstant` memory")
}

/// The types of what a graph takes and gives.
struct Ports<'m> {
    inputs: &'m [Operand],
    outputs: &'m [Operand],
}

/// Those of the graph that `op` is in.
fn ports(module: &Module, op: Op) -> Result<Ports<'_>, String> {
    let graph = module.block_of(op).and_then(|block| module.op_as::<Graph>(module.owner_of(block)?));
    let signature = graph.map(|graph| module.type_operands(module.type_of(graph.result(module))));
    let Some([Operand::Word(count), types @ ..]) = signature else { return Err("it must be in a graph".to_owned()) };
    let (inputs, outputs) = types.split_at(types.len().min(*count as usize));
    Ok(Ports { inputs, outputs })
}

/// Checks that `moved` has the type that `index` and `elements` select among `ports`.
fn check_port(
    module: &Module,
    ports: &[Operand],
    index: Value,
    elements: &[Value],
    moved: Value,
) -> Result<(), String> {
    let Some(index) = module.constant_bits(index) else { return Ok(()) };
    let Some(Operand::Type(port)) = ports.get(index as usize) else {
        return Err(format!("`index` must be below {}", ports.len()));
    };
    let selected = elements.iter().try_fold(*port, |array, &position| {
        let is_inside = module.constant_bits(position).zip(module.member_count(array)).is_none_or(|(at, end)| at < end);
        element(module, array).filter(|_| is_inside).ok_or("`element` must select an element of an array")
    })?;
    rule(selected == module.type_of(moved), "the value must have the type that the graph has there")
}

/// The kind of the nearest op in one direction that is not debug information.
fn neighbour(module: &Module, op: Op, step: fn(&Module, Op) -> Option<Op>) -> Option<OpKind> {
    let mut others = std::iter::successors(step(module, op), |&op| step(module, op));
    others.find(|&op| !module.carried_set(op).is_some_and(is_non_semantic)).map(|op| module.kind(op))
}

fn input_is_valid(module: &Module, op: GraphInput) -> Result<(), String> {
    let inputs = ports(module, op.op)?.inputs;
    rule(
        matches!(neighbour(module, op.op, Module::previous_op), None | Some(GraphInput::KIND)),
        "the inputs must come first in their graph",
    )?;
    check_port(module, inputs, op.index(module), &op.element(module), op.result(module))
}

fn output_is_valid(module: &Module, op: GraphSetOutput) -> Result<(), String> {
    let outputs = ports(module, op.op)?.outputs;
    let is_last =
        matches!(neighbour(module, op.op, Module::next_op), None | Some(GraphSetOutput::KIND | GraphEnd::KIND));
    rule(is_last, "the outputs must come last in their graph")?;
    check_port(module, outputs, op.index(module), &op.element(module), op.value(module))
}

fn follows_output(module: &Module, op: Op) -> Result<(), String> {
    ports(module, op)?;
    let earlier = std::iter::successors(module.previous_op(op), |&op| module.previous_op(op)).map(|op| module.kind(op));
    rule(
        earlier.take_while(|&kind| kind != GraphEnd::KIND).any(|kind| kind == GraphSetOutput::KIND),
        "a graph must set an output",
    )
}
