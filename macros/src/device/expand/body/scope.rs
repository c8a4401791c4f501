//! Numbers for locals and labels, and what each closure captures.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use spirula_syntax::{Capture, Label, LocalId, LocalName};
use std::collections::BTreeMap;
use syn::{ExprPath, Lifetime, Path, ext::IdentExt};

/// A variable. As tokens it is its name in the shadow.
#[derive(Clone)]
pub struct Local {
    pub id: LocalId,
    name: Ident,
    mutable: bool,
}

impl ToTokens for Local {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        shadow_name(&self.name).to_tokens(tokens);
    }
}

/// The shadow is a closure, where nothing can be called `self`.
pub fn shadow_name(name: &Ident) -> Ident {
    if name == "self" { Ident::new("__self", Span::mixed_site().located_at(name.span())) } else { name.clone() }
}

#[derive(Clone, Copy, PartialEq)]
pub enum BreakableKind {
    Function,
    Loop,
    Block,
    /// The body of a `for` loop, whose label follows the loop's.
    Body,
}

/// Something that `return`, `break` or `continue` can leave.
struct Breakable {
    label: Label,
    kind: BreakableKind,
    name: Option<Lifetime>,
    /// For a function or closure: the first of its own locals, and those from outside that it names.
    first_local: LocalId,
    captures: Vec<Capture>,
}

/// An item of a block, which hides the locals outside it.
struct Item {
    name: Ident,
    /// How many those are.
    outside: usize,
    /// Its path, if it is an import.
    import: Option<Path>,
}

#[derive(Default)]
pub struct Scopes {
    visible: Vec<Local>,
    /// Those of the enclosing blocks.
    items: Vec<Item>,
    /// Each name that was taken for a local, with the latest local that it could mean.
    mentions: Vec<(Ident, Local)>,
    /// The indices of those that rustc is not asked about otherwise.
    sure_mentions: Vec<usize>,
    locals: usize,
    breakables: Vec<Breakable>,
    labels: Label,
    aliases: Vec<TokenStream>,
}

/// How many locals and items were visible when a scope began.
#[derive(Clone, Copy)]
pub struct Mark {
    locals: usize,
    items: usize,
}

impl Scopes {
    pub fn mark(&self) -> Mark {
        Mark { locals: self.visible.len(), items: self.items.len() }
    }

    pub fn leave(&mut self, mark: Mark) {
        self.visible.truncate(mark.locals);
        self.items.truncate(mark.items);
    }

    /// Takes the locals declared since `mark` out of scope, so that they can be shown again later.
    pub fn hide(&mut self, mark: Mark) -> Vec<Local> {
        self.visible.split_off(mark.locals)
    }

    pub fn show(&mut self, locals: Vec<Local>) {
        self.visible.extend(locals);
    }

    pub fn local_count(&self) -> usize {
        self.locals
    }

    pub fn into_aliases(self) -> Vec<TokenStream> {
        self.aliases
    }

    pub fn declare(&mut self, name: &Ident, mutable: bool) -> Local {
        let local = Local { id: self.locals, name: name.clone(), mutable };
        self.locals += 1;
        self.visible.push(local.clone());
        local
    }

    pub fn declare_item(&mut self, name: &Ident, import: Option<Path>) {
        self.items.push(Item { name: name.unraw(), outside: self.visible.len(), import });
    }

    fn item(&self, name: &Ident) -> Option<&Item> {
        self.items.iter().rfind(|item| item.name == name.unraw())
    }

    /// `path` in full, if it is the name of an import that hides a local.
    pub fn imported_over_variable(&self, path: &ExprPath) -> Option<ExprPath> {
        let only = path.path.segments.first().filter(|_| path.path.segments.len() == 1 && path.qself.is_none())?;
        let item = self.item(&only.ident).filter(|_| self.visible.iter().any(|local| local.is_named(&only.ident)))?;
        let mut full = item.import.clone().filter(|import| import.segments.len() > 1)?;
        full.segments.last_mut()?.arguments = only.arguments.clone();
        Some(ExprPath { path: full, ..path.clone() })
    }

    /// The locals that `name` could mean.
    fn candidates(&self, name: &Ident) -> impl Iterator<Item = &Local> {
        let hidden = self.item(name).map_or(0, |item| item.outside);
        self.visible[hidden..].iter().filter(move |local| local.is_named(name))
    }

    /// The local that `name` means, if it means one and there is no other of that name.
    pub fn only_candidate(&self, name: &Ident) -> Option<LocalId> {
        if let [only] = self.candidates(name).collect::<Vec<_>>()[..] { Some(only.id) } else { None }
    }

    pub fn mentions(&self) -> &[(Ident, Local)] {
        &self.mentions
    }

    /// Statements that build only if no name that was taken for a local means an item, as one from a macro can.
    ///
    /// Each local is declared again by its own token, so the copy has the same hygiene.
    pub fn witnesses(&self) -> TokenStream {
        let mut by_local: BTreeMap<LocalId, (&Ident, Vec<&Ident>)> = BTreeMap::new();
        for (name, local) in self.sure_mentions.iter().map(|&index| &self.mentions[index]) {
            by_local.entry(local.id).or_insert((&local.name, Vec::new())).1.push(name);
        }
        let each = |(local, names): (&Ident, Vec<&Ident>)| quote!({ let #local = __k::TheVariableOfThisName; [#local, #(#names),*]; });
        by_local.into_values().map(each).collect()
    }

    /// The syntax of a use of `name`, if it is a local.
    ///
    /// A macro can't see hygiene, so where the name could mean several locals, or a function, rustc is asked.
    pub fn resolve(&mut self, name: &Ident, could_be_function: bool) -> Option<LocalName> {
        let candidates: Vec<Local> = self.candidates(name).cloned().collect();
        let is_sure = candidates.len() == 1 && (!could_be_function || name == "self");
        if let Some(latest) = candidates.last().filter(|_| name != "self") {
            self.sure_mentions.extend(is_sure.then_some(self.mentions.len()));
            self.mentions.push((name.clone(), latest.clone()));
        }
        for closure in self.breakables.iter_mut().filter(|breakable| breakable.kind == BreakableKind::Function) {
            for local in &candidates {
                let alias = (!is_sure).then_some(self.aliases.len());
                let capture = Capture { local: local.id, is_mutable: local.mutable, alias };
                if local.id < closure.first_local && !closure.captures.contains(&capture) {
                    closure.captures.push(capture);
                }
            }
        }
        match &candidates[..] {
            [] => None,
            [only] if is_sure => Some(LocalName::Known { local: only.id }),
            _ => {
                let names = candidates.iter().map(|local| &local.name);
                let ids = candidates.iter().map(|local| local.id as u32);
                self.aliases.push(quote!({ #(let #names = #ids;)* #name }));
                Some(LocalName::Alias { index: self.aliases.len() - 1 })
            }
        }
    }

    pub fn is_visible(&self, name: &Ident) -> bool {
        self.candidates(name).next().is_some()
    }

    pub fn enter(&mut self, kind: BreakableKind, name: Option<&Lifetime>) -> Label {
        self.labels += 1;
        let name = name.cloned();
        self.breakables.push(Breakable {
            label: self.labels,
            kind,
            name,
            first_local: self.locals,
            captures: Vec::new(),
        });
        self.labels
    }

    /// Leaves the innermost breakable, and returns what it captured.
    pub fn exit(&mut self) -> Vec<Capture> {
        self.breakables.pop().expect("a breakable was entered").captures
    }

    /// The label of the body of the loop at `label`, if that is a `for` loop.
    pub fn body_of(&self, label: Label) -> Option<Label> {
        self.breakables.iter().find(|it| it.kind == BreakableKind::Body && it.label == label + 1).map(|body| body.label)
    }

    /// The label that `name` means, or without a name the innermost of `kind`.
    pub fn breakable(&self, kind: BreakableKind, name: Option<&Lifetime>) -> Option<Label> {
        let is_meant =
            |breakable: &&Breakable| name.map_or(breakable.kind == kind, |name| breakable.name.as_ref() == Some(name));
        self.breakables.iter().rev().find(is_meant).map(|breakable| breakable.label)
    }
}

impl Local {
    pub fn is_named(&self, name: &Ident) -> bool {
        self.name.unraw() == name.unraw()
    }
}
