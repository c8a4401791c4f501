//! What each decoration can be put on, how often, and with which others.

use super::Verifier;
use super::types::UsedType;
use super::vulkan_built_ins::needs_variable;
use crate::analysis::inspect::{Variable, image_of, is_block, is_decorated, is_parameter, origin, without_array};
use crate::analysis::opcode::{self, *};
use crate::analysis::scopes::{Role, scope_of};
use crate::builtin::{BuiltIn, Decoration, FPFastMathMode, MemoryModel, StorageClass};
use crate::ir::{Block, Capability, Op, Operand, Scalar, Subject, Type, Value, Version};
use hashbrown::HashSet;

const CONFLICTS: &[[&str; 2]] = &[
    ["Block", "BufferBlock"],
    ["Restrict", "Aliased"],
    ["RestrictPointer", "AliasedPointer"],
    ["RowMajor", "ColMajor"],
    ["Offset", "OffsetIdEXT"],
    ["FPFastMathMode", "NoContraction"],
];

/// Vendors' decorations start here, and several of them take a key and so come more than once.
const FIRST_REPEATABLE: u32 = 5599;

impl Verifier<'_> {
    pub(super) fn block_decorations(&mut self, owner: Op, block: Block) {
        self.module.arguments(block).iter().for_each(|&argument| self.value_decorations(owner, argument));
        if !self.module.annotations(block.into()).decorations.is_empty() {
            for rule in self.broken_decorations(block.into()) {
                self.fault(owner, format!("on a block, {rule}"));
            }
        }
    }

    /// `op` defines `value`, or has it as the argument of a block.
    pub(super) fn value_decorations(&mut self, op: Op, value: Value) {
        if self.module.annotations(value.into()).decorations.is_empty() {
            return;
        }
        for rule in self.broken_decorations(value.into()) {
            let place = if self.module.defining_op(value).is_some() { "" } else { "on an argument, " };
            self.fault(op, format!("{place}{rule}"));
        }
    }

    pub(super) fn type_decorations(&mut self, used: UsedType) {
        for subject in self.module.subjects_of_type(used.ty) {
            for rule in self.broken_decorations(subject) {
                match subject {
                    Subject::Member(_, index) => self.type_fault(used, format!("on member {index}, {rule}")),
                    _ => self.type_fault(used, rule),
                }
            }
        }
    }

    fn broken_decorations(&self, subject: Subject) -> Vec<String> {
        let module = self.module;
        let mut broken = Vec::new();
        let mut seen = HashSet::new();
        for (decoration, slots) in module.decorations(subject).zip(&module.annotations(subject).decorations) {
            let name = decoration.name();
            let can_repeat = decoration.word() >= FIRST_REPEATABLE
                || matches!(decoration, Decoration::FuncParamAttr(_) | Decoration::UniformId(_))
                || matches!(decoration, Decoration::AlignmentId(_) | Decoration::MaxByteOffsetId(_));
            let is_grouped = self.grouped.contains(&slots[..]);
            if !seen.insert(name) && !is_grouped && !can_repeat {
                broken.push(format!("`{name}` can come only once"));
                continue;
            }
            let misplaced = self.misplaced(subject, &decoration).filter(|_| !is_grouped);
            let uses_local = slots.iter().filter_map(|slot| slot.used_value()).any(|value| !module.is_global(value));
            let local = uses_local.then_some("can only take values that are defined outside functions");
            let rule = misplaced.or(local).or_else(|| self.unusable(subject, &decoration));
            broken.extend(rule.map(|rule| format!("`{name}` {rule}")));
        }
        if seen.len() > 1 {
            let clashes = CONFLICTS.iter().filter(|pair| pair.iter().all(|name| seen.contains(name)));
            broken.extend(clashes.map(|[first, second]| format!("`{first}` and `{second}` can't go together")));
        }
        broken
    }

    fn misplaced(&self, subject: Subject, decoration: &Decoration) -> Option<&'static str> {
        use Decoration::*;
        let module = self.module;
        let (is_member, ty, value) = match subject {
            Subject::Member(..) => (true, None, None),
            Subject::Type(ty) => (false, Some(opcode::of_type(module, ty)), None),
            Subject::Value(value) => (false, None, Some(value)),
            Subject::Block(_) => (false, None, None),
        };
        let made_by = value.and_then(|value| origin(module, value));
        let is_variable = matches!(made_by, Some(VARIABLE | UNTYPED_VARIABLE));
        let is_pointer_parameter =
            |value| is_parameter(module, value) && module.storage_class(module.type_of(value)).is_some();
        let is_memory = is_variable
            || matches!(made_by, Some(RAW_ACCESS_CHAIN | BUFFER_POINTER))
            || value.is_some_and(is_pointer_parameter);
        let (holds, rule) = match decoration {
            RowMajor | ColMajor | MatrixStride(_) => (is_member, "is only for a member of a struct"),
            SpecId(_) => (
                matches!(made_by, Some(SPEC_CONSTANT_TRUE..=SPEC_CONSTANT | SPEC_CONSTANT_DATA)),
                "is only for a scalar specialisation constant",
            ),
            Block | BufferBlock | GLSLShared | GLSLPacked | CPacked => {
                (ty == Some(TYPE_STRUCT), "is only for a struct")
            }
            ArrayStride(_) => (
                matches!(ty, Some(TYPE_ARRAY | TYPE_RUNTIME_ARRAY | TYPE_POINTER | TYPE_UNTYPED_POINTER)),
                "is only for an array or pointer type",
            ),
            BuiltIn(self::BuiltIn::WorkgroupSize) if self.has(Capability::Shader) && !is_member => {
                (made_by.is_some_and(is_constant), "`WorkgroupSize` is only for a constant in a shader")
            }
            BuiltIn(_) | Location(_) | Invariant => (is_variable || is_member, "is only for a variable or a member"),
            Constant | Index(_) | Binding(_) | DescriptorSet(_) | InputAttachmentIndex(_) => {
                (is_variable, "is only for a variable")
            }
            Aliased | RestrictPointer | AliasedPointer => (is_memory, "is only for a variable or a pointer parameter"),
            NoPerspective | Flat | Patch | Centroid | Sample | Restrict | Volatile | Coherent | NonWritable
            | NonReadable | XfbBuffer(_) | XfbStride(_) | Component(_) | Stream(_) | PerPrimitiveEXT => {
                (is_memory || is_member, "is only for a variable, a pointer parameter or a member")
            }
            NoSignedWrap | NoUnsignedWrap => (
                matches!(
                    made_by,
                    Some(I_ADD | I_SUB | I_MUL | S_NEGATE | SHIFT_LEFT_LOGICAL | SPEC_CONSTANT_OP | EXT_INST | NONE)
                ),
                "is only for integer arithmetic that can wrap",
            ),
            FPRoundingMode(_) if self.has(Capability::Shader) => {
                (made_by == Some(F_CONVERT), "is only for `spirv.FConvert` in a shader")
            }
            FPRoundingMode(_) if self.has(Capability::Kernel) && !self.has(Capability::RoundedDivideSqrtINTEL) => (
                matches!(
                    made_by,
                    Some(CONVERT_F_TO_U..=CONVERT_U_TO_F | F_CONVERT | SPEC_CONSTANT_OP | FIRST_OF_EXTENSIONS..)
                ),
                "is only for a conversion from or to floats",
            ),
            Uniform | UniformId(_) => (
                value.is_some_and(|it| opcode::of_type(module, module.type_of(it)) != TYPE_VOID),
                "is only for a value",
            ),
            OffsetIdEXT(_) => (is_member, "is only for a member of a struct"),
            ArrayStrideIdEXT(_) => (matches!(ty, Some(TYPE_ARRAY | TYPE_RUNTIME_ARRAY)), "is only for an array type"),
            CooperativeMatrixTransposeEXT => (
                matches!(made_by, Some(CONVERT_F_TO_U..=F_CONVERT | CONVERT_MATRIX_USE))
                    && value.is_some_and(|it| opcode::of_type(module, module.type_of(it)) == TYPE_COOPERATIVE_MATRIX),
                "is only for a conversion of a cooperative matrix",
            ),
            RelaxedPrecision => (ty.is_none(), "can't be on a type"),
            SaturatedConversion
            | FuncParamAttr(_)
            | FPRoundingMode(_)
            | FPFastMathMode(_)
            | LinkageAttributes(..)
            | NoContraction
            | Alignment(_)
            | MaxByteOffset(_)
            | AlignmentId(_)
            | MaxByteOffsetId(_)
            | NonUniform
            | CounterBuffer(_) => (!is_member, "can't be on a member"),
            _ => return None,
        };
        (!holds).then_some(rule)
    }

    /// The rules for a decoration that is on the right kind of thing.
    fn unusable(&self, subject: Subject, decoration: &Decoration) -> Option<&'static str> {
        let module = self.module;
        let value = if let Subject::Value(value) = subject { Some(value) } else { None };
        let class = value.and_then(|value| Variable::behind(module, value)).map(|variable| variable.class);
        let is_shared = class.is_none_or(|class| matches!(class, StorageClass::Input | StorageClass::Output));
        match decoration {
            Decoration::Coherent | Decoration::Volatile if module.header.memory_model == MemoryModel::Vulkan => {
                Some("is not in the `Vulkan` memory model, which has flags on each access instead")
            }
            Decoration::NonWritable | Decoration::NonReadable => {
                let is_own = matches!(class, Some(StorageClass::Function | StorageClass::Private));
                let is_free = is_own && *decoration == Decoration::NonWritable && self.version() >= Version::V1_4;
                let is_resource = value.is_none_or(|value| self.is_resource(module.type_of(value)));
                let is_read_only = value.is_some_and(|value| {
                    origin(module, value) == Some(BUFFER_POINTER)
                        && module.storage_class(module.type_of(value)) == Some(StorageClass::Uniform)
                });
                if is_read_only && *decoration == Decoration::NonWritable {
                    return Some("is not for a uniform buffer from a heap");
                }
                (!is_free && !is_resource).then_some("is only for a buffer or a storage image")
            }
            &Decoration::UniformId(scope) => match scope_of(module, scope) {
                _ if module.scalar(module.type_of(scope)) != Some(Scalar::Int(32)) => Some("must take a `Scope`"),
                Some(scope) => self.broken_scope(None, Role::Execution, scope),
                None => module.constant_bits(scope).map(|_| "must take a `Scope`"),
            },
            &(Decoration::OffsetIdEXT(bytes) | Decoration::ArrayStrideIdEXT(bytes)) => {
                self.unusable_in_heap(subject, decoration, bytes)
            }
            &Decoration::Component(first) if is_shared && self.is_vulkan() => self.unusable_component(subject, first),
            Decoration::BuiltIn(found) if self.is_vulkan() && matches!(subject, Subject::Member(..)) => {
                needs_variable(*found).then_some("of this kind is only for a variable in Vulkan")
            }
            Decoration::Component(_) if !is_shared => Some("is only for an input or output"),
            Decoration::FPFastMathMode(mode) => broken_fast_math(mode.word()),
            Decoration::BuiltIn(BuiltIn::WorkgroupSize) => {
                let extents = module.operands(module.defining_op(value?)?);
                let is_zero = |extent: &Operand| extent.used_value().and_then(|it| module.constant_bits(it)) == Some(0);
                let is_plain = value.is_some_and(|value| module.is_constant(value));
                let ty = module.type_of(value?);
                if self.is_vulkan() && (module.lane_scalar(ty) != Some(Scalar::Int(32)) || module.lanes(ty) != 3) {
                    return Some("`WorkgroupSize` must be `vector<3xi32>` in Vulkan");
                }
                (is_plain && extents.iter().any(is_zero)).then_some("`WorkgroupSize` can't have an extent of 0")
            }
            _ if self.is_vulkan() => self.unusable_in_vulkan(class, decoration),
            _ => None,
        }
    }

    /// Whether a pointer of this type may lead to a buffer or a storage image.
    fn is_resource(&self, pointer: Type) -> bool {
        let module = self.module;
        let Some(pointee) = module.pointee(pointer).map(|ty| without_array(module, ty)) else { return true };
        match (module.storage_class(pointer), opcode::of_type(module, pointee)) {
            (Some(StorageClass::Uniform), _) => is_block(module, pointee),
            (Some(StorageClass::UniformConstant), TYPE_IMAGE) => {
                image_of(module, pointee).is_some_and(|image| image.sampled == 2)
            }
            (Some(StorageClass::UniformConstant), kind) => kind >= FIRST_OF_EXTENSIONS,
            (Some(StorageClass::Function | StorageClass::Private | StorageClass::Input | StorageClass::Output), _) => {
                false
            }
            (Some(StorageClass::Workgroup), _) => is_decorated(module, pointee, Decoration::Block),
            _ => true,
        }
    }
}

pub(super) fn broken_fast_math(flags: u32) -> Option<&'static str> {
    let needed = (FPFastMathMode::AllowContract | FPFastMathMode::AllowReassoc).word();
    let is_partial = flags & FPFastMathMode::AllowTransform.word() != 0 && flags & needed != needed;
    is_partial.then_some("must have `AllowContract` and `AllowReassoc` with `AllowTransform`")
}
