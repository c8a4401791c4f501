//! Slices and workgroup memory, each as an array of one type of scalar.
//!
//! That is words where a type mixes scalars, or where the target can't address narrow ones. So any offsets that the
//! host chose can be reached on any target.

use super::abi::{Abi, Array};
use super::arguments::Arguments;
use super::{Resources, atomics};
use crate::dialect::applications::Expose;
use crate::dialect::buffers::{self, Buffer, buffer_of};
use crate::edit::words::{from_words, with_constant, word_op};
use crate::interface::ParameterPlace;
use crate::layout::{Grain, Layout};
use crate::signature::{ParameterType, Signature};
use hashbrown::HashMap;
use spirula_ops::{self as spirv, Decoration, MemorySemantics, Scope, StorageClass};
use spirula_runtime::ir::{Builder, Module, OpKind, Scalar, Value, traits};
use spirula_runtime::{Capability, Target};

pub struct Memory {
    pub array: Array,
    /// What the array holds.
    pub cell: Scalar,
    /// Who shares it.
    pub scope: Scope,
    pub element: &'static Layout,
    parameter: u32,
}

/// The memory that each buffer stands for.
pub struct Memories(HashMap<Value, Memory>);

fn cell_of(module: &Module, buffer: Value, layout: &Layout, target: &Target, abi: &dyn Abi) -> Scalar {
    let class = buffers::address_space(module, buffer).expect("it is a buffer");
    let has_narrow = |bits| match (class, bits) {
        (StorageClass::Workgroup, 8) => target.has(Capability::Int8),
        (StorageClass::Workgroup, _) => target.has(Capability::Int16),
        _ => abi.addresses(bits),
    };
    match layout.grain {
        Grain::Uniform { bits, is_float: true } if atomics::suit_floats(module, buffer, bits, target, class) => {
            Scalar::Float(bits)
        }
        Grain::Uniform { bits, .. } if bits >= 32 || has_narrow(bits) => Scalar::Int(bits),
        _ => Scalar::Int(32),
    }
}

/// Whether one invocation may read with plain loads what another wrote to this buffer earlier in the launch. A GPU
/// passes such writes on only if it is told to.
fn is_communicated(module: &Module, buffer: Value) -> bool {
    let orders = |op| {
        module.descriptor(op).has(traits::OrdersMemory)
            || module.op_as(op).is_some_and(|op| atomics::semantics(module, op) != MemorySemantics::None)
    };
    let uses = || module.all_ops().filter(|&op| buffer_of(module, op) == Some(buffer));
    let has = |kinds: &[OpKind]| uses().any(|op| kinds.contains(&module.kind(op)));
    let reads = has(&[buffers::Load::KIND, buffers::MatrixLoad::KIND, Expose::KIND]);
    let writes = has(&[buffers::Store::KIND, buffers::MatrixStore::KIND, Expose::KIND]);
    // Atomics by themselves always reach the memory that the whole device shares.
    let is_mixed = (reads || writes) && has(&[buffers::Atomic::KIND]);
    (reads && writes || is_mixed) && module.all_ops().any(orders)
}

impl Memories {
    pub fn declare(
        module: &mut Module,
        arguments: &Arguments,
        signature: &Signature,
        target: &Target,
        abi: &mut dyn Abi,
    ) -> Self {
        let mut all = HashMap::new();
        for op in module.ops_in(module.body()).filter_map(|op| module.op_as::<Buffer>(op)).collect::<Vec<_>>() {
            let buffer = op.result(module);
            let parameter = op.parameter(module);
            let memory = match (signature.parameters[parameter as usize].ty, arguments.place(parameter)) {
                (ParameterType::Slice { element, .. }, Some(ParameterPlace::Slice { binding, writable, .. })) => {
                    let cell = cell_of(module, buffer, element, target, abi);
                    let array = abi.buffer(module, cell, binding, writable);
                    if is_communicated(module, buffer) {
                        module.decorate(array.variable(), Decoration::Coherent);
                    }
                    Memory { array, cell, scope: Scope::Device, element, parameter }
                }
                (ParameterType::Workgroup { layout, .. }, _) => {
                    let cell = cell_of(module, buffer, layout, target, abi);
                    let len = layout.size.div_ceil(cell.width() as usize / 8).max(1);
                    let array = Array::in_workgroup(module, cell, len.try_into().unwrap_or(u32::MAX));
                    Memory { array, cell, scope: Scope::Workgroup, element: layout, parameter }
                }
                _ => continue,
            };
            module.add_name(memory.array.variable(), signature.parameters[parameter as usize].name);
            all.insert(buffer, memory);
        }
        Self(all)
    }

    pub fn of(&self, buffer: Value) -> &Memory {
        self.0.get(&buffer).expect("only slices and workgroup memory are accessed")
    }
}

impl Resources {
    pub(super) fn length(&self, ir: &mut Builder, op: buffers::Length) -> Option<Value> {
        self.arguments.length(ir, self.memories.of(op.buffer(ir)).parameter)
    }

    /// `position`, counted from the start of the binding rather than of the view.
    pub fn absolute(&self, ir: &mut Builder, buffer: Value, bits: u32, position: Value) -> Value {
        let &Memory { element, parameter, .. } = self.memories.of(buffer);
        let Some(mut start) = self.arguments.start(ir, parameter) else { return position };
        if let steps @ 2.. = element.size / element.grain.unit(bits) {
            start = with_constant::<spirv::IMul>(ir, start, steps as u32);
        }
        word_op::<spirv::IAdd>(ir, position, start)
    }

    pub fn skipped(&self, ir: &mut Builder, op: buffers::Skipped) -> Value {
        let buffer = op.buffer(ir);
        let bits = op.bits(ir);
        let position = self.absolute(ir, buffer, bits, op.position(ir));
        // Among other types, the position of a 64-bit scalar counts words.
        if bits > self.memories.of(buffer).cell.width() {
            with_constant::<spirv::ShiftRightLogical>(ir, position, 1)
        } else {
            position
        }
    }

    pub fn load(&self, ir: &mut Builder, op: buffers::Load) -> Value {
        let buffer = op.buffer(ir);
        let bits = op.bits(ir);
        let ty = ir.type_of(op.result(ir));
        let memory = self.memories.of(buffer);
        let position = self.absolute(ir, buffer, bits, op.position(ir));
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

    pub fn store(&self, ir: &mut Builder, op: buffers::Store) {
        let buffer = op.buffer(ir);
        let bits = op.bits(ir);
        let value = op.value(ir);
        let word = ir.int_type(32);
        let memory = self.memories.of(buffer);
        let position = self.absolute(ir, buffer, bits, op.position(ir));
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
