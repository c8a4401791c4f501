//! Paths, calls and closures: how the shadow finds the twin of whatever is called.

use super::expr::{last_name, start};
use super::scope::{TargetKind, shadow_name};
use super::{Walked, Walker, generated, list, premise, unsupported, unzip};
use crate::device::names::{self, Case};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{punctuated::Punctuated, spanned::Spanned, *};

/// `Tie` is implemented for functions of up to this many parameters.
const MOST_ARGUMENTS: usize = 24;

/// Where a path stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Callee {
        arity: usize,
    },
    /// Where a function makes no sense, so that a misspelt variable gets rustc's error alone.
    Operand,
    Value,
}

impl Walker<'_> {
    /// What a path names is guessed from its case. Each guess has a bound that makes a wrong one a build error.
    pub(super) fn path(&mut self, path: &ExprPath, role: Role) -> Result<Walked> {
        let arity = if let Role::Callee { arity } = role { Some(arity) } else { None };
        let last = &path.path.segments.last().expect("a path has a segment").ident;
        let (span, site) = (last.span(), generated(last.span()));
        if path.qself.is_none()
            && let Some(name) = path.path.get_ident()
            && let Some(local) = self.scopes.resolve(name, arity.is_some())
        {
            self.uses.note_local(local.strip_prefix("Known ").and_then(|id| id.parse().ok()));
            return Ok(self.node(span, shadow_name(name).into_token_stream(), format!("Local {local}")));
        }
        if names::is_host_word_size(&path.path) {
            return unsupported(path, "this constant, which is the host's", "`usize` has 32 bits on a device");
        }
        let (shadow, kind) = match (Case::of(last), arity) {
            (Case::Upper, None) => return Ok(self.constant(span, path.to_token_stream())),
            (Case::Lower, _) if role == Role::Operand => return Ok(self.constant(span, path.to_token_stream())),
            (Case::Upper | Case::Camel, _) => {
                let slot = self.slots.open(span);
                (quote_spanned!(site=> __k::constructor(#slot, || #path)), format!("Constructor {}", slot.fact))
            }
            (Case::Lower, _) => {
                let (slot, twin, on) = (self.slots.open(span), self.twin_path(path), premise());
                self.uses.add_call(slot.fact, span);
                let shadow = match arity.map(Literal::usize_unsuffixed) {
                    Some(arity) => quote_spanned!(site=> __k::callee(#slot, #on, __k::Arity::<#arity>, #path, #twin)),
                    None => quote_spanned!(site=> __k::function_value(#slot, #on, #path, #twin)),
                };
                (shadow, format!("Function {}", slot.fact))
            }
        };
        Ok(self.node(span, shadow, kind))
    }

    fn twin_path(&self, real: &ExprPath) -> TokenStream {
        let mut twin = real.clone();
        let last = twin.path.segments.last_mut().expect("a path has a segment");
        let (name, site) = (last.ident.clone(), generated(last.ident.span()));
        let owner = real.path.segments.iter().rev().nth(1);
        if real.qself.is_some() || owner.is_some_and(|owner| names::is_type(&owner.ident)) {
            last.ident = names::twin_of(&name);
            let Some(mut twin_trait) = owner.and_then(|owner| self.context.twin_trait(owner)) else {
                return twin.into_token_stream();
            };
            let method = twin.path.segments.last();
            return match &real.qself {
                Some(QSelf { ty, .. }) => quote_spanned!(site=> <#ty as #twin_trait>::#method),
                None => {
                    twin_trait.segments.extend(method.cloned());
                    twin_trait.into_token_stream()
                }
            };
        }

        // A `#[device]` function has a struct of its own name, which travels with it through every `use`.
        let (arguments, method) = (std::mem::take(&mut last.arguments), names::free_twin(site));
        if twin.path.get_ident().is_some_and(names::is_in_prelude) {
            return quote_spanned!(site=> #twin::#method #arguments);
        }
        // Without such a struct the import brings only the function, and `__callee` stays the type outside.
        let key = names::foreign_key(&last_name(&real.path));
        quote_spanned!(site=> { type __callee = __k::Foreign<#key>; { use #twin as __callee; __callee::#method #arguments } })
    }

    pub(super) fn call(&mut self, call: &ExprCall) -> Result<Walked> {
        let mut func = &*call.func;
        while let Expr::Group(group) = func {
            func = &group.expr;
        }
        if call.args.len() > MOST_ARGUMENTS {
            let what = format!("calls with more than {MOST_ARGUMENTS} arguments");
            return unsupported(func, &what, "pass some of them as a struct");
        }
        let callee = match func {
            Expr::Path(path) => self.path(path, Role::Callee { arity: call.args.len() })?,
            other => self.expr(other)?,
        };
        // A function knows the types of its own parameters; a constructor does not.
        let is_constructor = matches!(func, Expr::Path(path)
            if path.path.segments.last().is_some_and(|last| Case::of(&last.ident) != Case::Lower));
        let (arguments, syntax) = if is_constructor { self.elements(&call.args)? } else { self.arguments(&call.args)? };
        let shadow = callee.shadow;
        Ok(self.node(start(func), quote!(#shadow(#(#arguments),*)), format!("Call {} {syntax}", callee.syntax)))
    }

    pub(super) fn method_call(&mut self, call: &ExprMethodCall) -> Result<Walked> {
        let (receiver, (arguments, syntax)) = (self.operand(&call.receiver)?, self.arguments(&call.args)?);
        let (span, twin, turbofish) = (call.method.span(), names::twin_of(&call.method), &call.turbofish);
        let (slot, shadow, on) = (self.slots.open(span), receiver.shadow, premise());
        self.uses.add_call(slot.fact, span);
        let shadow = quote_spanned!(generated(span)=> #shadow.#twin #turbofish(#(#arguments,)* #on).called(#slot));
        Ok(self.node(span, shadow, format!("Method {} {} {syntax}", slot.fact, receiver.syntax)))
    }

    fn arguments(&mut self, arguments: &Punctuated<Expr, Token![,]>) -> Result<(Vec<TokenStream>, String)> {
        arguments.iter().map(|argument| self.expr(argument)).collect::<Result<_>>().map(unzip)
    }

    pub(super) fn closure(&mut self, closure: &ExprClosure) -> Result<Walked> {
        let ExprClosure { lifetimes, capture, output, .. } = closure;
        if closure.asyncness.is_some() || closure.constness.is_some() {
            return unsupported(closure, "`async` or `const` closures", "use a plain closure");
        }
        let (mark, first_local) = (self.scopes.mark(), self.scopes.local_count());
        let label = self.scopes.enter(TargetKind::Function, None)?;
        let (mut inputs, mut bindings, mut parameters) = (Vec::new(), TokenStream::new(), Vec::new());
        for (index, input) in closure.inputs.iter().enumerate() {
            let (pattern, ty) = match input {
                Pat::Type(PatType { pat, ty, .. }) => (&**pat, Some(quote!(: #ty))),
                untyped => (untyped, None),
            };
            let (Walked { shadow, syntax }, slot) = (self.pattern(pattern)?, self.slots.open(input.span()));
            let argument = Ident::new(&format!("__argument{index}"), generated(input.span()));
            inputs.push(quote!(#argument #ty));
            bindings.extend(quote!(let #shadow = __k::typed(#slot, #argument);));
            parameters.push(format!("{syntax} {}", slot.fact));
        }
        let (span, body) = (closure.inputs_begin.span, self.expr(&closure.body)?);
        let (captures, result, shadow) = (list(self.scopes.exit()), self.slots.open(span), body.shadow);
        self.scopes.leave(mark);
        // The body is dead code in the shadow, so the borrow checker has nothing to say about the slots in it.
        let shadow = quote_spanned!(generated(span)=> #lifetimes #capture |#(#inputs),*| #output {
            __k::never();
            #bindings
            return __k::typed(#result, __k::any());
            #shadow
        });
        let locals = format!("{first_local} {}", self.scopes.local_count());
        let routine = format!("{} {} {label} {locals} {}", list(parameters), result.fact, body.syntax);
        Ok(self.node(span, shadow, format!("Closure {routine} {captures} {}", u8::from(capture.is_some()))))
    }
}
