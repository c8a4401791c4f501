//! The places where rustc may coerce a reference: to fewer levels, through `Deref`, or to a `dyn`.

use super::{Walked, Walker};
use crate::device::inspect::{find_expr, start, ungrouped};
use crate::device::names::{self, generated};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use spirula_syntax::ExprKind;
use syn::*;

impl Walker<'_> {
    /// Records the type that `value` is coerced to.
    pub(super) fn coerced(&mut self, span: Span, value: Walked) -> Walked {
        let slot = self.slots.open(span);
        let shadow = value.shadow;
        let shadow = quote_spanned!(generated(span)=> __k::typed(#slot, #shadow));
        self.node(span, shadow, ExprKind::Coerce { value: value.syntax, ty: slot.fact, object: None })
    }

    /// The same with the type before, if `expr` could become a `dyn`. A `cast` may follow it.
    pub(super) fn erased(&mut self, expr: &Expr, cast: TokenStream) -> Option<Walked> {
        let may_be_erased = match ungrouped(expr) {
            Expr::Reference(borrow) => needs_no_hint(&borrow.expr),
            Expr::Path(path) => self.has_dyn && path.path.get_ident().is_some_and(|name| self.scopes.is_visible(name)),
            Expr::Field(_) => self.has_dyn,
            _ => false,
        };
        if !may_be_erased || self.context.is_library {
            return None;
        }
        let span = start(expr);
        let Walked { shadow, syntax } = self.expected(expr);
        let slot = self.slots.open_for(2, span);
        // The tuple keeps the coercion from moving inside.
        let shadow =
            quote_spanned!(generated(span)=> __k::erased(#slot, __k::erasing(#slot, #shadow).0 #cast, #slot.vtable()));
        Some(self.node(span, shadow, ExprKind::Coerce { value: syntax, ty: slot.fact, object: Some(slot.fact + 1) }))
    }

    /// An expression whose expected type lowering doesn't otherwise know.
    pub(super) fn coercion_site(&mut self, expr: &Expr) -> Walked {
        if let Some(erased) = self.erased(expr, quote!()) {
            return erased;
        }
        let value = self.expected(expr);
        let is_never_a_reference = matches!(
            expr,
            Expr::Lit(_) | Expr::Cast(_) | Expr::Struct(_) | Expr::Tuple(_) | Expr::Array(_) | Expr::Repeat(_)
        ) || matches!(expr, Expr::Closure(_) | Expr::Range(_))
            || matches!(expr, Expr::Path(path) if self.is_function(path));
        if is_never_a_reference { value } else { self.coerced(start(expr), value) }
    }

    pub(super) fn argument(&mut self, expr: &Expr) -> Walked {
        self.erased(expr, quote!()).unwrap_or_else(|| self.expected(expr))
    }

    /// The value of a block, an arm or a closure. If rustc reborrows it mutably, an index in it takes `IndexMut`.
    pub(super) fn result(&mut self, expr: &Expr) -> Walked {
        if self.may_be_overloaded(expr) { self.coercion_site(expr) } else { self.argument(expr) }
    }

    /// `value`, which is that of `expr`, as the type that rustc coerces all of its arms to.
    pub(super) fn joined(&mut self, expr: &Expr, value: Walked) -> Walked {
        if !self.context.is_library && possible_references(expr) > 1 { self.coerced(start(expr), value) } else { value }
    }
}

/// Whether `expr` has the same type if none is expected of it.
fn needs_no_hint(expr: &Expr) -> bool {
    let is_coerced = |part: &Expr| matches!(part, Expr::Reference(_) | Expr::Closure(_) | Expr::Macro(_));
    match expr {
        Expr::Group(ExprGroup { expr, .. }) | Expr::Paren(ExprParen { expr, .. }) => needs_no_hint(expr),
        Expr::Path(_) | Expr::Field(_) | Expr::Index(_) | Expr::Lit(_) => true,
        Expr::Unary(unary) => matches!(unary.op, UnOp::Deref(_)),
        Expr::Call(call) if matches!(&*call.func, Expr::Path(it) if names::is_prelude_variant(&it.path)) => false,
        Expr::Call(_) | Expr::Struct(_) => find_expr(expr, is_coerced).is_none(),
        _ => false,
    }
}

/// How many of the arms that `expr` takes its value from could be references.
fn possible_references(expr: &Expr) -> usize {
    let of_block = |block: &Block| match block.stmts.last() {
        Some(Stmt::Expr(tail, None)) => possible_references(tail),
        last => usize::from(matches!(last, Some(Stmt::Macro(StmtMacro { semi_token: None, .. })))),
    };
    let of_exits =
        || 2 * usize::from(find_expr(expr, |it| matches!(it, Expr::Break(exit) if exit.expr.is_some())).is_some());
    match expr {
        Expr::Group(ExprGroup { expr, .. }) | Expr::Paren(ExprParen { expr, .. }) => possible_references(expr),
        Expr::If(ExprIf { then_branch, else_branch: Some((_, otherwise)), .. }) => {
            of_block(then_branch) + possible_references(otherwise)
        }
        Expr::Match(choice) => choice.arms.iter().map(|arm| possible_references(&arm.body)).sum(),
        Expr::Block(ExprBlock { label: Some(_), .. }) | Expr::Loop(_) => of_exits(),
        Expr::Block(ExprBlock { block, .. }) | Expr::Unsafe(ExprUnsafe { block, .. }) => of_block(block),
        Expr::Unary(unary) => usize::from(matches!(unary.op, UnOp::Deref(_))),
        Expr::Cast(cast) => usize::from(matches!(*cast.ty, Type::Reference(_))),
        Expr::Lit(literal) => usize::from(matches!(literal.lit, Lit::Str(_) | Lit::ByteStr(_))),
        Expr::Call(_) | Expr::Const(_) | Expr::Field(_) | Expr::Index(_) | Expr::Macro(_) => 1,
        Expr::MethodCall(_) | Expr::Path(_) | Expr::Reference(_) | Expr::Try(_) => 1,
        _ => 0,
    }
}
