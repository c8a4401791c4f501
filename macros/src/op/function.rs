//! An op on a `fn`: the signature gives its arguments and results, and the handle also holds the function's twin.

use super::parse::{Keys, Named};
use crate::device::expand::{item, twin};
use crate::device::{Context, names};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::spanned::Spanned;
use syn::{Error, FnArg, ItemFn, ItemStruct, Pat, Result, ReturnType, Type, parse_quote};

/// Fills in the keys that the signature stands for, and gives the struct of the handle.
pub fn handle(keys: &mut Keys, function: &ItemFn) -> Result<ItemStruct> {
    let ItemFn { attrs, vis, sig, .. } = function;
    let refuse = |span, message: &str| Err(Error::new(span, message));
    if keys.arguments.is_some() || keys.results.is_some() || keys.regions.is_some() {
        let message = "the signature gives this op's arguments and results; \
                       remove `arguments`, `results` and `regions`, or declare the op on a struct";
        return refuse(sig.ident.span(), message);
    }
    if !sig.generics.params.is_empty() {
        return refuse(sig.generics.span(), "an op has one body, so it can't be generic; declare an op for each type");
    }
    let named = |input: &FnArg| match input {
        FnArg::Typed(typed) => match &*typed.pat {
            Pat::Ident(binding) => Ok(Named { name: binding.ident.clone(), ty: (*typed.ty).clone() }),
            other => Err(Error::new_spanned(other, "each argument of an op has a name; write `name: Type`")),
        },
        FnArg::Receiver(receiver) => Err(Error::new_spanned(receiver, "an op is a free function, not a method")),
    };
    keys.arguments = Some(sig.inputs.iter().map(named).collect::<Result<_>>()?);
    keys.results = Some(results(&sig.output));
    let kept = attrs.iter().filter(|attribute| attribute.path().is_ident("doc") || attribute.path().is_ident("cfg"));
    let name = &sig.ident;
    Ok(parse_quote!(#(#kept)* #[allow(non_camel_case_types, dead_code)] #vis struct #name;))
}

fn results(output: &ReturnType) -> Vec<Named> {
    let ReturnType::Type(_, ty) = output else { return Vec::new() };
    let Type::Tuple(tuple) = &**ty else {
        return vec![Named { name: Ident::new("result", Span::call_site()), ty: (**ty).clone() }];
    };
    let named = |(index, ty): (usize, &Type)| Named { name: format_ident!("result_{index}"), ty: ty.clone() };
    tuple.elems.iter().enumerate().map(named).collect()
}

/// The constraint that accepts the IR's type for the Rust type `ty`.
pub fn constraint(ty: &Type) -> Type {
    let private = crate::root::private();
    syn::parse_quote_spanned!(ty.span()=> #private::kernel::Holding<#ty>)
}

/// The function itself, and the twins through which kernels reach the op and the compiler its body.
pub fn expand(function: &ItemFn, arguments: &[Type], results: &[Type]) -> TokenStream {
    let context = Context::default().below(&function.attrs);
    let private = crate::root::private();
    let name = &function.sig.ident;
    let kernel = quote!(#private::kernel);
    let hidden = twin::hidden(&function.attrs);
    let public = parse_quote!(pub);
    let body_name = Ident::new("__body", Span::call_site());
    let body = twin::Twin::new(&context, &function.sig, body_name.clone()).define(&[], &public, &function.block);
    let mut call = twin::Twin::new(&context, &function.sig, names::free_twin(name.span()));
    call.guards = call.only_for_its_function();
    let intrinsic = quote!(#kernel::Function::intrinsic(#kernel::Intrinsic::Declared(Self::__FUNCTION)));
    let call = call.with_description(&[], &public, intrinsic);
    let placeholders = arguments.iter().map(|_| quote!(#kernel::any()));
    let gives_tuple = !matches!(&function.sig.output, ReturnType::Type(_, ty) if !matches!(**ty, Type::Tuple(_)));
    let marker = item::marker(function);
    context.finish(quote! {
        #function
        #marker
        #hidden
        impl #name {
            const __FUNCTION: &'static #kernel::OpFunction = &#kernel::OpFunction {
                descriptor: Self::DESCRIPTOR,
                arguments: &[#(<#arguments as #kernel::OpValue>::FORM),*],
                results: &[#(<#results as #kernel::OpValue>::FORM),*],
                gives_tuple: #gives_tuple,
                body: || #kernel::described(|| Self::#body_name(#(#placeholders,)* #kernel::UNCHECKED)),
            };
            #body
            #call
        }
    })
}
