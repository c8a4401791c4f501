//! The items of a block, which hide the variables outside it wherever in the block they stand.

use super::Walker;
use crate::device::{inspect::has_tokens, names::generated};
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use spirula_syntax::LocalId;
use std::collections::HashSet;
use syn::*;

/// The imports of a block of which the macro can't tell whether they hide a variable.
pub struct Unsure<'a> {
    imports: Vec<&'a ItemUse>,
    first_local: LocalId,
    first_mention: usize,
}

impl Walker<'_> {
    /// Takes the variables that the items of `block` hide out of scope. A path that names a variable after all can't build.
    pub(super) fn enter_items<'a>(&mut self, block: &'a Block) -> Unsure<'a> {
        let mut imports = Vec::new();
        for statement in &block.stmts {
            match statement {
                Stmt::Item(
                    Item::Fn(ItemFn { sig: Signature { ident, .. }, .. })
                    | Item::Const(ItemConst { ident, .. })
                    | Item::Static(ItemStatic { ident, .. })
                    | Item::Struct(ItemStruct { ident, fields: Fields::Unit | Fields::Unnamed(_), .. }),
                ) => self.scopes.declare_item(ident, None),
                Stmt::Item(Item::Use(import)) => {
                    let root = Path { leading_colon: import.leading_colon, segments: Default::default() };
                    imports.extend((!self.enter_import(&import.tree, root, block)).then_some(import));
                }
                _ => {}
            }
        }
        Unsure { imports, first_local: self.scopes.local_count(), first_mention: self.scopes.mentions().len() }
    }

    /// Says whether each name that `tree` brings is known, and taken for a value.
    fn enter_import(&mut self, tree: &UseTree, mut path: Path, block: &Block) -> bool {
        match tree {
            UseTree::Path(UsePath { ident, tree, .. }) => {
                path.segments.push(ident.clone().into());
                self.enter_import(tree, path, block)
            }
            UseTree::Group(group) => {
                group.items.iter().filter(|tree| !self.enter_import(tree, path.clone(), block)).count() == 0
            }
            UseTree::Glob(_) => false,
            UseTree::Name(UseName { ident: own @ name })
            | UseTree::Rename(UseRename { ident: own, rename: name, .. }) => {
                let is_module = self.scopes.is_visible(name) && leads_a_path(block.to_token_stream(), name);
                if !is_module && own != "self" {
                    path.segments.push(own.clone().into());
                    self.scopes.declare_item(name, Some(path));
                }
                !is_module
            }
        }
    }

    /// Statements that build only if those imports hide no variable that the block was taken to use.
    pub(super) fn unhidden(&self, Unsure { imports, first_local, first_mention }: Unsure) -> TokenStream {
        let mut seen = HashSet::new();
        let mentions = self.scopes.mentions()[first_mention..].iter().filter(|_| !imports.is_empty());
        let outer = mentions.filter(|(_, local)| local.id < first_local && seen.insert(local.id));
        let names: Vec<&Ident> = outer.map(|(name, _)| name).collect();
        if names.is_empty() || self.context.is_library {
            return TokenStream::new();
        }
        let checks = names
            .iter()
            .map(|name| quote_spanned!(generated(name.span())=> let _: __k::TheVariableOfThisName = #name;));
        quote!({ #(let #names = __k::TheVariableOfThisName;)* { #(#imports)* #(#checks)* } };)
    }
}

/// Whether `name::` is among the `tokens`.
fn leads_a_path(tokens: TokenStream, name: &Ident) -> bool {
    has_tokens(tokens, &|rest| match rest {
        [TokenTree::Ident(word), TokenTree::Punct(first), TokenTree::Punct(second), ..] => {
            word == name && first.as_char() == ':' && second.as_char() == ':'
        }
        _ => false,
    })
}
