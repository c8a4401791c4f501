//! What each step knows of the surroundings of an item, and the errors that were found in it.

use super::{expand::fetch::Fetched, imported::Choices, imported::InCopy, survey::Declared};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use std::{cell::RefCell, rc::Rc};
use syn::{Error, Item, ItemImpl, Result};

/// What the expansion of an item knows about its surroundings.
#[derive(Clone, Default)]
pub struct Context {
    /// Whether this is Spirula's own code, whose operations are reported at the user's call.
    pub(super) is_library: bool,
    /// Whether it also stands in the crate `spirula`, as the twin of a user's derive does not.
    pub(super) is_in_spirula: bool,
    /// Whether it is also code from which no twin of the user's can be reached.
    pub(super) is_closed: bool,
    /// Whether it is an entry point, which a launch is sure to reach.
    pub(super) is_entry: bool,
    /// Whether it is in the shadow of a function's body, and so is a copy that the host never sees.
    pub(super) is_in_body: bool,
    /// Whether it is marked only by the `#[device]` of a module around it.
    pub(super) is_in_module: bool,
    pub(super) declared: Rc<Declared>,
    /// The macros whose rules rustc has handed over, each with the path that it was called by.
    pub(super) fetched: Vec<Fetched>,
    /// What `import!` has chosen, in an item of its copy.
    pub(super) choices: Rc<Choices>,
    pub(super) copy: Option<InCopy>,
    /// The primitive that `Self` is, in an impl for one.
    pub(super) own_primitive: Option<Ident>,
    /// The trait of the enclosing impl.
    pub(super) implemented: Option<Ident>,
    /// An empty impl for each struct and enum that the innermost such module declares.
    pub(super) own_types: Rc<[ItemImpl]>,
    /// An attribute macro on an enclosing item, which runs after ours.
    pub(super) later_macro: Option<String>,
    pub(super) errors: Rc<RefCell<Vec<Error>>>,
}

impl Context {
    pub fn of_entry_point() -> Self {
        Self { is_entry: true, ..Self::default() }
    }

    pub fn report(&self, error: Error) {
        self.errors.borrow_mut().push(error);
    }

    /// `item`, where each `#[requires]` and `#[unroll]` knows that it has been read.
    pub fn mark_requirements(&self, mut item: Item) -> Item {
        crate::capability::Requirement::mark_all(&mut item, self.is_library);
        super::unroll::mark_all(self, &mut item);
        item
    }

    /// `expansion`, after the errors that were reported.
    pub fn finish(self, expansion: TokenStream) -> TokenStream {
        let errors = self.errors.take().into_iter().map(Error::into_compile_error);
        quote!(#(#errors)* #expansion)
    }
}

pub fn unsupported<T>(place: impl ToTokens, what: &str, instead: &str) -> Result<T> {
    Err(Error::new_spanned(place, format!("kernels don't support {what}; {instead}")))
}
