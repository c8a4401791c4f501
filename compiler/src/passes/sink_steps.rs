//! Moves the step of a loop's counter to the end of the turn, if nothing else uses it.
//!
//! An iterator steps before it gives its item. Left there, the step takes a second register for the whole turn.

use crate::analysis::cfg::{Cfg, merge_op};
use spirula_ops as spirv;
use spirula_runtime::ir::Module;

pub fn run(module: &mut Module) {
    let cfg = Cfg::new(module);
    let mut uses = vec![0u32; module.value_count()];
    module.all_ops().flat_map(|op| module.used_values(op)).for_each(|value| uses[value.index()] += 1);
    for (header, data) in cfg.reached() {
        for back in cfg.arrivals(header).filter(|edge| edge.from > header && data.continue_target.is_some()) {
            let latch = cfg[back.from].block;
            let Some(end) = merge_op(module, latch).or(module.terminator(latch)) else { continue };
            let own = cfg.passed(module, back).filter(|value| uses[value.index()] == 1);
            let steps = own.filter_map(|value| module.defined_by::<spirv::IAdd>(value)).filter(|step| {
                let is_counter = |it| module.arguments(data.block).contains(&it);
                module.operand_values(step.op).all(|it| is_counter(it) || module.is_constant(it))
            });
            Vec::from_iter(steps).into_iter().for_each(|step| module.before(end).move_here(step.op));
        }
    }
}
