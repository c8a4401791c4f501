//! Impls and traits.
//!
//! No second trait could follow a user's trait through `use`, so it gains its twins as hidden provided methods.
//! A `core` trait has a twin trait in the library, and its impl gets a twin impl.

use super::bounds::TwinBounds;
use super::twin::{Twin, hidden};
use super::{Context, names};
use crate::root;
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{ext::IdentExt, visit_mut::VisitMut, *};

/// Traits that kernels never call. In a `#[device]` module their impls stay as they are.
const HOST_TRAITS: [&str; 14] = [
    "Copy",
    "Eq",
    "Send",
    "Sync",
    "Unpin",
    "Debug",
    "Display",
    "Error",
    "Drop",
    "Deref",
    "DerefMut",
    "Index",
    "IndexMut",
    "FusedIterator",
];

pub fn expand_impl(context: &Context, block: ItemImpl) -> TokenStream {
    let Some((path, _)) = &block.trait_ else {
        let twin = twin_impl(context, &block, None);
        return quote!(#block #twin);
    };
    let name = path.segments.last().expect("a path has a segment");
    let is_host = HOST_TRAITS.iter().any(|host| name.ident == host) && !context.own_traits.contains(&name.ident);
    // Such a method would have no twin, and that of the trait's provided method would run in its place.
    if let (false, Some(call)) = (is_host, block.items.iter().find(|item| matches!(item, ImplItem::Macro(_)))) {
        let message = "`#[device]` can't see what this macro adds to the impl; have the macro write the whole impl";
        context.report(Error::new_spanned(call, message));
    }
    let is_from_core = ["core", "std"].iter().any(|library| path.segments[0].ident == library);
    match context.twin_trait(name) {
        Some(twin_trait) if !is_host => {
            let twin = twin_impl(context, &block, Some(twin_trait));
            quote!(#block #twin)
        }
        _ if is_host || is_from_core || block.unsafety.is_some() => block.into_token_stream(),
        _ => own_trait_impl(context, &block),
    }
}

pub fn methods(block: &ItemImpl) -> impl Iterator<Item = &ImplItemFn> {
    block.items.iter().filter_map(|item| match item {
        ImplItem::Fn(method) => Some(method),
        _ => None,
    })
}

/// An impl that holds only the twins of the methods in `block`.
pub fn twin_impl(context: &Context, block: &ItemImpl, twin_trait: Option<Path>) -> TokenStream {
    let mut generics = block.generics.clone();
    TwinBounds(context).visit_generics_mut(&mut generics);
    let guards = twin_trait.as_ref().map(|twin_trait| literal_guard(context, block, twin_trait)).unwrap_or_default();
    let twins = methods(block).map(|method| {
        let mut twin = Twin::new(context, &method.sig, names::twin_of(&method.sig.ident));
        twin.guards = guards.clone();
        twin.define(&method.attrs, &method.vis, &method.block)
    });
    let (hidden, ty, where_clause) = (hidden(&block.attrs), &block.self_ty, &generics.where_clause);
    let implemented = twin_trait.map(|twin_trait| quote!(#twin_trait for));
    // The library's twin traits have constants of their own.
    let has_constants = context.is_library && implemented.is_some();
    let constants = block.items.iter().filter(|item| has_constants && matches!(item, ImplItem::Const(_)));
    quote!(#hidden impl #generics #implemented #ty #where_clause { #(#constants)* #(#twins)* })
}

/// Guards against a twin steering inference.
///
/// With a plain `impl Add<i32> for Foo` beside a `#[device] impl Add<u32> for Foo`, the `2` in `Foo + 2` is an `i32`
/// in the body, but a `u32` in the shadow, which sees one twin. So the impl for the default type must have one too.
fn literal_guard(context: &Context, block: &ItemImpl, twin_trait: &Path) -> TokenStream {
    let (Some((real, _)), ty) = (&block.trait_, &block.self_ty) else { return TokenStream::new() };
    let argument = match &twin_trait.segments.last().expect("a path has a segment").arguments {
        PathArguments::AngleBracketed(arguments) => arguments.args.to_token_stream(),
        _ => return TokenStream::new(),
    };
    let types = quote!(#ty, #argument);
    let defaulted = with_default_numbers(types.clone());
    if context.is_library || defaulted.to_string() == types.to_string() {
        return TokenStream::new();
    }
    let [real, twin] = [real, twin_trait].map(|path| {
        let mut path = path.clone();
        path.segments.last_mut().expect("a path has a segment").arguments = PathArguments::None;
        path
    });
    let message = "a literal could choose this impl or one for `i32` or `f64`; mark that one `#[device]` too";
    quote!(.refused_if(#message, {
        struct Probe<L: ?Sized, R: ?Sized>(::core::marker::PhantomData<L>, ::core::marker::PhantomData<R>);
        trait Absent { const REAL: bool = false; const TWIN: bool = false; }
        impl<L: ?Sized, R: ?Sized> Absent for Probe<L, R> {}
        impl<L: #real<R>, R> Probe<L, R> { const REAL: bool = true; }
        impl<L: #twin<R>, R> Probe<L, R> { const TWIN: bool = true; }
        Probe::<#defaulted>::REAL && !Probe::<#defaulted>::TWIN
    }))
}

/// Replaces each type of number by the one that a literal of its kind falls back to.
fn with_default_numbers(tokens: TokenStream) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(name) if names::INTEGERS.iter().any(|integer| name == integer) => quote!(i32),
        TokenTree::Ident(name) if name == "f32" => quote!(f64),
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), with_default_numbers(group.stream())).to_token_stream()
        }
        other => other.into_token_stream(),
    };
    tokens.into_iter().map(replace).collect()
}

fn own_trait_impl(context: &Context, block: &ItemImpl) -> TokenStream {
    let mut extended = block.clone();
    TwinBounds(context).visit_generics_mut(&mut extended.generics);
    for method in methods(block) {
        let mut twin = trait_twin(context, &method.sig);
        twin.guards = hiding_guard(block, &method.sig);
        extended.items.push(ImplItem::Verbatim(twin.define(&method.attrs, &Visibility::Inherited, &method.block)));
    }
    let marker = names::device_impl_marker();
    extended.items.push(parse_quote!(#[doc(hidden)] fn #marker() -> bool where Self: Sized { true }));
    extended.into_token_stream()
}

/// Guards against a plain inherent method that hides the trait's, where the shadow would find the trait's twin.
fn hiding_guard(block: &ItemImpl, method: &Signature) -> TokenStream {
    let Some((path, _)) = &block.trait_ else { return TokenStream::new() };
    // Only then does `Self::name` need no annotation.
    let has_no_generics = path.segments.iter().all(|segment| segment.arguments.is_none())
        && method.generics.params.is_empty()
        && !method.inputs.to_token_stream().to_string().contains("impl ");
    let is_struct_or_enum = matches!(&*block.self_ty, Type::Path(ty)
        if ty.path.segments.last().is_some_and(|last| !names::is_primitive(&last.ident)));
    if !has_no_generics || !is_struct_or_enum {
        return TokenStream::new();
    }
    let name = &method.ident;
    let message = format!("an inherent method hides this trait's `{}`; rename one of them", name.unraw());
    let identity = quote!(::core::any::type_name_of_val);
    quote!(.refused_if(#message, #identity(&Self::#name) != #identity(&<Self as #path>::#name)))
}

/// `Self: Sized` keeps the trait usable as `dyn` on the host.
fn trait_twin<'a>(context: &'a Context, method: &'a Signature) -> Twin<'a> {
    let mut twin = Twin::new(context, method, names::twin_of(&method.ident));
    twin.signature.generics.make_where_clause().predicates.push(parse_quote!(Self: Sized));
    twin
}

pub fn expand_trait(context: &Context, mut declaration: ItemTrait) -> TokenStream {
    let (private, marker) = (root::private(), names::device_impl_marker());
    let (name, (_, arguments, _)) = (&declaration.ident, declaration.generics.split_for_impl());
    let message = format!("this impl of `{}` is not marked `#[device]`", name.unraw());
    let guards = quote!(.refused_if(#message, !<Self as #name #arguments>::#marker()));

    let mut added = vec![quote!(#[doc(hidden)] fn #marker() -> bool where Self: Sized { false })];
    for item in &mut declaration.items {
        match item {
            TraitItem::Fn(method) => {
                let mut twin = trait_twin(context, &method.sig);
                added.push(match &method.default {
                    Some(block) => {
                        twin.guards = guards.clone();
                        twin.define(&method.attrs, &Visibility::Inherited, block)
                    }
                    None => {
                        let description = quote!(__k::Function::refused(#message));
                        twin.with_description(&method.attrs, &Visibility::Inherited, description)
                    }
                });
            }
            TraitItem::Type(ty) => context.add_twin_bounds(&mut ty.bounds),
            // Generic code can read such a constant only if the type can describe its values.
            TraitItem::Const(constant) if constant.ty.to_token_stream().to_string() == "Self" => {
                declaration.supertraits.push(parse_quote!(#private::kernel::Data));
            }
            _ => {}
        }
    }
    context.add_twin_bounds(&mut declaration.supertraits);
    TwinBounds(context).visit_generics_mut(&mut declaration.generics);
    declaration.items.extend(added.into_iter().map(TraitItem::Verbatim));
    declaration.into_token_stream()
}
