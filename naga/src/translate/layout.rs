//! The types of memory, which must put each scalar where the module does.
//!
//! naga's writers of WGSL and GLSL ignore offsets and strides, so a type is padded until its own layout is the right one.
//! Where padding can't do that, as for a row-major matrix, the buffer is an array of words, and accesses compute offsets.

use std::rc::Rc;

use naga::{Handle, Scalar, ScalarKind, TypeInner};
use spirula_ops::types::{Array, Matrix, RuntimeArray, Struct};
use spirula_ops::{self as spirv, Decoration};
use spirula_runtime::ir::{Module, Subject, Type};

use super::types::{Fields, Numeric};
use super::usage::Path;
use super::{Outcome, Translator};

/// A longer gap would take too many members.
const MOST_PADDING: u32 = 256;

/// What a uniform buffer aligns its structs and the elements of its arrays to.
pub(super) const ROW_BYTES: u32 = 16;

/// How a value lies in memory.
#[derive(Clone)]
pub(super) struct Memory {
    pub ty: Handle<naga::Type>,
    pub form: Form,
}

#[derive(Clone)]
pub(super) enum Form {
    /// The type is the value's.
    Plain,
    /// A float is held as its bits.
    Atomic(Scalar),
    Array(Rc<Memory>),
    Struct(Rc<[Member]>),
    /// The first member of a struct, whose others are padding.
    Padded(Rc<Memory>),
}

pub(super) struct Member {
    /// Its position among the members of the padded struct.
    pub index: u32,
    pub memory: Memory,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rules {
    /// The host never sees the memory.
    Free,
    Storage,
    Uniform,
}

/// How a member's matrices lie.
#[derive(Clone, Copy, Default)]
pub(super) struct MatrixLayout {
    pub stride: u32,
    pub is_row_major: bool,
}

/// The decorations that place a member of a struct.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub offset: u32,
    pub matrices: MatrixLayout,
}

impl Placement {
    pub(super) fn of(ir: &Module, owner: Type, index: u32) -> Self {
        let mut this = Self::default();
        for decoration in ir.decorations(Subject::Member(owner, index)) {
            match decoration {
                Decoration::Offset(offset) => this.offset = offset,
                Decoration::MatrixStride(stride) => this.matrices.stride = stride,
                Decoration::RowMajor => this.matrices.is_row_major = true,
                _ => {}
            }
        }
        this
    }
}

pub(super) fn array_stride(ir: &Module, array: Type) -> u32 {
    let stride = |it| if let spirv::Decoration::ArrayStride(stride) = it { Some(stride) } else { None };
    ir.decorations(array).find_map(stride).unwrap_or(0)
}

/// What is asked of the type for one part of a variable.
#[derive(Clone)]
pub(super) struct Demand<'a> {
    pub rules: Rules,
    /// The rest of each path to an atomic.
    pub atomics: Vec<&'a [u32]>,
    pub matrices: MatrixLayout,
    pub is_outermost: bool,
}

impl<'a> Demand<'a> {
    pub(super) fn new(rules: Rules, atomics: &'a [Path]) -> Self {
        let atomics = atomics.iter().map(Vec::as_slice).collect();
        Self { rules, atomics, matrices: MatrixLayout::default(), is_outermost: true }
    }

    fn of_member(&self, index: u32, matrices: MatrixLayout) -> Self {
        let atomics = self.atomics.iter().filter_map(|path| path.strip_prefix(&[index])).collect();
        Self { rules: self.rules, atomics, matrices, is_outermost: false }
    }
}

impl Translator<'_> {
    /// The memory for a `ty`, if any type has that layout.
    pub(super) fn memory(&mut self, ty: Type, demand: &Demand) -> Outcome<Option<Memory>> {
        let ir = self.ir;
        // This also bounds the depth of the recursion.
        let plain = Memory { ty: self.ty(ty)?, form: Form::Plain };
        let found = if demand.rules == Rules::Free && demand.atomics.is_empty() {
            None
        } else if let Some(Struct { members }) = ir.type_as(ty) {
            Some(self.struct_memory(ty, &members, demand)?)
        } else if ir.type_is::<Array>(ty) || ir.type_is::<RuntimeArray>(ty) {
            Some(self.array_memory(ty, demand)?)
        } else if demand.atomics.iter().any(|path| path.is_empty()) {
            let Numeric { scalar, .. } = self.numeric(ty)?;
            let kind = if scalar.kind == ScalarKind::Float { ScalarKind::Uint } else { scalar.kind };
            let scalar = Scalar { kind, ..scalar };
            Some(Some(Memory { ty: self.intern(None, TypeInner::Atomic(scalar)), form: Form::Atomic(scalar) }))
        } else if !demand.atomics.is_empty() {
            Some(None)
        } else if let Some(Matrix { column, .. }) = ir.type_as(ty) {
            let column = self.ty(column)?;
            let MatrixLayout { stride, is_row_major } = demand.matrices;
            let fits = !is_row_major && stride == self.layout(column)?.to_stride() && allows_step(demand.rules, stride);
            (!fits).then_some(None)
        } else {
            None
        };
        Ok(match found {
            Some(found) if found.as_ref().is_none_or(|memory| memory.ty != plain.ty || is_reordered(memory)) => found,
            _ => Some(plain),
        })
    }

    fn array_memory(&mut self, ty: Type, demand: &Demand) -> Outcome<Option<Memory>> {
        let Some(mut element) = self.memory(self.member(ty, 0)?, &demand.of_member(0, demand.matrices))? else {
            return Ok(None);
        };
        if demand.rules != Rules::Free {
            let stride = array_stride(self.ir, ty);
            let own = self.layout(element.ty)?;
            if !allows_step(demand.rules, stride) || !own.alignment.is_aligned(stride) {
                return Ok(None);
            }
            if stride != own.to_stride() {
                let mut fields = Fields::new();
                self.add_field(&mut fields, Some("element".into()), element.ty)?;
                if !self.pad(&mut fields, stride)? {
                    return Ok(None);
                }
                let ty = self.struct_type(Some("Padded".into()), fields);
                element = Memory { ty, form: Form::Padded(element.into()) };
            }
        }
        Ok(Some(Memory { ty: self.array_type(element.ty, self.array_size(ty)?)?, form: Form::Array(element.into()) }))
    }

    fn struct_memory(&mut self, ty: Type, types: &[Type], demand: &Demand) -> Outcome<Option<Memory>> {
        let ir = self.ir;
        let mut order: Vec<u32> = (0..types.len() as u32).collect();
        order.sort_by_cached_key(|&index| Placement::of(ir, ty, index).offset);
        let mut fields = Fields::new();
        let mut members: Vec<Option<Member>> = types.iter().map(|_| None).collect();
        for index in order {
            let Placement { offset, matrices } = Placement::of(ir, ty, index);
            let Some(memory) = self.memory(types[index as usize], &demand.of_member(index, matrices))? else {
                return Ok(None);
            };
            if demand.rules != Rules::Free {
                let alignment = self.layout(memory.ty)?.alignment;
                let is_composite =
                    matches!(self.out.types[memory.ty].inner, TypeInner::Struct { .. } | TypeInner::Array { .. });
                let is_aligned = alignment.is_aligned(offset) && (!is_composite || allows_step(demand.rules, offset));
                if !is_aligned || alignment.round_up(fields.end) != offset && !self.pad(&mut fields, offset)? {
                    return Ok(None);
                }
            }
            let position = fields.members.len() as u32;
            self.add_field(&mut fields, self.name(Subject::Member(ty, index)), memory.ty)?;
            members[index as usize] = Some(Member { index: position, memory });
        }
        // There nothing may follow a struct in the same row, not even padding.
        if demand.rules == Rules::Uniform && !demand.is_outermost {
            let end = fields.end.next_multiple_of(ROW_BYTES);
            if fields.alignment.round_up(fields.end) != end && !self.pad(&mut fields, end)? {
                return Ok(None);
            }
        }
        let form = Form::Struct(members.into_iter().flatten().collect());
        Ok(Some(Memory { ty: self.struct_type(self.name(ty), fields), form }))
    }

    /// Adds words up to the offset `end`, and says whether that could be done.
    fn pad(&mut self, fields: &mut Fields, end: u32) -> Outcome<bool> {
        let start = fields.end.next_multiple_of(4);
        let Some(bytes) = end.checked_sub(start).filter(|&it| it <= MOST_PADDING && it % 4 == 0) else {
            return Ok(false);
        };
        let word = self.numeric_type(Numeric::of(Scalar::U32));
        (0..bytes / 4).try_for_each(|_| self.add_field(fields, Some("padding".into()), word))?;
        Ok(true)
    }
}

fn allows_step(rules: Rules, bytes: u32) -> bool {
    rules != Rules::Uniform || bytes.is_multiple_of(ROW_BYTES)
}

/// Members with one type and no names can change places and leave the type as it was.
fn is_reordered(memory: &Memory) -> bool {
    match &memory.form {
        Form::Struct(members) => (0..).zip(members.iter()).any(|(at, it)| at != it.index || is_reordered(&it.memory)),
        Form::Array(element) => is_reordered(element),
        _ => false,
    }
}
