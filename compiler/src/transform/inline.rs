//! Replaces calls by copies of their callees. A callee's own calls are inlined first, so each is copied as it will stay.

use super::clone::{Mapping, clone_op, clone_region};
use super::share::dominance_of;
use crate::analysis::cfg::merge_op;
use hashbrown::{HashMap, HashSet};
use spirula_ops::{self as spirv, LoopMerge, SelectionControl};
use spirula_runtime::Error;
use spirula_runtime::ir::{Block, Builder, Module, Op, Region, Successor, Value, traits};

/// Calls that double at each level would otherwise fill the memory.
const MOST_NEW_OPS: usize = 1 << 22;

/// Inlines each op with the trait `Call` that `wanted` picks. Its operands and what the callee returns take the places of
/// the parameters and results, with the types that they have. The callees stay.
///
/// A call stays if it is recursive or its callee has no blocks. So does one of several blocks where SPIR-V's control flow
/// has no form for them: in a region or a loop's header, with a return inside a loop or a switch, or with an end of the
/// invocation in a caller that has loops.
///
/// # Errors
///
/// It would make more than 2^22 ops.
pub fn inline_calls(module: &mut Module, mut wanted: impl FnMut(&Module, Op) -> bool) -> Result<(), Error> {
    let first_new = module.op_count();
    let mut bodies = HashMap::new();
    for caller in callees_first(module) {
        let has_loop = module.ops_within(caller).any(|op| module.kind(op) == LoopMerge::KIND);
        let mut inliner = Inliner { caller, results: Mapping::default(), followers: HashMap::new() };
        // From the last, so that splitting a block moves only the ops up to the call after.
        for call in calls_in(module, caller).into_iter().rev() {
            let Some(body) = callee_of(module, call).and_then(|callee| bodies.get(&callee)) else { continue };
            if !Body::fits(body, module, call, has_loop) || !wanted(module, call) {
                continue;
            }
            if module.op_count() + body.size - first_new > MOST_NEW_OPS {
                inliner.finish(module);
                return Err(module.error_at(call, format!("inlining this would make more than {MOST_NEW_OPS} ops")));
            }
            inliner.inline(module, call, body);
        }
        inliner.finish(module);
        bodies.extend(Body::of(module, caller).map(|body| (caller, body)));
    }
    Ok(())
}

fn calls_in(module: &Module, caller: Op) -> Vec<Op> {
    module.ops_within(caller).filter(|&op| module.descriptor(op).has(traits::Call)).collect()
}

fn callee_of(module: &Module, call: Op) -> Option<Op> {
    module.defining_op(module.operand_values(call).next()?).filter(|&op| module.block_of(op) == Some(module.body()))
}

/// The ops outside functions that have blocks. Only a recursive call leads to one that is not earlier.
fn callees_first(module: &Module) -> Vec<Op> {
    enum Step {
        Enter(Op),
        Leave(Op),
    }
    let mut pending: Vec<_> = module.ops_in(module.body()).map(Step::Enter).collect();
    let mut seen = HashSet::new();
    let mut order = Vec::new();
    while let Some(step) = pending.pop() {
        match step {
            Step::Enter(op) if module.blocks(op).is_empty() || !seen.insert(op) => {}
            Step::Enter(op) => {
                pending.push(Step::Leave(op));
                pending
                    .extend(calls_in(module, op).into_iter().filter_map(|it| callee_of(module, it)).map(Step::Enter));
            }
            Step::Leave(op) => order.push(op),
        }
    }
    order
}

/// A callee that can be inlined somewhere.
struct Body {
    region: Region,
    size: usize,
    returns: Vec<Op>,
    /// Whether a return leaves a selection, which a branch can do only as the `break` of a switch around it all.
    needs_switch: bool,
    /// Whether some path ends in another way, as none may in the continue construct of a loop.
    has_dead_end: bool,
}

impl Body {
    fn of(module: &Module, callee: Op) -> Option<Self> {
        let region = Region::from(callee);
        let blocks = module.blocks_in(region);
        let is_return = |&op: &Op| module.descriptor(op).has(traits::ReturnLike);
        let ends = blocks.iter().filter_map(|&block| module.terminator(block));
        let (returns, dead_ends): (Vec<_>, Vec<_>) =
            ends.filter(|&op| module.successors(op).next().is_none()).partition(is_return);
        let is_recursive = calls_in(module, callee).into_iter().any(|call| callee_of(module, call) == Some(callee));
        // A terminator in a region may be `ReturnLike` for the op that owns it, but none of SPIR-V's is.
        let returns_from_region = module.ops_within(callee).any(|op| {
            matches!(module.kind(op), spirv::Return::KIND | spirv::ReturnValue::KIND)
                && module.ancestors(op).next() != Some(callee)
        });
        if returns.is_empty() || is_recursive || returns_from_region {
            return None;
        }
        let dominance = dominance_of(module, blocks);
        let positions: HashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
        let mut needs_switch = false;
        for (header, &block) in blocks.iter().enumerate() {
            let Some(merging) = merge_op(module, block) else { continue };
            let merge = positions[&module.argument::<Block>(merging, 0)];
            let mut exits = returns.iter().filter_map(|&op| module.block_of(op)).map(|block| positions[&block]);
            if exits.any(|exit| dominance.dominates(header, exit) && !dominance.dominates(merge, exit)) {
                let is_switch = module.terminator(block).is_some_and(|op| module.kind(op) == spirv::Switch::KIND);
                if is_switch || module.kind(merging) == LoopMerge::KIND {
                    return None;
                }
                needs_switch = true;
            }
        }
        let size = module.ops_within(callee).count();
        Some(Self { region, size, returns, needs_switch, has_dead_end: !dead_ends.is_empty() })
    }

    fn fits(&self, module: &Module, call: Op, caller_has_loop: bool) -> bool {
        let blocks = module.blocks_in(self.region);
        let results =
            module.results(call).filter(|&result| !module.type_is::<spirv::types::Void>(module.type_of(result)));
        let results = results.count();
        let has_signature = module.operand_values(call).count() == 1 + module.arguments(blocks[0]).len()
            && self.returns.iter().all(|&op| module.operand_values(op).count() == results);
        let is_in_function = module.ancestors(call).next().is_some_and(|it| module.kind(it) == spirv::Function::KIND);
        let merging = module.block_of(call).and_then(|block| merge_op(module, block));
        let is_in_header = merging.is_some_and(|op| module.kind(op) == LoopMerge::KIND);
        has_signature
            && (blocks.len() == 1 || is_in_function && !is_in_header && !(self.has_dead_end && caller_has_loop))
    }
}

struct Inliner {
    caller: Op,
    /// What stands for the result of each call that has gone.
    results: Mapping,
    /// The blocks that must come just after each block, so that all follow their dominators.
    followers: HashMap<Block, Vec<Block>>,
}

impl Inliner {
    fn inline(&mut self, module: &mut Module, call: Op, body: &Body) {
        let arguments: Vec<_> = module.operand_values(call).skip(1).collect();
        let ir = &mut module.before(call);
        let (entry, returned) = match *ir.blocks_in(body.region) {
            [only] => (None, self.copy_block(ir, only, &arguments)),
            _ => {
                let (entry, rest) = self.copy_blocks(ir, call, body, &arguments);
                (Some(entry), ir.arguments(rest).to_vec())
            }
        };
        for op in entry.into_iter().flat_map(|block| ir.ops_in(block)).collect::<Vec<_>>() {
            self.hoist(ir, op);
        }
        ir.results(call).zip(returned).for_each(|(result, value)| self.results.insert(result, value));
        module.erase(call);
    }

    /// Gives what the block returns.
    fn copy_block(&self, ir: &mut Builder, block: Block, arguments: &[Value]) -> Vec<Value> {
        let mut mapping = Mapping::default();
        ir.arguments(block)
            .iter()
            .zip(arguments)
            .for_each(|(&parameter, &argument)| mapping.insert(parameter, argument));
        let mut ops: Vec<_> = ir.ops_in(block).collect();
        let last = ops.pop();
        for op in ops {
            let copy = clone_op(ir, op, &mut mapping);
            self.hoist(ir, copy);
        }
        last.into_iter().flat_map(|op| ir.operand_values(op)).map(|value| mapping.value(value)).collect()
    }

    /// Gives the copy of the entry, and the block that has the ops after `call` and takes its results.
    fn copy_blocks(&mut self, ir: &mut Builder, call: Op, body: &Body, arguments: &[Value]) -> (Block, Block) {
        let types: Vec<_> = ir.operand_values(body.returns[0]).map(|value| ir.type_of(value)).collect();
        let first = ir.block();
        let rest = ir.create_block(&types);
        for op in std::iter::successors(ir.next_op(call), |&op| ir.next_op(op)).collect::<Vec<_>>() {
            ir.at_end(rest).move_here(op);
        }
        let mut mapping = Mapping::default();
        let blocks = clone_region(ir, body.region, self.caller.into(), &mut mapping);
        // A pointer or a handle can't be the argument of a block, so the parameters are replaced.
        ir.arguments(blocks[0])
            .iter()
            .zip(arguments)
            .for_each(|(&parameter, &value)| self.results.insert(parameter, value));
        for &original in &body.returns {
            let block = mapping.block(ir.block_of(original).expect("the callee stays"));
            let exit = ir.terminator(block).expect("it is a copy of one with a terminator");
            let returned: Vec<_> = ir.operand_values(exit).collect();
            spirv::Branch::build(&mut ir.before(exit), Successor::new(rest, returned));
            ir.erase(exit);
        }
        let entry = ir.create_block(&[]);
        for op in ir.ops_in(blocks[0]).collect::<Vec<_>>() {
            ir.at_end(entry).move_here(op);
        }
        if body.needs_switch {
            let selector = ir.constant(0u32);
            spirv::SelectionMerge::build(ir, rest, SelectionControl::None);
            spirv::Switch::build(ir, selector, entry.into(), &[]);
        } else {
            spirv::Branch::build(ir, entry.into());
        }
        let later = self.followers.remove(&first).unwrap_or_default();
        self.followers.insert(rest, later);
        self.followers.insert(first, [&[entry], &blocks[1..], &[rest]].concat());
        (entry, rest)
    }

    /// Moves a variable to the start of the caller, where SPIR-V wants it. It still gets its first value at each call.
    fn hoist(&self, module: &mut Module, op: Op) {
        let Some(variable) = module.op_as::<spirv::Variable>(op) else { return };
        let pointer = variable.result(module);
        if let Some(first) = variable.initializer(module) {
            spirv::Store::build(&mut module.before(op), pointer, first, None);
        }
        let entry = module.blocks(self.caller)[0];
        module.at_start(entry).move_here(op);
    }

    fn finish(mut self, module: &mut Module) {
        let latest = |value| {
            let next = |&value: &Value| Some(self.results.value(value)).filter(|&next| next != value);
            std::iter::successors(Some(value), next).last().unwrap_or(value)
        };
        module.ops_within(self.caller).collect::<Vec<_>>().into_iter().for_each(|op| module.map_uses_in(op, latest));
        if self.followers.is_empty() {
            return;
        }
        let placed: HashSet<_> = self.followers.values().flatten().copied().collect();
        let is_original = |block: &&Block| !placed.contains(*block) && module.terminator(**block).is_some();
        let mut pending: Vec<_> = module.blocks(self.caller).iter().filter(is_original).rev().copied().collect();
        let mut order = Vec::new();
        while let Some(block) = pending.pop() {
            order.push(block);
            pending.extend(self.followers.remove(&block).unwrap_or_default().into_iter().rev());
        }
        module.set_blocks(self.caller, order);
    }
}
