//! Computes `usize` and `isize`, which have the host's 64 bits, in 32-bit words.
//!
//! Lowering gives them a type of their own, a *size*. This pass splits each size into a low and a high word. Sums,
//! differences and products get their low word from low words alone, so a high word is dead code unless something
//! looks at it, as a comparison or a division does. It is the constant zero wherever [`Ranges`] shows that the value
//! fits in a word, which covers lengths, most counters, and an index once it has been checked.
//!
//! Lowering hands a size only to arithmetic, comparisons, conversions, `Select` and block arguments.

mod conversions;
pub(super) mod input;
mod loops;
mod pairs;

use crate::analysis::cfg::Cfg;
use crate::analysis::ops::is_size;
use crate::analysis::ranges::{Extreme, Ranges};
use crate::dialect::{ReadLocal, WriteLocal};
use crate::edit::{Replacements, words::from_words};
use hashbrown::{HashMap, HashSet};
use pairs::{Pair, Words};
use spirula_ops as spirv;
use spirula_runtime::ir::{Block, Module, Op, Value};

pub(super) fn has_sizes(module: &Module) -> bool {
    module
        .all_ops()
        .any(|op| module.block_of(op) != Some(module.body()) && module.used_values(op).any(|it| is_size(module, it)))
}

/// Splits sizes into words of `width` bits, knowing nothing of their ranges.
pub(super) fn split_plainly(module: &mut Module, width: u32) {
    let cfg = Cfg::new(module);
    rewrite(module, &cfg, width, Facts::default());
}

/// The same, with no high word where the ranges allow that, and a second version of a loop where a test can show it.
pub(super) fn run(module: &mut Module, width: u32) {
    loops::version_loops(module, width);
    let cfg = Cfg::new(module);
    let facts = Facts::find(module, &cfg, width);
    rewrite(module, &cfg, width, facts);
    drop_zero_arrays(module);
}

/// What the ranges say, noted before the module changes.
#[derive(Default)]
struct Facts {
    /// The sizes that always fit in a word.
    narrow: HashSet<Value>,
    /// The sizes that fit where an op uses them.
    narrow_at: HashSet<(Op, Value)>,
    /// The sizes of which some op needs more than whether they are below a word, where they may not fit.
    needed_whole: Option<HashSet<Value>>,
    decided: HashMap<Op, bool>,
    /// The `Select`s that give the lesser of their arms.
    least: HashSet<Op>,
}

impl Facts {
    fn find(module: &Module, cfg: &Cfg, width: u32) -> Self {
        let ranges = Ranges::new(module, cfg);
        let fits =
            |value, op| is_size(module, value) && ranges.of(value, ranges.relations.before(op)).high >> width == 0;
        let mut facts = Self::default();
        let mut needed_whole = HashSet::new();
        for (_, data) in cfg.reached() {
            let Some(first) = module.ops_in(data.block).next() else { continue };
            facts.narrow.extend(module.arguments(data.block).iter().filter(|&&argument| fits(argument, first)));
            for op in module.ops_in(data.block) {
                facts.narrow.extend(module.result(op).filter(|&result| fits(result, op)));
                let mut wide = module.used_values(op).filter(|it| is_size(module, *it) && !facts.narrow.contains(it));
                let Some(first) = wide.next() else { continue };
                let (narrow, wide): (Vec<_>, Vec<_>) = std::iter::once(first).chain(wide).partition(|&it| fits(it, op));
                let is_bounded = module.op_as::<spirv::ULessThan>(op).is_some_and(|it| fits(it.operand2(module), op));
                needed_whole.extend(wide.into_iter().filter(|_| !is_bounded));
                facts.narrow_at.extend(narrow.into_iter().map(|value| (op, value)));
                facts.least.extend(matches!(ranges.as_extreme(op), Some(Extreme::Least(_))).then_some(op));
                let holds = module.result(op).and_then(|result| ranges.decides(result, ranges.relations.before(op)));
                facts.decided.extend(holds.map(|holds| (op, holds)));
            }
        }
        Self { needed_whole: Some(needed_whole), ..facts }
    }

    /// Whether the largest word can stand for all beyond it, as for `i` in `while i < len { i += stride }`.
    fn may_saturate(&self, argument: Value) -> bool {
        self.needed_whole.as_ref().is_some_and(|needed| !needed.contains(&argument))
    }
}

#[derive(Default)]
struct Splitter {
    width: u32,
    facts: Facts,
    pairs: HashMap<Value, Pair>,
    /// The positions of the arguments of each block that have gained a high word.
    wide_arguments: HashMap<Block, Vec<usize>>,
    /// The arguments that get the largest word in place of a value beyond it.
    saturated: HashSet<Value>,
    replaced: Replacements,
}

fn rewrite(module: &mut Module, cfg: &Cfg, width: u32, facts: Facts) {
    let mut splitter = Splitter { width, facts, ..Splitter::default() };
    cfg.all().for_each(|node| splitter.arguments(module, cfg[node].block));
    for op in cfg.ops(module, cfg.all()).collect::<Vec<_>>() {
        splitter.edges(module, op);
        splitter.op(module, op);
    }
    splitter.replaced.apply(module);
}

impl Splitter {
    fn is_size(&self, module: &Module, value: Value) -> bool {
        self.pairs.contains_key(&value) || is_size(module, value)
    }

    /// Each argument becomes its own low word.
    fn arguments(&mut self, module: &mut Module, block: Block) {
        let word = module.int_type(self.width);
        for (position, low) in module.arguments(block).to_vec().into_iter().enumerate() {
            if !is_size(module, low) {
                continue;
            }
            module.set_type(low, word);
            let high = if self.facts.narrow.contains(&low) {
                module.constant_from_bits(word, 0)
            } else if self.facts.may_saturate(low) {
                self.saturated.insert(low);
                module.constant_from_bits(word, 0)
            } else {
                self.wide_arguments.entry(block).or_default().push(position);
                module.add_argument(block, word)
            };
            self.pairs.insert(low, Pair { low, high });
        }
    }

    fn pair(&self, words: &mut Words, user: Op, size: Value) -> Pair {
        match self.pairs.get(&size) {
            Some(pair) if self.facts.narrow_at.contains(&(user, size)) => words.unsigned(pair.low),
            Some(&pair) => pair,
            // Only a block that is never reached can come before the definition of what it uses.
            None => words.constant_pair(words.ir.constant_bits(size).unwrap_or(0)),
        }
    }

    fn edges(&self, module: &mut Module, op: Op) {
        for (index, mut successor) in module.successors(op).collect::<Vec<_>>().into_iter().enumerate() {
            let words = &mut Words::before(module, op, self.width);
            let wide = self.wide_arguments.get(&successor.block).into_iter().flatten();
            let highs: Vec<Value> = wide.map(|&at| self.pair(words, op, successor.arguments[at]).high).collect();
            let receivers = words.ir.arguments(successor.block).to_vec();
            for (passed, receiver) in successor.arguments.iter_mut().zip(receivers) {
                if self.is_size(&words.ir, *passed) {
                    let pair = self.pair(words, op, *passed);
                    *passed = if self.saturated.contains(&receiver) { words.saturated(pair) } else { pair.low };
                }
            }
            successor.arguments.extend(highs);
            module.set_successor(op, index, &successor);
        }
    }

    fn op(&mut self, module: &mut Module, op: Op) {
        let Some(result) = module.result(op) else { return };
        let operands: Vec<Value> = module.operand_values(op).collect();
        let gives_size = is_size(module, result);
        if !gives_size && !operands.iter().any(|&operand| self.is_size(module, operand)) {
            return;
        }
        let words = &mut Words::before(module, op, self.width);
        if gives_size {
            let pair = self.size_from(words, op, &operands);
            let pair = if self.facts.narrow.contains(&result) { words.unsigned(pair.low) } else { pair };
            self.pairs.insert(result, pair);
        } else {
            let value = self.other_from(words, op, &operands, result);
            self.replaced.insert(result, value);
        }
        module.erase(op);
    }

    fn size_from(&self, words: &mut Words, op: Op, operands: &[Value]) -> Pair {
        let sizes: Vec<Value> = operands.iter().copied().filter(|&it| self.is_size(&words.ir, it)).collect();
        let sizes: Vec<Pair> = sizes.into_iter().map(|size| self.pair(words, op, size)).collect();
        match (words.ir.kind(op), &sizes[..]) {
            (spirv::UConvert::KIND, []) => words.extended(operands[0], false),
            (spirv::SConvert::KIND, []) => words.extended(operands[0], true),
            (spirv::ConvertFToU::KIND, []) => words.truncated(operands[0]),
            (spirv::ConvertFToS::KIND, []) => words.truncated_signed(operands[0]),
            (spirv::Bitcast::KIND, []) => words.bits_of(operands[0]),
            (spirv::Not::KIND, &[value]) => words.not(value),
            (spirv::ShiftLeftLogical::KIND, &[value]) => words.shift_left(value, operands[1]),
            (spirv::ShiftRightLogical::KIND, &[value]) => words.shift_right(value, operands[1], false),
            (spirv::ShiftRightArithmetic::KIND, &[value]) => words.shift_right(value, operands[1], true),
            (spirv::IAdd::KIND, &[left, right]) => words.add(left, right),
            (spirv::ISub::KIND, &[left, right]) => words.subtract(left, right),
            (spirv::IMul::KIND, &[left, right]) => words.multiply(left, right),
            (spirv::UDiv::KIND, &[left, right]) => words.divide(left, right),
            (spirv::SDiv::KIND, &[left, right]) => words.divide_signed(left, right),
            (spirv::UMod::KIND, &[left, right]) => words.remainder(left, right),
            (spirv::BitwiseAnd::KIND, &[left, right]) => words.bitwise::<spirv::BitwiseAnd>(left, right),
            (spirv::BitwiseOr::KIND, &[left, right]) => words.bitwise::<spirv::BitwiseOr>(left, right),
            (spirv::BitwiseXor::KIND, &[left, right]) => words.bitwise::<spirv::BitwiseXor>(left, right),
            (spirv::Select::KIND, &[then, otherwise]) => {
                let least = self.facts.least.contains(&op).then(|| words.narrow_minimum(then, otherwise)).flatten();
                least.unwrap_or_else(|| words.select_pair(operands[0], then, otherwise))
            }
            _ => unreachable!("lowering takes no size from `{}`", words.ir.descriptor(op).name),
        }
    }

    fn other_from(&self, words: &mut Words, op: Op, operands: &[Value], result: Value) -> Value {
        if let Some(&holds) = self.facts.decided.get(&op) {
            return words.ir.constant(holds);
        }
        let sizes: Vec<Pair> = operands.iter().map(|&size| self.pair(words, op, size)).collect();
        let ty = words.ir.type_of(result);
        match (words.ir.kind(op), &sizes[..]) {
            (spirv::UConvert::KIND | spirv::SConvert::KIND, &[value]) => words.integer_from(value, ty),
            (spirv::ConvertUToF::KIND, &[value]) => words.float_from(value, ty),
            (spirv::ConvertSToF::KIND, &[value]) => words.float_from_signed(value, ty),
            (spirv::Bitcast::KIND, &[bits]) => from_words(&mut words.ir, ty, &[bits.low, bits.high]),
            (spirv::IEqual::KIND, &[left, right]) => words.is_equal(left, right),
            (spirv::ULessThan::KIND, &[left, right]) => words.is_less(left, right, false),
            (spirv::SLessThan::KIND, &[left, right]) => words.is_less(left, right, true),
            _ => unreachable!("lowering gives no size to `{}`", words.ir.descriptor(op).name),
        }
    }
}

/// Removes the local arrays that only ever hold zero, as the high words of an array of indices do.
fn drop_zero_arrays(module: &mut Module) {
    let reads: Vec<ReadLocal> = module.ops().collect();
    let writes: Vec<WriteLocal> = module.ops().collect();
    let keeps_zero = |write: &&WriteLocal| {
        let value = write.value(module);
        module.constant_bits(value) == Some(0)
            || module.defined_by::<ReadLocal>(value).is_some_and(|read| read.array(module) == write.array(module))
    };
    let needed: HashSet<u32> = writes.iter().filter(|it| !keeps_zero(it)).map(|it| it.array(module)).collect();
    let mut replaced = Replacements::default();
    for read in reads {
        if !needed.contains(&read.array(module)) {
            let result = read.result(module);
            replaced.insert(result, module.constant_from_bits(module.type_of(result), 0));
            module.erase(read.op);
        }
    }
    for write in writes {
        if !needed.contains(&write.array(module)) {
            module.erase(write.op);
        }
    }
    replaced.apply(module);
}
