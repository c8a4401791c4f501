//! Sums of products: dot products, and matrices times vectors.
//!
//! Only `((a * b + c * d) + e * f) + g * h` and its shorter forms are found, which is how glam sums. A fast one becomes
//! one instruction. A strict one keeps that order, in a function if there are several of its shape. Under `contract`
//! the first product of a sum has a mark and the other steps have none, so such a sum is not found.

use super::packs::{Form, Likeness, Pack, is_strict, operands_of};
use crate::edit::words::same;
use hashbrown::HashMap;
use spirula_ops::{self as spirv, Decoration, types::Matrix};
use spirula_runtime::ir::{Builder, Module, OpHandle, Type, Value};

struct Sum {
    factors: Vec<Vec<Value>>,
    /// The products and partial sums. Nothing else uses them.
    steps: Vec<Value>,
}

impl Sum {
    fn of(module: &Module, total: Value, use_counts: &[u32]) -> Option<Self> {
        let likeness = Likeness::of(module, total)?;
        let mut products = Vec::new();
        let mut steps = Vec::new();
        let mut rest = total;
        while products.len() < 3 && module.defined_by::<spirv::FAdd>(rest).is_some() {
            let terms = operands_of(module, rest);
            products.push(terms[1]);
            rest = terms[0];
            steps.extend(terms);
        }
        products.push(rest);
        let is_inner = |&step: &Value| {
            use_counts[step.index()] == 1 && Likeness::of(module, step).is_some_and(|it| it.is_beside(&likeness))
        };
        let is_product = |&term: &Value| module.defined_by::<spirv::FMul>(term).is_some();
        (products.len() > 1 && products.iter().all(is_product) && steps.iter().all(is_inner))
            .then(|| Self { factors: products.iter().rev().map(|&it| operands_of(module, it)).collect(), steps })
    }
}

/// The product that gives `lanes`, and the steps to them that it replaces too.
pub fn find(module: &Module, lanes: &[Value], use_counts: &[u32]) -> Option<(Pack, Vec<Value>)> {
    let sums: Vec<Sum> = lanes.iter().map(|&lane| Sum::of(module, lane, use_counts)).collect::<Option<_>>()?;
    let operands = match &sums[..] {
        [dot] => (0..2).map(|side| dot.factors.iter().map(|pair| pair[side]).collect()).collect(),
        _ => columns_and_weights(&sums)?,
    };
    let steps = sums.into_iter().flat_map(|sum| sum.steps).collect();
    Some((Pack { form: Form::Product, lanes: lanes.to_vec(), operands }, steps))
}

fn columns_and_weights(rows: &[Sum]) -> Option<Vec<Vec<Value>>> {
    let count = rows[0].factors.len();
    if rows.iter().any(|row| row.factors.len() != count) {
        return None;
    }
    let mut operands = Vec::new();
    let mut weights = Vec::new();
    for term in 0..count {
        let [left, right] = [0, 1].map(|side| rows.iter().map(|row| row.factors[term][side]).collect::<Vec<_>>());
        let [column, weight] = if is_splat(&right) { [left, right] } else { [right, left] };
        weights.push(is_splat(&weight).then_some(weight[0])?);
        operands.push(column);
    }
    operands.push(weights);
    Some(operands)
}

fn is_splat(lanes: &[Value]) -> bool {
    lanes.iter().all(|&lane| lane == lanes[0])
}

/// The type of a lane, and the numbers of lanes and of terms.
type Shape = (Type, usize, usize);

fn shape_of(module: &Module, pack: &Pack) -> Shape {
    (module.type_of(pack.lanes[0]), pack.lanes.len(), pack.operands.last().map_or(0, Vec::len))
}

/// Builds products, and the functions that strict ones share.
pub struct Products {
    strict_counts: HashMap<Shape, usize>,
    functions: HashMap<Shape, Value>,
}

impl Products {
    pub fn new(module: &Module, packs: &[Pack]) -> Self {
        let mut strict_counts = HashMap::new();
        for pack in packs.iter().filter(|pack| pack.form == Form::Product && is_strict(module, pack.lanes[0])) {
            *strict_counts.entry(shape_of(module, pack)).or_default() += 1;
        }
        Self { strict_counts, functions: HashMap::new() }
    }

    /// `vectors` are the operands of `pack`, and `ty` is the type of its result.
    pub fn build(&mut self, ir: &mut Builder, pack: &Pack, ty: Type, vectors: &[Value]) -> Value {
        let (&right, columns) = vectors.split_last().expect("a product has operands");
        let is_dot = pack.lanes.len() == 1;
        let left = if is_dot {
            columns[0]
        } else {
            let matrix = ir.intern(Matrix { column: ty, count: columns.len() as u32 });
            spirv::CompositeConstruct::build(ir, matrix, columns).result(ir)
        };
        if !is_strict(ir, pack.lanes[0]) {
            let descriptor = if is_dot { spirv::Dot::DESCRIPTOR } else { spirv::MatrixTimesVector::DESCRIPTOR };
            return ir.compute(descriptor, ty, &[left, right]);
        }
        let shape = shape_of(ir, pack);
        if self.strict_counts[&shape] == 1 {
            return strict_product(ir, ty, left, right);
        }
        let function = *self.functions.entry(shape).or_insert_with(|| {
            let parameters = [left, right].map(|it| ir.type_of(it));
            let ir = &mut ir.define_function(if is_dot { "dot" } else { "mul" }, &parameters, ty);
            let [left, right] = [0, 1].map(|index| ir.parameter(index));
            let result = strict_product(ir, ty, left, right);
            spirv::ReturnValue::build(ir, result);
            ir.function().result(ir)
        });
        ir.compute(spirv::FunctionCall::DESCRIPTOR, ty, &[function, left, right])
    }
}

fn strict_product(ir: &mut Builder, ty: Type, left: Value, right: Value) -> Value {
    let lanes = ir.lanes(ty) as usize;
    let products = (lanes == 1).then(|| strict::<spirv::FMul>(ir, left, right));
    let mut sum = None;
    for index in 0..ir.lanes(ir.type_of(right)) {
        let mut term = spirv::CompositeExtract::build(ir, ty, products.unwrap_or(left), &[index]).result(ir);
        if products.is_none() {
            let weight = spirv::VectorShuffle::build(ir, ty, right, right, &vec![index; lanes]).result(ir);
            term = strict::<spirv::FMul>(ir, term, weight);
        }
        sum = Some(sum.map_or(term, |sum| strict::<spirv::FAdd>(ir, sum, term)));
    }
    sum.expect("a vector has lanes")
}

fn strict<O: OpHandle>(ir: &mut Builder, left: Value, right: Value) -> Value {
    let result = same::<O>(ir, &[left, right]);
    ir.decorate(result, Decoration::NoContraction);
    result
}
