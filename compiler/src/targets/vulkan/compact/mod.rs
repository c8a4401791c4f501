//! Makes an exported shader small. Lowering leaves scalars, and this puts vectors and matrices back together.
//!
//! A driver takes them apart again, so only the size of the file is at stake. These hold for each step:
//! - A float op that is marked `NoContraction` keeps its operands, its rounding and its mark. Only a sum of products
//!   with no mark on any step may be summed in another order.
//! - Only arithmetic moves, and only to a later place in its block.
//! - Each variable that is loaded or stored still is, so the interface is the same.

mod emit;
mod gathers;
mod loads;
mod packs;
mod plan;
mod products;

use crate::transform::{remove_dead_code, share_equal_ops};
use spirula_runtime::Error;
use spirula_runtime::ir::Module;

/// Takes a legalized module whose strict floats have their marks. It may add functions.
pub fn run(module: &mut Module) -> Result<(), Error> {
    tidy(module);
    loads::join(module)?;
    tidy(module);
    let packs = plan::choose(module);
    emit::vectors(module, &packs);
    gathers::shorten(module)?;
    tidy(module);
    Ok(())
}

fn tidy(module: &mut Module) {
    share_equal_ops(module);
    remove_dead_code(module);
}
