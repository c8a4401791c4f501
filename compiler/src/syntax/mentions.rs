//! The places outside a closure that its body names, and what it does with each.

use super::tree::*;

/// A variable, with the fields and dereferences that follow it.
pub struct Mention<'a> {
    /// The whole of it.
    pub expr: &'a Expr,
    pub name: &'a LocalName,
    pub projections: Vec<Projection>,
    pub usage: Usage,
    /// Whether it stands in a further closure that says `move`.
    pub is_moved: bool,
}

impl<'a> Mention<'a> {
    /// The expressions from its variable to the whole of it.
    pub fn prefixes(&self) -> Vec<&'a Expr> {
        let inner = |expr: &&'a Expr| match &*expr.kind {
            ExprKind::Field { base: inner, .. } | ExprKind::Deref { reference: inner } => Some(inner),
            _ => None,
        };
        let mut prefixes: Vec<_> = std::iter::successors(Some(self.expr), inner).collect();
        prefixes.reverse();
        prefixes
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Projection {
    Field(Word),
    Deref,
}

#[derive(Clone, Copy)]
pub enum Usage {
    /// It is given a new value by `=`.
    Assigned,
    /// It is borrowed, or changed by an operator.
    Place,
    /// It is copied, moved or reborrowed.
    Value,
    /// It is compared, which borrows it.
    Compared,
    /// A pattern or a `..` copies, moves or borrows some parts.
    Parts,
    /// It is copied, moved or reborrowed as the type in this fact.
    Coerced(FactId),
    /// The same, as a parameter of the function in this fact.
    Argument(FactId, usize),
    /// It is the receiver of the method in this fact.
    Receiver(FactId),
    /// What it refers to is indexed.
    Indexed,
    /// What it refers to is called, which may change or consume that.
    Called(Option<Passing>),
    /// A pattern with `ref mut` borrows some parts, and may move others.
    Matched,
}

/// Every mention of a variable in `body`, those of its own variables too.
pub fn mentions(body: &Expr) -> Vec<Mention<'_>> {
    let mut finder = Finder { found: Vec::new(), is_moved: false };
    finder.expr(body, Usage::Value);
    finder.found
}

struct Finder<'a> {
    found: Vec<Mention<'a>>,
    is_moved: bool,
}

impl<'a> Finder<'a> {
    fn values(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr, Usage::Value));
    }

    fn place(&mut self, expr: &'a Expr, usage: Usage) {
        let mut root = expr;
        let mut projections = Vec::new();
        loop {
            let (base, projection) = match &*root.kind {
                ExprKind::Field { base, name } => (base, Projection::Field(name)),
                ExprKind::Deref { reference } => (reference, Projection::Deref),
                ExprKind::Local { name } => {
                    projections.reverse();
                    return self.found.push(Mention { expr, name, projections, usage, is_moved: self.is_moved });
                }
                _ => return self.values([root]),
            };
            root = base;
            projections.push(projection);
        }
    }

    fn matched(&mut self, value: &'a Expr, patterns: impl IntoIterator<Item = &'a Pattern>) {
        let usage = match Vec::from_iter(patterns)[..] {
            ref all if all.iter().any(|pattern| pattern.has_ref_mut()) => Usage::Matched,
            [Pattern::Bind { mode: BindingMode::Inherited | BindingMode::Value, inner: None, .. }] => Usage::Value,
            _ => Usage::Parts,
        };
        self.expr(value, usage);
    }

    fn assignee(&mut self, pattern: &'a Pattern) {
        match pattern {
            Pattern::Place { place } => self.expr(place, Usage::Assigned),
            Pattern::Variant { contents, .. } => self.assignee(contents),
            Pattern::Fields { fields } => fields.iter().for_each(|field| self.assignee(&field.pattern)),
            Pattern::Sequence { before, rest } => {
                before.iter().chain(rest.iter().flat_map(|rest| &rest.after)).for_each(|item| self.assignee(item));
            }
            _ => {}
        }
    }

    fn wording(&mut self, wording: &'a Wording) {
        if let Wording::Formatted { arguments, .. } = wording {
            arguments.iter().for_each(|argument| self.expr(argument, Usage::Place));
        }
    }

    fn statement(&mut self, statement: &'a Statement) {
        match statement {
            Statement::Expr { expr } => self.values([expr]),
            Statement::Let { pattern, value, otherwise } => {
                value.iter().for_each(|value| self.matched(value, [pattern]));
                self.values(otherwise);
            }
        }
    }

    fn arguments(&mut self, callee: FactId, first: usize, arguments: &'a [Expr]) {
        (first..).zip(arguments).for_each(|(index, argument)| self.expr(argument, Usage::Argument(callee, index)));
    }

    fn expr(&mut self, expr: &'a Expr, usage: Usage) {
        match &*expr.kind {
            ExprKind::Local { .. } | ExprKind::Field { .. } | ExprKind::Deref { .. } => self.place(expr, usage),
            ExprKind::Bool { .. }
            | ExprKind::Literal { .. }
            | ExprKind::CastLiteral { .. }
            | ExprKind::Constant { .. }
            | ExprKind::Constructor { .. }
            | ExprKind::Function { .. }
            | ExprKind::Continue { .. } => {}
            ExprKind::Tuple { items } | ExprKind::Array { items } | ExprKind::TargetSwitch { arms: items, .. } => {
                self.values(items);
            }
            ExprKind::Repeat { item: inner, .. }
            | ExprKind::Unary { operand: inner, .. }
            | ExprKind::Cast { value: inner, .. }
            | ExprKind::Transmute { value: inner, .. }
            | ExprKind::CastPointer { value: inner, .. }
            | ExprKind::Labelled { body: inner, .. } => self.values([inner]),
            ExprKind::Struct { fields, base, .. } => {
                self.values(fields.iter().map(|field| &field.value));
                base.iter().for_each(|base| self.expr(base, Usage::Parts));
            }
            ExprKind::Index { base, index, .. } => {
                self.expr(base, Usage::Indexed);
                self.values([index]);
            }
            ExprKind::Borrow { place, .. } | ExprKind::RawBorrow { place, .. } => self.expr(place, Usage::Place),
            ExprKind::Coerce { value, ty, .. } => self.expr(value, Usage::Coerced(*ty)),
            ExprKind::Binary { operator, left, right, .. } if operator.is_comparison() => {
                [left, right].into_iter().for_each(|operand| self.expr(operand, Usage::Compared));
            }
            ExprKind::Binary { left, right, .. } | ExprKind::And { left, right } | ExprKind::Or { left, right } => {
                self.values([left, right]);
            }
            ExprKind::Compound { place, value, .. } => {
                self.expr(place, Usage::Place);
                self.values([value]);
            }
            ExprKind::Assign { target, value } => {
                self.assignee(target);
                match (target, &*value.kind) {
                    (Pattern::Place { .. }, _) => self.values([value]),
                    (_, ExprKind::Coerce { value, .. }) => self.expr(value, Usage::Parts),
                    _ => self.expr(value, Usage::Parts),
                }
            }
            ExprKind::Call { callee, passing, arguments } => match *callee.kind {
                ExprKind::Function { callee } => self.arguments(callee, 0, arguments),
                _ => {
                    self.expr(callee, Usage::Called(*passing));
                    self.values(arguments);
                }
            },
            ExprKind::Method { callee, receiver, arguments, .. } => {
                self.expr(receiver, Usage::Receiver(*callee));
                self.arguments(*callee, 1, arguments);
            }
            ExprKind::Closure { routine, is_move, .. } => {
                let outer = self.is_moved;
                self.is_moved |= is_move;
                self.values([&routine.body]);
                self.is_moved = outer;
            }
            ExprKind::Block { statements, tail } => {
                statements.iter().for_each(|statement| self.statement(statement));
                self.values(tail);
            }
            ExprKind::If { condition, then, otherwise } => self.values([condition, then].into_iter().chain(otherwise)),
            ExprKind::Let { pattern, value } => self.matched(value, [pattern]),
            ExprKind::Match { value, arms } => {
                self.matched(value, arms.iter().map(|arm| &arm.pattern));
                self.values(arms.iter().flat_map(|arm| arm.guard.iter().chain([&arm.body])));
            }
            ExprKind::Loop { condition, body, .. } => self.values(condition.iter().chain([body])),
            ExprKind::For { repeat } => self.values([&repeat.items, &repeat.body]),
            ExprKind::Break { value, .. } => self.values(value),
            ExprKind::Assert { condition, wording } => {
                self.values([condition]);
                self.wording(wording);
            }
            ExprKind::Print { wording, .. } => self.wording(wording),
        }
    }
}
