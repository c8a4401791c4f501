//! The variables of images, samplers and acceleration structures, and the loads from them.

use super::abi::bind;
use crate::dialect::graphics::DescriptorAt;
use crate::edit::words::with_constant;
use crate::handle::{DescriptorArray, HandleType};
use crate::interface::{ExportedBinding, HandleSlot};
use crate::targets::common::abi::Global;
use crate::targets::common::memory::load_through;
use crate::targets::common::{Request, Resources};
use spirula_ops::{self as spirv, Decoration, StorageClass, types};
use spirula_runtime::ir::{Builder, Module, Type, Value, traits};

const CLASS: StorageClass = StorageClass::UniformConstant;

pub struct Handle {
    pub slot: HandleSlot,
    pub ty: Type,
    pub is_read: bool,
    array: Option<DescriptorArray>,
    /// The sampler that an image shares its descriptor with. Its variable then holds both.
    partner: Option<usize>,
    /// Such a sampler gets one of its own only if it is used with another image.
    variable: Option<Value>,
}

/// An index into an array of descriptors.
#[derive(Clone, Copy, PartialEq)]
pub struct Element {
    pub index: Value,
    pub is_uniform: bool,
}

/// One handle among the kernel's. The element counts only if that is an array.
#[derive(Clone, Copy)]
pub struct Chosen {
    pub handle: usize,
    pub element: Option<Element>,
}

pub struct Handles {
    pub all: Vec<Handle>,
    has_record: bool,
}

impl Handles {
    /// `places` are those of an exported module.
    pub fn declare(module: &mut Module, request: &Request, resources: &Resources, places: &[ExportedBinding]) -> Self {
        let mut all = Vec::new();
        for (parameter, bindings) in request.signature.parameters.iter().zip(&resources.arguments.bindings) {
            let own = parameter.handles();
            for (binding, handle) in (bindings.end - own.len() as u32..).zip(own) {
                let ty = handle.ty.declare(module);
                let slot =
                    HandleSlot { name: handle.name, ty: handle.ty, binding, is_written: false, samplers: vec![] };
                all.push(Handle { slot, ty, is_read: false, array: handle.array, partner: None, variable: None });
            }
        }
        let place = |it: &Handle| places.get(it.slot.binding as usize).map(|place| (place.group, place.slot));
        for image in 0..all.len() {
            let own = place(&all[image])
                .filter(|_| matches!(all[image].slot.ty, HandleType::Texture(..) | HandleType::Multisampled(_)));
            all[image].partner =
                (0..all.len()).find(|&other| other != image && own.is_some() && place(&all[other]) == own);
        }
        let mut this =
            Self { all, has_record: request.signature.parameters.iter().any(|it| it.pin == crate::Pin::ShaderRecord) };
        for index in 0..this.all.len() {
            if this.all.iter().all(|it| it.partner != Some(index)) {
                this.variable(module, index);
            }
        }
        this
    }

    /// The type of one descriptor.
    fn descriptor(&self, module: &mut Module, index: usize) -> Type {
        let Handle { ty, partner, .. } = self.all[index];
        partner.map_or(ty, |_| module.intern(types::SampledImage { image: ty }))
    }

    fn variable(&mut self, module: &mut Module, index: usize) -> Value {
        let element = self.descriptor(module, index);
        let Handle { slot, array, variable, .. } = &mut self.all[index];
        *variable.get_or_insert_with(|| {
            let ty = match *array {
                Some(DescriptorArray { is_open: true, .. }) => module.intern(types::RuntimeArray { element }),
                Some(DescriptorArray { len, .. }) => {
                    let length = module.constant(len);
                    module.intern(types::Array { element, length })
                }
                None => element,
            };
            let variable = module.add_global(CLASS, ty);
            bind(module, variable, slot.binding);
            module.add_name(variable, &slot.name);
            if let HandleType::Attachment(index, _) = slot.ty {
                module.decorate(variable, Decoration::InputAttachmentIndex(index.into()));
            }
            variable
        })
    }

    /// Says what is done to each storage image.
    pub fn finish(self, module: &mut Module) -> Vec<HandleSlot> {
        for Handle { slot, variable, is_read, .. } in &self.all {
            match (slot.ty, variable, is_read, slot.is_written) {
                (HandleType::Storage(..), &Some(it), true, false) => module.decorate(it, Decoration::NonWritable),
                (HandleType::Storage(..), &Some(it), false, _) => module.decorate(it, Decoration::NonReadable),
                _ => {}
            }
        }
        self.all.into_iter().map(|handle| handle.slot).collect()
    }

    fn element(&self, chosen: Chosen) -> Option<Element> {
        chosen.element.filter(|_| self.all[chosen.handle].array.is_some())
    }

    /// Vulkan wants the mark on each step from a divergent index to its use.
    pub fn marked(&self, module: &mut Module, value: Value, from: &[Chosen]) -> Value {
        if from.iter().any(|&chosen| self.element(chosen).is_some_and(|it| !it.is_uniform)) {
            module.decorate(value, Decoration::NonUniform);
        }
        value
    }

    pub fn pointer(&mut self, ir: &mut Builder, chosen: Chosen) -> Value {
        let variable = self.variable(ir, chosen.handle);
        let Some(Element { index, .. }) = self.element(chosen) else { return variable };
        let ty = self.descriptor(ir, chosen.handle);
        let pointer = Global { variable, class: CLASS }.at(ir, ty, &[index]);
        self.marked(ir, pointer, &[chosen])
    }

    fn load_descriptor(&mut self, ir: &mut Builder, chosen: Chosen) -> Value {
        let pointer = self.pointer(ir, chosen);
        let loaded = load_through(ir, pointer);
        self.marked(ir, loaded, &[chosen])
    }

    /// The handle by itself.
    pub fn load(&mut self, ir: &mut Builder, chosen: Chosen) -> Value {
        let loaded = self.load_descriptor(ir, chosen);
        let Handle { ty, partner: Some(_), .. } = self.all[chosen.handle] else { return loaded };
        let image = spirv::Image::build(ir, ty, loaded).result(ir);
        self.marked(ir, image, &[chosen])
    }

    /// An image together with a sampler.
    pub fn load_pair(&mut self, ir: &mut Builder, image: Chosen, sampler: Chosen) -> Value {
        let samplers = &mut self.all[image.handle].slot.samplers;
        samplers.extend((!samplers.contains(&sampler.handle)).then_some(sampler.handle));
        if self.all[image.handle].partner == Some(sampler.handle) && self.element(image) == self.element(sampler) {
            return self.load_descriptor(ir, image);
        }
        let ty = ir.intern(types::SampledImage { image: self.all[image.handle].ty });
        let [first, second] = [image, sampler].map(|chosen| self.load(ir, chosen));
        let both = spirv::SampledImage::build(ir, ty, first, second).result(ir);
        self.marked(ir, both, &[image, sampler])
    }

    /// The handles of a type that `value` may stand for.
    pub fn candidates(&self, module: &Module, value: Value, code: u32) -> Vec<usize> {
        let mut possible = vec![false; self.all.len()];
        let mut pending = vec![value];
        for _ in 0..4 * self.all.len() {
            let Some(value) = pending.pop() else { break };
            match (module.constant_bits(value), module.defined_by::<spirv::Select>(value)) {
                (Some(index), _) => possible.iter_mut().skip(index as usize).take(1).for_each(|it| *it = true),
                (_, Some(choice)) => pending.extend(module.operand_values(choice.op).skip(1)),
                _ if let Some(at) = module.defined_by::<DescriptorAt>(value) => pending.push(at.first(module)),
                _ => possible.fill(true),
            }
        }
        let fits = |&index: &usize| (possible[index] || !pending.is_empty()) && self.all[index].slot.ty.code() == code;
        (0..self.all.len()).filter(fits).collect()
    }

    /// The number of the handle that `value` stands for, and its element if it may be in an array.
    pub fn split(&self, ir: &mut Builder, value: Value) -> (Value, Option<Element>) {
        if let Some(at) = ir.defined_by::<DescriptorAt>(value) {
            let index = at.index(ir);
            return (at.first(ir), Some(Element { index, is_uniform: is_uniform(ir, index, !self.has_record, 8) }));
        } else if self.all.iter().all(|it| it.array.is_none()) {
            return (value, None);
        }
        let index = with_constant::<spirv::ShiftRightLogical>(ir, value, DescriptorArray::HANDLE_BITS);
        let handle = with_constant::<spirv::BitwiseAnd>(ir, value, (1 << DescriptorArray::HANDLE_BITS) - 1);
        (handle, Some(Element { index, is_uniform: false }))
    }
}

/// Whether a few ops compute `value` from constants and from what the host gives a whole draw.
fn is_uniform(module: &Module, value: Value, are_arguments_shared: bool, depth: u32) -> bool {
    let is_computed = |op| {
        let descriptor = module.descriptor(op);
        // A shader record differs between the invocations of a ray-tracing pipeline.
        let is_argument = module.kind(op) == crate::dialect::Argument::KIND && are_arguments_shared;
        is_argument
            || depth > 0
                && descriptor.effects().is_pure()
                && !descriptor.has(traits::Divergent)
                && !descriptor.has(crate::dialect::UsesLaunch)
                && module.operand_values(op).all(|it| is_uniform(module, it, are_arguments_shared, depth - 1))
    };
    module.is_constant(value) || module.defining_op(value).is_some_and(is_computed)
}
