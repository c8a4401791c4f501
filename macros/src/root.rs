//! The one path through which generated code names our items.

use proc_macro2::TokenStream;
use quote::quote;

pub fn private() -> TokenStream {
    quote!(::spirula::__private)
}
