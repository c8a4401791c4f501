//! The enums of ops on memory, and of ops that invocations do together.

use spirula_macros::ir_enum;
use spirula_runtime::ir::Value;

/// The order that an atomic op or a barrier imposes, and on which memory.
#[ir_enum(bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemorySemantics {
    #[alias(Relaxed)]
    None = 0x0,
    Acquire = 0x2,
    Release = 0x4,
    AcquireRelease = 0x8,
    SequentiallyConsistent = 0x10,
    #[availability(capabilities(Shader))]
    UniformMemory = 0x40,
    SubgroupMemory = 0x80,
    WorkgroupMemory = 0x100,
    CrossWorkgroupMemory = 0x200,
    #[availability(capabilities(AtomicStorage))]
    AtomicCounterMemory = 0x400,
    ImageMemory = 0x800,
    #[availability(min_version = V1_5, extensions(SPV_KHR_vulkan_memory_model), capabilities(VulkanMemoryModel))]
    #[alias(OutputMemoryKHR)]
    OutputMemory = 0x1000,
    #[availability(min_version = V1_5, extensions(SPV_KHR_vulkan_memory_model), capabilities(VulkanMemoryModel))]
    #[alias(MakeAvailableKHR)]
    MakeAvailable = 0x2000,
    #[availability(min_version = V1_5, extensions(SPV_KHR_vulkan_memory_model), capabilities(VulkanMemoryModel))]
    #[alias(MakeVisibleKHR)]
    MakeVisible = 0x4000,
    #[availability(min_version = V1_5, extensions(SPV_KHR_vulkan_memory_model), capabilities(VulkanMemoryModel))]
    Volatile = 0x8000,
}

/// Details of a load or a store.
#[ir_enum(bits)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum MemoryAccess {
    None = 0x0,
    Volatile = 0x1,
    Aligned(u32) = 0x2,
    Nontemporal = 0x4,
    #[availability(min_version = V1_5, extensions(SPV_KHR_vulkan_memory_model), capabilities(VulkanMemoryModel))]
    #[alias(MakePointerAvailableKHR)]
    MakePointerAvailable(Value) = 0x8,
    #[availability(min_version = V1_5, extensions(SPV_KHR_vulkan_memory_model), capabilities(VulkanMemoryModel))]
    #[alias(MakePointerVisibleKHR)]
    MakePointerVisible(Value) = 0x10,
    #[availability(min_version = V1_5, extensions(SPV_KHR_vulkan_memory_model), capabilities(VulkanMemoryModel))]
    #[alias(NonPrivatePointerKHR)]
    NonPrivatePointer = 0x20,
    #[availability(extensions(SPV_INTEL_memory_access_aliasing), capabilities(MemoryAccessAliasingINTEL))]
    AliasScopeINTELMask(Value) = 0x10000,
    #[availability(extensions(SPV_INTEL_memory_access_aliasing), capabilities(MemoryAccessAliasingINTEL))]
    NoAliasINTELMask(Value) = 0x20000,
}

/// Which invocations of a group contribute to each result.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GroupOperation {
    #[availability(capabilities(Kernel, GroupNonUniformArithmetic, GroupNonUniformBallot))]
    Reduce = 0,
    #[availability(capabilities(Kernel, GroupNonUniformArithmetic, GroupNonUniformBallot))]
    InclusiveScan = 1,
    #[availability(capabilities(Kernel, GroupNonUniformArithmetic, GroupNonUniformBallot))]
    ExclusiveScan = 2,
    #[availability(min_version = V1_3, capabilities(GroupNonUniformClustered))]
    ClusteredReduce = 3,
    #[availability(min_version = None, capabilities(GroupNonUniformPartitionedEXT))]
    #[alias(PartitionedReduceNV)]
    PartitionedReduceEXT = 6,
    #[availability(min_version = None, capabilities(GroupNonUniformPartitionedEXT))]
    #[alias(PartitionedInclusiveScanNV)]
    PartitionedInclusiveScanEXT = 7,
    #[availability(min_version = None, capabilities(GroupNonUniformPartitionedEXT))]
    #[alias(PartitionedExclusiveScanNV)]
    PartitionedExclusiveScanEXT = 8,
}

/// How a raw access chain checks its bounds.
#[ir_enum(bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RawAccessChainOperands {
    None = 0x0,
    #[availability(min_version = None, capabilities(RawAccessChainsNV))]
    RobustnessPerComponentNV = 0x1,
    #[availability(min_version = None, capabilities(RawAccessChainsNV))]
    RobustnessPerElementNV = 0x2,
}

/// What to measure about an event.
#[ir_enum(bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KernelProfilingInfo {
    None = 0x0,
    #[availability(capabilities(Kernel))]
    CmdExecTime = 0x1,
}

/// What an enqueued kernel waits for.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KernelEnqueueFlags {
    #[availability(capabilities(Kernel))]
    NoWait = 0,
    #[availability(capabilities(Kernel))]
    WaitKernel = 1,
    #[availability(capabilities(Kernel))]
    WaitWorkGroup = 2,
}
