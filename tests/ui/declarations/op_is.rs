// `is` gives a signature to an op that exists, and one that can break memory safety needs `unsafe`.

use spirula::{op, spirv};

#[op(is = spirv::IAdd, traits(Pure))]
fn with_keys(a: u32, b: u32) -> u32;

#[op(is = spirv::IAdd)]
struct OnStruct;

#[op(is = spirv::CompositeExtract)]
fn marked(of: [u32; 2], #[attribute] at: u32) -> u32;

#[op(is = u32)]
fn no_op();

#[op(is = spirv::AssumeTrue)]
fn promise(holds: bool);

#[op(is = spirv::Store)]
fn through_shared(to: &u32, value: u32);

#[op(is = spirv::CopyMemory)]
fn copy(to: &mut u32, from: &u32);

#[op(name = "a.B", availability(extensions(SPV_KHR_shader_clok)))]
fn misspelt();

fn main() {}
