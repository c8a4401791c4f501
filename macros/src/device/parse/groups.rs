//! rustc forgets that `$e` from a `macro_rules!` is one expression once it has passed through an attribute macro, so
//! `$e * 2` with `a + b` would become `a + b * 2`. Real parentheses keep the meaning.

use crate::device::inspect::has_tokens;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::{visit_mut::VisitMut, *};

/// Parses an item whose meaning survives being written out again.
pub fn parse_item(input: TokenStream) -> Result<Item> {
    let mut item = parse2(input)?;
    if !matches!(item, Item::Macro(_)) {
        parenthesise(&mut item);
    }
    Ok(item)
}

pub fn parenthesise(item: &mut Item) {
    Parenthesise.visit_item_mut(item);
}

struct Parenthesise;

impl VisitMut for Parenthesise {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        if let Expr::Group(ExprGroup { attrs, expr: inner, .. }) = expr
            && !matches!(**inner, Expr::Path(_) | Expr::Lit(_) | Expr::Block(_))
        {
            *expr = parse_quote!(#(#attrs)* (#inner));
        }
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        visit_mut::visit_type_mut(self, ty);
        if let Type::Group(group) = ty
            && matches!(*group.elem, Type::Reference(_))
        {
            *ty = (*group.elem).clone();
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        // Tokens that are left alone keep their spacing, which `stringify!` shows.
        let is_invisible = |rest: &[_]| matches!(&rest[0], TokenTree::Group(it) if it.delimiter() == Delimiter::None);
        if has_tokens(call.tokens.clone(), &is_invisible) {
            call.tokens = in_tokens(std::mem::take(&mut call.tokens));
        }
    }
}

/// The same inside a macro's arguments, which have no known grammar.
fn in_tokens(tokens: TokenStream) -> TokenStream {
    let each = |token| {
        let TokenTree::Group(group) = token else { return token };
        let is_compound = group.delimiter() == Delimiter::None
            && matches!(parse2(group.stream()), Ok(Expr::Binary(_) | Expr::Cast(_) | Expr::Unary(_) | Expr::Range(_)));
        let mut changed =
            Group::new(if is_compound { Delimiter::Parenthesis } else { group.delimiter() }, in_tokens(group.stream()));
        changed.set_span(group.span());
        changed.into()
    };
    tokens.into_iter().map(each).collect()
}
