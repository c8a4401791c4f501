//! A `fn` under `#[op]`: whether a call is the op or the body, and the body as a function by itself.

use super::emit::{Draft, Given};
use super::op_values::{case_of, lanes_of};
use super::scalar::Division;
use super::value::Value;
use super::{Evaluator, Flow, Stop};
use crate::FloatMode;
use crate::dialect::UsesLaunch;
use crate::lower::BodyInstance;
use crate::lower::code::{Helper, Kind, Operand};
use crate::lower::probe::Probe;
use crate::register::{Register, Widths};
use crate::syntax::{Function, OpFunction, OpOrigin, OpParameter, Outcome, ScalarType};
use spirula_ops as spirv;
use spirula_runtime::ir::{Encoding, OpDescriptor};
use std::mem::take;

impl Evaluator {
    pub(super) fn declared(&mut self, function: &'static OpFunction, arguments: &[Value]) -> Flow<Value> {
        let op = function.descriptor;
        match (function.origin, arguments) {
            (OpOrigin::Library, [first, rest @ ..]) if first.is_reference() => {
                return self.emit_at(op, function.results, first, rest);
            }
            (OpOrigin::Library, _) => return self.emit(op, function.results, arguments),
            _ if op.has(UsesLaunch) => return self.emit(op, function.results, arguments),
            _ => self.check_signature(function)?,
        }
        if let Some(body) = function.body.filter(|_| !self.settings.op_policy.keeps(function)) {
            self.calls.has_unchecked_rules |= op.has_rules();
            return self.inline_body(body, arguments);
        }
        self.on_resources(function.parameters, arguments, &[], &|this, given| match (given, function.body) {
            (Some(given), _) => this.op_or_body(function, arguments, given),
            (None, Some(body)) => this.inline_body(body, arguments),
            (None, None) => this.fail(format!(
                "`{}` can point only into a buffer or workgroup memory that holds just this type of number",
                op.name
            )),
        })
    }

    /// What the build can't tell.
    fn check_signature(&self, function: &OpFunction) -> Flow<()> {
        let op = function.descriptor;
        if op.standard.is_some()
            && let Some(message) = function.lack_of_unsafe(op.standard_op().unwrap_or(op))
        {
            return self.fail(message.as_str());
        }
        let is_generic = op.arguments.last().is_some_and(|it| it.name == "body");
        // Only the op's own function knows its panics, and its instances.
        if function.origin == OpOrigin::Existing && op.expand.is_some() && (function.body.is_none() || is_generic) {
            return self
                .fail(format!("`{}` is declared on a `fn`; call that in place of `{}`", op.name, function.name));
        }
        let is_only_its_body = op.encoding == Encoding::None && function.body.is_some();
        let is_char = |&(Outcome::Scalar(ty) | Outcome::Vector { lane: ty, .. }): &Outcome| ty == ScalarType::Char;
        if function.results.iter().any(is_char) && !is_only_its_body && !function.is_unsafe {
            return self.fail(format!("`{}` may give bits that are no `char`; return `u32`", function.name));
        }
        let is_wide = |&(Outcome::Scalar(ty) | Outcome::Vector { lane: ty, .. }): &Outcome| ty.is_wide();
        let takes_wide = function.parameters.iter().any(|it| matches!(it, OpParameter::Value(value) if is_wide(value)));
        if takes_wide || function.results.iter().any(is_wide) {
            return self.fail(format!("`{}` can't take or give 128 bits, which no type of SPIR-V has", function.name));
        }
        Ok(())
    }

    fn op_or_body(&mut self, function: &'static OpFunction, arguments: &[Value], given: &[Given]) -> Flow<Value> {
        let has_op = self.target_has(function, given)?;
        if let Some(body) = function.body {
            if !has_op {
                return self.inline_body(body, arguments);
            }
            // Such a body would change memory a second time.
            if !function.parameters.iter().any(|parameter| parameter.is_resource()) {
                self.reports_of(function, body, arguments)?;
            }
        }
        self.check_divisions(function.descriptor, arguments)?;
        let draft = self.draft_call(function, given)?;
        let mut results = self.finish(draft, function.results);
        Ok(if function.gives_tuple { Value::tuple(results) } else { results.remove(0) })
    }

    fn check_divisions(&mut self, op: &'static OpDescriptor, arguments: &[Value]) -> Flow<()> {
        let kind = op.standard_op().unwrap_or(op).kind;
        let is_signed = matches!(kind, spirv::SDiv::KIND | spirv::SRem::KIND | spirv::SMod::KIND);
        let wants_remainder = matches!(kind, spirv::UMod::KIND | spirv::SRem::KIND | spirv::SMod::KIND);
        if !is_signed && !wants_remainder && kind != spirv::UDiv::KIND {
            return Ok(());
        }
        let [dividends, divisors] = arguments else { return Ok(()) };
        let [dividends, divisors] = [dividends, divisors].map(|it| lanes_of(it).unwrap_or(std::slice::from_ref(it)));
        for pair in dividends.iter().zip(divisors) {
            // The verifier refuses other types.
            if let (&Value::Scalar(dividend), &Value::Scalar(divisor)) = pair
                && [dividend.ty, divisor.ty].iter().all(|&ty| !ty.is_float() && ty != ScalarType::Bool)
            {
                self.check_division([dividend, divisor], Division { wants_remainder, is_signed })?;
            }
        }
        Ok(())
    }

    fn draft_call(&mut self, function: &'static OpFunction, given: &[Given]) -> Flow<Draft> {
        let op = function.descriptor;
        let constants = function.constants.iter().map(|it| Value::number(it.ty, it.value));
        let mut all: Vec<_> = given.iter().cloned().chain(constants.map(Given::Value)).collect();
        let has_instances = function.origin == OpOrigin::Own && op.encoding == Encoding::None;
        if has_instances && op.arguments.len() > all.len() {
            let index = self.instance(function, given)?;
            all.push(Given::Value(Value::number(ScalarType::U32, index as i128)));
        }
        self.draft(op, function.results, &all, Widths::Exact)
    }

    /// The index of the body that a call of a generic function has.
    fn instance(&mut self, function: &'static OpFunction, given: &[Given]) -> Flow<usize> {
        let mut attributes = Vec::new();
        for pair in function.parameters.iter().zip(given) {
            if let (OpParameter::Attribute(_) | OpParameter::Enum(_), Given::Value(value)) = pair {
                attributes.extend(self.literal(value)?);
            }
        }
        let instance = BodyInstance { function, attributes };
        let instances = &mut self.calls.instances;
        Ok(instances.iter().position(|known| *known == instance).unwrap_or_else(|| {
            instances.push(instance);
            instances.len() - 1
        }))
    }

    fn target_has(&mut self, function: &'static OpFunction, given: &[Given]) -> Flow<bool> {
        let knowledge = self.code.knowledge();
        let len = self.code.statements.len();
        let Draft { application, operands, results, .. } = &self.draft_call(function, given)?;
        let probe =
            Probe { application, operands, results, code: &self.code, in_workgroup: &self.settings.in_workgroup };
        let has_op = self.probes.ask(&probe, &self.settings.target, function.origin);
        // The draft has checks of its own, which the body doesn't need.
        self.code.statements.truncate(len);
        self.code.forget_since(knowledge);
        has_op.or_else(|mistake| self.fail(mistake))
    }

    /// An op means the same in every kernel, so its body takes no shortcut of `fast_math`.
    fn inline_body(&mut self, body: fn() -> Function, arguments: &[Value]) -> Flow<Value> {
        let floats = std::mem::replace(&mut self.settings.floats, FloatMode::Strict);
        let outcome = self.call_function(body(), arguments.to_vec());
        self.settings.floats = floats;
        outcome
    }

    /// Runs the body for its panics and prints alone, so that they happen whatever becomes of the op.
    fn reports_of(&mut self, function: &OpFunction, body: fn() -> Function, arguments: &[Value]) -> Flow<()> {
        let op_policy = take(&mut self.settings.op_policy);
        let had_unchecked_rules = self.calls.has_unchecked_rules;
        let cells = self.store.cells.clone();
        let at = self.code.at;
        let first = self.code.next_node();
        let knowledge = self.code.knowledge();
        let len = self.code.statements.len();
        let outcome = self.inline_body(body, arguments);
        // This checks that a `usize` among them fits the op.
        let outcome = outcome.and_then(|result| self.results_of(function, &result));
        self.settings.op_policy = op_policy;
        self.calls.has_unchecked_rules = had_unchecked_rules;
        self.code.at = at;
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
        values.iter().map(|value| self.operand(value, Widths::Exact)).collect()
    }

    /// Makes the body the last helper. It takes the op's values and gives its results.
    pub(super) fn body_alone(&mut self, BodyInstance { function, attributes }: &BodyInstance) -> Flow<()> {
        let name = function.descriptor.name;
        let mut attributes = attributes.iter().copied();
        let mut parameters = Vec::new();
        let mut arguments = Vec::new();
        for &passing in function.parameters {
            let argument = match passing {
                OpParameter::Value(outcome) => {
                    let register = Register::holding(outcome, Widths::Exact);
                    let parameter = Operand::Node(self.code.emit(Kind::Parameter(parameters.len()), &[], register));
                    parameters.push(register);
                    Some(self.unpack(outcome, parameter, Widths::Exact))
                }
                OpParameter::Attribute(ty) => attributes.next().map(|bits| Value::number(ty, bits.into())),
                OpParameter::Enum(shape) => attributes.next().and_then(|word| case_of(shape, word)),
                _ => None,
            };
            let message =
                || format!("the body of `{name}` can't have these arguments outside a kernel; lower it in a pass");
            arguments.push(argument.map_or_else(|| self.fail(message()), Ok)?);
        }
        let Some(body) = function.body else { return self.mismatch() };
        match self.call_function(body(), arguments).and_then(|result| self.results_of(function, &result)) {
            Ok(result) => {
                self.code.emit(Kind::Finish, &[vec![Operand::TRUE], result].concat(), Register::Bool);
            }
            Err(Stop::Diverged) => {}
            Err(error) => return Err(error),
        }
        let results = function.results.iter().map(|&result| Register::holding(result, Widths::Exact)).collect();
        let code = take(&mut self.code);
        self.helpers.functions.push(Helper { name, parameters, results, code });
        Ok(())
    }
}
