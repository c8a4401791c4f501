//! `#[library]`: `#[device]` for Spirula's own library, which gives twins to types and traits that it doesn't own.

use super::body::MODE;
use super::traits::Implemented;
use super::twin::{Twin, argument, hidden};
use super::{data, hiding, item, traits};
use crate::device::inspect::is_opaque;
use crate::device::{bounds::TwinBounds, context::Context, names};
use crate::root::KERNEL;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{visit::Visit, visit_mut::VisitMut, *};

pub fn expand(arguments: TokenStream, input: TokenStream) -> TokenStream {
    let context = Context { is_library: true, is_in_spirula: true, ..Context::default() };
    let expansion = dispatch(&context, arguments, input).unwrap_or_else(Error::into_compile_error);
    context.finish(expansion)
}

fn dispatch(context: &Context, arguments: TokenStream, input: TokenStream) -> Result<TokenStream> {
    let item = context.mark_requirements(parse2(input)?);
    let mut finder = TwinBoundFinder { context, is_found: false };
    finder.visit_item(&item);
    let context = &Context { is_closed: !finder.is_found, ..context.clone() };
    if arguments.is_empty() {
        return item::expand(context, item);
    }
    let argument: Meta = parse2(arguments)?;
    let value = || argument.require_name_value().map(|pair| &pair.value);
    match (argument.path().require_ident()?.to_string().as_str(), item) {
        ("intrinsic", Item::Fn(function)) => Ok(intrinsic(context, &function, value()?)),
        ("is", Item::Fn(function)) => crate::op::in_library(context, function, value()?),
        ("twin_of", Item::Fn(function)) => Ok(foreign_function(context, &function, value()?)),
        ("methods", Item::Impl(block)) => Ok(extension(context, &block, &parse2(value()?.to_token_stream())?, false)),
        ("first_methods", Item::Impl(block)) => {
            Ok(extension(context, &block, &parse2(value()?.to_token_stream())?, true))
        }
        ("swizzles", Item::Trait(declaration)) => {
            Ok(swizzles(declaration, parse2::<LitInt>(value()?.to_token_stream())?.base10_parse()?))
        }
        ("twin", Item::Fn(function)) => Ok(device_only(context, &function)),
        ("twin", Item::Trait(declaration)) => Ok(twin_trait(context, declaration, false)),
        ("inherent", Item::Trait(declaration)) => Ok(twin_trait(context, declaration, true)),
        ("twin", Item::Impl(block)) => {
            let path = &block.trait_.as_ref().ok_or_else(|| Error::new_spanned(&argument, "expected a trait"))?.0;
            let twin_trait = path.segments.last().and_then(|last| context.twin_trait(last));
            let twins = traits::twin_impl(context, &block, Implemented::TwinTrait(twin_trait.unwrap_or(path.clone())));
            Ok(quote!(#[diagnostic::do_not_recommend] #twins))
        }
        ("foreign", Item::Struct(declaration)) => data::describe(&declaration.into()),
        ("foreign", Item::Enum(declaration)) => data::describe(&declaration.into()),
        _ => Err(Error::new_spanned(
            argument,
            "expected `intrinsic`, `is`, `twin_of`, `methods`, `first_methods`, `inherent`, `swizzles`, `twin` or `foreign`, on its kind of item",
        )),
    }
}

/// The library reaches a user's impl only through a bound on one of `core`'s traits, or on its twin.
struct TwinBoundFinder<'a> {
    context: &'a Context,
    is_found: bool,
}

impl Visit<'_> for TwinBoundFinder<'_> {
    fn visit_trait_bound(&mut self, bound: &TraitBound) {
        let is_twinned = |last: &PathSegment| {
            self.context.twin_trait(last).is_some() || last.ident.to_string().starts_with("Device")
        };
        self.is_found |= bound.path.segments.last().is_some_and(is_twinned);
        visit::visit_trait_bound(self, bound);
    }
}

/// A function whose body is its meaning on the host only.
fn intrinsic(context: &Context, function: &ItemFn, intrinsic: &Expr) -> TokenStream {
    let hidden = hidden(&[]);
    let visibility = &function.vis;
    let name = &function.sig.ident;
    let twin = Twin::new(context, &function.sig, names::free_twin(name.span()));
    let twin = twin.with_description(&function.attrs, &parse_quote!(pub), quote!(__k::Function::intrinsic(#intrinsic)));
    quote!(#[allow(clippy::extra_unused_type_parameters)] #function #hidden #visibility struct #name {} impl #name { #twin })
}

/// A function whose body may call twins that have no real method, since it has no body on the host.
fn device_only(context: &Context, function: &ItemFn) -> TokenStream {
    let ItemFn { attrs, vis, sig, .. } = function;
    let hidden = hidden(&[]);
    let name = &sig.ident;
    let twin = item::free_twin(context, function);
    quote! {
        #(#attrs)* #hidden #vis #sig { #KERNEL::never() }
        #hidden #vis struct #name {}
        impl #name { #twin }
    }
}

/// The twin of one of `core`'s free functions.
fn foreign_function(context: &Context, function: &ItemFn, real: &Expr) -> TokenStream {
    let name = &function.sig.ident;
    let mut twin = Twin::new(context, &function.sig, names::free_twin(name.span()));
    twin.guards = quote!(.only_for(__k::Identity::of_val(#real)));
    let key = names::key(name);
    let twin = twin.define(&[], &parse_quote!(pub), &function.block);
    quote!(impl #KERNEL::Foreign<#key> { #twin })
}

/// Twins of the inherent methods of a foreign type, on a new trait of the given name.
///
/// If they come first, a user's trait may have methods of the same names for the same type. Then the trait `NameFirst`
/// has those that take `self`, for `Receiver` and for references, and the module `NameByName` has the trait under each name.
fn extension(context: &Context, block: &ItemImpl, name: &Ident, comes_first: bool) -> TokenStream {
    let mut generics = block.generics.clone();
    TwinBounds(context).visit_generics_mut(&mut generics);
    let (parameters, arguments, where_clause) = generics.split_for_impl();
    let signatures: Vec<_> = traits::methods(block)
        .map(|method| {
            let mut signature = Twin::new(context, &method.sig, names::twin_of(&method.sig.ident)).signature;
            if comes_first && signature.receiver().is_none() {
                // A call through the trait's name has only `Self` to tell the type.
                signature.generics.make_where_clause().predicates.push(parse_quote!(Self: Sized));
            } else {
                SelfType(&block.self_ty).visit_signature_mut(&mut signature);
            }
            signature
        })
        .collect();
    let hidden = hidden(&[]);
    let ty = &block.self_ty;
    let id = names::key(name);
    let is_first =
        |it: &Signature| comes_first && matches!(it.receiver(), Some(Receiver { kind: ReceiverKind::Value, .. }));
    let markers = hiding::inherent_twins(&ItemImpl { generics: generics.clone(), ..block.clone() }, |signature| {
        if is_first(signature) { quote!(#KERNEL::Preferred<#id>) } else { quote!(#KERNEL::Declared<#id>) }
    });
    let twins = traits::twin_impl(context, block, Implemented::Extension(parse_quote!(#name #arguments)));
    let is_blanket =
        matches!(&**ty, Type::Path(it) if generics.type_params().any(|each| it.path.is_ident(&each.ident)));
    // No provided body could name the type of an `impl Trait`.
    let has_decoy = is_blanket && !traits::methods(block).any(|method| is_opaque(&method.sig.output));
    let first = comes_first.then(|| {
        let first = format_ident!("{name}First");
        let by_name = format_ident!("{name}ByName");
        let names = signatures.iter().map(|signature| &signature.ident);
        let forwarded = signatures.iter().filter(|it| is_first(it)).map(|signature| {
            let twin = &signature.ident;
            let passed = (1..signature.inputs.len() - 1).map(argument);
            quote!(#signature { <#ty as #name #arguments>::#twin(#KERNEL::any(), #(#passed,)* #MODE) })
        });
        let decoys = has_decoy.then(|| [quote!(&), quote!(&mut)].map(|prefix| decoy(&first, &generics, prefix)));
        let decoys = decoys.iter().flatten();
        quote! {
            #(#decoys)*
            #hidden pub trait #first #parameters: Sized #where_clause { #(#forwarded)* }
            impl #parameters #first #arguments for #KERNEL::Receiver<#ty> #where_clause {}
            impl #parameters #first #arguments for &#ty #where_clause {}
            impl #parameters #first #arguments for &mut #ty #where_clause {}
            #hidden pub mod #by_name { #(pub use super::#name as #names;)* }
        }
    });
    let declaration = if has_decoy {
        let body = quote!({ #KERNEL::TwinResult::absent() });
        let decoy = decoy(name, &generics, quote!());
        quote!(: Sized #where_clause { #(#signatures #body)* } #decoy)
    } else {
        quote!(#where_clause { #(#signatures;)* })
    };
    quote!(#hidden pub trait #name #parameters #declaration #twins #markers #first)
}

/// An impl of the trait `name` that fits every type behind `prefix`, and never holds.
///
/// A blanket impl alone would add its bounds to rustc's error for a user's unmarked `dot` or `get`, and rustc would then
/// drop the message of `MarkedDevice`. It lists no bounds of a trait that has two candidates.
fn decoy(name: &Ident, generics: &Generics, prefix: TokenStream) -> TokenStream {
    let (_, arguments, _) = generics.split_for_impl();
    let mut generics = generics.clone();
    generics.params.push(parse_quote!(__Any));
    generics.make_where_clause().predicates.push(parse_quote!(for<'__lazy> #KERNEL::Absent: #KERNEL::MarkedDevice));
    let (parameters, _, where_clause) = generics.split_for_impl();
    quote!(impl #parameters #name #arguments for #prefix __Any #where_clause {})
}

/// Writes out `Self`, so that an extension trait's methods have the real types.
struct SelfType<'a>(&'a Type);

impl VisitMut for SelfType<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        match ty {
            Type::Path(path) if path.path.is_ident("Self") => *ty = self.0.clone(),
            _ => visit_mut::visit_type_mut(self, ty),
        }
    }
}

/// A trait that holds only the twins of the methods written in it.
///
/// If `is_inherent`, they stand for inherent functions of each type that has the trait. That suits a name as common as
/// `new`: an [`extension`] of a type parameter would add its bounds to rustc's error for every unmarked one.
fn twin_trait(context: &Context, mut declaration: ItemTrait, is_inherent: bool) -> TokenStream {
    let name = &declaration.ident;
    let (_, arguments, _) = declaration.generics.split_for_impl();
    let path = quote!(#name #arguments);
    let companion = hiding::trait_macro(context, &declaration);
    for item in &mut declaration.items {
        if let TraitItem::Fn(method) = item {
            let mut twin = Twin::new(context, &method.sig, names::twin_of(&method.sig.ident));
            twin.guards = if is_inherent { quote!(.inherent()) } else { hiding::core_guard(&path, &method.sig) };
            let hidden = hidden(&[]);
            let signature = &twin.signature;
            *item = TraitItem::Verbatim(match &method.default {
                Some(block) => twin.define(&method.attrs, &Visibility::Inherited, block),
                None => quote!(#hidden #signature;),
            });
        }
    }
    declaration.items.push(TraitItem::Verbatim(hiding::provided_hook(quote!())));
    quote!(#declaration #companion)
}

/// Gives a trait the twin of each swizzle that needs `last_lane`. There are hundreds, so they have no bodies: each names
/// its lanes by a number with a hexadecimal digit for each, from the lowest.
fn swizzles(mut declaration: ItemTrait, last_lane: usize) -> TokenStream {
    for (len, size) in [(2, "Two"), (3, "Three"), (4, "Four")] {
        for combination in 0..1usize << (2 * len) {
            let lanes = (0..len).map(|place| combination >> (2 * place) & 3);
            let name: String = lanes.clone().map(|lane| char::from(b"xyzw"[lane])).collect();
            let picks = lanes.clone().rev().fold(0, |picks, lane| picks << 4 | lane);
            let size = format_ident!("{size}");
            if lanes.clone().fold(1, usize::max) == last_lane {
                let twin = names::twin_of(&format_ident!("{name}"));
                declaration.items.push(
                    parse_quote!(fn #twin(self, _: Slot<impl CheckMode>) -> Swizzled<Self, Self::#size, #picks> { never() }),
                );
            }
            // One that writes names no lane twice, and leaves at least one alone.
            let is_distinct = lanes.clone().fold(0u8, |seen, lane| seen | 1 << lane).count_ones() as usize == len;
            if is_distinct && lanes.fold(len, usize::max) == last_lane {
                let twin = names::twin_of(&format_ident!("with_{name}"));
                declaration.items.push(parse_quote! {
                    fn #twin(self, _: Self::#size, _: Slot<impl CheckMode>) -> Replaced<Self, Self::#size, #picks> { never() }
                });
            }
        }
    }
    declaration.into_token_stream()
}
