//! Removes the checks that can't fail, and settles the comparisons and carries that can come out only one way.

use crate::analysis::cfg::Cfg;
use crate::analysis::ranges::Ranges;
use crate::analysis::relations::Point;
use crate::dialect;
use crate::edit::Replacements;
use spirula_ops as spirv;
use spirula_runtime::ir::{Module, Value};

/// How far a check's condition is taken apart.
const MOST_DEPTH: u32 = 3;

/// Says whether anything has changed.
pub fn run(module: &mut Module) -> bool {
    let cfg = Cfg::new(module);
    let ranges = Ranges::new(module, &cfg);
    let mut proved = Vec::new();
    let mut settled = Vec::new();
    for op in cfg.reached().flat_map(|(_, data)| module.ops_in(data.block)) {
        let at = ranges.relations.before(op);
        if let Some(check) = module.op_as::<dialect::Check>(op) {
            proved.extend(is_always(module, &ranges, check.condition(module), true, at, MOST_DEPTH).then_some(op));
        } else if let Some(result) = module.result(op) {
            let is_overflow =
                matches!(module.kind(op), dialect::Carry::KIND | dialect::Borrow::KIND | dialect::MulHigh::KIND);
            let vanishes = is_overflow && ranges.of(result, at).high == 0;
            let bits = if vanishes { Some(0) } else { ranges.decides(result, at).map(u64::from) };
            settled.extend(bits.map(|bits| (op, result, bits)));
        }
    }
    let has_changed = !settled.is_empty() || !proved.is_empty();
    let mut replaced = Replacements::default();
    for (op, result, bits) in settled {
        replaced.insert(result, module.constant_from_bits(module.type_of(result), bits));
        module.erase(op);
    }
    proved.into_iter().for_each(|check| module.erase(check));
    replaced.apply(module);
    has_changed
}

fn is_always(module: &Module, ranges: &Ranges, condition: Value, wanted: bool, at: Point, depth: u32) -> bool {
    let Some(op) = module.defining_op(condition).filter(|_| depth > 0) else { return false };
    let part_is = |wanted| move |part| is_always(module, ranges, part, wanted, at, depth - 1);
    let mut parts = module.operand_values(op);
    match (module.kind(op), wanted) {
        (spirv::LogicalNot::KIND, _) => parts.all(part_is(!wanted)),
        (spirv::LogicalAnd::KIND, true) | (spirv::LogicalOr::KIND, false) => parts.all(part_is(wanted)),
        (spirv::LogicalAnd::KIND | spirv::LogicalOr::KIND, _) => parts.any(part_is(wanted)),
        _ => {
            module.constant_bits(condition).map(|bit| bit != 0).or_else(|| ranges.decides(condition, at))
                == Some(wanted)
        }
    }
}
