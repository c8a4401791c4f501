//! Global variables, but for inputs, which are arguments.

use naga::{AddressSpace, ArraySize, Handle, ImageClass, ImageDimension, MemoryDecorations, ResourceBinding};
use naga::{Scalar, StorageAccess, TypeInner, VectorSize};
use spirula_ops::types::{self, Array, RuntimeArray, Struct};
use spirula_ops::{Decoration, Dim, GlobalVariable, MemoryModel, StorageClass};
use spirula_runtime::ir::{Subject, Type, Value};

use super::formats::storage_format;
use super::layout::{Demand, Memory, ROW_BYTES, Rules};
use super::types::{Fields, Numeric};
use super::{Outcome, Translator, at, refuse, span_of};
use crate::Language;

/// How far the sampler of a combined one is bound from its image. WebGPU has 1,000 bindings in a group.
const SAMPLER_DISTANCE: u32 = 500;

#[derive(Clone)]
pub(super) struct Global {
    pub variable: Handle<naga::GlobalVariable>,
    /// Whether it is an array of descriptors, each of which has the `contents`.
    pub is_array: bool,
    pub contents: Contents,
}

#[derive(Clone)]
pub(super) enum Contents {
    Typed(Memory),
    /// A struct whose one member is an array of words.
    Words(Words),
    /// An image or a sampler. A combined one has its sampler in a second variable.
    Handle {
        sampler: Option<Handle<naga::GlobalVariable>>,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Words {
    Plain,
    Atomic,
    /// Vectors of four, as a uniform buffer needs.
    Rows,
}

impl Translator<'_> {
    pub(super) fn global(&mut self, value: Value) -> Outcome<Global> {
        if let Some(known) = self.globals.get(&value) {
            return Ok(known.clone());
        }
        let variable: GlobalVariable = self.ir.defined_by(value).expect("a place starts at a variable");
        let global = self.declare(variable)?;
        self.globals.insert(value, global.clone());
        Ok(global)
    }

    fn declare(&mut self, variable: GlobalVariable) -> Outcome<Global> {
        let ir = self.ir;
        let value = variable.result(ir);
        let whole = self.member_behind(value)?;
        let binding = self.binding(value);
        let is_array = binding.is_some() && (ir.type_is::<Array>(whole) || ir.type_is::<RuntimeArray>(whole));
        let ty = if is_array { self.member(whole, 0)? } else { whole };
        let space = self.address_space(variable, ty)?;
        let is_storage = matches!(space, AddressSpace::Storage { .. });
        if is_array && (self.language == Language::Glsl || self.language == Language::Hlsl && is_storage) {
            return refuse("it has no array of such resources");
        }
        let add = |this: &mut Self, name, binding, mut ty, memory_decorations| {
            if is_array {
                ty = this.intern(None, TypeInner::BindingArray { base: ty, size: this.array_size(whole)? });
            }
            let declared = naga::GlobalVariable { name, space, binding, ty, init: None, memory_decorations };
            Ok(this.out.global_variables.append(declared, span_of(variable.op)))
        };
        let name = self.name(value);
        let plain = MemoryDecorations::empty();
        if space == AddressSpace::Handle {
            let pair = ir.type_as::<types::SampledImage>(ty);
            let own = at(variable.op, self.handle_type(value, pair.as_ref().map_or(ty, |pair| pair.image)))?;
            let variable = add(self, name.clone(), binding, own, plain)?;
            let mut sampler = None;
            if pair.is_some() {
                let apart = |it: ResourceBinding| ResourceBinding {
                    binding: it.binding.saturating_add(SAMPLER_DISTANCE),
                    ..it
                };
                let ty = self.sampler_type(value);
                sampler = Some(add(self, name.map(|name| name + "_sampler"), binding.map(apart), ty, plain)?);
            }
            return Ok(Global { variable, is_array, contents: Contents::Handle { sampler } });
        }
        let (declared, contents) = self.contents(value, ty, space)?;
        let decorations = if is_storage { self.coherence(value, ty) } else { plain };
        let handle = add(self, name, binding, declared, decorations)?;
        // Workgroup memory starts as zeros in any case.
        if let Some(initial) = variable.initializer(ir).filter(|_| space == AddressSpace::Private) {
            match self.constant_expression(initial)? {
                Some(init) => self.out.global_variables[handle].init = Some(init),
                None => self.late_variables.push(variable),
            }
        }
        Ok(Global { variable: handle, is_array, contents })
    }

    /// The type that `pointer` points to.
    pub(super) fn member_behind(&self, pointer: Value) -> Outcome<Type> {
        let ty = self.ir.type_of(pointer);
        self.ir.pointee(ty).map_or_else(|| self.lacks(ty), Ok)
    }

    fn binding(&self, variable: Value) -> Option<ResourceBinding> {
        let mut group = 0;
        let mut binding = None;
        for decoration in self.ir.decorations(variable) {
            match decoration {
                Decoration::DescriptorSet(set) => group = set,
                Decoration::Binding(slot) => binding = Some(slot),
                _ => {}
            }
        }
        binding.map(|binding| ResourceBinding { group, binding })
    }

    fn has(&self, subject: impl Into<Subject>, decoration: &Decoration) -> bool {
        self.ir.decorations(subject).any(|it| it == *decoration)
    }

    /// Which of the members of `block` have a decoration, on themselves or on their `variable`.
    fn marks(&self, variable: Value, block: Type, decoration: Decoration) -> impl Iterator<Item = bool> {
        let count = self.ir.type_as::<Struct>(block).map_or(0, |it| it.members.len() as u32);
        let is_on_all = self.has(variable, &decoration);
        (0..count.max(1)).map(move |index| is_on_all || self.has(Subject::Member(block, index), &decoration))
    }

    fn address_space(&self, variable: GlobalVariable, ty: Type) -> Outcome<AddressSpace> {
        let value = variable.result(self.ir);
        Ok(match variable.storage_class(self.ir) {
            StorageClass::Private | StorageClass::Output => AddressSpace::Private,
            StorageClass::Workgroup if self.has(ty, &Decoration::Block) => {
                return refuse("it has no blocks that share workgroup memory");
            }
            StorageClass::Workgroup => AddressSpace::WorkGroup,
            StorageClass::PushConstant => AddressSpace::Immediate,
            StorageClass::UniformConstant => AddressSpace::Handle,
            StorageClass::Uniform if !self.has(ty, &Decoration::BufferBlock) => AddressSpace::Uniform,
            StorageClass::Uniform | StorageClass::StorageBuffer => {
                // WGSL's vertex shaders can't have a buffer that they might write.
                let must_be = self.language == Language::Wgsl && self.usage.has_only_vertex_shaders;
                let is_constant = self.marks(value, ty, Decoration::NonWritable).all(|it| it)
                    || must_be && !self.usage.written.contains_key(&value);
                let writes = if is_constant { StorageAccess::empty() } else { StorageAccess::STORE };
                AddressSpace::Storage { access: StorageAccess::LOAD | writes }
            }
            other => return refuse(format!("it has no memory of the class `{}`", other.name())),
        })
    }

    /// In WGSL a barrier alone passes a buffer's writes on to the workgroup, and nothing can pass them further.
    fn coherence(&self, variable: Value, block: Type) -> MemoryDecorations {
        let is_any = |decoration| self.marks(variable, block, decoration).any(|it| it);
        // With the Vulkan memory model, the accesses say it.
        let is_explicit = self.ir.header.memory_model == MemoryModel::Vulkan;
        let mut decorations = MemoryDecorations::empty();
        if self.language != Language::Wgsl {
            let is_volatile = is_any(Decoration::Volatile);
            decorations.set(MemoryDecorations::COHERENT, is_explicit || is_volatile || is_any(Decoration::Coherent));
            decorations.set(MemoryDecorations::VOLATILE, is_volatile);
        }
        decorations
    }

    fn contents(&mut self, variable: Value, ty: Type, space: AddressSpace) -> Outcome<(Handle<naga::Type>, Contents)> {
        let mut atomics = self.usage.atomics.get(&variable).cloned().unwrap_or_default();
        if ty != self.member_behind(variable)? {
            atomics.iter_mut().for_each(|path| _ = path.drain(..path.len().min(1)));
        }
        let rules = match space {
            AddressSpace::Uniform => Rules::Uniform,
            AddressSpace::Storage { .. } | AddressSpace::Immediate => Rules::Storage,
            _ => Rules::Free,
        };
        // Where nothing writes, an atomic load is a plain one.
        if !space.access().contains(StorageAccess::STORE) || space == AddressSpace::Private {
            atomics.clear();
        }
        if let Some(memory) = self.memory(ty, &Demand::new(rules, &atomics))? {
            return Ok((memory.ty, Contents::Typed(memory)));
        }
        let word = Scalar::U32;
        let (words, element, size) = match space {
            AddressSpace::Uniform => {
                let rows = u32::try_from(self.defaults.byte_size(ty).div_ceil(ROW_BYTES.into())).ok();
                let Some(rows) = rows.and_then(|rows| rows.try_into().ok()) else { return self.lacks(ty) };
                let row = self.numeric_type(Numeric { scalar: word, size: Some(VectorSize::Quad) });
                (Words::Rows, row, ArraySize::Constant(rows))
            }
            AddressSpace::Storage { .. } if atomics.is_empty() => {
                (Words::Plain, self.numeric_type(Numeric::of(word)), ArraySize::Dynamic)
            }
            AddressSpace::Storage { .. } => {
                (Words::Atomic, self.intern(None, TypeInner::Atomic(word)), ArraySize::Dynamic)
            }
            AddressSpace::Immediate => {
                return refuse("its push constants can't have this layout; use a uniform buffer");
            }
            _ => return refuse("it has no atomics on the lanes of a vector in workgroup memory"),
        };
        let array = self.array_type(element, size)?;
        let mut fields = Fields::new();
        self.add_field(&mut fields, Some("words".into()), array)?;
        Ok((self.struct_type(self.name(ty), fields), Contents::Words(words)))
    }

    fn sampler_type(&mut self, variable: Value) -> Handle<naga::Type> {
        self.intern(None, TypeInner::Sampler { comparison: self.usage.compared.contains(&variable) })
    }

    fn handle_type(&mut self, variable: Value, ty: Type) -> Outcome<Handle<naga::Type>> {
        if self.ir.type_is::<types::Sampler>(ty) {
            return Ok(self.sampler_type(variable));
        }
        let Some(image) = self.ir.type_as::<types::Image>(ty) else {
            return refuse(format!("it has no resources of the type `{}`", self.ir.type_descriptor(ty).name));
        };
        let dim = match image.dim {
            Dim::Dim1D => ImageDimension::D1,
            Dim::Dim2D => ImageDimension::D2,
            Dim::Dim3D => ImageDimension::D3,
            Dim::Cube => ImageDimension::Cube,
            other => return refuse(format!("it has no images of the kind `{}`", other.name())),
        };
        let multi = image.multisampled;
        let class = if image.sampled == 2 {
            let Some(format) = storage_format(image.format).filter(|_| !multi) else {
                let samples = if multi { " and several samples" } else { "" };
                return refuse(format!("it has no storage images with the format `{}`{samples}", image.format.name()));
            };
            let mut access = StorageAccess::empty();
            access.set(StorageAccess::LOAD, !self.has(variable, &Decoration::NonReadable));
            access.set(StorageAccess::STORE, !self.has(variable, &Decoration::NonWritable) || access.is_empty());
            ImageClass::Storage { format, access }
        } else if image.depth == 1 || self.usage.compared.contains(&variable) {
            ImageClass::Depth { multi }
        } else {
            ImageClass::Sampled { kind: self.numeric(image.element)?.scalar.kind, multi }
        };
        Ok(self.intern(None, TypeInner::Image { dim, arrayed: image.arrayed, class }))
    }
}
