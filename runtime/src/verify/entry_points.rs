//! Entry points: their names, and that each interface lists the right variables.

use super::Verifier;
use super::calls::CallGraph;
use super::modes::Modes;
use crate::analysis::inspect::{Variable, built_in, is_block, is_decorated, label, members};
use crate::builtin::{Decoration, EntryPoint, ExecutionModel, StorageClass};
use crate::ir::{Capability, Version};
use hashbrown::HashSet;

impl Verifier<'_> {
    pub(super) fn entry_points(&mut self, calls: &CallGraph, modes: &Modes, entries: &[EntryPoint]) {
        let module = self.module;
        let mut names = HashSet::new();
        for &entry in entries {
            if calls.position(entry.function(module)).is_none() {
                self.fault(entry.op, "`function` must be a function");
            }
            if !names.insert((entry.model(module).word(), entry.name(module))) {
                self.fault(entry.op, "another entry point has this `name` and `model`");
            }
            let interface = self.interface(calls, entry);
            self.interface_classes(entry, &interface);
            self.per_primitive(entry, &interface);
            if self.is_vulkan() {
                self.vulkan_interface(calls, entry, &interface);
                self.mesh_interface(modes, entry, &interface);
            }
        }
    }

    /// Checks the list, and gives its variables. Where requirements are inferred, so is the list.
    fn interface(&mut self, calls: &CallGraph, entry: EntryPoint) -> Vec<Variable> {
        let module = self.module;
        let lists_all = self.version() >= Version::V1_4;
        let is_declared = module.header.requirements.is_some();
        let belongs = |variable: &Variable| lists_all || variable.is_input_or_output();
        let mut listed = HashSet::new();
        let mut interface = Vec::new();
        for value in entry.interface(module) {
            let rule = match Variable::behind(module, value) {
                None => "must be a global variable",
                Some(variable) if !belongs(&variable) => "must be an input or output before SPIR-V 1.4",
                Some(variable) if listed.insert(value) => {
                    interface.push(variable);
                    continue;
                }
                Some(_) if lists_all => "can come only once from SPIR-V 1.4",
                Some(_) => continue,
            };
            if is_declared {
                self.fault(entry.op, format!("{} in `interface` {rule}", label(module, value)));
            }
        }
        let reached = calls.reached_from([entry.function(module)]);
        for variable in reached.iter().flat_map(|node| &node.variables).map(|found| found.used).filter(belongs) {
            if !listed.insert(variable.value) {
                continue;
            }
            interface.push(variable);
            if is_declared {
                let name = label(module, variable.value);
                self.fault(entry.op, format!("`interface` must list {name}, which the entry point uses"));
            }
        }
        interface
    }

    /// A mesh shader writes what is given for each primitive, and a fragment shader reads it.
    fn per_primitive(&mut self, entry: EntryPoint, interface: &[Variable]) {
        let module = self.module;
        let model = entry.model(module);
        let class = match model {
            ExecutionModel::MeshEXT => StorageClass::Output,
            ExecutionModel::Fragment => StorageClass::Input,
            _ => return,
        };
        for variable in interface.iter().filter(|variable| variable.class != class) {
            if is_decorated(module, variable.value, Decoration::PerPrimitiveEXT) {
                self.fault(variable.op, format!("for `{model:?}`, `PerPrimitiveEXT` is only for `{class:?}` memory"));
            }
        }
    }

    fn interface_classes(&mut self, entry: EntryPoint, interface: &[Variable]) {
        let module = self.module;
        let of_class = |class| interface.iter().filter(move |variable| variable.class == class);
        if of_class(StorageClass::TaskPayloadWorkgroupEXT).count() > 1 {
            self.fault(entry.op, "`interface` can have only one `TaskPayloadWorkgroupEXT` variable");
        }
        for class in [StorageClass::Input, StorageClass::Output] {
            let has_built_ins =
                |ty| members(module, ty).next().is_some_and(|first| built_in(module, first.subject).is_some());
            if of_class(class).filter(|variable| variable.data.is_some_and(has_built_ins)).count() > 1 {
                self.fault(entry.op, format!("`interface` can have only one `{class:?}` struct of built-ins"));
            }
        }
        let (blocks, others): (Vec<&Variable>, Vec<_>) = of_class(StorageClass::Workgroup)
            .partition(|variable| variable.data.is_some_and(|ty| is_block(module, ty)));
        if !blocks.is_empty() && !self.has(Capability::WorkgroupMemoryExplicitLayoutKHR) {
            self.fault(
                entry.op,
                "a `Workgroup` block in `interface` needs the capability `WorkgroupMemoryExplicitLayoutKHR`",
            );
        }
        if blocks.is_empty() || self.has(Capability::UntypedPointersKHR) {
            return;
        }
        if !others.is_empty() {
            self.fault(entry.op, "all `Workgroup` variables in `interface` must be blocks, or none");
        }
        if blocks.len() > 1 && !blocks.iter().all(|block| is_decorated(module, block.value, Decoration::Aliased)) {
            self.fault(entry.op, "`Workgroup` blocks in `interface` share their memory, so each must be `Aliased`");
        }
    }
}
