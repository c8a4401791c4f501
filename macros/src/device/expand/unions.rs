//! A union's shape. No constant or message can have one, since the host can't tell which of its bytes have values.

use super::{derives, hiding, hooks, twin::hidden};
use crate::device::context::Context;
use crate::root::KERNEL;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, ItemUnion, Result, ext::IdentExt};

pub fn expand(context: &Context, union: ItemUnion) -> Result<TokenStream> {
    let input = DeriveInput::from(union.clone());
    let hidden = hidden(&input.attrs);
    let name = &input.ident;
    let label = name.unraw().to_string();
    let fields: Vec<_> = union.fields.named.iter().flat_map(|field| &field.ident).collect();
    let labels = fields.iter().map(|field| field.unraw().to_string());
    let types = union.fields.named.iter().map(|field| &field.ty);
    let hooks = hooks::of_type(&input);
    let derived = derives::twins(context, &input)?;
    let conversions = hiding::conversions(&input);
    let (parameters, arguments, where_clause) = input.generics.split_for_impl();
    Ok(quote! {
        #union
        #hidden
        const _: () = {
            use #KERNEL::{self as __k, in_scope::*};
            impl #parameters __k::Shaped for #name #arguments #where_clause {
                const SHAPE: &'static __k::Shape = {
                    // Only `repr(C)` promises this.
                    #(::core::assert!(::core::mem::offset_of!(Self, #fields) == 0);)*
                    &__k::Shape {
                        name: #label,
                        is_enum: false,
                        variants: &[__k::Variant { name: #label, fields: &[#(#labels),*], discriminant: ::core::option::Option::None }],
                        hooks: __k::Hooks { overlaid: &[#(__k::TypeName::of::<#types>),*], ..#hooks },
                        has_lanes: false,
                    }
                };
                fn variant(&self) -> usize {
                    0
                }
            }
        };
        #derived
        #conversions
    })
}
