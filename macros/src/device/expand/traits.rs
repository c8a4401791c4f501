//! Impls and traits.
//!
//! No second trait could follow a user's trait through `use`, so it gains its twins as hidden provided methods.
//! A `core` trait has a twin trait in the library, and its impl gets a twin impl.

use super::twin::{Twin, hidden};
use super::{alias, fetch, hiding, literal_fallback, objects, tracking};
use crate::device::bounds::{HOOKS, SizedBounds, TwinBounds};
use crate::device::{context::Context, inspect::find_expr, names};
use crate::root::KERNEL;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{ext::IdentExt, visit::Visit, visit_mut::VisitMut, *};

/// Traits that kernels never call. In a `#[device]` module their impls stay as they are.
const HOST_TRAITS: &str = "Binary Copy Debug Display Eq Error FromStr FusedIterator LowerExp \
    LowerHex Octal Pointer Send Sync Unpin UpperExp UpperHex";

pub fn is_for_host(name: &str) -> bool {
    HOST_TRAITS.split(' ').any(|host| name == host)
}

pub fn expand_impl(context: &Context, block: ItemImpl) -> TokenStream {
    let Some((path, _)) = &block.trait_ else {
        let calls = block.items.iter().filter_map(|item| {
            let ImplItem::Macro(call) = item else { return None };
            let only_call = ItemImpl {
                items: vec![ImplItem::Macro(ImplItemMacro { attrs: Vec::new(), ..call.clone() })],
                ..block.clone()
            };
            let conditions = hidden(&[&block.attrs[..], &call.attrs].concat());
            let twins = fetch::if_marked(&call.mac, resume_impl(context, only_call));
            Some(quote!(#conditions #twins))
        });
        let twins = inherent_twins(context, &block);
        return quote!(#block #twins #(#calls)*);
    };
    let name = path.segments.last().expect("a path has a segment");
    let is_own = context.declared.traits.contains(&name.ident);
    let is_host = is_for_host(&name.ident.to_string()) && !is_own;
    let first = &path.segments[0].ident;
    let is_from_core = first == "core" || first == "std" || context.declared.core_names.contains(first);
    let twin_trait = context.twin_trait(name);
    // Most unsafe traits from elsewhere are markers such as `Pod`, so their impls need a `#[device]` of their own.
    let may_be_marker =
        block.unsafety.is_some() && (context.copy.is_some() || !is_own && (context.is_in_module || context.is_in_body));
    if is_host || twin_trait.is_none() && (is_from_core || may_be_marker) {
        return block.into_token_stream();
    }
    if twin_trait.is_none() && matches!(*block.self_ty, Type::Slice(_)) && !is_own {
        let message = "to implement a trait for a slice, put the trait and the impl in one `#[device]` module";
        context.report(Error::new_spanned(&block.self_ty, message));
        return block.into_token_stream();
    }
    // A method with no twin would let that of the trait's provided method run in its place.
    with_written_methods(context, &block, |whole| match twin_trait {
        Some(twin_trait) => {
            let twin = twin_impl(context, whole, Implemented::TwinTrait(twin_trait));
            quote!(#block #twin)
        }
        None => own_trait_impl(context, &block, whole, path),
    })
}

/// Goes on with an impl for which a macro was fetched. An inherent one stands in its place already.
pub fn resume_impl(context: &Context, block: ItemImpl) -> TokenStream {
    match block.trait_ {
        Some(_) => expand_impl(context, block),
        None => with_written_methods(context, &block, |whole| inherent_twins(context, whole)),
    }
}

/// What `expand` makes of `block` with the methods that its macros write, once those have been fetched.
fn with_written_methods(
    context: &Context,
    block: &ItemImpl,
    expand: impl FnOnce(&ItemImpl) -> TokenStream,
) -> TokenStream {
    if context.later_macro.is_some() || !block.items.iter().any(|item| matches!(item, ImplItem::Macro(_))) {
        return expand(block);
    }
    match fetch::for_impl(context, block) {
        Ok(whole) => whole.map_or_else(|call| call, |whole| expand(&whole)),
        Err(error) => {
            context.report(error);
            block.trait_.as_ref().map(|_| block).into_token_stream()
        }
    }
}

fn inherent_twins(context: &Context, block: &ItemImpl) -> TokenStream {
    let twin = twin_impl(context, block, Implemented::Nothing);
    let markers = hiding::inherent_twins(block, |_| quote!(()));
    quote!(#twin #markers)
}

pub fn methods(block: &ItemImpl) -> impl Iterator<Item = &ImplItemFn> {
    block.items.iter().filter_map(|item| match item {
        ImplItem::Fn(method) => Some(method),
        _ => None,
    })
}

/// What an impl of twins implements.
pub enum Implemented {
    Nothing,
    /// The twin of one of `core`'s traits.
    TwinTrait(Path),
    /// A trait of the library's that stands for inherent methods.
    Extension(Path),
}

/// An impl that holds only the twins of the methods in `block`.
pub fn twin_impl(context: &Context, block: &ItemImpl, implemented: Implemented) -> TokenStream {
    let context = &inside(context, block);
    let mut generics = block.generics.clone();
    // A shape can lead only to a twin that asks no more than its type does.
    let is_hook = context.implemented.as_ref().is_some_and(|name| HOOKS.iter().any(|hook| name == hook));
    if !is_hook || methods(block).any(|method| may_call(&method.block)) {
        TwinBounds(context).visit_generics_mut(&mut generics);
    }
    if matches!(implemented, Implemented::Nothing) {
        SizedBounds(context).visit_generics_mut(&mut generics);
    }
    // Lowering indexes by itself what the library's blanket impl is for.
    let is_blanket = matches!(&*block.self_ty, Type::Path(ty) if ty.path.get_ident().is_some());
    let twins = methods(block).map(|method| {
        let mut twin = Twin::new(context, &method.sig, names::twin_of(&method.sig.ident));
        twin.may_have_helper = matches!(implemented, Implemented::Nothing);
        twin.guards = match &implemented {
            Implemented::TwinTrait(path) if context.is_library && !is_blanket => {
                [hiding::core_guard(path, &method.sig), index_mut(path)].into_iter().collect()
            }
            Implemented::TwinTrait(path) if context.is_library => hiding::core_guard(path, &method.sig),
            Implemented::TwinTrait(path) => [
                hiding::core_guard(path, &method.sig),
                literal_fallback::guard(block, path),
                index_mut(path),
                tracking::core_guard(path),
            ]
            .into_iter()
            .collect(),
            Implemented::Nothing | Implemented::Extension(_) => quote!(.inherent()),
        };
        alias::twin(context, &twin, method).unwrap_or_else(|| twin.define(&method.attrs, &method.vis, &method.block))
    });
    let hidden = hidden(&block.attrs);
    let ty = &block.self_ty;
    let where_clause = &generics.where_clause;
    let (path, others) = match &implemented {
        Implemented::Nothing => (None, TokenStream::new()),
        Implemented::Extension(path) => (Some(quote!(#path for)), TokenStream::new()),
        // The library's twin traits have constants of their own.
        Implemented::TwinTrait(path) => {
            let constants = block.items.iter().filter(|item| matches!(item, ImplItem::Const(_)));
            // A derive is the library's code on a user's type, and is written with no trait.
            let is_called_by_name = context.implemented.as_ref().is_none_or(|name| name != "Drop");
            let hook = (!context.is_library && !context.is_unused() && is_called_by_name || block.trait_.is_none())
                .then(|| hiding::impl_hook(context, block, path, quote!()))
                .or_else(|| hiding::library_hook(block, path));
            (Some(quote!(#path for)), quote!(#(#constants)* #hook))
        }
    };
    quote!(#hidden impl #generics #path #ty #where_clause { #others #(#twins)* })
}

/// Whether `body` may run the code of another function.
fn may_call(body: &Block) -> bool {
    let is_call = |part: &Expr| match part {
        Expr::Unary(unary) => !matches!(unary.op, UnOp::Deref(_)),
        other => {
            !matches!(other, Expr::Block(_) | Expr::Field(_) | Expr::Paren(_) | Expr::Path(_) | Expr::Reference(_))
        }
    };
    body.stmts.iter().any(|statement| !matches!(statement, Stmt::Expr(expr, _) if find_expr(expr, is_call).is_none()))
}

/// Leads from the twin of `index` to that of `index_mut`, since only lowering knows which one a place needs.
/// It also says whether a reference has an `index` of its own, which the shadow would pass over.
fn index_mut(twin_trait: &Path) -> TokenStream {
    match twin_trait.segments.last() {
        Some(PathSegment { ident, arguments: PathArguments::AngleBracketed(arguments) }) if ident == "DeviceIndex" => {
            let index = arguments.args.first();
            quote!(.as_index(
                __k::OfIndexed::<Self, #index, ()>::INDEX_MUT,
                __k::has_index::<&Self, #index>() || __k::has_index::<&mut Self, #index>(),
            ))
        }
        _ => TokenStream::new(),
    }
}

/// The context of the methods in `block`.
fn inside(context: &Context, block: &ItemImpl) -> Context {
    let own_primitive = parse2(block.self_ty.to_token_stream()).ok().filter(names::is_number);
    let implemented = block.trait_.as_ref().and_then(|(path, _)| path.segments.last()).map(|last| last.ident.clone());
    Context { own_primitive, implemented, ..context.clone() }
}

/// `real` with the twins of the methods in `block`, which is the same with its macros expanded.
fn own_trait_impl(context: &Context, real: &ItemImpl, block: &ItemImpl, path: &Path) -> TokenStream {
    let context = &inside(context, block);
    let mut extended = real.clone();
    TwinBounds(context).visit_generics_mut(&mut extended.generics);
    let is_unsized = |name: &Ident| context.copy.is_some() && context.declared.unsized_traits.contains(name);
    let is_sized = !matches!(*block.self_ty, Type::Slice(_)) && !context.implemented.as_ref().is_some_and(is_unsized);
    let clause = is_sized.then(|| quote!(where Self: Sized));
    let marker = names::device_impl_marker();
    // A later macro may add methods, which would have no twins.
    let is_whole = context.later_macro.is_none() && !context.is_unused();
    extended.items.push(parse_quote!(#[doc(hidden)] fn #marker() -> bool #clause { #is_whole }));
    for method in methods(block) {
        let mut twin = trait_twin(context, &method.sig, is_sized || needs_size(&method.sig));
        twin.guards =
            [hiding::guard(path, &method.sig), tracking::inherited_guard(path, &method.sig)].into_iter().collect();
        extended.items.push(ImplItem::Verbatim(twin.define(&method.attrs, &Visibility::Inherited, &method.block)));
    }
    if !context.is_library && !context.is_unused() {
        extended.items.push(ImplItem::Verbatim(hiding::impl_hook(context, block, path, quote!(#clause))));
    }
    extended.into_token_stream()
}

/// `Self: Sized` keeps the trait usable as `dyn` on the host, so only a trait for slices goes without it.
fn trait_twin<'a>(context: &'a Context, method: &'a Signature, is_sized: bool) -> Twin<'a> {
    let mut twin = Twin::new(context, method, names::twin_of(&method.ident));
    if is_sized {
        twin.signature.generics.make_where_clause().predicates.push(parse_quote!(Self: Sized));
    }
    twin
}

/// Whether `method` passes a `Self` that is behind no reference, which the body of a twin must hold.
fn needs_size(method: &Signature) -> bool {
    struct Finder(bool);
    impl Visit<'_> for Finder {
        fn visit_type_path(&mut self, ty: &TypePath) {
            self.0 |= ty.path.is_ident("Self");
            visit::visit_path(self, &ty.path);
        }

        fn visit_type_reference(&mut self, _: &TypeReference) {}
    }
    let mut finder = Finder(matches!(method.receiver(), Some(Receiver { kind: ReceiverKind::Value, .. })));
    method.inputs.iter().for_each(|input| finder.visit_fn_arg(input));
    finder.visit_return_type(&method.output);
    finder.0
}

pub fn expand_trait(context: &Context, mut declaration: ItemTrait) -> TokenStream {
    let has_objects = objects::has_objects(context, &declaration);
    let marker = names::device_impl_marker();
    let name = &declaration.ident;
    let (_, arguments, _) = declaration.generics.split_for_impl();
    let message = format!("this impl of `{}` is not marked `#[device]`", name.unraw());
    let guards = quote!(.refused_if(#message, !<Self as #name #arguments>::#marker()));

    let is_sized = !context.declared.unsized_traits.contains(name);
    let clause = is_sized.then(|| quote!(where Self: Sized));
    let mut added = vec![quote!(#[doc(hidden)] fn #marker() -> bool #clause { false })];
    added.push(hiding::provided_hook(quote!(#clause)));
    added.push(tracking::provided_hook(&declaration, quote!(#clause)));
    let path = quote!(#name #arguments);
    let companion = (!context.is_library).then(|| hiding::trait_macro(context, &declaration));
    // Generic code can read a constant only if its type can describe its values.
    let data: TypeParamBound = parse_quote!(#KERNEL::Data);
    let in_constants = SelfTypes::of(&declaration);
    declaration.supertraits.extend(in_constants.has_self.then(|| data.clone()));
    for item in &mut declaration.items {
        match item {
            TraitItem::Fn(method) if !context.leaves_out(&method.sig.ident) => {
                let mut twin = trait_twin(context, &method.sig, is_sized || needs_size(&method.sig));
                added.push(match &method.default {
                    Some(block) => {
                        twin.guards = [hiding::guard(&path, &method.sig), guards.clone()].into_iter().collect();
                        twin.define(&method.attrs, &Visibility::Inherited, block)
                    }
                    // No body could name a type for it, so each impl must be `#[device]`.
                    None if twin.is_opaque() => {
                        let hidden = hidden(&method.attrs);
                        let signature = &twin.signature;
                        quote!(#hidden #signature;)
                    }
                    None => {
                        let description = quote!(__k::Function::refused(#message));
                        twin.with_description(&method.attrs, &Visibility::Inherited, description)
                    }
                });
            }
            TraitItem::Type(ty) => {
                context.add_twin_bounds(&mut ty.bounds);
                ty.bounds.extend(in_constants.associated.contains(&ty.ident).then(|| data.clone()));
            }
            _ => {}
        }
    }
    context.add_twin_bounds(&mut declaration.supertraits);
    TwinBounds(context).visit_generics_mut(&mut declaration.generics);
    let objects = has_objects.then(|| objects::impls(context, &declaration));
    declaration.items.extend(added.into_iter().map(TraitItem::Verbatim));
    quote!(#declaration #companion #objects)
}

/// Whether the types of a trait's constants name `Self`, and which of its associated types they name.
#[derive(Default)]
struct SelfTypes {
    has_self: bool,
    associated: Vec<Ident>,
}

impl SelfTypes {
    fn of(declaration: &ItemTrait) -> Self {
        let mut found = Self::default();
        for item in &declaration.items {
            if let TraitItem::Const(constant) = item {
                found.visit_type(&constant.ty);
            }
        }
        found
    }
}

impl Visit<'_> for SelfTypes {
    fn visit_type_path(&mut self, ty: &TypePath) {
        match ty.path.segments.iter().collect::<Vec<_>>()[..] {
            [only] if only.ident == "Self" => self.has_self = true,
            [first, name] if first.ident == "Self" => self.associated.push(name.ident.clone()),
            _ => visit::visit_type_path(self, ty),
        }
    }
}
