//! From the language's ops to loops over arrays, and from those to SPIR-V.

use super::dialect::{InferShape, extents, weft::Transpose, weft::*};
use spirula::ir::transform::{self, Conversion, Converter};
use spirula::ir::{Builder, Module, OpHandle, Pass, Pattern, Rewrite, Shape, Subject, Successor, Value};
use spirula::spirv::{self, *};
use spirula::{Error, Misuse};

/// The passes, in order.
pub const PIPELINE: [Pass; 5] = [
    Pass::new("inline", inline),
    Pass::new("infer-shapes", infer_shapes),
    Pass::new("canonicalize", |module| transform::canonicalize(module, &[Pattern::new(cancel_transposes)])),
    Pass::new("lower-to-loops", lower_to_loops),
    Pass::new("lower-to-spirv", |module| Conversion::new().legal_dialect("spirv").pattern(lower_for).apply(module)),
];

fn inline(module: &mut Module) -> Result<(), Error> {
    transform::inline_calls(module, |_, _| true)?;
    let is_main = |function: &spirv::Function| module.names(function.result(module)).eq(["main"]);
    let main = module.functions().filter(is_main).last().ok_or(Misuse::Malformed.error("there is no `main`"))?;
    module.add_entry_point(ExecutionModel::GLCompute, main, "main");
    module.add_execution_mode(main, ExecutionMode::LocalSize(1, 1, 1));
    transform::remove_unused_functions(module);
    Ok(())
}

fn infer_shapes(module: &mut Module) -> Result<(), Error> {
    let element = module.float_type(32);
    for op in module.all_ops().collect::<Vec<_>>() {
        let Some(shaped) = module.interface::<dyn InferShape>(op) else { continue };
        let shape = Shape::fixed(&shaped.shape(module).map_err(|why| module.error_at(op, why))?);
        let ty = module.intern(Tensor { shape, element });
        module.results(op).for_each(|result| module.set_type(result, ty));
    }
    Ok(())
}

fn cancel_transposes(ir: &mut Builder, outer: Transpose) -> Option<Value> {
    Some(ir.defined_by::<Transpose>(outer.input(ir))?.input(ir))
}

/// A matrix becomes a pointer to its elements, row by row.
fn lower_to_loops(module: &mut Module) -> Result<(), Error> {
    Conversion::new()
        .legal_dialect("spirv")
        .legal_if(|module, op| matches!(module.kind(op), For::KIND | Next::KIND))
        .convert_type(|module, Tensor { shape, element }| {
            let length = module.constant(shape.extents()?.iter().product::<u32>());
            let array = module.intern(types::Array { element, length });
            Some(module.pointer_type(StorageClass::Function, array))
        })
        .pattern(|ir, op: Literal| {
            let numbers: Vec<_> = op.value(ir).numbers().map(|number| ir.constant(number)).collect();
            Some(Matrix::like(ir, op.result(ir), &numbers).pointer)
        })
        .pattern(|ir, op: Transpose| {
            let input = Matrix::of(ir, op.input(ir));
            sum_into(ir, op.result(ir), 1, |ir, [row, column, _]| input.load(ir, column, row))
        })
        .pattern(|ir, op: Add| {
            let both = [op.left(ir), op.right(ir)].map(|matrix| Matrix::of(ir, matrix));
            sum_into(ir, op.result(ir), 1, |ir, [row, column, _]| {
                combine::<FAdd>(both.map(|it| it.load(ir, row, column)), ir)
            })
        })
        .pattern(|ir, op: Product| {
            let [left, right] = [op.left(ir), op.right(ir)].map(|matrix| Matrix::of(ir, matrix));
            sum_into(ir, op.result(ir), left.columns, |ir, [row, column, step]| {
                combine::<FMul>([left.load(ir, row, step), right.load(ir, step, column)], ir)
            })
        })
        .pattern(lower_output)
        .apply(module)
}

fn combine<O: OpHandle>(operands: [Value; 2], ir: &mut Builder) -> Value {
    ir.compute(O::DESCRIPTOR, ir.type_of(operands[0]), &operands)
}

#[derive(Clone, Copy)]
struct Matrix {
    pointer: Value,
    columns: u32,
}

impl Matrix {
    fn of(ir: &mut Converter, tensor: Value) -> Self {
        Self { pointer: ir.converted(tensor), columns: extents(ir, tensor)[1] }
    }

    /// A new variable for `tensor`. With no `elements`, it holds zeros.
    fn like(ir: &mut Converter, tensor: Value, elements: &[Value]) -> Self {
        let ty = ir.converted_type(ir.type_of(tensor));
        let array = ir.pointee(ty).unwrap();
        let first = if elements.is_empty() { ir.constant_null(array) } else { ir.constant_composite(array, elements) };
        let entry = ir.blocks(ir.function().op)[0];
        let variable = spirv::Variable::build(&mut ir.at_start(entry), ty, StorageClass::Function, Some(first));
        Self { pointer: variable.result(ir), columns: extents(ir, tensor)[1] }
    }

    fn at(self, ir: &mut Builder, row: Value, column: Value) -> Value {
        let columns = ir.constant(self.columns);
        let float = ir.float_type(32);
        let index = combine::<IAdd>([combine::<IMul>([row, columns], ir), column], ir);
        let ty = ir.pointer_type(StorageClass::Function, float);
        spirv::AccessChain::build(ir, ty, self.pointer, &[index]).result(ir)
    }

    fn load(self, ir: &mut Builder, row: Value, column: Value) -> Value {
        let pointer = self.at(ir, row, column);
        spirv::Load::build_inferred(ir, pointer, None).unwrap().result(ir)
    }
}

/// Builds loops inside each other, and gives a builder in the innermost, with the index of each.
fn nest<'m, const N: usize>(ir: &'m mut Builder, counts: [u32; N]) -> (Builder<'m>, [Value; N]) {
    let word = ir.int_type(32);
    let mut body = None;
    let indices = counts.map(|count| {
        let repeat = if let Some(at) = body { For::build(&mut ir.at_start(at), count) } else { For::build(ir, count) };
        let region = repeat.body(ir);
        let block = *body.insert(ir.add_block(region, &[word]));
        Next::build(&mut ir.at_end(block));
        ir.arguments(block)[0]
    });
    (ir.at_start(body.unwrap()), indices)
}

/// The matrix in which each element is the sum of `steps` terms.
fn sum_into(ir: &mut Converter, to: Value, steps: u32, term: impl Fn(&mut Builder, [Value; 3]) -> Value) -> Rewrite {
    let sums = Matrix::like(ir, to, &[]);
    let [rows, columns] = extents(ir, to);
    let (mut body, indices @ [row, column, _]) = nest(ir, [rows, columns, steps]);
    let sum = combine::<FAdd>([sums.load(&mut body, row, column), term(&mut body, indices)], &mut body);
    let cell = sums.at(&mut body, row, column);
    spirv::Store::build(&mut body, cell, sum, None);
    Rewrite::Replace(sums.pointer)
}

fn lower_output(ir: &mut Converter, op: Output) -> Rewrite {
    let matrix = Matrix::of(ir, op.value(ir));
    let count = extents(ir, op.value(ir)).iter().product::<u32>();
    let [zero, length] = [0, count].map(|number| ir.constant(number));
    let element = ir.float_type(32);
    let array = ir.distinct(types::Array { element, length });
    let block = ir.distinct(types::Struct { members: vec![array] });
    let buffer = ir.add_global(StorageClass::StorageBuffer, block);
    ir.decorate(array, Decoration::ArrayStride(4));
    ir.decorate(block, Decoration::Block);
    ir.decorate(Subject::Member(block, 0), Decoration::Offset(0));
    [Decoration::DescriptorSet(0), Decoration::Binding(0)].into_iter().for_each(|place| ir.decorate(buffer, place));
    let pointer = ir.pointer_type(StorageClass::StorageBuffer, element);
    let (mut body, [index]) = nest(ir, [count]);
    let value = matrix.load(&mut body, zero, index);
    let cell = spirv::AccessChain::build(&mut body, pointer, buffer, &[zero, index]).result(&body);
    spirv::Store::build(&mut body, cell, value, None);
    Rewrite::Erase
}

fn lower_for(ir: &mut Converter, op: For) -> Rewrite {
    let [zero, one, count] = [0, 1, op.count(ir)].map(|number| ir.constant(number));
    let word = ir.int_type(32);
    let region = op.body(ir);
    // Each new block comes just after the builder's, so the last is made first.
    let [merge, next, body, header] = [&[][..], &[], &[], &[word]].map(|types| ir.split_block(types));
    let index = ir.arguments(header)[0];
    spirv::Branch::build(ir, Successor::new(header, [zero]));
    ir.switch_to(header);
    let goes_on = spirv::ULessThan::build_inferred(ir, index, count).unwrap().result(ir);
    spirv::LoopMerge::build(ir, merge, next, LoopControl::None);
    spirv::BranchConditional::build(ir, goes_on, body.into(), merge.into(), &[]);
    ir.switch_to(body);
    ir.inline_block(region, &[index]);
    spirv::Branch::build(ir, next.into());
    ir.switch_to(next);
    let following = combine::<IAdd>([index, one], ir);
    spirv::Branch::build(ir, Successor::new(header, [following]));
    Rewrite::Erase
}
