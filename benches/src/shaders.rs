//! The GLSL baselines, which `build.rs` has put through `glslang` and `spirv-opt -O`.

use std::io::Cursor;

use crate::Outcome;

/// Empty if there was no `glslang` when this was built.
pub const COMPILER_VERSION: &str = env!("GLSLANG_VERSION");

const BASELINES: &[Baseline] = include!(concat!(env!("OUT_DIR"), "/shaders.rs"));

struct Baseline {
    name: &'static str,
    /// One for each float mode that it has.
    binaries: &'static [&'static [u8]],
}

/// The float mode of a baseline.
#[derive(Clone, Copy, PartialEq)]
pub enum Floats {
    Fast,
    /// `precise`.
    Strict,
    /// `precise`, and the execution mode `SignedZeroInfNanPreserve`.
    Preserving,
}

/// The SPIR-V of `glsl/NAME.comp`.
pub fn baseline(name: &str, floats: Floats) -> Outcome<Vec<u32>> {
    let baseline = BASELINES.iter().find(|baseline| baseline.name == name);
    let baseline = baseline.ok_or_else(|| format!("{name}.comp was not compiled; build with `glslang` on the PATH"))?;
    Ok(ash::util::read_spv(&mut Cursor::new(baseline.binaries[floats as usize]))?)
}
