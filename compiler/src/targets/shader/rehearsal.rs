//! A vertex shader as a kernel that gives nothing, and only reports its panics and prints.
//!
//! Where the vertex stage can't write memory, as on Mali, a draw runs this first and then the shader with no reports.

use super::abi::Descriptors;
use crate::dialect::graphics::{Clear, Deliver, StageBuiltIn};
use crate::dialect::{self, GlobalId};
use crate::edit::splitter::split;
use crate::edit::words::{select, with_constant, word_op};
use crate::interface::{Interface, Rehearsal, StorageBuffer};
use crate::targets::common::abi::{Abi, Array};
use spirula_ops::{self as spirv, BuiltIn, ExecutionMode, ExecutionModel, Function};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Rewrite, Scalar, Value};

const WORKGROUP_SIZE: [u32; 3] = [Rehearsal::WIDTH, 1, 1];

/// What tells an invocation its vertex and its instance.
pub struct Inputs {
    first_binding: u32,
    draw: Array,
    indices: Array,
    id: Value,
}

impl Inputs {
    /// Makes `function` the entry point. The [`Rehearsal`] is at `first_binding`, and the indices at the next.
    pub fn expand(
        module: &mut Module,
        function: Function,
        name: &str,
        first_binding: u32,
        abi: &mut Descriptors,
    ) -> Result<Self, Error> {
        module.add_entry_point(ExecutionModel::GLCompute, function, name);
        module.add_execution_mode(function, ExecutionMode::LocalSize(Rehearsal::WIDTH, 1, 1));
        let [draw, indices] = [0, 1].map(|at| abi.buffer(module, Scalar::Int(32).into(), first_binding + at, false));
        let word = module.int_type(32);
        let vector = module.vector_type(word, 3);
        let this = Self { first_binding, draw, indices, id: abi.built_in(module, BuiltIn::GlobalInvocationId, vector) };
        let first = module.ops_in(module.blocks(function.op)[0]).next();
        split(module, |at, op| {
            if Some(op) == first {
                let along = this.along(&mut at.ir, 0);
                let count = this.field(&mut at.ir, Rehearsal::VERTICES);
                let boolean = at.ir.bool_type();
                let is_inside = spirv::ULessThan::build(&mut at.ir, boolean, along, count).result(&at.ir);
                at.when(is_inside, false, |at| dialect::stop(&mut at.ir));
            }
            false
        });
        module.rewrite_all(|ir, op| {
            let axis = match ir.kind(op) {
                Deliver::KIND | Clear::KIND => return Rewrite::Erase,
                StageBuiltIn::KIND => match BuiltIn::from_word(ir.argument::<u32>(op, 0)) {
                    Some(BuiltIn::VertexIndex) => 0,
                    Some(BuiltIn::InstanceIndex) => 1,
                    Some(BuiltIn::BaseInstance) => return Rewrite::Replace(this.field(ir, Rehearsal::FIRST_INSTANCE)),
                    Some(BuiltIn::BaseVertex) => return Rewrite::Replace(this.base_vertex(ir)),
                    // A device draws one view at a time, and one draw.
                    _ => 2,
                },
                GlobalId::KIND => ir.operand_values(op).find_map(|axis| ir.constant_bits(axis)).unwrap_or(0),
                _ => return Rewrite::Keep,
            };
            Rewrite::Replace(match axis {
                0 => this.vertex(ir),
                1 => this.counted_from(ir, Rehearsal::FIRST_INSTANCE, 1),
                _ => ir.constant(0u32),
            })
        })?;
        Ok(this)
    }

    pub fn add_to(&self, interface: &mut Interface) {
        interface.workgroup_size = WORKGROUP_SIZE;
        let buffers = [0, 1].map(|at| StorageBuffer { binding: self.first_binding + at, is_writable: false });
        interface.other_buffers.extend(buffers);
    }

    fn field(&self, ir: &mut Builder, position: u32) -> Value {
        let position = ir.constant(position);
        self.draw.load(ir, position)
    }

    fn along(&self, ir: &mut Builder, axis: u32) -> Value {
        let word = ir.int_type(32);
        let vector = ir.vector_type(word, 3);
        let id = spirv::Load::build(ir, vector, self.id, None).result(ir);
        spirv::CompositeExtract::build(ir, word, id, &[axis]).result(ir)
    }

    fn counted_from(&self, ir: &mut Builder, first: u32, axis: u32) -> Value {
        let first = self.field(ir, first);
        let along = self.along(ir, axis);
        word_op::<spirv::IAdd>(ir, first, along)
    }

    /// The first vertex of a draw without indices, and otherwise what is added to each index, which is zero.
    fn base_vertex(&self, ir: &mut Builder) -> Value {
        let bytes = self.field(ir, Rehearsal::INDEX_BYTES);
        let first = self.field(ir, Rehearsal::FIRST_VERTEX);
        let zero = ir.constant(0u32);
        let boolean = ir.bool_type();
        let is_plain = spirv::IEqual::build(ir, boolean, bytes, zero).result(ir);
        select(ir, is_plain, first, zero)
    }

    fn vertex(&self, ir: &mut Builder) -> Value {
        let position = self.counted_from(ir, Rehearsal::FIRST_VERTEX, 0);
        let bytes = self.field(ir, Rehearsal::INDEX_BYTES);
        let offset = word_op::<spirv::IMul>(ir, position, bytes);
        let index = with_constant::<spirv::ShiftRightLogical>(ir, offset, 2);
        let word = self.indices.load(ir, index);
        let within = with_constant::<spirv::BitwiseAnd>(ir, offset, 3);
        let shift = with_constant::<spirv::IMul>(ir, within, 8);
        let lowered = word_op::<spirv::ShiftRightLogical>(ir, word, shift);
        let half = with_constant::<spirv::BitwiseAnd>(ir, lowered, 0xffff);
        [(2u32, half), (4, word)].into_iter().fold(position, |otherwise, (size, index)| {
            let size = ir.constant(size);
            let boolean = ir.bool_type();
            let is_it = spirv::IEqual::build(ir, boolean, bytes, size).result(ir);
            ir.compute(spirv::Select::DESCRIPTOR, ir.type_of(index), &[is_it, index, otherwise])
        })
    }
}
