//! Rebuilds MLIR's selection and loop regions from merge ops, where no branch leaves a region but to its merge block.
//!
//! Block labels are local to a region, so a merge block has its label both inside and outside, and a loop's header
//! likewise. A value that is used after its region is passed out as a result with the same label.

use crate::builtin::{LoopMerge, SelectionMerge};
use crate::ir::*;
use crate::text::print::Printer;
use crate::text::print::module::ModuleWriter;
use std::collections::{HashMap, HashSet};

/// The spec's universal limit on nested control flow.
const MAX_DEPTH: usize = 1023;

/// The index of a region. The function's own blocks are in none.
type Home = Option<usize>;

struct Region {
    parent: Home,
    depth: usize,
    merge_op: Op,
    header: Block,
    merge: Block,
    /// Only a loop has one.
    continue_target: Option<Block>,
    /// The blocks that branch back to the header.
    latches: HashSet<Block>,
    /// The values that are defined in it and used after it.
    escaping: Vec<Value>,
}

#[derive(Clone, Copy)]
enum Line {
    Label(Block),
    Op(Op),
    Open(usize),
    Close(usize),
}

struct Nest<'m> {
    module: &'m Module,
    regions: Vec<Region>,
    homes: HashMap<Block, Home>,
    opened_by: HashMap<Block, usize>,
    /// The blocks that something refers to from their own region. Any other is a merge block and needs no label.
    labelled: HashSet<Block>,
    pending: Vec<Block>,
}

fn merge_op_of(module: &Module, block: Block) -> Option<Op> {
    let before_branch = module.terminator(block).and_then(|branch| module.previous_op(branch));
    before_branch.filter(|&op| matches!(module.kind(op), LoopMerge::KIND | SelectionMerge::KIND))
}

pub(super) fn has_unreachable_block(module: &Module, owner: Op) -> bool {
    Nest::of(module, owner).is_ok_and(|nest| nest.homes.len() < module.blocks(owner).len())
}

impl<'m> Nest<'m> {
    fn of(module: &'m Module, owner: Op) -> Result<Self, &'static str> {
        let (regions, homes, opened_by, labelled, pending) = Default::default();
        let mut nest = Self { module, regions, homes, opened_by, labelled, pending };
        module.blocks(owner).iter().take(1).try_for_each(|&entry| nest.settle(entry, None))?;
        while let Some(block) = nest.pending.pop() {
            let inside = match merge_op_of(module, block) {
                Some(merge_op) => Some(nest.open(block, merge_op)?),
                None => nest.homes[&block],
            };
            for Successor { block: target, .. } in
                module.terminator(block).into_iter().flat_map(|op| module.successors(op))
            {
                match inside.map(|index| &mut nest.regions[index]) {
                    Some(region) if target == region.merge => {}
                    Some(region) if target == region.header && region.continue_target.is_some() => {
                        _ = region.latches.insert(block)
                    }
                    _ => nest.settle(target, inside).map(|()| _ = nest.labelled.insert(target))?,
                }
            }
        }
        let is_well_formed = |region: &Region| {
            region.continue_target.is_none_or(|target| region.latches.iter().eq([&nest.end_of(target, region.header)]))
        };
        if nest.regions.iter().all(is_well_formed) {
            Ok(nest)
        } else {
            Err("a loop whose continue construct is not one block")
        }
    }

    fn settle(&mut self, block: Block, home: Home) -> Result<(), &'static str> {
        match self.homes.insert(block, home) {
            None => self.pending.push(block),
            Some(other) if other != home => return Err("a `break` or `continue` from inside a nested construct"),
            Some(_) => {}
        }
        Ok(())
    }

    fn open(&mut self, header: Block, merge_op: Op) -> Result<usize, &'static str> {
        let module = self.module;
        let index = self.regions.len();
        let parent = self.homes[&header];
        let depth = parent.map_or(1, |parent| self.regions[parent].depth + 1);
        if depth > MAX_DEPTH {
            return Err("control flow that nests deeper than the spec allows");
        }
        let merge = module.argument::<Block>(merge_op, 0);
        if self.homes.contains_key(&merge) && !self.labelled.contains(&merge) {
            return Err("a block that two constructs merge at");
        }
        self.settle(merge, parent)?;
        let continue_target = module.op_as::<LoopMerge>(merge_op).map(|op| op.continue_target(module));
        if let Some(target) = continue_target {
            // MLIR reads these, but leaves their `OpPhi`s out of a binary.
            if !module.arguments(merge).is_empty() {
                return Err("a loop whose merge block has arguments");
            }
            self.labelled.extend([header, target]);
            if target != header {
                self.settle(target, Some(index))?;
            }
        }
        let (latches, escaping) = Default::default();
        self.regions.push(Region { parent, depth, merge_op, header, merge, continue_target, latches, escaping });
        self.opened_by.insert(header, index);
        Ok(index)
    }

    /// The flat block whose terminator ends the MLIR block that starts with `block`.
    fn end_of(&self, mut block: Block, header: Block) -> Block {
        while let Some(&region) = self.opened_by.get(&block).filter(|_| block != header) {
            if self.labelled.contains(&self.regions[region].merge) {
                break;
            }
            block = self.regions[region].merge;
        }
        block
    }

    fn lines(&self, blocks: &[Block]) -> Vec<Line> {
        let module = self.module;
        let mut members = HashMap::<Home, Vec<Block>>::new();
        for block in blocks.iter().skip(1).filter(|block| self.labelled.contains(block)) {
            members.entry(self.homes[block]).or_default().push(*block);
        }
        let mut members_of = |home| members.remove(&home).unwrap_or_default().into_iter().rev();
        let mut lines = Vec::new();
        let mut todo = members_of(None).map(Line::Label).collect::<Vec<_>>();
        todo.push(Line::Label(blocks[0]));
        while let Some(next) = todo.pop() {
            let block = match next {
                Line::Label(block) => block,
                Line::Close(index) if !self.labelled.contains(&self.regions[index].merge) => self.regions[index].merge,
                _ => {
                    lines.push(next);
                    continue;
                }
            };
            lines.push(next);
            let merge_op = merge_op_of(module, block);
            let mut ops: Vec<_> = module.ops_in(block).filter(|&op| Some(op) != merge_op).map(Line::Op).collect();
            if let Some(&index) = self.opened_by.get(&block) {
                let last = self.regions[index].continue_target;
                ops.insert(if last.is_some() { 0 } else { ops.len() - 1 }, Line::Open(index));
                todo.push(Line::Close(index));
                todo.extend(last.filter(|&last| last != block).map(Line::Label));
                todo.extend(members_of(Some(index)).filter(|&member| Some(member) != last).map(Line::Label));
            }
            lines.extend(ops);
        }
        lines
    }

    /// A definition comes before its uses, so a use is outside exactly the regions that have closed since.
    fn find_escaping_values(&mut self, lines: &[Line]) {
        let module = self.module;
        let mut current = None;
        let mut homes = HashMap::<Value, Home>::new();
        let mut is_closed = vec![false; self.regions.len()];
        for &line in lines {
            let defined = match line {
                Line::Label(block) => module.arguments(block).to_vec(),
                Line::Open(index) => {
                    current = Some(index);
                    let region = &self.regions[index];
                    region.continue_target.map_or(Vec::new(), |_| module.arguments(region.header).to_vec())
                }
                Line::Close(index) => {
                    (current, is_closed[index]) = (self.regions[index].parent, true);
                    module.arguments(self.regions[index].merge).to_vec()
                }
                Line::Op(op) => {
                    for value in module.used_values(op) {
                        while let Some(index) = homes.get(&value).copied().flatten().filter(|&index| is_closed[index]) {
                            self.regions[index].escaping.push(value);
                            homes.insert(value, self.regions[index].parent);
                        }
                    }
                    module.results(op).collect()
                }
            };
            homes.extend(defined.into_iter().map(|value| (value, current)));
        }
    }
}

impl ModuleWriter<'_> {
    pub(in crate::text::print) fn nested_blocks(&mut self, owner: Op) {
        let module = self.out.module;
        let blocks = self.out.module.blocks(owner);
        let mut nest = match Nest::of(module, owner) {
            Ok(nest) => nest,
            Err(obstacle) => {
                // The ops may hold more obstacles.
                let ops = blocks
                    .iter()
                    .flat_map(|&block| module.ops_in(block).filter(move |&op| Some(op) != merge_op_of(module, block)));
                ops.for_each(|op| _ = self.out.op(op));
                return self.out.refuse(|| obstacle.to_owned());
            }
        };
        let lines = nest.lines(blocks);
        nest.find_escaping_values(&lines);
        let mut depth = 2;
        for line in lines.into_iter().skip(1) {
            match line {
                Line::Op(op) => _ = self.line(depth).op(op),
                Line::Label(block)
                    if nest
                        .opened_by
                        .get(&block)
                        .is_some_and(|&index| nest.regions[index].continue_target.is_some()) =>
                {
                    self.line(depth - 1)
                        .renamed("in", module.arguments(block), |out| out.block_header(block, module.arguments(block)));
                }
                Line::Label(block) => self.line(depth - 1).block_header(block, module.arguments(block)),
                Line::Open(index) => {
                    self.open_region(&nest, &nest.regions[index], depth);
                    depth += 1;
                }
                Line::Close(index) => {
                    depth -= 1;
                    self.close_region(&nest, &nest.regions[index], depth);
                }
            }
        }
    }

    fn open_region(&mut self, nest: &Nest<'_>, region: &Region, depth: usize) {
        let module = nest.module;
        let results = nest.results(region);
        let out = self.line(depth);
        if !results.is_empty() {
            out.renamed("out", nest.passed_on(region), |out| {
                _ = out.list(results.iter().copied(), Printer::value).token("=")
            });
        }
        out.word(if region.continue_target.is_some() { "spirv.mlir.loop" } else { "spirv.mlir.selection" });
        let control = module.descriptor(region.merge_op).arguments.len() - 1;
        match module.argument_operands(region.merge_op, control) {
            [Operand::Word(0)] => {}
            [_] => _ = out.enum_between(region.merge_op, control, ["control(", ")"]),
            _ => out.refuse(|| "a loop control with parameters".to_owned()),
        }
        if !results.is_empty() {
            out.token("->").list(results, Printer::type_of);
        }
        out.word("{");
        let Some(continue_target) = region.continue_target else { return };
        let arguments = module.arguments(region.header);
        self.line(depth + 1).renamed("in", arguments, |out| out.branch(region.header));
        self.line(depth).block_header(region.header, arguments);
        if continue_target == region.header {
            self.line(depth + 1).word("spirv.Branch ^continue");
            self.line(depth).word("^continue:");
        }
    }

    fn close_region(&mut self, nest: &Nest<'_>, region: &Region, depth: usize) {
        let results = nest.results(region);
        let passed_on = nest.passed_on(region);
        self.line(depth)
            .renamed("out", passed_on, |out| out.block_header(region.merge, nest.module.arguments(region.merge)));
        let out = self.line(depth + 1).word("spirv.mlir.merge");
        if !results.is_empty() {
            out.renamed("out", passed_on, |out| _ = out.list(results.iter().copied(), Printer::value));
            out.token(":").list(results, Printer::type_of);
        }
        self.line(depth).raw("}");
        if nest.labelled.contains(&region.merge) {
            self.line(depth).renamed("out", passed_on, |out| out.branch(region.merge));
        }
    }
}

impl<'m> Nest<'m> {
    fn results(&self, region: &Region) -> Vec<Value> {
        [self.module.arguments(region.merge), &region.escaping].concat()
    }

    /// The arguments of a merge block that is written a second time, after its region.
    fn passed_on(&self, region: &Region) -> &'m [Value] {
        if self.labelled.contains(&region.merge) { self.module.arguments(region.merge) } else { &[] }
    }
}

impl Printer<'_> {
    /// Writes with other labels for `values`, where a block's arguments are defined a second time.
    fn renamed(&mut self, prefix: &str, values: &[Value], print: impl FnOnce(&mut Self)) {
        self.borrowed.extend(values.iter().map(|&value| (value, format!("%{prefix}{}", value.index()))));
        print(self);
        values.iter().for_each(|value| _ = self.borrowed.remove(value));
    }

    fn branch(&mut self, block: Block) {
        let arguments = self.module.arguments(block).to_vec();
        self.word("spirv.Branch").successor(&Successor { block, arguments });
    }
}
