//! Branches, calls and returns.

mod syntax;

use crate::vocabulary::*;
use std::collections::HashSet;

pub use declared::*;

#[dialect]
mod declared {
    use super::*;

    /// Goes to a block.
    #[op(
        name = "spirv.Branch",
        opcode = 249,
        traits(Terminator),
        arguments(target: Successor),
        assembly_format = "$target attr-dict",
    )]
    pub struct Branch;

    /// Goes to one of two blocks. `weights` is empty, or says how likely each is.
    #[op(
        name = "spirv.BranchConditional",
        opcode = 250,
        traits(Terminator),
        arguments(condition: Bool, if_true: Successor, if_false: Successor, weights: Variadic<u32>),
        assembly_format = "$condition (`[` $weights^ `]`)? `,` $if_true `,` $if_false attr-dict",
        verify = has_two_weights_or_none,
    )]
    pub struct BranchConditional;

    /// Goes to the case whose bits equal `selector`, or else to `default`.
    ///
    /// In text: `spirv.Switch %selector : i32, [default: ^a, 4: ^b(%x : i32)]`.
    #[op(
        name = "spirv.Switch",
        opcode = 251,
        traits(Terminator),
        arguments(selector: Integer, default: Successor, cases: Variadic<(u64, Successor)>),
        verify = cases_are_distinct,
        encode = encode_switch,
        decode = decode_switch,
        print = syntax::print_switch,
        parse = syntax::parse_switch,
    )]
    pub struct Switch;

    /// Returns from a function whose result is void.
    #[op(family = Bare, opcode = 253, traits(Terminator, ReturnLike), verify = returns_result)]
    pub struct Return;

    /// Returns `value`.
    #[op(
        name = "spirv.ReturnValue",
        opcode = 254,
        traits(Terminator, ReturnLike),
        arguments(value: Object),
        assembly_format = "$value attr-dict `:` type($value)",
        verify = returns_result,
    )]
    pub struct ReturnValue;

    /// Ends a block that never runs.
    #[op(name = "spirv.Unreachable", opcode = 255, traits(Terminator), assembly_format = "attr-dict")]
    pub struct Unreachable;

    /// Calls a function. There is a result even if it is void.
    ///
    /// In text: `%r = spirv.FunctionCall @callee(%x) : (i32) -> i32`.
    #[op(
        name = "spirv.FunctionCall",
        opcode = 57,
        traits(Call),
        arguments(callee: FunctionType, arguments: Variadic<Object>),
        results(result: AnyType),
        verify = matches_signature,
        print = syntax::print_call,
        parse = syntax::parse_call,
    )]
    pub struct FunctionCall;

    /// Ends the invocation and discards its fragment. Prefer `TerminateInvocation` or demoting.
    #[op(family = Bare, opcode = 252, traits(Terminator), availability(capabilities(Shader)))]
    pub struct Kill;
    /// Ends the invocation and discards its fragment, even if its neighbours need it for derivatives.
    #[op(
        family = Bare, opcode = 4416, traits(Terminator),
        availability(min_version = V1_6, extensions(SPV_KHR_terminate_invocation), capabilities(Shader)),
    )]
    pub struct TerminateInvocation;
    /// Discards the fragment, but runs on so that its neighbours have derivatives.
    #[op(family = Bare, opcode = 5380, availability(min_version = V1_6, capabilities(DemoteToHelperInvocation)))]
    pub struct DemoteToHelperInvocation;
    /// Stops the device's work, and hands `message` to the host with the layout of `message_type`.
    #[op(
        family = Effect, prefix = "spirv.KHR", opcode = 5121, traits(Terminator),
        arguments(message_type: Type, message: Object), availability(min_version = None, capabilities(AbortKHR)),
        verify = message_fits,
    )]
    pub struct AbortKHR;

    /// Says that the memory held nothing before here. `size` is in bytes, or 0 for the whole pointee.
    #[op(
        family = Effect, opcode = 256, arguments(pointer: LocalPointer, size: u32), availability(capabilities(Kernel)),
    )]
    pub struct LifetimeStart;
    /// Says that the memory holds nothing after here.
    #[op(
        family = Effect, opcode = 257, arguments(pointer: LocalPointer, size: u32), availability(capabilities(Kernel)),
    )]
    pub struct LifetimeStop;
}

fn has_two_weights_or_none(module: &Module, op: BranchConditional) -> Result<(), String> {
    rule(
        matches!(op.weights(module)[..], [] | [1..=u32::MAX, _] | [_, 1..=u32::MAX]),
        "`weights` must be empty, or two that aren't both 0",
    )
}

fn cases_are_distinct(module: &Module, op: Switch) -> Result<(), String> {
    let selector = module.scalar(module.type_of(op.selector(module)));
    let mut seen = HashSet::new();
    op.cases(module).into_iter().try_for_each(|(bits, _)| {
        if selector.is_some_and(|selector| selector.truncate(bits) != bits) {
            return Err(format!("{bits} in `cases` must fit the width of `selector`"));
        }
        if seen.insert(bits) { Ok(()) } else { Err(format!("{bits} must come only once in `cases`")) }
    })
}

/// In the binary, each literal is as wide as the selector.
fn encode_switch(module: &Module, op: Switch) -> Vec<Operand> {
    let selector = op.selector(module);
    let mut operands = vec![Operand::Value(selector), Operand::Edge(op.default(module).block)];
    for (bits, target) in op.cases(module) {
        operands.extend(module.literal_words(module.type_of(selector), bits).unwrap_or_default());
        operands.push(Operand::Edge(target.block));
    }
    operands
}

fn decode_switch(from: &mut OperandReader<'_>) -> Result<(), String> {
    let selector = from.read::<Integer>()?;
    let selector = from
        .module()
        .scalar(from.module().type_of(selector))
        .ok_or("`selector` must be an integer that is defined above")?;
    from.read::<Successor>()?;
    while !from.is_done() {
        let low = u64::from(from.word()?);
        let high = if selector.width() > 32 { u64::from(from.word()?) } else { 0 };
        from.set::<u64>(selector.truncate(high << 32 | low));
        from.read::<Successor>()?;
    }
    Ok(())
}

fn returns_result(module: &Module, op: Op) -> Result<(), String> {
    let function = module.block_of(op).and_then(|block| module.result(module.function_of(block)?.op));
    let signature = function.and_then(|function| module.type_as::<FunctionType>(module.type_of(function)));
    let expected = signature.map(|signature| signature.result).filter(|&ty| !module.type_is::<Void>(ty));
    let found = module.operand_values(op).next().map(|value| module.type_of(value));
    rule(found == expected, "what it returns must have the result type of the function")
}

fn matches_signature(module: &Module, op: FunctionCall) -> Result<(), String> {
    let callee =
        module.defined_by::<Function>(op.callee(module)).ok_or("`callee` must be a function")?.signature(module);
    let passed = op.arguments(module).into_iter().map(|argument| module.type_of(argument));
    rule(passed.eq(callee.parameters), "`arguments` must have the types of the parameters of `callee`")?;
    rule(module.type_of(op.result(module)) == callee.result, "`result` must have the result type of `callee`")
}

fn message_fits(module: &Module, op: AbortKHR) -> Result<(), String> {
    let fits = (LogicallyMatches.holds)(module, op.message_type(module), module.type_of(op.message(module)));
    rule(fits, "`message` must have the members of `message_type`")
}
