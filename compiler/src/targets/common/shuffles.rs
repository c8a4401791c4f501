//! Shuffles. SPIR-V leaves the value of an inactive lane undefined, so each first finds out whether its lane is active.
//!
//! That takes a ballot, unless the subgroup is full, all of it gets there, and none of it can have panicked on the way.
//! Then each lane that exists is active. An exported module doesn't pay for a panic, which it would not report.

use super::{Purpose, Request};
use crate::analysis::cfg::Cfg;
use crate::analysis::ops::{is_check, pair};
use crate::analysis::uniformity::Uniformity;
use crate::dialect::{Check, Shuffle, Stop, SubgroupLane, SubgroupSize};
use crate::edit::words::{select, with_constant};
use crate::passes::subgroups::least_full_size;
use hashbrown::{HashMap, HashSet};
use spirula_ops::{self as spirv, Scope};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Extension, Group, Module, Op, Value};

pub fn expand(module: &mut Module, request: &Request) -> Result<(), Error> {
    if module.ops::<Shuffle>().next().is_none() {
        return Ok(());
    }
    let with_all_lanes = with_all_lanes(module, request);
    let known_size = request.target.limits().subgroup_size;
    let runs = runs(module);
    let mut ballots = HashMap::new();
    // The scalars of one value share their lane.
    let mut sources = HashMap::new();
    module.rewrite(|ir, op: Shuffle| {
        let [value, lane] = [op.value(ir), op.lane(ir)];
        let ty = ir.type_of(value);
        let word = ir.int_type(32);
        let has_all = with_all_lanes.contains(&op.op);
        // Drivers have far quicker instructions for a butterfly than for any lane.
        if let Some(mask) = xor_mask(ir, lane).filter(|_| has_all) {
            let exists = is_below_size(ir, mask, known_size);
            let none = ir.constant(0u32);
            let mask = select(ir, exists, mask, none);
            return Some(spirv::GroupNonUniformShuffleXor::build(ir, ty, Scope::Subgroup, value, mask).result(ir));
        }
        let run = runs[&op.op];
        let source = *sources.entry((run, lane)).or_insert_with(|| {
            let is_active = if has_all {
                is_below_size(ir, lane, known_size)
            } else {
                let ballot = *ballots.entry(run).or_insert_with(|| active_lanes(ir));
                is_in(ir, ballot, lane)
            };
            let own = SubgroupLane::build(ir, word).result(ir);
            select(ir, is_active, lane, own)
        });
        Some(spirv::GroupNonUniformShuffle::build(ir, ty, Scope::Subgroup, value, source).result(ir))
    })
}

/// For each shuffle, the first of those that the same lanes reach: no check or branch stands between them.
fn runs(module: &Module) -> HashMap<Op, Op> {
    let mut runs = HashMap::new();
    let mut first = None;
    for op in module.functions().flat_map(|function| module.ops_within(function.op)) {
        if module.kind(op) == Shuffle::KIND {
            runs.insert(op, *first.get_or_insert(op));
        } else if is_check(module, op) || module.next_op(op).is_none() {
            first = None;
        }
    }
    runs
}

/// The shuffles that each lane of a subgroup reaches.
fn with_all_lanes(module: &Module, &Request { signature, target, api, purpose, .. }: &Request) -> HashSet<Op> {
    if least_full_size(signature, target, api).is_none() {
        return HashSet::new();
    }
    let reconverges = [Extension::SPV_KHR_maximal_reconvergence, Extension::SPV_KHR_subgroup_uniform_control_flow];
    let group =
        if reconverges.into_iter().any(|it| target.has_extension(it)) { Group::Subgroup } else { Group::Workgroup };
    let cfg = Cfg::new(module);
    let uniformity = Uniformity::new(module, &cfg, group);
    let ends_some_lanes = |node, op| {
        let is_apart = uniformity.divergence(node).is_some();
        match module.op_as::<Check>(op) {
            _ if purpose == Purpose::Export => false,
            Some(check) => is_apart || uniformity.varies(check.condition(module)),
            None => is_apart && module.kind(op) == Stop::KIND,
        }
    };
    let mut shuffles = HashSet::new();
    // A helper may be called from anywhere.
    for node in cfg.functions.last().into_iter().flat_map(|body| body.nodes.clone()) {
        // A later turn of a loop comes after all of its checks.
        let repeated = cfg.construct(node).filter(|_| cfg[node].continue_target.is_some());
        if repeated.into_iter().any(|inner| module.ops_in(cfg[inner].block).any(|op| ends_some_lanes(inner, op))) {
            break;
        }
        for op in module.ops_in(cfg[node].block) {
            if ends_some_lanes(node, op) {
                return shuffles;
            }
            shuffles.extend((module.kind(op) == Shuffle::KIND && uniformity.divergence(node).is_none()).then_some(op));
        }
    }
    shuffles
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

fn active_lanes(ir: &mut Builder) -> Value {
    let word = ir.int_type(32);
    let words = ir.vector_type(word, 4);
    let all = ir.constant(true);
    spirv::GroupNonUniformBallot::build(ir, words, Scope::Subgroup, all).result(ir)
}

fn is_in(ir: &mut Builder, ballot: Value, lane: Value) -> Value {
    let word = ir.int_type(32);
    let boolean = ir.bool_type();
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
