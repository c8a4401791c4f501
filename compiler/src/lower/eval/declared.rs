//! Ops that were declared on a `fn`: a call of one, and its body as a function by itself.

use super::value::Value;
use super::{Evaluator, Flow, Stop};
use crate::lower::code::{Helper, Kind, Operand, Slot};
use crate::register::Register;
use crate::syntax::{OpFunction, Outcome};
use std::mem::take;

impl Evaluator {
    pub(super) fn declared(&mut self, function: &OpFunction, arguments: &[Value]) -> Flow<Value> {
        if !self.settings.op_policy.keeps(function.descriptor, &self.settings.target) {
            return self.inline_body(function, arguments);
        }
        self.reports_of(function, arguments)?;
        let slots = arguments.iter().map(|value| self.operand(value).map(Slot::Value)).collect::<Flow<_>>()?;
        let operands = self.code.instruction_with_results(function.descriptor, slots, registers(function.results));
        let mut results = function.results.iter().zip(operands).map(|(&form, result)| self.unpack(form, result));
        Ok(if function.gives_tuple { Value::tuple(results) } else { results.next().unwrap_or_default() })
    }

    /// An op means the same in every kernel, so its body takes no shortcut of `fast_math`.
    fn inline_body(&mut self, function: &OpFunction, arguments: &[Value]) -> Flow<Value> {
        let was_fast_math = take(&mut self.settings.is_fast_math);
        let outcome = self.call_function((function.body)(), arguments.to_vec());
        self.settings.is_fast_math = was_fast_math;
        outcome
    }

    /// Runs the body for its panics and prints alone, so that they happen whatever becomes of the op.
    fn reports_of(&mut self, function: &OpFunction, arguments: &[Value]) -> Flow<()> {
        let op_policy = take(&mut self.settings.op_policy);
        let cells = self.store.cells.clone();
        let at = self.code.at;
        let first = self.code.next_node();
        let knowledge = self.code.knowledge();
        let len = self.code.statements.len();
        let outcome = self.inline_body(function, arguments);
        // This checks that a `usize` among them fits the op.
        let outcome = outcome.and_then(|result| self.results_of(function, &result));
        (self.settings.op_policy, self.code.at) = (op_policy, at);
        // Pruning would leave the body's loops and effects.
        if outcome.is_ok() && !self.code.reports_since(first) {
            self.code.statements.truncate(len);
            self.code.forget_since(knowledge);
            self.store.cells = cells;
        }
        outcome.map(drop)
    }

    fn results_of(&mut self, function: &OpFunction, result: &Value) -> Flow<Vec<Operand>> {
        let values = if function.gives_tuple { result.parts() } else { std::slice::from_ref(result) };
        values.iter().map(|value| self.operand(value)).collect()
    }

    /// Makes the body the last helper. It takes the op's arguments and gives its results.
    pub(super) fn body_alone(&mut self, function: &OpFunction) -> Flow<()> {
        let parameters = registers(function.arguments);
        let results = registers(function.results);
        let mut arguments = Vec::new();
        for (index, (&form, &register)) in function.arguments.iter().zip(&parameters).enumerate() {
            let parameter = Operand::Node(self.code.emit(Kind::Parameter(index), &[], register));
            arguments.push(self.unpack(form, parameter));
        }
        match self.call_function((function.body)(), arguments).and_then(|result| self.results_of(function, &result)) {
            Ok(result) => {
                self.code.emit(Kind::Finish, &[vec![Operand::TRUE], result].concat(), Register::Bool);
            }
            Err(Stop::Diverged) => {}
            Err(error) => return Err(error),
        }
        let name = function.descriptor.name;
        let code = take(&mut self.code);
        self.helpers.functions.push(Helper { name, parameters, results, code });
        Ok(())
    }
}

fn registers(forms: &[Outcome]) -> Vec<Register> {
    forms.iter().filter_map(|&form| Register::holding(form)).collect()
}
