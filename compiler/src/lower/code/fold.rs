//! Pure ops as they are emitted: constants fold, equal ops are shared, and the conditions of the enclosing branches
//! and of past checks are put to use.

use super::{Code, Expression, Kind, Learnt, NodeId, Operand, Statement};
use crate::analysis::fold::{Side, identity};
use crate::dialect;
use crate::register::Register;
use spirula_ops as spirv;
use spirula_runtime::ir::{Number, OpDescriptor, OpHandle};

/// A test of a longer chain of `Select`s is left as it is, since each test would repeat the chain.
const MOST_CHOICES: usize = 16;

/// An index takes far fewer ops than this.
const MOST_TRACED: usize = 64;

fn is<O: OpHandle>(op: &OpDescriptor) -> bool {
    op.kind == O::DESCRIPTOR.kind
}

impl Code {
    /// The result of `O`, which has the type of its first operand.
    pub fn same<O: OpHandle>(&mut self, operands: &[Operand]) -> Operand {
        self.pure(O::DESCRIPTOR, operands, self.register(operands[0]))
    }

    pub fn test<O: OpHandle>(&mut self, left: Operand, right: Operand) -> Operand {
        self.pure(O::DESCRIPTOR, &[left, right], Register::Bool)
    }

    pub fn convert<O: OpHandle>(&mut self, value: Operand, to: Register) -> Operand {
        if self.register(value) == to { value } else { self.pure(O::DESCRIPTOR, &[value], to) }
    }

    pub fn not(&mut self, condition: Operand) -> Operand {
        self.same::<spirv::LogicalNot>(&[condition])
    }

    pub fn select(&mut self, condition: Operand, then: Operand, otherwise: Operand) -> Operand {
        if !self.register(then).is_scalar() && then != otherwise && self.known(condition).is_none() {
            return self.choose(condition, then, otherwise);
        }
        self.pure(spirv::Select::DESCRIPTOR, &[condition, then, otherwise], self.register(then))
    }

    pub fn pure(&mut self, op: &'static OpDescriptor, operands: &[Operand], result: Register) -> Operand {
        let operands: Vec<Operand> = operands.iter().map(|&operand| self.refine(operand)).collect();
        if let Some(value) = evaluate(op, &operands, result)
            .or_else(|| self.on_words(op, &operands, result))
            .or_else(|| self.simplify(op, &operands))
        {
            return value;
        }
        let expression = Expression { op: op.kind, operands, result };
        if let Some(&node) = self.available.get(&expression) {
            return self.refine(Operand::Node(node));
        }
        if let (true, Some(&Operand::Node(condition))) = (is::<spirv::Select>(op), expression.operands.first()) {
            self.selectors.insert(condition);
        }
        let node = self.emit(Kind::Pure(op), &expression.operands, result);
        self.available.insert(expression.clone(), node);
        self.learnt.push(Learnt::Expression(expression));
        Operand::Node(node)
    }

    /// The operands of `value`, if it is the result of an `O`.
    pub fn operands_of<O: OpHandle, const N: usize>(&self, value: Operand) -> Option<[Operand; N]> {
        let Operand::Node(node) = value else { return None };
        let node = &self.nodes[node.0];
        matches!(node.kind, Kind::Pure(op) if is::<O>(op)).then(|| node.operands[..].try_into().ok()).flatten()
    }

    /// The variables that `value` would be a constant with, unless it needs anything else or is a long computation.
    pub fn unknowns(&self, value: Operand) -> Option<Vec<NodeId>> {
        let mut seen = Vec::new();
        let mut pending = vec![value];
        while let Some(value) = pending.pop() {
            let Operand::Node(node) = self.refine(value) else { continue };
            if seen.contains(&node) {
                continue;
            }
            seen.push(node);
            match self.nodes[node.0].kind {
                _ if seen.len() > MOST_TRACED => return None,
                Kind::Pure(op) if op.eval.is_some() || is::<spirv::Select>(op) => {
                    pending.extend(&self.nodes[node.0].operands)
                }
                Kind::Joined => {}
                _ => return None,
            }
        }
        seen.retain(|node| matches!(self.nodes[node.0].kind, Kind::Joined));
        Some(seen)
    }

    /// Learns that `condition` is `value`, and gives the earliest condition of a `Select` that this decides.
    pub fn assume(&mut self, condition: Operand, value: bool) -> Option<NodeId> {
        let Operand::Node(node) = condition else { return None };
        // On a dead path this may contradict what is known, which must still be there when that path is left.
        self.conditions.try_insert(node, value).ok()?;
        self.learnt.push(Learnt::Condition(node));
        let both = if value {
            self.operands_of::<spirv::LogicalAnd, 2>(condition)
        } else {
            self.operands_of::<spirv::LogicalOr, 2>(condition)
        };
        let follows = match (both, self.operands_of::<spirv::LogicalNot, 1>(condition)) {
            (Some([left, right]), _) => [left, right].map(|it| self.assume(it, value)).into_iter().flatten().min(),
            (_, Some([negated])) => self.assume(negated, !value),
            _ => None,
        };
        follows.or(self.selectors.contains(&node).then_some(node))
    }

    /// `value`, or something simpler that equals it given what is known here.
    pub fn refine(&self, mut value: Operand) -> Operand {
        while let Some([condition, then, otherwise]) = self.operands_of::<spirv::Select, 3>(value)
            && let Some(holds) = self.known(condition)
        {
            value = if holds { then } else { otherwise };
        }
        if self.register(value) == Register::Bool { self.known(value).map_or(value, Operand::truth) } else { value }
    }

    fn known(&self, condition: Operand) -> Option<bool> {
        match condition {
            Operand::Constant(_, bits) => Some(bits != 0),
            Operand::Node(node) => self.conditions.get(&node).copied().or_else(|| {
                let [negated] = self.operands_of::<spirv::LogicalNot, 1>(condition)?;
                self.known(negated).map(|holds| !holds)
            }),
        }
    }

    /// Whether `statement` may run where its result is not wanted.
    pub fn is_speculatable(&self, statement: &Statement) -> bool {
        let &Statement::Node(node) = statement else { return false };
        // `look_up` has clamped the index.
        self.op_of(node).is_some_and(|op| op.effects().is_speculatable() || is::<dialect::LookUp>(op))
    }

    /// Identities of integers and booleans. Floats have none that hold for every NaN and zero.
    fn simplify(&mut self, op: &'static OpDescriptor, operands: &[Operand]) -> Option<Operand> {
        match *operands {
            [value] if is::<spirv::LogicalNot>(op) => self.operands_of::<spirv::LogicalNot, 1>(value).map(|[it]| it),
            [condition, then, otherwise] if is::<spirv::Select>(op) => self.simplify_select(condition, then, otherwise),
            [left, right] if is::<spirv::IEqual>(op) => {
                if right.bits() == Some(0) && self.is_never_zero(left) {
                    return Some(Operand::FALSE);
                }
                (left == right).then_some(Operand::TRUE).or_else(|| self.compare_choices(left, right))
            }
            [left, right] if is::<spirv::ULessThan>(op) => {
                if self.largest(left).zip(right.bits()).is_some_and(|(largest, limit)| largest < limit) {
                    return Some(Operand::TRUE);
                }
                (left == right || right.bits() == Some(0)).then_some(Operand::FALSE)
            }
            [left, right] => by_identity(op, left, right, Side::Right).or(by_identity(op, right, left, Side::Left)),
            _ => None,
        }
    }

    /// The most that `value` can be, if it is a remainder or was masked. That settles most indices into arrays.
    fn largest(&self, value: Operand) -> Option<u64> {
        let value = self.operands_of::<spirv::UConvert, 1>(value).map_or(value, |[from]| from);
        let below = self.operands_of::<spirv::UMod, 2>(value).and_then(|[_, divisor]| divisor.bits()?.checked_sub(1));
        below.or_else(|| self.operands_of::<spirv::BitwiseAnd, 2>(value)?.into_iter().find_map(Operand::bits))
    }

    fn is_never_zero(&self, value: Operand) -> bool {
        self.operands_of::<spirv::BitwiseOr, 2>(value)
            .is_some_and(|operands| operands.iter().any(|it| it.bits() > Some(0)))
    }

    fn simplify_select(&mut self, condition: Operand, then: Operand, otherwise: Operand) -> Option<Operand> {
        if let Some(holds) = condition.bits() {
            return Some(if holds != 0 { then } else { otherwise });
        }
        if then == otherwise {
            return Some(then);
        }
        if let Some([negated]) = self.operands_of::<spirv::LogicalNot, 1>(condition) {
            return Some(self.select(negated, otherwise, then));
        }
        let (condition, other, is_and) = match (then, otherwise) {
            (_, Operand::FALSE) => (condition, then, true),
            (Operand::TRUE, _) => (condition, otherwise, false),
            (Operand::FALSE, _) => (self.not(condition), otherwise, true),
            (_, Operand::TRUE) => (self.not(condition), then, false),
            _ => return None,
        };
        Some(if is_and {
            self.test::<spirv::LogicalAnd>(condition, other)
        } else {
            self.test::<spirv::LogicalOr>(condition, other)
        })
    }

    /// Turns the test of an enum's tag back into the condition that chose the tag.
    fn compare_choices(&mut self, choice: Operand, constant: Operand) -> Option<Operand> {
        let [condition, then, otherwise] = self.operands_of::<spirv::Select, 3>(choice)?;
        let is_choice = |value| self.operands_of::<spirv::Select, 3>(value).is_some();
        // One side is constant, so this follows one chain and can't blow up.
        let is_chain = |near: Operand, far: Operand| near.bits().is_some() && (far.bits().is_some() || is_choice(far));
        let inner = |&link: &Operand| {
            self.operands_of::<spirv::Select, 3>(link)?[1..].iter().copied().find(|&it| is_choice(it))
        };
        let is_short = || std::iter::successors(Some(choice), inner).nth(MOST_CHOICES).is_none();
        (constant.bits().is_some() && is_short() && (is_chain(then, otherwise) || is_chain(otherwise, then))).then(
            || {
                let [then, otherwise] = [then, otherwise].map(|value| self.test::<spirv::IEqual>(value, constant));
                self.select(condition, then, otherwise)
            },
        )
    }
}

/// The result where `constant` leaves `value` as it is, or decides the result alone.
fn by_identity(op: &OpDescriptor, value: Operand, constant: Operand, side: Side) -> Option<Operand> {
    identity(op, number(&constant)?, side).map(|it| it.of(value, constant))
}

fn number(operand: &Operand) -> Option<Number> {
    let &Operand::Constant(register, bits) = operand else { return None };
    register.is_scalar().then(|| Number::new(register.scalar(), bits))
}

fn evaluate(op: &OpDescriptor, operands: &[Operand], result: Register) -> Option<Operand> {
    operands.iter().try_for_each(|it| it.bits().map(drop))?;
    let numbers: Vec<Number> = operands.iter().map(number).collect::<Option<_>>()?;
    (op.eval?)(&numbers, result.scalar()).map(|bits| Operand::Constant(result, bits))
}
