//! Scalars, vectors and cooperative matrices, seen as a shape filled with one type of component.

use crate::builtin::types::{CooperativeMatrix, CooperativeMatrixNV, Float, Integer, Matrix, Vector, VectorId};
use crate::ir::{Module, Type, Value};

/// The fields that both kinds of cooperative matrix have.
struct Grid {
    scope: Value,
    rows: Value,
    columns: Value,
    usage: Option<Value>,
}

impl Module {
    /// The type of each component of a vector, a matrix or a cooperative matrix, or else `ty` itself.
    pub fn component(&self, ty: Type) -> Type {
        let ty = self.type_as::<Matrix>(ty).map_or(ty, |matrix| matrix.column);
        let has_components = self.is_vector(ty) || self.grid(ty).is_some();
        if has_components { self.member_type(ty, 0).unwrap_or(ty) } else { ty }
    }

    /// The bits in a [`component`](Self::component) of `ty`, if that is an integer or a float of any encoding.
    pub fn component_width(&self, ty: Type) -> Option<u32> {
        let component = self.component(ty);
        let integer = self.type_as::<Integer>(component).map(|integer| integer.width);
        integer.or_else(|| self.type_as::<Float>(component).map(|float| float.width))
    }

    /// Whether two types may have the same arrangement of components, once specialised.
    pub fn same_shape(&self, a: Type, b: Type) -> bool {
        match (self.grid(a), self.grid(b)) {
            (Some(a), Some(b)) => {
                let fits = |rows, columns| self.may_be_equal(a.rows, rows) && self.may_be_equal(a.columns, columns);
                // A conversion to another use can transpose on the way.
                let changes_use = a.usage.zip(b.usage).is_some_and(|(a, b)| !self.may_be_equal(a, b));
                self.may_be_equal(a.scope, b.scope)
                    && (fits(b.rows, b.columns) || changes_use && fits(b.columns, b.rows))
            }
            (None, None) if self.is_vector(a) && self.is_vector(b) => {
                self.member_count(a).zip(self.member_count(b)).is_none_or(|(a, b)| a == b)
            }
            (None, None) => {
                self.lanes(a) == self.lanes(b) && !self.type_is::<VectorId>(a) && !self.type_is::<VectorId>(b)
            }
            _ => false,
        }
    }

    /// False only for two plain constants that differ.
    #[doc(hidden)]
    pub fn may_be_equal(&self, a: Value, b: Value) -> bool {
        self.constant_bits(a).zip(self.constant_bits(b)).is_none_or(|(a, b)| a == b)
    }

    pub(super) fn is_vector(&self, ty: Type) -> bool {
        self.type_is::<Vector>(ty) || self.type_is::<VectorId>(ty)
    }

    fn grid(&self, ty: Type) -> Option<Grid> {
        if let Some(CooperativeMatrix { scope, rows, columns, usage, .. }) = self.type_as(ty) {
            return Some(Grid { scope, rows, columns, usage: Some(usage) });
        }
        self.type_as(ty).map(|CooperativeMatrixNV { scope, rows, columns, .. }| Grid {
            scope,
            rows,
            columns,
            usage: None,
        })
    }
}
