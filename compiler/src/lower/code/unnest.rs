//! Lays branches that nest too deeply side by side.
//!
//! Along the deepest path through such a nest, each level gets a flag that says whether control went further in. The
//! levels then stand in a row, each under the flag of the one before, and what followed the inner branch in each comes
//! afterwards, innermost first and under the same flags. Loops keep their nesting.

use super::{Code, Operand, Statement};
use crate::register::Register;
use std::mem::take;

/// Code that nests no deeper stays as it is. The rest of what drivers take is left for checks and callers.
const MOST_KEPT: usize = 32;

/// A level of the row nests as deep as this itself.
const DEPTH_OF_A_LEVEL: usize = 2;

/// The way from a branch to a statement in it.
#[derive(Clone, Copy)]
struct Step {
    arm: usize,
    index: usize,
}

#[derive(Default)]
struct DeepestPath {
    height: usize,
    /// Innermost first, as far as the path leads through `If`s alone.
    steps: Vec<Step>,
}

impl DeepestPath {
    fn through(statement: &Statement) -> Self {
        let mut deepest = Self::default();
        for (arm, statements) in statement.bodies().enumerate() {
            for (index, inner) in statements.iter().enumerate() {
                let path = Self::through(inner);
                if path.height > deepest.height {
                    deepest = path;
                    deepest.steps.push(Step { arm, index });
                }
            }
        }
        if !matches!(statement, Statement::If { .. }) {
            deepest.steps.clear();
        }
        deepest.height += statement.levels();
        deepest
    }
}

impl Code {
    pub(super) fn unnested(&mut self, statements: Vec<Statement>, depth: usize) -> Vec<Statement> {
        let mut done = Vec::with_capacity(statements.len());
        for mut statement in statements {
            let path = DeepestPath::through(&statement);
            if path.height == 0 || depth + path.height <= MOST_KEPT {
                done.push(statement);
            } else if path.steps.len() > DEPTH_OF_A_LEVEL {
                self.push_levels(statement, &path.steps, depth, &mut done);
            } else {
                let inner = depth + statement.levels();
                statement.bodies_mut().for_each(|body| *body = self.unnested(take(body), inner));
                done.push(statement);
            }
        }
        done
    }

    fn push_levels(&mut self, mut branch: Statement, steps: &[Step], depth: usize, done: &mut Vec<Statement>) {
        let mut is_entered = Operand::TRUE;
        let mut level = Vec::new();
        let mut endings = Vec::new();
        for &Step { arm, index } in steps.iter().rev() {
            let goes_in = self.variable(Register::Bool);
            let mut inside = Vec::new();
            for (position, body) in branch.arms_mut().enumerate() {
                if position == arm {
                    inside = std::mem::replace(body, vec![self.set(goes_in, Operand::TRUE)]);
                } else {
                    *body = self.unnested(take(body), depth + DEPTH_OF_A_LEVEL);
                }
            }
            level.push(branch);
            done.push(self.set(goes_in, Operand::FALSE));
            push_if(is_entered, level, done);
            done.push(Statement::Node(goes_in));
            is_entered = Operand::Node(goes_in);

            endings.push((is_entered, self.unnested(inside.split_off(index + 1), depth + 1)));
            branch = inside.pop().expect("the step leads to a statement");
            level = self.unnested(inside, depth + 1);
        }
        level.extend(self.unnested(vec![branch], depth + 1));
        push_if(is_entered, level, done);
        endings.into_iter().rev().for_each(|(is_entered, ending)| push_if(is_entered, ending, done));
    }
}

fn push_if(condition: Operand, body: Vec<Statement>, done: &mut Vec<Statement>) {
    if condition == Operand::TRUE || body.is_empty() {
        done.extend(body);
    } else {
        done.push(Statement::when(condition, body));
    }
}
