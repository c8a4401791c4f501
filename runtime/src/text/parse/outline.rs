//! Finds the one `spirv.module` of a text and reads its header. What MLIR has around it is the host's, and is skipped.

use super::{Outcome, Parser};
use crate::builtin::{AddressingModel, MemoryModel};
use crate::ir::*;
use std::ops::Range;

/// Each one around ours is read once more.
const MOST_HOST_MODULES: usize = 16;

const MODULE: &str = "spirv.module";
const GENERIC_MODULE: &str = "\"spirv.module\"";

impl Parser<'_> {
    pub(super) fn whole_text(&mut self) -> Outcome {
        self.resolve_aliases()?;
        while self.peek().starts_with('!') {
            // MLIR gives an alias to a long tuple, which only the host can use.
            if self.peek_at(2) == "tuple" && self.peek_at(3) == "<" {
                self.next += 3;
                self.skip_brackets()?;
            } else {
                self.alias()?;
            }
        }
        if self.is_at_host_module() {
            let inner = self.host_module()?;
            let end = std::mem::replace(&mut self.next, inner);
            self.spirv_module()?;
            self.next = end;
        } else {
            self.spirv_module()?;
        }
        // The data of the host's `dense_resource`s, between `{-#` and `#-}`.
        if self.peek_at(1) == "-" && self.eat("{") {
            self.skip_to_brace()?;
        }
        if self.peek().is_empty() { Ok(()) } else { Err(self.expected("nothing after the module")) }
    }

    /// Steps over MLIR's own module, and gives the position of the `spirv.module` in it.
    fn host_module(&mut self) -> Outcome<usize> {
        self.implied.is_wrapped = true;
        self.module.is_from_mlir = true;
        let start = self.peek();
        let body = self.host_body()?;
        let end = self.next;
        let is_module =
            |&at: &usize| self.tokens[at] == MODULE || self.tokens[at..].starts_with(&[GENERIC_MODULE, "("]);
        let mut found = body.clone().filter(is_module);
        match (found.next(), found.next()) {
            (Some(only), None) => {
                self.note_nested_targets(body.start, only)?;
                self.next = end;
                Ok(only)
            }
            (None, _) => {
                Err(self
                    .error_at(start, "there is no `spirv.module` in here; lower it, as with `--convert-gpu-to-spirv`"))
            }
            (_, Some(second)) => {
                Err(self.error_at(self.tokens[second], "this is a second `spirv.module`; give each a text of its own"))
            }
        }
    }

    fn is_at_host_module(&self) -> bool {
        match self.peek() {
            "module" => matches!(self.peek_at(1), "{" | "attributes") || self.peek_at(1).starts_with('@'),
            other => other == "\"builtin.module\"" && self.peek_at(1) == "(",
        }
    }

    /// Notes the target of each module between `first` and `inner` that holds `inner`, so that the nearest one counts.
    fn note_nested_targets(&mut self, first: usize, inner: usize) -> Outcome {
        let mut depth = 0;
        self.next = first;
        while self.next < inner {
            if !self.is_at_host_module() {
                self.next += 1;
                continue;
            }
            let outer = self.implied.target;
            let body = self.host_body()?;
            if body.contains(&inner) {
                self.next = body.start;
                depth += 1;
            } else {
                self.implied.target = outer;
            }
            if depth > MOST_HOST_MODULES {
                return Err(self.error(format!("modules can be only {MOST_HOST_MODULES} deep")));
            }
        }
        Ok(())
    }

    /// Steps over one of MLIR's modules, and gives the positions of what is in it.
    fn host_body(&mut self) -> Outcome<Range<usize>> {
        let is_generic = self.take().starts_with('"');
        if is_generic {
            self.expect_all(&["(", ")"])?;
            if self.peek() == "<" {
                self.skip_brackets()?;
            }
            self.expect("(")?;
        } else {
            self.next += usize::from(self.is_at("@"));
            if self.eat("attributes") {
                self.host_attributes()?;
            }
        }
        self.expect("{")?;
        let first = self.next;
        self.skip_to_brace()?;
        let body = first..self.next;
        if is_generic {
            self.expect(")")?;
            if self.peek() == "{" {
                self.host_attributes()?;
            }
            self.expect_all(&[":", "(", ")", "->", "(", ")"])?;
        }
        self.stated_location()?;
        Ok(body)
    }

    /// Steps to just after the brace that closes the one before. Other brackets needn't pair up in other dialects.
    fn skip_to_brace(&mut self) -> Outcome {
        let mut depth = 1usize;
        while depth > 0 {
            match self.take() {
                "{" => depth += 1,
                "}" => depth -= 1,
                "" => return Err(self.expected("`}` at the end of the module")),
                _ => {}
            }
        }
        Ok(())
    }

    /// Of the host's attributes, only the target says something about ours.
    fn host_attributes(&mut self) -> Outcome {
        self.expect("{")?;
        self.list("}", |from| {
            from.note_target();
            from.attribute_key()?;
            if from.eat("=") { from.skip_attribute() } else { Ok(()) }
        })
        .map(drop)
    }

    fn note_target(&mut self) {
        if self.peek() == "spirv.target_env" && self.peek_at(1) == "=" {
            self.implied.target = Some(self.next + 2);
        }
    }

    fn module_attributes(&mut self) -> Outcome {
        let mut attributes = Attributes::new();
        self.expect("{")?;
        self.list("}", |from| {
            from.note_target();
            from.named_attribute(&mut attributes)
        })?;
        self.module.header.attributes = attributes;
        Ok(())
    }

    /// `spirv.module @name Logical GLSL450 requires #spirv.vce<..> attributes {..} {..}`.
    fn spirv_module(&mut self) -> Outcome {
        if self.peek() == GENERIC_MODULE {
            return self.generic_module();
        }
        self.expect(MODULE)?;
        if self.is_at("@") {
            self.module.header.name = Some(self.new_label('@')?.text);
            self.module.is_from_mlir = true;
        }
        self.module.header.addressing_model = self.bare_case()?;
        self.module.header.memory_model = self.bare_case()?;
        if self.eat("requires") {
            self.module.header.requirements = Some(self.requirements()?);
        }
        if self.eat("attributes") {
            self.module_attributes()?;
        }
        self.module_body()?;
        self.stated_location().map(drop)
    }

    fn generic_module(&mut self) -> Outcome {
        let op = &mut self.mlir_op()?;
        self.module.header.name = self.property(op, "sym_name", Self::string)?;
        self.module.header.addressing_model =
            self.required(op, "addressing_model", Self::mlir_case::<AddressingModel>)?;
        self.module.header.memory_model = self.required(op, "memory_model", Self::mlir_case::<MemoryModel>)?;
        self.module.header.requirements = self.property(op, "vce_triple", Self::requirements)?;
        self.expect("(")?;
        self.module_body()?;
        self.expect(")")?;
        if self.peek() == "{" {
            self.module_attributes()?;
        }
        self.finish_with_types::<0>(op)?;
        self.stated_location().map(drop)
    }

    /// `#spirv.vce<v1.3, [Shader], [SPV_KHR_8bit_storage]>`.
    pub(super) fn requirements(&mut self) -> Outcome<Requirements> {
        self.expect_all(&["#spirv.vce", "<"])?;
        let known = |token: &str| Version::ALL.iter().copied().find(|version| token == format!("v{version}"));
        let version = self.take_as("a version from `v1.0` to `v1.6`", known)?;
        self.expect_all(&[",", "["])?;
        let capabilities = self.list("]", |from| {
            let unlisted = from.peek().parse().ok().and_then(|word| from.catalog.unlisted_capability(word));
            unlisted.inspect(|_| _ = from.take()).map_or_else(|| from.bare_case(), Ok)
        })?;
        self.expect_all(&[",", "["])?;
        let extensions = self.list("]", Self::attribute_key)?;
        self.expect(">").map(|()| Requirements { version, capabilities, extensions })
    }
}
