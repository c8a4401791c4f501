//! Reading what `mlir-opt` prints.

mod every_op;
mod kernels;
mod reading;
mod refusals;

use spirula::ir::{Module, Registry};
use spirula_tests::judges;

#[track_caller]
fn parse(text: &str) -> Module {
    Registry::spirv().parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

#[track_caller]
fn mlir_opt(flags: &[&str], text: &str) -> String {
    let printed = judges::run("mlir-opt-22", flags, text.as_bytes());
    String::from_utf8(printed.unwrap_or_else(|complaint| panic!("{complaint}"))).unwrap()
}

/// The instructions of a module, without the names that MLIR's two forms choose differently, and with its decorations
/// in one order.
fn instructions(module: &Module) -> Vec<Vec<u32>> {
    const NAME: u16 = 5;
    const DECORATE: u16 = 71;
    let words = module.to_words().unwrap();
    let mut rest = &words[5..];
    let all = std::iter::from_fn(|| rest.split_off(..(*rest.first()? >> 16) as usize).map(<[u32]>::to_vec));
    let (mut decorations, others): (Vec<_>, Vec<_>) =
        all.filter(|words| words[0] as u16 != NAME).partition(|words| words[0] as u16 == DECORATE);
    decorations.sort();
    [decorations, others].concat()
}
