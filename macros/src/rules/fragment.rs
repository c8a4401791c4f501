//! How much of the input a macro variable takes.

use super::token::{LeafKind, Token, stream, tokens_of};
use proc_macro2::{Delimiter, TokenStream};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Item, Meta, Pat, Path, Result, Stmt, Type, Visibility};

#[derive(Clone, Copy, PartialEq)]
pub enum Specifier {
    Block,
    Expr,
    /// An expression that doesn't begin with `_` or `const`.
    OldExpr,
    Ident,
    Item,
    Lifetime,
    Literal,
    Meta,
    Pattern,
    /// A pattern with no `|` at its top.
    OnePattern,
    Path,
    Statement,
    Tree,
    Type,
    Visibility,
}

/// The operators before which rustc looks for a visibility: a comma, and those that can begin a type.
const AFTER_VISIBILITY: [&str; 9] = [",", "!", "*", "&", "&&", "?", "<", "<<", "::"];

impl Specifier {
    pub fn named(name: &str, edition: u16) -> Option<Self> {
        Some(match name {
            "block" => Self::Block,
            "expr" if edition >= 2024 => Self::Expr,
            "expr" | "expr_2021" => Self::OldExpr,
            "ident" => Self::Ident,
            "item" => Self::Item,
            "lifetime" => Self::Lifetime,
            "literal" => Self::Literal,
            "meta" => Self::Meta,
            "pat" if edition >= 2021 => Self::Pattern,
            "pat" | "pat_param" => Self::OnePattern,
            "path" => Self::Path,
            "stmt" => Self::Statement,
            "tt" => Self::Tree,
            "ty" => Self::Type,
            "vis" => Self::Visibility,
            _ => return None,
        })
    }

    /// What a variable of this kind stands for, and how many tokens at the start of `input` that is.
    pub fn take(self, input: &[Token]) -> Option<(Token, usize)> {
        let len = self.len(input)?;
        let token = match (self.stored(), &input[..len]) {
            (Self::Tree | Self::Ident | Self::Lifetime, [only]) => only.clone(),
            (kind, [Token::Fragment(Some(own), inner)]) if *own == kind => Token::Fragment(Some(kind), inner.clone()),
            (kind, tokens) => Token::Fragment(Some(kind), tokens.into()),
        };
        Some((token, len))
    }

    /// What it stands for if it ends inside an operator, as a type may in `>>`, and all that is left then.
    pub fn take_into_operator(self, input: &[Token]) -> Option<(Token, Vec<Token>)> {
        let in_reach = input.iter().take_while(|it| matches!(self, Self::Type | Self::Path) && it.text() != ";");
        in_reach.enumerate().filter(|(_, it)| [">>", ">=", ">>="].contains(&it.text())).find_map(|(at, operator)| {
            let halves = tokens_of(format!("> {}", &operator.text()[1..]).parse().ok()?);
            let halves: Vec<Token> = halves.into_iter().map(|half| half.placed(operator.span())).collect();
            let mut split = [&input[..at], &halves, &input[at + 1..]].concat();
            self.take(&split).filter(|&(_, len)| len == at + 1).map(|(token, len)| (token, split.split_off(len)))
        })
    }

    fn stored(self) -> Self {
        match self {
            Self::OldExpr => Self::Expr,
            Self::OnePattern => Self::Pattern,
            other => other,
        }
    }

    fn len(self, input: &[Token]) -> Option<usize> {
        let one_if = |holds: bool| holds.then_some(1);
        let first = input.first()?;
        match (self, first) {
            (Self::Tree, _) => Some(1),
            (Self::Ident, _) => one_if(first.is(LeafKind::Word) && first.text() != "_"),
            (Self::Lifetime, _) => one_if(first.is(LeafKind::Lifetime)),
            (Self::Visibility | Self::Block | Self::Statement, Token::Fragment(Some(own), _)) if *own == self => {
                Some(1)
            }
            (_, Token::Fragment(Some(own), _)) if !self.may_begin_with(*own) => None,
            (Self::Literal | Self::Block, Token::Fragment(_, inner)) => one_if(self.len(inner) == Some(inner.len())),
            (Self::Literal, _) if first.text() == "-" => one_if(input.get(1)?.is(LeafKind::Literal)).map(|_| 2),
            (Self::Literal, _) => one_if(first.is(LeafKind::Literal) || ["true", "false"].contains(&first.text())),
            (Self::Block, _) => one_if(matches!(first, Token::Group(Delimiter::Brace, ..))),
            (Self::Visibility, Token::Group(Delimiter::Brace, ..)) => None,
            (Self::Visibility, _) if first.is(LeafKind::Literal) => None,
            (Self::Visibility, _) if first.is(LeafKind::Operator) && !AFTER_VISIBILITY.contains(&first.text()) => None,
            (Self::Expr, _) if first.text() == "let" => None,
            (Self::OldExpr, _) if ["let", "_", "const"].contains(&first.text()) => None,
            // Most arguments are one token.
            (Self::Expr | Self::OldExpr, _)
                if (first.is_name() || first.is(LeafKind::Literal) || matches!(first, Token::Fragment(..)))
                    && input.get(1).is_none_or(is_separator) =>
            {
                Some(1)
            }
            _ => self.parsed_len(input),
        }
    }

    /// Whether a fragment of the kind `own` can stand at the start of one of this kind.
    fn may_begin_with(self, own: Self) -> bool {
        match self.stored() {
            Self::Expr => matches!(own, Self::Expr | Self::Literal | Self::Path | Self::Block),
            Self::Type => matches!(own, Self::Type | Self::Path),
            Self::Literal => matches!(own, Self::Literal | Self::Expr),
            Self::Path | Self::Meta | Self::Pattern => !matches!(own, Self::Block | Self::Item | Self::Visibility),
            _ => true,
        }
    }

    /// syn gets the input up to one separator after another, since all of it would make a long list quadratic.
    fn parsed_len(self, input: &[Token]) -> Option<usize> {
        let separators = (0..input.len()).filter(|&at| is_separator(&input[at]));
        let mut ends = separators.chain([input.len()]);
        if self == Self::Statement {
            return ends.find(|&end| {
                let tokens = stream(&input[..end], false);
                end > 0 && (syn::parse2::<Stmt>(quote!(#tokens;)).is_ok() || syn::parse2::<Item>(tokens).is_ok())
            });
        }
        let tried = ends.enumerate().filter(|&(count, end)| (count + 1).is_power_of_two() || end == input.len());
        tried.into_iter().find_map(|(_, end)| {
            let mut window = &input[..input.len().min(end + 1)];
            let parser = |input: ParseStream| self.parse(input).and_then(|()| input.parse::<TokenStream>());
            let mut left = parser.parse2(stream(window, false)).ok()?.into_iter().count();
            // It may go on beyond the window, as a `where` clause does.
            if left == 0 && window.len() < input.len() && window[end].text() != ";" {
                return None;
            }
            while left > 0 {
                left = left.checked_sub(window.split_off_last()?.width())?;
            }
            Some(window.len())
        })
    }

    fn parse(self, input: ParseStream) -> Result<()> {
        match self {
            Self::Item => input.parse::<Item>().map(drop),
            Self::Meta => input.parse::<Meta>().map(drop),
            Self::Pattern => Pat::parse_multi_with_leading_vert(input).map(drop),
            Self::OnePattern => Pat::parse_single(input).map(drop),
            Self::Path => input.parse::<Path>().map(drop),
            Self::Type => input.parse::<Type>().map(drop),
            Self::Visibility => input.parse::<Visibility>().map(drop),
            _ => input.parse::<Expr>().map(drop),
        }
    }
}

fn is_separator(token: &Token) -> bool {
    [",", ";", "=>"].contains(&token.text())
}
