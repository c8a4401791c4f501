//! Floats in other formats than IEEE 754, which can be moved and converted, and little else.

use super::Verifier;
use super::contents::Part;
use crate::analysis::inspect::{is_remark, operand_type, result_type};
use crate::analysis::opcode::{self, *};
use crate::builtin::FPEncoding::{self, *};
use crate::builtin::types::{Float, Integer};
use crate::ir::{Module, Op, Type};

/// The format of the components of `ty`.
fn encoding(module: &Module, ty: Type) -> Option<FPEncoding> {
    module.type_as::<Float>(module.component(ty))?.encoding
}

fn is_microscaled(encoding: FPEncoding) -> bool {
    !matches!(encoding, BFloat16KHR | Float8E4M3EXT | Float8E5M2EXT)
}

/// The extensions of the formats allow whole sections of the spec. Other extensions say for themselves what they take.
fn computes(kind: u16) -> bool {
    match kind {
        SELECT => false,
        // Arithmetic, comparisons, bits and derivatives.
        S_NEGATE..=LAST_DERIVATIVE | FMA | FIRST_GROUP..=LAST_GROUP | EXT_INST => true,
        _ => is_atomic(kind) || is_non_uniform(kind) || accesses_texels(kind),
    }
}

impl Verifier<'_> {
    pub(super) fn encoded_floats(&mut self, op: Op) {
        if !self.contents.is_anywhere(Part::EncodedFloat) {
            return;
        }
        let module = self.module;
        let kind = opcode::of(module, op);
        if !computes(kind) || is_remark(module, op) {
            return;
        }
        let values = module.results(op).chain(module.operand_values(op));
        let mut encodings = values.filter_map(|value| encoding(module, module.type_of(value)));
        if let Some(found) = encodings.find(|&found| kind != DOT || found != BFloat16KHR) {
            self.fault(op, format!("it can't compute with `{found:?}` floats; convert them first"));
        }
    }

    /// Vulkan only unpacks and widens the floats of the microscaling formats.
    pub(super) fn vulkan_conversion(&mut self, op: Op) {
        let module = self.module;
        let Some((from, to)) = operand_type(module, op, 0).zip(result_type(module, op)) else { return };
        let is_micro = |ty| encoding(module, ty).is_some_and(is_microscaled);
        let rule = match opcode::of(module, op) {
            CONVERT_F_TO_U..=CONVERT_U_TO_F | F_CONVERT if is_micro(to) => "`result` can't have a microscaling format",
            CONVERT_F_TO_U..=CONVERT_U_TO_F if is_micro(from) => "a microscaling format converts only to a float",
            BITCAST_EXTRACT if !self.contents.has(to, Part::TinyFloat) => "`result` must have floats of 4 or 6 bits",
            BITCAST_EXTRACT if !module.type_is::<Integer>(module.component(from)) => "`base` must have integers",
            _ => return,
        };
        self.fault(op, format!("in Vulkan, {rule}"));
    }
}
