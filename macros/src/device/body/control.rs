//! Blocks, statements, branches, loops and exits.

use super::alternatives::with_outer_alternatives;
use super::expr::{CastTo, start};
use super::operator::ends_in_literal;
use super::pattern::{Questions, matched};
use super::scope::TargetKind;
use super::{Walked, Walker, generated, list, only_inert, optional, premise, unsupported};
use crate::{device::item, root};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::*;

impl Walker<'_> {
    pub(super) fn block(&mut self, block: &Block, cast: CastTo) -> Result<Walked> {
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
                Stmt::Item(item) => item::expand(self.context, item.clone())?,
                Stmt::Local(local) => {
                    let Walked { shadow, syntax } = self.declaration(local)?;
                    statements.push(syntax);
                    shadow
                }
                Stmt::Expr(expr, None) if is_last => {
                    let Walked { shadow, syntax } =
                        if cast.is_some() { self.cast_operand(expr, cast) } else { self.result(expr) }?;
                    tail = Some(syntax);
                    shadow
                }
                Stmt::Expr(expr, semicolon) => {
                    let Walked { shadow, syntax } = self.expr(expr)?;
                    statements.push(format!("Expr {syntax}"));
                    // Without a semicolon of its own the expression must be `()`, which inference can depend on.
                    if semicolon.is_some() { quote!(#shadow;) } else { quote!(let () = #shadow;) }
                }
                Stmt::Macro(call) => {
                    only_inert(&call.attrs)?;
                    let Walked { shadow, syntax } = self.macro_call(&call.mac)?;
                    if is_last && call.semi_token.is_none() {
                        tail = Some(syntax);
                        shadow
                    } else {
                        statements.push(format!("Expr {syntax}"));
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
        Ok(self.node(span, shadow, format!("Block {} {}", list(statements), optional(tail))))
    }

    pub(super) fn labelled_block(&mut self, expr: &ExprBlock, cast: CastTo) -> Result<Walked> {
        let Some(name) = &expr.label else { return self.block(&expr.block, cast) };
        if cast.is_some() && matches!(expr.block.stmts.last(), Some(Stmt::Expr(tail, None)) if ends_in_literal(tail)) {
            return unsupported(
                name,
                "casting a labelled block that ends in a bare number",
                "give the number a suffix",
            );
        }
        let label = self.scopes.enter(TargetKind::Block, Some(&name.name))?;
        let Walked { shadow, syntax } = self.block(&expr.block, None)?;
        self.scopes.exit();
        Ok(self.node(name.name.span(), quote!(#name #shadow), format!("Labelled {label} {syntax}")))
    }

    pub(super) fn declaration(&mut self, local: &Local) -> Result<Walked> {
        only_inert(&local.attrs)?;
        let (pattern, ty) = match &local.pat {
            Pat::Type(PatType { pat, ty, .. }) => (&**pat, Some(quote!(: #ty))),
            untyped => (untyped, None),
        };
        let mut value = None;
        let mut otherwise = None;
        let before = self.uses.now();
        if let Some(LocalInit { expr, diverge, .. }) = &local.init {
            // A `ref` binding borrows the place itself, and rustc coerces nothing then.
            let coerces = ty.is_some() && !super::pattern::borrows(pattern);
            value = Some(if coerces { self.coercion_site(expr)? } else { self.expr(expr)? });
            otherwise = diverge.as_ref().map(|(_, block)| self.expr(block)).transpose()?;
        }
        let is_fixed = value.is_some() && matches!(pattern, Pat::Ident(PatIdent { mutability: None, .. }));
        let first_local = self.scopes.local_count();
        let (Questions { constants: checks, variants }, Walked { shadow: pattern, syntax }) =
            self.pattern_with_questions(pattern, otherwise.is_some())?;
        if is_fixed && self.uses.now() == before {
            self.uses.note_constants(first_local..self.scopes.local_count());
        }
        let value_shadow = value.as_ref().map(|value| matched(value.shadow.clone(), &variants)).map(|it| quote!(= #it));
        let otherwise_shadow = otherwise.as_ref().map(|Walked { shadow, .. }| quote!(else #shadow));
        let [value, otherwise] = [value, otherwise].map(|part| optional(part.map(|part| part.syntax)));
        let shadow = quote!(#(#checks;)* let #pattern #ty #value_shadow #otherwise_shadow;);
        Ok(Walked { shadow, syntax: format!("Let {syntax} {value} {otherwise}") })
    }

    pub(super) fn branch(&mut self, expr: &ExprIf) -> Result<Walked> {
        let mark = self.scopes.mark();
        let (condition, fork) = self.deciding(&expr.cond)?;
        let then = self.block(&expr.then_branch, None)?;
        self.scopes.leave(mark);
        let otherwise = expr.else_branch.as_ref().map(|(_, otherwise)| self.expr(otherwise)).transpose()?;
        let test = condition.shadow;
        let body = then.shadow;
        let rest = otherwise.as_ref().map(|Walked { shadow, .. }| quote!(else #shadow));
        let kind = format!("If {} {} {}", condition.syntax, then.syntax, optional(otherwise.map(|it| it.syntax)));
        let shadow = self.uses.join(fork, quote!(if #test #body #rest));
        Ok(self.node(expr.if_token.span, shadow, kind))
    }

    pub(super) fn let_condition(&mut self, expr: &ExprLet) -> Result<Walked> {
        let value = self.expr(&expr.expr)?;
        let (Questions { constants: checks, variants }, pattern) = self.pattern_with_questions(&expr.pat, true)?;
        let scrutinee = matched(value.shadow, &variants);
        let shadow = pattern.shadow;
        // A place expression can't hold the constants' checks, so they go into the index of a borrowed one.
        let scrutinee = if checks.is_empty() { scrutinee } else { quote!(*[&(#scrutinee)][{ #(#checks;)* 0usize }]) };
        let kind = format!("Let {} {}", pattern.syntax, value.syntax);
        Ok(self.node(expr.let_token.span, quote!(let #shadow = #scrutinee), kind))
    }

    pub(super) fn choice(&mut self, expr: &ExprMatch) -> Result<Walked> {
        let (Walked { shadow: scrutinee, syntax: scrutinee_syntax }, fork) = self.deciding(&expr.expr)?;
        let mut shadows = Vec::new();
        let mut arms = Vec::new();
        let mut imported = Vec::new();
        for arm in &expr.arms {
            only_inert(&arm.attrs)?;
            let (pattern, guard) = match &arm.pat {
                Pat::Guard(PatGuard { pat, guard, .. }) => (&with_outer_alternatives(pat, guard)?, Some(guard)),
                unguarded => (unguarded, None),
            };
            let mark = self.scopes.mark();
            let (Questions { constants: checks, variants }, pattern) = self.pattern_with_questions(pattern, true)?;
            imported.extend(variants);
            let guard = guard.map(|guard| self.expr(guard)).transpose()?;
            let body = self.result(&arm.body)?;
            self.scopes.leave(mark);
            let test = guard.as_ref().map(|Walked { shadow, .. }| quote!(if #shadow));
            let pattern_shadow = pattern.shadow;
            let body_shadow = body.shadow;
            shadows.push(quote!(#pattern_shadow #test => { #(#checks;)* #body_shadow }));
            arms.push(format!("{} {} {}", pattern.syntax, optional(guard.map(|it| it.syntax)), body.syntax));
        }
        let scrutinee = matched(scrutinee, &imported);
        let kind = format!("Match {scrutinee_syntax} {}", list(arms));
        let shadow = self.uses.join(fork, quote!(match #scrutinee { #(#shadows)* }));
        Ok(self.node(expr.match_token.span, shadow, kind))
    }

    /// `?`, as the `match` that it stands for.
    pub(super) fn attempt(&mut self, attempt: &ExprTry) -> Result<Walked> {
        let site = generated(attempt.question_token.span);
        let operand = &attempt.expr;
        let private = root::private();
        self.expr(&parse_quote_spanned!(site=> (match #private::kernel::branch(#operand) {
            ::core::result::Result::Ok(output) => output,
            ::core::result::Result::Err(residual) => return #private::kernel::from_residual(residual),
        })))
    }

    pub(super) fn endless_loop(&mut self, expr: &ExprLoop) -> Result<Walked> {
        let name = &expr.label;
        let label = self.scopes.enter(TargetKind::Loop, name.as_ref().map(|label| &label.name))?;
        let Walked { shadow, syntax } = self.block(&expr.body, None)?;
        self.scopes.exit();
        Ok(self.node(expr.loop_token.span, quote!(#name loop #shadow), format!("Loop {label} 0 {syntax}")))
    }

    pub(super) fn while_loop(&mut self, expr: &ExprWhile) -> Result<Walked> {
        let name = &expr.label;
        let mark = self.scopes.mark();
        let label = self.scopes.enter(TargetKind::Loop, name.as_ref().map(|label| &label.name))?;
        let condition = self.expr(&expr.cond)?;
        let body = self.block(&expr.body, None)?;
        self.scopes.exit();
        self.scopes.leave(mark);
        let test = condition.shadow;
        let shadow = body.shadow;
        let kind = format!("Loop {label} 1 {} {}", condition.syntax, body.syntax);
        Ok(self.node(expr.while_token.span, quote!(#name while #test #shadow), kind))
    }

    pub(super) fn for_loop(&mut self, expr: &ExprForLoop) -> Result<Walked> {
        let name = &expr.label;
        let span = start(&expr.expr);
        let source = self.expr(&expr.expr)?;
        let slot = self.slots.open_for(2, span);
        let mark = self.scopes.mark();
        let label = self.scopes.enter(TargetKind::Loop, name.as_ref().map(|label| &label.name))?;
        let body_label = self.scopes.enter(TargetKind::Body, None)?;
        let pattern = self.pattern(&expr.pat)?;
        let Walked { shadow, syntax } = self.block(&expr.body, None)?;
        let body = self.node(span, shadow, format!("Labelled {body_label} {syntax}"));
        self.scopes.exit();
        self.scopes.exit();
        self.scopes.leave(mark);
        self.uses.add(slot.fact + 1, span);
        let items = source.shadow;
        let on = premise();
        let (item, shadow) = pattern.in_loop(body.shadow);
        let shadow = quote_spanned!(generated(span)=> #name for #item in __k::iterated(#slot, #on, #items) #shadow);
        let callees = format!("{} {}", slot.fact, slot.fact + 1);
        let kind = format!("For {label} {} {} {} {callees}", pattern.syntax, source.syntax, body.syntax);
        Ok(self.node(span, shadow, kind))
    }

    pub(super) fn break_out(&mut self, exit: &ExprBreak) -> Result<Walked> {
        let keyword = exit.break_token;
        let name = &exit.label;
        let label = self.label(TargetKind::Loop, name.as_ref());
        self.exit(keyword.span, quote!(#keyword #name), label, exit.expr.as_deref())
    }

    pub(super) fn return_from(&mut self, exit: &ExprReturn) -> Result<Walked> {
        let keyword = exit.return_token;
        let label = self.label(TargetKind::Function, None);
        self.exit(keyword.span, keyword.into_token_stream(), label, exit.expr.as_deref())
    }

    pub(super) fn continue_loop(&mut self, exit: &ExprContinue) -> Result<Walked> {
        let label = self.label(TargetKind::Loop, exit.label.as_ref());
        let kind = self.scopes.body_of(label).map_or(format!("Continue {label}"), |body| format!("Break {body} 0"));
        Ok(self.node(exit.continue_token.span, exit.into_token_stream(), kind))
    }

    fn exit(&mut self, span: Span, keyword: TokenStream, label: u32, value: Option<&Expr>) -> Result<Walked> {
        let value = value.map(|value| self.result(value)).transpose()?;
        let shadow = value.as_ref().map(|value| &value.shadow);
        let shadow = quote!(#keyword #shadow);
        Ok(self.node(span, shadow, format!("Break {label} {}", optional(value.map(|value| value.syntax)))))
    }

    /// Labels count from 1. An exit with no target gets 0: rustc reports it, so that syntax is never read.
    fn label(&self, kind: TargetKind, name: Option<&Lifetime>) -> u32 {
        self.scopes.target(kind, name).unwrap_or(0)
    }
}
