//! Mends what naga gets wrong on the way from GLSL: `&&` and `||`, cases that fall through, and `out` arguments.

use naga::{Arena, BinaryOperator, Block, Expression, Function, Handle, LocalVariable, Module, Scalar, Span};
use naga::{FunctionArgument, Statement, Type, TypeInner};

use crate::statements::{emit, functions_mut, rebuild, result_of};

type Expr = Handle<Expression>;

pub(super) fn mend(module: &mut Module, text: &str) {
    let boolean = module.types.insert(Type { name: None, inner: TypeInner::Scalar(Scalar::BOOL) }, Span::UNDEFINED);
    let pointee = |it: &FunctionArgument| match module.types[it.ty].inner {
        TypeInner::Pointer { base, .. } => Some(base),
        _ => None,
    };
    let pointees: Vec<Vec<_>> =
        module.functions.iter().map(|(_, function)| function.arguments.iter().map(pointee).collect()).collect();
    for Function { body, expressions, local_variables, .. } in functions_mut(module) {
        let mut shortener = Shortener { expressions, local_variables, boolean, text };
        rebuild(body, &mut |block, mut statement, span| match &mut statement {
            Statement::Emit(range) => range.for_each(|expr| shortener.evaluate(block, expr)),
            Statement::Call { function, .. } => {
                let pointees = &pointees[function.index()];
                call_with_whole_variables(&mut shortener, block, statement, span, pointees);
            }
            // The writer of SPIR-V miscounts the cases if some have no code and another falls through.
            Statement::Switch { cases, .. } if cases.iter().any(|it| it.fall_through && !it.body.is_empty()) => {
                let empty = cases.iter_mut().filter(|case| case.body.is_empty());
                empty.for_each(|case| case.body.push(Statement::Block(Block::new()), span));
                block.push(statement, span);
            }
            _ => block.push(statement, span),
        });
    }
}

/// The writer of SPIR-V passes only whole variables, so a part of one is copied in and out.
fn call_with_whole_variables(
    Shortener { expressions, local_variables, .. }: &mut Shortener<'_>,
    block: &mut Block,
    mut call: Statement,
    span: Span,
    pointees: &[Option<Handle<Type>>],
) {
    let Statement::Call { arguments, .. } = &mut call else { unreachable!("the statement is a call") };
    let mut copies = Vec::new();
    // Each parameter is a copy, which shows if two are of one variable.
    let are_several = pointees.iter().flatten().count() > 1;
    for (argument, &pointee) in arguments.iter_mut().zip(pointees) {
        let is_part = matches!(expressions[*argument], Expression::Access { .. } | Expression::AccessIndex { .. });
        if let Some(ty) = pointee.filter(|_| is_part || are_several) {
            let variable = local_variables.append(LocalVariable { name: None, ty, init: None }, span);
            let whole = expressions.append(Expression::LocalVariable(variable), span);
            copies.push((std::mem::replace(argument, whole), whole));
        }
    }
    let mut copy = |block: &mut Block, from, pointer| {
        let value = expressions.append(Expression::Load { pointer: from }, span);
        block.push(emit(value), span);
        block.push(Statement::Store { pointer, value }, span);
    };
    copies.iter().for_each(|&(part, whole)| copy(block, part, whole));
    block.push(call, span);
    copies.iter().for_each(|&(part, whole)| copy(block, whole, part));
}

/// naga runs the statements of a right side before it looks at the left. This puts them under a branch.
struct Shortener<'a> {
    expressions: &'a mut Arena<Expression>,
    local_variables: &'a mut Arena<LocalVariable>,
    boolean: Handle<Type>,
    text: &'a str,
}

impl Shortener<'_> {
    fn evaluate(&mut self, block: &mut Block, expr: Expr) {
        let span = self.expressions.get_span(expr);
        if let Expression::Binary { op: op @ (BinaryOperator::LogicalAnd | BinaryOperator::LogicalOr), left, right } =
            self.expressions[expr]
            && let Some(start) = self.start_of_right(block, span, left, right)
        {
            let mut side = Block::new();
            block.span_iter().skip(start).for_each(|(statement, &span)| side.push(statement.clone(), span));
            block.cull(start..);
            if side.iter().any(|statement| result_of(statement) == Some(right)) {
                let pointer = self.carry_out(&mut side, right, span);
                block.push(Statement::Store { pointer, value: left }, span);
                self.expressions[expr] = Expression::Load { pointer };
            }
            let [accept, reject] =
                if op == BinaryOperator::LogicalAnd { [side, Block::new()] } else { [Block::new(), side] };
            block.push(Statement::If { condition: left, accept, reject }, span);
        }
        block.push(emit(expr), span);
    }

    /// The position of the first statement of the right side, if it has any. The operator's `span` has both sides.
    fn start_of_right(&self, block: &Block, span: Span, left: Expr, right: Expr) -> Option<usize> {
        let spans: Vec<Span> = block.span_iter().map(|(_, &span)| span).collect();
        let is_emit = |at: usize| matches!(block[at], Statement::Emit(_));
        let Some(last) = block.iter().rposition(|statement| result_of(statement) == Some(left)) else {
            // A constant has no statement to start after, so this takes those that are written after the operator.
            let whole = span.to_range()?;
            let left = self.expressions.get_span(left).to_range().filter(|it| whole.contains(&it.end));
            let from = left.map_or(whole.start, |it| it.end);
            let operator = ["&&", "||"].into_iter().filter_map(|it| self.text.get(from..whole.end)?.find(it)).min()?;
            let side = Span::from(from + operator..whole.end);
            let own = (0..block.len()).rev().filter(|&at| !is_emit(at)).take_while(|&at| covers(side, spans[at]));
            return own.last();
        };
        // An assignment stores its value afterwards, and a call its `out` arguments.
        let left_span = self.expressions.get_span(left);
        let may_write_back = !is_emit(last) && !covers(left_span, self.expressions.get_span(right));
        let is_left = |&at: &usize| match block[at] {
            Statement::Store { value, .. } => value == left || may_write_back && covers(left_span, spans[at]),
            _ => false,
        };
        Some((last + 1..block.len()).rfind(is_left).unwrap_or(last) + 1).filter(|&start| start < block.len())
    }

    /// Stores `right` at the end of its `side`. An expression can refer only to earlier ones, so `right` moves to the
    /// end of the arena, and its place goes to the variable.
    fn carry_out(&mut self, side: &mut Block, right: Expr, span: Span) -> Expr {
        let variable = self.local_variables.append(LocalVariable { name: None, ty: self.boolean, init: None }, span);
        let own = std::mem::replace(&mut self.expressions[right], Expression::LocalVariable(variable));
        let moved = self.expressions.append(own, span);
        for statement in side.iter_mut() {
            match statement {
                Statement::Store { value: used, .. } | Statement::Call { result: Some(used), .. } if *used == right => {
                    *used = moved
                }
                Statement::Emit(range) if range.clone().any(|it| it == right) => *statement = emit(moved),
                _ => {}
            }
        }
        side.push(Statement::Store { pointer: right, value: moved }, span);
        right
    }
}

fn covers(outer: Span, inner: Span) -> bool {
    outer
        .to_range()
        .zip(inner.to_range())
        .is_some_and(|(outer, inner)| outer.start <= inner.start && inner.end <= outer.end)
}
