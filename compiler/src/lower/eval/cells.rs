//! The values of all variables. Each branch copies and merges them, so a copy shares the runs that it doesn't change.

use super::value::Value;
use crate::lower::code::{NodeId, Operand};
use std::cell::OnceCell;
use std::ops::Index;
use std::rc::Rc;

const RUN: usize = 16;

#[derive(Clone, Default)]
pub struct Cells {
    /// The cells of the last one that lie beyond `len` are absent.
    runs: Vec<Rc<Run>>,
    len: usize,
}

#[derive(Clone, Default)]
struct Run {
    values: [Value; RUN],
    newest: OnceCell<Option<NodeId>>,
}

/// A cell that two sets may disagree on.
pub struct Difference<'a> {
    pub cell: usize,
    pub left: &'a Value,
    pub right: &'a Value,
}

fn newest_in(value: &Value) -> Option<NodeId> {
    match value {
        Value::Scalar(scalar) if let Operand::Node(node) = scalar.operand => Some(node),
        _ => value.parts().iter().filter_map(newest_in).max(),
    }
}

impl Index<usize> for Cells {
    type Output = Value;

    /// A cell that doesn't exist is absent.
    fn index(&self, cell: usize) -> &Value {
        self.runs.get(cell / RUN).map_or(&Value::Absent, |run| &run.values[cell % RUN])
    }
}

impl FromIterator<Value> for Cells {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let mut cells = Self::default();
        values.into_iter().for_each(|value| cells.push(value));
        cells
    }
}

impl Cells {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = &Value> {
        self.runs.iter().flat_map(|run| &run.values).take(self.len)
    }

    pub fn set(&mut self, cell: usize, value: Value) {
        if !self[cell].is_identical(&value) {
            let run = Rc::make_mut(&mut self.runs[cell / RUN]);
            run.values[cell % RUN] = value;
            run.newest.take();
        }
    }

    pub fn push(&mut self, value: Value) {
        self.extend_to(self.len + 1);
        self.set(self.len - 1, value);
    }

    /// Adds absent cells until there are at least `len`.
    pub fn extend_to(&mut self, len: usize) {
        self.len = self.len.max(len);
        self.runs.resize_with(self.len.div_ceil(RUN), Rc::default);
    }

    pub fn truncate(&mut self, len: usize) {
        if len < self.len {
            self.runs.truncate(len.div_ceil(RUN));
            (len..self.len.min(len.next_multiple_of(RUN))).for_each(|cell| self.set(cell, Value::Absent));
            self.len = len;
        }
    }

    /// The cells that may hold a node after this one.
    pub fn since(&self, node: NodeId) -> impl Iterator<Item = usize> {
        let is_new =
            move |run: &Run| *run.newest.get_or_init(|| run.values.iter().filter_map(newest_in).max()) > Some(node);
        self.runs.iter().enumerate().filter(move |(_, run)| is_new(run)).flat_map(|(at, _)| at * RUN..(at + 1) * RUN)
    }

    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Difference<'a>> {
        let is_shared =
            |at| self.runs.get(at).zip(other.runs.get(at)).is_some_and(|(left, right)| Rc::ptr_eq(left, right));
        let runs = (0..self.runs.len().max(other.runs.len())).filter(move |&at| !is_shared(at));
        let all = runs.flat_map(|at| at * RUN..(at + 1) * RUN).map(|cell| Difference {
            cell,
            left: &self[cell],
            right: &other[cell],
        });
        all.filter(|it| !it.left.is_identical(it.right))
    }

    /// These cells, with what `merge` makes of each that `other` has otherwise.
    pub fn merged(&self, other: &Self, mut merge: impl FnMut(&Value, &Value) -> Value) -> Self {
        let mut merged = self.clone();
        merged.extend_to(other.len);
        self.differences(other).for_each(|it| merged.set(it.cell, merge(it.left, it.right)));
        merged
    }
}
