//! Writes one op: by its format or function if that loses nothing, and otherwise in the generic form.

use super::Printer;
use crate::ir::*;
use crate::text::typed_operands;

impl Printer<'_> {
    pub(super) fn op(&mut self, op: Op) -> &mut Self {
        let module = self.module;
        let descriptor = self.module.descriptor(op);
        let results: Vec<_> = module.results(op).filter(|&result| self.labels.contains_key(&result.into())).collect();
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
        if !self.own_form(op) {
            self.refuse_generic_form(descriptor);
            self.out.truncate(start);
            let mut from = Cursor::new(module, module.operands(op));
            self.string(descriptor.name)
                .token("(")
                .list(descriptor.arguments, |out, each| out.kind(&each.kind, &mut from));
            self.token(")");
            if !descriptor.regions.is_empty() {
                self.word("(").list(module.regions(op), Self::region).token(")");
            }
            self.attr_dict(op).token(":").functional_type(op);
        }
        self.location(op)
    }

    /// Gives whether the op has a form of its own that loses nothing.
    fn own_form(&mut self, op: Op) -> bool {
        let module = self.module;
        let descriptor = self.module.descriptor(op);
        if matches!(descriptor.syntax, Syntax::Generic) || !module.broken_rules(op).is_empty() {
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
        !std::mem::take(&mut self.has_declined)
    }

    pub(super) fn location(&mut self, op: Op) -> &mut Self {
        match self.module.source_location(op) {
            Some(at) => self.word("loc(").string(&at.file).raw(format_args!(":{}:{})", at.line, at.column)),
            None => self,
        }
    }

    /// Whether the parser would find the type of each result, from the text or by a relation.
    fn shows_results(&self, format: &[Directive], op: Op) -> bool {
        let module = self.module;
        let is_shown = |part| {
            format.iter().any(|directive| match directive {
                Directive::TypeOf(shown) => *shown == part,
                Directive::ResultTypes | Directive::FunctionalType => true,
                _ => false,
            })
        };
        module.results(op).enumerate().all(|(index, result)| {
            let part = Part::Result(index);
            let sources = module
                .descriptor(op)
                .sources_of(part)
                .filter(|&(_, source)| matches!(source, Part::Argument(_)) || is_shown(source));
            let mut inferred = sources.filter_map(|(relation, source)| {
                (relation.infer)(module, module.type_of(module.part_values(op, source).next()?))
            });
            is_shown(part) || inferred.next().is_some_and(|inferred| inferred.is(module, module.type_of(result)))
        })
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
            match (*directive, op) {
                (Directive::Literal(token), _) => self.token(token),
                (Directive::Arguments(indices), _) => {
                    let present = indices.iter().filter(|&&index| !is_empty(arguments[index]));
                    self.list(present, |out, &index| out.bare(&declared[index].kind, arguments[index]))
                }
                (Directive::Optional { anchor, body }, _) if !is_empty(arguments[anchor]) => {
                    self.format(body, declared, arguments, op);
                    continue;
                }
                (Directive::OptionalRegion { anchor, body }, Some(op))
                    if !module.blocks_in(Region { op, index: anchor }).is_empty() =>
                {
                    self.format(body, declared, arguments, Some(op));
                    continue;
                }
                (Directive::Optional { .. } | Directive::OptionalRegion { .. }, _) | (_, None) => continue,
                (Directive::Region(index), Some(op)) => self.region(Region { op, index }),
                (Directive::AttrDict, Some(op)) => self.attr_dict(op),
                (Directive::TypeOf(part), Some(op)) => self.list(module.part_values(op, part), Self::type_of),
                (Directive::OperandTypes, Some(op)) => self.operand_types(op),
                (Directive::ResultTypes, Some(op)) => self.list(module.results(op), Self::type_of),
                (Directive::FunctionalType, Some(op)) => self.functional_type(op),
            };
        }
    }

    fn operand_types(&mut self, op: Op) -> &mut Self {
        self.list(typed_operands(self.module, self.module.descriptor(op), self.module.operands(op)), Self::type_of)
    }

    pub(super) fn functional_type(&mut self, op: Op) -> &mut Self {
        let results = self.module.results(op);
        self.word("(").operand_types(op).token(")").token("->");
        if results.len() == 1 {
            self.list(results, Self::type_of)
        } else {
            self.word("(").list(results, Self::type_of).token(")")
        }
    }
}

fn is_empty(operands: &[Operand]) -> bool {
    matches!(operands, [] | [Operand::End])
}

/// In a list of `operands`, nothing may follow a variadic or absent argument, or the parser would take it for that.
fn is_unambiguous(format: &[Directive], declared: &[ArgumentDescriptor], arguments: &[&[Operand]]) -> bool {
    let is_closed =
        |&&index: &&usize| !matches!(declared[index].kind, Kind::Variadic(_)) && !is_empty(arguments[index]);
    // Nor may the next directive start as more of the last argument would.
    let runs_on = |last: usize, rest: &[Directive]| {
        let next = match rest {
            [Directive::Arguments([next, ..]), ..] if is_empty(arguments[last]) => *next,
            [Directive::Literal(","), Directive::Arguments([next, ..]), ..] if !is_empty(arguments[last]) => *next,
            _ => return false,
        };
        let [own, other] = [last, next].map(|index| std::mem::discriminant(declared[index].kind.item()));
        !is_closed(&&last) && !is_empty(arguments[next]) && own == other
    };
    format.iter().enumerate().all(|(position, directive)| match directive {
        Directive::Arguments(indices) => {
            indices.iter().skip_while(is_closed).skip(1).all(|&index| is_empty(arguments[index]))
                && !indices.last().is_some_and(|&last| runs_on(last, &format[position + 1..]))
        }
        _ => true,
    })
}
