//! Twins of `core`'s traits, and the bounds that a twin needs beside the user's.

use super::context::Context;
use crate::root::KERNEL;
use quote::{ToTokens, format_ident};
use syn::{punctuated::Punctuated, visit_mut::VisitMut, *};

const OPERATORS: [&str; 10] = ["Add", "Sub", "Mul", "Div", "Rem", "BitAnd", "BitOr", "BitXor", "Shl", "Shr"];

const OTHERS: [&str; 27] = [
    "BuildHasher",
    "Hash",
    "Hasher",
    "Neg",
    "Not",
    "Index",
    "IndexMut",
    "PartialEq",
    "PartialOrd",
    "Ord",
    "Clone",
    "Default",
    "From",
    "Into",
    "TryFrom",
    "TryInto",
    "Iterator",
    "IntoIterator",
    "DoubleEndedIterator",
    "ExactSizeIterator",
    "FromIterator",
    "Extend",
    "AsRef",
    "AsMut",
    "Sum",
    "Product",
    "RangeBounds",
];

/// Lowering finds these through a value's shape, so a bound on one needs no twin.
pub const HOOKS: [&str; 3] = ["Deref", "DerefMut", "Drop"];

/// The name of the trait in `core::ops` that has `method`.
pub fn trait_of_operator(method: &Ident) -> Option<String> {
    let method = method.to_string();
    let (stem, suffix) = method.strip_suffix("_assign").map_or((&*method, ""), |stem| (stem, "Assign"));
    match stem {
        "neg" | "not" | "index" | "index_mut" if suffix.is_empty() => {
            OTHERS.into_iter().find(|name| name.to_lowercase() == stem.replace('_', "")).map(str::to_owned)
        }
        _ => OPERATORS.into_iter().find(|name| name.to_lowercase() == stem).map(|name| format!("{name}{suffix}")),
    }
}

impl Context {
    /// The twin of the trait that `segment` names, if it is one of `core`'s. A user's trait holds its twins itself.
    pub fn twin_trait(&self, segment: &PathSegment) -> Option<Path> {
        let name = segment.ident.to_string();
        // A bound on `Eq` is there for `==`.
        let name = if name == "Eq" { "PartialEq" } else { &name };
        let is_core = OPERATORS.contains(&name.strip_suffix("Assign").unwrap_or(name)) || OTHERS.contains(&name);
        if !is_core && !HOOKS.contains(&name) || self.declared.traits.contains(&segment.ident) {
            return None;
        }
        let twin = format_ident!("Device{name}", span = segment.ident.span());
        let mut arguments = segment.arguments.clone();
        if let PathArguments::AngleBracketed(AngleBracketedGenericArguments { args, .. }) = &mut arguments {
            *args = args.iter().filter(|argument| matches!(argument, GenericArgument::Type(_))).cloned().collect();
        }
        Some(parse_quote!(#KERNEL::#twin #arguments))
    }

    /// Repeats each of `bounds` that names a `core` trait as a bound on its twin.
    pub fn add_twin_bounds(&self, bounds: &mut Punctuated<TypeParamBound, Token![+]>) {
        // A user's impls have no twins there.
        if !self.is_library && crate::editor::is_running() {
            return;
        }
        let is_function = bounds.iter().any(|bound| {
            matches!(bound, TypeParamBound::Trait(it) if it.path.segments.iter().any(|it| matches!(it.arguments, PathArguments::Parenthesized(_))))
        });
        let twin = |bound: &TypeParamBound| match bound {
            TypeParamBound::Trait(TraitBound { lifetimes, path, .. }) => {
                let last = path.segments.last().filter(|last| !HOOKS.iter().any(|hook| last.ident == hook))?;
                // A user's `Copy` types need no twin of `Clone`, so only a copy can ask for one.
                let implies_clone = last.ident == "Copy" && self.copy.is_some() && !is_function;
                let twin = if implies_clone { parse_quote!(#KERNEL::DeviceClone) } else { self.twin_trait(last)? };
                Some::<TypeParamBound>(parse_quote!(#lifetimes #twin))
            }
            _ => None,
        };
        let twins: Vec<_> = bounds.iter().filter_map(twin).collect();
        bounds.extend(twins);
    }
}

/// Adds twin bounds wherever a signature, an impl or a trait has bounds.
pub struct TwinBounds<'a>(pub &'a Context);

impl VisitMut for TwinBounds<'_> {
    fn visit_type_param_mut(&mut self, parameter: &mut TypeParam) {
        visit_mut::visit_type_param_mut(self, parameter);
        self.0.add_twin_bounds(&mut parameter.bounds);
    }

    fn visit_predicate_type_mut(&mut self, predicate: &mut PredicateType) {
        visit_mut::visit_predicate_type_mut(self, predicate);
        self.0.add_twin_bounds(&mut predicate.bounds);
    }

    fn visit_constraint_mut(&mut self, constraint: &mut Constraint) {
        visit_mut::visit_constraint_mut(self, constraint);
        self.0.add_twin_bounds(&mut constraint.bounds);
    }

    fn visit_type_impl_trait_mut(&mut self, ty: &mut TypeImplTrait) {
        visit_mut::visit_type_impl_trait_mut(self, ty);
        self.0.add_twin_bounds(&mut ty.bounds);
    }

    fn visit_type_reference_mut(&mut self, ty: &mut TypeReference) {
        visit_mut::visit_type_reference_mut(self, ty);
        if let Type::ImplTrait(bounded) = &*ty.elem {
            *ty.elem = parse_quote!((#bounded));
        }
    }
}

/// Takes `?Sized` from a parameter that has a user's trait. Its twins are for sized types only, to keep it usable as `dyn`.
pub struct SizedBounds<'a>(pub &'a Context);

impl SizedBounds<'_> {
    fn needs_size(&self, bound: &TypeParamBound) -> bool {
        const OF_STD: &str = "Any Borrow BorrowMut Debug Deref DerefMut Display Error Fn FnMut FnOnce Send \
            Sized SliceIndex Sync ToOwned ToString Unpin Write";
        let TypeParamBound::Trait(TraitBound { path, .. }) = bound else { return false };
        let last = path.segments.last().expect("a path has a segment");
        let declared = &self.0.declared;
        let is_of_std = self.0.twin_trait(last).is_some()
            || OF_STD.split(' ').any(|name| last.ident == name)
            || path.leading_colon.is_some();
        !self.0.is_library
            && (declared.traits.contains(&last.ident) || !is_of_std)
            && !declared.unsized_traits.contains(&last.ident)
    }
}

fn require_size(bounds: &mut Punctuated<TypeParamBound, Token![+]>) {
    for bound in bounds {
        if let TypeParamBound::Trait(bound) = bound {
            bound.maybe = None;
        }
    }
}

impl VisitMut for SizedBounds<'_> {
    fn visit_generics_mut(&mut self, generics: &mut Generics) {
        let predicates = generics.where_clause.iter_mut().flat_map(|clause| &mut clause.predicates);
        let later = predicates.filter_map(|predicate| match predicate {
            WherePredicate::Type(it) => Some((it.bounded_ty.to_token_stream().to_string(), &mut it.bounds)),
            _ => None,
        });
        let inline = generics.params.iter_mut().filter_map(|parameter| match parameter {
            GenericParam::Type(it) => Some((it.ident.to_string(), &mut it.bounds)),
            _ => None,
        });
        let lists: Vec<_> = inline.chain(later).collect();
        let sized = lists.iter().filter(|(_, bounds)| bounds.iter().any(|bound| self.needs_size(bound)));
        let sized: Vec<String> = sized.map(|(name, _)| name.clone()).collect();
        lists.into_iter().filter(|(name, _)| sized.contains(name)).for_each(|(_, bounds)| require_size(bounds));
    }

    fn visit_type_impl_trait_mut(&mut self, ty: &mut TypeImplTrait) {
        if ty.bounds.iter().any(|bound| self.needs_size(bound)) {
            require_size(&mut ty.bounds);
        }
    }
}
