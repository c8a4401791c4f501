//! Writes text. This file has the tokens and arguments that ops and types are made of.

mod module;
mod op;
mod types;

use crate::builtin::Decoration;
use crate::ir::*;
use std::collections::HashMap;
use std::fmt::{self, Display, Write};

/// Writes the text of an op, for its `print`. Spaces between tokens are put in for you.
pub struct Printer<'m> {
    module: &'m Module,
    out: String,
    /// How each value, block and aliased type is referred to, with its sigil.
    labels: HashMap<Subject, String>,
    /// In a message, types are cut short after this many bytes.
    limit: usize,
}

impl Module {
    /// The text of a type, for a message. A very long one is cut short.
    pub fn display_type(&self, ty: Type) -> String {
        let mut out = Printer { limit: 160, ..Printer::new(self) };
        out.ty(ty);
        out.out
    }
}

impl Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&module::print(self))
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl<'m> Printer<'m> {
    fn new(module: &'m Module) -> Self {
        Self { module, out: String::new(), labels: HashMap::new(), limit: usize::MAX }
    }

    /// The module that is being printed.
    pub fn module(&self) -> &'m Module {
        self.module
    }

    fn raw(&mut self, text: impl Display) -> &mut Self {
        write!(self.out, "{text}").expect("a string takes any text");
        self
    }

    /// Writes `text`, after a space unless a bracket has just opened.
    pub fn word(&mut self, text: impl Display) -> &mut Self {
        if !self.out.is_empty() && !self.out.ends_with(['<', '(', '[', '{', ' ', '\n']) {
            self.out.push(' ');
        }
        self.raw(text)
    }

    /// Writes punctuation or a keyword, spaced as MLIR would.
    pub fn token(&mut self, token: &str) -> &mut Self {
        let follows_operator = self.out.ends_with([':', ',', '=']) || self.out.ends_with("->");
        match token {
            "," | ")" | "]" | ">" | "}" => self.raw(token),
            "(" | "[" | "<" if !follows_operator => self.raw(token),
            _ => self.word(token),
        }
    }

    /// Writes each item, with commas between.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            print(if index > 0 { self.token(",") } else { self }, item);
        }
        self
    }

    /// Writes `text` in quotes, with escapes.
    pub fn string(&mut self, text: &str) -> &mut Self {
        self.word('"');
        for c in text.chars() {
            match c {
                '\\' => self.raw("\\\\"),
                _ if c == '"' || c.is_ascii_control() => self.raw(format_args!("\\{:02X}", c as u32)),
                _ => self.raw(c),
            };
        }
        self.raw('"')
    }

    /// Writes a use of `value`.
    pub fn value(&mut self, value: Value) -> &mut Self {
        if !self.labels.contains_key(&value.into()) && self.is_literal(value) {
            return self.word("(").literal(value).token(")");
        }
        let label = self.label(value).to_owned();
        self.word(label)
    }

    /// The label of something that isn't where it should be can't be parsed, and says why.
    pub(crate) fn label(&self, subject: impl Into<Subject>) -> &str {
        self.labels.get(&subject.into()).map_or("<<not in scope>>", String::as_str)
    }

    /// Writes the type of `value`.
    pub fn type_of(&mut self, value: Value) -> &mut Self {
        self.ty(self.module.type_of(value))
    }

    fn block(&mut self, block: Block) -> &mut Self {
        let label = self.label(block).to_owned();
        self.word(label)
    }

    /// Writes `^block`, or `^block(%a, %b : A, B)`.
    pub fn successor(&mut self, successor: &Successor) -> &mut Self {
        let arguments = || successor.arguments.iter().copied();
        self.block(successor.block);
        if !successor.arguments.is_empty() {
            self.token("(").list(arguments(), Self::value).token(":").list(arguments(), Self::type_of).token(")");
        }
        self
    }

    /// Writes the argument that `op` declares at `index`, as `$name` in a format would.
    pub fn argument(&mut self, op: Op, index: usize) -> &mut Self {
        self.bare(&self.module.descriptor(op).arguments[index].kind, self.module.argument_operands(op, index))
    }

    /// Writes an enum argument as `"Case", parameter, ..`.
    pub fn quoted_enum(&mut self, op: Op, index: usize) -> &mut Self {
        let mut from = Cursor::new(self.module, self.module.argument_operands(op, index));
        let Kind::Enum(descriptor) = self.module.descriptor(op).arguments[index].kind.item() else {
            return self.argument(op, index);
        };
        let word = from.word();
        self.string(&descriptor.names(word));
        descriptor.parameters(word).fold(self, |out, kind| out.token(",").kind(kind, &mut from))
    }

    /// Writes an argument with no brackets around a list, and nothing for one that is absent.
    fn bare(&mut self, kind: &Kind, operands: &[Operand]) -> &mut Self {
        self.items(kind.item(), &mut Cursor::new(self.module, operands))
    }

    fn items(&mut self, kind: &Kind, from: &mut Cursor<'_>) -> &mut Self {
        let mut is_first = true;
        while !from.take_end() {
            if std::mem::take(&mut is_first) { &mut *self } else { self.token(",") }.kind(kind, from);
        }
        self
    }

    /// Writes an argument in the form that needs no context to read.
    fn kind(&mut self, kind: &Kind, from: &mut Cursor<'_>) -> &mut Self {
        match kind {
            Kind::Optional(_) if from.take_end() => self.word("none"),
            Kind::Optional(inner) => self.items(inner, from),
            Kind::Variadic(inner) => self.word("[").items(inner, from).token("]"),
            Kind::Tuple(kinds) => self.word("(").list(*kinds, |out, kind| out.kind(kind, from)).token(")"),
            Kind::Value(_) => self.value(Attribute::read(from)),
            Kind::Type => self.ty(Attribute::read(from)),
            Kind::Word => self.word(from.word()),
            Kind::Flag => self.word(from.word() != 0),
            Kind::Float => self.float(Number::new(Scalar::Float(32), from.word().into())),
            Kind::Wide => self.word(<u64 as Attribute>::read(from)),
            Kind::String => self.string(&<String as Attribute>::read(from)),
            Kind::Block => self.block(Attribute::read(from)),
            Kind::Successor => self.successor(&Attribute::read(from)),
            Kind::Enum(descriptor) => {
                let word = from.word();
                self.word("<").word(descriptor.names(word));
                descriptor.parameters(word).fold(self, |out, kind| out.token(",").kind(kind, from)).token(">")
            }
            Kind::EnumId(descriptor) => {
                let value = Attribute::read(from);
                match self.plain_case(descriptor, value) {
                    Some(word) => self.word("<").word(descriptor.names(word)).token(">"),
                    None => self.value(value),
                }
            }
        }
    }

    fn plain_case(&self, descriptor: &EnumDescriptor, value: Value) -> Option<u32> {
        self.plain_word(value).filter(|&word| descriptor.is_plain(word))
    }

    /// The number in `value`, if it is just what `Module::constant` gives for that `u32`.
    fn plain_word(&self, value: Value) -> Option<u32> {
        let (module, ty) = (self.module, self.module.type_of(value));
        let is_i32 = module.type_as(ty) == Some(crate::builtin::types::Integer { width: 32, signed: false });
        let is_number = module.defined_by::<crate::builtin::Constant>(value).is_some() && self.is_literal(value);
        module
            .constant_bits(value)
            .filter(|_| is_i32 && is_number && !self.labels.contains_key(&ty.into()))
            .map(|bits| bits as u32)
    }

    /// Only bits are exact for a NaN, an infinity or a format that Rust lacks.
    fn float(&mut self, number: Number) -> &mut Self {
        let text = match number.float().filter(|float| float.is_finite()) {
            Some(float) if number.ty.width() == 32 => format!("{:?}", float as f32),
            Some(float) => format!("{float:?}"),
            None => return self.word(format_args!("{:#X}", number.bits)),
        };
        // MLIR takes a number with no point for an integer.
        self.word(if text.contains('.') { text } else { text.replace('e', ".0e") })
    }

    /// Writes the names and decorations of the result of `op`, if it has any that its label doesn't show.
    pub fn attr_dict(&mut self, op: Op) -> &mut Self {
        match self.module.result(op) {
            Some(result) => self.dict_of(result),
            None => self,
        }
    }

    fn dict_of(&mut self, subject: impl Into<Subject> + Copy) -> &mut Self {
        let Annotations { names, decorations } = self.module.annotations(subject.into());
        let label = self.label(subject);
        let is_in_label = !label.starts_with('^') && super::is_identifier(&label[1..]);
        self.dict(&names[usize::from(is_in_label)..], decorations)
    }

    fn dict(&mut self, names: &[StringId], decorations: &[Vec<Operand>]) -> &mut Self {
        if names.is_empty() && decorations.is_empty() {
            return self;
        }
        self.word("{").list(names, |out, &name| out.name(name));
        if !names.is_empty() && !decorations.is_empty() {
            self.token(",");
        }
        self.list(decorations, |out, decoration| out.decoration(decoration, true)).token("}")
    }

    fn name(&mut self, name: StringId) -> &mut Self {
        let name = self.module.string(name);
        self.word("name =").string(name)
    }

    /// `array_stride = 4 : i32` in a dictionary, and `ArrayStride=4` in a type.
    fn decoration(&mut self, operands: &[Operand], in_dict: bool) -> &mut Self {
        let mut from = Cursor::new(self.module, operands);
        let case = Decoration::DESCRIPTOR.known_case(from.word());
        self.word(if in_dict { snake_case(case.name) } else { case.name.to_owned() });
        match case.parameters {
            [] => self,
            [Kind::Word] if in_dict => self.word(format_args!("= {} : i32", from.word())),
            [Kind::Word] => self.raw(format_args!("={}", from.word())),
            [Kind::Enum(descriptor)] if operands.len() == 2 => self.token("=").string(&descriptor.names(from.word())),
            [kind] => self.token("=").kind(kind, &mut from),
            kinds => self.token("=").kind(&Kind::Tuple(kinds), &mut from),
        }
    }
}

/// `FPRoundingMode` becomes `fp_rounding_mode`.
fn snake_case(name: &str) -> String {
    let (bytes, mut snake) = (name.as_bytes(), String::new());
    for (at, byte) in bytes.iter().enumerate() {
        let starts_word =
            |before: u8| !before.is_ascii_uppercase() || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
        if at > 0 && byte.is_ascii_uppercase() && starts_word(bytes[at - 1]) {
            snake.push('_');
        }
        snake.push(byte.to_ascii_lowercase().into());
    }
    snake
}
