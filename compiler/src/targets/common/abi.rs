//! How a kernel reaches what the host gives it. This is where the flavours of SPIR-V differ.

use crate::edit::words::with_constant;
use spirula_ops::{self as spirv, BuiltIn, StorageClass, types};
use spirula_runtime::ir::{Builder, Module, Scalar, Type, Value};
use std::ops::Range;

pub trait Abi {
    /// Whether a buffer can be an array of scalars of 8 or 16 `bits`.
    fn addresses(&self, bits: u32) -> bool;

    /// The largest argument block that needs no buffer.
    fn most_direct_bytes(&self) -> u32;

    fn buffer(&mut self, module: &mut Module, cell: Cell, binding: u32, is_writable: bool) -> Array;

    /// Declares the argument block, which is in a buffer if it has a `binding`. Its `indexed` bytes are read by steps.
    fn argument_block(
        &mut self,
        module: &mut Module,
        members: &[Member],
        binding: Option<u32>,
        indexed: Option<Range<u32>>,
    ) -> ReadMember;

    /// The variable of an input that holds a `ty`, or the same with wider integers.
    fn built_in(&self, module: &mut Module, built_in: BuiltIn, ty: Type) -> Value;

    /// A variable that holds a constant array, and is never written.
    fn table(&self, module: &mut Module, constant: Value) -> Global;
}

/// A member of a block.
#[derive(Clone)]
pub struct Member {
    pub name: String,
    pub ty: Type,
    pub offset: u32,
}

/// Reads the member of the argument block at an index, or what lies some steps after it.
pub type ReadMember = Box<dyn Fn(&mut Builder, usize, &Member, Option<Steps>) -> Value>;

/// A distance in the argument block that is known only at run time.
#[derive(Clone, Copy)]
pub struct Steps {
    pub count: Value,
    /// The words in each.
    pub stride: u32,
}

/// What an array in memory is made of: scalars, or vectors of them.
#[derive(Clone, Copy, PartialEq)]
pub struct Cell {
    pub scalar: Scalar,
    pub lanes: u32,
}

impl From<Scalar> for Cell {
    fn from(scalar: Scalar) -> Self {
        Self { scalar, lanes: 1 }
    }
}

impl Cell {
    pub fn bytes(self) -> u32 {
        self.scalar.width() / 8 * self.lanes
    }

    pub fn declare(self, module: &mut Module) -> Type {
        let scalar = module.scalar_type(self.scalar);
        if self.lanes == 1 { scalar } else { module.vector_type(scalar, self.lanes) }
    }
}

/// A pointer that every function can name.
#[derive(Clone, Copy)]
pub struct Global {
    pub variable: Value,
    pub class: StorageClass,
}

/// A buffer, or workgroup memory, as one array.
#[derive(Clone, Copy)]
pub struct Array {
    pub global: Global,
    /// The type of each scalar.
    pub element: Type,
    /// How many of those make one of its cells.
    pub lanes: u32,
}

impl Global {
    pub fn initialized(module: &mut Module, class: StorageClass, constant: Value) -> Self {
        let pointer = module.pointer_type(class, module.type_of(constant));
        let body = module.body();
        let variable = spirv::GlobalVariable::build(&mut module.at_end(body), pointer, class, Some(constant));
        Self { variable: variable.result(module), class }
    }

    /// A pointer to the `ty` that `indices` lead to.
    pub fn at(self, ir: &mut Builder, ty: Type, indices: &[Value]) -> Value {
        let pointer = ir.pointer_type(self.class, ty);
        spirv::AccessChain::build(ir, pointer, self.variable, indices).result(ir)
    }
}

impl Array {
    pub fn of(module: &mut Module, global: Global, cell: Cell) -> Self {
        Self { global, element: module.scalar_type(cell.scalar), lanes: cell.lanes }
    }

    pub fn in_workgroup(module: &mut Module, class: StorageClass, cell: Cell, len: u32) -> Self {
        let element = cell.declare(module);
        let length = module.constant(len);
        let array = module.intern(types::Array { element, length });
        let global = Global { variable: module.add_global(class, array), class };
        Self::of(module, global, cell)
    }

    pub fn variable(self) -> Value {
        self.global.variable
    }

    /// A pointer to a scalar, by its index among all of them.
    pub fn at(self, ir: &mut Builder, index: Value) -> Value {
        if self.lanes == 1 {
            return self.cell_at(ir, index, None);
        }
        let cell = with_constant::<spirv::ShiftRightLogical>(ir, index, self.lanes.ilog2());
        let lane = with_constant::<spirv::BitwiseAnd>(ir, index, self.lanes - 1);
        self.cell_at(ir, cell, Some(lane))
    }

    /// A pointer to a cell, or to a `lane` of it.
    pub fn cell_at(self, ir: &mut Builder, index: Value, lane: Option<Value>) -> Value {
        let is_vector = self.lanes > 1 && lane.is_none();
        let ty = if is_vector { ir.vector_type(self.element, self.lanes) } else { self.element };
        let path = [index].into_iter().chain(lane.filter(|_| self.lanes > 1));
        match self.global.class {
            StorageClass::Workgroup | StorageClass::TaskPayloadWorkgroupEXT => {
                self.global.at(ir, ty, &Vec::from_iter(path))
            }
            // This points to the first element. An index counts as signed, so one of 32 bits would reach only half of
            // the largest buffer.
            StorageClass::CrossWorkgroup => {
                let size = ir.int_type(64);
                let pointer = ir.type_of(self.variable());
                let index = spirv::UConvert::build(ir, size, index).result(ir);
                spirv::InBoundsPtrAccessChain::build(ir, pointer, self.variable(), index, &[]).result(ir)
            }
            // The array is the only member of a block.
            _ => {
                let member = ir.constant(0u32);
                self.global.at(ir, ty, &Vec::from_iter([member].into_iter().chain(path)))
            }
        }
    }

    pub fn load(self, ir: &mut Builder, index: Value) -> Value {
        let pointer = self.at(ir, index);
        spirv::Load::build(ir, self.element, pointer, None).result(ir)
    }

    pub fn store(self, ir: &mut Builder, index: Value, value: Value) {
        let pointer = self.at(ir, index);
        spirv::Store::build(ir, pointer, value, None);
    }
}
