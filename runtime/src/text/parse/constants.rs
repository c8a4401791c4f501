//! Reads constants. Their type comes last, so the text is first read as a tree.

use super::{Outcome, Parser, lexer};
use crate::builtin::types::{CooperativeMatrix, Float, Struct};
use crate::ir::*;
use crate::text::float::FloatFormat;

enum Literal<'t> {
    /// A number, `true`, `false` or `null`.
    Token(&'t str),
    /// `dense<1>`: the same number in every component.
    Splat(&'t str),
    /// The opening bracket, and the members.
    List(&'t str, Vec<Literal<'t>>),
    Typed(Value),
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

    /// A member may leave its type to the list that holds it.
    fn member_literal(&mut self) -> Outcome<Literal<'t>> {
        let literal = match self.peek() {
            "[" => Literal::List(self.take(), self.list("]", Self::member_of_list)?),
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
        let is_dense = !matches!(literal, Literal::Token(_));
        let ty = if is_dense && self.eat("tensor") { self.array_after_tensor()? } else { self.ty()? };
        self.resolve(&literal, ty).map(Literal::Typed)
    }

    fn member_of_list(&mut self) -> Outcome<Literal<'t>> {
        if self.peek().starts_with(['%', '@', '(']) {
            self.value().map(Literal::Typed)
        } else {
            self.nested(Self::member_literal)
        }
    }

    /// MLIR gives a dense array two types, as in `tensor<2xf32> : !spirv.array<2 x f32>`.
    fn array_after_tensor(&mut self) -> Outcome<Type> {
        let start = self.last();
        let mut shape = Vec::new();
        self.expect("<")?;
        while self.is_at_count() {
            shape.push(self.count()?);
        }
        let element = self.ty()?;
        self.expect_all(&[">", ":"])?;
        let array = self.ty()?;
        let inner = |ty, count: u32| {
            self.module.member_type(ty, 0).filter(|_| self.module.member_count(ty) == Some(count.into()))
        };
        match shape.into_iter().try_fold(array, inner) {
            Some(innermost) if innermost == element => Ok(array),
            _ => Err(self.error_at(start, "this must have the shape and the element type of the array")),
        }
    }

    fn resolve(&mut self, literal: &Literal<'t>, ty: Type) -> Outcome<Value> {
        let members = match *literal {
            Literal::Typed(value) => return Ok(value),
            Literal::Token("null") => return Ok(self.module.constant_null(ty)),
            Literal::Token(token) => return self.scalar(token, ty),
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

    fn part_type(&mut self, ty: Type, index: u32) -> Option<Type> {
        self.tensor_slice(ty).or_else(|| self.module.member_type(ty, index))
    }

    fn scalar(&mut self, token: &str, ty: Type) -> Outcome<Value> {
        let width = self.module.number_width(ty).filter(|width| (1..=64).contains(width));
        let (bits, advice) = match (self.module.type_as::<Float>(ty), width) {
            _ if self.module.scalar(ty) == Some(Scalar::Bool) => (token.parse::<bool>().ok().map(u64::from), ""),
            (Some(float), Some(_)) if !token.starts_with("0x") => {
                (FloatFormat::of(float).and_then(|format| format.read(token)), "; hexadecimal gives any bits")
            }
            (_, Some(width)) => (lexer::integer(token, width), ""),
            _ => (None, ""),
        };
        let bits = bits.ok_or_else(|| {
            self.error_at(token, format!("`{token:.40}` is no `{}`{advice}", self.module.display_type(ty)))
        })?;
        Ok(self.module.constant_from_bits(ty, bits))
    }
}
