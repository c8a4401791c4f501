//! Finds the variables that a closure captures: each name in lower case that it doesn't declare, and doesn't call.
//!
//! A wrong guess can't be built. A function is no value that can be captured, and the closure may capture nothing else.

use crate::device::parse::macros::MacroCall;
use crate::device::{
    Context,
    inspect::{is_compound, ungrouped},
    names::Case,
};
use syn::{ext::IdentExt, punctuated::Punctuated, visit::Visit, *};

/// In the order of their first mentions.
pub fn of(context: &Context, closure: &Expr) -> Result<Vec<Ident>> {
    let mut finder = Finder { context, declared: Vec::new(), captured: Vec::new(), assigned: None };
    finder.visit_expr(closure);
    if let Some(name) = finder.assigned.filter(|name| name != "self") {
        let message = format!(
            "a closure for a kernel can only read `{name}`, since all invocations share it; return the value, and let \
             the kernel write it to a `&mut` parameter"
        );
        return Err(Error::new(name.span(), message));
    }
    match finder.captured.iter().find(|name| *name == "self") {
        Some(name) => Err(Error::new(
            name.span(),
            "a closure for a kernel can't capture `self`; put what it needs in a variable first",
        )),
        None => Ok(finder.captured),
    }
}

struct Finder<'a> {
    context: &'a Context,
    /// The closure's own names that are in scope.
    declared: Vec<Ident>,
    captured: Vec<Ident>,
    /// The first capture that it assigns to, as a whole or in part.
    assigned: Option<Ident>,
}

impl Finder<'_> {
    fn scoped(&mut self, inside: impl FnOnce(&mut Self)) {
        let outer = self.declared.len();
        inside(self);
        self.declared.truncate(outer);
    }

    fn assign(&mut self, place: &Expr) {
        match ungrouped(place) {
            Expr::Field(ExprField { base: whole, .. }) | Expr::Index(ExprIndex { expr: whole, .. }) => {
                self.assign(whole)
            }
            Expr::Path(ExprPath { qself: None, path, .. })
                if let Some(name) = path.get_ident()
                    && Case::of(name) == Case::Lower
                    && self.declared.iter().all(|own| own.unraw() != name.unraw()) =>
            {
                self.assigned.get_or_insert_with(|| name.clone());
            }
            _ => {}
        }
    }

    fn mention(&mut self, name: &Ident) {
        let is_known = self.declared.iter().chain(&self.captured).any(|known| known.unraw() == name.unraw());
        if !is_known && Case::of(name) == Case::Lower {
            self.captured.push(name.clone());
        }
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Path(ExprPath { qself: None, path, .. }) => {
                path.get_ident().into_iter().for_each(|name| self.mention(name));
            }
            Expr::Call(call) if matches!(ungrouped(&call.func), Expr::Path(_)) => {
                call.args.iter().for_each(|argument| self.visit_expr(argument));
            }
            Expr::Assign(ExprAssign { left, .. }) => {
                self.assign(left);
                visit::visit_expr(self, expr);
            }
            Expr::Binary(ExprBinary { left, op, .. }) if is_compound(op) => {
                self.assign(left);
                visit::visit_expr(self, expr);
            }
            Expr::Let(condition) => {
                self.visit_expr(&condition.expr);
                self.visit_pat(&condition.pat);
            }
            Expr::If(branch) => {
                self.scoped(|this| {
                    this.visit_expr(&branch.cond);
                    this.visit_block(&branch.then_branch);
                });
                branch.else_branch.iter().for_each(|(_, otherwise)| self.visit_expr(otherwise));
            }
            Expr::ForLoop(repeat) => self.scoped(|this| {
                this.visit_expr(&repeat.expr);
                this.visit_pat(&repeat.pat);
                this.visit_block(&repeat.body);
            }),
            Expr::Closure(_) | Expr::While(_) => self.scoped(|this| visit::visit_expr(this, expr)),
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_arm(&mut self, arm: &Arm) {
        self.scoped(|this| visit::visit_arm(this, arm));
    }

    fn visit_block(&mut self, block: &Block) {
        self.scoped(|this| {
            for statement in &block.stmts {
                if let Stmt::Item(Item::Fn(function)) = statement {
                    this.declared.push(function.sig.ident.clone());
                }
            }
            visit::visit_block(this, block);
        });
    }

    fn visit_local(&mut self, local: &Local) {
        local.init.iter().for_each(|init| self.visit_local_init(init));
        self.visit_pat(&local.pat);
    }

    fn visit_pat_ident(&mut self, binding: &PatIdent) {
        self.declared.push(binding.ident.clone());
        visit::visit_pat_ident(self, binding);
    }

    fn visit_macro(&mut self, call: &Macro) {
        if let Ok(call) = MacroCall::parse(self.context, call) {
            call.meaning.operands().for_each(|operand| self.visit_expr(operand));
            call.meaning.message().iter().flat_map(|format| format.captures()).for_each(|name| self.mention(&name));
        } else if let Ok(arguments) = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated) {
            arguments.iter().for_each(|argument| self.visit_expr(argument));
        }
    }

    fn visit_attribute(&mut self, _: &Attribute) {}

    fn visit_item(&mut self, _: &Item) {}

    fn visit_type(&mut self, _: &Type) {}
}
