//! What the items of `#[device]` modules tell about the names in them.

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
                | Item::Type(ItemType { ident, .. }) => declared.types.push(ident.clone()),
                Item::Macro(definition) => declared.macros.extend(definition.ident.clone()),
                _ => {}
            }
        }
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
        declared.unsized_traits = declared.traits.iter().filter(|name| !objects.0.contains(name)).cloned().collect();
        declared
    }

    fn lists(&mut self) -> [&mut Vec<Ident>; 6] {
        let Self { traits, types, macros, unsized_traits, capitalised_functions, core_names } = self;
        [traits, types, macros, unsized_traits, capitalised_functions, core_names]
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

impl<'a> Visit<'a> for Objects<'a> {
    fn visit_type_trait_object(&mut self, object: &'a TypeTraitObject) {
        for bound in &object.bounds {
            let TypeParamBound::Trait(bound) = bound else { continue };
            self.0.extend(bound.path.segments.last().map(|last| &last.ident));
        }
    }
}
