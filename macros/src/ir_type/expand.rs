//! Emits the struct unchanged, with its descriptor, and makes it a constraint.

use super::check::IrType;
use crate::declaration::{Docs, name_hash, option};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

pub fn ir_type(ty: &IrType) -> TokenStream {
    let private = &crate::root::private();
    let IrType { item, name, field_names, keys, .. } = ty;
    let ident = &item.ident;
    let (fields, types): (Vec<_>, Vec<_>) = item.fields.iter().map(|field| (&field.ident, &field.ty)).unzip();
    let Docs { summary, description } = Docs::of(&item.attrs);
    let hash = name_hash(name);
    let opcode = option(ty.opcode.map(|opcode| quote!(#opcode)));
    let availability = keys.availability.expand(private);
    // A type's format has no `type(..)`.
    let format = option(ty.format.as_ref().map(|format| format.expand(private, &|_| TokenStream::new())));
    let [verify, needs] = [&keys.verify, &keys.needs].map(|hook| {
        option(hook.as_ref().map(|hook| {
            quote_spanned! {hook.span()=>
                |__module, __ty| #private::type_hook(__module, #private::type_fields::<Self>(__module, __ty), #hook)
            }
        }))
    });
    let syntax = option(keys.print.as_ref().zip(keys.parse.as_ref()).map(|(print, parse)| {
        let print = quote_spanned! {print.span()=>
            |__out, __ty| {
                let __fields = #private::type_fields::<Self>(__out.module(), __ty);
                #private::type_hook(__out, __fields, #print)
            }
        };
        let parse = quote_spanned!(parse.span()=> |__from| #private::parse_type::<Self>(#parse, __from));
        quote!(#private::TypeSyntax { print: #print, parse: #parse })
    }));
    let keyword = option(keys.keyword.as_ref().map(|keyword| quote!(#keyword)));
    quote! {
        #item

        impl #private::TypeHandle for #ident {
            const DESCRIPTOR: &'static #private::TypeDescriptor = &#private::TypeDescriptor {
                name: #name,
                hash: #hash,
                summary: #summary,
                description: #description,
                opcode: #opcode,
                fields: &[#(#private::ArgumentDescriptor { name: #field_names, kind: <#types as #private::Attribute>::KIND }),*],
                availability: #availability,
                format: #format,
                syntax: #syntax,
                keyword: #keyword,
                verify: #verify,
                needs: #needs,
            };
            fn write(&self, _out: &mut #private::Writer<'_>) {
                #(<#types as #private::Attribute>::write(&self.#fields, _out);)*
            }
            fn read(_from: &mut #private::Cursor<'_>) -> Self {
                Self { #(#fields: <#types as #private::Attribute>::read(_from)),* }
            }
        }

        impl #private::Constraint for #ident {
            fn accepts(module: &#private::Module, ty: #private::Type) -> bool {
                module.type_is::<Self>(ty)
            }
            fn describe() -> ::std::string::String {
                ::std::format!("a `{}`", #name)
            }
        }
    }
}
