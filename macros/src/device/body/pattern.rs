//! Patterns. A name is taken for a binding, a variant or a constant by its case, and the shadow writes it in a form
//! that only that kind of name allows, so a wrong guess is a build error.

use super::expr::{field_name, last_name, literal_value};
use super::scope::Local;
use super::{Walked, Walker, list, only_inert, optional, unsupported};
use crate::device::names::Case;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{punctuated::Punctuated, spanned::Spanned, visit::Visit, *};

/// What the walk of one pattern keeps.
#[derive(Default)]
struct Found {
    /// Its constants, as expressions that must stand somewhere near it.
    constants: Vec<TokenStream>,
    /// The bindings of the first alternative of each `|`, which the others bind again.
    alternatives: Vec<Local>,
}

impl Walker<'_> {
    /// A pattern that can't fail, such as a parameter's.
    pub(super) fn pattern(&mut self, pattern: &Pat) -> Result<Walked> {
        match self.refutable_pattern(pattern)? {
            (constants, walked) if constants.is_empty() => Ok(walked),
            _ => unsupported(pattern, "a capitalised name here", "name the variable in `snake_case`"),
        }
    }

    /// Returns the shadows of the pattern's constants too.
    pub(super) fn refutable_pattern(&mut self, pattern: &Pat) -> Result<(Vec<TokenStream>, Walked)> {
        let mut found = Found::default();
        let walked = self.part(pattern, &mut found)?;
        Ok((found.constants, walked))
    }

    fn part(&mut self, pattern: &Pat, found: &mut Found) -> Result<Walked> {
        let unchanged = |syntax: String| Walked { shadow: pattern.to_token_stream(), syntax };
        Ok(match pattern {
            Pat::Wild(_) | Pat::Rest(_) => unchanged("Any".to_owned()),
            Pat::Ident(name) => self.name(name, found)?,
            Pat::Path(path) => self.named_value(path, found),
            Pat::Lit(literal) => unchanged(format!("Equal Number {}", literal_value(&literal.lit)?)),
            Pat::Range(range) => {
                let [low, high] = [&range.start, &range.end].map(|it| it.as_ref().map(|it| self.bound(it, found)));
                let (low, high) = (optional(low.transpose()?), optional(high.transpose()?));
                unchanged(format!("Range {low} {high} {}", u8::from(matches!(range.limits, RangeLimits::Closed(_)))))
            }
            Pat::Paren(inner) => {
                let Walked { shadow, syntax } = self.part(&inner.pat, found)?;
                Walked { shadow: quote!((#shadow)), syntax }
            }
            Pat::Reference(PatReference { mutability, pat, .. }) => {
                let Walked { shadow, syntax } = self.part(pat, found)?;
                Walked { shadow: quote!(&#mutability (#shadow)), syntax: format!("Deref {syntax}") }
            }
            Pat::Or(or) => self.alternatives(or, found)?,
            Pat::Tuple(tuple) => {
                let Walked { shadow, syntax } = self.sequence(&tuple.elems, found)?;
                Walked { shadow: quote!((#shadow)), syntax }
            }
            Pat::Slice(slice) => {
                let Walked { shadow, syntax } = self.sequence(&slice.elems, found)?;
                Walked { shadow: quote!([#shadow]), syntax }
            }
            Pat::TupleStruct(PatTupleStruct { qself: None, path, elems, .. }) => {
                let Walked { shadow, syntax } = self.sequence(elems, found)?;
                Walked { shadow: quote!(#path(#shadow)), syntax: format!("Variant {} {syntax}", last_name(path)) }
            }
            Pat::Struct(PatStruct { qself: None, path, fields, rest, .. }) => {
                let (mut shadows, mut syntax) = (Vec::new(), Vec::new());
                for FieldPat { attrs, member, pat, .. } in fields {
                    only_inert(attrs)?;
                    let Walked { shadow, syntax: field } = self.part(pat, found)?;
                    shadows.push(quote!(#member: #shadow));
                    syntax.push(format!("{} {field}", field_name(member)));
                }
                let syntax = format!("Variant {} Fields {}", last_name(path), list(syntax));
                Walked { shadow: quote!(#path { #(#shadows,)* #rest }), syntax }
            }
            _ => return unknown(pattern),
        })
    }

    fn name(&mut self, pattern: &PatIdent, found: &mut Found) -> Result<Walked> {
        let PatIdent { by_ref, mutability, ident, subpat, .. } = pattern;
        if by_ref.is_none() && mutability.is_none() && subpat.is_none() && Case::of(ident) != Case::Lower {
            return Ok(self.named_value(&parse_quote!(#ident), found));
        }
        let inner = subpat.as_ref().map(|(_, inner)| self.part(inner, found)).transpose()?;
        let id = match found.alternatives.iter().find(|local| local.is_named(ident)) {
            Some(local) => local.id,
            None => self.scopes.declare(ident, mutability.is_some()).id,
        };
        let mode = match (by_ref, mutability) {
            (None, None) => "Inherited",
            (None, Some(_)) => "Value",
            (Some(_), None) => "Shared",
            (Some(_), Some(_)) => "Exclusive",
        };
        let shadow = inner.as_ref().map_or_else(|| quote!(_), |inner| inner.shadow.clone());
        let syntax = format!("Bind {id} {mode} {}", optional(inner.map(|inner| inner.syntax)));
        Ok(Walked { shadow: quote!(#by_ref #mutability #ident @ #shadow), syntax })
    }

    fn named_value(&mut self, path: &ExprPath, found: &mut Found) -> Walked {
        if path.path.segments.last().is_some_and(|last| Case::of(&last.ident) == Case::Camel) {
            return Walked { shadow: quote!(#path {}), syntax: format!("Variant {} Any", last_name(&path.path)) };
        }
        Walked { shadow: path.to_token_stream(), syntax: format!("Equal {}", self.constant_bound(path, found)) }
    }

    fn bound(&mut self, bound: &Expr, found: &mut Found) -> Result<String> {
        match bound {
            Expr::Lit(literal) => Ok(format!("Number {}", literal_value(&literal.lit)?)),
            Expr::Path(path) => Ok(self.constant_bound(path, found)),
            Expr::Group(group) => self.bound(&group.expr, found),
            _ => unknown(bound),
        }
    }

    fn constant_bound(&mut self, path: &ExprPath, found: &mut Found) -> String {
        let Walked { shadow, syntax } = self.constant(path.span(), path.to_token_stream());
        found.constants.push(shadow);
        format!("Expr {syntax}")
    }

    fn alternatives(&mut self, or: &PatOr, found: &mut Found) -> Result<Walked> {
        let (mark, outer) = (self.scopes.mark(), found.alternatives.len());
        let mut cases = Vec::new();
        for case in &or.cases {
            cases.push(self.part(case, found)?);
            found.alternatives.extend(self.scopes.hide(mark));
        }
        self.scopes.show(found.alternatives.split_off(outer));
        let (shadows, syntax) = super::unzip(cases);
        Ok(Walked { shadow: quote!((#(#shadows)|*)), syntax: format!("Or {syntax}") })
    }

    /// The patterns of a tuple or slice: those before `..`, then the pattern of the rest and those after it.
    fn sequence(&mut self, items: &Punctuated<Pat, Token![,]>, found: &mut Found) -> Result<Walked> {
        let (mut shadows, mut before, mut middle, mut after) = (Vec::new(), Vec::new(), None, Vec::new());
        for item in items {
            let Walked { shadow, syntax } = self.part(item, found)?;
            shadows.push(shadow);
            match item {
                Pat::Rest(_) => middle = Some(syntax),
                Pat::Ident(PatIdent { subpat: Some((_, inner)), .. }) if matches!(**inner, Pat::Rest(_)) => {
                    middle = Some(syntax)
                }
                _ if middle.is_some() => after.push(syntax),
                _ => before.push(syntax),
            }
        }
        let syntax =
            format!("Sequence {} {}", list(before), optional(middle.map(|middle| format!("{middle} {}", list(after)))));
        Ok(Walked { shadow: quote!(#(#shadows,)*), syntax })
    }
}

fn unknown<T>(place: impl ToTokens) -> Result<T> {
    unsupported(place, "this kind of pattern", "use names, literals, constants and variants")
}

/// Finds the first part of a pattern that `test` holds for.
fn find(pattern: &Pat, test: fn(&Pat) -> bool) -> Option<&Pat> {
    struct Finder<'a>(fn(&Pat) -> bool, Option<&'a Pat>);
    impl<'a> Visit<'a> for Finder<'a> {
        fn visit_pat(&mut self, pattern: &'a Pat) {
            self.1 = self.1.or(self.0(pattern).then_some(pattern));
            visit::visit_pat(self, pattern);
        }
    }
    let mut finder = Finder(test, None);
    finder.visit_pat(pattern);
    finder.1
}

pub fn borrows(pattern: &Pat) -> bool {
    find(pattern, |part| matches!(part, Pat::Ident(name) if name.by_ref.is_some())).is_some()
}

/// rustc tries a guard once for each alternative that matches. The compiler does so for the outermost `|` only.
pub fn refuse_inner_alternatives(pattern: &Pat) -> Result<()> {
    fn binds(part: &Pat) -> bool {
        matches!(part, Pat::Ident(name) if Case::of(&name.ident) == Case::Lower)
    }
    let binding_alternatives = |case| find(case, |part| matches!(part, Pat::Or(_)) && find(part, binds).is_some());
    let inner = match pattern {
        Pat::Or(or) => or.cases.iter().find_map(binding_alternatives),
        single => binding_alternatives(single),
    };
    inner.map_or(Ok(()), |inner| unsupported(inner, "a guard on an inner `|` that binds", "write an arm for each case"))
}
