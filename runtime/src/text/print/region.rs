//! Writes the regions that an op declares.

use super::Printer;
use crate::ir::*;

impl Printer<'_> {
    /// Writes the blocks of `region` between braces, as `$name` in a format would.
    pub fn region(&mut self, region: Region) -> &mut Self {
        self.blocks_between_braces(region, true)
    }

    /// Writes the label of an argument of a region's entry block, which [`Parser::region_argument`] reads.
    pub fn region_argument(&mut self, argument: Value) -> &mut Self {
        self.value(argument).dict_of(argument)
    }

    /// Does [`region`](Self::region), after [`region_argument`](Self::region_argument) for each argument of its entry.
    pub fn region_without_arguments(&mut self, region: Region) -> &mut Self {
        self.blocks_between_braces(region, false)
    }

    fn blocks_between_braces(&mut self, region: Region, shows_arguments: bool) -> &mut Self {
        let module = self.module;
        let descriptor = module.descriptor(region.op);
        let implicit = descriptor.implicit_terminator().filter(|_| !self.progress.is_generic);
        let blocks = module.blocks_in(region);
        if blocks.is_empty() {
            // The reader would give it a block with that terminator.
            self.progress.has_declined |= implicit.is_some();
            return self.word("{}");
        }
        self.progress.has_declined |= implicit.is_some() && module.terminator(blocks[0]).is_none();
        let depth = 1 + module.ancestors(region.op).count();
        let progress = std::mem::take(&mut self.progress);
        // The labels of constants and globals are at the top of the function.
        let borrowed = descriptor.has(traits::IsolatedFromAbove).then(|| std::mem::take(&mut self.borrowed));
        self.word("{");
        for &block in blocks {
            let is_entry = block == blocks[0];
            let arguments = if is_entry && !shows_arguments { &[] } else { module.arguments(block) };
            if !is_entry || !arguments.is_empty() || self.entry_needs_label(blocks) {
                self.line(depth).block_header(block, arguments);
            }
            for op in
                module.ops_in(block).filter(|&op| implicit.is_none_or(|implicit| !is_implied(module, op, implicit)))
            {
                self.line(depth + 1).op(op);
            }
        }
        self.progress = progress;
        if let Some(borrowed) = borrowed {
            self.borrowed = borrowed;
        }
        self.line(depth).raw("}")
    }

    /// `$name` in a format. A variadic region is any number with commas between.
    pub(super) fn declared_regions(&mut self, op: Op, index: usize) -> &mut Self {
        self.list(self.module.declared_regions(op, index), Self::region)
    }

    /// Whether the first of `blocks` is annotated, empty or mentioned, so that only a label can show it.
    pub(super) fn entry_needs_label(&self, blocks: &[Block]) -> bool {
        let module = self.module;
        let entry = blocks[0];
        let mut operands = blocks.iter().flat_map(|&block| module.ops_in(block)).flat_map(|op| module.operands(op));
        *module.annotations(entry.into()) != Annotations::default()
            || module.ops_in(entry).next().is_none()
            || operands.any(|&operand| operand == Operand::Edge(entry) || operand == Operand::Block(entry))
    }

    pub(super) fn line(&mut self, depth: usize) -> &mut Self {
        self.raw(format_args!("\n{:1$}", "", depth * 2))
    }
}

/// Whether `op` is just what the reader adds to a block that has no terminator.
fn is_implied(module: &Module, op: Op, implicit: &OpDescriptor) -> bool {
    let is_terminator = |op| module.descriptor(op).has(traits::Terminator);
    module.kind(op) == implicit.kind
        && module.next_op(op).is_none()
        && !module.previous_op(op).is_some_and(is_terminator)
        && module.operands(op).is_empty()
        && module.result(op).is_none()
        && implicit.regions.is_empty()
        && module.location(op).is_none()
        && module.attributes_of(op).is_empty()
}
