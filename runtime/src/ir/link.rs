//! Copying from one module into another.

use super::*;
use crate::builtin::{AddressingModel, BuiltIn, Decoration, ForwardPointer, Function};
use crate::{Error, Misuse};
use std::borrow::Borrow;
use std::collections::HashMap;

/// One module with the entry points of all `modules`. Each keeps its own variables, and no location of a source.
///
/// # Errors
///
/// A module is invalid, or two have different memory models or one name for entry points of one stage. A module can't be
/// linked if it has a recursive type, or gives its workgroup's size as a constant, since that would hold for the others too.
pub fn link(modules: impl IntoIterator<Item = impl Borrow<Module>>) -> Result<Module, Error> {
    let mut linked: Option<Module> = None;
    for module in modules {
        let module = module.borrow();
        module.verify()?;
        let first = || Module { header: Header { requirements: None, ..module.header.clone() }, ..Module::new() };
        linked.get_or_insert_with(first).append(module)?;
    }
    let mut linked = linked.ok_or_else(|| Misuse::Other.error("there is no module to link"))?;
    linked.list_interfaces(linked.header.requirements.as_ref().map_or(Version::V1_0, |it| it.version));
    linked.tell_functions_apart();
    linked.verify().map(|()| linked)
}

impl Module {
    /// Copies a function of another module, with all that it mentions and without locations. It must not be recursive,
    /// and neither may its types.
    #[doc(hidden)]
    pub fn import_function(&mut self, from: &Self, function: Function) -> Value {
        Copier::new(from, self, true).value(function.result(from))
    }

    fn append(&mut self, from: &Self) -> Result<(), Error> {
        let refuse = |what| Err(Misuse::Conflict.error(format!("can't link {what}")));
        let sets_size = |value| from.decorations(value).any(|it| it == Decoration::BuiltIn(BuiltIn::WorkgroupSize));
        let ops = || from.ops_in(from.body());
        let declared = from.declarations().into_iter().filter_map(|it| match it.declaration {
            Declaration::Op(op) => Some(op),
            Declaration::Type(_) => None,
        });
        if from.header.memory_model != self.header.memory_model {
            return refuse("modules with different memory models");
        } else if ops().any(|op| from.kind(op) == ForwardPointer::KIND) {
            return refuse("a module that declares a pointer before its type");
        } else if declared.filter_map(|op| from.result(op)).any(sets_size) {
            return refuse("a module with the built-in `WorkgroupSize`; compile it for SPIR-V 1.6");
        }
        if from.header.addressing_model != AddressingModel::Logical {
            self.header.addressing_model = from.header.addressing_model;
        }
        let needed = from.header.requirements.clone().unwrap_or_else(|| from.infer_requirements(None).0);
        let all = self.header.requirements.get_or_insert_with(|| needed.clone());
        all.version = all.version.max(needed.version);
        all.include(needed);

        let body = self.body();
        let mut copier = Copier::new(from, self, false);
        for op in ops() {
            match from.result(op) {
                Some(result) => _ = copier.value(result),
                None => copier.op(op, body),
            }
        }
        Ok(())
    }
}

struct Copier<'a> {
    from: &'a Module,
    to: &'a mut Module,
    values: HashMap<Value, Value>,
    types: HashMap<Type, Type>,
    blocks: HashMap<Block, Block>,
    /// Whether the copies join an entry point that `to` has.
    shares_built_ins: bool,
}

impl<'a> Copier<'a> {
    fn new(from: &'a Module, to: &'a mut Module, shares_built_ins: bool) -> Self {
        Self { from, to, values: HashMap::new(), types: HashMap::new(), blocks: HashMap::new(), shares_built_ins }
    }

    fn operands(&mut self, operands: &[Operand]) -> Vec<Operand> {
        let copy = |&operand: &Operand| match operand {
            Operand::Value(value) => Operand::Value(self.value(value)),
            Operand::Passed(value) => Operand::Passed(self.value(value)),
            Operand::Type(ty) => Operand::Type(self.ty(ty)),
            Operand::String(text) => Operand::String(self.to.intern_string(self.from.string(text))),
            Operand::Block(block) => Operand::Block(self.blocks[&block]),
            Operand::Edge(block) => Operand::Edge(self.blocks[&block]),
            Operand::Word(_) | Operand::End => operand,
        };
        operands.iter().map(copy).collect()
    }

    fn annotations(&mut self, original: Subject, copy: Subject) {
        self.from.names(original).for_each(|name| self.to.add_name(copy, name));
        for decoration in &self.from.annotations(original).decorations {
            let decoration = self.operands(decoration);
            self.to.annotations_mut(copy).decorations.push(decoration);
        }
    }

    fn ty(&mut self, ty: Type) -> Type {
        if let Some(&copy) = self.types.get(&ty) {
            return copy;
        }
        let from = self.from;
        let descriptor = from.type_descriptor(ty);
        let operands = self.operands(from.type_operands(ty));
        let is_plain = from.subjects_of_type(ty).all(|subject| *from.annotations(subject) == Annotations::default());
        let copy = if is_plain || descriptor.is_unique() {
            self.to.intern_type(descriptor, &operands)
        } else {
            let copy = self.to.new_type(descriptor, &operands);
            from.subjects_of_type(ty).zip(self.to.subjects_of_type(copy)).for_each(|(a, b)| self.annotations(a, b));
            copy
        };
        self.types.insert(ty, copy);
        copy
    }

    /// A local value has been copied before its uses, since blocks follow their dominators.
    fn value(&mut self, value: Value) -> Value {
        if let Some(&copy) = self.values.get(&value) {
            return copy;
        }
        let from = self.from;
        let op = from.defining_op(value).expect("a global is the result of an op");
        if from.is_interned(op) {
            let ty = self.ty(from.type_of(value));
            let operands = self.operands(from.operands(op));
            return self.to.intern_value(from.descriptor(op), ty, &operands);
        }
        self.shares_built_ins.then(|| self.same_built_in(value)).flatten().unwrap_or_else(|| {
            self.op(op, self.to.body());
            self.values[&value]
        })
    }

    /// An entry point may have only one variable for each built-in.
    fn same_built_in(&mut self, variable: Value) -> Option<Value> {
        let built_in = self.from.decorations(variable).find(|found| matches!(found, Decoration::BuiltIn(_)))?;
        let ty = self.ty(self.from.type_of(variable));
        let mut globals = self.to.ops_in(self.to.body()).filter_map(|op| self.to.result(op));
        globals.find(|&own| self.to.type_of(own) == ty && self.to.decorations(own).any(|found| found == built_in))
    }

    fn op(&mut self, op: Op, block: Block) {
        let from = self.from;
        let results: Vec<_> = from.results(op).map(|result| self.ty(from.type_of(result))).collect();
        let operands = self.operands(from.operands(op));
        let copy = self.to.insert(Place::end_of(block), from.descriptor(op), &results, &operands);
        from.results(op).zip(self.to.results(copy)).for_each(|(original, copy)| self.define(original, copy));
        self.to.listed_regions.set(copy, from.listed_regions.get(op));
        let mut attributes = from.attributes_of(op).clone();
        attributes.values_mut().for_each(|value| value.map_types(|ty| self.ty(ty)));
        self.to.add_attributes(copy, attributes);
        for &original in from.blocks(op) {
            let index = from.blocks[original.index()].region;
            let block = self.to.add_block(Region { op: copy, index }, &[]);
            self.blocks.insert(original, block);
            for &argument in from.arguments(original) {
                let ty = self.ty(from.type_of(argument));
                let copy = self.to.add_argument(block, ty);
                self.define(argument, copy);
            }
        }
        for &original in from.blocks(op) {
            from.ops_in(original).for_each(|inner| self.op(inner, self.blocks[&original]));
        }
    }

    fn define(&mut self, original: Value, copy: Value) {
        self.values.insert(original, copy);
        self.annotations(original.into(), copy.into());
    }
}
