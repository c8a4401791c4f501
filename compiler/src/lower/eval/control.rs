//! Branches, labels, loops and checks.

use super::chain::MOST_NESTED_TESTS;
use super::merge::{self, Edge, State};
use super::stack::CallSite;
use super::unrolling::{Budget, Unrolling};
use super::value::Value;
use super::{Evaluator, Flow, Stop};
use crate::lower::code::{Assignment, ExitId, Knowledge, NodeId, Operand, Statement};
use crate::nesting;
use crate::syntax::tree::Label;
use hashbrown::HashMap;
use spirula_ops as spirv;
use std::mem::{replace, take};

/// A branch with no more ops than this, and no effect, becomes `Select`s. That is how an iterator's `Option` vanishes.
const MOST_SPECULATED: usize = 10;

#[derive(Default)]
pub struct Control {
    /// From the outermost.
    pub targets: Vec<ExitTarget>,
    /// What each loop was found to change. Without it, nested loops would be lowered an exponential number of times.
    /// It is kept by the number of cells too, since a temporary that only some passes have moves the later ones.
    pub changes: HashMap<(LoopKey, usize), merge::Changes>,
    pub unrolling: HashMap<LoopKey, Unrolling>,
    /// Whether the library is running the loop of a `for` that has `#[unroll]`.
    pub must_unroll: bool,
}

/// Tells a loop from all others, and from itself in another inlined copy.
pub type LoopKey = (CallSite, Label);

impl Control {
    /// The enclosing loop that changes `variable`, and the value that it starts with.
    pub fn carrier_of(&self, variable: NodeId) -> Option<(LoopKey, Operand)> {
        self.targets.iter().filter_map(|target| target.carried.as_ref()).find_map(|(key, carried)| {
            let at = carried.binary_search_by_key(&variable, |it| it.variable).ok()?;
            Some((*key, carried[at].value))
        })
    }
}

/// A function, block or loop that is being lowered, with the exits to it so far.
pub struct ExitTarget {
    label: Label,
    frame: usize,
    /// How many loops it is in, or is.
    loops: usize,
    /// How many drop scopes it is in.
    scopes: usize,
    breaks: Exits,
    continues: Exits,
    carried: Option<(LoopKey, Vec<Assignment>)>,
}

impl ExitTarget {
    pub fn has_exits(&self) -> bool {
        !self.breaks.edges.is_empty() || !self.continues.edges.is_empty()
    }
}

/// How many exits a target had at some point.
pub struct ExitCount {
    breaks: usize,
    continues: usize,
}

/// Where a block starts.
struct Start {
    statement: usize,
    knowledge: Knowledge,
    node: NodeId,
}

/// The ways to one place.
struct Exits {
    id: ExitId,
    edges: Vec<Edge>,
}

/// Code that was lowered apart, and the state at its end if control gets there.
pub struct Arm {
    statements: Vec<Statement>,
    state: Option<State>,
}

impl Evaluator {
    fn state(&self, value: Value) -> State {
        State { value, cells: self.store.cells.clone() }
    }

    /// Continues from `state`, and returns its value.
    fn resume(&mut self, state: State) -> Value {
        self.store.cells = state.cells;
        state.value
    }

    pub(super) fn apart(&mut self, lower: impl FnOnce(&mut Self) -> Flow<Value>) -> Flow<Arm> {
        let outer = take(&mut self.code.statements);
        let knowledge = self.code.knowledge();
        self.scopes.nesting += 1;
        let outcome = lower(self);
        self.scopes.nesting -= 1;
        self.code.forget_since(knowledge);
        let statements = replace(&mut self.code.statements, outer);
        match outcome {
            Ok(value) => Ok(Arm { statements, state: Some(self.state(value)) }),
            Err(Stop::Diverged) => Ok(Arm { statements, state: None }),
            Err(error) => Err(error),
        }
    }

    /// Puts `arm` here, and continues from its end.
    pub(super) fn go_on_after(&mut self, Arm { statements, state }: Arm) -> Flow<Value> {
        self.code.statements.extend(statements);
        state.map(|state| self.resume(state)).ok_or(Stop::Diverged)
    }

    /// The edge by which control runs off the end of `arm`.
    fn fall(&mut self, arm: &mut Arm) -> Option<Edge> {
        let state = arm.state.take()?;
        let id = self.code.edge();
        arm.statements.push(Statement::Assign(id));
        Some(Edge { id, state })
    }

    fn join(&mut self, edges: &[Edge]) -> Flow<Value> {
        let state = merge::join(&mut self.code, edges).ok_or(Stop::Diverged)?;
        Ok(self.resume(state))
    }

    pub(super) fn assume(&mut self, condition: Operand, value: bool) {
        let Some(selector) = self.code.assume(condition, value) else { return };
        for cell in Vec::from_iter(self.store.cells.since(selector)) {
            let refined = self.store.cells[cell].map_scalars(|scalar| self.code.refine(scalar.operand));
            self.store.cells.set(cell, refined);
        }
    }

    pub(super) fn branch(
        &mut self,
        condition: Operand,
        then: impl FnOnce(&mut Self) -> Flow<Value>,
        otherwise: impl FnOnce(&mut Self) -> Flow<Value>,
    ) -> Flow<Value> {
        let condition = self.code.refine(condition);
        if let Some(holds) = condition.bits() {
            return if holds != 0 { then(self) } else { otherwise(self) };
        }
        let before = self.store.cells.clone();
        let then = self.apart(|this| {
            this.assume(condition, true);
            then(this)
        })?;
        self.store.cells = before;
        let otherwise = self.apart(|this| {
            this.assume(condition, false);
            otherwise(this)
        })?;
        match self.code.operands_of::<spirv::LogicalNot, 1>(condition) {
            Some([negated]) => self.combine(negated, otherwise, then),
            None => self.combine(condition, then, otherwise),
        }
    }

    fn combine(&mut self, condition: Operand, mut then: Arm, mut otherwise: Arm) -> Flow<Value> {
        let mut all = then.statements.iter().chain(&otherwise.statements);
        let is_cheap = all.clone().filter(|it| !self.code.is_free(it)).count() <= MOST_SPECULATED
            && all.all(|it| self.code.is_speculatable(it));
        match (&mut then.state, &mut otherwise.state) {
            (Some(left), Some(right)) if is_cheap => {
                self.code.statements.extend(then.statements.into_iter().chain(otherwise.statements));
                let state = left.merged(right, |left, right| merge::select(&mut self.code, condition, left, right));
                Ok(self.resume(state))
            }
            // The arm that goes on moves out of the branch, so that a row of early exits doesn't nest.
            (Some(state), None) | (None, Some(state)) => {
                let state = state.clone();
                let holds = then.state.is_some();
                let going_on = take(if holds { &mut then.statements } else { &mut otherwise.statements });
                self.push_branch(condition, then, otherwise);
                self.code.statements.extend(going_on);
                let value = self.resume(state);
                self.assume(condition, holds);
                Ok(value)
            }
            _ => {
                let edges: Vec<Edge> = self.fall(&mut then).into_iter().chain(self.fall(&mut otherwise)).collect();
                self.push_branch(condition, then, otherwise);
                self.join(&edges)
            }
        }
    }

    fn push_branch(&mut self, condition: Operand, then: Arm, otherwise: Arm) {
        self.code.statements.push(Statement::If { condition, then: then.statements, otherwise: otherwise.statements });
    }

    fn loops(&self) -> usize {
        self.control.targets.last().map_or(0, |target| target.loops)
    }

    fn push_target(&mut self, label: Label, loops: usize) {
        let [breaks, continues] = [(); 2].map(|()| Exits { id: self.code.exit(), edges: Vec::new() });
        self.control.targets.push(ExitTarget {
            label,
            frame: self.stack.active,
            loops,
            scopes: self.scopes.height(),
            breaks,
            continues,
            carried: None,
        });
    }

    fn pop_target(&mut self) -> ExitTarget {
        self.control.targets.pop().expect("a target was pushed")
    }

    /// Lowers `body`, which `break` to `label` may leave.
    pub(super) fn labelled(&mut self, label: Label, body: impl FnOnce(&mut Self) -> Flow<Value>) -> Flow<Value> {
        let start = self.start();
        self.push_target(label, self.loops());
        let outcome = body(self);
        let breaks = self.pop_target().breaks;
        self.end_block(start, breaks, outcome)
    }

    /// Lowers one turn of the innermost target, which is a loop that is being unrolled.
    pub(super) fn turn(&mut self, body: impl FnOnce(&mut Self) -> Flow<Value>) -> Flow<Value> {
        let start = self.start();
        let target = self.control.targets.len() - 1;
        let outcome = body(self).map(|_| Value::Absent);
        let fresh = Exits { id: self.code.exit(), edges: Vec::new() };
        let continues = replace(&mut self.control.targets[target].continues, fresh);
        self.end_block(start, continues, outcome)
    }

    fn start(&self) -> Start {
        Start { statement: self.code.statements.len(), knowledge: self.code.knowledge(), node: self.code.next_node() }
    }

    fn end_block(&mut self, start: Start, exits: Exits, outcome: Flow<Value>) -> Flow<Value> {
        let Start { statement: start, knowledge, node: first_node } = start;
        let Exits { id: exit, edges: mut breaks } = exits;
        if breaks.is_empty() || matches!(outcome, Err(Stop::Error(_))) {
            return outcome;
        }
        self.code.forget_since(knowledge);
        let state = outcome.ok().map(|value| self.state(value));
        let mut arm = Arm { statements: self.code.statements.split_off(start), state };
        breaks.extend(self.fall(&mut arm));
        let entry = (breaks.len() > MOST_NESTED_TESTS).then(|| self.code.edge());
        self.code.statements.extend(entry.map(Statement::Assign));
        self.code.statements.push(Statement::Block { exit, body: arm.statements });
        let value = self.join(&breaks);
        if let Some(entry) = entry {
            let exits: Vec<_> = breaks.iter().map(|edge| edge.id).collect();
            self.code.assign_usual_values(entry, &exits, first_node);
        }
        value
    }

    /// Lowers a loop, as often as it takes to learn all that its body changes.
    pub(super) fn repeat(&mut self, label: Label, body: &mut dyn FnMut(&mut Self) -> Flow<Value>) -> Flow<Value> {
        if self.loops() >= nesting::MOST_LEVELS {
            return self.fail(nesting::too_deep());
        }
        let key = (self.stack.frame().site, label);
        let entry = self.state(Value::Absent);
        let mut changes = self.control.changes.remove(&(key, entry.cells.len())).unwrap_or_default();
        let outer = self.count_exits();
        // What the loop computes may be the constant that ends the recursion.
        if self.stack.is_recursing() {
            self.control.unrolling.entry(key).or_insert(Unrolling::Wanted(Budget::FOR_SELECTS));
        }
        loop {
            if let Some(&Unrolling::Wanted(budget)) = self.control.unrolling.get(&key) {
                self.resume(entry.clone());
                // Nobody has asked for this, so an error is left for the loop itself to have.
                match self.try_unrolling(label, budget, body) {
                    None | Some(Err(Stop::Error(_))) => {}
                    Some(outcome) => return outcome,
                }
                self.control.unrolling.insert(key, Unrolling::Failed(budget));
            }
            let header = changes.header(&mut self.code, &entry.cells, self.store.has_uninitialised);
            self.resume(header.state.clone());
            self.push_target(label, self.loops() + 1);
            self.control.targets.last_mut().expect("it was pushed").carried = Some((key, header.carried.clone()));
            let mut arm = self.apart(&mut *body)?;
            let ExitTarget { breaks, continues: Exits { id: next, edges: mut continues }, .. } = self.pop_target();
            continues.extend(self.fall(&mut arm));
            if !matches!(self.control.unrolling.get(&key), Some(Unrolling::Wanted(_)))
                && continues.iter().filter(|back| changes.grow(&header, back, self.store.has_uninitialised)).count()
                    == 0
            {
                continues.iter().for_each(|back| header.assign(&mut self.code, back));
                let repeat = Statement::Loop { exit: breaks.id, next, carried: header.carried, body: arm.statements };
                self.code.statements.push(repeat);
                self.control.changes.insert((key, entry.cells.len()), changes);
                return self.join(&breaks.edges);
            }
            self.drop_exits_since(&outer);
        }
    }

    pub(super) fn count_exits(&self) -> Vec<ExitCount> {
        let count = |it: &ExitTarget| ExitCount { breaks: it.breaks.edges.len(), continues: it.continues.edges.len() };
        self.control.targets.iter().map(count).collect()
    }

    /// Forgets the exits of code that is thrown away.
    pub(super) fn drop_exits_since(&mut self, counts: &[ExitCount]) {
        for (target, count) in self.control.targets.iter_mut().zip(counts) {
            target.breaks.edges.truncate(count.breaks);
            target.continues.edges.truncate(count.continues);
        }
    }

    pub(super) fn break_to(&mut self, label: Label, value: Value) -> Flow<Value> {
        self.leave(label, value, |target| &mut target.breaks)
    }

    pub(super) fn continue_at(&mut self, label: Label) -> Flow<Value> {
        self.leave(label, Value::Absent, |target| &mut target.continues)
    }

    fn leave(&mut self, label: Label, value: Value, exits_of: fn(&mut ExitTarget) -> &mut Exits) -> Flow<Value> {
        let is_meant = |target: &ExitTarget| target.label == label && target.frame == self.stack.active;
        let Some(target) = self.control.targets.iter().rposition(is_meant) else { return self.mismatch() };
        self.drop_down_to(self.control.targets[target].scopes)?;
        let edge = Edge { id: self.code.edge(), state: self.state(value) };
        let exits = exits_of(&mut self.control.targets[target]);
        self.code.statements.extend([Statement::Assign(edge.id), Statement::Exit(exits.id)]);
        exits.edges.push(edge);
        Err(Stop::Diverged)
    }
}
