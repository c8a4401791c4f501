//! The text of an item, and what each place in it came from.

use crate::device::imported::Part;
use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};
use std::{fmt::Write, ops::Range};

#[derive(Default)]
pub struct Printed {
    pub text: String,
    /// The bodies of functions, each after those in it.
    parts: Vec<(Range<usize>, Part)>,
    /// Where each word starts.
    words: Vec<(usize, Span)>,
}

impl Printed {
    pub fn of(tokens: TokenStream) -> Self {
        let mut printed = Self::default();
        printed.write(tokens);
        printed
    }

    fn write(&mut self, tokens: TokenStream) {
        let start = self.text.len();
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let (part, mut tokens) = Part::split_from(&tokens);
        while let Some(token) = tokens.split_off_first() {
            match token {
                // The copy's module allows every lint, and these would be a third of its text.
                TokenTree::Punct(pound) if pound.as_char() == '#' && tokens.first().is_some_and(is_allow) => {
                    tokens = &tokens[1..];
                }
                TokenTree::Group(group) => {
                    let (open, close) = match group.delimiter() {
                        Delimiter::Parenthesis => ('(', ')'),
                        Delimiter::Brace => ('{', '}'),
                        Delimiter::Bracket => ('[', ']'),
                        Delimiter::None => (' ', ' '),
                    };
                    self.text.push(open);
                    self.write(group.stream());
                    self.text.push(close);
                }
                TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint => self.text.push(punct.as_char()),
                _ => {
                    self.words.extend(matches!(token, TokenTree::Ident(_)).then(|| (self.text.len(), token.span())));
                    _ = write!(self.text, "{token} ");
                }
            }
        }
        self.parts.extend(part.map(|part| (start..self.text.len(), part)));
    }

    /// The innermost body at `offset`.
    pub fn part_at(&self, offset: usize) -> Option<&Part> {
        self.parts.iter().find(|(range, _)| range.contains(&offset)).map(|(_, part)| part)
    }

    /// The spans of the words from `offset` on.
    pub fn spans_from(&self, offset: usize) -> impl Iterator<Item = Span> {
        self.words[self.words.partition_point(|&(start, _)| start < offset)..].iter().map(|&(_, span)| span)
    }
}

fn is_allow(token: &TokenTree) -> bool {
    let TokenTree::Group(attribute) = token else { return false };
    matches!(attribute.stream().into_iter().next(), Some(TokenTree::Ident(name)) if name == "allow")
}
