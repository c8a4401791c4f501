//! `device_fn!`: a function or closure of the host's, as an argument of a launch.
//!
//! It is described as a `#[device]` function that takes the captures and returns the closure. Their types have no names
//! here, so that function's twin is no item. It stands in the caller's body, where rustc infers them.

mod captures;

use crate::device::expand::body::{BRAND, MODE, RESULT, parameter_slot};
use crate::device::expand::twin::{Twin, beside};
use crate::device::{Context, inspect::ungrouped, names, parse::groups};
use crate::{editor, root::KERNEL};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{ext::IdentExt, *};

pub fn expand(input: TokenStream) -> TokenStream {
    if editor::is_running() {
        return for_editor(input);
    }
    let context = Context::of_entry_point();
    let expansion = parse(input).and_then(|function| argument(&context, function)).unwrap_or_else(|error| {
        context.report(error);
        quote!(#KERNEL::any())
    });
    let statements = context.finish(expansion);
    quote!({ #statements })
}

/// The function as it was typed, with the types that its captures have in a kernel. It declares no variable of its own,
/// since completion would offer that.
fn for_editor(input: TokenStream) -> TokenStream {
    let variables = parse(editor::with_missing_names(editor::without_marker(input.clone())))
        .and_then(|function| variables(&Context::of_entry_point(), &function))
        .unwrap_or_default();
    let list = list(&variables);
    quote!('__function: {
        if false {
            break '__function #KERNEL::expected_function(#KERNEL::Slot::new());
        }
        #KERNEL::device_fn(
            #KERNEL::Slot::new(),
            #KERNEL::Captures::<()>::default() #(.and("", &#variables))*,
            |#list| #input,
            |_| #KERNEL::any(),
        )
    })
}

/// A path, or a closure that moves what it captures.
fn parse(input: TokenStream) -> Result<Expr> {
    match ungrouped(&parse2(input)?).clone() {
        Expr::Closure(closure) => {
            let capture = closure.capture.or(Some(Token![move](closure.inputs_begin.span)));
            Ok(Expr::Closure(ExprClosure { capture, ..closure }))
        }
        path @ Expr::Path(_) => Ok(path),
        other => Err(Error::new_spanned(other, "write a closure here, or the path of a `#[device]` function")),
    }
}

fn variables(context: &Context, function: &Expr) -> Result<Vec<Ident>> {
    if let Expr::Closure(_) = function { captures::of(context, function) } else { Ok(Vec::new()) }
}

/// The pattern for the values that `Captures` holds.
fn list(names: &[Ident]) -> TokenStream {
    names.iter().fold(quote!(()), |list, name| quote!((#list, #name)))
}

fn argument(context: &Context, function: Expr) -> Result<TokenStream> {
    let variables = variables(context, &function)?;
    let maker = groups::parse_item(quote!(fn closure(#(#variables: _),*) -> _ { #function }))?;
    let Item::Fn(ItemFn { sig, block, .. }) = context.mark_requirements(maker) else {
        unreachable!("a function stays one")
    };
    let twin = Twin::new(context, &sig, names::free_twin(Span::call_site()));
    let (Ok(description) | Err(description)) = twin.description(&block);

    let captured = variables.iter().map(|variable| {
        let label = variable.unraw().to_string();
        quote_spanned!(names::generated(variable.span())=> .and(#label, &#variable))
    });
    let slots: Vec<_> = (0..variables.len()).map(parameter_slot).collect();
    let real_list = list(&variables);
    let twin_list = list(&slots);
    let real = Ident::new("__real", Span::mixed_site());
    let result = result_slot(&function, &real);
    let statements = &block.stmts;
    // The brand keeps its contract: its closure captures only slots, since the real one captures nothing.
    let twin = quote! {
        use #KERNEL::{self as __k, in_scope::*};
        enum __Brand {}
        unsafe impl __k::Brand for __Brand {}
        #(let #slots = __k::Slot::of(#slots);)*
        let #BRAND = __k::Slot::<__Brand>::new();
        let #MODE = __k::UNCHECKED;
        __k::branded(#BRAND, move || -> __k::Function {
            let #RESULT = #result;
            #description
        })
    };
    let silence = beside(&[]);
    let label = Lifetime::new("'__function", Span::mixed_site());
    Ok(quote! {
        let #real = #KERNEL::Slot::new();
        // Unlike an arm of an `if`, a `break` tells a generic parameter its type before rustc reads the closure.
        #label: {
            if false {
                break #label #KERNEL::expected_function(#real);
            }
            #KERNEL::device_fn(
                #real,
                #KERNEL::Captures::<()>::default() #(#captured)*,
                |#real_list| #(#statements)*,
                #silence |#twin_list| { #twin },
            )
        }
    })
}

/// The slot of the shadow's value. A closure there is a type of its own, with the signature of the `real` one.
fn result_slot(function: &Expr, real: &Ident) -> TokenStream {
    let Expr::Closure(closure) = function else { return quote!(#real) };
    let inputs: Vec<_> = (0..closure.inputs.len()).map(|index| format_ident!("P{index}")).collect();
    let bound = quote!(::core::ops::FnOnce(#(#inputs),*) -> R);
    quote!({
        fn alike<Real: #bound, Shadow: #bound, R, #(#inputs),*>(_: __k::Slot<Real>) -> __k::Slot<Shadow> {
            __k::Slot::new()
        }
        alike(#real)
    })
}
