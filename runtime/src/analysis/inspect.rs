//! Questions about variables, pointers and decorations that several rules ask. None trusts the module to be valid.

use super::opcode;
use crate::builtin::types::{Image, SampledImage};
use crate::builtin::{BuiltIn, DeclaredParameter, Decoration, StorageClass};
use crate::ir::*;

/// A typed or untyped variable.
#[derive(Clone, Copy)]
pub(crate) struct Variable {
    pub op: Op,
    pub value: Value,
    pub class: StorageClass,
    /// An untyped variable may leave it out.
    pub data: Option<Type>,
    pub initializer: Option<Value>,
}

impl Variable {
    pub fn of(module: &Module, op: Op) -> Option<Self> {
        if !matches!(opcode::of(module, op), opcode::VARIABLE | opcode::UNTYPED_VARIABLE) {
            return None;
        }
        let value = module.result(op)?;
        let ty = module.type_of(value);
        let data = module.pointee(ty).or_else(|| types_in(module.operands(op)).next());
        Some(Self { op, value, class: module.storage_class(ty)?, data, initializer: module.operand_values(op).next() })
    }

    pub fn behind(module: &Module, value: Value) -> Option<Self> {
        Self::of(module, module.defining_op(value)?)
    }

    pub fn is_input_or_output(&self) -> bool {
        matches!(self.class, StorageClass::Input | StorageClass::Output)
    }
}

/// The first decoration of `$subject` that is a `Decoration::$case`, as that case's parameter.
macro_rules! parameter {
    ($module:expr, $subject:expr, $case:ident) => {
        $module.decorations($subject).find_map(|found| match found {
            $crate::builtin::Decoration::$case(parameter) => Some(parameter),
            _ => None,
        })
    };
}
pub(crate) use parameter;

pub(crate) fn is_decorated(module: &Module, subject: impl Into<Subject>, wanted: Decoration) -> bool {
    module.decorations(subject).any(|found| found == wanted)
}

pub(crate) fn is_block(module: &Module, ty: Type) -> bool {
    module.decorations(ty).any(|found| matches!(found, Decoration::Block | Decoration::BufferBlock))
}

pub(crate) fn has_stride(module: &Module, ty: Type) -> bool {
    module.decorations(ty).any(|found| matches!(found, Decoration::ArrayStride(_) | Decoration::ArrayStrideIdEXT(_)))
}

pub(crate) fn built_in(module: &Module, subject: impl Into<Subject>) -> Option<BuiltIn> {
    parameter!(module, subject, BuiltIn)
}

pub(crate) fn types_in(operands: &[Operand]) -> impl Iterator<Item = Type> {
    operands.iter().filter_map(|operand| if let Operand::Type(ty) = operand { Some(*ty) } else { None })
}

/// The element of an array of either kind.
pub(crate) fn element(module: &Module, ty: Type) -> Option<Type> {
    let is_array = matches!(opcode::of_type(module, ty), opcode::TYPE_ARRAY | opcode::TYPE_RUNTIME_ARRAY);
    types_in(module.type_operands(ty)).next().filter(|_| is_array)
}

/// A resource or an interface variable can be an array of what it stands for.
pub(crate) fn without_array(module: &Module, ty: Type) -> Type {
    element(module, ty).unwrap_or(ty)
}

/// One member of a struct.
#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub index: u32,
    pub ty: Type,
    pub subject: Subject,
}

/// Nothing, if `ty` is no struct.
pub(crate) fn members(module: &Module, ty: Type) -> impl Iterator<Item = Member> {
    let operands = if opcode::of_type(module, ty) == opcode::TYPE_STRUCT { module.type_operands(ty) } else { &[] };
    (0..).zip(types_in(operands)).map(move |(index, member)| Member {
        index,
        ty: member,
        subject: Subject::Member(ty, index),
    })
}

/// The word of a type's field, such as the column count of a matrix.
pub(crate) fn field(module: &Module, ty: Type, index: usize) -> Option<u32> {
    if let Operand::Word(word) = module.type_operands(ty).get(index)? { Some(*word) } else { None }
}

/// The opcode of the op that defines `value`.
pub(crate) fn origin(module: &Module, value: Value) -> Option<u16> {
    let op = module.defining_op(value)?;
    Some(if module.is_spec_operation(op) { opcode::SPEC_CONSTANT_OP } else { opcode::of(module, op) })
}

pub(crate) fn is_parameter(module: &Module, value: Value) -> bool {
    let Definition::Argument(block) = module.definition(value) else {
        return module.defined_by::<DeclaredParameter>(value).is_some();
    };
    module.owner_of(block).is_some_and(|owner| module.blocks(owner).first() == Some(&block))
}

/// Shows each slot of `op` to `visit`, with the name of its argument.
pub(crate) fn each_operand(module: &Module, op: Op, mut visit: impl FnMut(&'static str, &Kind, Operand)) {
    let mut from = Cursor::new(module, module.operands(op));
    for argument in module.descriptor(op).arguments {
        argument.kind.walk(&mut from, &mut |kind, operand| visit(argument.name, kind, operand));
    }
}

/// Shows each value that `op` takes to `visit`, with the name of its argument.
pub(crate) fn each_value(module: &Module, op: Op, mut visit: impl FnMut(&'static str, Value)) {
    each_operand(module, op, |name, _, operand| {
        if let Operand::Value(value) = operand {
            visit(name, value);
        }
    });
}

/// Whether `op` has a mask of the enum with this name, and this bit is set in it.
pub(crate) fn has_flag(module: &Module, op: Op, mask: &str, bit: &str) -> bool {
    let mut is_set = false;
    each_operand(module, op, |_, kind, operand| {
        if let (Kind::Enum(of), Operand::Word(word)) = (kind, operand) {
            is_set |= of.name == mask && of.cases_in(word).any(|case| case.name == bit);
        }
    });
    is_set
}

/// A set bit of a mask that an op has.
#[derive(Clone, Copy)]
pub(crate) struct Flag {
    /// The name of the mask's argument.
    pub argument: &'static str,
    pub name: &'static str,
    /// Its first parameter.
    pub parameter: Option<Operand>,
}

pub(crate) fn each_flag(module: &Module, op: Op, mut visit: impl FnMut(Flag)) {
    if !module.operands(op).iter().any(|slot| matches!(slot, Operand::Word(1..))) {
        return;
    }
    let mut from = Cursor::new(module, module.operands(op));
    for argument in module.descriptor(op).arguments {
        let slots = from.skip(&argument.kind);
        let (Kind::Enum(of), [Operand::Word(word), rest @ ..]) = (argument.kind.item(), slots) else { continue };
        let mut position = 0;
        for case in of.cases_in(*word).filter(|_| of.is_bits) {
            let parameter = case.parameters.first().and(rest.get(position)).copied();
            visit(Flag { argument: argument.name, name: case.name, parameter });
            position += case.parameters.len();
        }
    }
}

/// The type of the value at `index` among those that `op` takes.
pub(crate) fn operand_type(module: &Module, op: Op, index: usize) -> Option<Type> {
    module.operand_values(op).nth(index).map(|value| module.type_of(value))
}

pub(crate) fn result_type(module: &Module, op: Op) -> Option<Type> {
    module.result(op).map(|result| module.type_of(result))
}

/// What a load gives or a store takes.
pub(crate) fn moved_type(module: &Module, op: Op) -> Option<Type> {
    match opcode::of(module, op) {
        opcode::LOAD => result_type(module, op),
        opcode::STORE => operand_type(module, op, 1),
        _ => None,
    }
}

pub(crate) fn is_array_of_blocks(module: &Module, ty: Type) -> bool {
    element(module, ty).is_some_and(|element| is_block(module, element))
}

/// Specialisation constants count.
pub(crate) fn is_any_constant(module: &Module, value: Value) -> bool {
    origin(module, value).is_some_and(opcode::is_constant)
}

/// The image that `ty` is, with or without a sampler.
pub(crate) fn image_of(module: &Module, ty: Type) -> Option<Image> {
    module.type_as(module.type_as::<SampledImage>(ty).map_or(ty, |sampled| sampled.image))
}

/// Whether `op` only describes the module, as debug information does. It may mention anything.
pub(crate) fn is_remark(module: &Module, op: Op) -> bool {
    match module.descriptor(op).encoding {
        Encoding::Core(found) => matches!(found, opcode::EXT_INST | opcode::EXT_INST_WITH_FORWARD_REFS),
        Encoding::Extended { set, .. } => set.starts_with("NonSemantic.") || set.contains("DebugInfo"),
        Encoding::None => false,
    }
}

/// How a message refers to a global or a function.
pub(crate) fn label(module: &Module, value: Value) -> String {
    match (module.names(value).next(), module.defining_op(value)) {
        (Some(name), _) => format!("`{}`", name.escape_debug()),
        (None, Some(op)) => format!("an unnamed `{}`", module.descriptor(op).name),
        (None, None) => "an argument".to_owned(),
    }
}
