//! `import!`: a marked copy of a dependency.
//!
//! [`package`] finds its sources, and [`load`] reads them as one module, with its macros expanded and its conditions
//! settled. [`reach`] picks the functions that the user's code could lead to, which keeps the cost in proportion to what
//! is used. [`copy`] gives those their twins, and [`probe`] has rustc find the ones that don't build, which are refused
//! instead. The result is text, which [`cache`] keeps.

mod attributes;
mod cache;
mod conditions;
mod copy;
mod load;
mod package;
mod paths;
mod printer;
mod probe;
mod reach;
mod tidy;
mod type_level;
mod words;

use crate::invocation::Invocation;
use cache::Cache;
use proc_macro2::TokenStream;
use quote::quote;
use std::sync::atomic::{AtomicUsize, Ordering};
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Error, Ident, Token, Visibility, ext::IdentExt};
use words::Wanted;

/// It stands in the cached text for what tells one import from the others of its crate.
pub const SERIAL: &str = "__serial__";

/// The module of a copy that holds those of its dependencies.
const DEPENDENCIES: &str = "dependencies";

struct Import {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    name: Ident,
    alias: Ident,
}

impl Parse for Import {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        let name = input.parse()?;
        if input.parse::<Option<Token![as]>>()?.is_none() {
            return Err(input.error(format!("the copy needs a name of its own: `{name} as device_{name}`")));
        }
        Ok(Self { attributes, visibility, name, alias: input.parse()? })
    }
}

pub fn import(input: TokenStream) -> TokenStream {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let expansion = syn::parse2(input).and_then(|Import { attributes, visibility, name, alias }| {
        // Another crate may call any function of a public copy.
        let wanted = if let Visibility::Public(_) = visibility { Wanted::All } else { Wanted::in_package(name.span()) };
        let text = marked(&name.unraw().to_string(), &wanted)
            .map_err(|reason| Error::new(name.span(), format!("can't import `{name}`: {reason}")))?;
        let items: TokenStream = text.replace(SERIAL, &COUNT.fetch_add(1, Ordering::Relaxed).to_string()).parse()?;
        let summary = format!("A copy of the crate `{name}` for kernels.");
        // A dependency's lints are capped, but those that deny by default are in no group.
        Ok(quote! {
            #[doc = #summary]
            #(#attributes)*
            #[allow(warnings, unused, nonstandard_style, missing_docs, unreachable_pub, unsafe_op_in_unsafe_fn)]
            #[allow(arithmetic_overflow, dangerous_implicit_autorefs, overflowing_literals, static_mut_refs, unconditional_panic)]
            #[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
            #visibility mod #alias { #items }
        })
    });
    expansion.unwrap_or_else(Error::into_compile_error)
}

/// The items of the copy.
fn marked(name: &str, wanted: &Wanted) -> Result<String, String> {
    let build = Invocation::current();
    let cache = build.as_ref().and_then(|build| Cache::of(build, name));
    if let Some(text) = cache.as_ref().and_then(|cache| cache.read(wanted)) {
        return Ok(text);
    }
    let _own_tokens = OwnTokens::begin();
    let packages = package::with_dependencies(build.as_ref(), name)?;
    let loaded = load::load(&packages, conditions::of_target(build.as_ref())?)?;
    let graph = reach::Graph::of(&loaded.items);
    let mut copy = copy::Copy::new(loaded, &graph.reached(wanted));
    let text = match &build {
        Some(build) => probe::until_it_builds(build, &mut copy)?,
        None => copy.without_shadows(),
    };
    cache.iter().for_each(|cache| cache.write(graph.names(), wanted, &text));
    Ok(text)
}

/// While this lives, tokens are proc-macro2's own and not rustc's. Only those know their lines in a string.
struct OwnTokens;

impl OwnTokens {
    fn begin() -> Self {
        proc_macro2::fallback::force();
        Self
    }
}

impl Drop for OwnTokens {
    fn drop(&mut self) {
        proc_macro2::fallback::unforce();
    }
}
