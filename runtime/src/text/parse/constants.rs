//! Reads constants. Their type comes last, so the text is first read as a tree.

use super::dense::DenseLiteral;
use super::{Outcome, Parser, lexer};
use crate::builtin::types::{CooperativeMatrix, Float, Struct, Tensor};
use crate::ir::*;
use crate::text::float::FloatFormat;

pub(super) enum Literal<'t> {
    /// A number, `true`, `false` or `null`.
    Token(&'t str),
    /// `dense<1>`: the same number in every component.
    Splat(&'t str),
    /// The opening bracket, and the members.
    List(&'t str, Vec<Literal<'t>>),
    /// `dense<"0x..">`.
    Hex(&'t str),
    /// `dense<..> : tensor<2x3xf32>`, which fills an array of as many elements, however that nests.
    Elements(Elements<'t>),
    Typed(Value),
}

pub(super) struct Elements<'t> {
    start: &'t str,
    element: Type,
    count: u64,
    /// Those of each element, or of one that stands for all.
    bits: Vec<u64>,
}

/// A composite type with members of one type, and how many it has.
struct Level {
    ty: Type,
    count: u64,
}

impl<'t> Parser<'t> {
    /// Reads what follows `spirv.Constant`.
    pub(super) fn constant(&mut self) -> Outcome<Value> {
        match self.member_literal()? {
            Literal::Typed(value) => Ok(value),
            Literal::Token(word @ ("true" | "false")) => Ok(self.module.constant(word == "true")),
            _ => Err(self.expected("`:` and a type")),
        }
    }

    /// Reads a constant that must be a `ty`, and may leave that out.
    pub(super) fn constant_of_type(&mut self, ty: Type) -> Outcome<Value> {
        let value = self.member_literal().and_then(|literal| self.resolve(&literal, ty))?;
        self.expect_type(value, ty);
        Ok(value)
    }

    /// A member may leave its type to the list that holds it.
    pub(super) fn member_literal(&mut self) -> Outcome<Literal<'t>> {
        let literal = match self.peek() {
            "[" => Literal::List(self.take(), self.list("]", Self::member_of_list)?),
            "dense" if self.is_at_dense_tensor() => self.tensor_literal()?,
            "dense" if self.peek_at(2).starts_with('"') => {
                self.expect_all(&["dense", "<"])?;
                let literal = Literal::Hex(self.take());
                self.expect(">").map(|()| literal)?
            }
            "dense_resource" => {
                return Err(self.error_at(self.peek(), "this data is not in the text; write it as `dense<..>`"));
            }
            "dense" => {
                self.expect_all(&["dense", "<"])?;
                let inner = self.member_of_list()?;
                self.expect(">")?;
                if let Literal::Token(token) = inner { Literal::Splat(token) } else { inner }
            }
            _ => {
                let is_word =
                    |token: &str| token.starts_with(|first: char| first == '-' || first.is_ascii_alphanumeric());
                Literal::Token(self.take_as("a constant", |token| is_word(token).then_some(token))?)
            }
        };
        if !self.eat(":") {
            return Ok(literal);
        }
        let ty = self.ty()?;
        self.resolve(&literal, ty).map(Literal::Typed)
    }

    fn member_of_list(&mut self) -> Outcome<Literal<'t>> {
        if self.peek().starts_with(['%', '@', '(']) {
            self.value().map(Literal::Typed)
        } else {
            self.nested(Self::member_literal)
        }
    }

    fn is_at_dense_tensor(&self) -> bool {
        let end = (2..).find(|&ahead| matches!(self.peek_at(ahead), ">" | "<" | "")).unwrap_or(0);
        self.peek_at(end + 1) == ":" && self.peek_at(end + 2) == "tensor"
    }

    /// MLIR gives a dense array two types, as in `tensor<2xf32> : !spirv.array<2 x f32>`. This reads the first.
    fn tensor_literal(&mut self) -> Outcome<Literal<'t>> {
        let literal = self.dense_literal()?;
        self.expect_all(&[":", "tensor"])?;
        let start = self.last();
        let shape = self.fixed_shape()?;
        let element = self.ty()?;
        self.expect(">")?;
        let bits = self.element_bits(&literal, &shape, element)?;
        Ok(Literal::Elements(Elements { start, element, count: shape.into_iter().map(u64::from).product(), bits }))
    }

    pub(super) fn element_bits(&self, literal: &DenseLiteral<'t>, shape: &[u32], element: Type) -> Outcome<Vec<u64>> {
        let width = self.module.number_width(element).or(self.module.scalar(element).map(Scalar::width));
        let width =
            width.filter(|width| (1..=64).contains(width)).ok_or_else(|| self.error("the elements must be numbers"))?;
        self.dense_bits(literal, shape, width, |token| self.bits_of(token, element))
    }

    fn hex_elements(&mut self, start: &'t str, ty: Type) -> Outcome<Elements<'t>> {
        let (levels, element) = self.levels(ty)?;
        let shape: Vec<_> = levels.iter().map(|level| level.count.try_into().unwrap_or(u32::MAX)).collect();
        let bits = self.element_bits(&DenseLiteral::Hex(start), &shape, element)?;
        Ok(Elements { start, element, count: shape.into_iter().map(u64::from).product(), bits })
    }

    /// The composites that `ty` is made of, outermost first, and what the last holds.
    fn levels(&mut self, mut ty: Type) -> Outcome<(Vec<Level>, Type)> {
        let mut levels = Vec::new();
        while let Some(part) = self.part_type(ty, 0).filter(|_| !self.module.type_is::<Struct>(ty)) {
            let module = &self.module;
            let shape = module.type_as::<Tensor>(ty).and_then(|tensor| module.defining_op(tensor.shape?));
            let extent = || module.constant_bits(module.operand_values(shape?).next()?);
            let Some(count) = module.member_count(ty).or_else(extent).filter(|&count| count > 0) else { break };
            self.expand(1)?;
            levels.push(Level { ty, count });
            ty = part;
        }
        Ok((levels, ty))
    }

    fn fill(&mut self, elements: &Elements<'t>, ty: Type) -> Outcome<Value> {
        let (levels, element) = self.levels(ty)?;
        let count = levels.iter().try_fold(1u64, |count, level| count.checked_mul(level.count));
        if element != elements.element || count != Some(elements.count) {
            return Err(self.error_at(elements.start, "this must have as many elements as the array, and of its type"));
        }
        let mut values: Vec<_> =
            elements.bits.iter().map(|&bits| self.module.constant_from_bits(element, bits)).collect();
        for Level { ty, count } in levels.into_iter().rev() {
            if let [all] = values[..] {
                self.expand(count)?;
                values = vec![all; count as usize];
            }
            values = values.chunks(count as usize).map(|members| self.module.constant_composite(ty, members)).collect();
        }
        Ok(values[0])
    }

    pub(super) fn resolve(&mut self, literal: &Literal<'t>, ty: Type) -> Outcome<Value> {
        let members = match *literal {
            Literal::Typed(value) => return Ok(value),
            Literal::Token("null") => return Ok(self.module.constant_null(ty)),
            Literal::Token(token) => return self.scalar(token, ty),
            Literal::Hex(token) => return self.hex_elements(token, ty).and_then(|elements| self.fill(&elements, ty)),
            Literal::Elements(ref elements) => return self.fill(elements, ty),
            Literal::Splat(token) => {
                let Some(element) = self.part_type(ty, 0) else { return self.scalar(token, ty) };
                let count =
                    if self.module.type_is::<CooperativeMatrix>(ty) { Some(1) } else { self.module.member_count(ty) };
                let count = count.filter(|_| !self.module.type_is::<Struct>(ty));
                let count =
                    count.ok_or_else(|| self.error_at(token, "one number can't fill this type; list the members"))?;
                self.expand(count)?;
                vec![self.nested(|from| from.resolve(literal, element))?; count as usize]
            }
            Literal::List(bracket, ref members) => {
                let resolve_member = |(index, member): (u32, &Literal<'t>)| match (member, self.part_type(ty, index)) {
                    (&Literal::Typed(value), _) => Ok(value),
                    (_, Some(part)) => self.resolve(member, part),
                    _ => {
                        Err(self.error_at(bracket, format!("`{}` has no member {index}", self.module.display_type(ty))))
                    }
                };
                (0..).zip(members).map(resolve_member).collect::<Outcome<_>>()?
            }
        };
        Ok(self.module.constant_composite(ty, &members))
    }

    pub(super) fn part_type(&mut self, ty: Type, index: u32) -> Option<Type> {
        self.tensor_slice(ty).or_else(|| self.module.member_type(ty, index))
    }

    fn scalar(&mut self, token: &str, ty: Type) -> Outcome<Value> {
        self.bits_of(token, ty).map(|bits| self.module.constant_from_bits(ty, bits))
    }

    fn bits_of(&self, token: &str, ty: Type) -> Outcome<u64> {
        let width = self.module.number_width(ty).filter(|width| (1..=64).contains(width));
        let (bits, advice) = match (self.module.type_as::<Float>(ty), width) {
            _ if self.module.scalar(ty) == Some(Scalar::Bool) => (token.parse::<bool>().ok().map(u64::from), ""),
            (Some(float), Some(_)) if !token.starts_with("0x") => {
                (FloatFormat::of(float).and_then(|format| format.read(token)), "; hexadecimal gives any bits")
            }
            (_, Some(width)) => (lexer::integer(token, width), ""),
            _ => (None, ""),
        };
        bits.ok_or_else(|| {
            self.error_at(token, format!("`{token:.40}` is no `{}`{advice}", self.module.display_type(ty)))
        })
    }
}
