//! Invocations that work together.

mod any_op;
