//! The rules that a declaration gives on an op's regions, and on the op that it stands in.

use crate::ir::*;
use hashbrown::HashSet;

impl Module {
    pub(super) fn broken_regions(&self, op: Op) -> Vec<String> {
        let descriptor = self.descriptor(op);
        let terminator = descriptor.implicit_terminator();
        let mut broken = Vec::new();
        for region in self.regions(op) {
            let Some(RegionDescriptor { name, rule }) = descriptor.region(region.index) else { continue };
            let blocks = self.blocks_in(region);
            let is_narrowed = terminator.is_some() && *rule == RegionRule::AnyRegion;
            let rule = if is_narrowed { RegionRule::AtMostOneBlock } else { *rule };
            if !rule.accepts(blocks.len()) {
                broken.push(format!("`{name}` must have {}, but has {}", rule.describe(), blocks.len()));
            } else if let Some((wanted, last)) = terminator.zip(blocks.first().and_then(|&only| self.terminator(only)))
                && self.kind(last) != wanted.kind
            {
                let found = self.descriptor(last).name;
                broken.push(format!("`{name}` must end with `{}`, but ends with `{found}`", wanted.name));
            }
        }
        if descriptor.has(traits::IsolatedFromAbove) {
            broken.extend(self.user_of_outer_value(op).map(|user| {
                format!(
                    "it is isolated from above, but a `{}` in it uses a value from outside",
                    self.descriptor(user).name
                )
            }));
        }
        broken
    }

    /// Constants and globals belong to no region, so they don't count.
    fn user_of_outer_value(&self, owner: Op) -> Option<Op> {
        let inside: HashSet<Block> = self.blocks_within(owner).into_iter().collect();
        let home = |value| match self.definition(value) {
            Definition::Result(op) => self.block_of(op),
            Definition::Argument(block) => Some(block),
            Definition::None => None,
        };
        let is_outer = |value| !self.is_global(value) && home(value).is_some_and(|block| !inside.contains(&block));
        self.ops_within(owner).find(|&op| self.used_values(op).any(is_outer))
    }

    pub(super) fn broken_parent(&self, op: Op, declared: &Trait) -> Option<String> {
        let parent = self.ancestors(op).next().map(|parent| self.kind(parent));
        if declared.name != traits::HasParent.name || declared.ops().any(|allowed| Some(allowed.kind) == parent) {
            return None;
        }
        let allowed: Vec<_> = declared.ops().map(|allowed| format!("`{}`", allowed.name)).collect();
        Some(format!("it must stand directly in a {}", allowed.join(" or a ")))
    }
}
