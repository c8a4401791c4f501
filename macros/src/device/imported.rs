//! What `import!` tells the expansion of an item of its copy.

use super::{bounds::TwinBounds, context::Context, inspect::last_name, position::Position, survey::Declared};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use syn::{ext::IdentExt, visit_mut::VisitMut, *};

/// What becomes of the twins of one item, by the names of its functions.
#[derive(Clone, Default)]
pub struct Choices {
    left_out: HashSet<String>,
    refused: HashMap<String, Refusal>,
    /// Whether no kernel can reach any.
    pub is_unused: bool,
}

/// Where an item stands in a copy.
#[derive(Clone)]
pub struct InCopy {
    /// How many of its modules the item is in.
    pub depth: usize,
    /// The names of all its inherent functions.
    pub methods: Rc<[String]>,
    /// Those of its free functions.
    pub functions: Rc<HashSet<Ident>>,
    pub dialect: Dialect,
}

/// What sets the meaning of a crate's code apart from that of its copy.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub edition: u16,
    pub lacks_std: bool,
}

/// Why kernels can't have a function. As tokens it is the description of one.
#[derive(Clone)]
pub struct Refusal {
    span: Span,
    reason: String,
}

impl Refusal {
    pub fn at(span: Span, reason: String) -> Self {
        Self { span, reason }
    }
}

impl ToTokens for Refusal {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Position { file, line, column } = Position::of(self.span);
        let reason = &self.reason;
        tokens.extend(quote!(__k::Function::refused(#reason).at(#file, #line, #column)));
    }
}

impl Choices {
    /// Gives a function no twin, or one with only a `refusal` if its trait demands one.
    pub fn leave_out(&mut self, name: String, refusal: Option<Refusal>) {
        match refusal {
            Some(refusal) => _ = self.refuse(name, refusal),
            None => _ = self.left_out.insert(name),
        }
    }

    /// Says whether that is new.
    pub fn refuse(&mut self, name: String, refusal: Refusal) -> bool {
        !self.refused.contains_key(&name) && self.refused.insert(name, refusal).is_none()
    }
}

impl Context {
    /// That of a whole copy. Its traits and functions are known in all of its modules.
    pub fn of_copy(items: &[&Item]) -> Self {
        let inherent = items.iter().filter_map(|item| if let Item::Impl(block) = item { Some(block) } else { None });
        let methods = inherent.filter(|block| block.trait_.is_none()).flat_map(super::expand::traits::methods);
        let methods = methods.map(|method| method.sig.ident.unraw().to_string()).collect();
        let functions =
            items.iter().filter_map(|item| if let Item::Fn(it) = item { Some(it.sig.ident.clone()) } else { None });
        let functions = Rc::new(functions.collect());
        let copy = InCopy { depth: 0, methods, functions, dialect: Dialect { edition: 2024, lacks_std: false } };
        Self { declared: Declared::of_copy(items).into(), copy: Some(copy), ..Self::default() }
    }

    pub fn in_inner_module(&self) -> Self {
        Self { copy: self.copy.clone().map(|copy| InCopy { depth: copy.depth + 1, ..copy }), ..self.clone() }
    }

    pub fn in_dialect(&self, dialect: Dialect) -> Self {
        Self { copy: self.copy.clone().map(|copy| InCopy { dialect, ..copy }), ..self.clone() }
    }

    pub(super) fn dialect(&self) -> Dialect {
        let edition = if self.is_library { 2024 } else { crate::invocation::CRATE.edition };
        self.copy
            .as_ref()
            .filter(|_| !self.is_library)
            .map_or(Dialect { edition, lacks_std: false }, |copy| copy.dialect)
    }

    /// What `expand` gives under `choices`, unless it finds a mistake.
    pub fn choosing(&self, choices: Choices, expand: impl FnOnce(&Self) -> Result<TokenStream>) -> Option<TokenStream> {
        let context = Self { choices: choices.into(), errors: Rc::default(), ..self.clone() };
        expand(&context).ok().filter(|_| context.errors.borrow().is_empty())
    }

    /// Gives real code the bounds that the impls of the copy's traits gain, since it may need those impls.
    pub fn add_real_bounds(&self, item: &mut Item) {
        let mut bounds = TwinBounds(self);
        match item {
            Item::Fn(function) => bounds.visit_generics_mut(&mut function.sig.generics),
            // A `Drop` may ask no more than its type, and a `Clone` no more than a derived `Copy` gives.
            Item::Impl(ItemImpl { trait_: Some((path, _)), .. }) if ["Drop", "Clone"].contains(&&*last_name(path)) => {}
            Item::Impl(block) => {
                bounds.visit_generics_mut(&mut block.generics);
            }
            _ => {}
        }
    }

    /// Whether the bare `name` of a function is surely none of `core`'s, which saves a search for its twin.
    pub(super) fn is_own_function(&self, name: &Ident) -> bool {
        let is_of_core =
            self.declared.core_names.contains(name) || ["drop", "size_of", "align_of"].iter().any(|it| name == it);
        // The library writes those of `core` with their modules.
        self.is_in_spirula || !is_of_core && self.copy.as_ref().is_some_and(|copy| copy.functions.contains(name))
    }

    pub(super) fn leaves_out(&self, function: &Ident) -> bool {
        self.choices.left_out.contains(&function.to_string())
    }

    pub(super) fn refusal_of(&self, function: &Ident) -> Option<&Refusal> {
        self.choices.refused.get(&function.to_string())
    }

    pub(super) fn is_unused(&self) -> bool {
        self.choices.is_unused
    }
}

/// A body in the expansion of an item, by its function's name. As tokens it is a note at the start of that body.
pub enum Part {
    Real(String),
    Twin(String),
}

impl ToTokens for Part {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Real(name) => quote!(#![allow(__real = #name)]),
            Self::Twin(name) => quote!(#![allow(__twin = #name)]),
        });
    }
}

impl Part {
    pub fn note_real_bodies(item: &mut Item) {
        struct Noter;
        impl Noter {
            fn note(attributes: &mut Vec<Attribute>, signature: &Signature) {
                let note = Part::Real(signature.ident.to_string());
                attributes.extend(parse::Parser::parse2(Attribute::parse_inner, quote!(#note)).unwrap_or_default());
            }
        }
        impl VisitMut for Noter {
            fn visit_item_fn_mut(&mut self, function: &mut ItemFn) {
                Self::note(&mut function.attrs, &function.sig);
            }

            fn visit_impl_item_fn_mut(&mut self, method: &mut ImplItemFn) {
                Self::note(&mut method.attrs, &method.sig);
            }

            fn visit_trait_item_fn_mut(&mut self, method: &mut TraitItemFn) {
                Self::note(&mut method.attrs, &method.sig);
            }
        }
        Noter.visit_item_mut(item);
    }

    /// The note that `tokens` begin with, and the rest.
    pub fn split_from(tokens: &[TokenTree]) -> (Option<Self>, &[TokenTree]) {
        let [TokenTree::Punct(pound), TokenTree::Punct(_), TokenTree::Group(note), rest @ ..] = tokens else {
            return (None, tokens);
        };
        let pair = (pound.as_char() == '#').then(|| parse2::<MetaList>(note.stream()).ok()?.parse_args().ok());
        match pair.flatten() {
            Some(MetaNameValue { path, value: Expr::Lit(ExprLit { lit: Lit::Str(name), .. }), .. }) => {
                let part = if path.is_ident("__real") { Self::Real } else { Self::Twin };
                (Some(part(name.value())), rest)
            }
            _ => (None, tokens),
        }
    }
}
