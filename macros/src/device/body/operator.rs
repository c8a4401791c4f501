//! Operators, casts and assignment. The shadow keeps the real operator, so it infers what the body infers.

use super::expr::{CastTo, field_name, last_name, start};
use super::{Walked, Walker, generated, list, optional, premise, unzip};
use proc_macro2::Ident;
use quote::{quote, quote_spanned};
use syn::{punctuated::Punctuated, spanned::Spanned, visit::Visit, *};

/// How an operator takes its operands.
enum Form {
    Value,
    Comparison,
    Compound,
}

fn classify(operator: &BinOp) -> Option<(&'static str, Form)> {
    macro_rules! table {
        ($($value:ident $compound:ident)*; $($comparison:ident)*) => {
            match operator {
                $(BinOp::$value(_) => Some((stringify!($value), Form::Value)),)*
                $(BinOp::$compound(_) => Some((stringify!($value), Form::Compound)),)*
                $(BinOp::$comparison(_) => Some((stringify!($comparison), Form::Comparison)),)*
                _ => None,
            }
        };
    }
    table!(Add AddAssign Sub SubAssign Mul MulAssign Div DivAssign Rem RemAssign BitAnd BitAndAssign BitOr BitOrAssign
        BitXor BitXorAssign Shl ShlAssign Shr ShrAssign; Eq Ne Lt Le Gt Ge)
}

impl Walker<'_> {
    pub(super) fn unary(&mut self, expr: &ExprUnary, cast: CastTo) -> Result<Walked> {
        let operator = &expr.op;
        let span = expr.op.span();
        let name = match operator {
            UnOp::Neg(_) => "Neg",
            UnOp::Not(_) => "Not",
            _ => {
                let Walked { shadow, syntax } = self.expr(&expr.expr)?;
                return Ok(self.node(span, quote!(#operator #shadow), format!("Deref {syntax}")));
            }
        };
        let before = self.uses.now();
        let Walked { shadow, syntax } = self.cast_operand(&expr.expr, cast)?;
        if cast.is_some() && ends_in_literal(&expr.expr) {
            return Ok(self.node(span, quote!(#operator #shadow), format!("Unary {name} {syntax} 0")));
        }
        let slot = self.slots.open(span);
        let marker = Ident::new(name, generated(span));
        let on = premise();
        self.uses.add_unless_constant(before, slot.fact, span);
        let shadow =
            quote_spanned!(generated(span)=> #operator __k::operand(__k::operator::#marker, #on, #slot, #shadow).0);
        Ok(self.node(span, shadow, format!("Unary {name} {syntax} 1 {}", slot.fact)))
    }

    pub(super) fn binary(&mut self, expr: &ExprBinary) -> Result<Walked> {
        let before = self.uses.now();
        let left = self.operand(&expr.left)?;
        let right = self.operand(&expr.right)?;
        let operator = &expr.op;
        let at = start(&expr.left);
        let span = expr.op.span();
        let operands = format!("{} {}", left.syntax, right.syntax);
        let l = left.shadow;
        let r = right.shadow;
        let Some((name, form)) = classify(operator) else {
            let kind = if matches!(operator, BinOp::And(_)) { "And" } else { "Or" };
            return Ok(self.node(at, quote!(#l #operator #r), format!("{kind} {operands}")));
        };
        let slot = self.slots.open(span);
        let site = generated(span);
        let on = premise();
        self.uses.add_unless_constant(before, slot.fact, span);
        let marker = Ident::new(&format!("{name}{}", if matches!(form, Form::Compound) { "Assign" } else { "" }), site);
        let marker = quote_spanned!(site=> __k::operator::#marker, #on);
        let contents = format!("{name} {operands} {}", slot.fact);
        let (shadow, kind) = match form {
            Form::Value => (
                quote_spanned!(site=> __k::left(#slot, #l) #operator __k::right(#marker, #slot, #r)),
                format!("Binary {contents}"),
            ),
            Form::Comparison => (
                quote_spanned!(site=> *__k::left_ref(#slot, &(#l)) #operator *__k::right_ref(#marker, #slot, &(#r))),
                format!("Binary {contents}"),
            ),
            Form::Compound => {
                let mut shadow =
                    quote_spanned!(site=> *__k::left_mut(#slot, &mut (#l)) #operator __k::right(#marker, #slot, #r));
                // Primitives evaluate the right side first and other types the left, as seen before monomorphisation.
                let both_can_panic = !self.context.is_library && can_panic(&expr.left) && can_panic(&expr.right);
                let order_shows = has_effects(&expr.left) || has_effects(&expr.right) || both_can_panic;
                let order = (!is_variable(&expr.left) && order_shows).then(|| self.slots.open(span));
                if let Some(order) = &order {
                    shadow = quote_spanned!(site=> __k::order(#order, #shadow, #slot.evaluation_order()));
                }
                (shadow, format!("Compound {contents} {}", optional(order.map(|order| order.fact.to_string()))))
            }
        };
        Ok(self.node(at, shadow, kind))
    }

    pub(super) fn cast(&mut self, expr: &ExprCast) -> Result<Walked> {
        let ty = &expr.ty;
        let span = expr.ty.span();
        if matches!(**ty, Type::FnPtr(_) | Type::Reference(_)) {
            let Walked { shadow, syntax } = self.expr(&expr.expr)?;
            return Ok(self.coerced(span, Walked { shadow: quote!(#shadow as #ty), syntax }));
        }
        let slot = self.slots.open(span);
        let before = self.uses.now();
        let Walked { shadow, syntax } = self.cast_operand(&expr.expr, Some(slot.fact))?;
        self.uses.add_unless_constant(before, slot.fact, span);
        let shadow = quote_spanned!(generated(span)=> __k::primitive(#slot, #shadow as #ty));
        Ok(self.node(expr.as_token.span, shadow, format!("Cast {syntax} {}", slot.fact)))
    }

    pub(super) fn assign(&mut self, expr: &ExprAssign) -> Result<Walked> {
        let assignee = self.assignee(&expr.left)?;
        let value = self.coercion_site(&expr.right)?;
        let target = assignee.shadow;
        let shadow = value.shadow;
        Ok(self.node(
            start(&expr.left),
            quote!(#target = #shadow),
            format!("Assign {} {}", assignee.syntax, value.syntax),
        ))
    }

    /// The left of an assignment, as a pattern whose leaves are places.
    fn assignee(&mut self, expr: &Expr) -> Result<Walked> {
        Ok(match expr {
            Expr::Paren(inner) => self.assignee(&inner.expr)?,
            Expr::Infer(_) => Walked { shadow: quote!(_), syntax: "Any".to_owned() },
            Expr::Tuple(tuple) => {
                let Walked { shadow, syntax } = self.assignees(&tuple.elems)?;
                Walked { shadow: quote!((#shadow)), syntax }
            }
            Expr::Array(array) => {
                let Walked { shadow, syntax } = self.assignees(&array.elems)?;
                Walked { shadow: quote!([#shadow]), syntax }
            }
            Expr::Call(ExprCall { func, args, .. }) if let Expr::Path(ExprPath { path, .. }) = &**func => {
                let Walked { shadow, syntax } = self.assignees(args)?;
                Walked { shadow: quote!(#func(#shadow)), syntax: format!("Variant {} {syntax}", last_name(path)) }
            }
            Expr::Struct(ExprStruct { path, fields, dot2_token, .. }) => {
                let mut field = |FieldValue { member, expr, .. }: &FieldValue| {
                    let Walked { shadow, syntax } = self.assignee(expr)?;
                    Ok(Walked { shadow: quote!(#member: #shadow), syntax: format!("{} {syntax}", field_name(member)) })
                };
                let (shadows, fields) = unzip(fields.iter().map(&mut field).collect::<Result<_>>()?);
                let syntax = format!("Variant {} Fields {fields}", last_name(path));
                Walked { shadow: quote!(#path { #(#shadows,)* #dot2_token }), syntax }
            }
            _ => {
                let Walked { shadow, syntax } = self.operand(expr)?;
                Walked { shadow, syntax: format!("Place {syntax}") }
            }
        })
    }

    fn assignees(&mut self, items: &Punctuated<Expr, Token![,]>) -> Result<Walked> {
        let mut shadows = Vec::new();
        let mut before = Vec::new();
        let mut after = None;
        for item in items {
            if matches!(item, Expr::Range(_)) {
                shadows.push(quote!(#item));
                after = Some(Vec::new());
            } else {
                let Walked { shadow, syntax } = self.assignee(item)?;
                shadows.push(shadow);
                after.as_mut().unwrap_or(&mut before).push(syntax);
            }
        }
        let rest = optional(after.map(|after| format!("Any {}", list(after))));
        Ok(Walked { shadow: quote!(#(#shadows,)*), syntax: format!("Sequence {} {rest}", list(before)) })
    }
}

/// Whether a cast's hint reaches a literal through `expr`.
pub fn ends_in_literal(expr: &Expr) -> bool {
    match expr {
        Expr::Lit(literal) => literal.lit.suffix().is_empty() && matches!(literal.lit, Lit::Int(_) | Lit::Float(_)),
        Expr::Paren(ExprParen { expr, .. })
        | Expr::Group(ExprGroup { expr, .. })
        | Expr::Unary(ExprUnary { op: UnOp::Neg(_) | UnOp::Not(_), expr, .. }) => ends_in_literal(expr),
        Expr::Block(ExprBlock { block, .. }) | Expr::Unsafe(ExprUnsafe { block, .. }) => {
            matches!(block.stmts.last(), Some(Stmt::Expr(tail, None)) if ends_in_literal(tail))
        }
        _ => false,
    }
}

fn is_variable(expr: &Expr) -> bool {
    matches!(expr, Expr::Path(_))
}

/// Whether evaluating `expr` could change a variable.
pub fn has_effects(expr: &Expr) -> bool {
    has_part(expr, |part| match part {
        Expr::Call(_) | Expr::MethodCall(_) | Expr::Assign(_) | Expr::Macro(_) => true,
        Expr::Reference(borrow) => borrow.mutability.is_some(),
        Expr::Binary(binary) => matches!(classify(&binary.op), Some((_, Form::Compound))),
        _ => false,
    })
}

/// Whether `expr` could panic without a call.
fn can_panic(expr: &Expr) -> bool {
    has_part(expr, |part| {
        matches!(part, Expr::Index(_) | Expr::Binary(ExprBinary { op: BinOp::Div(_) | BinOp::Rem(_), .. }))
    })
}

fn has_part(expr: &Expr, test: fn(&Expr) -> bool) -> bool {
    struct Finder(fn(&Expr) -> bool, bool);
    impl Visit<'_> for Finder {
        fn visit_expr(&mut self, expr: &Expr) {
            self.1 |= self.0(expr);
            if !self.1 {
                visit::visit_expr(self, expr);
            }
        }
    }
    let mut finder = Finder(test, false);
    finder.visit_expr(expr);
    finder.1
}
