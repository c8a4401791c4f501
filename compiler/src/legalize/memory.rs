//! Slices and workgroup memory, each as an array of one type of scalar.
//!
//! That is words where a type mixes scalars, or where the target can't address narrow ones. So any offsets that the
//! host chose can be reached on any target.

use super::arguments::Arguments;
use super::atomics;
use super::buffers::{Array, has_storage_class};
use super::words::{from_words, with_constant, word_op};
use crate::interface::ParameterPlace;
use crate::layout::{Grain, Layout};
use crate::{ParameterType, Signature, dialect};
use spirula_ops::{self as spirv, Decoration, MemorySemantics, Scope, StorageClass};
use spirula_runtime::ir::{Builder, Module, OpKind, Operand, Scalar, Value};
use spirula_runtime::{Capability, Target};

pub struct Memory {
    pub array: Array,
    /// What the array holds.
    pub cell: Scalar,
    /// Who shares it.
    pub scope: Scope,
    element: &'static Layout,
}

/// The memory of each parameter that has one.
pub struct Memories<'a> {
    all: Vec<Option<Memory>>,
    arguments: &'a Arguments,
    pub workgroup_bytes: u64,
}

fn cell_of(module: &Module, parameter: u32, layout: &Layout, target: &Target, class: StorageClass) -> Scalar {
    let has_narrow = |bits| match (class, bits) {
        (StorageClass::Workgroup, 8) => target.has(Capability::Int8),
        (StorageClass::Workgroup, _) => target.has(Capability::Int16),
        (_, 8) => has_storage_class(target) && target.has(Capability::StorageBuffer8BitAccess),
        _ => has_storage_class(target) && target.has(Capability::StorageBuffer16BitAccess),
    };
    match layout.grain {
        Grain::Uniform { bits, is_float: true } if atomics::suit_floats(module, parameter, bits, target, class) => {
            Scalar::Float(bits)
        }
        Grain::Uniform { bits, .. } if bits >= 32 || has_narrow(bits) => Scalar::Int(bits),
        _ => Scalar::Int(32),
    }
}

/// Whether one invocation may read with plain loads what another wrote to this buffer earlier in the launch. A GPU
/// passes such writes on only if it is told to.
fn is_communicated(module: &Module, parameter: u32) -> bool {
    let orders = |op| match module.kind(op) {
        dialect::WorkgroupBarrier::KIND | dialect::SubgroupBarrier::KIND | dialect::Fence::KIND => true,
        _ => module.op_as(op).is_some_and(|op| atomics::semantics(module, op) != MemorySemantics::None),
    };
    let has = |kinds: [OpKind; 2]| {
        let is_here = |op| module.operands(op).first() == Some(&Operand::Word(parameter));
        module.all_ops().any(|op| kinds.contains(&module.kind(op)) && is_here(op))
    };
    has([dialect::Load::KIND, dialect::MatrixLoad::KIND])
        && has([dialect::Store::KIND, dialect::MatrixStore::KIND])
        && module.all_ops().any(orders)
}

impl<'a> Memories<'a> {
    pub fn declare(module: &mut Module, arguments: &'a Arguments, signature: &Signature, target: &Target) -> Self {
        let mut workgroup_bytes = 0;
        let all = (0..).zip(signature.parameters).map(|(index, parameter)| {
            let memory = match (parameter.ty, arguments.place(index)) {
                (ParameterType::Slice { element, .. }, Some(ParameterPlace::Slice { binding, writable, .. })) => {
                    let cell = cell_of(module, index, element, target, StorageClass::StorageBuffer);
                    let array = Array::declare(module, cell, binding, writable, target);
                    if is_communicated(module, index) {
                        module.decorate(array.variable(), Decoration::Coherent);
                    }
                    Memory { array, cell, scope: Scope::Device, element }
                }
                (ParameterType::Workgroup { layout, .. }, _) => {
                    let cell = cell_of(module, index, layout, target, StorageClass::Workgroup);
                    let cell_bytes = cell.width() as usize / 8;
                    let len = layout.size.div_ceil(cell_bytes).max(1);
                    workgroup_bytes += (len * cell_bytes) as u64;
                    let array = Array::in_workgroup(module, cell, len.try_into().unwrap_or(u32::MAX));
                    Memory { array, cell, scope: Scope::Workgroup, element: layout }
                }
                _ => return None,
            };
            module.add_name(memory.array.variable(), parameter.name);
            Some(memory)
        });
        let all = all.collect();
        Self { all, arguments, workgroup_bytes }
    }

    pub fn of(&self, parameter: u32) -> &Memory {
        self.all[parameter as usize].as_ref().expect("only slices and workgroup memory are accessed")
    }

    /// `position`, counted from the start of the binding rather than of the view.
    pub fn absolute(&self, ir: &mut Builder, parameter: u32, bits: u32, position: Value) -> Value {
        let Some(mut start) = self.arguments.start(ir, parameter) else { return position };
        let element = self.of(parameter).element;
        if let steps @ 2.. = element.size / element.grain.unit(bits) {
            start = with_constant::<spirv::IMul>(ir, start, steps as u32);
        }
        word_op::<spirv::IAdd>(ir, position, start)
    }

    pub fn skipped(&self, ir: &mut Builder, op: dialect::Skipped) -> Value {
        let parameter = op.parameter(ir);
        let bits = op.bits(ir);
        let position = self.absolute(ir, parameter, bits, op.position(ir));
        // Among other types, the position of a 64-bit scalar counts words.
        if bits > self.of(parameter).cell.width() {
            with_constant::<spirv::ShiftRightLogical>(ir, position, 1)
        } else {
            position
        }
    }

    pub fn load(&self, ir: &mut Builder, op: dialect::Load) -> Value {
        let parameter = op.parameter(ir);
        let bits = op.bits(ir);
        let ty = ir.type_of(op.result(ir));
        let memory = self.of(parameter);
        let position = self.absolute(ir, parameter, bits, op.position(ir));
        if bits < memory.cell.width() {
            let (index, shift) = within_word(ir, position, bits);
            let word = memory.array.load(ir, index);
            let lowered = word_op::<spirv::ShiftRightLogical>(ir, word, shift);
            return with_constant::<spirv::BitwiseAnd>(ir, lowered, (1 << bits) - 1);
        }
        let mut cells = vec![memory.array.load(ir, position)];
        if bits < 32 {
            return spirv::UConvert::build(ir, ty, cells[0]).result(ir);
        }
        if bits > memory.cell.width() {
            let next = with_constant::<spirv::IAdd>(ir, position, 1);
            cells.push(memory.array.load(ir, next));
        }
        from_words(ir, ty, &cells)
    }

    pub fn store(&self, ir: &mut Builder, op: dialect::Store) {
        let parameter = op.parameter(ir);
        let bits = op.bits(ir);
        let value = op.value(ir);
        let word = ir.int_type(32);
        let memory = self.of(parameter);
        let position = self.absolute(ir, parameter, bits, op.position(ir));
        let cell = ir.scalar_type(memory.cell);
        if bits < memory.cell.width() {
            // Other invocations may be writing the rest of the word.
            let (index, shift) = within_word(ir, position, bits);
            let pointer = memory.array.at(ir, index);
            let mask = ir.constant((1u32 << bits) - 1);
            let value = word_op::<spirv::BitwiseAnd>(ir, value, mask);
            let [mask, value] = [mask, value].map(|low| word_op::<spirv::ShiftLeftLogical>(ir, low, shift));
            let others = spirv::Not::build(ir, word, mask).result(ir);
            spirv::AtomicAnd::build(ir, word, pointer, memory.scope, MemorySemantics::None, others);
            spirv::AtomicOr::build(ir, word, pointer, memory.scope, MemorySemantics::None, value);
        } else if bits > memory.cell.width() {
            let pair = ir.vector_type(word, 2);
            let words = spirv::Bitcast::build(ir, pair, value).result(ir);
            for (lane, index) in [(0, position), (1, with_constant::<spirv::IAdd>(ir, position, 1))] {
                let half = spirv::CompositeExtract::build(ir, word, words, &[lane]).result(ir);
                memory.array.store(ir, index, half);
            }
        } else {
            let value = match bits {
                ..32 => spirv::UConvert::build(ir, cell, value).result(ir),
                _ => from_words(ir, cell, &[value]),
            };
            memory.array.store(ir, position, value);
        }
    }
}

/// The index of the word that holds the narrow scalar at `position`, and its first bit there.
fn within_word(ir: &mut Builder, position: Value, bits: u32) -> (Value, Value) {
    let word = with_constant::<spirv::ShiftRightLogical>(ir, position, (32 / bits).ilog2());
    let lane = with_constant::<spirv::BitwiseAnd>(ir, position, 32 / bits - 1);
    (word, with_constant::<spirv::IMul>(ir, lane, bits))
}
