//! Changes to a module of any dialect. They know an op only by what it declares: its effects, its traits and its `eval`.
//!
//! Each takes a valid module. `docs/transforms.md` is the guide.

mod clone;
mod convert;
mod dead_code;
mod fold;
mod inline;
mod share;

pub use clone::{Mapping, clone_op, clone_region};
pub use convert::{Conversion, Converter};
pub use dead_code::{remove_dead_code, remove_unused_functions};
pub use fold::fold_constants;
pub use inline::inline_calls;
pub use share::share_equal_ops;

use spirula_runtime::Error;
use spirula_runtime::ir::{Module, Pass, PassOption, PassOptions, Pattern};

/// Patterns that still find work for folding or sharing after this many rounds are taken to undo them.
const MOST_ROUNDS: usize = 100;

/// The transforms as passes, by MLIR's names. `inline` has the option `most-ops`, the size of the largest callee.
pub const PASSES: &[Pass] = &[
    Pass::with_options("inline", &[PassOption::new("most-ops", "1000000")], inline_small_calls),
    Pass::new("canonicalize", |module| canonicalize(module, &[])),
    Pass::new("cse", |module| {
        share_equal_ops(module);
        Ok(())
    }),
    Pass::new("dce", |module| {
        remove_dead_code(module);
        remove_unused_functions(module);
        Ok(())
    }),
];

fn inline_small_calls(module: &mut Module, options: PassOptions) -> Result<(), Error> {
    let most_ops = options.get("most-ops")?;
    inline_calls(module, |module, call| {
        let callee = module.operand_values(call).next().and_then(|callee| module.defining_op(callee));
        callee.is_some_and(|callee| module.ops_within(callee).nth(most_ops).is_none())
    })
}

/// Applies `patterns`, folds constants and shares equal ops until none of them finds more, and removes dead code.
///
/// # Errors
///
/// The patterns never stop matching, or a replacement has another type.
pub fn canonicalize(module: &mut Module, patterns: &[Pattern<'_>]) -> Result<(), Error> {
    for _ in 0..MOST_ROUNDS {
        module.rewrite_greedily(patterns)?;
        let has_folded = fold_constants(module);
        if !share_equal_ops(module) && !has_folded {
            remove_dead_code(module);
            return Ok(());
        }
    }
    let message = format!("the patterns still change the module after {MOST_ROUNDS} rounds; one may undo a fold");
    Err(spirula_runtime::Misuse::Other.error(message))
}
