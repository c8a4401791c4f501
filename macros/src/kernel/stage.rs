//! What differs between `#[kernel]`, `#[vertex]` and `#[fragment]`: the result, and the way to pass arguments.

use super::check::{Parameter, Role};
use super::parameters::{arguments, functions, instance, spanned_call};
use crate::root::{self, KERNEL};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Compute,
    Vertex,
    Fragment,
}

impl Stage {
    /// The name of its attribute.
    pub fn attribute(self) -> Ident {
        format_ident!("{}", ["kernel", "vertex", "fragment"][self as usize])
    }

    /// What messages call a function of this stage.
    pub fn noun(self) -> &'static str {
        ["kernel", "vertex shader", "fragment shader"][self as usize]
    }

    /// Its `Capability`.
    pub fn atom(self) -> TokenStream {
        let private = root::private();
        let name = ["Compute", "Vertex", "Fragment"][self as usize];
        let name = format_ident!("{name}Stage");
        quote!(#private::Capability::#name)
    }

    /// A constant `Stage`. A result that doesn't fit is an error here.
    pub fn description(self, signature: &Signature) -> TokenStream {
        let result = result(signature);
        match self {
            Self::Compute => quote!(#KERNEL::Stage::Compute),
            Self::Vertex => spanned_call(quote!(vertex_stage), &result, quote!()),
            Self::Fragment => spanned_call(quote!(fragment_stage), &result, quote!()),
        }
    }

    /// What the description asks of the result.
    pub fn bound(self, signature: &Signature) -> Option<WherePredicate> {
        let result = result(signature);
        match self {
            Self::Compute => None,
            Self::Vertex => Some(parse_quote!(for<'__lazy> #result: #KERNEL::VertexOutput)),
            Self::Fragment => Some(parse_quote!(for<'__lazy> #result: #KERNEL::DeviceType)),
        }
    }

    /// A shader's `bind` and `entry`.
    pub fn methods(self, signature: &Signature, generics: &Generics, parameters: &[Parameter]) -> TokenStream {
        let result = result(signature);
        let (bound, entry, varyings) = if self == Self::Vertex {
            (quote!(VertexShader), quote!(VertexEntry), quote!(<#result as #KERNEL::VertexOutput>::Varyings))
        } else {
            let varyings = parameters.iter().find(|it| matches!(it.role, Role::Varyings)).map(|it| &it.ty);
            (quote!(FragmentShader), quote!(FragmentEntry), varyings.map_or(quote!(()), |ty| quote!(#ty)))
        };
        let lifetime = Lifetime::new("'__bound", Span::call_site());
        let this = Ident::new("this", Span::mixed_site());
        let mut with_bounds = generics.clone();
        // A bound behind a binder is checked at each use, so an unfit type is one error, from the description.
        let fit = parameters.iter().map(Parameter::bound).chain(self.bound(signature));
        with_bounds.make_where_clause().predicates.extend(fit);
        let own = &generics.params;
        let where_clause = &with_bounds.where_clause;
        let type_arguments = generics.split_for_impl().1;
        let turbofish = type_arguments.as_turbofish();
        let declarations = parameters.iter().filter_map(|parameter| parameter.declaration(&lifetime));
        let passed = arguments(parameters);
        let instance = instance(parameters, &turbofish);
        let elided = Lifetime::new("'_", Span::call_site());
        let taken_functions = functions(parameters).filter_map(|parameter| parameter.declaration(&elided));
        let constants = parameters.iter().filter(|it| matches!(it.role, Role::Constant)).map(|it| &it.name);
        let specialised = quote!(#KERNEL::specialised);
        quote! {
            /// The shader with its arguments, for `Draw::new`.
            pub fn bind<#lifetime, #own>(#(#declarations),*) -> #KERNEL::#bound<#lifetime, #varyings> #where_clause {
                let #this = #instance;
                #(let #this = #specialised(#this, #constants);)*
                #KERNEL::#bound::new(#this, #passed)
            }

            /// The shader with no arguments, for a pipeline of your own.
            pub fn entry<#own>(#(#taken_functions),*) -> #KERNEL::#entry<#varyings> #where_clause {
                #KERNEL::#entry::new(#instance)
            }
        }
    }
}

fn result(signature: &Signature) -> Type {
    match &signature.output {
        ReturnType::Type(_, ty) => (**ty).clone(),
        ReturnType::Default => parse_quote_spanned!(signature.ident.span()=> ()),
    }
}
