//! `#[device]`: the item unchanged, and beside it the twins through which the compiler reads it.

mod attributes;
mod body;
mod bounds;
pub mod conditions;
mod data;
mod derives;
pub mod groups;
mod hiding;
pub mod item;
mod layout;
pub mod library;
mod marks;
mod module;
pub mod names;
mod recursion;
mod samples;
mod steering;
mod traits;
pub mod twin;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use std::{cell::RefCell, rc::Rc};
use syn::{Error, Item, ItemImpl};

/// What the expansion of an item knows about its surroundings.
#[derive(Clone, Default)]
pub struct Context {
    /// Whether this is Spirula's own code, whose operations are reported at the user's call.
    is_library: bool,
    /// Whether it is also code from which no twin of the user's can be reached.
    is_closed: bool,
    /// The traits that the enclosing `#[device]` modules declare, which hide `core`'s of the same name.
    own_traits: Vec<Ident>,
    /// Those of them that these modules implement for a slice.
    slice_traits: Vec<Ident>,
    /// What the innermost such module imports from `core` or `std`.
    core_names: Vec<Ident>,
    /// The primitive that `Self` is, in an impl for one.
    own_primitive: Option<Ident>,
    /// The trait of the enclosing impl.
    implemented: Option<Ident>,
    /// An empty impl for each struct and enum that the innermost such module declares.
    own_types: Rc<[ItemImpl]>,
    /// An attribute macro on an enclosing item, which runs after ours.
    later_macro: Option<String>,
    errors: Rc<RefCell<Vec<Error>>>,
}

impl Context {
    pub fn report(&self, error: Error) {
        self.errors.borrow_mut().push(error);
    }

    /// `item`, where each `#[requires]` knows that it has been read.
    pub fn mark_requirements(&self, mut item: Item) -> Item {
        crate::capability::Requirement::mark_all(&mut item, self.is_library);
        item
    }

    /// `expansion`, after the errors that were reported.
    pub fn finish(self, expansion: TokenStream) -> TokenStream {
        let errors = self.errors.take().into_iter().map(Error::into_compile_error);
        quote!(#(#errors)* #expansion)
    }
}

pub fn expand(arguments: TokenStream, input: TokenStream) -> TokenStream {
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
