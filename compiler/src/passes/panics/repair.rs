//! Makes every use of a value follow its definition again, after edges were added that go round it.

use crate::analysis::cfg::{Cfg, Node, pass_along};
use crate::edit::words::zero;
use hashbrown::HashMap;
use spirula_runtime::ir::{Module, Value};

/// A value reaches its uses through block arguments, and is zero on the new edges.
pub fn run(module: &mut Module) {
    let cfg = Cfg::new(module);
    let mut arguments = HashMap::new();
    for (node, data) in cfg.reached() {
        for op in module.ops_in(data.block).collect::<Vec<_>>() {
            for value in module.used_values(op).collect::<Vec<_>>() {
                if let Some(defining_node) =
                    cfg.defining_node(module, value).filter(|&defining_node| !cfg.dominates(defining_node, node))
                {
                    let passed = carry(module, &cfg, &mut arguments, (value, defining_node), node);
                    module.map_uses_in(op, |used| if used == value { passed } else { used });
                }
            }
        }
    }
}

fn carry(
    module: &mut Module,
    cfg: &Cfg,
    arguments: &mut HashMap<(Value, Node), Value>,
    (value, defining_node): (Value, Node),
    to: Node,
) -> Value {
    let ty = module.type_of(value);
    let mut pending = Vec::new();
    let mut held_in = |module: &mut Module, pending: &mut Vec<Node>, node: Node| match node {
        _ if cfg.dominates(defining_node, node) => value,
        _ if node < defining_node || !cfg[node].is_reached => zero(module, ty),
        _ => *arguments.entry((value, node)).or_insert_with(|| {
            pending.push(node);
            module.add_argument(cfg[node].block, ty)
        }),
    };
    let result = held_in(module, &mut pending, to);
    while let Some(node) = pending.pop() {
        for &edge in &cfg[node].incoming {
            let passed = held_in(module, &mut pending, edge.from);
            pass_along(module, cfg, edge, passed);
        }
    }
    result
}
