//! Walking and editing naga's statements.

use naga::{Block, Expression, Function, Handle, Module, Range, Span, Statement};

/// The functions, callees first, and then the entry points.
pub(crate) fn functions_mut(module: &mut Module) -> impl Iterator<Item = &mut Function> {
    let entries = module.entry_points.iter_mut().map(|entry| &mut entry.function);
    module.functions.iter_mut().map(|(_, function)| function).chain(entries)
}

/// Shows `see` each statement of `block` and of those inside it, after the statements inside that one.
pub(crate) fn visit(block: &Block, see: &mut impl FnMut(&Statement, Span)) {
    for (statement, &span) in block.span_iter() {
        match statement {
            Statement::Block(inner) => visit(inner, see),
            Statement::If { accept: first, reject: second, .. }
            | Statement::Loop { body: first, continuing: second, .. } => {
                [first, second].into_iter().for_each(|inner| visit(inner, see))
            }
            Statement::Switch { cases, .. } => cases.iter().for_each(|case| visit(&case.body, see)),
            _ => {}
        }
        see(statement, span);
    }
}

/// The statement that evaluates one expression.
pub(crate) fn emit(expression: Handle<Expression>) -> Statement {
    Statement::Emit(Range::new_from_bounds(expression, expression))
}

/// The expression that `statement` gives a value, or the last of several.
pub(crate) fn result_of(statement: &Statement) -> Option<Handle<Expression>> {
    match *statement {
        Statement::Emit(ref range) => range.first_and_last().map(|(_, last)| last),
        Statement::Call { result, .. } | Statement::Atomic { result, .. } => result,
        Statement::WorkGroupUniformLoad { result, .. }
        | Statement::SubgroupBallot { result, .. }
        | Statement::SubgroupBallotFindBit { result, .. }
        | Statement::SubgroupGather { result, .. }
        | Statement::SubgroupCollectiveOperation { result, .. } => Some(result),
        _ => None,
    }
}

/// Builds `block` and those inside it again. `put` adds what stands for each statement, after those inside that one.
pub(crate) fn rebuild(block: &mut Block, put: &mut impl FnMut(&mut Block, Statement, Span)) {
    for (mut statement, span) in std::mem::take(block).span_into_iter() {
        match &mut statement {
            Statement::Block(inner) => rebuild(inner, put),
            Statement::If { accept: first, reject: second, .. }
            | Statement::Loop { body: first, continuing: second, .. } => {
                rebuild(first, put);
                rebuild(second, put);
            }
            Statement::Switch { cases, .. } => cases.iter_mut().for_each(|case| rebuild(&mut case.body, put)),
            _ => {}
        }
        put(block, statement, span);
    }
}

/// What an expression that computes on values is computed from. Images and loads have none here.
pub(crate) fn operands(expression: &Expression) -> Vec<Handle<Expression>> {
    match *expression {
        Expression::Unary { expr, .. } | Expression::As { expr, .. } | Expression::Bitcast { expr, .. } => vec![expr],
        Expression::AccessIndex { base: only, .. }
        | Expression::Splat { value: only, .. }
        | Expression::Swizzle { vector: only, .. }
        | Expression::Relational { argument: only, .. } => vec![only],
        Expression::Binary { left, right, .. } | Expression::Access { base: left, index: right } => vec![left, right],
        Expression::Select { condition, accept, reject } => vec![condition, accept, reject],
        Expression::Math { arg, arg1, arg2, arg3, .. } => [Some(arg), arg1, arg2, arg3].into_iter().flatten().collect(),
        Expression::Compose { ref components, .. } => components.clone(),
        _ => Vec::new(),
    }
}
