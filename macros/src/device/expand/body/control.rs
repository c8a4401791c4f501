//! Blocks, statements, branches, loops and exits.

use super::expr::CastTo;
use super::pattern::{Questions, matched};
use super::scope::BreakableKind;
use super::{CHECKED, MODE, Walked, Walker, unzip_optional};
use crate::device::inspect::{find_pattern, start};
use crate::device::{names::generated, parse::alternatives::with_outer_alternatives, unroll};
use crate::root::KERNEL;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use spirula_syntax::{self as tree, ExprKind, ForLoop, Statement};
use syn::*;

impl Walker<'_> {
    pub(super) fn block(&mut self, block: &Block, cast: CastTo) -> Walked {
        let mark = self.scopes.mark();
        let imports = self.enter_items(block);
        let mut shadows = Vec::new();
        let mut groups = Vec::new();
        let mut statements = Vec::new();
        let mut tail = None;
        for (index, statement) in block.stmts.iter().enumerate() {
            self.slots.begin_group();
            let is_last = index + 1 == block.stmts.len();
            shadows.push(match statement {
                Stmt::Item(item) => (self.expand_item)(self.context, item),
                Stmt::Local(local) => {
                    let Walked { shadow, syntax } = self.declaration(local);
                    statements.push(syntax);
                    shadow
                }
                Stmt::Expr(expr, None) if is_last => {
                    let Walked { shadow, syntax } =
                        if cast.is_some() { self.cast_operand(expr, cast) } else { self.result(expr) };
                    tail = Some(syntax);
                    shadow
                }
                Stmt::Expr(expr, semicolon) => {
                    let Walked { shadow, syntax } = self.expected(expr);
                    statements.push(Statement::Expr { expr: syntax });
                    // Without a semicolon of its own the expression must be `()`, which inference can depend on.
                    if semicolon.is_some() { quote!(#shadow;) } else { quote!(let () = #shadow;) }
                }
                Stmt::Macro(call) => {
                    let Walked { shadow, syntax } = self.macro_call(&call.mac);
                    if is_last && call.semi_token.is_none() {
                        tail = Some(syntax);
                        shadow
                    } else {
                        statements.push(Statement::Expr { expr: syntax });
                        quote!(#shadow;)
                    }
                }
            });
            groups.push(self.slots.end_group());
        }
        self.scopes.leave(mark);
        let witness = self.unhidden(imports);
        let opens = self.slots.end_block(groups);
        let span = block.brace_token.span.join();
        let shadow = quote_spanned!(span=> { #witness #(#opens #shadows)* });
        self.node(span, shadow, ExprKind::Block { statements, tail })
    }

    pub(super) fn labelled_block(&mut self, expr: &ExprBlock, cast: CastTo) -> Walked {
        let Some(name) = &expr.label else { return self.block(&expr.block, cast) };
        let label = self.scopes.enter(BreakableKind::Block, Some(&name.name));
        let Walked { shadow, syntax } = self.block(&expr.block, None);
        self.scopes.exit();
        self.node(name.name.span(), quote!(#name #shadow), ExprKind::Labelled { label, body: syntax })
    }

    pub(super) fn declaration(&mut self, local: &Local) -> Walked<Statement> {
        let (pattern, ty) = match &local.pat {
            Pat::Type(PatType { pat, ty, .. }) => (&**pat, Some(ty)),
            untyped => (untyped, None),
        };
        let mut value = None;
        let mut otherwise = None;
        let before = self.uses.now();
        // A `ref` binding borrows the place itself, and rustc coerces nothing then.
        let borrows = |part: &Pat| matches!(part, Pat::Ident(name) if name.by_ref.is_some());
        let coerces = ty.is_some() && find_pattern(pattern, borrows).is_none();
        if let Some(LocalInit { expr, diverge, .. }) = &local.init {
            value = Some(if coerces { self.coercion_site(expr) } else { self.expr(expr) });
            otherwise = diverge.as_ref().map(|(_, block)| self.expected(block));
        }
        let is_fixed = value.is_some() && matches!(pattern, Pat::Ident(PatIdent { mutability: None, .. }));
        let first_local = self.scopes.local_count();
        let (Questions { constants: checks, variants }, Walked { shadow: pattern, syntax }) =
            self.pattern_with_questions(pattern, otherwise.is_some());
        if is_fixed && self.uses.now() == before {
            self.uses.note_constants(first_local..self.scopes.local_count());
        }
        let (value_shadow, value) = unzip_optional(value);
        let value_shadow = value_shadow.map(|value| {
            // The questions are about the value after its coercion.
            let is_asked = coerces && !variants.is_empty();
            let value =
                matched(if is_asked { quote!(::core::convert::identity::<#ty>(#value)) } else { value }, &variants);
            quote!(= #value)
        });
        let ty = ty.map(|ty| quote!(: #ty));
        let (otherwise_shadow, otherwise) = unzip_optional(otherwise);
        let otherwise_shadow = otherwise_shadow.map(|block| quote!(else #block));
        let question = self.closure_declared(local, first_local);
        let shadow = quote!(#(#checks;)* let #pattern #ty #value_shadow #otherwise_shadow; #question);
        Walked { shadow, syntax: Statement::Let { pattern: syntax, value, otherwise } }
    }

    pub(super) fn branch(&mut self, expr: &ExprIf) -> Walked {
        let mark = self.scopes.mark();
        let (condition, fork) = self.deciding(&expr.cond);
        let then = self.block(&expr.then_branch, None);
        self.scopes.leave(mark);
        let otherwise = expr.else_branch.as_ref().map(|(_, otherwise)| self.expected(otherwise));
        let test = condition.shadow;
        let body = then.shadow;
        let rest = otherwise.as_ref().map(|Walked { shadow, .. }| quote!(else #shadow));
        let kind =
            ExprKind::If { condition: condition.syntax, then: then.syntax, otherwise: otherwise.map(|it| it.syntax) };
        let shadow = self.uses.join(fork, quote!(if #test #body #rest));
        self.node(expr.if_token.span, shadow, kind)
    }

    pub(super) fn let_condition(&mut self, expr: &ExprLet) -> Walked {
        let value = self.expr(&expr.expr);
        let (Questions { constants: checks, variants }, pattern) = self.pattern_with_questions(&expr.pat, true);
        let scrutinee = matched(value.shadow, &variants);
        let shadow = pattern.shadow;
        // A place expression can't hold the constants' checks, so they go into the index of a borrowed one.
        let scrutinee = if checks.is_empty() { scrutinee } else { quote!(*[&(#scrutinee)][{ #(#checks;)* 0usize }]) };
        let kind = ExprKind::Let { pattern: pattern.syntax, value: value.syntax };
        self.node(expr.let_token.span, quote!(let #shadow = #scrutinee), kind)
    }

    pub(super) fn choice(&mut self, expr: &ExprMatch) -> Walked {
        let (Walked { shadow: scrutinee, syntax: scrutinee_syntax }, fork) = self.deciding(&expr.expr);
        let mut shadows = Vec::new();
        let mut arms = Vec::new();
        let mut imported = Vec::new();
        for arm in &expr.arms {
            let (pattern, guard) = match &arm.pat {
                Pat::Guard(PatGuard { pat, guard, .. }) => {
                    (&with_outer_alternatives(pat, guard).expect(CHECKED), Some(guard))
                }
                unguarded => (unguarded, None),
            };
            let mark = self.scopes.mark();
            let (Questions { constants: checks, variants }, pattern) = self.pattern_with_questions(pattern, true);
            imported.extend(variants);
            let guard = guard.map(|guard| self.expr(guard));
            let body = self.result(&arm.body);
            self.scopes.leave(mark);
            let test = guard.as_ref().map(|Walked { shadow, .. }| quote!(if #shadow));
            let pattern_shadow = pattern.shadow;
            let body_shadow = body.shadow;
            shadows.push(quote!(#pattern_shadow #test => { #(#checks;)* #body_shadow }));
            arms.push(tree::Arm { pattern: pattern.syntax, guard: guard.map(|it| it.syntax), body: body.syntax });
        }
        // Behind a reference, a variant that can't exist needs an arm too.
        shadows.extend((!imported.is_empty()).then(|| quote!(_ => __k::never(),)));
        let scrutinee = matched(scrutinee, &imported);
        let kind = ExprKind::Match { value: scrutinee_syntax, arms };
        let shadow = self.uses.join(fork, quote!(match #scrutinee { #(#shadows)* }));
        self.node(expr.match_token.span, shadow, kind)
    }

    /// `?`, as the `match` that it stands for.
    pub(super) fn attempt(&mut self, attempt: &ExprTry) -> Walked {
        let site = generated(attempt.question_token.span);
        let operand = &attempt.expr;
        self.expected(&parse_quote_spanned!(site=> (match #KERNEL::branch(#operand) {
            ::core::result::Result::Ok(output) => output,
            ::core::result::Result::Err(residual) => return #KERNEL::from_residual(residual),
        })))
    }

    /// A `loop`, or a `while` if it has a condition.
    pub(super) fn plain_loop(
        &mut self,
        span: Span,
        attributes: &[Attribute],
        name: &Option<Label>,
        test: Option<&Expr>,
        body: &Block,
    ) -> Walked {
        let mark = self.scopes.mark();
        let label = self.scopes.enter(BreakableKind::Loop, name.as_ref().map(|label| &label.name));
        let (test, condition) = unzip_optional(test.map(|test| self.expr(test)));
        let Walked { shadow, syntax } = self.block(body, None);
        self.scopes.exit();
        self.scopes.leave(mark);
        let head = test.map_or(quote!(loop), |test| quote!(while #test));
        let is_unrolled = unroll::is_marked(attributes);
        self.node(span, quote!(#name #head #shadow), ExprKind::Loop { label, is_unrolled, condition, body: syntax })
    }

    pub(super) fn for_loop(&mut self, expr: &ExprForLoop) -> Walked {
        let name = &expr.label;
        let span = start(&expr.expr);
        let source = self.expr(&expr.expr);
        let slot = self.slots.open_for(2, span);
        let mark = self.scopes.mark();
        let label = self.scopes.enter(BreakableKind::Loop, name.as_ref().map(|label| &label.name));
        let body_label = self.scopes.enter(BreakableKind::Body, None);
        let pattern = self.pattern(&expr.pat);
        let Walked { shadow, syntax } = self.block(&expr.body, None);
        let body = self.node(span, shadow, ExprKind::Labelled { label: body_label, body: syntax });
        self.scopes.exit();
        self.scopes.exit();
        self.scopes.leave(mark);
        let run_loop = slot.fact + 1;
        self.uses.add(run_loop, span);
        let items = source.shadow;
        let (item, shadow) = pattern.in_loop(body.shadow);
        let shadow = quote_spanned!(generated(span)=> #name for #item in __k::iterated(#slot, #MODE, #items) #shadow);
        let into_iter = slot.fact;
        let repeat = ForLoop {
            label,
            pattern: pattern.syntax,
            items: source.syntax,
            body: body.syntax,
            into_iter,
            run_loop,
            is_unrolled: unroll::is_marked(&expr.attrs),
        };
        self.node(span, shadow, ExprKind::For { repeat: repeat.into() })
    }

    pub(super) fn break_out(&mut self, exit: &ExprBreak) -> Walked {
        let keyword = exit.break_token;
        let name = &exit.label;
        let label = self.label(BreakableKind::Loop, name.as_ref());
        self.exit(keyword.span, quote!(#keyword #name), label, exit.expr.as_deref())
    }

    pub(super) fn return_from(&mut self, exit: &ExprReturn) -> Walked {
        let keyword = exit.return_token;
        let label = self.label(BreakableKind::Function, None);
        self.exit(keyword.span, keyword.into_token_stream(), label, exit.expr.as_deref())
    }

    pub(super) fn continue_loop(&mut self, exit: &ExprContinue) -> Walked {
        let label = self.label(BreakableKind::Loop, exit.label.as_ref());
        let leave_body = self.scopes.body_of(label).map(|label| ExprKind::Break { label, value: None });
        let kind = leave_body.unwrap_or(ExprKind::Continue { label });
        self.node(exit.continue_token.span, exit.into_token_stream(), kind)
    }

    fn exit(&mut self, span: Span, keyword: TokenStream, label: tree::Label, value: Option<&Expr>) -> Walked {
        let (shadow, value) = unzip_optional(value.map(|value| self.result(value)));
        self.node(span, quote!(#keyword #shadow), ExprKind::Break { label, value })
    }

    /// Labels count from 1. An exit with nothing to leave gets 0: rustc reports it, so that syntax is never read.
    fn label(&self, kind: BreakableKind, name: Option<&Lifetime>) -> tree::Label {
        self.scopes.breakable(kind, name).unwrap_or(0)
    }
}
