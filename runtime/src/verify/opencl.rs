//! The rules that OpenCL adds for images and atomics, from its environment for SPIR-V.

use super::Verifier;
use super::types::UsedType;
use crate::analysis::inspect::has_flag;
use crate::analysis::opcode;
use crate::builtin::types::{Image, Void};
use crate::builtin::{Dim, StorageClass};
use crate::ir::Op;

impl Verifier<'_> {
    pub(super) fn opencl_type(&mut self, used: UsedType) {
        let Some(image) = self.module.type_as::<Image>(used.ty) else { return };
        let rule = match image {
            _ if !self.module.type_is::<Void>(image.element) => "its texel type must be void",
            Image { multisampled: true, .. } => "it can't have several samples",
            Image { sampled: 1.., .. } => "it can't say whether it is used with a sampler",
            Image { access: None, .. } => "it must have an access qualifier",
            Image { arrayed: true, dim, .. } if !matches!(dim, Dim::Dim1D | Dim::Dim2D) => {
                "only `1D` and `2D` have layers"
            }
            _ => return,
        };
        self.type_fault(used, format!("in OpenCL, {rule}"));
    }

    pub(super) fn opencl_op(&mut self, op: Op) {
        use StorageClass::*;
        let module = self.module;
        let class = module.operand_values(op).next().and_then(|pointer| module.storage_class(module.type_of(pointer)));
        let is_writable = matches!(class, Some(Function | Workgroup | CrossWorkgroup | Generic));
        if opcode::is_atomic(opcode::of(module, op)) && !is_writable {
            self.fault(
                op,
                "in OpenCL, `pointer` must lead into `Function`, `Workgroup`, `CrossWorkgroup` or `Generic` memory",
            );
        }
        if has_flag(module, op, "ImageOperands", "ConstOffset") {
            self.fault(op, "OpenCL doesn't have `ConstOffset`");
        }
    }
}
