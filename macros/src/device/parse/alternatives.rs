//! rustc tries a guard once for each alternative that matches. The compiler does so for the outermost `|` only.

use crate::device::context::unsupported;
use crate::device::inspect::{find_pattern, has_effects, literal_value};
use crate::device::names::Case;
use quote::ToTokens;
use std::collections::HashSet;
use syn::{visit_mut::VisitMut, *};

/// Each alternative gets a copy of the guard.
const MOST_ALTERNATIVES: usize = 256;

/// `pattern`, with each `|` moved to the outside if `guard` could tell the difference.
pub fn with_outer_alternatives(pattern: &Pat, guard: &Expr) -> Result<Pat> {
    let matters: fn(&Pat) -> bool = match has_effects(guard) {
        true => may_overlap,
        false => |part| may_overlap(part) && find_pattern(part, binds).is_some(),
    };
    let mut pending: Vec<Pat> = match pattern {
        Pat::Or(or) => or.cases.iter().rev().cloned().collect(),
        single => vec![single.clone()],
    };
    let mut cases = Vec::new();
    let most = MOST_ALTERNATIVES.max(pending.len());
    while let Some(next) = pending.pop() {
        match find_pattern(&next, matters) {
            Some(Pat::Or(choice)) => {
                pending.extend(choice.cases.iter().rev().map(|case| with_case(&next, case, matters)))
            }
            _ => cases.push(next),
        }
        if cases.len() + pending.len() > most {
            let what = format!("a guard after more than {MOST_ALTERNATIVES} combinations of `|`");
            return unsupported(pattern, &what, "test some of them in the guard, with `matches!`");
        }
    }
    Ok(if cases.len() == 1 { cases.remove(0) } else { parse_quote!(#(#cases)|*) })
}

fn binds(part: &Pat) -> bool {
    matches!(part, Pat::Ident(name) if Case::of(&name.ident) == Case::Lower)
}

/// Whether `part` is a `|` of which one value could match several cases.
fn may_overlap(part: &Pat) -> bool {
    let Pat::Or(choice) = part else { return false };
    let mut seen = HashSet::new();
    let value = |case: &Pat| match case {
        Pat::Lit(ExprLit { lit: literal @ (Lit::Int(_) | Lit::Byte(_) | Lit::Char(_)), .. }) => literal_value(literal),
        Pat::Path(ExprPath { path, .. }) if path.segments.len() > 1 => path
            .segments
            .last()
            .filter(|last| Case::of(&last.ident) == Case::Camel)
            .map(|last| last.to_token_stream().to_string()),
        _ => None,
    };
    !choice.cases.iter().all(|case| value(case).is_some_and(|value| seen.insert(value)))
}

/// `pattern`, with `case` in place of the first part that `matters`.
fn with_case(pattern: &Pat, case: &Pat, matters: fn(&Pat) -> bool) -> Pat {
    struct FirstChoice(Option<Pat>, fn(&Pat) -> bool);
    impl VisitMut for FirstChoice {
        fn visit_pat_mut(&mut self, part: &mut Pat) {
            match self.0.take_if(|_| self.1(part)) {
                Some(case) => *part = case,
                None => visit_mut::visit_pat_mut(self, part),
            }
        }
    }
    let mut pattern = pattern.clone();
    FirstChoice(Some(case.clone()), matters).visit_pat_mut(&mut pattern);
    pattern
}
