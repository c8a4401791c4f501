//! Gives equal values one name: folds constants, shares equal ops and counters that go in step, and drops block
//! arguments that never differ.

use crate::analysis::cfg::{Cfg, Node};
use crate::analysis::fold::fold;
use crate::analysis::ops::{is_expression, pair};
use crate::dialect;
use crate::edit::Replacements;
use hashbrown::HashMap;
use spirula_ops as spirv;
use spirula_runtime::ir::{Module, Op, OpKind, Operand, Type, Value, traits};

#[derive(PartialEq, Eq, Hash)]
struct Expression {
    op: OpKind,
    ty: Type,
    /// Few ops have more, so few need an allocation.
    first: [Option<Operand>; 3],
    rest: Vec<Operand>,
}

/// What one edge passes to a block argument.
#[derive(PartialEq, Eq, Hash)]
enum Source {
    Value(Value),
    /// The argument itself, plus this constant.
    Step(u64),
}

struct Numbering<'a> {
    cfg: &'a Cfg,
    replaced: Replacements,
    /// The latest op of each expression, and its block.
    known: HashMap<Expression, (Value, Node)>,
    /// Those of the current op.
    values: Vec<Value>,
}

pub fn run(module: &mut Module) {
    let cfg = Cfg::new(module);
    let known = HashMap::with_capacity(cfg.ops(module, cfg.all()).count());
    let mut numbering = Numbering { cfg: &cfg, replaced: Replacements::default(), known, values: Vec::new() };
    while cfg.reached().filter(|&(node, _)| numbering.arguments(module, node)).count() > 0 {}
    for (node, data) in cfg.reached() {
        numbering.arguments(module, node);
        numbering.equal_arguments(module, node);
        for op in module.ops_in(data.block).collect::<Vec<_>>() {
            numbering.op(module, op, node);
        }
    }
    numbering.replaced.apply(module);
    for body in &cfg.functions {
        module.retain_arguments(body.function, |it| numbering.replaced.latest(it) == it);
    }
}

impl Numbering<'_> {
    /// Replaces the arguments of a block that only ever get one value, and says whether there were any.
    fn arguments(&mut self, module: &Module, node: Node) -> bool {
        let arguments = module.arguments(self.cfg[node].block);
        if arguments.is_empty() {
            return false;
        }
        let arriving = self.cfg.arriving(module, node);
        let mut has_changed = false;
        for (index, &argument) in arguments.iter().enumerate() {
            let passed = arriving.iter().map(|passed| self.replaced.latest(passed[index]));
            let mut others = passed.filter(|&value| value != argument);
            let only = others.next().filter(|&first| others.all(|other| other == first));
            drop(others);
            if let Some(only) = only
                && self.replaced.latest(argument) == argument
                && module.decorations(argument).next().is_none()
            {
                self.replaced.insert(argument, only);
                has_changed = true;
            }
        }
        has_changed
    }

    /// Replaces each argument of a block that always gets what an earlier one does, as the count of `enumerate` does.
    fn equal_arguments(&mut self, module: &Module, node: Node) {
        let arguments = module.arguments(self.cfg[node].block);
        if arguments.len() < 2 || self.cfg.dominator(node).is_none() {
            return;
        }
        let arriving = self.cfg.arriving(module, node);
        let mut known = HashMap::new();
        for (index, &argument) in arguments.iter().enumerate() {
            let source = |passed: &Vec<Value>| {
                let value = self.replaced.latest(passed[index]);
                let sum = module.defined_by::<spirv::IAdd>(value).and_then(|sum| pair(module, sum.op));
                let sum = sum.filter(|&[from, _]| self.replaced.latest(from) == argument);
                sum.and_then(|[_, step]| module.constant_bits(step)).map_or(Source::Value(value), Source::Step)
            };
            if self.replaced.latest(argument) == argument && module.decorations(argument).next().is_none() {
                let first = *known.entry(arriving.iter().map(source).collect::<Vec<_>>()).or_insert(argument);
                if first != argument {
                    self.replaced.insert(argument, first);
                }
            }
        }
    }

    fn op(&mut self, module: &mut Module, op: Op, node: Node) {
        module.map_uses_in(op, |value| self.replaced.latest(value));
        if module.op_as::<dialect::Check>(op).is_some_and(|it| module.constant_bits(it.condition(module)) == Some(1)) {
            return module.erase(op);
        }
        let Some(result) = module.result(op).filter(|_| is_expression(module, op)) else { return };
        let descriptor = module.descriptor(op);
        let ty = module.type_of(result);
        self.values.clear();
        self.values.extend(module.operand_values(op));
        let takes_only_values = self.values.len() == module.operands(op).len();
        let same = takes_only_values.then(|| fold(module, descriptor, ty, &self.values)).flatten().or_else(|| {
            let operands = module.operands(op);
            let mut first = [0, 1, 2].map(|at| operands.get(at).copied());
            if descriptor.has(traits::Commutative) {
                first.sort_by_key(|operand| operand.and_then(Operand::used_value));
            }
            let expression =
                Expression { op: descriptor.kind, ty, first, rest: operands.iter().skip(3).copied().collect() };
            let known = self.known.entry(expression).or_insert((result, node));
            // What a construct computes stays in it, since the invocations that leave it may do so at different times.
            if known.1 != node && !self.cfg.is_in_scope(known.1, node) {
                *known = (result, node);
            }
            Some(known.0).filter(|&known| known != result)
        });
        if let Some(same) = same {
            self.replaced.insert(result, same);
            module.erase(op);
        }
    }
}
