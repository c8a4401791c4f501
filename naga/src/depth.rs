//! Keeps written expressions shallow. Those who read them recur, and so overflow their stack or refuse a long chain.

use naga::{Expression, Function, Handle};

const MOST_DEPTH: u32 = 16;

/// Gives a name to each expression that would be written too deeply, which makes it a statement of its own.
pub(crate) fn limit(module: &mut naga::Module) {
    let entries = module.entry_points.iter_mut().map(|entry| &mut entry.function);
    module.functions.iter_mut().map(|(_, function)| function).chain(entries).for_each(name_deep_expressions);
}

fn name_deep_expressions(function: &mut Function) {
    // An expression follows its operands.
    let mut depths: Vec<u32> = Vec::with_capacity(function.expressions.len());
    for (handle, expression) in function.expressions.iter() {
        let mut depth = operands(expression).iter().map(|operand| depths[operand.index()] + 1).max().unwrap_or(0);
        if depth >= MOST_DEPTH {
            function.named_expressions.entry(handle).or_insert_with(|| "part".into());
            depth = 0;
        }
        depths.push(depth);
    }
}

/// Those of the expressions that give numbers, and so can form a chain.
fn operands(expression: &Expression) -> Vec<Handle<Expression>> {
    match *expression {
        Expression::Unary { expr, .. } | Expression::As { expr, .. } => vec![expr],
        Expression::Binary { left, right, .. } => vec![left, right],
        Expression::Select { condition, accept, reject } => vec![condition, accept, reject],
        Expression::Math { arg, arg1, arg2, arg3, .. } => [Some(arg), arg1, arg2, arg3].into_iter().flatten().collect(),
        _ => Vec::new(),
    }
}
