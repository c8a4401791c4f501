//! The other ops that stand outside functions, and those that hold what a binary says and the IR would not.

use super::types::{Bool, FunctionType, Pointer, Struct, Token, UntypedPointer, rule};
use super::{Decoration, ExecutionModel, Function, StorageClass};
use crate::ir::constraints::{AnyType, NonVoid};
use crate::ir::{Capability, Definition, Module, Op, Operand, OperandReader, Optional, Type, Variadic};
use spirula_macros::{dialect, op};

pub use declared::*;

#[dialect]
mod declared {
    use super::*;

    /// Keeps a type that nothing else uses. The result stands for the type where an operand can be any id.
    #[op(name = "spirv.TypeId", traits(ModuleScope), arguments(ty: Type), results(result: Token))]
    pub struct TypeId;

    /// Lets types mention `pointer` before its definition, which is how a struct points to itself.
    ///
    /// [`Module::declare_pointer`] makes one.
    #[op(
        name = "spirv.TypeForwardPointer",
        opcode = 39,
        traits(ModuleScope),
        arguments(pointer: Type),
        availability(capabilities(Addresses, PhysicalStorageBufferAddresses)),
        verify = pointer_is_valid,
        encode = encode_pointer,
        decode = decode_pointer,
    )]
    pub struct ForwardPointer;

    /// Holds the names and decorations of a parameter of a function that has no body.
    #[op(
        name = "spirv.DeclaredParameter",
        traits(ModuleScope),
        arguments(function: FunctionType, index: u32),
        results(result: NonVoid),
        verify = parameter_is_valid,
    )]
    pub struct DeclaredParameter;

    /// Has the decoration with this word written by `OpDecorate`, although its parameters are strings.
    ///
    /// `OpDecorateString` needs version 1.4 or an extension, so some compilers avoid it.
    #[op(name = "spirv.PlainStringDecoration", traits(ModuleScope), arguments(decoration: u32))]
    pub struct PlainStringDecoration;

    /// Has this decoration written once, in a group that its subjects share. Each subject still lists it.
    #[op(name = "spirv.GroupedDecoration", traits(ModuleScope), arguments(decoration: Decoration))]
    pub struct GroupedDecoration;

    /// Has the `OpPhi` of an argument of this block written here, after the debug information that starts the block.
    #[op(name = "spirv.LatePhi", arguments(argument: AnyType), verify = phi_is_in_time)]
    pub struct LatePhi;

    /// A variable, inside or outside functions, whose address has no pointee type.
    #[op(
        name = "spirv.KHR.UntypedVariable",
        opcode = 4418,
        traits(AnyScope),
        arguments(storage_class: StorageClass, data_type: Optional<Type>, initializer: Optional<NonVoid>),
        results(result: UntypedPointer),
        availability(min_version = None, capabilities(UntypedPointersKHR)),
        verify = untyped_variable_is_valid,
    )]
    pub struct UntypedVariableKHR;

    /// Says how many bits the handle of an image or sampler has.
    #[op(
        name = "spirv.NV.SamplerImageAddressingMode",
        opcode = 5397,
        traits(ModuleScope),
        arguments(width: u32),
        availability(min_version = None, capabilities(BindlessTextureNV)),
        verify = width_is_of_address,
    )]
    pub struct SamplerImageAddressingModeNV;

    /// Declares an extension if a specialisation constant is true.
    #[op(
        name = "spirv.INTEL.ConditionalExtension",
        opcode = 6248,
        traits(ModuleScope),
        arguments(condition: Bool, name: String),
        availability(min_version = None, capabilities(SpecConditionalINTEL)),
    )]
    pub struct ConditionalExtensionINTEL;

    /// Declares a capability if a specialisation constant is true.
    #[op(
        name = "spirv.INTEL.ConditionalCapability",
        opcode = 6250,
        traits(ModuleScope),
        arguments(condition: Bool, capability: Capability),
        availability(min_version = None, capabilities(SpecConditionalINTEL)),
    )]
    pub struct ConditionalCapabilityINTEL;

    /// Declares an entry point if a specialisation constant is true.
    #[op(
        name = "spirv.INTEL.ConditionalEntryPoint",
        opcode = 6249,
        traits(ModuleScope, UncheckedTypes),
        arguments(condition: Bool, model: ExecutionModel, function: FunctionType, name: String, interface: Variadic<NonVoid>),
        availability(min_version = None, capabilities(SpecConditionalINTEL)),
    )]
    pub struct ConditionalEntryPointINTEL;

    /// Names the machine that inline assembly is for.
    #[op(
        name = "spirv.INTEL.AsmTarget",
        opcode = 5609,
        traits(ModuleScope, Untyped),
        arguments(target: String),
        results(result: Token),
        availability(min_version = None, capabilities(AsmINTEL)),
    )]
    pub struct AsmTargetINTEL;

    /// Inline assembly that functions can call.
    #[op(
        name = "spirv.INTEL.Asm",
        opcode = 5610,
        traits(ModuleScope, UncheckedTypes),
        arguments(signature: Type, target: Token, instructions: String, constraints: String),
        results(result: AnyType),
        availability(min_version = None, capabilities(AsmINTEL)),
    )]
    pub struct AsmINTEL;

    /// A domain, within which scopes of memory accesses are compared.
    #[op(
        name = "spirv.INTEL.AliasDomainDecl",
        opcode = 5911,
        traits(ModuleScope, Untyped, UncheckedTypes),
        arguments(name: Optional<AnyType>),
        results(result: Token),
        availability(extensions(SPV_INTEL_memory_access_aliasing), capabilities(MemoryAccessAliasingINTEL)),
    )]
    pub struct AliasDomainDeclINTEL;

    /// A scope of memory accesses, in a domain.
    #[op(
        name = "spirv.INTEL.AliasScopeDecl",
        opcode = 5912,
        traits(ModuleScope, Untyped, UncheckedTypes),
        arguments(domain: Token, name: Optional<AnyType>),
        results(result: Token),
        availability(extensions(SPV_INTEL_memory_access_aliasing), capabilities(MemoryAccessAliasingINTEL)),
    )]
    pub struct AliasScopeDeclINTEL;

    /// The scopes that an access is in, or that it doesn't alias.
    #[op(
        name = "spirv.INTEL.AliasScopeListDecl",
        opcode = 5913,
        traits(ModuleScope, Untyped, UncheckedTypes),
        arguments(scopes: Variadic<Token>),
        results(result: Token),
        availability(extensions(SPV_INTEL_memory_access_aliasing), capabilities(MemoryAccessAliasingINTEL)),
    )]
    pub struct AliasScopeListDeclINTEL;
}

fn pointer_is_valid(module: &Module, op: ForwardPointer) -> Result<(), String> {
    let ty = op.pointer(module);
    rule(module.storage_class(ty).is_some(), "`pointer` must be a pointer type")?;
    rule(module.type_as::<Pointer>(ty).is_none_or(|pointer| pointer.pointee != ty), "`pointer` was never defined")?;
    rule(module.pointee(ty).is_none_or(|pointee| module.type_is::<Struct>(pointee)), "`pointer` must point to a struct")
}

fn width_is_of_address(module: &Module, op: SamplerImageAddressingModeNV) -> Result<(), String> {
    rule(matches!(op.width(module), 32 | 64), "`width` must be 32 or 64")
}

fn encode_pointer(module: &Module, op: ForwardPointer) -> Vec<Operand> {
    let ty = op.pointer(module);
    std::iter::once(ty.into()).chain(module.storage_class(ty).map(|class| class.word().into())).collect()
}

fn decode_pointer(from: &mut OperandReader<'_>) -> Result<(), String> {
    let pointer = from.forward_pointer()?;
    from.set::<Type>(pointer);
    Ok(())
}

fn parameter_is_valid(module: &Module, op: DeclaredParameter) -> Result<(), String> {
    let function = op.function(module);
    let has_no_body = module.defined_by::<Function>(function).is_some_and(|found| module.blocks(found.op).is_empty());
    rule(has_no_body, "`function` must be a function with no body")?;
    let declared = module.type_operands(module.type_of(function)).get(op.index(module) as usize + 1);
    rule(declared == Some(&module.type_of(op.result(module)).into()), "`result` must have the type of that parameter")
}

/// Whether an `OpPhi` can come after `op`.
pub(crate) fn can_precede_phi(module: &Module, op: Op) -> bool {
    module.kind(op) == LatePhi::KIND || module.carried_set(op).is_some_and(super::is_old_debug_info)
}

fn phi_is_in_time(module: &Module, op: LatePhi) -> Result<(), String> {
    let home = module.block_of(op.op).map(Definition::Argument);
    rule(Some(module.definition(op.argument(module))) == home, "`argument` must be an argument of this block")?;
    let previous = module.previous_op(op.op);
    rule(previous.is_some_and(|op| can_precede_phi(module, op)), "it must follow debug information")
}

fn untyped_variable_is_valid(module: &Module, op: UntypedVariableKHR) -> Result<(), String> {
    let class = op.storage_class(module);
    let data_type = op.data_type(module);
    let points_there = module.storage_class(module.type_of(op.result(module))) == Some(class);
    rule(
        points_there && class != StorageClass::Generic,
        "`result` must point into `storage_class`, which can't be `Generic`",
    )?;
    rule(
        (class == StorageClass::Function) != module.is_global(op.result(module)),
        "`storage_class` must be `Function` inside functions, and only there",
    )?;
    let allocates = matches!(class, StorageClass::Function | StorageClass::Private | StorageClass::Workgroup);
    rule(data_type.is_some() || !allocates, "`data_type` must be given in this storage class")?;
    let fits = |value| module.is_global(value) && Some(module.type_of(value)) == data_type;
    rule(op.initializer(module).is_none_or(fits), "`initializer` must be a constant or global of `data_type`")
}
