//! Vulkan's storage classes: what each holds, how it is bound, and what can be written.

use super::Verifier;
use super::calls::CallGraph;
use super::contents::Part;
use super::types::UsedType;
use crate::analysis::inspect::*;
use crate::analysis::opcode::{self, *};
use crate::analysis::scopes::{Role, scope_of};
use crate::builtin::types::CooperativeMatrix;
use crate::builtin::{Decoration, EntryPoint, FPRoundingMode, StorageClass};
use crate::ir::{Capability, Type};
use StorageClass::*;

impl Verifier<'_> {
    pub(super) fn vulkan_type(&mut self, used: UsedType) {
        let module = self.module;
        let ty = used.ty;
        let is_unsized = |ty| opcode::of_type(module, ty) == TYPE_RUNTIME_ARRAY;
        if let Some(class @ (CrossWorkgroup | Generic | AtomicCounter)) = module.storage_class(ty) {
            self.type_fault(used, format!("Vulkan doesn't have `{class:?}` memory"));
        }
        if let Some(rule) = self.broken_vulkan_pointer(ty) {
            self.type_fault(used, format!("in Vulkan, {rule}"));
        }
        let scope = module.type_as::<CooperativeMatrix>(ty).and_then(|matrix| scope_of(module, matrix.scope));
        if let Some(rule) = scope.and_then(|scope| self.broken_scope(None, Role::Execution, scope)) {
            self.type_fault(used, format!("in Vulkan, its scope {rule}"));
        }
        if element(module, ty).is_some_and(is_unsized) {
            self.type_fault(used, "in Vulkan, an element can't be a runtime array");
        }
        if let Some(rule) = module.type_as(ty).and_then(|image| self.broken_vulkan_image(image)) {
            self.type_fault(used, format!("in Vulkan, {rule}"));
        }
        let last = module.type_operands(ty).len().saturating_sub(1);
        for Member { index, ty: member, .. } in members(module, ty) {
            if is_unsized(member) && (index as usize != last || !is_block(module, ty)) {
                self.type_fault(used, format!("in Vulkan, the runtime array at member {index} must end a block"));
            }
            let refused = if self.has(Capability::DescriptorHeapEXT) { Part::SampledImage } else { Part::Opaque };
            if self.contents.has(member, refused) && !self.has(Capability::BindlessTextureNV) {
                self.type_fault(used, format!("in Vulkan, member {index} can't be or hold an image or other handle"));
            }
        }
    }

    fn broken_vulkan_pointer(&self, ty: Type) -> Option<&'static str> {
        let class = self.module.storage_class(ty)?;
        let is_buffer = matches!(class, Uniform | StorageBuffer | PhysicalStorageBuffer | PushConstant);
        let Some(pointee) = self.module.pointee(ty) else {
            let is_allowed = is_buffer || matches!(class, Workgroup | UniformConstant | Image);
            return (!is_allowed).then_some("this memory has no untyped pointers");
        };
        let is_laid_out =
            is_buffer || class == ShaderRecordBufferKHR || class == Workgroup && is_block(self.module, pointee);
        Some(match class {
            Function | Private => return None,
            _ if !self.has(Capability::LongVectorEXT) => return None,
            _ if is_laid_out && self.contents.has(pointee, Part::UnsizedVector) => {
                "memory with a layout can't hold a vector whose length is specialised"
            }
            _ if !is_laid_out && class != Workgroup && self.contents.has(pointee, Part::LongVector) => {
                "this memory can't hold a vector of more than 4 components"
            }
            _ => return None,
        })
    }

    pub(super) fn vulkan_variable(&mut self, variable: Variable) {
        let module = self.module;
        let Variable { op, value, class, .. } = variable;
        match (variable.initializer.map(|initializer| origin(module, initializer)), class) {
            (None, _) | (_, Output | Private | Function | Input) | (Some(Some(CONSTANT_NULL)), Workgroup) => {}
            (_, Workgroup) => self.fault(op, "in Vulkan, the `initializer` of `Workgroup` memory must be null"),
            _ => self.fault(op, format!("in Vulkan, `{class:?}` memory can't have an `initializer`")),
        }
        let is_placed = |found| matches!(found, Decoration::Location(_) | Decoration::Component(_));
        if built_in(module, value).is_some() && module.decorations(value).any(is_placed) {
            self.fault(op, "in Vulkan, a built-in can't have a `Location` or `Component`");
        }
        if matches!(class, Uniform | UniformConstant | StorageBuffer | TileAttachmentQCOM) {
            self.binding(variable);
        }
        self.heap_variable(variable);
        let Some(data) = variable.data else { return };
        self.built_in_types(variable);
        if let Some(rule) = self.broken_vulkan_data(variable, data) {
            self.fault(op, format!("in Vulkan, a variable in `{class:?}` memory {rule}"));
        }
    }

    fn broken_vulkan_data(&self, variable: Variable, data: Type) -> Option<&'static str> {
        let module = self.module;
        let class = variable.class;
        let resource = without_array(module, data);
        let is_typed = opcode::of(module, variable.op) == VARIABLE;
        let is_unsized = opcode::of_type(module, data) == TYPE_RUNTIME_ARRAY;
        let is_handle =
            matches!(opcode::of_type(module, resource), TYPE_IMAGE..=TYPE_SAMPLED_IMAGE | FIRST_OF_EXTENSIONS..);
        let has_built_ins =
            || members(module, resource).next().is_some_and(|it| built_in(module, it.subject).is_some());
        Some(match class {
            UniformConstant if !is_typed => return None,
            TileImageEXT | TileAttachmentQCOM => return self.broken_tile_variable(variable, module.type_as(resource)),
            Input | Output if has_built_ins() && !is_block(module, resource) => "must be a `Block` to hold built-ins",
            _ if !variable.is_input_or_output() && self.contents.has(data, Part::BareInvariant) => {
                "can't have an `Invariant` member"
            }
            UniformConstant if !is_handle && built_in(module, variable.value).is_none() => {
                "must be an image or other handle, or an array of them"
            }
            PushConstant if !is_decorated(module, data, Decoration::Block) => "must be a `Block`",
            StorageBuffer if !is_decorated(module, resource, Decoration::Block) => {
                "must be a `Block`, or an array of them"
            }
            Uniform if !is_block(module, resource) => "must be a `Block` or `BufferBlock`, or an array of them",
            UniformConstant | StorageBuffer | Uniform
                if is_unsized && !self.has(Capability::RuntimeDescriptorArray) =>
            {
                "can be a runtime array only with the capability `RuntimeDescriptorArray`"
            }
            Function | Private | Workgroup | PushConstant | Input | Output
                if self.contents.has(data, Part::RuntimeArray) =>
            {
                "can't hold a runtime array"
            }
            Input | Output if self.contents.has(data, Part::EncodedFloat) => "can hold only IEEE 754 floats",
            Input | Output if self.contents.has(data, Part::PhysicalPointer) => "can't hold a pointer",
            _ => return None,
        })
    }

    pub(super) fn unusable_in_vulkan(
        &self,
        class: Option<StorageClass>,
        decoration: &Decoration,
    ) -> Option<&'static str> {
        Some(match (decoration, class) {
            (Decoration::GLSLShared | Decoration::GLSLPacked, _) => "is not in Vulkan",
            (Decoration::FPRoundingMode(FPRoundingMode::RTP | FPRoundingMode::RTN), _) => {
                "must be `RTE` or `RTZ` in Vulkan"
            }
            (_, None) => return None,
            (Decoration::Binding(_) | Decoration::DescriptorSet(_), Some(class))
                if !matches!(class, StorageBuffer | Uniform | UniformConstant | TileAttachmentQCOM) =>
            {
                "is only for a buffer or a handle in Vulkan"
            }
            (Decoration::Location(_), Some(UniformConstant | Uniform | StorageBuffer | PushConstant))
            | (Decoration::Location(_), Some(Function | Private | Workgroup)) => "is not for this memory in Vulkan",
            (Decoration::Index(_), Some(class)) if class != Output => "is only for an output",
            (Decoration::InputAttachmentIndex(_), Some(class)) if class != UniformConstant => "is only for an image",
            (Decoration::Flat | Decoration::NoPerspective | Decoration::Centroid, Some(class))
            | (Decoration::Sample | Decoration::Invariant, Some(class))
                if !matches!(class, Input | Output) =>
            {
                "is only for an input or output in Vulkan"
            }
            _ => return None,
        })
    }

    pub(super) fn vulkan_interface(&mut self, calls: &CallGraph, entry: EntryPoint, interface: &[Variable]) {
        let module = self.module;
        for class in [PushConstant, IncomingRayPayloadKHR, HitAttributeKHR, IncomingCallableDataKHR] {
            // Before SPIR-V 1.4 the list has none of these, and what counts is use.
            let reached = calls.reached_from([entry.function(module)].into_iter().filter(|_| class == PushConstant));
            let used = reached.into_iter().flat_map(|node| &node.variables).map(|found| &found.used);
            let mut found = interface.iter().chain(used).filter(|variable| variable.class == class);
            let is_single = found.next().is_none_or(|first| found.all(|other| other.value == first.value));
            if !is_single && !self.has(Capability::PushConstantBanksNV) {
                self.fault(entry.op, format!("in Vulkan, an entry point can have only one `{class:?}` variable"));
            }
        }
        self.built_ins_once(entry, interface);
        self.locations(entry, interface);
        self.tile_locations(interface);
    }

    fn binding(&mut self, Variable { op, value, .. }: Variable) {
        let module = self.module;
        let is_bound = parameter!(module, value, Binding).and(parameter!(module, value, DescriptorSet)).is_some();
        if !is_bound && built_in(module, value).is_none() {
            self.fault(op, "in Vulkan, a resource must have a `DescriptorSet` and a `Binding`");
        }
    }
}
