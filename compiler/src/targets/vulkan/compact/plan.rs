//! Chooses the packs, from uses towards definitions (bottom-up SLP vectorisation).
//!
//! A seed is a row of scalars that is wanted as a vector. Its lanes that are alike make a pack, whose operands are
//! seeds in turn. So packs form trees, and a subtree stays if it saves words by an estimate. Any choice would be
//! correct. A scalar is in one pack at most, even if that is dropped, which keeps the time linear.

use super::gathers::whole_of;
use super::packs::{Form, Likeness, Pack, is_strict, operands_of};
use super::products;
use hashbrown::{HashMap, HashSet};
use spirula_ops::{self as spirv, types::Vector};
use spirula_runtime::ir::{Encoding, Module, Op, Value};
use std::collections::VecDeque;

const MOST_LANES: usize = 4;
const EXTRACT_WORDS: isize = 5;

pub fn choose(module: &Module) -> Vec<Pack> {
    let blocks = module.functions().flat_map(|function| module.blocks(function.op));
    let ops: Vec<Op> = blocks.flat_map(|&block| module.ops_in(block)).collect();
    let mut plan = Plan::new(module, &ops);
    for construct in ops.iter().rev().filter_map(|&op| module.op_as::<spirv::CompositeConstruct>(op)) {
        if module.type_is::<Vector>(module.type_of(construct.result(module))) {
            plan.want(module.operand_values(construct.op).collect(), None);
        }
    }
    plan.grow();
    // A whole sum comes before its partial sums.
    for sum in ops.iter().rev().filter_map(|&op| module.op_as::<spirv::FAdd>(op)) {
        let lanes = [sum.result(module)];
        if plan.is_free(lanes[0]) && plan.add_product(&lanes, None) {
            plan.grow();
        }
    }
    plan.prune()
}

struct Seed {
    lanes: Vec<Value>,
    /// The node that has it as an operand.
    parent: Option<usize>,
}

struct Node {
    pack: Pack,
    /// It comes earlier.
    parent: Option<usize>,
    saved_words: isize,
}

struct Plan<'m> {
    module: &'m Module,
    /// By value.
    use_counts: Vec<u32>,
    /// By value: how many of its uses are as a lane of a seed.
    lane_counts: Vec<u32>,
    is_taken: Vec<bool>,
    /// For each argument of a block, what the edges pass to it.
    passed: HashMap<Value, Vec<Value>>,
    /// By their number of lanes. The widest go first, since a part of a vector is cheap to take.
    seeds: [VecDeque<Seed>; MOST_LANES + 1],
    seen: HashSet<Vec<Value>>,
    nodes: Vec<Node>,
}

impl<'m> Plan<'m> {
    fn new(module: &'m Module, ops: &[Op]) -> Self {
        let mut use_counts = vec![0; module.value_count()];
        module.all_ops().flat_map(|op| module.used_values(op)).for_each(|value| use_counts[value.index()] += 1);
        let mut passed: HashMap<Value, Vec<Value>> = HashMap::new();
        for edge in ops.iter().flat_map(|&op| module.successors(op)) {
            for (&argument, value) in module.arguments(edge.block).iter().zip(edge.arguments) {
                passed.entry(argument).or_default().push(value);
            }
        }
        Self {
            module,
            use_counts,
            lane_counts: vec![0; module.value_count()],
            is_taken: vec![false; module.value_count()],
            passed,
            seeds: Default::default(),
            seen: HashSet::new(),
            nodes: Vec::new(),
        }
    }

    /// A function's parameter is never free.
    fn is_free(&self, value: Value) -> bool {
        !self.is_taken[value.index()] && (self.module.defining_op(value).is_some() || self.passed.contains_key(&value))
    }

    fn want(&mut self, lanes: Vec<Value>, parent: Option<usize>) {
        if !(2..=MOST_LANES).contains(&lanes.len()) {
            return;
        }
        lanes.iter().for_each(|lane| self.lane_counts[lane.index()] += 1);
        if !self.seen.insert(lanes.clone()) {
            return;
        }
        if let Some(parent) = parent {
            let is_whole = whole_of(self.module, &lanes).is_some();
            self.nodes[parent].saved_words += if is_whole { EXTRACT_WORDS } else { -construct_words(&lanes) };
        }
        self.seeds[lanes.len()].push_back(Seed { lanes, parent });
    }

    fn grow(&mut self) {
        while let Some(seed) = self.seeds.iter_mut().rev().find_map(VecDeque::pop_front) {
            for lanes in self.groups(&seed.lanes) {
                let index = self.nodes.len();
                let is_whole = lanes == seed.lanes;
                if !self.add_product(&lanes, seed.parent) {
                    self.add(self.pack(lanes), &[], seed.parent);
                }
                if is_whole {
                    self.nodes[index].saved_words += construct_words(&seed.lanes);
                }
            }
        }
    }

    /// The sets of free lanes that are alike.
    fn groups(&self, lanes: &[Value]) -> Vec<Vec<Value>> {
        let module = self.module;
        let is_negated = |&lane: &Value| module.defined_by::<spirv::FNegate>(lane).is_some();
        // A position for Vulkan has its y negated.
        let has_one_negated = lanes.iter().copied().filter(is_negated).count() == 1;
        let mut groups: Vec<(Likeness, Vec<Value>)> = Vec::new();
        for &lane in lanes {
            let lane = if has_one_negated && is_negated(&lane) { operands_of(module, lane)[0] } else { lane };
            let Some(likeness) = Likeness::of(module, lane).filter(|_| self.is_free(lane)) else { continue };
            match groups.iter_mut().find(|(other, _)| *other == likeness) {
                Some((_, group)) if group.contains(&lane) => {}
                Some((_, group)) => group.push(lane),
                None => groups.push((likeness, vec![lane])),
            }
        }
        groups.into_iter().map(|(_, group)| group).filter(|group| group.len() > 1).collect()
    }

    fn pack(&self, lanes: Vec<Value>) -> Pack {
        let Some(edges) = self.passed.get(&lanes[0]) else { return Pack::of_results(self.module, lanes) };
        let on_edge = |edge| lanes.iter().map(|lane| self.passed[lane][edge]).collect();
        Pack { form: Form::Arguments, operands: (0..edges.len()).map(on_edge).collect(), lanes }
    }

    fn add_product(&mut self, lanes: &[Value], parent: Option<usize>) -> bool {
        let found = products::find(self.module, lanes, &self.use_counts);
        found.map(|(pack, steps)| self.add(pack, &steps, parent)).is_some()
    }

    /// `steps` are further scalars that go with the lanes.
    fn add(&mut self, pack: Pack, steps: &[Value], parent: Option<usize>) {
        let replaced = || pack.lanes.iter().chain(steps);
        replaced().for_each(|value| self.is_taken[value.index()] = true);
        let saved_words = replaced().skip(1).map(|&value| self.words(value)).sum();
        let operands = pack.operands.clone();
        let index = self.nodes.len();
        self.nodes.push(Node { pack, parent, saved_words });
        operands.into_iter().for_each(|operand| self.want(operand, Some(index)));
    }

    /// The length of the instruction that gives `value`, with its decoration.
    fn words(&self, value: Value) -> isize {
        let module = self.module;
        let operands = match module.defining_op(value) {
            Some(op) if matches!(module.descriptor(op).encoding, Encoding::Extended { .. }) => {
                2 + module.operands(op).len()
            }
            Some(op) => module.operands(op).len(),
            None => 2 * self.passed[&value].len(),
        };
        3 + operands as isize + if is_strict(module, value) { 3 } else { 0 }
    }

    fn prune(mut self) -> Vec<Pack> {
        for index in (0..self.nodes.len()).rev() {
            let node = &mut self.nodes[index];
            let is_extracted = |lane: &&Value| self.use_counts[lane.index()] > self.lane_counts[lane.index()];
            if node.pack.lanes.len() > 1 {
                node.saved_words -= EXTRACT_WORDS * node.pack.lanes.iter().filter(is_extracted).count() as isize;
            }
            if let Node { parent: Some(parent), saved_words, .. } = *node {
                self.nodes[parent].saved_words += saved_words.max(0);
            }
        }
        let mut is_kept = Vec::new();
        for node in &self.nodes {
            is_kept.push(node.saved_words > 0 && node.parent.is_none_or(|parent| is_kept[parent]));
        }
        self.nodes.into_iter().zip(is_kept).filter_map(|(node, is_kept)| is_kept.then_some(node.pack)).collect()
    }
}

fn construct_words(lanes: &[Value]) -> isize {
    3 + lanes.len() as isize
}
