//! Loops that are written out turn by turn, so that their counters are constants and their arrays stay in registers.
//!
//! `#[unroll]` asks for that. So does an index into an array in registers, if it is computed from
//! counters alone. Only trying shows whether such a loop ends, so one that runs on is lowered again as a loop.

use super::control::LoopKey;
use super::referent::{Referent, Root, Step};
use super::spill::{MOST_SCALARS_IN_REGISTERS, is_variable, scalars_in};
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow, Stop};
use crate::lower::code::Operand;
use crate::syntax::ScalarType;
use crate::syntax::tree::Label;

/// No GPU has registers for a larger array.
const MOST_SCALARS: usize = 256;

/// A turn that folds away has no ops, but takes time all the same.
const EXPRESSIONS_FOR_AN_OP: usize = 16;

/// What has been found out about unrolling a loop.
#[derive(Clone, Copy, PartialEq)]
pub enum Unrolling {
    Wanted(Budget),
    Failed(Budget),
}

/// How large a loop may become.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Budget {
    turns: usize,
    ops: usize,
}

impl Budget {
    /// To save the selects by which a small array is indexed.
    pub const FOR_SELECTS: Self = Self { turns: MOST_SCALARS_IN_REGISTERS, ops: 500 };
    /// To keep an array out of memory.
    const FOR_REGISTERS: Self = Self { turns: MOST_SCALARS, ops: 12_000 };
    const ASKED: Self = Self { turns: 4096, ops: 400_000 };
}

impl Evaluator {
    /// Lowers a loop that has `#[unroll]`.
    pub(super) fn unrolled(&mut self, label: Label, body: &mut dyn FnMut(&mut Self) -> Flow<Value>) -> Flow<Value> {
        let Budget { turns, ops } = Budget::ASKED;
        self.try_unrolling(label, Budget::ASKED, body).unwrap_or_else(|| {
            self.fail(format!(
                "`#[unroll]` needs a loop that is known to end within {turns} turns and {ops} instructions; \
                 give it constant bounds, or remove the attribute"
            ))
        })
    }

    /// Gives nothing if the loop goes beyond the `budget`. Neither that nor an error leaves a trace.
    pub(super) fn try_unrolling(
        &mut self,
        label: Label,
        budget: Budget,
        body: &mut dyn FnMut(&mut Self) -> Flow<Value>,
    ) -> Option<Flow<Value>> {
        let cells = self.store.cells.clone();
        let exits = self.count_exits();
        let first = self.code.next_node();
        let targets = self.control.targets.len();
        let most_expressions = self.stack.expressions + budget.ops * EXPRESSIONS_FOR_AN_OP;
        let changes = std::mem::take(&mut self.control.changes);
        let mut has_ended = true;
        let turns = |this: &mut Self| {
            for _ in 0..=budget.turns {
                this.turn(&mut *body)?;
                this.store.cells.truncate(cells.len());
                // The next turn may have other temporaries, and so other cells for an inner loop's variables.
                this.control.changes.clear();
                if this.code.nodes_since(first) > budget.ops || this.stack.expressions > most_expressions {
                    break;
                }
            }
            has_ended = false;
            Err(Stop::Diverged)
        };
        let outcome = self.apart(|this| this.labelled(label, turns));
        self.control.changes = changes;
        match outcome {
            Ok(arm) if has_ended => Some(self.go_on_after(arm)),
            outcome => {
                self.control.targets.truncate(targets);
                self.drop_exits_since(&exits);
                self.store.cells = cells;
                outcome.err().map(Err)
            }
        }
    }

    /// Says whether the loops around would make the indices of `referent` constants, which they will be next time.
    pub(super) fn wants_unrolling(&mut self, referent: &Referent, is_store: bool) -> bool {
        let Some(IndexedArray { outermost: array, .. }) = self.indexed_array(referent) else { return false };
        let is_opaque = |it: &Value| matches!(it, Value::Scalar(Scalar { ty: ScalarType::Opaque(_), .. }));
        let scalars = scalars_in(array);
        let is_costly = scalars > MOST_SCALARS_IN_REGISTERS || array.contains(&is_opaque);
        // Constants are read from a table.
        if scalars > MOST_SCALARS || !is_store && !array.contains(&is_variable) {
            return false;
        }
        let budget = if is_costly { Budget::FOR_REGISTERS } else { Budget::FOR_SELECTS };
        let Some(loops) = self.counting_loops(&referent.indices, budget) else { return false };
        for key in loops {
            let known = self.control.unrolling.entry(key).or_insert(Unrolling::Wanted(budget));
            if !matches!(*known, Unrolling::Wanted(larger) if larger > budget) {
                *known = Unrolling::Wanted(budget);
            }
        }
        true
    }

    /// The loops whose variables `indices` are computed from, if those start as constants and nothing else is needed.
    fn counting_loops(&self, indices: &[Operand], budget: Budget) -> Option<Vec<LoopKey>> {
        let mut loops = Vec::new();
        let mut pending = indices.to_vec();
        while let Some(index) = pending.pop() {
            for variable in self.code.unknowns(index)? {
                let (key, first) = self.control.carrier_of(variable)?;
                if matches!(self.control.unrolling.get(&key), Some(&Unrolling::Failed(tried)) if tried >= budget) {
                    return None;
                }
                loops.push(key);
                pending.push(first);
            }
        }
        (!loops.is_empty()).then_some(loops)
    }

    /// The first array on the way to `referent` whose index is no constant, if it is in registers.
    pub(super) fn indexed_array<'a>(&'a self, referent: &'a Referent) -> Option<IndexedArray<'a>> {
        referent.indices.first()?;
        let mut value = match referent.path.root {
            Root::Cell(cell) => &self.store.cells[cell],
            Root::Own { .. } => &referent.own,
            Root::Memory(_) => return None,
        };
        let mut indices = &referent.indices[..];
        let mut outermost = None;
        for (depth, step) in referent.path.steps.iter().enumerate() {
            let is_array = matches!(value, Value::Composite(Form::Array, _));
            outermost = outermost.or(is_array.then_some(value));
            let part = match *step {
                Step::Part(part) => part,
                Step::Element if let Some(index) = self.code.refine(indices[0]).bits() => {
                    indices = &indices[1..];
                    index as usize
                }
                Step::Element => {
                    let steps = &referent.path.steps[depth..];
                    return outermost.filter(|_| is_array).map(|outermost| IndexedArray {
                        value,
                        outermost,
                        steps,
                        indices,
                    });
                }
            };
            value = value.parts().get(part)?;
        }
        None
    }
}

/// An array, and the rest of the way into it.
pub struct IndexedArray<'a> {
    pub value: &'a Value,
    /// The first array on the way, which would go to memory with it.
    outermost: &'a Value,
    pub steps: &'a [Step],
    pub indices: &'a [Operand],
}
