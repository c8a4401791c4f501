//! Reads an `assembly_format`, in MLIR's notation, and checks it against the declared names.

use super::{keys, option};
use proc_macro2::TokenStream;
use quote::quote;
use std::iter::Peekable;
use syn::{Error, LitStr, Result};

/// An argument or a result, by its position in the declaration.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Argument(usize),
    Result(usize),
}

impl Part {
    fn index(self) -> usize {
        let (Self::Argument(index) | Self::Result(index)) = self;
        index
    }
}

/// The names that a format or a trait may mention.
pub struct Names {
    pub arguments: Vec<String>,
    pub results: Vec<String>,
    pub regions: Vec<String>,
}

impl Names {
    pub fn of(&self, anchor: Anchor) -> &str {
        match anchor {
            Anchor::Argument(index) => &self.arguments[index],
            Anchor::Region(index) => &self.regions[index],
            Anchor::Result(index) => &self.results[index],
        }
    }

    pub fn find(&self, name: &str) -> std::result::Result<Part, String> {
        if self.regions.iter().any(|region| region == name) {
            return Err(format!("`{name}` is a region, so it has no type"));
        }
        let position = |names: &[String]| names.iter().position(|known| known == name);
        position(&self.arguments).map(Part::Argument).or(position(&self.results).map(Part::Result)).ok_or_else(|| {
            let known: Vec<_> = self.arguments.iter().chain(&self.results).chain(&self.regions).collect();
            format!("`{name}` is not declared; {}", keys::advice(name, &known))
        })
    }
}

pub enum Directive {
    Literal(String),
    Argument(usize),
    /// The arguments that the format doesn't name.
    Operands(Vec<usize>),
    AttrDict,
    AttrDictWithKeyword,
    TypeOf(Part),
    OperandTypes,
    ResultTypes,
    /// Each side is one argument or result, or else all.
    FunctionalType {
        operands: Option<usize>,
        results: Option<usize>,
    },
    Region(usize),
    Optional {
        anchor: Anchor,
        body: Vec<Directive>,
    },
}

impl Directive {
    /// What it writes first, if it writes anything.
    pub fn start(&self) -> &Self {
        if let Self::Optional { body, .. } = self { &body[0] } else { self }
    }

    pub fn is_types(&self) -> bool {
        matches!(self, Self::TypeOf(_) | Self::OperandTypes | Self::ResultTypes)
    }
}

/// What `$name` stands for, by its position among its like.
#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    Argument(usize),
    Region(usize),
    Result(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Op,
    Type,
}

pub struct Format {
    pub directives: Vec<Directive>,
}

const PUNCTUATION: [&str; 12] = [":", ",", "=", "<", ">", "(", ")", "[", "]", "->", "|", "*"];
const DIRECTIVES: [&str; 5] = ["operands", "attr-dict", "attr-dict-with-keyword", "type", "functional-type"];

type Outcome<T> = std::result::Result<T, String>;

impl Format {
    pub fn parse(text: &LitStr, names: &Names, owner: Owner) -> Result<Self> {
        let read = || {
            let source = text.value();
            let tokens = tokens(&source)?.into_iter().peekable();
            let mut reader = Reader { tokens, names, owner, named: Vec::new(), anchor: None };
            let mut format = Self { directives: reader.sequence(false)? };
            format.place_the_rest(&reader.named, names, owner)?;
            Ok(format)
        };
        read().map_err(|message: String| Error::new(text.span(), format!("in this format, {message}")))
    }

    fn place_the_rest(&mut self, named: &[Anchor], names: &Names, owner: Owner) -> Outcome<()> {
        let count = |wanted: fn(&Directive) -> bool| self.directives.iter().filter(|found| wanted(found)).count();
        if owner == Owner::Op
            && count(|found| matches!(found, Directive::AttrDict | Directive::AttrDictWithKeyword)) != 1
        {
            return Err("`attr-dict` must come once, to say where names and decorations go".to_owned());
        }
        if let Some(index) = (0..names.regions.len()).find(|&index| !named.contains(&Anchor::Region(index))) {
            return Err(format!("`{0}` is missing; add `${0}`", names.regions[index]));
        }
        let is_left = |&index: &usize| !named.contains(&Anchor::Argument(index));
        let mut rest: Vec<_> = (0..names.arguments.len()).filter(is_left).collect();
        for directive in &mut self.directives {
            if let Directive::Operands(arguments) = directive {
                if rest.is_empty() && !names.arguments.is_empty() {
                    return Err("no argument is left for `operands`; remove it".to_owned());
                }
                *arguments = std::mem::take(&mut rest);
            }
        }
        match rest.first().map(|&index| &names.arguments[index]) {
            Some(name) => Err(format!("`{name}` is missing; add `${name}`")),
            None => Ok(()),
        }
    }

    pub fn shows_type_of(&self, part: Part) -> bool {
        self.directives.iter().any(|directive| match directive {
            Directive::TypeOf(shown) => *shown == part,
            Directive::ResultTypes | Directive::FunctionalType { results: None, .. } => matches!(part, Part::Result(_)),
            Directive::FunctionalType { results: Some(index), .. }
            | Directive::Optional { anchor: Anchor::Result(index), .. } => part == Part::Result(*index),
            _ => false,
        })
    }

    /// `typed` names a part whose type is asked for.
    pub fn expand(&self, private: &TokenStream, typed: &dyn Fn(Part) -> TokenStream) -> TokenStream {
        expand(&self.directives, private, typed)
    }
}

fn expand(directives: &[Directive], private: &TokenStream, typed: &dyn Fn(Part) -> TokenStream) -> TokenStream {
    let directives = directives.iter().map(|directive| match directive {
        Directive::Literal(text) => quote!(Literal(#text)),
        Directive::Argument(index) => quote!(Arguments(&[#index])),
        Directive::Operands(indices) => quote!(Arguments(&[#(#indices),*])),
        Directive::AttrDict => quote!(AttrDict),
        Directive::TypeOf(part) => {
            let part = typed(*part);
            quote!(TypeOf(#part))
        }
        Directive::OperandTypes => quote!(OperandTypes),
        Directive::ResultTypes => quote!(ResultTypes),
        Directive::AttrDictWithKeyword => quote!(AttrDictWithKeyword),
        Directive::FunctionalType { operands: None, results: None } => quote!(FunctionalType),
        Directive::FunctionalType { operands, results } => {
            let operands = option(operands.map(|index| typed(Part::Argument(index))).map(|part| quote!(#part.index())));
            let results = option(results.map(|index| quote!(#index)));
            quote!(FunctionalTypeOf { operands: #operands, results: #results })
        }
        Directive::Region(index) => quote!(Region(#index)),
        Directive::Optional { anchor, body } => {
            let body = expand(body, private, typed);
            match anchor {
                Anchor::Argument(anchor) => quote!(Optional { anchor: #anchor, body: #body }),
                Anchor::Region(anchor) => quote!(OptionalRegion { anchor: #anchor, body: #body }),
                Anchor::Result(anchor) => quote!(OptionalResults { anchor: #anchor, body: #body }),
            }
        }
    });
    quote!(&[#(#private::Directive::#directives),*])
}

fn tokens(mut rest: &str) -> Outcome<Vec<&str>> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.trim_start().chars().next() {
        rest = rest.trim_start();
        let length = match first {
            '`' => rest[1..].find('`').ok_or("a literal is not closed; add a backquote")? + 2,
            '$' | 'a'..='z' | 'A'..='Z' => {
                rest[1..].find(|c: char| !c.is_alphanumeric() && c != '_' && c != '-').map_or(rest.len(), |at| at + 1)
            }
            _ => first.len_utf8(),
        };
        tokens.push(&rest[..length]);
        rest = &rest[length..];
    }
    Ok(tokens)
}

struct Reader<'a> {
    tokens: Peekable<std::vec::IntoIter<&'a str>>,
    names: &'a Names,
    owner: Owner,
    named: Vec<Anchor>,
    anchor: Option<Anchor>,
}

impl Reader<'_> {
    fn sequence(&mut self, in_group: bool) -> Outcome<Vec<Directive>> {
        let mut directives = Vec::new();
        while let Some(token) = self.tokens.next_if(|token| !(in_group && *token == ")")) {
            if DIRECTIVES.contains(&token) && self.owner == Owner::Type {
                return Err(format!("`{token}` is only for ops; name each field as `$field`"));
            }
            directives.push(match token {
                "(" if !in_group => self.group()?,
                "(" | "operands" | "attr-dict" | "attr-dict-with-keyword" | "functional-type" if in_group => {
                    return Err(format!("`{token}` can't be in an optional group; move it out"));
                }
                "operands" => Directive::Operands(Vec::new()),
                "attr-dict" => Directive::AttrDict,
                "attr-dict-with-keyword" => Directive::AttrDictWithKeyword,
                "type" => self.type_of().and_then(|types| self.anchored(types, in_group))?,
                "functional-type" => self.functional_type()?,
                _ if token.starts_with('`') => literal(&token[1..token.len() - 1])?,
                _ if token.starts_with('$') => self.argument(&token[1..], in_group)?,
                _ => {
                    return Err(format!(
                        "`{token}` is no directive; put a literal in backquotes, or `$` before a name"
                    ));
                }
            });
        }
        Ok(directives)
    }

    fn eat(&mut self, expected: &[&str]) -> bool {
        expected.iter().all(|token| self.tokens.next_if_eq(token).is_some())
    }

    fn argument(&mut self, name: &str, in_group: bool) -> Outcome<Directive> {
        let (meant, directive) = match self.names.regions.iter().position(|region| region == name) {
            Some(index) => (Anchor::Region(index), Directive::Region(index)),
            None => match self.names.find(name)? {
                Part::Argument(index) => (Anchor::Argument(index), Directive::Argument(index)),
                Part::Result(_) => return Err(format!("`${name}` is a result; write `type(${name})`")),
            },
        };
        if self.named.contains(&meant) {
            return Err(format!("`${name}` comes twice; remove one"));
        }
        self.named.push(meant);
        if in_group && (!self.eat(&["^"]) || self.anchor.replace(meant).is_some()) {
            return Err(GROUP_SHAPE.to_owned());
        }
        Ok(directive)
    }

    fn group(&mut self) -> Outcome<Directive> {
        let body = self.sequence(true)?;
        let starts_well = match body.first() {
            Some(&Directive::TypeOf(Part::Result(index))) => self.anchor == Some(Anchor::Result(index)),
            first => matches!(first, Some(Directive::Literal(_) | Directive::Argument(_) | Directive::Region(_))),
        };
        match self.anchor.take() {
            Some(anchor) if starts_well && self.eat(&[")", "?"]) => Ok(Directive::Optional { anchor, body }),
            _ => Err(GROUP_SHAPE.to_owned()),
        }
    }

    /// The types of a result can decide a group too, as in (`->` type($results)^)?.
    fn anchored(&mut self, types: Directive, in_group: bool) -> Outcome<Directive> {
        if let Directive::TypeOf(Part::Result(index)) = types
            && in_group
            && self.eat(&["^"])
            && self.anchor.replace(Anchor::Result(index)).is_some()
        {
            return Err(GROUP_SHAPE.to_owned());
        }
        Ok(types)
    }

    fn functional_type(&mut self) -> Outcome<Directive> {
        const SHAPE: &str = "write `functional-type(operands, results)`, or an argument's and a result's `$name` there";
        let mut side = |before, all| match self.eat(&[before]).then(|| self.tokens.next()).flatten() {
            Some(name) if name.starts_with('$') => self.names.find(&name[1..]).map(Some),
            Some(word) if word == all => Ok(None),
            _ => Err(SHAPE.to_owned()),
        };
        match (side("(", "operands")?, side(",", "results")?) {
            (operands @ (None | Some(Part::Argument(_))), results @ (None | Some(Part::Result(_))))
                if self.eat(&[")"]) =>
            {
                Ok(Directive::FunctionalType { operands: operands.map(Part::index), results: results.map(Part::index) })
            }
            _ => Err(SHAPE.to_owned()),
        }
    }

    fn type_of(&mut self) -> Outcome<Directive> {
        let inner = self.eat(&["("]).then(|| self.tokens.next()).flatten();
        match inner.filter(|_| self.eat(&[")"])) {
            Some("operands") => Ok(Directive::OperandTypes),
            Some("results") => Ok(Directive::ResultTypes),
            Some(name) if name.starts_with('$') => self.names.find(&name[1..]).map(Directive::TypeOf),
            _ => Err("write `type($name)`, `type(operands)` or `type(results)`".to_owned()),
        }
    }
}

const GROUP_SHAPE: &str = "an optional group holds one argument, marked with `^`, as in (`,` $name^)?";

fn literal(text: &str) -> Outcome<Directive> {
    let is_keyword = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_keyword || PUNCTUATION.contains(&text) {
        return Ok(Directive::Literal(text.to_owned()));
    }
    Err(format!("`{text}` can't be a literal; use one word, or one of {}", PUNCTUATION.join(" ")))
}
