// Each op has one mistake in its format.

use spirula::op;

#[op(name = "a.B", arguments(value: A), assembly_format = "$valeu attr-dict")]
struct UnknownOperand;

#[op(name = "a.B", arguments(value: A), assembly_format = "attr-dict")]
struct Omitted;

#[op(name = "a.B", arguments(value: A), assembly_format = "$value $value attr-dict")]
struct Twice;

#[op(name = "a.B", arguments(value: A), assembly_format = "$value")]
struct NoAttrDict;

#[op(name = "a.B", arguments(value: A), assembly_format = "$value operands attr-dict")]
struct NothingLeft;

#[op(name = "a.B", arguments(value: A), assembly_format = "$value `: attr-dict")]
struct OpenLiteral;

#[op(name = "a.B", arguments(value: A), assembly_format = "$value `%` attr-dict")]
struct BadLiteral;

#[op(name = "a.B", arguments(value: A), assembly_format = "$value to attr-dict")]
struct BareWord;

#[op(name = "a.B", arguments(value: A), assembly_format = "$value attr-dict type(value)")]
struct BadType;

#[op(name = "a.B", arguments(value: A), assembly_format = "$value attr-dict functional-type($value)")]
struct BadFunctionalType;

#[op(name = "a.B", arguments(value: A), assembly_format = "(`,` $value)? attr-dict")]
struct NoAnchor;

#[op(name = "a.B", arguments(value: A), assembly_format = "($value^ attr-dict)?")]
struct DictInGroup;

#[op(name = "a.B", results(result: A), assembly_format = "$result attr-dict")]
struct ResultAsOperand;

#[op(name = "a.B", results(result: A), assembly_format = "attr-dict")]
struct NoResultType;

fn main() {}
