//! The patterns and literals that kernels support.

use super::only_inert;
use crate::device::context::unsupported;
use crate::device::inspect::{find_pattern, literal_value, ungrouped};
use crate::device::names::{Case, is_binding};
use quote::ToTokens;
use syn::{ext::IdentExt, *};

/// The pattern of a parameter or a `for` loop. The shadow has no place there to ask for the value of a constant.
pub fn irrefutable(pattern: &Pat) -> Result<()> {
    let pattern = untyped(pattern);
    check(pattern)?;
    match find_pattern(pattern, has_constant) {
        Some(_) => unsupported(pattern, "a capitalised name here", "name the variable in `snake_case`"),
        None => Ok(()),
    }
}

fn untyped(pattern: &Pat) -> &Pat {
    if let Pat::Type(typed) = pattern { &typed.pat } else { pattern }
}

fn has_constant(part: &Pat) -> bool {
    match part {
        Pat::Ident(name) => !is_binding(name) && Case::of(&name.ident) == Case::Upper,
        Pat::Path(path) => path.path.segments.last().is_some_and(|last| Case::of(&last.ident) != Case::Camel),
        Pat::Lit(literal) => literal_value(&literal.lit).is_none(),
        Pat::Range(range) => range.start.iter().chain(&range.end).any(|end| matches!(ungrouped(end), Expr::Path(_))),
        _ => false,
    }
}

pub fn check(pattern: &Pat) -> Result<()> {
    bindings(untyped(pattern)).map(drop)
}

/// Checks `pattern`, and gives the variables that it declares.
fn bindings(pattern: &Pat) -> Result<Vec<&Ident>> {
    let mut names = Vec::new();
    match pattern {
        Pat::Wild(_) | Pat::Rest(_) | Pat::Path(_) => {}
        Pat::Ident(name) => {
            names = name.subpat.as_ref().map_or(Ok(names), |(_, inner)| bindings(inner))?;
            names.extend(is_binding(name).then_some(&name.ident));
        }
        Pat::Lit(value) => literal(&value.lit)?,
        Pat::Range(range) => range.start.iter().chain(&range.end).try_for_each(|end| bound(end))?,
        Pat::Paren(PatParen { pat, .. }) | Pat::Reference(PatReference { pat, .. }) => names = bindings(pat)?,
        Pat::Or(or) => {
            names = bindings(&or.cases[0])?;
            // Each later case binds the variables of the first, and a macro can tell those apart only by name.
            for case in or.cases.iter().skip(1) {
                let is_ambiguous = |name: &&Ident| names.iter().filter(|it| it.unraw() == name.unraw()).count() > 1;
                if let Some(name) = bindings(case)?.into_iter().find(is_ambiguous) {
                    let what = "two variables of one name on each side of a `|`";
                    return unsupported(name, what, "rename that of the macro");
                }
            }
        }
        Pat::Tuple(PatTuple { elems, .. })
        | Pat::Slice(PatSlice { elems, .. })
        | Pat::TupleStruct(PatTupleStruct { qself: None, elems, .. }) => {
            for item in elems {
                names.extend(bindings(item)?);
            }
        }
        Pat::Struct(PatStruct { qself: None, fields, .. }) => {
            for field in fields {
                only_inert(&field.attrs)?;
                names.extend(bindings(&field.pat)?);
            }
        }
        _ => return unknown(pattern),
    }
    Ok(names)
}

/// One end of a range.
fn bound(end: &Expr) -> Result<()> {
    match ungrouped(end) {
        Expr::Lit(number) if literal_value(&number.lit).is_some() => Ok(()),
        Expr::Path(_) => Ok(()),
        other => unknown(other),
    }
}

pub fn literal(literal: &Lit) -> Result<()> {
    match literal {
        Lit::Int(_) | Lit::Float(_) | Lit::Bool(_) | Lit::Byte(_) | Lit::Char(_) | Lit::Str(_) | Lit::ByteStr(_) => {
            Ok(())
        }
        _ => unsupported(literal, "C strings", "use a plain string, or an array of bytes"),
    }
}

fn unknown<T>(place: impl ToTokens) -> Result<T> {
    unsupported(place, "this kind of pattern", "use names, literals, constants and variants")
}
