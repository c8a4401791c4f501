//! Writes discardable attributes, and the tensors and numbers that declared ones hold too.

use super::{Printer, label_text};
use crate::ir::*;
use crate::text::float::FloatFormat;
use crate::text::{is_attribute_key, scalar_name};

impl Printer<'_> {
    pub(super) fn attributes(&mut self, of: &OpDescriptor, attributes: &Attributes) -> &mut Self {
        self.list(attributes, |out, (key, value)| {
            if is_attribute_key(key, of) {
                out.word(key)
            } else {
                out.string(key)
            };
            match value {
                // `{acme.hot}` could also be a region that holds one op.
                AttributeValue::Unit if of.regions.is_empty() || attributes.len() > 1 || !key.contains('.') => out,
                _ => out.token("=").attribute_value(value),
            }
        })
    }

    fn attribute_value(&mut self, value: &AttributeValue) -> &mut Self {
        match value {
            AttributeValue::Unit => self.word("unit"),
            AttributeValue::Number(number) if number.ty == Scalar::Bool => self.plain_number(*number),
            AttributeValue::Number(number) => self.plain_number(*number).token(":").word(scalar_name(number.ty)),
            AttributeValue::String(text) => self.string(text),
            AttributeValue::Type(ty) => self.ty(*ty),
            AttributeValue::Array(items) => self.word("[").list(items, Self::attribute_value).token("]"),
            AttributeValue::Dictionary(entries) => self.dictionary(entries),
            AttributeValue::Dense(dense) => self.dense(dense),
            AttributeValue::DenseArray(dense) => {
                let colon = if dense.numbers().len() == 0 { "" } else { ":" };
                self.word(format_args!("array<{}{colon}", scalar_name(dense.element())));
                self.list(dense.numbers(), Self::plain_number).token(">")
            }
            AttributeValue::Foreign(foreign) => self.word(foreign.text()),
        }
    }

    pub(super) fn dictionary(&mut self, entries: &Attributes) -> &mut Self {
        self.word("{").list(entries, |out, (key, value)| match value {
            AttributeValue::Unit => out.word(label_text(key)),
            _ => out.word(label_text(key)).token("=").attribute_value(value),
        });
        self.token("}")
    }

    fn plain_number(&mut self, number: Number) -> &mut Self {
        match number.ty {
            Scalar::Bool => self.word(number.bits != 0),
            Scalar::Int(_) => self.word(number.signed()),
            Scalar::Float(width) => self.typed_number(NumberType::Float(width), number.bits),
        }
    }

    pub(super) fn typed_number(&mut self, ty: NumberType, bits: u64) -> &mut Self {
        match ty {
            NumberType::Signed(width) => self.word(Number::new(Scalar::Int(width), bits).signed()),
            NumberType::Unsigned(_) => self.word(bits),
            NumberType::Float(_) | NumberType::BFloat => self.float(FloatFormat::of_number(ty), bits),
        }
    }

    pub(super) fn dense(&mut self, dense: &DenseElements) -> &mut Self {
        self.word("dense<");
        match dense.splat() {
            Some(number) => self.plain_number(number),
            None if dense.numbers().len() == 0 => self,
            None => self.rows(dense.shape(), &mut dense.numbers()),
        };
        self.raw("> : tensor<").dimensions(&Shape::fixed(dense.shape())).raw(scalar_name(dense.element())).raw(">")
    }

    fn rows(&mut self, shape: &[u32], numbers: &mut impl Iterator<Item = Number>) -> &mut Self {
        match shape.split_first() {
            Some((&extent, inner)) => self.word("[").list(0..extent, |out, _| out.rows(inner, numbers)).token("]"),
            None => self.list(numbers.next(), Self::plain_number),
        }
    }

    /// Writes `2x?xf32` or `*xf32`, which [`Parser::shape`] and then [`Parser::ty`] read.
    pub fn shaped(&mut self, shape: &Shape, element: Type) -> &mut Self {
        self.word("").dimensions(shape).joined_type(element)
    }

    fn dimensions(&mut self, shape: &Shape) -> &mut Self {
        let Shape::Ranked(extents) = shape else { return self.raw("*x") };
        extents.iter().fold(self, |out, extent| match extent {
            Some(extent) => out.raw(format_args!("{extent}x")),
            None => out.raw("?x"),
        })
    }
}
