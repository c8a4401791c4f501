//! What Vulkan asks of image types and of single ops, beyond their declarations.

use super::Verifier;
use super::contents::Part;
use crate::analysis::inspect::{Variable, has_flag, image_of, is_decorated, origin, without_array};
use crate::analysis::opcode::{self, *};
use crate::builtin::types::Image;
use crate::builtin::{Decoration, Dim, StorageClass};
use crate::ir::{Capability, Op, Scalar, Value};
use StorageClass::*;

impl Verifier<'_> {
    pub(super) fn broken_vulkan_image(&self, image: Image) -> Option<&'static str> {
        let is_half =
            self.module.scalar(image.element) == Some(Scalar::Float(16)) && self.has(Capability::Float16ImageAMD);
        let is_wide = matches!(self.module.scalar(image.element), Some(Scalar::Int(32 | 64) | Scalar::Float(32)));
        Some(match image {
            _ if !is_wide && !is_half => "its texels must be of `f32`, `i32` or `i64`",
            Image { sampled: 0, .. } => "it must say whether it is used with a sampler",
            Image { dim: Dim::SubpassData, arrayed: true, .. } => "subpass data can't have layers",
            _ => return None,
        })
    }

    /// Ops come in order, so an access chain is seen before its uses.
    pub(super) fn vulkan_op(&mut self, op: Op) {
        let module = self.module;
        let Some(first) = module.operand_values(op).next() else { return };
        let is_chain = matches!(opcode::of(module, op), ACCESS_CHAIN | IN_BOUNDS_ACCESS_CHAIN | COPY_OBJECT);
        if is_chain && self.is_in_uniform_block(first) {
            self.in_uniform_blocks.extend(module.result(op));
        }
        if let Some(rule) = self.broken_vulkan_access(op, first).or_else(|| self.broken_vulkan_operands(op, first)) {
            self.fault(op, format!("in Vulkan, `{}` {rule}", module.descriptor(op).arguments[0].name));
        }
        let result = module.result(op).map(|result| module.type_of(result));
        let kind = opcode::of(module, op);
        if kind == IMAGE_READ && result.is_some_and(|ty| module.lanes(ty) != 4) {
            self.fault(op, "in Vulkan, `result` must have 4 components");
        }
        if kind == CONVERT_PTR_TO_U && result.is_some_and(|ty| module.lane_scalar(ty) != Some(Scalar::Int(64))) {
            self.fault(op, "in Vulkan, `result` must have 64 bits");
        }
        if has_flag(module, op, "ImageOperands", "Offset") && !is_gather(kind) {
            self.fault(op, "in Vulkan, only a gather can have an `Offset` that is no `ConstOffset`");
        }
        let component = module.operand_values(op).nth(2).filter(|_| matches!(kind, IMAGE_GATHER | SPARSE_GATHER));
        if component.is_some_and(|component| !origin(module, component).is_some_and(is_constant)) {
            self.fault(op, "in Vulkan, `component` must be a constant");
        }
    }

    fn broken_vulkan_access(&self, op: Op, pointer: Value) -> Option<&'static str> {
        let module = self.module;
        let ty = self.module.type_of(pointer);
        let is_handle = || module.pointee(ty).is_some_and(|pointee| self.contents.has(pointee, Part::Opaque));
        Some(match (opcode::of(module, op), module.storage_class(ty)?) {
            (STORE, _) if self.is_in_uniform_block(pointer) => "can't lead into a `Uniform` block, which is read-only",
            (STORE, _) if is_handle() && !self.has(Capability::BindlessTextureNV) => {
                "can't lead to an image or other handle"
            }
            (LOAD | STORE | COPY_MEMORY, PhysicalStorageBuffer) if !has_flag(module, op, "MemoryAccess", "Aligned") => {
                "is a physical address, so the access must be `Aligned`"
            }
            (ARRAY_LENGTH, _) if self.is_in_uniform_block(pointer) => "can't be a `Uniform` block",
            (kind, Function | Private | Input | Output | PushConstant) if is_atomic(kind) => {
                "must lead into memory that invocations share"
            }
            _ => return None,
        })
    }

    fn broken_vulkan_operands(&self, op: Op, first: Value) -> Option<&'static str> {
        let module = self.module;
        let ty = self.module.type_of(first);
        let image = image_of(module, ty);
        Some(match opcode::of(module, op) {
            BIT_FIELD_INSERT..=BIT_COUNT if module.lane_scalar(ty) != Some(Scalar::Int(32)) => {
                "must have 32-bit integers"
            }
            CONVERT_U_TO_PTR if module.lane_scalar(ty) != Some(Scalar::Int(64)) => "must have 64 bits",
            IMAGE_QUERY_SIZE_LOD | IMAGE_QUERY_LEVELS if image?.sampled != 1 => {
                "must be one that is used with a sampler"
            }
            kind if compares_depth(kind) && image?.dim == Dim::Dim3D => "can't be `3D` where depths are compared",
            _ => return None,
        })
    }

    fn is_in_uniform_block(&self, pointer: Value) -> bool {
        let module = self.module;
        let is_plain_block = |data| is_decorated(module, without_array(module, data), Decoration::Block);
        let is_root = |variable: Variable| variable.class == Uniform && variable.data.is_some_and(is_plain_block);
        self.in_uniform_blocks.contains(&pointer) || Variable::behind(module, pointer).is_some_and(is_root)
    }
}

fn is_gather(kind: u16) -> bool {
    matches!(kind, IMAGE_GATHER | IMAGE_DREF_GATHER | SPARSE_GATHER | SPARSE_DREF_GATHER)
}

fn compares_depth(kind: u16) -> bool {
    // Each op with an explicit level of detail follows its twin with an implicit one.
    let implicit = [SAMPLE_DREF_IMPLICIT_LOD, SAMPLE_PROJ_DREF_IMPLICIT_LOD, SPARSE_SAMPLE_DREF_IMPLICIT_LOD];
    implicit.into_iter().any(|twin| kind == twin || kind == twin + 1)
}
