//! Gives a version to a loop whose ends may not fit in a word, as in `start..start + n`. The version runs if they do fit.
//!
//! Its counter is then one word, and its checks can be hoisted. Both loops are the same code, so the test can be
//! wrong only in speed.

use crate::analysis::cfg::Cfg;
use crate::analysis::loops::Loop;
use crate::analysis::ops::{is_size, pair};
use crate::analysis::ranges::Ranges;
use crate::analysis::terms::{Term, Terms};
use crate::analysis::uniformity::Uniformity;
use crate::passes::hoist_checks::{self, Hoisting};
use spirula_ops as spirv;
use spirula_runtime::ir::{Group, Module, Scalar, Value};

/// How many levels of a nest get versions.
const MOST_ROUNDS: usize = 2;

/// The ops of all the loops that get versions. Each costs the driver time.
const MOST_OPS: usize = 1024;

pub fn version_loops(module: &mut Module, width: u32) {
    let mut room = MOST_OPS;
    for _ in 0..MOST_ROUNDS {
        let cfg = Cfg::new(module);
        let mut chosen = choose(module, &cfg, width);
        chosen.retain(|(body, _)| room.checked_sub(body.size).inspect(|&left| room = left).is_some());
        if chosen.is_empty() {
            return;
        }
        let hoistings = chosen.into_iter().map(|(body, ends)| with_test(module, body, &ends, width)).collect();
        hoist_checks::make_versions(module, &cfg, hoistings);
    }
}

/// The outermost loops that have checks and wide ends, with those ends.
fn choose(module: &Module, cfg: &Cfg, width: u32) -> Vec<(Loop, Vec<Value>)> {
    let is_collective = hoist_checks::collective_loops(module, cfg);
    let mut ranges = None;
    let mut uniformity = None;
    let mut chosen: Vec<(Loop, Vec<Value>)> = Vec::new();
    for body in hoist_checks::loops_with_checks(module, cfg) {
        let mut ends = ends(module, cfg, &body);
        ends.retain(|&end| !is_plainly_narrow(module, end, width));
        if ends.is_empty() || chosen.last().is_some_and(|(outer, _)| body.header < outer.merge) {
            continue;
        }
        let ranges = ranges.get_or_insert_with(|| Ranges::new(module, cfg));
        ends.retain(|&end| ranges.of(end, ranges.relations.before(body.entry.op)).high >> width != 0);
        if ends.is_empty() || ends.iter().any(|&end| module.is_constant(end)) {
            continue;
        }
        if is_collective(&body) {
            let uniformity = uniformity.get_or_insert_with(|| Uniformity::new(module, cfg, Group::Workgroup));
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
fn ends(module: &Module, cfg: &Cfg, body: &Loop) -> Vec<Value> {
    let counters = module.arguments(cfg[body.header].block);
    let firsts = body.entry.target(module).arguments;
    let is_outside =
        |value| cfg.defining_node(module, value).is_none_or(|defining_node| !body.nodes().contains(&defining_node));
    let comparisons = cfg.ops(module, body.nodes()).filter(|&op| module.kind(op) == spirv::ULessThan::KIND);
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
    Hoisting { body, checks: Vec::new(), test: test.expect("a chosen loop has a wide end"), terms, inspector: None }
}
