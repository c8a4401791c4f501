//! Paths, calls and closures: how the shadow finds the twin of whatever is called.

use super::scope::{BreakableKind, shadow_name};
use super::{BRAND, MODE, Walked, Walker, slots::Slot, unzip};
use crate::device::inspect::{start, ungrouped, ungrouped_type};
use crate::device::names::{self, Case, generated};
use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use spirula_syntax::{self as tree, ExprKind, LocalId, Parameter, Passing, Routine};
use syn::{punctuated::Punctuated, spanned::Spanned, *};

/// Where a path stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Callee {
        arity: usize,
        /// Whether its first argument is a closure with no parameters, which tells the two `from_fn`s apart.
        takes_generator: bool,
    },
    /// Where a function makes no sense, so that a misspelt variable gets rustc's error alone.
    Operand,
    Value,
}

impl Role {
    fn arity(self) -> Option<usize> {
        if let Self::Callee { arity, .. } = self { Some(arity) } else { None }
    }
}

impl Walker<'_> {
    /// What a path names is guessed from its case. Each guess has a bound that makes a wrong one a build error.
    pub(super) fn path(&mut self, path: &ExprPath, role: Role) -> Walked {
        let arity = role.arity();
        let last = &path.path.segments.last().expect("a path has a segment").ident;
        let span = last.span();
        let site = generated(last.span());
        if path.qself.is_none()
            && let Some(name) = path.path.get_ident()
            && let Some(local) = self.scopes.resolve(name, arity.is_some())
        {
            self.uses.note_local(&local);
            return self.node(span, shadow_name(name).into_token_stream(), ExprKind::Local { name: local });
        }
        let (shadow, kind) = match (if arity.is_some() { self.case_of(last) } else { Case::of(last) }, arity) {
            (Case::Upper, None) => return self.constant(span, path.to_token_stream()),
            (Case::Lower, _) if role == Role::Operand => return self.constant(span, path.to_token_stream()),
            (Case::Upper | Case::Camel, _) => {
                let slot = self.slots.open(span);
                let shadow = quote_spanned!(site=> __k::constructor(#slot, #BRAND, || #path));
                let shadow = match arity {
                    None => shadow,
                    // A marked function of that name has left its marker.
                    Some(_) if self.may_be_function(path) => {
                        let marker = names::marker_of(last);
                        let function = self.function(path, role, &slot);
                        quote_spanned!(site=> ({
                            use __k::{never as #marker, twin_by_import as __lookup};
                            { use #marker as __lookup; __lookup!({ #function } else { #shadow }) }
                        }))
                    }
                    Some(_) => shadow,
                };
                (shadow, ExprKind::Constructor { which: slot.fact })
            }
            (Case::Lower, _) => {
                let slot = self.slots.open(span);
                self.uses.add_call(slot.fact, span);
                if path.path.segments.iter().rev().nth(1).is_some_and(|owner| names::is_type(&owner.ident)) {
                    self.stand_ins.add(last);
                }
                let shadow = self.function(path, role, &slot);
                (shadow, ExprKind::Function { callee: slot.fact })
            }
        };
        self.node(span, shadow, kind)
    }

    /// The shadow of the function at `path`.
    fn function(&self, path: &ExprPath, role: Role, slot: &Slot) -> TokenStream {
        let site = generated(path.path.segments.last().expect("a path has a segment").ident.span());
        let twin = self.twin_path(path, role);
        let arity = role.arity();
        match arity.map(Literal::usize_unsuffixed) {
            Some(count) if self.is_unsafe => {
                let blanks = arity.into_iter().flat_map(|arity| 0..arity).map(|_| quote!(_));
                quote_spanned!(site=> ({
                    let __real = #path;
                    let __pointer: unsafe fn(#(#blanks),*) -> _ = __real;
                    __k::unsafe_callee(#slot, #MODE, __k::Arity::<#count>, __real, __k::as_safe(__pointer), #twin)
                }))
            }
            Some(arity) => quote_spanned!(site=> __k::callee(#slot, #MODE, __k::Arity::<#arity>, #path, #twin)),
            None => quote_spanned!(site=> __k::function_value(#slot, #MODE, #path, #twin).0),
        }
    }

    /// The convention of what the callee `name` is known or taken to be.
    fn case_of(&self, name: &Ident) -> Case {
        if self.context.declared.capitalised_functions.contains(name) { Case::Lower } else { Case::of(name) }
    }

    fn may_be_function(&self, capitalised: &ExprPath) -> bool {
        let is_type = |name: &Ident| name == "Self" || self.context.declared.types.contains(name);
        !self.context.is_library
            && capitalised.qself.is_none()
            && capitalised.path.get_ident().is_some_and(|name| !is_type(name))
            && !names::is_prelude_variant(&capitalised.path)
    }

    /// Functions of different types meet as pointers only if nothing is expected of each.
    pub(super) fn is_function(&self, path: &ExprPath) -> bool {
        let is_local = path.path.get_ident().is_some_and(|name| self.scopes.is_visible(name));
        !is_local && path.path.segments.last().is_some_and(|last| Case::of(&last.ident) == Case::Lower)
    }

    fn twin_path(&self, real: &ExprPath, role: Role) -> TokenStream {
        // rustc won't import a name that is a variable's outside the block, so the twin is found by the import's path.
        if let Some(imported) = self.scopes.imported_over_variable(real) {
            return self.twin_path(&imported, role);
        }
        let mut twin = real.clone();
        let last = twin.path.segments.last_mut().expect("a path has a segment");
        let name = last.ident.clone();
        let site = generated(last.ident.span());
        let owner = real.path.segments.iter().rev().nth(1);
        if real.qself.is_some() || owner.is_some_and(|owner| names::is_type(&owner.ident)) {
            last.ident = names::twin_of(&name);
            // Many a struct has one of these names.
            let is_trait = |owner: &&PathSegment| match owner.ident.to_string().as_str() {
                _ if real.qself.is_some() => true,
                "Hasher" => name == "finish" || name.to_string().starts_with("write"),
                "Hash" if matches!(role, Role::Callee { arity, .. } if arity != 2) => false,
                "Hash" => name == "hash" || name == "hash_slice",
                "BuildHasher" => name == "build_hasher" || name == "hash_one",
                "RangeBounds" => name == "contains" || name.to_string().ends_with("_bound"),
                _ => true,
            };
            let Some(mut twin_trait) = owner.filter(is_trait).and_then(|owner| self.context.twin_trait(owner)) else {
                return self.on_primitive(&twin).unwrap_or_else(|| twin.into_token_stream());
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
        let arguments = std::mem::take(&mut last.arguments);
        let method = names::free_twin(site);
        if owner.is_none() && self.context.is_own_function(&name) {
            return quote_spanned!(site=> #twin::#method #arguments);
        }
        let is_of_iter = owner.is_some_and(|owner| owner.ident == "iter")
            || matches!(role, Role::Callee { takes_generator: true, .. });
        let is_of_array = owner.is_some_and(|owner| owner.ident == "array");
        let key = names::key(&match name.to_string().as_str() {
            "from_fn" if is_of_iter => format_ident!("iter_{name}"),
            "from_mut" | "from_ref" | "repeat" if is_of_array => format_ident!("array_{name}"),
            _ => name.clone(),
        });
        if twin.path.get_ident().is_none() {
            // Without such a struct the import brings only the function, and `__callee` stays the type outside.
            return quote_spanned!(site=> { type __callee = __k::Foreign<#key>; { use #twin as __callee; __callee::#method #arguments } });
        }
        // A marker is a macro, so it is found past the function that keeps the import from failing.
        let marker = names::marker_of(&name);
        quote_spanned!(site=> {
            use __k::{never as #marker, twin_by_import as __lookup};
            { use #marker as __lookup; __lookup!(#name, #key, #method #arguments) }
        })
    }

    /// The twin at `path`, if its type is a primitive: that of an inherent function, before any trait's of that name.
    fn on_primitive(&self, path: &ExprPath) -> Option<TokenStream> {
        let last = path.path.segments.last()?;
        let written = match &path.qself {
            Some(QSelf { ty, position: 0, .. }) => ungrouped_type(ty).clone(),
            None if path.path.segments.len() == 2 => parse2(path.path.segments[0].to_token_stream()).ok()?,
            _ => return None,
        };
        let Type::Path(TypePath { path: written, .. }) = &written else { return None };
        let ty = if written.is_ident("Self") { self.context.own_primitive.as_ref()? } else { written.get_ident()? };
        let twin = &last.ident;
        (names::is_number(ty) && !self.context.is_library).then(|| {
            quote_spanned!(generated(twin.span())=> { type #twin = #ty; { use __k::inherent::#ty::*; #twin::#last } })
        })
    }

    pub(super) fn call(&mut self, call: &ExprCall) -> Walked {
        let func = ungrouped(&call.func);
        if let Expr::Path(path) = func
            && path.path.segments.last().is_some_and(|last| last.ident == "transmute")
            && self.is_unsafe
            && call.args.len() == 1
        {
            return self.transmute(path, &call.args[0]);
        }
        let takes_generator = matches!(call.args.first(), Some(Expr::Closure(closure)) if closure.inputs.is_empty());
        let callee = match func {
            Expr::Path(path) => self.path(path, Role::Callee { arity: call.args.len(), takes_generator }),
            other => self.expr(other),
        };
        // A function knows the types of its own parameters; a constructor does not.
        let is_constructor = matches!(func, Expr::Path(path)
            if path.path.segments.last().is_some_and(|last| self.case_of(&last.ident) != Case::Lower));
        let (arguments, syntax) = if is_constructor { self.elements(&call.args) } else { self.arguments(&call.args) };
        let mut shadow = callee.shadow;
        let variable = if let Expr::Path(path) = func { path.path.get_ident() } else { None };
        let variable = variable.and_then(|name| self.scopes.only_candidate(name));
        let mut passing = variable.and_then(|local| self.closures.get(&local).copied());
        let is_place = matches!(*callee.syntax.kind, ExprKind::Local { .. } | ExprKind::Field { .. });
        if passing.is_none() && (self.may_be_overloaded(func) || is_place && !self.context.is_library) {
            let asked = self.place_called(shadow, call.args.len(), start(func));
            shadow = asked.shadow;
            passing = Some(asked.syntax);
        }
        let shadow = quote!(#shadow(#(#arguments),*));
        self.node(start(func), shadow, ExprKind::Call { callee: callee.syntax, passing, arguments: syntax })
    }

    fn transmute(&mut self, path: &ExprPath, value: &Expr) -> Walked {
        let span = path.span();
        let Walked { shadow, syntax: value } = self.expr(value);
        let [function, from, to] = [(); 3].map(|()| self.slots.open(span));
        let shadow =
            quote_spanned!(generated(span)=> __k::typed(#to, __k::typed(#function, #path)(__k::typed(#from, #shadow))));
        self.node(span, shadow, ExprKind::Transmute { function: function.fact, value, from: from.fact, to: to.fact })
    }

    pub(super) fn method_call(&mut self, call: &ExprMethodCall) -> Walked {
        let receiver = self.static_place(&call.receiver).unwrap_or_else(|| self.operand(&call.receiver));
        let (arguments, syntax) = self.arguments(&call.args);
        let real = &call.method;
        let span = call.method.span();
        let shadow = receiver.shadow;
        let site = generated(span);
        self.stand_ins.add(real);
        let mut twin = names::twin_of(real);
        // rustc puts an unmet bound at the receiver, or at the attribute if the two differ in hygiene.
        twin.set_span(site);
        let turbofish = &call.turbofish;
        let twin = quote_spanned!(site=> .#twin #turbofish(#(#arguments,)* #MODE));
        let slot = self.slots.open_for(if self.context.is_library { 1 } else { 3 }, span);
        self.uses.add_call(slot.fact, span);
        let (shadow, rivals) = if self.context.is_library {
            (quote_spanned!(site=> #shadow #twin.called(#slot)), None)
        } else {
            let key = names::key(real);
            let (probes, rivals) = self.rivals(call, &slot);
            let probed = |receiver: TokenStream| {
                let receiver = quote_spanned!(site=> __k::Method::<_, #key, _>::of(#slot, &(#receiver)).receiver());
                quote_spanned!(site=> (match (*#receiver) #twin { __call => __call.confirmed(#slot, #probes) }).value())
            };
            // The type of its result says best that a `clone` has no twin.
            if real == "clone" && call.args.is_empty() {
                let twin = probed(quote_spanned!(site=> *__it));
                let both = quote_spanned!(site=> __k::cloned(#twin, (*__it).#real()));
                (quote_spanned!(site=> (match __k::like(&(#shadow)) { __it => #both })), Some(rivals))
            } else {
                (probed(shadow), Some(rivals))
            }
        };
        self.node(
            span,
            shadow,
            ExprKind::Method { callee: slot.fact, rivals, receiver: receiver.syntax, arguments: syntax },
        )
    }

    /// Asks once how calls take the variable `id`, if `local` declares it as a closure.
    ///
    /// A question at each call would put its type twice into that of a closure which calls it twice, and so on.
    pub(super) fn closure_declared(&mut self, local: &Local, id: LocalId) -> Option<TokenStream> {
        let Pat::Ident(PatIdent { ident, by_ref: None, subpat: None, .. }) = &local.pat else { return None };
        let Expr::Closure(closure) = ungrouped(&local.init.as_ref()?.expr) else { return None };
        if self.context.is_library || self.scopes.local_count() == id {
            return None;
        }
        let Walked { shadow, syntax } = self.place_called(ident.to_token_stream(), closure.inputs.len(), ident.span());
        self.closures.insert(id, syntax);
        Some(quote!(#shadow;))
    }

    /// A callee that is a place, and the facts that say how the call takes it.
    fn place_called(&mut self, callee: TokenStream, arity: usize, span: Span) -> Walked<Passing> {
        let slot = self.slots.open_for(2, span);
        let arguments = (0..arity).map(|_| quote!(__k::any()));
        let shadow = quote_spanned!(generated(span)=> ({
            let mut __element = *__k::like(&(#callee));
            __k::calling(#slot, || -> () { __k::never(); __element(#(#arguments),*); });
            __element
        }));
        Walked { shadow, syntax: Passing { is_shared: slot.fact, is_borrowed: slot.fact + 1 } }
    }

    fn arguments(&mut self, arguments: &Punctuated<Expr, Token![,]>) -> (Vec<TokenStream>, Vec<tree::Expr>) {
        unzip(arguments.iter().map(|argument| self.argument(argument)))
    }

    pub(super) fn closure(&mut self, closure: &ExprClosure) -> Walked {
        let ExprClosure { lifetimes, capture, output, .. } = closure;
        let mark = self.scopes.mark();
        let first_local = self.scopes.local_count();
        let label = self.scopes.enter(BreakableKind::Function, None);
        let mut inputs = Vec::new();
        let mut bindings = TokenStream::new();
        let mut parameters = Vec::new();
        for (index, input) in closure.inputs.iter().enumerate() {
            let (pattern, ty) = match input {
                Pat::Type(PatType { pat, ty, .. }) => (&**pat, Some(quote!(: #ty))),
                untyped => (untyped, None),
            };
            let pattern = self.pattern(pattern);
            let slot = self.slots.open(input.span());
            let argument = Ident::new(&format!("__argument{index}"), generated(input.span()));
            inputs.push(quote!(#argument #ty));
            bindings.extend(pattern.statement(quote!(__k::typed(#slot, #argument))));
            parameters.push(Parameter { pattern: pattern.syntax, ty: slot.fact });
        }
        let span = closure.inputs_begin.span;
        let body = self.result(&closure.body);
        let captures = self.scopes.exit();
        let result = self.slots.open(span);
        let shadow = body.shadow;
        self.scopes.leave(mark);
        // The body is dead code in the shadow, so the borrow checker has nothing to say about the slots in it.
        let shadow = quote_spanned!(generated(span)=> #lifetimes #capture |#(#inputs),*| #output {
            __k::never();
            #bindings
            return __k::typed(#result, __k::any());
            #shadow
        });
        let end_local = self.scopes.local_count();
        let routine = Routine { parameters, result: result.fact, label, first_local, end_local, body: body.syntax };
        self.node(span, shadow, ExprKind::Closure { routine: routine.into(), captures, is_move: capture.is_some() })
    }
}
