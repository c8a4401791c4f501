//! A test, made before a loop, that holds only if certain checks in the loop can't fail.
//!
//! An index is bounded by working it out from the bounds of its parts, such as the limit of a counter. The test also
//! asks that none of that arithmetic wraps.

use super::flow::Flow;
use super::fold::evaluate;
use super::is_movable;
use super::loops::Loop;
use super::ranges::{Extreme, Ranges};
use super::relations::{Known, Point, Relation, pair};
use super::uniformity::Uniformity;
use crate::dialect;
use hashbrown::HashMap;
use spirula_ops::{self as spirv, gl};
use spirula_runtime::ir::{Builder, Module, Number, Op, OpDescriptor, OpHandle, Operand, Scalar, Value};

const MOST_DEPTH: u32 = 12;

/// A constant bound above this comes from the width of a type, and no buffer would pass the test.
const MOST_CONSTANT: u64 = 1 << 24;

const WORD: Scalar = Scalar::Int(32);

/// A value that is, or can be computed, before the loop.
#[derive(Clone, Copy, PartialEq)]
pub enum Term {
    Constant(Number),
    Value(Value),
    Planned(usize),
}

enum Plan {
    New(&'static OpDescriptor, Scalar),
    CopyOf(Op),
}

/// Ops that are built only if they turn out to be needed.
#[derive(Default)]
pub struct Terms(Vec<(Plan, Vec<Term>)>);

#[derive(Clone, Copy)]
struct Span {
    least: Term,
    most: Term,
}

pub struct Bounds<'a> {
    module: &'a Module,
    flow: &'a Flow,
    ranges: &'a Ranges<'a>,
    body: &'a Loop,
    /// Given if the whole workgroup must agree on the test.
    uniformity: Option<&'a Uniformity>,
    terms: Terms,
    test: Term,
    invariants: HashMap<Value, Option<Term>>,
    /// What is known where the current check stands.
    spans: HashMap<Value, Option<Span>>,
}

fn word(value: u64) -> Term {
    Term::Constant(Number::new(WORD, value))
}

impl Term {
    fn bits(self) -> Option<u64> {
        if let Self::Constant(number) = self { Some(number.bits) } else { None }
    }
}

impl Terms {
    fn op<O: OpHandle>(&mut self, result: Scalar, operands: &[Term]) -> Term {
        let number = |term: &Term| if let Term::Constant(number) = term { Some(*number) } else { None };
        let numbers: Option<Vec<Number>> = operands.iter().map(number).collect();
        let folded = numbers.and_then(|numbers| evaluate(O::DESCRIPTOR, &numbers, result));
        folded.map_or_else(|| self.plan(Plan::New(O::DESCRIPTOR, result), operands.to_vec()), Term::Constant)
    }

    fn word<O: OpHandle>(&mut self, left: Term, right: Term) -> Term {
        self.op::<O>(WORD, &[left, right])
    }

    fn plan(&mut self, plan: Plan, operands: Vec<Term>) -> Term {
        self.0.push((plan, operands));
        Term::Planned(self.0.len() - 1)
    }

    pub fn build(&self, ir: &mut Builder, wanted: Term) -> Value {
        let index = |term: &Term| if let Term::Planned(index) = term { Some(*index) } else { None };
        let (mut is_needed, mut built) = (vec![false; self.0.len()], vec![None; self.0.len()]);
        let mut pending: Vec<usize> = index(&wanted).into_iter().collect();
        while let Some(next) = pending.pop() {
            if !std::mem::replace(&mut is_needed[next], true) {
                pending.extend(self.0[next].1.iter().filter_map(index));
            }
        }
        let value = |ir: &mut Builder, built: &[Option<Value>], term| match term {
            Term::Constant(number) => ir.constant(number),
            Term::Value(value) => value,
            Term::Planned(index) => built[index].expect("a term follows its operands"),
        };
        for (index, (plan, operands)) in self.0.iter().enumerate().filter(|&(index, _)| is_needed[index]) {
            let values: Vec<Value> = operands.iter().map(|&term| value(ir, &built, term)).collect();
            built[index] = match *plan {
                Plan::New(op, result) => {
                    let ty = ir.scalar_type(result);
                    Some(ir.compute(op, ty, &values))
                }
                Plan::CopyOf(op) => {
                    let (mut slots, types) = (ir.operands(op).to_vec(), ir.results(op).map(|it| ir.type_of(it)));
                    let (descriptor, types) = (ir.descriptor(op), types.collect::<Vec<_>>());
                    let used = slots.iter_mut().filter(|slot| matches!(slot, Operand::Value(_)));
                    used.zip(values).for_each(|(slot, value)| *slot = value.into());
                    let copy = ir.build(descriptor, &types, &slots);
                    ir.result(copy)
                }
            };
        }
        value(ir, &built, wanted)
    }
}

impl<'a> Bounds<'a> {
    pub fn new(
        module: &'a Module,
        flow: &'a Flow,
        ranges: &'a Ranges<'a>,
        body: &'a Loop,
        uniformity: Option<&'a Uniformity>,
    ) -> Self {
        let (terms, test) = (Terms::default(), Term::Constant(true.into()));
        Self { module, flow, ranges, body, uniformity, terms, test, invariants: HashMap::new(), spans: HashMap::new() }
    }

    pub fn finish(self) -> (Terms, Term) {
        (self.terms, self.test)
    }

    /// Extends the test to `check`, and says whether that could be done.
    pub fn cover(&mut self, check: dialect::Check) -> bool {
        let before = self.test;
        self.spans.clear();
        let is_covered =
            self.demand(check.condition(self.module), true, self.ranges.relations.before(check.op)).is_some();
        if !is_covered {
            self.test = before;
        }
        is_covered
    }

    fn demand(&mut self, condition: Value, holds: bool, at: Point) -> Option<()> {
        if let Some(term) = self.invariant(condition, MOST_DEPTH) {
            let term = if holds { term } else { self.terms.op::<spirv::LogicalNot>(Scalar::Bool, &[term]) };
            return self.require(term);
        }
        let op = self.module.defining_op(condition)?;
        if let Some(not) = self.module.op_as::<spirv::LogicalNot>(op) {
            return self.demand(self.module.operand_values(not.op).next()?, !holds, at);
        }
        let relation = Relation::tested_by(self.module, op).filter(|relation| !relation.is_signed)?;
        let Relation { small, big, is_strict, .. } = if holds { relation } else { relation.opposite() };
        let (most, least) = (self.span(small, at, MOST_DEPTH)?.most, self.invariant(big, MOST_DEPTH)?);
        if is_strict { self.compare::<spirv::ULessThan>(most, least) } else { self.at_most(most, least) }
    }

    /// Gives `None` if `condition` never holds.
    fn require(&mut self, condition: Term) -> Option<()> {
        if condition.bits().is_none() {
            self.test = self.terms.op::<spirv::LogicalAnd>(Scalar::Bool, &[self.test, condition]);
        }
        (condition.bits() != Some(0)).then_some(())
    }

    fn compare<O: OpHandle>(&mut self, left: Term, right: Term) -> Option<()> {
        let condition = self.terms.op::<O>(Scalar::Bool, &[left, right]);
        self.require(condition)
    }

    fn at_most(&mut self, small: Term, big: Term) -> Option<()> {
        self.compare::<spirv::ULessThanEqual>(small, big)
    }

    /// `value` before the loop, if it is the same in every turn.
    fn invariant(&mut self, value: Value, depth: u32) -> Option<Term> {
        let module = self.module;
        if let Some(number) = module.constant_number(value) {
            return Some(Term::Constant(number));
        }
        if self.uniformity.is_some_and(|uniformity| uniformity.varies(value)) {
            return None;
        }
        let (home, header) = (self.flow.home(module, value), self.body.header);
        if home.is_none_or(|home| home != header && self.flow.is_in_scope(home, header)) {
            return Some(Term::Value(value));
        }
        if let Some(&known) = self.invariants.get(&value) {
            return known;
        }
        let op = module.defining_op(value).filter(|&op| depth > 0 && is_harmless(module, op))?;
        let operands: Option<Vec<_>> = module.operand_values(op).map(|it| self.invariant(it, depth - 1)).collect();
        let term = operands.map(|operands| self.terms.plan(Plan::CopyOf(op), operands));
        *self.invariants.entry(value).or_insert(term)
    }

    fn span(&mut self, value: Value, at: Point, depth: u32) -> Option<Span> {
        if let Some(&known) = self.spans.get(&value) {
            return known;
        }
        let depth = depth.checked_sub(1).filter(|_| self.module.scalar(self.module.type_of(value)) == Some(WORD))?;
        // Relations may lead back here.
        self.spans.insert(value, None);
        let span = self.find_span(value, at, depth);
        self.spans.insert(value, span);
        span
    }

    fn find_span(&mut self, value: Value, at: Point, depth: u32) -> Option<Span> {
        let (own, interval) = (self.invariant(value, MOST_DEPTH), self.ranges.of(value, at));
        // What another check implies would tie the test to the length of an unrelated buffer.
        let is_news = |it: &Known| !it.is_checked && (own.is_none() || self.body.places().contains(&it.since.place));
        let above: Vec<Relation> = self.ranges.above(value, at).filter(is_news).map(|it| it.relation).collect();
        let limits: Vec<_> = above.iter().filter_map(|it| Some((self.invariant(it.big, MOST_DEPTH)?, *it))).collect();
        let limits: Vec<_> = limits.into_iter().map(|(limit, it)| self.last_before(limit, it)).chain(own).collect();
        let most = limits.into_iter().reduce(|left, right| self.terms.word::<gl::UMin>(left, right));
        if most.is_none() {
            let before = self.test;
            if let Some(span) = self.module.defining_op(value).and_then(|op| self.computed(op, at, depth)) {
                return Some(span);
            }
            self.test = before;
        }
        let most = most.or_else(|| (interval.high <= MOST_CONSTANT).then(|| word(interval.high))).or_else(|| {
            above.iter().find_map(|it| self.span(it.big, at, depth).map(|big| self.last_before(big.most, *it)))
        })?;
        let below: Vec<Relation> = self.ranges.below(value, at).map(|it| it.relation).collect();
        let floors: Vec<_> = below.iter().filter_map(|it| self.invariant(it.small, MOST_DEPTH)).chain(own).collect();
        let least = floors.into_iter().fold(word(interval.low), |left, right| self.terms.word::<gl::UMax>(left, right));
        Some(Span { least, most })
    }

    /// The most that `relation.small` can be, if `limit` is the most that `relation.big` can. If this wraps, the
    /// relation never holds, and the check is never reached.
    fn last_before(&mut self, limit: Term, relation: Relation) -> Term {
        let last = if relation.is_strict { self.terms.word::<spirv::ISub>(limit, word(1)) } else { limit };
        match self.alignment(relation.small) {
            0 => last,
            zeros => self.terms.word::<spirv::BitwiseAnd>(last, word(u64::MAX << zeros)),
        }
    }

    /// How many low bits are always zero in a counter that starts and steps by constants.
    fn alignment(&self, counter: Value) -> u32 {
        let module = self.module;
        let step = |value| {
            let [from, step] = pair(module, module.defined_by::<spirv::IAdd>(value)?.op)?;
            module.constant_bits(step).filter(|_| from == counter)
        };
        let sources = self.flow.sources(module, counter).into_iter();
        let bits = sources.map(|(_, value)| module.constant_bits(value).or_else(|| step(value)).unwrap_or(1));
        bits.reduce(|all, bits| all | bits).map_or(0, |all| all.trailing_zeros().min(31))
    }

    fn computed(&mut self, op: Op, at: Point, depth: u32) -> Option<Span> {
        let module = self.module;
        if module.kind(op) == dialect::GlobalId::KIND {
            return self.workgroup_span(op);
        }
        if let Some(Extreme::Least(parts)) = self.ranges.as_extreme(op) {
            return self.either(parts, at, depth);
        }
        let [left, right] = pair(module, op)?;
        let mut both = || Some((self.span(left, at, depth)?, self.span(right, at, depth)?));
        match module.kind(op) {
            spirv::IAdd::KIND => both().and_then(|(left, right)| self.sum(left, right)),
            spirv::IMul::KIND => both().and_then(|(left, right)| self.product(left, right)),
            spirv::ISub::KIND => {
                let ((whole, part), is_safe) =
                    (both()?, self.ranges.proves(Relation::unsigned(right, left, false), at));
                let most = self.terms.word::<spirv::ISub>(whole.most, part.least);
                if is_safe {
                    return Some(Span { least: word(0), most });
                }
                self.at_most(part.most, whole.least)?;
                Some(Span { least: self.terms.word::<spirv::ISub>(whole.least, part.most), most })
            }
            spirv::ShiftLeftLogical::KIND => {
                let factor = word(1 << module.constant_bits(right).filter(|&by| by < 32)?);
                self.span(left, at, depth).and_then(|it| self.product(it, Span { least: factor, most: factor }))
            }
            spirv::ShiftRightLogical::KIND | spirv::UDiv::KIND => {
                let by = module.constant_bits(right)?;
                let by = if module.kind(op) == spirv::UDiv::KIND { by } else { 1 << by.min(32) };
                let (whole, by) = (self.span(left, at, depth)?, u32::try_from(by).ok().filter(|&by| by > 0)?);
                let [least, most] =
                    [whole.least, whole.most].map(|it| self.terms.word::<spirv::UDiv>(it, word(by.into())));
                Some(Span { least, most })
            }
            spirv::UMod::KIND => {
                let divisor = self.span(right, at, depth)?.most;
                Some(Span { least: word(0), most: self.terms.word::<spirv::ISub>(divisor, word(1)) })
            }
            spirv::BitwiseAnd::KIND => self.either([right, left], at, depth),
            _ => None,
        }
    }

    /// The span of something that is at most each of `parts`.
    fn either(&mut self, parts: [Value; 2], at: Point, depth: u32) -> Option<Span> {
        let limits: Vec<Term> = parts.into_iter().filter_map(|part| Some(self.span(part, at, depth)?.most)).collect();
        let most = limits.into_iter().reduce(|left, right| self.terms.word::<gl::UMin>(left, right))?;
        Some(Span { least: word(0), most })
    }

    /// The span of a global id over its workgroup.
    fn workgroup_span(&mut self, op: Op) -> Option<Span> {
        let axis = self.module.constant_bits(self.module.operand_values(op).next()?)?;
        let size = *super::workgroup_size(self.module)?.get(axis as usize)?;
        let global = self.terms.op::<dialect::GlobalId>(WORD, &[word(axis)]);
        let local = self.terms.op::<dialect::LocalId>(WORD, &[word(axis)]);
        let first = self.terms.word::<spirv::ISub>(global, local);
        self.sum(Span { least: first, most: first }, Span { least: word(0), most: word(size.checked_sub(1)?.into()) })
    }

    fn sum(&mut self, left: Span, right: Span) -> Option<Span> {
        // Such a constant is a negative number, and the sum is meant to wrap.
        if [left, right].iter().any(|it| it.most.bits() > Some(i32::MAX as u64)) {
            return None;
        }
        let most = self.terms.word::<spirv::IAdd>(left.most, right.most);
        self.at_most(left.most, most)?;
        Some(Span { least: self.terms.word::<spirv::IAdd>(left.least, right.least), most })
    }

    fn product(&mut self, left: Span, right: Span) -> Option<Span> {
        match (left.most, right.most) {
            (Term::Constant(factor), other) | (other, Term::Constant(factor)) => {
                self.at_most(other, word(u64::from(u32::MAX) / factor.bits.max(1)))?;
            }
            // Counting bits costs far less than a division, and errs only about products from 2^30.
            _ => {
                let [left, right] = [left.most, right.most].map(|factor| {
                    let nonzero = self.terms.word::<spirv::BitwiseOr>(factor, word(1));
                    self.terms.op::<gl::FindUMsb>(WORD, &[nonzero])
                });
                let highest = self.terms.word::<spirv::IAdd>(left, right);
                self.at_most(highest, word(30))?;
            }
        }
        let least = self.terms.word::<spirv::IMul>(left.least, right.least);
        Some(Span { least, most: self.terms.word::<spirv::IMul>(left.most, right.most) })
    }
}

/// Whether `op` is cheap, and defined for all operands, so that it may run where it otherwise wouldn't.
pub fn is_harmless(module: &Module, op: Op) -> bool {
    let by_constant = || pair(module, op).and_then(|[_, right]| module.constant_bits(right)) > Some(0);
    is_movable(module, op)
        && match module.kind(op) {
            spirv::UDiv::KIND | spirv::UMod::KIND => by_constant(),
            spirv::ShiftLeftLogical::KIND | spirv::ShiftRightLogical::KIND => by_constant(),
            spirv::IAdd::KIND | spirv::ISub::KIND | spirv::IMul::KIND | spirv::Select::KIND => true,
            spirv::BitwiseAnd::KIND | spirv::BitwiseOr::KIND | spirv::BitwiseXor::KIND => true,
            spirv::LogicalAnd::KIND | spirv::LogicalOr::KIND | spirv::LogicalNot::KIND => true,
            spirv::IEqual::KIND | spirv::INotEqual::KIND | gl::UMin::KIND | gl::UMax::KIND => true,
            dialect::GlobalId::KIND | dialect::LocalId::KIND | dialect::WorkgroupId::KIND => true,
            dialect::NumWorkgroups::KIND | dialect::Length::KIND | dialect::Argument::KIND => true,
            _ => Relation::tested_by(module, op).is_some(),
        }
}
