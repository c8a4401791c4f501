//! Reads the outline of a module: its header, and the start of each line in it.

use super::attributes::Dictionary;
use super::{Label, Outcome, Parser};
use crate::builtin::types::FunctionType;
use crate::builtin::{DeclaredParameter, Function, Variable};
use crate::ir::*;

impl<'t> Parser<'t> {
    pub(super) fn whole_module(&mut self) -> Outcome {
        while self.peek().starts_with('!') {
            self.alias()?;
        }
        // `mlir-opt` puts a module of its own around ours.
        let is_wrapped = self.peek_at(1) == "{" && self.eat("module") && self.eat("{");
        self.expect("spirv.module")?;
        self.module.header.addressing_model = self.bare_case()?;
        self.module.header.memory_model = self.bare_case()?;
        if self.eat("requires") {
            self.module.header.requirements = Some(self.requirements()?);
        }
        self.expect("{")?;
        while !self.eat("}") {
            self.start_statement();
            self.global_statement()?;
            self.close_locals()?;
        }
        if is_wrapped {
            self.expect("}")?;
        }
        if !self.peek().is_empty() {
            return Err(self.expected("nothing after the module"));
        }
        if let Some(alias) = self.forward_aliases.keys().min_by_key(|alias| alias.as_ptr()) {
            return Err(self.error_at(alias, format!("`{alias}` has no pointee; define it further down")));
        }
        let undefined = self.symbols.close();
        self.refuse_undefined(undefined)
    }

    fn global_statement(&mut self) -> Outcome {
        match self.peek() {
            "spirv.func" => return self.function(),
            "spirv.GlobalVariable" => return self.global_variable(),
            "spirv.SpecConstant" => return self.spec_constant(),
            "spirv.SpecConstantComposite" | "spirv.EXT.SpecConstantCompositeReplicate" => return self.spec_composite(),
            "" => return Err(self.expected("`}` at the end of the module")),
            alias if alias.starts_with('!') => return self.alias(),
            _ => {}
        }
        let labels = self.result_labels('@')?;
        if self.eat("spirv.Constant") {
            let label = self.only_label(labels)?;
            return self.global_constant(&label);
        }
        let op = self.op(self.module.body(), labels)?;
        if self.module.descriptor(op).regions.is_empty() && self.eat("body") {
            let entry = self.module.new_block();
            self.body(op, entry)?;
        }
        Ok(())
    }

    /// An op, or a line that only gives a local label to something global.
    pub(super) fn local_statement(&mut self, block: Block, labels: Vec<(Label<'t>, Annotations)>) -> Outcome {
        let read: fn(&mut Self) -> Outcome<Value> = match self.peek() {
            "spirv.Constant" => Self::constant,
            "spirv.mlir.addressof" | "spirv.mlir.referenceof" => Self::reference,
            "spirv.SpecConstantOperation" => Self::wrapped_operation,
            "spirv.EXT.ConstantCompositeReplicate" if self.peek_at(1) == "[" => Self::replicated_constant,
            _ => return self.op(block, labels).map(|op| self.lift_undefs_above(op)),
        };
        self.take();
        let label = self.only_label(labels)?;
        let value = read(self)?;
        self.lend(&label, value)
    }

    /// MLIR writes a global `OpUndef` where it is used, and nothing may come before a function's variables.
    fn lift_undefs_above(&mut self, op: Op) {
        let body = self.module.body();
        let is_variable = self.module.kind(op) == Variable::KIND;
        let is_undef = |module: &Module, above| is_variable && module.descriptor(above).name == "spirv.Undef";
        while let Some(undef) = self.module.previous_op(op).filter(|&above| is_undef(&self.module, above)) {
            self.module.at_end(body).move_here(undef);
        }
    }

    /// Reads up to and including the `=`, if the line has labels.
    pub(super) fn result_labels(&mut self, sigil: char) -> Outcome<Vec<(Label<'t>, Annotations)>> {
        if !self.peek().starts_with(['%', '@']) {
            return Ok(Vec::new());
        }
        let groups = self.list("=", |from| {
            let first = from.new_label(sigil)?;
            if !from.eat(":") {
                return Ok(vec![(first, from.dict()?)]);
            }
            let count = from.take_as("a number of results", |token| token.parse().ok().filter(|&count| count > 0))?;
            from.expand(count)?;
            let text = |index| if index == 0 { first.text.clone() } else { format!("{}#{index}", first.text) };
            Ok((0..count)
                .map(|index| {
                    (Label { text: text(index), token: first.token, is_grouped: true }, Annotations::default())
                })
                .collect())
        })?;
        Ok(groups.into_iter().flatten().collect())
    }

    pub(super) fn plain_labels(&self, labels: Vec<(Label<'t>, Annotations)>) -> Outcome<Vec<Label<'t>>> {
        let plain = |(label, own): (Label<'t>, Annotations)| match own == Annotations::default() {
            true => Ok(label),
            false => Err(self.error_at(label.token, "this label can have no names or decorations of its own")),
        };
        labels.into_iter().map(plain).collect()
    }

    fn only_label(&self, labels: Vec<(Label<'t>, Annotations)>) -> Outcome<Label<'t>> {
        let [label] =
            self.plain_labels(labels)?.try_into().map_err(|_| self.error("this needs one label before it"))?;
        Ok(label)
    }

    /// `#spirv.vce<v1.3, [Shader], [SPV_KHR_8bit_storage]>`.
    fn requirements(&mut self) -> Outcome<Requirements> {
        self.expect_all(&["#spirv.vce", "<"])?;
        let known = |token: &str| Version::ALL.iter().copied().find(|version| token == format!("v{version}"));
        let version = self.take_as("a version from `v1.0` to `v1.6`", known)?;
        self.expect_all(&[",", "["])?;
        let capabilities = self.list("]", |from| {
            let unlisted = from.peek().parse().ok().and_then(|word| from.catalog.unlisted_capability(word));
            unlisted.inspect(|_| _ = from.take()).map_or_else(|| from.bare_case(), Ok)
        })?;
        self.expect_all(&[",", "["])?;
        let extensions = self.list("]", |from| {
            if crate::text::is_identifier(from.peek()) { Ok(from.take().to_owned()) } else { from.string() }
        })?;
        self.expect(">").map(|()| Requirements { version, capabilities, extensions })
    }

    /// `spirv.func @f(%x: A) -> R "None" attributes {..} {..}`. A declaration has only types, and no body.
    fn function(&mut self) -> Outcome {
        self.take();
        let label = self.new_label('@')?;
        let start = self.statement_location();
        self.expect("(")?;
        let entry = self.module.new_block();
        let is_declaration = !self.peek().starts_with(['%', ')']);
        let declared = if is_declaration { self.list(")", |from| Ok((from.ty()?, from.dict()?)))? } else { Vec::new() };
        let parameters =
            if is_declaration { declared.iter().map(|(ty, _)| *ty).collect() } else { self.block_arguments(entry)? };
        let result = if self.eat("->") { self.result_type()? } else { self.module.void_type() };
        let control = self.quoted_case()?;
        let ty = self.function_type(FunctionType { result, parameters })?;
        let Dictionary { annotations, attributes } =
            if self.eat("attributes") { self.op_dict(Function::DESCRIPTOR)? } else { Dictionary::default() };
        let body = self.module.body();
        let function = Function::build(&mut self.module.at_end(body), ty, control);
        self.module.add_attributes(function.op, attributes);
        let value = self.define(&label, function.result(&self.module), annotations)?;
        for (index, (ty, own)) in (0..).zip(declared).filter(|(_, (_, own))| *own != Annotations::default()) {
            let parameter = DeclaredParameter::build(&mut self.module.at_end(body), ty, value, index);
            self.annotate(parameter.result(&self.module).into(), own);
        }
        if !is_declaration && (self.peek() == "{" || !self.module.arguments(entry).is_empty()) {
            self.body(function.op, entry)?;
        }
        let location = self.location()?;
        self.module.set_location(function.op, start.or(location));
        Ok(())
    }

    /// The function's type is spelt out after a colon if the signature alone wouldn't give it.
    fn function_type(&mut self, signature: FunctionType) -> Outcome<Type> {
        if !self.eat(":") {
            return Ok(self.module.intern(signature));
        }
        let ty = self.ty()?;
        match self.module.type_as::<FunctionType>(ty) {
            Some(spelt) if spelt.result != signature.result => {
                Err(self.error("this type has another result than the function"))
            }
            _ => Ok(ty),
        }
    }
}
