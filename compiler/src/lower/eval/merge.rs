//! Where control flow meets: one value from those that arrive, with a variable for each scalar that differs.

use super::cells::{Cells, Difference};
use super::choice;
use super::referent::AccessPath;
use super::value::{Form, Scalar, Value};
use crate::lower::code::{Assignment, Code, EdgeId, Kind, NodeId, Operand};
use crate::register::Register;
use std::collections::BTreeMap;
use std::rc::Rc;

const CHOSEN_AT_RUN_TIME: &str =
    "kernels can't choose between these values at run time; move the choice around their use";

/// What a merge does where two values differ.
trait Merge {
    fn scalars(&mut self, left: Scalar, right: Scalar) -> Operand;

    /// `right` has a variant, or is a variable, that the left value lacks.
    fn new_part(&mut self, right: &Value) -> Value {
        right.clone()
    }

    fn lost(&mut self) {}
}

impl<F: FnMut(Scalar, Scalar) -> Operand> Merge for F {
    fn scalars(&mut self, left: Scalar, right: Scalar) -> Operand {
        self(left, right)
    }
}

fn merge(left: &Value, right: &Value, how: &mut impl Merge) -> Value {
    match (left, right) {
        _ if left.is_identical(right) => left.clone(),
        (Value::Lost(_), _) | (_, Value::Absent) => left.clone(),
        (Value::Absent, _) => how.new_part(right),
        (&Value::Scalar(left), &Value::Scalar(right)) if left.ty == right.ty => {
            Scalar { operand: how.scalars(left, right), ..left }.into()
        }
        (Value::Composite(form, left), Value::Composite(other, right))
            if form.agrees_with(other) && left.len() == right.len() =>
        {
            let parts = left.iter().zip(right.iter()).map(|(left, right)| merge(left, right, how));
            Value::Composite(form.clone(), parts.collect())
        }
        (Value::Composite(Form::Reference(paths), _), Value::Composite(Form::Reference(others), _))
            if let Some(all) = union(paths, others) =>
        {
            merge(&with_routes(left, paths, &all), &with_routes(right, others, &all), how)
        }
        _ if let Some([left, right]) = choice::widened(left, right) => merge(&left, &right, how),
        _ => {
            how.lost();
            if let Value::Lost(_) = right { right.clone() } else { Value::Lost(CHOSEN_AT_RUN_TIME) }
        }
    }
}

/// The access paths of both, unless two of them have one tag.
fn union(left: &[AccessPath], right: &[AccessPath]) -> Option<Rc<[AccessPath]>> {
    let mut all: Vec<AccessPath> =
        left.iter().chain(right.iter().filter(|path| !left.contains(path))).cloned().collect();
    all.sort_by_cached_key(AccessPath::tag);
    all.windows(2).all(|pair| pair[0].tag() != pair[1].tag()).then(|| all.into())
}

/// `reference` as one that could take any of `all`, though it takes only its `own`.
fn with_routes(reference: &Value, own: &[AccessPath], all: &Rc<[AccessPath]>) -> Value {
    let parts = reference.parts();
    // Both lists are in the order of their tags.
    let mut own = own.iter().zip(&parts[1..]).peekable();
    let referents = all.iter().map(|path| own.next_if(|it| it.0 == path).map_or(Value::Absent, |it| it.1.clone()));
    Value::Composite(Form::Reference(all.clone()), std::iter::once(parts[0].clone()).chain(referents).collect())
}

pub fn select(code: &mut Code, condition: Operand, then: &Value, otherwise: &Value) -> Value {
    merge(then, otherwise, &mut |then: Scalar, otherwise: Scalar| {
        code.select(condition, then.operand, otherwise.operand)
    })
}

/// What control carries from one place to the next: the value of an expression, and every cell.
#[derive(Clone)]
pub struct State {
    pub value: Value,
    pub cells: Cells,
}

impl State {
    pub fn merged(&self, other: &Self, mut merge: impl FnMut(&Value, &Value) -> Value) -> Self {
        Self { value: merge(&self.value, &other.value), cells: self.cells.merged(&other.cells, merge) }
    }
}

/// One way into a join.
pub struct Edge {
    pub id: EdgeId,
    pub state: State,
}

/// The state after a join of `edges`, which get their assignments.
pub fn join(code: &mut Code, edges: &[Edge]) -> Option<State> {
    let first_variable = code.next_node();
    let (first, rest) = edges.split_first()?;
    let mut joined = |left: Scalar, _| match left.operand {
        Operand::Node(node) if node >= first_variable => left.operand,
        _ => Operand::Node(code.emit(Kind::Joined, &[], Register::of(left.ty))),
    };
    let state = rest.iter().fold(first.state.clone(), |state, edge| {
        state.merged(&edge.state, |left, right| merge(left, right, &mut joined))
    });
    edges.iter().for_each(|edge| assign(code, edge, &state, |node| node >= first_variable));
    Some(state)
}

fn assign(code: &mut Code, edge: &Edge, state: &State, is_variable: impl Fn(NodeId) -> bool) {
    let cells = state.cells.differences(&edge.state.cells).map(|it| (it.left, it.right));
    for (joined, arriving) in std::iter::once((&state.value, &edge.state.value)).chain(cells) {
        merge(joined, arriving, &mut |left: Scalar, right: Scalar| {
            if let Operand::Node(node) = left.operand
                && is_variable(node)
            {
                code.assign(edge.id, node, right.operand);
            }
            left.operand
        });
    }
}

/// Which scalars of each cell a loop changes, and which variants it adds. It starts empty, and grows until the body agrees.
#[derive(Default)]
pub struct Changes(BTreeMap<usize, Value>);

/// Marks a scalar in [`Changes`]. No real boolean has these bits.
const CHANGES: Operand = Operand::Constant(Register::Bool, u64::MAX);

/// The state at the top of a loop's body.
pub struct Header {
    pub state: State,
    pub carried: Vec<Assignment>,
}

impl Changes {
    /// `carries_all` says whether a variable with no value counts too.
    pub fn header(&self, code: &mut Code, entry: &Cells, carries_all: bool) -> Header {
        struct Carry<'a>(&'a mut Code, Vec<Assignment>);
        impl Carry<'_> {
            fn carry(&mut self, first: Scalar) -> Operand {
                let variable = self.0.variable(Register::of(first.ty));
                self.1.push(Assignment { variable, value: self.0.refine(first.operand) });
                Operand::Node(variable)
            }
        }
        impl Merge for Carry<'_> {
            fn scalars(&mut self, entry: Scalar, change: Scalar) -> Operand {
                if change.operand == CHANGES { self.carry(entry) } else { entry.operand }
            }

            fn new_part(&mut self, change: &Value) -> Value {
                change.map_scalars(|scalar| self.carry(Scalar::constant(scalar.ty, 0)))
            }
        }
        let mut carry = Carry(code, Vec::new());
        let mut cells = entry.clone();
        for (&cell, change) in self.0.iter().filter(|&(&cell, _)| carries_all || !matches!(entry[cell], Value::Absent))
        {
            cells.set(cell, merge(&entry[cell], change, &mut carry));
        }
        Header { state: State { value: Value::Absent, cells }, carried: carry.1 }
    }

    /// Takes note of what a way back to the top changes, and says whether any of it is news.
    pub fn grow(&mut self, header: &Header, back: &Edge, carries_all: bool) -> bool {
        struct Notice<'a>(&'a Header, bool);
        impl Merge for Notice<'_> {
            fn scalars(&mut self, top: Scalar, _: Scalar) -> Operand {
                self.1 |= !matches!(top.operand, Operand::Node(node) if self.0.carries(node));
                CHANGES
            }

            fn new_part(&mut self, back: &Value) -> Value {
                self.1 = true;
                back.map_scalars(|_| CHANGES)
            }

            fn lost(&mut self) {
                self.1 = true;
            }
        }
        let mut notice = Notice(header, false);
        for Difference { cell, left: top, right: back } in header.state.cells.differences(&back.state.cells) {
            // Rust lets nobody read a variable that has no value when the loop starts, before the body gives it one.
            if !matches!(top, Value::Absent) || carries_all && cell < header.state.cells.len() {
                let known = self.0.entry(cell).or_default();
                let seen = merge(top, back, &mut notice);
                *known = merge(known, &seen, &mut |known: Scalar, seen: Scalar| {
                    if seen.operand == CHANGES { CHANGES } else { known.operand }
                });
            }
        }
        notice.1
    }
}

impl Header {
    fn carries(&self, node: NodeId) -> bool {
        self.carried.binary_search_by_key(&node, |carried| carried.variable).is_ok()
    }

    pub fn assign(&self, code: &mut Code, back: &Edge) {
        assign(code, back, &self.state, |node| self.carries(node));
    }
}
