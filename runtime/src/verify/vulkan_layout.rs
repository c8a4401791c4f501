//! Which memory has an explicit layout in Vulkan, and by which rules. Other memory has no offsets or strides.

use super::Verifier;
use super::contents::Part;
use super::types::UsedType;
use super::vulkan_heaps::heap;
use super::vulkan_offsets::Packing;
use crate::BlockLayout;
use crate::analysis::inspect::*;
use crate::analysis::opcode::{self, *};
use crate::builtin::types::Pointer;
use crate::builtin::{Decoration, StorageClass};
use crate::ir::{Op, Type, Version};

/// A type that must have a layout, and the rules of the memory that it is in.
#[derive(Clone, Copy)]
pub(super) struct LaidOut {
    packing: Packing,
    used: UsedType,
}

impl Verifier<'_> {
    fn has_layout(&self, layout: BlockLayout) -> bool {
        self.target.is_some_and(|target| target.has_layout(layout))
    }

    /// Notes the types that `op` gives to memory: as a variable, as a physical pointer, or through an untyped one.
    pub(super) fn collect_layouts(&mut self, op: Op) {
        use StorageClass::*;
        let module = self.module;
        let kind = opcode::of(module, op);
        if let Some(variable @ Variable { class, data: Some(data), .. }) = Variable::of(module, op) {
            let has_layout = match class {
                Workgroup => is_block(module, data),
                UniformConstant => heap(module, variable).is_some(),
                // Until 1.4 nothing could copy a value between two layouts.
                Function | Private if self.version() > Version::V1_4 => false,
                _ => true,
            };
            if has_layout {
                self.lay_out(op, class, data);
            } else if self.contents.has(data, Part::Layout) {
                self.fault(op, format!("in Vulkan, `{class:?}` memory can't have offsets, strides or blocks"));
            }
        }
        if let Some(Pointer { storage_class, pointee }) = result_type(module, op).and_then(|ty| module.type_as(ty))
            && (storage_class == PhysicalStorageBuffer || kind == BUFFER_POINTER)
        {
            self.lay_out(op, storage_class, pointee);
        }
        let Some(pointer) = module.operand_values(op).next() else { return };
        let view = match kind {
            LOAD | STORE if module.pointee(module.type_of(pointer)).is_none() => moved_type(module, op),
            _ if is_untyped_chain(kind) || kind == UNTYPED_ARRAY_LENGTH => types_in(module.operands(op)).next(),
            _ => return,
        };
        if let Some((view, class)) = view.zip(module.storage_class(module.type_of(pointer)))
            && (class != UniformConstant || self.root(pointer).is_some_and(|root| heap(module, root).is_some()))
        {
            self.lay_out(op, class, view);
        }
    }

    fn lay_out(&mut self, by: Op, class: StorageClass, data: Type) {
        use StorageClass::*;
        let module = self.module;
        // Each block of an array is a buffer of its own.
        let ty = if is_array_of_blocks(module, data) { without_array(module, data) } else { data };
        let packing = match class {
            Workgroup if self.has_layout(BlockLayout::WorkgroupScalar) => Packing::Scalar,
            Workgroup => Packing::Base,
            Uniform | StorageBuffer | PhysicalStorageBuffer | PushConstant | UniformConstant => {
                let is_extended = class == Uniform
                    && !self.has_layout(BlockLayout::UniformStandard)
                    && !is_decorated(module, ty, Decoration::BufferBlock);
                let standard = if is_extended { Packing::Extended } else { Packing::Base };
                if self.has_layout(BlockLayout::Scalar) { Packing::Scalar } else { standard }
            }
            _ => return,
        };
        self.laid_out.push(LaidOut { packing, used: UsedType { ty, by } });
    }

    pub(super) fn layouts(&mut self) {
        let is_relaxed = self.is_vulkan_from(Version::V1_3) || self.has_layout(BlockLayout::Relaxed);
        for packing in [Packing::Scalar, Packing::Base, Packing::Extended] {
            let roots: Vec<_> = self.laid_out.iter().filter(|it| it.packing == packing).map(|it| it.used).collect();
            if !roots.is_empty() {
                self.offsets(&roots, packing, is_relaxed);
            }
        }
    }
}
