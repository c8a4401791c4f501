//! The rules that OpenCL adds for images and atomics, from its environment for SPIR-V.

use super::Verifier;
use super::types::UsedType;
use crate::analysis::inspect::{has_flag, operand_type, result_type};
use crate::analysis::opcode;
use crate::builtin::types::{Float, Image, Void};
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
        if opcode::of(module, op) == opcode::IMAGE_READ {
            self.opencl_texel(op);
        }
        if has_flag(module, op, "ImageOperands", "ConstOffset") {
            self.fault(op, "OpenCL doesn't have `ConstOffset`");
        }
    }

    fn opencl_texel(&mut self, read: Op) {
        let module = self.module;
        let image = operand_type(module, read, 0).and_then(|ty| module.type_as::<Image>(ty));
        let Some((image, texel)) = image.zip(result_type(module, read)) else { return };
        if image.depth == 1 && !module.type_is::<Float>(texel) {
            self.fault(read, "in OpenCL, `result` must be one float, since the image holds depths");
        } else if image.depth != 1 && module.lanes(texel) != 4 {
            self.fault(read, "in OpenCL, `result` must have 4 components");
        }
    }
}
