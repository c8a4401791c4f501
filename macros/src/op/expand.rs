//! Emits an op's descriptor and typed handle. This is compiled once per op, so it stays small.

use super::check::{Encoding, Op};
use super::parse::{Named, Region};
use crate::declaration::availability::Availability;
use crate::declaration::format::Part;
use crate::declaration::{Docs, name_hash, option};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

pub fn op(op: Op) -> TokenStream {
    let unconditional = Availability::default();
    let reference = reference(&op, op.keys.availability.as_ref().unwrap_or(&unconditional));
    let op = &op;
    let private = &crate::root::private();
    let syn::ItemStruct { attrs, vis, ident, .. } = &op.item;
    let availability = op.keys.availability.as_ref().unwrap_or(&unconditional).expand(private);
    let descriptor = descriptor(op, private);
    let functions = functions(op, private);
    let hash = name_hash(&op.name);
    quote! {
        #(#attrs)*
        #[doc = #reference]
        #[derive(Clone, Copy)]
        #vis struct #ident {
            /// The op itself.
            pub op: #private::Op,
        }

        #[allow(dead_code, clippy::too_many_arguments, clippy::wrong_self_convention)]
        impl #ident {
            /// What `Module::kind` gives for this op, to `match` on.
            pub const KIND: #private::OpKind = #private::OpKind(#hash);
            /// The targets that have this op.
            pub const AVAILABILITY: #private::Availability = #availability;
            /// All that the declaration says.
            pub const DESCRIPTOR: &'static #private::OpDescriptor = &#descriptor;
            #functions
        }

        impl #private::OpHandle for #ident {
            const DESCRIPTOR: &'static #private::OpDescriptor = Self::DESCRIPTOR;
            #[inline]
            fn wrap(op: #private::Op) -> Self {
                Self { op }
            }
        }
    }
}

/// The rustdoc that follows the user's.
fn reference(op: &Op, availability: &Availability) -> String {
    let list = |parts: &[Named]| {
        let part =
            |Named { name, ty }: &Named| format!("{name}: {}", ty.to_token_stream().to_string().replace(' ', ""));
        parts.iter().map(part).collect::<Vec<_>>().join(", ")
    };
    let name = &op.name;
    if op.is_function {
        return format!("\n The op `{name}` of the function of this name. {}", availability.describe());
    }
    let arguments = list(&op.arguments);
    let results = list(&op.results);
    format!("\n `{name}({arguments}) -> ({results})`. {}", availability.describe())
}

fn descriptor(op: &Op, private: &TokenStream) -> TokenStream {
    let Docs { summary, description } = Docs::of(&op.item.attrs);
    let name = &op.name;
    let keys = &op.keys;
    let encoding = match &op.encoding {
        Encoding::None => quote!(None),
        Encoding::Core(opcode) => quote!(Core(#opcode)),
        Encoding::Extended { set, number } => quote!(Extended { set: #set, number: #number }),
    };
    let arguments = op.arguments.iter().zip(&op.names.arguments).map(|(Named { ty, .. }, name)| {
        quote!(#private::ArgumentDescriptor { name: #name, kind: <#ty as #private::Argument>::KIND })
    });
    let results = op.results.iter().zip(&op.names.results).map(|(Named { ty, .. }, name)| {
        quote!(#private::ResultDescriptor { name: #name, rule: <#ty as #private::Constraint>::RULE })
    });
    let regions = op.regions.iter().zip(&op.names.regions).map(|(Region { rule, .. }, name)| {
        quote!(#private::RegionDescriptor { name: #name, rule: #private::RegionRule::#rule })
    });
    let regions = (!op.regions.is_empty()).then(|| quote!(regions: &[#(#regions),*],));
    let typed = |part| match part {
        Part::Argument(index) => {
            let ty = &op.arguments[index].ty;
            quote!(#private::Part::typed::<#ty>(#index))
        }
        Part::Result(index) => quote!(#private::Part::Result(#index)),
    };
    let traits = keys.traits.iter().zip(&op.trait_parts).map(|(used, parts)| {
        let path = &used.path;
        let parts = parts.iter().copied().map(typed);
        if used.parts.is_empty() { quote!(#path) } else { quote_spanned!(path.span()=> #path.between(&[#(#parts),*])) }
    });
    let syntax = match (&op.format, &keys.print, &keys.parse) {
        (Some(format), ..) => {
            let directives = format.expand(private, &typed);
            quote!(Format(#directives))
        }
        (_, Some(print), Some(parse)) => {
            quote!(Custom { print: |__out, __op| #print(__out, #private::FromOp::from_op(__op)), parse: #parse })
        }
        _ => quote!(Generic),
    };
    let handle = quote!(#private::FromOp::from_op(__op));
    let hooks = [
        ("verify", keys.verify.as_ref().map(|hook| quote!(|__module, __op| #hook(__module, #handle)))),
        ("needs", keys.needs.as_ref().map(|hook| quote!(|__module, __op| #hook(__module, #handle)))),
        ("encode", keys.encode.as_ref().map(|hook| quote!(|__module, __op| #hook(__module, #handle)))),
        ("decode", keys.decode.as_ref().map(ToTokens::to_token_stream)),
        ("eval", keys.eval.as_ref().map(|hook| quote!(|__in, __ty| #private::Eval::eval(#hook, __in, __ty)))),
        (
            "standard",
            (keys.opcode.is_some() && !crate::root::is_own_dialect()).then(|| quote!(#private::standard_catalog)),
        ),
    ];
    let hooks = hooks.into_iter().filter(|(_, hook)| hook.is_some()).map(|(field, hook)| {
        let field = Ident::new(field, Span::call_site());
        let hook = option(hook);
        quote!(#field: #hook)
    });
    let expand = op.is_function.then(|| quote!(expand: Self::__EXPAND,));
    quote! {
        #private::OpDescriptor {
            name: #name,
            kind: Self::KIND,
            summary: #summary,
            description: #description,
            encoding: #private::Encoding::#encoding,
            arguments: &[#(#arguments),*],
            results: &[#(#results),*],
            traits: { #[allow(unused_imports)] use #private::traits::*; &[#(#traits),*] },
            availability: Self::AVAILABILITY,
            syntax: #private::Syntax::#syntax,
            #regions
            #(#hooks,)*
            #expand
            ..#private::OpDescriptor::BLANK
        }
        .with_effects()
    }
}

/// The builder, and an accessor for each argument, result and region.
fn functions(op: &Op, private: &TokenStream) -> TokenStream {
    let ir = Ident::new("ir", Span::mixed_site());
    let (arguments, types): (Vec<_>, Vec<_>) = op.arguments.iter().map(|part| (&part.name, &part.ty)).unzip();
    let results: Vec<_> = op.results.iter().map(|part| &part.name).collect();
    let argument_indices = 0..arguments.len();
    let result_indices = 0..results.len();
    let regions = op.regions.iter().map(|region| &region.name);
    let region_indices = 0..op.regions.len();
    quote! {
        /// Inserts the op, from the type of each result and then each argument.
        #[inline]
        pub fn build(
            #ir: &mut #private::Builder<'_>,
            #(#results: #private::Type,)*
            #(#arguments: <#types as #private::Argument>::Input<'_>,)*
        ) -> Self {
            Self { op: #private::Draft::new(#ir)#(.argument::<#types>(&#arguments))*.insert(Self::DESCRIPTOR, &[#(#results),*]) }
        }
        #(
            /// The argument of this name.
            #[inline]
            pub fn #arguments(self, module: &#private::Module) -> <#types as #private::Argument>::Output {
                module.argument::<#types>(self.op, #argument_indices)
            }
        )*
        #(
            /// The result of this name.
            #[inline]
            pub fn #results(self, module: &#private::Module) -> #private::Value {
                module.nth_result(self.op, #result_indices)
            }
        )*
        #(
            /// The region of this name. It has no blocks until `Module::add_block` gives it one.
            #[inline]
            pub fn #regions(self, _: &#private::Module) -> #private::Region {
                #private::Region { op: self.op, index: #region_indices }
            }
        )*
    }
}
