//! Reads arguments by their kinds.

use super::{Outcome, Parser, dense, lexer};
use crate::catalog::unknown;
use crate::ir::*;

impl Parser<'_> {
    /// Reads `^block`, or `^block(%a, %b : A, B)`.
    pub fn successor(&mut self) -> Outcome<Successor> {
        let mut successor = Successor::from(self.block()?);
        if self.eat("(") {
            successor.arguments = self.list(":", Self::value)?;
            self.types_of(&successor.arguments)?;
            self.expect(")")?;
        }
        Ok(successor)
    }

    /// Reads `"Case"`.
    pub fn quoted_case<E: EnumHandle>(&mut self) -> Outcome<E> {
        let word = self.quoted_word(E::DESCRIPTOR)?;
        E::from_word(word).ok_or_else(|| self.error("this case needs parameters"))
    }

    /// Reads `Case`.
    pub fn bare_case<E: EnumHandle>(&mut self) -> Outcome<E> {
        let word = self.bare_word(E::DESCRIPTOR)?;
        E::from_word(word).ok_or_else(|| self.error("this case needs parameters"))
    }

    pub(super) fn quoted_word(&mut self, descriptor: &EnumDescriptor) -> Outcome<u32> {
        let names = self.string()?;
        let parts = names.splitn(if descriptor.is_bits { usize::MAX } else { 1 }, '|');
        parts.map(|name| self.case_named(descriptor, name.trim())).try_fold(0, |all, word| Ok(all | word?))
    }

    pub(super) fn bare_word(&mut self, descriptor: &EnumDescriptor) -> Outcome<u32> {
        let mut word = 0;
        loop {
            let name = self.take_as(format_args!("a `{}`", descriptor.name), |name| {
                name.bytes().next().is_some_and(crate::text::is_word_byte).then_some(name)
            })?;
            word |= self.case_named(descriptor, name)?;
            if !(descriptor.is_bits && self.eat("|")) {
                return Ok(word);
            }
        }
    }

    fn case_named(&self, descriptor: &EnumDescriptor, name: &str) -> Outcome<u32> {
        let names = descriptor.cases.iter().map(|case| descriptor.spelling(case));
        descriptor.spelt(name).map(|case| case.word).ok_or_else(|| self.error(unknown(descriptor.name, name, names)))
    }

    /// Adds `word`, and reads the parameters of its cases, each after a comma.
    pub(super) fn parameters(&mut self, descriptor: &EnumDescriptor, word: u32, out: &mut Vec<Operand>) -> Outcome {
        out.push(Operand::Word(word));
        descriptor.parameters(word).try_for_each(|kind| self.expect(",").and_then(|()| self.kind(kind, out)))
    }

    /// Whether the token at `ahead` can start a `kind`.
    pub(super) fn starts(&self, kind: &Kind, ahead: usize) -> bool {
        let token = self.peek_at(ahead);
        let is_value = token.starts_with(['%', '@', '(']);
        let starts = match kind {
            Kind::Value(_) => is_value,
            Kind::EnumId(_) => is_value || token == "<",
            Kind::Enum(_) => token == "<",
            Kind::Type => self.starts_type(token),
            Kind::Word | Kind::Wide | Kind::Float | Kind::Number(_) => self.starts_number(token),
            Kind::Struct(of) => token.strip_prefix('#') == Some(of.name),
            Kind::Dense => token == "dense",
            Kind::Flag => matches!(token, "true" | "false"),
            Kind::String => token.starts_with('"'),
            Kind::Block | Kind::Successor => token.starts_with('^'),
            Kind::Optional(inner) | Kind::Array(inner, ItemCount::AtMostOne) => {
                token == "none" || self.starts(inner, ahead)
            }
            Kind::Variadic(_) | Kind::Array(..) => token == "[",
            Kind::Tuple(_) => token == "(",
        };
        starts && (ahead > 0 || !self.is_at_line_start())
    }

    pub(super) fn starts_type(&self, token: &str) -> bool {
        token.starts_with('!')
            || matches!(token, "vector" | "bf16")
            || super::types::scalar_named(token).is_some()
            || self.catalog.keywords.contains_key(token)
    }

    pub(super) fn starts_number(&self, token: &str) -> bool {
        token.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
    }

    /// Reads an argument with no brackets around a list, and nothing for one that is absent.
    pub(super) fn bare(&mut self, kind: &Kind) -> Outcome<Vec<Operand>> {
        let mut out = Vec::new();
        if !kind.can_be_empty() || self.starts(kind.item(), 0) {
            self.kind(kind.item(), &mut out)?;
            while matches!(kind, Kind::Variadic(_)) && self.starts(kind.item(), 1) && self.eat(",") {
                self.kind(kind.item(), &mut out)?;
            }
        }
        out.extend(kind.can_be_empty().then_some(Operand::End));
        Ok(out)
    }

    /// Reads an argument in the form that needs no context.
    pub(super) fn kind(&mut self, kind: &Kind, out: &mut Vec<Operand>) -> Outcome {
        let operand = match kind {
            Kind::Optional(_) if self.eat("none") => Operand::End,
            Kind::Optional(inner) => self.kind(inner, out).map(|()| Operand::End)?,
            Kind::Variadic(inner) => {
                self.expect("[")?;
                self.list("]", |from| from.kind(inner, out)).map(|_| Operand::End)?
            }
            Kind::Tuple(kinds) => return self.bracketed(["(", ")"], kinds.iter(), out),
            Kind::Type => Operand::Type(self.ty()?),
            Kind::Array(item, length) => return self.array(item, *length, out),
            Kind::Struct(of) => return self.struct_attribute(of, out),
            _ => return self.leaf(kind, out),
        };
        out.push(operand);
        Ok(())
    }

    fn array(&mut self, item: &Kind, length: ItemCount, out: &mut Vec<Operand>) -> Outcome {
        let start = out.len();
        let count = match length {
            ItemCount::AtMostOne if self.eat("none") => 0,
            ItemCount::AtMostOne => self.kind(item, out).map(|()| 1)?,
            _ => self.expect("[").and_then(|()| self.list("]", |from| from.kind(item, out)))?.len(),
        };
        match length {
            ItemCount::Exactly(wanted) if count != wanted => {
                return Err(self.error(format!("this list must have {wanted} items, but has {count}")));
            }
            ItemCount::Exactly(_) => {}
            _ => out.insert(start, Operand::Word(count as u32)),
        }
        Ok(())
    }

    /// `#acme.tile<rows = 4, order = [1, 0]>`, with the fields in any order. An `Option` may be left out.
    fn struct_attribute(&mut self, of: &StructDescriptor, out: &mut Vec<Operand>) -> Outcome {
        self.expect_all(&[&format!("#{}", of.name), "<"])?;
        let mut fields = vec![None; of.fields.len()];
        self.list(">", |from| {
            let key = from.attribute_key()?;
            let names = || of.fields.iter().map(|field| field.name);
            let index =
                names().position(|name| name == key).ok_or_else(|| from.error(unknown("field", &key, names())))?;
            if fields[index].is_some() {
                return Err(from.error(format!("`{key}` is given twice")));
            }
            from.expect("=")?;
            from.kind(&of.fields[index].kind, fields[index].insert(Vec::new()))
        })?;
        for (field, slots) in of.fields.iter().zip(fields) {
            let absent = || matches!(field.kind, Kind::Array(_, ItemCount::AtMostOne)).then(|| vec![Operand::Word(0)]);
            out.extend(slots.or_else(absent).ok_or_else(|| self.error(format!("`{}` is missing", field.name)))?);
        }
        Ok(())
    }

    fn leaf(&mut self, kind: &Kind, out: &mut Vec<Operand>) -> Outcome {
        match kind {
            Kind::Word => out.push(Operand::Word(self.integer(32)? as u32)),
            Kind::Flag => {
                out.push(Operand::Word(self.take_as("`true` or `false`", |token| token.parse::<bool>().ok())?.into()))
            }
            Kind::Float => out.push(Operand::Word(self.take_as("an `f32`", lexer::single)? as u32)),
            Kind::Wide => {
                self.integer(64).map(|bits| out.extend([bits as u32, (bits >> 32) as u32].map(Operand::Word)))?
            }
            Kind::Number(ty) => {
                let bits =
                    self.take_as(format_args!("a number of the type `{ty}`"), |token| dense::number_bits(token, *ty))?;
                out.extend(ty.words(bits));
            }
            Kind::Dense => {
                let dense = self.dense_elements()?;
                let mut writer = Writer::new(&mut self.module);
                Attribute::write(&dense, &mut writer);
                out.extend(writer.operands);
            }
            Kind::String => out.push(Operand::String(self.name()?)),
            Kind::Block => out.push(Operand::Block(self.block()?)),
            Kind::Successor => {
                let Successor { block, arguments } = self.successor()?;
                out.extend([Operand::Edge(block)].into_iter().chain(arguments.into_iter().map(Operand::Passed)));
            }
            Kind::Enum(descriptor) => {
                self.expect("<")?;
                let word = self.bare_word(descriptor)?;
                // MLIR puts the parameters after the bracket.
                let is_closed = self.eat(">");
                self.parameters(descriptor, word, out)?;
                if !is_closed {
                    self.expect(">")?;
                }
            }
            Kind::EnumId(descriptor) if self.eat("<") => {
                let word = self.bare_word(descriptor)?;
                out.push(Operand::Value(self.module.constant(word)));
                self.expect(">")?;
            }
            _ => out.push(Operand::Value(self.value()?)),
        }
        Ok(())
    }

    pub(super) fn bracketed<'k>(
        &mut self,
        [open, close]: [&str; 2],
        kinds: impl Iterator<Item = &'k Kind>,
        out: &mut Vec<Operand>,
    ) -> Outcome {
        self.expect(open)?;
        for (index, kind) in kinds.enumerate() {
            if index > 0 {
                self.expect(",")?;
            }
            self.kind(kind, out)?;
        }
        self.expect(close)
    }

    pub(super) fn name(&mut self) -> Outcome<StringId> {
        self.string().map(|name| self.module.intern_string(&name))
    }
}
