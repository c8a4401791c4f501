//! Walking a module and asking about its ops, values and blocks.

use super::*;
use crate::builtin::{Function, Graph};

impl Module {
    /// The functions, in order.
    pub fn functions(&self) -> impl Iterator<Item = Function> {
        self.ops_in(self.body()).filter_map(|op| self.op_as(op))
    }

    /// The graphs, in order.
    pub fn graphs(&self) -> impl Iterator<Item = Graph> {
        self.ops_in(self.body()).filter_map(|op| self.op_as(op))
    }

    /// The blocks of a function, entry first, or of each region of another op in turn.
    pub fn blocks(&self, owner: Op) -> &[Block] {
        self.regions.get(&owner).map_or(&[], Vec::as_slice)
    }

    /// The ops of a block, in order.
    pub fn ops_in(&self, block: Block) -> impl Iterator<Item = Op> {
        std::iter::successors(self.blocks[block.index()].first, |&op| self.next_op(op))
    }

    /// Each op of the body, followed by the ops inside it. Interned constants are in no block.
    pub fn all_ops(&self) -> impl Iterator<Item = Op> {
        self.ops_in(self.body()).flat_map(|op| std::iter::once(op).chain(self.ops_within(op)))
    }

    /// The ops of one kind, in the order of [`all_ops`](Self::all_ops).
    pub fn ops<H: OpHandle>(&self) -> impl Iterator<Item = H> {
        self.all_ops().filter_map(|op| self.op_as(op))
    }

    /// The typed handle of `op`, if it is of that kind.
    pub fn op_as<H: OpHandle>(&self, op: Op) -> Option<H> {
        (self.kind(op) == H::DESCRIPTOR.kind).then(|| H::wrap(op))
    }

    /// The kind of `op`, to `match` against the `KIND` of handles.
    #[inline]
    pub fn kind(&self, op: Op) -> OpKind {
        self.descriptor(op).kind
    }

    /// The declaration of `op`.
    #[inline]
    pub fn descriptor(&self, op: Op) -> &'static OpDescriptor {
        self.ops[op.index()].descriptor
    }

    /// Every slot of `op`: values, attributes and successors.
    #[inline]
    pub fn operands(&self, op: Op) -> &[Operand] {
        &self.operands[self.ops[op.index()].slots()]
    }

    /// The values that `op` takes, without those that it passes to successors.
    pub fn operand_values(&self, op: Op) -> impl Iterator<Item = Value> {
        self.operands(op)
            .iter()
            .filter_map(|operand| if let Operand::Value(value) = operand { Some(*value) } else { None })
    }

    /// The first string among the slots of `op`.
    pub(crate) fn string_operand(&self, op: Op) -> Option<StringId> {
        self.operands(op)
            .iter()
            .find_map(|operand| if let Operand::String(text) = operand { Some(*text) } else { None })
    }

    /// The values that `op` takes or passes to successors.
    pub fn used_values(&self, op: Op) -> impl Iterator<Item = Value> {
        self.operands(op).iter().filter_map(|operand| operand.used_value())
    }

    /// The edges that leave `op`, in order. A block comes once for each edge to it.
    pub fn successors(&self, op: Op) -> impl Iterator<Item = Successor> {
        let mut from = Cursor::new(self, self.operands(op));
        std::iter::from_fn(move || {
            from.rest = &from.rest[from.rest.iter().position(|operand| matches!(operand, Operand::Edge(_)))?..];
            Some(Attribute::read(&mut from))
        })
    }

    /// The results of `op`.
    pub fn results(&self, op: Op) -> impl ExactSizeIterator<Item = Value> + use<> {
        let descriptor = self.descriptor(op);
        let count = match descriptor.result_list {
            Some(_) => self.result_counts.get(op) as usize,
            None => descriptor.results.len(),
        };
        self.result(op).map_or(0..0, |first| first.index()..first.index() + count).map(Value::at)
    }

    /// The values of the result that `op` declares at `index`.
    pub(crate) fn declared_results(&self, op: Op, index: usize) -> impl Iterator<Item = Value> + use<> {
        self.result_indices(op, index).map(Value::at)
    }

    /// The same, each by its [`Value::index`].
    #[inline]
    pub(crate) fn result_indices(&self, op: Op, index: usize) -> std::ops::Range<usize> {
        let range = self.descriptor(op).result_range(index, self.result_counts.get(op) as usize);
        self.result(op).map_or(0..0, |first| first.index() + range.start..first.index() + range.end)
    }

    /// The first result of `op`. No instruction has more.
    #[inline]
    pub fn result(&self, op: Op) -> Option<Value> {
        self.ops[op.index()].first_result
    }

    #[doc(hidden)]
    pub fn nth_result(&self, op: Op, index: usize) -> Value {
        self.results(op).nth(index).expect("a handle was used on an op of another kind, or in `infer`")
    }

    #[doc(hidden)]
    pub fn argument<A: Argument>(&self, op: Op, index: usize) -> A::Output {
        A::read(&mut Cursor::new(self, self.argument_operands(op, index)))
    }

    /// The slots of the argument that `op` declares at `index`.
    pub fn argument_operands(&self, op: Op, index: usize) -> &[Operand] {
        let mut from = Cursor::new(self, self.operands(op));
        self.descriptor(op).arguments[..=index].iter().fold(&[], |_, argument| from.skip(&argument.kind))
    }

    /// The block that holds `op`. An erased op and an interned constant have none.
    pub fn block_of(&self, op: Op) -> Option<Block> {
        self.ops[op.index()].block
    }

    /// The function or other op that `block` is in. The module's body and an erased block have none.
    pub fn owner_of(&self, block: Block) -> Option<Op> {
        self.blocks[block.index()].owner
    }

    /// The op after `op` in its block.
    pub fn next_op(&self, op: Op) -> Option<Op> {
        self.ops[op.index()].next
    }

    /// The op before `op` in its block.
    pub fn previous_op(&self, op: Op) -> Option<Op> {
        self.ops[op.index()].previous
    }

    pub(crate) fn last_op(&self, block: Block) -> Option<Op> {
        self.blocks[block.index()].last
    }

    /// The last op of `block`, if it is a terminator. Debug information may follow it, as optimisers leave it there.
    pub fn terminator(&self, block: Block) -> Option<Op> {
        let mut backwards = std::iter::successors(self.blocks[block.index()].last, |&op| self.previous_op(op));
        backwards.find(|&op| self.carried_set(op).is_none()).filter(|&op| self.descriptor(op).has(traits::Terminator))
    }

    /// The arguments of `block`. Those of an entry block are the function's parameters.
    pub fn arguments(&self, block: Block) -> &[Value] {
        &self.blocks[block.index()].arguments
    }

    /// The type of `value`.
    #[inline]
    pub fn type_of(&self, value: Value) -> Type {
        self.values[value.index()].ty
    }

    /// Where `value` comes from.
    #[inline]
    pub fn definition(&self, value: Value) -> Definition {
        self.values[value.index()].definition()
    }

    /// The op whose result `value` is.
    pub fn defining_op(&self, value: Value) -> Option<Op> {
        if let Definition::Result(op) = self.definition(value) { Some(op) } else { None }
    }

    /// The op whose result `value` is, if it is of this kind.
    pub fn defined_by<H: OpHandle>(&self, value: Value) -> Option<H> {
        self.op_as(self.defining_op(value)?)
    }

    /// Whether `value` is defined outside functions, so that all of them can use it.
    pub fn is_global(&self, value: Value) -> bool {
        self.defining_op(value).is_some_and(|op| self.is_interned(op) || self.block_of(op) == Some(self.body()))
    }

    /// Lists the users of every value, in one pass. The lists don't follow later edits.
    pub fn uses(&self) -> Uses {
        let mut uses: Vec<_> =
            self.all_ops().flat_map(|op| self.used_values(op).map(move |value| (value, op))).collect();
        uses.sort_by_key(|(value, _)| *value);
        let (values, users) = uses.into_iter().unzip();
        Uses { values, users }
    }
}

/// The users of each value, from [`Module::uses`].
pub struct Uses {
    values: Vec<Value>,
    users: Vec<Op>,
}

impl Uses {
    /// The ops that use `value`, in the module's order and once for each use.
    pub fn of(&self, value: Value) -> &[Op] {
        &self.users
            [self.values.partition_point(|&used| used < value)..self.values.partition_point(|&used| used <= value)]
    }
}
