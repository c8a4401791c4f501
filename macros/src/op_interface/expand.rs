//! Emits the trait, a table with a function for each method, and the handle that calls through such a table.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{FnArg, ItemTrait, Path, TraitItem, TraitItemFn, parse_quote};

/// What one method adds to the table's type, to the table of an op, and to the handle.
struct Method {
    field: TokenStream,
    entry: TokenStream,
    call: TokenStream,
}

pub fn interface(mut item: ItemTrait, external: &[Path]) -> TokenStream {
    let private = &crate::root::private();
    let ident = item.ident.clone();
    let vis = item.vis.clone();
    let name = ident.unraw().to_string();
    let handle = format_ident!("__{name}Op");
    let table = format_ident!("__{name}Table");
    let mut methods = Vec::new();
    for item in &mut item.items {
        if let TraitItem::Fn(function) = item {
            methods.push(method(&ident, function, private));
            // So `dyn Name` is a type, and a default body can use `self` more than once.
            let bounds = &mut function.sig.generics.make_where_clause().predicates;
            bounds.push(parse_quote!(Self: ::core::marker::Copy));
        }
    }
    item.colon_token.get_or_insert_default();
    item.supertraits = parse_quote!(#private::AsOp + #private::Implements<#handle>);
    let fields = methods.iter().map(|method| &method.field);
    let entries = methods.iter().map(|method| &method.entry);
    let calls = methods.iter().map(|method| &method.call);
    quote! {
        #item

        #[allow(dead_code, non_snake_case, clippy::type_complexity)]
        struct #table { #(#fields),* }

        #[doc(hidden)]
        #[derive(Clone, Copy)]
        #[allow(dead_code)]
        #vis struct #handle {
            op: #private::Op,
            table: &'static #table,
        }

        impl #private::AsOp for #handle {
            fn op(&self) -> #private::Op {
                self.op
            }
        }

        impl #private::Implements<#handle> for #handle {}
        #(impl #private::Implements<#handle> for #external {})*

        impl #ident for #handle { #(#calls)* }

        impl<__H: #ident + #private::OpHandle> #private::Model<__H> for dyn #ident {
            const IMPLEMENTATION: #private::Implementation =
                #private::Implementation { name: #name, table: || const { &#table { #(#entries),* } } };
        }

        impl #private::Interface for dyn #ident {
            type Handle = #handle;
            fn find(__module: &#private::Module, __op: #private::Op) -> ::core::option::Option<#handle> {
                let __external = [#((#external::KIND, <Self as #private::Model<#external>>::IMPLEMENTATION)),*];
                #private::table_of(__module, __op, &__external).map(|__table| #handle { op: __op, table: __table })
            }
        }
    }
}

fn method(interface: &Ident, function: &TraitItemFn, private: &TokenStream) -> Method {
    let syn::Signature { ident, generics, inputs, output, .. } = &function.sig;
    let conditions: Vec<_> = function.attrs.iter().filter(|attribute| attribute.path().is_ident("cfg")).collect();
    let types: Vec<_> = inputs
        .iter()
        .filter_map(|input| if let FnArg::Typed(typed) = input { Some(&typed.ty) } else { None })
        .collect();
    let names: Vec<_> = (0..types.len()).map(|index| format_ident!("__argument{index}")).collect();
    let lifetimes = generics.lifetimes().map(|param| &param.lifetime);
    Method {
        field: quote!(#(#conditions)* #ident: for<#(#lifetimes),*> fn(#private::Op, #(#types),*) #output),
        entry: quote! {
            #(#conditions)*
            #ident: |__op, #(#names),*| <__H as #interface>::#ident(<__H as #private::OpHandle>::wrap(__op), #(#names),*)
        },
        call: quote! {
            #(#conditions)*
            fn #ident #generics(self, #(#names: #types),*) #output {
                (self.table.#ident)(self.op, #(#names),*)
            }
        },
    }
}
