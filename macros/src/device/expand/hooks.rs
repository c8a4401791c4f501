//! What a type's shape says of its `Drop` and `Deref`.

use crate::invocation::CRATE;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Visibility};

/// The `Hooks` of `Self`, which `input` declares.
pub fn of_type(input: &DeriveInput) -> TokenStream {
    // An impl with a bound doesn't show while the parameters are unknown.
    let derefs = match input.generics.params.len() > input.generics.lifetimes().count() {
        true => quote!(::core::option::Option::Some(__k::possible_deref::<Self>())),
        false => quote!(<__k::Slot<Self>>::DEREF),
    };
    let fields = match &input.data {
        Data::Struct(data) => data.fields.iter().collect(),
        Data::Union(data) => data.fields.named.iter().collect(),
        Data::Enum(_) => Vec::new(),
    };
    let visibilities = fields.into_iter().map(|field| visibility(&field.vis));
    let module = CRATE.module();
    quote!(__k::hooks(
        [<__k::Slot<Self>>::DROP_TWIN, <__k::Slot<Self>>::PLAIN_DROP],
        #derefs,
        [<__k::Slot<Self>>::DEREF_TWIN, <__k::Slot<Self>>::DEREF_MUT_TWIN],
        #module,
        &[#(__k::Visibility::#visibilities),*],
    ))
}

fn visibility(written: &Visibility) -> TokenStream {
    let path = match written {
        Visibility::Public(_) => return quote!(Public),
        Visibility::Inherited => return quote!(Above(0)),
        Visibility::Restricted(restricted) => &restricted.path.segments,
    };
    let ups = path.iter().filter(|segment| segment.ident == "super").count();
    match path[0].ident == "super" || path[0].ident == "self" {
        true => {
            let steps = ups.saturating_sub(path.iter().filter(|it| it.ident != "super" && it.ident != "self").count());
            quote!(Above(#steps))
        }
        false => {
            let steps = path.iter().filter(|it| it.ident != "crate" && it.ident != "$crate").count();
            quote!(Below(#steps))
        }
    }
}
