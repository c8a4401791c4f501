//! Reads one op: in the generic form, by its format, or by its own function.

use super::{Label, Outcome, Parser};
use crate::ir::*;
use crate::text::typed_parameters;

/// What has been read of an op, or of a type that has a format.
#[derive(Default)]
pub(super) struct Draft {
    declared: &'static [ArgumentDescriptor],
    arguments: Vec<Option<Vec<Operand>>>,
    /// The types of arguments that come before those arguments.
    early_types: Vec<(Option<usize>, Vec<Type>)>,
    results: Vec<Option<Type>>,
    annotations: Annotations,
    /// The blocks of each region.
    pub regions: Vec<Vec<Block>>,
}

impl Draft {
    pub fn new(declared: &'static [ArgumentDescriptor], results: usize) -> Self {
        Self { declared, arguments: vec![None; declared.len()], results: vec![None; results], ..Self::default() }
    }

    /// The values of one argument or of all, if they have been read.
    fn values(&self, only: Option<usize>) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        for (index, declared) in self.declared.iter().enumerate() {
            if only.is_none_or(|only| only == index) && matches!(declared.kind.item(), Kind::Value(_)) {
                values.extend(self.arguments[index].as_ref()?.iter().filter_map(|slot| slot.used_value()));
            }
        }
        Some(values)
    }
}

impl<'t> Parser<'t> {
    /// Reads the argument at `index` as `$name` in a format would, and gives it.
    pub fn read<A: Argument>(&mut self, index: usize) -> Outcome<A::Output> {
        let operands = self.bare(&A::KIND)?;
        Ok(A::read(&mut Cursor::new(&self.module, self.op.arguments[index].insert(operands))))
    }

    /// Sets the argument at `index`, and reads nothing.
    pub fn set<A: Argument>(&mut self, index: usize, argument: A::Input<'_>) {
        let mut out = Writer::new(&mut self.module);
        A::write(&argument, &mut out);
        self.op.arguments[index] = Some(out.operands);
    }

    /// Sets the type of a result. One that a relation decides can be left out.
    pub fn set_result(&mut self, index: usize, ty: Type) {
        self.op.results[index] = Some(ty);
    }

    /// The arguments that the op declares, for a function that serves several ops.
    pub fn declared(&self) -> &'static [ArgumentDescriptor] {
        self.op.declared
    }

    /// Reads the arguments at `indices` as `operands` in a format would, and gives the values among them.
    pub fn operands(&mut self, indices: &[usize]) -> Outcome<Vec<Value>> {
        self.arguments(indices)?;
        Ok(indices.iter().filter_map(|&index| self.op.values(Some(index))).flatten().collect())
    }

    /// Reads the enum argument at `index` as `["Case"], parameter, ..`, and gives the parameters that have types in text.
    pub fn bracketed_enum(&mut self, index: usize) -> Outcome<Vec<Value>> {
        let kind = &self.op.declared[index].kind;
        let mut operands = Vec::new();
        let Kind::Enum(descriptor) = kind.item() else { return Err(self.error("this argument is no enum")) };
        let word = self.expect("[").and_then(|()| self.quoted_word(descriptor))?;
        self.expect("]")?;
        self.parameters(descriptor, word, &mut operands)?;
        let values = typed_parameters(&self.module, kind.item(), &operands);
        operands.extend(kind.can_be_empty().then_some(Operand::End));
        self.op.arguments[index] = Some(operands);
        Ok(values)
    }

    /// Reads the enum argument at `index` as `"Case", parameter, ..`.
    pub fn quoted_enum(&mut self, index: usize) -> Outcome {
        let kind = &self.op.declared[index].kind;
        let mut operands = Vec::new();
        let Kind::Enum(descriptor) = kind.item() else { return self.arguments(&[index]) };
        let word = self.quoted_word(descriptor)?;
        self.parameters(descriptor, word, &mut operands)?;
        operands.extend(kind.can_be_empty().then_some(Operand::End));
        self.op.arguments[index] = Some(operands);
        Ok(())
    }

    /// Reads the names and decorations of the result, if there are any.
    pub fn attr_dict(&mut self) -> Outcome {
        if self.is_at_region() {
            return Ok(());
        }
        let start = self.peek();
        self.op.annotations = self.dict()?;
        if self.op.results.is_empty() && self.op.annotations != Annotations::default() {
            return Err(self.error_at(start, "this op has no result to name or decorate"));
        }
        Ok(())
    }

    /// Reads an op after its results, and appends it to `block`.
    pub(super) fn op(&mut self, block: Block, labels: Vec<(Label<'t>, Annotations)>) -> Outcome<Op> {
        let start = self.peek();
        let is_generic = start.starts_with('"');
        let name = if is_generic {
            self.string()?
        } else {
            self.take_as("an op", |name| crate::text::is_identifier(name).then(|| name.to_owned()))?
        };
        let descriptor = self.catalog.op(&name).map_err(|message| self.error(message))?;
        if !labels.is_empty() && labels.len() != descriptor.results.len() {
            return Err(self.error(format!(
                "`{name}` has {} results, and {} are labelled",
                descriptor.results.len(),
                labels.len()
            )));
        }
        self.op = Draft::new(descriptor.arguments, descriptor.results.len());
        self.op.regions = vec![Vec::new(); descriptor.regions.len()];
        match descriptor.syntax {
            _ if is_generic => self.generic()?,
            Syntax::Format(format) => self.format(format)?,
            Syntax::Custom { parse, .. } => parse(self)?,
            Syntax::Generic => {
                return Err(
                    self.error(format!("`{name}` has only the generic form; write `\"{name}\"(..) : (..) -> ..`"))
                );
            }
        }
        let results = self.result_types(descriptor)?;
        let operands = self.take_operands()?;
        let annotations = std::mem::take(&mut self.op.annotations);
        let place = Place { location: self.location()?, ..Place::end_of(block) };
        let op = self.module.insert(place, descriptor, &results, &operands);
        for (region, blocks) in self.module.regions(op).zip(std::mem::take(&mut self.op.regions)) {
            self.module.attach_blocks(region, None, &blocks);
        }
        for ((label, own), result) in labels.into_iter().zip(self.module.results(op)) {
            self.define(&label, result, own)?;
        }
        if let Some(first) = self.module.result(op) {
            self.annotate(first.into(), annotations);
        }
        Ok(op)
    }

    pub(super) fn location(&mut self) -> Outcome<Option<Location>> {
        self.stated_location().map(|stated| self.statement_location().or(stated))
    }

    fn stated_location(&mut self) -> Outcome<Option<Location>> {
        if !self.eat("loc") {
            return Ok(None);
        }
        self.expect("(")?;
        if self.eat("unknown") {
            return self.expect(")").map(|()| None);
        }
        let file = self.string()?;
        let mut number = || self.expect(":").and_then(|()| self.integer(32));
        let line = number()? as u32;
        let column = number()? as u32;
        self.expect(")").map(|()| Some(self.module.intern_location(&file, line, column)))
    }

    fn generic(&mut self) -> Outcome {
        let declared = self.op.declared;
        let mut operands = Vec::new();
        self.bracketed(["(", ")"], declared.iter().map(|argument| &argument.kind), &mut operands)?;
        let mut from = Cursor::new(&self.module, &operands);
        self.op.arguments = declared.iter().map(|argument| Some(from.skip(&argument.kind).to_vec())).collect();
        for index in 0..self.op.regions.len() {
            self.expect(if index == 0 { "(" } else { "," })?;
            self.region(index)?;
        }
        if !self.op.regions.is_empty() {
            self.expect(")")?;
        }
        self.format(&[Directive::AttrDict, Directive::Literal(":"), Directive::FunctionalType])
    }

    pub(super) fn format(&mut self, format: &[Directive]) -> Outcome {
        format.iter().try_for_each(|directive| match *directive {
            Directive::Literal(token) => self.expect(token),
            Directive::Arguments(indices) => self.arguments(indices),
            Directive::AttrDict => self.attr_dict(),
            Directive::TypeOf(Part::Result(index)) => self.ty().map(|ty| self.set_result(index, ty)),
            Directive::TypeOf(Part::Argument(index)) => self.argument_types(Some(index)),
            Directive::OperandTypes => self.argument_types(None),
            Directive::ResultTypes => self.all_result_types(),
            Directive::FunctionalType => self.functional_type(),
            Directive::Region(index) => self.region(index),
            Directive::OptionalRegion { body, .. } => match body {
                [Directive::Literal(token), ..] if self.peek() == *token => self.format(body),
                [Directive::Region(_), ..] if self.is_at_region() => self.format(body),
                _ => Ok(()),
            },
            Directive::Optional { anchor, body } => {
                let kind = self.op.declared[anchor].kind.item();
                let is_present = match body {
                    [Directive::Literal(token), Directive::Arguments(_), ..] => {
                        self.peek() == *token && self.starts(kind, 1)
                    }
                    [Directive::Literal(token), ..] => self.peek() == *token,
                    _ => self.starts(kind, 0),
                };
                if is_present || !self.op.declared[anchor].kind.can_be_empty() {
                    return self.format(body);
                }
                self.op.arguments[anchor] = Some(vec![Operand::End]);
                Ok(())
            }
        })
    }

    fn arguments(&mut self, indices: &[usize]) -> Outcome {
        let start = self.next;
        for &index in indices {
            let kind = &self.op.declared[index].kind;
            if self.next > start {
                if kind.can_be_empty() && !(self.peek() == "," && self.starts(kind.item(), 1)) {
                    self.op.arguments[index] = Some(vec![Operand::End]);
                    continue;
                }
                self.expect(",")?;
            }
            self.op.arguments[index] = Some(self.bare(kind)?);
        }
        Ok(())
    }

    fn argument_types(&mut self, only: Option<usize>) -> Outcome {
        if let Some(values) = self.op.values(only) {
            return self.types_of(&values);
        }
        let is_single = only.is_some_and(|index| !self.op.declared[index].kind.can_be_empty());
        let slots = self.bare(if is_single { &Kind::Type } else { &Kind::Variadic(&Kind::Type) })?;
        let types = Attribute::read(&mut Cursor::new(&self.module, &slots));
        self.op.early_types.push((only, types));
        Ok(())
    }

    fn all_result_types(&mut self) -> Outcome {
        for index in 0..self.op.results.len() {
            if index > 0 {
                self.expect(",")?;
            }
            self.op.results[index] = Some(self.ty()?);
        }
        Ok(())
    }

    fn functional_type(&mut self) -> Outcome {
        use Directive::{Literal, OperandTypes, ResultTypes};
        self.format(&[Literal("("), OperandTypes, Literal(")"), Literal("->")])?;
        self.format(if self.op.results.len() == 1 {
            &[ResultTypes]
        } else {
            &[Literal("("), ResultTypes, Literal(")")]
        })
    }

    fn result_types(&mut self, descriptor: &OpDescriptor) -> Outcome<Vec<Type>> {
        let type_of = |this: &Self, part| match part {
            Part::Result(index) => this.op.results[index],
            Part::Argument(index) => {
                let value = *this.op.values(Some(index))?.first()?;
                let claimed = || {
                    this.claims
                        .iter()
                        .rfind(|claim| claim.value == value && claim.storage_class.is_none())
                        .map(|claim| claim.ty)
                };
                if this.module.definition(value) == Definition::None {
                    claimed()
                } else {
                    Some(this.module.type_of(value))
                }
            }
        };
        (0..descriptor.results.len())
            .map(|index| {
                let mut sources = descriptor.sources_of(Part::Result(index));
                let infer =
                    || sources.find_map(|(relation, source)| (relation.infer)(&self.module, type_of(self, source)?));
                let inferred = self.op.results[index].map(Inferred::Type).or_else(infer);
                let unknown = || {
                    self.error(format!("the operands don't decide the type of `{}`", descriptor.results[index].name))
                };
                Ok(inferred.ok_or_else(unknown)?.intern(&mut self.module))
            })
            .collect()
    }

    /// All the arguments that have been read, in the declared order.
    pub(super) fn take_operands(&mut self) -> Outcome<Vec<Operand>> {
        for (only, types) in std::mem::take(&mut self.op.early_types) {
            let values = self.op.values(only).filter(|values| values.len() == types.len());
            let values = values.ok_or_else(|| self.error("there must be one type for each value"))?;
            values.into_iter().zip(types).for_each(|(value, ty)| self.expect_type(value, ty));
        }
        let arguments = std::mem::take(&mut self.op.arguments);
        let operands: Vec<_> =
            arguments.into_iter().flat_map(|read| read.unwrap_or_else(|| vec![Operand::End])).collect();
        if Cursor::new(&self.module, &operands).fits(self.op.declared) {
            Ok(operands)
        } else {
            Err(self.error("the op's `parse` gave other arguments than it declares"))
        }
    }
}
