//! Slices and workgroup memory, each as an array of one type of scalar, or of vectors of it.
//!
//! That is words where a type mixes scalars, or where the target can't address narrow ones. So any offsets that the
//! host chose can be reached on any target.

use super::abi::{Abi, Array, Cell};
use super::arguments::Arguments;
use super::{Request, Resources, addresses, atomics, wide};
use crate::analysis::positions::Position;
use crate::dialect::applications::Expose;
use crate::dialect::buffers::{self, Buffer, buffer_of};
use crate::edit::words::{from_words, to_words, with_constant, word_op};
use crate::interface::ParameterPlace;
use crate::layout::{Grain, Layout};
use crate::signature::{ParameterType, Pin};
use spirula_ops::{self as spirv, Decoration, GlobalVariable, MemorySemantics, Scope, StorageClass};
use spirula_runtime::ir::{Builder, Module, Op, OpKind, Scalar, Value, traits};
use spirula_runtime::{Capability, Target};
use std::collections::BTreeMap;

pub struct Memory {
    pub array: Array,
    /// The same binding as arrays of narrow scalars, so that one of those can be stored by itself.
    narrow: Vec<(u32, Array)>,
    /// The scalar that the array holds.
    pub cell: Scalar,
    /// Who shares it.
    pub scope: Scope,
    pub element: &'static Layout,
    pub parameter: u32,
}

/// The memory that each buffer stands for.
pub struct Memories(BTreeMap<Value, Memory>);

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

fn declare_slice(module: &mut Module, cell: Cell, place: ParameterPlace, abi: &mut dyn Abi) -> Array {
    match place {
        ParameterPlace::Slice { binding, writable, address_offset: None, .. } => {
            abi.buffer(module, cell, binding, writable)
        }
        _ => addresses::stand_in(module, cell),
    }
}

impl Memory {
    /// The array whose scalars have this many `bits`.
    fn view(&self, bits: u32) -> Option<Array> {
        let own = (self.cell.width() == bits).then_some(self.array);
        own.or_else(|| self.narrow.iter().find(|view| view.0 == bits).map(|view| view.1))
    }
}

/// Where a word, or a narrow scalar in one, lies.
struct InWord {
    pointer: Value,
    /// Its first bit.
    shift: Value,
}

impl Memories {
    pub fn declare(module: &mut Module, arguments: &Arguments, request: &Request, abi: &mut dyn Abi) -> Self {
        let &Request { signature, target, views, .. } = request;
        let is_shared = |it: &GlobalVariable| it.storage_class(module) == StorageClass::Workgroup;
        let earlier: Vec<_> = module.ops().filter(is_shared).collect();
        let mut all = BTreeMap::new();
        for op in module.ops_in(module.body()).filter_map(|op| module.op_as::<Buffer>(op)).collect::<Vec<_>>() {
            let buffer = op.result(module);
            let parameter = op.parameter(module);
            let declared = &signature.parameters[parameter as usize];
            let header_offset = request.header_offset(declared);
            let cell = |layout| {
                let mut scalar = cell_of(module, buffer, layout, target, abi);
                // An address can't be cast to a pointer to narrow scalars unless the module computes with those.
                if scalar.width() < 32 && arguments.address(parameter).is_some() {
                    scalar = Scalar::Int(32);
                }
                let is_aligned = header_offset.is_none_or(|offset| offset.is_multiple_of(16));
                wide::cell_for(module, buffer, scalar, views).filter(|_| is_aligned).unwrap_or(scalar.into())
            };
            let (array, cell, scope, element) = match (declared.ty, arguments.place(parameter)) {
                (ParameterType::Slice { element, .. }, Some(place)) => {
                    let cell = cell(element);
                    let array = declare_slice(module, cell, place, abi);
                    if is_communicated(module, buffer) {
                        module.decorate(array.variable(), Decoration::Coherent);
                    }
                    (array, cell, Scope::Device, element)
                }
                (ParameterType::Workgroup { layout, .. }, _) => {
                    let (class, cell) = match (declared.pin, layout.grain) {
                        // Both stages must declare it alike, whatever each does with it.
                        (Pin::TaskPayload, grain) => {
                            let bits = if let Grain::Uniform { bits: 64, .. } = grain { 64 } else { 32 };
                            (StorageClass::TaskPayloadWorkgroupEXT, Scalar::Int(bits).into())
                        }
                        _ => (StorageClass::Workgroup, cell(layout)),
                    };
                    let len = layout.size.div_ceil(cell.bytes() as usize).max(1);
                    (
                        Array::in_workgroup(module, class, cell, len.try_into().unwrap_or(u32::MAX)),
                        cell,
                        Scope::Workgroup,
                        layout,
                    )
                }
                _ => continue,
            };
            module.add_name(array.variable(), declared.name);
            all.insert(buffer, Memory { array, narrow: Vec::new(), cell: cell.scalar, scope, element, parameter });
        }
        // Drivers lay workgroup memory out in this order, so the word of the vote would misalign the tiles after it.
        let body = module.body();
        earlier.into_iter().for_each(|variable| module.at_end(body).move_here(variable.op));
        Self(all)
    }

    /// Gives each buffer of words a second variable for the narrow scalars that are still stored one by one.
    pub fn add_narrow_views(
        &mut self,
        module: &mut Module,
        arguments: &Arguments,
        request: &Request,
        abi: &mut dyn Abi,
    ) {
        for op in Vec::from_iter(module.ops::<buffers::Store>().filter(|_| request.views.aliases)) {
            let bits = op.bits(module);
            let memory = self.0.get_mut(&op.buffer(module)).expect("only slices and workgroup memory are accessed");
            let is_needed = bits < memory.cell.width() && abi.addresses(bits) && memory.view(bits).is_none();
            let is_bound = arguments.address(memory.parameter).is_none()
                && request.header_offset(&request.signature.parameters[memory.parameter as usize]).is_none();
            let Some(place) = arguments.place(memory.parameter).filter(|_| is_needed && is_bound) else { continue };
            let view = declare_slice(module, Scalar::Int(bits).into(), place, abi);
            let [own, added] = [memory.array.variable(), view.variable()];
            if module.decorations(own).any(|it| it == Decoration::Coherent) {
                module.decorate(added, Decoration::Coherent);
            }
            let unmarked = memory.narrow.is_empty().then_some(own).into_iter().chain([added]);
            unmarked.for_each(|variable| module.decorate(variable, Decoration::Aliased));
            memory.narrow.push((bits, view));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Value, &Memory)> {
        self.0.iter().map(|(&buffer, memory)| (buffer, memory))
    }

    /// Each array that is declared, and what it is a view of.
    pub fn arrays(&self) -> impl Iterator<Item = (&Memory, Array)> {
        self.0.values().flat_map(|it| it.narrow.iter().map(|view| view.1).chain([it.array]).map(move |view| (it, view)))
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

    /// The index of the cell of `buffer`'s array that holds `position`, which is aligned to a cell.
    pub fn cell_index(&self, ir: &mut Builder, buffer: Value, position: &Position) -> Value {
        let &Memory { array, cell, element, parameter, .. } = self.memories.of(buffer);
        let bytes = cell.width() / 8 * array.lanes;
        let start = self.arguments.start(ir, parameter).map(|start| match element.size as u32 / bytes {
            1 => start,
            cells => with_constant::<spirv::IMul>(ir, start, cells),
        });
        position.quotient(ir, bytes, start)
    }

    /// Where the scalar of a load or a store lies in an array of words, or the word that is `later` than that.
    fn in_word(&self, ir: &mut Builder, op: Op, later: u32) -> InWord {
        let [buffer, position] = crate::analysis::ops::pair(ir, op).expect("it has a buffer and a position");
        let bits = ir.argument::<u32>(op, 1);
        let array = self.memories.of(buffer).array;
        let bytes = 4 * array.lanes;
        if let Some(mut position) = Position::of(ir, op).filter(|it| it.alignment >= bytes) {
            position.offset += 4 * later;
            let index = self.cell_index(ir, buffer, &position);
            let [lane, shift] = [position.offset % bytes / 4, position.offset % 4 * 8].map(|it| ir.constant(it));
            return InWord { pointer: array.cell_at(ir, index, Some(lane)), shift };
        }
        let mut index = self.absolute(ir, buffer, bits, position);
        let mut shift = ir.constant(0u32);
        if bits < 32 {
            let lane = with_constant::<spirv::BitwiseAnd>(ir, index, 32 / bits - 1);
            shift = with_constant::<spirv::IMul>(ir, lane, bits);
            index = with_constant::<spirv::ShiftRightLogical>(ir, index, (32 / bits).ilog2());
        } else if later > 0 {
            index = with_constant::<spirv::IAdd>(ir, index, later);
        }
        InWord { pointer: array.at(ir, index), shift }
    }

    /// A pointer to the scalar of a load or a store, if some array has scalars of just its width.
    fn exact(&self, ir: &mut Builder, op: Op) -> Option<Value> {
        let [buffer, position] = crate::analysis::ops::pair(ir, op)?;
        let bits = ir.argument::<u32>(op, 1);
        let array = self.memories.of(buffer).view(bits)?;
        if array.lanes > 1 {
            return Some(self.in_word(ir, op, 0).pointer);
        }
        let index = self.absolute(ir, buffer, bits, position);
        Some(array.at(ir, index))
    }

    pub fn load(&self, ir: &mut Builder, op: buffers::Load) -> Value {
        let bits = op.bits(ir);
        let ty = ir.type_of(op.result(ir));
        if let Some(pointer) = self.exact(ir, op.op) {
            let cell = load_through(ir, pointer);
            return if bits < 32 {
                spirv::UConvert::build(ir, ty, cell).result(ir)
            } else {
                from_words(ir, ty, &[cell])
            };
        }
        let InWord { pointer, shift } = self.in_word(ir, op.op, 0);
        let word = load_through(ir, pointer);
        if bits < 32 {
            return narrow_part(ir, word, shift, bits);
        }
        let next = self.in_word(ir, op.op, 1).pointer;
        let next = load_through(ir, next);
        from_words(ir, ty, &[word, next])
    }

    pub fn store(&self, ir: &mut Builder, op: buffers::Store) {
        let bits = op.bits(ir);
        let value = op.value(ir);
        let word = ir.int_type(32);
        if let Some(pointer) = self.exact(ir, op.op) {
            let cell = ir.pointee(ir.type_of(pointer)).expect("it is a pointer");
            let value = if bits < 32 {
                spirv::UConvert::build(ir, cell, value).result(ir)
            } else {
                from_words(ir, cell, &[value])
            };
            spirv::Store::build(ir, pointer, value, None);
        } else if bits < 32 {
            // Other invocations may be writing the rest of the word.
            let scope = self.memories.of(op.buffer(ir)).scope;
            let InWord { pointer, shift } = self.in_word(ir, op.op, 0);
            let mask = ir.constant((1u32 << bits) - 1);
            let value = word_op::<spirv::BitwiseAnd>(ir, value, mask);
            let [mask, value] = [mask, value].map(|low| word_op::<spirv::ShiftLeftLogical>(ir, low, shift));
            let others = spirv::Not::build(ir, word, mask).result(ir);
            spirv::AtomicAnd::build(ir, word, pointer, scope, MemorySemantics::None, others);
            spirv::AtomicOr::build(ir, word, pointer, scope, MemorySemantics::None, value);
        } else {
            for (later, half) in (0..).zip(to_words(ir, value)) {
                let pointer = self.in_word(ir, op.op, later).pointer;
                spirv::Store::build(ir, pointer, half, None);
            }
        }
    }
}

pub fn load_through(ir: &mut Builder, pointer: Value) -> Value {
    let ty = ir.pointee(ir.type_of(pointer)).expect("it is a pointer");
    spirv::Load::build(ir, ty, pointer, None).result(ir)
}

/// The `bits` of `word` from `shift` on.
pub fn narrow_part(ir: &mut Builder, mut word: Value, shift: Value, bits: u32) -> Value {
    if ir.constant_bits(shift) != Some(0) {
        word = word_op::<spirv::ShiftRightLogical>(ir, word, shift);
    }
    with_constant::<spirv::BitwiseAnd>(ir, word, (1 << bits) - 1)
}
