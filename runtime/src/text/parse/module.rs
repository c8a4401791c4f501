//! Reads the outline of a module: its header, globals, functions and blocks.

use super::{Label, Outcome, Parser};
use crate::builtin::types::{FunctionType, Pointer};
use crate::builtin::{BuiltIn, Decoration, Function, GlobalVariable};
use crate::ir::*;

impl<'t> Parser<'t> {
    pub(super) fn whole_module(&mut self) -> Outcome {
        while self.peek().starts_with('!') {
            self.alias()?;
        }
        self.expect("spirv.module")?;
        self.module.header.addressing_model = self.bare_case()?;
        self.module.header.memory_model = self.bare_case()?;
        if self.eat("requires") {
            self.module.header.requirements = Some(self.requirements()?);
        }
        self.expect("{")?;
        while !self.eat("}") {
            match self.peek() {
                "spirv.func" => self.function()?,
                "spirv.GlobalVariable" => self.global_variable()?,
                alias if alias.starts_with('!') => self.alias()?,
                _ => self.statement(self.module.body(), '@')?,
            }
            self.close_locals()?;
        }
        if !self.peek().is_empty() {
            return Err(self.expected("nothing after the module"));
        }
        let undefined = self.symbols.close();
        self.refuse_undefined(undefined)
    }

    fn close_locals(&mut self) -> Outcome {
        let undefined = self.locals.close().or(self.blocks.close());
        self.refuse_undefined(undefined)
    }

    fn refuse_undefined(&self, label: Option<&str>) -> Outcome {
        label.map_or(Ok(()), |label| Err(self.error_at(label, format!("`{label}` is not defined"))))
    }

    fn expect_all(&mut self, tokens: &[&str]) -> Outcome {
        tokens.iter().try_for_each(|token| self.expect(token))
    }

    /// `#spirv.vce<v1.3, [Shader], [SPV_KHR_8bit_storage]>`.
    fn requirements(&mut self) -> Outcome<Requirements> {
        self.expect_all(&["#spirv.vce", "<"])?;
        let known = |token: &str| Version::ALL.iter().copied().find(|version| token == format!("v{version}"));
        let version = self.take_as("a version from `v1.0` to `v1.6`", known)?;
        self.expect_all(&[",", "["])?;
        let capabilities = self.list("]", Self::bare_case)?;
        self.expect_all(&[",", "["])?;
        let extensions = self.list("]", |from| {
            if crate::text::is_identifier(from.peek()) { Ok(from.take().to_owned()) } else { from.string() }
        })?;
        self.expect(">").map(|()| Requirements { version, capabilities, extensions })
    }

    /// An op with its results, or a line that only gives a constant or a global a label.
    fn statement(&mut self, block: Block, sigil: char) -> Outcome {
        let mut labels = Vec::new();
        if self.peek().starts_with(['%', '@']) {
            labels = self.list("=", |from| Ok((from.new_label(sigil)?, from.dict()?)))?;
        }
        if !matches!(self.peek(), "spirv.Constant" | "spirv.mlir.addressof") {
            return self.op(block, labels);
        }
        let is_constant = self.take() == "spirv.Constant";
        let label = match &labels[..] {
            [(label, own)] if *own == Annotations::default() => label,
            _ => return Err(self.error("this needs one label and nothing else before its `=`")),
        };
        if is_constant && sigil == '@' {
            let (constant, annotations) = (self.constant()?, self.dict()?);
            return self.define(label, constant, annotations);
        }
        let value = if is_constant { self.constant()? } else { self.address()? };
        if self.locals.awaited.contains_key(&label.text) || sigil == '@' && !is_constant {
            return Err(self
                .error_at(label.token, format!("`{}` must be defined in a function, before it is used", label.token)));
        }
        self.bind(label, value).map(drop)
    }

    fn address(&mut self) -> Outcome<Value> {
        if !self.peek().starts_with('@') {
            return Err(self.expected("the symbol of a global"));
        }
        let global = self.value()?;
        self.expect(":")?;
        self.type_of(global).map(|_| global)
    }

    /// `spirv.GlobalVariable @x initializer(@y) bind(0, 1) built_in("Name") {..} : T`.
    fn global_variable(&mut self) -> Outcome {
        self.take();
        let label = self.new_label('@')?;
        let (mut initializer, mut decorations) = (None, Vec::new());
        if self.eat("initializer") {
            self.expect("(")?;
            initializer = Some(self.value()?);
            self.expect(")")?;
        }
        if self.eat("bind") {
            self.expect("(")?;
            decorations.push(self.numbered(Decoration::DescriptorSet(0))?);
            self.expect(",")?;
            decorations.push(self.numbered(Decoration::Binding(0))?);
            self.expect(")")?;
        }
        if self.eat("built_in") {
            self.expect("(")?;
            let built_in: BuiltIn = self.quoted_case()?;
            decorations.push(vec![Decoration::BuiltIn(built_in).word().into(), built_in.word().into()]);
            self.expect(")")?;
        }
        let mut annotations = self.dict()?;
        annotations.decorations.splice(..0, decorations);
        self.expect(":")?;
        let (start, ty) = (self.peek(), self.ty()?);
        let pointer =
            self.module.type_as::<Pointer>(ty).ok_or_else(|| self.error_at(start, "expected a pointer type"))?;
        let (location, body) = (self.location()?, self.module.body());
        let variable =
            GlobalVariable::build(self.module.at_end(body).locate(location), ty, pointer.storage_class, initializer);
        self.define(&label, variable.result(&self.module), annotations)
    }

    /// `spirv.func @f(%x: A) -> R "None" attributes {..} {..}`. A declaration has only types, and no body.
    fn function(&mut self) -> Outcome {
        self.take();
        let label = self.new_label('@')?;
        self.expect("(")?;
        let (entry, is_declaration) = (self.module.new_block(), !self.peek().starts_with(['%', ')']));
        let parameters = if is_declaration { self.list(")", Self::ty)? } else { self.block_arguments(entry)? };
        let result = if self.eat("->") { self.result_type()? } else { self.module.void_type() };
        let control = self.quoted_case()?;
        let ty = self.function_type(FunctionType { result, parameters })?;
        let annotations = if self.eat("attributes") { self.dict()? } else { Annotations::default() };
        let body = self.module.body();
        let function = Function::build(&mut self.module.at_end(body), ty, control);
        self.define(&label, function.result(&self.module), annotations)?;
        if !is_declaration && (self.peek() == "{" || !self.module.arguments(entry).is_empty()) {
            self.function_body(function.op, entry)?;
        }
        let location = self.location()?;
        self.module.set_location(function.op, location);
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

    /// Reads up to and including the closing parenthesis.
    fn block_arguments(&mut self, block: Block) -> Outcome<Vec<Type>> {
        self.list(")", |from| {
            let label: Label<'t> = from.new_label('%')?;
            from.expect(":")?;
            let (ty, annotations) = (from.ty()?, from.dict()?);
            let argument = from.module.add_argument(block, ty);
            from.define(&label, argument, annotations).map(|()| ty)
        })
    }

    fn function_body(&mut self, owner: Op, entry: Block) -> Outcome {
        self.expect("{")?;
        if self.peek().starts_with('^') {
            self.blocks.known.insert(self.peek().to_owned(), entry);
            self.block_header(owner)?;
        } else {
            self.module.append_block(owner, entry);
        }
        let mut block = entry;
        while !self.eat("}") {
            if self.peek().starts_with('^') {
                block = self.block_header(owner)?;
            } else {
                self.statement(block, '%')?;
            }
        }
        Ok(())
    }

    fn block_header(&mut self, owner: Op) -> Outcome<Block> {
        let block = self.block()?;
        if self.module.owner_of(block).is_some() {
            return Err(self.error(format!("`{}` is defined twice", self.last())));
        }
        self.blocks.awaited.remove(self.last());
        self.module.append_block(owner, block);
        if self.eat("(") {
            self.block_arguments(block)?;
        }
        let annotations = self.dict()?;
        self.annotate(block.into(), annotations);
        self.expect(":").map(|()| block)
    }
}
