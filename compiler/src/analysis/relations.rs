//! What the branches and checks on the way to a point say about the order of two integers.
//!
//! A relation is learnt at the start of a block that only one side of a branch leads to, or just after a check.
//!
//! The invariants, which `exhaustive/` checks on all inputs at narrow widths:
//!
//! 1. A relation holds at every point that its `since` dominates. Its values are defined before `since`, so a loop
//!    can't give them new ones and reach such a point without passing `since` again.
//! 2. A check ends the invocation if it fails. Where an invocation goes on after a panic, there is no `Check`.
//! 3. A value's relations are in the order of `since`, so that those learnt later in the same block can be cut off.

use super::cfg::{Cfg, Node};
use super::ops::pair;
use crate::dialect;
use spirula_ops as spirv;
use spirula_runtime::ir::{Module, Op, Value};

/// A value's latest relations are enough, and keep the time linear.
const MOST_CONSIDERED: usize = 32;

/// How far a condition is taken apart.
const MOST_DEPTH: u32 = 6;

/// A moment in a function: in a block, and just before the op that has this number in the order of the [`Cfg`].
#[derive(Clone, Copy, Default)]
pub struct Point {
    pub node: Node,
    step: usize,
}

/// `small` is at most `big`.
#[derive(Clone, Copy, Debug)]
pub struct Relation {
    pub small: Value,
    pub big: Value,
    pub is_strict: bool,
    pub is_signed: bool,
}

#[derive(Clone, Copy)]
pub struct Known {
    pub relation: Relation,
    pub since: Point,
    /// Whether it holds only because a check would have panicked.
    pub is_checked: bool,
}

pub struct Relations<'a> {
    module: &'a Module,
    cfg: &'a Cfg,
    points: Vec<Point>,
    /// For each value, in the order of `since`.
    known: Vec<Vec<Known>>,
}

impl Relation {
    /// What `op` says if it is an ordering of scalars that holds.
    pub fn tested_by(module: &Module, op: Op) -> Option<Self> {
        let (is_swapped, is_strict, is_signed) = match module.kind(op) {
            spirv::ULessThan::KIND => (false, true, false),
            spirv::ULessThanEqual::KIND => (false, false, false),
            spirv::UGreaterThan::KIND => (true, true, false),
            spirv::UGreaterThanEqual::KIND => (true, false, false),
            spirv::SLessThan::KIND => (false, true, true),
            spirv::SLessThanEqual::KIND => (false, false, true),
            spirv::SGreaterThan::KIND => (true, true, true),
            spirv::SGreaterThanEqual::KIND => (true, false, true),
            _ => return None,
        };
        let [left, right] = pair(module, op).filter(|&[left, _]| module.scalar(module.type_of(left)).is_some())?;
        let (small, big) = if is_swapped { (right, left) } else { (left, right) };
        Some(Self { small, big, is_strict, is_signed })
    }

    /// What follows if `condition`, a comparison, is `holds`.
    pub fn implied_by(module: &Module, condition: Value, holds: bool) -> Option<Self> {
        let op = module.defining_op(condition)?;
        match (module.kind(op), holds) {
            (spirv::IEqual::KIND, false) | (spirv::INotEqual::KIND, true) => {
                let [value, zero] = pair(module, op)?;
                (module.constant_bits(zero) == Some(0)).then_some(Self::unsigned(zero, value, true))
            }
            _ => Self::tested_by(module, op).map(|it| if holds { it } else { it.opposite() }),
        }
    }

    pub fn opposite(self) -> Self {
        Self { small: self.big, big: self.small, is_strict: !self.is_strict, ..self }
    }

    pub fn unsigned(small: Value, big: Value, is_strict: bool) -> Self {
        Self { small, big, is_strict, is_signed: false }
    }
}

impl<'a> Relations<'a> {
    pub fn new(module: &'a Module, cfg: &'a Cfg) -> Self {
        let points = vec![Point::default(); module.op_count()];
        let known = vec![Vec::new(); module.value_count()];
        let mut this = Self { module, cfg, points, known };
        let mut step = 0;
        for (node, data) in cfg.reached() {
            if let Some((condition, holds)) = this.entry_condition(node) {
                this.learn(condition, holds, Point { node, step }, false, MOST_DEPTH);
            }
            for op in module.ops_in(data.block) {
                this.points[op.index()] = Point { node, step };
                step += 1;
                if let Some(check) = module.op_as::<dialect::Check>(op) {
                    this.learn(check.condition(module), true, Point { node, step }, true, MOST_DEPTH);
                }
            }
        }
        this
    }

    /// The condition of the branch that is the only way to `node`, and whether it held.
    fn entry_condition(&self, node: Node) -> Option<(Value, bool)> {
        let mut arrivals = self.cfg.arrivals(node);
        let edge = arrivals.next().filter(|_| arrivals.next().is_none())?;
        Some((self.cfg.condition(self.module, edge.from)?, edge.index == 0))
    }

    fn learn(&mut self, condition: Value, holds: bool, since: Point, is_checked: bool, depth: u32) {
        let (module, Some(depth)) = (self.module, depth.checked_sub(1)) else { return };
        let Some(op) = module.defining_op(condition) else {
            for (condition, holds) in self.only_way_to(condition, holds) {
                self.learn(condition, holds, since, is_checked, depth);
            }
            return;
        };
        let mut add = |relation| self.add(Known { relation, since, is_checked });
        match (module.kind(op), holds, pair(module, op)) {
            (spirv::LogicalNot::KIND, ..) | (spirv::LogicalAnd::KIND, true, _) | (spirv::LogicalOr::KIND, false, _) => {
                let holds = holds != (module.kind(op) == spirv::LogicalNot::KIND);
                module.operand_values(op).for_each(|part| self.learn(part, holds, since, is_checked, depth));
            }
            (spirv::IEqual::KIND, true, Some([left, right])) | (spirv::INotEqual::KIND, false, Some([left, right])) => {
                add(Relation::unsigned(left, right, false));
                add(Relation::unsigned(right, left, false));
            }
            _ => Relation::implied_by(module, condition, holds).into_iter().for_each(add),
        }
    }

    /// What must have held if the block argument `joined` is `holds`, as after `a && b` with a branch in between.
    fn only_way_to(&self, joined: Value, holds: bool) -> Vec<(Value, bool)> {
        let mut sources = self.cfg.sources(self.module, joined);
        sources.retain(|&(_, value)| self.module.constant_bits(value) != Some(u64::from(!holds)));
        let ([(edge, value)], Some(join)) = (&sources[..], self.cfg.defining_node(self.module, joined)) else {
            return Vec::new();
        };
        if self.cfg.repeats(join) {
            return Vec::new();
        }
        let above = std::iter::successors(Some(edge.from), |&node| self.cfg.dominator(node));
        let between = above.take_while(|&node| Some(node) != self.cfg.dominator(join)).take(MOST_CONSIDERED);
        between.filter_map(|node| self.entry_condition(node)).chain([(*value, holds)]).collect()
    }

    fn add(&mut self, known: Known) {
        for value in [known.relation.small, known.relation.big] {
            if self.module.constant_bits(value).is_none() {
                self.known[value.index()].push(known);
            }
        }
    }

    /// Notes a relation that the block argument `subject` always has.
    pub fn add_lasting(&mut self, subject: Value, relation: Relation, node: Node) {
        self.known[subject.index()].insert(0, Known { relation, since: Point { node, step: 0 }, is_checked: false });
    }

    pub fn before(&self, op: Op) -> Point {
        self.points[op.index()]
    }

    pub fn at_end(&self, node: Node) -> Point {
        self.cfg.terminator(self.module, node).map_or(Point { node, step: 0 }, |op| self.before(op))
    }

    /// The relations of `value` that hold at `at`.
    pub fn of(&self, value: Value, at: Point) -> impl Iterator<Item = Known> + Clone {
        let all = self.known.get(value.index()).map_or(&[][..], Vec::as_slice);
        let earlier = &all[..all.partition_point(|known| known.since.step <= at.step)];
        // The first are a loop's own condition or an outer guard, which checks further in must not crowd out.
        let (first, later) = earlier.split_at(earlier.len().min(2));
        let considered = first.iter().chain(later.iter().rev().take(MOST_CONSIDERED));
        considered.copied().filter(move |known| self.cfg.dominates(known.since.node, at.node))
    }
}
