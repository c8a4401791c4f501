//! Expands `macro_rules!`, which rustc does only after an attribute has seen the code.
//!
//! An [`Expander`] replaces each call in a row of tokens by a wrapper around what the call writes. Only a parser knows
//! whether that is an expression, statements or items, so [`Macros::parse`] then takes the wrappers off, and gives each
//! variable a name that means what hygiene makes it mean.

mod arguments;
mod definition;
mod fragment;
mod hygiene;
mod marks;
mod matcher;
mod splice;
mod token;

pub use definition::Definition;
pub use fragment::Specifier;
pub use splice::without_conditions;
pub use token::{LeafKind, Token, flattened, stream, tokens_of};

use crate::device::parse::macros::as_written;
use proc_macro2::{Delimiter, Span};
use quote::{quote, quote_spanned};
use std::{collections::HashSet, rc::Rc};
use syn::{Error, File, Result, visit_mut::VisitMut};

/// The name of the wrapper.
const EXPANSION: &str = "__expansion";
/// The name of the call that stands in the place of a definition, and holds its number.
const SITE: &str = "__definition";

/// Twice rustc's default.
const DEEPEST: usize = 256;
const MOST_CALLS: usize = 200_000;

/// The state of an expansion.
#[derive(Default)]
pub struct Macros {
    /// Those in scope, from the first, each with its name or path.
    pub visible: Vec<(String, Rc<Definition>)>,
    /// The site of the definition that each mark's expansion used.
    sites: Vec<Option<usize>>,
    definitions: usize,
    depth: usize,
    /// Why the first call that was left as it is couldn't be expanded.
    pub failure: Option<Error>,
}

/// A call of a macro, at the start of some tokens.
pub struct Call<'a> {
    pub path: &'a [Token],
    delimiter: Delimiter,
    pub arguments: &'a [Token],
}

impl<'a> Call<'a> {
    pub fn at(tokens: &'a [Token]) -> Option<Self> {
        let mut end = usize::from(tokens.first()?.text() == "::") + 1;
        while tokens.get(end)?.text() == "::" {
            end += 2;
        }
        match &tokens[end - 1..] {
            [name, bang, Token::Group(delimiter, _, arguments), ..] if name.is_name() && bang.text() == "!" => {
                let is_path =
                    tokens[0].is_name() || ["::", "crate", "$crate", "self", "super"].contains(&tokens[0].text());
                is_path.then_some(Self { path: &tokens[..end], delimiter: *delimiter, arguments })
            }
            _ => None,
        }
    }

    pub fn name(&self) -> &'a str {
        self.path[self.path.len() - 1].text()
    }

    pub fn token_count(&self) -> usize {
        self.path.len() + 2
    }
}

pub trait Expander {
    fn macros(&mut self) -> &mut Macros;

    /// The definition of a macro whose rules are in the code. `site` numbers its place.
    fn define(&mut self, _name: &str, rules: &[Token], site: usize) -> Option<Rc<Definition>> {
        Definition::parse(rules, crate::invocation::CRATE.edition, "crate", Some(site)).map(Rc::new)
    }

    /// The macro that `call` means, if none of that name is in scope.
    fn find(&mut self, _call: &Call) -> Option<Rc<Definition>> {
        None
    }

    /// Writes something else for the first of `tokens`, and says how many that stands for.
    fn intercept(&mut self, _tokens: &[Token], _written: &mut Vec<Token>) -> Option<usize> {
        None
    }

    fn expand(&mut self, mut tokens: &[Token]) -> Vec<Token> {
        let mut written = Vec::with_capacity(tokens.len());
        while let Some(first) = tokens.first() {
            let used = (self.definition(tokens, &mut written))
                .or_else(|| self.call(tokens, &mut written))
                .or_else(|| self.intercept(tokens, &mut written));
            if used.is_none() {
                written.push(self.inside(first));
            }
            tokens = &tokens[used.unwrap_or(1)..];
        }
        written
    }

    fn inside(&mut self, token: &Token) -> Token {
        match token {
            Token::Leaf(_) => token.clone(),
            Token::Fragment(kind, inner) => Token::Fragment(*kind, self.expand(inner).into()),
            Token::Group(delimiter, span, inner) => {
                let outer = self.macros().visible.len();
                let inner = self.expand(inner).into();
                self.macros().visible.truncate(outer);
                Token::Group(*delimiter, *span, inner)
            }
        }
    }

    fn definition(&mut self, tokens: &[Token], written: &mut Vec<Token>) -> Option<usize> {
        let [keyword, _, name, Token::Group(delimiter, span, rules), ..] = tokens else { return None };
        if keyword.text() != "macro_rules" {
            return None;
        }
        let site = self.macros().definitions;
        let definition = self.define(name.text(), rules, site)?;
        self.macros().definitions += 1;
        self.macros().visible.push((name.text().to_owned(), definition));
        written.extend(wrapper(SITE, *delimiter, *span, tokens_of(quote_spanned!(*span=> #site))));
        Some(4)
    }

    fn call(&mut self, tokens: &[Token], written: &mut Vec<Token>) -> Option<usize> {
        let call = Call::at(tokens).filter(|_| written.last().is_none_or(|last| last.text() != "::"))?;
        let path: String = call.path.iter().map(Token::text).collect();
        let visible = self.macros().visible.iter().rfind(|(name, _)| *name == path).map(|(_, it)| it.clone());
        let Some(definition) = visible.or_else(|| self.find(&call)) else { return self.quoting(&call, written) };
        let span = call.path[0].span();
        let macros = self.macros();
        let is_within_limits = macros.depth < DEEPEST && macros.sites.len() < MOST_CALLS;
        let mark = macros.sites.len();
        macros.sites.push(definition.site);
        let Some(expansion) = is_within_limits.then(|| definition.apply(call.arguments, mark, span)).flatten() else {
            let message = match is_within_limits {
                true => format!("no rule of `{path}!` matches this call"),
                false => format!("kernels support {MOST_CALLS} calls of macros at most, nested {DEEPEST} deep"),
            };
            macros.failure.get_or_insert_with(|| Error::new(span, message));
            written.extend_from_slice(&tokens[..call.token_count()]);
            return Some(call.token_count());
        };
        macros.depth += 1;
        let expansion = self.expand(&expansion);
        self.macros().depth -= 1;
        written.extend(as_expansion(&call, expansion));
        Some(call.token_count())
    }

    /// A call of one of `std`'s macros that quote their argument, as it was before any expansion.
    fn quoting(&mut self, call: &Call, written: &mut Vec<Token>) -> Option<usize> {
        let arguments = match call.name() {
            "stringify" => call.arguments.to_vec(),
            "assert" | "debug_assert" => {
                let (_, len) =
                    Specifier::Expr.take(call.arguments).filter(|(_, len)| len + 1 >= call.arguments.len())?;
                let condition = stream(&call.arguments[..len], false);
                // What a macro wrote has no spacing of its own.
                let text = if self.macros().depth > 0 { condition.to_string() } else { as_written(condition) };
                let message = format!("assertion failed: {}", text.replace('{', "{{").replace('}', "}}"));
                [self.expand(&call.arguments[..len]), tokens_of(quote!(, #message))].concat()
            }
            _ => return None,
        };
        written.extend_from_slice(&call.path[..call.path.len() - 1]);
        written.extend(wrapper(call.name(), call.delimiter, call.path[call.path.len() - 1].span(), arguments));
        Some(call.token_count())
    }
}

impl Expander for Macros {
    fn macros(&mut self) -> &mut Macros {
        self
    }
}

impl Macros {
    /// The items that expanded `tokens` stand for. A wrapper whose content doesn't fit its place stays, as a failure.
    pub fn parse(&mut self, tokens: &[Token]) -> Result<File> {
        let tokens = stream(tokens, true);
        let mut clashes = HashSet::new();
        loop {
            let mut file = syn::parse2(tokens.clone())?;
            let mut resolver = hygiene::Resolver::new(&self.sites, &clashes);
            resolver.visit_file_mut(&mut file);
            let hygiene::Outcome { new_clashes, failure } = resolver.outcome;
            if new_clashes.is_subset(&clashes) {
                self.failure = self.failure.take().or(failure);
                return Ok(file);
            }
            clashes.extend(new_clashes);
        }
    }
}

/// `content` in the place of `call`.
pub fn as_expansion(call: &Call, content: Vec<Token>) -> Vec<Token> {
    wrapper(EXPANSION, call.delimiter, call.path[0].span(), content)
}

fn wrapper(name: &str, delimiter: Delimiter, span: Span, content: Vec<Token>) -> Vec<Token> {
    let mut tokens = vec![Token::word(name, span)];
    tokens.extend(tokens_of(quote_spanned!(span=> !)));
    tokens.push(Token::Group(delimiter, span, content.into()));
    tokens
}
