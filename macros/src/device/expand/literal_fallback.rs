//! Guards against a twin steering inference.
//!
//! With a plain `impl Add<i32> for Foo` beside a `#[device] impl Add<u32> for Foo`, the `2` in `Foo + 2` is an `i32`
//! in the body, but a `u32` in the shadow, which sees one twin. So the impl for the default type must have one too.

use crate::device::names::{self, Case};
use crate::root::KERNEL;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{visit_mut::VisitMut, *};

pub fn guard(block: &ItemImpl, twin_trait: &Path) -> TokenStream {
    let (Some((real, _)), Some(PathArguments::AngleBracketed(arguments))) =
        (&block.trait_, twin_trait.segments.last().map(|last| &last.arguments))
    else {
        return TokenStream::new();
    };
    let Some(GenericArgument::Type(argument)) = arguments.args.first() else { return TokenStream::new() };
    let [mut left, mut right] = [(*block.self_ty).clone(), argument.clone()];
    [&mut left, &mut right].into_iter().for_each(|ty| Defaults(&block.generics).visit_type_mut(ty));
    let [real, twin] = [real, twin_trait].map(names::without_arguments);
    let message = "a literal could choose this impl or one for `i32` or `f64`; mark that one `#[device]` too";
    quote!(.refused_if(#message, {
        struct __Probe<L: ?Sized, R: ?Sized>(::core::marker::PhantomData<L>, ::core::marker::PhantomData<R>);
        trait __Absent { const REAL: bool = false; const TWIN: bool = false; }
        impl<L: ?Sized, R: ?Sized> __Absent for __Probe<L, R> {}
        impl<L: #real<R>, R> __Probe<L, R> { const REAL: bool = true; }
        impl<L: #twin<R>, R> __Probe<L, R> { const TWIN: bool = true; }
        __Probe::<#left, #right>::REAL && !__Probe::<#left, #right>::TWIN
    }))
}

/// Replaces each type of number by the one that a literal of its kind falls back to. It asks rustc, to see through aliases.
struct Defaults<'a>(&'a Generics);

impl VisitMut for Defaults<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        let is_generic = |name: &Ident| name == "Self" || self.0.type_params().any(|it| it.ident == *name);
        match ty {
            Type::Path(TypePath { qself: None, path, .. })
                if path.segments.iter().all(|it| it.arguments.is_none()) && !is_generic(&path.segments[0].ident) =>
            {
                *ty = parse_quote!(#KERNEL::Defaulted<#path, { #KERNEL::Slot::<#path>::LITERAL }>);
            }
            Type::Path(TypePath { path, .. }) => {
                let arguments = path.segments.iter_mut().filter_map(|segment| match &mut segment.arguments {
                    PathArguments::AngleBracketed(arguments) => Some(&mut arguments.args),
                    _ => None,
                });
                for argument in arguments.flatten() {
                    // A name in capitals may be a constant.
                    if let GenericArgument::Type(inner) = argument
                        && !matches!(inner, Type::Path(it) if it.path.segments.iter().any(|it| Case::of(&it.ident) == Case::Upper))
                    {
                        self.visit_type_mut(inner);
                    }
                }
            }
            _ => visit_mut::visit_type_mut(self, ty),
        }
    }
}
