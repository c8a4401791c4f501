//! Lists the global variables of each entry point, as a version of SPIR-V wants them.

use crate::analysis::inspect::Variable;
use crate::builtin::{EntryPoint, Function, StorageClass};
use crate::ir::{Module, Operand, Value, Version};
use std::collections::HashSet;

impl Module {
    /// Before 1.4 an interface holds only inputs and outputs. From 1.4 it holds every global that is used.
    pub(crate) fn list_interfaces(&mut self, version: Version) {
        for entry in self.ops::<EntryPoint>().collect::<Vec<_>>() {
            let mut listed = HashSet::new();
            let mut interface = entry.interface(self);
            interface.extend(self.globals_reached_from(entry.function(self)));
            interface.retain(|&value| {
                let class = Variable::behind(self, value).map(|variable| variable.class);
                let is_io = matches!(class, Some(StorageClass::Input | StorageClass::Output));
                class.is_some() && (is_io || version >= Version::V1_4) && listed.insert(value)
            });
            let before_interface = EntryPoint::DESCRIPTOR.arguments.len() - 1;
            let mut operands = self.operands(entry.op)[..before_interface].to_vec();
            operands.extend(interface.into_iter().map(Operand::Value));
            self.set_operands(entry.op, &operands);
        }
    }

    pub(super) fn globals_reached_from(&self, function: Value) -> Vec<Value> {
        let mut reached = vec![function];
        let mut seen = HashSet::from([function]);
        let mut next = 0;
        while let Some(&value) = reached.get(next) {
            next += 1;
            let ops = self.defined_by::<Function>(value).into_iter().flat_map(|function| self.ops_within(function.op));
            let used = ops.flat_map(|op| self.used_values(op));
            reached.extend(used.filter(|&value| self.is_global(value) && seen.insert(value)));
        }
        reached
    }
}
