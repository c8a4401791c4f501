//! Checks that the parser can read what a format writes, and says which results an op's builder can infer.

use super::check::Op;
use crate::declaration::format::{Anchor, Directive, Format, Part};
use syn::{Error, Result};

impl Op {
    pub fn check_format(&self) -> Result<()> {
        let Some((format, text)) = self.format.as_ref().zip(self.keys.assembly_format.as_ref()) else { return Ok(()) };
        let Some(mistake) = self.hidden_type(format).or_else(|| self.ambiguity(&format.directives)) else {
            return Ok(());
        };
        // The format is often right, and relies on a trait that isn't.
        let misnamed =
            self.keys.traits.iter().find_map(|used| Some(Error::new_spanned(&used.path, used.mlir_advice()?)));
        Err(misnamed.unwrap_or_else(|| Error::new(text.span(), format!("in this format, {mistake}"))))
    }

    /// Whether the op's arguments may decide the types of all its results.
    pub fn can_infer(&self) -> bool {
        let is_argument = |part| matches!(part, Part::Argument(_));
        !self.results.is_empty() && (0..self.results.len()).all(|index| self.is_decided(index, &is_argument))
    }

    fn is_decided(&self, index: usize, is_known: &dyn Fn(Part) -> bool) -> bool {
        let result = Part::Result(index);
        let mut relations = self.keys.traits.iter().zip(&self.trait_parts);
        let is_related = relations.any(|(used, parts)| match &parts[..] {
            _ if used.is("SameLanes") || !parts.contains(&result) => false,
            all if used.is("AllTypesMatch") || used.is("SameButForSign") => all.iter().any(|&other| is_known(other)),
            [first, ..] => is_known(*first),
            [] => false,
        });
        self.keys.infer.is_some() || is_related && !self.is_result_list(index)
    }

    fn hidden_type(&self, format: &Format) -> Option<String> {
        let is_known = |part| matches!(part, Part::Argument(_)) || format.shows_type_of(part);
        let is_hidden = |&index: &usize| !is_known(Part::Result(index)) && !self.is_decided(index, &is_known);
        let name = &self.names.results[(0..self.results.len()).find(is_hidden)?];
        Some(format!("nothing gives the type of `{name}`; add `type(${name})`"))
    }

    fn ambiguity(&self, directives: &[Directive]) -> Option<String> {
        (0..directives.len()).find_map(|position| {
            let rest = &directives[position + 1..];
            match &directives[position] {
                Directive::Optional { anchor, body } => {
                    let last = body.last().and_then(|last| self.runs_on(last, rest));
                    self.group_ambiguity(*anchor, body, rest).or_else(|| self.ambiguity(body)).or(last)
                }
                directive => self.runs_on(directive, rest),
            }
        })
    }

    /// The parser looks at a group's first token, and at the second only if an argument starts there.
    fn group_ambiguity(&self, anchor: Anchor, body: &[Directive], rest: &[Directive]) -> Option<String> {
        let next = rest.first()?.start();
        let is_ambiguous = match (body, next) {
            ([Directive::Literal(_), Directive::Argument(_), ..], _) => false,
            ([Directive::Literal(own), ..], Directive::Literal(other)) => own == other,
            ([Directive::Region(_), ..], Directive::Region(_)) => true,
            ([Directive::TypeOf(_), ..], next) => next.is_types(),
            _ => false,
        };
        let name = self.names.of(anchor);
        is_ambiguous
            .then(|| format!("the group of `{name}` starts as what follows it does; give it a keyword of its own"))
    }

    /// A list of regions or of result types has no end but a token that can't go on with it.
    fn runs_on(&self, list: &Directive, rest: &[Directive]) -> Option<String> {
        let next = match rest {
            [Directive::Literal(comma), next, ..] if comma == "," => next.start(),
            _ => rest.first()?.start(),
        };
        let name = match *list {
            Directive::Region(index) if self.regions[index].is_variadic && matches!(next, Directive::Region(_)) => {
                &self.names.regions[index]
            }
            Directive::TypeOf(Part::Result(index)) if self.is_result_list(index) && next.is_types() => {
                &self.names.results[index]
            }
            Directive::ResultTypes if next.is_types() => &self.names.results[self.result_list?.index],
            _ => return None,
        };
        Some(format!("nothing shows where `{name}` ends; put a keyword or a bracket after it"))
    }
}
