//! Whether all the checks of a row hold, in as few comparisons as will do.

use crate::analysis::ops::pair;
use crate::edit::words::word_op;
use spirula_ops::{self as spirv, gl};
use spirula_runtime::ir::{Builder, Module, OpHandle, Scalar, Value};

/// The parts are compared in pairs, so they must be few.
const MOST_PARTS: usize = 64;

fn operands<O: OpHandle>(module: &Module, value: Value) -> Option<[Value; 2]> {
    pair(module, module.defining_op(value).filter(|&op| module.kind(op) == O::DESCRIPTOR.kind)?)
}

/// The index and the limit that `part` compares.
fn bound(module: &Module, part: Value) -> Option<[Value; 2]> {
    operands::<spirv::ULessThan>(module, part)
        .filter(|it| module.scalar(module.type_of(it[0])) == Some(Scalar::Int(32)))
}

/// Drops the `indices` that `parts` show to be at most another: by a difference that has no borrow, or a sum no carry.
fn keep_largest(module: &Module, parts: &[Value], indices: &mut Vec<Value>) {
    let states = |sides| parts.iter().any(|&part| operands::<spirv::ULessThanEqual>(module, part) == Some(sides));
    let all = indices.clone();
    let is_less = |[whole, part]: [Value; 2]| all.contains(&whole) && states([part, whole]);
    indices.retain(|&index| !operands::<spirv::ISub>(module, index).is_some_and(is_less));
    // One goes at a time, so that of two which are equal one stays.
    while let Some(at) =
        indices.iter().position(|&small| indices.iter().any(|&big| big != small && states([small, big])))
    {
        indices.remove(at);
    }
}

pub fn all(ir: &mut Builder, conditions: Vec<Value>) -> Option<Value> {
    if let [only] = conditions[..] {
        return Some(only);
    }
    let mut parts = Vec::new();
    let mut pending = Vec::from_iter(conditions.into_iter().rev());
    while let Some(condition) = pending.pop() {
        match operands::<spirv::LogicalAnd>(ir, condition).filter(|_| parts.len() + pending.len() < MOST_PARTS) {
            Some([first, second]) => pending.extend([second, first]),
            None if parts.contains(&condition) => {}
            None => parts.push(condition),
        }
    }
    let mut tests = Vec::new();
    let mut indices_by_limit: Vec<(Value, Vec<Value>)> = Vec::new();
    for &part in &parts {
        let Some([index, limit]) = bound(ir, part) else {
            tests.push(part);
            continue;
        };
        match indices_by_limit.iter_mut().find(|known| known.0 == limit) {
            Some((_, indices)) => indices.push(index),
            None => indices_by_limit.push((limit, vec![index])),
        }
    }
    let boolean = ir.bool_type();
    for (limit, mut indices) in indices_by_limit {
        keep_largest(ir, &parts, &mut indices);
        let largest = indices.into_iter().reduce(|left, right| word_op::<gl::UMax>(ir, left, right))?;
        let known = parts.iter().copied().find(|&part| bound(ir, part) == Some([largest, limit]));
        tests.push(known.unwrap_or_else(|| spirv::ULessThan::build(ir, boolean, largest, limit).result(ir)));
    }
    tests.into_iter().reduce(|left, right| spirv::LogicalAnd::build(ir, boolean, left, right).result(ir))
}
