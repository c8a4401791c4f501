//! Finds the rows of tests of one integer against constants, and makes each a search that ends in `Switch`es.
//!
//! A long `match` or `else if` chain arrives as a row of branches whose arms don't fall through, with the next test
//! computed in between. No two arms share a value, so they may be tried in any order.
//!
//! No exit leaves a `Switch`: it sets a flag, which is tested afterwards. naga would take a break out of a loop for one
//! out of the switch.

use super::structure::{collect_exits, falls_through, height};
use super::{Case, Code, Kind, Operand, Statement};
use crate::dialect::{self, buffers::Load};
use crate::register::Register;
use hashbrown::HashSet;
use spirula_ops as spirv;
use std::mem::take;

/// A shorter row stays as it is.
const FEWEST_CASES: usize = 8;

/// Mesa nests each case of a switch in the one before, so a search by halves comes first.
const MOST_CASES: usize = 16;

/// The same where the arms nest deeply themselves.
const MOST_DEEP_CASES: usize = 2;

/// SPIR-V allows a switch 16,383 values.
const MOST_VALUES_OF_A_CASE: usize = 1000;

/// A row that is being gathered.
#[derive(Default)]
struct Row {
    selector: Option<Operand>,
    /// Whether the selector was loaded with no write between that and the row.
    is_fresh_load: bool,
    /// All of the row, with what stands between its branches.
    statements: Vec<Statement>,
    /// The values that lead into each branch.
    values: Vec<Vec<u32>>,
}

impl Code {
    pub(super) fn with_switches(&mut self, statements: Vec<Statement>) -> Vec<Statement> {
        let mut done = Vec::with_capacity(statements.len());
        let mut row = Row::default();
        for statement in statements {
            if let Some((selector, values)) = self.as_case(&statement) {
                if !row.selector.is_some_and(|own| self.is_same_value(own, selector, &row)) {
                    self.push_row(take(&mut row), &mut done);
                    row.selector = Some(selector);
                    row.is_fresh_load = self.ends_with_load(&done, selector);
                }
                row.values.push(values);
                row.statements.push(statement);
            } else if row.selector.is_some_and(|selector| self.may_precede(&statement, selector)) {
                row.statements.push(statement);
            } else {
                self.push_row(take(&mut row), &mut done);
                done.push(statement);
            }
        }
        self.push_row(row, &mut done);
        done
    }

    /// What `statement` tests, and the values for which it leaves the row.
    fn as_case(&self, statement: &Statement) -> Option<(Operand, Vec<u32>)> {
        let Statement::If { condition, then, otherwise } = statement else { return None };
        if !otherwise.is_empty() || falls_through(then) {
            return None;
        }
        let mut selector = None;
        let mut values = Vec::new();
        let mut pending = vec![*condition];
        while let Some(condition) = pending.pop() {
            if let Some(either) = self.operands_of::<spirv::LogicalOr, 2>(condition) {
                pending.extend(either);
                continue;
            }
            let [left, right] = self.operands_of::<spirv::IEqual, 2>(condition)?;
            let (tested, bits) = right.bits().map(|bits| (left, bits)).or(left.bits().map(|bits| (right, bits)))?;
            // `word_of` gives the last word to whatever is beyond it.
            let value = u32::try_from(bits).ok().filter(|&it| it < u32::MAX || self.register(tested) == Register::I32);
            values.push(value?);
            if *selector.get_or_insert(tested) != tested || values.len() > MOST_VALUES_OF_A_CASE {
                return None;
            }
        }
        // Invocations that enter one case by different values need not be together there.
        (values.len() == 1 || !self.may_use_subgroup(then)).then_some((selector?, values))
    }

    fn may_use_subgroup(&self, statements: &[Statement]) -> bool {
        statements.iter().any(|statement| match statement {
            Statement::Node(node) => match self.nodes[node.0].kind {
                Kind::Instruction(index) => dialect::involves_group(self.instructions[index].op),
                kind => matches!(kind, Kind::Call(_)),
            },
            _ => statement.bodies().any(|body| self.may_use_subgroup(body)),
        })
    }

    /// Each arm of a `match` on an enum in a buffer loads the tag anew, and nothing in a row writes it.
    fn is_same_value(&self, selector: Operand, other: Operand, row: &Row) -> bool {
        selector == other
            || row.is_fresh_load && self.is_same_load(selector, other) && self.ends_with_load(&row.statements, other)
    }

    /// Whether `value` is loaded at the end of `statements`, or before nothing but arithmetic.
    fn ends_with_load(&self, statements: &[Statement], value: Operand) -> bool {
        self.is_same_load(value, value)
            && matches!(
                statements.iter().rfind(|it| !self.is_speculatable(it)),
                Some(&Statement::Node(node)) if Operand::Node(node) == value
            )
    }

    fn is_same_load(&self, left: Operand, right: Operand) -> bool {
        let (Operand::Node(left), Operand::Node(right)) = (left, right) else { return false };
        self.op_of(left).is_some_and(|op| op.kind == Load::KIND) && self.are_alike(left, right)
    }

    /// Whether `statement` may run before the whole row.
    fn may_precede(&self, statement: &Statement, selector: Operand) -> bool {
        let &Statement::Node(node) = statement else { return false };
        self.is_speculatable(statement) || self.is_same_load(selector, Operand::Node(node))
    }

    fn push_row(&mut self, Row { selector, mut statements, values, .. }: Row, done: &mut Vec<Statement>) {
        let Some(selector) = selector.filter(|_| values.len() >= FEWEST_CASES) else { return done.extend(statements) };
        let last = statements.iter().rposition(|it| matches!(it, Statement::If { .. })).expect("a row has a branch");
        let after = statements.split_off(last + 1);
        let mut bodies = Vec::new();
        for statement in statements {
            match statement {
                Statement::If { then, .. } => bodies.push(then),
                other => done.push(other),
            }
        }
        let mut seen = HashSet::new();
        let mut cases = Vec::new();
        for (mut values, body) in values.into_iter().zip(bodies) {
            values.retain(|&value| seen.insert(value));
            values.sort_unstable();
            cases.extend((!values.is_empty()).then_some(Case { values, body }));
        }
        cases.sort_by_key(|case| case.values[0]);

        let is_deep = cases.iter().any(|case| height(&case.body) >= MOST_CASES);
        let selector = self.word_of(selector, done);
        let mut search = self.search(selector, cases, if is_deep { MOST_DEEP_CASES } else { MOST_CASES });
        let mut targets = Vec::new();
        collect_exits(&search, &mut targets);
        for target in targets {
            search = self.with_one_exit(search, target);
        }
        done.extend(search);
        done.extend(after);
    }

    /// `selector` in 32 bits, which is all that WGSL switches on.
    fn word_of(&mut self, selector: Operand, done: &mut Vec<Statement>) -> Operand {
        let register = self.register(selector);
        if register == Register::I32 {
            return selector;
        }
        let last = Operand::Constant(register, u32::MAX.into());
        let fits = self.push_op::<spirv::ULessThan>(vec![selector, last], Register::Bool, done);
        let low = self.push_op::<spirv::UConvert>(vec![selector], Register::I32, done);
        self.push_op::<spirv::Select>(vec![fits, low, Operand::word(u32::MAX)], Register::I32, done)
    }

    /// `cases` are in the order of their least values.
    fn search(&mut self, selector: Operand, mut cases: Vec<Case>, most: usize) -> Vec<Statement> {
        if cases.len() <= most {
            return vec![Statement::Switch { selector, cases }];
        }
        let upper = cases.split_off(cases.len() / 2);
        let pivot = upper[0].values[0];
        let is_apart = cases.iter().flat_map(|case| &case.values).all(|&value| value < pivot);
        let [mut then, otherwise] = [cases, upper].map(|half| self.search(selector, half, most));
        if !is_apart {
            then.extend(otherwise);
            return then;
        }
        let mut done = Vec::new();
        let condition =
            self.push_op::<spirv::ULessThan>(vec![selector, Operand::word(pivot)], Register::Bool, &mut done);
        done.push(Statement::If { condition, then, otherwise });
        done
    }
}
