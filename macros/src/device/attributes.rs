//! Attribute macros that run after ours. They may rewrite the function, so its twin can't stand for it.

use super::context::Context;
use quote::ToTokens;
use syn::{Attribute, Item};

/// The language's attributes of items. None changes what a function computes.
const BUILT_IN: &str = "allow automatically_derived cfg cfg_attr cold deny deprecated derive doc expect export_name forbid \
    ignore inline instruction_set link_section macro_use must_use no_implicit_prelude no_mangle non_exhaustive path repr \
    should_panic target_feature test track_caller unsafe warn";

const OURS: [&str; 7] = ["device", "fragment", "kernel", "library", "op", "requires", "vertex"];

const TOOLS: [&str; 5] = ["clippy", "diagnostic", "miri", "rust_analyzer", "rustfmt"];

/// Whether an attribute whose path begins with `name` is the language's or a tool's.
pub fn is_built_in(name: &str) -> bool {
    BUILT_IN.split(' ').chain(TOOLS).any(|known| known == name)
}

impl Context {
    /// The context inside an item that has `attributes`.
    pub fn below(&self, attributes: &[Attribute]) -> Self {
        // What follows a derive may be its helper.
        let mut candidates = attributes.iter().map(Attribute::path).take_while(|path| !path.is_ident("derive"));
        let later = candidates.find(|path| {
            let name = &path.segments.last().expect("a path has a segment").ident;
            !is_built_in(&path.segments[0].ident.to_string()) && !OURS.iter().any(|ours| name == ours)
        });
        let later = later.map(|path| path.to_token_stream().to_string().replace(' ', ""));
        Self { later_macro: self.later_macro.clone().or(later), ..self.clone() }
    }

    /// Why no function in this context has a twin, if none has.
    pub fn refusal(&self) -> Option<String> {
        let name = self.later_macro.as_ref()?;
        Some(format!(
            "a kernel can't see what `#[{name}]` makes of this function; put it above Spirula's attribute, on the same item"
        ))
    }
}

/// The attributes of an item that holds functions or derives them.
pub fn of_container(item: &Item) -> &[Attribute] {
    match item {
        Item::Struct(it) => &it.attrs,
        Item::Enum(it) => &it.attrs,
        Item::Union(it) => &it.attrs,
        Item::Impl(it) => &it.attrs,
        Item::Trait(it) => &it.attrs,
        Item::Mod(it) => &it.attrs,
        _ => &[],
    }
}
