//! Any declared op, from the values of a call's arguments.

use super::sizes::is_size;
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::lower::code::{Operand, Slot};
use crate::register::Register;
use crate::syntax::{Outcome, ScalarType};
use spirula_runtime::ir::{Kind, OpDescriptor, traits};

/// An op whose slots are being filled.
struct Filling {
    op: &'static OpDescriptor,
    /// The name of the argument that is next.
    argument: &'static str,
    slots: Vec<Slot>,
}

impl Evaluator {
    /// `arguments` are in the order of the op's own. One tuple stands for its fields.
    pub(super) fn emit(&mut self, op: &'static OpDescriptor, outcome: Outcome, arguments: &[Value]) -> Flow<Value> {
        let arguments = match arguments {
            [Value::Composite(Form::Tuple, fields)] => fields,
            _ => arguments,
        };
        // A hint is not worth the panic for a `usize` that the op can't take.
        if let (spirula_ops::Expect::KIND, [size @ Value::Scalar(Scalar { ty, .. }), _]) = (op.kind, arguments)
            && is_size(*ty)
        {
            return Ok(size.clone());
        }
        let mut rest = arguments;
        let mut filling = Filling { op, argument: "", slots: Vec::new() };
        for argument in op.arguments {
            filling.argument = argument.name;
            self.fill(&mut filling, &argument.kind, &mut rest)?;
        }
        if op.kind == crate::dialect::graphics::Discard::KIND {
            return self.unreachable();
        }
        let register = Register::holding(outcome);
        if !rest.is_empty() || op.results.len() != register.iter().len() || op.has(traits::Terminator) {
            return self.fail(format!("the arguments and result of this call are not those of `{}`", op.name));
        }
        let result = self.code.instruction(op, filling.slots, register);
        if let (spirula_ops::AssumeTrue::KIND, [Value::Scalar(condition)]) = (op.kind, arguments) {
            self.assume(condition.operand, true);
        }
        Ok(self.unpack(outcome, result))
    }

    /// The value of the Rust type `outcome` that `result` holds.
    pub(super) fn unpack(&mut self, outcome: Outcome, result: Operand) -> Value {
        match outcome {
            Outcome::Nothing => Value::unit(),
            Outcome::Scalar(ty) => self.narrowed(ty, result),
            Outcome::Vector { lane, lanes, shape } => {
                let lanes = (0..lanes).map(|index| {
                    let operand = self.code.lane(result, index, Register::of(lane.in_memory()));
                    self.narrowed(lane, operand)
                });
                match shape {
                    Some(shape) => Value::variant(shape, 0, lanes),
                    None => Value::Composite(Form::Array, lanes.collect()),
                }
            }
        }
    }

    /// An op computes on whole registers, so a narrow result may have bits to lose.
    fn narrowed(&mut self, ty: ScalarType, operand: Operand) -> Value {
        let whole = if Register::of(ty) == Register::I32 { ScalarType::U32 } else { ty.in_memory() };
        self.code.cast(Scalar { ty: whole, operand }, ty).into()
    }

    fn fill(&mut self, filling: &mut Filling, kind: &Kind, rest: &mut &[Value]) -> Flow<()> {
        match kind {
            Kind::Tuple(kinds) => return kinds.iter().try_for_each(|kind| self.fill(filling, kind, rest)),
            Kind::Optional(item) | Kind::Variadic(item) => {
                // A tuple holds all of the items. Without one, they are all that is left.
                let mut own: &[Value];
                let items = if let [Value::Composite(Form::Tuple, fields), after @ ..] = *rest {
                    (own, *rest) = (fields, after);
                    &mut own
                } else {
                    rest
                };
                let mut room = if matches!(kind, Kind::Optional(_)) { 0..1 } else { 0..usize::MAX };
                while !items.is_empty() && room.next().is_some() {
                    self.fill(filling, item, items)?;
                }
                filling.slots.push(Slot::End);
                return Ok(());
            }
            _ => {}
        }
        let Some(value) = rest.split_off_first() else { return self.misfit(filling, "given") };
        match (kind, value) {
            (Kind::Value(_), _) => {
                let operand = self.operand(value)?;
                filling.slots.push(Slot::Value(operand));
            }
            (Kind::Word | Kind::Flag | Kind::Float, _) => {
                filling.slots.push(Slot::Word(self.attribute(filling, value)? as u32));
            }
            (Kind::Wide, _) => {
                let bits = self.attribute(filling, value)?;
                filling.slots.extend([bits as u32, (bits >> 32) as u32].map(Slot::Word));
            }
            (Kind::EnumId(_), _) => {
                filling.slots.push(Slot::Value(Operand::word(self.attribute(filling, value)? as u32)));
            }
            (Kind::Enum(of), _) => {
                let word = self.attribute(filling, value)? as u32;
                if of.cases_in(word).map(|case| case.word).reduce(|all, bit| all | bit) != Some(word) {
                    return self.misfit(filling, &format!("a `{}`", of.name));
                }
                filling.slots.push(Slot::Word(word));
                for parameter in of.cases_in(word).flat_map(|case| case.parameters) {
                    self.fill(filling, parameter, rest)?;
                }
            }
            (Kind::String, Value::Composite(Form::Text(text), _)) => filling.slots.push(Slot::Text(text.clone())),
            _ => return self.misfit(filling, "a value, a number, an enum or a string literal"),
        }
        Ok(())
    }

    fn misfit<T>(&self, filling: &Filling, wanted: &str) -> Flow<T> {
        self.fail(format!("the `{}` of `{}` must be {wanted}", filling.argument, filling.op.name))
    }

    fn attribute(&self, filling: &Filling, value: &Value) -> Flow<u64> {
        self.scalar(value)?.operand.bits().map_or_else(|| self.misfit(filling, "a constant"), Ok)
    }

    pub(super) fn operand(&mut self, value: &Value) -> Flow<Operand> {
        let lanes = match value {
            Value::Composite(Form::Shaped(shape), parts) if shape.has_lanes => parts[1].parts(),
            Value::Composite(Form::Array, lanes) if (2..=4).contains(&lanes.len()) => lanes,
            _ => return self.scalar(value).and_then(|scalar| self.op_operand(scalar)),
        };
        let lanes: Vec<Operand> = lanes.iter().map(|lane| self.operand(lane)).collect::<Flow<_>>()?;
        Ok(self.code.vector(&lanes))
    }
}
