//! Questions about one op, which its declared effects and its operands answer.

use crate::dialect;
use spirula_ops::{self as spirv, types::Integer};
use spirula_runtime::ir::{Group, Module, Number, Op, Scalar, Value};

pub fn has_blocks(module: &Module, op: Op) -> bool {
    !module.descriptor(op).regions.is_empty()
}

/// The first two operands of `op`.
pub fn pair(module: &Module, op: Op) -> Option<[Value; 2]> {
    let mut operands = module.operand_values(op);
    Some([operands.next()?, operands.next()?])
}

pub fn is_check(module: &Module, op: Op) -> bool {
    module.kind(op) == dialect::Check::KIND
}

/// The group whose invocations must all reach `op` together.
pub fn needs_whole(module: &Module, op: Op) -> Option<Group> {
    module.descriptor(op).effects().needs_whole()
}

/// Whether `op` gives the same numbers wherever it runs, and says nothing else.
pub fn is_expression(module: &Module, op: Op) -> bool {
    let is_plain =
        |result| module.lane_scalar(module.type_of(result)).is_some() && module.decorations(result).next().is_none();
    module.descriptor(op).effects().is_pure()
        && module.results(op).len() == 1
        && module.results(op).all(is_plain)
        && !has_blocks(module, op)
}

/// Whether `op` is integer arithmetic that may run where it otherwise wouldn't. Nothing else is worth moving for a check.
pub fn is_hoistable(module: &Module, op: Op) -> bool {
    let is_float = |value| matches!(module.lane_scalar(module.type_of(value)), Some(Scalar::Float(_)));
    let divides_safely = || {
        matches!(module.kind(op), spirv::UDiv::KIND | spirv::UMod::KIND)
            && pair(module, op).and_then(|[_, divisor]| module.constant_bits(divisor)) > Some(0)
    };
    is_expression(module, op)
        && !module.results(op).chain(module.operand_values(op)).any(is_float)
        && (module.descriptor(op).effects().is_speculatable() || divides_safely())
}

/// Whether `value` has the type that lowering gives `usize` and `isize`.
pub fn is_size(module: &Module, value: Value) -> bool {
    module.type_as::<Integer>(module.type_of(value)).is_some_and(|integer| integer.signed)
}

/// The size of the kernel's workgroup, if the module says it.
pub fn workgroup_size(module: &Module) -> Option<[u32; 3]> {
    let size = module.ops_in(module.body()).find_map(|op| module.op_as::<dialect::Workgroup>(op))?;
    Some([size.x(module), size.y(module), size.z(module)])
}

/// What a loop gives its `counter` as `next`, but for the greatest integer, if the counter keeps that once it has it.
pub fn unless_saturated(module: &Module, counter: Value, next: Value) -> Value {
    let select = module.defined_by::<spirv::Select>(next).map(|it| Vec::from_iter(module.operand_values(it.op)));
    let Some(&[condition, sum, beyond]) = select.as_deref() else { return next };
    let top = module.constant_number(beyond).filter(|number| number.bits == number.ty.truncate(u64::MAX));
    let stays = top.and_then(|top| value_if(module, condition, (counter, top), 4)).is_some_and(|it| it.bits == 0);
    if stays { sum } else { next }
}

/// What `value` is where one other has a `given` number, if a few ops and constants decide that.
fn value_if(module: &Module, value: Value, given: (Value, Number), depth: u32) -> Option<Number> {
    (value == given.0).then_some(given.1).or_else(|| module.constant_number(value)).or_else(|| {
        let op = module.defining_op(value).filter(|&op| depth > 0 && is_expression(module, op))?;
        let operands: Option<Vec<_>> =
            module.operand_values(op).map(|it| value_if(module, it, given, depth - 1)).collect();
        super::fold::evaluate(module.descriptor(op), &operands?, module.scalar(module.type_of(value))?)
    })
}
