//! A short function of the library is evaluated once for each shape of its arguments, and its ops are then replayed.
//!
//! One operator of glam is hundreds of expressions and a few ops, and a kernel has many calls of few such functions.

use super::Evaluator;
use super::call::Body;
use super::referent::Root;
use super::spill::{MOST_SCALARS_IN_REGISTERS, scalars_in};
use super::value::{Form, Value};
use crate::FloatMode;
use crate::lower::code::{Operand, Recording};
use crate::register::Register;
use crate::syntax::tree::Routine;
use crate::syntax::{self, Facts, ScalarType};
use hashbrown::HashMap;
use spirula_ops::gl;
use std::mem::{Discriminant, discriminant, replace, take};
use std::rc::Rc;

/// A longer function may have to become a helper.
const MOST_OPS: usize = 128;

/// Two `Mat4`s have fewer parts than this.
const MOST_PARTS: usize = 96;

/// A part of a value, as far as evaluating can tell. One instance of a function may serve several types.
#[derive(PartialEq, Eq, Hash)]
enum Part {
    Absent,
    Composite(Discriminant<Form>, usize),
    Shaped(*const syntax::Shape),
    Constant(ScalarType, Operand),
    Varying(ScalarType),
}

struct Recorded {
    ops: Recording,
    result: Value,
}

/// What becomes of the floats among a function's arguments that are constants.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Floats {
    /// They are folded in each replay, so one recording serves all.
    Passed,
    /// They are recorded, and may settle a branch that would otherwise be there.
    Kept,
}

impl Floats {
    fn keeps(self, operand: Operand) -> bool {
        matches!(operand, Operand::Constant(register, _) if self == Self::Kept || !matches!(register, Register::F32 | Register::F64))
    }
}

type Function = (*const Routine, *const Facts, FloatMode, Floats);

/// Those of each function, by its arguments. A function that once did more than compute has none.
#[derive(Default)]
pub struct Recordings(HashMap<Function, Option<ByArguments>>);

type ByArguments = HashMap<Vec<Part>, Rc<Recorded>>;

/// Arguments that lead to nothing else.
#[derive(Default)]
struct Shape {
    parts: Vec<Part>,
    varying: Vec<Operand>,
    has_array: bool,
    has_integer: bool,
}

/// Whether `value` is whole in itself, and its parts too.
fn is_data(value: &Value) -> bool {
    match value {
        _ if value.with_destructor().is_some() => false,
        Value::Absent | Value::Composite(Form::Tuple | Form::Array | Form::Shaped(_), _) => true,
        Value::Scalar(scalar) => Register::of(scalar.ty).is_scalar() || scalar.operand.bits().is_some(),
        Value::Composite(Form::Reference(paths), _) => {
            matches!(&paths[..], [path] if matches!(path.root, Root::Own { table: None, .. }) && path.object.is_none())
        }
        _ => false,
    }
}

impl Evaluator {
    /// The result of a call, unless it has to be evaluated.
    pub(super) fn replayed(&mut self, body: &Body, arguments: &[Value]) -> Option<Value> {
        // Contraction looks at the ops that give an argument, and the others change what a function becomes.
        if self.settings.floats == FloatMode::Contract || self.settings.holds_bits_as_sizes || self.control.must_unroll
        {
            return None;
        }
        arguments.iter().all(is_data).then_some(())?;
        self.replayed_with(body, arguments, Floats::Passed)
            .or_else(|| self.replayed_with(body, arguments, Floats::Kept))
    }

    fn replayed_with(&mut self, body: &Body, arguments: &[Value], floats: Floats) -> Option<Value> {
        let function = (Rc::as_ptr(&body.routine), body.instance.id, self.settings.floats, floats);
        self.recordings.0.entry(function).or_insert_with(|| Some(HashMap::new())).as_ref()?;
        let mut shape = Shape::default();
        arguments.iter().try_for_each(|argument| self.add_to(&mut shape, argument, floats))?;
        // An integer may index the array, and what becomes of that depends on where both come from.
        if shape.has_array && shape.has_integer {
            return None;
        }
        let recorded = match self.recordings.0[&function].as_ref()?.get(&shape.parts) {
            Some(recorded) => recorded.clone(),
            // With no such constant, this would fail as the other has.
            None if floats == Floats::Kept
                && !shape.parts.iter().any(|it| matches!(it, Part::Constant(ty, _) if ty.is_float())) =>
            {
                return None;
            }
            None => {
                let recorded = self.record(body, arguments, floats).map(Rc::new);
                let known = self.recordings.0.get_mut(&function)?;
                known.take_if(|_| recorded.is_none());
                known.as_mut()?.entry(shape.parts).or_insert(recorded?).clone()
            }
        };
        self.stack.expressions += recorded.ops.len();
        let value = recorded.ops.replay(&mut self.code, shape.varying);
        Some(recorded.result.map_scalars(|scalar| value(scalar.operand)))
    }

    fn add_to(&self, shape: &mut Shape, value: &Value, floats: Floats) -> Option<()> {
        if !is_data(value) || shape.parts.len() > MOST_PARTS {
            return None;
        }
        let part = match value {
            Value::Scalar(scalar) => match self.code.refine(scalar.operand) {
                constant if floats.keeps(constant) => Part::Constant(scalar.ty, constant),
                // A division looks for this, to take the inverse root.
                root if self.code.operands_of::<gl::Sqrt, 1>(root).is_some() => return None,
                size if self.code.register(size) == Register::Size => return None,
                operand => {
                    shape.varying.push(operand);
                    shape.has_integer |= !scalar.ty.is_float();
                    Part::Varying(scalar.ty)
                }
            },
            Value::Composite(Form::Shaped(shape), _) => Part::Shaped(*shape),
            // A large array is known by its address, which a replay would change.
            Value::Composite(Form::Array, _) if scalars_in(value) > MOST_SCALARS_IN_REGISTERS => return None,
            Value::Composite(form, parts) => {
                shape.has_array |= matches!(form, Form::Array);
                Part::Composite(discriminant(form), parts.len())
            }
            _ => Part::Absent,
        };
        shape.parts.push(part);
        value.parts().iter().try_for_each(|part| self.add_to(shape, part, floats))
    }

    /// An error is left for the call itself to find.
    fn record(&mut self, body: &Body, arguments: &[Value], floats: Floats) -> Option<Recorded> {
        let caller = take(&mut self.code);
        self.code.at = caller.at;
        let parameter = |argument: &Value| {
            argument.map_scalars(|scalar| match caller.refine(scalar.operand) {
                constant if floats.keeps(constant) => constant,
                operand => Operand::Node(self.code.variable(caller.register(operand))),
            })
        };
        let parameters = arguments.iter().map(parameter).collect();
        let cells = take(&mut self.store.cells);
        let control = take(&mut self.control);
        let first_frame = replace(&mut self.store.spills.first_frame, self.stack.frames.len());
        let result = self.inline(body.clone(), parameters);
        self.store.spills.first_frame = first_frame;
        self.control = control;
        self.store.cells = cells;
        let code = replace(&mut self.code, caller);
        let result = result.ok().filter(|result| !result.contains(&|part| !is_data(part)))?;
        let mut results = Vec::new();
        result.map_scalars(|scalar| *results.push_mut(scalar.operand));
        Recording::of(code, &results).filter(|ops| ops.len() <= MOST_OPS).map(|ops| Recorded { ops, result })
    }
}
