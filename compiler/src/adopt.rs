//! Readies a compute shader that no kernel gave for a back end, which takes one entry point and one set of bindings.

use crate::Compiled;
use crate::interface::{Interface, PUSH_CONSTANT_BYTES, StorageBuffer};
use crate::limits::{check_limit, check_workgroup};
use crate::targets::Api;
use crate::trace::Trace;
use crate::transform::remove_unused_functions;
use hashbrown::HashSet;
use spirula_ops::{self as spirv, Decoration, ExecutionModel, StorageClass};
use spirula_runtime::__private::Defaults;
use spirula_runtime::ir::{Encoding, Module, Op, Value, Version};
use spirula_runtime::reflect::{self, Resource};
use spirula_runtime::{Error, Misuse, Target};

/// The entry point's new name, since an interface can't borrow the old one.
const NAME: &str = "main";

/// A descriptor set, and a binding in it.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    group: u32,
    slot: u32,
}

impl Compiled {
    /// `module`, verified for `target` and with no entry point but the one that is named.
    pub fn adopt(module: &Module, entry_point: &str, target: &Target, api: Api) -> Result<Self, Error> {
        let mut module = module.clone();
        module.expand_bodies(|op| op.encoding == Encoding::None || !api.takes_opcodes())?;
        module.verify()?;
        let workgroup_size = keep_entry_point(&mut module, entry_point)?;
        check_workgroup(entry_point, workgroup_size, target.limits())?;
        // From 1.5 on, a local variable can't have the offsets that older modules may give it.
        let is_old = module.header.requirements.as_ref().is_some_and(|it| it.version <= Version::V1_4);
        let version = if is_old { target.version().min(Version::V1_4) } else { target.version() };
        let target = &target.clone().with_version(version);
        module.declare_needs(target)?;
        module.verify_for(target)?;
        // Only this finds an op that is no instruction.
        module.to_words()?;

        let mut interface = Interface { name: NAME, workgroup_size, ..Interface::default() };
        let places = describe_bindings(&module, &mut interface, api)?;
        let buffers = interface.other_buffers.len() as u64;
        check_limit(buffers, target.limits().buffers, || format!("buffers in `{entry_point}`"))?;
        renumber(&mut module, &places);
        Ok(Self { module, interface, dump: Trace::new(NAME)?.dump })
    }
}

/// Gives the size of its workgroups. Specialisation constants have their defaults.
fn keep_entry_point(module: &mut Module, name: &str) -> Result<[u32; 3], Error> {
    let is_wanted = |entry: &reflect::EntryPoint| entry.name == name && entry.model == ExecutionModel::GLCompute;
    let mut entries = module.ops::<spirv::EntryPoint>().zip(module.entry_points());
    let Some((entry, _)) = entries.find(|(_, described)| is_wanted(described)) else {
        let shaders = module.entry_points().filter(|entry| entry.model == ExecutionModel::GLCompute);
        let names: Vec<_> = shaders.map(|entry| entry.name).collect();
        let message =
            format!("the module has no `GLCompute` entry point named {name:?}; those that it has are {names:?}");
        return Err(Misuse::UnknownName.error(message));
    };
    drop(entries);
    let defaults = Defaults::of(module);
    let sizes = module.workgroup_extents(entry).map(|extents| extents.map(|extent| defaults.extent(extent)));
    let Some([Some(x), Some(y), Some(z)]) = sizes else {
        return Err(Misuse::Unavailable.error(format!("the workgroup size of `{name}` can't be worked out")));
    };
    let function = entry.function(module);
    let mut interface = entry.interface(module);
    let is_dropped = |&op: &Op| match module.kind(op) {
        spirv::EntryPoint::KIND => true,
        spirv::SetExecutionMode::KIND | spirv::SetExecutionModeId::KIND => {
            module.operand_values(op).next() != Some(function)
        }
        _ => false,
    };
    let dropped: Vec<_> = module.ops_in(module.body()).filter(is_dropped).collect();
    let kept = spirv::EntryPoint::build(&mut module.before(entry.op), ExecutionModel::GLCompute, function, NAME, &[]);
    dropped.into_iter().for_each(|op| module.erase(op));
    let foreign = drop_other_shaders(module);
    interface.retain(|variable| !foreign.contains(variable));
    spirv::EntryPoint::build(&mut module.before(kept.op), ExecutionModel::GLCompute, function, NAME, &interface);
    module.erase(kept.op);
    Ok([x, y, z])
}

/// Erases the functions of other entry points, and gives the variables that went with them. Storage buffers stay, so that
/// each entry point takes the same list.
fn drop_other_shaders(module: &mut Module) -> HashSet<Value> {
    let used = |module: &Module| -> HashSet<Value> {
        let users = module.functions().flat_map(|function| module.ops_within(function.op));
        users.flat_map(|op| module.used_values(op)).collect()
    };
    let by_any = used(module);
    remove_unused_functions(module);
    let by_own = used(module);
    let by_debug_info: HashSet<_> = module.ops::<spirv::ExtInst>().flat_map(|op| module.used_values(op.op)).collect();
    let is_foreign = |&variable: &spirv::GlobalVariable| {
        let value = variable.result(module);
        let block = module.pointee(module.type_of(value));
        let is_block = block.is_some_and(|ty| module.decorations(ty).any(|it| it == Decoration::Block));
        let may_go = match variable.storage_class(module) {
            StorageClass::UniformConstant => true,
            StorageClass::Uniform | StorageClass::PushConstant => is_block && by_any.contains(&value),
            _ => false,
        };
        may_go && !by_own.contains(&value) && !by_debug_info.contains(&value)
    };
    let foreign: Vec<_> = module.ops::<spirv::GlobalVariable>().filter(is_foreign).collect();
    let values = foreign.iter().map(|variable| variable.result(module)).collect();
    foreign.into_iter().for_each(|variable| module.erase(variable.op));
    values
}

/// Gives the place that each binding of `interface` had.
fn describe_bindings(module: &Module, interface: &mut Interface, api: Api) -> Result<Vec<Place>, Error> {
    let refuse = |why: &str| Err(Misuse::Unavailable.error(format!("the module can't be launched: {why}")));
    let mut block = module.push_constants().map(|block| block.size);
    match block {
        Some(_) if api == Api::WebGpu => return refuse("WebGPU has no push constants; use a uniform buffer"),
        Some(size) => check_limit(size, PUSH_CONSTANT_BYTES, || "bytes of push constants".into())?,
        None => {}
    }
    let mut places: Vec<Place> = Vec::new();
    for reflect::Binding { group, slot, resource, count, .. } in module.bindings() {
        // Several variables may be views of one buffer.
        let is_alias = places.last() == Some(&Place { group, slot });
        if !is_alias {
            places.push(Place { group, slot });
        }
        let binding = places.len() as u32 - 1;
        match (resource, count, interface.other_buffers.last_mut()) {
            (Resource::Storage(_, access), Some(1), Some(known)) if known.binding == binding => {
                known.is_writable |= access.writes;
            }
            (Resource::Storage(_, access), Some(1), _) if !is_alias => {
                interface.other_buffers.push(StorageBuffer { binding, is_writable: access.writes });
            }
            (Resource::Uniform(layout), Some(1), _) if block.is_none() && !is_alias => {
                block = Some(layout.size);
                interface.block_binding = Some(binding);
            }
            _ => {
                return refuse(&format!(
                    "a launch binds storage buffers, and either push constants or one uniform buffer, \
                     so it has nothing for binding {slot} of set {group}"
                ));
            }
        }
    }
    interface.block_size = block.unwrap_or(0).next_multiple_of(4).try_into().unwrap_or(u32::MAX);
    Ok(places)
}

fn renumber(module: &mut Module, places: &[Place]) {
    let variables: Vec<_> = module.ops::<spirv::GlobalVariable>().map(|variable| variable.result(module)).collect();
    for variable in variables {
        let has = |wanted: Decoration| module.decorations(variable).any(|it| it == wanted);
        let is_at = |place: &Place| has(Decoration::DescriptorSet(place.group)) && has(Decoration::Binding(place.slot));
        let Some(binding) = places.iter().position(is_at) else { continue };
        module.retain_decorations(variable, |it| !matches!(it, Decoration::DescriptorSet(_) | Decoration::Binding(_)));
        module.decorate(variable, Decoration::DescriptorSet(0));
        module.decorate(variable, Decoration::Binding(binding as u32));
    }
}
