//! Reads the regions that an op declares.

use super::{MAX_NESTING, Outcome, Parser};

/// A region takes as much of the stack as this many levels of a type.
const LEVELS: usize = 8;

impl Parser<'_> {
    /// Reads the blocks of the region at `index` between braces, as `$name` in a format would.
    pub fn region(&mut self, index: usize) -> Outcome {
        self.expect("{")?;
        if self.eat("}") {
            return Ok(());
        }
        if self.depth + 2 * LEVELS > MAX_NESTING {
            return Err(self.error(format!("regions nest more than {} deep", MAX_NESTING / LEVELS - 1)));
        }
        let draft = std::mem::take(&mut self.op);
        let outer_blocks = std::mem::take(&mut self.blocks);
        let location = self.statement_location();
        let outer_locals = self.local_labels.len();
        let holder = self.module.block_holder();
        let entry = self.module.new_block();
        self.depth += LEVELS;
        self.blocks_to_brace(holder, entry)?;
        self.depth -= LEVELS;
        self.close_scope(outer_blocks, outer_locals)?;
        self.put_dominators_first(holder);
        self.locator.iter_mut().for_each(|locator| locator.here = location);
        self.op = draft;
        self.op.regions[index] = self.module.detach_blocks(holder.into());
        Ok(())
    }

    /// Whether the brace that comes next opens a region and no dictionary, whose keys have no dots.
    pub(super) fn is_at_region(&self) -> bool {
        let first = self.peek_at(1);
        !self.op.regions.is_empty() && self.peek() == "{" && (!crate::text::is_identifier(first) || first.contains('.'))
    }
}
