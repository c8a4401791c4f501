//! Pointers, which are resolved to a variable and an address while translating, and loads and stores through them.

use spirula_ops::*;
use spirula_runtime::ir::{Op, Scalar, Type, Value};

use super::{Outcome, Translator, U32, Unsupported, layout};
use crate::bytecode::{Address, Instruction, Source, Typed};

/// The byte at `offset + index * stride` of a root.
#[derive(Clone, Copy)]
pub(super) struct Pointer {
    root: Root,
    pub(super) pointee: Type,
    offset: u32,
    term: Option<Term>,
}

impl Pointer {
    pub(super) fn new(root: Root, pointee: Type) -> Self {
        Self { root, pointee, offset: 0, term: None }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Root {
    /// An index into the program's variables.
    Variable(usize),
    BuiltIn(BuiltIn),
}

/// The part of an address that is found at run time.
#[derive(Clone, Copy)]
struct Term {
    index: Typed,
    stride: u32,
}

impl Translator<'_> {
    /// The operands are a pointer and then its indices.
    pub(super) fn access_chain(&mut self, op: Op) -> Outcome<()> {
        let module = self.module;
        let operands: Vec<_> = module.operand_values(op).collect();
        let mut pointer = self.pointer(operands[0])?;
        for &index in &operands[1..] {
            // An index so large that its offset would wrap round stays a term, where it is seen to be out of bounds.
            pointer = match module.constant_bits(index).filter(|&index| index < 1 << 24) {
                Some(index) => self.member(pointer, index as u32)?,
                None => {
                    let index = self.scalar(index)?;
                    let stride = layout::stride(module, pointer.pointee)?;
                    let first = self.member(pointer, 0)?;
                    let index = self.resize(index, U32)?;
                    self.advance(first, index, stride)?
                }
            };
        }
        self.pointers[module.nth_result(op, 0).index()] = Some(pointer);
        Ok(())
    }

    /// The array is the last member of the block that `op` takes.
    pub(super) fn array_length(&mut self, op: Op) -> Outcome<Typed> {
        let module = self.module;
        let block = self.pointer(module.operand_values(op).next().expect("the module was verified"))?;
        let array = self.member(block, module.member_count(block.pointee).unwrap_or(1) as u32 - 1)?;
        let variable = self.address(array, U32)?.variable;
        let words = self.register(U32);
        self.instructions.push(Instruction::Measure { result: words.register, variable });
        let bytes = self.with_constant::<IMul>(words, 4)?;
        let bytes = self.with_constant::<gl::UMax>(bytes, array.offset)?;
        let bytes = self.with_constant::<ISub>(bytes, array.offset)?;
        let length = self.with_constant::<UDiv>(bytes, layout::stride(module, array.pointee)?)?;
        self.resize(length, self.scalar_types(module.type_of(module.nth_result(op, 0)))?[0])
    }

    pub(super) fn load(&mut self, op: Load) -> Outcome<Vec<Typed>> {
        let pointer = self.pointer(op.pointer(self.module))?;
        let types = self.scalar_types(pointer.pointee)?;
        self.leaves(pointer)?.into_iter().zip(types).map(|(pointer, ty)| self.load_scalar(op.op, pointer, ty)).collect()
    }

    pub(super) fn load_scalar(&mut self, op: Op, pointer: Pointer, ty: Scalar) -> Outcome<Typed> {
        if let (Root::BuiltIn(built_in), None, U32) = (pointer.root, pointer.term, ty) {
            return self.built_in(built_in, pointer.offset as usize / 4);
        }
        let address = self.address(pointer, ty)?;
        let result = self.register(ty);
        self.check_load(op, address)?;
        let is_fixed = self.program.variables[address.variable].source == Source::Arguments && pointer.term.is_none();
        let load = Instruction::Load { result: result.register, address };
        if is_fixed { &mut self.program.setup } else { &mut self.instructions }.push(load);
        Ok(result)
    }

    pub(super) fn store(&mut self, op: Store) -> Outcome<()> {
        let pointer = self.pointer(op.pointer(self.module))?;
        for (pointer, value) in self.leaves(pointer)?.into_iter().zip(self.scalars(op.value(self.module))?) {
            self.store_scalar(op.op, pointer, value)?;
        }
        Ok(())
    }

    pub(super) fn store_scalar(&mut self, op: Op, pointer: Pointer, value: Typed) -> Outcome<()> {
        let address = self.address(pointer, value.ty)?;
        self.check_store(op, address, None)?;
        self.instructions.push(Instruction::Store { value: value.register, address });
        Ok(())
    }

    pub(super) fn pointer(&mut self, value: Value) -> Outcome<Pointer> {
        if let Some(pointer) = self.pointers[value.index()] {
            return Ok(pointer);
        }
        let module = self.module;
        let (Some(variable), Some(pointee)) = (module.defined_by(value), module.pointee(module.type_of(value))) else {
            return Err(Unsupported::new("pointers that are chosen at run time"));
        };
        let pointer = Pointer::new(self.global(variable, pointee)?, pointee);
        Ok(*self.pointers[value.index()].insert(pointer))
    }

    /// A pointer to a member or element of what `pointer` points to.
    fn member(&self, pointer: Pointer, index: u32) -> Outcome<Pointer> {
        let (offset, pointee) = layout::member(self.module, pointer.pointee, index)?;
        Ok(Pointer { pointee, offset: pointer.offset.wrapping_add(offset), ..pointer })
    }

    /// A pointer to each scalar in what `pointer` points to.
    fn leaves(&self, pointer: Pointer) -> Outcome<Vec<Pointer>> {
        if self.module.scalar(pointer.pointee).is_some() {
            return Ok(vec![pointer]);
        }
        let members = (0..).zip(self.members(pointer.pointee)?);
        Ok(members.map(|(index, _)| self.leaves(self.member(pointer, index)?)).collect::<Outcome<Vec<_>>>()?.concat())
    }

    /// Moves `pointer` on by `index * stride` bytes.
    pub(super) fn advance(&mut self, pointer: Pointer, index: Typed, stride: u32) -> Outcome<Pointer> {
        let mut term = Term { index, stride };
        if let Some(outer) = pointer.term {
            // Whole words where that can be, since an index of words is the quickest to follow.
            let unit = 1 << (outer.stride | stride | 4).trailing_zeros();
            let mut units = |Term { index, stride }| match stride / unit {
                1 => Ok(index),
                factor => self.with_constant::<IMul>(index, factor),
            };
            let terms = [units(outer)?, units(term)?];
            term = Term { index: self.same::<IAdd>(&terms)?, stride: unit };
        }
        Ok(Pointer { term: Some(term), ..pointer })
    }

    /// The address of the `ty` that `pointer` points to.
    pub(super) fn address(&mut self, pointer: Pointer, ty: Scalar) -> Outcome<Address> {
        let Root::Variable(variable) = pointer.root else {
            return Err(Unsupported::new("built-ins with an index that is chosen at run time"));
        };
        let Term { index, stride } = pointer.term.unwrap_or_else(|| Term { index: self.constant(0u32), stride: 0 });
        Ok(Address { variable, offset: pointer.offset, index: index.register, stride, size: layout::scalar_size(ty)? })
    }
}
