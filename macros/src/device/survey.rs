//! What the items of `#[device]` modules tell about the names in them.

use super::expand::objects::{is_dyn_compatible, may_be_parent};
use super::names::{Case, imported_names};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{visit::Visit, *};

/// Names that the enclosing modules declare.
#[derive(Clone, Default)]
pub struct Declared {
    /// They hide `core`'s of the same name, as do the types and the macros.
    pub traits: Vec<Ident>,
    pub types: Vec<Ident>,
    pub macros: Vec<Ident>,
    /// The traits whose twins are for types of any size: those of a slice, and in a copy those that are never `dyn`.
    pub unsized_traits: Vec<Ident>,
    /// The traits that a `dyn` may have as supertraits.
    pub parent_traits: Vec<Ident>,
    /// The functions that would be taken for constructors or constants.
    pub capitalised_functions: Vec<Ident>,
    /// What the innermost module imports from `core` or `std`.
    pub core_names: Vec<Ident>,
}

impl Declared {
    /// These names and those of `items`.
    pub fn with(&self, items: &[Item]) -> Self {
        let mut declared = Self { core_names: Vec::new(), ..self.clone() };
        for item in items {
            match item {
                Item::Trait(declaration) => declared.traits.push(declaration.ident.clone()),
                Item::Impl(ItemImpl { trait_: Some((path, _)), self_ty, .. })
                    if matches!(**self_ty, Type::Slice(_)) =>
                {
                    declared.unsized_traits.extend(path.segments.last().map(|last| last.ident.clone()));
                }
                Item::Use(ItemUse { tree: tree @ UseTree::Path(UsePath { ident, .. }), .. })
                    if ident == "core" || ident == "std" =>
                {
                    declared.core_names.extend(imported_names(tree));
                }
                Item::Use(import) => declared.types.extend(imported_names(&import.tree)),
                Item::Struct(ItemStruct { ident, .. })
                | Item::Enum(ItemEnum { ident, .. })
                | Item::Union(ItemUnion { ident, .. })
                | Item::Type(ItemType { ident, .. }) => declared.types.push(ident.clone()),
                Item::Macro(definition) => declared.macros.extend(definition.ident.clone()),
                _ => {}
            }
        }
        declared.add_parent_traits(items.iter());
        let mut capitals = Capitals::default();
        items.iter().for_each(|item| capitals.visit_item(item));
        declared.capitalised_functions.extend(capitals.only_functions());
        declared
    }

    /// The names that hold in every module of a copy, which is made of `items`.
    pub fn of_copy(items: &[&Item]) -> Self {
        let mut declared = Self::default();
        let mut capitals = Capitals::default();
        let mut objects = Objects::default();
        for item in items {
            declared.traits.extend(if let Item::Trait(it) = item { Some(it.ident.clone()) } else { None });
            capitals.visit_item(item);
            objects.visit_item(item);
        }
        declared.capitalised_functions = capitals.only_functions().collect();
        // A `dyn` needs the twins of its supertraits too.
        let declarations = items.iter().filter_map(|item| if let Item::Trait(it) = item { Some(it) } else { None });
        let mut next = 0;
        while let Some(&name) = objects.0.get(next) {
            declarations.clone().filter(|it| it.ident == *name).for_each(|it| objects.add(&it.supertraits));
            next += 1;
        }
        declared.unsized_traits = declared.traits.iter().filter(|name| !objects.0.contains(name)).cloned().collect();
        declared.add_parent_traits(items.iter().copied());
        declared
    }

    fn add_parent_traits<'a>(&mut self, items: impl Iterator<Item = &'a Item>) {
        let mut waiting =
            Vec::from_iter(items.filter_map(|item| if let Item::Trait(it) = item { Some(it) } else { None }));
        // A trait hides an outer one of its name.
        self.parent_traits.retain(|name| waiting.iter().all(|it| it.ident != *name));
        waiting.retain(|it| may_be_parent(it) && !self.unsized_traits.contains(&it.ident));
        while let Some(at) = waiting.iter().position(|it| is_dyn_compatible(it, &self.parent_traits)) {
            self.parent_traits.push(waiting.swap_remove(at).ident.clone());
        }
    }

    fn lists(&mut self) -> [&mut Vec<Ident>; 7] {
        let Self { traits, types, macros, unsized_traits, parent_traits, capitalised_functions, core_names } = self;
        [traits, types, macros, unsized_traits, parent_traits, capitalised_functions, core_names]
    }
}

impl ToTokens for Declared {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.clone().lists().map(|names| quote!([#(#names)*])));
    }
}

impl Parse for Declared {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut declared = Self::default();
        for list in declared.lists() {
            let names;
            bracketed!(names in input);
            while !names.is_empty() {
                list.push(names.call(<Ident as ext::IdentExt>::parse_any)?);
            }
        }
        Ok(declared)
    }
}

/// The values with capitalised names, at any depth.
#[derive(Default)]
struct Capitals<'a> {
    functions: Vec<&'a Ident>,
    others: Vec<&'a Ident>,
}

impl Capitals<'_> {
    fn only_functions(&self) -> impl Iterator<Item = Ident> {
        self.functions.iter().filter(|name| !self.others.contains(name)).map(|&name| name.clone())
    }
}

impl<'a> Visit<'a> for Capitals<'a> {
    fn visit_signature(&mut self, signature: &'a Signature) {
        self.functions.extend((Case::of(&signature.ident) != Case::Lower).then_some(&signature.ident));
    }

    fn visit_item_struct(&mut self, data: &'a ItemStruct) {
        self.others.push(&data.ident);
    }

    fn visit_variant(&mut self, variant: &'a Variant) {
        self.others.push(&variant.ident);
    }

    fn visit_item_const(&mut self, constant: &'a ItemConst) {
        self.others.push(&constant.ident);
    }

    fn visit_impl_item_const(&mut self, constant: &'a ImplItemConst) {
        self.others.push(&constant.ident);
    }

    fn visit_expr(&mut self, _: &'a Expr) {}
}

/// The traits that are used as `dyn`.
#[derive(Default)]
struct Objects<'a>(Vec<&'a Ident>);

impl<'a> Objects<'a> {
    fn add(&mut self, bounds: impl IntoIterator<Item = &'a TypeParamBound>) {
        for bound in bounds {
            let TypeParamBound::Trait(bound) = bound else { continue };
            let name = bound.path.segments.last().map(|last| &last.ident).filter(|name| !self.0.contains(name));
            self.0.extend(name);
        }
    }
}

impl<'a> Visit<'a> for Objects<'a> {
    fn visit_type_trait_object(&mut self, object: &'a TypeTraitObject) {
        self.add(&object.bounds);
    }
}
