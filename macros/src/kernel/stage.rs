//! What differs between the stages: the result, the way to pass arguments, and the types that tie one to the next.

use super::check::{Parameter, Pin, Role};
use super::parameters::{arguments, convert_functions, functions, instance, spanned_call};
use super::parse::Options;
use super::ports::Port;
use crate::root::{self, KERNEL};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::*;

macro_rules! stages {
    ($($name:ident: $attribute:literal, $noun:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Stage {$($name,)*}

        impl Stage {
            /// The name of its attribute.
            pub fn attribute(self) -> Ident {
                format_ident!("{}", [$($attribute),*][self as usize])
            }

            /// What messages call a function of this stage, with the article.
            pub fn noun(self) -> &'static str {
                [$($noun),*][self as usize]
            }
        }
    };
}

stages! {
    Compute: "kernel", "a kernel";
    Vertex: "vertex", "a vertex shader";
    TessellationControl: "tessellation_control", "a tessellation control shader";
    TessellationEvaluation: "tessellation_evaluation", "a tessellation evaluation shader";
    Geometry: "geometry", "a geometry shader";
    Task: "task", "a task shader";
    Mesh: "mesh", "a mesh shader";
    Fragment: "fragment", "a fragment shader";
    RayGeneration: "ray_generation", "a ray generation shader";
    Intersection: "intersection", "an intersection shader";
    AnyHit: "any_hit", "an any-hit shader";
    ClosestHit: "closest_hit", "a closest-hit shader";
    Miss: "miss", "a miss shader";
    Callable: "callable", "a callable shader";
}

impl Stage {
    /// The compiler's `Stage`.
    pub fn path(self) -> TokenStream {
        let name = format_ident!("{self:?}");
        quote!(#KERNEL::Stage::#name)
    }

    /// Its `Capability`.
    pub fn atom(self) -> TokenStream {
        let private = root::private();
        let name = format_ident!("{self:?}Stage");
        quote!(#private::Capability::#name)
    }

    pub fn has_workgroups(self) -> bool {
        matches!(self, Self::Compute | Self::Task | Self::Mesh)
    }

    /// Whether a `Device` runs it.
    pub fn is_run(self) -> bool {
        matches!(self, Self::Compute | Self::Vertex | Self::Fragment)
    }

    /// The function that describes its result, and the trait that this asks for, unless it returns nothing.
    fn result_check(self) -> Option<(TokenStream, TokenStream)> {
        Some(match self {
            Self::Vertex | Self::TessellationEvaluation => (quote!(vertex_result), quote!(VertexOutput)),
            Self::TessellationControl => (quote!(control_result), quote!(ControlOutput)),
            Self::Fragment => (quote!(fragment_result), quote!(DeviceType)),
            Self::Task => (quote!(task_result), quote!(TaskOutput)),
            Self::AnyHit => (quote!(any_hit_result), quote!(AnyHitOutput)),
            _ => return None,
        })
    }

    pub fn has_result(self) -> bool {
        self.result_check().is_some()
    }

    /// The constant layout of its result. One that doesn't fit is an error here.
    pub fn description(self, signature: &Signature) -> Option<TokenStream> {
        self.result_check().map(|(function, _)| spanned_call(function, &result(signature), quote!()))
    }

    /// What the description asks of the result.
    pub fn bound(self, signature: &Signature) -> Option<WherePredicate> {
        let result = result(signature);
        self.result_check().map(|(_, bound)| parse_quote!(for<'__lazy> #result: #KERNEL::#bound))
    }

    /// The arguments of the type that `entry` gives: what the stage takes from the one before it, and gives to the next.
    fn links(self, signature: &Signature, options: &Options, parameters: &[Parameter]) -> TokenStream {
        let result = result(signature);
        let find = |test: &dyn Fn(&Parameter) -> bool| parameters.iter().find(|it| test(it)).map(|it| &it.ty);
        let port = |port: Port| find(&|it| matches!(it.role, Role::Port(own) if own == port));
        let or = |ty: Option<&Type>, absent: TokenStream| ty.map_or(absent, |ty| quote!(#ty));
        let varyings = quote!(<#result as #KERNEL::VertexOutput>::Varyings);
        let vertices = port(Port::Vertices).map(|ty| quote!(<#ty as #KERNEL::VertexArray>));
        let taken = quote!(#KERNEL::Vertices<#vertices::Varyings>);
        let output = port(Port::Output).map(|ty| quote!(<#ty as #KERNEL::Output>::Link));
        let payload = or(find(&|it| matches!(it.pin, Some(Pin::TaskPayload))), quote!(()));
        let attributes = or(port(Port::HitAttributes), quote!(#KERNEL::Barycentrics));
        match self {
            Self::Vertex => varyings,
            Self::Fragment => {
                let varyings = or(port(Port::Varyings), quote!(()));
                port(Port::Primitive).map_or(varyings.clone(), |own| quote!(#KERNEL::WithPrimitive<#varyings, #own>))
            }
            Self::TessellationControl => {
                let count = options.vertices.as_ref().map_or(quote!(1), |count| quote!(#count));
                quote!(#taken, <#result as #KERNEL::ControlOutput>::Patches<{ #count }>)
            }
            Self::TessellationEvaluation => {
                let patch = or(port(Port::Patch), quote!(#KERNEL::TessellationLevels));
                quote!(#vertices::Patches<#patch>, #KERNEL::Vertices<#varyings>)
            }
            Self::Geometry => quote!(#taken, #output),
            Self::Task => quote!((), #KERNEL::TaskPayload<#payload>),
            Self::Mesh => quote!(#KERNEL::TaskPayload<#payload>, #output),
            Self::Intersection => quote!((), #output),
            Self::AnyHit | Self::ClosestHit => {
                quote!(#KERNEL::HitAttributes<#attributes>, #KERNEL::HitAttributes<#attributes>)
            }
            Self::Compute | Self::RayGeneration | Self::Miss | Self::Callable => quote!((), ()),
        }
    }

    /// A shader's `entry`, and its `bind` if a device can draw with it.
    pub fn methods(
        self,
        signature: &Signature,
        options: &Options,
        generics: &Generics,
        parameters: &[Parameter],
    ) -> TokenStream {
        let links = self.links(signature, options, parameters);
        let bound = format_ident!("{self:?}Shader");
        let entry = if self.is_run() { format_ident!("{self:?}Entry") } else { format_ident!("Entry") };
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
        let convert = convert_functions(parameters);
        let tracked = (!convert.is_empty()).then(|| quote!(#[track_caller]));
        let elided = Lifetime::new("'_", Span::call_site());
        let taken_functions = functions(parameters).filter_map(|parameter| parameter.declaration(&elided));
        let constants = parameters.iter().filter(|it| matches!(it.role, Role::Constant)).map(|it| &it.name);
        let specialised = quote!(#KERNEL::specialised);
        let bind = self.is_run().then(|| {
            quote! {
                /// The shader with its arguments, for `Draw::new`.
                #tracked
                pub fn bind<#lifetime, #own>(#(#declarations),*) -> #KERNEL::#bound<#lifetime, #links> #where_clause {
                    #convert
                    let #this = #instance;
                    #(let #this = #specialised(#this, #constants);)*
                    #KERNEL::#bound::new(#this, #passed)
                }
            }
        });
        quote! {
            #bind

            /// The shader with no arguments, for a pipeline of your own.
            #tracked
            pub fn entry<#own>(#(#taken_functions),*) -> #KERNEL::#entry<#links> #where_clause {
                #convert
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
