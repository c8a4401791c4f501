//! Moves a choice back into the branch that decided it.
//!
//! `slice.get(i).copied().unwrap_or(0)` leaves a branch whose arms pass a tag and a value, and then a `Select` on that
//! tag. Each arm knows its own tag, so it can pass what is selected.

use crate::analysis::cfg::{Cfg, Node, pass_along};
use crate::analysis::fold::fold;
use crate::edit::Replacements;
use spirula_ops as spirv;
use spirula_runtime::ir::{Definition, Module, Value};

pub fn run(module: &mut Module) {
    let joined = |select: spirv::Select| Some((select, tag_of(module, select.condition(module))?));
    let selects: Vec<_> = module.ops::<spirv::Select>().filter_map(joined).collect();
    if selects.is_empty() {
        return;
    }
    let cfg = Cfg::new(module);
    let mut replaced = Replacements::default();
    for (select, tag) in selects {
        let Some(node) = cfg.defining_node(module, tag).filter(|&node| !cfg.repeats(node)) else { continue };
        let result = select.result(module);
        let edges = &cfg[node].incoming;
        if edges.is_empty() || module.decorations(result).next().is_some() {
            continue;
        }
        let passed = edges.iter().map(|&edge| {
            let arrival = Arrival { cfg: &cfg, node, passed: cfg.passed(module, edge).collect() };
            arrival.selected(module, select)
        });
        let Some(passed) = passed.collect::<Option<Vec<Value>>>() else { continue };
        edges.iter().zip(passed).for_each(|(&edge, value)| pass_along(module, &cfg, edge, value));
        replaced.insert(result, module.add_argument(cfg[node].block, module.type_of(result)));
    }
    replaced.apply(module);
}

/// The block argument that `condition` is, or that it compares with a constant.
fn tag_of(module: &Module, condition: Value) -> Option<Value> {
    let tag = match module.defining_op(condition).map(|op| (module.kind(op), op)) {
        None => condition,
        Some((spirv::IEqual::KIND | spirv::INotEqual::KIND, op)) => {
            module.operand_values(op).find(|&operand| !module.is_constant(operand))?
        }
        Some(_) => return None,
    };
    matches!(module.definition(tag), Definition::Argument(_)).then_some(tag)
}

/// One way into the block at `node`.
struct Arrival<'a> {
    cfg: &'a Cfg,
    node: Node,
    passed: Vec<Value>,
}

impl Arrival<'_> {
    /// What `value` will be, if that is known on the way.
    fn foreseen(&self, module: &Module, value: Value) -> Option<Value> {
        let index = module.arguments(self.cfg[self.node].block).iter().position(|&argument| argument == value);
        let is_before = |defining_node| defining_node != self.node && self.cfg.is_in_scope(defining_node, self.node);
        index.map(|index| self.passed[index]).or(self
            .cfg
            .defining_node(module, value)
            .is_none_or(is_before)
            .then_some(value))
    }

    fn selected(&self, module: &mut Module, select: spirv::Select) -> Option<Value> {
        let condition = select.condition(module);
        let holds = match module.defining_op(condition) {
            None => self.foreseen(module, condition)?,
            Some(op) => {
                let operands: Option<Vec<_>> = module.operand_values(op).map(|it| self.foreseen(module, it)).collect();
                fold(module, module.descriptor(op), module.type_of(condition), &operands?)?
            }
        };
        let arm = if module.constant_bits(holds)? != 0 { 1 } else { 2 };
        self.foreseen(module, module.operand_values(select.op).nth(arm)?)
    }
}
