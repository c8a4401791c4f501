//! Makes structs and variants, and finds which one a path names.

use super::deref::unusable;
use super::value::{Form, Value};
use super::{Evaluator, Flow};
use crate::syntax::tree::{Expr, FactId, Field, Pattern, Word};
use crate::syntax::{Definition, Fact, ScalarType, Shape, Wrapper};

impl Evaluator {
    pub(super) fn constructor(&mut self, id: FactId) -> Flow<Value> {
        let (shape, variant) = self.variant_made_by(id)?;
        match self.stack.fact(id) {
            Fact::Unit(..) if shape.is_mask() => Ok(Value::number(ScalarType::U32, variant as i128)),
            Fact::Unit(..) => self.construct(shape, variant, Vec::new()),
            _ => Ok(Value::Composite(Form::Constructor(shape, variant), [].into())),
        }
    }

    fn variant_made_by(&self, id: FactId) -> Flow<(&'static Shape, usize)> {
        match self.stack.fact(id) {
            Fact::Unit(shape, variant) => Ok((shape, variant())),
            Fact::Constructor(shape, function, made_by) if let Some(variant) = made_by(function) => {
                Ok((shape, variant))
            }
            Fact::Constructor(_, function, _) => {
                let path = function.short_path();
                self.fail(format!("a kernel takes `{path}` for a constructor; give a function a `snake_case` name"))
            }
            _ => self.mismatch(),
        }
    }

    /// The variant of a pattern whose path may be an import.
    pub(super) fn imported(&self, id: FactId, contents: &Pattern) -> Flow<usize> {
        match (self.stack.fact(id), contents) {
            (Fact::Shape(_), _) => Ok(0),
            (Fact::Braced(shape, is_meant), Pattern::Fields { fields }) => {
                self.braced(shape, is_meant, fields.iter().map(|field| field.name))
            }
            _ => self.variant_made_by(id).map(|(_, variant)| variant),
        }
    }

    /// The variant that `is_meant`, or else the only one with these `fields` of which that can't be told.
    fn braced(
        &self,
        shape: &Shape,
        is_meant: fn(usize) -> Option<bool>,
        fields: impl Iterator<Item = Word> + Clone,
    ) -> Flow<usize> {
        let mut untold = Vec::new();
        for (index, variant) in shape.variants.iter().enumerate() {
            match fields.clone().all(|name| variant.field(name).is_some()).then(|| is_meant(index)) {
                Some(Some(true)) => return Ok(index),
                Some(None) => untold.push(index),
                _ => {}
            }
        }
        match untold[..] {
            [only] => Ok(only),
            _ => {
                self.fail(format!("a kernel can't tell which variant this import is; write `{}::Variant`", shape.name))
            }
        }
    }

    pub(super) fn construct(&mut self, shape: &'static Shape, variant: usize, fields: Vec<Value>) -> Flow<Value> {
        let name = shape.name;
        self.store.has_interior |= shape.hooks.wrapper == Some(Wrapper::Cell);
        if let Some(destructor) = shape.hooks.drop {
            self.scopes.were_missed |= !self.scopes.are_kept;
            if matches!(destructor().definition, Definition::Intrinsic(_)) {
                return self.fail(unusable("Drop", shape));
            }
        }
        if fields.len() != shape.variants[variant].fields.len() {
            return self
                .fail(format!("a kernel takes this `{name}` for a variant; give a constant an `UPPER_CASE` name"));
        }
        Ok(Value::variant(shape, variant, fields))
    }

    pub(super) fn struct_literal(
        &mut self,
        id: FactId,
        variant: &str,
        fields: &[Field],
        base: &Option<Expr>,
    ) -> Flow<Value> {
        let (shape, variant) = match self.stack.fact(id) {
            Fact::Shape(shape) => (shape, self.variant_named(shape, variant)?),
            Fact::Braced(shape, is_meant) => (shape, self.braced(shape, is_meant, fields.iter().map(|it| it.name))?),
            _ => return self.mismatch(),
        };
        let mut values = vec![None; shape.variants[variant].fields.len()];
        let written = self.operands(Vec::new(), fields, |this, _, field| this.expr(&field.value))?;
        let base = self.holding(&written, |this| base.as_ref().map(|base| this.place(base)).transpose())?;
        for (Field { name, .. }, value) in fields.iter().zip(written) {
            let Some(index) = shape.variants[variant].field(name) else { return self.mismatch() };
            values[index] = Some(value);
        }
        if shape.is_union()
            && let Some((field, value)) = values.iter_mut().enumerate().find_map(|(at, it)| Some((at, it.take()?)))
        {
            return self.union_literal(shape, field, value);
        }
        let values = values.into_iter().enumerate().map(|(index, value)| match (value, &base) {
            (Some(value), _) => Ok(value),
            (None, Some(base)) => self.take(&base.clone().part(1).part(index)),
            (None, None) => self.mismatch(),
        });
        values.collect::<Flow<_>>().and_then(|values| self.construct(shape, variant, values))
    }

    pub(super) fn variant_named(&self, shape: &Shape, name: &str) -> Flow<usize> {
        let message = || format!("`{}` has no variant `{name}`; a kernel needs a variant's own name", shape.name);
        shape.variant(name).map_or_else(|| self.fail(message()), Ok)
    }
}
