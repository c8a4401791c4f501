//! What a variable of each storage class can hold, and which can have an initializer.

use super::Verifier;
use super::calls::linkage;
use super::contents::Part;
use super::values::Narrow;
use crate::analysis::inspect::{Variable, built_in, is_decorated, origin, without_array};
use crate::analysis::opcode;
use crate::analysis::pointers::is_logical;
use crate::builtin::{Decoration, LinkageType, StorageClass};
use crate::ir::{Capability, Type};
use StorageClass::*;

impl Verifier<'_> {
    pub(super) fn variable(&mut self, variable: Variable) {
        let module = self.module;
        let Variable { op, value, class, .. } = variable;
        if class == PhysicalStorageBuffer {
            self.fault(op, "`storage_class` can't be `PhysicalStorageBuffer`, which is reached only by address");
        }
        if let Some(initializer) = variable.initializer {
            let is_allowed =
                |kind| opcode::is_constant(kind) || matches!(kind, opcode::VARIABLE | opcode::FIRST_OF_EXTENSIONS..);
            if matches!(class, Input | TaskPayloadWorkgroupEXT | HitObjectAttributeEXT) {
                self.fault(op, format!("a variable in `{class:?}` memory can't have an `initializer`"));
            } else if linkage(module, value) == Some(LinkageType::Import) {
                self.fault(op, "an imported variable can't have an `initializer`");
            } else if !origin(module, initializer).is_some_and(is_allowed) {
                self.fault(op, "`initializer` must be a constant or a global variable");
            }
        }
        match variable.data {
            Some(data) => self.data(variable, data),
            None if matches!(class, Function | Private | Workgroup) => {
                self.fault(op, format!("a variable in `{class:?}` memory must have a data type"));
            }
            None => {}
        }
        if self.is_vulkan() {
            self.vulkan_variable(variable);
        }
    }

    fn data(&mut self, variable: Variable, data: Type) {
        let module = self.module;
        let Variable { op, value, class, .. } = variable;
        let is_visible = matches!(
            class,
            Input | Output | Uniform | StorageBuffer | PushConstant | ShaderRecordBufferKHR | AtomicCounter | Image
        );
        if is_visible && self.contents.has(data, Part::Bool) && built_in(module, value).is_none() {
            self.fault(op, format!("a Boolean has no layout, so `{class:?}` memory can't hold one"));
        }
        if is_logical(module) && self.contents.has(data, Part::FixedPointer) && module.storage_class(data).is_none() {
            self.fault(op, "a pointer in it must point into `StorageBuffer` or `Workgroup` memory");
        }
        if !matches!(class, Function | Private) {
            if is_logical(module) && self.contents.has(data, Part::LogicalPointer) {
                self.fault(op, "only `Function` or `Private` memory can hold a logical pointer");
            }
            if self.contents.has(data, Part::CooperativeMatrix) {
                self.fault(op, "only `Function` or `Private` memory can hold a cooperative matrix");
            }
            if self.contents.has(data, Part::VectorId) && !self.has(Capability::LongVectorEXT) {
                self.fault(op, "only `Function` or `Private` memory can hold a cooperative vector");
            }
            if self.contents.has(data, Part::TinyFloat) {
                self.fault(op, "only `Function` or `Private` memory can hold a float of 4 or 6 bits");
            }
        }
        let is_buffer_block = || is_decorated(module, without_array(module, data), Decoration::BufferBlock);
        let lacks = |&narrow: &Narrow| {
            let stores = |class| storage_capability(narrow.part, class).is_some_and(|needed| self.has(needed));
            self.is_storable(narrow)
                && !stores(class)
                && !(class == Uniform && is_buffer_block() && stores(StorageBuffer))
        };
        let lacking = self.only_stored(data).find(lacks);
        if let Some(Narrow { part, capability }) = lacking {
            let needed = storage_capability(part, class).unwrap_or(capability);
            self.fault(op, format!("its narrow numbers in `{class:?}` memory need the capability `{needed:?}`"));
        }
    }
}

/// What lets this memory hold a narrow number, short of the capability to compute with it.
pub(super) fn storage_capability(part: Part, class: StorageClass) -> Option<Capability> {
    let (eight, sixteen) = match class {
        StorageBuffer => (Some(Capability::StorageBuffer8BitAccess), Capability::StorageBuffer16BitAccess),
        Uniform => {
            (Some(Capability::UniformAndStorageBuffer8BitAccess), Capability::UniformAndStorageBuffer16BitAccess)
        }
        PushConstant => (Some(Capability::StoragePushConstant8), Capability::StoragePushConstant16),
        Workgroup => (
            Some(Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR),
            Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR,
        ),
        Input | Output => (None, Capability::StorageInputOutput16),
        _ => return None,
    };
    if matches!(part, Part::Int8) { eight } else { Some(sixteen) }
}
