//! Reads one op: in the generic form, by its format, or by its own function.

use super::attributes::Dictionary;
use super::region::EarlyLabel;
use super::{Label, Outcome, Parser};
use crate::ir::*;
use crate::text::typed_parameters;

const NO_RESULT: &str = "this op has no result to name or decorate";

/// What has been read of an op, or of a type that has a format.
pub(super) struct Draft {
    /// It is blank for a type.
    pub descriptor: &'static OpDescriptor,
    declared: &'static [ArgumentDescriptor],
    pub is_generic: bool,
    /// Whether that generic form is MLIR's.
    pub is_mlir: bool,
    arguments: Vec<Option<Vec<Operand>>>,
    /// The types of arguments that come before those arguments.
    early_types: Vec<(Option<usize>, Vec<Type>)>,
    pub results: Vec<Option<Type>>,
    /// The types of the result that is variadic or optional.
    pub listed_results: Option<Vec<Type>>,
    symbol: Option<EarlyLabel>,
    dictionary: Dictionary,
    /// The blocks of each region.
    pub regions: Vec<Vec<Block>>,
}

impl Default for Draft {
    fn default() -> Self {
        Self::of_type(&[])
    }
}

impl Draft {
    pub fn of_type(declared: &'static [ArgumentDescriptor]) -> Self {
        Self {
            descriptor: const { &OpDescriptor::BLANK },
            declared,
            is_generic: false,
            is_mlir: false,
            arguments: vec![None; declared.len()],
            early_types: Vec::new(),
            results: Vec::new(),
            listed_results: None,
            symbol: None,
            dictionary: Dictionary::default(),
            regions: Vec::new(),
        }
    }

    fn of_op(descriptor: &'static OpDescriptor, is_generic: bool) -> Self {
        let results = vec![None; descriptor.results.len()];
        let regions = vec![Vec::new(); descriptor.fixed_regions()];
        Self { descriptor, is_generic, results, regions, ..Self::of_type(descriptor.arguments) }
    }

    /// Sets every argument, from slots that fit them.
    pub fn fill(&mut self, module: &Module, operands: &[Operand]) {
        let mut from = Cursor::new(module, operands);
        self.arguments = self.declared.iter().map(|argument| Some(from.skip(&argument.kind).to_vec())).collect();
    }

    /// The values of one argument or of all, if they have been read.
    pub fn values(&self, only: Option<usize>) -> Option<Vec<Value>> {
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

    /// Reads the label of the op's one result, as in `acme.func @name`, for an op that has none before it.
    pub fn symbol(&mut self) -> Outcome {
        self.op.symbol = Some(self.early_label('@')?);
        Ok(())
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

    /// Reads the names and decorations of the result and the op's discardable attributes, if there are any.
    pub fn attr_dict(&mut self) -> Outcome {
        if self.peek() != "{" || self.is_at_region() {
            return Ok(());
        }
        let start = self.peek();
        self.op.dictionary = self.op_dict(self.op.descriptor)?;
        if self.op.results.is_empty() && self.op.dictionary.annotations != Annotations::default() {
            return Err(self.error_at(start, NO_RESULT));
        }
        Ok(())
    }

    /// Does [`attr_dict`](Self::attr_dict) after the word `attributes`, if that comes next.
    pub fn attr_dict_with_keyword(&mut self) -> Outcome {
        if self.peek_at(1) == "{" && self.eat("attributes") {
            self.op.dictionary = self.op_dict(self.op.descriptor)?;
        }
        Ok(())
    }

    /// Reads an op after its results, and appends it to `block`.
    pub(super) fn op(&mut self, block: Block, labels: Vec<(Label<'t>, Annotations)>) -> Outcome<Op> {
        let start = self.peek();
        let descriptor = self.start_op(labels.len())?;
        match descriptor.syntax {
            _ if self.op.is_generic && self.is_at_mlir_operands(descriptor) => self.mlir_generic()?,
            _ if self.op.is_generic => self.generic()?,
            Syntax::Format(format) => self.format(format)?,
            Syntax::Custom { parse, .. } => parse(self)?,
            Syntax::Generic => {
                let name = descriptor.name;
                return Err(
                    self.error(format!("`{name}` has only the generic form; write `\"{name}\"(..) : (..) -> ..`"))
                );
            }
        }
        self.finish_op(start, block, labels)
    }

    fn start_op(&mut self, labels: usize) -> Outcome<&'static OpDescriptor> {
        let is_generic = self.is_at("\"");
        let name = if is_generic {
            self.string()?
        } else {
            self.take_as("an op", |name| crate::text::is_identifier(name).then(|| name.to_owned()))?
        };
        let descriptor = self.op_named(&name)?;
        self.op = Draft::of_op(descriptor, is_generic);
        if descriptor.result_list.is_none() {
            self.check_labels(self.last(), descriptor.results.len(), labels)?;
        }
        Ok(descriptor)
    }

    fn check_labels(&self, start: &str, results: usize, labels: usize) -> Outcome {
        if labels == 0 || labels == results {
            return Ok(());
        }
        let name = self.op.descriptor.name;
        Err(self.error_at(start, format!("`{name}` has {results} results, and {labels} are labelled")))
    }

    fn finish_op(&mut self, start: &str, block: Block, mut labels: Vec<(Label<'t>, Annotations)>) -> Outcome<Op> {
        let descriptor = self.op.descriptor;
        let operands = self.operands_read()?;
        let results = self.result_types(&operands)?;
        labels.extend(self.op.symbol.take().map(|symbol| (self.late_label(symbol), Annotations::default())));
        self.check_labels(start, results.len(), labels.len())?;
        let Dictionary { annotations, attributes } = std::mem::take(&mut self.op.dictionary);
        let place = Place { location: self.location()?, ..Place::end_of(block) };
        let op = self.module.insert(place, descriptor, &results, &operands);
        self.module.add_attributes(op, attributes);
        for (index, blocks) in std::mem::take(&mut self.op.regions).into_iter().enumerate() {
            let region =
                if descriptor.is_region_list(index) { self.module.add_region(op) } else { Region { op, index } };
            self.module.attach_blocks(region, None, &blocks);
        }
        for ((label, own), result) in labels.into_iter().zip(self.module.results(op)) {
            self.define(&label, result, own)?;
        }
        match self.module.result(op) {
            Some(first) => self.annotate(first.into(), annotations),
            None if annotations != Annotations::default() => return Err(self.error_at(start, NO_RESULT)),
            None => {}
        }
        Ok(op)
    }

    fn generic(&mut self) -> Outcome {
        let declared = self.op.declared;
        let mut operands = Vec::new();
        self.bracketed(["(", ")"], declared.iter().map(|argument| &argument.kind), &mut operands)?;
        self.op.fill(&self.module, &operands);
        self.generic_regions()?;
        self.format(&[Directive::AttrDict, Directive::Literal(":"), Directive::FunctionalType])
    }

    pub(super) fn format(&mut self, format: &[Directive]) -> Outcome {
        format.iter().try_for_each(|directive| match *directive {
            Directive::Literal(token) => self.expect(token),
            Directive::Arguments(indices) => self.arguments(indices),
            Directive::AttrDict => self.attr_dict(),
            Directive::AttrDictWithKeyword => self.attr_dict_with_keyword(),
            Directive::TypeOf(Part::Result(index)) => self.stated_results(Some(index)),
            Directive::TypeOf(Part::Argument(index)) => self.argument_types(Some(index)),
            Directive::OperandTypes => self.argument_types(None),
            Directive::ResultTypes => self.stated_results(None),
            Directive::FunctionalType => self.functional_type(None, None),
            Directive::FunctionalTypeOf { operands, results } => self.functional_type(operands, results),
            Directive::Region(index) => self.declared_regions(index),
            Directive::OptionalResults { anchor, body } => match body {
                [Directive::Literal(token), ..] if self.peek() == *token => self.format(body),
                [Directive::TypeOf(_), ..] if self.starts(&Kind::Type, 0) => self.format(body),
                _ => self.share_out(Some(anchor), &[]),
            },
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

    fn functional_type(&mut self, operands: Option<usize>, results: Option<usize>) -> Outcome {
        self.expect("(")?;
        self.argument_types(operands)?;
        self.expect_all(&[")", "->"])?;
        self.results_after_arrow(results)
    }

    /// All the arguments that have been read, in the declared order.
    pub(super) fn operands_read(&mut self) -> Outcome<Vec<Operand>> {
        for (only, types) in std::mem::take(&mut self.op.early_types) {
            let values = self.op.values(only).filter(|values| values.len() == types.len());
            let values = values.ok_or_else(|| self.error("there must be one type for each value"))?;
            values.into_iter().zip(types).for_each(|(value, ty)| self.expect_type(value, ty));
        }
        let arguments = self.op.arguments.iter().flat_map(|read| read.as_deref().unwrap_or(&[Operand::End]));
        let operands: Vec<_> = arguments.copied().collect();
        if Cursor::new(&self.module, &operands).fits(self.op.declared) {
            Ok(operands)
        } else {
            Err(self.error("the op's `parse` gave other arguments than it declares"))
        }
    }
}
