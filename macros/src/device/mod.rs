//! `#[device]`: the item unchanged, and beside it the twins through which the compiler reads it.
//!
//! [`parse`] reads what syn leaves as tokens, [`check`] refuses each function that kernels don't support, and
//! [`expand`] writes the twins. The files beside this one serve all three.

mod attributes;
mod bounds;
mod check;
mod context;
pub mod expand;
mod inspect;
pub mod names;
pub mod parse;
mod unroll;

pub use context::Context;

use expand::{item, module};
use parse::{conditions, groups};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Item};

pub fn device(arguments: TokenStream, input: TokenStream) -> TokenStream {
    let context = Context::default();
    let private = crate::root::private();
    if !arguments.is_empty() {
        context.report(Error::new_spanned(arguments, "`#[device]` takes no arguments; did you mean `#[kernel(..)]`?"));
    }
    let expansion =
        groups::parse_item(input.clone()).map(|item| context.mark_requirements(item)).and_then(|item| match item {
            Item::Fn(_) | Item::Struct(_) | Item::Enum(_) | Item::Impl(_) | Item::Trait(_) | Item::Mod(_) => {
                conditions::split(&item, quote!(#private::device)).map_or_else(|| item::expand(&context, item), Ok)
            }
            Item::Macro(call) if call.mac.path.is_ident(module::GENERATED) => module::generated_items(&call.mac),
            _ => Err(Error::new(
                proc_macro2::Span::call_site(),
                "`#[device]` goes on a `fn`, `struct`, `enum`, `impl`, `trait` or inline `mod`; \
             constants and imports work in kernels without it",
            )),
        });
    let expansion = expansion.unwrap_or_else(|error| {
        context.report(error);
        input
    });
    context.finish(expansion)
}
