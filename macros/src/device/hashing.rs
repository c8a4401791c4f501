//! Where a shadow gets the twin of `Hash`. Kernels often have a `hash` of their own on numbers, which that twin would
//! make ambiguous, so it is in scope only in a function whose calls look like `core`'s.

use super::context::Context;
use super::inspect::{last_name, ungrouped};
use crate::root::KERNEL;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{visit::Visit, *};

/// Whether `call` has the form of `value.hash(state)`.
pub fn may_be_cores(call: &ExprMethodCall) -> bool {
    call.method == "hash" && call.args.len() == 1 && may_be_state(&call.args[0])
}

/// Whether `argument` could be a `&mut` to a hasher.
fn may_be_state(argument: &Expr) -> bool {
    match ungrouped(argument) {
        Expr::Reference(reference) => reference.mutability.is_some(),
        Expr::Path(name) => !last_name(&name.path).starts_with(char::is_uppercase),
        other => !matches!(other, Expr::Lit(_) | Expr::Binary(_) | Expr::Cast(_) | Expr::Unary(_)),
    }
}

/// The import that the shadow of `body` needs.
pub fn import(context: &Context, body: &Block) -> Option<TokenStream> {
    let mut finder = Finder(false);
    finder.visit_block(body);
    let has_own = context.declared.traits.iter().any(|name| name == "Hash");
    (finder.0 && !has_own).then(|| quote!(use #KERNEL::DeviceHash as _;))
}

struct Finder(bool);

impl Visit<'_> for Finder {
    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        self.0 |= may_be_cores(call);
        visit::visit_expr_method_call(self, call);
    }

    fn visit_expr_call(&mut self, call: &ExprCall) {
        if let Expr::Path(ExprPath { path, .. }) = &*call.func
            && let Some(last) = path.segments.last().filter(|_| path.get_ident().is_none())
        {
            self.0 |= (last.ident == "hash" || last.ident == "hash_slice")
                && call.args.len() == 2
                && may_be_state(&call.args[1]);
        }
        visit::visit_expr_call(self, call);
    }
}
