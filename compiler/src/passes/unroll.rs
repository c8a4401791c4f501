//! Writes out the turns of a loop whose count is a constant.
//!
//! That pays for a short loop, and for one whose counter picks the elements of an array that is kept in registers,
//! since each `Select` among them then goes. Other loops are left to the driver.

use super::number_values;
use crate::analysis::cfg::{Cfg, Node, merge_op};
use crate::analysis::fold::evaluate;
use crate::analysis::loops::{self, BlockCopy, Loop};
use crate::analysis::ops::{is_check, is_expression};
use crate::edit::Replacements;
use hashbrown::HashMap;
use spirula_ops as spirv;
use spirula_runtime::ir::{Block, Module, Number, Op, Value};

const MOST_TURNS: usize = 64;

/// The ops of all turns together, if unrolling only saves the counting.
const MOST_OPS_OF_A_SHORT_LOOP: usize = 384;

/// The same if it settles `Select`s, counted before they go.
const MOST_OPS: usize = 8192;

/// How many levels of a nest are unrolled.
const MOST_ROUNDS: usize = 4;

/// A loop whose one exit is tested once in each turn.
struct Counted {
    body: Loop,
    /// The block that ends with that test.
    test: Node,
    /// Which of its successors leaves.
    leaving: usize,
    /// The block between it and the merge, if there is one.
    exit: Option<Node>,
    /// The block that goes back to the header.
    latch: Node,
}

pub fn run(module: &mut Module) {
    for _ in 0..MOST_ROUNDS {
        let cfg = Cfg::new(module);
        let mut chosen: Vec<(Counted, usize)> = Vec::new();
        for (header, data) in cfg.reached().rev() {
            if chosen.last().is_none_or(|(inner, _)| data.merge <= Some(inner.body.header))
                && let Some(counted) = Counted::at(module, &cfg, header)
                && let Some(turns) = counted.worthwhile_turns(module, &cfg)
            {
                chosen.push((counted, turns));
            }
        }
        if chosen.is_empty() {
            return;
        }
        let mut replaced = Replacements::default();
        let mut replacements = Vec::new();
        for (counted, turns) in chosen.into_iter().rev() {
            let blocks = counted.unroll(module, &cfg, turns, &mut replaced);
            replacements.push((counted.body, blocks));
        }
        loops::replace(module, &cfg, replacements);
        replaced.apply(module);
        number_values::run(module);
    }
}

impl Counted {
    fn at(module: &Module, cfg: &Cfg, header: Node) -> Option<Self> {
        let body = Loop::at(module, cfg, header, MOST_OPS)?;
        let latch = cfg[header].continue_target?;
        let (&[way_out], &[way_on]) = (&cfg[body.merge].incoming[..], &cfg[latch].incoming[..]) else { return None };
        let (edge, exit) = match (&cfg[way_out.from].incoming[..], &cfg[way_out.from].successors[..]) {
            (&[edge], [_]) => (edge, Some(way_out.from)),
            _ => (way_out, None),
        };
        let is_outermost = |node: Node| cfg[node].construct == Some(header);
        let staying = *cfg[edge.from].successors.get(1usize.checked_sub(edge.index)?)?;
        let is_simple = cfg.condition(module, edge.from).is_some()
            && (edge.from == header || is_outermost(edge.from) && cfg[edge.from].merge.is_none_or(|it| it == staying))
            && (is_outermost(way_on.from) && cfg[way_on.from].successors == [latch] || way_on.from == edge.from)
            && cfg[latch].successors == [header];
        is_simple.then_some(Self { body, test: edge.from, leaving: edge.index, exit, latch })
    }

    /// How often the body runs to its end, found by running it on what is constant.
    fn worthwhile_turns(&self, module: &Module, cfg: &Cfg) -> Option<usize> {
        let ops: Vec<Op> = cfg.ops(module, self.body.nodes()).collect();
        let is_costly = |&op: &Op| is_check(module, op) || module.kind(op) == spirv::LoopMerge::KIND;
        let is_simple = ops.iter().filter(|op| is_costly(op)).count() == 1;
        let ops: Vec<Op> = ops.into_iter().filter(|&op| is_expression(module, op)).collect();
        let condition = cfg.condition(module, self.test)?;
        let back = cfg[self.body.header].incoming[1];
        let arguments = module.arguments(cfg[self.body.header].block);
        let mut carried: Vec<_> =
            self.body.entry.target(module).arguments.into_iter().map(|it| module.constant_number(it)).collect();
        let mut settles_selects = false;
        for turns in 0..=MOST_TURNS.min(MOST_OPS / self.body.size) {
            let mut known: HashMap<Value, Number> =
                arguments.iter().zip(carried).filter_map(|(&argument, number)| Some((argument, number?))).collect();
            let find =
                |known: &HashMap<_, _>, value| known.get(&value).copied().or_else(|| module.constant_number(value));
            for &op in &ops {
                if module.operand_values(op).next().is_some_and(|first| find(&known, first).is_none()) {
                    continue;
                }
                let operands: Vec<_> = module.operand_values(op).map(|operand| find(&known, operand)).collect();
                let result = module.result(op)?;
                let numbers = operands.iter().copied().collect::<Option<Vec<_>>>();
                settles_selects |= module.kind(op) == spirv::Select::KIND && numbers.is_none();
                let inputs = numbers.zip(module.scalar(module.type_of(result)));
                let number = inputs.and_then(|(numbers, ty)| evaluate(module.descriptor(op), &numbers, ty));
                known.extend(number.map(|number| (result, number)));
            }
            if (find(&known, condition)?.bits != 0) == (self.leaving == 0) {
                let is_short = is_simple && turns * self.body.size <= MOST_OPS_OF_A_SHORT_LOOP;
                return (settles_selects || is_short).then_some(turns);
            }
            carried = cfg.passed(module, back).map(|value| find(&known, value)).collect();
        }
        None
    }

    /// Gives the new blocks. What follows the loop gets the values of the last turn.
    fn unroll(&self, module: &mut Module, cfg: &Cfg, turns: usize, replaced: &mut Replacements) -> Vec<Block> {
        let header = cfg[self.body.header].block;
        let mut order = Vec::new();
        let mut way_in = self.body.entry;
        for turn in 0..=turns {
            let is_last = turn == turns;
            let is_run = |&node: &Node| if Some(node) == self.exit { is_last } else { !is_last || node <= self.test };
            let nodes: Vec<Node> = self.body.nodes().filter(is_run).collect();
            let mut copy = BlockCopy::of(module, nodes.iter().map(|&node| cfg[node].block));
            let mut first = way_in.target(module);
            first.block = copy.block(header);
            module.set_successor(way_in.op, 0, &first);
            for node in nodes {
                let block = cfg[node].block;
                let end = cfg.terminator(module, node);
                let dropped = merge_op(module, block).filter(|_| node == self.body.header || node == self.test);
                for op in module.ops_in(block).filter(|&op| Some(op) != dropped).collect::<Vec<_>>() {
                    if Some(op) == end && node == self.test {
                        let taken = module.successors(op).nth(if is_last { self.leaving } else { 1 - self.leaving });
                        let taken = copy.successor(taken.expect("a test has two successors"));
                        spirv::Branch::build(&mut module.at_end(copy.block(block)), taken);
                    } else {
                        let new = copy.op(module, op);
                        way_in = module.op_as(new).filter(|_| node == self.latch).unwrap_or(way_in);
                    }
                }
            }
            order.append(&mut copy.order);
            if is_last {
                copy.values.into_iter().for_each(|(old, new)| replaced.insert(old, new));
            }
        }
        order
    }
}
