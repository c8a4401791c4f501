//! Takes out of a copy what its conditions removed, and splits its items, so that one that fails takes no other with it.

use crate::device::{names::imported_names, parse::conditions};
use syn::{visit::Visit, visit_mut::VisitMut, *};

pub fn tidy(items: &mut Vec<Item>) {
    for mut item in std::mem::take(items) {
        Rewritten { is_inside: false }.visit_item_mut(&mut item);
        if let Item::Mod(ItemMod { content: Some((_, inner)), .. }) = &mut item {
            tidy(inner);
        } else if !without_removed(&mut item) {
            continue;
        }
        match item {
            Item::Impl(mut block) if block.trait_.is_none() => {
                let members = std::mem::take(&mut block.items).into_iter();
                items.extend(members.map(|member| Item::Impl(ItemImpl { items: vec![member], ..block.clone() })));
            }
            other => items.push(other),
        }
    }
}

/// Has each function under a procedural macro fail to build, and so be refused.
struct Rewritten {
    is_inside: bool,
}

impl Rewritten {
    fn enter(&self, attributes: &mut Vec<Attribute>) -> Self {
        let marks = attributes.extract_if(.., |attribute| attribute.path().is_ident("rewritten"));
        Self { is_inside: marks.count() > 0 || self.is_inside }
    }
}

macro_rules! under_marks {
    ($($visit:ident $node:ident)*) => {$(
        fn $visit(&mut self, node: &mut $node) {
            visit_mut::$visit(&mut self.enter(&mut node.attrs), node);
        }
    )*};
}

impl VisitMut for Rewritten {
    under_marks! {
        visit_item_fn_mut ItemFn visit_impl_item_fn_mut ImplItemFn visit_trait_item_fn_mut TraitItemFn
        visit_item_impl_mut ItemImpl visit_item_trait_mut ItemTrait visit_item_mod_mut ItemMod
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        if self.is_inside {
            block.stmts.insert(0, parse_quote!(::core::compile_error!("it is under a procedural macro");));
        }
        visit_mut::visit_block_mut(&mut Self { is_inside: false }, block);
    }
}

fn is_removed(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident("cfg"))
}

/// Says whether the item itself stays.
fn without_removed(item: &mut Item) -> bool {
    struct Finder(bool);
    impl Visit<'_> for Finder {
        fn visit_attribute(&mut self, attribute: &Attribute) {
            self.0 |= attribute.path().is_ident("cfg");
        }
    }
    let mut finder = Finder(false);
    finder.visit_item(item);
    if !finder.0 {
        return true;
    }
    macro_rules! retain {
        ($items:expr, $kind:ident) => {
            $items.retain(|item| match item {
                $kind::Const(it) => !is_removed(&it.attrs),
                $kind::Fn(it) => !is_removed(&it.attrs),
                $kind::Type(it) => !is_removed(&it.attrs),
                _ => true,
            })
        };
    }
    match item {
        Item::Impl(block) => retain!(block.items, ImplItem),
        Item::Trait(block) => retain!(block.items, TraitItem),
        _ => {}
    }
    conditions::remove(item, quote::quote!(any()));
    let own = |input: parse::ParseStream| {
        Ok((input.call(Attribute::parse_outer)?, input.parse::<proc_macro2::TokenStream>()?))
    };
    !parse::Parser::parse2(own, quote::quote!(#item)).is_ok_and(|(attributes, _)| is_removed(&attributes))
}

/// Splits each import into one for each name, and drops those of macros, which have been expanded.
pub fn without_imports_of(items: &mut Vec<Item>, is_macro: &dyn Fn(&str) -> bool) {
    let mut others = Names::default();
    items.iter().for_each(|item| others.visit_item(item));
    split_imports(items, &|name| is_macro(&name.to_string()) && !others.0.contains(name));
}

fn split_imports(items: &mut Vec<Item>, is_dropped: &dyn Fn(&Ident) -> bool) {
    for mut item in std::mem::take(items) {
        match &mut item {
            Item::Mod(ItemMod { content: Some((_, inner)), .. }) => split_imports(inner, is_dropped),
            Item::Use(import) => {
                let trees =
                    leaves(&import.tree).into_iter().filter(|tree| !imported_names(tree).iter().any(is_dropped));
                items.extend(trees.map(|tree| Item::Use(ItemUse { tree, ..import.clone() })));
                continue;
            }
            _ => {}
        }
        items.push(item);
    }
}

fn leaves(tree: &UseTree) -> Vec<UseTree> {
    match tree {
        UseTree::Path(path) => leaves(&path.tree)
            .into_iter()
            .map(|tree| UseTree::Path(UsePath { tree: tree.into(), ..path.clone() }))
            .collect(),
        UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
        UseTree::Name(UseName { ident }) | UseTree::Rename(UseRename { ident, .. }) if ident == "self" => {
            vec![parse_quote!({ #tree })]
        }
        _ => vec![tree.clone()],
    }
}

/// The functions and modules, which often share a name with a macro.
#[derive(Default)]
struct Names(Vec<Ident>);

impl Visit<'_> for Names {
    fn visit_item_fn(&mut self, function: &ItemFn) {
        self.0.push(function.sig.ident.clone());
    }

    fn visit_item_mod(&mut self, module: &ItemMod) {
        self.0.push(module.ident.clone());
        visit::visit_item_mod(self, module);
    }

    fn visit_item_impl(&mut self, _: &ItemImpl) {}
}
