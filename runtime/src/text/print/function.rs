//! Writes functions and other ops that have blocks.

use super::Printer;
use super::module::{Labels, ModuleWriter};
use crate::builtin::types::{FunctionType, Void};
use crate::builtin::*;
use crate::ir::*;

impl ModuleWriter<'_> {
    pub(super) fn owner(&mut self, op: Op) {
        match self.out.module.op_as(op) {
            Some(function) => self.function(function),
            None if !self.out.module.descriptor(op).regions.is_empty() => {
                self.number_locals(&self.out.module.blocks_within(op), &mut Labels::new('%'));
                self.line(1).op(op);
            }
            None => {
                self.line(1).op(op);
                self.plain_body(op);
            }
        }
    }

    /// `body {..}`, after an op that is no function.
    pub(super) fn plain_body(&mut self, op: Op) {
        let blocks = self.out.module.blocks(op);
        if !blocks.is_empty() {
            let borrowed = self.label_locals(op);
            self.out.word("body");
            self.body(op, &borrowed);
        }
    }

    fn function(&mut self, function: Function) {
        let module = self.out.module;
        let value = function.result(module);
        let blocks = module.blocks(function.op);
        let ty = module.type_of(value);
        let borrowed = self.label_locals(function.op);
        let signature = module.type_as::<FunctionType>(ty);
        let out = self.line(1).word("spirv.func").value(value).token("(");
        match blocks.first() {
            Some(&entry) => out.list(module.arguments(entry), |out, &parameter| out.parameter(parameter)),
            None => out.list(signature.iter().flat_map(|signature| signature.parameters.iter().copied()), Printer::ty),
        };
        out.token(")");
        let result = signature.map(|signature| signature.result);
        if let Some(result) = result.filter(|&ty| !module.type_is::<Void>(ty) || out.labels.contains_key(&ty.into())) {
            out.token("->").ty(result);
        }
        out.quoted_enum(function.op, 0);
        let is_short =
            blocks.first().is_some_and(|&entry| module.arguments(entry).len() + 1 < module.type_operands(ty).len());
        if out.labels.contains_key(&ty.into()) || is_short || !module.broken_rules(function.op).is_empty() {
            out.token(":").ty(ty);
        }
        out.attr_dict_with_keyword(function.op);
        if !blocks.is_empty() {
            self.body(function.op, &borrowed);
        }
        self.out.location(function.op);
    }

    /// Labels the blocks and values of a function. As in MLIR, constants and globals get local labels too.
    /// Gives those, each after the ones that it is made of.
    fn label_locals(&mut self, owner: Op) -> Vec<Value> {
        let module = self.out.module;
        let out = &mut self.out;
        let mut labels = Labels::new('%');
        let mut borrowed = Vec::new();
        for op in module.ops_within(owner) {
            let mut from = Cursor::new(module, module.operands(op));
            for argument in module.descriptor(op).arguments {
                argument.kind.walk(&mut from, &mut |kind, operand| match (kind, operand.used_value()) {
                    (Kind::EnumId(descriptor), Some(value)) if out.plain_case(descriptor, value).is_some() => {}
                    (_, Some(value)) => out.borrow(value, &mut labels, &mut borrowed),
                    _ => {}
                });
            }
        }
        self.number_locals(&module.blocks_within(owner), &mut labels);
        borrowed
    }

    fn number_locals(&mut self, blocks: &[Block], labels: &mut Labels) {
        let module = self.out.module;
        let out = &mut self.out;
        for (index, &block) in blocks.iter().enumerate() {
            out.labels.insert(block.into(), format!("^bb{index}"));
            let is_silent = |result: Value| {
                let is_plain = *module.annotations(result.into()) == Annotations::default();
                is_plain && module.type_is::<Void>(module.type_of(result)) && !self.used.contains(&result)
            };
            let results = module.ops_in(block).map(|op| module.results(op));
            let results = results.flat_map(|all| {
                let is_alone = all.len() == 1;
                all.filter(move |&result| !(is_alone && is_silent(result)))
            });
            module.arguments(block).iter().copied().chain(results).for_each(|value| labels.assign(out, value));
        }
    }

    fn body(&mut self, owner: Op, borrowed: &[Value]) {
        let module = self.out.module;
        let blocks = self.out.module.blocks(owner);
        let entry = blocks[0];
        let has_signature = module.kind(owner) == Function::KIND;
        self.out.word("{");
        // The entry block needs a label only for what a signature doesn't show, or if something goes to it.
        let arguments = if has_signature { &[] } else { module.arguments(entry) };
        if !arguments.is_empty() || self.out.entry_needs_label(blocks) {
            self.line(1).block_header(entry, arguments);
        }
        borrowed.iter().for_each(|&value| self.line(2).lend(value));
        if self.out.mlir.is_some() {
            self.nested_blocks(owner);
        } else {
            for &block in blocks {
                if block != entry {
                    self.line(1).block_header(block, module.arguments(block));
                }
                module.ops_in(block).for_each(|op| _ = self.line(2).op(op));
            }
        }
        self.line(1).raw("}");
        // A new map, since clearing a large one takes as long for each small function after it.
        self.out.borrowed = Default::default();
    }
}

impl Printer<'_> {
    pub(super) fn block_header(&mut self, block: Block, arguments: &[Value]) {
        self.label(block);
        if !arguments.is_empty() {
            self.token("(").list(arguments, |out, &argument| out.argument_label(argument).dict_of(argument)).token(")");
        }
        let Annotations { names, decorations } = self.module.annotations(block.into());
        self.dict(names, decorations).raw(":");
    }

    fn argument_label(&mut self, argument: Value) -> &mut Self {
        self.value(argument).raw(":").type_of(argument)
    }

    pub(super) fn parameter(&mut self, parameter: Value) -> &mut Self {
        self.argument_label(parameter).check_parameter_for_mlir(parameter);
        match self.decorations_of(parameter) {
            [only] if self.mlir.is_some() => {
                self.word("{spirv.decoration = #spirv.decoration<").decoration_in_type(only).raw(">}")
            }
            _ => self.dict_of(parameter),
        }
    }

    /// How a function gets at a global that has a symbol.
    fn accessor(&self, value: Value) -> Option<&'static str> {
        match self.module.kind(self.module.defining_op(value)?) {
            GlobalVariable::KIND => Some("spirv.mlir.addressof"),
            SpecConstant::KIND | SpecConstantTrue::KIND | SpecConstantFalse::KIND => Some("spirv.mlir.referenceof"),
            SpecConstantComposite::KIND | SpecConstantCompositeReplicateEXT::KIND => Some("spirv.mlir.referenceof"),
            _ => None,
        }
    }

    /// Gives a global a local label, and before it the globals that MLIR would have it made of.
    fn borrow(&mut self, value: Value, labels: &mut Labels, order: &mut Vec<Value>) {
        enum Step {
            Enter(Value),
            Leave(Value),
        }
        let mut steps = vec![Step::Enter(value)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Leave(value) => order.push(value),
                Step::Enter(value) if !self.module.is_global(value) || self.borrowed.contains_key(&value) => {}
                Step::Enter(value) => {
                    if self.is_literal(value) || self.is_local_in_mlir(value) || self.accessor(value).is_some() {
                        self.borrowed.insert(value, labels.number());
                        steps.push(Step::Leave(value));
                        steps.extend(self.wrapped_operands(value).into_iter().map(Step::Enter));
                    }
                }
            }
        }
    }

    /// The line that gives a global its local label.
    fn lend(&mut self, value: Value) {
        self.value(value).token("=");
        match self.accessor(value) {
            Some(accessor) => self.word(accessor).label(value).token(":").type_of(value),
            None if self.is_literal(value) => self.word("spirv.Constant").literal(value),
            None => self.local_definition(value),
        };
    }
}
