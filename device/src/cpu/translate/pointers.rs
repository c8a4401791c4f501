//! Pointers, which are resolved to a memory and an address while translating, and the ops that use them.

use spirula_ops::types::{Struct, Vector};
use spirula_ops::*;
use spirula_runtime::ir::{Number, Op, Scalar, Subject, Type, Value};

use super::{Outcome, Translator, Unsupported};
use crate::cpu::bytecode::{Address, BuiltInRegister, Id, Instruction, Source, Typed, Update};
use crate::cpu::memory::{Size, Words};

const U32: Scalar = Scalar::Int(32);

/// The byte at `offset + index * stride` of a root.
#[derive(Clone, Copy)]
pub(super) struct Pointer {
    root: Root,
    pointee: Type,
    offset: u32,
    term: Option<Term>,
}

/// What a variable stands for.
#[derive(Clone, Copy, PartialEq)]
enum Root {
    Memory(Source),
    BuiltIn(Id),
}

/// The part of an address that differs between lanes.
#[derive(Clone, Copy)]
struct Term {
    index: Typed,
    stride: u32,
}

impl Translator<'_> {
    pub(super) fn access_chain(&mut self, op: AccessChain) -> Outcome<()> {
        let module = self.module;
        let mut pointer = self.pointer(op.base(module))?;
        for index in op.indices(module) {
            pointer = match module.constant_bits(index) {
                Some(index) => self.member(pointer, index as u32)?,
                None => {
                    let mut index = self.scalar(index)?;
                    if index.ty != U32 {
                        index = self.apply(UConvert::DESCRIPTOR, &[index], U32)?;
                    }
                    let term = Term { index, stride: self.stride(pointer.pointee)? };
                    let term = pointer.term.map_or(Ok(term), |outer| self.sum(outer, term))?;
                    Pointer { term: Some(term), ..self.member(pointer, 0)? }
                }
            };
        }
        self.pointers[op.result(module).index()] = Some(pointer);
        Ok(())
    }

    pub(super) fn load(&mut self, op: Load) -> Outcome<Vec<Typed>> {
        let pointer = self.pointer(op.pointer(self.module))?;
        let types = self.scalar_types(pointer.pointee)?;
        self.leaves(pointer)?.into_iter().zip(types).map(|(pointer, ty)| self.load_scalar(pointer, ty)).collect()
    }

    fn load_scalar(&mut self, pointer: Pointer, ty: Scalar) -> Outcome<Typed> {
        if let (Root::BuiltIn(id), None, axis @ 0..3, U32) = (pointer.root, pointer.term, pointer.offset / 4, ty) {
            return Ok(self.built_in(id, axis as usize));
        }
        let result = self.register(ty);
        let load = Instruction::Load { result: result.register, address: self.address(pointer)?, size: size(ty)? };
        let is_fixed = pointer.root == Root::Memory(Source::Arguments) && pointer.term.is_none();
        if is_fixed { &mut self.program.setup } else { &mut self.instructions }.push(load);
        Ok(result)
    }

    pub(super) fn store(&mut self, op: Store) -> Outcome<()> {
        let pointer = self.pointer(op.pointer(self.module))?;
        if let Root::Memory(Source::Table(_)) = pointer.root {
            return Err(Unsupported::new("private variables that are written"));
        }
        for (pointer, value) in self.leaves(pointer)?.into_iter().zip(self.scalars(op.value(self.module))?) {
            let (address, size) = (self.address(pointer)?, size(value.ty)?);
            self.instructions.push(Instruction::Store { value: value.register, address, size });
        }
        Ok(())
    }

    /// An atomic op has its pointer first, and its value last or else just before its comparator.
    pub(super) fn atomic(&mut self, op: Op, update: Update) -> Outcome<Typed> {
        let operands: Vec<_> = self.module.operand_values(op).collect();
        let (pointer, value, comparator) = match operands[..] {
            [pointer, .., value, comparator] if self.module.kind(op) == AtomicCompareExchange::KIND => {
                (pointer, value, comparator)
            }
            [pointer, .., value] => (pointer, value, value),
            _ => return Err(Unsupported::op(self.module.descriptor(op))),
        };
        let (pointer, value, comparator) = (self.pointer(pointer)?, self.scalar(value)?, self.scalar(comparator)?);
        if size(value.ty)? != Size::Word {
            return Err(Unsupported::op(self.module.descriptor(op)));
        }
        let (address, result) = (self.address(pointer)?, self.register(value.ty));
        let (value, comparator) = (value.register, comparator.register);
        self.instructions.push(Instruction::Atomic { update, result: result.register, address, value, comparator });
        Ok(result)
    }

    fn pointer(&mut self, value: Value) -> Outcome<Pointer> {
        if let Some(pointer) = self.pointers[value.index()] {
            return Ok(pointer);
        }
        let module = self.module;
        let (Some(variable), Some(pointee)) = (module.defined_by(value), module.pointee(module.type_of(value))) else {
            return Err(Unsupported::new("pointers that are chosen at run time"));
        };
        let pointer = Pointer { root: self.root(variable)?, pointee, offset: 0, term: None };
        Ok(*self.pointers[value.index()].insert(pointer))
    }

    fn root(&mut self, variable: GlobalVariable) -> Outcome<Root> {
        let class = variable.storage_class(self.module);
        if class == StorageClass::PushConstant {
            return Ok(Root::Memory(Source::Arguments));
        }
        if let Some(table) = variable.initializer(self.module) {
            return self.table(table);
        }
        let record_binding = self.interface.record.as_ref().map(|record| record.binding);
        let root = self.module.decorations(variable.result(self.module)).find_map(|decoration| {
            Some(match decoration {
                Decoration::Binding(at) if Some(at) == self.interface.block_binding => Root::Memory(Source::Arguments),
                Decoration::Binding(at) if Some(at) == record_binding => Root::Memory(Source::Record),
                Decoration::Binding(at) => Root::Memory(Source::Binding(at)),
                Decoration::BuiltIn(BuiltIn::GlobalInvocationId) => Root::BuiltIn(Id::Global),
                Decoration::BuiltIn(BuiltIn::LocalInvocationId) => Root::BuiltIn(Id::Local),
                Decoration::BuiltIn(BuiltIn::WorkgroupId) => Root::BuiltIn(Id::Workgroup),
                Decoration::BuiltIn(BuiltIn::NumWorkgroups) => Root::BuiltIn(Id::WorkgroupCount),
                _ => return None,
            })
        });
        root.ok_or_else(|| Unsupported(format!("such variable in `{class:?}` memory")))
    }

    /// Memory that all invocations share for a private array of constants. [`Self::store`] refuses to change it.
    fn table(&mut self, constant: Value) -> Outcome<Root> {
        let (module, unfit) = (self.module, || Unsupported::new("such initializer"));
        let entries = module.defined_by::<ConstantComposite>(constant).ok_or_else(unfit)?.members(module);
        let stride = self.stride(module.type_of(constant))?;
        let words =
            Words::zeroed(entries.len() * stride as usize).map_err(|_| Unsupported::new("memory for this table"))?;
        for (offset, entry) in (0..).step_by(stride as usize).zip(entries) {
            match (module.constant_bits(entry), stride) {
                (Some(bits), 4) => words.view().store_word(offset, bits as u32),
                (Some(bits), 8) => words.view().store_double(offset, bits),
                _ => return Err(unfit()),
            }
        }
        self.program.tables.push(words);
        Ok(Root::Memory(Source::Table(self.program.tables.len() - 1)))
    }

    /// A pointer to a member or element of what `pointer` points to.
    fn member(&self, pointer: Pointer, index: u32) -> Outcome<Pointer> {
        let ty = pointer.pointee;
        let offset = if self.module.type_is::<Struct>(ty) {
            self.module.decorations(Subject::Member(ty, index)).find_map(|decoration| match decoration {
                Decoration::Offset(offset) => Some(offset),
                _ => None,
            })
        } else {
            Some(self.stride(ty)?.wrapping_mul(index))
        };
        let (offset, pointee) = offset.zip(self.module.member_type(ty, index)).ok_or_else(no_layout)?;
        Ok(Pointer { pointee, offset: pointer.offset.wrapping_add(offset), ..pointer })
    }

    /// The bytes from one element of an array or vector to the next.
    fn stride(&self, ty: Type) -> Outcome<u32> {
        if let Some(vector) = self.module.type_as::<Vector>(ty) {
            return self.module.scalar(vector.element).map(|element| element.width() / 8).ok_or_else(no_layout);
        }
        let stride = self.module.decorations(ty).find_map(|decoration| match decoration {
            Decoration::ArrayStride(stride) => Some(stride),
            _ => None,
        });
        let packed = || self.module.scalar(self.module.member_type(ty, 0)?).map(|element| element.width() / 8);
        stride.or_else(packed).filter(|&stride| stride > 0).ok_or_else(no_layout)
    }

    /// A pointer to each scalar in what `pointer` points to.
    fn leaves(&self, pointer: Pointer) -> Outcome<Vec<Pointer>> {
        if self.module.scalar(pointer.pointee).is_some() {
            return Ok(vec![pointer]);
        }
        let members = (0..).zip(self.members(pointer.pointee)?);
        Ok(members.map(|(index, _)| self.leaves(self.member(pointer, index)?)).collect::<Outcome<Vec<_>>>()?.concat())
    }

    fn sum(&mut self, outer: Term, inner: Term) -> Outcome<Term> {
        let mut bytes = |Term { index, stride }| {
            let stride = self.constant(stride.into());
            self.apply(IMul::DESCRIPTOR, &[index, stride], U32)
        };
        let terms = [bytes(outer)?, bytes(inner)?];
        Ok(Term { index: self.apply(IAdd::DESCRIPTOR, &terms, U32)?, stride: 1 })
    }

    fn address(&mut self, pointer: Pointer) -> Outcome<Address> {
        let Root::Memory(source) = pointer.root else {
            return Err(Unsupported::new("built-ins with an index that is chosen at run time"));
        };
        let memories = &mut self.program.memories;
        let memory = memories.iter().position(|&known| known == source).unwrap_or_else(|| {
            memories.push(source);
            memories.len() - 1
        });
        let term = pointer.term.unwrap_or_else(|| Term { index: self.constant(Number::new(U32, 0)), stride: 0 });
        Ok(Address { memory, offset: pointer.offset, index: term.index.register, stride: term.stride })
    }

    fn built_in(&mut self, id: Id, axis: usize) -> Typed {
        let known = self.program.built_ins.iter().find(|known| known.id == id && known.axis == axis);
        let register = known.map(|known| known.register).unwrap_or_else(|| {
            let register = self.register(U32).register;
            self.program.built_ins.push(BuiltInRegister { id, axis, register });
            register
        });
        Typed { register, ty: U32 }
    }
}

fn size(ty: Scalar) -> Outcome<Size> {
    match ty.width() {
        8 => Ok(Size::Byte),
        16 => Ok(Size::Half),
        32 => Ok(Size::Word),
        64 => Ok(Size::Double),
        _ => Err(no_layout()),
    }
}

fn no_layout() -> Unsupported {
    Unsupported::new("layout for this type in memory")
}
