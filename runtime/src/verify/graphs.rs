//! The rules of dataflow graphs that go beyond one op: what must be there, and what can come only once.

use super::Verifier;
use crate::analysis::inspect::{is_any_constant, is_remark};
use crate::analysis::opcode::{self, *};
use crate::builtin::{Graph, GraphConstant, GraphEnd, GraphEntryPoint, GraphInput, GraphSetOutput};
use crate::ir::{Capability, OpKind};
use hashbrown::{HashMap, HashSet};

/// An input or an output of a graph.
#[derive(PartialEq, Eq, Hash)]
struct Port {
    side: OpKind,
    index: u64,
}

impl Verifier<'_> {
    pub(super) fn graphs(&mut self) {
        let module = self.module;
        if !self.has(Capability::GraphARM) {
            return;
        }
        let mut ids = HashSet::new();
        let mut names = HashSet::new();
        for op in module.ops_in(module.body()) {
            if module.op_as::<GraphConstant>(op).is_some_and(|constant| !ids.insert(constant.id(module))) {
                self.fault(op, "another graph constant has this `id`");
            }
            if module.op_as::<GraphEntryPoint>(op).is_some_and(|entry| !names.insert(entry.name(module))) {
                self.fault(op, "another graph entry point has this `name`");
            }
            if let Some(graph) = module.op_as(op) {
                self.graph(graph);
            }
        }
        if names.is_empty() {
            self.module_fault("the capability `GraphARM` needs a `spirv.ARM.GraphEntryPoint`");
        }
    }

    fn graph(&mut self, graph: Graph) {
        let module = self.module;
        // The elements that are taken of each port. `None` is all of them.
        let mut taken = HashMap::<Port, HashSet<Option<u64>>>::new();
        for op in module.ops_within(graph.op) {
            let side = module.kind(op);
            let skipped = match side {
                GraphInput::KIND => 0,
                GraphSetOutput::KIND => 1,
                _ => {
                    let is_allowed = matches!(opcode::of(module, op), EXT_INST | COMPOSITE_EXTRACT | NONE);
                    if !is_allowed && side != GraphEnd::KIND && !is_remark(module, op) {
                        self.fault(op, "a graph computes only with extended instructions and `spirv.CompositeExtract`");
                    }
                    continue;
                }
            };
            let indices = || module.operand_values(op).skip(skipped);
            if self.is_vulkan() && !indices().all(|index| is_any_constant(module, index)) {
                self.fault(op, "in Vulkan, `index` and `element` must be constants");
            }
            let mut known = indices().map(|index| module.constant_bits(index));
            let (Some(Some(index)), element @ (None | Some(Some(_)))) = (known.next(), known.next()) else { continue };
            let elements = taken.entry(Port { side, index }).or_default();
            let overlaps = elements.contains(&None) || element.is_none() && !elements.is_empty();
            if !elements.insert(element.flatten()) || overlaps {
                self.fault(op, "the graph already has such an op for this `index`, and not for another `element`");
            }
        }
    }
}
