//! The struct that shares an entry point's name: `launch` or `bind`, and `module` and `spirv`.

use super::parameters::{arguments, convert_functions, functions, instance};
use super::{Stage, check::Parameter, check::Role, parse::Options};
use crate::device::expand::{item, twin};
use crate::device::{Context, names};
use crate::root::KERNEL;
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{ext::IdentExt, spanned::Spanned, *};

/// Enough invocations to fill a subgroup on every common GPU, and within Vulkan's guarantee of 128.
const DEFAULT_WORKGROUP_SIZE: u32 = 64;

pub fn kernel(
    context: &Context,
    stage: Stage,
    function: &ItemFn,
    options: &Options,
    parameters: &[Parameter],
) -> TokenStream {
    let visibility = &function.vis;
    let name = &function.sig.ident;
    let label = name.unraw().to_string();
    let beside = twin::beside(&function.attrs);
    let marker = item::marker(function);
    let twin = item::free_twin(context, function);
    let twin_name = names::free_twin(Span::call_site());

    let mut generics = twin::Twin::new(context, &function.sig, twin_name.clone()).signature.generics;
    generics.params = generics.params.into_iter().filter(|it| !matches!(it, GenericParam::Lifetime(_))).collect();
    generics.type_params_mut().for_each(|parameter| parameter.bounds.push(parse_quote!('static)));
    if generics.type_params().next().is_some() {
        generics
            .make_where_clause()
            .predicates
            .extend(parameters.iter().map(Parameter::bound).chain(stage.bound(&function.sig)));
    }
    let (_, type_arguments, where_clause) = generics.split_for_impl();
    let turbofish = type_arguments.as_turbofish();

    let elided = Lifetime::new("'_", Span::call_site());
    let declarations = parameters.iter().filter_map(|parameter| parameter.declaration(&elided));
    let passed = arguments(parameters);
    let instance = instance(parameters, &turbofish);
    let convert = convert_functions(parameters);
    let tracked = (!convert.is_empty()).then(|| quote!(#[track_caller]));
    let taken_functions: Vec<_> = functions(parameters).filter_map(|it| it.declaration(&elided)).collect();
    let lent_functions =
        functions(parameters).map(|Parameter { name, ty, .. }| quote!(#name: &#KERNEL::DeviceFn<#elided, #ty>));
    let function_names: Vec<_> = functions(parameters).map(|parameter| &parameter.name).collect();
    let flatten = (parameters.iter().any(Parameter::is_flattened))
        .then(|| quote!(.flattened(&[#(#function_names.callable()),*])));
    let constants = parameters.iter().filter(|it| matches!(it.role, Role::Constant)).map(|parameter| &parameter.name);
    let placeholders = parameters.iter().map(|_| quote!(#KERNEL::any()));
    // A bound behind a binder is checked at each launch, so an unfit type is one error, from the constant below.
    let fit = parameters.iter().map(Parameter::bound);
    let predicates = where_clause.iter().flat_map(|clause| &clause.predicates);
    let size = workgroup_size(stage, options);
    let floats = match (options.has("fast_math"), options.has("contract")) {
        (true, _) => quote!(Fast),
        (_, true) => quote!(Contract),
        _ => quote!(Strict),
    };
    let subgroup_size = options.subgroup_size.as_ref().map_or(
        quote!(::core::option::Option::None),
        |size| quote_spanned!(size.span()=> #KERNEL::subgroup_extent(#size, (#size) as i128)),
    );
    let slices = parameters.iter().filter(|it| matches!(it.role, Role::WorkgroupSlice { .. })).map(|it| &it.name);
    // A kernel with no target is checked only when it is launched, which keeps its build short.
    let check = (options.target.is_some() || stage != Stage::Compute)
        .then(|| super::target::check(function, &generics, stage, options.target.as_ref(), &size, parameters));
    let stage_path = stage.path();
    let descriptions = parameters.iter().map(|parameter| parameter.description(stage));
    let exported_name =
        options.name.as_ref().map_or(quote!(#label), |name| quote_spanned!(name.span()=> #KERNEL::entry_name(#name)));
    let of_shader = (stage != Stage::Compute).then(|| {
        let result = stage.description(&function.sig).into_iter();
        let modes = options.modes(stage);
        let is_y_down = options.has("y_down");
        quote!(stage: #stage_path, #(result: #result,)* modes: &[#(#modes),*], is_y_down: #is_y_down,)
    });
    let rest = (!stage.has_result()).then(|| quote!(..#KERNEL::Signature::PLAIN));
    let signature = quote!(#KERNEL::Signature {
        name: #label,
        exported_name: #exported_name,
        #of_shader
        parameters: &[#(#descriptions),*],
        workgroup_size: #size,
        subgroup_size: #subgroup_size,
        floats: #KERNEL::FloatMode::#floats,
        location: ::core::panic::Location::caller(),
        #rest
    });
    // rustc checks a named constant even if the kernel is never launched, but one can't use generic parameters.
    let signature = if generics.params.is_empty() {
        quote!({ const __SIGNATURE: #KERNEL::Signature = #signature; __SIGNATURE })
    } else {
        quote!(const { #signature })
    };
    let [device, grid, target, this, arguments, language] =
        ["device", "grid", "target", "this", "arguments", "language"].map(|name| Ident::new(name, Span::mixed_site()));
    let (extent, grid_parameter, grid) = if parameters.iter().any(Parameter::is_shared_out) {
        (
            " with an invocation for each element or chunk.",
            quote!(),
            quote!(#KERNEL::implied_grid(&#this, &#arguments)?.into()),
        )
    } else {
        let extent = " for a `grid` of invocations.";
        (extent, quote!(#grid: impl #KERNEL::IntoLaunchSize,), quote!(::core::convert::Into::into(#grid)))
    };
    let specialised = quote!(#KERNEL::specialised);
    let specialise = quote! {
        #convert
        let #this = #instance;
        #(let #this = #specialised(#this, #constants);)*
        #(let #this = #this.with_workgroup_len(#slices);)*
    };
    let is_compiled_in =
        |it: &&Parameter| matches!(it.role, Role::Constant | Role::WorkgroupSlice { .. } | Role::Function);
    let compiled_in = parameters.iter().filter(is_compiled_in).filter_map(|it| it.declaration(&elided));
    let launch = quote! {
        /// Queues the kernel on `device`,
        #[doc = #extent]
        #tracked
        pub fn launch #generics(
            #device: &#KERNEL::Device,
            #grid_parameter
            #(#declarations),*
        ) -> ::core::result::Result<(), #KERNEL::Error> where #(#predicates,)* #(#fit,)* {
            #specialise
            let #arguments = #passed;
            #KERNEL::launch(#device, &#this, #grid, &#arguments)
        }

        /// What the driver makes of the code that a launch runs, such as its registers, spills and ISA.
        #tracked
        pub fn statistics #generics(
            #device: &#KERNEL::Device,
            #(#compiled_in),*
        ) -> ::core::result::Result<#KERNEL::Statistics, #KERNEL::Error> #where_clause {
            #specialise
            #KERNEL::statistics(#device, &#this)
        }
    };
    let (methods, summary) = match stage {
        Stage::Compute => (launch, format!("Launches and exports the kernel [`{label}()`].")),
        _ => (
            stage.methods(&function.sig, options, &generics, parameters),
            format!("Binds and exports the shader [`{label}()`]."),
        ),
    };
    quote! {
        #function

        #[doc = #summary]
        #beside
        #visibility struct #name {}
        #marker

        #beside
        impl #name {
            #twin

            #methods

            /// The function as IR for `target`. `Display` prints it.
            #tracked
            pub fn module #generics(
                #target: &#KERNEL::Target,
                #(#taken_functions),*
            ) -> ::core::result::Result<#KERNEL::Module, #KERNEL::Error> #where_clause {
                #convert
                #instance.export(#target)
            }

            /// The function as SPIR-V for `target`.
            #tracked
            pub fn spirv #generics(
                #target: &#KERNEL::Target,
                #(#taken_functions),*
            ) -> ::core::result::Result<::std::vec::Vec<u32>, #KERNEL::Error> #where_clause {
                Self::module #turbofish(#target, #(#function_names),*)?.to_words()
            }

            #KERNEL::with_naga! {
                /// The function for `target`, in another shading language.
                #tracked
                pub fn source #generics(
                    #target: &#KERNEL::Target,
                    #language: #KERNEL::naga::Language,
                    #(#taken_functions),*
                ) -> ::core::result::Result<#KERNEL::naga::Source, #KERNEL::Error> #where_clause {
                    #convert
                    #KERNEL::source(&#instance, #target, #language)
                }
            }

            #[doc(hidden)]
            pub fn __kernel #generics(#(#lent_functions),*) -> #KERNEL::Kernel #where_clause {
                let _ = #name #turbofish;
                #check
                #KERNEL::kernel(#signature, || Self::#twin_name #turbofish(#(#placeholders,)* #KERNEL::UNCHECKED))
                    #flatten
            }
        }
    }
}

fn workgroup_size(stage: Stage, options: &Options) -> TokenStream {
    if !stage.has_workgroups() {
        return quote!([1; 3]);
    }
    let default = vec![parse_quote!(#DEFAULT_WORKGROUP_SIZE)];
    let given = options.workgroup_size.as_ref().unwrap_or(&default);
    let given = given.iter().map(|size| quote_spanned!(size.span()=> #KERNEL::extent(#size, (#size) as i128)));
    let sizes = given.chain(std::iter::repeat(quote!(1))).take(3);
    quote!([#(#sizes),*])
}

/// What stands in for a kernel with a wrong signature: it takes any arguments, and can never be built into a program.
pub fn stub(stage: Stage, function: &ItemFn) -> TokenStream {
    let visibility = &function.vis;
    let name = &function.sig.ident;
    if function.sig.receiver().is_some() {
        return quote!(#function);
    }
    let hidden = twin::hidden(&function.attrs);
    let arguments = (0..function.sig.inputs.len() + 2).map(|index| format_ident!("_{index}"));
    let result = |ty| quote!(::core::result::Result<#ty, #KERNEL::Error> { #KERNEL::any() });
    let [launch, module, spirv] = [quote!(()), quote!(#KERNEL::Module), quote!(::std::vec::Vec<u32>)].map(result);
    // How many arguments a shader's `bind` would take is not known.
    let launch = (stage == Stage::Compute).then(|| quote!(pub fn launch(#(#arguments: impl Sized),*) -> #launch));
    quote! {
        #function
        #hidden #visibility struct #name {}
        #hidden impl #name {
            #launch
            pub fn module(_: &#KERNEL::Target) -> #module
            pub fn spirv(_: &#KERNEL::Target) -> #spirv
        }
    }
}
