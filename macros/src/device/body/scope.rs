//! Numbers for locals and labels, and what each closure captures.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Error, Lifetime, Result, ext::IdentExt};

/// A variable. As tokens it is its name in the shadow.
#[derive(Clone)]
pub struct Local {
    pub id: u32,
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
pub enum TargetKind {
    Function,
    Loop,
    Block,
    /// The body of a `for` loop, whose label follows the loop's.
    Body,
}

/// Something that `return`, `break` or `continue` can leave.
struct Target {
    label: u32,
    kind: TargetKind,
    name: Option<Lifetime>,
    /// For a function or closure: the first of its own locals, and those from outside that it names.
    first_local: u32,
    captures: Vec<Capture>,
}

/// A local from outside that a closure names, or may name if rustc resolves the `alias` to it.
#[derive(PartialEq)]
struct Capture {
    id: u32,
    mutable: bool,
    alias: Option<usize>,
}

#[derive(Default)]
pub struct Scopes {
    visible: Vec<Local>,
    locals: u32,
    targets: Vec<Target>,
    labels: u32,
    aliases: Vec<TokenStream>,
}

/// How many locals were visible when a scope began.
#[derive(Clone, Copy)]
pub struct Mark(usize);

impl Scopes {
    pub fn mark(&self) -> Mark {
        Mark(self.visible.len())
    }

    pub fn leave(&mut self, mark: Mark) {
        self.visible.truncate(mark.0);
    }

    /// Takes the locals declared since `mark` out of scope, so that they can be shown again later.
    pub fn hide(&mut self, mark: Mark) -> Vec<Local> {
        self.visible.split_off(mark.0)
    }

    pub fn show(&mut self, locals: Vec<Local>) {
        self.visible.extend(locals);
    }

    pub fn local_count(&self) -> u32 {
        self.locals
    }

    pub fn into_aliases(self) -> Vec<TokenStream> {
        self.aliases
    }

    pub fn declare(&mut self, name: &Ident, mutable: bool) -> Local {
        let local = Local { id: self.unnamed(), name: name.clone(), mutable };
        self.visible.push(local.clone());
        local
    }

    pub fn unnamed(&mut self) -> u32 {
        self.locals += 1;
        self.locals - 1
    }

    /// The syntax of a use of `name`, if it is a local.
    ///
    /// A macro can't see hygiene, so where the name could mean several locals, or a function, rustc is asked.
    pub fn resolve(&mut self, name: &Ident, could_be_function: bool) -> Option<String> {
        let candidates: Vec<&Local> = self.visible.iter().filter(|local| local.is_named(name)).collect();
        let is_sure = candidates.len() == 1 && (!could_be_function || name == "self");
        for closure in self.targets.iter_mut().filter(|target| target.kind == TargetKind::Function) {
            for &local in &candidates {
                let capture =
                    Capture { id: local.id, mutable: local.mutable, alias: (!is_sure).then_some(self.aliases.len()) };
                if local.id < closure.first_local && !closure.captures.contains(&capture) {
                    closure.captures.push(capture);
                }
            }
        }
        match candidates[..] {
            [] => None,
            [only] if is_sure => Some(format!("Known {}", only.id)),
            _ => {
                let (names, ids) =
                    (candidates.iter().map(|local| &local.name), candidates.iter().map(|local| local.id));
                self.aliases.push(quote!({ #(let #names = #ids;)* #name }));
                Some(format!("Alias {}", self.aliases.len() - 1))
            }
        }
    }

    pub fn is_visible(&self, name: &Ident) -> bool {
        self.visible.iter().any(|local| local.is_named(name))
    }

    pub fn enter_function(&mut self) -> u32 {
        self.push(TargetKind::Function, None)
    }

    pub fn enter(&mut self, kind: TargetKind, name: Option<&Lifetime>) -> Result<u32> {
        if let Some(name) = name
            && self.targets.iter().any(|target| target.name.as_ref() == Some(name))
        {
            return Err(Error::new(name.span(), format!("the label `{name}` hides another; rename one of them")));
        }
        Ok(self.push(kind, name.cloned()))
    }

    fn push(&mut self, kind: TargetKind, name: Option<Lifetime>) -> u32 {
        self.labels += 1;
        self.targets.push(Target { label: self.labels, kind, name, first_local: self.locals, captures: Vec::new() });
        self.labels
    }

    /// Leaves the innermost target, and returns the syntax of what it captured.
    pub fn exit(&mut self) -> Vec<String> {
        let captures = self.targets.pop().expect("a target was entered").captures;
        let syntax = |Capture { id, mutable, alias }| {
            format!("{id} {} {}", u8::from(mutable), super::optional(alias.map(|alias| alias.to_string())))
        };
        captures.into_iter().map(syntax).collect()
    }

    /// The label of the body of the loop at `label`, if that is a `for` loop.
    pub fn body_of(&self, label: u32) -> Option<u32> {
        self.targets.iter().find(|it| it.kind == TargetKind::Body && it.label == label + 1).map(|body| body.label)
    }

    /// The label that `name` means, or without a name the innermost of `kind`.
    pub fn target(&self, kind: TargetKind, name: Option<&Lifetime>) -> Option<u32> {
        let is_meant = |target: &&Target| name.map_or(target.kind == kind, |name| target.name.as_ref() == Some(name));
        self.targets.iter().rev().find(is_meant).map(|target| target.label)
    }
}

impl Local {
    pub fn is_named(&self, name: &Ident) -> bool {
        self.name.unraw() == name.unraw()
    }
}
