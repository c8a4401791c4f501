//! Turns a long row of early exits into a row of branches, each skipped once an exit was taken.
//!
//! Mesa moves what follows `if c { break }` or `if c { continue }` into the other arm, so a row of them nests as deep
//! as it is long. Flags leave it nothing to move.
//!
//! Each stretch of a row has a flag of its own, since a variable is read in one place. It starts as the flag of the
//! stretch before. A value that one stretch defines for the next is passed along by `ssa`.

use super::structure::exits_to;
use super::{Assignment, Code, EdgeId, ExitId, NodeId, Operand, Statement};
use crate::register::Register;
use hashbrown::HashMap;

impl Code {
    /// A statement that gives `flag` this value.
    pub(super) fn set(&mut self, flag: NodeId, value: Operand) -> Statement {
        let edge = self.edge();
        self.assign(edge, flag, value);
        Statement::Assign(edge)
    }

    /// Moves to the `entry` of a block each assignment that most of its `exits` make, if the value is older than
    /// `first_node`. Otherwise arms that each change a variable of their own would all pass on every variable.
    pub fn assign_usual_values(&mut self, entry: EdgeId, exits: &[EdgeId], first_node: NodeId) {
        let mut counts: HashMap<Assignment, usize> = HashMap::new();
        let mut usual = Vec::new();
        for &assignment in exits.iter().flat_map(|exit| &self.edges[exit.0]) {
            if !matches!(assignment.value, Operand::Node(node) if node >= first_node) {
                let count = counts.entry(assignment).or_default();
                *count += 1;
                usual.extend((*count == exits.len() / 2 + 1).then_some(assignment));
            }
        }
        for exit in exits {
            self.edges[exit.0].retain(|it| counts.get(it).is_none_or(|&count| count <= exits.len() / 2));
        }
        self.edges[entry.0] = usual;
    }

    /// `body`, where running off its end takes the place of each exit to `target`.
    pub(super) fn skipping_to_end(&mut self, body: Vec<Statement>, target: ExitId) -> Vec<Statement> {
        let unread = self.variable(Register::Bool);
        self.flagged(body, target, unread)
    }

    /// `body`, with one exit to `target` at its end in place of all that it has.
    pub(super) fn with_one_exit(&mut self, body: Vec<Statement>, target: ExitId) -> Vec<Statement> {
        let has_left = self.variable(Register::Bool);
        let mut done = vec![self.set(has_left, Operand::FALSE)];
        done.extend(self.flagged(body, target, has_left));
        done.push(Statement::Node(has_left));
        done.push(Statement::when(Operand::Node(has_left), vec![Statement::Exit(target)]));
        done
    }

    /// `body`, which sets `has_left` and skips the rest of itself where it had an exit to `target`.
    fn flagged(&mut self, body: Vec<Statement>, target: ExitId, has_left: NodeId) -> Vec<Statement> {
        let mut done = Vec::new();
        let mut stretch = Vec::new();
        let mut is_skipped = Operand::FALSE;
        let mut rest = body.into_iter().peekable();
        while let Some(mut statement) = rest.next() {
            if !exits_to(&statement, target) {
                stretch.push(statement);
                continue;
            }
            let is_last = rest.peek().is_none();
            let flag = if is_last { has_left } else { self.variable(Register::Bool) };
            for arm in statement.arms_mut() {
                *arm = self.flagged(std::mem::take(arm), target, flag);
            }
            stretch.push(if let Statement::Exit(_) = statement { self.set(flag, Operand::TRUE) } else { statement });
            if !is_last {
                done.push(self.set(flag, is_skipped));
                push_unless(is_skipped, std::mem::take(&mut stretch), &mut done);
                done.push(Statement::Node(flag));
                is_skipped = Operand::Node(flag);
            }
        }
        if is_skipped != Operand::FALSE {
            done.push(self.set(has_left, is_skipped));
        }
        push_unless(is_skipped, stretch, &mut done);
        done
    }
}

fn push_unless(condition: Operand, body: Vec<Statement>, done: &mut Vec<Statement>) {
    match condition {
        Operand::FALSE => done.extend(body),
        _ => done.push(Statement::If { condition, then: Vec::new(), otherwise: body }),
    }
}
