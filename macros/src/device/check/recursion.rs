//! Refuses a function that surely calls itself. Lowering finds every other cycle.

use crate::device::context::Context;
use syn::{ext::IdentExt, visit::Visit, *};

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    Module,
    InherentImpl,
}

pub fn refuse(context: &Context, signature: &Signature, body: &Block, home: Home) {
    let mut finder = Finder { name: &signature.ident, home, call: None, is_unsure: context.is_library };
    finder.visit_signature(signature);
    finder.visit_block(body);
    if let Some(call) = finder.call.filter(|_| !finder.is_unsure) {
        let message = format!("`{}` calls itself, and kernels don't support recursion; use a loop", call.unraw());
        context.report(Error::new(call.span(), message));
    }
}

struct Finder<'a> {
    name: &'a Ident,
    home: Home,
    call: Option<&'a Ident>,
    /// Whether the name could mean something else, or the same function for other types, which may come to an end.
    is_unsure: bool,
}

impl<'a> Visit<'a> for Finder<'a> {
    fn visit_expr(&mut self, expr: &'a Expr) {
        let callee = match (expr, self.home) {
            (Expr::Call(ExprCall { func, .. }), home)
                if let Expr::Path(ExprPath { qself: None, path, .. }) = &**func =>
            {
                match (path.segments.iter().collect::<Vec<_>>().as_slice(), home) {
                    (&[only], Home::Module) => Some(&only.ident),
                    (&[owner, last], Home::InherentImpl) if owner.ident == "Self" => Some(&last.ident),
                    _ => None,
                }
            }
            (Expr::MethodCall(ExprMethodCall { receiver, method, .. }), Home::InherentImpl) => {
                matches!(&**receiver, Expr::Path(it) if it.path.is_ident("self")).then_some(method)
            }
            _ => None,
        };
        self.call = self.call.or(callee.filter(|callee| *callee == self.name));
        visit::visit_expr(self, expr);
    }

    fn visit_item(&mut self, item: &'a Item) {
        self.is_unsure |= match item {
            Item::Fn(function) => function.sig.ident == *self.name,
            other => matches!(other, Item::Use(_)),
        };
    }

    fn visit_pat_ident(&mut self, binding: &'a PatIdent) {
        self.is_unsure |= self.home == Home::Module && binding.ident == *self.name;
        visit::visit_pat_ident(self, binding);
    }

    fn visit_generic_param(&mut self, parameter: &'a GenericParam) {
        self.is_unsure |= !matches!(parameter, GenericParam::Lifetime(_));
    }

    fn visit_type_impl_trait(&mut self, _: &'a TypeImplTrait) {
        self.is_unsure = true;
    }
}
