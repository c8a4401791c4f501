//! Removes the ops, variables and branches that no effect or exit depends on. A loop stays: it may never end.

use super::{Assignment, Code, Kind, Operand, Statement};

/// A graph of what keeps what alive. The first vertices are the nodes, and the others are branches and the root.
struct Needs {
    edges: Vec<Vec<usize>>,
    root: usize,
}

impl Needs {
    fn add(&mut self, vertex: usize, needed: Operand) {
        if let Operand::Node(node) = needed {
            self.edges[vertex].push(node.0);
        }
    }

    fn assigned(&mut self, assignments: &[Assignment], within: usize) {
        for Assignment { variable, value } in assignments {
            self.add(variable.0, *value);
            self.edges[variable.0].push(within);
        }
    }

    fn reached(mut self) -> Vec<bool> {
        let mut reached = vec![false; self.edges.len()];
        let mut pending = vec![self.root];
        while let Some(vertex) = pending.pop() {
            reached[vertex] = true;
            pending.append(&mut self.edges[vertex]);
        }
        reached
    }
}

impl Code {
    pub(super) fn pruned(&mut self, mut statements: Vec<Statement>) -> Vec<Statement> {
        let root = self.nodes.len();
        let mut needs = Needs { edges: vec![Vec::new(); root + 1], root };
        self.gather(&statements, root, &mut needs);
        let live = needs.reached();
        self.edges.iter_mut().for_each(|edge| edge.retain(|assignment| live[assignment.variable.0]));
        self.sweep(&mut statements, &live);
        statements
    }

    /// `within` is the innermost branch around `statements`.
    fn gather(&self, statements: &[Statement], within: usize, needs: &mut Needs) {
        for statement in statements {
            match statement {
                Statement::Node(id) => {
                    let node = &self.nodes[id.0];
                    node.operands.iter().for_each(|&operand| needs.add(id.0, operand));
                    needs.edges[id.0].push(within);
                    let has_effect = self.op_of(*id).is_some_and(|op| !op.effects().is_removable());
                    if has_effect || matches!(node.kind, Kind::Call(_) | Kind::Finish) {
                        needs.edges[needs.root].push(id.0);
                    }
                }
                Statement::Assign(edge) => needs.assigned(&self.edges[edge.0], within),
                Statement::If { condition, .. } | Statement::Switch { selector: condition, .. } => {
                    let branch = needs.edges.len();
                    needs.edges.push(vec![within]);
                    needs.add(branch, *condition);
                    statement.arms().for_each(|arm| self.gather(arm, branch, needs));
                }
                Statement::Loop { carried, body, .. } => {
                    needs.edges[needs.root].push(within);
                    needs.assigned(carried, within);
                    self.gather(body, within, needs);
                }
                Statement::Exit(_) | Statement::Return => needs.edges[needs.root].push(within),
                Statement::Block { .. } => unreachable!("`structure` leaves no block"),
            }
        }
    }

    fn sweep(&self, statements: &mut Vec<Statement>, live: &[bool]) {
        statements.retain_mut(|statement| match statement {
            Statement::Node(node) => live[node.0],
            Statement::Assign(edge) => !self.edges[edge.0].is_empty(),
            Statement::If { .. } | Statement::Switch { .. } => {
                statement.arms_mut().for_each(|arm| self.sweep(arm, live));
                statement.arms().any(|arm| !arm.is_empty())
            }
            Statement::Loop { carried, body, .. } => {
                carried.retain(|assignment| live[assignment.variable.0]);
                self.sweep(body, live);
                true
            }
            _ => true,
        });
    }
}
