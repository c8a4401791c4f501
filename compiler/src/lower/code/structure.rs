//! Makes every exit one that SPIR-V allows: a break or a continue of the innermost loop.
//!
//! A block goes away if what follows each exit can move into the other arm of its branch, and otherwise becomes a
//! loop that runs once. An exit through a loop sets a flag and breaks, and the flag is tested after the loop.
//! Where exits are many, `switches` and `rows` take them away first.

use super::{Code, ExitId, Operand, Statement};
use crate::register::Register;
use std::mem::take;

/// How much deeper a block's code may nest in exchange for needing no loop. Drivers limit nesting.
const MOST_NESTING: usize = 8;

/// More exits to one place than this make a long row.
const MOST_EXITS: usize = 8;

/// A block whose code nests deeper than this gets flags and no loop, since only branches can be unnested.
const MOST_HEIGHT_IN_A_LOOP: usize = 8;

impl Code {
    pub(super) fn structured(&mut self, statements: Vec<Statement>) -> Vec<Statement> {
        let mut done = Vec::with_capacity(statements.len());
        for mut statement in statements {
            statement.bodies_mut().for_each(|body| *body = self.structured(take(body)));
            match statement {
                Statement::Block { exit, mut body } => {
                    if let Some(straight) = without_exits(body.clone(), exit, MOST_NESTING) {
                        done.extend(straight);
                    } else if count_exits(&body, exit) > MOST_EXITS || height(&body) > MOST_HEIGHT_IN_A_LOOP {
                        done.extend(self.skipping_to_end(body, exit));
                    } else {
                        body.extend(falls_through(&body).then_some(Statement::Exit(exit)));
                        let once = Statement::Loop { exit, next: self.exit(), carried: Vec::new(), body };
                        self.push_loop(once, &mut done);
                    }
                }
                Statement::Loop { exit, next, carried, mut body } => {
                    if count_exits(&body, next) > MOST_EXITS {
                        body = self.skipping_to_end(body, next);
                    }
                    self.push_loop(Statement::Loop { exit, next, carried, body }, &mut done);
                }
                other => done.push(other),
            }
        }
        self.with_switches(done)
    }

    /// Pushes a loop, with the exits that pass through it moved to after it.
    fn push_loop(&mut self, mut repeat: Statement, done: &mut Vec<Statement>) {
        let Statement::Loop { exit, next, body, .. } = &mut repeat else { unreachable!("only loops are passed") };
        let mut outer = Vec::new();
        collect_exits(body, &mut outer);
        let breaks = outer.contains(exit);
        outer.retain(|other| other != exit && other != next);
        // Without a break of its own, the loop was left for the last of them if it wasn't for another.
        let certain = if breaks { None } else { outer.pop() };

        let clear = self.edge();
        let mut after = Vec::new();
        for target in outer {
            let flag = self.variable(Register::Bool);
            self.assign(clear, flag, Operand::FALSE);
            replace_exits(body, target, &[self.set(flag, Operand::TRUE), Statement::Exit(*exit)]);
            after.extend([Statement::Node(flag), Statement::when(Operand::Node(flag), vec![Statement::Exit(target)])]);
        }
        if let Some(target) = certain {
            replace_exits(body, target, &[Statement::Exit(*exit)]);
            after.push(Statement::Exit(target));
        }
        if has_row_of_breaks(body, *exit) {
            *body = self.with_one_exit(take(body), *exit);
        }
        done.extend([Statement::Assign(clear), repeat]);
        done.extend(after);
    }
}

/// `body`, rearranged so that running off its end takes the place of each exit to `target`.
fn without_exits(mut body: Vec<Statement>, target: ExitId, nesting: usize) -> Option<Vec<Statement>> {
    let Some(first) = body.iter().position(|statement| exits_to(statement, target)) else { return Some(body) };
    let rest = body.split_off(first + 1);
    if let Some(Statement::If { condition, mut then, mut otherwise }) = body.pop() {
        let nesting = if rest.is_empty() { nesting } else { nesting.checked_sub(1)? };
        let is_small = rest.iter().all(|statement| matches!(statement, Statement::Assign(_) | Statement::Exit(_)));
        match (falls_through(&then), falls_through(&otherwise)) {
            (true, true) if !is_small => return None,
            (true, true) => [&mut then, &mut otherwise].into_iter().for_each(|arm| arm.extend(rest.clone())),
            (true, false) => then.extend(rest),
            (false, true) => otherwise.extend(rest),
            (false, false) => {}
        }
        let then = without_exits(then, target, nesting)?;
        let otherwise = without_exits(otherwise, target, nesting)?;
        body.push(Statement::If { condition, then, otherwise });
    }
    Some(body)
}

/// How deep `statements` nest.
pub(super) fn height(statements: &[Statement]) -> usize {
    let of = |it: &Statement| it.levels() + it.bodies().map(|body| height(body)).max().unwrap_or(0);
    statements.iter().map(of).max().unwrap_or(0)
}

// None of these looks into a loop: by now a loop holds only its own exits.

pub(super) fn falls_through(statements: &[Statement]) -> bool {
    match statements.last() {
        Some(Statement::Exit(_) | Statement::Return) => false,
        Some(Statement::If { then, otherwise, .. }) => falls_through(then) || falls_through(otherwise),
        _ => true,
    }
}

/// Breaks nest only in a sequence that ends in a jump itself.
fn has_row_of_breaks(statements: &[Statement], exit: ExitId) -> bool {
    if falls_through(statements) {
        statements.iter().flat_map(Statement::arms).any(|arm| has_row_of_breaks(arm, exit))
    } else {
        count_exits(statements, exit) > MOST_EXITS + 1
    }
}

fn count_exits(statements: &[Statement], target: ExitId) -> usize {
    let count = |statement: &Statement| match statement {
        Statement::Exit(exit) => usize::from(*exit == target),
        _ => statement.arms().map(|arm| count_exits(arm, target)).sum(),
    };
    statements.iter().map(count).sum()
}

pub(super) fn exits_to(statement: &Statement, target: ExitId) -> bool {
    match statement {
        Statement::Exit(exit) => *exit == target,
        _ => statement.arms().flatten().any(|inner| exits_to(inner, target)),
    }
}

pub(super) fn collect_exits(statements: &[Statement], exits: &mut Vec<ExitId>) {
    for statement in statements {
        match statement {
            Statement::Exit(exit) if !exits.contains(exit) => exits.push(*exit),
            _ => statement.arms().for_each(|arm| collect_exits(arm, exits)),
        }
    }
}

fn replace_exits(statements: &mut Vec<Statement>, target: ExitId, replacement: &[Statement]) {
    statements.iter_mut().flat_map(Statement::arms_mut).for_each(|arm| replace_exits(arm, target, replacement));
    if statements.pop_if(|last| matches!(last, Statement::Exit(exit) if *exit == target)).is_some() {
        statements.extend_from_slice(replacement);
    }
}
