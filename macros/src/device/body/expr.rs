//! Expressions: the dispatch, and those that only build or name a value.

use super::call::Role;
use super::pattern::braced;
use super::{Walked, Walker, generated, list, only_inert, optional, unsupported, unzip};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{ext::IdentExt, punctuated::Punctuated, spanned::Spanned, *};

/// The fact that holds the type of the cast around an expression.
///
/// rustc gives the `1` of `1 as u64` its type by a hint that no function call passes on. So such a literal stays bare
/// in the shadow, and the compiler applies the same rule.
pub type CastTo = Option<usize>;

impl Walker<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> Result<Walked> {
        self.cast_operand(expr, None)
    }

    /// An expression that can't be a function.
    pub(super) fn operand(&mut self, expr: &Expr) -> Result<Walked> {
        match expr {
            Expr::Path(path) if path.attrs.is_empty() => self.path(path, Role::Operand),
            other => self.expr(other),
        }
    }

    pub(super) fn cast_operand(&mut self, expr: &Expr, cast: CastTo) -> Result<Walked> {
        only_inert(attributes(expr))?;
        match expr {
            Expr::Paren(ExprParen { expr, .. }) | Expr::Group(ExprGroup { expr, .. }) => {
                let Walked { shadow, syntax } = self.cast_operand(expr, cast)?;
                // Parentheses would turn a `let` condition into an error.
                let shadow = if matches!(**expr, Expr::Let(_)) { shadow } else { quote!((#shadow)) };
                Ok(Walked { shadow, syntax })
            }
            Expr::Lit(literal) => self.literal(&literal.lit, cast),
            Expr::Path(path) => self.path(path, if cast.is_some() { Role::Operand } else { Role::Value }),
            Expr::Const(block) if cast.is_some() => unsupported(block, "casting a `const` block", "cast inside it"),
            Expr::Const(block) => Ok(self.constant(block.const_token.span, block.block.to_token_stream())),
            Expr::Tuple(tuple) => {
                let (items, syntax) = self.elements(&tuple.elems)?;
                Ok(self.node(tuple.paren_token.span.open(), quote!((#(#items,)*)), format!("Tuple {syntax}")))
            }
            Expr::Array(array) => {
                let (items, syntax) = self.elements(&array.elems)?;
                Ok(self.node(array.bracket_token.span.open(), quote!([#(#items),*]), format!("Array {syntax}")))
            }
            Expr::Repeat(repeat) => self.repeat(repeat),
            Expr::Struct(literal) => self.struct_literal(literal),
            Expr::Range(range) => self.range(range),
            Expr::Field(ExprField { base, member, .. }) => {
                let Walked { shadow, syntax } = self.operand(base)?;
                Ok(self.node(member.span(), quote!(#shadow.#member), format!("Field {syntax} {}", field_name(member))))
            }
            Expr::Index(index) => self.index(index),
            Expr::Reference(ExprReference { and_token, mutability, expr, .. }) => {
                let Walked { shadow, syntax } = self.expr(expr)?;
                let kind = format!("Borrow {syntax} {}", u8::from(mutability.is_some()));
                Ok(self.node(and_token.span, quote!(#and_token #mutability #shadow), kind))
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
                let Walked { shadow, syntax } = self.block(block, cast)?;
                self.is_unsafe = outer;
                Ok(Walked { shadow: quote!(#unsafe_token #shadow), syntax })
            }
            Expr::If(branch) => self.branch(branch),
            Expr::Let(condition) => self.let_condition(condition),
            Expr::Match(choice) => self.choice(choice),
            Expr::Loop(repeat) => self.endless_loop(repeat),
            Expr::While(repeat) => self.while_loop(repeat),
            Expr::ForLoop(repeat) => self.for_loop(repeat),
            Expr::Break(exit) => self.break_out(exit),
            Expr::Continue(exit) => self.continue_loop(exit),
            Expr::Return(exit) => self.return_from(exit),
            Expr::Try(attempt) => self.attempt(attempt),
            Expr::Macro(call) => self.macro_call(&call.mac),
            Expr::Async(_) | Expr::Await(_) => unsupported(expr, "`async`", "call the code directly"),
            Expr::RawAddr(_) => unsupported(expr, "raw pointers", "use a reference"),
            _ => unsupported(expr, "this kind of expression", "write it another way"),
        }
    }

    /// An expression at a place where rustc may coerce it.
    pub(super) fn coercion_site(&mut self, expr: &Expr) -> Result<Walked> {
        let value = self.expr(expr)?;
        let is_never_a_reference = matches!(
            expr,
            Expr::Lit(_) | Expr::Cast(_) | Expr::Struct(_) | Expr::Tuple(_) | Expr::Array(_) | Expr::Repeat(_)
        ) || matches!(expr, Expr::Closure(_) | Expr::Range(_))
            || matches!(expr, Expr::Path(path) if self.is_function(path));
        Ok(if is_never_a_reference { value } else { self.coerced(start(expr), value) })
    }

    /// The value of a block, an arm or a closure. If rustc reborrows it mutably, an index in it takes `IndexMut`.
    pub(super) fn result(&mut self, expr: &Expr) -> Result<Walked> {
        if self.may_be_overloaded(expr) { self.coercion_site(expr) } else { self.expr(expr) }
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

    pub(super) fn elements(&mut self, items: &Punctuated<Expr, Token![,]>) -> Result<(Vec<TokenStream>, String)> {
        items.iter().map(|item| self.coercion_site(item)).collect::<Result<_>>().map(unzip)
    }

    fn literal(&mut self, literal: &Lit, cast: CastTo) -> Result<Walked> {
        if let Lit::Str(_) | Lit::ByteStr(_) = literal {
            return Ok(self.constant(literal.span(), literal.to_token_stream()));
        }
        let span = literal.span();
        let value = literal_value(literal)?;
        if let Some(fact) = cast
            && matches!(literal, Lit::Int(_) | Lit::Float(_))
            && literal.suffix().is_empty()
        {
            return Ok(self.node(span, literal.to_token_stream(), format!("CastLiteral {value} {fact}")));
        }
        let slot = self.slots.open(span);
        let shadow = quote_spanned!(generated(span)=> __k::primitive(#slot, #literal));
        Ok(self.node(span, shadow, format!("Literal {value} {}", slot.fact)))
    }

    /// `const` makes rustc refuse anything whose value could differ when the kernel runs, such as a `static mut`.
    pub(super) fn constant(&mut self, span: Span, value: TokenStream) -> Walked {
        let slot = self.slots.open(span);
        let shadow = quote_spanned!(generated(span)=> __k::constant(#slot, || const { #value }));
        self.node(span, shadow, format!("Constant {}", slot.fact))
    }

    fn repeat(&mut self, repeat: &ExprRepeat) -> Result<Walked> {
        let span = repeat.bracket_token.span.join();
        let len = &repeat.len;
        let Walked { shadow, syntax } = self.coercion_site(&repeat.expr)?;
        let slot = self.slots.open(span);
        let shadow = quote_spanned!(generated(span)=> __k::repeat(#slot, #shadow, [(); #len]));
        Ok(self.node(span, shadow, format!("Repeat {syntax} {}", slot.fact)))
    }

    fn struct_literal(&mut self, literal: &ExprStruct) -> Result<Walked> {
        let mut shadows = TokenStream::new();
        let mut fields = Vec::new();
        for FieldValue { attrs, member, expr, .. } in &literal.fields {
            only_inert(attrs)?;
            let Walked { shadow, syntax } = self.coercion_site(expr)?;
            shadows.extend(quote!(#member: #shadow,));
            fields.push(format!("{} {syntax}", field_name(member)));
        }
        let base = literal.rest.as_ref().map(|rest| self.expr(rest)).transpose()?;
        shadows.extend(base.as_ref().map(|Walked { shadow, .. }| quote!(..#shadow)));
        let path = ExprPath { attrs: Vec::new(), qself: literal.qself.clone(), path: literal.path.clone() };
        let contents = format!("{} {} {}", last_name(&literal.path), list(fields), optional(base.map(|it| it.syntax)));
        let span = literal.path.span();
        let value = quote!(#path { #shadows });
        let Walked { shadow, syntax } = if self.may_be_renamed(&literal.path) && literal.rest.is_none() {
            let slot = self.slots.open(span);
            self.node(span, braced(&slot, &literal.path, value), format!("Struct {} {contents}", slot.fact))
        } else if let Some(owner) = self.value_of_owner(&literal.path) {
            self.shaped(span, quote!(__k::alike(#value, #owner)), contents)
        } else {
            self.shaped(span, value, contents)
        };
        Ok(Walked { shadow: self.made(&literal.path, shadow), syntax })
    }

    fn range(&mut self, range: &ExprRange) -> Result<Walked> {
        let limits = &range.limits;
        let span = range.limits.span();
        let [start, end] =
            [&range.start, &range.end].map(|bound| bound.as_ref().map(|it| self.operand(it)).transpose());
        let start = start?;
        let end = end?;
        let mut fields: Vec<String> = start.iter().map(|start| format!("start {}", start.syntax)).collect();
        fields.extend(end.iter().map(|end| format!("end {}", end.syntax)));
        if matches!(limits, RangeLimits::Closed(_)) && start.is_some() {
            fields.push(format!("exhausted {}", self.node(span, TokenStream::new(), "Bool 0".to_owned()).syntax));
        }
        let start = start.map(|it| it.shadow);
        let end = end.map(|it| it.shadow);
        Ok(self.shaped(span, quote!(#start #limits #end), format!("Range {} 0", list(fields))))
    }

    fn shaped(&mut self, span: Span, literal: TokenStream, contents: String) -> Walked {
        let slot = self.slots.open(span);
        let shadow = quote_spanned!(generated(span)=> __k::shaped(#slot, #literal));
        self.node(span, shadow, format!("Struct {} {contents}", slot.fact))
    }

    fn index(&mut self, expr: &ExprIndex) -> Result<Walked> {
        let base = self.operand(&expr.expr)?;
        let index = self.operand(&expr.index)?;
        let span = expr.bracket_token.span.join();
        let base_shadow = base.shadow;
        let index_shadow = index.shadow;
        let site = generated(span);
        let on = super::premise();
        let (shadow, callees) = if self.context.is_library {
            let slot = self.slots.open(span);
            (quote_spanned!(site=> #base_shadow[__k::index(#slot, #index_shadow)]), format!("{} 0", slot.fact))
        } else {
            let slot = self.slots.open_for(2, span);
            let shadow = quote_spanned!(site=> (*#base_shadow.indexed_by_a_kernel(#slot))[__k::index_of(#slot, #on, #index_shadow)]);
            (shadow, format!("{} 1 {}", slot.fact, slot.fact + 1))
        };
        Ok(self.node(start(&expr.expr), shadow, format!("Index {} {} {callees}", base.syntax, index.syntax)))
    }
}

/// A literal's value as a decimal number. A float always has a point or an exponent.
pub fn literal_value(literal: &Lit) -> Result<String> {
    Ok(match literal {
        Lit::Int(number) => number.base10_digits().to_owned(),
        Lit::Float(number) => number.base10_digits().to_owned(),
        Lit::Bool(truth) => u8::from(truth.value).to_string(),
        Lit::Byte(byte) => byte.value().to_string(),
        Lit::Char(character) => u32::from(character.value()).to_string(),
        _ => return unsupported(literal, "C strings", "use a plain string, or an array of bytes"),
    })
}

pub fn field_name(member: &Member) -> String {
    match member {
        Member::Named(name) => name.unraw().to_string(),
        Member::Unnamed(index) => index.index.to_string(),
    }
}

pub fn last_name(path: &Path) -> String {
    path.segments.last().map(|segment| segment.ident.unraw().to_string()).unwrap_or_default()
}

/// Where an expression begins, without turning all of it into tokens as `Spanned` does.
pub fn start(expr: &Expr) -> Span {
    match expr {
        Expr::Binary(ExprBinary { left: first, .. })
        | Expr::Call(ExprCall { func: first, .. })
        | Expr::Cast(ExprCast { expr: first, .. })
        | Expr::Field(ExprField { base: first, .. })
        | Expr::Index(ExprIndex { expr: first, .. })
        | Expr::MethodCall(ExprMethodCall { receiver: first, .. }) => start(first),
        Expr::Paren(paren) => paren.paren_token.span.open(),
        Expr::If(branch) => branch.if_token.span,
        Expr::Match(choice) => choice.match_token.span,
        Expr::Block(block) => block.block.brace_token.span.open(),
        _ => expr.span(),
    }
}

fn attributes(expr: &Expr) -> &[Attribute] {
    macro_rules! of {
        ($($kind:ident)*) => { match expr { $(Expr::$kind(it) => &it.attrs,)* _ => &[] } };
    }
    of!(Array Assign Binary Block Break Call Cast Closure Const Continue Field ForLoop Group If Index Let Lit Loop Macro
        Match MethodCall Paren Path Range Reference Repeat Return Struct Try Tuple Unary Unsafe While)
}
