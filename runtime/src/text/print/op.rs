//! Writes one op: by its format or function if that loses nothing, and otherwise in the generic form.

use super::Printer;
use super::lossless::{is_empty, is_unambiguous};
use crate::ir::*;
use crate::text::typed_operands;

/// What has happened while the current op was written.
#[derive(Default)]
pub(super) struct Progress {
    pub is_generic: bool,
    /// Whether its `print` has asked for the generic form.
    pub has_declined: bool,
    pub has_dict: bool,
    /// Whether the label of its result stands after its name, and so not before.
    has_symbol: bool,
}

impl Printer<'_> {
    pub(super) fn op(&mut self, op: Op) -> &mut Self {
        let module = self.module;
        let descriptor = self.module.descriptor(op);
        let results: Vec<_> = module.results(op).filter(|&result| self.labels.contains_key(&result.into())).collect();
        let line_start = self.out.len();
        // `attr-dict` is about the first result. The others carry their own.
        self.list(
            &results,
            |out, &result| if result == results[0] { out.value(result) } else { out.value(result).dict_of(result) },
        );
        if !results.is_empty() {
            self.token("=");
        }
        self.check_op_for_mlir(op);
        let start = self.out.len();
        self.progress = Progress::default();
        if !self.own_form(op) {
            self.refuse_generic_form(descriptor);
            self.out.truncate(start);
            self.generic_form(op);
        } else if self.progress.has_symbol {
            self.out.drain(line_start..=start);
        }
        self.location(op)
    }

    /// Writes the label of the op's one result here, as in `acme.func @name`, and not before the op.
    pub fn symbol(&mut self, op: Op) -> &mut Self {
        let is_symbol = |result: &Value| self.module.is_global(*result) && self.module.results(op).len() == 1;
        let Some(result) = self.module.result(op).filter(is_symbol) else {
            self.decline();
            return self;
        };
        self.progress.has_symbol = true;
        self.value(result)
    }

    fn generic_form(&mut self, op: Op) {
        let module = self.module;
        let descriptor = module.descriptor(op);
        let mut from = Cursor::new(module, module.operands(op));
        self.progress.is_generic = true;
        self.string(descriptor.name).token("(").list(descriptor.arguments, |out, each| out.kind(&each.kind, &mut from));
        self.token(")");
        if module.regions(op).next().is_some() {
            self.declined.insert(op);
            self.word("(").list(module.regions(op), Self::region).token(")");
        }
        self.attr_dict(op).token(":").functional_type(op);
    }

    /// Gives whether the op has a form of its own that loses nothing.
    fn own_form(&mut self, op: Op) -> bool {
        let module = self.module;
        let descriptor = self.module.descriptor(op);
        if matches!(descriptor.syntax, Syntax::Generic)
            || self.declined.contains(&op)
            || !module.broken_rules(op).is_empty()
        {
            return false;
        }
        let mut from = Cursor::new(module, module.operands(op));
        let arguments: Vec<_> = descriptor.arguments.iter().map(|argument| from.skip(&argument.kind)).collect();
        match descriptor.syntax {
            Syntax::Custom { print, .. } => print(self.word(descriptor.name), op),
            Syntax::Format(format)
                if self.shows_results(format, op) && is_unambiguous(format, descriptor.arguments, &arguments) =>
            {
                self.word(descriptor.name).format(format, descriptor.arguments, &arguments, Some(op));
            }
            _ => return false,
        }
        !self.progress.has_declined && (self.progress.has_dict || !self.needs_dict(op))
    }

    pub(super) fn location(&mut self, op: Op) -> &mut Self {
        match self.module.source_location(op) {
            Some(at) => self.word("loc(").string(&at.file).raw(format_args!(":{}:{})", at.line, at.column)),
            None => self,
        }
    }

    /// Follows the format of an op, or with no `op` that of a type.
    pub(super) fn format(
        &mut self,
        format: &[Directive],
        declared: &[ArgumentDescriptor],
        arguments: &[&[Operand]],
        op: Option<Op>,
    ) {
        let module = self.module;
        for directive in format {
            let mut group = |is_there: bool, body| {
                if is_there {
                    self.format(body, declared, arguments, op);
                }
            };
            match (*directive, op) {
                (Directive::Optional { anchor, body }, _) => group(!is_empty(arguments[anchor]), body),
                (Directive::OptionalRegion { anchor, body }, Some(op)) => {
                    let is_list = module.descriptor(op).is_region_list(anchor);
                    let mut regions = module.declared_regions(op, anchor);
                    group(regions.any(|region| is_list || !module.blocks_in(region).is_empty()), body);
                }
                (Directive::OptionalResults { anchor, body }, Some(op)) => {
                    group(module.declared_results(op, anchor).next().is_some(), body);
                }
                (Directive::Literal(token), _) => _ = self.token(token),
                (Directive::Arguments(indices), _) => {
                    let present = indices.iter().filter(|&&index| !is_empty(arguments[index]));
                    self.list(present, |out, &index| out.bare(&declared[index].kind, arguments[index]));
                }
                (_, None) => {}
                (Directive::Region(index), Some(op)) => _ = self.declared_regions(op, index),
                (Directive::AttrDict, Some(op)) => _ = self.attr_dict(op),
                (Directive::AttrDictWithKeyword, Some(op)) => _ = self.attr_dict_with_keyword(op),
                (Directive::TypeOf(part), Some(op)) => _ = self.list(module.part_values(op, part), Self::type_of),
                (Directive::OperandTypes, Some(op)) => _ = self.operand_types(op, None),
                (Directive::ResultTypes, Some(op)) => _ = self.list(module.results(op), Self::type_of),
                (Directive::FunctionalType, Some(op)) => _ = self.functional_type(op),
                (Directive::FunctionalTypeOf { operands, results }, Some(op)) => {
                    _ = self.signature(op, operands, results)
                }
            }
        }
    }

    fn operand_types(&mut self, op: Op, only: Option<usize>) -> &mut Self {
        let module = self.module;
        match only {
            Some(index) => self.list(module.part_values(op, Part::Argument(index)), Self::type_of),
            None => self.list(typed_operands(module, module.descriptor(op), module.operands(op)), Self::type_of),
        }
    }

    pub(super) fn functional_type(&mut self, op: Op) -> &mut Self {
        self.signature(op, None, None)
    }

    /// Each side is about one declared argument or result, or about all.
    fn signature(&mut self, op: Op, operands: Option<usize>, results: Option<usize>) -> &mut Self {
        let module = self.module;
        let results: Vec<_> = match results {
            Some(index) => module.declared_results(op, index).collect(),
            None => module.results(op).collect(),
        };
        self.word("(").operand_types(op, operands).token(")").token("->");
        match results[..] {
            [only] => self.type_of(only),
            _ => self.word("(").list(results, Self::type_of).token(")"),
        }
    }
}
