//! Replaces calls by copies of their callees. A callee's own calls are inlined first, so each is copied as it will stay.

use super::clone::{Mapping, clone_op, clone_region};
use super::fold::substitute;
use crate::analysis::cfg::merge_op;
use hashbrown::{HashMap, HashSet};
use spirula_ops::types::{Image, SampledImage, Sampler};
use spirula_ops::{self as spirv, Decoration, FunctionParameterAttribute, LoopMerge, SelectionControl};
use spirula_runtime::__private::Dominance;
use spirula_runtime::Error;
use spirula_runtime::ir::{Block, Builder, Module, Op, Operand, Region, Successor, Value, traits};

/// Calls that double at each level would otherwise fill the memory.
const MOST_NEW_OPS: usize = 1 << 22;

/// Inlines each op with the trait `Call` that `wanted` picks. Its operands and what the callee returns take the places of
/// the parameters and results, with the types that they have. The callees stay.
///
/// A call stays if it is recursive or its callee has no blocks. So does one of several blocks where SPIR-V's control flow
/// has no form for them: in a region or a loop's header, with a return inside a loop or a switch, or with an end of the
/// invocation in a caller that has loops; between a sampled image and its use; or with a pointer or a handle as its
/// result. So does one whose result or parameters have decorations that matter, such as `NonUniform` or `ByVal`.
///
/// # Errors
///
/// It would make more than 2^22 ops.
pub fn inline_calls(module: &mut Module, mut wanted: impl FnMut(&Module, Op) -> bool) -> Result<(), Error> {
    let first_new = module.op_count();
    let mut bodies = HashMap::new();
    for caller in callees_first(module) {
        let has_loop = module.ops_within(caller).any(|op| module.kind(op) == LoopMerge::KIND);
        let unsplittable = amid_sampled_images(module, caller);
        let mut inliner = Inliner { caller, results: HashMap::new(), followers: HashMap::new() };
        // From the last, so that splitting a block moves only the ops up to the call after.
        for call in calls_in(module, caller).into_iter().rev() {
            let Some(body) = callee_of(module, call).and_then(|callee| bodies.get(&callee)) else { continue };
            let site = Site { call, has_loop, can_split: !unsplittable.contains(&call) };
            if !Body::fits(body, module, site) || !wanted(module, call) {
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

/// The ops that stand after a sampled image is made and not after its last use, which must be in the same block.
fn amid_sampled_images(module: &Module, caller: Op) -> HashSet<Op> {
    let mut amid = HashSet::new();
    for &block in module.blocks(caller) {
        let mut awaited = HashSet::new();
        for op in module.ops_in(block).collect::<Vec<_>>().into_iter().rev() {
            module.results(op).for_each(|result| _ = awaited.remove(&result));
            awaited
                .extend(module.operand_values(op).filter(|&it| module.defined_by::<spirv::SampledImage>(it).is_some()));
            amid.extend((!awaited.is_empty()).then_some(op));
        }
    }
    amid
}

/// Whether nothing is lost if another value takes the place of `value`.
fn is_replaceable(module: &Module, value: Value) -> bool {
    use Decoration::*;
    module.decorations(value).all(|decoration| match decoration {
        FuncParamAttr(attribute) => attribute != FunctionParameterAttribute::ByVal,
        RelaxedPrecision | Restrict | Aliased | RestrictPointer | AliasedPointer | NonWritable | NonReadable => true,
        Alignment(_) | MaxByteOffset(_) => true,
        _ => false,
    })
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
    has_variables: bool,
}

/// A call, and what is around it.
#[derive(Clone, Copy)]
struct Site {
    call: Op,
    /// Whether the caller has one anywhere.
    has_loop: bool,
    /// Whether its block may be cut in two there.
    can_split: bool,
}

/// What a block is inside, by how hard that is to leave.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Within {
    Nothing,
    Selection,
    LoopOrSwitch,
}

/// The hardest construct around any of `returns`. A merge block that nothing reaches is still in the one around its header.
fn construct_around(module: &Module, blocks: &[Block], returns: &[Op]) -> Within {
    let positions: HashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
    let named = |block| merge_op(module, block).into_iter().flat_map(|op| module.operands(op));
    let named = |block| named(block).filter_map(|it| if let Operand::Block(block) = *it { Some(block) } else { None });
    let dominance = Dominance::new(blocks.len(), |index| {
        let successors = module.terminator(blocks[index]).into_iter().flat_map(|op| module.successors(op));
        successors.map(|it| it.block).chain(named(blocks[index])).filter_map(|block| positions.get(&block).copied())
    });
    let mut children = vec![Vec::new(); blocks.len()];
    (0..blocks.len()).for_each(|index| dominance.parent(index).into_iter().for_each(|it| children[it].push(index)));
    let mut around = vec![Within::Nothing; blocks.len()];
    let mut pending = vec![0];
    while let Some(header) = pending.pop() {
        let block = blocks[header];
        let is_switch = module.terminator(block).is_some_and(|op| module.kind(op) == spirv::Switch::KIND);
        let opened = match merge_op(module, block) {
            Some(merging) if is_switch || module.kind(merging) == LoopMerge::KIND => Within::LoopOrSwitch,
            Some(_) => Within::Selection,
            None => Within::Nothing,
        };
        for &child in &children[header] {
            let is_merge = named(block).next() == Some(blocks[child]);
            around[child] = if is_merge { around[header] } else { around[header].max(opened) };
            pending.push(child);
        }
    }
    returns.iter().filter_map(|&op| Some(around[positions[&module.block_of(op)?]])).max().unwrap_or(Within::Nothing)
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
        let within = construct_around(module, blocks, &returns);
        let is_handle = |value| {
            let ty = module.type_of(value);
            module.pointee(ty).is_some()
                || module.type_is::<Image>(ty)
                || module.type_is::<Sampler>(ty)
                || module.type_is::<SampledImage>(ty)
        };
        let gives_handle = blocks.len() > 1 && module.operand_values(returns[0]).any(is_handle);
        let is_plain = module.arguments(blocks[0]).iter().all(|&parameter| is_replaceable(module, parameter));
        (within != Within::LoopOrSwitch && is_plain && !gives_handle).then(|| Self {
            region,
            size: module.ops_within(callee).count(),
            returns,
            needs_switch: within == Within::Selection,
            has_dead_end: !dead_ends.is_empty(),
            has_variables: module.ops_in(blocks[0]).any(|op| module.kind(op) == spirv::Variable::KIND),
        })
    }

    fn fits(&self, module: &Module, Site { call, has_loop, can_split }: Site) -> bool {
        let blocks = module.blocks_in(self.region);
        let results =
            module.results(call).filter(|&result| !module.type_is::<spirv::types::Void>(module.type_of(result)));
        let results = results.count();
        let has_signature = module.operand_values(call).count() == 1 + module.arguments(blocks[0]).len()
            && self.returns.iter().all(|&op| module.operand_values(op).count() == results);
        let is_in_function = module.ancestors(call).next().is_some_and(|it| module.kind(it) == spirv::Function::KIND);
        let merging = module.block_of(call).and_then(|block| merge_op(module, block));
        let is_in_header = merging.is_some_and(|op| module.kind(op) == LoopMerge::KIND);
        // Variables move to the start of the caller, where an isolated region couldn't reach them.
        let is_isolating =
            |op| module.block_of(op) != Some(module.body()) && module.descriptor(op).has(traits::IsolatedFromAbove);
        has_signature
            && module.results(call).all(|result| is_replaceable(module, result))
            && !(self.has_variables && module.ancestors(call).any(is_isolating))
            && (blocks.len() == 1 || can_split && is_in_function && !is_in_header && !(self.has_dead_end && has_loop))
    }
}

struct Inliner {
    caller: Op,
    /// What stands for the result of each call that has gone.
    results: HashMap<Value, Value>,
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
        self.results.extend(ir.results(call).zip(returned));
        module.erase(call);
    }

    /// Gives what the block returns.
    fn copy_block(&self, ir: &mut Builder, block: Block, arguments: &[Value]) -> Vec<Value> {
        let mut mapping = Mapping::default();
        let passed: HashMap<_, _> = ir.arguments(block).iter().copied().zip(arguments.iter().copied()).collect();
        let passed = |value| passed.get(&value).copied().unwrap_or(value);
        let mut ops: Vec<_> = ir.ops_in(block).collect();
        let last = ops.pop();
        for op in ops {
            let copy = clone_op(ir, op, &mut mapping);
            ir.ops_within(copy).chain([copy]).collect::<Vec<_>>().into_iter().for_each(|op| substitute(ir, op, passed));
            self.hoist(ir, copy);
        }
        last.into_iter().flat_map(|op| ir.operand_values(op)).map(|value| passed(mapping.value(value))).collect()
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
        self.results.extend(ir.arguments(blocks[0]).iter().copied().zip(arguments.iter().copied()));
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
    /// What ties the callee to its debug information goes.
    fn hoist(&self, module: &mut Module, op: Op) {
        const DEBUG_FUNCTION_DEFINITION: u32 = 101;
        if module.op_as::<spirv::ExtInst>(op).is_some_and(|it| it.number(module) == DEBUG_FUNCTION_DEFINITION)
            && module.carried_set(op).is_some_and(|set| set.starts_with("NonSemantic.Shader.DebugInfo"))
        {
            return module.erase(op);
        }
        let Some(variable) = module.op_as::<spirv::Variable>(op) else { return };
        let pointer = variable.result(module);
        if let Some(first) = variable.initializer(module) {
            spirv::Store::build(&mut module.before(op), pointer, first, None);
        }
        let entry = module.blocks(self.caller)[0];
        module.at_start(entry).move_here(op);
    }

    fn finish(mut self, module: &mut Module) {
        // One call may return what another gave. Each chain is followed once.
        for first in self.results.keys().copied().collect::<Vec<_>>() {
            let next = |value: &Value| self.results.get(value).copied();
            let mut chain: Vec<_> = std::iter::successors(Some(first), next).collect();
            let last = chain.pop().unwrap_or(first);
            self.results.extend(chain.into_iter().map(|value| (value, last)));
        }
        let latest = |value| self.results.get(&value).copied().unwrap_or(value);
        module.ops_within(self.caller).collect::<Vec<_>>().into_iter().for_each(|op| substitute(module, op, latest));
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
