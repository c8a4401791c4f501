//! Operators, casts and assignment. The shadow keeps the real operator, so it infers what the body infers.

use super::expr::CastTo;
use super::{MODE, Walked, Walker, intern, unzip};
use crate::device::inspect::{ends_in_literal, field_name, find_expr, has_effects, is_compound, last_name, start};
use crate::device::names::generated;
use proc_macro2::Ident;
use quote::{format_ident, quote, quote_spanned};
use spirula_syntax::{ExprKind, FieldPattern, Operator, Pattern, Rest, UnaryOperator};
use syn::{punctuated::Punctuated, spanned::Spanned, *};

/// The operator in the tree and the name of its marker in the shadow, unless it is `&&` or `||`.
fn classify(operator: &BinOp) -> Option<(Operator, &'static str)> {
    macro_rules! table {
        ($($name:ident $($compound:ident)?),*) => {
            match operator {
                $(BinOp::$name(_) => Some((Operator::$name, stringify!($name))),)*
                $($(BinOp::$compound(_) => Some((Operator::$name, stringify!($compound))),)?)*
                _ => None,
            }
        };
    }
    table!(Add AddAssign, Sub SubAssign, Mul MulAssign, Div DivAssign, Rem RemAssign, BitAnd BitAndAssign,
        BitOr BitOrAssign, BitXor BitXorAssign, Shl ShlAssign, Shr ShrAssign, Eq, Ne, Lt, Le, Gt, Ge)
}

impl Walker<'_> {
    pub(super) fn unary(&mut self, expr: &ExprUnary, cast: CastTo) -> Walked {
        let token = &expr.op;
        let span = expr.op.span();
        let site = generated(span);
        let (operator, marker) = match token {
            UnOp::Neg(_) => (UnaryOperator::Neg, format_ident!("Neg", span = site)),
            UnOp::Not(_) => (UnaryOperator::Not, format_ident!("Not", span = site)),
            _ => {
                let Walked { shadow, syntax } = self.expr(&expr.expr);
                return self.node(span, quote!(#token #shadow), ExprKind::Deref { reference: syntax });
            }
        };
        let before = self.uses.now();
        let Walked { shadow, syntax: operand } = self.cast_operand(&expr.expr, cast);
        if cast.is_some() && ends_in_literal(&expr.expr) {
            return self.node(span, quote!(#token #shadow), ExprKind::Unary { operator, operand, callee: None });
        }
        let slot = self.slots.open(span);
        self.uses.add_unless_constant(before, slot.fact, span);
        let shadow = quote_spanned!(site=> #token __k::operand(__k::operator::#marker, #MODE, #slot, #shadow).0);
        self.node(span, shadow, ExprKind::Unary { operator, operand, callee: Some(slot.fact) })
    }

    pub(super) fn binary(&mut self, expr: &ExprBinary) -> Walked {
        let before = self.uses.now();
        let Walked { shadow: l, syntax: left } = self.operand(&expr.left);
        let Walked { shadow: r, syntax: right } = self.operand(&expr.right);
        let token = &expr.op;
        let at = start(&expr.left);
        let span = expr.op.span();
        let Some((operator, marker)) = classify(token) else {
            let kind =
                if let BinOp::And(_) = token { ExprKind::And { left, right } } else { ExprKind::Or { left, right } };
            return self.node(at, quote!(#l #token #r), kind);
        };
        let slot = self.slots.open(span);
        let callee = slot.fact;
        let site = generated(span);
        self.uses.add_unless_constant(before, callee, span);
        let marker = Ident::new(marker, site);
        let marker = quote_spanned!(site=> __k::operator::#marker, #MODE);
        let r = match shift_method(expr).filter(|_| !self.context.is_library) {
            Some(method) => {
                let method = Ident::new(method, site);
                quote_spanned!(site=> __k::shifted(#slot).#method(#r))
            }
            None => r,
        };
        if !is_compound(token) {
            let shadow = if operator.is_comparison() {
                quote_spanned!(site=> *__k::left_ref(#slot, &(#l)) #token *__k::right_ref(#marker, #slot, &(#r)))
            } else {
                quote_spanned!(site=> __k::left(#slot, #l) #token __k::right(#marker, #slot, #r))
            };
            return self.node(at, shadow, ExprKind::Binary { operator, left, right, callee });
        }
        let mut shadow = quote_spanned!(site=> *__k::left_mut(#slot, &mut (#l)) #token __k::right(#marker, #slot, #r));
        // Primitives evaluate the right side first and other types the left, as seen before monomorphisation.
        let both_can_panic = !self.context.is_library && can_panic(&expr.left) && can_panic(&expr.right);
        let order_shows = has_effects(&expr.left) || has_effects(&expr.right) || both_can_panic;
        let is_variable = matches!(*expr.left, Expr::Path(_));
        let order = (!is_variable && order_shows).then(|| self.slots.open(span));
        if let Some(order) = &order {
            shadow = quote_spanned!(site=> __k::order(#order, #shadow, #slot.evaluation_order()));
        }
        let order = order.map(|order| order.fact);
        self.node(at, shadow, ExprKind::Compound { operator, place: left, value: right, callee, order })
    }

    pub(super) fn cast(&mut self, expr: &ExprCast) -> Walked {
        let ty = &expr.ty;
        let span = expr.ty.span();
        if matches!(**ty, Type::FnPtr(_) | Type::Reference(_)) {
            if let Some(erased) = self.erased(&expr.expr, quote!(as #ty)) {
                return erased;
            }
            let Walked { shadow, syntax } = self.expected(&expr.expr);
            return self.coerced(span, Walked { shadow: quote!(#shadow as #ty), syntax });
        }
        let may_be_pointer =
            matches!(*expr.expr, Expr::Call(_) | Expr::MethodCall(_) | Expr::Path(_) | Expr::Reference(_));
        if matches!(**ty, Type::Ptr(_)) || matches!(**ty, Type::Infer(_)) && may_be_pointer && !self.context.is_library
        {
            let Walked { shadow, syntax } = self.expr(&expr.expr);
            let [from, to] = [self.slots.open(span), self.slots.open(span)];
            let shadow = quote_spanned!(generated(span)=> __k::typed(#to, __k::typed(#from, #shadow) as #ty));
            return self.node(span, shadow, ExprKind::CastPointer { value: syntax, from: from.fact, to: to.fact });
        }
        let slot = self.slots.open(span);
        let before = self.uses.now();
        let Walked { shadow, syntax } = self.cast_operand(&expr.expr, Some(slot.fact));
        self.uses.add_unless_constant(before, slot.fact, span);
        let shadow = quote_spanned!(generated(span)=> __k::primitive(#slot, #shadow as #ty));
        self.node(expr.as_token.span, shadow, ExprKind::Cast { value: syntax, ty: slot.fact })
    }

    pub(super) fn assign(&mut self, expr: &ExprAssign) -> Walked {
        let assignee = self.assignee(&expr.left);
        let value = self.coercion_site(&expr.right);
        let target = assignee.shadow;
        let shadow = value.shadow;
        let kind = ExprKind::Assign { target: assignee.syntax, value: value.syntax };
        self.node(start(&expr.left), quote!(#target = #shadow), kind)
    }

    /// The left of an assignment, as a pattern whose leaves are places.
    fn assignee(&mut self, expr: &Expr) -> Walked<Pattern> {
        match expr {
            Expr::Paren(inner) => self.assignee(&inner.expr),
            Expr::Infer(_) => Walked { shadow: quote!(_), syntax: Pattern::Any },
            Expr::Tuple(tuple) => {
                let Walked { shadow, syntax } = self.assignees(&tuple.elems);
                Walked { shadow: quote!((#shadow)), syntax }
            }
            Expr::Array(array) => {
                let Walked { shadow, syntax } = self.assignees(&array.elems);
                Walked { shadow: quote!([#shadow]), syntax }
            }
            Expr::Call(ExprCall { func, args, .. }) if let Expr::Path(ExprPath { path, .. }) = &**func => {
                let Walked { shadow, syntax } = self.assignees(args);
                let syntax = Pattern::Variant { name: intern(last_name(path)), contents: syntax.into() };
                Walked { shadow: quote!(#func(#shadow)), syntax }
            }
            Expr::Struct(ExprStruct { path, fields, dot2_token, .. }) => {
                let (shadows, fields) = unzip(fields.iter().map(|FieldValue { member, expr, .. }| {
                    let Walked { shadow, syntax: pattern } = self.assignee(expr);
                    Walked {
                        shadow: quote!(#member: #shadow),
                        syntax: FieldPattern { name: intern(field_name(member)), pattern },
                    }
                }));
                let syntax =
                    Pattern::Variant { name: intern(last_name(path)), contents: Pattern::Fields { fields }.into() };
                Walked { shadow: quote!(#path { #(#shadows,)* #dot2_token }), syntax }
            }
            _ => {
                let Walked { shadow, syntax } = self.operand(expr);
                Walked { shadow, syntax: Pattern::Place { place: syntax } }
            }
        }
    }

    fn assignees(&mut self, items: &Punctuated<Expr, Token![,]>) -> Walked<Pattern> {
        let mut shadows = Vec::new();
        let mut before = Vec::new();
        let mut after = None;
        for item in items {
            if matches!(item, Expr::Range(_)) {
                shadows.push(quote!(#item));
                after = Some(Vec::new());
            } else {
                let Walked { shadow, syntax } = self.assignee(item);
                shadows.push(shadow);
                after.as_mut().unwrap_or(&mut before).push(syntax);
            }
        }
        let rest = after.map(|after| Rest { middle: Pattern::Any.into(), after });
        Walked { shadow: quote!(#(#shadows,)*), syntax: Pattern::Sequence { before, rest } }
    }
}

/// Whether `expr` could panic without a call.
fn can_panic(expr: &Expr) -> bool {
    let is_checked = |part: &Expr| {
        matches!(part, Expr::Index(_) | Expr::Binary(ExprBinary { op: BinOp::Div(_) | BinOp::Rem(_), .. }))
    };
    find_expr(expr, is_checked).is_some()
}

/// The method of `Shifted` that settles the type of the distance, if `expr` shifts by a bare number.
fn shift_method(expr: &ExprBinary) -> Option<&'static str> {
    let Expr::Lit(ExprLit { lit: Lit::Int(distance), .. }) = &*expr.right else { return None };
    match expr.op {
        _ if !distance.suffix().is_empty() => None,
        BinOp::Shl(_) => Some("shl_distance"),
        BinOp::Shr(_) => Some("shr_distance"),
        BinOp::ShlAssign(_) => Some("shl_assign_distance"),
        BinOp::ShrAssign(_) => Some("shr_assign_distance"),
        _ => None,
    }
}
