//! Instances of a generic impl's type, for questions that only a type with no parameters can answer.
//!
//! The macro can't tell which arguments meet the impl's bounds. So each sample is a projection that gives the instance
//! if they do, and a type with no methods if not.

use crate::{device::inspect::has_tokens, root::KERNEL};
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{visit_mut::VisitMut, *};

#[derive(Default)]
pub struct Samples {
    /// What must stand in the block that names the types.
    pub items: TokenStream,
    pub types: Vec<TokenStream>,
    /// For each instance, the constant that says whether it meets the bounds.
    pub fits: Vec<TokenStream>,
}

impl Samples {
    /// Those of a type that isn't generic.
    pub fn only(ty: &Type) -> Self {
        Self { types: vec![without_lifetimes(ty).into_token_stream()], ..Self::default() }
    }
}

/// The type of an inherent `block`, or its samples if it is generic.
pub fn of_own(block: &ItemImpl) -> Samples {
    let ty = &block.self_ty;
    if is_generic(block, ty) { of_generic(block, ty) } else { Samples::only(ty) }
}

/// Whether `ty` names a type or constant that is a parameter of `block`.
pub fn is_generic(block: &ItemImpl, ty: &Type) -> bool {
    let types = block.generics.type_params().map(|it| &it.ident);
    types.chain(block.generics.const_params().map(|it| &it.ident)).any(|name| mentions(ty.to_token_stream(), name))
}

fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    has_tokens(tokens, &|rest| matches!(&rest[0], TokenTree::Ident(word) if word == name))
}

/// What one sample gives to each kind of parameter.
#[derive(Clone)]
struct Arguments {
    ty: TokenStream,
    length: usize,
    truth: bool,
}

impl Arguments {
    fn with_type(ty: TokenStream) -> Self {
        Self { ty, length: 2, truth: true }
    }
}

fn is_of_type(parameter: &ConstParam, name: &str) -> bool {
    parameter.ty.to_token_stream().to_string() == name
}

/// `ty` for the usual numbers and lengths, and for an iterator.
pub fn of_generic(block: &ItemImpl, ty: &Type) -> Samples {
    let word = Arguments::with_type(quote!(::core::primitive::u32));
    let has_constant = |name| block.generics.const_params().any(|it| is_of_type(it, name));
    let mut choices = vec![word.clone()];
    if block.generics.type_params().next().is_some() {
        let range = quote!(::core::ops::Range<::core::primitive::u32>);
        choices
            .extend([range, quote!(::core::primitive::i32), quote!(::core::primitive::f32)].map(Arguments::with_type));
    }
    if has_constant("usize") {
        choices.extend([1, 3, 4, 8, 16].map(|length| Arguments { length, ..word.clone() }));
    }
    if has_constant("bool") {
        choices.push(Arguments { truth: false, ..word });
    }
    samples(block, ty, &choices, |name, argument| pointer_for(block, name).unwrap_or_else(|| argument.clone()))
}

/// A function pointer that may do for `parameter`, if its bound is `Fn` or its kin.
fn pointer_for(block: &ItemImpl, parameter: &Ident) -> Option<TokenStream> {
    let generics = &block.generics;
    let inline = generics.type_params().filter(|it| it.ident == *parameter).flat_map(|it| &it.bounds);
    let predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let later = predicates.filter_map(|predicate| match predicate {
        WherePredicate::Type(it) if *parameter == it.bounded_ty.to_token_stream().to_string() => Some(&it.bounds),
        _ => None,
    });
    let signature = inline.chain(later.flatten()).find_map(|bound| {
        let TypeParamBound::Trait(bound) = bound else { return None };
        let arguments = &bound.path.segments.last()?.arguments;
        matches!(arguments, PathArguments::Parenthesized(_)).then(|| arguments.to_token_stream())
    })?;
    // A sample stands outside the impl, where no parameter and no lifetime has a name.
    let mut names = generics.type_params().map(|it| &it.ident).chain(generics.const_params().map(|it| &it.ident));
    let is_open = names.any(|name| mentions(signature.clone(), name)) || signature.to_string().contains('\'');
    Some(if is_open { quote!(fn(::core::primitive::u32) -> ::core::primitive::u32) } else { quote!(fn #signature) })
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
    let choices = types.map(Arguments::with_type);
    samples(block, &parse_quote!(#parameter), &choices, |name, ty| if name == parameter { ty } else { &word }.clone())
}

/// A sample for each of `choices`, where `argument` says what that makes of a type parameter.
fn samples(
    block: &ItemImpl,
    ty: &Type,
    choices: &[Arguments],
    argument: impl Fn(&Ident, &TokenStream) -> TokenStream,
) -> Samples {
    let mut generics = block.generics.clone();
    let where_clause = &generics.where_clause;
    // `Self` would mean another type in the items below, and only a length or a `bool` has values that are sure to exist.
    if mentions(quote!(#generics #where_clause), &Ident::new("Self", proc_macro2::Span::call_site()))
        || generics.const_params().any(|it| !is_of_type(it, "usize") && !is_of_type(it, "bool"))
    {
        return Samples::default();
    }
    generics.params = generics.params.into_iter().filter(|it| !matches!(it, GenericParam::Lifetime(_))).collect();
    generics.type_params_mut().for_each(|parameter| parameter.bounds.push(parse_quote!('static)));
    Declared(&block.generics).visit_generics_mut(&mut generics);

    let key = |ty: &dyn Fn(&Ident) -> TokenStream, constant: &dyn Fn(&ConstParam) -> TokenStream| {
        let types = generics.type_params().map(|it| ty(&it.ident));
        let constants = generics.const_params().map(|it| match (is_of_type(it, "bool"), constant(it)) {
            (true, truth) => quote!(#KERNEL::Choice<#truth>),
            (false, length) => quote!([(); #length]),
        });
        quote!((#(::core::marker::PhantomData<#types>,)* #(#constants,)*))
    };
    let general = key(&|name| quote!(#name), &|constant| constant.ident.to_token_stream());
    let ty = without_lifetimes(ty);
    let where_clause = &generics.where_clause;
    let items = quote! {
        struct __Sample<__Key>(__Key);
        trait __Unfit { const FITS: bool = false; }
        impl<__Key> __Unfit for __Sample<__Key> {}
        impl #generics __Sample<#general> #where_clause { const FITS: bool = true; }
        trait __Instance<__Key> { type Type: ?::core::marker::Sized; }
        impl<__Key> __Instance<__Key> for #KERNEL::Choice<false> { type Type = #KERNEL::NoMethod; }
        impl #generics __Instance<#general> for #KERNEL::Choice<true> #where_clause { type Type = #ty; }
    };
    let mut samples = Samples { items, ..Samples::default() };
    for Arguments { ty, length, truth } in choices {
        let constant = |it: &ConstParam| if is_of_type(it, "bool") { quote!(#truth) } else { quote!(#length) };
        let key = key(&|name| argument(name, ty), &constant);
        let fits = quote!(__Sample::<#key>::FITS);
        samples.types.push(quote!(<#KERNEL::Choice<{ #fits }> as __Instance<#key>>::Type));
        samples.fits.push(fits);
    }
    samples
}

/// `ty`, with every lifetime `'static`.
fn without_lifetimes(ty: &Type) -> Type {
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
