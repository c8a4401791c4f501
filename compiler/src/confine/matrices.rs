//! A cooperative matrix reaches far beyond its pointer, so its load or store is skipped unless all of it fits.

use super::{Window, refuse, resized};
use crate::edit::words::same;
use spirula_ops::types::CooperativeMatrix;
use spirula_ops::{self as spirv, CooperativeMatrixLayout, SelectionControl};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Op, Successor, Value};

/// `position` is the array that the pointer of `op` leads into, and its index there.
pub(super) fn guard(ir: &mut Builder, op: Op, position: Option<(Window, Value)>) -> Result<(), Error> {
    let Some(fits) = position.and_then(|(window, index)| fits(ir, op, window, index)) else {
        return refuse(
            ir,
            op,
            "its matrix must have a constant size, a plain layout and a 32-bit stride, and start at an element",
        );
    };
    let block = ir.block();
    let function = ir.function().op;
    let mut order = ir.blocks(function).to_vec();
    let [taken, merge] = [(); 2].map(|()| ir.create_block(&[]));
    for later in std::iter::successors(ir.next_op(op), |&it| ir.next_op(it)).collect::<Vec<_>>() {
        ir.at_end(merge).move_here(later);
    }
    ir.at_end(taken).move_here(op);
    let mut loaded = Vec::new();
    let mut skipped = Vec::new();
    if let Some(result) = ir.result(op) {
        let ty = ir.type_of(result);
        let joined = ir.add_argument(merge, ty);
        ir.replace_uses(result, joined);
        loaded.push(result);
        skipped.push(ir.constant_null(ty));
    }
    spirv::Branch::build(&mut ir.at_end(taken), Successor::new(merge, loaded));
    let head = &mut ir.at_end(block);
    spirv::SelectionMerge::build(head, merge, SelectionControl::None);
    spirv::BranchConditional::build(head, fits, taken.into(), Successor::new(merge, skipped), &[]);
    let after = 1 + order.iter().position(|&it| it == block).expect("a block is in its function");
    order.splice(after..after, [taken, merge]);
    ir.set_blocks(function, order);
    Ok(())
}

fn fits(ir: &mut Builder, op: Op, window: Window, index: Value) -> Option<Value> {
    let (pointer, matrix, layout, stride) = match ir.op_as::<spirv::CooperativeMatrixLoadKHR>(op) {
        Some(load) => (load.pointer(ir), load.result(ir), load.layout(ir), load.stride(ir)?),
        None => {
            let store = ir.op_as::<spirv::CooperativeMatrixStoreKHR>(op)?;
            (store.pointer(ir), store.object(ir), store.layout(ir), store.stride(ir)?)
        }
    };
    ir.component_width(ir.type_of(stride)).filter(|&bits| bits == 32)?;
    let matrix = ir.type_as::<CooperativeMatrix>(ir.type_of(matrix))?;
    let [rows, columns] = [matrix.rows, matrix.columns].map(|size| u32::try_from(ir.constant_bits(size)?).ok());
    let (lines, len) = match layout? {
        CooperativeMatrixLayout::RowMajorKHR => (rows?, columns?),
        CooperativeMatrixLayout::ColumnMajorKHR => (columns?, rows?),
        _ => return None,
    };
    let cell_bits = ir.scalar(ir.pointee(ir.type_of(pointer))?)?.width();
    let line = len.checked_mul(ir.component_width(matrix.element)?)?.div_ceil(cell_bits);

    let [line, gaps] = [line, lines.saturating_sub(1).max(1)].map(|number| ir.constant(number));
    let word = ir.type_of(line);
    let [index, stride] = [index, stride].map(|integer| resized(ir, integer, word));
    let end = same::<spirv::IAdd>(ir, &[window.first, window.len]);
    let room = same::<spirv::ISub>(ir, &[end, index]);
    let spare = same::<spirv::ISub>(ir, &[room, line]);
    let widest = same::<spirv::UDiv>(ir, &[spare, gaps]);
    let boolean = ir.bool_type();
    let holds =
        [[line, room], [stride, widest]].map(|pair| ir.compute(spirv::ULessThanEqual::DESCRIPTOR, boolean, &pair));
    Some(ir.compute(spirv::LogicalAnd::DESCRIPTOR, boolean, &holds))
}
