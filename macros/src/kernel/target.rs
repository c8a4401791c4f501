//! Has rustc check an entry point's signature, and everything that its body reaches, for its target or its stage.

use super::Stage;
use super::check::Parameter;
use crate::capability::Requirement;
use crate::device::names;
use crate::root::KERNEL;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Expr, Generics, ItemFn, ext::IdentExt, spanned::Spanned};

/// Statements for a function with the kernel's `generics`. `size` is a constant for its workgroup's size.
pub fn check(
    function: &ItemFn,
    generics: &Generics,
    stage: Stage,
    target: Option<&Expr>,
    size: &TokenStream,
    parameters: &[Parameter],
) -> TokenStream {
    let name = &function.sig.ident;
    let label = name.unraw().to_string();
    let span = target.map_or(name.span(), Spanned::span);
    let atom = stage.atom();
    let mut checks = vec![quote_spanned!(span=> __ASSUMPTION.admit_workgroup(#size))];
    checks.extend(parameters.iter().map(|parameter| {
        let description = parameter.description(stage);
        quote_spanned!(parameter.name.span()=> __ASSUMPTION.admit_parameter(#description))
    }));
    if let Some(Requirement::Set(set)) = Requirement::of(&function.attrs) {
        let what = format!("`{label}`");
        let set = set.formula();
        let needs = quote!(::core::option::Option::Some(&#KERNEL::Needs { what: #what, set: #set }));
        checks.push(quote_spanned!(span=> __ASSUMPTION.admit(#needs)));
    }
    let arguments = generics.split_for_impl().1;
    let twin = names::free_twin(Span::call_site());
    let turbofish = arguments.as_turbofish();
    let placeholders = parameters.iter().map(|_| quote!(#KERNEL::any()));
    let mention = quote! {
        #KERNEL::mention(|| #name::#twin #turbofish(#(#placeholders,)* #KERNEL::Slot::<#KERNEL::Checked<__Target>>::new()))
    };
    // Items are checked even if the kernel is never launched, but they can't use generic parameters.
    let forced = if generics.params.is_empty() {
        quote!(const _: () = { #(#checks;)* }; static __CHECK: fn() = || #mention;)
    } else {
        quote!(const { #(#checks;)* }; #mention;)
    };
    let assumption = match target {
        Some(target) => quote! {
            const __TARGET: #KERNEL::Target = #target;
            const __ASSUMPTION: #KERNEL::Assumption = #KERNEL::Assumption::target(#label, &__TARGET.with(#atom));
        },
        None => quote!(const __ASSUMPTION: #KERNEL::Assumption = #KERNEL::Assumption::stage(#label, #atom);),
    };
    quote! {
        #assumption
        struct __Target;
        impl #KERNEL::Assumed for __Target {
            const ASSUMPTION: #KERNEL::Assumption = __ASSUMPTION;
        }
        #forced
    }
}
