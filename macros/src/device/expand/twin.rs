//! The twin of a function: the same signature, and a result whose type leads to the function's syntax and facts.
//!
//! A twin is never called. It returns a closure that holds no data, so its type alone is enough to run it.

use super::body::{self, BRAND, FACTS, MODE, RESULT};
use super::{fetch, item, tracking};
use crate::device::check::{self, Checked, Obstacle};
use crate::device::imported::{Dialect, Part, Refusal};
use crate::device::{bounds::SizedBounds, bounds::TwinBounds, context::Context, inspect::find_type, names};
use crate::device::{
    hashing,
    inspect::{has_tokens, is_impl_trait, is_opaque},
    parse::capitals,
};
use crate::{capability::Requirement, invocation::CRATE, root::KERNEL};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{ext::IdentExt, visit::Visit, visit_mut::VisitMut, *};

/// A twin's signature, ready for a body or a semicolon.
pub struct Twin<'a> {
    context: &'a Context,
    real: &'a Signature,
    pub signature: Signature,
    /// Calls on the `Function` that say when it must not stand for the real one.
    pub guards: TokenStream,
    /// Whether it stands in an inherent impl, which can hold any other function.
    pub may_have_helper: bool,
}

impl<'a> Twin<'a> {
    pub fn new(context: &'a Context, real: &'a Signature, name: Ident) -> Self {
        let mut signature = Signature { ident: name, constness: None, asyncness: None, abi: None, ..real.clone() };
        signature.safety = Safety::Default;
        TwinBounds(context).visit_signature_mut(&mut signature);
        SizedBounds(context).visit_signature_mut(&mut signature);
        PrintableBounds.visit_signature_mut(&mut signature);
        for (index, input) in signature.inputs.iter_mut().enumerate() {
            match input {
                FnArg::Receiver(receiver) => receiver.mutability = None,
                FnArg::Typed(typed) => {
                    let name = argument(index);
                    typed.attrs.clear();
                    *typed.pat = parse_quote!(#name);
                }
            }
        }
        signature.inputs.push(parse_quote!(#MODE: #KERNEL::Slot<impl #KERNEL::CheckMode>));
        let result = result_type(&signature.output);
        let kind = match &real.abi {
            Some(_) => quote!(Extern),
            None if is_opaque(&real.output) => quote!(Opaque),
            None => quote!(Named),
        };
        let receiver = real.receiver().map(|receiver| match &receiver.kind {
            ReceiverKind::Value => quote!(<Self>),
            ReceiverKind::Typed(_, ty) if !matches!(**ty, Type::Reference(_)) => quote!(<Self>),
            _ => {
                let reference = type_of(&real.inputs[0]);
                quote!(<#reference>)
            }
        });
        signature.output = parse_quote!(
            -> #KERNEL::TwinResult<#result, impl #KERNEL::Describe, #KERNEL::#kind #receiver>
        );
        Self { context, real, signature, guards: TokenStream::new(), may_have_helper: false }
    }

    /// Whether its result holds an `impl Trait`.
    pub fn is_opaque(&self) -> bool {
        is_opaque(&self.real.output)
    }

    /// The guard of a free function's twin. A plain function can hide the real one and leave its struct in scope.
    pub fn only_for_its_function(&self) -> TokenStream {
        // This span can't see a variable of the same name.
        let mut name = self.real.ident.clone();
        name.set_span(names::generated(name.span()));
        let arguments = generic_arguments(&self.real.generics);
        let slots = (0..self.real.inputs.len()).map(body::parameter_slot);
        let keyword = if let Safety::Unsafe(keyword) = &self.real.safety { Some(keyword) } else { None };
        // Only a call can give an `impl Trait` parameter its type.
        let call = self.has_unnamed_generics().then(|| {
            quote!('__skip: {
                break '__skip;
                #keyword { __real(#(#slots.value()),*) };
            })
        });
        quote!(.only_for({
            let __real = #name::<#(#arguments),*>;
            #call
            __k::Identity::of_val(__real)
        }))
    }

    fn has_unnamed_generics(&self) -> bool {
        find_type(is_impl_trait, |finder| self.real.inputs.iter().for_each(|it| finder.visit_fn_arg(it))).is_some()
    }

    /// An expression that gives the `Function`. If kernels can't have it, the error is one that says so when they try.
    pub fn description(&self, block: &Block) -> std::result::Result<TokenStream, TokenStream> {
        if crate::editor::is_running() {
            return Ok(quote!(__k::any::<__k::Function>()));
        }
        let Self { context, real, .. } = *self;
        if let Some(refusal) = context.refusal_of(&real.ident) {
            return Err(refusal.to_token_stream());
        }
        let defines_macro = |rest: &[_]| matches!(&rest[0], TokenTree::Ident(word) if word == "macro_rules");
        let has_rules =
            !context.is_library && (!context.fetched.is_empty() || has_tokens(block.to_token_stream(), &defines_macro));
        let function = match has_rules {
            true => context.expanded(quote!(#real #block)).map(|item| match item {
                Item::Fn(function) => (function.sig, *function.block),
                _ => unreachable!("a function stays one"),
            }),
            false => Ok((real.clone(), block.clone())),
        };
        let (mut signature, mut body) = function.map_err(|error| self.refusal(error))?;
        capitals::settle(&mut signature, &mut body);
        let import = hashing::import(context, &body);
        match check::function(context, &signature, &body) {
            Ok(function) => Ok(import.into_iter().chain([self.describe(function)]).collect()),
            Err(Obstacle { unknown_macro: Some(path), .. }) if context.may_fetch(&path) => {
                Ok(fetch::for_function(context, &path, real, block))
            }
            Err(obstacle) => Err(self.refusal(obstacle.error)),
        }
    }

    /// A description that fails the build if rustc instantiates it, which only a kernel that reaches it causes.
    fn refusal(&self, error: Error) -> TokenStream {
        // Without a shadow, nothing could give an `impl Trait` its type.
        if self.context.is_entry || self.context.is_library || self.is_opaque() && !self.may_have_helper {
            self.context.report(error);
            return quote!(__k::any::<__k::Function>());
        }
        let message = error.to_string();
        // A copy's code is often behind a condition that only lowering sees to be false.
        if self.context.copy.is_some() {
            return Refusal::at(error.span(), message).into_token_stream();
        }
        let failure = quote_spanned!(error.span()=> __k::unsupported(#message));
        quote!({
            fn refuse<M: __k::CheckMode>(_: __k::Slot<M>) {
                const { if M::IS_REACHED { #failure } }
            }
            refuse(#MODE);
            __k::Function::refused(#message)
        })
    }

    /// The whole twin. It stays after a mistake in `block`, so that callers see no second one.
    pub fn define(&self, attributes: &[Attribute], visibility: &Visibility, block: &Block) -> TokenStream {
        if self.context.leaves_out(&self.real.ident) {
            return TokenStream::new();
        }
        let description = match self.description(block) {
            Err(_) if self.is_opaque() && self.may_have_helper => return TokenStream::new(),
            Ok(description) if self.context.copy.is_some() => {
                let note = Part::Twin(self.real.ident.to_string());
                quote!({ #note #description })
            }
            Ok(description) | Err(description) => description,
        };
        let description = match self.context.below(attributes).refusal() {
            Some(reason) => quote!({ #description }.refused_if(#reason, true)),
            None => description,
        };
        if self.is_opaque() || !self.may_have_helper || self.context.is_library || self.context.copy.is_some() {
            return self.with_description(attributes, visibility, description);
        }
        let (helper, call) = self.helper(description);
        let hidden = hidden(attributes);
        let twin = self.with_description(attributes, visibility, call);
        quote!(#twin #hidden #[inline] #helper)
    }

    /// A function that holds `description`, and its call.
    ///
    /// rustc checks a function with an `impl Trait` result, such as a twin, before any other. It checks this one after
    /// the real function, so the first report of a type error is the one that the user would get without the attribute.
    fn helper(&self, description: TokenStream) -> (TokenStream, TokenStream) {
        let generics = &self.signature.generics;
        let types =
            self.signature.inputs.iter().take(self.real.inputs.len()).map(type_of).map(|ty| quote!(#KERNEL::Slot<#ty>));
        let slots: Vec<_> = (0..types.len()).map(body::parameter_slot).collect();
        let result = result_type(&self.real.output);
        let arguments = generic_arguments(generics);
        let name = format_ident!("__describe_{}", self.real.ident);
        let where_clause = &generics.where_clause;
        let helper = quote! {
            fn #name #generics(
                #(#slots: #types,)*
                #RESULT: #KERNEL::Slot<#result>,
                #MODE: #KERNEL::Slot<impl #KERNEL::CheckMode>,
                #BRAND: #KERNEL::Slot<impl #KERNEL::Brand>,
            ) -> #KERNEL::Function #where_clause {
                use #KERNEL::{self as __k, in_scope::*};
                #description
            }
        };
        (helper, quote!(Self::#name::<#(#arguments),*>(#(#slots,)* #RESULT, #MODE, #BRAND)))
    }

    /// The twin, where `description` is an expression that gives the `Function`.
    pub fn with_description(
        &self,
        attributes: &[Attribute],
        visibility: &Visibility,
        description: TokenStream,
    ) -> TokenStream {
        let Self { signature, guards, .. } = self;
        let hidden = hidden(attributes);
        let slots = (0..self.real.inputs.len()).map(body::parameter_slot);
        let arguments = self.real.inputs.iter().enumerate().map(|(index, input)| match input {
            FnArg::Receiver(receiver) => receiver.self_token.to_token_stream(),
            FnArg::Typed(_) => argument(index).to_token_stream(),
        });
        // There is nothing to check beyond this, so all kernels can share the instantiations of its callees.
        let shared = self.context.is_closed.then(|| quote!(let #MODE = __k::UNCHECKED;));
        // The brand keeps its contract: it is named only in its block or by the twins of its copy, and goes only to this closure and to those in
        // the shadow. This one captures the slots below and skips the shadow. Those capture nothing.
        let new_brand = match &self.context.copy {
            _ if self.context.is_in_spirula => quote!(__k::Slot::<__k::LibraryBrand>::new()),
            Some(copy) => {
                let supers = (0..copy.depth).map(|_| quote!(super::));
                quote!(__k::Slot::<self::#(#supers)*__Brand>::new())
            }
            None => quote!({
                enum __Brand {}
                unsafe impl __k::Brand for __Brand {}
                __k::Slot::<__Brand>::new()
            }),
        };
        // An entry point has no caller.
        let tracked = tracking::guard(attributes).filter(|_| !self.context.is_entry);
        let closure = quote!(__k::branded(#BRAND, move || -> __k::Function { ({ #description }) #guards #tracked }));
        let body = match Requirement::of(attributes) {
            Some(requirement) => self.requiring(&requirement, closure),
            None => closure,
        };
        quote! {
            #hidden
            #[inline]
            #visibility #signature {
                use #KERNEL::{self as __k, in_scope::*};
                #(let #slots = __k::Slot::of(#arguments);)*
                let #RESULT = __k::Slot::new();
                let #BRAND = #new_brand;
                #shared
                __k::TwinResult::new(#RESULT, #body)
            }
        }
    }

    /// The description of a function with `#[requires]`. A user's body may assume that and nothing else.
    fn requiring(&self, requirement: &Requirement, closure: TokenStream) -> TokenStream {
        let set = match requirement {
            Requirement::Set(set) => set.formula(),
            Requirement::Of(ty) => return quote!(__k::requiring::<#ty, _>(#closure)),
        };
        let what = format!("`{}`", self.real.ident.unraw());
        let held = (!self.context.is_library).then(|| quote!(let #MODE = __k::held::<__Requires, _>(#MODE);));
        quote!({
            const __NEEDS: __k::Needs = __k::Needs { what: #what, set: #set };
            struct __Requires;
            impl __k::Requirement for __Requires {
                const NEEDS: ::core::option::Option<&'static __k::Needs> = ::core::option::Option::Some(&__NEEDS);
            }
            #held
            __k::requiring::<__Requires, _>(#closure)
        })
    }

    /// An item that holds a free function to its `#[requires]` even if nothing calls it. One can't be generic.
    pub fn forced_check(&self, attributes: &[Attribute]) -> Option<TokenStream> {
        Requirement::of(attributes).filter(|_| !self.is_generic() && !self.context.is_library)?;
        let call = self.call(quote!(#KERNEL::UNCHECKED));
        let hidden = hidden(attributes);
        Some(quote!(#hidden fn __check() { static __CHECK: fn() = || #KERNEL::mention(|| #call); }))
    }

    /// The entry through which a launch finds a free function that it is given by name. One can't be generic.
    pub fn registration(&self, attributes: &[Attribute]) -> Option<TokenStream> {
        let Context { is_library, is_in_body, copy, .. } = self.context;
        if *is_library || *is_in_body || copy.is_some() || self.is_generic() || self.is_opaque() {
            return None;
        }
        let name = &self.real.ident;
        let call = self.call(quote!(#KERNEL::UNREACHED));
        let beside = beside(attributes);
        Some(quote!(#beside const _: () = {
            #KERNEL::submit!(#KERNEL::Registered {
                real: || #KERNEL::Identity::of_val(#name),
                describe: || #KERNEL::described(|| #call),
            });
        };))
    }

    fn is_generic(&self) -> bool {
        self.has_unnamed_generics() || self.real.generics.params.len() > self.real.generics.lifetimes().count()
    }

    /// A call of a free function's twin, for code that never runs.
    fn call(&self, mode: TokenStream) -> TokenStream {
        let name = &self.real.ident;
        let twin = &self.signature.ident;
        let placeholders = self.real.inputs.iter().map(|_| quote!(#KERNEL::any()));
        quote!(#name::#twin(#(#placeholders,)* #mode))
    }

    fn describe(&self, function: Checked) -> TokenStream {
        let is_exit = |rest: &[_]| match &rest[0] {
            TokenTree::Ident(word) => word == "return",
            other => matches!(other, TokenTree::Punct(it) if it.as_char() == '?'),
        };
        // A closure is dear to build. A user's shadow always has one, so that its errors read as the function's do.
        let is_users = !self.context.is_library && self.context.copy.is_none();
        let needs_closure = is_users || has_tokens(function.block.to_token_stream(), &is_exit);
        let body::Body { shadow, syntax, texts, aliases, uses, witnesses } =
            body::walk(self.context, function, item::expand_nested);
        let name = self.real.ident.unraw().to_string();
        let is_library = self.context.is_library;
        let module = if is_library { quote!("") } else { CRATE.module() };
        let Dialect { edition, lacks_std } = self.context.dialect();
        let (function, check) = match uses {
            Some(_) => (quote!(checked_function), Some(quote!(#MODE, __Uses))),
            None => (quote!(function), None),
        };
        let returned = match needs_closure {
            true => quote!(returned_by(|| { __k::never(); #shadow })),
            false => quote!(returned({ #shadow })),
        };
        quote! {
            #uses
            __k::#function(const {
                &__k::Source {
                    name: #name,
                    syntax: #syntax,
                    texts: &[#(#texts),*],
                    aliases: &[#(#aliases),*],
                    is_library: #is_library,
                    module: #module,
                    edition: #edition,
                    lacks_std: #lacks_std,
                }
            }, move || {
                let #FACTS = __k::Slot::new();
                '__skip: {
                    break '__skip;
                    #witnesses
                    #RESULT.#returned;
                }
                __k::filled(0, #FACTS)
            }, #check)
        }
    }
}

/// A function that can format a type may put it in a message, which the host must be able to restore.
struct PrintableBounds;

impl VisitMut for PrintableBounds {
    fn visit_type_param_mut(&mut self, parameter: &mut TypeParam) {
        Self::add(&mut parameter.bounds);
    }

    fn visit_predicate_type_mut(&mut self, predicate: &mut PredicateType) {
        Self::add(&mut predicate.bounds);
    }

    fn visit_type_impl_trait_mut(&mut self, ty: &mut TypeImplTrait) {
        Self::add(&mut ty.bounds);
    }
}

impl PrintableBounds {
    fn add(bounds: &mut punctuated::Punctuated<TypeParamBound, Token![+]>) {
        let formats = |bound: &TypeParamBound| matches!(bound, TypeParamBound::Trait(bound) if bound.path.segments.iter().any(|it| it.ident == "Debug" || it.ident == "Display"));
        if bounds.iter().any(formats) {
            bounds.push(parse_quote!(#KERNEL::Printable));
        }
    }
}

/// The types and constants among `generics`, as a turbofish takes them.
pub fn generic_arguments(generics: &Generics) -> impl Iterator<Item = &Ident> {
    generics.params.iter().filter_map(|parameter| match parameter {
        GenericParam::Type(TypeParam { ident, .. }) | GenericParam::Const(ConstParam { ident, .. }) => Some(ident),
        _ => None,
    })
}

fn result_type(output: &ReturnType) -> TokenStream {
    match output {
        ReturnType::Default => quote!(()),
        ReturnType::Type(_, ty) if matches!(**ty, Type::Never(_)) => quote!(#KERNEL::Never),
        ReturnType::Type(_, ty) => ty.to_token_stream(),
    }
}

fn type_of(input: &FnArg) -> TokenStream {
    match input {
        FnArg::Typed(PatType { ty, .. }) | FnArg::Receiver(Receiver { kind: ReceiverKind::Typed(_, ty), .. }) => {
            quote!(#ty)
        }
        FnArg::Receiver(Receiver { kind: ReceiverKind::Reference(_, lifetime, mutability), .. }) => {
            quote!(&#lifetime #mutability Self)
        }
        FnArg::Receiver(_) => quote!(Self),
    }
}

pub fn argument(index: usize) -> Ident {
    Ident::new(&format!("__argument{index}"), Span::mixed_site())
}

/// The attributes of an item that stands beside the user's: its conditions, and silence for every lint.
pub fn hidden(attributes: &[Attribute]) -> TokenStream {
    let beside = beside(attributes);
    quote!(#beside #[doc(hidden)])
}

/// The same for an item that users are meant to see.
pub fn beside(attributes: &[Attribute]) -> TokenStream {
    let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    quote! {
        #(#conditions)*
        #[allow(warnings, unused, deprecated, nonstandard_style, overflowing_literals, missing_docs)]
        #[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
    }
}
