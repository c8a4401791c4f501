//! The twin of a function: the same signature, and a result whose type leads to the function's syntax and facts.
//!
//! A twin is never called. It returns a closure that holds no data, so its type alone is enough to run it.

use super::bounds::TwinBounds;
use super::{Context, body};
use crate::root;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{ext::IdentExt, visit::Visit, visit_mut::VisitMut, *};

/// A twin's signature, ready for a body or a semicolon.
pub struct Twin<'a> {
    context: &'a Context,
    real: &'a Signature,
    pub signature: Signature,
    /// Calls on the `Function` that say when it must not stand for the real one.
    pub guards: TokenStream,
}

impl<'a> Twin<'a> {
    pub fn new(context: &'a Context, real: &'a Signature, name: Ident) -> Self {
        let private = root::private();
        let mut signature = Signature { ident: name, constness: None, asyncness: None, abi: None, ..real.clone() };
        signature.safety = Safety::Default;
        TwinBounds(context).visit_signature_mut(&mut signature);
        ShownBounds.visit_signature_mut(&mut signature);
        for (index, input) in signature.inputs.iter_mut().enumerate() {
            match input {
                FnArg::Receiver(receiver) => receiver.mutability = None,
                FnArg::Typed(typed) => {
                    let name = argument(index);
                    (typed.attrs, *typed.pat) = (Vec::new(), parse_quote!(#name));
                }
            }
        }
        let result = match &signature.output {
            ReturnType::Default => quote!(()),
            ReturnType::Type(_, ty) if matches!(**ty, Type::Never(_)) => quote!(#private::kernel::Never),
            ReturnType::Type(_, ty) => ty.to_token_stream(),
        };
        let kind =
            if find_type(&real.output, |ty| matches!(ty, Type::ImplTrait(_))).is_some() { "Opaque" } else { "Named" };
        let kind = format_ident!("{kind}");
        signature.output = parse_quote!(
            -> #private::kernel::Twinned<#result, impl #private::kernel::Body, #private::kernel::#kind>
        );
        Self { context, real, signature, guards: TokenStream::new() }
    }

    /// The whole twin. A mistake in `block` goes to the context, and the twin stays, so that callers see no second one.
    pub fn define(&self, attributes: &[Attribute], visibility: &Visibility, block: &Block) -> TokenStream {
        let description = self.describe(block).unwrap_or_else(|error| {
            self.context.report(error);
            quote!(__k::any::<__k::Function>())
        });
        self.with_description(attributes, visibility, description)
    }

    /// The twin, where `description` is an expression that gives the `Function`.
    pub fn with_description(
        &self,
        attributes: &[Attribute],
        visibility: &Visibility,
        description: TokenStream,
    ) -> TokenStream {
        let Self { signature, guards, .. } = self;
        let (private, hidden, result) = (root::private(), hidden(attributes), body::result_witness());
        let witnesses = (0..signature.inputs.len()).map(body::parameter_witness);
        let arguments = signature.inputs.iter().enumerate().map(|(index, input)| match input {
            FnArg::Receiver(receiver) => receiver.self_token.to_token_stream(),
            FnArg::Typed(_) => argument(index).to_token_stream(),
        });
        quote! {
            #hidden
            #[inline]
            #visibility #signature {
                use #private::kernel::{self as __k, in_scope::*};
                #(let #witnesses = __k::Slot::of(#arguments);)*
                let #result = __k::Slot::new();
                __k::Twinned::new(#result, move || -> __k::Function { ({ #description }) #guards })
            }
        }
    }

    fn describe(&self, block: &Block) -> Result<TokenStream> {
        refuse_unsupported(self.real)?;
        let body::Body { shadow, syntax, texts, aliases } = body::walk(self.context, self.real, block)?;
        let (facts, result) = (body::root_slot(), body::result_witness());
        let (name, is_library) = (self.real.ident.unraw().to_string(), self.context.is_library);
        Ok(quote! {
            let #facts = __k::Slot::new();
            '__skip: {
                break '__skip;
                #result.returned_by(|| { __k::never(); #shadow });
            }
            __k::function(0, #facts, const {
                &__k::Source {
                    name: #name,
                    syntax: #syntax,
                    texts: &[#(#texts),*],
                    aliases: &[#(#aliases),*],
                    is_library: #is_library,
                }
            })
        })
    }
}

/// A function that can format a type may put it in a message, which the host must be able to restore.
struct ShownBounds;

impl VisitMut for ShownBounds {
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

impl ShownBounds {
    fn add(bounds: &mut punctuated::Punctuated<TypeParamBound, Token![+]>) {
        let formats = |bound: &TypeParamBound| matches!(bound, TypeParamBound::Trait(bound) if bound.path.segments.iter().any(|it| it.ident == "Debug" || it.ident == "Display"));
        if bounds.iter().any(formats) {
            let private = root::private();
            bounds.push(parse_quote!(#private::kernel::Shown));
        }
    }
}

fn argument(index: usize) -> Ident {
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
        #[allow(warnings, unused, nonstandard_style, overflowing_literals, missing_docs)]
        #[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
    }
}

fn refuse_unsupported(signature: &Signature) -> Result<()> {
    let refuse = |place: &dyn ToTokens, message| Err(Error::new_spanned(place, message));
    if let Some(keyword) = &signature.asyncness {
        return refuse(keyword, "kernels don't support `async`; make this a plain `fn`");
    }
    if let Safety::Unsafe(keyword) = &signature.safety {
        return refuse(keyword, "kernels don't support `unsafe fn`; use an `unsafe` block inside a plain `fn`");
    }
    if let Some(abi) = &signature.abi {
        return refuse(abi, "kernels don't support `extern` functions; make this a plain `fn`");
    }
    let mut finder = TypeFinder(|ty| matches!(ty, Type::TraitObject(_) | Type::Ptr(_) | Type::FnPtr(_)), None);
    finder.visit_signature(signature);
    match finder.1 {
        Some(ty @ Type::Ptr(_)) => refuse(ty, "kernels don't support raw pointers; use a reference"),
        Some(ty @ Type::FnPtr(_)) => refuse(ty, "kernels don't support function pointers; use `impl Fn`"),
        Some(ty) => refuse(ty, "kernels don't support `dyn`; use `impl Trait` or an enum"),
        None => Ok(()),
    }
}

fn find_type(output: &ReturnType, test: fn(&Type) -> bool) -> Option<&Type> {
    let mut finder = TypeFinder(test, None);
    finder.visit_return_type(output);
    finder.1
}

struct TypeFinder<'a>(fn(&Type) -> bool, Option<&'a Type>);

impl<'a> Visit<'a> for TypeFinder<'a> {
    fn visit_type(&mut self, ty: &'a Type) {
        self.1 = self.1.or(self.0(ty).then_some(ty));
        visit::visit_type(self, ty);
    }
}
