//! Decides whether the parser would read the same op from its format. If not, it is written in the generic form.

use super::Printer;
use crate::ir::*;

impl Printer<'_> {
    /// Whether the parser would find the type of each result, from the text, by a relation or by the op's `infer`.
    pub(super) fn shows_results(&mut self, format: &[Directive], op: Op) -> bool {
        let module = self.module;
        let descriptor = module.descriptor(op);
        let is_shown = |index| {
            format.iter().any(|directive| match *directive {
                Directive::TypeOf(shown) => shown == Part::Result(index),
                Directive::OptionalResults { anchor, .. } => anchor == index,
                Directive::FunctionalTypeOf { results, .. } => results.is_none_or(|only| only == index),
                Directive::ResultTypes | Directive::FunctionalType => true,
                _ => false,
            })
        };
        let mut hidden = (0..descriptor.results.len()).filter(|&index| !is_shown(index));
        if descriptor.infer.is_some() {
            return hidden.next().is_none() || self.infers_its_results(op);
        }
        hidden.all(|index| {
            let part = Part::Result(index);
            let is_known = |source| if let Part::Result(other) = source { is_shown(other) } else { true };
            let mut inferred =
                descriptor.sources_of(part).filter(|&(_, source)| is_known(source)).filter_map(|(relation, source)| {
                    (relation.infer)(module, module.type_of(module.part_values(op, source).next()?))
                });
            match module.declared_results(op, index).next() {
                Some(result) if !descriptor.is_result_list(index) => {
                    inferred.next().is_some_and(|inferred| inferred.is(module, module.type_of(result)))
                }
                found => found.is_none(),
            }
        })
    }

    /// The hook may make types, so it runs on a copy of the module, in which handles mean the same.
    fn infers_its_results(&mut self, op: Op) -> bool {
        let module = self.module;
        let copy = self.scratch.get_or_insert_with(|| Box::new(module.clone()));
        let types = copy.inferred_types(module.descriptor(op), module.operands(op));
        types.is_ok_and(|types| module.results(op).map(|result| module.type_of(result)).eq(types))
    }
}

pub(super) fn is_empty(operands: &[Operand]) -> bool {
    matches!(operands, [] | [Operand::End])
}

/// In a list of `operands`, nothing may follow a variadic or absent argument, or the parser would take it for that.
pub(super) fn is_unambiguous(format: &[Directive], declared: &[ArgumentDescriptor], arguments: &[&[Operand]]) -> bool {
    let is_absent = |index: usize| is_empty(arguments[index]);
    let is_closed = |&&index: &&usize| !matches!(declared[index].kind, Kind::Variadic(_)) && !is_absent(index);
    let is_like = |own: usize, next: usize| !is_absent(next) && start_alike(&declared[own].kind, &declared[next].kind);
    // Nor may the next directive start as more of the last argument would.
    let runs_on = |last: usize, rest: &[Directive]| match *written(rest, arguments) {
        _ if is_closed(&&last) => false,
        [Directive::Arguments(&[next, ..]), ..] if is_absent(last) => is_like(last, next),
        [Directive::Literal(token), ..] if is_absent(last) => can_start(token, declared[last].kind.item()),
        [Directive::Literal(","), Directive::Arguments(&[next, ..]), ..] => is_like(last, next),
        _ => false,
    };
    format.iter().enumerate().all(|(position, directive)| {
        let rest = &format[position + 1..];
        match *directive {
            Directive::Arguments(indices) => {
                indices.iter().skip_while(is_closed).skip(1).all(|&index| is_absent(index))
                    && !indices.last().is_some_and(|&last| runs_on(last, rest))
            }
            Directive::Optional { anchor, body } if is_absent(anchor) => match (body, written(rest, arguments)) {
                ([Directive::Literal(own), ..], [Directive::Literal(token), Directive::Arguments([next, ..]), ..]) => {
                    own != token || !is_like(anchor, *next)
                }
                ([Directive::Arguments(_), ..], _) => !runs_on(anchor, rest),
                _ => true,
            },
            Directive::Optional { anchor, body: [.., Directive::Arguments(_)] } => !runs_on(anchor, rest),
            _ => true,
        }
    })
}

/// The directives that write the start of `rest`: an absent group writes nothing, and another its body.
fn written<'f>(mut rest: &'f [Directive], arguments: &[&[Operand]]) -> &'f [Directive] {
    while let [Directive::Optional { anchor, body }, after @ ..] = rest {
        rest = if is_empty(arguments[*anchor]) { after } else { body };
    }
    rest
}

fn start_alike(a: &Kind, b: &Kind) -> bool {
    let is_number = |kind: &Kind| matches!(kind.item(), Kind::Word | Kind::Wide | Kind::Float | Kind::Number(_));
    std::mem::discriminant(a.item()) == std::mem::discriminant(b.item()) || is_number(a) && is_number(b)
}

fn can_start(token: &str, kind: &Kind) -> bool {
    matches!(
        (token, kind),
        ("(", Kind::Value(_) | Kind::EnumId(_) | Kind::Tuple(_))
            | ("<", Kind::Enum(_) | Kind::EnumId(_))
            | ("[", Kind::Variadic(_) | Kind::Array(..))
    )
}
