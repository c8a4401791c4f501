//! Refuses a barrier, or an op of a whole subgroup, that only some invocations may reach.
//!
//! A load from one place gives all of them the same value unless it races with a write. Where such a load decides who
//! arrives, the group agrees on one of its values, so that a race can't part it.

use crate::analysis::cfg::Cfg;
use crate::analysis::ops::needs_whole;
use crate::analysis::uniformity::{Divergence, Uniformity};
use crate::dialect::buffers::Load;
use crate::dialect::{GlobalId, WorkgroupBroadcast};
use hashbrown::{HashMap, HashSet};
use spirula_ops::{self as spirv, Scope};
use spirula_runtime::Error;
use spirula_runtime::ir::{Group, Module, Op, Value};

/// Each round of the analysis finds at least one deciding load. After this many, all that may race are taken to decide.
const MOST_ROUNDS: usize = 16;

pub fn run(module: &mut Module) -> Result<(), Error> {
    drop_needless_broadcasts(module)?;
    for group in [Group::Workgroup, Group::Subgroup] {
        let collective: Vec<Op> = module.all_ops().filter(|&op| needs_whole(module, op) == Some(group)).collect();
        if collective.is_empty() {
            continue;
        }
        let loads = deciding_loads(module, &collective, group)?;
        broadcast(module, &loads, group);
    }
    Ok(())
}

/// The library asks for one where a value must be the same, whether or not it could differ.
fn drop_needless_broadcasts(module: &mut Module) -> Result<(), Error> {
    if module.ops::<WorkgroupBroadcast>().next().is_none() {
        return Ok(());
    }
    let uniformity = Uniformity::new(module, &Cfg::new(module), Group::Workgroup);
    module.rewrite(|ir, op: WorkgroupBroadcast| Some(op.value(ir)).filter(|&value| !uniformity.varies(value)))
}

/// The loads that the group must agree on for all of it to reach each `collective` op.
fn deciding_loads(module: &Module, collective: &[Op], group: Group) -> Result<Vec<Load>, Error> {
    let cfg = Cfg::new(module);
    let mut agreed = HashSet::new();
    let mut rounds = 0;
    loop {
        let uniformity = Uniformity::assuming(module, &cfg, group, &agreed);
        let divergence = |op| uniformity.divergence(cfg.node_of(module, op)?);
        let parted: Vec<(Op, Divergence)> = collective.iter().filter_map(|&op| Some((op, divergence(op)?))).collect();
        let before = agreed.len();
        agreed.extend(parted.iter().map(|(_, it)| it.cause.origin).filter(|&op| module.kind(op) == Load::KIND));
        if agreed.len() == before {
            refuse(module, &parted, group)?;
            // One that differs all the same decides nothing, and only a part of the group may reach it.
            let is_needed = |load: &Load| agreed.contains(&load.op) && !uniformity.varies(load.result(module));
            return Ok(module.ops().filter(is_needed).collect());
        }
        rounds += 1;
        if rounds == MOST_ROUNDS {
            agreed.extend(module.ops::<Load>().filter(|it| uniformity.varies(it.result(module))).map(|it| it.op));
        }
    }
}

fn broadcast(module: &mut Module, loads: &[Load], group: Group) {
    let mut agreed: HashMap<Value, (Op, Value)> = HashMap::new();
    for load in loads {
        let own = load.result(module);
        let ty = module.type_of(own);
        let location = module.location(load.op);
        let ir = &mut module.before(module.next_op(load.op).expect("a load ends no block"));
        ir.locate(location);
        let op = match group {
            Group::Workgroup => WorkgroupBroadcast::build(ir, ty, own).op,
            Group::Subgroup => spirv::GroupNonUniformBroadcastFirst::build(ir, ty, Scope::Subgroup, own).op,
        };
        agreed.extend(ir.result(op).map(|result| (own, (op, result))));
    }
    if agreed.is_empty() {
        return;
    }
    for user in module.all_ops().collect::<Vec<_>>() {
        module.map_uses_in(user, |value| agreed.get(&value).filter(|(op, _)| *op != user).map_or(value, |it| it.1));
    }
}

fn refuse(module: &Module, parted: &[(Op, Divergence)], group: Group) -> Result<(), Error> {
    let located = parted.iter().find(|(op, _)| module.location(*op).is_some());
    let Some(&(op, divergence)) = located.or(parted.first()) else { return Ok(()) };
    let (whom, what) = match group {
        Group::Workgroup => ("workgroup", "barrier"),
        Group::Subgroup => ("subgroup", "operation"),
    };
    let start = format!("every invocation of the {whom} must reach this {what}");
    let Some(location) = module.source_location(op) else {
        return Err(Error::Invalid(vec![module.fault(op, format!("{start}, but some may not"))]));
    };
    let hint = match module.kind(divergence.cause.origin) == GlobalId::KIND {
        true => ". If the condition is about the whole workgroup, make it of `workgroup_id()`, not `global_id()`",
        false => "",
    };
    let reason = match module.source_location(divergence.cause.op) {
        Some(condition) => format!(
            "the condition at {condition} may differ between them. Move the {what} out of that branch or loop, \
             and make no invocation return before it{hint}"
        ),
        None => "those without an element of an `#[each]` or `#[chunks]` parameter don't run. Take a slice".into(),
    };
    Err(Error::kernel(format!("{start}, but {reason}"), location))
}
