//! Writes types, and the constants that are short enough to write in place.

use super::Printer;
use crate::builtin::types::*;
use crate::builtin::{Constant, ConstantComposite, ConstantNull, Decoration};
use crate::ir::*;
use crate::text::is_identifier;

impl Printer<'_> {
    /// Writes a type. It recurses only a few levels, because a large type has an alias.
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        match self.labels.get(&ty.into()).cloned() {
            Some(alias) => self.word(alias),
            None if self.out.len() > self.limit => self.word(".."),
            None => self.type_in_full(ty),
        }
    }

    pub(super) fn type_in_full(&mut self, ty: Type) -> &mut Self {
        let module = self.module;
        let Annotations { names, decorations } = module.annotations(ty.into());
        let (mut names, mut decorations) = (&names[..], &decorations[..]);
        if let Some(Integer { width: width @ 2.., signed }) = module.type_as(ty) {
            self.word(format_args!("{}i{width}", if signed { "s" } else { "" }));
        } else if let Some(scalar @ (Scalar::Bool | Scalar::Float(_))) = module.scalar(ty) {
            self.word(format_args!("{}{}", if scalar == Scalar::Bool { 'i' } else { 'f' }, scalar.width()));
        } else if let Some(Vector { element, count }) = module.type_as(ty) {
            self.word(format_args!("vector<{count}x"));
            let joint = self.out.len();
            self.ty(element).token(">").out.remove(joint);
        } else if let Some(Array { element, length }) = module.type_as(ty) {
            self.word("!spirv.array<");
            match self.plain_word(length) {
                Some(length) => self.word(length),
                None => self.value(length),
            };
            self.word("x").ty(element).stride(&mut decorations).token(">");
        } else if let Some(RuntimeArray { element }) = module.type_as(ty) {
            self.word("!spirv.rtarray<").ty(element).stride(&mut decorations).token(">");
        } else if let Some(Pointer { storage_class, pointee }) = module.type_as(ty) {
            self.word("!spirv.ptr<").ty(pointee).token(",").word(storage_class.name()).token(">");
        } else if let Some(Struct { members }) = module.type_as(ty) {
            self.word("!spirv.struct<");
            if let [name, rest @ ..] = names
                && is_identifier(module.string(*name))
            {
                self.word(module.string(*name)).token(",");
                names = rest;
            }
            self.word("(")
                .list((0..).zip(members), |out, (index, member)| out.ty(member).member(Subject::Member(ty, index)))
                .token(")");
            std::mem::take(&mut decorations)
                .iter()
                .fold(&mut *self, |out, each| out.token(",").decoration(each, false))
                .token(">");
        } else {
            self.declared_type(ty);
        }
        self.dict(names, decorations)
    }

    fn stride(&mut self, decorations: &mut &[Vec<Operand>]) -> &mut Self {
        match take_first(decorations, Decoration::ArrayStride(0)) {
            Some(stride) => self.raw(format_args!(", stride={stride}")),
            None => self,
        }
    }

    /// `[4, NonWritable, name = "x"]`, where the number is the offset.
    fn member(&mut self, member: Subject) -> &mut Self {
        let annotations = self.module.annotations(member);
        if *annotations == Annotations::default() {
            return self;
        }
        let mut decorations = &annotations.decorations[..];
        self.word("[");
        if let Some(offset) = take_first(&mut decorations, Decoration::Offset(0)) {
            self.word(offset).token(",");
        }
        decorations.iter().fold(&mut *self, |out, decoration| out.decoration(decoration, false).token(","));
        annotations.names.iter().fold(&mut *self, |out, &name| out.name(name).token(","));
        self.out.pop();
        self.token("]")
    }

    fn declared_type(&mut self, ty: Type) {
        let descriptor = self.module.type_descriptor(ty);
        let mut from = Cursor::new(self.module, self.module.type_operands(ty));
        self.word('!').raw(descriptor.name);
        if let Some(format) = descriptor.format {
            let fields: Vec<_> = descriptor.fields.iter().map(|field| from.skip(&field.kind)).collect();
            self.format(format, descriptor.fields, &fields, None);
        } else if !descriptor.fields.is_empty() {
            self.token("<").list(descriptor.fields, |out, field| out.kind(&field.kind, &mut from)).token(">");
        }
    }

    /// Whether `value` is a plain scalar, a null, or a vector of plain scalars.
    pub(super) fn is_literal(&self, value: Value) -> bool {
        let module = self.module;
        let plain = |value: Value| {
            let op = module.defining_op(value).filter(|&op| module.is_interned(op));
            op.filter(|&op| {
                *module.annotations(value.into()) == Annotations::default() && module.broken_rules(op).is_empty()
            })
        };
        let is_scalar = |op| !matches!(module.kind(op), ConstantComposite::KIND | ConstantNull::KIND);
        plain(value).is_some_and(|op| {
            let is_dense = || module.operand_values(op).all(|member| plain(member).is_some_and(is_scalar));
            module.kind(op) != ConstantComposite::KIND || module.type_is::<Vector>(module.type_of(value)) && is_dense()
        })
    }

    /// What follows `spirv.Constant`, for a valid constant.
    pub(super) fn literal(&mut self, value: Value) -> &mut Self {
        let module = self.module;
        let Some(op) = module.defining_op(value) else { return self };
        match module.kind(op) {
            ConstantNull::KIND => self.word("null"),
            ConstantComposite::KIND if self.is_literal(value) => {
                self.word("dense<[").list(module.operand_values(op), Self::scalar).raw("]>")
            }
            ConstantComposite::KIND => self.word("[").list(module.operand_values(op), Self::value).token("]"),
            Constant::KIND => self.scalar(value),
            _ if self.labels.contains_key(&module.type_of(value).into()) => self.scalar(value),
            _ => return self.scalar(value),
        };
        self.token(":").type_of(value)
    }

    fn scalar(&mut self, value: Value) -> &mut Self {
        match self.module.constant_number(value) {
            Some(Number { ty: Scalar::Bool, bits }) => self.word(bits != 0),
            Some(number @ Number { ty: Scalar::Int(_), .. }) => self.word(number.signed()),
            Some(number) => self.float(number),
            None => self.word(format_args!("{:#X}", self.module.constant_bits(value).unwrap_or(0))),
        }
    }
}

/// Takes the first of `decorations` if it is the same case as `wanted`, and gives its parameter.
fn take_first(decorations: &mut &[Vec<Operand>], wanted: Decoration) -> Option<u32> {
    match decorations.first()?[..] {
        [Operand::Word(word), Operand::Word(parameter)] if word == wanted.word() => {
            decorations.split_off_first().map(|_| parameter)
        }
        _ => None,
    }
}
