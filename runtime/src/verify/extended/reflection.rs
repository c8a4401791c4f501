//! `NonSemantic.ClspvReflection`, which tells a runtime how to call kernels, and `NonSemantic.Graph.DebugInfo`.

use super::Verifier;
use super::signature::*;
use crate::analysis::inspect::Variable;
use crate::builtin::types::{Struct, Tensor};
use crate::builtin::{EntryPoint, ExecutionModel, Function, Graph};
use crate::ir::{Module, Type, Value};
use hashbrown::HashSet;

const DECLARE_KERNEL: u32 = 1;
const ARGUMENT_INFO: u32 = 2;
const DEBUG_GRAPH: u32 = 1;
const DEBUG_OPERATION: u32 = 2;
const DEBUG_TENSOR: u32 = 3;

fn is_of_import(of: Instruction<'_>, value: Value, number: u32) -> bool {
    of.peer(value).is_some_and(|peer| peer.import == of.import && peer.signature.number == number)
}

fn holds_tensors(module: &Module, ty: Type) -> bool {
    let count = if module.type_is::<Struct>(ty) { module.type_operands(ty).len() as u32 } else { 1 };
    (0..count).all(|index| module.member_type(ty, index).is_some_and(|member| module.type_is::<Tensor>(member)))
}

const A_FUNCTION: Want = Want { what: "a function", accepts: |of, it| of.module.defined_by::<Function>(it).is_some() };
const A_VARIABLE: Want = Want { what: "a variable", accepts: |of, it| Variable::behind(of.module, it).is_some() };
const A_KERNEL: Want =
    Want { what: "a `Kernel` of the same import", accepts: |of, it| is_of_import(of, it, DECLARE_KERNEL) };
const AN_INFO: Want =
    Want { what: "an `ArgumentInfo` of the same import", accepts: |of, it| is_of_import(of, it, ARGUMENT_INFO) };
const A_GRAPH: Want = Want { what: "a graph", accepts: |of, it| of.module.defined_by::<Graph>(it).is_some() };
const A_DEBUG_GRAPH: Want = Want { what: "a `DebugGraph`", accepts: |of, it| of.is_peer(it, &[DEBUG_GRAPH]) };
const TENSORS: Want = Want {
    what: "a tensor, or a composite of them",
    accepts: |Instruction { module, .. }, it| {
        module.type_is::<Tensor>(module.type_of(it)) || holds_tensors(module, module.type_of(it))
    },
};

const NAME: Slot = slot("Name", TEXT);
const KERNEL: Slot = slot("Kernel", A_KERNEL);
const ORDINAL: Slot = number("Ordinal");
const SET: Slot = number("DescriptorSet");
const BINDING: Slot = number("Binding");
const OFFSET: Slot = number("Offset");
const SIZE: Slot = number("Size");
const DATA: Slot = slot("Data", TEXT);
const INFO: Slot = slot("ArgInfo", AN_INFO).optional();
const X: Slot = number("X");
const Y: Slot = number("Y");
const Z: Slot = number("Z");

const BOUND: &[Slot] = &[KERNEL, ORDINAL, SET, BINDING, INFO];
const IN_BUFFER: &[Slot] = &[KERNEL, ORDINAL, SET, BINDING, OFFSET, SIZE, INFO];
const PUSHED: &[Slot] = &[KERNEL, ORDINAL, OFFSET, SIZE, INFO];
const RELOCATION: &[Slot] = &[number("ObjectOffset"), number("PointerOffset"), number("PointerSize")];
const PRINTF: &[Slot] = &[number("PrintfID"), slot("FormatString", TEXT), number("ArgumentSizes").repeated()];

#[rustfmt::skip]
pub const KERNELS: &[Signature] = &[
    row(DECLARE_KERNEL, "Kernel", &[
        slot("Kernel", A_FUNCTION), NAME, number("NumArguments").optional().since(5),
        number("Flags").optional().since(5), slot("Attributes", TEXT).optional().since(5),
    ]),
    row(ARGUMENT_INFO, "ArgumentInfo", &[
        NAME, slot("TypeName", TEXT).optional(), number("AddressQualifier").optional(),
        number("AccessQualifier").optional(), number("TypeQualifier").optional(),
    ]),
    row(3, "ArgumentStorageBuffer", BOUND),
    row(4, "ArgumentUniform", BOUND),
    row(5, "ArgumentPodStorageBuffer", IN_BUFFER),
    row(6, "ArgumentPodUniform", IN_BUFFER),
    row(7, "ArgumentPodPushConstant", PUSHED),
    row(8, "ArgumentSampledImage", BOUND),
    row(9, "ArgumentStorageImage", BOUND),
    row(10, "ArgumentSampler", BOUND),
    row(11, "ArgumentWorkgroup", &[KERNEL, ORDINAL, number("SpecId"), number("ElemSize"), INFO]),
    row(12, "SpecConstantWorkgroupSize", &[X, Y, Z]),
    row(13, "SpecConstantGlobalOffset", &[X, Y, Z]),
    row(14, "SpecConstantWorkDim", &[number("Dim")]),
    row(15, "PushConstantGlobalOffset", &[OFFSET, SIZE]),
    row(16, "PushConstantEnqueuedLocalSize", &[OFFSET, SIZE]),
    row(17, "PushConstantGlobalSize", &[OFFSET, SIZE]),
    row(18, "PushConstantRegionOffset", &[OFFSET, SIZE]),
    row(19, "PushConstantNumWorkgroups", &[OFFSET, SIZE]),
    row(20, "PushConstantRegionGroupOffset", &[OFFSET, SIZE]),
    row(21, "ConstantDataStorageBuffer", &[SET, BINDING, DATA]),
    row(22, "ConstantDataUniform", &[SET, BINDING, DATA]),
    row(23, "LiteralSampler", &[SET, BINDING, number("Mask")]),
    row(24, "PropertyRequiredWorkgroupSize", &[KERNEL, X, Y, Z]),
    row(25, "SpecConstantSubgroupMaxSize", &[SIZE]).since(2),
    row(26, "ArgumentPointerPushConstant", PUSHED).since(3),
    row(27, "ArgumentPointerUniform", IN_BUFFER).since(3),
    row(28, "ProgramScopeVariablesStorageBuffer", &[SET, BINDING, DATA]).since(3),
    row(29, "ProgramScopeVariablePointerRelocation", RELOCATION).since(3),
    row(30, "ImageArgumentInfoChannelOrderPushConstant", PUSHED).since(3),
    row(31, "ImageArgumentInfoChannelDataTypePushConstant", PUSHED).since(3),
    row(32, "ImageArgumentInfoChannelOrderUniform", IN_BUFFER).since(3),
    row(33, "ImageArgumentInfoChannelDataTypeUniform", IN_BUFFER).since(3),
    row(34, "ArgumentStorageTexelBuffer", BOUND).since(4),
    row(35, "ArgumentUniformTexelBuffer", BOUND).since(4),
    row(36, "ConstantDataPointerPushConstant", &[OFFSET, SIZE, DATA]).since(5),
    row(37, "ProgramScopeVariablePointerPushConstant", &[OFFSET, SIZE, DATA]).since(5),
    row(38, "PrintfInfo", PRINTF).since(5),
    row(39, "PrintfBufferStorageBuffer", &[SET, BINDING, SIZE]).since(5),
    row(40, "PrintfBufferPointerPushConstant", &[OFFSET, SIZE, number("BufferSize")]).since(5),
    row(41, "NormalizedSamplerMaskPushConstant", PUSHED).since(6),
    row(42, "WorkgroupVariableSize", &[slot("Variable", A_VARIABLE), SIZE]).since(7),
];

#[rustfmt::skip]
pub const GRAPHS: &[Signature] = &[
    row(DEBUG_GRAPH, "DebugGraph", &[slot("Graph", A_GRAPH), NAME]),
    row(DEBUG_OPERATION, "DebugOperation", &[slot("DebugGraph", A_DEBUG_GRAPH), NAME]),
    row(DEBUG_TENSOR, "DebugTensor", &[slot("Tensor", TENSORS), NAME, slot("Index", ANY_WORD).optional()]),
];

impl Verifier<'_> {
    pub(super) fn reflection(&mut self, instruction: Instruction<'_>) {
        if instruction.signature.number == DECLARE_KERNEL {
            self.described.kernels.push(instruction.op);
        }
    }

    pub(in crate::verify) fn reflected_kernels(&mut self, entries: &[EntryPoint]) {
        let module = self.module;
        let kernels = std::mem::take(&mut self.described.kernels);
        if kernels.is_empty() {
            return;
        }
        let compute = entries.iter().filter(|entry| entry.model(module) == ExecutionModel::GLCompute);
        let named: HashSet<_> = compute.map(|entry| (entry.function(module), entry.name(module))).collect();
        for kernel in kernels.into_iter().filter_map(|op| Instruction::of(module, op)) {
            let key = kernel.value("Kernel").zip(kernel.text("Name").map(str::to_owned));
            if !key.is_some_and(|key| named.contains(&key)) {
                self.instruction_fault(kernel, "`Kernel` must be a `GLCompute` entry point with this `Name`");
            }
        }
    }

    pub(super) fn graph_debug_info(&mut self, instruction: Instruction<'_>) {
        let module = self.module;
        if instruction.signature.number == DEBUG_OPERATION {
            let graph = instruction.value("DebugGraph").and_then(|it| instruction.peer(it)?.value("Graph"));
            let owner = |value| module.result(module.owner_of(module.block_of(module.defining_op(value)?)?)?);
            // The set, the graph and the name come first.
            if !module.operand_values(instruction.op).skip(3).all(|value| owner(value) == graph) {
                self.instruction_fault(instruction, "`Instructions` must be in the graph of `DebugGraph`");
            }
        } else if let Some(tensor) = instruction.value("Tensor")
            && module.type_is::<Tensor>(module.type_of(tensor)) == instruction.value("Index").is_some()
        {
            self.instruction_fault(instruction, "`Index` must be given for a composite of tensors, and only then");
        }
    }
}
