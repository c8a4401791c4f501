//! The call graph, and the rules of functions: linkage, calls of entry points, and recursion.

use super::Verifier;
use crate::analysis::inspect::{Variable, is_remark, label};
use crate::analysis::opcode;
use crate::builtin::{Decoration, EntryPoint, LinkageType};
use crate::ir::{Module, Op, Value};
use hashbrown::{HashMap, HashSet};

/// A global, and the first op of a function that uses it.
#[derive(Clone, Copy)]
pub(super) struct Use<T> {
    pub used: T,
    pub by: Op,
}

pub(super) struct Node {
    pub function: Op,
    /// Positions in the graph.
    pub callees: Vec<Use<usize>>,
    pub variables: Vec<Use<Variable>>,
    /// The ops that say how much a mesh has.
    pub mesh_counts: Vec<Op>,
}

pub(super) struct CallGraph {
    pub nodes: Vec<Node>,
    positions: HashMap<Value, usize>,
}

impl CallGraph {
    pub fn new(module: &Module) -> Self {
        let positions: HashMap<_, _> = module.functions().map(|function| function.result(module)).zip(0..).collect();
        let mut last_user = vec![None; module.value_count()];
        let node_of = |function: Op| {
            let mut node = Node { function, callees: Vec::new(), variables: Vec::new(), mesh_counts: Vec::new() };
            for by in module.ops_within(function) {
                if opcode::of(module, by) == opcode::SET_MESH_OUTPUTS {
                    node.mesh_counts.push(by);
                }
                for value in module.used_values(by).filter(|&value| module.is_global(value) && !is_remark(module, by)) {
                    if last_user[value.index()].replace(function) == Some(function) {
                        continue;
                    }
                    node.variables.extend(Variable::behind(module, value).map(|used| Use { used, by }));
                    if opcode::of(module, by) == opcode::FUNCTION_CALL {
                        node.callees.extend(positions.get(&value).map(|&used| Use { used, by }));
                    }
                }
            }
            node
        };
        Self { nodes: module.functions().map(|function| function.op).map(node_of).collect(), positions }
    }

    pub fn position(&self, function: Value) -> Option<usize> {
        self.positions.get(&function).copied()
    }

    /// The functions that `roots` reach, themselves included.
    pub fn reached_from(&self, roots: impl IntoIterator<Item = Value>) -> Vec<&Node> {
        let mut seen = HashSet::new();
        let roots = roots.into_iter().filter_map(|root| self.position(root));
        let mut reached: Vec<_> = roots.filter(|&root| seen.insert(root)).map(|root| &self.nodes[root]).collect();
        let mut next = 0;
        while let Some(&node) = reached.get(next) {
            next += 1;
            reached
                .extend(node.callees.iter().filter(|call| seen.insert(call.used)).map(|call| &self.nodes[call.used]));
        }
        reached
    }
}

pub(super) fn linkage(module: &Module, value: Value) -> Option<LinkageType> {
    module.decorations(value).find_map(|found| match found {
        Decoration::LinkageAttributes(_, linkage) => Some(linkage),
        _ => None,
    })
}

impl Verifier<'_> {
    pub(super) fn functions(&mut self, calls: &CallGraph, entries: &[EntryPoint]) {
        let module = self.module;
        let started: HashSet<_> = entries.iter().filter_map(|entry| calls.position(entry.function(module))).collect();
        for (position, (node, function)) in calls.nodes.iter().zip(module.functions()).enumerate() {
            let linkage = linkage(module, function.result(module));
            match (module.blocks(node.function).is_empty(), linkage == Some(LinkageType::Import)) {
                (true, false) => self.fault(node.function, "it has no blocks, so its linkage must be `Import`"),
                (false, true) => self.fault(node.function, "it has blocks, so its linkage can't be `Import`"),
                _ if linkage.is_some() && started.contains(&position) => {
                    self.fault(node.function, "it is an entry point, so it can't have linkage");
                }
                _ => {}
            }
            for call in node.callees.iter().filter(|call| started.contains(&call.used)) {
                self.fault(call.by, "`callee` can't be an entry point");
            }
        }
    }

    /// Faults each call that closes a cycle which an entry point reaches. SPIR-V allows these, and Vulkan doesn't.
    pub(super) fn recursion(&mut self, calls: &CallGraph, entries: &[EntryPoint]) {
        let module = self.module;
        let mut entered = vec![false; calls.nodes.len()];
        let mut is_open = vec![false; calls.nodes.len()];
        let mut stack = Vec::new();
        for root in entries.iter().filter_map(|entry| calls.position(entry.function(module))) {
            let mut next = Some(root);
            loop {
                if let Some(node) = next.take().filter(|&node| !std::mem::replace(&mut entered[node], true)) {
                    is_open[node] = true;
                    stack.push((node, calls.nodes[node].callees.iter()));
                }
                let Some((node, rest)) = stack.last_mut() else { break };
                match rest.next() {
                    Some(call) if is_open[call.used] => {
                        let callee = label(module, module.nth_result(calls.nodes[call.used].function, 0));
                        self.fault(call.by, format!("Vulkan has no recursion, and {callee} is already running"));
                    }
                    Some(call) => next = Some(call.used),
                    None => {
                        is_open[*node] = false;
                        stack.pop();
                    }
                }
            }
        }
    }
}
