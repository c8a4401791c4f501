//! The rules of a macro, and what they write for a call.

use super::marks::Mark;
use super::matcher::{self, Binding, Bindings, Matcher, Repeater};
use super::token::{LeafKind, Token};
use proc_macro2::{Delimiter, Span};
use std::rc::Rc;

pub struct Definition {
    rules: Vec<Rule>,
    /// The word that `$crate` stands for.
    home: String,
    /// The number of its place in the code that is expanded, whose variables it can see.
    pub site: Option<usize>,
}

struct Rule {
    matchers: Vec<Matcher>,
    template: Rc<[Token]>,
}

impl Definition {
    pub fn parse(tokens: &[Token], edition: u16, home: &str, site: Option<usize>) -> Option<Self> {
        let rule = |tokens: &[Token]| match tokens {
            [Token::Group(_, _, left), _, Token::Group(_, _, template)] => {
                Some(Rule { matchers: matcher::parse(left, edition)?, template: template.clone() })
            }
            _ => None,
        };
        let rules = tokens.split(|token| token.text() == ";").filter(|tokens| !tokens.is_empty());
        Some(Self { rules: rules.map(rule).collect::<Option<_>>()?, home: home.to_owned(), site })
    }

    /// What the first rule that matches `arguments` writes. Its own tokens get `mark`, and are reported at `call`.
    pub fn apply(&self, arguments: &[Token], mark: Mark, call: Span) -> Option<Vec<Token>> {
        let (rule, bindings) =
            self.rules.iter().find_map(|rule| Some((rule, matcher::matched(&rule.matchers, arguments)?)))?;
        let mut written = Vec::new();
        Transcriber { home: &self.home, bindings, turns: Vec::new(), mark, call }
            .write(&rule.template, &mut written)?;
        Some(written)
    }
}

struct Transcriber<'a> {
    home: &'a str,
    bindings: Bindings,
    /// The turn of each repetition that is being written.
    turns: Vec<usize>,
    mark: Mark,
    call: Span,
}

impl Transcriber<'_> {
    fn write(&mut self, mut template: &[Token], written: &mut Vec<Token>) -> Option<()> {
        while let Some(first) = template.split_off_first() {
            match template.split_first().filter(|_| first.text() == "$") {
                Some((Token::Group(Delimiter::Parenthesis, _, inner), rest)) => {
                    template = rest;
                    let separator = Repeater::split_from(&mut template)?.separator;
                    for turn in 0..self.turn_count(inner)? {
                        written.extend(separator.filter(|_| turn > 0).cloned());
                        self.turns.push(turn);
                        self.write(inner, written)?;
                        self.turns.pop();
                    }
                }
                Some((name, rest)) if name.text() == "crate" => {
                    template = rest;
                    written.push(Token::word(self.home, name.span()));
                }
                Some((name, rest)) if let Some(binding) = self.binding(name) => {
                    template = rest;
                    let Binding::One(token) = binding else { return None };
                    written.push(token.clone());
                }
                _ => written.push(self.own(first)?),
            }
        }
        Some(())
    }

    fn own(&mut self, token: &Token) -> Option<Token> {
        let mut token = token.clone();
        match &mut token {
            Token::Leaf(leaf) => {
                leaf.marks.extend((leaf.kind != LeafKind::Operator).then_some(self.mark));
                leaf.span = leaf.span.located_at(self.call);
            }
            Token::Group(_, _, inner) | Token::Fragment(_, inner) => {
                let mut written = Vec::new();
                self.write(inner, &mut written)?;
                *inner = written.into();
            }
        }
        if let Token::Group(_, span, _) = &mut token {
            *span = span.located_at(self.call);
        }
        Some(token)
    }

    /// What the variable `name` is in the present turns.
    fn binding(&self, name: &Token) -> Option<&Binding> {
        self.turns.iter().try_fold(self.bindings.get(name.text())?, |binding, &turn| match binding {
            Binding::One(_) => Some(binding),
            Binding::Many(each) => each.get(turn),
        })
    }

    /// That of the first variable in `template` that still repeats.
    fn turn_count(&self, template: &[Token]) -> Option<usize> {
        template.iter().enumerate().find_map(|(index, token)| match token {
            Token::Group(_, _, inner) => self.turn_count(inner),
            _ if token.text() == "$" => match self.binding(template.get(index + 1)?)? {
                Binding::Many(each) => Some(each.len()),
                Binding::One(_) => None,
            },
            _ => None,
        })
    }
}
