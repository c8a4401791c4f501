//! `#[ir_type]`.

mod check;
mod expand;
mod parse;

use proc_macro2::TokenStream;

pub fn ir_type(keys: TokenStream, item: TokenStream) -> TokenStream {
    let checked = syn::parse2(keys).and_then(|keys| check::ir_type(keys, parse::item(item.clone())?));
    checked.map_or_else(|error| crate::declaration::failure(&error, item), |ty| expand::ir_type(&ty))
}
