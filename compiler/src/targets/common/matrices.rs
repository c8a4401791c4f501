//! Cooperative matrices: their loads and stores, and whether the target has their shapes.

use super::memory::load_through;
use super::{Api, Request, Resources};
use crate::dialect::buffers::{MatrixLoad, MatrixStore};
use crate::dialect::{MatrixLength, MatrixPart, MatrixWith};
use crate::edit::words::{select, with_constant};
use spirula_ops::types::CooperativeMatrix;
use spirula_ops::{self as spirv, CooperativeMatrixOperands, CooperativeMatrixUse, Scope, StorageClass};
use spirula_runtime::ir::{Builder, Module, Op, Rewrite, Scalar, Value};
use spirula_runtime::{Error, MatrixElement, MatrixShape, Target};

/// What becomes of `op`, if it loads or stores a matrix or reaches into one.
pub fn replace(ir: &mut Builder, op: Op, resources: &Resources, request: &Request) -> Option<Rewrite> {
    if matches!(ir.kind(op), MatrixLength::KIND | MatrixPart::KIND | MatrixWith::KIND) {
        let size = request.target.limits().subgroup_size.filter(|_| request.api == Api::Cpu);
        return Some(Rewrite::Replace(
            size.and_then(|size| in_registers(ir, op, size)).unwrap_or_else(|| in_variable(ir, op)),
        ));
    }
    let locate = |ir: &mut Builder, buffer, bits: u32, position, stride| {
        let memory = resources.memories.of(buffer);
        let position = resources.absolute(ir, buffer, bits, position);
        // Both were checked to be multiples of a row's alignment, which is at least a word.
        let [position, stride] = match memory.cell.width() / bits {
            0 => [position, with_constant::<spirv::IMul>(ir, stride, 2)],
            1 => [position, stride],
            packed => [position, stride].map(|it| with_constant::<spirv::ShiftRightLogical>(ir, it, packed.ilog2())),
        };
        (memory.array.at(ir, position), Some(stride))
    };
    if let Some(op) = ir.op_as::<MatrixLoad>(op) {
        let (pointer, stride) = locate(ir, op.buffer(ir), op.bits(ir), op.position(ir), op.stride(ir));
        let load =
            spirv::CooperativeMatrixLoadKHR::build(ir, ir.type_of(op.result(ir)), pointer, op.layout(ir), stride, None);
        return Some(Rewrite::Replace(load.result(ir)));
    }
    let op = ir.op_as::<MatrixStore>(op)?;
    let (pointer, stride) = locate(ir, op.buffer(ir), op.bits(ir), op.position(ir), op.stride(ir));
    spirv::CooperativeMatrixStoreKHR::build(ir, pointer, op.matrix(ir), op.layout(ir), stride, None);
    Some(Rewrite::Erase)
}

/// Only a pointer takes an index that is no constant. A driver knows the length, and so unrolls a loop over it.
fn in_variable(ir: &mut Builder, op: Op) -> Value {
    let operands = Vec::from_iter(ir.operand_values(op));
    let matrix = ir.type_of(operands[0]);
    let word = ir.int_type(32);
    let Some(&index) = operands.get(1) else {
        return spirv::CooperativeMatrixLengthKHR::build(ir, word, matrix).result(ir);
    };
    let class = StorageClass::Function;
    let element = ir.type_as::<CooperativeMatrix>(matrix).expect("it is a matrix").element;
    let [whole, part] = [matrix, element].map(|ty| ir.pointer_type(class, ty));
    let first = ir.ops_in(ir.blocks(ir.function().op)[0]).next().expect("a block has a terminator");
    let variable = spirv::Variable::build(&mut ir.before(first), whole, class, None).result(ir);
    spirv::Store::build(ir, variable, operands[0], None);
    let pointer = spirv::AccessChain::build(ir, part, variable, &[index]).result(ir);
    let Some(&value) = operands.get(2) else { return load_through(ir, pointer) };
    spirv::Store::build(ir, pointer, value, None);
    load_through(ir, variable)
}

/// The CPU executor keeps no matrix in memory, and shares its elements evenly among `size` lanes.
fn in_registers(ir: &mut Builder, op: Op, size: u32) -> Option<Value> {
    let operands = Vec::from_iter(ir.operand_values(op));
    let Form { rows, columns, element, .. } = Form::of(ir, operands[0])?;
    let len = rows * columns / size;
    let Some(&index) = operands.get(1) else { return Some(ir.constant(len)) };
    let [ty, element, boolean] = [ir.type_of(operands[0]), ir.scalar_type(element), ir.bool_type()];
    let mut result = None;
    for at in 0..len {
        let old = spirv::CompositeExtract::build(ir, element, operands[0], &[at]).result(ir);
        let position = ir.constant(at);
        let is_meant = spirv::IEqual::build(ir, boolean, index, position).result(ir);
        result = Some(match operands.get(2) {
            None => select(ir, is_meant, old, result.unwrap_or(old)),
            Some(&value) => {
                let new = select(ir, is_meant, value, old);
                spirv::CompositeInsert::build(ir, ty, new, result.unwrap_or(operands[0]), &[at]).result(ir)
            }
        });
    }
    result
}

/// The sizes, the elements and the role of a matrix.
#[derive(PartialEq)]
struct Form {
    rows: u32,
    columns: u32,
    element: Scalar,
    role: u32,
}

impl Form {
    fn of(module: &Module, value: Value) -> Option<Self> {
        let matrix = module.type_as::<CooperativeMatrix>(module.type_of(value))?;
        let [rows, columns, role] =
            [matrix.rows, matrix.columns, matrix.usage].map(|size| module.constant_bits(size).unwrap_or(0) as u32);
        Some(Self { rows, columns, element: module.scalar(matrix.element)?, role })
    }

    /// The two factors, the addend and the result.
    fn all_in(shape: &MatrixShape) -> [Self; 4] {
        let &MatrixShape { m, n, k, a, b, c, result, .. } = shape;
        let form = |rows, columns, element, role: CooperativeMatrixUse| Self {
            rows,
            columns,
            element: scalar_of(element).0,
            role: role.word(),
        };
        let sum = |element| form(m, n, element, CooperativeMatrixUse::MatrixAccumulatorKHR);
        [
            form(m, k, a, CooperativeMatrixUse::MatrixAKHR),
            form(k, n, b, CooperativeMatrixUse::MatrixBKHR),
            sum(c),
            sum(result),
        ]
    }
}

/// The element's type, and whether it is signed.
fn scalar_of(element: MatrixElement) -> (Scalar, bool) {
    use MatrixElement::*;
    let scalar = match element {
        F16 => Scalar::Float(16),
        F32 => Scalar::Float(32),
        F64 => Scalar::Float(64),
        I8 | U8 => Scalar::Int(8),
        I16 | U16 => Scalar::Int(16),
        I32 | U32 => Scalar::Int(32),
        _ => Scalar::Int(64),
    };
    (scalar, matches!(element, I8 | I16 | I32 | I64))
}

/// Says whether the module has matrices. A target that lists no shapes, such as a preset, is taken on trust.
pub fn check_shapes(module: &Module, workgroup_size: [u32; 3], target: &Target) -> Result<bool, Error> {
    let shapes = || target.matrix_shapes().iter().filter(|shape| shape.scope == Scope::Subgroup && !shape.saturates);
    let mut has_matrices = false;
    for op in module.all_ops() {
        let result = module.location(op).and(module.result(op));
        let Some(form) = result.and_then(|result| Form::of(module, result)) else { continue };
        has_matrices = true;
        let fits = |shape: &MatrixShape| match module.op_as::<spirv::CooperativeMatrixMulAddKHR>(op) {
            None => Form::all_in(shape).contains(&form),
            Some(product) => {
                let values = [product.a(module), product.b(module), product.c(module), product.result(module)];
                let signs = product.options(module).unwrap_or(CooperativeMatrixOperands::NoneKHR).word();
                let has_signs =
                    (0..).zip([shape.a, shape.b, shape.c]).all(|(bit, it)| scalar_of(it).1 == (signs >> bit & 1 == 1));
                has_signs && values.map(|value| Form::of(module, value)) == Form::all_in(shape).map(Some)
            }
        };
        let message = match target.limits().subgroup_size {
            _ if !target.matrix_shapes().is_empty() && !shapes().any(fits) => {
                let all: Vec<_> = shapes().map(|shape| format!("`{shape}`")).collect();
                format!("the target has no cooperative matrices of this size and type; it has {}", all.join(", "))
            }
            Some(size) if !workgroup_size[0].is_multiple_of(size) => {
                format!("cooperative matrices need whole subgroups; make the workgroup's width a multiple of {size}")
            }
            _ => continue,
        };
        return Err(Error::kernel(message, module.source_location(op).expect("the user's call has a place")));
    }
    Ok(has_matrices)
}
