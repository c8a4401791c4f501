//! `%image, %coordinate ["Lod"], %lod : I, C, f32 -> R`, for any op that takes values and then image operands.

use crate::vocabulary::*;

pub(crate) fn print(out: &mut Printer<'_>, op: Op) {
    let module = out.module();
    let last = module.descriptor(op).arguments.len() - 1;
    let leading = (0..last).flat_map(|index| module.argument_operands(op, index));
    let mut typed: Vec<_> = leading.filter_map(|slot| slot.used_value()).collect();
    out.list(typed.iter().copied(), Printer::value);
    if !module.argument_operands(op, last).is_empty() {
        typed.extend(out.bracketed_enum(op, last));
    }
    out.attr_dict(op).token(":").list(typed, Printer::type_of);
    if let Some(result) = module.result(op) {
        out.token("->").type_of(result);
    }
}

pub(crate) fn parse(from: &mut Parser<'_>) -> Result<(), Error> {
    parse_without_result(from)?;
    from.expect("->")?;
    from.ty().map(|ty| from.set_result(0, ty))
}

pub(crate) fn parse_without_result(from: &mut Parser<'_>) -> Result<(), Error> {
    let last = from.declared().len() - 1;
    let mut typed = from.operands(&(0..last).collect::<Vec<_>>())?;
    if from.is_at("[") || matches!(from.declared()[last].kind, Kind::Enum(_)) {
        typed.extend(from.bracketed_enum(last)?);
    }
    from.attr_dict()?;
    from.expect(":")?;
    from.types_of(&typed)
}
