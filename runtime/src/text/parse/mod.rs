//! Reads text. This file has the cursor over tokens.

mod abi;
mod aliases;
mod annotations;
mod arguments;
mod attributes;
mod body;
mod constants;
mod dense;
mod foreign;
mod function;
mod graph;
mod implied;
mod labels;
mod lexer;
mod location;
mod mlir_arguments;
mod mlir_symbols;
mod module;
mod op;
mod outline;
mod properties;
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
use crate::catalog::Catalog;
use crate::ir::*;
use labels::{Claim, Label, Scope};
use std::collections::HashMap;

/// How deep types and constants can nest in one piece of text. Aliases have no limit.
const MAX_NESTING: usize = 256;

/// How many more members and labels the shorthands `dense<1>`, `%x:2` and `#alias` may stand for than the text has bytes.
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
    location_aliases: HashMap<&'t str, Option<Location>>,
    /// The constants of MLIR's graphs, by their numbers.
    graph_constants: HashMap<u32, Value>,
    implied: implied::Implied<'t>,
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
        location_aliases: HashMap::new(),
        graph_constants: HashMap::new(),
        implied: implied::Implied::default(),
        locator: file.map(|file| Locator { file, offset: 0, line: 1, column: 1, here: None }),
    };
    parser.whole_text()?;
    parser.check_claims()?;
    parser.module.map_uses(|value| parser.stand_ins.get(&value).copied().unwrap_or(value));
    parser.add_implied()?;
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
        // The tokens of an alias stand elsewhere.
        let Some(at) = self.locator.as_mut().filter(|at| at.offset <= offset) else { return };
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
        let between = self.text.get(offset_in(self.text, self.last())..offset_in(self.text, self.peek()));
        between.is_some_and(|between| between.contains(['\n', '\r']))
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

    fn op_named(&self, name: &str) -> Outcome<&'static OpDescriptor> {
        self.catalog.op(name).map_err(|message| self.error(message))
    }

    /// Reads a string in quotes.
    pub fn string(&mut self) -> Outcome<String> {
        self.take_as("a string of UTF-8", lexer::unescape)
    }

    /// Reads an integer that fits `width` bits as signed or as unsigned, and gives those bits.
    pub fn integer(&mut self, width: u32) -> Outcome<u64> {
        self.take_as(format_args!("an integer of {width} bits"), |token| lexer::integer(token, width))
    }

    /// Reads `4`, `4 : i32` or `4 : i64`.
    pub fn typed_word(&mut self) -> Outcome<u32> {
        let word = self.integer(32)? as u32;
        if self.eat(":") && !self.eat("i64") {
            self.expect("i32")?;
        }
        Ok(word)
    }
}
