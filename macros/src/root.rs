//! The one path through which generated code names our items.

use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use std::{cell::RefCell, collections::HashMap, env, ffi::OsString};

/// The module that twins and entry points are written in, for use in `quote!`.
pub static KERNEL: KernelModule = KernelModule;

pub struct KernelModule;

impl ToTokens for KernelModule {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend([private(), quote!(::kernel)]);
    }
}

pub fn private() -> TokenStream {
    thread_local! {
        // An editor expands the macros of many packages in one process.
        static BY_PACKAGE: RefCell<HashMap<Option<OsString>, String>> = RefCell::default();
    }
    let name = BY_PACKAGE.with_borrow_mut(|names| {
        Ident::new(names.entry(env::var_os("CARGO_MANIFEST_DIR")).or_insert_with(name), Span::call_site())
    });
    quote!(::#name::__private)
}

/// What the package that is being built calls us. Our own crates have no such dependency, and declare the usual name.
pub fn name() -> String {
    match crate_name("spirula") {
        Ok(FoundCrate::Name(name)) => name,
        Ok(FoundCrate::Itself) | Err(_) => "spirula".into(),
    }
}

/// Whether the package that is being built declares Spirula's own dialects, and so can't name the crate `spirula`.
pub fn is_own_dialect() -> bool {
    env::var("CARGO_PKG_NAME")
        .is_ok_and(|name| ["spirula-runtime", "spirula-ops", "spirula-compiler"].contains(&&*name))
}
