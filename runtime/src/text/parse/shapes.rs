//! Reads the types that have a shape: vectors, matrices, arrays, tensors and images.

use super::{Outcome, Parser};
use crate::builtin::types::*;
use crate::builtin::{AccessQualifier, CooperativeMatrixUse, Decoration, Dim, ImageFormat, Scope};
use crate::ir::*;
use crate::text::TypeKey;
use crate::text::spelling::IMAGE_TRAITS;

impl Parser<'_> {
    pub(super) fn is_at_count(&self) -> bool {
        self.peek().starts_with(|first: char| first.is_ascii_digit())
    }

    /// Reads `4 x`. `4xi32` is one token, so its parts are taken off its front.
    pub(super) fn count(&mut self) -> Outcome<u32> {
        let digits = self.peek().find(|c: char| !c.is_ascii_digit()).unwrap_or(self.peek().len());
        let count = self.peek()[..digits].parse().map_err(|_| self.expected("a length"))?;
        self.take_front(digits);
        self.times().map(|()| count)
    }

    pub(super) fn times(&mut self) -> Outcome {
        if !self.peek().starts_with('x') {
            return Err(self.expected("`x`"));
        }
        self.take_front(1);
        Ok(())
    }

    fn take_front(&mut self, length: usize) {
        match &self.peek()[length..] {
            "" => self.next += 1,
            rest => self.tokens[self.next] = rest,
        }
    }

    fn is_at_global(&self) -> bool {
        self.peek().starts_with(['@', '('])
    }

    /// Reads `4 x` or `@length x`, as a constant.
    fn extent(&mut self) -> Outcome<Operand> {
        if self.is_at_global() {
            let length = self.value()?;
            return self.times().map(|()| length.into());
        }
        self.count().map(|count| self.module.constant(count).into())
    }

    /// Reads `, Case` or `, @case`, as a constant.
    fn case_by_id<E: EnumHandle>(&mut self) -> Outcome<Operand> {
        self.expect(",")?;
        if self.is_at_global() {
            return self.value().map(Operand::Value);
        }
        self.bare_word(E::DESCRIPTOR).map(|word| self.module.constant(word).into())
    }

    pub(super) fn sequence_type(&mut self, key: &mut TypeKey) -> Outcome {
        self.expect("<")?;
        let is_array = key.name.ends_with("array");
        let length = match key.name {
            "spirv.rtarray" => None,
            _ if is_array => Some(self.extent()?),
            _ => Some(self.count()?.into()),
        };
        key.operands.push(Operand::Type(self.ty()?));
        key.operands.extend(length);
        if is_array && self.eat(",") {
            self.expect_all(&["stride", "="])?;
            key.annotations[0].decorations.push(self.numbered(Decoration::ArrayStride(0))?);
        }
        self.expect(">")
    }

    /// `<8x8xf32, Subgroup, MatrixA>`.
    pub(super) fn cooperative_matrix_type(&mut self, key: &mut TypeKey) -> Outcome {
        self.expect("<")?;
        let rows = self.extent()?;
        let columns = self.extent()?;
        let element = self.ty()?;
        let scope = self.case_by_id::<Scope>()?;
        let usage = self.case_by_id::<CooperativeMatrixUse>()?;
        key.operands = vec![element.into(), scope, rows, columns, usage];
        self.expect(">")
    }

    /// `<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>`, with an access qualifier or none.
    pub(super) fn image_type(&mut self, key: &mut TypeKey) -> Outcome {
        self.expect("<")?;
        key.operands.push(if self.eat("none") { self.module.void_type() } else { self.ty()? }.into());
        self.expect(",")?;
        key.operands.push(self.bare_word(Dim::DESCRIPTOR)?.into());
        for names in IMAGE_TRAITS {
            self.expect(",")?;
            let named = |token: &str| names.iter().position(|name| *name == token).map(|word| word as u32);
            let read = |token: &str| named(token).or_else(|| token.parse().ok().filter(|_| names.len() > 2));
            key.operands.push(self.take_as(format_args!("one of `{}`", names.join("`, `")), read)?.into());
        }
        self.expect(",")?;
        key.operands.push(self.bare_word(ImageFormat::DESCRIPTOR)?.into());
        if self.eat(",") {
            key.operands.push(self.bare_word(AccessQualifier::DESCRIPTOR)?.into());
        }
        self.expect(">")
    }

    pub(super) fn is_at_tensor_shape(&self) -> bool {
        self.peek_at(1).starts_with(|first: char| first.is_ascii_digit() || matches!(first, '?' | '*'))
    }

    /// `<2x3xi8>`, `<?x?xi8>` with only a rank, or `<*xi8>` with neither.
    pub(super) fn tensor_type(&mut self, key: &mut TypeKey) -> Outcome {
        self.expect("<")?;
        let mut unknown = 0u32;
        let mut shape = Vec::new();
        if self.eat("*") {
            self.times()?;
        } else if self.is_at_count() {
            while self.is_at_count() {
                shape.push(self.count().map(|count| self.module.constant(count))?);
            }
        } else {
            while self.eat("?") {
                self.times().map(|()| unknown += 1)?;
            }
        }
        key.operands.push(self.ty()?.into());
        if unknown > 0 {
            key.operands.push(self.module.constant(unknown).into());
        } else if !shape.is_empty() {
            let [rank, shape] = self.rank_and_shape(&shape);
            key.operands.extend([rank.into(), Operand::End, shape.into()]);
        }
        self.expect(">")
    }

    fn rank_and_shape(&mut self, extents: &[Value]) -> [Value; 2] {
        let element = self.module.int_type(32);
        let length = self.module.constant(extents.len() as u32);
        let array = self.module.intern(Array { element, length });
        [length, self.module.constant_composite(array, extents)]
    }

    /// The type of each member of a constant tensor of two or more dimensions.
    pub(super) fn tensor_slice(&mut self, ty: Type) -> Option<Type> {
        let Tensor { element, shape, .. } = self.module.type_as(ty)?;
        let inner: Vec<_> = self.module.operand_values(self.module.defining_op(shape?)?).skip(1).collect();
        let [rank, shape] =
            Some(&inner).filter(|inner| !inner.is_empty()).map(|inner| self.rank_and_shape(inner))?.map(Some);
        Some(self.module.intern(Tensor { element, rank, shape }))
    }
}
