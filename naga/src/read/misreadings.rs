//! Finds the GLSL that naga takes without a word and gives another meaning. Its IR no longer shows that, but the text does.

use std::ops::Range;

use naga::{AddressSpace, Block, Function, Handle, Module, Span, Statement, Type, TypeInner};

use crate::statements::visit;

/// Where the text is, and what to write instead.
pub(super) struct Misreading {
    pub(super) span: Span,
    pub(super) why: &'static str,
}

pub(super) fn find(module: &Module, text: &str) -> Option<Misreading> {
    let entries = module.entry_points.iter().map(|entry| &entry.function);
    let mut functions = module.functions.iter().map(|(_, function)| function).chain(entries);
    among_globals(module, text)
        .or_else(|| fetch_with_offset(text))
        .or_else(|| functions.find_map(|function| in_body(module, &function.body, text)))
}

/// A fetch has no span.
fn fetch_with_offset(text: &str) -> Option<Misreading> {
    let at = text.find(" texelFetchOffset ( ")? + 1;
    let why = "`texelFetchOffset` is not supported; add the offset to the position";
    Some(Misreading { span: (at..at + 1).into(), why })
}

fn range(span: Span) -> Range<usize> {
    span.to_range().unwrap_or_default()
}

fn quoted(text: &str, span: Span) -> &str {
    text.get(range(span)).unwrap_or_default()
}

fn among_globals(module: &Module, text: &str) -> Option<Misreading> {
    module.global_variables.iter().find_map(|(handle, global)| {
        let span = module.global_variables.get_span(handle);
        let source = quoted(text, span);
        let before = || text.get(..range(span).start)?.rsplit(';').next();
        let why = match global.space {
            AddressSpace::Private if global.init.is_none() && source.contains('=') => {
                "a global's initialiser must be constant here; assign to it in `main`"
            }
            AddressSpace::Storage { .. }
                if has_unpadded_struct(module, global.ty) && before().is_some_and(|it| it.contains("std140")) =>
            {
                "a struct in a `std140` buffer must start and end at a multiple of 16 bytes here; pad it"
            }
            _ => return None,
        };
        Some(Misreading { span, why })
    })
}

fn has_unpadded_struct(module: &Module, ty: Handle<Type>) -> bool {
    match &module.types[ty].inner {
        TypeInner::Array { base, .. } => has_unpadded_struct(module, *base),
        TypeInner::Struct { members, .. } => members.iter().any(|member| {
            matches!(module.types[member.ty].inner, TypeInner::Struct { span, .. } if (span | member.offset) % 16 != 0)
                || has_unpadded_struct(module, member.ty)
        }),
        _ => false,
    }
}

fn in_body(module: &Module, body: &Block, text: &str) -> Option<Misreading> {
    let mut found = None;
    // The text of each statement with an effect so far. naga evaluates the left side of `+=` twice.
    let mut effects: Vec<Range<usize>> = Vec::new();
    visit(body, &mut |statement, span| {
        let source = quoted(text, span);
        let why = match statement {
            Statement::Loop { body, .. } if source.starts_with("do") && continues(body) => {
                Some("`continue` in a `do` loop is not supported; write a `for` loop")
            }
            Statement::Store { .. } => compound_target(source).and_then(|len| {
                let target = range(span).start..range(span).start + len;
                let mut recent = effects.iter().rev().take_while(|it| it.end > target.start);
                let is_inside = recent.any(|it| target.start <= it.start && it.end <= target.end);
                is_inside
                    .then_some("the left side of this assignment can't have an effect; put its index in a variable")
            }),
            // It does that with an `out` argument too, and the second time after the call.
            Statement::Call { function, .. } if source.contains('[') && has_outputs(module, *function) => {
                let call = range(span);
                let mut inside = effects.iter().rev().take_while(|it| it.start >= call.start);
                let may_change_index = |effect: &Range<usize>| {
                    let [before, own] = [call.start..effect.start, effect.clone()].map(|it| text.get(it).unwrap_or(""));
                    before.matches('[').count() > before.matches(']').count()
                        || ["++", "--"].iter().any(|it| own.contains(it))
                        || compound_target(own).is_some()
                        || own.contains(" = ")
                };
                inside.any(may_change_index).then_some(
                    "a call with an `out` argument and an index can't have effects among its arguments; use a variable",
                )
            }
            _ => None,
        };
        if matches!(statement, Statement::Store { .. } | Statement::Call { .. } | Statement::Atomic { .. }) {
            effects.extend(span.to_range());
        }
        found = found.take().or(why.map(|why| Misreading { span, why }));
    });
    found
}

fn has_outputs(module: &Module, function: Handle<Function>) -> bool {
    module.functions[function].arguments.iter().any(|it| matches!(module.types[it.ty].inner, TypeInner::Pointer { .. }))
}

/// Whether the body of a loop has a `continue` of its own.
fn continues(body: &Block) -> bool {
    body.iter().any(|statement| match statement {
        Statement::Continue => true,
        Statement::Block(inner) => continues(inner),
        Statement::If { accept, reject, .. } => continues(accept) || continues(reject),
        Statement::Switch { cases, .. } => cases.iter().any(|case| continues(&case.body)),
        _ => false,
    })
}

/// The length of what stands before `+=` or its kin, if `source` is such an assignment.
fn compound_target(source: &str) -> Option<usize> {
    let mut depth = 0;
    let sign = source.find(|it| {
        depth += i32::from(matches!(it, '(' | '[')) - i32::from(matches!(it, ')' | ']'));
        it == '=' && depth <= 0
    })?;
    source[..sign].ends_with(['+', '-', '*', '/', '%', '&', '|', '^', '<', '>']).then_some(sign)
}
