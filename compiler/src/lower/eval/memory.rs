//! Values in buffers and in workgroup memory. They are read and written scalar by scalar.

use super::referent::{Referent, Root, Step, Window};
use super::sizes::is_size;
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::dialect::buffers::{self, Load, Store};
use crate::layout::{Field, Grain, Layout, Parts, stored_bits};
use crate::lower::code::{Operand, Slot};
use crate::register::Register;
use crate::syntax::tree::Operator;
use crate::syntax::{Outcome, ScalarType};
use spirula_ops as spirv;
use spirula_runtime::ir::OpDescriptor;

/// A copy costs an op for each scalar.
const MOST_COPIED_BYTES: usize = 1 << 18;

/// A slice that a parameter stands for.
pub struct Memory {
    pub parameter: u32,
    element: &'static Layout,
    /// That of the parameter's own elements, of which these may be parts.
    grain: Grain,
    /// Something with the structure of an element.
    sample: Value,
}

/// What a referent in memory holds. The parts of each are those of its [`Value`].
#[derive(Clone, Copy)]
pub enum Content {
    Slice(&'static Layout),
    Value(&'static Layout),
    /// The index of a record's variant, which a struct doesn't store.
    Tag(Option<ScalarType>),
    Variant(&'static Layout, usize),
}

/// A number of bytes into a memory.
#[derive(Clone)]
struct Address {
    parameter: u32,
    grain: Grain,
    /// Whether the elements are scalars.
    is_flat: bool,
    scaled: Vec<Scaled>,
    offset: usize,
}

#[derive(Clone, Copy)]
pub struct Scaled {
    pub index: Operand,
    pub stride: usize,
}

impl Content {
    fn fields(layout: &Layout, variant: usize) -> &'static [Field] {
        if let Parts::Record { variants, .. } = layout.parts { variants[variant] } else { &[] }
    }

    /// The form and the number of parts, or else the scalar.
    fn form(self) -> Result<(Form, usize), ScalarType> {
        match self {
            Self::Slice(_) => Ok((Form::Array, 0)),
            Self::Tag(_) => Err(ScalarType::U32),
            Self::Variant(layout, variant) => Ok((Form::Tuple, Self::fields(layout, variant).len())),
            Self::Value(layout) => match layout.parts {
                Parts::Scalar(ty) => Err(ty),
                Parts::Array { len, .. } => Ok((Form::Array, len)),
                Parts::Record { shape: None, .. } => Self::Variant(layout, 0).form(),
                Parts::Record { shape: Some(shape), variants, .. } => Ok((Form::Shaped(shape), 1 + variants.len())),
                Parts::Handle(_) => Ok((Form::Tuple, 0)),
                Parts::Reference(_) => unreachable!("the build keeps these out of memory"),
            },
        }
    }

    /// A part, and its offset.
    pub fn part(self, index: usize) -> (Self, usize) {
        match self {
            Self::Slice(element) | Self::Value(&Layout { parts: Parts::Array { element, .. }, .. }) => {
                (Self::Value(element), index * element.size)
            }
            Self::Value(&Layout { parts: Parts::Record { shape: Some(_), tag, .. }, .. }) if index == 0 => {
                (Self::Tag(tag), 0)
            }
            Self::Value(layout @ Layout { parts: Parts::Record { shape: Some(_), .. }, .. }) => {
                (Self::Variant(layout, index - 1), 0)
            }
            Self::Value(tuple) => Self::Variant(tuple, 0).part(index),
            Self::Variant(layout, variant) => {
                (Self::Value(Self::fields(layout, variant)[index].layout), layout.offset(variant, index))
            }
            Self::Tag(_) => unreachable!("a tag has no parts"),
        }
    }

    /// What `steps` lead to, and where that lies.
    pub fn follow(mut self, steps: &[Step], indices: &[Operand]) -> (Self, Vec<Scaled>, usize) {
        let mut indices = indices.iter();
        let mut scaled = Vec::new();
        let mut total = 0;
        for step in steps {
            let offset;
            if let Step::Part(index) = *step {
                (self, offset) = self.part(index);
                total += offset;
            } else {
                // The lanes of a vector are evenly spaced too.
                (self, offset) = self.part(1);
                scaled.extend(indices.next().map(|&index| Scaled { index, stride: offset }));
            }
        }
        (self, scaled, total)
    }

    fn sample(self) -> Value {
        match self.form() {
            Err(ty) => Scalar::constant(ty, 0).into(),
            Ok((Form::Array, len)) => Value::Composite(Form::Array, vec![self.part(0).0.sample(); len].into()),
            Ok((form, len)) => Value::Composite(form, (0..len).map(|index| self.part(index).0.sample()).collect()),
        }
    }

    fn stored_type(self, ty: ScalarType) -> Option<ScalarType> {
        if let Self::Tag(tag) = self { tag } else { Some(ty) }
    }
}

impl Memory {
    pub fn new(parameter: u32, element: &'static Layout) -> Self {
        Self { parameter, element, grain: element.grain, sample: Content::Value(element).sample() }
    }

    fn locate(&self, referent: &Referent) -> (Content, Address) {
        let (content, scaled, offset) = Content::Slice(self.element).follow(&referent.path.steps, &referent.indices);
        let is_flat = matches!(self.element.parts, Parts::Scalar(_));
        (content, Address { parameter: self.parameter, grain: self.grain, is_flat, scaled, offset })
    }

    /// Something with the structure of what `referent` leads to.
    pub fn sample(&self, referent: &Referent) -> Value {
        let Some((_, steps)) = referent.path.steps.split_first() else {
            return Value::Composite(Form::Array, [].into());
        };
        let index = |step: &Step| if let Step::Part(index) = *step { index } else { 0 };
        steps.iter().try_fold(&self.sample, |value, step| value.parts().get(index(step))).cloned().unwrap_or_default()
    }
}

/// One scalar of a buffer.
pub struct Access {
    pub buffer: Operand,
    bits: u32,
    pub position: Operand,
}

impl Access {
    fn slots(&self) -> [Slot; 3] {
        [Slot::Value(self.buffer), Slot::Word(self.bits), Slot::Value(self.position)]
    }
}

impl Evaluator {
    pub(super) fn load_from(&mut self, memory: usize, referent: &Referent) -> Flow<Value> {
        let (content, address) = self.copyable(memory, referent)?;
        // The variants of an enum overlap.
        let mut loaded = hashbrown::HashMap::new();
        Ok(self.assemble(content, 0, &mut |this, ty, offset| {
            let access = this.access(&address, offset, ty);
            let register = stored_register(ty);
            let load = || this.code.instruction(Load::DESCRIPTOR, access.slots().into(), Some(register));
            let stored = *loaded.entry((offset, access.bits, register)).or_insert_with(load);
            this.restored(stored, ty)
        }))
    }

    /// A value whose scalars `read` gives by their offsets, as a load would.
    pub(super) fn load_with(
        &mut self,
        layout: &'static Layout,
        read: impl Fn(&mut Self, usize, Register) -> Operand,
    ) -> Value {
        self.assemble(Content::Value(layout), 0, &mut |this, ty, offset| {
            let stored = read(this, offset, stored_register(ty));
            this.restored(stored, ty)
        })
    }

    pub(super) fn store_to(&mut self, memory: usize, referent: &Referent, value: &Value) -> Flow<()> {
        let (content, address) = self.copyable(memory, referent)?;
        self.scatter(content, &address, 0, value)
    }

    /// Emits `op` at the primitive that `reference` leads to.
    pub(super) fn emit_at(
        &mut self,
        op: &'static OpDescriptor,
        results: &[Outcome],
        reference: &Value,
        rest: &[Value],
    ) -> Flow<Value> {
        let place = self.dereference(reference)?;
        self.on_referents(&place, &|this, referent| {
            let (Root::Memory(memory), Value::Scalar(Scalar { ty, .. })) = (referent.path.root, this.sample(referent))
            else {
                return this.fail("kernels support this only in a buffer or in workgroup memory, not in a variable");
            };
            let Access { buffer, bits, position } = this.access(&this.store.memories[memory].locate(referent).1, 0, ty);
            let at = [buffer, Operand::word(bits), position].map(|it| Scalar::index(it).into());
            let emit = |this: &mut Self, rest: &[Value], results| this.emit(op, results, &[&at, rest].concat());
            if is_size(ty) {
                return this.on_atomic_size(rest, |this, rest| emit(this, rest, &[Outcome::Scalar(ScalarType::U32)]));
            }
            emit(this, rest, results)
        })
    }

    /// The `ty` that `referent` leads to, if it is in memory that a target declares as an array of just such scalars.
    pub(super) fn addressable(&mut self, referent: &Referent, ty: ScalarType) -> Option<Access> {
        let Root::Memory(memory) = referent.path.root else { return None };
        let (_, address) = self.store.memories[memory].locate(referent);
        let is_addressable = match address.grain {
            Grain::Uniform { bits, is_float } => bits == ty.bits() && is_float == ty.is_float(),
            _ => ty.bits() == 32 && !ty.is_float(),
        };
        is_addressable.then(|| self.access(&address, 0, ty))
    }

    /// The arrays in a memory as one slice of their elements.
    pub(super) fn flattened(&mut self, memory: usize, referent: &Referent) -> Flow<Referent> {
        let window = self.extent(referent)?;
        let (content, Address { parameter, grain, mut scaled, offset, .. }) =
            self.store.memories[memory].locate(referent);
        let (Content::Value(&Layout { parts: Parts::Array { element, len }, .. }), stride) = content.part(1) else {
            return self.mismatch();
        };
        scaled.push(Scaled { index: window.start, stride });
        if element.size == 0 || scaled.iter().map(|it| it.stride).chain([offset]).any(|it| it % element.size != 0) {
            return self.fail("kernels support `as_flattened` only a whole number of elements into a buffer");
        }
        let count = |bytes: usize| Operand::word((bytes / element.size) as u32);
        let start = scaled.iter().fold(count(offset), |sum, term| {
            let term = self.code.same::<spirv::IMul>(&[term.index, count(term.stride)]);
            self.code.same::<spirv::IAdd>(&[sum, term])
        });
        let len = self.code.same::<spirv::IMul>(&[window.len, Operand::word(len as u32)]);
        let memories = &mut self.store.memories;
        let known = memories.iter().position(|it| it.parameter == parameter && std::ptr::eq(it.element, element));
        let flat = known.unwrap_or_else(|| {
            memories.push(Memory { grain, ..Memory::new(parameter, element) });
            memories.len() - 1
        });
        Ok(Referent { window: Some(Window { start, len }), ..Referent::new(Root::Memory(flat), Value::Absent) })
    }

    fn copyable(&self, memory: usize, referent: &Referent) -> Flow<(Content, Address)> {
        match self.store.memories[memory].locate(referent) {
            (Content::Slice(_), _) if referent.window.is_none_or(|window| window.len.bits() != Some(0)) => {
                self.fail("a kernel can't copy a whole slice; index it or iterate over it")
            }
            (Content::Value(&Layout { size: size @ MOST_COPIED_BYTES.., .. }), _) => {
                self.fail(format!("this copies {size} bytes at once; take a reference, or copy in a loop"))
            }
            located => Ok(located),
        }
    }

    /// A value from its scalars, each of which `read` gets by its offset. An enum has the fields of every variant.
    pub(super) fn assemble(
        &mut self,
        content: Content,
        offset: usize,
        read: &mut impl FnMut(&mut Self, ScalarType, usize) -> Operand,
    ) -> Value {
        match content.form() {
            Err(ty) => {
                let operand = content.stored_type(ty).map_or(Operand::word(0), |stored| read(self, stored, offset));
                Scalar { ty, operand }.into()
            }
            Ok((form, len)) => {
                let parts = (0..len).map(|index| content.part(index));
                Value::Composite(form, parts.map(|(part, start)| self.assemble(part, offset + start, read)).collect())
            }
        }
    }

    fn scatter(&mut self, content: Content, address: &Address, offset: usize, value: &Value) -> Flow<()> {
        let (form, len) = match content.form() {
            Ok(composite) => composite,
            Err(ty) => {
                let Some(ty) = content.stored_type(ty) else { return Ok(()) };
                let scalar = self.scalar(value)?;
                let access = self.access(address, offset, ty);
                let stored = self.stored(scalar)?;
                self.code.instruction(Store::DESCRIPTOR, [&access.slots()[..], &[Slot::Value(stored)]].concat(), None);
                return Ok(());
            }
        };
        if value.parts().len() != len {
            return self.unexpected(value, "`#[device]` types");
        }
        for (index, part) in value.parts().iter().enumerate() {
            let (content, start) = content.part(index);
            let scatter =
                |this: &mut Self| this.scatter(content, address, offset + start, part).map(|()| Value::Absent);
            // Variants overlap, so only the one that the value is may be written.
            let is_written = match (&form, part) {
                (Form::Shaped(_), Value::Absent) => Operand::FALSE,
                (Form::Shaped(_), _) if index > 0 && len > 2 => {
                    let variant = Scalar::constant(ScalarType::U32, index as i128 - 1);
                    self.code.compare(Operator::Eq, self.scalar(&value.parts()[0])?, variant)
                }
                _ => Operand::TRUE,
            };
            self.branch(is_written, scatter, |_| Ok(Value::Absent))?;
        }
        Ok(())
    }

    fn access(&mut self, address: &Address, offset: usize, ty: ScalarType) -> Access {
        let &Address { parameter, grain, .. } = address;
        let bits = stored_bits(ty);
        let steps = |bytes: usize| Operand::word((bytes / grain.unit(bits)) as u32);
        let mut position = Operand::word(0);
        for &Scaled { index, stride } in &address.scaled {
            let operands = &[index, steps(stride)];
            let term = match address.is_flat {
                true => self.code.same::<spirv::IMul>(operands),
                false => self.code.same::<buffers::Scaled>(operands),
            };
            position = self.code.same::<spirv::IAdd>(&[position, term]);
        }
        let position = self.code.same::<spirv::IAdd>(&[position, steps(address.offset + offset)]);
        Access { buffer: Operand::buffer(parameter), bits, position }
    }

    /// The value of type `ty` that was stored as `stored`, extended by zeros.
    pub(super) fn restored(&mut self, stored: Operand, ty: ScalarType) -> Operand {
        let word = Scalar { ty: ScalarType::U32, operand: stored };
        match ty {
            ScalarType::Bool => self.code.compare(Operator::Ne, word, Scalar::constant(ScalarType::U32, 0)),
            ScalarType::I8 | ScalarType::I16 => self.code.cast(word, ty).operand,
            _ if is_size(ty) => self.loaded_size(stored, ty).operand,
            _ => stored,
        }
    }

    /// Something whose low bits are what `scalar` is stored as.
    pub(super) fn stored(&mut self, scalar: Scalar) -> Flow<Operand> {
        Ok(match scalar.ty {
            ScalarType::Bool => self.code.cast(scalar, ScalarType::U32).operand,
            ty if is_size(ty) => self.stored_size(scalar)?.operand,
            _ => scalar.operand,
        })
    }
}

pub fn stored_register(ty: ScalarType) -> Register {
    if stored_bits(ty) < 32 { Register::I32 } else { Register::of(ty.in_memory()) }
}
