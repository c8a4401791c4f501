//! Where a kernel's data lives: the layout of buffers and arguments, local arrays, workgroup memory and atomics.

#[macro_use]
extern crate spirula_tests;

mod atomics;
mod each_and_chunks;
mod layouts;
mod locals;
mod seq_cst;
mod workgroups;

test_strictly!();
