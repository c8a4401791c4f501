//! One function being built: its expressions, their types and their scopes.
//!
//! WGSL works out an expression of constants while it compiles, and refuses one that overflows or is not finite, even
//! where it never runs. So no arithmetic is built on constants alone: one operand goes through a variable.

use std::collections::HashMap;

use naga::front::Typifier;
use naga::proc::ResolveContext;
use naga::{BinaryOperator, Block, Expression, Handle, Literal, LocalVariable, MathFunction, Scalar, ScalarKind};
use naga::{Span, Statement, TypeInner, UnaryOperator};
use spirula_runtime::ir::{Module, Op, Type, Value};

use super::calls::Input;
use super::constants::literal;
use super::control::Exits;
use super::places::Held;
use super::types::Numeric;
use super::{Expr, Outcome, Translator, at, refuse, span_of};
use crate::statements::{emit, operands, rebuild, result_of};

pub(super) struct Body<'a, 'm> {
    pub shared: &'a mut Translator<'m>,
    pub ir: &'m Module,
    pub function: naga::Function,
    pub held: HashMap<Value, Held>,
    /// The variable that carries each argument of a block.
    pub carriers: HashMap<Value, Expr>,
    /// What the function takes after its own parameters.
    pub inputs: Vec<(Input, Expr)>,
    pub exits: Exits,
    /// Two zeros that a driver doesn't know to be such, once they are needed.
    pub zeros: Option<[Expr; 2]>,
    typifier: Typifier,
    facts: Vec<Facts>,
    /// The block that statements are added to, and its scope.
    block: Block,
    scope: usize,
    is_open: Vec<bool>,
    /// What runs first of all, unless it is being added to.
    prologue: Option<Block>,
    /// The variable for each expression that is used after its scope has ended.
    spills: HashMap<Expr, Expr>,
    span: Span,
    /// Why an expression of the current op has no type.
    mistake: Option<String>,
}

#[derive(Clone, Copy)]
struct Facts {
    scope: usize,
    is_constant: bool,
}

impl<'a, 'm> Body<'a, 'm> {
    pub(super) fn new(shared: &'a mut Translator<'m>, name: Option<String>) -> Self {
        Self {
            ir: shared.ir,
            shared,
            function: naga::Function { name, ..Default::default() },
            held: HashMap::new(),
            carriers: HashMap::new(),
            inputs: Vec::new(),
            exits: Exits::default(),
            zeros: None,
            typifier: Typifier::new(),
            facts: Vec::new(),
            block: Block::new(),
            scope: 0,
            is_open: vec![true],
            prologue: Some(Block::new()),
            spills: HashMap::new(),
            span: Span::UNDEFINED,
            mistake: None,
        }
    }

    pub(super) fn finish(mut self) -> naga::Function {
        let mut body = self.prologue.unwrap_or_default();
        body.append(&mut self.block);
        rebuild(&mut body, &mut |block, statement, span| {
            let spill = result_of(&statement).and_then(|value| Some((*self.spills.get(&value)?, value)));
            block.push(statement, span);
            block.extend(spill.map(|(pointer, value)| (Statement::Store { pointer, value }, span)));
        });
        naga::Function { body, ..self.function }
    }

    /// Runs `work`, and blames `op` for all that it makes.
    pub(super) fn for_op<T>(&mut self, op: Op, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let outer = std::mem::replace(&mut self.span, span_of(op));
        let outcome = work(self);
        self.span = outer;
        at(op, self.mistake.take().map_or(outcome, refuse))
    }

    pub(super) fn push(&mut self, statement: Statement) {
        self.block.push(statement, self.span);
    }

    pub(super) fn last_statement(&mut self) -> Option<&mut Statement> {
        self.block.last_mut()
    }

    /// The block of the statements that `work` adds.
    pub(super) fn nested(&mut self, work: impl FnOnce(&mut Self) -> Outcome) -> Outcome<Block> {
        self.shared.descend()?;
        let outer = std::mem::take(&mut self.block);
        let scope = std::mem::replace(&mut self.scope, self.is_open.len());
        self.is_open.push(true);
        work(self)?;
        self.is_open[self.scope] = false;
        self.scope = scope;
        self.shared.depth -= 1;
        Ok(std::mem::replace(&mut self.block, outer))
    }

    pub(super) fn when(&mut self, condition: Expr, work: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let accept = self.nested(work)?;
        self.push(Statement::If { condition, accept, reject: Block::new() });
        Ok(())
    }

    /// Puts what `work` adds where the function starts.
    pub(super) fn at_start<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let Some(prologue) = self.prologue.take() else { return work(self) };
        let outer = std::mem::replace(&mut self.block, prologue);
        let scope = std::mem::take(&mut self.scope);
        let outcome = work(self);
        self.scope = scope;
        self.prologue = Some(std::mem::replace(&mut self.block, outer));
        outcome
    }

    /// Adds an expression that some statement must give its value, if it needs one.
    pub(super) fn append(&mut self, expression: Expression) -> Expr {
        use Expression::{Constant, Literal as Number, Override, ZeroValue};
        let parts = operands(&expression);
        let is_constant = matches!(expression, Number(_) | Constant(_) | Override(_) | ZeroValue(_))
            || !parts.is_empty() && parts.iter().all(|&part| self.is_constant(part));
        self.facts.push(Facts { scope: if expression.needs_pre_emit() { 0 } else { self.scope }, is_constant });
        let function = &mut self.function;
        let handle = function.expressions.append(expression, self.span);
        let context = ResolveContext::with_locals(&self.shared.out, &function.local_variables, &function.arguments);
        if let Err(error) = self.typifier.grow(handle, &function.expressions, &context) {
            // The op is refused when it ends, and until then something must have a type.
            self.mistake.get_or_insert(error.to_string());
            function.expressions[handle] = Number(Literal::U32(0));
            _ = self.typifier.grow(handle, &function.expressions, &context);
        }
        handle
    }

    pub(super) fn emit(&mut self, expression: Expression) -> Expr {
        let needs_statement = !expression.needs_pre_emit();
        let handle = self.append(expression);
        if needs_statement {
            self.push(emit(handle));
        }
        handle
    }

    /// The value that `expr` had last, wherever it was computed.
    pub(super) fn reach(&mut self, expr: Expr) -> Expr {
        if self.is_open[self.facts[expr.index()].scope] {
            return expr;
        }
        let pointer = self.spills.get(&expr).copied().unwrap_or_else(|| self.variable_like(expr));
        self.spills.insert(expr, pointer);
        self.load(pointer)
    }

    pub(super) fn is_constant(&self, expr: Expr) -> bool {
        self.facts[expr.index()].is_constant
    }

    /// The bits of `expr`, if it is a literal integer.
    pub(super) fn known(&self, expr: Expr) -> Option<u64> {
        match self.function.expressions[expr] {
            Expression::Literal(Literal::U32(it)) => Some(it.into()),
            Expression::Literal(Literal::I32(it)) => Some(it.cast_unsigned().into()),
            Expression::Literal(Literal::U64(it)) => Some(it),
            Expression::Literal(Literal::I64(it)) => Some(it.cast_unsigned()),
            _ => None,
        }
    }

    /// The same value, but no constant.
    pub(super) fn at_run_time(&mut self, expr: Expr) -> Expr {
        if !self.is_constant(expr) {
            return expr;
        }
        let pointer = self.variable_like(expr);
        self.store(pointer, expr);
        self.load(pointer)
    }

    /// `expr` as a literal below `limit`, or else as no constant, so that WGSL finds no fault with it.
    pub(super) fn unchecked(&mut self, expr: Expr, limit: u32) -> Expr {
        if self.known(expr).is_some_and(|it| it < limit.into()) { expr } else { self.at_run_time(expr) }
    }

    pub(super) fn variable(&mut self, name: Option<String>, ty: Handle<naga::Type>) -> Expr {
        let variable = self.function.local_variables.append(LocalVariable { name, ty, init: None }, self.span);
        self.append(Expression::LocalVariable(variable))
    }

    pub(super) fn variable_like(&mut self, expr: Expr) -> Expr {
        let ty = self.type_of(expr);
        self.variable(None, ty)
    }

    pub(super) fn load(&mut self, pointer: Expr) -> Expr {
        self.emit(Expression::Load { pointer })
    }

    pub(super) fn store(&mut self, pointer: Expr, value: Expr) {
        self.push(Statement::Store { pointer, value });
    }

    pub(super) fn type_of(&mut self, expr: Expr) -> Handle<naga::Type> {
        self.typifier.register_type(expr, &mut self.shared.out.types)
    }

    pub(super) fn inner(&self, expr: Expr) -> &TypeInner {
        self.typifier.get(expr, &self.shared.out.types)
    }

    /// The type of a scalar or a vector. Anything else counts as a `bool`.
    pub(super) fn numeric(&self, expr: Expr) -> Numeric {
        let (size, scalar) = self.inner(expr).vector_size_and_scalar().unwrap_or((None, Scalar::BOOL));
        Numeric { scalar, size }
    }

    pub(super) fn word(&mut self, number: u32) -> Expr {
        self.append(Expression::Literal(Literal::U32(number)))
    }

    pub(super) fn boolean(&mut self, truth: bool) -> Expr {
        self.append(Expression::Literal(Literal::Bool(truth)))
    }

    /// The constant with `bits` in each lane.
    pub(super) fn splat(&mut self, like: Numeric, bits: u64) -> Expr {
        let lane = self.append(Expression::Literal(literal(like.scalar, bits)));
        self.spread(lane, like)
    }

    /// A scalar in as many lanes as `like` has.
    pub(super) fn spread(&mut self, value: Expr, like: Numeric) -> Expr {
        like.size.map_or(value, |size| self.emit(Expression::Splat { size, value }))
    }

    /// A member of a value, or a pointer to a member.
    pub(super) fn index(&mut self, base: Expr, index: u32) -> Expr {
        self.name_if_computed(base);
        self.emit(Expression::AccessIndex { base, index })
    }

    /// naga writes an access out at each of its uses, and so would repeat all that computes its base.
    pub(super) fn name_if_computed(&mut self, base: Expr) {
        let expression = &self.function.expressions[base];
        let is_access = matches!(expression, Expression::Access { .. } | Expression::AccessIndex { .. });
        if !is_access && !operands(expression).is_empty() {
            self.function.named_expressions.entry(base).or_insert_with(|| "part".into());
        }
    }

    pub(super) fn compose(&mut self, ty: Handle<naga::Type>, components: Vec<Expr>) -> Expr {
        self.emit(Expression::Compose { ty, components })
    }

    /// A vector of these scalars, or the only one.
    pub(super) fn vector(&mut self, lanes: Vec<Expr>) -> Expr {
        let Some(size) = super::types::vector_size(lanes.len() as u32) else { return lanes[0] };
        let ty = self.shared.numeric_type(Numeric { size: Some(size), ..self.numeric(lanes[0]) });
        self.compose(ty, lanes)
    }

    /// A lane of a vector, or the scalar.
    pub(super) fn lane(&mut self, value: Expr, index: u32) -> Expr {
        if self.numeric(value).size.is_some() { self.index(value, index) } else { value }
    }

    pub(super) fn unary(&mut self, op: UnaryOperator, expr: Expr) -> Expr {
        let expr = if op == UnaryOperator::Negate { self.at_run_time(expr) } else { expr };
        self.emit(Expression::Unary { op, expr })
    }

    pub(super) fn binary(&mut self, op: BinaryOperator, left: Expr, right: Expr) -> Expr {
        let left = if self.is_constant(right) { self.at_run_time(left) } else { left };
        self.emit(Expression::Binary { op, left, right })
    }

    /// An operation whose right side has `bits` in each lane. A shift's has 32 bits, whatever is shifted.
    pub(super) fn with_bits(&mut self, op: BinaryOperator, left: Expr, bits: u64) -> Expr {
        let like = self.numeric(left);
        let is_shift = matches!(op, BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight);
        let right = self.splat(if is_shift { Numeric { scalar: Scalar::U32, ..like } } else { like }, bits);
        self.binary(op, left, right)
    }

    pub(super) fn math(&mut self, fun: MathFunction, arguments: &[Expr]) -> Expr {
        let is_constant = arguments.iter().all(|&it| self.is_constant(it));
        let arg = if is_constant { self.at_run_time(arguments[0]) } else { arguments[0] };
        let [arg1, arg2, arg3] = [1, 2, 3].map(|at| arguments.get(at).copied());
        self.emit(Expression::Math { fun, arg, arg1, arg2, arg3 })
    }

    pub(super) fn select(&mut self, condition: Expr, accept: Expr, reject: Expr) -> Expr {
        self.emit(Expression::Select { condition, accept, reject })
    }

    /// The nearest value in another scalar.
    pub(super) fn convert(&mut self, expr: Expr, target: Scalar) -> Expr {
        if self.numeric(expr).scalar == target {
            return expr;
        }
        let expr = self.at_run_time(expr);
        self.emit(Expression::As { expr, target })
    }

    pub(super) fn bitcast(&mut self, expr: Expr, to: Numeric) -> Expr {
        match self.known(expr) {
            _ if self.numeric(expr) == to => expr,
            Some(bits) if to.is_integer() && to.size.is_none() => self.splat(to, bits),
            _ => {
                let expr = self.at_run_time(expr);
                let ty = self.shared.numeric_type(to);
                self.emit(Expression::Bitcast { expr, ty })
            }
        }
    }

    /// The same bits as another kind of scalar.
    pub(super) fn cast(&mut self, expr: Expr, kind: ScalarKind) -> Expr {
        self.bitcast(expr, self.numeric(expr).with_kind(kind))
    }

    /// An integer of any type as unsigned words.
    pub(super) fn as_word(&mut self, expr: Expr) -> Expr {
        if let Some(bits) = self.known(expr) {
            return self.word(bits as u32);
        }
        let unsigned = self.cast(expr, ScalarKind::Uint);
        self.convert(unsigned, Scalar::U32)
    }

    /// Gives integers the width and the sign of `ty`. SPIR-V's instructions choose a sign whatever their types say.
    pub(super) fn fit(&mut self, expr: Expr, ty: Type) -> Expr {
        let own = self.numeric(expr);
        let Some(wanted) = self.shared.numeric(ty).ok().filter(|it| it.is_integer() && own.is_integer()) else {
            return expr;
        };
        let resized = self.convert(expr, Scalar { width: wanted.scalar.width, ..own.scalar });
        self.cast(resized, wanted.scalar.kind)
    }
}
