//! Pure ops that were built once on parameters, to be built again on other operands.

use super::{Code, Kind, NodeId, Operand, Statement};

pub struct Recording {
    /// Its first nodes are its parameters.
    code: Code,
    /// The others that the results need.
    needed: Vec<NodeId>,
}

impl Recording {
    /// Gives nothing if `code` has a branch or an effect.
    pub fn of(mut code: Code, results: &[Operand]) -> Option<Self> {
        let pure = |statement: &Statement| match *statement {
            Statement::Node(node) if matches!(code.nodes[node.0].kind, Kind::Pure(_)) => Some(node),
            _ => None,
        };
        let nodes: Vec<NodeId> = code.statements.iter().map(pure).collect::<Option<_>>()?;
        let mut is_needed = vec![false; code.nodes.len()];
        let mark = |is_needed: &mut [bool], operands: &[Operand]| {
            operands.iter().for_each(|it| {
                if let Operand::Node(node) = it {
                    is_needed[node.0] = true;
                }
            });
        };
        mark(&mut is_needed, results);
        let mut needed = Vec::new();
        for node in nodes.into_iter().rev() {
            if is_needed[node.0] {
                mark(&mut is_needed, &code.nodes[node.0].operands);
                needed.push(node);
            }
        }
        needed.reverse();
        Some(Self { code: Code { nodes: std::mem::take(&mut code.nodes), ..Code::default() }, needed })
    }

    pub fn len(&self) -> usize {
        self.needed.len()
    }

    /// Builds the ops in `code`, where they fold as any do. Gives what each operand of the recording has become.
    pub fn replay(&self, code: &mut Code, mut values: Vec<Operand>) -> impl Fn(Operand) -> Operand + use<> {
        let value =
            |values: &[Operand], operand| if let Operand::Node(node) = operand { values[node.0] } else { operand };
        values.resize(self.code.nodes.len(), Operand::FALSE);
        let mut operands = Vec::new();
        for &id in &self.needed {
            let node = &self.code.nodes[id.0];
            let Kind::Pure(op) = node.kind else { continue };
            operands.clear();
            operands.extend(node.operands.iter().map(|&operand| value(&values, operand)));
            values[id.0] = code.pure(op, &operands, node.result);
        }
        move |operand| value(&values, operand)
    }
}
