//! Applying patterns until none matches.

use super::*;
use crate::Error;

/// Patterns that still match after this many walks over the module are taken to undo each other.
const MOST_ROUNDS: usize = 1000;

/// So are patterns that have built this many ops, and [`GROWTH`] for each op that the module had.
const MOST_NEW_OPS: usize = 1 << 18;
const GROWTH: usize = 64;

type Apply<'a> = dyn Fn(&mut Builder<'_>, Op) -> Rewrite + 'a;

/// A rewrite of one kind of op, for [`Module::rewrite_greedily`].
pub struct Pattern<'a> {
    kind: OpKind,
    apply: Box<Apply<'a>>,
}

impl<'a> Pattern<'a> {
    /// `apply` gives a [`Rewrite`], or an `Option` of the value that replaces the op. It builds just before the op.
    pub fn new<H: OpHandle, R: Into<Rewrite>>(apply: impl Fn(&mut Builder<'_>, H) -> R + 'a) -> Self {
        Self { kind: H::DESCRIPTOR.kind, apply: Box::new(move |ir, op| apply(ir, H::wrap(op)).into()) }
    }
}

impl Module {
    /// Gives each op to the first of `patterns` that changes it, those that patterns build too, until none does.
    /// On the way it erases the `Pure` ops of functions whose results are unused.
    ///
    /// Patterns that never stop matching are an error, which names an op that they change.
    pub fn rewrite_greedily(&mut self, patterns: &[Pattern<'_>]) -> Result<(), Error> {
        let most_ops = self.op_count() * GROWTH + MOST_NEW_OPS;
        let mut round = 0;
        loop {
            let ops_before = self.op_count();
            let mut changed = None;
            self.rewrite_all(|ir, op| {
                let kind = ir.kind(op);
                for pattern in patterns.iter().filter(|pattern| pattern.kind == kind) {
                    match (pattern.apply)(ir, op) {
                        Rewrite::Keep => {}
                        Rewrite::Replace(same) if ir.results(op).eq([same]) => {}
                        rewrite => {
                            changed = Some(op);
                            return rewrite;
                        }
                    }
                }
                Rewrite::Keep
            })?;
            // What a pattern built before it gave up is no progress.
            let has_erased = self.erase_unused().iter().any(|op| op.index() < ops_before);
            round += 1;
            match changed {
                None if !has_erased => return Ok(()),
                Some(op) if round >= MOST_ROUNDS || self.op_count() > most_ops => {
                    let message = format!("the patterns still change it after {round} rounds; one may undo another");
                    return Err(Error::Invalid(vec![self.fault(op, message)]));
                }
                _ => {}
            }
        }
    }

    /// Whether `op` is a terminator that declares no effects and stays within the op around it. One of SPIR-V's that leads
    /// to no block ends the function or the invocation.
    #[doc(hidden)]
    pub fn only_steers(&self, op: Op) -> bool {
        let descriptor = self.descriptor(op);
        descriptor.has(traits::Terminator)
            && !descriptor.effects().are_known()
            && (descriptor.encoding == Encoding::None || self.successors(op).next().is_some())
    }

    /// Gives the ops that it has erased.
    fn erase_unused(&mut self) -> Vec<Op> {
        let mut uses = vec![0usize; self.value_count()];
        self.all_ops().flat_map(|op| self.used_values(op)).for_each(|value| uses[value.index()] += 1);
        let mut ops: Vec<_> = self.ops_in(self.body()).flat_map(|owner| self.ops_within(owner)).collect();
        ops.reverse();
        ops.retain(|&op| {
            let is_inert = |op| self.descriptor(op).effects().is_pure();
            let ends_block = |op| self.descriptor(op).has(traits::Terminator);
            let is_dead = is_inert(op)
                && !ends_block(op)
                && self.results(op).all(|result| uses[result.index()] == 0)
                && self.ops_within(op).all(|inner| is_inert(inner) || self.only_steers(inner));
            if is_dead {
                self.used_values(op).for_each(|value| uses[value.index()] -= 1);
                self.erase(op);
            }
            is_dead
        });
        ops
    }
}
