//! A test, made before a loop, that holds only if certain checks in the loop can't fail. A launch is such a loop too.
//!
//! An index is bounded by working it out from the bounds of its parts, such as the limit of a counter. Those bounds
//! are [`Term`]s, which can be computed before the loop. They are right only if none of that arithmetic wraps, so each
//! [`Span`] carries the conditions that it rests on.
//!
//! The invariants, which `exhaustive/` checks on all inputs at narrow widths:
//!
//! 1. A term has one value for a whole run of the loop, and is defined for all operands, since it is also computed
//!    when the check is never reached.
//! 2. If the conditions of a span hold, its value lies from `least` to `most` each time the check is reached. Nothing
//!    is claimed if it isn't, so what the branches on the way have tested may be assumed.
//! 3. Whatever is made from a span takes over its conditions. Only `cover` adds to the test, so an attempt that fails
//!    leaves nothing to undo, and a cached span is as good as a new one.
//! 4. An earlier check may be assumed to have held: it either stays in the loop, or is covered by the same test.

use super::cfg::Cfg;
use super::loops::Loop;
use super::ops::{is_hoistable, pair, unless_saturated};
use super::ranges::{Extreme, Ranges};
use super::relations::{Known, Point, Relation};
use super::terms::{Term, Terms};
use super::uniformity::Uniformity;
use crate::dialect::{self, buffers};
use hashbrown::HashMap;
use spirula_ops::{self as spirv, StorageClass, gl};
use spirula_runtime::ir::{Module, Number, Op, OpHandle, Scalar, Value};

const MOST_DEPTH: u32 = 12;

/// Boolean terms that must all hold. None is a constant.
#[derive(Clone, Default)]
struct Conditions(Vec<Term>);

#[derive(Clone)]
struct Span {
    least: Term,
    most: Term,
    conditions: Conditions,
}

/// How many ids a launch has along each axis.
#[derive(Clone, Copy)]
pub struct Grid {
    pub workgroup_size: [u32; 3],
    /// Whether the invocations beyond those that were asked for stop before all else.
    pub is_exact: [bool; 3],
}

/// What the test is made before.
#[derive(Clone, Copy)]
enum Scope<'a> {
    Loop(&'a Loop),
    /// One that starts at the origin. The host makes the test, so its terms are all planned.
    Launch(Grid),
}

pub struct Bounds<'a> {
    module: &'a Module,
    cfg: &'a Cfg,
    ranges: &'a Ranges<'a>,
    scope: Scope<'a>,
    /// Given if the whole workgroup must agree on the test.
    uniformity: Option<&'a Uniformity>,
    /// The width of the integers that are bounded.
    width: u32,
    terms: Terms,
    test: Conditions,
    invariants: HashMap<Value, Option<Term>>,
    /// What is known where the current check stands.
    spans: HashMap<Value, Option<Span>>,
    vanishings: HashMap<Value, Option<Conditions>>,
}

impl Conditions {
    /// Gives `None` if `condition` never holds.
    fn with(self, condition: Term) -> Option<Self> {
        match condition.bits() {
            None => Some(self.and(&Self(vec![condition]))),
            Some(bit) => (bit != 0).then_some(self),
        }
    }

    fn and(mut self, other: &Self) -> Self {
        for condition in &other.0 {
            if !self.0.contains(condition) {
                self.0.push(*condition);
            }
        }
        self
    }
}

impl Span {
    fn always(least: Term, most: Term) -> Self {
        Self { least, most, conditions: Conditions::default() }
    }
}

impl<'a> Bounds<'a> {
    pub fn new(
        module: &'a Module,
        cfg: &'a Cfg,
        ranges: &'a Ranges<'a>,
        body: &'a Loop,
        uniformity: Option<&'a Uniformity>,
        width: u32,
    ) -> Self {
        Self { uniformity, ..Self::within(module, cfg, ranges, Scope::Loop(body), width) }
    }

    pub fn of_launch(module: &'a Module, cfg: &'a Cfg, ranges: &'a Ranges<'a>, grid: Grid, width: u32) -> Self {
        Self::within(module, cfg, ranges, Scope::Launch(grid), width)
    }

    fn within(module: &'a Module, cfg: &'a Cfg, ranges: &'a Ranges<'a>, scope: Scope<'a>, width: u32) -> Self {
        let (terms, test, invariants, spans, vanishings) = Default::default();
        Self { module, cfg, ranges, scope, uniformity: None, width, terms, test, invariants, spans, vanishings }
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The test, and how to build it.
    pub fn finish(mut self) -> (Terms, Term) {
        let both = |left, right| self.terms.op::<spirv::LogicalAnd>(Scalar::Bool, &[left, right]);
        let test = self.test.0.into_iter().reduce(both).unwrap_or(Term::Constant(true.into()));
        (self.terms, test)
    }

    /// Extends the test to `check`, and says whether that could be done.
    pub fn cover(&mut self, check: dialect::Check) -> bool {
        let Some(conditions) = self.conditions_for(check.op) else { return false };
        self.test = std::mem::take(&mut self.test).and(&Conditions(conditions));
        true
    }

    /// Conditions under which `op` holds, if it is a check, and otherwise gives zero.
    pub fn conditions_for(&mut self, op: Op) -> Option<Vec<Term>> {
        self.spans.clear();
        self.vanishings.clear();
        let at = self.ranges.relations.before(op);
        let conditions = match self.module.op_as::<dialect::Check>(op) {
            Some(check) => self.ensuring(check.condition(self.module), true, at),
            None => self.vanishing(self.module.result(op)?, at, MOST_DEPTH),
        };
        conditions.map(|it| it.0)
    }

    /// Conditions under which `condition` is `holds` whenever `at` is reached.
    fn ensuring(&mut self, condition: Value, holds: bool, at: Point) -> Option<Conditions> {
        if let Some(term) = self.invariant(condition, MOST_DEPTH) {
            let term = if holds { term } else { self.terms.op::<spirv::LogicalNot>(Scalar::Bool, &[term]) };
            return Conditions::default().with(term);
        }
        let op = self.module.defining_op(condition)?;
        if let Some(not) = self.module.op_as::<spirv::LogicalNot>(op) {
            return self.ensuring(self.module.operand_values(not.op).next()?, !holds, at);
        }
        match (self.module.kind(op), holds, pair(self.module, op)) {
            (spirv::LogicalAnd::KIND, true, Some(parts)) | (spirv::LogicalOr::KIND, false, Some(parts)) => {
                return Some(self.ensuring(parts[0], holds, at)?.and(&self.ensuring(parts[1], holds, at)?));
            }
            // This is how a `usize` of two words fits one.
            (spirv::IEqual::KIND, true, Some([high, zero])) if self.module.constant_bits(zero) == Some(0) => {
                return self.vanishing(high, at, MOST_DEPTH);
            }
            _ => {}
        }
        let relation = Relation::tested_by(self.module, op).filter(|relation| !relation.is_signed)?;
        let Relation { small, big, is_strict, .. } = if holds { relation } else { relation.opposite() };
        let small = self.span(small, at, MOST_DEPTH)?;
        let big = match self.invariant(big, MOST_DEPTH) {
            Some(term) => Span::always(term, term),
            None => self.span(big, at, MOST_DEPTH)?,
        };
        let compare = if is_strict { Self::below } else { Self::at_most };
        small.conditions.and(&big.conditions).with(compare(self, small.most, big.least))
    }

    /// Conditions under which a `high` word is zero. They are mostly those of the span of its low word.
    fn vanishing(&mut self, high: Value, at: Point, depth: u32) -> Option<Conditions> {
        if let Some(known) = self.vanishings.get(&high) {
            return known.clone();
        }
        let conditions = self.find_vanishing(high, at, depth.checked_sub(1)?);
        self.vanishings.insert(high, conditions.clone());
        conditions
    }

    fn find_vanishing(&mut self, high: Value, at: Point, depth: u32) -> Option<Conditions> {
        let module = self.module;
        let operands = module.defining_op(high).and_then(|op| Some((module.kind(op), pair(module, op)?)));
        let operands = operands.filter(|_| self.invariant(high, MOST_DEPTH).is_none());
        let mut both = |[left, right]: [Value; 2]| Some((self.span(left, at, depth)?, self.span(right, at, depth)?));
        match operands {
            Some((dialect::Carry::KIND, parts)) => both(parts).and_then(|(left, right)| self.sum(left, right)),
            Some((dialect::MulHigh::KIND, parts)) => both(parts).and_then(|(left, right)| self.product(left, right)),
            Some((dialect::Borrow::KIND, parts)) => self.difference(parts, at, depth),
            Some((spirv::IAdd::KIND | spirv::ISub::KIND | spirv::BitwiseOr::KIND, [left, right])) => {
                return Some(self.vanishing(left, at, depth)?.and(&self.vanishing(right, at, depth)?));
            }
            Some((spirv::IMul::KIND | spirv::UDiv::KIND | spirv::ShiftLeftLogical::KIND, [left, _])) => {
                return self.vanishing(left, at, depth);
            }
            _ => {
                let span = self.span(high, at, depth)?;
                return span.conditions.with(self.at_most(span.most, self.constant(0)));
            }
        }
        .map(|span| span.conditions)
    }

    fn top(&self) -> u64 {
        Scalar::Int(self.width).truncate(u64::MAX)
    }

    fn constant(&self, bits: u64) -> Term {
        Term::Constant(Number::new(Scalar::Int(self.width), bits & self.top()))
    }

    fn apply<O: OpHandle>(&mut self, left: Term, right: Term) -> Term {
        self.terms.op::<O>(Scalar::Int(self.width), &[left, right])
    }

    fn below(&mut self, small: Term, big: Term) -> Term {
        self.terms.op::<spirv::ULessThan>(Scalar::Bool, &[small, big])
    }

    fn at_most(&mut self, small: Term, big: Term) -> Term {
        self.terms.op::<spirv::ULessThanEqual>(Scalar::Bool, &[small, big])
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
        if let Scope::Loop(&Loop { header, .. }) = self.scope
            && (self.cfg.defining_node(module, value)).is_none_or(|it| it != header && self.cfg.is_in_scope(it, header))
        {
            return Some(Term::Value(value));
        }
        if let Some(&known) = self.invariants.get(&value) {
            return known;
        }
        let op = module.defining_op(value).filter(|&op| depth > 0 && is_hoistable(module, op))?;
        let is_word = module.scalar(module.type_of(value)) == Some(Scalar::Int(self.width));
        let operands: Option<Vec<_>> = match (self.scope, module.kind(op)) {
            (Scope::Launch(_), dialect::Argument::KIND) => is_word.then(Vec::new),
            (Scope::Launch(_), buffers::Length::KIND) => {
                let class = buffers::address_space(module, buffers::buffer_of(module, op)?);
                (class == Some(StorageClass::StorageBuffer)).then(Vec::new)
            }
            (Scope::Launch(_), kind)
                if module.descriptor(op).eval.is_none()
                    && !matches!(kind, dialect::NumWorkgroups::KIND | dialect::GlobalSize::KIND) =>
            {
                None
            }
            _ => module.operand_values(op).map(|it| self.invariant(it, depth - 1)).collect(),
        };
        let term = operands.map(|operands| self.terms.copy(op, operands));
        *self.invariants.entry(value).or_insert(term)
    }

    fn span(&mut self, value: Value, at: Point, depth: u32) -> Option<Span> {
        if let Some(known) = self.spans.get(&value) {
            return known.clone();
        }
        let is_word = self.module.scalar(self.module.type_of(value)) == Some(Scalar::Int(self.width));
        let depth = depth.checked_sub(1).filter(|_| is_word)?;
        // Relations may lead back here.
        self.spans.insert(value, None);
        let span = self.find_span(value, at, depth);
        self.spans.insert(value, span.clone());
        span
    }

    fn find_span(&mut self, value: Value, at: Point, depth: u32) -> Option<Span> {
        let own = self.invariant(value, MOST_DEPTH);
        // What another check implies would tie the test to the length of an unrelated buffer.
        let is_inside = |node| !matches!(self.scope, Scope::Loop(body) if !body.nodes().contains(&node));
        let is_news = |it: &Known| !it.is_checked && (own.is_none() || is_inside(it.since.node));
        let above: Vec<Relation> = self.ranges.above(value, at).filter(is_news).map(|it| it.relation).collect();
        let limits: Vec<_> = above.iter().filter_map(|it| Some((self.invariant(it.big, MOST_DEPTH)?, *it))).collect();
        let limits: Vec<_> = limits.into_iter().map(|(limit, it)| self.last_before(limit, it)).chain(own).collect();
        let most = limits.into_iter().reduce(|left, right| self.apply::<gl::UMin>(left, right));
        if most.is_none()
            && let Some(span) = self.module.defining_op(value).and_then(|op| self.computed(op, at, depth))
        {
            return Some(span);
        }
        let interval = self.ranges.of(value, at);
        // A constant bound near the top comes from the width of a type, and no buffer would pass the test.
        let is_small = interval.high <= 1 << (self.width - self.width.div_ceil(4));
        let mut span = match most.or(is_small.then(|| self.constant(interval.high))) {
            Some(most) => Span::always(most, most),
            None => above.iter().find_map(|&relation| {
                let big = self.span(relation.big, at, depth)?;
                Some(Span { most: self.last_before(big.most, relation), ..big })
            })?,
        };
        span.least = self.constant(interval.low);
        let below: Vec<Relation> = self.ranges.below(value, at).map(|it| it.relation).collect();
        let floors: Vec<_> = below.iter().filter_map(|it| self.invariant(it.small, MOST_DEPTH)).chain(own).collect();
        floors.into_iter().for_each(|floor| span.least = self.apply::<gl::UMax>(span.least, floor));
        Some(span)
    }

    /// The most that `relation.small` can be, if `limit` is the most that `relation.big` can. If this wraps, the
    /// relation never holds, and the check is never reached.
    fn last_before(&mut self, limit: Term, relation: Relation) -> Term {
        let last = if relation.is_strict { self.apply::<spirv::ISub>(limit, self.constant(1)) } else { limit };
        match self.alignment(relation) {
            0 => last,
            zeros => self.apply::<spirv::BitwiseAnd>(last, self.constant(u64::MAX << zeros)),
        }
    }

    /// How many low bits are always zero in the smaller of a relation, if it starts and steps by constants.
    fn alignment(&self, Relation { small: counter, is_strict, .. }: Relation) -> u32 {
        let module = self.module;
        let step = |value| {
            // A counter that has saturated is below nothing.
            let value = if is_strict { unless_saturated(module, counter, value) } else { value };
            let [from, step] = pair(module, module.defined_by::<spirv::IAdd>(value)?.op)?;
            module.constant_bits(step).filter(|_| from == counter)
        };
        let sources = self.cfg.sources(module, counter).into_iter();
        let bits = sources.map(|(_, value)| module.constant_bits(value).or_else(|| step(value)).unwrap_or(1));
        bits.reduce(|all, bits| all | bits).map_or(0, |all| all.trailing_zeros().min(self.width - 1))
    }

    fn computed(&mut self, op: Op, at: Point, depth: u32) -> Option<Span> {
        let module = self.module;
        match (self.scope, module.kind(op)) {
            (Scope::Launch(grid), dialect::GlobalId::KIND | dialect::WorkgroupId::KIND) => {
                return self.id_span(op, grid);
            }
            (Scope::Loop(_), dialect::GlobalId::KIND) => return self.workgroup_span(op),
            _ => {}
        }
        if let Some(Extreme::Least(parts)) = self.ranges.as_extreme(op) {
            return self.either(parts, at, depth);
        }
        let [left, right] = pair(module, op)?;
        let power = module.constant_bits(right).filter(|&by| by < self.width.into()).map(|by| 1 << by);
        let mut both = || Some((self.span(left, at, depth)?, self.span(right, at, depth)?));
        match module.kind(op) {
            spirv::IAdd::KIND => both().and_then(|(left, right)| self.sum(left, right)),
            spirv::IMul::KIND => both().and_then(|(left, right)| self.product(left, right)),
            spirv::ISub::KIND => self.difference([left, right], at, depth),
            dialect::Quotient::KIND => {
                let divisor: Option<Vec<u64>> =
                    module.operand_values(op).skip(2).map(|it| module.constant_bits(it)).collect();
                let [divisor @ (1..), 0] = divisor?[..] else { return None };
                let span = self.quotient(left, divisor, at, depth)?;
                Some(Span { conditions: self.vanishing(right, at, depth)?.and(&span.conditions), ..span })
            }
            spirv::ShiftLeftLogical::KIND => {
                let factor = self.constant(power?);
                self.span(left, at, depth).and_then(|it| self.product(it, Span::always(factor, factor)))
            }
            spirv::ShiftRightLogical::KIND => self.quotient(left, power?, at, depth),
            spirv::UDiv::KIND => self.quotient(left, module.constant_bits(right).filter(|&by| by > 0)?, at, depth),
            spirv::UMod::KIND => {
                let divisor = self.span(right, at, depth)?;
                let most = self.apply::<spirv::ISub>(divisor.most, self.constant(1));
                Some(Span { least: self.constant(0), most, ..divisor })
            }
            spirv::BitwiseAnd::KIND => self.either([right, left], at, depth),
            _ => None,
        }
    }

    fn difference(&mut self, [left, right]: [Value; 2], at: Point, depth: u32) -> Option<Span> {
        let whole = self.span(left, at, depth)?;
        let part = self.span(right, at, depth)?;
        let conditions = whole.conditions.and(&part.conditions);
        let most = self.apply::<spirv::ISub>(whole.most, part.least);
        if self.ranges.proves(Relation::unsigned(right, left, false), at) {
            let taken = self.apply::<gl::UMin>(part.most, whole.least);
            return Some(Span { least: self.apply::<spirv::ISub>(whole.least, taken), most, conditions });
        }
        let conditions = conditions.with(self.at_most(part.most, whole.least))?;
        Some(Span { least: self.apply::<spirv::ISub>(whole.least, part.most), most, conditions })
    }

    fn quotient(&mut self, dividend: Value, divisor: u64, at: Point, depth: u32) -> Option<Span> {
        let whole = self.span(dividend, at, depth)?;
        let [least, most] = [whole.least, whole.most].map(|it| self.apply::<spirv::UDiv>(it, self.constant(divisor)));
        Some(Span { least, most, ..whole })
    }

    /// The span of something that is at most each of `parts`.
    fn either(&mut self, parts: [Value; 2], at: Point, depth: u32) -> Option<Span> {
        let spans: Vec<Span> = parts.into_iter().filter_map(|part| self.span(part, at, depth)).collect();
        let lesser = spans.into_iter().reduce(|left, right| Span {
            most: self.apply::<gl::UMin>(left.most, right.most),
            conditions: left.conditions.and(&right.conditions),
            ..left
        })?;
        Some(Span { least: self.constant(0), ..lesser })
    }

    /// The span of a global id, or of a workgroup's, over the launch.
    fn id_span(&mut self, op: Op, grid: Grid) -> Option<Span> {
        let axis = self.module.constant_bits(self.module.operand_values(op).next()?)?;
        let word = Scalar::Int(self.width);
        let workgroups = self.terms.op::<dialect::NumWorkgroups>(word, &[self.constant(axis)]);
        let mut count = Span::always(workgroups, workgroups);
        if self.module.kind(op) == dialect::GlobalId::KIND {
            let size = self.constant((*grid.workgroup_size.get(axis as usize)?).into());
            count = self.product(count, Span::always(size, size))?;
            if grid.is_exact[axis as usize] {
                count.most = self.terms.op::<dialect::GlobalSize>(word, &[self.constant(axis)]);
            }
        }
        Some(Span { least: self.constant(0), most: self.apply::<spirv::ISub>(count.most, self.constant(1)), ..count })
    }

    /// The span of a global id over its workgroup.
    fn workgroup_span(&mut self, op: Op) -> Option<Span> {
        let axis = self.module.constant_bits(self.module.operand_values(op).next()?)?;
        let size = *super::ops::workgroup_size(self.module)?.get(axis as usize)?;
        let global = self.terms.op::<dialect::GlobalId>(Scalar::Int(self.width), &[self.constant(axis)]);
        let local = self.terms.op::<dialect::LocalId>(Scalar::Int(self.width), &[self.constant(axis)]);
        let first = self.apply::<spirv::ISub>(global, local);
        let within = Span::always(self.constant(0), self.constant(size.checked_sub(1)?.into()));
        self.sum(Span::always(first, first), within)
    }

    fn sum(&mut self, left: Span, right: Span) -> Option<Span> {
        // Such a constant is a negative number, and the sum is meant to wrap.
        if [left.most, right.most].iter().any(|most| most.bits() > Some(self.top() / 2)) {
            return None;
        }
        let most = self.apply::<spirv::IAdd>(left.most, right.most);
        let conditions = left.conditions.and(&right.conditions).with(self.at_most(left.most, most))?;
        Some(Span { least: self.apply::<spirv::IAdd>(left.least, right.least), most, conditions })
    }

    fn product(&mut self, left: Span, right: Span) -> Option<Span> {
        let fits = match (left.most, right.most) {
            (Term::Constant(factor), other) | (other, Term::Constant(factor)) => {
                self.at_most(other, self.constant(self.top() / factor.bits.max(1)))
            }
            // Counting bits costs far less than a division, and errs only about products from a quarter of the top.
            _ => {
                let [left, right] = [left.most, right.most].map(|factor| {
                    let nonzero = self.apply::<spirv::BitwiseOr>(factor, self.constant(1));
                    self.terms.op::<gl::FindUMsb>(Scalar::Int(self.width), &[nonzero])
                });
                let highest = self.apply::<spirv::IAdd>(left, right);
                self.at_most(highest, self.constant((self.width - 2).into()))
            }
        };
        let conditions = left.conditions.and(&right.conditions).with(fits)?;
        let least = self.apply::<spirv::IMul>(left.least, right.least);
        Some(Span { least, most: self.apply::<spirv::IMul>(left.most, right.most), conditions })
    }
}
