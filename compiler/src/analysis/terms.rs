//! Ops that an analysis plans, and that are built only if they turn out to be needed.

use super::fold::evaluate;
use hashbrown::HashMap;
use spirula_runtime::ir::{Builder, Number, Op, OpDescriptor, OpHandle, OpKind, Operand, Scalar, Value};

/// A value that exists, or that could be computed. Terms that are planned in the same way are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Term {
    Constant(Number),
    Value(Value),
    Planned(usize),
}

pub enum Plan {
    New(&'static OpDescriptor, Scalar),
    CopyOf(Op),
}

#[derive(Default)]
pub struct Terms {
    /// Each follows its operands.
    plans: Vec<(Plan, Vec<Term>)>,
    known: HashMap<(OpKind, Vec<Term>), Term>,
}

impl Term {
    pub fn bits(self) -> Option<u64> {
        self.number().map(|number| number.bits)
    }

    fn number(self) -> Option<Number> {
        if let Self::Constant(number) = self { Some(number) } else { None }
    }

    fn index(&self) -> Option<usize> {
        if let Self::Planned(index) = self { Some(*index) } else { None }
    }
}

impl Terms {
    pub fn op<O: OpHandle>(&mut self, result: Scalar, operands: &[Term]) -> Term {
        let numbers: Option<Vec<Number>> = operands.iter().map(|term| term.number()).collect();
        if let Some(folded) = numbers.and_then(|numbers| evaluate(O::DESCRIPTOR, &numbers, result)) {
            return Term::Constant(folded);
        }
        *self.known.entry((O::DESCRIPTOR.kind, operands.to_vec())).or_insert_with(|| {
            self.plans.push((Plan::New(O::DESCRIPTOR, result), operands.to_vec()));
            Term::Planned(self.plans.len() - 1)
        })
    }

    /// `op` with its own attributes, on other operands.
    pub fn copy(&mut self, op: Op, operands: Vec<Term>) -> Term {
        self.plans.push((Plan::CopyOf(op), operands));
        Term::Planned(self.plans.len() - 1)
    }

    /// How `term` is made, and of what.
    pub fn plan_of(&self, term: Term) -> Option<(&Plan, &[Term])> {
        term.index().map(|index| (&self.plans[index].0, &self.plans[index].1[..]))
    }

    pub fn build(&self, ir: &mut Builder, wanted: Term) -> Value {
        let mut is_needed = vec![false; self.plans.len()];
        let mut pending: Vec<usize> = wanted.index().into_iter().collect();
        while let Some(next) = pending.pop() {
            if !std::mem::replace(&mut is_needed[next], true) {
                pending.extend(self.plans[next].1.iter().filter_map(Term::index));
            }
        }
        let value = |ir: &mut Builder, built: &[Option<Value>], term| match term {
            Term::Constant(number) => ir.constant(number),
            Term::Value(value) => value,
            Term::Planned(index) => built[index].expect("a term follows its operands"),
        };
        let mut built = vec![None; self.plans.len()];
        for (index, (plan, operands)) in self.plans.iter().enumerate().filter(|&(index, _)| is_needed[index]) {
            let values: Vec<Value> = operands.iter().map(|&term| value(ir, &built, term)).collect();
            built[index] = match *plan {
                Plan::New(op, result) => {
                    let ty = ir.scalar_type(result);
                    Some(ir.compute(op, ty, &values))
                }
                Plan::CopyOf(op) => {
                    let types: Vec<_> = ir.results(op).map(|result| ir.type_of(result)).collect();
                    let mut slots = ir.operands(op).to_vec();
                    let used = slots.iter_mut().filter(|slot| matches!(slot, Operand::Value(_)));
                    used.zip(values).for_each(|(slot, value)| *slot = value.into());
                    let descriptor = ir.descriptor(op);
                    let copy = ir.build(descriptor, &types, &slots);
                    ir.result(copy)
                }
            };
        }
        value(ir, &built, wanted)
    }
}
