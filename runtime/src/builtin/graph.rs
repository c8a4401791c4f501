//! Dataflow graphs, which stand beside functions. Their work is done by instructions of extended sets.

use super::types::{GraphType, Integer, Pointer, Tensor, rule};
use crate::ir::constraints::NonVoid;
use crate::ir::{Module, Op, Variadic};
use spirula_macros::{dialect, op};

pub use declared::*;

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
        arguments(index: Integer, element: Variadic<Integer>),
        results(result: NonVoid),
        availability(min_version = None, capabilities(GraphARM)),
        verify = is_in_graph,
    )]
    pub struct GraphInput;

    /// Gives an output of the graph, or an element of one, its value.
    #[op(
        name = "spirv.ARM.GraphSetOutput",
        opcode = 4185,
        arguments(value: NonVoid, index: Integer, element: Variadic<Integer>),
        availability(min_version = None, capabilities(GraphARM)),
        verify = is_in_graph,
    )]
    pub struct GraphSetOutput;

    /// Ends a graph.
    #[op(
        name = "spirv.ARM.GraphEnd",
        opcode = 4186,
        traits(Terminator),
        availability(min_version = None, capabilities(GraphARM)),
        verify = is_in_graph,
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
    )
}

fn is_in_graph(module: &Module, op: Op) -> Result<(), String> {
    let owner = module.block_of(op).and_then(|block| module.owner_of(block));
    rule(owner.is_some_and(|owner| module.kind(owner) == Graph::KIND), "it must be in a graph")
}
