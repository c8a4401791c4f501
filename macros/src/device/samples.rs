//! Instances of a generic impl's type, for questions that only a type with no parameters can answer.
//!
//! The macro can't tell which arguments meet the impl's bounds. So each sample is a projection that gives the instance
//! if they do, and a type with no methods if not.

use crate::root;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{visit_mut::VisitMut, *};

#[derive(Default)]
pub struct Samples {
    /// What must stand in the block that names the types.
    pub items: TokenStream,
    pub types: Vec<TokenStream>,
}

impl Samples {
    /// Those of a type that isn't generic.
    pub fn only(ty: &Type) -> Self {
        Self { items: TokenStream::new(), types: vec![without_lifetimes(ty).into_token_stream()] }
    }
}

/// Whether `ty` names a type or constant that is a parameter of `block`.
pub fn is_generic(block: &ItemImpl, ty: &Type) -> bool {
    let types = block.generics.type_params().map(|it| &it.ident);
    types.chain(block.generics.const_params().map(|it| &it.ident)).any(|name| mentions(ty.to_token_stream(), name))
}

fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(word) => word == *name,
        TokenTree::Group(group) => mentions(group.stream(), name),
        _ => false,
    })
}

/// `ty` for the usual numbers, and for an iterator.
pub fn of_generic(block: &ItemImpl, ty: &Type) -> Samples {
    let number = |name: TokenStream| quote!(::core::primitive::#name);
    let word = number(quote!(u32));
    let arguments = [quote!(::core::ops::Range<#word>), word, number(quote!(i32)), number(quote!(f32))];
    let count = if block.generics.type_params().next().is_some() { arguments.len() } else { 1 };
    samples(block, ty, &arguments[..count], |_, argument| argument.clone())
}

/// The generic types of `core`'s that have inherent methods, in place of the `parameter` that `block` is for.
pub fn of_blanket(block: &ItemImpl, parameter: &Ident) -> Samples {
    let word = quote!(::core::primitive::u32);
    let types = [
        quote!(::core::option::Option<#word>),
        quote!(::core::result::Result<#word, #word>),
        quote!([#word; 1]),
        quote!([#word]),
    ];
    samples(block, &parse_quote!(#parameter), &types, |name, ty| if name == parameter { ty } else { &word }.clone())
}

/// A sample for each of `choices`, where `argument` says what that makes of a type parameter.
fn samples(
    block: &ItemImpl,
    ty: &Type,
    choices: &[TokenStream],
    argument: impl Fn(&Ident, &TokenStream) -> TokenStream,
) -> Samples {
    let mut generics = block.generics.clone();
    let where_clause = &generics.where_clause;
    // `Self` would mean another type in the items below, and only a length has a value that is sure to exist.
    if mentions(quote!(#generics #where_clause), &Ident::new("Self", proc_macro2::Span::call_site()))
        || generics.const_params().any(|it| it.ty.to_token_stream().to_string() != "usize")
    {
        return Samples::default();
    }
    generics.params = generics.params.into_iter().filter(|it| !matches!(it, GenericParam::Lifetime(_))).collect();
    generics.type_params_mut().for_each(|parameter| parameter.bounds.push(parse_quote!('static)));
    Declared(&block.generics).visit_generics_mut(&mut generics);

    let key = |ty: &dyn Fn(&Ident) -> TokenStream, length: &dyn Fn(&Ident) -> TokenStream| {
        let types = generics.type_params().map(|it| ty(&it.ident));
        let lengths = generics.const_params().map(|it| length(&it.ident));
        quote!((#(::core::marker::PhantomData<#types>,)* #([(); #lengths],)*))
    };
    let private = root::private();
    let general = key(&|name| quote!(#name), &|name| quote!(#name));
    let (ty, where_clause) = (without_lifetimes(ty), &generics.where_clause);
    let items = quote! {
        struct __Sample<__Key>(__Key);
        trait __Unfit { const FITS: bool = false; }
        impl<__Key> __Unfit for __Sample<__Key> {}
        impl #generics __Sample<#general> #where_clause { const FITS: bool = true; }
        trait __Instance<__Key> { type Type: ?::core::marker::Sized; }
        impl<__Key> __Instance<__Key> for #private::kernel::Choice<false> { type Type = #private::kernel::NoMethod; }
        impl #generics __Instance<#general> for #private::kernel::Choice<true> #where_clause { type Type = #ty; }
    };
    let sample = |choice| {
        let key = key(&|name| argument(name, choice), &|_| quote!(2));
        quote!(<#private::kernel::Choice<{ __Sample::<#key>::FITS }> as __Instance<#key>>::Type)
    };
    Samples { items, types: choices.iter().map(sample).collect() }
}

/// `ty`, with every lifetime `'static`.
pub fn without_lifetimes(ty: &Type) -> Type {
    struct Static;
    impl VisitMut for Static {
        fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
            *lifetime = parse_quote!('static);
        }

        fn visit_type_reference_mut(&mut self, reference: &mut TypeReference) {
            reference.lifetime = Some(parse_quote!('static));
            self.visit_type_mut(&mut reference.elem);
        }

        // Its lifetimes are its own.
        fn visit_type_fn_ptr_mut(&mut self, _: &mut TypeFnPtr) {}
    }
    let mut ty = ty.clone();
    Static.visit_type_mut(&mut ty);
    ty
}

/// Makes the lifetimes that these generics declare `'static`.
struct Declared<'a>(&'a Generics);

impl VisitMut for Declared<'_> {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if self.0.lifetimes().any(|declared| declared.lifetime == *lifetime) {
            *lifetime = parse_quote!('static);
        }
    }
}
