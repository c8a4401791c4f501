//! A large function or closure that is called from many places becomes a helper, so that the module grows with the source and
//! not with the tree of calls.
//!
//! A helper takes the scalars of its arguments, and serves all calls whose arguments have one structure. What a `&mut`
//! leads to is passed in and handed back, which no one can tell, since the borrow is exclusive. A closure's captures are passed
//! as further references.

use super::call::Body;
use super::place::Place;
use super::referent::{Referent, Root};
use super::stack::CallSite;
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow, Stop};
use crate::FloatMode;
use crate::lower::code::{Code, Helper, Kind, Operand, SourcePosition};
use crate::register::Register;
use crate::syntax::Facts;
use crate::syntax::tree::Routine;
use hashbrown::HashMap;
use std::mem::{replace, take};
use std::rc::Rc;

/// A function is inlined, and so fitted to its arguments, until its copies have this many ops.
const MOST_COPIED: usize = 1000;

/// A user's function or closure that can't become a helper is inlined in this many places at most.
pub const MOST_COPIES: usize = 16_384;

/// A call and the test after it cost about this many ops, beside one for each scalar that is passed.
const COST_OF_A_CALL: usize = 16;

/// A smaller function of the library is always inlined.
const LEAST_LIBRARY_HELPER: usize = 40;

/// SPIR-V allows a function no more parameters.
const MOST_PARAMETERS: usize = 255;

/// Which functions may become helpers.
#[derive(Clone, Copy, PartialEq)]
pub enum Outlining {
    Any,
    /// Only those that do nothing but compute.
    Plain,
}

pub struct Helpers {
    outlining: Outlining,
    pub functions: Vec<Helper>,
    /// Whether the last error was for an attribute that is no constant, as it may be once its function is inlined.
    pub lacks_constant: bool,
    known: HashMap<Callable, History>,
}

impl Helpers {
    pub fn new(outlining: Outlining) -> Self {
        Self { outlining, functions: Vec::new(), lacks_constant: false, known: HashMap::new() }
    }
}

/// An instantiation of a function, whose calls can share a helper.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Callable {
    routine: *const Routine,
    facts: *const Facts,
    /// With `#[track_caller]`, the place that its panics have, since a helper has only one.
    caller: Option<SourcePosition>,
}

/// What is known of a [`Callable`].
#[derive(Default)]
struct History {
    /// The ops of each inlined copy. A copy stays one when a loop around it is lowered again.
    copies: HashMap<CallSite, usize>,
    copied: usize,
    outlined: Vec<Outlined>,
}

/// A helper for arguments of one structure.
#[derive(Clone)]
struct Outlined {
    inputs: Value,
    floats: FloatMode,
    /// The index of the helper and the structure of its outputs, unless those hold a reference.
    helper: Option<(usize, Value)>,
}

impl Evaluator {
    pub(super) fn inline_or_call(&mut self, body: Body, arguments: Vec<Value>) -> Flow<Value> {
        let is_library = body.instance.source.is_library;
        if is_library && body.closure.is_some() {
            return self.inline(body, arguments);
        }
        if is_library && let Some(value) = self.replayed(&body, &arguments) {
            return Ok(value);
        }
        let key = self.callable(&body);
        let path = self.stack.site_of(&body.routine);
        let may_be_helper = !is_library || self.settings.floats != FloatMode::Fast && are_varying_floats(&arguments);
        let History { copies, copied, .. } = self.helpers.known.entry(key).or_default();
        let count = copies.len();
        if *copied > MOST_COPIED && !copies.contains_key(&path) && may_be_helper {
            let size = *copied / count;
            if (!is_library || size >= LEAST_LIBRARY_HELPER)
                && let Some(value) = self.call_helper(&body, &arguments, size)?
            {
                return Ok(value);
            }
        }
        if count >= MOST_COPIES && !is_library {
            return self.fail(format!(
                "this call would be inlined in more than {MOST_COPIES} places; turn repeated calls into a loop"
            ));
        }
        let first = self.code.next_node();
        let outcome = self.inline(body, arguments);
        let size = self.code.nodes_since(first);
        let history = self.helpers.known.entry(key).or_default();
        history.copied = history.copied + size - history.copies.insert(path, size).unwrap_or(0);
        outcome
    }

    fn callable(&self, body: &Body) -> Callable {
        let caller = body.instance.tracks_caller_in(body.closure.as_deref()).then_some(self.code.at);
        Callable { routine: Rc::as_ptr(&body.routine), facts: body.instance.id, caller }
    }

    fn call_helper(&mut self, body: &Body, arguments: &[Value], size: usize) -> Flow<Option<Value>> {
        let captured: Vec<Value> = body.captured.iter().map(|place| self.refer_to(place.clone())).collect();
        let arguments = Value::tuple(arguments.iter().cloned().chain(captured));
        // The helper's first cells hold what the arguments borrow, and what that borrows in turn.
        let mut borrowed = Vec::new();
        let mut contents = Vec::new();
        let passed = rehomed(&arguments, &mut borrowed);
        let mut is_tangled = self.needs_inlining(&arguments);
        while let Some(referent) = borrowed.get(contents.len()).cloned() {
            let is_shared = borrowed[..contents.len()].iter().any(|other| other.path.overlaps(&referent.path));
            is_tangled |= !referent.path.view.is_plain();
            if is_tangled || is_shared || self.is_in_spilled_variable(&referent) || borrowed.len() > MOST_PARAMETERS {
                return Ok(None);
            }
            let content = self.load(&referent)?;
            is_tangled = self.needs_inlining(&content);
            contents.push(rehomed(&content, &mut borrowed));
        }
        let inputs = Value::tuple([passed, Value::tuple(contents)]);
        let operands = parts(&mut self.code, &inputs);
        if is_tangled || operands.len() > MOST_PARAMETERS || size < COST_OF_A_CALL + operands.len() {
            return Ok(None);
        }

        let key = self.callable(body);
        let floats = self.settings.floats;
        let fits = |known: &&Outlined| known.floats == floats && is_like(&known.inputs, &inputs);
        let known = self.helpers.known[&key].outlined.iter().find(fits).cloned();
        let outlined = match known {
            Some(outlined) => outlined,
            None => {
                let outlined = Outlined { helper: self.define_helper(body, &inputs)?, inputs, floats };
                self.helpers.known.entry(key).or_default().outlined.push(outlined.clone());
                outlined
            }
        };
        let Some((helper, outputs)) = outlined.helper else { return Ok(None) };
        let call = Operand::Node(self.code.emit(Kind::Call(helper), &operands, Register::Bool));
        let mut results = 0..;
        let mut next = |register| {
            self.code.assemble(register, |code, part| {
                Operand::Node(code.emit(Kind::Returned(results.next().unwrap_or(0)), &[call], part))
            })
        };
        let goes_on = next(Register::Bool);
        let outputs = outputs.map_scalars(|scalar| next(Register::of(scalar.ty)));
        self.branch(goes_on, |_| Ok(Value::Absent), Self::unreachable)?;
        let changed =
            borrowed.into_iter().zip(outputs.parts()[1].parts()).filter(|(_, it)| !matches!(it, Value::Absent));
        for (referent, content) in changed {
            self.write(&Place::from(referent), content.clone())?;
        }
        Ok(Some(outputs.parts()[0].clone()))
    }

    /// Whether a reference in `value` is chosen at run time, or has a length that must stay a constant.
    fn needs_inlining(&self, value: &Value) -> bool {
        let is_special = |part: &Value| {
            matches!(part, Value::Composite(Form::LoopBody(..), _))
                || Referent::all_of(part).count() > 1
                || Referent::all_of(part).any(|referent| referent.path.object.is_some())
                || Referent::all_of(part).any(|referent| self.partial_len(&referent.into()).is_some())
        };
        value.contains(&is_special)
    }

    fn define_helper(&mut self, body: &Body, inputs: &Value) -> Flow<Option<(usize, Value)>> {
        let at = self.code.at;
        let caller = (take(&mut self.code), take(&mut self.store.cells), take(&mut self.control.targets));
        self.code.at = at;
        let mut parameters = Vec::new();
        let inputs = inputs.map_scalars(|scalar| {
            self.code.assemble(Register::of(scalar.ty), |code, part| {
                parameters.push(part);
                Operand::Node(code.emit(Kind::Parameter(parameters.len() - 1), &[], part))
            })
        });
        self.store.cells = inputs.parts()[1].parts().iter().cloned().collect();
        let first_frame = replace(&mut self.store.spills.first_frame, self.stack.frames.len());
        let passed = inputs.parts()[0].parts();
        let (arguments, captured) = passed.split_at(passed.len() - body.captured.len());
        let captured = captured.iter().map(|reference| self.dereference(reference)).collect::<Flow<_>>();
        let result = captured.and_then(|captured| self.inline(Body { captured, ..body.clone() }, arguments.to_vec()));
        let mut code = replace(&mut self.code, caller.0);
        let contents = replace(&mut self.store.cells, caller.1);
        (self.control.targets, self.store.spills.first_frame) = (caller.2, first_frame);
        // What a loop changes was learnt for the helper's cells, which are not the caller's.
        self.control.changes.clear();
        let if_changed = |(new, old): (Value, &Value)| if new.is_identical(old) { Value::Absent } else { new };
        let contents = contents.iter().cloned().zip(inputs.parts()[1].parts()).map(if_changed);
        let outputs = match result {
            Ok(result) => Value::tuple([result, Value::tuple(contents)]),
            Err(Stop::Diverged) => return Ok(None),
            Err(_) if take(&mut self.helpers.lacks_constant) => return Ok(None),
            Err(error) => return Err(error),
        };
        if holds_reference(&outputs) || self.helpers.outlining == Outlining::Plain && !code.is_plain() {
            return Ok(None);
        }
        let operands = [vec![Operand::TRUE], parts(&mut code, &outputs)].concat();
        let results = operands[1..].iter().map(|&operand| code.register(operand)).collect();
        code.emit(Kind::Finish, &operands, Register::Bool);
        self.helpers.functions.push(Helper { name: body.instance.source.name, parameters, results, code });
        Ok(Some((self.helpers.functions.len() - 1, outputs)))
    }
}

/// Of the library, only the long functions of floats become helpers. They can't panic, so no caller's line is lost.
fn are_varying_floats(arguments: &[Value]) -> bool {
    let is_float = |value: &Value| matches!(value, Value::Scalar(scalar) if scalar.ty.is_float());
    let varies = |value: &Value| matches!(value, Value::Scalar(scalar) if scalar.operand.bits().is_none());
    arguments.iter().all(is_float) && arguments.iter().any(varies)
}

/// `value`, where each reference to a variable leads to a cell of the helper's, whose origin is added to `borrowed`.
fn rehomed(value: &Value, borrowed: &mut Vec<Referent>) -> Value {
    value.replace(&mut |part| {
        let [referent] = <[Referent; 1]>::try_from(Referent::all_of(part).collect::<Vec<_>>()).ok()?;
        referent.cell()?;
        borrowed.push(Referent { window: None, ..referent.clone() });
        Some(
            Referent { window: referent.window, ..Referent::new(Root::Cell(borrowed.len() - 1), Value::Absent) }
                .into_reference(),
        )
    })
}

fn holds_reference(value: &Value) -> bool {
    value.contains(&|part| part.is_reference() || matches!(part, Value::Composite(Form::LoopBody(..), _)))
}

/// What is passed for `value`.
fn parts(code: &mut Code, value: &Value) -> Vec<Operand> {
    let mut operands = Vec::new();
    value.map_scalars(|Scalar { operand, .. }| {
        operands.extend(code.parts(operand));
        operand
    });
    operands
}

/// Whether two values differ in their scalars alone.
fn is_like(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Scalar(left), Value::Scalar(right)) => left.ty == right.ty,
        (Value::Composite(form, left), Value::Composite(other, right)) => {
            form.agrees_with(other)
                && left.len() == right.len()
                && left.iter().zip(right.iter()).all(|(l, r)| is_like(l, r))
        }
        _ => left.is_identical(right),
    }
}
