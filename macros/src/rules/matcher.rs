//! The left side of a rule, and what it binds.
//!
//! rustc follows all ways through a matcher at once, and refuses a call if two could both take a fragment. So for a
//! call that it accepts, the first way that a search finds is the only one.

use super::fragment::Specifier;
use super::token::Token;
use proc_macro2::Delimiter;
use std::{collections::HashMap, rc::Rc};

pub enum Matcher {
    Leaf(Rc<str>),
    Group(Delimiter, Vec<Matcher>),
    Variable(Rc<str>, Specifier),
    Repetition { inner: Vec<Matcher>, separator: Option<Rc<str>>, least: usize, most: usize },
}

#[derive(Clone)]
pub enum Binding {
    One(Token),
    /// One for each turn of a repetition.
    Many(Rc<[Binding]>),
}

pub type Bindings = HashMap<Rc<str>, Binding>;

/// What follows the `$(..)` of a repetition.
pub struct Repeater<'a> {
    pub separator: Option<&'a Token>,
    pub operator: &'a str,
}

impl<'a> Repeater<'a> {
    pub fn split_from(tokens: &mut &'a [Token]) -> Option<Self> {
        let first = tokens.split_off_first()?;
        Some(match ["*", "+", "?"].contains(&first.text()) {
            true => Self { separator: None, operator: first.text() },
            false => Self { separator: Some(first), operator: tokens.split_off_first()?.text() },
        })
    }
}

pub fn parse(mut tokens: &[Token], edition: u16) -> Option<Vec<Matcher>> {
    let mut matchers = Vec::new();
    while let Some(first) = tokens.split_off_first() {
        matchers.push(match (first, tokens) {
            (_, [Token::Group(Delimiter::Parenthesis, _, inner), rest @ ..]) if first.text() == "$" => {
                tokens = rest;
                let Repeater { separator, operator } = Repeater::split_from(&mut tokens)?;
                Matcher::Repetition {
                    inner: parse(inner, edition)?,
                    separator: separator.map(|it| it.text().into()),
                    least: usize::from(operator == "+"),
                    most: if operator == "?" { 1 } else { usize::MAX },
                }
            }
            (_, [name, colon, specifier, rest @ ..]) if first.text() == "$" && colon.text() == ":" => {
                tokens = rest;
                Matcher::Variable(name.text().into(), Specifier::named(specifier.text(), edition)?)
            }
            (Token::Leaf(leaf), _) => Matcher::Leaf(leaf.text.clone()),
            (Token::Group(delimiter, _, inner), _) => Matcher::Group(*delimiter, parse(inner, edition)?),
            (Token::Fragment(..), _) => return None,
        });
    }
    Some(matchers)
}

/// What `matchers` bind, if they take all of `input`.
pub fn matched(matchers: &[Matcher], input: &[Token]) -> Option<Bindings> {
    let mut bindings = Bindings::new();
    advance(matchers, input, true, &mut bindings).map(|_| bindings)
}

/// What is left of `input` after `matchers`.
fn advance<'a>(
    mut matchers: &[Matcher],
    mut input: &'a [Token],
    takes_all: bool,
    bindings: &mut Bindings,
) -> Option<&'a [Token]> {
    while let Some(matcher) = matchers.split_off_first() {
        match matcher {
            Matcher::Leaf(text) => input.split_off_first().filter(|token| token.text() == &**text).map(drop)?,
            Matcher::Group(wanted, inner) => match input.split_off_first()? {
                Token::Group(delimiter, _, tokens) if delimiter == wanted => {
                    advance(inner, tokens, true, bindings)?;
                }
                _ => return None,
            },
            Matcher::Variable(name, specifier) => {
                let Some((token, len)) = specifier.take(input) else {
                    let (token, rest) = specifier.take_into_operator(input)?;
                    bindings.insert(name.clone(), Binding::One(token));
                    let left = advance(matchers, &rest, takes_all, bindings)?.len();
                    return (left < rest.len()).then(|| &input[input.len() - left..]);
                };
                bindings.insert(name.clone(), Binding::One(token));
                input = &input[len..];
            }
            Matcher::Repetition { inner, separator, least, most } => {
                let mut turns = turns(inner, separator.as_deref(), *most, input);
                while turns.len() >= *least {
                    let rest = turns.last().map_or(input, |turn| turn.rest);
                    if let Some(rest) = advance(matchers, rest, takes_all, bindings) {
                        bind_turns(inner, &turns, bindings);
                        return Some(rest);
                    }
                    turns.pop()?;
                }
                return None;
            }
        }
    }
    (input.is_empty() || !takes_all).then_some(input)
}

struct Turn<'a> {
    bindings: Bindings,
    rest: &'a [Token],
}

/// As many turns of a repetition as `input` begins with.
fn turns<'a>(inner: &[Matcher], separator: Option<&str>, most: usize, mut input: &'a [Token]) -> Vec<Turn<'a>> {
    let mut turns = Vec::new();
    while turns.len() < most {
        let start = match (separator.filter(|_| !turns.is_empty()), input) {
            (None, _) => input,
            (Some(separator), [first, rest @ ..]) if first.text() == separator => rest,
            _ => break,
        };
        let mut bindings = Bindings::new();
        match advance(inner, start, false, &mut bindings) {
            Some(rest) if rest.len() < input.len() => input = rest,
            _ => break,
        }
        turns.push(Turn { bindings, rest: input });
    }
    turns
}

fn bind_turns(matchers: &[Matcher], turns: &[Turn], bindings: &mut Bindings) {
    for matcher in matchers {
        match matcher {
            Matcher::Leaf(_) => {}
            Matcher::Group(_, inner) | Matcher::Repetition { inner, .. } => bind_turns(inner, turns, bindings),
            Matcher::Variable(name, _) => {
                let each = turns.iter().map(|turn| turn.bindings[name].clone());
                bindings.insert(name.clone(), Binding::Many(each.collect()));
            }
        }
    }
}
