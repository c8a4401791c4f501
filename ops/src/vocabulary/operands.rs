//! What a rule that serves a whole family asks about its op, which it has no typed handle to.

use crate::vocabulary::*;
use spirula_runtime::builtin::MemoryModel;

/// `Ok` if `holds`, or else the broken rule.
pub fn rule(holds: bool, rule: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(rule.to_owned()) }
}

/// The value that `op` has as the argument `name`, if it declares one and it is given.
pub fn named(module: &Module, op: Op, name: &str) -> Option<Value> {
    let index = module.descriptor(op).arguments.iter().position(|argument| argument.name == name)?;
    match module.argument_operands(op, index).first()? {
        Operand::Value(value) => Some(*value),
        _ => None,
    }
}

pub fn required(module: &Module, op: Op, name: &str) -> Value {
    named(module, op, name).expect("every op of the family declares this argument")
}

/// The type of the value at `index` among those that `op` takes.
pub fn operand_type(module: &Module, op: Op, index: usize) -> Type {
    module.type_of(module.operand_values(op).nth(index).expect("every op of the family takes this many values"))
}

pub fn result_type(module: &Module, op: Op) -> Type {
    module.type_of(module.nth_result(op, 0))
}

/// [`Module::lanes`], for the vectors whose length is an id as well.
pub fn lanes(module: &Module, ty: Type) -> u32 {
    let counted = module.member_count(ty).filter(|_| module.type_is::<VectorId>(ty));
    counted.map_or(module.lanes(ty), |count| count.try_into().unwrap_or(u32::MAX))
}

pub fn is_any_constant(module: &Module, value: Value) -> bool {
    module.is_constant(value) || module.is_spec_constant(value)
}

/// An argument that is absent passes.
pub fn check_constant(module: &Module, op: Op, name: &str) -> Result<(), String> {
    match named(module, op, name) {
        Some(value) if !is_any_constant(module, value) => Err(format!("`{name}` must be a constant")),
        _ => Ok(()),
    }
}

pub fn check_constants(module: &Module, op: Op, names: &[&str]) -> Result<(), String> {
    names.iter().try_for_each(|name| check_constant(module, op, name))
}

/// The bits of the argument `name`, if it is a plain constant.
pub fn known(module: &Module, op: Op, name: &str) -> Option<u64> {
    module.constant_bits(named(module, op, name)?)
}

/// False only for two numbers that are known and differ. Specialisation decides the others.
pub fn may_equal(a: Option<u64>, b: Option<u64>) -> bool {
    a.zip(b).is_none_or(|(a, b)| a == b)
}

/// A set bit of a mask with one of its parameters, or with none if it has none.
#[derive(Clone, Copy)]
pub struct Setting {
    pub name: &'static str,
    pub value: Option<Value>,
}

/// The bits of the mask that is the last argument of `op`.
pub fn settings<E: EnumHandle>(module: &Module, op: Op) -> impl Iterator<Item = Setting> {
    let slots = module.argument_operands(op, module.descriptor(op).arguments.len() - 1);
    let bits = if let Some(&Operand::Word(bits)) = slots.first() { Some(bits) } else { None };
    let mut values = slots.iter().filter_map(|slot| if let Operand::Value(value) = slot { Some(*value) } else { None });
    let cases = bits.into_iter().flat_map(|bits| E::DESCRIPTOR.cases_in(bits));
    cases
        .flat_map(|case| std::iter::repeat_n(case, case.parameters.len().max(1)))
        .map(move |case| Setting { name: case.name, value: case.parameters.first().and_then(|_| values.next()) })
}

/// The cooperative matrices that `op` takes first and gives.
pub fn matrices(module: &Module, op: Op) -> Option<[CooperativeMatrix; 2]> {
    Some([module.type_as(operand_type(module, op, 0))?, module.type_as(result_type(module, op))?])
}

/// Whether `matrix` has this use, or may have it once specialised.
pub fn may_be_for(module: &Module, matrix: CooperativeMatrix, usage: CooperativeMatrixUse) -> bool {
    may_equal(module.constant_bits(matrix.usage), Some(usage.word().into()))
}

/// Whether the module is for OpenCL rather than for a graphics API.
pub fn is_kernel(module: &Module) -> bool {
    module.header.memory_model == MemoryModel::OpenCL
}

pub fn has_extension(module: &Module, name: &str) -> bool {
    module.header.requirements.iter().flat_map(|declared| &declared.extensions).any(|found| found == name)
}

pub fn has_capability(module: &Module, capability: Capability) -> bool {
    module.header.requirements.as_ref().is_some_and(|declared| declared.capabilities.contains(&capability))
}

/// Derivatives and interpolation are of 32-bit floats, until an extension adds those of 16.
pub fn is_single_precision(module: &Module, op: Op) -> Result<(), String> {
    let width = module.component_width(result_type(module, op));
    let fits = width == Some(32) || width == Some(16) && has_extension(module, "SPV_AMD_gpu_shader_half_float");
    rule(fits, "`result` must have components of 32 bits")
}

/// The type that an op on an untyped pointer states first, or else what its first operand points to.
pub fn viewed_type(module: &Module, op: Op) -> Option<Type> {
    match *module.operands(op).first()? {
        Operand::Type(stated) => Some(stated),
        _ => module.pointee(operand_type(module, op, 0)),
    }
}

pub fn part_type(module: &Module, composite: Type, indices: &[u32]) -> Result<Type, String> {
    rule(!indices.is_empty(), "`indices` must hold at least one index")?;
    indices.iter().try_fold(composite, |ty, &index| {
        // The device decides how many elements of a cooperative matrix an invocation holds.
        let count = module.member_count(ty).filter(|_| !AnyCooperativeMatrix::accepts(module, ty));
        let member = module.member_type(ty, index).filter(|_| count.is_none_or(|count| count > index.into()));
        member.ok_or_else(|| format!("the index {index} in `indices` must select a member of `composite`"))
    })
}
