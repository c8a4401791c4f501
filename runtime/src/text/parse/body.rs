//! Reads the blocks of a function. MLIR's selection and loop regions become flat blocks with merge ops.

use super::{Label, Outcome, Parser, Scope};
use crate::builtin::{LoopControl, LoopMerge, SelectionControl, SelectionMerge};
use crate::ir::*;
use std::collections::HashMap;

const SELECTION: &str = "spirv.mlir.selection";
const LOOP: &str = "spirv.mlir.loop";
const MERGE: &str = "spirv.mlir.merge";
const GENERIC_SELECTION: &str = "\"spirv.mlir.selection\"";
const GENERIC_LOOP: &str = "\"spirv.mlir.loop\"";
const GENERIC_MERGE: &str = "\"spirv.mlir.merge\"";

/// A region whose closing brace is still to come.
struct Region<'t> {
    keyword: &'t str,
    control: Vec<Operand>,
    results: Vec<Label<'t>>,
    /// The generic form has them after the region.
    result_types: Option<Vec<Type>>,
    outer_blocks: Scope<'t, Block>,
    /// How many local labels there were before it.
    outer_locals: usize,
    /// The flat block that holds the terminator of its entry block.
    entry_end: Option<Block>,
    /// Its other blocks, in the order of the text.
    blocks: Vec<Block>,
}

impl Region<'_> {
    fn is_loop(&self) -> bool {
        matches!(self.keyword, LOOP | GENERIC_LOOP)
    }
}

/// Where the next op goes.
struct Position<'t> {
    owner: Op,
    block: Block,
    open: Vec<Region<'t>>,
}

impl<'t> Parser<'t> {
    /// Reads from `{` to `}`.
    pub(super) fn body(&mut self, owner: Op, entry: Block) -> Outcome {
        self.expect("{").and_then(|()| self.body_after_brace(owner, entry))
    }

    pub(super) fn body_after_brace(&mut self, owner: Op, entry: Block) -> Outcome {
        self.blocks_to_brace(owner, entry)?;
        self.close_locals()?;
        self.put_dominators_first(owner);
        Ok(())
    }

    /// Reads up to and including the closing brace.
    pub(super) fn blocks_to_brace(&mut self, owner: Op, entry: Block) -> Outcome {
        if self.peek().starts_with('^') {
            self.blocks.known.insert(self.peek().to_owned(), entry);
            self.block_header(owner)?;
        } else {
            self.module.append_block(owner, entry);
        }
        let mut at = Position { owner, block: entry, open: Vec::new() };
        loop {
            self.start_statement();
            match self.peek() {
                "}" if at.open.is_empty() => break,
                "}" => return Err(self.expected(format_args!("`{MERGE}` at the end of the region"))),
                MERGE | GENERIC_MERGE => self.close_region(&mut at)?,
                label if label.starts_with('^') => {
                    let before = std::mem::replace(&mut at.block, self.block_header(owner)?);
                    if let Some(region) = at.open.last_mut() {
                        region.entry_end.get_or_insert(before);
                        region.blocks.push(at.block);
                    }
                }
                _ => match self.result_labels('%')? {
                    labels if matches!(self.peek(), SELECTION | LOOP | GENERIC_SELECTION | GENERIC_LOOP) => {
                        self.open_region(labels, &mut at)?
                    }
                    labels => self.local_statement(at.block, labels)?,
                },
            }
        }
        self.take();
        Ok(())
    }

    /// Forgets the labels of a region, and goes back to those around it.
    pub(super) fn close_scope(&mut self, outer_blocks: Scope<'t, Block>, outer_locals: usize) -> Outcome {
        let undefined = std::mem::replace(&mut self.blocks, outer_blocks).close();
        for label in self.local_labels.drain(outer_locals..) {
            self.locals.known.remove(&label);
        }
        self.refuse_undefined(undefined)
    }

    /// Reads up to and including the closing parenthesis.
    fn block_arguments(&mut self, block: Block) -> Outcome<Vec<Type>> {
        self.list(")", |from| {
            let label = from.argument_label()?;
            let ty = from.ty()?;
            let annotations = from.dict()?;
            from.stated_location()?;
            let argument = from.module.add_argument(block, ty);
            from.define(&label, argument, annotations).map(|_| ty)
        })
    }

    fn block_header(&mut self, owner: Op) -> Outcome<Block> {
        let block = self.block()?;
        if self.module.owner_of(block).is_some() {
            return Err(self.error(format!("`{}` is defined twice", self.last())));
        }
        self.blocks.awaited.remove(self.last());
        self.module.append_block(owner, block);
        if self.eat("(") {
            self.block_arguments(block)?;
        }
        let annotations = self.dict()?;
        self.annotate(block.into(), annotations);
        self.expect(":").map(|()| block)
    }

    /// `spirv.mlir.loop control(Unroll) -> A, B {`. The region's entry block goes on in the current block.
    fn open_region(&mut self, labels: Vec<(Label<'t>, Annotations)>, at: &mut Position<'t>) -> Outcome {
        let results = self.plain_labels(labels)?;
        let keyword = self.take();
        let is_loop = matches!(keyword, LOOP | GENERIC_LOOP);
        let control = self.region_control(is_loop)?;
        let result_types = match keyword {
            GENERIC_LOOP | GENERIC_SELECTION => self.expect_all(&["(", "{"]).map(|()| None)?,
            _ if self.eat("->") => Some(self.list("{", Self::ty)?),
            _ => self.expect("{").map(|()| Some(Vec::new()))?,
        };
        if self.peek() == "}" {
            return self.region_end(keyword, result_types, &results, &[]);
        }
        // A block has only one merge op, so a loop's header can't also head a selection.
        let is_in_header = at.open.last().is_some_and(|outer| outer.is_loop() && outer.blocks == [at.block]);
        if is_in_header && !is_loop {
            let branch = self.op_named("spirv.Branch")?;
            let next = self.module.add_block(at.owner, &[]);
            self.module.insert(
                Place::end_of(std::mem::replace(&mut at.block, next)),
                branch,
                &[],
                &[Operand::Edge(next)],
            );
        }
        let outer_blocks = std::mem::take(&mut self.blocks);
        let outer_locals = self.local_labels.len();
        let entry_end = None;
        let blocks = Vec::new();
        at.open.push(Region { keyword, control, results, result_types, outer_blocks, outer_locals, entry_end, blocks });
        Ok(())
    }

    fn region_control(&mut self, is_loop: bool) -> Outcome<Vec<Operand>> {
        let descriptor = if is_loop { LoopControl::DESCRIPTOR } else { SelectionControl::DESCRIPTOR };
        let word = if self.last().starts_with('"') {
            let op = &mut self.mlir_op_after_name()?;
            let key = if is_loop { "loop_control" } else { "selection_control" };
            let word = self.required(op, key, |from| from.mlir_word(descriptor))?;
            self.refuse_leftovers(op, 0)?;
            if descriptor.parameters(word).next().is_some() {
                return Err(self.error_at(op.start, format!("`{key}` lacks a parameter that SPIR-V needs")));
            }
            word
        } else if self.eat("control") {
            let mut control = Vec::new();
            let word = self.expect("(").and_then(|()| self.bare_word(descriptor))?;
            self.parameters(descriptor, word, &mut control)?;
            return self.expect(")").map(|()| control);
        } else {
            0
        };
        Ok(vec![Operand::Word(word)])
    }

    /// Reads a terminator of MLIR's that only hands values on, in either form, up to its location.
    pub(super) fn yielded_values(&mut self) -> Outcome<Vec<Value>> {
        if self.take().starts_with('"') {
            let op = self.mlir_op_after_name()?;
            self.no_dict()?;
            let types = self.mlir_types(&op)?;
            self.result_array::<0>(&op, types)?;
            return self.refuse_leftovers(&op, op.values.len()).map(|()| op.values);
        }
        let values = if self.is_at("%") { self.list(":", Self::value)? } else { Vec::new() };
        self.types_of(&values).map(|()| values)
    }

    /// Reads from the closing brace on, and checks the labels and types of the region against what it gives.
    fn region_end(&mut self, start: &str, types: Option<Vec<Type>>, labels: &[Label<'t>], values: &[Value]) -> Outcome {
        self.expect("}")?;
        let types = match types {
            Some(types) => types,
            None => {
                self.expect(")").and_then(|()| self.no_dict())?;
                self.expect_all(&[":", "(", ")", "->"]).and_then(|()| self.types_after_arrow())?
            }
        };
        if !labels.is_empty() && labels.len() != types.len() {
            return Err(self.error_at(start, "the region must have one type for each label"));
        }
        let is_defined = |value: Value| self.module.definition(value) != Definition::None;
        let found = values.iter().map(|&value| is_defined(value).then(|| self.module.type_of(value)));
        if !found.eq(types.into_iter().map(Some)) {
            return Err(self.error_at(start, "this must give a value from above for each result type of the region"));
        }
        self.stated_location().map(drop)
    }

    /// `spirv.mlir.merge %a, %b : A, B }`. What follows the region goes on in the merge block.
    fn close_region(&mut self, at: &mut Position<'t>) -> Outcome {
        let keyword = self.peek();
        let region = at.open.pop().filter(|region| region.blocks.last() == Some(&at.block));
        let region = region.filter(|_| self.module.ops_in(at.block).next().is_none());
        let mut region =
            region.ok_or_else(|| self.error_at(keyword, "this must be alone in the last block of a region"))?;
        let values = self.yielded_values()?;
        self.stated_location()?;
        self.region_end(keyword, region.result_types.take(), &region.results, &values)?;
        self.insert_merge(&region)?;
        self.close_scope(region.outer_blocks, region.outer_locals)?;
        region.results.iter().zip(values).try_for_each(|(label, value)| self.lend(label, value))
    }

    fn insert_merge(&mut self, region: &Region<'t>) -> Outcome {
        let (descriptor, header, targets) = match (region.is_loop(), &region.blocks[..]) {
            (true, &[header, .., continue_target, merge]) => {
                (LoopMerge::DESCRIPTOR, Some(header), vec![merge, continue_target])
            }
            (false, &[.., merge]) => (SelectionMerge::DESCRIPTOR, region.entry_end, vec![merge]),
            _ => return Err(self.error_at(region.keyword, "a loop needs entry, header, continue and merge blocks")),
        };
        let branch = header.and_then(|header| self.module.terminator(header));
        let branch = branch.ok_or_else(|| self.error_at(region.keyword, "the header block must end with a branch"))?;
        let operands: Vec<_> = targets.into_iter().map(Operand::Block).chain(region.control.iter().copied()).collect();
        self.module.before(branch).build(descriptor, &[], &operands);
        Ok(())
    }

    /// MLIR takes blocks in any order, and SPIR-V doesn't. A block moves only if it is before its dominator.
    pub(super) fn put_dominators_first(&mut self, owner: Op) {
        let blocks = self.module.blocks(owner);
        let indices: HashMap<_, _> = blocks.iter().copied().zip(0..).collect();
        let edges_of = |&block: &Block| {
            let edges = self.module.terminator(block).into_iter().flat_map(|branch| self.module.successors(branch));
            edges.map(|edge| indices[&edge.block]).collect()
        };
        let edges: Vec<Vec<usize>> = blocks.iter().map(edges_of).collect();
        let dominance = crate::analysis::dominance::Dominance::new(edges.len(), |block| edges[block].iter().copied());
        let mut order = Vec::new();
        let mut is_placed = vec![false; blocks.len()];
        let mut waiting_for = vec![Vec::new(); blocks.len()];
        for index in 0..blocks.len() {
            if let Some(parent) = dominance.parent(index).filter(|&parent| parent != index && !is_placed[parent]) {
                waiting_for[parent].push(index);
                continue;
            }
            let mut ready = vec![index];
            while let Some(next) = ready.pop() {
                order.push(blocks[next]);
                is_placed[next] = true;
                ready.extend(waiting_for[next].drain(..).rev());
            }
        }
        self.module.set_blocks(owner, order);
    }
}
