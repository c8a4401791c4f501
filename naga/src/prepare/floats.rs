//! NaN and infinity. WGSL has no constant and no test for either, and naga reads every comparison as an ordered one.

use std::collections::HashMap;

use spirula_ops::{self as spirv, ConstantComposite, EntryPoint, GlobalVariable, StorageClass, Variable, gl};
use spirula_runtime::ir::{Builder, Module, Op, OpHandle, Operand, Scalar, Type, Value};

use super::{apply, compare, integers, reinterpret, splat, start_of};

/// The bits of infinity, for floats of type `ty`.
fn infinity(module: &Module, ty: Type) -> Option<u64> {
    match module.lane_scalar(ty)? {
        Scalar::Float(16) => Some(0x7c00),
        Scalar::Float(32) => Some(f32::INFINITY.to_bits().into()),
        Scalar::Float(64) => Some(f64::INFINITY.to_bits()),
        _ => None,
    }
}

pub(super) fn rewrite(ir: &mut Builder, op: Op) -> Option<Value> {
    let [a, b] = [0, 1].map(|at| ir.operand_values(op).nth(at));
    let opposite = match ir.kind(op) {
        spirv::IsNan::KIND => return against_infinity::<spirv::UGreaterThan>(ir, a?),
        spirv::IsInf::KIND => return against_infinity::<spirv::IEqual>(ir, a?),
        gl::NMin::KIND => return ignoring_nan::<gl::FMin>(ir, a?, b?),
        gl::NMax::KIND => return ignoring_nan::<gl::FMax>(ir, a?, b?),
        spirv::FOrdNotEqual::KIND => return Some(less_or_greater(ir, a?, b?)),
        spirv::FUnordEqual::KIND => less_or_greater,
        spirv::FUnordNotEqual::KIND => compare::<spirv::FOrdEqual>,
        spirv::FUnordLessThan::KIND => compare::<spirv::FOrdGreaterThanEqual>,
        spirv::FUnordLessThanEqual::KIND => compare::<spirv::FOrdGreaterThan>,
        spirv::FUnordGreaterThan::KIND => compare::<spirv::FOrdLessThanEqual>,
        spirv::FUnordGreaterThanEqual::KIND => compare::<spirv::FOrdLessThan>,
        _ => return None,
    };
    let opposite = opposite(ir, a?, b?);
    Some(apply::<spirv::LogicalNot>(ir, &[opposite]))
}

fn less_or_greater(ir: &mut Builder, a: Value, b: Value) -> Value {
    let either = [compare::<spirv::FOrdLessThan>(ir, a, b), compare::<spirv::FOrdLessThan>(ir, b, a)];
    apply::<spirv::LogicalOr>(ir, &either)
}

/// Compares the bits of `value`, without its sign, to those of infinity.
fn against_infinity<O: OpHandle>(ir: &mut Builder, value: Value) -> Option<Value> {
    let ty = ir.type_of(value);
    let infinity = infinity(ir, ty)?;
    let unsigned = integers(ir, ty, false);
    let [infinity, mask] = [infinity, infinity | (infinity - 1)].map(|bits| splat(ir, unsigned, bits));
    let bits = reinterpret(ir, value, unsigned);
    let magnitude = apply::<spirv::BitwiseAnd>(ir, &[bits, mask]);
    Some(compare::<O>(ir, magnitude, infinity))
}

fn ignoring_nan<O: OpHandle>(ir: &mut Builder, a: Value, b: Value) -> Option<Value> {
    let mut chosen = apply::<O>(ir, &[a, b]);
    for (tested, other) in [(a, b), (b, a)] {
        let is_nan = against_infinity::<spirv::UGreaterThan>(ir, tested)?;
        chosen = apply::<spirv::Select>(ir, &[is_nan, other, chosen]);
    }
    Some(chosen)
}

/// Replaces each use of such a constant by a load of its bits from a private variable. Even a cast of constant bits
/// won't do, since WGSL works it out while compiling, and refuses the result.
pub(super) fn hide_non_finite_constants(module: &mut Module) {
    let mut hider = Hider::default();
    for op in module.all_ops().collect::<Vec<_>>() {
        let hidden: Vec<Value> = module.used_values(op).filter(|&value| is_non_finite(module, value)).collect();
        let Some(&first) = hidden.first() else { continue };
        if matches!(module.kind(op), GlobalVariable::KIND | Variable::KIND) {
            hider.initialise_later(module, op, first);
        } else if module.block_of(op) != Some(module.body()) {
            // A merge instruction must stay next to its branch.
            let merges = [spirv::SelectionMerge::KIND, spirv::LoopMerge::KIND];
            let place = module.previous_op(op).filter(|&merge| merges.contains(&module.kind(merge))).unwrap_or(op);
            let made: HashMap<_, _> =
                hidden.iter().map(|&it| (it, hider.make(&mut module.before(place), it))).collect();
            module.map_uses_in(op, |value| made.get(&value).copied().unwrap_or(value));
        }
    }
}

fn is_non_finite(module: &Module, value: Value) -> bool {
    if let Some(composite) = module.defined_by::<ConstantComposite>(value) {
        return module.operand_values(composite.op).any(|member| is_non_finite(module, member));
    }
    let bits = module.constant_bits(value).zip(infinity(module, module.type_of(value)));
    bits.is_some_and(|(bits, infinity)| bits & infinity == infinity)
}

/// The variable that holds the bits of each constant.
#[derive(Default)]
struct Hider(HashMap<Value, Value>);

impl Hider {
    /// Computes `constant` at run time.
    fn make(&mut self, ir: &mut Builder, constant: Value) -> Value {
        if !is_non_finite(ir, constant) {
            return constant;
        }
        let ty = ir.type_of(constant);
        if let Some(composite) = ir.defined_by::<ConstantComposite>(constant) {
            let members: Vec<Value> = ir.operand_values(composite.op).collect();
            let members: Vec<Value> = members.into_iter().map(|member| self.make(ir, member)).collect();
            return spirv::CompositeConstruct::build(ir, ty, &members).result(ir);
        }
        let unsigned = integers(ir, ty, false);
        let variable = *self.0.entry(constant).or_insert_with(|| {
            let bits = ir.constant_bits(constant).unwrap_or_default();
            let class = StorageClass::Private;
            let bits = ir.constant_from_bits(unsigned, bits);
            let pointer = ir.pointer_type(class, unsigned);
            let body = ir.body();
            let variable = GlobalVariable::build(&mut ir.at_start(body), pointer, class, Some(bits)).result(ir);
            ir.add_name(variable, "not_finite");
            variable
        });
        let bits = spirv::Load::build(ir, unsigned, variable, None).result(ir);
        reinterpret(ir, bits, ty)
    }

    /// Turns the initial `value` of `variable` into a store, where its function or each entry point starts.
    fn initialise_later(&mut self, module: &mut Module, variable: Op, value: Value) {
        let mut operands = module.operands(variable).to_vec();
        operands.retain(|&operand| operand != Operand::Value(value));
        module.set_operands(variable, &operands);
        let owners = match module.block_of(variable).and_then(|block| module.owner_of(block)) {
            Some(function) => vec![function],
            None => module.ops::<EntryPoint>().filter_map(|entry| module.defining_op(entry.function(module))).collect(),
        };
        for owner in owners {
            let (Some(start), Some(pointer)) = (start_of(module, owner), module.result(variable)) else { continue };
            let ir = &mut module.before(start);
            let value = self.make(ir, value);
            spirv::Store::build(ir, pointer, value, None);
        }
    }
}
