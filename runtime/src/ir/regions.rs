//! The blocks that ops own: finding them, walking through them at any depth, and moving them.

use super::*;
use crate::builtin::Function;

/// One list of blocks that an op owns, entry first. A function converts to its only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    /// The owner.
    pub op: Op,
    /// The position in the op's `regions(..)`. Those of a variadic one count on from there.
    pub index: usize,
}

impl From<Op> for Region {
    fn from(op: Op) -> Self {
        Self { op, index: 0 }
    }
}

impl Module {
    /// The regions of `op`. A function declares none.
    pub fn regions(&self, op: Op) -> impl Iterator<Item = Region> + use<> {
        let count = self.descriptor(op).fixed_regions() + self.listed_regions.get(op) as usize;
        (0..count).map(move |index| Region { op, index })
    }

    /// Gives `op` one more of its variadic regions, with no blocks.
    ///
    /// # Panics
    /// If it declares no variadic region.
    pub fn add_region(&mut self, op: Op) -> Region {
        let descriptor = self.descriptor(op);
        assert!(descriptor.has_region_list, "`{}` has no variadic region", descriptor.name);
        let listed = self.listed_regions.get(op);
        self.listed_regions.set(op, listed + 1);
        Region { op, index: descriptor.fixed_regions() + listed as usize }
    }

    /// The one region that `op` declares at `index`, or all that a variadic one stands for.
    pub(crate) fn declared_regions(&self, op: Op, index: usize) -> impl Iterator<Item = Region> + use<> {
        self.regions(op).skip(index).take(if self.descriptor(op).is_region_list(index) { usize::MAX } else { 1 })
    }

    /// The blocks of one region, entry first.
    pub fn blocks_in(&self, region: Region) -> &[Block] {
        &self.blocks(region.op)[self.span_of(region)]
    }

    /// An op keeps the blocks of all its regions in one list, region by region.
    fn span_of(&self, Region { op, index }: Region) -> std::ops::Range<usize> {
        let start = |index| self.blocks(op).partition_point(|block| self.blocks[block.index()].region < index);
        start(index)..start(index + 1)
    }

    /// The region that `block` is in. The module's body and an erased block have none.
    pub fn region_of(&self, block: Block) -> Option<Region> {
        Some(Region { op: self.owner_of(block)?, index: self.blocks[block.index()].region })
    }

    /// The ops that `op` is inside, innermost first.
    pub fn ancestors(&self, op: Op) -> impl Iterator<Item = Op> {
        std::iter::successors(Some(op), |&op| self.owner_of(self.block_of(op)?)).skip(1)
    }

    /// The function that `block` is in, at any depth.
    pub fn function_of(&self, block: Block) -> Option<Function> {
        let owner = self.owner_of(block)?;
        std::iter::once(owner).chain(self.ancestors(owner)).find_map(|op| self.op_as(op))
    }

    /// The ops inside `owner` at any depth, each before those of its own regions.
    pub fn ops_within(&self, owner: Op) -> impl Iterator<Item = Op> {
        let ops_of = |owner| self.blocks(owner).iter().flat_map(|&block| self.ops_in(block));
        let mut current = ops_of(owner);
        let mut outer = Vec::new();
        std::iter::from_fn(move || {
            loop {
                let Some(op) = current.next() else {
                    current = outer.pop()?;
                    continue;
                };
                if !self.descriptor(op).regions.is_empty() {
                    outer.push(std::mem::replace(&mut current, ops_of(op)));
                }
                return Some(op);
            }
        })
    }

    /// The blocks of `owner`, then those of the ops inside it at any depth.
    pub(crate) fn blocks_within(&self, owner: Op) -> Vec<Block> {
        if !self.had_compound_op {
            return self.blocks(owner).to_vec();
        }
        let nested = self.ops_within(owner).filter(|&op| !self.descriptor(op).regions.is_empty());
        std::iter::once(owner).chain(nested).flat_map(|op| self.blocks(op)).copied().collect()
    }

    /// Puts blocks that are in no region into `region`: after the block `after`, or else at its end.
    pub(crate) fn attach_blocks(&mut self, region: Region, after: Option<Block>, blocks: &[Block]) {
        let position = after.and_then(|after| self.blocks(region.op).iter().rposition(|&block| block == after));
        let at = position.map_or_else(|| self.span_of(region).end, |position| position + 1);
        for block in blocks {
            let data = &mut self.blocks[block.index()];
            (data.owner, data.region) = (Some(region.op), region.index);
        }
        self.regions.entry(region.op).or_default().splice(at..at, blocks.iter().copied());
    }

    /// Empties `region`, and gives its blocks with their ops still in them.
    pub(crate) fn detach_blocks(&mut self, region: Region) -> Vec<Block> {
        let span = self.span_of(region);
        self.regions.get_mut(&region.op).map_or_else(Vec::new, |blocks| blocks.drain(span).collect())
    }

    /// An op that stands nowhere, to own blocks until the op that they belong to is made.
    pub(crate) fn block_holder(&mut self) -> Op {
        self.new_op(Function::DESCRIPTOR, &[], &[])
    }
}

impl Builder<'_> {
    pub(super) fn region(&self) -> Region {
        self.region_of(self.block()).expect("the builder is in a function or a region")
    }

    /// Moves the ops from the builder's place on into a new block, which has these arguments and follows the builder's.
    /// The builder then appends to the first half, which needs a terminator.
    ///
    /// # Panics
    /// If the builder is in the module's body.
    pub fn split_block(&mut self, arguments: &[Type]) -> Block {
        let region = self.region();
        let first = self.block();
        let second = self.new_block();
        self.attach_blocks(region, Some(first), &[second]);
        for &ty in arguments {
            self.add_argument(second, ty);
        }
        let mut moved = self.place.before.take();
        while let Some(op) = moved {
            moved = self.next_op(op);
            self.at_end(second).move_here(op);
        }
        second
    }

    /// Moves the blocks of `region` to just after the builder's block, and gives them. Nothing leads to them yet.
    ///
    /// # Panics
    /// If the builder is in the module's body, or inside `region`.
    pub fn inline_region(&mut self, region: Region) -> Vec<Block> {
        self.assert_outside(region);
        let blocks = self.detach_blocks(region);
        let here = self.region();
        let after = self.block();
        self.attach_blocks(here, Some(after), &blocks);
        blocks
    }

    /// Moves the ops of a region that has one block here, with `arguments` for those of the block. Its terminator is
    /// erased, and the values that it took are the answer.
    ///
    /// # Panics
    /// If the region has no block or several, the number of arguments differs, or the builder is inside it.
    pub fn inline_block(&mut self, region: Region, arguments: &[Value]) -> Vec<Value> {
        self.assert_outside(region);
        let &[block] = self.blocks_in(region) else { panic!("the region to inline must have one block") };
        let parameters = self.arguments(block).to_vec();
        assert_eq!(parameters.len(), arguments.len(), "the number of arguments of the block to inline");
        let passed = |value| parameters.iter().position(|&each| each == value).map_or(value, |at| arguments[at]);
        let terminator = self.terminator(block);
        let yielded = terminator.iter().flat_map(|&op| self.operand_values(op)).map(passed).collect();
        for op in self.ops_in(block).filter(|&op| Some(op) != terminator).collect::<Vec<_>>() {
            for user in std::iter::once(op).chain(self.ops_within(op)).collect::<Vec<_>>() {
                self.map_uses_in(user, passed);
            }
            self.move_here(op);
        }
        self.erase_block(block);
        yielded
    }

    fn assert_outside(&self, region: Region) {
        let mut around =
            std::iter::successors(self.region_of(self.block()), |inner| self.region_of(self.block_of(inner.op)?));
        assert!(around.all(|outer| outer != region), "a region can't be moved into itself");
    }
}
