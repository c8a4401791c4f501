//! Writes the regions that an op declares.

use super::Printer;
use crate::ir::*;

impl Printer<'_> {
    /// Writes the blocks of `region` between braces, as `$name` in a format would.
    pub fn region(&mut self, region: Region) -> &mut Self {
        let module = self.module;
        let blocks = self.module.blocks_in(region);
        if blocks.is_empty() {
            return self.word("{}");
        }
        let depth = 1 + module.ancestors(region.op).count();
        let has_declined = std::mem::take(&mut self.has_declined);
        self.word("{");
        for &block in blocks {
            let arguments = module.arguments(block);
            if block != blocks[0] || !arguments.is_empty() || self.entry_needs_label(blocks) {
                self.line(depth).block_header(block, arguments);
            }
            module.ops_in(block).for_each(|op| _ = self.line(depth + 1).op(op));
        }
        self.has_declined = has_declined;
        self.line(depth).raw("}")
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
