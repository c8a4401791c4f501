//! `#[device]`: the item unchanged, and beside it the twins through which the compiler reads it.
//!
//! [`parse`] reads what syn leaves as tokens, [`check`] finds each function that kernels don't support, and
//! [`expand`] writes the twins. The files beside this one serve all three.

pub mod attributes;
mod bounds;
mod check;
pub mod compound;
mod context;
pub mod expand;
pub mod file;
mod hashing;
pub mod imported;
pub mod inspect;
pub mod names;
pub mod parse;
pub mod position;
mod survey;
mod unroll;

pub use context::Context;

use expand::{item, marked_macro};
use parse::{conditions, groups};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Item};

pub fn device(arguments: TokenStream, input: TokenStream) -> TokenStream {
    if crate::editor::is_running() {
        return crate::editor::device(input);
    }
    let context = Context::default();
    let private = crate::root::private();
    if !arguments.is_empty() {
        context.report(Error::new_spanned(arguments, "`#[device]` takes no arguments; did you mean `#[kernel(..)]`?"));
    }
    let expansion =
        groups::parse_item(input.clone()).map(|item| context.mark_requirements(item)).and_then(|item| match item {
            Item::Fn(_) | Item::Struct(_) | Item::Enum(_) | Item::Union(_) | Item::Impl(_) | Item::Trait(_) | Item::Mod(_) => {
                conditions::split(&item, quote!(#private::device)).map_or_else(|| item::expand(&context, item), Ok)
            }
            Item::Macro(call) if call.mac.path.is_ident(marked_macro::GENERATED) => {
                marked_macro::generated_items(&call.mac)
            }
            Item::Macro(definition) if definition.ident.is_some() => Ok(marked_macro::anywhere(definition)),
            _ => Err(Error::new(
                proc_macro2::Span::call_site(),
                "`#[device]` goes on a `fn`, `struct`, `enum`, `union`, `impl`, `trait`, `macro_rules!` or inline `mod`; \
             constants and imports work in kernels without it",
            )),
        });
    let expansion = expansion.unwrap_or_else(|error| {
        context.report(error);
        input
    });
    context.finish(expansion)
}
