//! Atomic operations, on whichever scalars their memory was declared as.

use super::Resources;
use super::memory::{Memories, Memory};
use crate::dialect::buffers::{Atomic, AtomicOperation};
use crate::edit::words::from_words;
use spirula_ops::{self as spirv, Function, LoopControl, MemorySemantics, StorageClass};
use spirula_runtime::ir::{Builder, Module, Operand, Scalar, Successor, Value};
use spirula_runtime::{Capability, Error, Target};
use std::collections::HashMap;

const RELAXED: MemorySemantics = MemorySemantics::None;

/// Whether the atomics on a buffer's floats can all be instructions on floats. Otherwise they work on the bits.
pub fn suit_floats(module: &Module, buffer: Value, bits: u32, target: &Target, class: StorageClass) -> bool {
    let add = if bits == 32 { Capability::AtomicFloat32AddEXT } else { Capability::AtomicFloat64AddEXT };
    let mut atomics = module.ops::<Atomic>().filter(|op| op.buffer(module) == buffer);
    let needs_bits =
        |op: Atomic| matches!(op.operation(module), AtomicOperation::CompareExchange | AtomicOperation::Or);
    atomics.all(|op| target.has_in(add, class) && !needs_bits(op))
}

pub struct Atomics {
    /// The function that adds a float, for each buffer whose memory has no instruction for it.
    adders: HashMap<Adder, Function>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Adder {
    buffer: Value,
    bits: u32,
}

impl Atomics {
    pub fn declare(module: &mut Module, memories: &Memories) -> Result<Self, Error> {
        let mut adders = HashMap::new();
        for op in module.ops::<Atomic>().collect::<Vec<_>>() {
            let buffer = op.buffer(module);
            let bits = op.bits(module);
            let memory = memories.of(buffer);
            if bits > memory.cell.width() {
                let message = "a 64-bit atomic can't share its memory with other types; give it a parameter of its own";
                let location = module.source_location(op.op).expect("the user's call has a place");
                return Err(Error::kernel(message, location));
            }
            if op.operation(module) == AtomicOperation::FloatAdd && matches!(memory.cell, Scalar::Int(_)) {
                adders.entry(Adder { buffer, bits }).or_insert_with(|| define_adder(module, memory));
            }
        }
        Ok(Self { adders })
    }

    pub fn replace(&self, ir: &mut Builder, op: Atomic, resources: &Resources) -> Value {
        let buffer = op.buffer(ir);
        let bits = op.bits(ir);
        let operation = op.operation(ir);
        let ty = ir.type_of(op.result(ir));
        let memory = resources.memories.of(buffer);
        let index = resources.absolute(ir, buffer, bits, op.position(ir));
        let semantics = semantics(ir, op);
        if let (AtomicOperation::FloatAdd, Some(adder)) = (operation, self.adders.get(&Adder { buffer, bits })) {
            let callee = adder.result(ir);
            let arguments = [index, op.operands(ir)[0]];
            let fence = |ir: &mut Builder| {
                if semantics != RELAXED {
                    spirv::MemoryBarrier::build(ir, memory.scope, semantics);
                }
            };
            fence(ir);
            let before = spirv::FunctionCall::build(ir, ty, callee, &arguments).result(ir);
            fence(ir);
            return before;
        }
        let cell = ir.scalar_type(memory.cell);
        let pointer = memory.array.at(ir, index);
        let mut operands = vec![pointer, ir.constant(memory.scope.word()), ir.constant(semantics.word())];
        if operation == AtomicOperation::CompareExchange {
            let is_acquire = ir.constant_bits(op.acquires(ir)) != Some(0);
            operands.push(ir.constant(if is_acquire { ordered(MemorySemantics::Acquire) } else { RELAXED }.word()));
        }
        for value in op.operands(ir) {
            operands.push(from_words(ir, cell, &[value]));
        }
        let descriptor = match operation {
            AtomicOperation::Load => spirv::AtomicLoad::DESCRIPTOR,
            AtomicOperation::Store => spirv::AtomicStore::DESCRIPTOR,
            AtomicOperation::Exchange => spirv::AtomicExchange::DESCRIPTOR,
            AtomicOperation::CompareExchange => spirv::AtomicCompareExchange::DESCRIPTOR,
            AtomicOperation::Add => spirv::AtomicIAdd::DESCRIPTOR,
            AtomicOperation::Subtract => spirv::AtomicISub::DESCRIPTOR,
            AtomicOperation::And => spirv::AtomicAnd::DESCRIPTOR,
            AtomicOperation::Or => spirv::AtomicOr::DESCRIPTOR,
            AtomicOperation::Xor => spirv::AtomicXor::DESCRIPTOR,
            AtomicOperation::SignedMin => spirv::AtomicSMin::DESCRIPTOR,
            AtomicOperation::SignedMax => spirv::AtomicSMax::DESCRIPTOR,
            AtomicOperation::UnsignedMin => spirv::AtomicUMin::DESCRIPTOR,
            AtomicOperation::UnsignedMax => spirv::AtomicUMax::DESCRIPTOR,
            AtomicOperation::FloatAdd => spirv::AtomicFAddEXT::DESCRIPTOR,
        };
        let operands: Vec<_> = operands.into_iter().map(Operand::Value).collect();
        let built = ir.build(descriptor, &[cell][..descriptor.results.len()], &operands);
        match ir.result(built) {
            Some(before) => from_words(ir, ty, &[before]),
            None => ir.constant_from_bits(ty, 0),
        }
    }
}

fn ordered(order: MemorySemantics) -> MemorySemantics {
    order | MemorySemantics::UniformMemory | MemorySemantics::WorkgroupMemory
}

/// An ordering that is chosen at run time is taken for the strongest.
pub fn semantics(module: &Module, op: Atomic) -> MemorySemantics {
    let holds = |flag| module.constant_bits(flag) != Some(0);
    let operation = op.operation(module);
    let acquires = holds(op.acquires(module)) && operation != AtomicOperation::Store;
    match (acquires, holds(op.releases(module)) && operation != AtomicOperation::Load) {
        (false, false) => RELAXED,
        (true, false) => ordered(MemorySemantics::Acquire),
        (false, true) => ordered(MemorySemantics::Release),
        (true, true) => ordered(MemorySemantics::AcquireRelease),
    }
}

/// A function of an index and a float, which adds by compare-and-exchange and gives what was there.
fn define_adder(module: &mut Module, memory: &Memory) -> Function {
    let [word, cell, float] = [Scalar::Int(32), memory.cell, Scalar::Float(memory.cell.width())];
    let [word, cell, float, boolean] = [word, cell, float, Scalar::Bool].map(|scalar| module.scalar_type(scalar));
    let ir = &mut module.define_function("atomic_add", &[word, float], float);
    let [header, next, merge] = [&[cell][..], &[], &[]].map(|arguments| ir.create_block(arguments));
    let pointer = memory.array.at(ir, ir.parameter(0));
    let expected = ir.arguments(header)[0];
    let first = spirv::AtomicLoad::build(ir, cell, pointer, memory.scope, RELAXED).result(ir);
    spirv::Branch::build(ir, Successor::new(header, [first]));

    ir.switch_to(header);
    let before = from_words(ir, float, &[expected]);
    let sum = spirv::FAdd::build(ir, float, before, ir.parameter(1)).result(ir);
    let sum = from_words(ir, cell, &[sum]);
    let seen = spirv::AtomicCompareExchange::build(ir, cell, pointer, memory.scope, RELAXED, RELAXED, sum, expected);
    let is_done = spirv::IEqual::build(ir, boolean, seen.result(ir), expected).result(ir);
    spirv::LoopMerge::build(ir, merge, next, LoopControl::None);
    spirv::BranchConditional::build(ir, is_done, merge.into(), next.into(), &[]);

    ir.switch_to(next);
    spirv::Branch::build(ir, Successor::new(header, [seen.result(ir)]));
    ir.switch_to(merge);
    spirv::ReturnValue::build(ir, before);
    ir.function()
}
