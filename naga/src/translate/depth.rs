//! Keeps written expressions shallow. Those who read them recur, and so overflow their stack or refuse a long chain.

use naga::{Expression, Function};

use crate::statements::{functions_mut, operands};

const MOST_DEPTH: u32 = 16;

/// Gives a name to each expression that would be written too deeply, which makes it a statement of its own.
pub(super) fn limit(module: &mut naga::Module) {
    functions_mut(module).for_each(name_deep_expressions);
}

fn name_deep_expressions(function: &mut Function) {
    // An expression follows its operands.
    let mut depths: Vec<u32> = Vec::with_capacity(function.expressions.len());
    for (handle, expression) in function.expressions.iter() {
        let mut depth = operands(expression).iter().map(|operand| depths[operand.index()] + 1).max().unwrap_or(0);
        // An access may give a pointer, which only WGSL can name.
        if depth >= MOST_DEPTH && !matches!(expression, Expression::Access { .. } | Expression::AccessIndex { .. }) {
            function.named_expressions.entry(handle).or_insert_with(|| "part".into());
            depth = 0;
        }
        depths.push(depth);
    }
}
