//! The interval that each integer lies in, and proofs that one is below another. All are read as unsigned.
//!
//! One sweep in the order of the [`Cfg`] gives each value an interval from those of its operands. What a loop carries
//! starts with the interval of its first value, and is widened until a sweep brings back nothing outside it. A query
//! then narrows an interval by the [`Relations`] that hold at its point.
//!
//! The invariants, which `exhaustive/` checks on all inputs at narrow widths:
//!
//! 1. Each time a run reaches a point, each value that is defined there lies in its interval, and each relation that is
//!    proved there holds. Nothing is claimed of a point that no run reaches.
//! 2. An interval never wraps: an op that may wrap gets the whole range of its type.
//! 3. Intervals are true only once the sweeps have settled, so nothing is proved or noted before that.
//! 4. An op whose result SPIR-V leaves open, such as a shift by the whole width, may give anything. A division by zero
//!    is never run, since lowering checks for it first.
//! 5. Limits on depth and steps only ever lose a proof.

use super::cfg::{Cfg, Node};
use super::ops::{is_size, pair, workgroup_size};
use super::relations::{Known, Point, Relation, Relations};
use crate::dialect;
use crate::dialect::buffers;
use spirula_ops::{self as spirv, gl};
use spirula_runtime::ir::{Module, Op, Scalar, Value};
use std::cell::Cell;

/// After this many rounds, whatever a loop carries may be anything.
const MOST_ROUNDS: usize = 14;

/// The steps that one proof may take.
const MOST_STEPS: u32 = 48;

/// Vulkan allows no larger subgroup.
const MOST_LANES: u64 = 128;

#[derive(Clone, Copy, PartialEq)]
pub struct Interval {
    pub low: u64,
    pub high: u64,
}

impl Interval {
    fn up_to(high: u64) -> Self {
        Self { low: 0, high }
    }

    fn or(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Where the two have nothing in common the code is never run, and any answer will do.
    fn and(self, other: Self) -> Self {
        let high = self.high.min(other.high);
        Self { low: self.low.max(other.low).min(high), high }
    }
}

pub struct Ranges<'a> {
    module: &'a Module,
    cfg: &'a Cfg,
    pub relations: Relations<'a>,
    workgroup_size: Option<[u32; 3]>,
    /// What holds of each value where it is defined.
    defined: Vec<Option<Interval>>,
    steps_left: Cell<u32>,
}

impl<'a> Ranges<'a> {
    pub fn new(module: &'a Module, cfg: &'a Cfg) -> Self {
        let mut this = Self {
            module,
            cfg,
            relations: Relations::new(module, cfg),
            workgroup_size: workgroup_size(module),
            defined: vec![None; module.value_count()],
            steps_left: Cell::new(0),
        };
        let headers: Vec<Node> = cfg.reached().map(|(node, _)| node).filter(|&node| cfg.repeats(node)).collect();
        for round in 1.. {
            this.sweep();
            if headers.iter().filter(|&&header| this.widen(header, round >= MOST_ROUNDS)).count() == 0 {
                break;
            }
        }
        headers.into_iter().for_each(|header| this.find_counters(header));
        this
    }

    /// The largest value of the type of `value`, if that is an integer.
    fn top(&self, value: Value) -> Option<u64> {
        let scalar = self.module.scalar(self.module.type_of(value))?;
        matches!(scalar, Scalar::Int(..=64)).then(|| scalar.truncate(u64::MAX))
    }

    fn sweep(&mut self) {
        let module = self.module;
        let cfg = self.cfg;
        for (node, data) in cfg.reached() {
            for (argument, interval) in self.joined(node, |from| from < node) {
                let known = &mut self.defined[argument.index()];
                *known = known.filter(|_| cfg.repeats(node)).or(Some(interval));
            }
            for op in module.ops_in(data.block) {
                if let Some(result) = module.result(op) {
                    self.defined[result.index()] = self.computed(op, self.relations.before(op), 1);
                }
            }
        }
    }

    /// What the integer arguments of `node` get from those of its predecessors that `counts` accepts.
    fn joined(&self, node: Node, counts: impl Fn(Node) -> bool) -> Vec<(Value, Interval)> {
        let arguments = self.module.arguments(self.cfg[node].block);
        let mut joined = vec![None; arguments.len()];
        for edge in self.cfg.arrivals(node).filter(|edge| counts(edge.from)) {
            for (all, value) in joined.iter_mut().zip(self.cfg.passed(self.module, edge)) {
                let passed = self.top(value).map(|_| self.interval(value, self.relations.at_end(edge.from), 1));
                *all = passed.map(|passed| all.map_or(passed, |all: Interval| all.or(passed)));
            }
        }
        arguments.iter().zip(joined).filter_map(|(&argument, interval)| Some((argument, interval?))).collect()
    }

    /// Makes room for what comes back to `header`, and says whether any was needed.
    fn widen(&mut self, header: Node, gives_up: bool) -> bool {
        let mut has_grown = false;
        for (argument, seen) in self.joined(header, |_| true) {
            let (Some(top), Some(old)) = (self.top(argument), self.defined[argument.index()]) else { continue };
            // A `usize` mostly stays within a word, and a signed counter stops short of the sign bit.
            let word = is_size(self.module, argument).then_some(top >> (top.count_ones() / 2));
            let ceiling = word.into_iter().chain([top / 2]).find(|&ceiling| seen.high <= ceiling).unwrap_or(top);
            let low = if seen.low < old.low { 0 } else { old.low };
            let high = if seen.high > old.high { ceiling } else { old.high };
            let new = if gives_up { Interval::up_to(top) } else { Interval { low, high } };
            has_grown |= new != old;
            self.defined[argument.index()] = Some(new);
        }
        has_grown
    }

    /// Relates each argument that only grows or only shrinks to its first value.
    fn find_counters(&mut self, header: Node) {
        let &[first, back] = &self.cfg.arrivals(header).collect::<Vec<_>>()[..] else { return };
        let passed = self.cfg.passed(self.module, first).zip(self.cfg.passed(self.module, back));
        for (&counter, (start, next)) in self.module.arguments(self.cfg[header].block).iter().zip(passed) {
            let at = self.relations.at_end(back.from);
            if self.top(counter).is_none() {
                continue;
            } else if self.proves(Relation::unsigned(next, counter, false), at) {
                self.relations.add_lasting(counter, Relation::unsigned(counter, start, false), header);
            } else if self.proves(Relation::unsigned(counter, next, false), at) {
                self.relations.add_lasting(counter, Relation::unsigned(start, counter, false), header);
            }
        }
    }

    pub fn of(&self, value: Value, at: Point) -> Interval {
        self.interval(value, at, 2)
    }

    /// `depth` is how many relations or ops in a row may be used to narrow it.
    fn interval(&self, value: Value, at: Point, depth: u32) -> Interval {
        if let Some(bits) = self.module.constant_bits(value) {
            return Interval { low: bits, high: bits };
        }
        let top = self.top(value).unwrap_or(u64::MAX);
        let mut own = self.defined.get(value.index()).copied().flatten().unwrap_or(Interval::up_to(top));
        let Some(depth) = depth.checked_sub(1) else { return own };
        if let Some(op) =
            self.module.defining_op(value).filter(|&op| depth > 0 || self.is_step(op) || self.narrower(value) != value)
            && let Some(again) = self.computed(op, at, depth.max(1))
        {
            own = own.and(again);
        }
        // Lower bounds come first, since they may show that a signed value is not negative.
        let relations = self.relations.of(value, at).map(|known| known.relation);
        for Relation { small, is_strict, is_signed, .. } in relations.clone().filter(|it| it.big == value) {
            let small = self.interval(small, at, depth);
            let high = if is_signed { top / 2 } else { top };
            if small.high <= high {
                own = own.and(Interval { low: small.low.saturating_add(is_strict.into()), high });
            }
        }
        for Relation { big, is_strict, is_signed, .. } in relations.filter(|it| it.small == value) {
            let limit = if is_signed { top / 2 } else { top };
            if own.high <= limit {
                let big = self.interval(big, at, depth).high.min(limit);
                own = own.and(Interval::up_to(big.saturating_sub(is_strict.into())));
            }
        }
        own
    }

    /// The integer that `value` is with more bits, or else `value`. What is known of the one holds of the other.
    fn narrower(&self, value: Value) -> Value {
        let source =
            self.module.defined_by::<spirv::UConvert>(value).and_then(|it| self.module.operand_values(it.op).next());
        source.filter(|&source| self.top(source) <= self.top(value)).unwrap_or(value)
    }

    /// Whether `op` steps a counter. An iterator does that before the test that shows that it doesn't wrap.
    fn is_step(&self, op: Op) -> bool {
        let module = self.module;
        matches!(module.kind(op), spirv::IAdd::KIND | spirv::ISub::KIND)
            && pair(module, op).is_some_and(|[from, by]| module.defining_op(from).is_none() && module.is_constant(by))
    }

    /// The interval of the result of `op`, from those of its operands at `at`.
    fn computed(&self, op: Op, at: Point, depth: u32) -> Option<Interval> {
        let module = self.module;
        let top = self.top(module.result(op)?)?;
        let operand = |index| Some(self.interval(module.operand_values(op).nth(index)?, at, depth));
        let is_natural = |it: &Interval| it.high <= top / 2;
        let both = |combine: fn(u64, u64) -> Option<u64>, left: Interval, right: Interval| {
            Some(Interval { low: combine(left.low, right.low)?, high: combine(left.high, right.high)? })
        };
        let divided = |left: Interval, right: Interval| Interval {
            low: left.low / right.high.max(1),
            high: left.high / right.low.max(1),
        };
        let power = |by: Interval| {
            (by.high < top.count_ones().into()).then(|| Interval { low: 1 << by.low, high: 1 << by.high })
        };
        let interval = match module.kind(op) {
            spirv::IAdd::KIND => both(u64::checked_add, operand(0)?, operand(1)?)?,
            spirv::IMul::KIND => both(u64::checked_mul, operand(0)?, operand(1)?)?,
            spirv::ISub::KIND => {
                let left = operand(0)?;
                let right = operand(1)?;
                let low = left.low.checked_sub(right.high).or_else(|| self.least_difference(op, at))?;
                Interval::up_to(left.high.checked_sub(right.low)?).and(Interval { low, high: top })
            }
            spirv::ShiftLeftLogical::KIND => both(u64::checked_mul, operand(0)?, power(operand(1)?)?)?,
            spirv::ShiftRightLogical::KIND => divided(operand(0)?, power(operand(1)?)?),
            spirv::ShiftRightArithmetic::KIND => divided(operand(0).filter(is_natural)?, power(operand(1)?)?),
            spirv::UDiv::KIND => divided(operand(0)?, operand(1)?),
            spirv::SDiv::KIND => divided(operand(0).filter(is_natural)?, operand(1).filter(is_natural)?),
            spirv::UMod::KIND => Interval::up_to(operand(0)?.high.min(operand(1)?.high.saturating_sub(1))),
            spirv::BitwiseAnd::KIND => Interval::up_to(operand(0)?.high.min(operand(1)?.high)),
            spirv::BitwiseOr::KIND | spirv::BitwiseXor::KIND => {
                let highest = operand(0)?.high | operand(1)?.high;
                Interval::up_to(u64::MAX.checked_shr(highest.leading_zeros()).unwrap_or(0))
            }
            spirv::UConvert::KIND => operand(0)?,
            spirv::SConvert::KIND => {
                let top = self.top(module.operand_values(op).next()?)?;
                operand(0).filter(|it| it.high <= top / 2)?
            }
            dialect::Carry::KIND => {
                let sum = operand(0)?.high.checked_add(operand(1)?.high);
                Interval::up_to(sum.is_none_or(|sum| sum > top).into())
            }
            dialect::Borrow::KIND => {
                let is_natural = operand(0)?.low >= operand(1)?.high || self.least_difference(op, at).is_some();
                Interval::up_to((!is_natural).into())
            }
            dialect::MulHigh::KIND => {
                let product = u128::from(operand(0)?.high) * u128::from(operand(1)?.high);
                Interval::up_to((product >> top.count_ones()) as u64)
            }
            spirv::BitCount::KIND => Interval::up_to(self.top(module.operand_values(op).next()?)?.count_ones().into()),
            spirv::Select::KIND => {
                let then = operand(1)?;
                let otherwise = operand(2)?;
                match self.as_extreme(op) {
                    Some(Extreme::Least(_)) => both(|a, b| Some(a.min(b)), then, otherwise)?,
                    Some(Extreme::Greatest(_)) => both(|a, b| Some(a.max(b)), then, otherwise)?,
                    None => self.arm(op, true, then, at, depth).or(self.arm(op, false, otherwise, at, depth)),
                }
            }
            gl::UMin::KIND => both(|a, b| Some(a.min(b)), operand(0)?, operand(1)?)?,
            gl::UMax::KIND => both(|a, b| Some(a.max(b)), operand(0)?, operand(1)?)?,
            buffers::Load::KIND => {
                Interval::up_to(Scalar::Int(module.op_as::<buffers::Load>(op)?.bits(module)).truncate(u64::MAX))
            }
            dialect::LocalId::KIND => {
                let size = *self.workgroup_size?.get(operand(0).filter(|it| it.low == it.high)?.low as usize)?;
                Interval::up_to(u64::from(size).saturating_sub(1))
            }
            dialect::SubgroupId::KIND => Interval::up_to(
                self.workgroup_size?.into_iter().try_fold(1u32, u32::checked_mul)?.checked_sub(1)?.into(),
            ),
            dialect::NumSubgroups::KIND => {
                Interval { low: 1, high: self.workgroup_size?.into_iter().try_fold(1u32, u32::checked_mul)?.into() }
            }
            dialect::SubgroupLane::KIND => Interval::up_to(MOST_LANES - 1),
            dialect::SubgroupSize::KIND => Interval { low: 1, high: MOST_LANES },
            _ => return None,
        };
        (interval.high <= top).then_some(interval)
    }

    /// What a subtraction gives at least, if a relation of its operands keeps it from wrapping.
    fn least_difference(&self, op: Op, at: Point) -> Option<u64> {
        let [big, small] = pair(self.module, op)?;
        let between = |small, big| self.above(small, at).find(|known| known.relation.big == big);
        let known = between(small, big).or_else(|| between(self.narrower(small), self.narrower(big)))?;
        Some(known.relation.is_strict.into())
    }

    /// Narrows `own`, the interval of the arm that a `Select` gives if its condition is `holds`, by that condition.
    fn arm(&self, select: Op, holds: bool, own: Interval, at: Point, depth: u32) -> Interval {
        let module = self.module;
        let operands: Vec<Value> = module.operand_values(select).collect();
        let arm = operands[if holds { 1 } else { 2 }];
        let test = Relation::implied_by(module, operands[0], holds).filter(|test| !test.is_signed);
        let Some(Relation { small, big, is_strict, .. }) = test else { return own };
        let range = |value| self.interval(value, at, depth.min(1));
        let is = |value, other| value == other || self.narrower(value) == other;
        let is_covered =
            |part| is(part, small) || range(part).high <= range(small).low.saturating_add(is_strict.into());
        let difference = module.defined_by::<spirv::ISub>(arm).and_then(|it| pair(module, it.op));
        if is(arm, small) {
            own.and(Interval::up_to(range(big).high.saturating_sub(is_strict.into())))
        } else if difference.is_some_and(|[whole, part]| is(whole, big) && is_covered(part)) {
            own.and(Interval::up_to(range(big).high))
        } else {
            own
        }
    }

    /// The relations at `at` in which `value` is the smaller, as an unsigned number.
    pub fn above(&self, value: Value, at: Point) -> impl Iterator<Item = Known> {
        self.relations.of(value, at).filter(move |it| it.relation.small == value && self.is_unsigned(it.relation, at))
    }

    /// The same, where it is the bigger.
    pub fn below(&self, value: Value, at: Point) -> impl Iterator<Item = Known> {
        self.relations.of(value, at).filter(move |it| it.relation.big == value && self.is_unsigned(it.relation, at))
    }

    fn is_unsigned(&self, relation: Relation, at: Point) -> bool {
        !relation.is_signed || self.is_natural(relation.small, at)
    }

    fn is_natural(&self, value: Value, at: Point) -> bool {
        self.top(value).is_some_and(|top| self.interval(value, at, 1).high <= top / 2)
    }

    /// What `op` is the unsigned minimum or maximum of.
    pub fn as_extreme(&self, op: Op) -> Option<Extreme> {
        let module = self.module;
        match module.kind(op) {
            gl::UMin::KIND => pair(module, op).map(Extreme::Least),
            gl::UMax::KIND => pair(module, op).map(Extreme::Greatest),
            _ => {
                let select = module.op_as::<spirv::Select>(op)?;
                let test = Relation::tested_by(module, module.defining_op(select.condition(module))?)?;
                let arms = module.operand_values(op).skip(1).collect::<Vec<_>>();
                let parts = [test.small, test.big];
                match arms[..] {
                    _ if test.is_signed => None,
                    [then, otherwise] if [then, otherwise] == parts => Some(Extreme::Least(parts)),
                    [then, otherwise] if [otherwise, then] == parts => Some(Extreme::Greatest(parts)),
                    _ => None,
                }
            }
        }
    }

    pub fn proves(&self, relation: Relation, at: Point) -> bool {
        let Relation { small, big, is_strict, is_signed } = relation;
        if self.top(small).is_none() || is_signed && !(self.is_natural(small, at) && self.is_natural(big, at)) {
            return false;
        }
        self.steps_left.set(MOST_STEPS);
        let high = self.of(small, at).high;
        let low = self.of(big, at).low;
        high < low || high == low && !is_strict || self.search(small, big, is_strict, at, 3)
    }

    fn search(&self, small: Value, big: Value, is_strict: bool, at: Point, depth: u32) -> bool {
        if small == big {
            return !is_strict;
        }
        let Some(steps) = self.steps_left.get().checked_sub(1) else { return false };
        self.steps_left.set(steps);
        let module = self.module;
        let range = |value| self.interval(value, at, 1);
        let high = range(small).high;
        let low = range(big).low;
        let is_enough = |known: Known| known.relation.big == big && known.relation.is_strict >= is_strict;
        if high < low || high == low && !is_strict || self.above(small, at).any(is_enough) {
            return true;
        }
        let Some(depth) = depth.checked_sub(1) else { return false };
        // `is_below` says that `small` is strictly below the value that takes its place.
        let through = |bound, is_below: bool| self.search(bound, big, is_strict && !is_below, at, depth);
        let under = |bound, is_above: bool| self.search(small, bound, is_strict && !is_above, at, depth);
        let by_small = |op| match (self.as_extreme(op), module.kind(op), pair(module, op)) {
            (Some(Extreme::Least(parts)), ..) | (_, spirv::BitwiseAnd::KIND, Some(parts)) => {
                parts.into_iter().any(|part| through(part, false))
            }
            (Some(Extreme::Greatest(parts)), ..) => parts.into_iter().all(|part| through(part, false)),
            (_, spirv::UMod::KIND, Some([_, divisor])) => through(divisor, true),
            (_, spirv::UDiv::KIND, Some([whole, _])) => through(whole, false),
            (_, spirv::ShiftRightLogical::KIND, Some([whole, _])) => {
                self.computed(op, at, 1).is_some() && through(whole, false)
            }
            (_, spirv::ISub::KIND, Some([whole, part])) => {
                self.search(part, whole, false, at, 0) && through(whole, range(part).low > 0)
            }
            _ => false,
        };
        let by_big = |op| match (self.as_extreme(op), module.kind(op), pair(module, op)) {
            (Some(Extreme::Least(parts)), ..) => parts.into_iter().all(|part| under(part, false)),
            (Some(Extreme::Greatest(parts)), ..) => parts.into_iter().any(|part| under(part, false)),
            (_, spirv::IAdd::KIND, Some([left, right])) => {
                self.computed(op, at, 1).is_some()
                    && (under(left, range(right).low > 0) || under(right, range(left).low > 0))
            }
            _ => false,
        };
        self.above(small, at).any(|known| through(known.relation.big, known.relation.is_strict))
            || module.defining_op(small).is_some_and(by_small)
            || module.defining_op(big).is_some_and(by_big)
    }

    /// Whether `condition` holds at `at`, if that can be proved.
    pub fn decides(&self, condition: Value, at: Point) -> Option<bool> {
        let module = self.module;
        let op = self.module.defining_op(condition)?;
        if let Some(relation) = Relation::tested_by(module, op) {
            return self
                .proves(relation, at)
                .then_some(true)
                .or_else(|| self.proves(relation.opposite(), at).then_some(false));
        }
        let is_equality = module.kind(op) == spirv::IEqual::KIND;
        let [left, right] = pair(module, op).filter(|_| is_equality || module.kind(op) == spirv::INotEqual::KIND)?;
        self.top(left)?;
        let left = self.of(left, at);
        let right = self.of(right, at);
        let are_apart = left.high < right.low || right.high < left.low;
        (are_apart || left == right && left.low == left.high).then_some(is_equality != are_apart)
    }
}

pub enum Extreme {
    Least([Value; 2]),
    Greatest([Value; 2]),
}
