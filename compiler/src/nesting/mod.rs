//! Holds a module to the nesting that drivers take.
//!
//! lavapipe ignores conditions more than 80 deep, and says nothing. Tint takes 127 nested statements, and spends two on
//! each branch or loop. SPIR-V itself allows 1,023. What counts is the nesting after Mesa has inlined the calls and
//! rearranged the jumps, which `depth` works out.

mod depth;
mod shield;

use depth::Depths;
use spirula_runtime::Error;
use spirula_runtime::ir::Module;

/// The limit for every target, so that a kernel that runs on one runs on all.
pub const MOST_LEVELS: usize = 60;

/// Room for the branches and loops that legalizing adds after [`reduce`].
const LEVELS_ADDED_LATER: usize = 4;

pub fn too_deep() -> String {
    format!(
        "branches and loops nest more than {MOST_LEVELS} deep here, counting those of the callers, and drivers \
         miscompile that; merge some of the loops, or move the inner ones out"
    )
}

/// Keeps rows of checks from nesting, if the module could get too deep otherwise.
pub fn reduce(module: &mut Module) {
    let depths = Depths::of(module, MOST_LEVELS - LEVELS_ADDED_LATER);
    if depths.excess.is_some() {
        shield::put_in_loops(module, &depths.rows);
    }
}

pub fn check(module: &Module) -> Result<(), Error> {
    Depths::of(module, MOST_LEVELS).excess.map_or(Ok(()), |location| Err(Error::kernel(too_deep(), location)))
}
