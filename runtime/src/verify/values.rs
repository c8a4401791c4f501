//! Values that only some ops may use: functions, sampled images, and numbers that a shader can store but not compute.

use super::Verifier;
use super::contents::Part;
use crate::analysis::inspect::{each_value, is_remark, moved_type, operand_type, origin, parameter};
use crate::analysis::opcode::{self, *};
use crate::builtin::StorageClass;
use crate::ir::{Capability, Op, Scalar, Type, Value, traits};

/// A narrow number, and the capability that lets a shader compute with it.
#[derive(Clone, Copy)]
pub(super) struct Narrow {
    pub part: Part,
    pub capability: Capability,
}

const NARROW: [Narrow; 3] = [
    Narrow { part: Part::Int8, capability: Capability::Int8 },
    Narrow { part: Part::Int16, capability: Capability::Int16 },
    Narrow { part: Part::Float16, capability: Capability::Float16 },
];

impl Verifier<'_> {
    /// The numbers in `ty` that this module can only load, store and resize.
    pub(super) fn only_stored(&self, ty: Type) -> impl Iterator<Item = Narrow> {
        let is_limited = move |narrow: &Narrow| self.contents.has(ty, narrow.part) && !self.has(narrow.capability);
        NARROW.into_iter().filter(move |narrow| is_limited(narrow) && self.has(Capability::Shader))
    }

    /// A type that lacks every capability has one fault of its own, and its uses have none.
    pub(super) fn is_storable(&self, narrow: Narrow) -> bool {
        let storing: &[_] = match narrow.part {
            Part::Int8 => &[
                Capability::StorageBuffer8BitAccess,
                Capability::StoragePushConstant8,
                Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR,
            ],
            _ => &[
                Capability::StorageBuffer16BitAccess,
                Capability::StoragePushConstant16,
                Capability::StorageInputOutput16,
                Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR,
                Capability::Float16Buffer,
            ],
        };
        storing.iter().any(|&capability| self.has(capability)) || !self.has_unmet_needs
    }

    fn lacking(&self, ty: Type) -> Option<Capability> {
        self.only_stored(ty).find(|&narrow| self.is_storable(narrow)).map(|narrow| narrow.capability)
    }

    pub(super) fn values(&mut self, op: Op) {
        let module = self.module;
        let kind = opcode::of(self.module, op);
        if is_remark(module, op) || module.is_about_entry_point(op) {
            return;
        }
        if module.operand_values(op).any(|value| self.misused(op, value).is_some()) {
            each_value(module, op, |name, value| {
                if let Some(rule) = self.misused(op, value) {
                    self.fault(op, format!("`{name}` {rule}"));
                }
            });
        }
        let operand = |index| module.operand_values(op).nth(index).map(|value| module.type_of(value));
        let moved = match kind {
            STORE => operand(1),
            COPY_MEMORY => operand(0).and_then(|pointer| module.pointee(pointer)),
            _ => module.result(op).map(|result| module.type_of(result)),
        };
        if kind == CONSTANT_NULL && moved.is_some_and(|ty| self.contents.has(ty, Part::NoNull)) {
            self.fault(op, "the type of `result` has no null value");
        }
        let Some((ty, capability)) = moved.and_then(|ty| Some((ty, self.lacking(ty)?))) else { return };
        if is_constant(kind) || kind == UNDEF {
            self.fault(op, format!("a value of this type needs the capability `{capability:?}`"));
        } else if kind == COPY_MEMORY
            || matches!(kind, LOAD | STORE) && matches!(of_type(module, ty), TYPE_ARRAY | TYPE_STRUCT)
        {
            self.fault(op, format!("moving this type in one step needs the capability `{capability:?}`"));
        }
    }

    fn misused(&self, user: Op, value: Value) -> Option<String> {
        let module = self.module;
        let kind = opcode::of(self.module, user);
        let takes_functions = matches!(
            kind,
            FUNCTION_CALL | FUNCTION_PARAMETER
                | ENQUEUE_KERNEL..=GET_KERNEL_PREFERRED_MULTIPLE
                | GET_KERNEL_LOCAL_SIZE
                | GET_KERNEL_MAX_SUBGROUPS
                | FIRST_OF_EXTENSIONS..
        );
        let home = || module.block_of(module.defining_op(value)?);
        match origin(module, value) {
            Some(FUNCTION) if !takes_functions => Some("can't be a function".to_owned()),
            Some(EXT_INST | EXT_INST_WITH_FORWARD_REFS) if self.is_non_semantic(value) => {
                Some("can't be the result of a non-semantic instruction".to_owned())
            }
            Some(SAMPLED_IMAGE) if self.has(Capability::BindlessTextureNV) => None,
            Some(SAMPLED_IMAGE) if matches!(kind, SELECT | RETURN_VALUE) || home() != module.block_of(user) => {
                Some("is made by `spirv.SampledImage`, so only an image op in the same block can use it".to_owned())
            }
            Some(F_CONVERT) if kind != F_CONVERT && self.is_rounded(value) && !self.stores_half(user) => Some(
                "has an `FPRoundingMode`, so a shader can only store it as 16-bit floats in a buffer or an interface"
                    .to_owned(),
            ),
            _ if matches!(kind, STORE | COPY_OBJECT | U_CONVERT | S_CONVERT | F_CONVERT) => None,
            _ if kind == NONE && module.descriptor(user).has(traits::NarrowStorage) => None,
            _ => self.lacking(module.type_of(value)).map(|capability| {
                format!("can only be stored, copied or resized without the capability `{capability:?}`")
            }),
        }
    }

    fn is_rounded(&self, value: Value) -> bool {
        let module = self.module;
        parameter!(module, value, FPRoundingMode).is_some()
            && self.has(Capability::Shader)
            && module.lane_scalar(module.type_of(value)).is_some()
    }

    fn stores_half(&self, op: Op) -> bool {
        use StorageClass::*;
        let module = self.module;
        let class = operand_type(module, op, 0).and_then(|pointer| module.storage_class(pointer));
        opcode::of(module, op) == STORE
            && moved_type(module, op).and_then(|ty| module.lane_scalar(ty)) == Some(Scalar::Float(16))
            && matches!(class, Some(StorageBuffer | PhysicalStorageBuffer | Uniform | PushConstant | Input | Output))
    }

    fn is_non_semantic(&self, value: Value) -> bool {
        let set = self.module.defining_op(value).and_then(|op| self.module.carried_set(op));
        set.is_some_and(|set| set.starts_with("NonSemantic."))
    }

    /// Checks the arguments of each block but the entry, which a binary has as `OpPhi`.
    pub(super) fn block_arguments(&mut self, owner: Op) {
        let module = self.module;
        for (position, &block) in module.blocks(owner).iter().enumerate().skip(1) {
            for (index, &argument) in module.arguments(block).iter().enumerate() {
                let ty = module.type_of(argument);
                let place = format_args!("argument {index} of block {position}");
                let is_refused = match of_type(module, ty) {
                    TYPE_VOID | TYPE_FUNCTION => true,
                    _ if self.has(Capability::BindlessTextureNV) => false,
                    TYPE_IMAGE | TYPE_SAMPLER => self.has(Capability::Shader),
                    kind => kind == TYPE_SAMPLED_IMAGE,
                };
                if is_refused {
                    self.fault(owner, format!("{place} can't be a `{}`", module.display_type(ty)));
                } else if let Some(capability) = self.lacking(ty) {
                    self.fault(owner, format!("{place} needs the capability `{capability:?}`"));
                }
                self.pointer_argument(owner, place, ty);
            }
        }
    }
}
