//! Emits an op's descriptor and typed handle. This is compiled once per op, so it stays small.

use super::check::{Encoding, Op, ResultList};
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
    let interfaces = op.keys.implements.iter().map(|path| {
        quote_spanned!(path.span()=> impl #private::Implements<<dyn #path as #private::Interface>::Handle> for #ident {})
    });
    let commutativity = commutativity(op, private);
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
            #[inline]
            fn untyped(self) -> #private::Op {
                self.op
            }
        }

        #(#interfaces)*
        #commutativity
    }
}

/// Has rustc confirm that the operands of a `Commutative` op have one constraint, unless they must have one type.
fn commutativity(op: &Op, private: &TokenStream) -> TokenStream {
    if !op.keys.traits.iter().any(|used| used.is("Commutative")) {
        return TokenStream::new();
    }
    let must_match = |indices: [usize; 2]| {
        let is_both = |parts: &[Part]| indices.iter().all(|&index| parts.contains(&Part::Argument(index)));
        op.keys.traits.iter().zip(&op.trait_parts).any(|(used, parts)| used.is("AllTypesMatch") && is_both(parts))
    };
    let mut checks = TokenStream::new();
    for (second, Named { name, ty }) in op.arguments.iter().enumerate() {
        for (first, Named { name: other_name, ty: other }) in op.arguments[..second].iter().enumerate() {
            if must_match([first, second]) || quote!(#ty).to_string() == quote!(#other).to_string() {
                continue;
            }
            let message = format!(
                "`Commutative` lets `{other_name}` and `{name}` swap, but they have different constraints; give them one, or remove it"
            );
            checks.extend(quote_spanned! {name.span()=>
                ::core::assert!(#private::may_swap::<#other, #ty>(#private::Pair::<#other, #ty>::IS_ONE_TYPE), #message);
            });
        }
    }
    if checks.is_empty() {
        checks
    } else {
        quote!(const _: () = { #[allow(unused_imports)] use #private::Unlike as _; #checks };)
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
    let results = op.results.iter().zip(&op.names.results).enumerate().map(|(index, (Named { ty, .. }, name))| {
        let ty = if op.is_result_list(index) {
            quote_spanned!(ty.span()=> <#ty as #private::ListOf>::Item)
        } else {
            quote!(#ty)
        };
        quote!(#private::ResultDescriptor { name: #name, rule: <#ty as #private::Constraint>::RULE })
    });
    let regions = op.regions.iter().zip(&op.names.regions).map(|(Region { rule, .. }, name)| {
        quote!(#private::RegionDescriptor { name: #name, rule: #private::RegionRule::#rule })
    });
    let regions = op
        .regions
        .last()
        .map(|Region { is_variadic, .. }| quote!(regions: &[#(#regions),*], has_region_list: #is_variadic,));
    let result_list = op.result_list.map(|ResultList { index, is_optional }| {
        let list = option(Some(quote!(#private::ResultList { index: #index, is_optional: #is_optional })));
        quote!(result_list: #list,)
    });
    let interfaces = keys
        .implements
        .iter()
        .map(|path| quote_spanned!(path.span()=> <dyn #path as #private::Model<Self>>::IMPLEMENTATION));
    let interfaces = (!keys.implements.is_empty()).then(|| quote!(interfaces: &[#(#interfaces),*],));
    let typed = |part| match part {
        Part::Argument(index) => {
            let ty = &op.arguments[index].ty;
            quote!(#private::Part::typed::<#ty>(#index))
        }
        Part::Result(index) => quote!(#private::Part::Result(#index)),
    };
    let traits = keys.traits.iter().zip(&op.trait_parts).map(|(used, parts)| {
        let constant = used.constant(private);
        let parts = parts.iter().copied().map(typed);
        match (&used.parts[..], &used.ops[..]) {
            ([], []) => constant,
            ([], ops) => quote!(#constant.naming(&[#(#private::descriptor_of::<#ops>),*])),
            _ => quote_spanned!(used.path.span()=> #constant.between(&[#(#parts),*])),
        }
    });
    let hook = |path: &syn::Path| quote_spanned!(path.span()=> |__first, __op| #private::op_hook(__first, __op, #path));
    let eval = |eval: &syn::Expr| {
        let types = op.arguments.iter().map(|part| &part.ty);
        let count = quote!({ #private::operand_count(&[#(<#types as #private::Argument>::KIND),*]) });
        quote_spanned!(eval.span()=> |__in, __ty| #private::evaluate::<#count, _, _>(#eval, __in, __ty))
    };
    let syntax = match (&op.format, &keys.print, &keys.parse) {
        (Some(format), ..) => {
            let directives = format.expand(private, &typed);
            quote!(Format(#directives))
        }
        (_, Some(print), Some(parse)) => {
            let print = hook(print);
            quote!(Custom { print: #print, parse: #parse })
        }
        _ => quote!(Generic),
    };
    let hooks = [
        ("verify", keys.verify.as_ref().map(hook)),
        ("infer", keys.infer.as_ref().map(hook)),
        ("needs", keys.needs.as_ref().map(hook)),
        ("encode", keys.encode.as_ref().map(hook)),
        ("decode", keys.decode.as_ref().map(ToTokens::to_token_stream)),
        ("eval", keys.eval.as_ref().map(eval)),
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
            #result_list
            #regions
            #interfaces
            #(#hooks,)*
            #expand
            ..#private::OpDescriptor::BLANK
        }
        .with_effects()
    }
}

/// The builders, and an accessor for each argument, result and region.
fn functions(op: &Op, private: &TokenStream) -> TokenStream {
    let builders = builders(op, private);
    let (arguments, types): (Vec<_>, Vec<_>) = op.arguments.iter().map(|part| (&part.name, &part.ty)).unzip();
    let argument_indices = 0..arguments.len();
    let results = op.results.iter().enumerate().map(|(index, Named { name, .. })| {
        let all = || quote!(#private::declared_results(module, self.op, #index));
        let (output, body) = match op.result_list {
            None => (quote!(#private::Value), quote!(module.nth_result(self.op, #index))),
            Some(list) if list.index != index => (quote!(#private::Value), [all(), quote!([0])].into_iter().collect()),
            Some(list) if list.is_optional => {
                (quote!(::core::option::Option<#private::Value>), [all(), quote!(.pop())].into_iter().collect())
            }
            Some(_) => (quote!(::std::vec::Vec<#private::Value>), all()),
        };
        quote! {
            /// The result of this name.
            #[inline]
            pub fn #name(self, module: &#private::Module) -> #output {
                #body
            }
        }
    });
    let regions = op.regions.iter().enumerate().map(|(index, Region { name, is_variadic, .. })| match is_variadic {
        true => quote! {
            /// The regions of this name. There are none until `Module::add_region` adds one.
            pub fn #name(self, module: &#private::Module) -> ::std::vec::Vec<#private::Region> {
                #private::declared_regions(module, self.op, #index)
            }
        },
        false => quote! {
            /// The region of this name. It has no blocks until `Module::add_block` gives it one.
            #[inline]
            pub fn #name(self, _: &#private::Module) -> #private::Region {
                #private::Region { op: self.op, index: #index }
            }
        },
    });
    quote! {
        #builders
        #(
            /// The argument of this name.
            #[inline]
            pub fn #arguments(self, module: &#private::Module) -> <#types as #private::Argument>::Output {
                module.argument::<#types>(self.op, #argument_indices)
            }
        )*
        #(#results)*
        #(#regions)*
    }
}

fn builders(op: &Op, private: &TokenStream) -> TokenStream {
    let ir = Ident::new("ir", Span::mixed_site());
    let (arguments, types): (Vec<_>, Vec<_>) = op.arguments.iter().map(|part| (&part.name, &part.ty)).unzip();
    let parameters = quote!(#(#arguments: <#types as #private::Argument>::Input<'_>,)*);
    let draft = quote!(#private::Draft::new(#ir)#(.argument::<#types>(&#arguments))*);
    let results: Vec<_> = op.results.iter().map(|part| &part.name).collect();
    let result_types = (0..results.len()).map(|index| match op.result_list.filter(|list| list.index == index) {
        Some(list) if list.is_optional => quote!(::core::option::Option<#private::Type>),
        Some(_) => quote!(&[#private::Type]),
        None => quote!(#private::Type),
    });
    let all_types = match op.result_list {
        None => quote!(&[#(#results),*]),
        Some(list) => {
            let before = &results[..list.index];
            let after = &results[list.index + 1..];
            let name = results[list.index];
            let listed = if list.is_optional { quote!(#name.as_slice()) } else { quote!(#name) };
            quote!(&[&[#(#before),*][..], #listed, &[#(#after),*]].concat())
        }
    };
    let is_name_free = [&op.names.arguments, &op.names.results, &op.names.regions]
        .into_iter()
        .flatten()
        .all(|name| name != "build_inferred");
    let inferring = (op.can_infer() && is_name_free).then(|| {
        quote! {
            /// Inserts the op from each argument. The error says why they don't decide the types of its results.
            #[inline]
            pub fn build_inferred(#ir: &mut #private::Builder<'_>, #parameters) -> ::core::result::Result<Self, #private::Error> {
                #draft.insert_inferred()
            }
        }
    });
    quote! {
        /// Inserts the op, from the type of each result and then each argument.
        #[inline]
        pub fn build(#ir: &mut #private::Builder<'_>, #(#results: #result_types,)* #parameters) -> Self {
            Self { op: #draft.insert(Self::DESCRIPTOR, #all_types) }
        }
        #inferring
    }
}
