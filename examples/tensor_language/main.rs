//! Weft, a small language of matrices, from its text to a device. It uses only the public interface.
//!
//! Each line defines a function of matrices of any shape, and `main` gives the result. Operators and functions follow
//! their operands: `+` adds, `*` is the matrix product, and `'` transposes. `1,2;3,4` is a matrix of two rows.

pub mod dialect;
pub mod parse;
pub mod passes;

use spirula::{Device, Error, ir::Module, reflect::Resource};

/// The program that runs if no file is named.
pub const PROGRAM: &str = "
gram a = a ' a *
twice a = a a +
main = 1,2,3;4,5,6 ' ' gram twice 1,0,-1 gram +
";

/// Takes `source` through each pass, and shows `watch` what that leaves.
pub fn compile(source: &str, mut watch: impl FnMut(&str, &Module)) -> Result<Module, Error> {
    let mut module = parse::parse(source)?;
    watch("parse", &module);
    for pass in passes::PIPELINE {
        pass.run_and_verify(&mut module)?;
        watch(pass.name(), &module);
    }
    Ok(module)
}

/// The elements of the result, row by row.
pub fn run(device: &Device, module: &Module) -> Result<Vec<f32>, Error> {
    let Some(Resource::Storage(block, _)) = module.bindings().next().map(|it| it.resource) else { unreachable!() };
    let mut result = device.zeroed::<f32>(block.size as usize / size_of::<f32>())?;
    // SAFETY: each index is below an extent that `infer-shapes` has checked, and the buffer has its block's size.
    unsafe { device.launch_module(module, "main", 1, &mut [&mut result], &[])? };
    result.to_vec()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let source = std::env::args().nth(1).map_or(Ok(PROGRAM.to_owned()), std::fs::read_to_string)?;
    let module = compile(&source, |step, module| println!("// After {step}:\n{module}"))?;
    println!("{:?}", run(&Device::new()?, &module)?);
    Ok(())
}
