//! The tree of typed slots that rustc's inference fills.
//!
//! A slot is split into its children just before the statement that needs them. Declaring all slots first would leave
//! thousands of types unknown at once, which makes type checking quadratic.

use crate::device::names::generated;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use spirula_syntax::FactId;

/// The most children of one slot. `Facts` is implemented for tuples up to this size.
const FAN_OUT: usize = 8;

/// A leaf of the tree. As tokens it is the variable that holds it.
pub struct Slot {
    variable: Ident,
    /// Its position among the leaves, from left to right.
    pub fact: FactId,
}

impl ToTokens for Slot {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.variable.to_tokens(tokens);
    }
}

/// A subtree: its variable, and the statements that split it down to its leaves and its nested blocks.
pub struct Group {
    variable: Ident,
    opens: TokenStream,
}

#[derive(Default)]
pub struct Slots {
    facts: usize,
    variables: usize,
    /// The children of each group that is being walked.
    groups: Vec<Vec<Ident>>,
}

impl Slots {
    pub fn open(&mut self, span: Span) -> Slot {
        self.open_for(1, span)
    }

    /// A slot that gives `count` facts in a row.
    pub fn open_for(&mut self, count: usize, span: Span) -> Slot {
        let variable = self.variable(span);
        self.adopt(variable.clone());
        self.facts += count;
        Slot { variable, fact: self.facts - count }
    }

    pub fn begin_group(&mut self) {
        self.groups.push(Vec::new());
    }

    /// Ends the group of one statement, if it has any slot.
    pub fn end_group(&mut self) -> Option<Group> {
        let children = self.groups.pop().expect("a group was begun");
        let leaf = |variable| Some(Group { variable, opens: TokenStream::new() });
        let mut leaves: Vec<_> = children.into_iter().map(leaf).collect();
        let variable = self.gather(&mut leaves)?;
        Some(Group { variable, opens: leaves.into_iter().flatten().map(|leaf| leaf.opens).collect() })
    }

    pub fn end_root(&mut self, root: impl ToTokens) -> TokenStream {
        let Group { variable, opens } = self.end_group().expect("a function's result has a slot");
        quote!(let #variable = #root; #opens)
    }

    /// Makes one subtree of a block's statements, and returns what must stand before each.
    pub fn end_block(&mut self, mut statements: Vec<Option<Group>>) -> Vec<TokenStream> {
        if let Some(variable) = self.gather(&mut statements) {
            self.adopt(variable);
        }
        statements.into_iter().map(|group| group.map(|group| group.opens).unwrap_or_default()).collect()
    }

    /// Builds a tree over `groups` and returns its root. Each split goes before the first group under it.
    fn gather(&mut self, groups: &mut [Option<Group>]) -> Option<Ident> {
        let mut level: Vec<(Ident, usize)> = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            level.extend(group.as_ref().map(|group| (group.variable.clone(), index)));
        }
        while level.len() > 1 {
            level = level.chunks(FAN_OUT).map(|siblings| self.join(siblings, groups)).collect();
        }
        level.pop().map(|(root, _)| root)
    }

    fn join(&mut self, siblings: &[(Ident, usize)], groups: &mut [Option<Group>]) -> (Ident, usize) {
        if let [only] = siblings {
            return only.clone();
        }
        let parent = self.variable(Span::call_site());
        let first = siblings[0].1;
        let split = format_ident!("split{}", siblings.len());
        let children = siblings.iter().map(|(child, _)| child);
        let opens = &mut groups[first].as_mut().expect("only groups with slots are gathered").opens;
        *opens = quote!(let (#(#children),*) = __k::#split(#parent); #opens);
        (parent, first)
    }

    fn variable(&mut self, span: Span) -> Ident {
        self.variables += 1;
        Ident::new(&format!("__s{}", self.variables), generated(span))
    }

    fn adopt(&mut self, variable: Ident) {
        self.groups.last_mut().expect("a group was begun").push(variable);
    }
}
