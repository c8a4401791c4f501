//! Which expansions wrote a name. syn's trees have no place for that, so it is a suffix until the name is resolved.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use syn::ext::IdentExt;

/// The number of one expansion.
pub type Mark = usize;

/// It has no letter, so that a name keeps its case.
const SEPARATOR: &str = "___0___";

pub fn is_keyword(word: &str) -> bool {
    const KEYWORDS: [&str; 53] = [
        "_", "$crate", "Self", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue",
        "crate", "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "if", "impl", "in", "let",
        "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return", "self", "static",
        "struct", "super", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use", "virtual", "where",
        "while", "yield",
    ];
    KEYWORDS.contains(&word)
}

pub fn joined(bare: &str, marks: &[Mark]) -> String {
    marks.iter().fold(bare.to_owned(), |text, mark| format!("{text}{SEPARATOR}{mark}"))
}

/// A name that tells `marked` from the others, and that a later expansion takes for a plain one.
pub fn settled(marked: &str) -> String {
    marked.replace(SEPARATOR, "_0_")
}

/// The text without its marks, and those.
pub fn split(text: &str) -> (&str, Vec<Mark>) {
    let mut parts = text.split(SEPARATOR);
    (parts.next().unwrap_or_default(), parts.filter_map(|mark| mark.parse().ok()).collect())
}

/// `tree` with `marks`, if it is a name, or a string that may name variables as a format does.
pub fn marked(tree: &TokenTree, marks: &[Mark]) -> TokenTree {
    match tree {
        _ if marks.is_empty() => tree.clone(),
        TokenTree::Ident(word) if !is_keyword(&word.to_string()) => {
            named(&joined(&word.unraw().to_string(), marks), word).into()
        }
        TokenTree::Literal(literal) if is_format(&literal.to_string()) => {
            joined(&literal.to_string(), marks).parse().map_or_else(|_| tree.clone(), TokenTree::Literal)
        }
        _ => tree.clone(),
    }
}

fn is_format(literal: &str) -> bool {
    literal.starts_with(['"', 'r']) && literal.contains('{')
}

/// The name `text`, in the place of `original`.
pub fn named(text: &str, original: &Ident) -> Ident {
    match (is_keyword(text) || text == "gen") && !["self", "Self", "super", "crate", "_"].contains(&text) {
        true => Ident::new_raw(text, original.span()),
        false => Ident::new(text, original.span()),
    }
}

pub fn unmark(word: &mut Ident) {
    if let Some((bare, _)) = word.to_string().split_once(SEPARATOR) {
        *word = named(bare, word);
    }
}

pub fn unmarked(tokens: TokenStream) -> TokenStream {
    let each = |tree: TokenTree| {
        let span = tree.span();
        let mut bare = match tree {
            TokenTree::Group(group) => Group::new(group.delimiter(), unmarked(group.stream())).into(),
            TokenTree::Ident(mut word) => {
                unmark(&mut word);
                word.into()
            }
            TokenTree::Literal(literal) => match literal.to_string().split_once(SEPARATOR) {
                Some((bare, _)) if let Ok(bare) = bare.parse() => TokenTree::Literal(bare),
                _ => literal.into(),
            },
            punct @ TokenTree::Punct(_) => punct,
        };
        bare.set_span(span);
        bare
    };
    tokens.into_iter().map(each).collect()
}
