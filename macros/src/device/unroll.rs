//! `#[unroll]` on a loop. rustc doesn't know it, so the function that is emitted has a stand-in, which does nothing.

use super::context::Context;
use syn::visit_mut::{self, VisitMut};
use syn::*;

/// Whether a loop with these `attributes` was marked.
pub fn is_marked(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("allow") && list.tokens.to_string().contains("spirula::unroll"))
}

/// Puts the stand-in on each loop of `item` that has the attribute.
pub fn mark_all(context: &Context, item: &mut Item) {
    Marker(context).visit_item_mut(item);
}

struct Marker<'a>(&'a Context);

impl VisitMut for Marker<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::ForLoop(ExprForLoop { attrs, .. })
        | Expr::While(ExprWhile { attrs, .. })
        | Expr::Loop(ExprLoop { attrs, .. }) = expr
        {
            for attribute in attrs.iter_mut().filter(|attribute| attribute.path().is_ident("unroll")) {
                if !matches!(attribute.meta, Meta::Path(_)) {
                    self.0.report(Error::new_spanned(
                        &attribute,
                        "`#[unroll]` takes no arguments; it writes out every turn",
                    ));
                }
                *attribute = parse_quote!(#[allow(unused_labels, reason = "spirula::unroll")]);
            }
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_attribute_mut(&mut self, attribute: &mut Attribute) {
        if attribute.path().is_ident("unroll") {
            self.0.report(Error::new_spanned(&attribute, "`#[unroll]` goes on a `for`, `while` or `loop`"));
            *attribute = parse_quote!(#[allow(unused_labels)]);
        }
    }
}
