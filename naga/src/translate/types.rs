//! The types of values. They have naga's own layout, whatever the module's is: `layout.rs` has the types of memory.

use naga::proc::{Alignment, TypeLayout};
use naga::{ArraySize, Handle, Scalar, ScalarKind, Span, StructMember, TypeInner, VectorSize};
use spirula_ops::types::{Array, Bool, Float, Integer, Matrix, RuntimeArray, Struct, Vector};
use spirula_runtime::ir::{Subject, Type};

use super::{Outcome, Translator, refuse};
use crate::Language;

/// SPIR-V's own limit for structs.
const MOST_DEPTH: usize = 255;

/// A scalar or a vector.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Numeric {
    pub scalar: Scalar,
    pub size: Option<VectorSize>,
}

impl Numeric {
    pub(super) fn of(scalar: Scalar) -> Self {
        Self { scalar, size: None }
    }

    pub(super) fn with_kind(self, kind: ScalarKind) -> Self {
        Self { scalar: Scalar { kind, ..self.scalar }, ..self }
    }

    pub(super) fn lanes(self) -> u32 {
        self.size.map_or(1, u32::from)
    }

    pub(super) fn bits(self) -> u32 {
        u32::from(self.scalar.width) * 8
    }

    pub(super) fn is_integer(self) -> bool {
        matches!(self.scalar.kind, ScalarKind::Sint | ScalarKind::Uint)
    }
}

pub(super) fn vector_size(lanes: u32) -> Option<VectorSize> {
    [VectorSize::Bi, VectorSize::Tri, VectorSize::Quad].into_iter().find(|&size| u32::from(size) == lanes)
}

/// A struct whose members are being added, each at the first offset that suits it.
pub(super) struct Fields {
    pub members: Vec<StructMember>,
    pub end: u32,
    pub alignment: Alignment,
}

impl Fields {
    pub(super) fn new() -> Self {
        Self { members: Vec::new(), end: 0, alignment: Alignment::ONE }
    }
}

impl Translator<'_> {
    pub(super) fn intern(&mut self, name: Option<String>, inner: TypeInner) -> Handle<naga::Type> {
        self.out.types.insert(naga::Type { name, inner }, Span::UNDEFINED)
    }

    pub(super) fn numeric_type(&mut self, Numeric { scalar, size }: Numeric) -> Handle<naga::Type> {
        self.intern(None, size.map_or(TypeInner::Scalar(scalar), |size| TypeInner::Vector { size, scalar }))
    }

    pub(super) fn layout(&mut self, ty: Handle<naga::Type>) -> Outcome<TypeLayout> {
        self.layouter.update(self.out.to_ctx()).or_else(|error| refuse(error.to_string()))?;
        Ok(self.layouter[ty])
    }

    pub(super) fn add_field(&mut self, to: &mut Fields, name: Option<String>, ty: Handle<naga::Type>) -> Outcome {
        let TypeLayout { size, alignment } = self.layout(ty)?;
        let offset = alignment.round_up(to.end);
        let Some(end) = offset.checked_add(size).filter(|&end| end <= i32::MAX as u32) else {
            return refuse("a struct has more than 2 GiB");
        };
        to.members.push(StructMember { name, ty, binding: None, offset });
        to.end = end;
        to.alignment = to.alignment.max(alignment);
        Ok(())
    }

    pub(super) fn struct_type(&mut self, name: Option<String>, fields: Fields) -> Handle<naga::Type> {
        self.intern(name, TypeInner::Struct { span: fields.alignment.round_up(fields.end), members: fields.members })
    }

    pub(super) fn array_type(&mut self, base: Handle<naga::Type>, size: ArraySize) -> Outcome<Handle<naga::Type>> {
        let stride = self.layout(base)?.to_stride();
        Ok(self.intern(None, TypeInner::Array { base, size, stride }))
    }

    pub(super) fn array_size(&self, ty: Type) -> Outcome<ArraySize> {
        if self.ir.type_is::<RuntimeArray>(ty) {
            return Ok(ArraySize::Dynamic);
        }
        let length = self.count(ty).and_then(|count| count.try_into().ok());
        length.map_or_else(|| refuse("the length of an array can't be worked out"), |it| Ok(ArraySize::Constant(it)))
    }

    /// How many members a composite has.
    pub(super) fn count(&self, ty: Type) -> Option<u32> {
        self.defaults.member_count(ty)?.try_into().ok()
    }

    pub(super) fn member(&self, ty: Type, index: u32) -> Outcome<Type> {
        self.ir.member_type(ty, index).map_or_else(|| self.lacks(ty), Ok)
    }

    pub(super) fn lacks<T>(&self, ty: Type) -> Outcome<T> {
        refuse(format!("it has no values of the type `{}`", self.ir.type_descriptor(ty).name))
    }

    pub(super) fn numeric(&self, ty: Type) -> Outcome<Numeric> {
        let ir = self.ir;
        if let Some(Vector { element, count }) = ir.type_as(ty) {
            let Some(size) = vector_size(count) else { return refuse(format!("it has no vectors of {count}")) };
            return Ok(Numeric { size: Some(size), ..self.numeric(element)? });
        }
        let (kind, bits) = match (ir.type_as(ty), ir.type_as(ty)) {
            _ if ir.type_is::<Bool>(ty) => return Ok(Numeric::of(Scalar::BOOL)),
            (Some(Integer { width, signed }), _) => (if signed { ScalarKind::Sint } else { ScalarKind::Uint }, width),
            (_, Some(Float { width, encoding: None })) => (ScalarKind::Float, width),
            _ => return self.lacks(ty),
        };
        let is_float = kind == ScalarKind::Float;
        let is_known = match (self.language, bits) {
            (_, 32) | (Language::Wgsl, 16 | 64) | (Language::Msl, 16) | (Language::Hlsl, 64) => true,
            (Language::Msl, 64) => !is_float,
            (Language::Hlsl, 16) | (Language::Glsl, 64) => is_float,
            _ => false,
        };
        if !is_known {
            return refuse(format!("it has no {} of {bits} bits", if is_float { "floats" } else { "integers" }));
        }
        Ok(Numeric::of(Scalar { kind, width: (bits / 8) as u8 }))
    }

    pub(super) fn ty(&mut self, ty: Type) -> Outcome<Handle<naga::Type>> {
        if let Some(&known) = self.types.get(&ty) {
            return Ok(known);
        }
        let made = self.deeper(|this| this.new_type(ty))?;
        self.types.insert(ty, made);
        Ok(made)
    }

    /// Runs `work`, unless so much is nested that the stack might not hold it.
    pub(super) fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.descend()?;
        let outcome = work(self);
        self.depth -= 1;
        outcome
    }

    pub(super) fn descend(&mut self) -> Outcome {
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return refuse(format!("calls, branches, types and constants nest more than {MOST_DEPTH} deep here"));
        }
        Ok(())
    }

    fn new_type(&mut self, ty: Type) -> Outcome<Handle<naga::Type>> {
        let ir = self.ir;
        if let Some(Struct { members }) = ir.type_as(ty) {
            let mut fields = Fields::new();
            for (index, member) in (0..).zip(members) {
                let member = self.ty(member)?;
                self.add_field(&mut fields, self.name(Subject::Member(ty, index)), member)?;
            }
            Ok(self.struct_type(self.name(ty), fields))
        } else if ir.type_is::<Array>(ty) || ir.type_is::<RuntimeArray>(ty) {
            let base = self.ty(self.member(ty, 0)?)?;
            self.array_type(base, self.array_size(ty)?)
        } else if let Some(Matrix { column, count }) = ir.type_as(ty) {
            let Numeric { scalar, size } = self.numeric(column)?;
            let Some((columns, rows)) = vector_size(count).zip(size) else { return self.lacks(ty) };
            Ok(self.intern(None, TypeInner::Matrix { columns, rows, scalar }))
        } else {
            Ok(self.numeric_type(self.numeric(ty)?))
        }
    }
}
