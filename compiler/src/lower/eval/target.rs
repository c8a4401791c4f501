//! The two things in lowering that depend on the target: `target_switch!` and `#[requires]`.

use super::value::Value;
use super::{Evaluator, Flow, Stop};
use crate::lower::code::SourcePosition;
use crate::syntax::tree::{Expr, FactId};
use crate::syntax::{Fact, Needs, write_undecided};
use spirula_runtime::__private::{Formula, Sentence};
use spirula_runtime::{CapabilitySet, Error, SourceLocation};

const WHOSE: &[&str] = &["the target"];

impl Evaluator {
    /// Lowers the best arm alone, so the others demand nothing.
    pub(super) fn target_switch(&mut self, sets: FactId, arms: &[Expr]) -> Flow<Value> {
        let Fact::Arms(sets) = self.stack.fact(sets) else { return self.mismatch() };
        match Formula::best(sets, &self.settings.target) {
            Ok(best) => self.expr(&arms[best]),
            Err(why) => {
                let mut message = Sentence::new();
                write_undecided(why, sets, WHOSE, &mut message);
                let any = Formula::Any(sets);
                self.unsupported(&message, (!any.holds_on(&self.settings.target)).then_some(any))
            }
        }
    }

    pub(super) fn require(&self, needs: &Needs) -> Flow<()> {
        if needs.set.holds_on(&self.settings.target) {
            return Ok(());
        }
        let mut message = Sentence::new();
        needs.write_lack(&self.settings.target, WHOSE, &mut message);
        self.unsupported(&message, Some(needs.set))
    }

    fn unsupported<T>(&self, message: &Sentence, needs: Option<Formula>) -> Flow<T> {
        let SourcePosition { file, line, column } = self.code.at;
        let location = (line > 0).then(|| SourceLocation { file: file.to_owned(), line, column });
        Err(Stop::Error(Box::new(Error::lack(message.as_str(), needs.map(CapabilitySet::written), location))))
    }
}
