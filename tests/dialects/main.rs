//! Users' ops, dialects and passes, with only the public macros.

#[macro_use]
extern crate spirula_tests;

mod arguments;
mod attributes;
mod conversion;
mod effects;
mod existing_ops;
mod functions;
mod inference;
mod interfaces;
mod opcodes;
mod open_availability;
mod pass_safety;
mod patterns;
mod regions;
mod signatures;
mod structured;
mod tensors;
mod transforms;

use spirula::ir::{Module, Registry};

/// A module with one function.
fn function(parameters: &str, result: &str, body: &str) -> String {
    format!("spirv.module Logical GLSL450 {{\n  spirv.func @f({parameters}){result} \"None\" {{\n{body}\n  }}\n}}\n")
}

/// Reads a valid module, which must print as it was written.
#[track_caller]
fn read(registry: &Registry, text: &str) -> Module {
    let module = registry.parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    module.verify().unwrap_or_else(|error| panic!("{error} in\n{text}"));
    assert_eq!(module.to_string(), text);
    module
}

#[track_caller]
fn assert_says<T>(outcome: Result<T, spirula::Error>, expected: &str) {
    let message = spirula_tests::errors::message_of(outcome);
    assert!(message.contains(expected), "`{expected}` is not in: {message}");
}
