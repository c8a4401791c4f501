//! Shuffles. SPIR-V leaves the value of an inactive lane undefined, so each first finds out whether its lane is active.
//!
//! That takes a ballot, unless the subgroup is full and all of it gets there. Then each lane that exists is active, but
//! for those that have panicked. Where some may have, one count of the active lanes serves a whole run of shuffles.

use super::Request;
use crate::analysis::cfg::Cfg;
use crate::analysis::ops::pair;
use crate::analysis::uniformity::Uniformity;
use crate::dialect::{Check, Shuffle, Stop, SubgroupLane, SubgroupSize};
use crate::edit::words::{select, with_constant};
use crate::passes::subgroups::least_full_size;
use hashbrown::HashMap;
use spirula_ops::{self as spirv, GroupOperation, Scope};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Extension, Group, Module, Op, Value};

pub fn expand(module: &mut Module, request: &Request) -> Result<(), Error> {
    if module.ops::<Shuffle>().next().is_none() {
        return Ok(());
    }
    let with_all_lanes = with_all_lanes(module, request);
    let known_size = request.target.limits().subgroup_size;
    // The scalars of one value share their lane.
    let mut sources = HashMap::new();
    let mut counts = HashMap::new();
    module.rewrite(|ir, op: Shuffle| {
        let [value, lane] = [op.value(ir), op.lane(ir)];
        let ty = ir.type_of(value);
        let word = ir.int_type(32);
        let has_all = with_all_lanes.contains_key(&op.op);
        let is_whole =
            with_all_lanes.get(&op.op).copied().flatten().map(|run| *counts.entry(run).or_insert_with(|| is_whole(ir)));
        // Drivers have far quicker instructions for a butterfly than for any lane.
        if let Some(mask) = xor_mask(ir, lane).filter(|_| has_all) {
            let exists = is_below_size(ir, mask, known_size);
            let none = ir.constant(0u32);
            let mask = select(ir, exists, mask, none);
            let other = spirv::GroupNonUniformShuffleXor::build(ir, ty, Scope::Subgroup, value, mask).result(ir);
            return Some(is_whole.map_or(other, |is_whole| select(ir, is_whole, other, value)));
        }
        let source = *sources.entry((ir.block_of(op.op), lane)).or_insert_with(|| {
            let is_active = if has_all { is_below_size(ir, lane, known_size) } else { is_in_ballot(ir, lane) };
            let own = SubgroupLane::build(ir, word).result(ir);
            select(ir, is_active, lane, own)
        });
        let other = spirv::GroupNonUniformShuffle::build(ir, ty, Scope::Subgroup, value, source).result(ir);
        Some(is_whole.map_or(other, |is_whole| select(ir, is_whole, other, value)))
    })
}

/// The shuffles that each lane of a subgroup reaches, unless it has panicked. If some lanes may have done so without the
/// others, each comes with the first of its run: the shuffles of one block that no check stands between.
fn with_all_lanes(module: &Module, &Request { signature, target, api, .. }: &Request) -> HashMap<Op, Option<Op>> {
    if least_full_size(signature, target, api).is_none() {
        return HashMap::new();
    }
    let reconverges = [Extension::SPV_KHR_maximal_reconvergence, Extension::SPV_KHR_subgroup_uniform_control_flow];
    let group =
        if reconverges.into_iter().any(|it| target.has_extension(it)) { Group::Subgroup } else { Group::Workgroup };
    let cfg = Cfg::new(module);
    let uniformity = Uniformity::new(module, &cfg, group);
    // A helper may be called from anywhere.
    let kernel = || cfg.functions.last().into_iter().flat_map(|body| body.nodes.clone());
    let parts_lanes = |node, op| {
        let is_apart = uniformity.divergence(node).is_some();
        let check = module.op_as::<Check>(op);
        check
            .map_or(is_apart && module.kind(op) == Stop::KIND, |it| is_apart || uniformity.varies(it.condition(module)))
    };
    // A later turn of a loop comes after all of its checks.
    let first_parting = kernel().find(|&node| module.ops_in(cfg[node].block).any(|op| parts_lanes(node, op)));
    let parted_from = first_parting.map(|node| cfg.loops_around(node).last().unwrap_or(node));
    let mut shuffles = HashMap::new();
    for node in kernel().filter(|&node| uniformity.divergence(node).is_none()) {
        let mut may_have_parted = parted_from.is_some_and(|from| from < node || from == node && cfg.repeats(node));
        let mut run = None;
        for op in module.ops_in(cfg[node].block) {
            if module.kind(op) == Shuffle::KIND {
                shuffles.insert(op, may_have_parted.then(|| *run.get_or_insert(op)));
            } else if parts_lanes(node, op) {
                may_have_parted = true;
                run = None;
            }
        }
    }
    shuffles
}

fn is_whole(ir: &mut Builder) -> Value {
    let word = ir.int_type(32);
    let boolean = ir.bool_type();
    let ballot = active_lanes(ir);
    let count = spirv::GroupNonUniformBallotBitCount::build(ir, word, Scope::Subgroup, GroupOperation::Reduce, ballot);
    let count = count.result(ir);
    let size = SubgroupSize::build(ir, word).result(ir);
    spirv::IEqual::build(ir, boolean, count, size).result(ir)
}

fn active_lanes(ir: &mut Builder) -> Value {
    let word = ir.int_type(32);
    let words = ir.vector_type(word, 4);
    let all = ir.constant(true);
    spirv::GroupNonUniformBallot::build(ir, words, Scope::Subgroup, all).result(ir)
}

/// The bits in which `lane` differs from the invocation's own, if it was computed so.
fn xor_mask(module: &Module, lane: Value) -> Option<Value> {
    let [own, mask] = pair(module, module.defined_by::<spirv::BitwiseXor>(lane)?.op)?;
    module.defined_by::<SubgroupLane>(own).map(|_| mask)
}

fn is_below_size(ir: &mut Builder, lane: Value, known_size: Option<u32>) -> Value {
    let word = ir.int_type(32);
    let size = match (known_size, ir.constant_bits(lane)) {
        (Some(size), Some(lane)) => return ir.constant(lane < size.into()),
        (Some(size), None) => ir.constant(size),
        (None, _) => SubgroupSize::build(ir, word).result(ir),
    };
    let boolean = ir.bool_type();
    spirv::ULessThan::build(ir, boolean, lane, size).result(ir)
}

fn is_in_ballot(ir: &mut Builder, lane: Value) -> Value {
    let word = ir.int_type(32);
    let boolean = ir.bool_type();
    let ballot = active_lanes(ir);
    let index = with_constant::<spirv::ShiftRightLogical>(ir, lane, 5);
    let zero = ir.constant(0u32);
    let chosen = (0..4).fold(zero, |others, at: u32| {
        let own = spirv::CompositeExtract::build(ir, word, ballot, &[at]).result(ir);
        let at = ir.constant(at);
        let is_meant = spirv::IEqual::build(ir, boolean, index, at).result(ir);
        select(ir, is_meant, own, others)
    });
    let bit = with_constant::<spirv::BitwiseAnd>(ir, lane, 31);
    let lowered = spirv::ShiftRightLogical::build(ir, word, chosen, bit).result(ir);
    let own = with_constant::<spirv::BitwiseAnd>(ir, lowered, 1);
    spirv::INotEqual::build(ir, boolean, own, zero).result(ir)
}
