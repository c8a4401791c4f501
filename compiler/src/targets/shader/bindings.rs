//! The sets and slots of an exported module. Until the end, its bindings are numbered as those of a launch.

use crate::handle::HandleType;
use crate::interface::ExportedBinding;
use crate::layout::NamedHandle;
use crate::signature::Pin;
use crate::targets::Api;
use crate::targets::common::{Request, arguments::Arguments};
use spirula_ops::{Decoration, GlobalVariable};
use spirula_runtime::ir::Module;
use spirula_runtime::{Error, Misuse};
use std::collections::HashMap;

/// A set, and a binding in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slot {
    group: u32,
    slot: u32,
}

#[derive(Default)]
struct Binding {
    parameter: Option<usize>,
    handle: Option<NamedHandle>,
    /// The binding whose slot it shares.
    leader: Option<usize>,
    place: Option<Slot>,
}

/// The place of each binding: its pin, or else the lowest free slot of a set that is its stage's own.
pub fn plan(request: &Request, arguments: &Arguments) -> Result<Vec<ExportedBinding>, Error> {
    let parameters = request.signature.parameters;
    let can_combine = request.api != Api::WebGpu;
    let mut all: Vec<_> = (0..arguments.next_binding).map(|_| Binding::default()).collect();
    for (index, (parameter, own)) in parameters.iter().zip(&arguments.bindings).enumerate() {
        let mut handles = parameter.handles();
        for at in (own.start as usize..own.end as usize).rev() {
            let handle = handles.pop();
            let leader = match parameter.pin {
                Pin::Header { slice, .. } => {
                    parameters.iter().position(|it| it.name == slice).map(|it| arguments.bindings[it].start as usize)
                }
                _ => handle.as_ref().filter(|it| it.is_combined && can_combine).map(|_| at - 1),
            };
            all[at] = Binding { parameter: Some(index), handle, leader, place: None };
        }
    }

    let is_unfit =
        |it: &&Binding| it.handle.is_some() && it.leader.is_some_and(|leader| !are_combined(&all[leader], it));
    if let Some(parameter) = all.iter().find(is_unfit).and_then(|it| it.parameter) {
        let name = parameters[parameter].name;
        return Err(
            Misuse::Mismatch.error(format!("a `Combined` in `{name}` must hold one sampled texture and one sampler"))
        );
    }

    let mut owners: HashMap<Slot, Vec<usize>> = HashMap::new();
    for (parameter, own) in parameters.iter().zip(&arguments.bindings) {
        let Pin::Binding { group, slot } = parameter.pin else { continue };
        let mut slots = slot..=u32::MAX;
        for at in own.start as usize..own.end as usize {
            let slot = match all[at].leader {
                Some(leader) => all[leader].place.map(|place| place.slot),
                None => slots.next(),
            };
            let Some(slot) = slot else {
                return Err(
                    Misuse::OutOfRange.error(format!("`{}` goes past the last binding of a set", parameter.name))
                );
            };
            all[at].place = Some(Slot { group, slot });
            let sharing = owners.entry(Slot { group, slot }).or_default();
            sharing.push(at);
            let is_fine = match sharing[..] {
                [first, second] => can_combine && are_combined(&all[first], &all[second]),
                _ => sharing.len() == 1,
            };
            if !is_fine {
                let earlier = all[sharing[0]].parameter.map_or("", |it| parameters[it].name);
                let later = parameter.name;
                let name = request.signature.name;
                return Err(Misuse::Conflict.error(format!(
                    "`{earlier}` and `{later}` of `{name}` are both at binding {slot} of set {group}; move one"
                )));
            }
        }
    }
    let group = request.signature.stage.group();
    let free = (0..).map(|slot| Slot { group, slot }).filter(|place| !owners.contains_key(place));
    all.iter_mut()
        .filter(|it| it.place.is_none() && it.leader.is_none())
        .zip(free)
        .for_each(|(it, free)| it.place = Some(free));
    let describe = |binding: &Binding| {
        let Slot { group, slot } =
            binding.leader.map_or(binding, |it| &all[it]).place.expect("each leader has a place");
        ExportedBinding { group, slot, parameter: binding.parameter }
    };
    Ok(all.iter().map(describe).collect())
}

/// Whether one descriptor can be both.
fn are_combined(first: &Binding, second: &Binding) -> bool {
    let Some((first, second)) = first.handle.as_ref().zip(second.handle.as_ref()) else { return false };
    let has = |test: fn(HandleType) -> bool| test(first.ty) || test(second.ty);
    first.array == second.array
        && has(|ty| matches!(ty, HandleType::Texture(..) | HandleType::Multisampled(_)))
        && has(|ty| matches!(ty, HandleType::Sampler | HandleType::ComparisonSampler))
}

/// Moves each variable to the place of its binding.
pub fn apply(module: &mut Module, places: &[ExportedBinding]) {
    for variable in module.ops::<GlobalVariable>().map(|variable| variable.result(module)).collect::<Vec<_>>() {
        let place = module.decorations(variable).find_map(|decoration| match decoration {
            Decoration::Binding(binding) => places.get(binding as usize),
            _ => None,
        });
        if let Some(&ExportedBinding { group, slot, .. }) = place {
            module.retain_decorations(variable, |it| {
                !matches!(it, Decoration::DescriptorSet(_) | Decoration::Binding(_))
            });
            module.decorate(variable, Decoration::DescriptorSet(group));
            module.decorate(variable, Decoration::Binding(slot));
        }
    }
}
