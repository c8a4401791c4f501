//! The struct that shares a kernel's name: `launch`, `module` and `spirv`.

use super::{check::Parameter, parse::Options};
use crate::device::{Context, item, names, twin};
use crate::root;
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{ext::IdentExt, spanned::Spanned, *};

/// Enough invocations to fill a subgroup on every common GPU, and within Vulkan's guarantee of 128.
const DEFAULT_WORKGROUP_SIZE: u32 = 64;

pub fn kernel(context: &Context, function: &ItemFn, options: &Options, parameters: &[Parameter]) -> TokenStream {
    let (private, visibility, name) = (root::private(), &function.vis, &function.sig.ident);
    let (kernel, label, beside) = (quote!(#private::kernel), name.unraw().to_string(), twin::beside(&function.attrs));
    let (twin, twin_name) = (item::free_twin(context, function), names::free_twin(Span::call_site()));

    let mut generics = twin::Twin::new(context, &function.sig, twin_name.clone()).signature.generics;
    generics.params = generics.params.into_iter().filter(|it| !matches!(it, GenericParam::Lifetime(_))).collect();
    generics.type_params_mut().for_each(|parameter| parameter.bounds.push(parse_quote!('static)));
    if generics.type_params().next().is_some() {
        let described = parameters.iter().map(|Parameter { ty, .. }| parse_quote!(#ty: #kernel::Described));
        generics.make_where_clause().predicates.extend::<Vec<WherePredicate>>(described.collect());
    }
    let (_, arguments, where_clause) = generics.split_for_impl();
    let turbofish = arguments.as_turbofish();

    let names: Vec<_> = parameters.iter().map(|parameter| &parameter.name).collect();
    let labels = names.iter().map(|name| name.unraw().to_string());
    let passed: Vec<_> = parameters.iter().map(|Parameter { ty, .. }| quote!(<#ty as #kernel::Parameter>)).collect();
    let types = parameters.iter().map(|parameter| &parameter.ty);
    let placeholders = parameters.iter().map(|_| quote!(#kernel::any()));
    // A bound behind a binder is checked at each launch, so an unfit type is one error, from the constant below.
    let fit = parameters.iter().map(|Parameter { ty, .. }| quote!(for<'__lazy> #ty: #kernel::Parameter));
    let predicates = where_clause.iter().flat_map(|clause| &clause.predicates);
    let (size, fast_math) = (workgroup_size(options), options.fast_math);
    // rustc checks a named constant even if the kernel is never launched, but one can't use generic parameters.
    let size = if generics.params.is_empty() {
        quote!({ const __SIZE: [u32; 3] = #size; __SIZE })
    } else {
        quote!(const { #size })
    };
    let [device, grid, target] = ["device", "grid", "target"].map(|name| Ident::new(name, Span::mixed_site()));
    let summary = format!("Launches and exports the kernel [`{label}()`].");
    quote! {
        #function

        #[doc = #summary]
        #beside
        #visibility struct #name {}

        #beside
        impl #name {
            #twin

            /// Queues the kernel on `device`, for a `grid` of invocations that is rounded up to whole workgroups.
            pub fn launch #generics(
                #device: &#kernel::Device,
                #grid: impl ::core::convert::Into<#kernel::Grid>,
                #(#names: #passed::Argument<'_>),*
            ) -> ::core::result::Result<(), #kernel::Error> where #(#predicates,)* #(#fit,)* {
                #kernel::launch(#device, &Self::__kernel #turbofish(), #grid.into(), &[#(#passed::erase(#names)),*])
            }

            /// The kernel as IR for `target`. `Display` prints it.
            pub fn module #generics(
                #target: &#kernel::Target,
            ) -> ::core::result::Result<#kernel::Module, #kernel::Error> #where_clause {
                Self::__kernel #turbofish().export(#target)
            }

            /// The kernel as SPIR-V for `target`.
            pub fn spirv #generics(
                #target: &#kernel::Target,
            ) -> ::core::result::Result<::std::vec::Vec<u32>, #kernel::Error> #where_clause {
                Self::module #turbofish(#target)?.to_words()
            }

            #[doc(hidden)]
            pub fn __kernel #generics() -> #kernel::Kernel #where_clause {
                let _ = #name #turbofish;
                let signature = #kernel::Signature {
                    name: #label,
                    parameters: const { &[#(#kernel::parameter::<#types>(#labels)),*] },
                    workgroup_size: #size,
                    fast_math: #fast_math,
                };
                #kernel::kernel(signature, || Self::#twin_name #turbofish(#(#placeholders),*))
            }
        }
    }
}

fn workgroup_size(options: &Options) -> TokenStream {
    let (private, default) = (root::private(), vec![parse_quote!(#DEFAULT_WORKGROUP_SIZE)]);
    let given = options.workgroup_size.as_ref().unwrap_or(&default);
    let given = given.iter().map(|size| quote_spanned!(size.span()=> #private::kernel::extent(#size, (#size) as i128)));
    let sizes = given.chain(std::iter::repeat(quote!(1))).take(3);
    quote!([#(#sizes),*])
}

/// What stands in for a kernel with a wrong signature: it takes any arguments, and can never be built into a program.
pub fn stub(function: &ItemFn) -> TokenStream {
    let (private, visibility, name) = (root::private(), &function.vis, &function.sig.ident);
    if function.sig.receiver().is_some() {
        return quote!(#function);
    }
    let (kernel, hidden) = (quote!(#private::kernel), twin::hidden(&function.attrs));
    let arguments = (0..function.sig.inputs.len() + 2).map(|index| format_ident!("_{index}"));
    let result = |ty| quote!(::core::result::Result<#ty, #kernel::Error> { #kernel::any() });
    let [launch, module, spirv] = [quote!(()), quote!(#kernel::Module), quote!(::std::vec::Vec<u32>)].map(result);
    quote! {
        #function
        #hidden #visibility struct #name {}
        #hidden impl #name {
            pub fn launch(#(#arguments: impl Sized),*) -> #launch
            pub fn module(_: &#kernel::Target) -> #module
            pub fn spirv(_: &#kernel::Target) -> #spirv
        }
    }
}
