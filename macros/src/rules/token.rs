//! Tokens as `macro_rules!` sees them: an operator is one token, and what a macro has parsed stays in one piece.

use super::fragment::Specifier;
use super::marks::{self, Mark};
use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, Span, TokenStream, TokenTree};
use std::rc::Rc;

#[derive(Clone)]
pub enum Token {
    Leaf(Leaf),
    Group(Delimiter, Span, Rc<[Token]>),
    /// What a macro variable has matched. rustc doesn't say of which kind its own are.
    Fragment(Option<Specifier>, Rc<[Token]>),
}

#[derive(Clone)]
pub struct Leaf {
    pub kind: LeafKind,
    pub text: Rc<str>,
    trees: Rc<[TokenTree]>,
    /// The expansions that wrote it, from the first.
    pub marks: Vec<Mark>,
    /// Where it is reported.
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LeafKind {
    Word,
    Lifetime,
    Literal,
    Operator,
}

const OPERATORS: [&str; 25] = [
    "::", "->", "<-", "=>", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "+=", "-=", "*=", "/=", "%=", "^=", "&=",
    "|=", "..", "<<=", ">>=", "..=", "...",
];

pub fn tokens_of(stream: TokenStream) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut trees = stream.into_iter().peekable();
    while let Some(first) = trees.next() {
        let span = first.span();
        let kind = match &first {
            TokenTree::Group(group) => {
                let inner = tokens_of(group.stream()).into();
                tokens.push(match group.delimiter() {
                    Delimiter::None => Token::Fragment(None, inner),
                    delimiter => Token::Group(delimiter, span, inner),
                });
                continue;
            }
            TokenTree::Ident(_) => LeafKind::Word,
            TokenTree::Literal(_) => LeafKind::Literal,
            TokenTree::Punct(punct) if punct.as_char() == '\'' => LeafKind::Lifetime,
            TokenTree::Punct(_) => LeafKind::Operator,
        };
        let mut text = first.to_string();
        let mut parts = vec![first];
        while matches!(parts.last(), Some(TokenTree::Punct(last)) if last.spacing() == Spacing::Joint)
            && let Some(next) = trees.next_if(|next| match next {
                TokenTree::Punct(next) => OPERATORS.contains(&&*format!("{text}{next}")),
                _ => kind == LeafKind::Lifetime,
            })
        {
            text += &next.to_string();
            parts.push(next);
        }
        // An expansion may put another operator after it.
        if let Some(TokenTree::Punct(last)) = parts.last_mut() {
            *last = Punct::new(last.as_char(), Spacing::Alone);
        }
        tokens.push(Token::Leaf(Leaf { kind, text: text.into(), trees: parts.into(), marks: Vec::new(), span }));
    }
    tokens
}

impl Token {
    pub fn word(text: &str, span: Span) -> Self {
        let word = text.strip_prefix("r#").map_or_else(|| Ident::new(text, span), |raw| Ident::new_raw(raw, span));
        let trees = [word.into()].into();
        Self::Leaf(Leaf { kind: LeafKind::Word, text: text.into(), trees, marks: Vec::new(), span })
    }

    /// That of a leaf, and otherwise nothing.
    pub fn text(&self) -> &str {
        if let Self::Leaf(leaf) = self { &leaf.text } else { "" }
    }

    /// The value of a string.
    pub fn string(&self) -> Option<String> {
        syn::parse2::<syn::LitStr>(stream(std::slice::from_ref(self), false)).ok().map(|text| text.value())
    }

    pub fn placed(mut self, span: Span) -> Self {
        if let Self::Leaf(leaf) = &mut self {
            leaf.span = span;
        }
        self
    }

    pub fn is(&self, kind: LeafKind) -> bool {
        matches!(self, Self::Leaf(leaf) if leaf.kind == kind)
    }

    /// Whether it is a word that is no keyword.
    pub fn is_name(&self) -> bool {
        self.is(LeafKind::Word) && !marks::is_keyword(self.text())
    }

    pub fn span(&self) -> Span {
        match self {
            Self::Leaf(Leaf { span, .. }) | Self::Group(_, span, _) => *span,
            Self::Fragment(_, inner) => inner.first().map_or_else(Span::call_site, Self::span),
        }
    }

    /// This token for syn. `is_marked` says whether a name shows its marks.
    fn write(&self, is_marked: bool, marks_inside: bool, trees: &mut Vec<TokenTree>) {
        let group = |delimiter, inner: &[Token]| {
            let mut group = Group::new(delimiter, stream(inner, marks_inside));
            group.set_span(self.span());
            TokenTree::from(group)
        };
        match self {
            Self::Leaf(leaf) => trees.extend(leaf.trees.iter().map(|tree| {
                let mut tree = if is_marked { marks::marked(tree, &leaf.marks) } else { tree.clone() };
                tree.set_span(leaf.span);
                tree
            })),
            Self::Group(delimiter, _, inner) => trees.push(group(*delimiter, inner)),
            Self::Fragment(None | Some(Specifier::Expr | Specifier::Type | Specifier::Literal), inner) => {
                trees.push(group(Delimiter::None, inner));
            }
            Self::Fragment(Some(Specifier::Pattern), inner) if inner.iter().any(|token| token.text() == "|") => {
                trees.push(group(Delimiter::Parenthesis, inner));
            }
            Self::Fragment(_, inner) => trees.extend(stream(inner, marks_inside)),
        }
    }

    /// How many of syn's tokens it is.
    pub fn width(&self) -> usize {
        let mut trees = Vec::new();
        match self {
            Self::Leaf(leaf) => return leaf.trees.len(),
            Self::Group(..) => return 1,
            Self::Fragment(..) => self.write(false, false, &mut trees),
        }
        trees.len()
    }
}

/// `tokens`, with those of each fragment in its place.
pub fn flattened(tokens: &[Token]) -> Vec<Token> {
    let each =
        |token: &Token| if let Token::Fragment(_, inner) = token { flattened(inner) } else { vec![token.clone()] };
    tokens.iter().flat_map(each).collect()
}

/// `tokens` for syn, where the names that may be variables or labels show their marks if `with_marks`.
pub fn stream(tokens: &[Token], with_marks: bool) -> TokenStream {
    let mut trees = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1);
        // No variable stands before another name, as a weak keyword does, or before the `!` of a macro.
        let is_special = token.is(LeafKind::Word)
            && next.is_some_and(|it| it.is_name() || ["!", "::", "const", "mut", "fn"].contains(&it.text()));
        token.write(with_marks && !is_special, with_marks, &mut trees);
        // A statement that a macro has parsed needs no semicolon.
        if let Token::Fragment(Some(Specifier::Statement), inner) = token
            && next.map_or(inner[0].text() == "let", |next| ![";", ","].contains(&next.text()))
        {
            trees.push(Punct::new(';', Spacing::Alone).into());
        }
    }
    trees.into_iter().collect()
}
