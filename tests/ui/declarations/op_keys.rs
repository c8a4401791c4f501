// Each op has one mistake in its keys.

use spirula::op;

#[op(name = "a.B", opcod = 1)]
struct Misspelt;

#[op(name = "a.B", colour = 1)]
struct Unknown;

#[op("a.B")]
struct NoKey;

#[op(name = "a.B", name = "a.C")]
struct Twice;

#[op(name = "a.B", opcode)]
struct NoValue;

#[op(name = "a.B", traits = Pure)]
struct NoList;

#[op(opcode = 1)]
struct NoName;

#[op(name = "Add")]
struct BadName;

#[op(name = "a.B", opcode = 65536)]
struct WideOpcode;

#[op(name = "a.B", arguments(x))]
struct NoConstraint;

#[op(name = "a.B", arguments(x: u32, x: u32))]
struct SameArgument;

#[op(name = "a.B", arguments(build: u32))]
struct Reserved;

#[op(name = "a.B", opcode = 1, results(x: A, y: A))]
struct TwoResults;

#[op(name = "a.B", extended_set = "S")]
struct SetWithoutOpcode;

#[op(name = "a.B", extended_set = "S", opcode = 1)]
struct SetWithoutResult;

#[op(name = "a.B", print = show)]
struct PrintAlone;

#[op(name = "a.B", opcode = 1, decode = read)]
struct DecodeAlone;

#[op(name = "a.B", print = show, parse = read, assembly_format = "attr-dict")]
struct FormatAndPrint;

#[op(name = "a.B", arguments(value: A), traits(AllTypesMatch(valeu)))]
struct UnknownPart;

#[op(name = "a.B", availability(min_version = V1_4, max_version = V1_3))]
struct Versions;

// Using a faulty op adds no error.
fn uses(op: Misspelt) -> Unknown {
    Unknown::build(op.anything())
}

fn main() {}
