//! `#[kernel]` and the attribute of each other stage: a `#[device]` function whose struct can run it and give its SPIR-V.

mod check;
mod expand;
mod parameters;
mod parse;
mod ports;
mod stage;
mod target;

pub use stage::Stage;

use crate::device::Context;
use crate::device::parse::{conditions, groups};
use crate::editor;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Error, Item};

pub fn expand(stage: Stage, arguments: TokenStream, input: TokenStream) -> TokenStream {
    match editor::is_running() {
        true => editor::entry_point(input, |input| entry_point(stage, arguments.clone(), input)),
        false => entry_point(stage, arguments, input),
    }
}

fn entry_point(stage: Stage, arguments: TokenStream, input: TokenStream) -> TokenStream {
    let context = Context::of_entry_point();
    let private = crate::root::private();
    let attribute = stage.attribute();
    let function = match groups::parse_item(input.clone()).map(|item| context.mark_requirements(item)) {
        Ok(item @ Item::Fn(_))
            if let Some(copies) = conditions::split(&item, quote!(#private::#attribute(#arguments))) =>
        {
            return copies;
        }
        Ok(Item::Fn(function)) => function,
        other => {
            let message = format!("`#[{attribute}]` goes on a free function; use `#[device]` for what it calls");
            context.report(other.err().unwrap_or_else(|| Error::new(Span::call_site(), message)));
            return context.finish(input);
        }
    };
    // After a mistake the rest is still generated, so that each launch isn't a second error.
    let options = parse::options(stage, arguments).unwrap_or_else(|error| {
        context.report(error);
        parse::Options::default()
    });
    let parameters = check::signature(stage, &function.sig);
    let function = check::without_roles(function);
    let expansion = match parameters {
        Ok(parameters) => expand::kernel(&context, stage, &function, &options, &parameters),
        Err(error) => {
            context.report(error);
            expand::stub(stage, &function)
        }
    };
    context.finish(expansion)
}
