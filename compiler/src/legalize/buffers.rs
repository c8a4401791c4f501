//! Slices as storage buffers. Where the target can't address narrow elements, they are parts of 32-bit words.

use super::words::{Global, unpack, with_constant, word_op};
use crate::interface::{ParameterPlace, ParameterSlot};
use crate::register::Register;
use crate::syntax::ScalarType;
use crate::{ParameterType, Signature, dialect};
use spirula_ops::types::{RuntimeArray, Struct};
use spirula_ops::{self as spirv, Decoration, MemorySemantics, Scope, StorageClass};
use spirula_runtime::ir::{Builder, Module, Scalar, Subject, Type, Value};
use spirula_runtime::{Capability, Target};

/// A storage buffer that holds one array.
#[derive(Clone, Copy)]
pub struct Array {
    global: Global,
    element: Type,
}

struct Buffer {
    array: Array,
    ty: ScalarType,
    /// The bits of one element, if several share a word.
    packed: Option<u32>,
}

/// The buffer of each parameter that is a slice.
pub struct Buffers(Vec<Option<Buffer>>);

impl Array {
    fn declare(module: &mut Module, scalar: Scalar, binding: u32, is_writable: bool, target: &Target) -> Self {
        let element = module.scalar_type(scalar);
        let array = module.distinct(RuntimeArray { element });
        module.decorate(array, Decoration::ArrayStride(scalar.width() / 8));
        let block = module.distinct(Struct { members: vec![array] });
        module.decorate(Subject::Member(block, 0), Decoration::Offset(0));
        if !is_writable {
            module.decorate(Subject::Member(block, 0), Decoration::NonWritable);
        }
        let (class, decoration) = if has_storage_class(target) {
            (StorageClass::StorageBuffer, Decoration::Block)
        } else {
            (StorageClass::Uniform, Decoration::BufferBlock)
        };
        module.decorate(block, decoration);
        let global = Global { variable: module.add_global(class, block), class };
        global.bind(module, binding);
        Self { global, element }
    }

    pub fn at(self, ir: &mut Builder, index: Value) -> Value {
        let member = ir.constant(0u32);
        self.global.at(ir, self.element, &[member, index])
    }
}

fn has_storage_class(target: &Target) -> bool {
    target.allows(StorageClass::StorageBuffer.availability())
}

/// A writable buffer of 32-bit words.
pub fn declare_words(module: &mut Module, binding: u32, target: &Target) -> Array {
    Array::declare(module, Scalar::Int(32), binding, true, target)
}

impl Buffers {
    pub fn declare(module: &mut Module, slots: &[ParameterSlot], signature: &Signature, target: &Target) -> Self {
        let buffers = slots.iter().zip(signature.parameters).map(|(slot, parameter)| {
            let (ParameterPlace::Slice { binding, writable, .. }, ParameterType::Slice { element: ty, .. }) =
                (slot.place, parameter.ty)
            else {
                return None;
            };
            let bits = ty.bits().max(8);
            let access =
                if bits == 8 { Capability::StorageBuffer8BitAccess } else { Capability::StorageBuffer16BitAccess };
            let packed = (bits < 32 && !(target.has(access) && has_storage_class(target))).then_some(bits);
            let scalar = match packed {
                Some(_) => Scalar::Int(32),
                None if bits < 32 => Scalar::Int(bits),
                None => Register::of(ty).scalar(),
            };
            let array = Array::declare(module, scalar, binding, writable, target);
            module.add_name(array.global.variable, slot.name);
            Some(Buffer { array, ty, packed })
        });
        Self(buffers.collect())
    }

    fn of(&self, parameter: u32) -> &Buffer {
        self.0[parameter as usize].as_ref().expect("only slices are loaded from and stored to")
    }

    pub fn load(&self, ir: &mut Builder, op: dialect::Load) -> Value {
        let (buffer, word) = (self.of(op.parameter(ir)), ir.int_type(32));
        let (pointer, shift) = buffer.locate(ir, op.index(ir));
        let mut value = spirv::Load::build(ir, buffer.array.element, pointer, None).result(ir);
        if let Some(shift) = shift {
            value = word_op::<spirv::ShiftRightLogical>(ir, value, shift);
        } else if buffer.ty.bits() < 32 {
            value = spirv::UConvert::build(ir, word, value).result(ir);
        }
        unpack(ir, value, buffer.ty)
    }

    pub fn store(&self, ir: &mut Builder, op: dialect::Store) {
        let (buffer, word, mut value) = (self.of(op.parameter(ir)), ir.int_type(32), op.value(ir));
        if buffer.ty == ScalarType::Bool {
            let [no, yes] = [0u32, 1].map(|bit| ir.constant(bit));
            value = spirv::Select::build(ir, word, value, yes, no).result(ir);
        }
        let (pointer, shift) = buffer.locate(ir, op.index(ir));
        if let (Some(shift), Some(bits)) = (shift, buffer.packed) {
            // Other invocations may be writing the rest of the word.
            let mask = ir.constant((1u32 << bits) - 1);
            let value = word_op::<spirv::BitwiseAnd>(ir, value, mask);
            let [mask, value] = [mask, value].map(|low| word_op::<spirv::ShiftLeftLogical>(ir, low, shift));
            let others = spirv::Not::build(ir, word, mask).result(ir);
            spirv::AtomicAnd::build(ir, word, pointer, Scope::Device, MemorySemantics::None, others);
            spirv::AtomicOr::build(ir, word, pointer, Scope::Device, MemorySemantics::None, value);
            return;
        }
        if buffer.ty.bits() < 32 {
            value = spirv::UConvert::build(ir, buffer.array.element, value).result(ir);
        }
        spirv::Store::build(ir, pointer, value, None);
    }
}

impl Buffer {
    /// The pointer to what holds the element at `index`, and for a packed one its first bit there.
    fn locate(&self, ir: &mut Builder, index: Value) -> (Value, Option<Value>) {
        let Some(bits) = self.packed else { return (self.array.at(ir, index), None) };
        let word = with_constant::<spirv::ShiftRightLogical>(ir, index, (32 / bits).ilog2());
        let lane = with_constant::<spirv::BitwiseAnd>(ir, index, 32 / bits - 1);
        (self.array.at(ir, word), Some(with_constant::<spirv::IMul>(ir, lane, bits)))
    }
}
