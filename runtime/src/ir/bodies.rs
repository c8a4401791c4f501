//! Replacing the ops that were declared on a `fn` by their bodies.

use super::*;
use crate::Error;
use crate::builtin::{Decoration, Function};
use std::collections::HashMap;

impl Module {
    /// Replaces each op that was declared on a `fn`, and that `wanted` picks, by a call of its body. The module then
    /// also declares what the bodies need. [`to_words`](Self::to_words) does this for the ops that have no opcode.
    pub fn expand_bodies(&mut self, wanted: impl Fn(&OpDescriptor) -> bool) -> Result<(), Error> {
        let mut groups: Vec<(ExpandFn, Vec<Op>)> = Vec::new();
        for op in self.all_ops() {
            let Some(expand) = self.descriptor(op).expand.filter(|_| wanted(self.descriptor(op))) else { continue };
            self.verify_op(op)?;
            match groups.iter_mut().find(|(_, ops)| self.kind(ops[0]) == self.kind(op)) {
                Some((_, ops)) => ops.push(op),
                None => groups.push((expand, vec![op])),
            }
        }
        if groups.is_empty() {
            return Ok(());
        }
        let declared = self.header.requirements.clone();
        let target = self.target_of(&declared.clone().unwrap_or_else(|| self.infer_requirements(None).0));
        groups.into_iter().try_for_each(|(expand, ops)| expand(self, &ops, &target))?;
        self.tell_functions_apart();
        let Some(mut declared) = declared else { return Ok(()) };

        // Declaring also lists the interfaces of the entry points, which may now reach more variables.
        if self.declare_needs(&target).is_err() {
            declared.include(self.infer_requirements(Some(declared.version)).0);
            self.declare_needs(&self.target_of(&declared))?;
        }
        self.header.requirements = Some(declared);
        Ok(())
    }

    /// Numbers the functions of an OpenCL module that have one name, since LLVM's translator takes them for one function.
    #[doc(hidden)]
    pub fn tell_functions_apart(&mut self) {
        if self.header.memory_model != crate::builtin::MemoryModel::OpenCL {
            return;
        }
        let entries: Vec<_> = self.ops::<crate::builtin::EntryPoint>().map(|entry| entry.function(self)).collect();
        let mut taken: std::collections::HashSet<_> = self.entry_points().map(|entry| entry.name.to_string()).collect();
        let functions = self.functions().map(|function| function.result(self));
        for function in functions.filter(|function| !entries.contains(function)).collect::<Vec<_>>() {
            let Some(mut name) = self.names(function).next().map(str::to_owned) else { continue };
            while !taken.insert(name.clone()) {
                name = format!("{name}.{}", function.index());
            }
            self.annotations_mut(function.into()).names.clear();
            self.add_name(function, &name);
        }
    }

    /// Copies a function of another module, with all that it mentions and without locations. It must not be recursive,
    /// and neither may its types.
    #[doc(hidden)]
    pub fn import_function(&mut self, from: &Self, function: Function) -> Value {
        let mut copier =
            Copier { from, to: self, values: HashMap::new(), types: HashMap::new(), blocks: HashMap::new() };
        copier.value(function.result(from))
    }
}

impl Requirements {
    /// Adds the capabilities and extensions of `other` that are missing.
    #[doc(hidden)]
    pub fn include(&mut self, mut other: Self) {
        other.capabilities.retain(|capability| !self.capabilities.contains(capability));
        other.extensions.retain(|extension| !self.extensions.contains(extension));
        self.capabilities.extend(other.capabilities);
        self.extensions.extend(other.extensions);
    }
}

struct Copier<'a> {
    from: &'a Module,
    to: &'a mut Module,
    values: HashMap<Value, Value>,
    types: HashMap<Type, Type>,
    blocks: HashMap<Block, Block>,
}

impl Copier<'_> {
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
        self.same_built_in(value).unwrap_or_else(|| {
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
