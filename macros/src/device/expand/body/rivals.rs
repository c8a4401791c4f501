//! The shadow's questions about a method call: whether rustc takes another method of that name than the twin's.
//!
//! `spirula::shadow::autoderef` has the idea. The probe needs a method of each name, so each function declares its own.

use super::{Walker, slots::Slot};
use crate::device::{bounds, hashing, names::generated};
use crate::root::KERNEL;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{quote, quote_spanned};
use spirula_syntax::{FactId, Rivals};
use std::collections::BTreeMap;
use syn::{ExprMethodCall, ext::IdentExt};

/// The length of the tuple that `steps` gives.
const STEPS: usize = 7;

/// The names of the methods that a function calls.
#[derive(Default)]
pub struct Probes(BTreeMap<String, Ident>);

impl Probes {
    pub fn into_item(self) -> Option<TokenStream> {
        let names: Vec<Ident> = self.0.into_values().collect();
        let methods = |visibility: TokenStream| quote!(#(#visibility fn #names(self) -> Unrivalled { Unrivalled })*);
        let provided = methods(quote!());
        let inherent = methods(quote!(pub));
        // rustc names the trait in its error.
        (!names.is_empty()).then(|| {
            quote! {
                mod __probes {
                    use #KERNEL::NoMethodThatIsNotMarkedDevice as Unrivalled;
                    pub trait MarkTheOtherCandidateAsDeviceOrRenameIt: ::core::marker::Sized { #provided }
                    impl<T> MarkTheOtherCandidateAsDeviceOrRenameIt for T {}
                    pub struct NoStep;
                    impl NoStep { #inherent }
                }
            }
        })
    }
}

impl Walker<'_> {
    /// The last argument of `__call.confirmed`, and the syntax of the answers. `slot` is that of the call.
    pub(super) fn rivals(&mut self, call: &ExprMethodCall, slot: &Slot) -> (TokenStream, Rivals) {
        let method = &call.method;
        let site = generated(method.span());
        let mut name = method.clone();
        name.set_span(site);
        self.probes.0.entry(method.unraw().to_string()).or_insert_with(|| name.clone());
        let (import, is_imported) = self.trait_import(call, &name).unzip();
        let (conversion, is_blanket) = self.conversion(&name).unzip();
        let positions = (0..STEPS).map(Literal::usize_unsuffixed);
        let shadow = quote_spanned!(site=> {
            #import
            let mut __site = __call.site(#slot);
            __site.classify_receiver();
            #conversion
            let __steps = __site.steps(__probes::NoStep);
            {
                use __probes::MarkTheOtherCandidateAsDeviceOrRenameIt as _;
                [#(__steps.#positions.#name()),*]
            }
        });
        let is_cores = is_imported.or(is_blanket);
        (shadow, Rivals { has_known_steps: slot.fact + 1, is_concrete: slot.fact + 2, is_cores })
    }

    /// Every type has `into` and `try_into`, from impls that can't name it. So this asks whether the call means those.
    fn conversion(&mut self, method: &Ident) -> Option<(TokenStream, FactId)> {
        let is_fallible = method.unraw() == "try_into";
        if !is_fallible && method.unraw() != "into" {
            return None;
        }
        let slot = self.slots.open(method.span());
        let question = quote_spanned!(method.span()=> __k::typed_as(#slot, __site.converts_as_core::<#is_fallible>()););
        Some((question, slot.fact))
    }

    /// The twin of an operator's trait or of `Hash` needs no import, so this asks whether the real one has one.
    fn trait_import(&mut self, call: &ExprMethodCall, method: &Ident) -> Option<(TokenStream, FactId)> {
        let real = if hashing::may_be_cores(call) { "Hash".to_owned() } else { bounds::trait_of_operator(method)? };
        // A trait is in scope in its own impl, and the shadow stands in that of its twin.
        if self.context.implemented.as_ref().is_some_and(|implemented| *implemented == real) {
            return None;
        }
        let slot = self.slots.open(method.span());
        let question = match real.as_str() {
            "Neg" | "Not" => quote_spanned!(method.span()=> __k::typed_as(#slot, __k::Imports.#method());),
            "Hash" => quote_spanned!(method.span()=> __k::HashImport.#method(__k::HashImport::answer(#slot));),
            _ => quote_spanned!(method.span()=> __k::Imports.#method(#slot);),
        };
        Some((question, slot.fact))
    }
}
