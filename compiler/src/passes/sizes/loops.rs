//! Gives a twin to a loop whose ends may not fit in a word, as in `start..start + n`. The twin runs if they do fit.
//!
//! Its counter is then one word, and its checks can be hoisted. Both loops are the same code, so the test can be
//! wrong only in speed.

use super::is_size;
use crate::passes::flow::Flow;
use crate::passes::hoist_checks::{self, Hoisting};
use crate::passes::loops::Loop;
use crate::passes::ranges::Ranges;
use crate::passes::relations::pair;
use crate::passes::terms::{Term, Terms};
use crate::passes::uniformity::{Group, Uniformity};
use spirula_ops as spirv;
use spirula_runtime::ir::{Module, Scalar, Value};

/// How many levels of a nest get twins.
const MOST_ROUNDS: usize = 2;

/// The ops of all the loops that get twins. Each costs the driver time.
const MOST_OPS: usize = 1024;

pub fn version_loops(module: &mut Module, width: u32) {
    let mut room = MOST_OPS;
    for _ in 0..MOST_ROUNDS {
        let flow = Flow::new(module);
        let mut chosen = choose(module, &flow, width);
        chosen.retain(|(body, _)| room.checked_sub(body.size).inspect(|&left| room = left).is_some());
        if chosen.is_empty() {
            return;
        }
        let hoistings = chosen.into_iter().map(|(body, ends)| with_test(module, body, &ends, width)).collect();
        hoist_checks::make_twins(module, &flow, hoistings);
    }
}

/// The outermost loops that have checks and wide ends, with those ends.
fn choose(module: &Module, flow: &Flow, width: u32) -> Vec<(Loop, Vec<Value>)> {
    let is_collective = hoist_checks::collective_loops(module, flow);
    let mut ranges = None;
    let mut uniformity = None;
    let mut chosen: Vec<(Loop, Vec<Value>)> = Vec::new();
    for body in hoist_checks::loops_with_checks(module, flow) {
        let mut ends = ends(module, flow, &body);
        ends.retain(|&end| !is_plainly_narrow(module, end, width));
        if ends.is_empty() || chosen.last().is_some_and(|(outer, _)| body.header < outer.merge) {
            continue;
        }
        let ranges = ranges.get_or_insert_with(|| Ranges::new(module, flow));
        ends.retain(|&end| ranges.of(end, ranges.relations.before(body.entry.op)).high >> width != 0);
        if ends.is_empty() || ends.iter().any(|&end| module.is_constant(end)) {
            continue;
        }
        if is_collective(&body) {
            let uniformity = uniformity.get_or_insert_with(|| Uniformity::new(module, flow, Group::Workgroup, &[]));
            if ends.iter().any(|&end| uniformity.varies(end)) {
                continue;
            }
        }
        chosen.push((body, ends));
    }
    chosen
}

/// This spares most kernels the ranges.
fn is_plainly_narrow(module: &Module, size: Value, width: u32) -> bool {
    let source = module.defined_by::<spirv::UConvert>(size).and_then(|it| module.operand_values(it.op).next());
    module.constant_bits(size).is_some_and(|bits| bits >> width == 0)
        || source.is_some_and(|source| module.scalar(module.type_of(source)) == Some(Scalar::Int(width)))
}

/// The first value of a counter of the loop, and what the loop compares it with.
fn ends(module: &Module, flow: &Flow, body: &Loop) -> Vec<Value> {
    let counters = module.arguments(flow[body.header].block);
    let firsts = body.entry.target(module).arguments;
    let is_outside = |value| flow.home(module, value).is_none_or(|home| !body.places().contains(&home));
    let comparisons = flow.ops(module, body.places()).filter(|&op| module.kind(op) == spirv::ULessThan::KIND);
    let sides = comparisons.filter_map(|op| pair(module, op)).flat_map(|[left, right]| [[left, right], [right, left]]);
    let mut sides = sides.filter(|&[_, end]| is_size(module, end) && is_outside(end));
    let found =
        sides.find_map(|[counter, end]| Some(vec![firsts[counters.iter().position(|&it| it == counter)?], end]));
    found.unwrap_or_default()
}

fn with_test(module: &mut Module, body: Loop, ends: &[Value], width: u32) -> Hoisting {
    let beyond = Term::Value(module.constant_from_bits(module.type_of(ends[0]), 1 << width));
    let mut terms = Terms::default();
    let fit = ends.iter().map(|&end| terms.op::<spirv::ULessThan>(Scalar::Bool, &[Term::Value(end), beyond]));
    let fit: Vec<Term> = fit.collect();
    let test = fit.into_iter().reduce(|left, right| terms.op::<spirv::LogicalAnd>(Scalar::Bool, &[left, right]));
    Hoisting { body, checks: Vec::new(), test: test.expect("a chosen loop has a wide end"), terms }
}
