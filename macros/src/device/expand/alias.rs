//! A method of the library whose whole body is `same_as!(<Type as Trait>::method)`.
//!
//! Its twin is that method's under another signature, which suits lowering, as that goes by values. It has no shadow, so
//! it takes a fraction of the time to build. Both must take each parameter through as many references, and both must be
//! inherent or both of a twin trait.

use super::body::MODE;
use super::twin::{Twin, argument, hidden};
use crate::device::{context::Context, names};
use crate::root::KERNEL;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::*;

/// The twin of `method`, if it is an alias.
pub fn twin(context: &Context, twin: &Twin, method: &ImplItemFn) -> Option<TokenStream> {
    let [Stmt::Expr(Expr::Macro(ExprMacro { mac, .. }), None) | Stmt::Macro(StmtMacro { mac, .. })] =
        &method.block.stmts[..]
    else {
        return None;
    };
    if !context.is_in_spirula || !mac.path.is_ident("same_as") {
        return None;
    }
    let mut model: ExprPath = mac.parse_body().map_err(|error| context.report(error)).ok()?;
    let last = model.path.segments.last_mut()?;
    last.ident = names::twin_of(&last.ident);
    let arguments = method.sig.inputs.iter().enumerate().map(passed);
    let mode = if context.is_closed { quote!(#KERNEL::UNCHECKED) } else { quote!(#MODE) };
    let hidden = hidden(&method.attrs);
    let signature = &twin.signature;
    Some(quote!(#hidden #[inline] #signature { #model(#(#arguments,)* #mode).retyped() }))
}

/// What the model's twin is given for the parameter at `index`.
fn passed((index, input): (usize, &FnArg)) -> TokenStream {
    let (value, is_mutable) = match input {
        FnArg::Receiver(Receiver { kind: ReceiverKind::Reference(_, _, mutability), self_token, .. }) => {
            (self_token.to_token_stream(), mutability.is_some())
        }
        FnArg::Typed(PatType { ty, .. }) if let Type::Reference(reference) = &**ty => {
            (argument(index).into_token_stream(), reference.mutability.is_some())
        }
        _ => return quote!(#KERNEL::any()),
    };
    let function = if is_mutable { quote!(passed_mut) } else { quote!(passed) };
    quote!(crate::library::alias::#function(#value))
}
