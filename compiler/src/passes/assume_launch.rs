//! Takes checks out of a kernel, and gives the host one test to make in their place.
//!
//! This is hoisting, where the loop is the whole grid. Bounds are often too wide to prove anything, so the pass is shown
//! a real launch, and takes only the checks whose test that one passes. A later launch that fails the test runs the
//! kernel as it was.

use super::{dead_code, number_values, remove_checks};
use crate::analysis::bounds::{Bounds, Grid};
use crate::analysis::cfg::Cfg;
use crate::analysis::ranges::Ranges;
use crate::analysis::terms::{Plan, Term, Terms};
use crate::dialect::{self, buffers};
use crate::edit::Replacements;
use crate::precondition::{Known, Launch, Precondition, Step};
use hashbrown::HashMap;
use spirula_runtime::ir::{Module, Number, Op};

/// The host makes the test at each launch, so it must be short.
const MOST_STEPS: usize = 512;

pub fn run(module: &mut Module, grid: Grid, launch: Launch<'_>, width: u32) -> Precondition {
    drop_view_starts(module);
    let mut test = Test { launch, precondition: Precondition::default(), values: Vec::new() };
    let is_overflow = |module: &Module, op| {
        matches!(module.kind(op), dialect::Carry::KIND | dialect::Borrow::KIND | dialect::MulHigh::KIND)
    };
    // A comparison of two words tells the analyses nothing, so the high words go first.
    if test.take(module, grid, width, is_overflow) {
        tidy(module);
    }
    if test.take(module, grid, width, |module, op| is_overflow(module, op) || module.kind(op) == dialect::Check::KIND) {
        tidy(module);
    }
    test.precondition
}

/// No view of such a launch starts after its binding.
fn drop_view_starts(module: &mut Module) {
    let mut replaced = Replacements::default();
    for op in module.ops::<buffers::Skipped>() {
        if module.defined_by::<buffers::Buffer>(op.buffer(module)).is_some_and(|it| !it.mixes_scalars(module)) {
            replaced.insert(op.result(module), op.position(module));
        }
    }
    replaced.apply(module);
}

fn tidy(module: &mut Module) {
    number_values::run(module);
    if remove_checks::run(module) {
        number_values::run(module);
    }
    dead_code::run(module);
}

struct Test<'a> {
    launch: Launch<'a>,
    precondition: Precondition,
    /// That of each step, for this launch.
    values: Vec<Option<Number>>,
}

impl Test<'_> {
    /// Takes out the checks and high words that are `wanted` and can go, and says whether any did.
    fn take(&mut self, module: &mut Module, grid: Grid, width: u32, wanted: impl Fn(&Module, Op) -> bool) -> bool {
        if !module.all_ops().any(|op| wanted(module, op)) {
            return false;
        }
        let cfg = Cfg::new(module);
        let Some(kernel) = cfg.functions.last().map(|body| body.nodes.clone()) else { return false };
        let ranges = Ranges::new(module, &cfg);
        let mut bounds = Bounds::of_launch(module, &cfg, &ranges, grid, width);
        let mut steps = HashMap::new();
        let reached = kernel.filter(|&node| cfg[node].is_reached).flat_map(|node| module.ops_in(cfg[node].block));
        let mut taken = Vec::new();
        for op in reached.filter(|&op| wanted(module, op)) {
            if self.precondition.steps.len() > MOST_STEPS {
                break;
            }
            if let Some(conditions) = bounds.conditions_for(op)
                && self.add(module, bounds.terms(), &conditions, &mut steps)
            {
                taken.push(op);
            }
        }
        let mut replaced = Replacements::default();
        for &op in &taken {
            if let Some(high) = module.result(op) {
                replaced.insert(high, module.constant_from_bits(module.type_of(high), 0));
            }
            module.erase(op);
        }
        replaced.apply(module);
        !taken.is_empty()
    }

    /// Adds `conditions` if they hold of this launch.
    fn add(&mut self, module: &Module, terms: &Terms, conditions: &[Term], steps: &mut HashMap<Term, usize>) -> bool {
        let before = self.values.len();
        let added: Option<Vec<usize>> = conditions.iter().map(|&term| self.step(module, terms, term, steps)).collect();
        let Some(added) = added.filter(|all| all.iter().all(|&step| self.values[step].is_some_and(|it| it.bits != 0)))
        else {
            self.values.truncate(before);
            self.precondition.steps.truncate(before);
            steps.retain(|_, step| *step < before);
            return false;
        };
        let all = &mut self.precondition.conditions;
        all.extend(added);
        all.sort_unstable();
        all.dedup();
        true
    }

    fn step(&mut self, module: &Module, terms: &Terms, term: Term, steps: &mut HashMap<Term, usize>) -> Option<usize> {
        if let Some(&known) = steps.get(&term) {
            return Some(known);
        }
        let step = if let Term::Constant(number) = term {
            Step::Constant(number)
        } else {
            let (plan, operands) = terms.plan_of(term)?;
            let (op, ty, known) = match *plan {
                Plan::New(op, ty) => (op, ty, None),
                Plan::CopyOf(op) => (
                    module.descriptor(op),
                    module.scalar(module.type_of(module.result(op)?))?,
                    parameter_of(module, op),
                ),
            };
            let axis = || Some(operands.first()?.bits()? as u32);
            match (op.kind, known) {
                (_, Some(known)) => Step::Known(known, ty),
                (dialect::NumWorkgroups::KIND, _) => Step::Known(Known::Workgroups(axis()?), ty),
                (dialect::GlobalSize::KIND, _) => Step::Known(Known::Invocations(axis()?), ty),
                _ => {
                    let operands = operands.iter().map(|&operand| self.step(module, terms, operand, steps));
                    Step::Op(op.eval?, ty, operands.collect::<Option<_>>()?)
                }
            }
        };
        self.values.push(step.value(&self.values, self.launch));
        self.precondition.steps.push(step);
        Some(*steps.entry(term).or_insert(self.values.len() - 1))
    }
}

fn parameter_of(module: &Module, op: Op) -> Option<Known> {
    if let Some(argument) = module.op_as::<dialect::Argument>(op) {
        return Some(Known::Argument { parameter: argument.parameter(module), word: argument.word(module) });
    }
    let buffer = module.defined_by::<buffers::Buffer>(module.op_as::<buffers::Length>(op)?.buffer(module))?;
    Some(Known::Length(buffer.parameter(module)))
}
