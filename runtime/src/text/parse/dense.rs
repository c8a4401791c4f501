//! Reads numbers of a known type, and the tensors of them that MLIR writes as `dense<..>`.

use super::{Outcome, Parser, lexer, types::scalar_named};
use crate::declare::dense::element_count;
use crate::ir::*;
use crate::text::float::FloatFormat;

/// What stands in `dense<..>`. Its type comes after it.
pub(super) enum DenseLiteral<'t> {
    /// One number for every element.
    Splat(&'t str),
    /// A string with the bytes of the elements, little-endian.
    Hex(&'t str),
    List {
        start: &'t str,
        shape: Vec<u32>,
        numbers: Vec<&'t str>,
    },
}

/// Hexadecimal gives the bits of a float.
pub(super) fn number_bits(token: &str, ty: NumberType) -> Option<u64> {
    let width = ty.width();
    let is_hex = token.starts_with("0x");
    let is_negative = token.starts_with('-');
    match ty {
        _ if is_hex => lexer::integer(token, width),
        NumberType::Unsigned(_) => lexer::integer(token, width).filter(|_| !is_negative),
        NumberType::Signed(_) => {
            lexer::integer(token, width).filter(|&bits| is_negative || bits < Scalar::Int(width).sign_bit())
        }
        NumberType::Float(_) | NumberType::BFloat => FloatFormat::of_number(ty)?.read(token),
    }
}

/// An integer may be written as signed or as unsigned.
fn scalar_bits(token: &str, ty: Scalar) -> Option<u64> {
    match ty {
        Scalar::Bool => token.parse::<bool>().ok().map(u64::from).or_else(|| lexer::integer(token, 1)),
        Scalar::Int(width) => lexer::integer(token, width),
        Scalar::Float(width) => number_bits(token, NumberType::Float(width)),
    }
}

/// `i1`, `i32` or `f32`, but no integer that says its sign.
pub(super) fn signless_named(name: &str) -> Option<Scalar> {
    scalar_named(name).filter(|_| name.starts_with(['i', 'f'])).map(|(scalar, _)| scalar)
}

impl<'t> Parser<'t> {
    pub(super) fn scalar_from(&self, token: &str, ty: Scalar) -> Outcome<u64> {
        let name = || crate::text::scalar_name(ty);
        scalar_bits(token, ty).ok_or_else(|| self.error_at(token, format!("`{token:.40}` is no `{}`", name())))
    }

    /// Reads the dimensions before an element type: `2x?x`, `*x`, or nothing for a rank of 0.
    pub fn shape(&mut self) -> Outcome<Shape> {
        if self.eat("*") {
            return self.times().map(|()| Shape::Unranked);
        }
        let mut extents = Vec::new();
        while self.is_at_count() || self.peek() == "?" {
            extents.push(if self.eat("?") { self.times().map(|()| None)? } else { Some(self.count()?) });
        }
        Ok(Shape::Ranked(extents))
    }

    /// Reads `<2x3x`.
    pub(super) fn fixed_shape(&mut self) -> Outcome<Vec<u32>> {
        self.expect("<")?;
        let start = self.peek();
        self.shape()?.extents().ok_or_else(|| self.error_at(start, "a constant must have every extent as a number"))
    }

    pub(super) fn element_type(&mut self) -> Outcome<Scalar> {
        let read = |name| signless_named(name).filter(|&scalar| DenseElements::can_hold(scalar));
        self.take_as("one of `i1`, `i8` to `i64` and `f16` to `f64`", read)
    }

    /// Reads `dense<..> : tensor<2x3xf32>`.
    pub(super) fn dense_elements(&mut self) -> Outcome<DenseElements> {
        let start = self.peek();
        let literal = self.dense_literal()?;
        self.expect_all(&[":", "tensor"])?;
        let shape = self.fixed_shape()?;
        let element = self.element_type()?;
        self.expect(">")?;
        let bits = self.dense_bits(&literal, &shape, element.width(), |token| self.scalar_from(token, element))?;
        DenseElements::from_bits(element, shape, bits).map_err(|why| self.error_at(start, why))
    }

    pub(super) fn dense_literal(&mut self) -> Outcome<DenseLiteral<'t>> {
        self.expect_all(&["dense", "<"])?;
        let start = self.peek();
        let mut numbers = Vec::new();
        let literal = match start {
            ">" => DenseLiteral::List { start, shape: Vec::new(), numbers },
            "[" => DenseLiteral::List { start, shape: self.dense_list(&mut numbers)?, numbers },
            _ if start.starts_with('"') => DenseLiteral::Hex(self.take()),
            _ => DenseLiteral::Splat(self.number_token()?),
        };
        self.expect(">").map(|()| literal)
    }

    pub(super) fn number_token(&mut self) -> Outcome<&'t str> {
        let is_word = |token: &str| token.starts_with(|first: char| first == '-' || first.is_ascii_alphanumeric());
        self.take_as("a number", |token| is_word(token).then_some(token))
    }

    /// Reads a number or a list, and gives its shape.
    fn dense_list(&mut self, numbers: &mut Vec<&'t str>) -> Outcome<Vec<u32>> {
        let start = self.peek();
        if !self.eat("[") {
            numbers.push(self.number_token()?);
            return Ok(Vec::new());
        }
        let mut inner = None;
        let items = self.list("]", |from| {
            let shape = from.nested(|from| from.dense_list(numbers))?;
            match *inner.get_or_insert_with(|| shape.clone()) == shape {
                true => Ok(()),
                false => Err(from.error_at(start, "the items of this list must have one shape")),
            }
        })?;
        Ok(std::iter::once(items.len() as u32).chain(inner.unwrap_or_default()).collect())
    }

    /// The bits of each element, or of one that stands for all.
    pub(super) fn dense_bits(
        &self,
        literal: &DenseLiteral<'t>,
        shape: &[u32],
        width: u32,
        read: impl Fn(&'t str) -> Outcome<u64>,
    ) -> Outcome<Vec<u64>> {
        let count = element_count(shape).ok_or_else(|| self.error("this tensor is too large"))?;
        match literal {
            DenseLiteral::Splat(token) => Ok(vec![read(token)?]),
            DenseLiteral::List { shape: found, numbers, .. } if numbers.is_empty() && count == 0 || found == shape => {
                numbers.iter().map(|token| read(token)).collect()
            }
            DenseLiteral::List { start, shape: found, .. } => {
                Err(self.error_at(start, format!("this list has the shape {found:?}, but its type has {shape:?}")))
            }
            DenseLiteral::Hex(token) => {
                hex_bytes(token).and_then(|bytes| unpack(&bytes, count, width)).ok_or_else(|| {
                    self.error_at(token, format!("this must be `0x` and the bytes of {count} numbers of {width} bits"))
                })
            }
        }
    }
}

fn hex_bytes(token: &str) -> Option<Vec<u8>> {
    let (pairs, rest) = token.strip_prefix("\"0x")?.strip_suffix('"')?.as_bytes().as_chunks();
    let digit = |byte| char::from(byte).to_digit(16);
    let bytes = pairs.iter().map(|&[high, low]| Some((digit(high)? << 4 | digit(low)?) as u8));
    rest.is_empty().then(|| bytes.collect())?
}

fn unpack(bytes: &[u8], count: usize, width: u32) -> Option<Vec<u64>> {
    // MLIR packs Booleans eight to a byte.
    if width == 1 {
        let bit = |index: usize| u64::from(bytes[index / 8] >> (index % 8) & 1);
        return (bytes.len() == count.div_ceil(8)).then(|| (0..count).map(bit).collect());
    }
    let size = Some(width.div_ceil(8) as usize).filter(|size| (1..=8).contains(size))?;
    let number = |bytes: &[u8]| bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
    (bytes.len() == size || Some(bytes.len()) == count.checked_mul(size))
        .then(|| bytes.chunks(size).map(number).collect())
}
