//! What the macros write for rust-analyzer, which builds nothing and so needs no twins.
//!
//! It answers for every copy of a token, and lists the hidden names of the user's own crate. So it gets the user's
//! code once, followed by an outline of what host code needs for its types.
//!
//! To complete a name, it expands a macro with and without a marker at the cursor, and expects the cursor at the same
//! offset in both. Only one of the two may parse, so nothing that depends on parsing comes before the user's code.

use crate::device::expand::{data, item, marked_macro};
use crate::device::{Context, names, parse::conditions};
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::{env, sync::LazyLock};
use syn::{ext::IdentExt, parse::Parser, visit_mut::VisitMut, *};

/// Whether rust-analyzer is expanding this macro. Its `cfg` would make rustc read both expansions, and warn of it.
pub fn is_running() -> bool {
    static IS_RUNNING: LazyLock<bool> = LazyLock::new(|| {
        env::current_exe().is_ok_and(|it| it.file_stem().is_some_and(|name| name == "rust-analyzer-proc-macro-srv"))
    });
    *IS_RUNNING
}

/// `#[device]`. The attributes on fields and loops stay, since rust-analyzer ignores them.
pub fn device(input: TokenStream) -> TokenStream {
    match parse2(input.clone()) {
        Ok(Item::Macro(call)) if call.mac.path.is_ident(marked_macro::GENERATED) => {
            marked_macro::generated_items(&call.mac).unwrap_or(call.mac.tokens)
        }
        Ok(Item::Macro(definition)) if definition.ident.is_some() => marked_macro::anywhere(definition),
        Ok(Item::Mod(mut module)) => {
            mark_module(&mut module);
            module.into_token_stream()
        }
        Ok(item) => [input, impls(&Context::default(), &item)].into_iter().collect(),
        Err(_) => input,
    }
}

fn mark_module(module: &mut ItemMod) {
    let Some((_, items)) = &mut module.content else { return };
    let called_for_items = marked_macro::called_for_items(items);
    let mut added = TokenStream::new();
    for item in items.iter_mut() {
        match item {
            Item::Macro(definition @ ItemMacro { ident: Some(_), .. }) if !item::has_own_macro(&definition.attrs) => {
                let is_called = definition.ident.iter().any(|name| called_for_items.contains(name));
                *item = Item::Verbatim(marked_macro::in_module(definition.clone(), is_called));
            }
            Item::Mod(inner) if !item::has_own_macro(&inner.attrs) => mark_module(inner),
            other => added.extend(impls(&Context::default(), other)),
        }
    }
    items.push(Item::Verbatim(added));
}

/// The impls that let a launch take `item`, if it is a struct or an enum.
pub fn impls(context: &Context, item: &Item) -> TokenStream {
    let input = match item {
        Item::Struct(data) if !item::has_own_macro(&data.attrs) => data.clone().into(),
        Item::Enum(data) if !item::has_own_macro(&data.attrs) => data.clone().into(),
        _ => return TokenStream::new(),
    };
    data::impls(context, &input).map(outline).unwrap_or_default()
}

/// `#[kernel]` or a shader's attribute, which `expand` is. It gets no body, so `launch` outlasts a syntax error there.
pub fn entry_point(input: TokenStream, expand: impl Fn(TokenStream) -> TokenStream) -> TokenStream {
    let mut signature: Vec<_> = input.clone().into_iter().collect();
    if let Some(TokenTree::Group(body)) = signature.last_mut() {
        *body = Group::new(Delimiter::Brace, TokenStream::new());
    }
    let signature: TokenStream = signature.into_iter().collect();
    match parse2(signature.clone()) {
        // A `#[cfg]` on a parameter gives two copies, and the one that holds comes back here.
        Ok(item) if conditions::split(&item, quote!()).is_some() => expand(input),
        Ok(Item::Fn(_)) => [input, outline(expand(signature))].into_iter().collect(),
        _ => input,
    }
}

/// The types, impls and errors among `generated`, without bodies or hidden methods.
fn outline(generated: TokenStream) -> TokenStream {
    let Ok(mut file) = parse2::<File>(generated) else { return TokenStream::new() };
    file.items.retain(|item| !matches!(item, Item::Fn(_) | Item::Use(_)));
    Outline.visit_file_mut(&mut file);
    file.into_token_stream()
}

struct Outline;

impl VisitMut for Outline {
    fn visit_item_impl_mut(&mut self, block: &mut ItemImpl) {
        let is_hidden = |name: &Ident| name.to_string().starts_with("__") || *name == names::free_twin(name.span());
        if block.trait_.is_none() {
            block.items.retain(|item| !matches!(item, ImplItem::Fn(method) if is_hidden(&method.sig.ident)));
        }
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_impl_item_fn_mut(&mut self, method: &mut ImplItemFn) {
        method.block = parse_quote!({ loop {} });
        self.visit_signature_mut(&mut method.sig);
    }

    fn visit_impl_item_const_mut(&mut self, constant: &mut ImplItemConst) {
        constant.expr = parse_quote!(loop {});
    }

    /// This is a method that depends on a feature.
    fn visit_impl_item_macro_mut(&mut self, call: &mut ImplItemMacro) {
        if let Ok(mut method) = call.mac.parse_body() {
            self.visit_impl_item_fn_mut(&mut method);
            call.mac.tokens = method.into_token_stream();
        }
    }

    /// Host code names a struct and its fields, so these lead to the user's.
    fn visit_item_struct_mut(&mut self, _: &mut ItemStruct) {}

    /// An error stays where it is.
    fn visit_item_macro_mut(&mut self, _: &mut ItemMacro) {}

    fn visit_ident_mut(&mut self, name: &mut Ident) {
        name.set_span(name.span().located_at(Span::call_site()));
    }
}

/// `tokens` without the marker of a completion.
pub fn without_marker(tokens: TokenStream) -> TokenStream {
    const MARKER: &str = "raCompletionMarker";
    let each = |token| match token {
        TokenTree::Group(group) => Some(map_group(&group, without_marker)),
        TokenTree::Ident(word) if word.to_string().contains(MARKER) => {
            let mut typed = Ident::parse_any.parse_str(&word.to_string().replace(MARKER, "")).ok()?;
            typed.set_span(word.span());
            Some(typed.into())
        }
        other => Some(other),
    };
    tokens.into_iter().filter_map(each).collect()
}

/// `tokens` with a name after each `.` that still waits for one. rust-analyzer does this itself only for an attribute.
pub fn with_missing_names(tokens: TokenStream) -> TokenStream {
    let is_any_of =
        |token: &TokenTree, marks: &str| matches!(token, TokenTree::Punct(it) if marks.contains(it.as_char()));
    let mut tokens = tokens.into_iter().peekable();
    let mut whole = Vec::new();
    while let Some(token) = tokens.next() {
        let is_open = is_any_of(&token, ".")
            && whole.last().is_some_and(|before| !is_any_of(before, "."))
            && tokens.peek().is_none_or(|next| is_any_of(next, ",;"));
        whole.push(if let TokenTree::Group(group) = &token { map_group(group, with_missing_names) } else { token });
        whole.extend(is_open.then(|| Ident::new("missing", Span::call_site()).into()));
    }
    whole.into_iter().collect()
}

fn map_group(group: &Group, map: fn(TokenStream) -> TokenStream) -> TokenTree {
    let mut mapped = Group::new(group.delimiter(), map(group.stream()));
    mapped.set_span(group.span());
    mapped.into()
}
