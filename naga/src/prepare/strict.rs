//! Strict floats in WGSL, which has no way to ask for them.
//!
//! A driver fuses `a * b + c`, and takes `x - x` and `x * 0` for zero. It can't if the bits of each operand have first
//! been combined with a zero that it doesn't know to be one.

use std::collections::HashMap;

use spirula_ops::{self as spirv, BuiltIn, Decoration, EntryPoint, ExecutionModel, GlobalVariable, StorageClass};
use spirula_runtime::ir::{Builder, Module, Op, Operand, Scalar, Type, Value};

use super::{apply, integers, reinterpret, start_of};

/// Hides the operands of each op that is marked `NoContraction`.
pub(super) fn hide_operands(module: &mut Module) {
    let is_strict = |value| module.decorations(value).any(|it| it == Decoration::NoContraction);
    let strict: Vec<Op> = module.all_ops().filter(|&op| module.result(op).is_some_and(is_strict)).collect();
    let Some(model) = only_model(module).filter(|_| !strict.is_empty()) else { return };
    let mut zeros = HashMap::new();
    for op in strict {
        let Some(function) = module.block_of(op).and_then(|block| module.owner_of(block)) else { continue };
        let Some(start) = start_of(module, function) else { continue };
        let zeros = *zeros.entry(function).or_insert_with(|| unknown_zeros(&mut module.before(start), model));
        // With one zero, a driver would still see that the operands of `x - x` are the same.
        let differ = matches!(module.kind(op), spirv::FSub::KIND | spirv::FDiv::KIND);
        for (index, value) in module.operand_values(op).enumerate().collect::<Vec<_>>() {
            let hidden = hide(&mut module.before(op), value, zeros[usize::from(differ && index > 0)]);
            module.set_operand(op, index, hidden.unwrap_or(value));
        }
    }
}

/// The stage of all entry points. A function that two stages share could name the built-ins of neither.
fn only_model(module: &Module) -> Option<ExecutionModel> {
    let mut models = module.ops::<EntryPoint>().map(|entry| entry.model(module));
    models.next().filter(|&first| models.all(|model| model == first))
}

/// Each is the top bit of a word that is made from a built-in input.
fn unknown_zeros(ir: &mut Builder, model: ExecutionModel) -> [Value; 2] {
    let word = ir.int_type(32);
    let one = ir.constant(1u32);
    let words = match model {
        // Only all ones lose their top bit by adding one, and no vertex or instance has that index.
        ExecutionModel::Vertex => [BuiltIn::VertexIndex, BuiltIn::InstanceIndex].map(|built_in| {
            let index = read(ir, built_in, word);
            let index = reinterpret(ir, index, word);
            let next = apply::<spirv::IAdd>(ir, &[index, one]);
            let lost = apply::<spirv::Not>(ir, &[next]);
            apply::<spirv::BitwiseAnd>(ir, &[index, lost])
        }),
        // No pixel has a negative coordinate.
        ExecutionModel::Fragment => {
            let float = ir.float_type(32);
            let vector = ir.vector_type(float, 4);
            let position = read(ir, BuiltIn::FragCoord, vector);
            first_words(ir, position)
        }
        // Each count is from 1 to 2³¹.
        _ => {
            let vector = ir.vector_type(word, 3);
            let counts = read(ir, BuiltIn::NumWorkgroups, vector);
            first_words(ir, counts).map(|count| apply::<spirv::ISub>(ir, &[count, one]))
        }
    };
    let top = ir.constant(31u32);
    words.map(|word| apply::<spirv::ShiftRightLogical>(ir, &[word, top]))
}

/// The bits of the first two lanes of `vector`.
fn first_words(ir: &mut Builder, vector: Value) -> [Value; 2] {
    let word = ir.int_type(32);
    let like = ir.type_of(vector);
    let words = integers(ir, like, false);
    let words = reinterpret(ir, vector, words);
    [0, 1].map(|lane| spirv::CompositeExtract::build(ir, word, words, &[lane]).result(ir))
}

/// Loads a built-in input, which every entry point then lists. It has the type `ty` unless the module declares it.
fn read(ir: &mut Builder, built_in: BuiltIn, ty: Type) -> Value {
    let mark = Decoration::BuiltIn(built_in);
    let is_it = |&variable: &Value| ir.decorations(variable).any(|it| it == mark);
    let known = ir.ops::<GlobalVariable>().map(|it| it.result(ir)).find(is_it);
    let variable = known.unwrap_or_else(|| {
        let body = ir.body();
        let pointer = ir.pointer_type(StorageClass::Input, ty);
        let variable = GlobalVariable::build(&mut ir.at_start(body), pointer, StorageClass::Input, None).result(ir);
        ir.decorate(variable, mark);
        variable
    });
    for entry in ir.ops::<EntryPoint>().collect::<Vec<_>>() {
        if !ir.operands(entry.op).contains(&Operand::Value(variable)) {
            let operands = [ir.operands(entry.op), &[Operand::Value(variable)]].concat();
            ir.set_operands(entry.op, &operands);
        }
    }
    let stored = ir.pointee(ir.type_of(variable)).unwrap_or(ty);
    spirv::Load::build(ir, stored, variable, None).result(ir)
}

fn hide(ir: &mut Builder, value: Value, zero: Value) -> Option<Value> {
    let ty = ir.type_of(value);
    let Scalar::Float(width @ (32 | 64)) = ir.lane_scalar(ty)? else { return None };
    // Only a constant zero tempts a driver, since infinity and NaN are no constants by now.
    if ir.constant_bits(value).is_some_and(|bits| bits << (65 - width) != 0) {
        return None;
    }
    let unsigned = integers(ir, ty, false);
    let lane = ir.int_type(width);
    let zero = if width == 32 { zero } else { spirv::UConvert::build(ir, lane, zero).result(ir) };
    let zero = match ir.lanes(ty) as usize {
        1 => zero,
        lanes => spirv::CompositeConstruct::build(ir, unsigned, &vec![zero; lanes]).result(ir),
    };
    let bits = reinterpret(ir, value, unsigned);
    let hidden = apply::<spirv::BitwiseXor>(ir, &[bits, zero]);
    Some(reinterpret(ir, hidden, ty))
}
