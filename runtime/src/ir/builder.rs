//! Adding ops to a module.

use super::*;
use crate::builtin::types::FunctionType;
use crate::builtin::*;
use std::ops::{Deref, DerefMut};

/// A module, and the place in it where the next op goes. Each op's `build` takes one.
pub struct Builder<'m> {
    module: &'m mut Module,
    pub(crate) place: Place,
}

#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub block: Block,
    /// `None` is the end of the block.
    pub before: Option<Op>,
    pub location: Option<Location>,
}

impl Place {
    pub fn end_of(block: Block) -> Self {
        Self { block, before: None, location: None }
    }
}

impl Module {
    /// A builder that appends to `block`.
    pub fn at_end(&mut self, block: Block) -> Builder<'_> {
        Builder { place: Place::end_of(block), module: self }
    }

    /// A builder that inserts before the ops that `block` has now.
    pub fn at_start(&mut self, block: Block) -> Builder<'_> {
        Builder { place: Place { before: self.blocks[block.index()].first, ..Place::end_of(block) }, module: self }
    }

    /// A builder that inserts before `op`, with the location of `op`.
    ///
    /// # Panics
    /// If `op` is in no block.
    pub fn before(&mut self, op: Op) -> Builder<'_> {
        let block = self.block_of(op).expect("the op to insert before is in a block");
        Builder { place: Place { block, before: Some(op), location: self.location(op) }, module: self }
    }

    /// Adds a function, and gives a builder at its entry block.
    pub fn define_function(&mut self, name: &str, parameters: &[Type], result: Type) -> Builder<'_> {
        let ty = self.intern(FunctionType { result, parameters: parameters.to_vec() });
        let function = Function::build(&mut self.at_end(self.body()), ty, FunctionControl::None);
        self.add_name(function.result(self), name);
        let entry = self.add_block(function.op, parameters);
        self.at_end(entry)
    }

    /// Adds a global variable, and gives the pointer to it.
    pub fn add_global(&mut self, storage_class: StorageClass, pointee: Type) -> Value {
        let ty = self.pointer_type(storage_class, pointee);
        GlobalVariable::build(&mut self.at_end(self.body()), ty, storage_class, None).result(self)
    }

    /// Makes `function` an entry point. [`declare_needs`](Self::declare_needs) lists its interface.
    pub fn add_entry_point(&mut self, model: ExecutionModel, function: Function, name: &str) -> EntryPoint {
        let function = function.result(self);
        EntryPoint::build(&mut self.at_end(self.body()), model, function, name, &[])
    }

    /// Gives an entry point a mode, such as its workgroup size.
    pub fn add_execution_mode(&mut self, function: Function, mode: ExecutionMode) {
        let function = function.result(self);
        let takes_values = ExecutionMode::DESCRIPTOR.parameters(mode.word()).any(|kind| matches!(kind, Kind::Value(_)));
        let ir = &mut self.at_end(self.body());
        if takes_values {
            SetExecutionModeId::build(ir, function, mode);
        } else {
            SetExecutionMode::build(ir, function, mode);
        }
    }
}

impl Builder<'_> {
    /// The block that ops go into.
    pub fn block(&self) -> Block {
        self.place.block
    }

    /// The function that ops go into.
    ///
    /// # Panics
    /// If the builder is outside functions.
    pub fn function(&self) -> Function {
        self.function_of(self.block()).expect("the builder is in a function")
    }

    /// A parameter of the function that ops go into.
    ///
    /// # Panics
    /// If the builder is outside functions, or there is no such parameter.
    pub fn parameter(&self, index: usize) -> Value {
        self.arguments(self.blocks(self.function().op)[0])[index]
    }

    /// Adds a block at the end of the function or region that ops go into. The builder stays where it is.
    pub fn create_block(&mut self, arguments: &[Type]) -> Block {
        self.module.add_block(self.region(), arguments)
    }

    /// Appends to `block` from now on.
    pub fn switch_to(&mut self, block: Block) {
        (self.place.block, self.place.before) = (block, None);
    }

    /// Gives this location to the ops that are built from now on.
    pub fn locate(&mut self, location: Option<Location>) -> &mut Self {
        self.place.location = location;
        self
    }

    /// Inserts an op of any kind.
    ///
    /// # Panics
    /// If the results or operands don't have the shape that `descriptor` declares.
    pub fn build(&mut self, descriptor: &'static OpDescriptor, results: &[Type], operands: &[Operand]) -> Op {
        let count = results.len();
        assert!(descriptor.accepts_result_count(count), "`{}` can't have {count} results", descriptor.name);
        self.assert_shape(descriptor, operands);
        self.module.insert(self.place, descriptor, results, operands)
    }

    /// Inserts an op of the kind of `original` with other results and operands. It gets the location and discardable
    /// attributes of `original`, the names and decorations of its results, and as many regions, which are empty.
    ///
    /// # Panics
    /// As [`build`](Self::build).
    pub fn build_like(&mut self, original: Op, results: &[Type], operands: &[Operand]) -> Op {
        let copy = self.build(self.descriptor(original), results, operands);
        let module = &mut *self.module;
        module.set_location(copy, module.location(original));
        module.listed_regions.set(copy, module.listed_regions.get(original));
        module.add_attributes(copy, module.attributes_of(original).clone());
        for (old, new) in module.results(original).zip(module.results(copy)) {
            let annotations = module.annotations(old.into()).clone();
            if annotations != Annotations::default() {
                *module.annotations_mut(new.into()) = annotations;
            }
        }
        copy
    }

    /// Inserts an op that takes only values and has one result, and gives that result.
    ///
    /// # Panics
    /// As [`build`](Self::build).
    pub fn compute(&mut self, descriptor: &'static OpDescriptor, result: Type, operands: &[Value]) -> Value {
        let op = self.build(descriptor, &[result], &operands.iter().copied().map(Operand::Value).collect::<Vec<_>>());
        self.nth_result(op, 0)
    }

    /// Moves `op` here from wherever it is.
    pub fn move_here(&mut self, op: Op) {
        assert!(!self.is_interned(op), "an interned constant is in no block");
        if self.place.before == Some(op) {
            self.place.before = self.next_op(op);
        }
        self.module.unlink(op);
        self.module.link(op, self.place);
    }
}

impl Deref for Builder<'_> {
    type Target = Module;
    fn deref(&self) -> &Module {
        self.module
    }
}

impl DerefMut for Builder<'_> {
    fn deref_mut(&mut self) -> &mut Module {
        self.module
    }
}
