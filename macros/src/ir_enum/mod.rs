//! `#[ir_enum]`.

mod check;
mod expand;
mod parse;

use proc_macro2::TokenStream;

pub fn ir_enum(keys: TokenStream, item: TokenStream) -> TokenStream {
    let checked = parse::ir_enum(keys, item.clone()).and_then(|parsed| check::ir_enum(&parsed).map(|()| parsed));
    checked.map_or_else(|error| crate::declaration::failure(&error, item), expand::ir_enum)
}
