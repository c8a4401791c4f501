//! Types that hold buffers, as the trait `CompoundParameter` needs them written.
//!
//! One is told by a `&` or a lifetime in its tokens. A wrong guess leaves a type that lacks the trait.

use super::inspect::{last_name, ungrouped_type};
use crate::root::KERNEL;
use proc_macro2::Span;
use quote::quote;
use syn::{spanned::Spanned, visit_mut::VisitMut, *};

/// Where a type stands.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub generics: &'a Generics,
    /// Whether it is a parameter's. A field's must stay valid even if no kernel could take it.
    pub is_parameter: bool,
}

impl Scope<'_> {
    fn borrows(self, ty: &Type) -> bool {
        let mut eraser = Eraser { scope: self, has_erased: false };
        eraser.visit_type_mut(&mut ty.clone());
        eraser.has_erased
    }

    /// Whether `ty` is more than a reference to a slice or a value.
    pub fn is_compound(self, ty: &Type) -> bool {
        match ungrouped_type(ty) {
            Type::Reference(TypeReference { mutability: None, elem, .. }) => {
                !matches!(ungrouped_type(elem), Type::Slice(_)) && self.borrows(elem)
            }
            Type::Reference(_) => false,
            other => self.borrows(other),
        }
    }

    /// The type that has the trait for `ty`.
    pub fn part(self, ty: &Type) -> Type {
        let mut part = ty.clone();
        self.mark(&mut part);
        // `launch` has none of the kernel's lifetimes.
        if self.is_parameter {
            Eraser { scope: self, has_erased: false }.visit_type_mut(&mut part);
        }
        part
    }

    fn mark(self, ty: &mut Type) {
        if !self.borrows(ty) {
            *ty = wrapped("PlainPart", ty);
        } else if let Some(generic) = self.generic_reference(ty) {
            *ty = wrapped("PlainPart", &generic);
        } else {
            let is_compound = self.is_compound(ty);
            match ty {
                Type::Reference(reference) if is_compound => {
                    self.mark(&mut reference.elem);
                    *ty = wrapped("BorrowedPart", &reference.elem);
                }
                Type::Array(TypeArray { elem, .. })
                | Type::Group(TypeGroup { elem, .. })
                | Type::Paren(TypeParen { elem, .. }) => self.mark(elem),
                Type::Tuple(tuple) => tuple.elems.iter_mut().for_each(|field| self.mark(field)),
                Type::Path(TypePath { path, .. }) if self.is_parameter || last_name(path) == "Option" => {
                    self.mark_arguments(path);
                }
                _ => {}
            }
        }
    }

    fn mark_arguments(self, path: &mut Path) {
        let Some(PathArguments::AngleBracketed(list)) = path.segments.last_mut().map(|last| &mut last.arguments) else {
            return;
        };
        for argument in &mut list.args {
            if let GenericArgument::Type(ty) = argument
                && self.borrows(ty)
            {
                self.mark(ty);
            }
        }
    }

    /// What stands for `&T`, `&[T]` or `&mut [T]` so that rustc can infer `T`, if that is a type parameter.
    pub fn generic_reference(self, ty: &Type) -> Option<Type> {
        let Type::Reference(reference) = ty else { return None };
        let named = match ungrouped_type(&reference.elem) {
            Type::Slice(slice) => ungrouped_type(&slice.elem),
            target if reference.mutability.is_none() => target,
            _ => return None,
        };
        let Type::Path(named) = named else { return None };
        let is_generic = self.generics.type_params().any(|parameter| named.path.is_ident(&parameter.ident));
        is_generic.then(|| wrapped("GenericReference", ty))
    }
}

/// `ty` as the argument of one of our types. All of it has the span of `ty`, so that a refusal points there.
fn wrapped(name: &str, ty: &Type) -> Type {
    let name = Ident::new(name, Span::call_site());
    let path = quote!(#KERNEL::#name).into_iter().map(|mut token| {
        token.set_span(token.span().located_at(ty.span()));
        token
    });
    parse_quote_spanned!(ty.span()=> #(#path)*<#ty>)
}

/// Makes each lifetime of a scope `'static`.
struct Eraser<'a> {
    scope: Scope<'a>,
    has_erased: bool,
}

impl VisitMut for Eraser<'_> {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        let is_declared = self.scope.generics.lifetimes().any(|declared| declared.lifetime == *lifetime);
        if is_declared || self.scope.is_parameter && lifetime.ident == "_" {
            *lifetime = Lifetime::new("'static", lifetime.span());
            self.has_erased = true;
        }
    }

    fn visit_type_reference_mut(&mut self, reference: &mut TypeReference) {
        // In a field, only a function's signature leaves one out.
        if self.scope.is_parameter && reference.lifetime.is_none() {
            reference.lifetime = Some(Lifetime::new("'_", reference.and_token.span));
        }
        visit_mut::visit_type_reference_mut(self, reference);
    }
}
