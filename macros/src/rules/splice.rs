//! Puts what a macro wrote in the place of its wrapper.

use super::{EXPANSION, SITE};
use proc_macro2::TokenStream;
use quote::ToTokens;
use std::mem::{replace, take};
use syn::parse::{Parse, ParseStream, Parser};
use syn::*;

pub fn is_wrapper(call: &Macro) -> bool {
    call.path.is_ident(EXPANSION)
}

/// The number of the definition that `call` stands for.
pub fn site_of(call: &Macro) -> Option<usize> {
    call.parse_body::<LitInt>().ok().filter(|_| call.path.is_ident(SITE))?.base10_parse().ok()
}

/// Takes off a wrapper or an invisible group around `expr`. Real parentheses keep the meaning when it is printed.
pub fn expr(expr: &mut Expr) -> Result<()> {
    let (attrs, inner) = match expr {
        Expr::Group(group) => (take(&mut group.attrs), replace(&mut *group.expr, Expr::PLACEHOLDER)),
        Expr::Macro(call) if is_wrapper(&call.mac) => {
            let parser = |input: ParseStream| Ok((input.parse::<Expr>()?, input.parse::<Option<Token![;]>>()?));
            let (inner, _) = call.mac.parse_body_with(parser)?;
            (take(&mut call.attrs), inner)
        }
        _ => return Ok(()),
    };
    let span = crate::device::inspect::start(&inner);
    *expr = match inner {
        Expr::Path(_) | Expr::Lit(_) | Expr::Paren(_) | Expr::Group(_) | Expr::Macro(_) if attrs.is_empty() => inner,
        _ => Expr::Paren(ExprParen { attrs, paren_token: token::Paren(span), expr: inner.into() }),
    };
    self::expr(expr)
}

pub fn pattern(pattern: &mut Pat) -> Result<()> {
    while let Pat::Macro(call) = pattern
        && is_wrapper(&call.mac)
    {
        *pattern = match call.mac.parse_body_with(Pat::parse_multi_with_leading_vert)? {
            choice @ Pat::Or(_) => parse_quote!((#choice)),
            single => single,
        };
    }
    Ok(())
}

pub fn ty(ty: &mut Type) -> Result<()> {
    *ty = match ty {
        Type::Group(group) => (*group.elem).clone(),
        Type::Macro(call) if is_wrapper(&call.mac) => call.mac.parse_body()?,
        _ => return Ok(()),
    };
    if let Type::TraitObject(_) | Type::ImplTrait(_) = ty {
        *ty = parse_quote!((#ty));
    }
    self::ty(ty)
}

pub fn statements(statements: &mut Vec<Stmt>) -> Result<()> {
    let mut pending: Vec<Stmt> = statements.drain(..).rev().collect();
    let mut outcome = Ok(());
    let mut has_spliced = false;
    while let Some(statement) = pending.pop() {
        let (call, semicolon) = match &statement {
            Stmt::Macro(StmtMacro { attrs, mac, semi_token })
            | Stmt::Expr(Expr::Macro(ExprMacro { attrs, mac }), semi_token)
                if is_wrapper(mac) =>
            {
                outcome = outcome.and(without_conditions(attrs));
                (mac, *semi_token)
            }
            Stmt::Expr(Expr::Verbatim(empty), _) if empty.is_empty() => continue,
            _ => {
                // What a macro wrote last is a value only if nothing follows.
                if let Some(Stmt::Expr(_, last) | Stmt::Macro(StmtMacro { semi_token: last, .. })) =
                    statements.last_mut()
                    && has_spliced
                {
                    last.get_or_insert_default();
                }
                statements.push(statement);
                continue;
            }
        };
        match call.parse_body_with(Block::parse_within) {
            Ok(mut written) => {
                has_spliced = true;
                if let Some(Stmt::Expr(_, last) | Stmt::Macro(StmtMacro { semi_token: last, .. })) = written.last_mut()
                {
                    *last = last.or(semicolon);
                }
                pending.extend(written.into_iter().rev());
            }
            Err(error) => {
                outcome = Err(error);
                statements.push(statement);
            }
        }
    }
    outcome
}

/// The same for the items of a module, an impl or a trait. `call_in` tells those that are calls.
pub fn items<T: Parse + ToTokens>(items: &mut Vec<T>, call_in: fn(&T) -> Option<&Macro>) -> Result<()> {
    let all = |input: ParseStream| std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse())).collect();
    let mut pending: Vec<T> = items.drain(..).rev().collect();
    let mut outcome = Ok(());
    while let Some(item) = pending.pop() {
        if call_in(&item).is_some_and(|call| site_of(call).is_some() || is_wrapper(call)) {
            let attributes = |input: ParseStream| Ok((Attribute::parse_outer(input)?, input.parse::<TokenStream>()?));
            outcome =
                outcome.and(attributes.parse2(item.to_token_stream()).and_then(|(it, _)| without_conditions(&it)));
        }
        match call_in(&item) {
            Some(call) if site_of(call).is_some() => {}
            Some(call) if is_wrapper(call) => match call.parse_body_with::<fn(ParseStream) -> Result<Vec<T>>>(all) {
                Ok(written) => pending.extend(written.into_iter().rev()),
                Err(error) => {
                    outcome = Err(error);
                    items.push(item);
                }
            },
            _ => items.push(item),
        }
    }
    outcome
}

/// What stands on a call is dropped with it.
pub fn without_conditions(attributes: &[Attribute]) -> Result<()> {
    match attributes.iter().find(|it| it.path().is_ident("cfg") || it.path().is_ident("cfg_attr")) {
        Some(condition) => Err(Error::new_spanned(condition, "kernels don't support a condition on this macro")),
        None => Ok(()),
    }
}
