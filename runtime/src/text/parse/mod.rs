//! Reads text. This file has the cursor over tokens, and the labels in scope.

mod annotations;
mod arguments;
mod attributes;
mod body;
mod constants;
mod dense;
mod foreign;
mod lexer;
mod module;
mod op;
mod region;
mod results;
mod shapes;
mod structs;
mod symbols;
mod types;

pub use region::RegionArgument;

use super::TypeKey;
use crate::Error;
use crate::builtin::StorageClass;
use crate::builtin::types::Pointer;
use crate::catalog::Catalog;
use crate::ir::*;
use std::collections::HashMap;

/// How deep types and constants can nest in one piece of text. Aliases have no limit.
const MAX_NESTING: usize = 256;

/// How many more members and labels the shorthands `dense<1>` and `%x:2` may stand for than the text has bytes.
const MAX_EXPANSION: u64 = 1 << 20;

type Outcome<T = ()> = Result<T, Error>;

/// Reads the text of an op, for its `parse`. An `index` is the position of an argument in the op's declaration.
pub struct Parser<'t> {
    catalog: &'t Catalog,
    text: &'t str,
    tokens: Vec<&'t str>,
    next: usize,
    depth: usize,
    expansion_left: u64,
    module: Module,
    symbols: Scope<'t, Value>,
    locals: Scope<'t, Value>,
    /// The keys of `locals` that are defined, in order, so that a region can take its own away.
    local_labels: Vec<String>,
    /// The isolated regions that are open, outermost first.
    isolations: Vec<region::Isolation>,
    /// What each value that was used before its label was lent turned out to be.
    stand_ins: HashMap<Value, Value>,
    blocks: Scope<'t, Block>,
    aliases: HashMap<&'t str, Type>,
    /// The aliases of forward pointers that have no pointee yet, with their storage classes.
    forward_aliases: HashMap<&'t str, StorageClass>,
    /// The types that the module's own interning wouldn't find again.
    known_types: HashMap<TypeKey, Type>,
    named_structs: structs::NamedStructs<'t>,
    /// Types that the text gives for values. They are checked last, when every value has its definition.
    claims: Vec<Claim<'t>>,
    op: op::Draft,
    /// It is there if ops are to be located in the text itself.
    locator: Option<Locator<'t>>,
}

/// Follows the parser through the text, counting lines and columns.
struct Locator<'t> {
    file: &'t str,
    offset: usize,
    line: u32,
    column: u32,
    /// The start of the op that is being read.
    here: Option<Location>,
}

struct Scope<'t, T> {
    known: HashMap<String, T>,
    /// The labels that are used and not yet defined, with the first use.
    awaited: HashMap<String, &'t str>,
}

impl<T> Default for Scope<'_, T> {
    fn default() -> Self {
        Self { known: HashMap::new(), awaited: HashMap::new() }
    }
}

impl<'t, T: Copy> Scope<'t, T> {
    fn get_or_await(&mut self, label: String, token: &'t str, reserve: impl FnOnce() -> T) -> T {
        *self.known.entry(label).or_insert_with_key(|label| {
            self.awaited.insert(label.clone(), token);
            reserve()
        })
    }

    /// Ends the scope, and gives the first use of a label that has no definition.
    fn close(&mut self) -> Option<&'t str> {
        std::mem::take(self).awaited.into_values().min_by_key(|token| token.as_ptr())
    }
}

struct Claim<'t> {
    value: Value,
    ty: Type,
    /// If this is set, `ty` is the pointee.
    storage_class: Option<StorageClass>,
    token: &'t str,
}

impl Catalog {
    /// With a `file`, each op is located at its place in `text`.
    pub fn parse(&self, text: &str, file: Option<&str>) -> Outcome<Module> {
        read(self.usable()?, text, file).map_err(|error| match foreign::diagnose(text) {
            Some((line, advice)) => error_at(text, line, advice.to_owned()),
            None => error,
        })
    }
}

fn read(catalog: &Catalog, text: &str, file: Option<&str>) -> Outcome<Module> {
    let mut parser = Parser {
        catalog,
        text,
        tokens: lexer::tokens(text)
            .map_err(|at| error_at(text, at, "the string is not closed on this line".to_owned()))?,
        next: 0,
        depth: 0,
        expansion_left: MAX_EXPANSION + text.len() as u64,
        module: Module::new(),
        symbols: Scope::default(),
        locals: Scope::default(),
        local_labels: Vec::new(),
        isolations: Vec::new(),
        stand_ins: HashMap::new(),
        blocks: Scope::default(),
        aliases: HashMap::new(),
        forward_aliases: HashMap::new(),
        known_types: HashMap::new(),
        named_structs: structs::NamedStructs::default(),
        claims: Vec::new(),
        op: op::Draft::default(),
        locator: file.map(|file| Locator { file, offset: 0, line: 1, column: 1, here: None }),
    };
    parser.whole_module()?;
    parser.check_claims()?;
    parser.module.map_uses(|value| parser.stand_ins.get(&value).copied().unwrap_or(value));
    Ok(parser.module)
}

fn offset_in(text: &str, token: &str) -> usize {
    token.as_ptr().addr() - text.as_ptr().addr()
}

fn error_at(text: &str, token: &str, message: String) -> Error {
    let before = text[..offset_in(text, token)].trim_start_matches('\u{feff}');
    let line_so_far = before.rsplit('\n').next().unwrap_or(before);
    Error::Text {
        message,
        line: before.matches('\n').count() as u32 + 1,
        column: line_so_far.chars().count() as u32 + 1,
    }
}

impl<'t> Parser<'t> {
    /// The module so far.
    pub fn module(&mut self) -> &mut Module {
        &mut self.module
    }

    fn peek_at(&self, ahead: usize) -> &'t str {
        self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> &'t str {
        self.peek_at(0)
    }

    fn last(&self) -> &'t str {
        self.tokens[self.next.saturating_sub(1)]
    }

    fn take(&mut self) -> &'t str {
        let token = self.peek();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        token
    }

    /// Notes that an op starts at the next token.
    fn start_statement(&mut self) {
        let offset = offset_in(self.text, self.peek());
        let Some(at) = &mut self.locator else { return };
        for passed in self.text[std::mem::replace(&mut at.offset, offset)..offset].chars().filter(|&c| c != '\u{feff}')
        {
            (at.line, at.column) = if passed == '\n' { (at.line + 1, 1) } else { (at.line, at.column + 1) };
        }
        at.here = Some(self.module.intern_location(at.file, at.line, at.column));
    }

    fn statement_location(&self) -> Option<Location> {
        self.locator.as_ref()?.here
    }

    /// Whether a line ends before the next token. What an op may leave out must be on the op's own line.
    fn is_at_line_start(&self) -> bool {
        self.text[offset_in(self.text, self.last())..offset_in(self.text, self.peek())].contains(['\n', '\r'])
    }

    /// Whether the next token starts with `start`.
    pub fn is_at(&self, start: &str) -> bool {
        self.peek().starts_with(start)
    }

    /// Takes the next token if it is `token`.
    pub fn eat(&mut self, token: &str) -> bool {
        let is_next = self.peek() == token;
        if is_next {
            self.take();
        }
        is_next
    }

    /// Takes the next token, which must be `token`.
    pub fn expect(&mut self, token: &str) -> Outcome {
        if self.eat(token) { Ok(()) } else { Err(self.expected(format_args!("`{token}`"))) }
    }

    /// Takes the next tokens, which must be `tokens`.
    pub fn expect_all(&mut self, tokens: &[&str]) -> Outcome {
        tokens.iter().try_for_each(|token| self.expect(token))
    }

    /// Takes the next token if `read` understands it.
    fn take_as<T>(&mut self, what: impl std::fmt::Display, read: impl FnOnce(&'t str) -> Option<T>) -> Outcome<T> {
        let found = read(self.peek()).ok_or_else(|| self.expected(what))?;
        self.take();
        Ok(found)
    }

    fn expected(&self, what: impl std::fmt::Display) -> Error {
        match self.peek() {
            "" => self.error_at(self.peek(), format!("expected {what}, but the text ends")),
            found => self.error_at(found, format!("expected {what}, but found `{found:.40}`")),
        }
    }

    /// An error at the last token that was taken.
    pub fn error(&self, message: impl Into<String>) -> Error {
        self.error_at(self.last(), message)
    }

    fn error_at(&self, token: &str, message: impl Into<String>) -> Error {
        error_at(self.text, token, message.into())
    }

    /// Reads items with commas between, and then the bracket `close`.
    pub fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.expected(format_args!("`,` or `{close}`")));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth == MAX_NESTING {
            return Err(self.error(format!("this nests more than {MAX_NESTING} deep; give an inner type an alias")));
        }
        self.depth += 1;
        let outcome = read(self);
        self.depth -= 1;
        outcome
    }

    /// Accounts for a shorthand that stands for `count` things, which keeps memory linear in the size of the text.
    fn expand(&mut self, count: u64) -> Outcome {
        let too_many = || self.error(format!("shorthands stand for over {MAX_EXPANSION} things; list them instead"));
        self.expansion_left = self.expansion_left.checked_sub(count).ok_or_else(too_many)?;
        Ok(())
    }

    /// Reads a string in quotes.
    pub fn string(&mut self) -> Outcome<String> {
        self.take_as("a string of UTF-8", lexer::unescape)
    }

    /// Reads an integer that fits `width` bits as signed or as unsigned, and gives those bits.
    pub fn integer(&mut self, width: u32) -> Outcome<u64> {
        self.take_as(format_args!("an integer of {width} bits"), |token| lexer::integer(token, width))
    }

    /// Reads `4` or `4 : i32`.
    pub fn typed_word(&mut self) -> Outcome<u32> {
        let word = self.integer(32)? as u32;
        if self.eat(":") {
            self.expect("i32")?;
        }
        Ok(word)
    }

    /// The text of the `%label` or `@label` that comes next.
    pub(crate) fn peek_label(&self) -> Outcome<String> {
        let label = self.peek().strip_prefix(['%', '@']).filter(|label| !label.is_empty());
        let label = label
            .and_then(|label| if label.starts_with('"') { lexer::unescape(label) } else { Some(label.to_owned()) });
        let mut label = label.ok_or_else(|| self.expected("a value"))?;
        // `%4#0` is `%4`.
        label.truncate(label.len() - if self.peek().ends_with("#0") { 2 } else { 0 });
        Ok(label)
    }

    /// Reads a use of a value: `%local`, `@global`, or a constant in parentheses.
    pub fn value(&mut self) -> Outcome<Value> {
        if self.eat("(") {
            let constant = self.nested(Self::constant)?;
            return self.expect(")").map(|()| constant);
        }
        let label = self.peek_label()?;
        let token = self.take();
        let scope = if token.starts_with('@') { &mut self.symbols } else { &mut self.locals };
        Ok(scope.get_or_await(label, token, || self.module.reserve_value()))
    }

    fn block(&mut self) -> Outcome<Block> {
        let token = self.take_as("a block", |token| (token.starts_with('^') && token.len() > 1).then_some(token))?;
        Ok(self.blocks.get_or_await(token.to_owned(), token, || self.module.new_block()))
    }

    /// Reads the label that a definition gives, which must start with `sigil`.
    fn new_label(&mut self, sigil: char) -> Outcome<Label<'t>> {
        if !self.peek().starts_with(sigil) {
            return Err(self.expected(format_args!("a label that starts with `{sigil}`")));
        }
        Ok(Label { text: self.peek_label()?, token: self.take(), is_grouped: false })
    }

    /// Binds a label, and gives the value that was reserved for it if it has been used already.
    fn bind(&mut self, label: &Label<'t>, value: Value) -> Outcome<Option<Value>> {
        let is_local = label.token.starts_with('%');
        let scope = if is_local { &mut self.locals } else { &mut self.symbols };
        let mut earlier = scope.known.insert(label.text.clone(), value);
        let taken = earlier.take_if(|_| scope.awaited.remove(&label.text).is_none());
        let isolation = self.isolations.last_mut().filter(|_| is_local);
        let may_hide = isolation.is_some_and(|isolation| {
            let is_first = isolation.own.insert(label.text.clone());
            isolation.hidden.extend(taken.map(|outer| (label.text.clone(), outer)));
            is_first
        });
        if taken.is_some() && !may_hide {
            return Err(self.error_at(label.token, format!("`{}` is defined twice", label.token)));
        }
        self.local_labels.extend(is_local.then(|| label.text.clone()));
        Ok(earlier)
    }

    /// Makes a local label stand for a value that is defined elsewhere.
    fn lend(&mut self, label: &Label<'t>, value: Value) -> Outcome {
        if let Some(reserved) = self.bind(label, value)? {
            self.stand_ins.insert(reserved, value);
        }
        Ok(())
    }

    /// Binds the label of a new value. It is also the value's first name, unless it is a number.
    fn define(&mut self, label: &Label<'t>, mut value: Value, annotations: Annotations) -> Outcome<Value> {
        if let Some(reserved) = self.bind(label, value)? {
            let too_late = || format!("`{}` must be defined before it is used", label.token);
            value =
                self.module.define_reserved(reserved, value).ok_or_else(|| self.error_at(label.token, too_late()))?;
            let scope = if label.token.starts_with('%') { &mut self.locals } else { &mut self.symbols };
            scope.known.insert(label.text.clone(), value);
        }
        if super::is_name(&label.text) && !label.is_grouped {
            self.module.add_name(value, &label.text);
        }
        self.annotate(value.into(), annotations);
        Ok(value)
    }

    fn close_locals(&mut self) -> Outcome {
        self.local_labels.clear();
        let undefined = self.locals.close().or(self.blocks.close());
        self.refuse_undefined(undefined)
    }

    fn refuse_undefined(&self, label: Option<&str>) -> Outcome {
        label.map_or(Ok(()), |label| Err(self.error_at(label, format!("`{label}` is not defined"))))
    }

    fn annotate(&mut self, subject: Subject, annotations: Annotations) {
        if annotations != Annotations::default() {
            let all = self.module.annotations_mut(subject);
            all.names.extend(annotations.names);
            all.decorations.extend(annotations.decorations);
        }
    }

    /// Makes it an error if `value` turns out not to have the type `ty`.
    pub fn expect_type(&mut self, value: Value, ty: Type) {
        self.claims.push(Claim { value, ty, storage_class: None, token: self.last() });
    }

    /// Makes it an error if `value` turns out not to be such a pointer.
    pub fn expect_pointer(&mut self, value: Value, storage_class: StorageClass, pointee: Type) {
        self.claims.push(Claim { value, ty: pointee, storage_class: Some(storage_class), token: self.last() });
    }

    /// Reads a type, which `value` must have.
    pub fn type_of(&mut self, value: Value) -> Outcome<Type> {
        let token = self.peek();
        let ty = self.ty()?;
        self.claims.push(Claim { value, ty, storage_class: None, token });
        Ok(ty)
    }

    /// Reads the type of each value, with commas between.
    pub fn types_of(&mut self, values: &[Value]) -> Outcome {
        for (index, &value) in values.iter().enumerate() {
            if index > 0 {
                self.expect(",")?;
            }
            self.type_of(value)?;
        }
        Ok(())
    }

    fn check_claims(&mut self) -> Outcome {
        for Claim { value, ty, storage_class, token } in std::mem::take(&mut self.claims) {
            let found = self.module.type_of(self.stand_ins.get(&value).copied().unwrap_or(value));
            let pointer = storage_class.map(|storage_class| Pointer { storage_class, pointee: ty });
            if pointer.map_or(found != ty, |pointer| self.module.type_as(found) != Some(pointer)) {
                let written = pointer.map_or(ty, |pointer| self.module.intern(pointer));
                let [written, found] = [written, found].map(|ty| self.module.display_type(ty));
                return Err(self.error_at(token, format!("this says `{written}`, but the value is `{found}`")));
            }
        }
        Ok(())
    }
}

struct Label<'t> {
    /// With no sigil, quotes or escapes.
    text: String,
    token: &'t str,
    /// Whether it is one of several that `%x:2` stands for.
    is_grouped: bool,
}
