//! What the user's code could lead to in a copy, going by names alone. That may be too much, but not too little.

use super::words::Wanted;
use crate::device::{expand::traits, inspect::last_name};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::collections::{BTreeSet, HashSet};
use syn::{ext::IdentExt, *};

#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    types: HashSet<String>,
    traits: HashSet<String>,
}

/// Some code, which mentions names once all of those that it `needs` are reached.
struct Node {
    needs: Vec<String>,
    mentions: Mentions,
}

#[derive(Default)]
struct Mentions {
    all: HashSet<String>,
    /// Those in code that a kernel may run. A constant is evaluated by rustc, and formatting is done on the host.
    by_kernels: HashSet<String>,
}

pub struct Reached<'a> {
    graph: &'a Graph,
    on_host: HashSet<&'a str>,
    by_kernels: HashSet<&'a str>,
}

impl Graph {
    pub fn of(items: &[Item]) -> Self {
        let mut graph = Self::default();
        let items = at_any_depth(items);
        for item in &items {
            match item {
                Item::Struct(ItemStruct { ident, .. }) | Item::Enum(ItemEnum { ident, .. }) => {
                    graph.types.insert(name(ident))
                }
                Item::Trait(declaration) => graph.traits.insert(name(&declaration.ident)),
                _ => continue,
            };
        }
        items.into_iter().for_each(|item| graph.add(item));
        graph
    }

    fn node(&mut self, needs: impl IntoIterator<Item = String>, code: impl ToTokens, may_run: bool) {
        let mut mentions = Mentions::default();
        mentions.add(code.into_token_stream(), may_run, &self.types);
        self.nodes.push(Node { needs: needs.into_iter().collect(), mentions });
    }

    fn add(&mut self, item: &Item) {
        match item {
            Item::Fn(ItemFn { sig: Signature { ident, .. }, .. })
            | Item::Struct(ItemStruct { ident, .. })
            | Item::Enum(ItemEnum { ident, .. })
            | Item::Union(ItemUnion { ident, .. })
            | Item::Type(ItemType { ident, .. })
            | Item::Const(ItemConst { ident, .. }) => self.node([name(ident)], item, true),
            Item::Static(ItemStatic { ident, .. }) => self.node([name(ident)], item, false),
            Item::Use(import) => self.node(
                crate::device::names::imported_names(&import.tree).iter().map(name),
                Renamed(&import.tree),
                true,
            ),
            Item::Trait(declaration) => {
                for member in &declaration.items {
                    self.node(
                        if let TraitItem::Fn(it) = member { Some(name(&it.sig.ident)) } else { None },
                        member,
                        true,
                    );
                }
            }
            Item::Impl(block) => {
                let ty = &block.self_ty;
                let is_for_host = !self.is_called_by_name(block)
                    && block.trait_.as_ref().is_some_and(|(path, _)| traits::is_for_host(&last_name(path)));
                for member in &block.items {
                    let own_name = match member {
                        ImplItem::Fn(ImplItemFn { sig: Signature { ident, .. }, .. })
                        | ImplItem::Const(ImplItemConst { ident, .. }) => Some(name(ident)),
                        _ => None,
                    };
                    let needs = own_name.filter(|_| self.is_called_by_name(block)).into_iter().chain(self.owner(block));
                    self.node(needs, quote!(#ty #member), !is_for_host);
                }
            }
            _ => {}
        }
    }

    /// An operator or the library may call the methods of `core`'s traits.
    fn is_called_by_name(&self, block: &ItemImpl) -> bool {
        let last = block.trait_.as_ref().and_then(|(path, _)| path.segments.last());
        last.is_none_or(|last| self.traits.contains(&name(&last.ident)))
    }

    /// A type of the copy's own without which `block` is of no use.
    fn owner(&self, block: &ItemImpl) -> Option<String> {
        let mut words = Mentions::default();
        let (ty, path) = (&block.self_ty, block.trait_.as_ref().map(|(path, _)| path));
        words.add(quote!(#ty #path), false, &self.types);
        words.by_kernels.into_iter().min()
    }

    /// All that can make a difference, in order.
    pub fn names(&self) -> Vec<&str> {
        let names = self.nodes.iter().flat_map(|node| &node.needs).map(String::as_str);
        BTreeSet::from_iter(names).into_iter().collect()
    }

    pub fn reached(&self, wanted: &Wanted) -> Reached<'_> {
        let on_host = self.closure(wanted, |mentions| &mentions.all);
        Reached { graph: self, on_host, by_kernels: self.closure(wanted, |mentions| &mentions.by_kernels) }
    }

    fn closure(&self, wanted: &Wanted, followed: fn(&Mentions) -> &HashSet<String>) -> HashSet<&str> {
        let mut names: HashSet<&str> = self.names().into_iter().filter(|name| wanted.has(name)).collect();
        let mut waiting: Vec<&Node> = self.nodes.iter().collect();
        loop {
            let is_ready = |node: &mut &Node| node.needs.iter().all(|name| names.contains(name.as_str()));
            let ready: Vec<&Node> = waiting.extract_if(.., is_ready).collect();
            if ready.is_empty() {
                return names;
            }
            names.extend(ready.iter().flat_map(|node| followed(&node.mentions)).map(String::as_str));
        }
    }
}

/// Who may call a function.
#[derive(PartialEq)]
pub enum Callers {
    None,
    Host,
    Kernels,
}

impl Reached<'_> {
    /// Those of `function`, which is in `block` if it is a method.
    pub fn callers(&self, function: &Ident, block: Option<&ItemImpl>) -> Callers {
        let own = block.is_none_or(|block| self.is_called_by_name(block)).then(|| name(function));
        let needs: Vec<String> = own.into_iter().chain(block.and_then(|block| self.graph.owner(block))).collect();
        match [&self.by_kernels, &self.on_host].map(|names| needs.iter().all(|name| names.contains(name.as_str()))) {
            [true, _] => Callers::Kernels,
            [_, true] => Callers::Host,
            _ => Callers::None,
        }
    }

    /// Whether a kernel may have a value of the type `ident`.
    pub fn is_held(&self, ident: &Ident) -> bool {
        self.by_kernels.contains(name(ident).as_str())
    }

    pub fn is_called_by_name(&self, block: &ItemImpl) -> bool {
        self.graph.is_called_by_name(block)
    }
}

/// The name that an import has at its source, if it renames.
struct Renamed<'a>(&'a UseTree);

impl ToTokens for Renamed<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self.0 {
            UseTree::Path(path) => Self(&path.tree).to_tokens(tokens),
            UseTree::Rename(renamed) => renamed.ident.to_tokens(tokens),
            _ => {}
        }
    }
}

/// `items`, with those of each module in its place.
pub fn at_any_depth(items: &[Item]) -> Vec<&Item> {
    let each = |item| match item {
        &Item::Mod(ItemMod { content: Some((_, ref inner)), .. }) => at_any_depth(inner),
        other => vec![other],
    };
    items.iter().flat_map(each).collect()
}

fn name(word: &Ident) -> String {
    word.unraw().to_string()
}

impl Mentions {
    /// A kernel may hold a value of any of the `types`, wherever it is named.
    fn add(&mut self, tokens: TokenStream, may_run: bool, types: &HashSet<String>) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let is_punct = |token: &TokenTree, wanted| matches!(token, TokenTree::Punct(it) if it.as_char() == wanted);
        let is_const = |token: &TokenTree| matches!(token, TokenTree::Ident(word) if word == "const");
        let mut is_in_constant = false;
        for (index, token) in tokens.iter().enumerate() {
            // These stand before the `const` of a parameter or a pointer.
            let is_item = index == 0 || ![',', '<', '*', '&'].iter().any(|&it| is_punct(&tokens[index - 1], it));
            let follows_name = matches!(tokens[index..], [_, TokenTree::Ident(_), TokenTree::Punct(ref it), ..] if it.as_char() == ':' && it.spacing() == Spacing::Alone);
            is_in_constant |= is_item && is_const(token) && follows_name;
            is_in_constant &= !is_punct(token, ';');
            match token {
                TokenTree::Ident(word) => {
                    let word = name(word);
                    self.by_kernels.extend((may_run && !is_in_constant || types.contains(&word)).then(|| word.clone()));
                    self.all.insert(word);
                }
                TokenTree::Group(group) => {
                    let is_block = group.delimiter() == Delimiter::Brace && index > 0 && is_const(&tokens[index - 1]);
                    self.add(group.stream(), may_run && !is_in_constant && !is_block, types);
                }
                _ => {}
            }
        }
    }
}
