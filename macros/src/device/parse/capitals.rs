//! A capitalised name in a pattern that can't fail is a variable, as in `let (A, B) = ..`.
//!
//! It could also be a unit struct, or the only variant of an enum. So one in camel case is a variable only if it is used.

use crate::device::names::{Case, is_binding};
use quote::ToTokens;
use syn::{visit::Visit, visit_mut::VisitMut, *};

/// Writes each such variable as `Name @ _`, which rustc refuses if it is anything else.
pub fn settle(signature: &mut Signature, block: &mut Block) {
    let mut used = Used(Vec::new());
    used.visit_block(block);
    let mut settler = Settler { used: used.0 };
    for input in &mut signature.inputs {
        if let FnArg::Typed(typed) = input {
            settler.irrefutable(&mut typed.pat);
        }
    }
    settler.visit_block_mut(block);
}

/// The words in camel case that stand where a variable can.
struct Used(Vec<String>);

impl Visit<'_> for Used {
    fn visit_expr_path(&mut self, path: &ExprPath) {
        self.0.extend(path.path.get_ident().filter(|name| Case::of(name) == Case::Camel).map(Ident::to_string));
    }

    fn visit_macro(&mut self, call: &Macro) {
        let text = call.tokens.to_token_stream().to_string();
        let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        self.0.extend(words.filter(|word| word.starts_with(char::is_uppercase)).map(str::to_owned));
    }
}

struct Settler {
    used: Vec<String>,
}

impl Settler {
    fn irrefutable(&self, pattern: &mut Pat) {
        struct Names<'a>(&'a [String]);
        impl VisitMut for Names<'_> {
            fn visit_pat_mut(&mut self, pattern: &mut Pat) {
                match pattern {
                    Pat::Or(_) => {}
                    Pat::Ident(name) if !is_binding(name) => {
                        let word = &name.ident;
                        *pattern = match Case::of(word) == Case::Upper || self.0.contains(&word.to_string()) {
                            true => parse_quote_spanned!(word.span()=> #word @ _),
                            false => parse_quote_spanned!(word.span()=> _),
                        };
                    }
                    _ => visit_mut::visit_pat_mut(self, pattern),
                }
            }
        }
        Names(&self.used).visit_pat_mut(pattern);
    }
}

impl VisitMut for Settler {
    fn visit_local_mut(&mut self, local: &mut Local) {
        if local.init.as_ref().is_none_or(|init| init.diverge.is_none()) {
            self.irrefutable(&mut local.pat);
        }
        visit_mut::visit_local_mut(self, local);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::ForLoop(repeat) => self.irrefutable(&mut repeat.pat),
            Expr::Closure(closure) => closure.inputs.iter_mut().for_each(|input| self.irrefutable(input)),
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}
