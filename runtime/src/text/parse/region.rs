//! Reads the regions that an op declares.

use super::{Label, MAX_NESTING, Outcome, Parser};
use crate::ir::*;
use crate::text::is_identifier;
use std::collections::HashSet;

/// A region takes as much of the stack as this many levels of a type.
const LEVELS: usize = 8;

/// The label of an argument of a region's entry block, which an op's own syntax has before the region.
pub struct RegionArgument {
    label: EarlyLabel,
    annotations: Annotations,
}

/// A label that is read before its value exists. It borrows nothing, so that a hook can hold it.
pub(super) struct EarlyLabel {
    text: String,
    /// The index of its token.
    position: usize,
}

/// The labels of a region that is isolated from above. As in MLIR, they may repeat those around it.
#[derive(Default)]
pub(super) struct Isolation {
    pub own: HashSet<String>,
    pub hidden: Vec<(String, Value)>,
}

impl<'t> Parser<'t> {
    /// Reads the blocks of the region at `index` between braces, as `$name` in a format would. For a variadic region,
    /// each call adds one.
    pub fn region(&mut self, index: usize) -> Outcome {
        self.region_with_arguments(index, Vec::new())
    }

    /// Reads a label such as the `%i` of a loop, for [`region_with_arguments`](Self::region_with_arguments).
    pub fn region_argument(&mut self) -> Outcome<RegionArgument> {
        let label = self.early_label('%')?;
        let annotations = if self.is_at_region() { Annotations::default() } else { self.dict()? };
        Ok(RegionArgument { label, annotations })
    }

    /// Does [`region`](Self::region), where the op's text has already labelled the arguments of the entry block.
    pub fn region_with_arguments(&mut self, index: usize, arguments: Vec<(RegionArgument, Type)>) -> Outcome {
        let descriptor = self.op.descriptor;
        let terminator = descriptor.implicit_terminator().filter(|_| !self.op.is_generic);
        self.expect("{")?;
        let has_blocks = terminator.is_some() || !arguments.is_empty() || !self.eat("}");
        let blocks = if has_blocks { self.region_blocks(arguments)? } else { Vec::new() };
        if let Some((terminator, &last)) = terminator.zip(blocks.last()) {
            self.ensure_terminator(last, terminator)?;
        }
        if descriptor.is_region_list(index) {
            self.op.regions.push(blocks);
        } else {
            self.op.regions[index] = blocks;
        }
        Ok(())
    }

    /// `$name` in a format. A variadic region is any number with commas between.
    pub(super) fn declared_regions(&mut self, index: usize) -> Outcome {
        if !self.op.descriptor.is_region_list(index) {
            return self.region(index);
        }
        let mut is_next = self.is_at_region();
        while is_next {
            self.region(index)?;
            is_next = self.peek_at(1) == "{" && self.eat(",");
        }
        Ok(())
    }

    /// `({..}, {..})` in the generic form.
    pub(super) fn generic_regions(&mut self) -> Outcome {
        let descriptor = self.op.descriptor;
        let fixed = self.op.regions.len();
        if fixed == 0 && !(descriptor.has_region_list && self.peek() == "(") {
            return Ok(());
        }
        self.expect("(")?;
        for index in 0.. {
            if index >= fixed && (!descriptor.has_region_list || self.peek() == ")") {
                break;
            }
            if index > 0 {
                self.expect(",")?;
            }
            self.region(index.min(fixed))?;
        }
        self.expect(")")
    }

    fn region_blocks(&mut self, arguments: Vec<(RegionArgument, Type)>) -> Outcome<Vec<Block>> {
        if self.depth + 2 * LEVELS > MAX_NESTING {
            return Err(self.error(format!("regions nest more than {} deep", MAX_NESTING / LEVELS - 1)));
        }
        let draft = Box::new(std::mem::take(&mut self.op));
        let is_isolated = draft.descriptor.has(traits::IsolatedFromAbove);
        self.isolations.extend(is_isolated.then(Isolation::default));
        let outer_blocks = std::mem::take(&mut self.blocks);
        let location = self.statement_location();
        let outer_locals = self.local_labels.len();
        let holder = self.module.block_holder();
        let entry = self.entry_with(arguments)?;
        self.depth += LEVELS;
        self.blocks_to_brace(holder, entry)?;
        self.depth -= LEVELS;
        self.close_scope(outer_blocks, outer_locals)?;
        if let Some(isolation) = self.isolations.pop_if(|_| is_isolated) {
            self.locals.known.extend(isolation.hidden);
        }
        self.put_dominators_first(holder);
        self.locator.iter_mut().for_each(|locator| locator.here = location);
        self.op = *draft;
        Ok(self.module.detach_blocks(holder.into()))
    }

    fn entry_with(&mut self, arguments: Vec<(RegionArgument, Type)>) -> Outcome<Block> {
        let entry = self.module.new_block();
        for (RegionArgument { label, annotations }, ty) in arguments {
            let argument = self.module.add_argument(entry, ty);
            self.define(&self.late_label(label), argument, annotations)?;
        }
        Ok(entry)
    }

    fn ensure_terminator(&mut self, block: Block, terminator: &'static OpDescriptor) -> Outcome {
        if self.module.terminator(block).is_some() {
            return Ok(());
        }
        if !terminator.accepts_result_count(0) || !Cursor::new(&self.module, &[]).fits(terminator.arguments) {
            return Err(self.error(format!("the region must end with a `{}`", terminator.name)));
        }
        self.module.insert(Place::end_of(block), terminator, &[], &[]);
        Ok(())
    }

    pub(super) fn early_label(&mut self, sigil: char) -> Outcome<EarlyLabel> {
        let position = self.next;
        self.new_label(sigil).map(|label| EarlyLabel { text: label.text, position })
    }

    pub(super) fn late_label(&self, EarlyLabel { text, position }: EarlyLabel) -> Label<'t> {
        Label { text, token: self.tokens[position], is_grouped: false }
    }

    /// Whether the brace that comes next opens a region and no dictionary.
    pub(super) fn is_at_region(&self) -> bool {
        if self.op.descriptor.regions.is_empty() || self.peek() != "{" {
            return false;
        }
        let first = self.peek_at(1);
        let is_key = match self.peek_at(2) {
            _ if !is_identifier(first) && !first.starts_with('"') => false,
            _ if is_identifier(first) && !first.contains('.') => true,
            "=" | "," => true,
            "}" => !self.catalog.ops.contains_key(first),
            _ => false,
        };
        !is_key
    }
}
