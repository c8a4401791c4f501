//! Functions, variables, entry points and merges: the ops that give a module its shape.

use super::syntax;
use super::types::{FunctionType, Pointer, Void, rule};
use super::{ExecutionMode, ExecutionModel, FunctionControl, LoopControl, SelectionControl, StorageClass};
use crate::ir::constraints::NonVoid;
use crate::ir::{Block, Module, Op, Operand, Optional, Value, Variadic, traits};
use spirula_macros::{dialect, op};

pub use declared::*;

#[dialect]
mod declared {
    use super::*;

    /// A function, whose result names it in calls.
    ///
    /// The arguments of its entry block are its parameters. It has no blocks if it is only declared.
    ///
    /// In text: `spirv.func @f(%x: i32) -> i32 "None" {..}`.
    #[op(
        name = "spirv.func",
        opcode = 54,
        traits(ModuleScope),
        arguments(control: FunctionControl),
        results(result: FunctionType),
        verify = parameters_match,
    )]
    pub struct Function;

    /// A variable outside functions. The result points to it.
    ///
    /// In text: `spirv.GlobalVariable @x initializer(@y) bind(0, 1) : !spirv.ptr<T, Uniform>`.
    #[op(
        name = "spirv.GlobalVariable",
        opcode = 59,
        traits(ModuleScope),
        arguments(storage_class: StorageClass, initializer: Optional<NonVoid>),
        results(result: Pointer),
        verify = global_is_valid,
    )]
    pub struct GlobalVariable;

    /// A variable of one call of a function. It stands at the start of the entry block.
    ///
    /// In text: `%r = spirv.Variable init(%x) : !spirv.ptr<f32, Function>`.
    #[op(
        name = "spirv.Variable",
        opcode = 59,
        arguments(storage_class: StorageClass, initializer: Optional<NonVoid>),
        results(result: Pointer),
        verify = local_is_valid,
        print = syntax::print_variable,
        parse = syntax::parse_variable,
    )]
    pub struct Variable;

    /// Lets the client API start `function`, under `name`.
    ///
    /// In text: `spirv.EntryPoint "GLCompute" @f as "main", @input`.
    #[op(
        name = "spirv.EntryPoint",
        opcode = 15,
        traits(ModuleScope),
        arguments(model: ExecutionModel, function: FunctionType, name: String, interface: Variadic<NonVoid>),
        verify = entry_is_valid,
        print = syntax::print_entry_point,
        parse = syntax::parse_entry_point,
    )]
    pub struct EntryPoint;

    /// Gives an entry point a mode whose parameters are literals.
    ///
    /// In text: `spirv.ExecutionMode @f "LocalSize", 64, 1, 1`.
    #[op(name = "spirv.ExecutionMode", opcode = 16, traits(ModuleScope), arguments(function: FunctionType, mode: ExecutionMode),
        print = syntax::print_mode,
        parse = syntax::parse_mode,)]
    pub struct SetExecutionMode;

    /// Gives an entry point a mode whose parameters are constants.
    ///
    /// In text: `spirv.ExecutionModeId @f "LocalSizeId", @x, @y, @z`.
    #[op(
        name = "spirv.ExecutionModeId",
        opcode = 331,
        traits(ModuleScope),
        arguments(function: FunctionType, mode: ExecutionMode),
        print = syntax::print_mode,
        parse = syntax::parse_mode,
        availability(min_version = V1_2),
    )]
    pub struct SetExecutionModeId;

    /// Makes its block the header of a loop. It stands just before the terminator.
    #[op(
        name = "spirv.LoopMerge",
        opcode = 246,
        traits(NoMemoryEffect),
        arguments(merge: Block, continue_target: Block, control: LoopControl),
        assembly_format = "operands attr-dict",
        verify = loop_is_valid,
    )]
    pub struct LoopMerge;

    /// Says where the arms of a conditional branch or switch meet. It stands just before that terminator.
    #[op(
        name = "spirv.SelectionMerge",
        opcode = 247,
        traits(NoMemoryEffect),
        arguments(merge: Block, control: SelectionControl),
        assembly_format = "operands attr-dict",
        verify = selection_is_valid,
    )]
    pub struct SelectionMerge;
}

impl Function {
    /// Its parameter and result types.
    ///
    /// # Panics
    /// If it was built with a type that is no function type.
    pub fn signature(self, module: &Module) -> FunctionType {
        module.type_as(module.type_of(self.result(module))).expect("a function has a function type")
    }
}

fn parameters_match(module: &Module, function: Function) -> Result<(), String> {
    let Some(&entry) = module.blocks(function.op).first() else { return Ok(()) };
    let found = module.arguments(entry).iter().map(|&argument| module.type_of(argument));
    // `spirv-val` lets a function leave out the last of its parameters.
    let parameters = function.signature(module).parameters.into_iter().take(found.len());
    rule(found.eq(parameters), "the entry block's arguments must be the parameters")
}

fn variable_is_valid(
    module: &Module,
    result: Value,
    class: StorageClass,
    initializer: Option<Value>,
) -> Result<(), String> {
    let pointer = module.type_as::<Pointer>(module.type_of(result));
    rule(pointer.is_some_and(|pointer| pointer.storage_class == class), "`result` must point into `storage_class`")?;
    let fits =
        |value| module.is_global(value) && pointer.is_some_and(|pointer| pointer.pointee == module.type_of(value));
    rule(initializer.is_none_or(fits), "`initializer` must be a constant or global of the pointee type of `result`")
}

fn global_is_valid(module: &Module, op: GlobalVariable) -> Result<(), String> {
    let class = op.storage_class(module);
    rule(
        !matches!(class, StorageClass::Function | StorageClass::Generic),
        "`storage_class` can't be `Function` or `Generic`",
    )?;
    variable_is_valid(module, op.result(module), class, op.initializer(module))
}

fn local_is_valid(module: &Module, op: Variable) -> Result<(), String> {
    rule(op.storage_class(module) == StorageClass::Function, "`storage_class` must be `Function`")?;
    variable_is_valid(module, op.result(module), StorageClass::Function, op.initializer(module))
}

fn entry_is_valid(module: &Module, op: EntryPoint) -> Result<(), String> {
    let signature = module.type_as::<FunctionType>(module.type_of(op.function(module)));
    let may_take_parameters = op.model(module) == ExecutionModel::Kernel;
    let fits = |found: FunctionType| {
        module.type_is::<Void>(found.result) && (found.parameters.is_empty() || may_take_parameters)
    };
    rule(signature.is_some_and(fits), "`function` must return nothing and, in a shader, take nothing")
}

/// The number of edges of the terminator that follows `op`.
fn edges_after(module: &Module, op: Op) -> usize {
    let terminator = module.next_op(op).filter(|&next| module.descriptor(next).has(traits::Terminator));
    terminator.map_or(0, |next| module.operands(next).iter().filter(|slot| matches!(slot, Operand::Edge(_))).count())
}

fn loop_is_valid(module: &Module, op: LoopMerge) -> Result<(), String> {
    rule(matches!(edges_after(module, op.op), 1 | 2), "a branch must follow it at once")?;
    let merge = op.merge(module);
    rule(
        merge != op.continue_target(module) && Some(merge) != module.block_of(op.op),
        "`merge` must be outside the loop",
    )
}

fn selection_is_valid(module: &Module, op: SelectionMerge) -> Result<(), String> {
    let decides = module.next_op(op.op).is_some_and(|next| module.operand_values(next).next().is_some());
    rule(decides && edges_after(module, op.op) > 0, "a conditional branch or a switch must follow it at once")
}
