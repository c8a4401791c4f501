//! The statements of the structured tree.

use super::{Assignment, EdgeId, ExitId, NodeId, Operand};

#[derive(Clone)]
pub enum Statement {
    Node(NodeId),
    Assign(EdgeId),
    If {
        condition: Operand,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    /// Runs the case that has the value of `selector`, if any does. `switches` makes it, and leaves no exit in it.
    Switch {
        selector: Operand,
        cases: Vec<Case>,
    },
    /// `exit` leads to its end.
    Block {
        exit: ExitId,
        body: Vec<Statement>,
    },
    /// `exit` leaves it. `next`, like the end of the body, repeats it. `carried` has the first value of each variable.
    Loop {
        exit: ExitId,
        next: ExitId,
        carried: Vec<Assignment>,
        body: Vec<Statement>,
    },
    Exit(ExitId),
    /// Ends an invocation that has panicked, or a path that none takes.
    Return,
}

#[derive(Clone)]
pub struct Case {
    pub values: Vec<u32>,
    pub body: Vec<Statement>,
}

impl Statement {
    pub fn when(condition: Operand, then: Vec<Self>) -> Self {
        Self::If { condition, then, otherwise: Vec::new() }
    }

    /// The sequences directly inside it.
    pub fn bodies(&self) -> impl Iterator<Item = &Vec<Self>> {
        let (own, cases) = match self {
            Self::If { then, otherwise, .. } => ([Some(then), Some(otherwise)], &[][..]),
            Self::Switch { cases, .. } => ([None, None], &cases[..]),
            Self::Block { body, .. } | Self::Loop { body, .. } => ([Some(body), None], &[][..]),
            _ => ([None, None], &[][..]),
        };
        own.into_iter().flatten().chain(cases.iter().map(|case| &case.body))
    }

    pub fn bodies_mut(&mut self) -> impl Iterator<Item = &mut Vec<Self>> {
        let (own, cases) = match self {
            Self::If { then, otherwise, .. } => ([Some(then), Some(otherwise)], &mut [][..]),
            Self::Switch { cases, .. } => ([None, None], &mut cases[..]),
            Self::Block { body, .. } | Self::Loop { body, .. } => ([Some(body), None], &mut [][..]),
            _ => ([None, None], &mut [][..]),
        };
        own.into_iter().flatten().chain(cases.iter_mut().map(|case| &mut case.body))
    }

    fn is_branch(&self) -> bool {
        matches!(self, Self::If { .. } | Self::Switch { .. })
    }

    /// The sequences that it chooses among, if it is a branch.
    pub fn arms(&self) -> impl Iterator<Item = &Vec<Self>> {
        self.is_branch().then(|| self.bodies()).into_iter().flatten()
    }

    pub fn arms_mut(&mut self) -> impl Iterator<Item = &mut Vec<Self>> {
        self.is_branch().then(|| self.bodies_mut()).into_iter().flatten()
    }

    /// How many levels of nesting it is to a driver.
    pub fn levels(&self) -> usize {
        match self {
            Self::If { .. } | Self::Block { .. } | Self::Loop { .. } => 1,
            Self::Switch { cases, .. } => 1 + cases.len(),
            _ => 0,
        }
    }
}
