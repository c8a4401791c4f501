//! The items of a copy, each as far marked as it can be.

use super::load::Loaded;
use super::printer::Printed;
use super::reach::{Callers, Reached, at_any_depth};
use super::type_level::{counts_with_types, has_function_of_types};
use crate::device::expand::{item, module, namesakes};
use crate::device::imported::{Choices, Dialect, Part, Refusal};
use crate::device::{Context, inspect::find_type, inspect::has_tokens, names::imported_names, position::Position};
use crate::editor;
use crate::root::KERNEL;
use proc_macro2::TokenTree;
use quote::{ToTokens, quote};
use std::collections::{HashMap, HashSet};
use syn::{visit::Visit, *};

pub struct Copy {
    pub pieces: Vec<Piece>,
    /// That of each dependency, by the name of its module.
    dialects: HashMap<String, Dialect>,
}

pub enum Piece {
    /// What can't fail, such as the start or the end of a module.
    Text(String),
    Unit(Box<Unit>),
}

/// An item that is no module.
pub struct Unit {
    item: Item,
    context: Context,
    choices: Choices,
    level: Level,
    stubbed: HashSet<String>,
    printed: Option<Printed>,
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Marked,
    Plain,
    Removed,
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Crate,
    /// The module that holds one for each dependency.
    Dependencies,
    TypeLevelCrate,
}

impl Copy {
    pub fn new(Loaded { items, dialects }: Loaded, reached: &Reached) -> Self {
        let context = Context::of_copy(&at_any_depth(&items)).in_dialect(dialects[0].1);
        let brand = quote!(enum __Brand {} unsafe impl #KERNEL::Brand for __Brand {});
        let mut copy = Self { pieces: vec![Piece::Text(brand.to_string())], dialects: dialects.into_iter().collect() };
        copy.add(&context, items, reached, Within::Crate);
        copy
    }

    fn add(&mut self, context: &Context, mut items: Vec<Item>, reached: &Reached, within: Within) {
        namesakes::arrange(&mut items, |name| reached.callers(name, None) == Callers::Kernels);
        let context = module::inside(context, &items);
        for item in items {
            let Item::Mod(ItemMod { attrs, vis, ident, content: Some((_, inner)), .. }) = item else {
                self.pieces.push(Piece::Unit(Unit::new(item, context.clone(), reached, within).into()));
                continue;
            };
            self.pieces.push(Piece::Text(format!("{} {{", quote!(#(#attrs)* #vis mod #ident))));
            let dialect = self.dialects.get(&ident.to_string()).filter(|_| within == Within::Dependencies);
            let context = dialect.map_or_else(|| context.clone(), |&dialect| context.in_dialect(dialect));
            let within = match within {
                Within::Crate if ident == super::DEPENDENCIES => Within::Dependencies,
                Within::Dependencies if counts_with_types(&inner) => Within::TypeLevelCrate,
                Within::Dependencies => Within::Crate,
                same => same,
            };
            self.add(&context.in_inner_module(), inner, reached, within);
            self.pieces.push(Piece::Text("}".into()));
        }
    }

    /// Gives up what names a constant or an import that was removed, since the name might now mean something else.
    pub fn spread_removals(&mut self) {
        // The module of each piece, by the index of its start.
        let mut open = vec![0];
        let mut modules = Vec::new();
        let mut lost: Vec<(Option<usize>, Ident)> = Vec::new();
        for (index, piece) in self.pieces.iter().enumerate().skip(1) {
            match piece {
                Piece::Text(text) if text == "}" => _ = open.pop(),
                Piece::Text(_) => open.push(index),
                Piece::Unit(unit) => match &unit.item {
                    _ if unit.level != Level::Removed => {}
                    Item::Const(constant) => lost.push((None, constant.ident.clone())),
                    Item::Use(import) => {
                        lost.extend(imported_names(&import.tree).into_iter().map(|name| (open.last().copied(), name)));
                    }
                    _ => {}
                },
            }
            modules.push(open.last().copied());
        }
        for (piece, module) in self.pieces[1..].iter_mut().zip(modules) {
            let Piece::Unit(unit) = piece else { continue };
            lost.iter()
                .filter(|(within, _)| within.is_none() || *within == module)
                .for_each(|(_, name)| unit.without(name));
        }
    }

    /// The text for an editor, which can't run rustc, and needs only the signatures.
    pub fn without_shadows(&mut self) -> String {
        for piece in &mut self.pieces {
            let Piece::Unit(unit) = piece else { continue };
            for (signature, _) in functions(&mut unit.item) {
                unit.choices.refuse(signature.ident.to_string(), Refusal::at(signature.ident.span(), String::new()));
            }
        }
        self.pieces.iter_mut().map(|piece| piece.text()).collect()
    }
}

impl Piece {
    pub fn text(&mut self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::Unit(unit) => &unit.printed().text,
        }
    }
}

impl Unit {
    fn new(mut item: Item, context: Context, reached: &Reached, within: Within) -> Self {
        let block =
            if let Item::Impl(block) = &item { Some(ItemImpl { items: Vec::new(), ..block.clone() }) } else { None };
        let is_by_name = block.as_ref().is_none_or(|block| reached.is_called_by_name(block));
        let mut choices = Choices::default();
        let mut is_used = false;
        for (signature, mut body) in functions(&mut item) {
            let name = signature.ident.to_string();
            let callers = reached.callers(&signature.ident, block.as_ref());
            let is_reached = callers == Callers::Kernels;
            is_used |= is_reached;
            if !is_reached {
                let reason =
                    format!("no source file of this package names `{name}`; to keep it, write `import!(pub ..)`");
                // A constant may call a `const fn`, and only its body gives an `impl Trait` a type.
                if let Some(body) = body
                    .as_mut()
                    .filter(|_| callers == Callers::None && signature.constness.is_none() && !is_opaque(signature))
                {
                    **body = stub(&reason);
                }
                choices.leave_out(name, (!is_by_name).then(|| Refusal::at(signature.ident.span(), reason)));
            }
        }
        if let Item::Struct(ItemStruct { ident, .. }) | Item::Enum(ItemEnum { ident, .. }) = &item
            && (within == Within::TypeLevelCrate || !reached.is_held(ident))
        {
            let reason = format!("no source file of this package names `{ident}`; to keep it, write `import!(pub ..)`");
            for method in ["clone", "default", "eq", "partial_cmp", "cmp", "hash"] {
                choices.refuse(method.into(), Refusal::at(ident.span(), reason.clone()));
            }
        }
        choices.is_unused = !is_used;
        let is_needless = match &item {
            Item::Fn(_) | Item::Impl(ItemImpl { trait_: None, .. }) if !is_used => true,
            Item::Impl(block) => within == Within::TypeLevelCrate && !(is_used && has_function_of_types(block)),
            _ => false,
        };
        let level = if is_needless { Level::Plain } else { Level::Marked };
        Self { item, context, choices, level, stubbed: HashSet::new(), printed: None }
    }

    fn printed(&mut self) -> &Printed {
        while self.printed.is_none() {
            let mut item = self.item.clone();
            Part::note_real_bodies(&mut item);
            if self.level == Level::Marked {
                self.context.add_real_bounds(&mut item);
            }
            let tokens = match self.level {
                Level::Marked if editor::is_running() => {
                    let impls = editor::impls(&self.context, &item);
                    Some(quote!(#item #impls))
                }
                Level::Marked => self.context.choosing(self.choices.clone(), |context| item::expand(context, item)),
                Level::Plain => Some(item.into_token_stream()),
                Level::Removed => Some(quote!()),
            };
            self.printed = tokens.map(Printed::of);
            self.level = if self.printed.is_some() { self.level } else { Level::Plain };
        }
        self.printed.as_ref().expect("it was printed")
    }

    fn without(&mut self, lost: &Ident) {
        let names_it = |code: &dyn ToTokens| {
            lost != "_" && has_tokens(quote!(#code), &|rest| matches!(&rest[0], TokenTree::Ident(word) if word == lost))
        };
        if let Item::Struct(ItemStruct { attrs, .. }) | Item::Enum(ItemEnum { attrs, .. }) = &mut self.item {
            let derives = attrs.extract_if(.., |attribute| names_it(attribute));
            self.printed.take_if(|_| derives.count() > 0);
        }
        for (signature, body) in functions(&mut self.item) {
            let name = signature.ident.to_string();
            if let Some(body) = body.filter(|body| names_it(body) && self.stubbed.insert(name.clone())) {
                let reason = format!("`{name}` couldn't be imported, since `{lost}` couldn't");
                *body = stub(&reason);
                self.choices.refuse(name, Refusal::at(signature.ident.span(), reason));
                self.printed = None;
            }
        }
    }

    /// Gives up the least that may mend `errors`, each of which is an offset in the text and a message.
    pub fn give_up(&mut self, errors: &[(usize, String)]) {
        let printed = self.printed.take().expect("it was built");
        let mut has_mended = false;
        let mut is_outside = false;
        for (offset, message) in errors {
            let span = printed.spans_from(*offset).find(|&span| Position::is_in_named_file(span));
            let refusal = |name: &str| {
                let reason = format!("a kernel can't run `{name}`: {message}");
                Refusal::at(span.unwrap_or_else(proc_macro2::Span::call_site), reason)
            };
            match printed.part_at(*offset) {
                Some(Part::Twin(name)) => has_mended |= self.choices.refuse(name.clone(), refusal(name)),
                Some(Part::Real(name)) if self.stubbed.insert(name.clone()) => {
                    has_mended = true;
                    self.choices.refuse(name.clone(), refusal(name));
                    for (_, body) in functions(&mut self.item).into_iter().filter(|(it, _)| it.ident == name) {
                        body.into_iter()
                            .for_each(|it| *it = stub(&format!("`{name}` couldn't be imported: {message}")));
                    }
                }
                Some(Part::Real(_)) => {}
                None => is_outside = true,
            }
        }
        if is_outside || !has_mended {
            let has_twins = matches!(
                self.item,
                Item::Fn(_) | Item::Impl(_) | Item::Trait(_) | Item::Struct(_) | Item::Enum(_) | Item::Union(_)
            );
            self.level = if self.level == Level::Marked && has_twins { Level::Plain } else { Level::Removed };
        }
    }
}

fn stub(reason: &str) -> Block {
    parse_quote!({ ::core::panic!("{}", #reason) })
}

fn is_opaque(signature: &Signature) -> bool {
    find_type(|ty| matches!(ty, Type::ImplTrait(_)), |finder| finder.visit_return_type(&signature.output)).is_some()
}

fn functions(item: &mut Item) -> Vec<(&Signature, Option<&mut Block>)> {
    match item {
        Item::Fn(function) => vec![(&function.sig, Some(&mut *function.block))],
        Item::Impl(block) => {
            let each = block.items.iter_mut().filter_map(|it| if let ImplItem::Fn(it) = it { Some(it) } else { None });
            each.map(|method| (&method.sig, Some(&mut method.block))).collect()
        }
        Item::Trait(block) => {
            let each = block.items.iter_mut().filter_map(|it| if let TraitItem::Fn(it) = it { Some(it) } else { None });
            each.map(|method| (&method.sig, method.default.as_mut())).collect()
        }
        _ => Vec::new(),
    }
}
