//! Reads an op's dictionary, and the discardable attributes in it.

use super::dense::signless_named;
use super::{Outcome, Parser, lexer, offset_in};
use crate::ir::*;
use crate::text::{is_attribute_key, is_identifier};

/// What stands between an op's braces.
#[derive(Default)]
pub(super) struct Dictionary {
    /// Those of its first result.
    pub annotations: Annotations,
    pub attributes: Attributes,
}

impl<'t> Parser<'t> {
    /// Reads `{name = "x", no_contraction, acme.cost = 3}`, if it is there.
    pub(super) fn op_dict(&mut self, of: &OpDescriptor) -> Outcome<Dictionary> {
        let mut dictionary = Dictionary::default();
        if self.eat("{") {
            self.list("}", |from| from.op_entry(of, &mut dictionary))?;
        }
        Ok(dictionary)
    }

    pub(super) fn op_entry(&mut self, of: &OpDescriptor, dictionary: &mut Dictionary) -> Outcome {
        if self.is_at("\"") || is_attribute_key(self.peek(), of) {
            self.named_attribute(&mut dictionary.attributes)
        } else {
            self.annotation(&mut dictionary.annotations)
        }
    }

    pub(super) fn attribute_key(&mut self) -> Outcome<String> {
        self.take_as("a name", |key| if is_identifier(key) { Some(key.to_owned()) } else { lexer::unescape(key) })
    }

    pub(super) fn named_attribute(&mut self, attributes: &mut Attributes) -> Outcome {
        let key = self.attribute_key()?;
        if attributes.contains_key(&key) {
            return Err(self.error(format!("`{}` is given twice", self.last())));
        }
        let value = if self.eat("=") { self.nested(Self::attribute_value)? } else { AttributeValue::Unit };
        attributes.insert(key, value);
        Ok(())
    }

    pub(super) fn attribute_value(&mut self) -> Outcome<AttributeValue> {
        if self.eat("[") {
            return self.list("]", |from| from.nested(Self::attribute_value)).map(AttributeValue::Array);
        }
        if self.eat("{") {
            let mut entries = Attributes::new();
            return self
                .list("}", |from| from.named_attribute(&mut entries))
                .map(|_| AttributeValue::Dictionary(entries));
        }
        self.leaf_attribute()
    }

    fn leaf_attribute(&mut self) -> Outcome<AttributeValue> {
        let token = self.peek();
        let has_type = self.peek_at(1) == ":";
        let is_known_type = match token.strip_prefix('!') {
            Some(name) => !name.contains('.') || self.catalog.types.contains_key(name),
            None => self.starts_type(token),
        };
        if self.starts_number(token) {
            let is_float = !token.starts_with("0x") && token.contains(['.', 'e', 'E']);
            let unstated = if is_float { Scalar::Float(64) } else { Scalar::Int(64) };
            if let Some(ty) = if has_type { signless_named(self.peek_at(2)) } else { Some(unstated) } {
                self.next += if has_type { 3 } else { 1 };
                return self.scalar_from(token, ty).map(|bits| Number::new(ty, bits).into());
            }
        }
        match token {
            "unit" => self.expect(token).map(|()| AttributeValue::Unit),
            "true" | "false" => Ok((self.take() == "true").into()),
            "array" if signless_named(self.peek_at(2)).is_some_and(DenseElements::can_hold) => {
                self.dense_array().map(AttributeValue::DenseArray)
            }
            "dense" if self.is_at_plain_tensor() => self.dense_elements().map(AttributeValue::Dense),
            _ if token.starts_with('"') && !has_type => self.string().map(AttributeValue::String),
            _ if is_known_type => self.ty().map(AttributeValue::Type),
            _ => self.foreign_attribute(),
        }
    }

    /// `array<i32: 1, 2>`.
    pub(super) fn dense_array(&mut self) -> Outcome<DenseElements> {
        self.expect_all(&["array", "<"])?;
        let element = self.element_type()?;
        if self.peek() != ">" {
            self.expect(":")?;
        }
        let bits = self.list(">", |from| from.number_token().and_then(|token| from.scalar_from(token, element)))?;
        DenseElements::from_bits(element, vec![bits.len() as u32], bits).map_err(|why| self.error(why))
    }

    /// Whether the `dense<..>` that comes next has a type that [`DenseElements`] can say.
    fn is_at_plain_tensor(&self) -> bool {
        let end_from = |start: usize| (start..).find(|&ahead| matches!(self.peek_at(ahead), ">" | "")).unwrap_or(start);
        let data_end = end_from(0);
        let type_end = end_from(data_end + 1);
        let element = self.peek_at(type_end - 1).rsplit('x').next().and_then(signless_named);
        self.peek_at(data_end + 2) == "tensor"
            && (data_end + 4..type_end).all(|ahead| self.peek_at(ahead) != "<")
            && element.is_some_and(DenseElements::can_hold)
    }

    fn foreign_attribute(&mut self) -> Outcome<AttributeValue> {
        let start = self.next;
        self.skip_attribute()?;
        let tokens = &self.tokens[start..self.next];
        let is_alias = |at: usize| {
            tokens[at].starts_with(['!', '#']) && !tokens[at].contains('.') && tokens.get(at + 1) != Some(&"<")
        };
        if let Some(alias) = (0..tokens.len()).find(|&at| is_alias(at)).map(|at| tokens[at]) {
            return Err(self.error_at(alias, format!("the alias `{alias}` can't be kept here; write out what it is")));
        }
        let mut text = String::new();
        let mut end = None;
        for token in tokens {
            let offset = offset_in(self.text, token);
            if end.replace(offset + token.len()).is_some_and(|end| end != offset) {
                text.push(' ');
            }
            text.push_str(token);
        }
        Ok(AttributeValue::Foreign(ForeignAttribute(text)))
    }

    /// Steps over one of MLIR's attributes or types: words with brackets after them, joined by `:`, `::` or `->`.
    pub(super) fn skip_attribute(&mut self) -> Outcome {
        let mut is_first = true;
        loop {
            let token = self.peek();
            let is_marked = token.len() > 1 && token.starts_with(['#', '!', '@', '"']) || self.starts_number(token);
            let is_word = is_identifier(token)
                && (!is_first
                    || matches!(self.peek_at(1), "<" | "(" | "[")
                    || matches!(token, "index" | "none" | "true" | "false" | "unit")
                    || self.starts_type(token));
            is_first = false;
            if is_marked || is_word {
                self.take();
            } else if !matches!(token, "(" | "[" | "{") {
                return Err(self.expected("an attribute"));
            } else {
                self.skip_brackets()?;
            }
            while matches!(self.peek(), "<" | "(" | "[") {
                self.skip_brackets()?;
            }
            if self.eat(":") {
                self.eat(":");
            } else if !self.eat("->") {
                return Ok(());
            }
        }
    }

    /// Steps from an opening bracket to just after its partner. A `<` or `>` that has none is a comparison.
    pub(super) fn skip_brackets(&mut self) -> Outcome {
        let start = self.peek();
        let mut closers = Vec::new();
        loop {
            match self.take() {
                "(" => closers.push(")"),
                "[" => closers.push("]"),
                "{" => closers.push("}"),
                "<" if self.peek() != "=" => closers.push(">"),
                ">" if closers.last() != Some(&">") => {}
                "" => return Err(self.error_at(start, format!("this `{start}` is not closed"))),
                found @ (")" | "]" | "}" | ">") if closers.pop() != Some(found) => {
                    return Err(self.error(format!("this `{found}` closes nothing")));
                }
                _ => {}
            }
            if closers.is_empty() {
                return Ok(());
            }
        }
    }
}
