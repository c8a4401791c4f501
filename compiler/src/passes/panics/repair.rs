//! Makes every use of a value follow its definition again, after edges were added that go round it.

use crate::passes::flow::{Flow, pass_along};
use hashbrown::HashMap;
use spirula_runtime::ir::{Module, Type, Value};

pub fn zero(module: &mut Module, ty: Type) -> Value {
    if module.scalar(ty).is_some() { module.constant_from_bits(ty, 0) } else { module.constant_null(ty) }
}

/// A value reaches its uses through block arguments, and is zero on the new edges.
pub fn run(module: &mut Module) {
    let flow = Flow::new(module);
    let mut arguments = HashMap::new();
    for (place, node) in flow.reached() {
        for op in module.ops_in(node.block).collect::<Vec<_>>() {
            for value in module.used_values(op).collect::<Vec<_>>() {
                if let Some(home) = flow.home(module, value).filter(|&home| !flow.dominates(home, place)) {
                    let passed = carry(module, &flow, &mut arguments, (value, home), place);
                    module.map_uses_in(op, |used| if used == value { passed } else { used });
                }
            }
        }
    }
}

fn carry(
    module: &mut Module,
    flow: &Flow,
    arguments: &mut HashMap<(Value, usize), Value>,
    (value, home): (Value, usize),
    to: usize,
) -> Value {
    let ty = module.type_of(value);
    let mut pending = Vec::new();
    let mut held_in = |module: &mut Module, pending: &mut Vec<usize>, place: usize| match place {
        _ if flow.dominates(home, place) => value,
        _ if place < home || !flow[place].is_reached => zero(module, ty),
        _ => *arguments.entry((value, place)).or_insert_with(|| {
            pending.push(place);
            module.add_argument(flow[place].block, ty)
        }),
    };
    let result = held_in(module, &mut pending, to);
    while let Some(place) = pending.pop() {
        for &edge in &flow[place].incoming {
            let passed = held_in(module, &mut pending, edge.from);
            pass_along(module, flow, edge, passed);
        }
    }
    result
}
