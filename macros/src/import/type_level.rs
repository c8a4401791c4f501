//! Finds a dependency whose types only spell numbers or lists for the type checker, as typenum's do.
//!
//! No kernel has a use for their operators, and the twins of those would take minutes to check.

use super::reach::at_any_depth;
use syn::{visit::Visit, *};

/// An alias that nests a type in itself this deep is counting with it.
const LEAST_DEPTH: usize = 6;

pub fn counts_with_types(items: &[Item]) -> bool {
    let mut nesting = Nesting::default();
    for item in at_any_depth(items) {
        if let Item::Type(alias) = item {
            nesting.visit_type(&alias.ty);
        }
    }
    nesting.is_deep
}

/// Whether kernels may call something in an impl of such a crate: a function with no parameters, such as `to_usize`.
pub fn has_function_of_types(block: &ItemImpl) -> bool {
    block.items.iter().any(|item| matches!(item, ImplItem::Fn(it) if it.sig.inputs.is_empty()))
}

#[derive(Default)]
struct Nesting<'a> {
    open: Vec<&'a Ident>,
    is_deep: bool,
}

impl<'a> Visit<'a> for Nesting<'a> {
    fn visit_path_segment(&mut self, segment: &'a PathSegment) {
        self.open.push(&segment.ident);
        self.is_deep |= self.open.iter().filter(|outer| ***outer == segment.ident).count() == LEAST_DEPTH;
        visit::visit_path_segment(self, segment);
        self.open.pop();
    }
}
