//! Writes text. This file has the tokens and arguments that ops and types are made of.

mod annotations;
mod attributes;
mod constants;
mod function;
mod lossless;
mod mlir;
mod module;
mod op;
mod region;
mod types;

pub use mlir::MlirText;

use super::float::FloatFormat;
use crate::ir::*;
use std::collections::HashMap;
use std::fmt::{self, Display, Write};

/// Writes the text of an op or a type, for its `print`. Spaces between tokens are put in for you.
pub struct Printer<'m> {
    module: &'m Module,
    out: String,
    /// How each value, block and aliased type is referred to, with its sigil.
    labels: HashMap<Subject, String>,
    /// The local labels of the constants and globals that the current function uses.
    borrowed: HashMap<Value, String>,
    progress: op::Progress,
    /// The ops with regions that have been written in the generic form, so that nested ones aren't tried again.
    declined: hashbrown::HashSet<Op>,
    /// A copy of the module, once a hook has needed one to change.
    scratch: Option<Box<Module>>,
    /// It is there when only what MLIR reads may be written.
    mlir: Option<mlir::Limits>,
    /// In a message, types are cut short after this many bytes.
    limit: usize,
    /// The types that are being written, outermost first.
    open_types: Vec<Type>,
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
        f.write_str(&module::ModuleWriter::new(Printer::new(self)).module())
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl<'m> Printer<'m> {
    fn new(module: &'m Module) -> Self {
        let labels = HashMap::new();
        let borrowed = HashMap::new();
        Self {
            module,
            out: String::new(),
            labels,
            borrowed,
            progress: op::Progress::default(),
            declined: hashbrown::HashSet::new(),
            scratch: None,
            mlir: None,
            limit: usize::MAX,
            open_types: Vec::new(),
        }
    }

    /// The module that is being printed.
    pub fn module(&self) -> &'m Module {
        self.module
    }

    /// Has the op written in the generic form after all, because its own form would lose something.
    pub fn decline(&mut self) {
        self.progress.has_declined = true;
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
        self.word(Quoted(text))
    }

    /// Writes a use of `value`.
    pub fn value(&mut self, value: Value) -> &mut Self {
        match self.borrowed.get(&value).cloned() {
            Some(label) => self.word(label),
            None if !self.labels.contains_key(&value.into()) && self.is_literal(value) => {
                self.refuse(|| "a constant in this place, such as a global's initializer".to_owned());
                self.word("(").literal(value).token(")")
            }
            None => self.label(value),
        }
    }

    /// The label of something that isn't where it should be can't be parsed, and says why.
    fn label(&mut self, subject: impl Into<Subject>) -> &mut Self {
        let label = self.labels.get(&subject.into()).cloned();
        if label.is_none() {
            self.refuse(|| "a use of something that is out of scope there".to_owned());
        }
        self.word(label.as_deref().unwrap_or("<<not in scope>>"))
    }

    /// Whether the label of `subject` spells out `name`.
    pub(crate) fn is_labelled(&self, subject: impl Into<Subject>, name: &str) -> bool {
        self.labels.get(&subject.into()).is_some_and(|label| label.get(1..) == Some(&label_text(name)))
    }

    /// Types and decorations may come before a function's local labels do, so they use none.
    fn outside_function(&mut self, print: impl FnOnce(&mut Self)) -> &mut Self {
        let borrowed = std::mem::take(&mut self.borrowed);
        print(self);
        self.borrowed = borrowed;
        self
    }

    /// Writes the type of `value`.
    pub fn type_of(&mut self, value: Value) -> &mut Self {
        self.ty(self.module.type_of(value))
    }

    /// Writes `^block`, or `^block(%a, %b : A, B)`.
    pub fn successor(&mut self, successor: &Successor) -> &mut Self {
        let arguments = || successor.arguments.iter().copied();
        self.label(successor.block);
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
        self.enum_between(op, index, ["\"", "\""])
    }

    /// Writes an enum argument as `["Case"], parameter, ..`, and gives the parameters that have types in text.
    pub fn bracketed_enum(&mut self, op: Op, index: usize) -> Vec<Value> {
        let module = self.enum_between(op, index, ["[\"", "\"]"]).module;
        let kind = module.descriptor(op).arguments[index].kind.item();
        super::typed_parameters(module, kind, module.argument_operands(op, index))
    }

    fn enum_between(&mut self, op: Op, index: usize, [open, close]: [&str; 2]) -> &mut Self {
        let mut from = Cursor::new(self.module, self.module.argument_operands(op, index));
        let Kind::Enum(descriptor) = self.module.descriptor(op).arguments[index].kind.item() else {
            return self.argument(op, index);
        };
        let word = from.word();
        let names = self.cases(descriptor, word);
        self.word(format_args!("{open}{names}{close}")).parameters(descriptor, word, &mut from)
    }

    /// The names of the cases that `word` stands for, with bars between.
    fn cases(&mut self, descriptor: &EnumDescriptor, word: u32) -> String {
        descriptor.cases_in(word).map(|case| self.case_name(descriptor, case)).collect::<Vec<_>>().join("|")
    }

    fn parameters(&mut self, descriptor: &EnumDescriptor, word: u32, from: &mut Cursor<'_>) -> &mut Self {
        if descriptor.parameters(word).any(|kind| matches!(kind, Kind::EnumId(_))) {
            self.refuse(|| format!("a scope as a parameter of `{}`", descriptor.name));
        }
        descriptor.parameters(word).fold(self, |out, kind| out.token(",").kind(kind, from))
    }

    /// Writes an argument with no brackets around a list, and nothing for one that is absent.
    fn bare(&mut self, kind: &Kind, operands: &[Operand]) -> &mut Self {
        let mut from = Cursor::new(self.module, operands);
        match (kind.item(), operands) {
            // MLIR has the alignment as an attribute of its own.
            (Kind::Enum(descriptor), [Operand::Word(_), ..]) if descriptor.name == "MemoryAccess" => {
                let word = from.word();
                let names = self.cases(descriptor, word);
                self.word("<").word(names).token(">").parameters(descriptor, word, &mut from)
            }
            (item, _) => self.items(item, &mut from),
        }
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
            Kind::Float => self.float(Some(FloatFormat::SINGLE), from.word().into()),
            Kind::Wide => self.word(<u64 as Attribute>::read(from)),
            Kind::Number(ty) => self.typed_number(*ty, ty.read(from)),
            Kind::Dense => self.dense(&Attribute::read(from)),
            Kind::Array(item, length) => match (length, length.count(|| Some(from.word())).unwrap_or(0)) {
                (ItemCount::AtMostOne, 0) => self.word("none"),
                (ItemCount::AtMostOne, _) => self.kind(item, from),
                (_, count) => self.word("[").list(0..count, |out, _| out.kind(item, from)).token("]"),
            },
            Kind::Struct(of) => {
                self.word(format_args!("#{}<", of.name));
                self.list(of.fields, |out, field| out.word(label_text(field.name)).token("=").kind(&field.kind, from))
                    .token(">")
            }
            Kind::String => self.string(&<String as Attribute>::read(from)),
            Kind::Block => self.label(<Block as Attribute>::read(from)),
            Kind::Successor => self.successor(&Attribute::read(from)),
            Kind::Enum(descriptor) => {
                let word = from.word();
                let names = self.cases(descriptor, word);
                self.word("<").word(names).parameters(descriptor, word, from).token(">")
            }
            Kind::EnumId(descriptor) => {
                let value = Attribute::read(from);
                match self.plain_case(descriptor, value) {
                    Some(_) => self.word("<").case_by_id(descriptor, value).token(">"),
                    None => self.case_by_id(descriptor, value),
                }
            }
        }
    }

    /// The bare case that `value` holds, or else the value.
    fn case_by_id(&mut self, descriptor: &EnumDescriptor, value: Value) -> &mut Self {
        let Some(word) = self.plain_case(descriptor, value) else {
            self.refuse(|| format!("a `{}` that is no plain constant", descriptor.name));
            return self.value(value);
        };
        let names = self.cases(descriptor, word);
        self.word(names)
    }

    fn plain_case(&self, descriptor: &EnumDescriptor, value: Value) -> Option<u32> {
        self.plain_word(value).filter(|&word| descriptor.is_plain(word))
    }

    /// Only bits are exact for a NaN, an infinity or a format that has no decimal form.
    fn float(&mut self, format: Option<FloatFormat>, bits: u64) -> &mut Self {
        self.word(format.and_then(|format| format.write(bits)).unwrap_or_else(|| format!("{bits:#X}")))
    }
}

/// What follows the sigil in the label of a name.
fn label_text(name: &str) -> String {
    if super::is_identifier(name) { name.to_owned() } else { Quoted(name).to_string() }
}

struct Quoted<'t>(&'t str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        self.0.chars().try_for_each(|c| match c {
            '\\' => f.write_str("\\\\"),
            _ if c == '"' || c.is_ascii_control() => write!(f, "\\{:02X}", c as u32),
            _ => f.write_char(c),
        })?;
        f.write_char('"')
    }
}
