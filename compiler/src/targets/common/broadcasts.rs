//! Gives a whole workgroup one of its values, through a word of workgroup memory.

use crate::dialect::{WorkgroupBarrier, WorkgroupBroadcast};
use crate::edit::words::{from_words, to_words};
use spirula_ops::{self as spirv, MemorySemantics, Scope, StorageClass};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Value};

pub fn expand(module: &mut Module) -> Result<(), Error> {
    let mut shared = None;
    module.rewrite(|ir, op: WorkgroupBroadcast| {
        // Without a location, the CPU executor's checker doesn't take these barriers for the user's.
        ir.locate(None);
        let word = ir.int_type(32);
        let shared = *shared.get_or_insert_with(|| {
            let variable = ir.add_global(StorageClass::Workgroup, word);
            ir.add_name(variable, "spirula.broadcast");
            variable
        });
        let value = op.value(ir);
        let ty = ir.type_of(value);
        let words = match ir.scalar(ty)?.width() {
            64 => to_words(ir, value).to_vec(),
            _ => vec![from_words(ir, word, &[value])],
        };
        let words: Vec<Value> = words.into_iter().map(|own| agree(ir, shared, own)).collect();
        Some(from_words(ir, ty, &words))
    })
}

/// All offer their own, and all take the one that came last.
fn agree(ir: &mut Builder, shared: Value, own: Value) -> Value {
    let word = ir.type_of(own);
    spirv::AtomicStore::build(ir, shared, Scope::Workgroup, MemorySemantics::None, own);
    WorkgroupBarrier::build(ir);
    let agreed = spirv::AtomicLoad::build(ir, word, shared, Scope::Workgroup, MemorySemantics::None).result(ir);
    WorkgroupBarrier::build(ir);
    agreed
}
