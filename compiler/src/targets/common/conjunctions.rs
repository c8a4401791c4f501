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
    operands::<spirv::ULessThan>(module, part).filter(|it| module.scalar(module.type_of(it[0])) == Some(Scalar::Int(32)))
}

/// Whether `parts` show that `small` is at most `big`, by a sum that has no carry or a difference that has no borrow.
fn orders(module: &Module, parts: &[Value], small: Value, big: Value) -> bool {
    let states = |sides| parts.iter().any(|&part| operands::<spirv::ULessThanEqual>(module, part) == Some(sides));
    states([small, big])
        || operands::<spirv::ISub>(module, small).is_some_and(|[whole, part]| whole == big && states([part, whole]))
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
        while let Some(covered) = (0..indices.len()).find(|&small| {
            (0..indices.len()).any(|big| big != small && orders(ir, &parts, indices[small], indices[big]))
        }) {
            indices.remove(covered);
        }
        let largest = indices.into_iter().reduce(|left, right| word_op::<gl::UMax>(ir, left, right))?;
        let known = parts.iter().copied().find(|&part| bound(ir, part) == Some([largest, limit]));
        tests.push(known.unwrap_or_else(|| spirv::ULessThan::build(ir, boolean, largest, limit).result(ir)));
    }
    tests.into_iter().reduce(|left, right| spirv::LogicalAnd::build(ir, boolean, left, right).result(ir))
}
