//! Drops the terms of a sum that a mask of low bits can't see.
//!
//! A test of alignment in a loop then depends on nothing that the loop changes, and so can be made once before it.

use crate::analysis::cfg::Cfg;
use crate::analysis::ops::{pair, unless_saturated};
use crate::analysis::ranges::Ranges;
use crate::dialect::buffers::{self, Buffer, Skipped};
use crate::edit::words::word_op;
use hashbrown::HashSet;
use spirula_ops::{self as spirv, StorageClass};
use spirula_runtime::ir::{Builder, Module, Op, Scalar, Value};

/// How many ops deep a sum is followed.
const MOST_LEVELS: u32 = 8;

pub fn run(module: &mut Module) {
    let cfg = Cfg::new(module);
    let masks: Vec<spirv::BitwiseAnd> = module.ops().collect();
    let ranges = Ranges::new(module, &cfg);
    let counters: Vec<HashSet<Value>> = masks.iter().map(|it| unsaturated(module, &cfg, &ranges, it.op)).collect();
    for (op, unsaturated) in masks.into_iter().zip(counters) {
        let Some([value, mask]) = pair(module, op.op) else { continue };
        let is_word = module.scalar(module.type_of(value)) == Some(Scalar::Int(32));
        let Some(mask) = module.constant_bits(mask).filter(|mask| is_word && (mask + 1).is_power_of_two()) else {
            continue;
        };
        let ir = &mut module.before(op.op);
        let rest =
            Masked { cfg: &cfg, mask, unsaturated }.rest(ir, value, MOST_LEVELS).unwrap_or_else(|| ir.constant(0u32));
        ir.set_operand(op.op, 0, rest);
    }
}

/// The variables of the loops around `op` that are below something there, and so have not saturated.
fn unsaturated(module: &Module, cfg: &Cfg, ranges: &Ranges, op: Op) -> HashSet<Value> {
    let headers = cfg.node_of(module, op).into_iter().flat_map(|node| cfg.loops_around(node));
    let is_below = |&it: &Value| ranges.above(it, ranges.relations.before(op)).any(|known| known.relation.is_strict);
    headers.flat_map(|header| module.arguments(cfg[header].block)).copied().filter(is_below).collect()
}

struct Masked<'a> {
    cfg: &'a Cfg,
    mask: u64,
    unsaturated: HashSet<Value>,
}

impl Masked<'_> {
    /// A value with the same low bits, or nothing if those are zeros.
    fn rest(&self, ir: &mut Builder, value: Value, levels: u32) -> Option<Value> {
        if let Some(bits) = ir.constant_bits(value) {
            return (bits & self.mask != 0).then_some(value);
        }
        let Some(levels) = levels.checked_sub(1) else { return Some(value) };
        let Some(op) = ir.defining_op(value) else {
            return self.start_of(ir, value).map_or(Some(value), |start| self.rest(ir, start, levels));
        };
        let sum = |ir: &mut Builder, terms: [Option<Value>; 2]| {
            terms.into_iter().flatten().reduce(|left, right| word_op::<spirv::IAdd>(ir, left, right))
        };
        match (ir.kind(op), pair(ir, op)) {
            (spirv::IAdd::KIND, Some(terms)) => {
                let rests = terms.map(|term| self.rest(ir, term, levels));
                if rests == terms.map(Some) { Some(value) } else { sum(ir, rests) }
            }
            (spirv::IMul::KIND | buffers::Scaled::KIND, Some(factors)) => {
                let [left, right] = [self.rest(ir, factors[0], levels)?, self.rest(ir, factors[1], levels)?];
                Some(if [left, right] == factors { value } else { word_op::<spirv::IMul>(ir, left, right) })
            }
            // It is the position plus the start of the view, unless the position counts halves of its scalars.
            (Skipped::KIND, Some([buffer, position]))
                if ir.defined_by::<Buffer>(buffer).is_some_and(|it| !it.mixes_scalars(ir)) =>
            {
                let bits = ir.argument::<u32>(op, 1);
                let ty = ir.type_of(value);
                let first = ir.constant(0u32);
                let is_view = buffers::address_space(ir, buffer) != Some(StorageClass::Workgroup);
                let start = is_view.then(|| Skipped::build(ir, ty, buffer, bits, first).result(ir));
                let position = self.rest(ir, position, levels);
                sum(ir, [start, position])
            }
            _ => Some(value),
        }
    }

    /// The first value of a loop's counter, if no step changes its low bits.
    fn start_of(&self, ir: &Module, counter: Value) -> Option<Value> {
        let header = self.cfg.defining_node(ir, counter).filter(|&node| self.cfg.repeats(node))?;
        let [(entry, start), (_, mut next)] = self.cfg.sources(ir, counter)[..] else { return None };
        if self.unsaturated.contains(&counter) {
            next = unless_saturated(ir, counter, next);
        }
        let [from, step] = pair(ir, ir.defined_by::<spirv::IAdd>(next)?.op)?;
        let is_constant_multiple = ir.constant_bits(step).is_some_and(|step| step & self.mask == 0);
        (entry.from < header && from == counter && is_constant_multiple).then_some(start)
    }
}
