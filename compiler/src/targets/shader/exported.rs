//! What an exported module has for the user's own renderer: a block for each uniform, lengths that need no block, and
//! the sets and bindings that the user has pinned. A `Device` binds by itself, and has none of this.

use super::{block::Block, stages::lane_type};
use crate::dialect::buffers;
use crate::edit::words::with_constant;
use crate::interface::ExportedBinding;
use crate::layout::Layout;
use crate::signature::{Pin, Signature};
use crate::targets::common::abi::Member;
use crate::targets::common::{
    Resources,
    arguments::{self, Arguments, Read},
};
use spirula_ops::{self as spirv, Decoration, GlobalVariable};
use spirula_runtime::ir::{Module, Rewrite};
use spirula_runtime::{Error, Misuse};
use std::collections::HashMap;

/// Replaces the reads of values that have their own blocks, and of the lengths that the argument block lacks.
pub fn expand(module: &mut Module, signature: &Signature, resources: &Resources) -> Result<(), Error> {
    let mut blocks = HashMap::new();
    for (index, (parameter, bindings)) in (0..).zip(signature.parameters.iter().zip(&resources.arguments.bindings)) {
        if let Some(layout) = parameter.own_block(signature.stage) {
            let binding = (parameter.pin != Pin::PushConstant).then_some(bindings.start);
            let members = members_of(module, parameter.name, layout);
            let indexed = arguments::is_indexed(module, index).then_some(0..layout.size as u32);
            blocks.insert(index, Block::declare(module, parameter.name, &members, binding, indexed));
        }
    }
    module.rewrite_all(|ir, op| {
        let read = Read::of(ir, op).and_then(|read| Some((blocks.get(&read.parameter)?, read)));
        read.map_or(Rewrite::Keep, |(block, read)| Rewrite::Replace(block.load(ir, read.ty, 4 * read.word, read.steps)))
    })?;
    if signature.stage.is_dispatched() {
        return Ok(());
    }
    module.rewrite(|ir, op: buffers::Length| {
        let memory = resources.memories.of(op.buffer(ir));
        let word = ir.int_type(32);
        let cells = spirv::ArrayLength::build(ir, word, memory.array.variable(), 0).result(ir);
        let cell = memory.cell.width() / 8 * memory.array.lanes;
        let size = memory.element.size as u32;
        if size.is_multiple_of(cell) {
            return Some(with_constant::<spirv::UDiv>(ir, cells, size / cell));
        }
        let bytes = with_constant::<spirv::IMul>(ir, cells, cell);
        Some(with_constant::<spirv::UDiv>(ir, bytes, size))
    })
}

/// Scalars and vectors of 32 bits keep their names and types where the rules for uniforms allow. The rest is words.
fn members_of(module: &mut Module, name: &str, layout: &Layout) -> Vec<Member> {
    let groups = layout.groups("").into_iter().filter(|group| group.lane_bytes() == 4);
    let groups: HashMap<_, _> = groups.map(|group| (group.offset, group)).collect();
    let mut members = Vec::new();
    let mut start = 0;
    while start < layout.size {
        let offset = start as u32;
        let Some(group) = groups.get(&start) else {
            members.push(Member { name: format!("word_{}", offset / 4), ty: module.int_type(32), offset });
            start += 4;
            continue;
        };
        let label = if group.name.is_empty() { name } else { &group.name };
        let ty = lane_type(module, group);
        if group.lanes > 1 && start.is_multiple_of(4 * group.lanes.next_power_of_two()) {
            members.push(Member { name: label.to_owned(), ty: module.vector_type(ty, group.lanes as u32), offset });
        } else {
            let suffixes = if group.lanes == 1 { [""; 4] } else { ["_x", "_y", "_z", "_w"] };
            let lane = |(lane, suffix)| Member { name: format!("{label}{suffix}"), ty, offset: offset + 4 * lane };
            members.extend((0..group.lanes as u32).zip(suffixes).map(lane));
        }
        start += 4 * group.lanes;
    }
    members
}

/// A set, and a binding in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slot {
    group: u32,
    slot: u32,
}

/// Moves each binding to its pin. The others take the lowest free slots, in order, of a set that is their stage's own.
pub fn place_bindings(
    module: &mut Module,
    signature: &Signature,
    arguments: &Arguments,
) -> Result<Vec<ExportedBinding>, Error> {
    let mut places = vec![None; arguments.next_binding as usize];
    let mut owners = HashMap::new();
    for (parameter, bindings) in signature.parameters.iter().zip(&arguments.bindings) {
        let Pin::Binding { group, slot } = parameter.pin else { continue };
        for (binding, slot) in bindings.clone().zip(slot..=u32::MAX) {
            places[binding as usize] = Some(Slot { group, slot });
            if let Some(earlier) = owners.insert(Slot { group, slot }, parameter.name) {
                let later = parameter.name;
                let name = signature.name;
                return Err(Misuse::Conflict.error(format!(
                    "`{earlier}` and `{later}` of `{name}` are both at binding {slot} of set {group}; move one"
                )));
            }
        }
    }
    let group = signature.stage.group();
    let free = (0..).map(|slot| Slot { group, slot }).filter(|place| !owners.contains_key(place));
    places.iter_mut().filter(|place| place.is_none()).zip(free).for_each(|(place, free)| *place = Some(free));

    for variable in module.ops::<GlobalVariable>().map(|variable| variable.result(module)).collect::<Vec<_>>() {
        let place = module.decorations(variable).find_map(|decoration| match decoration {
            Decoration::Binding(binding) => places[binding as usize],
            _ => None,
        });
        if let Some(Slot { group, slot }) = place {
            module.retain_decorations(variable, |it| {
                !matches!(it, Decoration::DescriptorSet(_) | Decoration::Binding(_))
            });
            module.decorate(variable, Decoration::DescriptorSet(group));
            module.decorate(variable, Decoration::Binding(slot));
        }
    }
    let owner = |binding| arguments.bindings.iter().position(|own| own.contains(&binding));
    let describe = |(binding, Slot { group, slot })| ExportedBinding { group, slot, parameter: owner(binding) };
    Ok((0..).zip(places.into_iter().flatten()).map(describe).collect())
}
