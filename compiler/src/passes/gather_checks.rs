//! Moves checks up to the one before, past reads and arithmetic, so that they share one branch and one report.

use crate::analysis::ops::{is_check, is_hoistable};
use hashbrown::HashSet;
use spirula_runtime::ir::{Module, Op};

/// Each check of a row keeps its values in registers until the last is made.
const MOST_IN_A_ROW: usize = 16;

pub fn run(module: &mut Module) {
    let functions: Vec<_> = module.functions().collect();
    for block in functions.into_iter().flat_map(|function| module.blocks(function.op).to_vec()).collect::<Vec<_>>() {
        // What may go before the row, and the results of what must stay after it.
        let mut row = Vec::<Op>::new();
        let mut early = Vec::new();
        let mut late = HashSet::new();
        for op in module.ops_in(block).collect::<Vec<_>>() {
            let is_free = !row.is_empty() && module.operand_values(op).all(|operand| !late.contains(&operand));
            if is_free && is_check(module, op) && row.len() < MOST_IN_A_ROW {
                early.drain(..).for_each(|early| module.before(row[0]).move_here(early));
                let next = module.next_op(row[row.len() - 1]).expect("this check follows the row");
                module.before(next).move_here(op);
                row.push(op);
            } else if is_free && is_hoistable(module, op) {
                early.push(op);
            } else if module.descriptor(op).effects().is_removable() {
                late.extend(module.results(op));
            } else {
                (row, early, late) =
                    (is_check(module, op).then_some(op).into_iter().collect(), Vec::new(), HashSet::new());
            }
        }
    }
}
