//! Constant tables. SPIR-V can index only memory at run time, so a small one is a private variable that is never
//! written. A driver takes quadratic time over those, so the large ones of a launch share one buffer.

use super::Purpose;
use super::buffers::Array;
use super::words::{from_words, with_constant};
use crate::dialect::{LookUp, ReadTable};
use crate::interface::Tables;
use crate::limits::check_limit;
use crate::lower::Table;
use spirula_ops::{self as spirv, GlobalVariable, StorageClass, types};
use spirula_runtime::ir::{Builder, Module, Scalar, Type, Value};
use spirula_runtime::{Error, Target};
use std::collections::HashMap;

/// The most entries of a table in the code of a launch. With more, the driver would seem to hang.
const MOST_LAUNCHED: usize = 4096;

/// The most entries of a table in an exported module: as many as one instruction holds.
const MOST_EXPORTED: usize = 65_532;

/// Without a `binding` for a buffer, the `large` tables go in the code too.
pub fn expand(
    module: &mut Module,
    large: &[Table],
    binding: Option<u32>,
    kernel: &str,
    target: &Target,
    purpose: Purpose,
) -> Result<Option<Tables>, Error> {
    let tables = binding.map(|binding| move_to_buffer(module, large, binding, target)).transpose()?;
    if let Some(Tables { words, .. }) = &tables {
        let limit = target.limits().buffer_bytes;
        check_limit(4 * words.len() as u64, limit, || format!("bytes of constant tables in `{kernel}`"))?;
    }
    move_to_code(module, large, purpose)?;
    let mut variables = HashMap::new();
    let class = StorageClass::Private;
    module.rewrite(|ir, op: LookUp| {
        let table = op.table(ir);
        let index = op.index(ir);
        let entry = ir.type_of(op.result(ir));
        let variable = *variables.entry(table).or_insert_with(|| {
            let array = ir.type_of(table);
            let body = ir.body();
            let pointer = ir.pointer_type(class, array);
            GlobalVariable::build(&mut ir.at_end(body), pointer, class, Some(table)).result(ir)
        });
        let pointer = ir.pointer_type(class, entry);
        let pointer = spirv::AccessChain::build(ir, pointer, variable, &[index]).result(ir);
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

fn move_to_buffer(module: &mut Module, large: &[Table], binding: u32, target: &Target) -> Result<Tables, Error> {
    let buffer = Array::declare(module, Scalar::Int(32), binding, false, target);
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
        let table = *constants.entry(key).or_insert_with(|| {
            let entries: Vec<Value> = entries.iter().map(|&bits| ir.constant_from_bits(ty, bits)).collect();
            let length = ir.constant(entries.len() as u32);
            let array = ir.intern(types::Array { element: ty, length });
            ir.constant_composite(array, &entries)
        });
        Some(LookUp::build(ir, ty, table, index).result(ir))
    })
}
