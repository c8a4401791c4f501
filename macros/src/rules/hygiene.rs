//! Gives each variable and label a name that means the same without hygiene.
//!
//! A binding keeps its marks as part of its name. A use means the latest binding with the same marks. If there is none,
//! it loses its last mark and looks among the variables that the macro's definition could see, and so on. What is left
//! is an item, and those have no hygiene.
//!
//! A plain variable may then hide what a use means. Such a name clashes, and each variable that has it gets a number.

use super::marks::{self, Mark};
use super::splice;
use crate::device::names::{imported_names, is_binding};
use proc_macro2::Ident;
use quote::ToTokens;
use std::collections::{HashMap, HashSet};
use syn::{ext::IdentExt, visit_mut::VisitMut, *};

pub struct Resolver<'a> {
    sites: &'a [Option<usize>],
    clashes: &'a HashSet<String>,
    visible: Vec<Entry>,
    /// How many were visible at each definition.
    at_site: HashMap<usize, usize>,
    labels: Vec<String>,
    /// How many were visible before the pattern that is being visited. A `|` binds each name again.
    before_pattern: usize,
    is_irrefutable: bool,
    bindings: usize,
    pub outcome: Outcome,
}

#[derive(Default)]
pub struct Outcome {
    pub new_clashes: HashSet<String>,
    pub failure: Option<Error>,
}

enum Entry {
    Variable { marked: String, name: String },
    Item(String),
}

impl<'a> Resolver<'a> {
    pub fn new(sites: &'a [Option<usize>], clashes: &'a HashSet<String>) -> Self {
        Self {
            sites,
            clashes,
            visible: Vec::new(),
            at_site: HashMap::new(),
            labels: Vec::new(),
            before_pattern: 0,
            is_irrefutable: false,
            bindings: 0,
            outcome: Outcome::default(),
        }
    }

    fn note(&mut self, spliced: Result<()>) {
        self.outcome.failure = self.outcome.failure.take().or(spliced.err());
    }

    pub(super) fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.visible.len();
        visit(self);
        self.visible.truncate(outer);
    }

    pub(super) fn declare(&mut self, pattern: &mut Pat, is_irrefutable: bool) {
        self.before_pattern = self.visible.len();
        self.is_irrefutable = is_irrefutable;
        self.visit_pat_mut(pattern);
    }

    fn bind(&mut self, word: &mut Ident) {
        let marked = word.unraw().to_string();
        let earlier = self.visible.iter().skip(self.before_pattern).find_map(|entry| match entry {
            Entry::Variable { marked: other, name } if *other == marked => Some(name.clone()),
            _ => None,
        });
        self.bindings += 1;
        let name = earlier.unwrap_or_else(|| match self.clashes.contains(marks::split(&marked).0) {
            true => format!("{}__{}", marks::settled(&marked), self.bindings),
            false => marks::settled(&marked),
        });
        *word = marks::named(&name, word);
        self.visible.push(Entry::Variable { marked, name });
    }

    /// The name of what `word` means.
    pub(super) fn resolve(&mut self, word: &Ident) -> Ident {
        let text = word.unraw().to_string();
        let (bare, own_marks) = marks::split(&text);
        let meant = self.meant(bare, own_marks);
        let name = match meant.map(|index| &self.visible[index]) {
            Some(Entry::Variable { name, .. }) => name,
            _ => bare,
        };
        let latest = self.visible.iter().rposition(|entry| match entry {
            Entry::Variable { name: other, .. } | Entry::Item(other) => other == name,
        });
        if latest != meant {
            self.outcome.new_clashes.insert(bare.to_owned());
        }
        if name == text { word.clone() } else { marks::named(name, word) }
    }

    fn meant(&self, bare: &str, mut own_marks: Vec<Mark>) -> Option<usize> {
        // Each entry is tried with the marks that are left by the time that the search gets to it.
        let mut wanted = marks::joined(bare, &own_marks);
        (0..self.visible.len()).rev().find(|&index| {
            while let Some(site) = own_marks.last().and_then(|&mark| *self.sites.get(mark)?)
                && self.at_site.get(&site).is_some_and(|&visible| index < visible)
            {
                own_marks.pop();
                wanted = marks::joined(bare, &own_marks);
            }
            match &self.visible[index] {
                Entry::Variable { marked, .. } => *marked == wanted,
                Entry::Item(name) => name == bare,
            }
        })
    }

    fn labelled(&mut self, label: &Option<Label>, visit: impl FnOnce(&mut Self)) {
        let outer = self.labels.len();
        self.labels.extend(label.as_ref().map(|label| label.name.ident.to_string()));
        self.scoped(visit);
        self.labels.truncate(outer);
    }

    fn resolve_label(&self, label: &mut Option<Lifetime>) {
        let Some(Lifetime { ident, .. }) = label else { return };
        let text = ident.to_string();
        let (bare, own_marks) = marks::split(&text);
        let mut names = (0..=own_marks.len()).rev().map(|count| marks::joined(bare, &own_marks[..count]));
        *ident = Ident::new(&names.find(|name| self.labels.contains(name)).unwrap_or(text.clone()), ident.span());
    }
}

impl VisitMut for Resolver<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        self.note(splice::expr(expr));
        match expr {
            Expr::Path(ExprPath { qself: None, path, .. }) if let Some(word) = path.get_ident() => {
                *path = self.resolve(word).into();
            }
            Expr::Let(condition) => {
                self.visit_expr_mut(&mut condition.expr);
                self.declare(&mut condition.pat, false);
            }
            Expr::If(branch) => {
                self.scoped(|this| {
                    this.visit_expr_mut(&mut branch.cond);
                    this.visit_block_mut(&mut branch.then_branch);
                });
                branch.else_branch.iter_mut().for_each(|(_, otherwise)| self.visit_expr_mut(otherwise));
            }
            Expr::While(it) => self.labelled(&it.label, |this| {
                this.visit_expr_mut(&mut it.cond);
                this.visit_block_mut(&mut it.body);
            }),
            Expr::ForLoop(it) => {
                self.visit_expr_mut(&mut it.expr);
                self.labelled(&it.label, |this| {
                    this.declare(&mut it.pat, true);
                    this.visit_block_mut(&mut it.body);
                });
            }
            Expr::Loop(ExprLoop { label, body, .. }) | Expr::Block(ExprBlock { label, block: body, .. }) => {
                self.labelled(label, |this| this.visit_block_mut(body));
            }
            Expr::Break(exit) => {
                self.resolve_label(&mut exit.label);
                exit.expr.iter_mut().for_each(|value| self.visit_expr_mut(value));
            }
            Expr::Continue(exit) => self.resolve_label(&mut exit.label),
            Expr::Closure(closure) => self.scoped(|this| {
                closure.inputs.iter_mut().for_each(|input| this.declare(input, true));
                this.visit_return_type_mut(&mut closure.output);
                closure.lifetimes.iter_mut().for_each(|it| this.visit_bound_lifetimes_mut(it));
                this.visit_expr_mut(&mut closure.body);
            }),
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_arm_mut(&mut self, arm: &mut Arm) {
        self.visit_attributes_mut(&mut arm.attrs);
        self.scoped(|this| {
            this.declare(&mut arm.pat, false);
            this.visit_expr_mut(&mut arm.body);
        });
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        self.note(splice::statements(&mut block.stmts));
        self.scoped(|this| {
            for statement in &block.stmts {
                let Stmt::Item(item) = statement else { continue };
                let names = value_names(item).into_iter().map(|name| name.unraw().to_string());
                this.visible.extend(names.map(|name| Entry::Item(marks::split(&name).0.to_owned())));
            }
            block.stmts.retain_mut(|statement| match statement {
                Stmt::Macro(call) if let Some(site) = splice::site_of(&call.mac) => {
                    this.note(splice::without_conditions(&call.attrs));
                    this.at_site.insert(site, this.visible.len());
                    false
                }
                _ => {
                    this.visit_stmt_mut(statement);
                    true
                }
            });
        });
    }

    fn visit_local_mut(&mut self, local: &mut Local) {
        self.visit_attributes_mut(&mut local.attrs);
        local.init.iter_mut().for_each(|init| self.visit_local_init_mut(init));
        self.declare(&mut local.pat, local.init.as_ref().is_none_or(|init| init.diverge.is_none()));
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        self.note(splice::pattern(pattern));
        self.is_irrefutable &= !matches!(pattern, Pat::Or(_));
        match pattern {
            Pat::Ident(name) if is_binding(name) || self.is_irrefutable => {
                self.bind(&mut name.ident);
                name.subpat.iter_mut().for_each(|(_, inner)| self.visit_pat_mut(inner));
            }
            _ => visit_mut::visit_pat_mut(self, pattern),
        }
    }

    // A field has no marks, so it may now differ from its variable.
    fn visit_field_value_mut(&mut self, field: &mut FieldValue) {
        field.colon_token.get_or_insert_default();
        visit_mut::visit_field_value_mut(self, field);
    }

    fn visit_field_pat_mut(&mut self, field: &mut FieldPat) {
        field.colon_token.get_or_insert_default();
        visit_mut::visit_field_pat_mut(self, field);
    }

    fn visit_fn_arg_mut(&mut self, input: &mut FnArg) {
        let FnArg::Typed(typed) = input else { return visit_mut::visit_fn_arg_mut(self, input) };
        self.visit_attributes_mut(&mut typed.attrs);
        self.visit_type_mut(&mut typed.ty);
        self.declare(&mut typed.pat, true);
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        self.note(splice::ty(ty));
        visit_mut::visit_type_mut(self, ty);
    }

    fn visit_file_mut(&mut self, file: &mut File) {
        self.note(splice::items(&mut file.items, call_in_module));
        visit_mut::visit_file_mut(self, file);
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        self.note(match item {
            Item::Mod(ItemMod { content: Some((_, items)), .. }) => splice::items(items, call_in_module),
            Item::Impl(block) => {
                splice::items(
                    &mut block.items,
                    |it| if let ImplItem::Macro(call) = it { Some(&call.mac) } else { None },
                )
            }
            Item::Trait(block) => {
                splice::items(
                    &mut block.items,
                    |it| if let TraitItem::Macro(call) = it { Some(&call.mac) } else { None },
                )
            }
            Item::Verbatim(tokens) => {
                *tokens = marks::unmarked(tokens.clone());
                Ok(())
            }
            _ => Ok(()),
        });
        self.scoped(|this| visit_mut::visit_item_mut(this, item));
    }

    fn visit_impl_item_mut(&mut self, item: &mut ImplItem) {
        self.scoped(|this| visit_mut::visit_impl_item_mut(this, item));
    }

    fn visit_trait_item_mut(&mut self, item: &mut TraitItem) {
        self.scoped(|this| visit_mut::visit_trait_item_mut(this, item));
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        self.visit_path_mut(&mut call.path);
        call.tokens = self.arguments(call);
    }

    fn visit_meta_list_mut(&mut self, list: &mut MetaList) {
        self.visit_path_mut(&mut list.path);
        list.tokens = marks::unmarked(list.tokens.clone());
    }

    fn visit_lit_mut(&mut self, literal: &mut Lit) {
        if matches!(literal, Lit::Str(text) if !text.suffix().is_empty()) {
            *literal = parse2(marks::unmarked(literal.to_token_stream())).unwrap_or_else(|_| literal.clone());
        }
    }

    fn visit_ident_mut(&mut self, word: &mut Ident) {
        marks::unmark(word);
    }
}

fn call_in_module(item: &Item) -> Option<&Macro> {
    if let Item::Macro(call) = item { Some(&call.mac) } else { None }
}

/// The names by which an item of a block may hide a variable.
fn value_names(item: &Item) -> Vec<Ident> {
    match item {
        Item::Fn(ItemFn { sig: Signature { ident, .. }, .. })
        | Item::Const(ItemConst { ident, .. })
        | Item::Static(ItemStatic { ident, .. })
        | Item::Struct(ItemStruct { ident, fields: Fields::Unit | Fields::Unnamed(_), .. }) => vec![ident.clone()],
        Item::Use(import) => imported_names(&import.tree),
        _ => Vec::new(),
    }
}
