//! Expressions: the dispatch, and those that only build or name a value.

use super::call::Role;
use super::pattern::braced;
use super::{BRAND, CHECKED, MODE, Walked, Walker, intern, unzip, unzip_optional};
use crate::device::inspect::{field_name, last_name, literal_value, start};
use crate::device::names::{self, Case, generated};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use spirula_syntax::{self as tree, ExprKind, FactId, Indexing};
use syn::{punctuated::Punctuated, spanned::Spanned, *};

/// The fact that holds the type of the cast around an expression.
///
/// rustc gives the `1` of `1 as u64` its type by a hint that no function call passes on. So such a literal stays bare
/// in the shadow, and the compiler applies the same rule.
pub type CastTo = Option<FactId>;

impl Walker<'_> {
    /// An expression of which no type is expected.
    pub(super) fn expr(&mut self, expr: &Expr) -> Walked {
        let value = self.expected(expr);
        self.joined(expr, value)
    }

    /// One whose value is coerced by what is around it, or is not used.
    pub(super) fn expected(&mut self, expr: &Expr) -> Walked {
        self.cast_operand(expr, None)
    }

    /// An expression that can't be a function.
    pub(super) fn operand(&mut self, expr: &Expr) -> Walked {
        match expr {
            Expr::Path(path) if path.attrs.is_empty() => self.path(path, Role::Operand),
            other => self.expr(other),
        }
    }

    pub(super) fn cast_operand(&mut self, expr: &Expr, cast: CastTo) -> Walked {
        match expr {
            Expr::Paren(ExprParen { expr, .. }) | Expr::Group(ExprGroup { expr, .. }) => {
                let Walked { shadow, syntax } = self.cast_operand(expr, cast);
                // Parentheses would turn a `let` condition into an error.
                let shadow = if matches!(**expr, Expr::Let(_)) { shadow } else { quote!((#shadow)) };
                Walked { shadow, syntax }
            }
            Expr::Lit(literal) => self.literal(&literal.lit, cast),
            Expr::Path(path) => self.path(path, if cast.is_some() { Role::Operand } else { Role::Value }),
            // No constant can tell that it has no value.
            Expr::Const(block) if let Some(call) = uninit_call(&block.block) => self.call(call),
            Expr::Const(block) => self.constant(block.const_token.span, block.block.to_token_stream()),
            Expr::Tuple(tuple) => {
                let (items, syntax) = self.elements(&tuple.elems);
                self.node(tuple.paren_token.span.open(), quote!((#(#items,)*)), ExprKind::Tuple { items: syntax })
            }
            Expr::Array(array) => {
                let (items, syntax) = self.elements(&array.elems);
                self.node(array.bracket_token.span.open(), quote!([#(#items),*]), ExprKind::Array { items: syntax })
            }
            Expr::Repeat(repeat) => self.repeat(repeat),
            Expr::Struct(literal) => self.struct_literal(literal),
            Expr::Range(range) => self.range(range),
            Expr::Field(ExprField { base, member, .. }) => {
                let Walked { shadow, syntax } = self.static_place(base).unwrap_or_else(|| self.operand(base));
                let kind = ExprKind::Field { base: syntax, name: intern(field_name(member)) };
                self.node(member.span(), quote!(#shadow.#member), kind)
            }
            Expr::Index(index) => self.index(index),
            Expr::Reference(ExprReference { and_token, mutability, expr, .. }) => {
                let shared = if mutability.is_none() { self.static_place(expr) } else { None };
                let Walked { shadow, syntax } = shared.unwrap_or_else(|| self.expr(expr));
                let kind = ExprKind::Borrow { place: syntax, is_mutable: mutability.is_some() };
                self.node(and_token.span, quote!(#and_token #mutability #shadow), kind)
            }
            Expr::RawAddr(ExprRawAddr { and_token, raw, mutability, expr, .. }) => {
                let Walked { shadow, syntax } = self.expr(expr);
                let slot = self.slots.open(and_token.span);
                let pointer = quote!(#and_token #raw #mutability #shadow);
                let shadow = quote_spanned!(generated(and_token.span)=> __k::typed(#slot, #pointer));
                self.node(and_token.span, shadow, ExprKind::RawBorrow { place: syntax, ty: slot.fact })
            }
            Expr::Unary(unary) => self.unary(unary, cast),
            Expr::Binary(binary) => self.binary(binary),
            Expr::Cast(cast) => self.cast(cast),
            Expr::Assign(assign) => self.assign(assign),
            Expr::Call(call) => self.call(call),
            Expr::MethodCall(call) => self.method_call(call),
            Expr::Closure(closure) => self.closure(closure),
            Expr::Block(block) => self.labelled_block(block, cast),
            Expr::Unsafe(ExprUnsafe { unsafe_token, block, .. }) => {
                let outer = std::mem::replace(&mut self.is_unsafe, true);
                let Walked { shadow, syntax } = self.block(block, cast);
                self.is_unsafe = outer;
                Walked { shadow: quote!(#unsafe_token #shadow), syntax }
            }
            Expr::If(branch) => self.branch(branch),
            Expr::Let(condition) => self.let_condition(condition),
            Expr::Match(choice) => self.choice(choice),
            Expr::Loop(it) => self.plain_loop(it.loop_token.span, &it.attrs, &it.label, None, &it.body),
            Expr::While(it) => self.plain_loop(it.while_token.span, &it.attrs, &it.label, Some(&it.cond), &it.body),
            Expr::ForLoop(repeat) => self.for_loop(repeat),
            Expr::Break(exit) => self.break_out(exit),
            Expr::Continue(exit) => self.continue_loop(exit),
            Expr::Return(exit) => self.return_from(exit),
            Expr::Try(attempt) => self.attempt(attempt),
            Expr::Macro(call) => self.macro_call(&call.mac),
            _ => unreachable!("{CHECKED}"),
        }
    }

    /// Whether `expr` is a place that a user's `Index` may lead to.
    pub(super) fn may_be_overloaded(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Index(_) => !self.context.is_library,
            Expr::Field(ExprField { base: inner, .. })
            | Expr::Paren(ExprParen { expr: inner, .. })
            | Expr::Unary(ExprUnary { op: UnOp::Deref(_), expr: inner, .. }) => self.may_be_overloaded(inner),
            _ => false,
        }
    }

    pub(super) fn elements(&mut self, items: &Punctuated<Expr, Token![,]>) -> (Vec<TokenStream>, Vec<tree::Expr>) {
        unzip(items.iter().map(|item| self.coercion_site(item)))
    }

    fn literal(&mut self, literal: &Lit, cast: CastTo) -> Walked {
        if let Lit::Str(_) | Lit::ByteStr(_) = literal {
            return self.constant(literal.span(), literal.to_token_stream());
        }
        let span = literal.span();
        let digits = intern(literal_value(literal).expect(CHECKED));
        if let Some(cast) = cast
            && matches!(literal, Lit::Int(_) | Lit::Float(_))
            && literal.suffix().is_empty()
        {
            return self.node(span, literal.to_token_stream(), ExprKind::CastLiteral { digits, cast });
        }
        let slot = self.slots.open(span);
        let shadow = quote_spanned!(generated(span)=> __k::primitive(#slot, #literal));
        self.node(span, shadow, ExprKind::Literal { digits, ty: slot.fact })
    }

    /// `const` makes rustc refuse anything whose value could differ when the kernel runs, such as a `static mut`.
    pub(super) fn constant(&mut self, span: Span, value: TokenStream) -> Walked {
        let slot = self.slots.open(span);
        let shadow = quote_spanned!(generated(span)=> __k::constant(#slot, #BRAND, || const { #value }));
        self.node(span, shadow, ExprKind::Constant { value: slot.fact })
    }

    /// The same for a place that is only borrowed or looked into, if it may be a static, which can't be moved.
    pub(super) fn static_place(&mut self, expr: &Expr) -> Option<Walked> {
        let Expr::Path(ExprPath { qself: None, path, .. }) = expr else { return None };
        let mut modules: Vec<&Ident> = path.segments.iter().map(|segment| &segment.ident).collect();
        let last = modules.pop()?;
        let is_local = modules.is_empty() && self.scopes.is_visible(last);
        // In an `unsafe` block it could be a `static mut`, which a constant may borrow.
        if self.context.is_library
            || self.is_unsafe
            || is_local
            || Case::of(last) != Case::Upper
            || modules.into_iter().any(names::is_type)
        {
            return None;
        }
        let span = last.span();
        let slot = self.slots.open(span);
        let shadow = quote_spanned!(generated(span)=> (*__k::static_place(#slot, #BRAND, || const { &#path })));
        Some(self.node(span, shadow, ExprKind::Constant { value: slot.fact }))
    }

    fn repeat(&mut self, repeat: &ExprRepeat) -> Walked {
        let span = repeat.bracket_token.span.join();
        let len = &repeat.len;
        let Walked { shadow, syntax } = self.coercion_site(&repeat.expr);
        let slot = self.slots.open(span);
        let shadow = quote_spanned!(generated(span)=> __k::repeat(#slot, #shadow, [(); #len]));
        self.node(span, shadow, ExprKind::Repeat { item: syntax, len: slot.fact })
    }

    fn struct_literal(&mut self, literal: &ExprStruct) -> Walked {
        let mut shadows = TokenStream::new();
        let mut fields = Vec::new();
        for FieldValue { member, expr, .. } in &literal.fields {
            let Walked { shadow, syntax } = self.coercion_site(expr);
            shadows.extend(quote!(#member: #shadow,));
            fields.push(tree::Field { name: intern(field_name(member)), value: syntax });
        }
        let (rest, base) = unzip_optional(literal.rest.as_ref().map(|rest| self.expr(rest)));
        shadows.extend(rest.map(|rest| quote!(..#rest)));
        let path = ExprPath { attrs: Vec::new(), qself: literal.qself.clone(), path: literal.path.clone() };
        let span = literal.path.span();
        let value = quote!(#path { #shadows });
        let slot = self.slots.open(span);
        let shadow = if self.may_be_renamed(&literal.path) && literal.rest.is_none() {
            // A union's pattern can't have `..`.
            let members = literal.fields.iter().map(|field| &field.member);
            braced(&slot, &literal.path, quote!(#(#members: _),*), value)
        } else {
            let value =
                self.value_of_owner(&literal.path).map(|owner| quote!(__k::alike(#value, #owner))).unwrap_or(value);
            quote_spanned!(generated(span)=> __k::shaped(#slot, #value))
        };
        let kind = ExprKind::Struct { shape: slot.fact, variant: intern(last_name(&literal.path)), fields, base };
        self.node(span, shadow, kind)
    }

    /// A range, as a literal of its struct.
    fn range(&mut self, range: &ExprRange) -> Walked {
        let limits = &range.limits;
        let span = range.limits.span();
        let (start, start_syntax) = unzip_optional(range.start.as_ref().map(|start| self.operand(start)));
        let (end, end_syntax) = unzip_optional(range.end.as_ref().map(|end| match **end {
            Expr::Reference(_) => self.coercion_site(end),
            _ => self.operand(end),
        }));
        let exhausted = (matches!(limits, RangeLimits::Closed(_)) && start.is_some())
            .then(|| self.node(span, TokenStream::new(), ExprKind::Bool { value: false }).syntax);
        let fields = [("start", start_syntax), ("end", end_syntax), ("exhausted", exhausted)];
        let fields = fields.into_iter().filter_map(|(name, value)| Some(tree::Field { name, value: value? })).collect();
        let slot = self.slots.open(span);
        let shadow = quote_spanned!(generated(span)=> __k::shaped(#slot, #start #limits #end));
        self.node(span, shadow, ExprKind::Struct { shape: slot.fact, variant: "Range", fields, base: None })
    }

    fn index(&mut self, expr: &ExprIndex) -> Walked {
        let Walked { shadow: base_shadow, syntax: base } =
            self.static_place(&expr.expr).unwrap_or_else(|| self.operand(&expr.expr));
        let Walked { shadow: index_shadow, syntax: index } = self.operand(&expr.index);
        let span = expr.bracket_token.span.join();
        let site = generated(span);
        let may_be_overloaded = !self.context.is_library;
        let slot = self.slots.open_for(1 + usize::from(may_be_overloaded), span);
        let shadow = if may_be_overloaded {
            quote_spanned!(site=> (*#base_shadow.indexed_by_a_kernel(#slot))[__k::index_of(#slot, #MODE, #index_shadow)])
        } else {
            quote_spanned!(site=> #base_shadow[__k::index(#slot, #index_shadow)])
        };
        let callees = Indexing { bounds: slot.fact, overload: may_be_overloaded.then_some(slot.fact + 1) };
        self.node(start(&expr.expr), shadow, ExprKind::Index { base, index, callees })
    }
}

/// The call in `{ MaybeUninit::uninit() }`.
fn uninit_call(block: &Block) -> Option<&ExprCall> {
    let [Stmt::Expr(Expr::Call(call), None)] = &block.stmts[..] else { return None };
    let Expr::Path(ExprPath { path, .. }) = &*call.func else { return None };
    let names: Vec<&Ident> = path.segments.iter().rev().map(|segment| &segment.ident).collect();
    matches!(names[..], [function, ty, ..] if function == "uninit" && ty == "MaybeUninit").then_some(call)
}
