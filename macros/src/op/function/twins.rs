//! The function itself, and the twins through which kernels reach the op and the compiler its body.

use super::signature::{Function, Parameter};
use crate::device::expand::{item, twin};
use crate::device::{Context, names};
use crate::root::{self, KERNEL};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, ItemFn, Result, Safety, Type, parse_quote};

/// Where the op is declared.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Own,
    Existing,
    Library,
}

/// `#[library(is = ..)]`: the body is for the host alone, and the arguments go to the op as lowering holds them.
pub fn in_library(context: &Context, item: ItemFn, op: &impl ToTokens) -> Result<TokenStream> {
    let function = Function::new(item, false)?;
    let twins = function.twins(context, Origin::Library, &descriptor_of(op));
    Ok(function.beside_its_struct(twins))
}

fn descriptor_of(op: &impl ToTokens) -> TokenStream {
    let private = root::private();
    quote!(<#op as #private::OpHandle>::DESCRIPTOR)
}

impl Function {
    /// For the op that the function declares. Its handle is the struct that has the twins.
    pub fn own(&self, has_opcode: bool) -> TokenStream {
        let context = Context::default().below(&self.item.attrs);
        let private = root::private();
        let item = &self.item;
        let name = &item.sig.ident;
        let hidden = twin::hidden(&item.attrs);
        let twins = self.twins(&context, Origin::Own, &quote!(Self::DESCRIPTOR));
        let expand = crate::declaration::option(match self.has_body && !self.is_generic() {
            true => {
                Some(quote!(|__module, __ops, __target| #KERNEL::expand(Self::__FUNCTION, __module, __ops, __target)))
            }
            false => self.has_instances(has_opcode).then(|| quote!(#KERNEL::call_instances)),
        });
        let marker = item::marker(item);
        let check = self.check();
        context.finish(quote! {
            #item
            #marker
            #check
            #hidden
            impl #name {
                const __EXPAND: ::core::option::Option<#private::ExpandFn> = #expand;
                #twins
            }
        })
    }

    /// For `op`, which is declared elsewhere.
    pub fn existing(&self, op: &Type) -> Result<TokenStream> {
        if let Some(mark) = self.parameters.iter().find_map(|parameter| parameter.mark.as_ref()) {
            return Err(Error::new_spanned(
                mark,
                "with `is`, that op says which arguments are attributes; remove this",
            ));
        }
        let context = Context::default().below(&self.item.attrs);
        let twins = self.twins(&context, Origin::Existing, &descriptor_of(op));
        let items = [self.beside_its_struct(twins), item::marker(&self.item), self.check()];
        Ok(context.finish(items.into_iter().collect()))
    }

    fn beside_its_struct(&self, twins: TokenStream) -> TokenStream {
        let item = &self.item;
        let hidden = twin::hidden(&item.attrs);
        let visibility = &item.vis;
        let name = &item.sig.ident;
        // A type parameter may only name the op.
        let allow = self.is_generic().then(|| quote!(#[allow(clippy::extra_unused_type_parameters)]));
        quote!(#allow #item #hidden #visibility struct #name {} #hidden impl #name { #twins })
    }

    /// Has rustc evaluate the description, and so check it, even if no kernel calls the function.
    fn check(&self) -> TokenStream {
        let hidden = twin::hidden(&self.item.attrs);
        let name = &self.item.sig.ident;
        if self.is_generic() { TokenStream::new() } else { quote!(#hidden const _: () = { #name::__FUNCTION; };) }
    }

    fn twins(&self, context: &Context, origin: Origin, descriptor: &TokenStream) -> TokenStream {
        let ItemFn { attrs, sig, block, .. } = &self.item;
        let public = parse_quote!(pub);
        let body = self.has_body.then(|| {
            twin::Twin::new(context, sig, Ident::new("__body", Span::call_site())).define(&[], &public, block)
        });
        let mut call = twin::Twin::new(context, sig, names::free_twin(sig.ident.span()));
        if origin != Origin::Library {
            call.guards = call.only_for_its_function();
            let arguments = self.parameters.iter().map(|it| &it.ty).filter(|ty| self.varies(ty));
            let results = self.results.iter().filter(|ty| self.varies(ty));
            let predicates = &mut call.signature.generics.make_where_clause().predicates;
            arguments.for_each(|ty| predicates.push(parse_quote!(#ty: #KERNEL::OpArgument)));
            results.for_each(|ty| predicates.push(parse_quote!(#ty: #KERNEL::OpValue)));
        }
        let description = self.description(origin, descriptor);
        let (constant, function) = match self.is_generic() {
            true => (None, quote!(const { #description })),
            false => {
                (Some(quote!(const __FUNCTION: &'static #KERNEL::OpFunction = #description;)), quote!(Self::__FUNCTION))
            }
        };
        let intrinsic = quote!(#KERNEL::Function::intrinsic(#KERNEL::Intrinsic::Op(#function)));
        let call = call.with_description(if origin == Origin::Library { attrs } else { &[] }, &public, intrinsic);
        quote!(#constant #body #call)
    }

    /// A constant expression of the type `&OpFunction`.
    fn description(&self, origin: Origin, descriptor: &TokenStream) -> TokenStream {
        let sig = &self.item.sig;
        let parameters = self.parameters.iter().filter(|_| origin != Origin::Library).map(passing);
        let constants = self.constants().map(|syn::ConstParam { ident, ty, .. }| {
            quote!(#KERNEL::OpConstant { ty: <#ty as #KERNEL::Primitive>::TYPE, value: #ident as i128 })
        });
        let results = self.results.iter().map(|ty| quote_spanned!(ty.span()=> <#ty as #KERNEL::OpValue>::OUTCOME));
        let gives_tuple = self.gives_tuple;
        let generics = self.generic_names();
        let placeholders = self.parameters.iter().map(|_| quote!(#KERNEL::any()));
        let body =
            quote!(|| #KERNEL::described(|| Self::__body::<#(#generics),*>(#(#placeholders,)* #KERNEL::UNREACHED)));
        let body = crate::declaration::option(self.has_body.then_some(body));
        let is_unsafe = matches!(sig.safety, Safety::Unsafe(_));
        let name = sig.ident.to_string();
        let origin = match origin {
            Origin::Own => quote!(Own),
            Origin::Existing => quote!(Existing),
            Origin::Library => quote!(Library),
        };
        let function = quote! {
            #KERNEL::OpFunction {
                name: #name,
                descriptor: #descriptor,
                origin: #KERNEL::OpOrigin::#origin,
                parameters: &[#(#parameters),*],
                constants: &[#(#constants),*],
                results: &[#(#results),*],
                gives_tuple: #gives_tuple,
                is_unsafe: #is_unsafe,
                body: #body,
            }
        };
        quote_spanned!(names::generated(sig.ident.span())=> &#function.checked())
    }
}

fn passing(Parameter { ty, mark, .. }: &Parameter) -> TokenStream {
    match mark {
        Some(_) => quote_spanned!(ty.span()=> #KERNEL::OpParameter::Attribute(<#ty as #KERNEL::Primitive>::TYPE)),
        None => quote_spanned!(ty.span()=> <#ty as #KERNEL::OpArgument>::PARAMETER),
    }
}
