//! Tests of the IR and of declaring ops.

mod availability;
mod bad_input;
mod binary;
mod declarations;
mod editing;
mod eval;
mod every_op;
mod grammar;
mod lossless;
mod mlir;
mod op_rules;
mod reflection;
mod released;
mod round_trip;
mod rules;
mod rules_at_scale;
mod samples;
mod text;
mod verify;
