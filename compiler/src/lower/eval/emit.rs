//! Any declared op, from the values of a call's arguments.

use super::sizes::is_size;
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::dialect::applications::{self, Application, Expose, HandleUse, Part};
use crate::dialect::{WorkgroupSize, graphics::Discard};
use crate::lower::code::{Operand, Slot};
use crate::register::{Register, Widths};
use crate::syntax::{Outcome, ScalarType};
use spirula_ops::{self as spirv, Scope};
use spirula_runtime::ir::{self, Group, Kind, NumberType, OpDescriptor, traits};

/// One argument of a call.
#[derive(Clone)]
pub enum Given {
    Value(Value),
    Pointer {
        scalar: ir::Scalar,
        buffer: Operand,
        position: Operand,
    },
    Handle(HandleUse),
    /// One of the stage's variables.
    Variable(usize),
}

/// An op with its arguments, before it is emitted.
pub struct Draft {
    pub application: Application,
    pub operands: Vec<Operand>,
    pub results: Vec<Register>,
    widths: Widths,
    /// The group that must reach it together.
    group: Option<Group>,
    /// The name of the argument that is being filled.
    argument: &'static str,
}

impl Draft {
    fn push(&mut self, operand: Operand) {
        self.application.parts.push(Part::Value);
        self.operands.push(operand);
    }

    /// Its slots, unless the passes must see a stand-in.
    fn slots(&self) -> Option<Vec<Slot>> {
        let mut operands = self.operands.iter().copied();
        let slot = |part: &Part| match part {
            Part::Value => operands.next().map(Slot::Value),
            Part::Word(word) => Some(Slot::Word(*word)),
            Part::Text(text) => Some(Slot::Text(text.as_str().into())),
            Part::End => Some(Slot::End),
            Part::Pointer(_) | Part::Handle(_) | Part::Variable(..) => None,
        };
        let op = self.application.op;
        let is_declared = self.group == op.effects().needs_whole()
            && (op.effects().is_convergent() || !applications::is_convergent(op));
        is_declared.then(|| self.application.parts.iter().map(slot).collect())?
    }
}

impl Evaluator {
    /// An op for the library.
    pub(super) fn emit(&mut self, op: &'static OpDescriptor, results: &[Outcome], arguments: &[Value]) -> Flow<Value> {
        match (op.kind, arguments) {
            // A hint is not worth the panic for a `usize` that the op can't take.
            (spirv::Expect::KIND, [size @ Value::Scalar(Scalar { ty, .. }), _]) if is_size(*ty) => {
                return Ok(size.clone());
            }
            (WorkgroupSize::KIND, [axis]) if self.settings.workgroup_size != [0; 3] => {
                let Some(axis) = self.literal(axis)? else { return self.mismatch() };
                return Ok(Value::number(ScalarType::U32, self.settings.workgroup_size[axis as usize].into()));
            }
            (Discard::KIND, _) => return self.unreachable(),
            _ => {}
        }
        let given: Vec<_> = arguments.iter().cloned().map(Given::Value).collect();
        let draft = self.draft(op, results, &given, Widths::Widened)?;
        let mut values = self.finish(draft, results);
        if let (spirv::AssumeTrue::KIND, [Value::Scalar(condition)]) = (op.kind, arguments) {
            self.assume(condition.operand, true);
        }
        Ok(if values.len() == 1 { values.remove(0) } else { Value::tuple(values) })
    }

    /// `arguments` are in the order of the op's own.
    pub(super) fn draft(
        &mut self,
        op: &'static OpDescriptor,
        results: &[Outcome],
        mut arguments: &[Given],
        widths: Widths,
    ) -> Flow<Draft> {
        let name = op.name;
        if op.has(traits::Terminator) || !op.regions.is_empty() {
            return self.fail(format!("a kernel can't call `{name}`, which ends a block or holds some"));
        }
        if op.result_list.is_some() {
            return self.fail(format!("a kernel can't call `{name}`, whose number of results varies"));
        }
        // Several results may be the members of a struct.
        if results.len() != op.results.len() && (op.results.len() != 1 || results.is_empty()) {
            let [declared, returned] = [op.results.len(), results.len()];
            return self.fail(format!("the number of results of `{name}` is {declared}, but this gives {returned}"));
        }
        let mut draft = Draft {
            application: Application { op, parts: Vec::new() },
            operands: Vec::new(),
            results: results.iter().map(|&result| self.result_register(result, widths)).collect(),
            widths,
            group: op.standard_op().and_then(|it| it.effects().needs_whole()).or(op.effects().needs_whole()),
            argument: "",
        };
        for argument in op.arguments {
            draft.argument = argument.name;
            self.fill(&mut draft, &argument.kind, &mut arguments)?;
        }
        if !arguments.is_empty() {
            let names: Vec<_> = op.arguments.iter().map(|argument| argument.name).collect();
            return self.fail(format!("this has too many arguments for `{name}({})`", names.join(", ")));
        }
        let is_scoped = |op: &OpDescriptor| op.arguments.first().is_some_and(|it| it.name == "execution_scope");
        let first = draft.operands.first().and_then(|scope| scope.bits());
        if op.standard_op().is_some_and(is_scoped) && first == Some(Scope::Workgroup.word().into()) {
            draft.group = Some(Group::Workgroup);
        }
        Ok(draft)
    }

    /// Emits the op, and gives its `results`.
    pub(super) fn finish(&mut self, draft: Draft, results: &[Outcome]) -> Vec<Value> {
        let mut op = draft.application.op;
        let slots = draft.slots().unwrap_or_else(|| {
            op = applications::stand_in(op, draft.group);
            for &buffer in &draft.operands {
                if self.code.register(buffer) == Register::Buffer {
                    self.code.instruction(Expose::DESCRIPTOR, vec![Slot::Value(buffer)], None);
                }
            }
            let index = Slot::Word(self.calls.applications.len() as u32);
            self.calls.applications.push(draft.application);
            std::iter::once(index).chain(draft.operands.iter().copied().map(Slot::Value)).collect()
        });
        let operands = self.code.instruction_with_results(op, slots, draft.results);
        results.iter().zip(operands).map(|(&outcome, result)| self.unpack(outcome, result, draft.widths)).collect()
    }

    fn fill(&mut self, draft: &mut Draft, kind: &Kind, rest: &mut &[Given]) -> Flow<()> {
        match kind {
            Kind::Tuple(kinds) => return kinds.iter().try_for_each(|kind| self.fill(draft, kind, rest)),
            Kind::Optional(item) | Kind::Variadic(item) => {
                // A tuple holds all of the items. Without one, they are all that is left.
                let [Given::Value(Value::Composite(Form::Tuple, fields)), after @ ..] = *rest else {
                    return self.fill_list(draft, kind, item, rest);
                };
                *rest = after;
                let fields: Vec<_> = fields.iter().cloned().map(Given::Value).collect();
                return self.fill_list(draft, kind, item, &mut &fields[..]);
            }
            _ => {}
        }
        match (kind, rest.split_off_first()) {
            (_, None) => return self.misfit(draft, "given"),
            (Kind::Value(_), Some(&Given::Pointer { scalar, buffer, position })) => {
                draft.application.parts.push(Part::Pointer(scalar));
                draft.operands.extend([buffer, position]);
            }
            (Kind::Value(_), Some(&Given::Handle(used))) => draft.application.parts.push(Part::Handle(used)),
            (Kind::Value(_), Some(&Given::Variable(index))) => {
                draft.application.parts.push(Part::Variable(index, self.calls.variables[index]));
            }
            (Kind::Value(_), Some(Given::Value(value))) => {
                let operand = self.operand(value, draft.widths)?;
                draft.push(operand);
            }
            (_, Some(Given::Value(value))) => self.fill_literal(draft, kind, value, rest)?,
            _ => return self.misfit(draft, "a constant"),
        }
        Ok(())
    }

    fn fill_list(&mut self, draft: &mut Draft, list: &Kind, item: &Kind, items: &mut &[Given]) -> Flow<()> {
        let mut room = if let Kind::Optional(_) = list { 0..1 } else { 0..usize::MAX };
        while !items.is_empty() && room.next().is_some() {
            self.fill(draft, item, items)?;
        }
        draft.application.parts.push(Part::End);
        Ok(())
    }

    /// The parameters of an enum's case are in `rest`.
    fn fill_literal(&mut self, draft: &mut Draft, kind: &Kind, value: &Value, rest: &mut &[Given]) -> Flow<()> {
        if let (Kind::String, Value::Composite(Form::Text(text), _)) = (kind, value) {
            draft.application.parts.push(Part::Text(text.to_string()));
            return Ok(());
        }
        let Some(bits) = self.literal(value)? else {
            self.helpers.lacks_constant = true;
            return self.misfit(draft, "a constant");
        };
        let word = bits as u32;
        let parts = &mut draft.application.parts;
        match kind {
            Kind::Word | Kind::Flag | Kind::Float | Kind::Wide | Kind::Number(_) => {
                let words = if let Value::Scalar(scalar) = value { literal_words(kind, scalar.ty, bits) } else { None };
                let Some(words) = words else { return self.misfit(draft, "a number that its type can hold") };
                parts.extend(words.map(Part::Word));
            }
            Kind::Enum(of) | Kind::EnumId(of) => {
                let is_other = matches!(value, Value::Composite(Form::Shaped(shape), _) if shape.name != of.name);
                if is_other
                    || of.cases_in(word).map(|case| case.word.into()).reduce(|all: u64, bit| all | bit) != Some(bits)
                {
                    return self.misfit(draft, &format!("a `{}`", of.name));
                }
                if let Kind::EnumId(_) = kind {
                    draft.push(Operand::word(word));
                    if draft.argument == "execution_scope" && word == Scope::Workgroup.word() {
                        draft.group = Some(Group::Workgroup);
                    }
                    return Ok(());
                }
                parts.push(Part::Word(word));
                let mut parameters = of.cases_in(word).flat_map(|case| case.parameters);
                return parameters.try_for_each(|parameter| self.fill(draft, parameter, rest));
            }
            _ => return self.misfit(draft, "something that a kernel doesn't have"),
        }
        Ok(())
    }

    fn misfit<T>(&self, draft: &Draft, wanted: &str) -> Flow<T> {
        self.fail(format!("the `{}` of `{}` must be {wanted}", draft.argument, draft.application.op.name))
    }
}

/// A constant `ty` as an attribute of this `kind`, if that can hold its value.
fn literal_words(kind: &Kind, ty: ScalarType, bits: u64) -> Option<impl Iterator<Item = u32>> {
    let wanted = match *kind {
        Kind::Number(wanted) => wanted,
        Kind::Flag => NumberType::Unsigned(1),
        Kind::Float => NumberType::Float(32),
        Kind::Wide => NumberType::Unsigned(64),
        _ => NumberType::Unsigned(32),
    };
    let value = ty.wrap(bits.into());
    let (width, fits) = match (wanted, ty.is_float() || ty == ScalarType::F16) {
        (NumberType::Float(width), true) => (width, width == ty.bits()),
        (NumberType::Unsigned(width), false) => (width, value >> width == 0),
        (NumberType::Signed(width), false) => (width, matches!(value >> (width - 1), -1 | 0)),
        _ => return None,
    };
    fits.then(|| [value as u32, (value >> 32) as u32].into_iter().take(width.div_ceil(32) as usize))
}
