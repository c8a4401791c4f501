//! MLIR's text for the SPIR-V dialect, extended where MLIR can't say something.

mod explain;
mod float;
mod parse;
mod print;
mod spelling;

pub use parse::{Parser, RegionArgument};
pub use print::{MlirText, Printer};

use crate::builtin::{Decoration, Function};
use crate::ir::{Annotations, Case, Cursor, Kind, Module, OpDescriptor, Operand, Scalar, Type, Value};

/// All that text says about a type. Two types with equal keys are one, unless the second is marked `distinct`.
#[derive(PartialEq, Eq, Hash)]
struct TypeKey {
    name: &'static str,
    operands: Vec<Operand>,
    /// Those of the type, then those of each member.
    annotations: Vec<Annotations>,
}

impl TypeKey {
    fn of(module: &Module, ty: Type) -> Self {
        Self {
            name: module.type_descriptor(ty).name,
            operands: module.type_operands(ty).to_vec(),
            annotations: module.subjects_of_type(ty).map(|subject| module.annotations(subject).clone()).collect(),
        }
    }

    fn is_annotated(&self) -> bool {
        self.annotations.iter().any(|found| *found != Annotations::default())
    }
}

/// Whether a label stands for a name. A number or an empty label doesn't.
fn is_name(label: &str) -> bool {
    !label.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `name` can follow `%` or `@` with no quotes.
fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && name.bytes().all(is_word_byte)
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$')
}

/// The decoration that `key` names, in snake case or as the spec spells it.
fn decoration_named(key: &str) -> Option<&'static Case> {
    let letters = key.replace('_', "");
    let is_meant =
        |case: &&Case| case.aliases.iter().chain([&case.name]).any(|name| name.eq_ignore_ascii_case(&letters));
    Decoration::DESCRIPTOR.cases.iter().find(is_meant)
}

/// Whether `key`, with no quotes, names a discardable attribute in the dictionary of such an op.
///
/// One with no dialect is taken for a decoration on SPIR-V's instructions, as in MLIR, and wherever it looks like one.
fn is_attribute_key(key: &str, of: &OpDescriptor) -> bool {
    let is_misspelt = |case: &Case| {
        let name = snake_case(case.name);
        name.len().abs_diff(key.len()) <= 3 && strsim::levenshtein(&name, key) <= key.len() / 6
    };
    match key {
        _ if key.contains('.') => is_identifier(key) && !key.starts_with("spirv."),
        _ if of.name.starts_with("spirv.") && of.kind != Function::KIND || key == "name" => false,
        _ => {
            is_identifier(key)
                && decoration_named(key).is_none()
                && !Decoration::DESCRIPTOR.cases.iter().any(is_misspelt)
        }
    }
}

fn scalar_name(scalar: Scalar) -> String {
    format!("{}{}", if matches!(scalar, Scalar::Float(_)) { 'f' } else { 'i' }, scalar.width())
}

/// The values that `type(operands)` is about: not those that stand for an enum or go along an edge.
fn typed_operands(module: &Module, descriptor: &OpDescriptor, operands: &[Operand]) -> Vec<Value> {
    let mut from = Cursor::new(module, operands);
    let mut values = Vec::new();
    for argument in descriptor.arguments {
        let slots = from.skip(&argument.kind);
        if matches!(argument.kind.item(), Kind::Value(_)) {
            values.extend(slots.iter().filter_map(|slot| slot.used_value()));
        }
    }
    values
}

/// The parameters of an enum that are values, apart from those that stand for another enum.
fn typed_parameters(module: &Module, kind: &Kind, operands: &[Operand]) -> Vec<Value> {
    let mut values = Vec::new();
    kind.walk(&mut Cursor::new(module, operands), &mut |kind, slot| {
        values.extend(slot.used_value().filter(|_| matches!(kind, Kind::Value(_))));
    });
    values
}

/// `FPRoundingMode` becomes `fp_rounding_mode`.
fn snake_case(name: &str) -> String {
    let bytes = name.as_bytes();
    let mut snake = String::new();
    for (at, byte) in bytes.iter().enumerate() {
        let starts_word =
            |before: u8| !before.is_ascii_uppercase() || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
        if at > 0 && byte.is_ascii_uppercase() && starts_word(bytes[at - 1]) {
            snake.push('_');
        }
        snake.push(byte.to_ascii_lowercase().into());
    }
    snake
}
