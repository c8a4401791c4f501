//! Constant tables. SPIR-V can index only memory at run time, so a small one is a variable that is never
//! written. A driver takes quadratic time over those, so the large ones of a launch share one buffer.

use super::abi::Abi;
use super::{Purpose, Request};
use crate::dialect::Table;
use crate::dialect::{LookUp, ReadTable};
use crate::edit::words::{constant_array, from_words, with_constant};
use crate::interface::Tables;
use crate::limits::check_limit;
use spirula_ops::{self as spirv};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Scalar, Type, Value};
use std::collections::HashMap;

/// The most entries of a table in the code of a launch. With more, the driver would seem to hang.
const MOST_LAUNCHED: usize = 4096;

/// The most entries of a table in an exported module: as many as one instruction holds.
const MOST_EXPORTED: usize = 65_532;

/// Without a `binding` for a buffer, the large tables go in the code too.
pub fn expand(
    module: &mut Module,
    request: &Request,
    binding: Option<u32>,
    abi: &mut dyn Abi,
) -> Result<Option<Tables>, Error> {
    let &Request { tables: large, target, purpose, .. } = request;
    let kernel = request.signature.name;
    let tables = binding.map(|binding| move_to_buffer(module, large, binding, abi)).transpose()?;
    if let Some(Tables { words, .. }) = &tables {
        let limit = target.limits().buffer_bytes;
        check_limit(4 * words.len() as u64, limit, || format!("bytes of constant tables in `{kernel}`"))?;
    }
    move_to_code(module, large, purpose)?;
    let mut variables = HashMap::new();
    module.rewrite(|ir, op: LookUp| {
        let table = op.table(ir);
        let index = op.index(ir);
        let entry = ir.type_of(op.result(ir));
        let pointer = variables.entry(table).or_insert_with(|| abi.table(ir, table)).at(ir, entry, &[index]);
        Some(spirv::Load::build(ir, entry, pointer, None).result(ir))
    })?;
    Ok(tables)
}

/// One read of a large table.
struct Read<'a> {
    entries: &'a [u64],
    /// What tells the table from others, as the same bits may be entries of several types.
    key: (u32, Type),
    /// It is within the table.
    index: Value,
}

impl<'a> Read<'a> {
    fn of(ir: &mut Builder, op: ReadTable, large: &'a [Table]) -> Self {
        let entries = &large[op.table(ir) as usize];
        let index = op.index(ir);
        let index = with_constant::<spirv::gl::UMin>(ir, index, entries.len() as u32 - 1);
        Self { entries, key: (op.table(ir), ir.type_of(op.result(ir))), index }
    }
}

fn move_to_buffer(module: &mut Module, large: &[Table], binding: u32, abi: &mut dyn Abi) -> Result<Tables, Error> {
    let buffer = abi.buffer(module, Scalar::Int(32).into(), binding, false);
    module.add_name(buffer.variable(), "spirula.tables");
    let mut words = Vec::new();
    let mut starts = HashMap::new();
    module.rewrite(|ir, op: ReadTable| {
        let Read { entries, key: key @ (_, ty), mut index } = Read::of(ir, op, large);
        let entry_words = ir.scalar(ty)?.width() / 32;
        let start = *starts.entry(key).or_insert_with(|| {
            let start = words.len() as u32;
            words.extend(entries.iter().flat_map(|&bits| (0..entry_words).map(move |at| (bits >> (32 * at)) as u32)));
            start
        });
        if entry_words > 1 {
            index = with_constant::<spirv::IMul>(ir, index, entry_words);
        }
        let load = |first| {
            let position = if first == 0 { index } else { with_constant::<spirv::IAdd>(ir, index, first) };
            buffer.load(ir, position)
        };
        let parts: Vec<Value> = (start..start + entry_words).map(load).collect();
        Some(from_words(ir, ty, &parts))
    })?;
    Ok(Tables { binding, words })
}

fn move_to_code(module: &mut Module, large: &[Table], purpose: Purpose) -> Result<(), Error> {
    let (most, whose, advice) = match purpose {
        Purpose::Launch => (MOST_LAUNCHED, "a kernel with no buffer to spare", "pass fewer slices"),
        Purpose::Export => (MOST_EXPORTED, "an exported module", "pass the table in a slice"),
    };
    for op in module.ops::<ReadTable>() {
        let len = large[op.table(module) as usize].len();
        if len > most {
            let message = format!("this table has {len} entries, and {whose} holds at most {most}; {advice}");
            return Err(match module.source_location(op.op) {
                Some(location) => Error::kernel(message, location),
                None => Error::limit("entries in a constant table", len as u64, most as u64),
            });
        }
    }
    let mut constants = HashMap::new();
    module.rewrite(|ir, op: ReadTable| {
        let Read { entries, key: key @ (_, ty), index } = Read::of(ir, op, large);
        let table = *constants.entry(key).or_insert_with(|| constant_array(ir, ty, entries));
        Some(LookUp::build(ir, ty, table, index).result(ir))
    })
}
