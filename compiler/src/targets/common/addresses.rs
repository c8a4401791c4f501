//! Device addresses: those that the user follows, and those of buffers that are too large to bind.
//!
//! Such a buffer is first a global stand-in for its pointer, so that all accesses are built as those of a binding are.

use super::Resources;
use super::abi::{Array, Cell, Global};
use super::memory::load_through;
use crate::analysis::ops::pair;
use crate::dialect::graphics::{ReadAddress, WriteAddress};
use crate::edit::words::{from_words, to_words};
use spirula_ops::types::{RuntimeArray, Struct};
use spirula_ops::{self as spirv, AddressingModel, Decoration, MemoryAccess, StorageClass};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Op, Operand, Rewrite, Scalar, Subject, Type};

const CLASS: StorageClass = StorageClass::PhysicalStorageBuffer;

/// The type of a pointer to an array of `cell`.
fn pointer_to(module: &mut Module, cell: Cell) -> Type {
    module.header.addressing_model = AddressingModel::PhysicalStorageBuffer64;
    let element = cell.declare(module);
    let array = module.distinct(RuntimeArray { element });
    module.decorate(array, Decoration::ArrayStride(cell.bytes()));
    let block = module.distinct(Struct { members: vec![array] });
    module.decorate(block, Decoration::Block);
    module.decorate(Subject::Member(block, 0), Decoration::Offset(0));
    module.pointer_type(CLASS, block)
}

pub fn stand_in(module: &mut Module, cell: Cell) -> Array {
    let pointer = pointer_to(module, cell);
    let body = module.body();
    let variable = spirv::Undef::build(&mut module.at_end(body), pointer).result(module);
    Array::of(module, Global { variable, class: CLASS }, cell)
}

/// Replaces the reads and writes at the user's addresses.
pub fn follow(module: &mut Module) -> Result<(), Error> {
    let cell = Cell::from(Scalar::Int(32));
    let mut ty = None;
    let mut word_at = |ir: &mut Builder, op: Op, later: u32| {
        let ty = *ty.get_or_insert_with(|| pointer_to(ir, cell));
        let address = pair(ir, op).expect("an address is two words");
        let global = Global { variable: from_words(ir, ty, &address), class: CLASS };
        let index = ir.argument::<u32>(op, 0) + later;
        let index = ir.constant(index);
        Array::of(ir, global, cell).at(ir, index)
    };
    module.rewrite_all(|ir, op| {
        if let Some(read) = ir.op_as::<ReadAddress>(op) {
            let ty = ir.type_of(read.result(ir));
            let words = (0..ir.component_width(ty).unwrap_or(32) / 32).map(|later| {
                let pointer = word_at(ir, op, later);
                load_through(ir, pointer)
            });
            let words: Vec<_> = words.collect();
            Rewrite::Replace(from_words(ir, ty, &words))
        } else if let Some(write) = ir.op_as::<WriteAddress>(op) {
            let value = write.value(ir);
            let word = ir.int_type(32);
            let is_wide = ir.component_width(ir.type_of(value)) == Some(64);
            let words = if is_wide { to_words(ir, value).to_vec() } else { vec![from_words(ir, word, &[value])] };
            for (later, word) in (0..).zip(words) {
                let pointer = word_at(ir, op, later);
                spirv::Store::build(ir, pointer, word, None);
            }
            Rewrite::Erase
        } else {
            Rewrite::Keep
        }
    })
}

impl Resources {
    /// Reads each address where it is used, and says how each access through one is aligned.
    pub fn expand_addresses(&self, module: &mut Module) {
        for (memory, array) in self.memories.arrays().filter(|(_, array)| array.global.class == CLASS) {
            let stand_in = array.variable();
            let members = self.arguments.address(memory.parameter).expect("the launch passes an address");
            for op in Vec::from_iter(module.all_ops().filter(|&op| module.operand_values(op).next() == Some(stand_in)))
            {
                let ir = &mut module.before(op);
                let words = members.map(|member| self.arguments.load(ir, member));
                let ty = ir.type_of(stand_in);
                let pointer = from_words(ir, ty, &words);
                ir.set_operand(op, 0, pointer);
            }
            // A pointer that is no variable takes this from the member that it leads to.
            if module.decorations(stand_in).any(|it| it == Decoration::Coherent) {
                let block = module.pointee(module.type_of(stand_in)).expect("it is a pointer");
                module.decorate(Subject::Member(block, 0), Decoration::Coherent);
            }
            module.defining_op(stand_in).into_iter().for_each(|op| module.erase(op));
        }
        if module.header.addressing_model == AddressingModel::PhysicalStorageBuffer64 {
            module.all_ops().collect::<Vec<_>>().into_iter().for_each(|op| state_alignment(module, op));
        }
    }
}

fn state_alignment(module: &mut Module, op: Op) {
    let is_matrix = match module.kind(op) {
        spirv::Load::KIND | spirv::Store::KIND => false,
        spirv::CooperativeMatrixLoadKHR::KIND | spirv::CooperativeMatrixStoreKHR::KIND => true,
        _ => return,
    };
    let pointer = module.operand_values(op).next().map(|it| module.type_of(it));
    let Some(cell) = pointer.filter(|&it| module.storage_class(it) == Some(CLASS)).and_then(|it| module.pointee(it))
    else {
        return;
    };
    let bytes = module.component_width(cell).unwrap_or(8) / 8 * module.lanes(cell);
    // The last argument of each is its access. A matrix's optional stride comes before.
    let mut operands = module.operands(op).to_vec();
    let mut access = MemoryAccess::Aligned(bytes).word();
    if let [.., Operand::Word(given), Operand::End] = operands[..] {
        access |= given;
        operands.truncate(operands.len() - 2);
    } else {
        operands.extend(is_matrix.then_some(Operand::End));
    }
    operands.extend([Operand::Word(access), Operand::Word(bytes), Operand::End]);
    module.set_operands(op, &operands);
}
