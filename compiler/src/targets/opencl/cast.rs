//! The explicit cast from a generic pointer.

use crate::dialect::buffers::GenericCast;
use crate::targets::common::memory::Memories;
use spirula_ops::{self as spirv, Scope, StorageClass};
use spirula_runtime::{Error, Target, ir::Module};

/// Every place in one memory has the same address space, so the first stands for all.
pub fn expand(module: &mut Module, memories: &Memories, target: &Target) -> Result<(), Error> {
    // The op then stays, and is the one that the target is found to lack.
    if !target.allows(GenericCast::AVAILABILITY) {
        return Ok(());
    }
    module.rewrite(|ir, op: GenericCast| {
        let word = ir.int_type(32);
        let address = ir.int_type(64);
        let boolean = ir.bool_type();
        let class = op.class(ir);
        let memory = op.buffer(ir).map(|buffer| memories.of(buffer));
        let own = memory.map_or(StorageClass::Function, |memory| match memory.scope {
            Scope::Workgroup => StorageClass::Workgroup,
            _ => StorageClass::CrossWorkgroup,
        });
        // A driver with one flat memory, such as PoCL on a CPU, lets every cast succeed.
        if own != class {
            return Some(ir.constant(false));
        }
        let pointer = match memory {
            Some(memory) => {
                let first = ir.constant(0u32);
                memory.array.at(ir, first)
            }
            None => {
                let ty = ir.pointer_type(StorageClass::Function, word);
                let entry = ir.blocks(ir.function().op)[0];
                spirv::Variable::build(&mut ir.at_start(entry), ty, StorageClass::Function, None).result(ir)
            }
        };
        let pointee = ir.pointee(ir.type_of(pointer))?;
        let [generic, named] = [StorageClass::Generic, class].map(|class| ir.pointer_type(class, pointee));
        let pointer = spirv::PtrCastToGeneric::build(ir, generic, pointer).result(ir);
        let cast = spirv::GenericCastToPtrExplicit::build(ir, named, pointer, class).result(ir);
        // The null pointer of an address space need not be 0.
        let [cast, null] =
            [cast, ir.constant_null(named)].map(|pointer| spirv::ConvertPtrToU::build(ir, address, pointer).result(ir));
        Some(spirv::INotEqual::build(ir, boolean, cast, null).result(ir))
    })
}
