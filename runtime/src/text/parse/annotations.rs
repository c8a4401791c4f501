//! Reads dictionaries of names and decorations.

use super::{Outcome, Parser};
use crate::builtin::Decoration;
use crate::catalog::unknown;
use crate::ir::*;
use crate::text::spelling::{AttributeForm, attribute_form};

impl Parser<'_> {
    /// Reads `{name = "x", no_contraction, binding = 0 : i32}`, if it is there.
    pub(super) fn dict(&mut self) -> Outcome<Annotations> {
        let mut annotations = Annotations::default();
        if self.eat("{") {
            self.list("}", |from| from.annotation(&mut annotations))?;
        }
        Ok(annotations)
    }

    /// Reads a name, or a decoration in snake case or as the spec spells it.
    pub(super) fn annotation(&mut self, annotations: &mut Annotations) -> Outcome {
        if self.eat("name") {
            return self.expect("=").and_then(|()| self.name()).map(|name| annotations.names.push(name));
        }
        // MLIR's way to decorate a parameter.
        if self.eat("spirv.decoration") {
            self.expect_all(&["=", "#spirv.decoration", "<"])?;
            annotations.decorations.push(vec![self.bare_case::<Decoration>()?.word().into()]);
            return self.expect(">");
        }
        let case = self.decoration_key()?;
        if !case.parameters.is_empty() {
            self.expect("=")?;
        }
        match attribute_form(case) {
            Some(form) if form.is_listed && self.eat("[") => {
                annotations.decorations.extend(self.list("]", |from| from.attribute(case, &form))?);
            }
            Some(form) if self.peek() == form.name => annotations.decorations.push(self.attribute(case, &form)?),
            _ => annotations.decorations.push(self.plain_decoration(case)?),
        }
        Ok(())
    }

    fn decoration_key(&mut self) -> Outcome<&'static Case> {
        let key = self.take_as("a decoration", |key| crate::text::is_identifier(key).then_some(key))?;
        let cases = Decoration::DESCRIPTOR.cases;
        crate::text::decoration_named(key).ok_or_else(|| {
            let is_snake_case = key.starts_with(|first: char| first.is_ascii_lowercase());
            let spell =
                |case: &Case| if is_snake_case { crate::text::snake_case(case.name) } else { case.name.to_owned() };
            let known: Vec<_> = cases.iter().map(spell).collect();
            self.error(unknown("decoration", key, known.iter().map(String::as_str)))
        })
    }

    fn plain_decoration(&mut self, case: &Case) -> Outcome<Vec<Operand>> {
        let mut operands = vec![Operand::Word(case.word)];
        match case.parameters {
            [] => {}
            [Kind::Word] => operands.push(Operand::Word(self.typed_word()?)),
            [Kind::Enum(inner)] if self.peek() != "<" => {
                // On a member, MLIR writes a case as its number.
                let word = if self.peek().starts_with('"') { self.quoted_word(inner)? } else { self.typed_word()? };
                if !inner.knows(word) {
                    return Err(self.error(format!("{word} is no `{}`", inner.name)));
                }
                self.parameters(inner, word, &mut operands)?;
            }
            [kind] => self.kind(kind, &mut operands)?,
            kinds => self.bracketed(["(", ")"], kinds.iter(), &mut operands)?,
        }
        Ok(operands)
    }

    /// `#spirv.fp_rounding_mode<RTE>`, or `#spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>`.
    fn attribute(&mut self, case: &Case, form: &AttributeForm) -> Outcome<Vec<Operand>> {
        let mut operands = vec![Operand::Word(case.word)];
        self.expect_all(&[form.name, "<"])?;
        for (index, kind) in case.parameters.iter().enumerate() {
            if index > 0 {
                self.expect(",")?;
            }
            form.keys.get(index).map_or(Ok(()), |key| self.expect_all(&[key, "="]))?;
            match kind {
                Kind::Enum(inner) if self.peek() != "<" => {
                    let word = self.bare_word(inner)?;
                    self.parameters(inner, word, &mut operands)?;
                }
                _ => self.kind(kind, &mut operands)?,
            }
        }
        self.expect(">").map(|()| operands)
    }

    /// Reads the one parameter of a decoration of the same case as `decoration`.
    pub(super) fn numbered(&mut self, decoration: Decoration) -> Outcome<Vec<Operand>> {
        Ok(vec![decoration.word().into(), (self.integer(32)? as u32).into()])
    }
}
