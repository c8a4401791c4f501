//! Ops and enums agree with rspirv's copy of the Khronos grammar, wherever that older copy has them.

use rspirv::grammar::*;
use spirula::ir::{Encoding, OpDescriptor};
use spirula::spirv;

/// An entry of one of rspirv's tables.
struct Entry {
    encoding: Encoding,
    name: &'static str,
}

fn entries() -> Vec<Entry> {
    let core = INSTRUCTION_TABLE.iter().map(|it| Entry { encoding: Encoding::Core(it.opcode as u16), name: it.opname });
    let sets = [("GLSL.std.450", &GLSL_STD_450_INSTRUCTION_TABLE), ("OpenCL.std", &OPENCL_STD_100_INSTRUCTION_TABLE)];
    let extended = sets.into_iter().flat_map(|(set, table)| {
        table
            .iter()
            .map(move |it| Entry { encoding: Encoding::Extended { set, number: it.opcode.into() }, name: it.opname })
    });
    core.chain(extended).collect()
}

/// A name without its vendor, which changes when an extension is promoted.
fn stem(name: &str) -> &str {
    let name = name.rsplit('.').next().unwrap();
    let vendors = ["KHR", "EXT", "NV", "AMDX", "AMD", "INTEL", "ALTERA", "QCOM", "ARM", "VALVE"];
    vendors.iter().find_map(|vendor| name.strip_suffix(vendor)).unwrap_or(name)
}

fn pairs() -> Vec<(&'static OpDescriptor, Entry)> {
    let ops = spirv::DIALECT.ops();
    entries()
        .into_iter()
        .filter_map(|entry| Some((*ops.iter().find(|op| op.encoding == entry.encoding)?, entry)))
        .collect()
}

#[test]
fn opcodes_have_the_same_names() {
    let renamed = ["spirv.func", "spirv.GlobalVariable", "spirv.EXT.CooperativeMatrixConvertUse"];
    let pairs = pairs();
    assert!(pairs.len() > 900);
    for (op, entry) in pairs.iter().filter(|(op, _)| !renamed.contains(&op.name)) {
        assert_eq!(stem(op.name), stem(entry.name));
    }
}
