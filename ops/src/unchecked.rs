//! Instructions that have their operand kinds and no type rules yet.

use crate::vocabulary::*;

pub use declared::*;

#[dialect]
#[allow(non_camel_case_types)]
mod declared {
    use super::*;
    use crate::{Scope, StorageClass, enums::*};

    /// `OpNop`.
    #[op(prefix = "spirv", opcode = 0, traits(UncheckedTypes))]
    pub struct Nop;
    /// `OpImageTexelPointer`.
    #[op(prefix = "spirv", opcode = 60, traits(UncheckedTypes), arguments(image: AnyType, coordinate: AnyType, sample: AnyType), results(result: AnyType))]
    pub struct ImageTexelPointer;
    /// `OpCopyMemory`.
    #[op(prefix = "spirv", opcode = 63, traits(UncheckedTypes), arguments(target: AnyType, source: AnyType, memory_access: Optional<MemoryAccess>, source_memory_access: Optional<MemoryAccess>))]
    pub struct CopyMemory;
    /// `OpCopyMemorySized`.
    #[op(prefix = "spirv", opcode = 64, traits(UncheckedTypes), arguments(target: AnyType, source: AnyType, size: AnyType, memory_access: Optional<MemoryAccess>, source_memory_access: Optional<MemoryAccess>), availability(capabilities(Addresses, UntypedPointersKHR)))]
    pub struct CopyMemorySized;
    /// `OpInBoundsAccessChain`.
    #[op(prefix = "spirv", opcode = 66, traits(UncheckedTypes), arguments(base: AnyType, indexes: Variadic<AnyType>), results(result: AnyType))]
    pub struct InBoundsAccessChain;
    /// `OpPtrAccessChain`.
    #[op(prefix = "spirv", opcode = 67, traits(UncheckedTypes), arguments(base: AnyType, element: AnyType, indexes: Variadic<AnyType>), results(result: AnyType), availability(capabilities(Addresses, VariablePointers, VariablePointersStorageBuffer, PhysicalStorageBufferAddresses)))]
    pub struct PtrAccessChain;
    /// `OpArrayLength`.
    #[op(prefix = "spirv", opcode = 68, traits(UncheckedTypes), arguments(structure: AnyType, array_member: u32), results(result: AnyType), availability(capabilities(Shader)))]
    pub struct ArrayLength;
    /// `OpGenericPtrMemSemantics`.
    #[op(prefix = "spirv", opcode = 69, traits(UncheckedTypes), arguments(pointer: AnyType), results(result: AnyType), availability(capabilities(Kernel)))]
    pub struct GenericPtrMemSemantics;
    /// `OpInBoundsPtrAccessChain`.
    #[op(prefix = "spirv", opcode = 70, traits(UncheckedTypes), arguments(base: AnyType, element: AnyType, indexes: Variadic<AnyType>), results(result: AnyType), availability(capabilities(Addresses)))]
    pub struct InBoundsPtrAccessChain;
    /// `OpVectorExtractDynamic`.
    #[op(prefix = "spirv", opcode = 77, traits(UncheckedTypes), arguments(vector: AnyType, index: AnyType), results(result: AnyType))]
    pub struct VectorExtractDynamic;
    /// `OpVectorInsertDynamic`.
    #[op(prefix = "spirv", opcode = 78, traits(UncheckedTypes), arguments(vector: AnyType, component: AnyType, index: AnyType), results(result: AnyType))]
    pub struct VectorInsertDynamic;
    /// `OpVectorShuffle`.
    #[op(prefix = "spirv", opcode = 79, traits(UncheckedTypes), arguments(vector1: AnyType, vector2: AnyType, components: Variadic<u32>), results(result: AnyType))]
    pub struct VectorShuffle;
    /// `OpCopyObject`.
    #[op(prefix = "spirv", opcode = 83, traits(UncheckedTypes), arguments(operand: AnyType), results(result: AnyType))]
    pub struct CopyObject;
    /// `OpTranspose`.
    #[op(prefix = "spirv", opcode = 84, traits(UncheckedTypes), arguments(matrix: AnyType), results(result: AnyType), availability(capabilities(Matrix)))]
    pub struct Transpose;
    /// `OpSampledImage`.
    #[op(prefix = "spirv", opcode = 86, traits(UncheckedTypes), arguments(image: AnyType, sampler: AnyType), results(result: AnyType))]
    pub struct SampledImage;
    /// `OpImageSampleImplicitLod`.
    #[op(prefix = "spirv", opcode = 87, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType), availability(capabilities(Shader)))]
    pub struct ImageSampleImplicitLod;
    /// `OpImageSampleExplicitLod`.
    #[op(prefix = "spirv", opcode = 88, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, image_operands: ImageOperands), results(result: AnyType))]
    pub struct ImageSampleExplicitLod;
    /// `OpImageSampleDrefImplicitLod`.
    #[op(prefix = "spirv", opcode = 89, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, dref: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType), availability(capabilities(Shader)))]
    pub struct ImageSampleDrefImplicitLod;
    /// `OpImageSampleDrefExplicitLod`.
    #[op(prefix = "spirv", opcode = 90, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, dref: AnyType, image_operands: ImageOperands), results(result: AnyType), availability(capabilities(Shader)))]
    pub struct ImageSampleDrefExplicitLod;
    /// `OpImageSampleProjImplicitLod`.
    #[op(prefix = "spirv", opcode = 91, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType), availability(capabilities(Shader)))]
    pub struct ImageSampleProjImplicitLod;
    /// `OpImageSampleProjExplicitLod`.
    #[op(prefix = "spirv", opcode = 92, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, image_operands: ImageOperands), results(result: AnyType), availability(capabilities(Shader)))]
    pub struct ImageSampleProjExplicitLod;
    /// `OpImageSampleProjDrefImplicitLod`.
    #[op(prefix = "spirv", opcode = 93, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, dref: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType), availability(capabilities(Shader)))]
    pub struct ImageSampleProjDrefImplicitLod;
    /// `OpImageSampleProjDrefExplicitLod`.
    #[op(prefix = "spirv", opcode = 94, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, dref: AnyType, image_operands: ImageOperands), results(result: AnyType), availability(capabilities(Shader)))]
    pub struct ImageSampleProjDrefExplicitLod;
    /// `OpImageFetch`.
    #[op(prefix = "spirv", opcode = 95, traits(UncheckedTypes), arguments(image: AnyType, coordinate: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType))]
    pub struct ImageFetch;
    /// `OpImageGather`.
    #[op(prefix = "spirv", opcode = 96, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, component: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType), availability(capabilities(Shader)))]
    pub struct ImageGather;
    /// `OpImageDrefGather`.
    #[op(prefix = "spirv", opcode = 97, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, dref: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType), availability(capabilities(Shader)))]
    pub struct ImageDrefGather;
    /// `OpImageRead`.
    #[op(prefix = "spirv", opcode = 98, traits(UncheckedTypes), arguments(image: AnyType, coordinate: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType))]
    pub struct ImageRead;
    /// `OpImageWrite`.
    #[op(prefix = "spirv", opcode = 99, traits(UncheckedTypes), arguments(image: AnyType, coordinate: AnyType, texel: AnyType, image_operands: Optional<ImageOperands>))]
    pub struct ImageWrite;
    /// `OpImage`.
    #[op(prefix = "spirv", opcode = 100, traits(UncheckedTypes), arguments(sampled_image: AnyType), results(result: AnyType))]
    pub struct Image;
    /// `OpImageQueryFormat`.
    #[op(prefix = "spirv", opcode = 101, traits(UncheckedTypes), arguments(image: AnyType), results(result: AnyType), availability(capabilities(Kernel)))]
    pub struct ImageQueryFormat;
    /// `OpImageQueryOrder`.
    #[op(prefix = "spirv", opcode = 102, traits(UncheckedTypes), arguments(image: AnyType), results(result: AnyType), availability(capabilities(Kernel)))]
    pub struct ImageQueryOrder;
    /// `OpImageQuerySizeLod`.
    #[op(prefix = "spirv", opcode = 103, traits(UncheckedTypes), arguments(image: AnyType, level_of_detail: AnyType), results(result: AnyType), availability(capabilities(Kernel, ImageQuery)))]
    pub struct ImageQuerySizeLod;
    /// `OpImageQuerySize`.
    #[op(prefix = "spirv", opcode = 104, traits(UncheckedTypes), arguments(image: AnyType), results(result: AnyType), availability(capabilities(Kernel, ImageQuery)))]
    pub struct ImageQuerySize;
    /// `OpImageQueryLod`.
    #[op(prefix = "spirv", opcode = 105, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType), results(result: AnyType), availability(capabilities(ImageQuery)))]
    pub struct ImageQueryLod;
    /// `OpImageQueryLevels`.
    #[op(prefix = "spirv", opcode = 106, traits(UncheckedTypes), arguments(image: AnyType), results(result: AnyType), availability(capabilities(Kernel, ImageQuery)))]
    pub struct ImageQueryLevels;
    /// `OpImageQuerySamples`.
    #[op(prefix = "spirv", opcode = 107, traits(UncheckedTypes), arguments(image: AnyType), results(result: AnyType), availability(capabilities(Kernel, ImageQuery)))]
    pub struct ImageQuerySamples;
    /// `OpQuantizeToF16`.
    #[op(prefix = "spirv", opcode = 116, traits(UncheckedTypes), arguments(value: AnyType), results(result: AnyType), availability(capabilities(Shader)))]
    pub struct QuantizeToF16;
    /// `OpConvertPtrToU`.
    #[op(prefix = "spirv", opcode = 117, traits(UncheckedTypes), arguments(pointer: AnyType), results(result: AnyType), availability(capabilities(Addresses, PhysicalStorageBufferAddresses)))]
    pub struct ConvertPtrToU;
    /// `OpSatConvertSToU`.
    #[op(prefix = "spirv", opcode = 118, traits(UncheckedTypes), arguments(signed_value: AnyType), results(result: AnyType), availability(capabilities(Kernel)))]
    pub struct SatConvertSToU;
    /// `OpSatConvertUToS`.
    #[op(prefix = "spirv", opcode = 119, traits(UncheckedTypes), arguments(unsigned_value: AnyType), results(result: AnyType), availability(capabilities(Kernel)))]
    pub struct SatConvertUToS;
    /// `OpConvertUToPtr`.
    #[op(prefix = "spirv", opcode = 120, traits(UncheckedTypes), arguments(integer_value: AnyType), results(result: AnyType), availability(capabilities(Addresses, PhysicalStorageBufferAddresses)))]
    pub struct ConvertUToPtr;
    /// `OpPtrCastToGeneric`.
    #[op(prefix = "spirv", opcode = 121, traits(UncheckedTypes), arguments(pointer: AnyType), results(result: AnyType), availability(capabilities(Kernel)))]
    pub struct PtrCastToGeneric;
    /// `OpGenericCastToPtr`.
    #[op(prefix = "spirv", opcode = 122, traits(UncheckedTypes), arguments(pointer: AnyType), results(result: AnyType), availability(capabilities(Kernel)))]
    pub struct GenericCastToPtr;
    /// `OpGenericCastToPtrExplicit`.
    #[op(prefix = "spirv", opcode = 123, traits(UncheckedTypes), arguments(pointer: AnyType, storage: StorageClass), results(result: AnyType), availability(capabilities(Kernel)))]
    pub struct GenericCastToPtrExplicit;
    /// `OpFMod`.
    #[op(prefix = "spirv", opcode = 141, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType))]
    pub struct FMod;
    /// `OpVectorTimesScalar`.
    #[op(prefix = "spirv", opcode = 142, traits(UncheckedTypes), arguments(vector: AnyType, scalar: AnyType), results(result: AnyType))]
    pub struct VectorTimesScalar;
    /// `OpMatrixTimesScalar`.
    #[op(prefix = "spirv", opcode = 143, traits(UncheckedTypes), arguments(matrix: AnyType, scalar: AnyType), results(result: AnyType), availability(capabilities(Matrix)))]
    pub struct MatrixTimesScalar;
    /// `OpVectorTimesMatrix`.
    #[op(prefix = "spirv", opcode = 144, traits(UncheckedTypes), arguments(vector: AnyType, matrix: AnyType), results(result: AnyType), availability(capabilities(Matrix)))]
    pub struct VectorTimesMatrix;
    /// `OpMatrixTimesVector`.
    #[op(prefix = "spirv", opcode = 145, traits(UncheckedTypes), arguments(matrix: AnyType, vector: AnyType), results(result: AnyType), availability(capabilities(Matrix)))]
    pub struct MatrixTimesVector;
    /// `OpMatrixTimesMatrix`.
    #[op(prefix = "spirv", opcode = 146, traits(UncheckedTypes), arguments(left_matrix: AnyType, right_matrix: AnyType), results(result: AnyType), availability(capabilities(Matrix)))]
    pub struct MatrixTimesMatrix;
    /// `OpOuterProduct`.
    #[op(prefix = "spirv", opcode = 147, traits(UncheckedTypes), arguments(vector1: AnyType, vector2: AnyType), results(result: AnyType), availability(capabilities(Matrix)))]
    pub struct OuterProduct;
    /// `OpDot`.
    #[op(prefix = "spirv", opcode = 148, traits(UncheckedTypes), arguments(vector1: AnyType, vector2: AnyType), results(result: AnyType))]
    pub struct Dot;
    /// `OpIAddCarry`.
    #[op(prefix = "spirv", opcode = 149, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType))]
    pub struct IAddCarry;
    /// `OpISubBorrow`.
    #[op(prefix = "spirv", opcode = 150, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType))]
    pub struct ISubBorrow;
    /// `OpUMulExtended`.
    #[op(prefix = "spirv", opcode = 151, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType))]
    pub struct UMulExtended;
    /// `OpSMulExtended`.
    #[op(prefix = "spirv", opcode = 152, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType))]
    pub struct SMulExtended;
    /// `OpAny`.
    #[op(prefix = "spirv", opcode = 154, traits(UncheckedTypes), arguments(vector: AnyType), results(result: AnyType))]
    pub struct Any;
    /// `OpAll`.
    #[op(prefix = "spirv", opcode = 155, traits(UncheckedTypes), arguments(vector: AnyType), results(result: AnyType))]
    pub struct All;
    /// `OpIsFinite`.
    #[op(prefix = "spirv", opcode = 158, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType), availability(capabilities(Kernel)))]
    pub struct IsFinite;
    /// `OpIsNormal`.
    #[op(prefix = "spirv", opcode = 159, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType), availability(capabilities(Kernel)))]
    pub struct IsNormal;
    /// `OpSignBitSet`.
    #[op(prefix = "spirv", opcode = 160, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType), availability(capabilities(Kernel)))]
    pub struct SignBitSet;
    /// `OpLessOrGreater`.
    #[op(prefix = "spirv", opcode = 161, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType), availability(max_version = V1_5, capabilities(Kernel)))]
    pub struct LessOrGreater;
    /// `OpOrdered`.
    #[op(prefix = "spirv", opcode = 162, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType), availability(capabilities(Kernel)))]
    pub struct Ordered;
    /// `OpUnordered`.
    #[op(prefix = "spirv", opcode = 163, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType), availability(capabilities(Kernel)))]
    pub struct Unordered;
    /// `OpBitFieldInsert`.
    #[op(prefix = "spirv", opcode = 201, traits(UncheckedTypes), arguments(base: AnyType, insert: AnyType, offset: AnyType, count: AnyType), results(result: AnyType), availability(capabilities(Shader, BitInstructions)))]
    pub struct BitFieldInsert;
    /// `OpBitFieldSExtract`.
    #[op(prefix = "spirv", opcode = 202, traits(UncheckedTypes), arguments(base: AnyType, offset: AnyType, count: AnyType), results(result: AnyType), availability(capabilities(Shader, BitInstructions)))]
    pub struct BitFieldSExtract;
    /// `OpBitFieldUExtract`.
    #[op(prefix = "spirv", opcode = 203, traits(UncheckedTypes), arguments(base: AnyType, offset: AnyType, count: AnyType), results(result: AnyType), availability(capabilities(Shader, BitInstructions)))]
    pub struct BitFieldUExtract;
    /// `OpDPdx`.
    #[op(prefix = "spirv", opcode = 207, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType), availability(capabilities(Shader)))]
    pub struct DPdx;
    /// `OpDPdy`.
    #[op(prefix = "spirv", opcode = 208, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType), availability(capabilities(Shader)))]
    pub struct DPdy;
    /// `OpFwidth`.
    #[op(prefix = "spirv", opcode = 209, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType), availability(capabilities(Shader)))]
    pub struct Fwidth;
    /// `OpDPdxFine`.
    #[op(prefix = "spirv", opcode = 210, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType), availability(capabilities(DerivativeControl)))]
    pub struct DPdxFine;
    /// `OpDPdyFine`.
    #[op(prefix = "spirv", opcode = 211, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType), availability(capabilities(DerivativeControl)))]
    pub struct DPdyFine;
    /// `OpFwidthFine`.
    #[op(prefix = "spirv", opcode = 212, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType), availability(capabilities(DerivativeControl)))]
    pub struct FwidthFine;
    /// `OpDPdxCoarse`.
    #[op(prefix = "spirv", opcode = 213, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType), availability(capabilities(DerivativeControl)))]
    pub struct DPdxCoarse;
    /// `OpDPdyCoarse`.
    #[op(prefix = "spirv", opcode = 214, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType), availability(capabilities(DerivativeControl)))]
    pub struct DPdyCoarse;
    /// `OpFwidthCoarse`.
    #[op(prefix = "spirv", opcode = 215, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType), availability(capabilities(DerivativeControl)))]
    pub struct FwidthCoarse;
    /// `OpEmitVertex`.
    #[op(prefix = "spirv", opcode = 218, traits(UncheckedTypes), availability(capabilities(Geometry)))]
    pub struct EmitVertex;
    /// `OpEndPrimitive`.
    #[op(prefix = "spirv", opcode = 219, traits(UncheckedTypes), availability(capabilities(Geometry)))]
    pub struct EndPrimitive;
    /// `OpEmitStreamVertex`.
    #[op(prefix = "spirv", opcode = 220, traits(UncheckedTypes), arguments(stream: AnyType), availability(capabilities(GeometryStreams)))]
    pub struct EmitStreamVertex;
    /// `OpEndStreamPrimitive`.
    #[op(prefix = "spirv", opcode = 221, traits(UncheckedTypes), arguments(stream: AnyType), availability(capabilities(GeometryStreams)))]
    pub struct EndStreamPrimitive;
    /// `OpMemoryBarrier`.
    #[op(prefix = "spirv", opcode = 225, traits(UncheckedTypes), arguments(memory: ById<Scope>, semantics: ById<MemorySemantics>))]
    pub struct MemoryBarrier;
    /// `OpAtomicLoad`.
    #[op(prefix = "spirv", opcode = 227, traits(UncheckedTypes), arguments(pointer: AnyType, memory: ById<Scope>, semantics: ById<MemorySemantics>), results(result: AnyType))]
    pub struct AtomicLoad;
    /// `OpAtomicStore`.
    #[op(prefix = "spirv", opcode = 228, traits(UncheckedTypes), arguments(pointer: AnyType, memory: ById<Scope>, semantics: ById<MemorySemantics>, value: AnyType))]
    pub struct AtomicStore;
    /// `OpAtomicCompareExchangeWeak`.
    #[op(prefix = "spirv", opcode = 231, traits(UncheckedTypes), arguments(pointer: AnyType, memory: ById<Scope>, equal: ById<MemorySemantics>, unequal: ById<MemorySemantics>, value: AnyType, comparator: AnyType), results(result: AnyType), availability(max_version = V1_3, capabilities(Kernel)))]
    pub struct AtomicCompareExchangeWeak;
    /// `OpAtomicIIncrement`.
    #[op(prefix = "spirv", opcode = 232, traits(UncheckedTypes), arguments(pointer: AnyType, memory: ById<Scope>, semantics: ById<MemorySemantics>), results(result: AnyType))]
    pub struct AtomicIIncrement;
    /// `OpAtomicIDecrement`.
    #[op(prefix = "spirv", opcode = 233, traits(UncheckedTypes), arguments(pointer: AnyType, memory: ById<Scope>, semantics: ById<MemorySemantics>), results(result: AnyType))]
    pub struct AtomicIDecrement;
    /// `OpAtomicISub`.
    #[op(prefix = "spirv", opcode = 235, traits(UncheckedTypes), arguments(pointer: AnyType, memory: ById<Scope>, semantics: ById<MemorySemantics>, value: AnyType), results(result: AnyType))]
    pub struct AtomicISub;
    /// `OpAtomicSMin`.
    #[op(prefix = "spirv", opcode = 236, traits(UncheckedTypes), arguments(pointer: AnyType, memory: ById<Scope>, semantics: ById<MemorySemantics>, value: AnyType), results(result: AnyType))]
    pub struct AtomicSMin;
    /// `OpAtomicUMin`.
    #[op(prefix = "spirv", opcode = 237, traits(UncheckedTypes), arguments(pointer: AnyType, memory: ById<Scope>, semantics: ById<MemorySemantics>, value: AnyType), results(result: AnyType))]
    pub struct AtomicUMin;
    /// `OpAtomicSMax`.
    #[op(prefix = "spirv", opcode = 238, traits(UncheckedTypes), arguments(pointer: AnyType, memory: ById<Scope>, semantics: ById<MemorySemantics>, value: AnyType), results(result: AnyType))]
    pub struct AtomicSMax;
    /// `OpAtomicUMax`.
    #[op(prefix = "spirv", opcode = 239, traits(UncheckedTypes), arguments(pointer: AnyType, memory: ById<Scope>, semantics: ById<MemorySemantics>, value: AnyType), results(result: AnyType))]
    pub struct AtomicUMax;
    /// `OpAtomicXor`.
    #[op(prefix = "spirv", opcode = 242, traits(UncheckedTypes), arguments(pointer: AnyType, memory: ById<Scope>, semantics: ById<MemorySemantics>, value: AnyType), results(result: AnyType))]
    pub struct AtomicXor;
    /// `OpKill`.
    #[op(prefix = "spirv", opcode = 252, traits(UncheckedTypes, Terminator), availability(capabilities(Shader)))]
    pub struct Kill;
    /// `OpLifetimeStart`.
    #[op(prefix = "spirv", opcode = 256, traits(UncheckedTypes), arguments(pointer: AnyType, size: u32), availability(capabilities(Kernel)))]
    pub struct LifetimeStart;
    /// `OpLifetimeStop`.
    #[op(prefix = "spirv", opcode = 257, traits(UncheckedTypes), arguments(pointer: AnyType, size: u32), availability(capabilities(Kernel)))]
    pub struct LifetimeStop;
    /// `OpGroupAsyncCopy`.
    #[op(prefix = "spirv", opcode = 259, traits(UncheckedTypes), arguments(execution: ById<Scope>, destination: AnyType, source: AnyType, num_elements: AnyType, stride: AnyType, event: AnyType), results(result: AnyType), availability(capabilities(Kernel)))]
    pub struct GroupAsyncCopy;
    /// `OpGroupWaitEvents`.
    #[op(prefix = "spirv", opcode = 260, traits(UncheckedTypes), arguments(execution: ById<Scope>, num_events: AnyType, events_list: AnyType), availability(capabilities(Kernel)))]
    pub struct GroupWaitEvents;
    /// `OpGroupAll`.
    #[op(prefix = "spirv", opcode = 261, traits(UncheckedTypes), arguments(execution: ById<Scope>, predicate: AnyType), results(result: AnyType), availability(capabilities(Groups)))]
    pub struct GroupAll;
    /// `OpGroupAny`.
    #[op(prefix = "spirv", opcode = 262, traits(UncheckedTypes), arguments(execution: ById<Scope>, predicate: AnyType), results(result: AnyType), availability(capabilities(Groups)))]
    pub struct GroupAny;
    /// `OpGroupBroadcast`.
    #[op(prefix = "spirv", opcode = 263, traits(UncheckedTypes), arguments(execution: ById<Scope>, value: AnyType, local_id: AnyType), results(result: AnyType), availability(capabilities(Groups)))]
    pub struct GroupBroadcast;
    /// `OpGroupIAdd`.
    #[op(prefix = "spirv", opcode = 264, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(capabilities(Groups)))]
    pub struct GroupIAdd;
    /// `OpGroupFAdd`.
    #[op(prefix = "spirv", opcode = 265, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(capabilities(Groups)))]
    pub struct GroupFAdd;
    /// `OpGroupFMin`.
    #[op(prefix = "spirv", opcode = 266, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(capabilities(Groups)))]
    pub struct GroupFMin;
    /// `OpGroupUMin`.
    #[op(prefix = "spirv", opcode = 267, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(capabilities(Groups)))]
    pub struct GroupUMin;
    /// `OpGroupSMin`.
    #[op(prefix = "spirv", opcode = 268, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(capabilities(Groups)))]
    pub struct GroupSMin;
    /// `OpGroupFMax`.
    #[op(prefix = "spirv", opcode = 269, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(capabilities(Groups)))]
    pub struct GroupFMax;
    /// `OpGroupUMax`.
    #[op(prefix = "spirv", opcode = 270, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(capabilities(Groups)))]
    pub struct GroupUMax;
    /// `OpGroupSMax`.
    #[op(prefix = "spirv", opcode = 271, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(capabilities(Groups)))]
    pub struct GroupSMax;
    /// `OpReadPipe`.
    #[op(prefix = "spirv", opcode = 274, traits(UncheckedTypes), arguments(pipe: AnyType, pointer: AnyType, packet_size: AnyType, packet_alignment: AnyType), results(result: AnyType), availability(capabilities(Pipes)))]
    pub struct ReadPipe;
    /// `OpWritePipe`.
    #[op(prefix = "spirv", opcode = 275, traits(UncheckedTypes), arguments(pipe: AnyType, pointer: AnyType, packet_size: AnyType, packet_alignment: AnyType), results(result: AnyType), availability(capabilities(Pipes)))]
    pub struct WritePipe;
    /// `OpReservedReadPipe`.
    #[op(prefix = "spirv", opcode = 276, traits(UncheckedTypes), arguments(pipe: AnyType, reserve_id: AnyType, index: AnyType, pointer: AnyType, packet_size: AnyType, packet_alignment: AnyType), results(result: AnyType), availability(capabilities(Pipes)))]
    pub struct ReservedReadPipe;
    /// `OpReservedWritePipe`.
    #[op(prefix = "spirv", opcode = 277, traits(UncheckedTypes), arguments(pipe: AnyType, reserve_id: AnyType, index: AnyType, pointer: AnyType, packet_size: AnyType, packet_alignment: AnyType), results(result: AnyType), availability(capabilities(Pipes)))]
    pub struct ReservedWritePipe;
    /// `OpReserveReadPipePackets`.
    #[op(prefix = "spirv", opcode = 278, traits(UncheckedTypes), arguments(pipe: AnyType, num_packets: AnyType, packet_size: AnyType, packet_alignment: AnyType), results(result: AnyType), availability(capabilities(Pipes)))]
    pub struct ReserveReadPipePackets;
    /// `OpReserveWritePipePackets`.
    #[op(prefix = "spirv", opcode = 279, traits(UncheckedTypes), arguments(pipe: AnyType, num_packets: AnyType, packet_size: AnyType, packet_alignment: AnyType), results(result: AnyType), availability(capabilities(Pipes)))]
    pub struct ReserveWritePipePackets;
    /// `OpCommitReadPipe`.
    #[op(prefix = "spirv", opcode = 280, traits(UncheckedTypes), arguments(pipe: AnyType, reserve_id: AnyType, packet_size: AnyType, packet_alignment: AnyType), availability(capabilities(Pipes)))]
    pub struct CommitReadPipe;
    /// `OpCommitWritePipe`.
    #[op(prefix = "spirv", opcode = 281, traits(UncheckedTypes), arguments(pipe: AnyType, reserve_id: AnyType, packet_size: AnyType, packet_alignment: AnyType), availability(capabilities(Pipes)))]
    pub struct CommitWritePipe;
    /// `OpIsValidReserveId`.
    #[op(prefix = "spirv", opcode = 282, traits(UncheckedTypes), arguments(reserve_id: AnyType), results(result: AnyType), availability(capabilities(Pipes)))]
    pub struct IsValidReserveId;
    /// `OpGetNumPipePackets`.
    #[op(prefix = "spirv", opcode = 283, traits(UncheckedTypes), arguments(pipe: AnyType, packet_size: AnyType, packet_alignment: AnyType), results(result: AnyType), availability(capabilities(Pipes)))]
    pub struct GetNumPipePackets;
    /// `OpGetMaxPipePackets`.
    #[op(prefix = "spirv", opcode = 284, traits(UncheckedTypes), arguments(pipe: AnyType, packet_size: AnyType, packet_alignment: AnyType), results(result: AnyType), availability(capabilities(Pipes)))]
    pub struct GetMaxPipePackets;
    /// `OpGroupReserveReadPipePackets`.
    #[op(prefix = "spirv", opcode = 285, traits(UncheckedTypes), arguments(execution: ById<Scope>, pipe: AnyType, num_packets: AnyType, packet_size: AnyType, packet_alignment: AnyType), results(result: AnyType), availability(capabilities(Pipes)))]
    pub struct GroupReserveReadPipePackets;
    /// `OpGroupReserveWritePipePackets`.
    #[op(prefix = "spirv", opcode = 286, traits(UncheckedTypes), arguments(execution: ById<Scope>, pipe: AnyType, num_packets: AnyType, packet_size: AnyType, packet_alignment: AnyType), results(result: AnyType), availability(capabilities(Pipes)))]
    pub struct GroupReserveWritePipePackets;
    /// `OpGroupCommitReadPipe`.
    #[op(prefix = "spirv", opcode = 287, traits(UncheckedTypes), arguments(execution: ById<Scope>, pipe: AnyType, reserve_id: AnyType, packet_size: AnyType, packet_alignment: AnyType), availability(capabilities(Pipes)))]
    pub struct GroupCommitReadPipe;
    /// `OpGroupCommitWritePipe`.
    #[op(prefix = "spirv", opcode = 288, traits(UncheckedTypes), arguments(execution: ById<Scope>, pipe: AnyType, reserve_id: AnyType, packet_size: AnyType, packet_alignment: AnyType), availability(capabilities(Pipes)))]
    pub struct GroupCommitWritePipe;
    /// `OpEnqueueMarker`.
    #[op(prefix = "spirv", opcode = 291, traits(UncheckedTypes), arguments(queue: AnyType, num_events: AnyType, wait_events: AnyType, ret_event: AnyType), results(result: AnyType), availability(capabilities(DeviceEnqueue)))]
    pub struct EnqueueMarker;
    /// `OpEnqueueKernel`.
    #[op(prefix = "spirv", opcode = 292, traits(UncheckedTypes), arguments(queue: AnyType, flags: AnyType, nd_range: AnyType, num_events: AnyType, wait_events: AnyType, ret_event: AnyType, invoke: AnyType, param: AnyType, param_size: AnyType, param_align: AnyType, local_size: Variadic<AnyType>), results(result: AnyType), availability(capabilities(DeviceEnqueue)))]
    pub struct EnqueueKernel;
    /// `OpGetKernelNDrangeSubGroupCount`.
    #[op(prefix = "spirv", opcode = 293, traits(UncheckedTypes), arguments(nd_range: AnyType, invoke: AnyType, param: AnyType, param_size: AnyType, param_align: AnyType), results(result: AnyType), availability(capabilities(DeviceEnqueue)))]
    pub struct GetKernelNDrangeSubGroupCount;
    /// `OpGetKernelNDrangeMaxSubGroupSize`.
    #[op(prefix = "spirv", opcode = 294, traits(UncheckedTypes), arguments(nd_range: AnyType, invoke: AnyType, param: AnyType, param_size: AnyType, param_align: AnyType), results(result: AnyType), availability(capabilities(DeviceEnqueue)))]
    pub struct GetKernelNDrangeMaxSubGroupSize;
    /// `OpGetKernelWorkGroupSize`.
    #[op(prefix = "spirv", opcode = 295, traits(UncheckedTypes), arguments(invoke: AnyType, param: AnyType, param_size: AnyType, param_align: AnyType), results(result: AnyType), availability(capabilities(DeviceEnqueue)))]
    pub struct GetKernelWorkGroupSize;
    /// `OpGetKernelPreferredWorkGroupSizeMultiple`.
    #[op(prefix = "spirv", opcode = 296, traits(UncheckedTypes), arguments(invoke: AnyType, param: AnyType, param_size: AnyType, param_align: AnyType), results(result: AnyType), availability(capabilities(DeviceEnqueue)))]
    pub struct GetKernelPreferredWorkGroupSizeMultiple;
    /// `OpRetainEvent`.
    #[op(prefix = "spirv", opcode = 297, traits(UncheckedTypes), arguments(event: AnyType), availability(capabilities(DeviceEnqueue)))]
    pub struct RetainEvent;
    /// `OpReleaseEvent`.
    #[op(prefix = "spirv", opcode = 298, traits(UncheckedTypes), arguments(event: AnyType), availability(capabilities(DeviceEnqueue)))]
    pub struct ReleaseEvent;
    /// `OpCreateUserEvent`.
    #[op(prefix = "spirv", opcode = 299, traits(UncheckedTypes), results(result: AnyType), availability(capabilities(DeviceEnqueue)))]
    pub struct CreateUserEvent;
    /// `OpIsValidEvent`.
    #[op(prefix = "spirv", opcode = 300, traits(UncheckedTypes), arguments(event: AnyType), results(result: AnyType), availability(capabilities(DeviceEnqueue)))]
    pub struct IsValidEvent;
    /// `OpSetUserEventStatus`.
    #[op(prefix = "spirv", opcode = 301, traits(UncheckedTypes), arguments(event: AnyType, status: AnyType), availability(capabilities(DeviceEnqueue)))]
    pub struct SetUserEventStatus;
    /// `OpCaptureEventProfilingInfo`.
    #[op(prefix = "spirv", opcode = 302, traits(UncheckedTypes), arguments(event: AnyType, profiling_info: AnyType, value: AnyType), availability(capabilities(DeviceEnqueue)))]
    pub struct CaptureEventProfilingInfo;
    /// `OpGetDefaultQueue`.
    #[op(prefix = "spirv", opcode = 303, traits(UncheckedTypes), results(result: AnyType), availability(capabilities(DeviceEnqueue)))]
    pub struct GetDefaultQueue;
    /// `OpBuildNDRange`.
    #[op(prefix = "spirv", opcode = 304, traits(UncheckedTypes), arguments(global_work_size: AnyType, local_work_size: AnyType, global_work_offset: AnyType), results(result: AnyType), availability(capabilities(DeviceEnqueue)))]
    pub struct BuildNDRange;
    /// `OpImageSparseSampleImplicitLod`.
    #[op(prefix = "spirv", opcode = 305, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType), availability(capabilities(SparseResidency)))]
    pub struct ImageSparseSampleImplicitLod;
    /// `OpImageSparseSampleExplicitLod`.
    #[op(prefix = "spirv", opcode = 306, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, image_operands: ImageOperands), results(result: AnyType), availability(capabilities(SparseResidency)))]
    pub struct ImageSparseSampleExplicitLod;
    /// `OpImageSparseSampleDrefImplicitLod`.
    #[op(prefix = "spirv", opcode = 307, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, dref: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType), availability(capabilities(SparseResidency)))]
    pub struct ImageSparseSampleDrefImplicitLod;
    /// `OpImageSparseSampleDrefExplicitLod`.
    #[op(prefix = "spirv", opcode = 308, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, dref: AnyType, image_operands: ImageOperands), results(result: AnyType), availability(capabilities(SparseResidency)))]
    pub struct ImageSparseSampleDrefExplicitLod;
    /// `OpImageSparseSampleProjImplicitLod`.
    #[op(prefix = "spirv", opcode = 309, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType), availability(min_version = None, capabilities(SparseResidency)))]
    pub struct ImageSparseSampleProjImplicitLod;
    /// `OpImageSparseSampleProjExplicitLod`.
    #[op(prefix = "spirv", opcode = 310, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, image_operands: ImageOperands), results(result: AnyType), availability(min_version = None, capabilities(SparseResidency)))]
    pub struct ImageSparseSampleProjExplicitLod;
    /// `OpImageSparseSampleProjDrefImplicitLod`.
    #[op(prefix = "spirv", opcode = 311, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, dref: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType), availability(min_version = None, capabilities(SparseResidency)))]
    pub struct ImageSparseSampleProjDrefImplicitLod;
    /// `OpImageSparseSampleProjDrefExplicitLod`.
    #[op(prefix = "spirv", opcode = 312, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, dref: AnyType, image_operands: ImageOperands), results(result: AnyType), availability(min_version = None, capabilities(SparseResidency)))]
    pub struct ImageSparseSampleProjDrefExplicitLod;
    /// `OpImageSparseFetch`.
    #[op(prefix = "spirv", opcode = 313, traits(UncheckedTypes), arguments(image: AnyType, coordinate: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType), availability(capabilities(SparseResidency)))]
    pub struct ImageSparseFetch;
    /// `OpImageSparseGather`.
    #[op(prefix = "spirv", opcode = 314, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, component: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType), availability(capabilities(SparseResidency)))]
    pub struct ImageSparseGather;
    /// `OpImageSparseDrefGather`.
    #[op(prefix = "spirv", opcode = 315, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, dref: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType), availability(capabilities(SparseResidency)))]
    pub struct ImageSparseDrefGather;
    /// `OpImageSparseTexelsResident`.
    #[op(prefix = "spirv", opcode = 316, traits(UncheckedTypes), arguments(resident_code: AnyType), results(result: AnyType), availability(capabilities(SparseResidency)))]
    pub struct ImageSparseTexelsResident;
    /// `OpAtomicFlagTestAndSet`.
    #[op(prefix = "spirv", opcode = 318, traits(UncheckedTypes), arguments(pointer: AnyType, memory: ById<Scope>, semantics: ById<MemorySemantics>), results(result: AnyType), availability(capabilities(Kernel)))]
    pub struct AtomicFlagTestAndSet;
    /// `OpAtomicFlagClear`.
    #[op(prefix = "spirv", opcode = 319, traits(UncheckedTypes), arguments(pointer: AnyType, memory: ById<Scope>, semantics: ById<MemorySemantics>), availability(capabilities(Kernel)))]
    pub struct AtomicFlagClear;
    /// `OpImageSparseRead`.
    #[op(prefix = "spirv", opcode = 320, traits(UncheckedTypes), arguments(image: AnyType, coordinate: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType), availability(capabilities(SparseResidency)))]
    pub struct ImageSparseRead;
    /// `OpSizeOf`.
    #[op(prefix = "spirv", opcode = 321, traits(UncheckedTypes), arguments(pointer: AnyType), results(result: AnyType), availability(min_version = V1_1, capabilities(Addresses)))]
    pub struct SizeOf;
    /// `OpCreatePipeFromPipeStorage`.
    #[op(prefix = "spirv", opcode = 324, traits(UncheckedTypes), arguments(pipe_storage: AnyType), results(result: AnyType), availability(min_version = V1_1, capabilities(PipeStorage)))]
    pub struct CreatePipeFromPipeStorage;
    /// `OpGetKernelLocalSizeForSubgroupCount`.
    #[op(prefix = "spirv", opcode = 325, traits(UncheckedTypes), arguments(subgroup_count: AnyType, invoke: AnyType, param: AnyType, param_size: AnyType, param_align: AnyType), results(result: AnyType), availability(min_version = V1_1, capabilities(SubgroupDispatch)))]
    pub struct GetKernelLocalSizeForSubgroupCount;
    /// `OpGetKernelMaxNumSubgroups`.
    #[op(prefix = "spirv", opcode = 326, traits(UncheckedTypes), arguments(invoke: AnyType, param: AnyType, param_size: AnyType, param_align: AnyType), results(result: AnyType), availability(min_version = V1_1, capabilities(SubgroupDispatch)))]
    pub struct GetKernelMaxNumSubgroups;
    /// `OpNamedBarrierInitialize`.
    #[op(prefix = "spirv", opcode = 328, traits(UncheckedTypes), arguments(subgroup_count: AnyType), results(result: AnyType), availability(min_version = V1_1, capabilities(NamedBarrier)))]
    pub struct NamedBarrierInitialize;
    /// `OpMemoryNamedBarrier`.
    #[op(prefix = "spirv", opcode = 329, traits(UncheckedTypes), arguments(named_barrier: AnyType, memory: ById<Scope>, semantics: ById<MemorySemantics>), availability(min_version = V1_1, capabilities(NamedBarrier)))]
    pub struct MemoryNamedBarrier;
    /// `OpGroupNonUniformElect`.
    #[op(prefix = "spirv", opcode = 333, traits(UncheckedTypes), arguments(execution: ById<Scope>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniform)))]
    pub struct GroupNonUniformElect;
    /// `OpGroupNonUniformAll`.
    #[op(prefix = "spirv", opcode = 334, traits(UncheckedTypes), arguments(execution: ById<Scope>, predicate: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformVote)))]
    pub struct GroupNonUniformAll;
    /// `OpGroupNonUniformAny`.
    #[op(prefix = "spirv", opcode = 335, traits(UncheckedTypes), arguments(execution: ById<Scope>, predicate: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformVote)))]
    pub struct GroupNonUniformAny;
    /// `OpGroupNonUniformAllEqual`.
    #[op(prefix = "spirv", opcode = 336, traits(UncheckedTypes), arguments(execution: ById<Scope>, value: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformVote)))]
    pub struct GroupNonUniformAllEqual;
    /// `OpGroupNonUniformBroadcast`.
    #[op(prefix = "spirv", opcode = 337, traits(UncheckedTypes), arguments(execution: ById<Scope>, value: AnyType, invocation_id: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformBallot)))]
    pub struct GroupNonUniformBroadcast;
    /// `OpGroupNonUniformBroadcastFirst`.
    #[op(prefix = "spirv", opcode = 338, traits(UncheckedTypes), arguments(execution: ById<Scope>, value: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformBallot)))]
    pub struct GroupNonUniformBroadcastFirst;
    /// `OpGroupNonUniformBallot`.
    #[op(prefix = "spirv", opcode = 339, traits(UncheckedTypes), arguments(execution: ById<Scope>, predicate: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformBallot)))]
    pub struct GroupNonUniformBallot;
    /// `OpGroupNonUniformInverseBallot`.
    #[op(prefix = "spirv", opcode = 340, traits(UncheckedTypes), arguments(execution: ById<Scope>, value: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformBallot)))]
    pub struct GroupNonUniformInverseBallot;
    /// `OpGroupNonUniformBallotBitExtract`.
    #[op(prefix = "spirv", opcode = 341, traits(UncheckedTypes), arguments(execution: ById<Scope>, value: AnyType, index: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformBallot)))]
    pub struct GroupNonUniformBallotBitExtract;
    /// `OpGroupNonUniformBallotBitCount`.
    #[op(prefix = "spirv", opcode = 342, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformBallot)))]
    pub struct GroupNonUniformBallotBitCount;
    /// `OpGroupNonUniformBallotFindLSB`.
    #[op(prefix = "spirv", opcode = 343, traits(UncheckedTypes), arguments(execution: ById<Scope>, value: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformBallot)))]
    pub struct GroupNonUniformBallotFindLSB;
    /// `OpGroupNonUniformBallotFindMSB`.
    #[op(prefix = "spirv", opcode = 344, traits(UncheckedTypes), arguments(execution: ById<Scope>, value: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformBallot)))]
    pub struct GroupNonUniformBallotFindMSB;
    /// `OpGroupNonUniformShuffle`.
    #[op(prefix = "spirv", opcode = 345, traits(UncheckedTypes), arguments(execution: ById<Scope>, value: AnyType, invocation_id: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformShuffle)))]
    pub struct GroupNonUniformShuffle;
    /// `OpGroupNonUniformShuffleXor`.
    #[op(prefix = "spirv", opcode = 346, traits(UncheckedTypes), arguments(execution: ById<Scope>, value: AnyType, mask: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformShuffle)))]
    pub struct GroupNonUniformShuffleXor;
    /// `OpGroupNonUniformShuffleUp`.
    #[op(prefix = "spirv", opcode = 347, traits(UncheckedTypes), arguments(execution: ById<Scope>, value: AnyType, delta: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformShuffleRelative)))]
    pub struct GroupNonUniformShuffleUp;
    /// `OpGroupNonUniformShuffleDown`.
    #[op(prefix = "spirv", opcode = 348, traits(UncheckedTypes), arguments(execution: ById<Scope>, value: AnyType, delta: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformShuffleRelative)))]
    pub struct GroupNonUniformShuffleDown;
    /// `OpGroupNonUniformIAdd`.
    #[op(prefix = "spirv", opcode = 349, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformIAdd;
    /// `OpGroupNonUniformFAdd`.
    #[op(prefix = "spirv", opcode = 350, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformFAdd;
    /// `OpGroupNonUniformIMul`.
    #[op(prefix = "spirv", opcode = 351, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformIMul;
    /// `OpGroupNonUniformFMul`.
    #[op(prefix = "spirv", opcode = 352, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformFMul;
    /// `OpGroupNonUniformSMin`.
    #[op(prefix = "spirv", opcode = 353, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformSMin;
    /// `OpGroupNonUniformUMin`.
    #[op(prefix = "spirv", opcode = 354, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformUMin;
    /// `OpGroupNonUniformFMin`.
    #[op(prefix = "spirv", opcode = 355, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformFMin;
    /// `OpGroupNonUniformSMax`.
    #[op(prefix = "spirv", opcode = 356, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformSMax;
    /// `OpGroupNonUniformUMax`.
    #[op(prefix = "spirv", opcode = 357, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformUMax;
    /// `OpGroupNonUniformFMax`.
    #[op(prefix = "spirv", opcode = 358, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformFMax;
    /// `OpGroupNonUniformBitwiseAnd`.
    #[op(prefix = "spirv", opcode = 359, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformBitwiseAnd;
    /// `OpGroupNonUniformBitwiseOr`.
    #[op(prefix = "spirv", opcode = 360, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformBitwiseOr;
    /// `OpGroupNonUniformBitwiseXor`.
    #[op(prefix = "spirv", opcode = 361, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformBitwiseXor;
    /// `OpGroupNonUniformLogicalAnd`.
    #[op(prefix = "spirv", opcode = 362, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformLogicalAnd;
    /// `OpGroupNonUniformLogicalOr`.
    #[op(prefix = "spirv", opcode = 363, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformLogicalOr;
    /// `OpGroupNonUniformLogicalXor`.
    #[op(prefix = "spirv", opcode = 364, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, value: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformLogicalXor;
    /// `OpGroupNonUniformQuadBroadcast`.
    #[op(prefix = "spirv", opcode = 365, traits(UncheckedTypes), arguments(execution: ById<Scope>, value: AnyType, index: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformQuad)))]
    pub struct GroupNonUniformQuadBroadcast;
    /// `OpGroupNonUniformQuadSwap`.
    #[op(prefix = "spirv", opcode = 366, traits(UncheckedTypes), arguments(execution: ById<Scope>, value: AnyType, direction: AnyType), results(result: AnyType), availability(min_version = V1_3, capabilities(GroupNonUniformQuad)))]
    pub struct GroupNonUniformQuadSwap;
    /// `OpCopyLogical`.
    #[op(prefix = "spirv", opcode = 400, traits(UncheckedTypes), arguments(operand: AnyType), results(result: AnyType), availability(min_version = V1_4))]
    pub struct CopyLogical;
    /// `OpPtrEqual`.
    #[op(prefix = "spirv", opcode = 401, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType), availability(min_version = V1_4))]
    pub struct PtrEqual;
    /// `OpPtrNotEqual`.
    #[op(prefix = "spirv", opcode = 402, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType), availability(min_version = V1_4))]
    pub struct PtrNotEqual;
    /// `OpPtrDiff`.
    #[op(prefix = "spirv", opcode = 403, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType), availability(min_version = V1_4, capabilities(Addresses, VariablePointers, VariablePointersStorageBuffer)))]
    pub struct PtrDiff;
    /// `OpColorAttachmentReadEXT`.
    #[op(prefix = "spirv.EXT", opcode = 4160, traits(UncheckedTypes), arguments(attachment: AnyType, sample: Optional<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(TileImageColorReadAccessEXT)))]
    pub struct ColorAttachmentReadEXT;
    /// `OpDepthAttachmentReadEXT`.
    #[op(prefix = "spirv.EXT", opcode = 4161, traits(UncheckedTypes), arguments(sample: Optional<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(TileImageDepthReadAccessEXT)))]
    pub struct DepthAttachmentReadEXT;
    /// `OpStencilAttachmentReadEXT`.
    #[op(prefix = "spirv.EXT", opcode = 4162, traits(UncheckedTypes), arguments(sample: Optional<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(TileImageStencilReadAccessEXT)))]
    pub struct StencilAttachmentReadEXT;
    /// `OpTensorReadARM`.
    #[op(prefix = "spirv.ARM", opcode = 4164, traits(UncheckedTypes), arguments(tensor: AnyType, coordinates: AnyType, tensor_operands: Optional<TensorOperands>), results(result: AnyType), availability(min_version = None, capabilities(TensorsARM)))]
    pub struct TensorReadARM;
    /// `OpTensorWriteARM`.
    #[op(prefix = "spirv.ARM", opcode = 4165, traits(UncheckedTypes), arguments(tensor: AnyType, coordinates: AnyType, object: AnyType, tensor_operands: Optional<TensorOperands>), availability(min_version = None, capabilities(TensorsARM)))]
    pub struct TensorWriteARM;
    /// `OpTensorQuerySizeARM`.
    #[op(prefix = "spirv.ARM", opcode = 4166, traits(UncheckedTypes), arguments(tensor: AnyType, dimension: AnyType), results(result: AnyType), availability(min_version = None, capabilities(TensorsARM)))]
    pub struct TensorQuerySizeARM;
    /// `OpBitcastExtractEXT`.
    #[op(prefix = "spirv.EXT", opcode = 4195, traits(UncheckedTypes), arguments(base: AnyType, offset: AnyType), results(result: AnyType), availability(min_version = None, capabilities(BitcastExtractEXT)))]
    pub struct BitcastExtractEXT;
    /// `OpTerminateInvocation`.
    #[op(prefix = "spirv", opcode = 4416, traits(UncheckedTypes, Terminator), availability(min_version = V1_6, extensions(SPV_KHR_terminate_invocation), capabilities(Shader)))]
    pub struct TerminateInvocation;
    /// `OpUntypedAccessChainKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4419, traits(UncheckedTypes), arguments(base_type: Type, base: AnyType, indexes: Variadic<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(UntypedPointersKHR)))]
    pub struct UntypedAccessChainKHR;
    /// `OpUntypedInBoundsAccessChainKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4420, traits(UncheckedTypes), arguments(base_type: Type, base: AnyType, indexes: Variadic<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(UntypedPointersKHR)))]
    pub struct UntypedInBoundsAccessChainKHR;
    /// `OpSubgroupBallotKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4421, traits(UncheckedTypes), arguments(predicate: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_shader_ballot), capabilities(SubgroupBallotKHR)))]
    pub struct SubgroupBallotKHR;
    /// `OpSubgroupFirstInvocationKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4422, traits(UncheckedTypes), arguments(value: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_shader_ballot), capabilities(SubgroupBallotKHR)))]
    pub struct SubgroupFirstInvocationKHR;
    /// `OpUntypedPtrAccessChainKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4423, traits(UncheckedTypes), arguments(base_type: Type, base: AnyType, element: AnyType, indexes: Variadic<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(UntypedPointersKHR)))]
    pub struct UntypedPtrAccessChainKHR;
    /// `OpUntypedInBoundsPtrAccessChainKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4424, traits(UncheckedTypes), arguments(base_type: Type, base: AnyType, element: AnyType, indexes: Variadic<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(UntypedPointersKHR)))]
    pub struct UntypedInBoundsPtrAccessChainKHR;
    /// `OpUntypedArrayLengthKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4425, traits(UncheckedTypes), arguments(structure: Type, pointer: AnyType, array_member: u32), results(result: AnyType), availability(min_version = None, capabilities(UntypedPointersKHR)))]
    pub struct UntypedArrayLengthKHR;
    /// `OpUntypedPrefetchKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4426, traits(UncheckedTypes), arguments(pointer_type: AnyType, num_bytes: AnyType, rw: Optional<AnyType>, locality: Optional<AnyType>, cache_type: Optional<AnyType>), availability(min_version = None, capabilities(UntypedPointersKHR)))]
    pub struct UntypedPrefetchKHR;
    /// `OpFmaKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4427, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType, operand3: AnyType), results(result: AnyType), availability(min_version = None, capabilities(FMAKHR)))]
    pub struct FmaKHR;
    /// `OpSubgroupAllKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4428, traits(UncheckedTypes), arguments(predicate: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_subgroup_vote), capabilities(SubgroupVoteKHR)))]
    pub struct SubgroupAllKHR;
    /// `OpSubgroupAnyKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4429, traits(UncheckedTypes), arguments(predicate: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_subgroup_vote), capabilities(SubgroupVoteKHR)))]
    pub struct SubgroupAnyKHR;
    /// `OpSubgroupAllEqualKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4430, traits(UncheckedTypes), arguments(predicate: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_subgroup_vote), capabilities(SubgroupVoteKHR)))]
    pub struct SubgroupAllEqualKHR;
    /// `OpGroupNonUniformRotateKHR`.
    #[op(prefix = "spirv", opcode = 4431, traits(UncheckedTypes), arguments(execution: ById<Scope>, value: AnyType, delta: AnyType, cluster_size: Optional<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(GroupNonUniformRotateKHR)))]
    pub struct GroupNonUniformRotateKHR;
    /// `OpSubgroupReadInvocationKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4432, traits(UncheckedTypes), arguments(value: AnyType, index: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_shader_ballot), capabilities(SubgroupBallotKHR)))]
    pub struct SubgroupReadInvocationKHR;
    /// `OpUntypedGroupAsyncCopyKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4434, traits(UncheckedTypes), arguments(execution: AnyType, destination: AnyType, source: AnyType, element_num_bytes: AnyType, num_elements: AnyType, stride: AnyType, event: AnyType, destination_memory_operands: Optional<MemoryAccess>, source_memory_operands: Optional<MemoryAccess>), results(result: AnyType), availability(min_version = None, capabilities(UntypedPointersKHR)))]
    pub struct UntypedGroupAsyncCopyKHR;
    /// `OpTraceRayKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4445, traits(UncheckedTypes), arguments(accel: AnyType, ray_flags: AnyType, cull_mask: AnyType, sbt_offset: AnyType, sbt_stride: AnyType, miss_index: AnyType, ray_origin: AnyType, ray_tmin: AnyType, ray_direction: AnyType, ray_tmax: AnyType, payload: AnyType), availability(extensions(SPV_KHR_ray_tracing), capabilities(RayTracingKHR)))]
    pub struct TraceRayKHR;
    /// `OpExecuteCallableKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4446, traits(UncheckedTypes), arguments(sbt_index: AnyType, callable_data: AnyType), availability(extensions(SPV_KHR_ray_tracing), capabilities(RayTracingKHR)))]
    pub struct ExecuteCallableKHR;
    /// `OpConvertUToAccelerationStructureKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4447, traits(UncheckedTypes), arguments(accel: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_tracing, SPV_KHR_ray_query), capabilities(RayTracingKHR, RayQueryKHR)))]
    pub struct ConvertUToAccelerationStructureKHR;
    /// `OpIgnoreIntersectionKHR`.
    #[op(
        prefix = "spirv.KHR",
        opcode = 4448,
        traits(UncheckedTypes, Terminator),
        availability(extensions(SPV_KHR_ray_tracing), capabilities(RayTracingKHR))
    )]
    pub struct IgnoreIntersectionKHR;
    /// `OpTerminateRayKHR`.
    #[op(
        prefix = "spirv.KHR",
        opcode = 4449,
        traits(UncheckedTypes, Terminator),
        availability(extensions(SPV_KHR_ray_tracing), capabilities(RayTracingKHR))
    )]
    pub struct TerminateRayKHR;
    /// `OpSDot`.
    #[op(prefix = "spirv", opcode = 4450, traits(UncheckedTypes), arguments(vector1: AnyType, vector2: AnyType, packed_vector_format: Optional<PackedVectorFormat>), results(result: AnyType), availability(min_version = V1_6, extensions(SPV_KHR_integer_dot_product), capabilities(DotProduct)))]
    pub struct SDot;
    /// `OpUDot`.
    #[op(prefix = "spirv", opcode = 4451, traits(UncheckedTypes), arguments(vector1: AnyType, vector2: AnyType, packed_vector_format: Optional<PackedVectorFormat>), results(result: AnyType), availability(min_version = V1_6, extensions(SPV_KHR_integer_dot_product), capabilities(DotProduct)))]
    pub struct UDot;
    /// `OpSUDot`.
    #[op(prefix = "spirv", opcode = 4452, traits(UncheckedTypes), arguments(vector1: AnyType, vector2: AnyType, packed_vector_format: Optional<PackedVectorFormat>), results(result: AnyType), availability(min_version = V1_6, extensions(SPV_KHR_integer_dot_product), capabilities(DotProduct)))]
    pub struct SUDot;
    /// `OpSDotAccSat`.
    #[op(prefix = "spirv", opcode = 4453, traits(UncheckedTypes), arguments(vector1: AnyType, vector2: AnyType, accumulator: AnyType, packed_vector_format: Optional<PackedVectorFormat>), results(result: AnyType), availability(min_version = V1_6, extensions(SPV_KHR_integer_dot_product), capabilities(DotProduct)))]
    pub struct SDotAccSat;
    /// `OpUDotAccSat`.
    #[op(prefix = "spirv", opcode = 4454, traits(UncheckedTypes), arguments(vector1: AnyType, vector2: AnyType, accumulator: AnyType, packed_vector_format: Optional<PackedVectorFormat>), results(result: AnyType), availability(min_version = V1_6, extensions(SPV_KHR_integer_dot_product), capabilities(DotProduct)))]
    pub struct UDotAccSat;
    /// `OpSUDotAccSat`.
    #[op(prefix = "spirv", opcode = 4455, traits(UncheckedTypes), arguments(vector1: AnyType, vector2: AnyType, accumulator: AnyType, packed_vector_format: Optional<PackedVectorFormat>), results(result: AnyType), availability(min_version = V1_6, extensions(SPV_KHR_integer_dot_product), capabilities(DotProduct)))]
    pub struct SUDotAccSat;
    /// `OpCooperativeMatrixLoadKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4457, traits(UncheckedTypes), arguments(pointer: AnyType, memory_layout: AnyType, stride: Optional<AnyType>, memory_operand: Optional<MemoryAccess>), results(result: AnyType), availability(min_version = None, capabilities(CooperativeMatrixKHR)))]
    pub struct CooperativeMatrixLoadKHR;
    /// `OpCooperativeMatrixStoreKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4458, traits(UncheckedTypes), arguments(pointer: AnyType, object: AnyType, memory_layout: AnyType, stride: Optional<AnyType>, memory_operand: Optional<MemoryAccess>), availability(min_version = None, capabilities(CooperativeMatrixKHR)))]
    pub struct CooperativeMatrixStoreKHR;
    /// `OpCooperativeMatrixMulAddKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4459, traits(UncheckedTypes), arguments(a: AnyType, b: AnyType, c: AnyType, cooperative_matrix_operands: Optional<CooperativeMatrixOperands>), results(result: AnyType), availability(min_version = None, capabilities(CooperativeMatrixKHR)))]
    pub struct CooperativeMatrixMulAddKHR;
    /// `OpCooperativeMatrixLengthKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4460, traits(UncheckedTypes), arguments(ty: Type), results(result: AnyType), availability(min_version = None, capabilities(CooperativeMatrixKHR)))]
    pub struct CooperativeMatrixLengthKHR;
    /// `OpCompositeConstructReplicateEXT`.
    #[op(prefix = "spirv.EXT", opcode = 4463, traits(UncheckedTypes), arguments(value: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ReplicatedCompositesEXT)))]
    pub struct CompositeConstructReplicateEXT;
    /// `OpRayQueryInitializeKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4473, traits(UncheckedTypes), arguments(ray_query: AnyType, accel: AnyType, ray_flags: AnyType, cull_mask: AnyType, ray_origin: AnyType, ray_t_min: AnyType, ray_direction: AnyType, ray_t_max: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryInitializeKHR;
    /// `OpRayQueryTerminateKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4474, traits(UncheckedTypes), arguments(ray_query: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryTerminateKHR;
    /// `OpRayQueryGenerateIntersectionKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4475, traits(UncheckedTypes), arguments(ray_query: AnyType, hit_t: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGenerateIntersectionKHR;
    /// `OpRayQueryConfirmIntersectionKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4476, traits(UncheckedTypes), arguments(ray_query: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryConfirmIntersectionKHR;
    /// `OpRayQueryProceedKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4477, traits(UncheckedTypes), arguments(ray_query: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryProceedKHR;
    /// `OpRayQueryGetIntersectionTypeKHR`.
    #[op(prefix = "spirv.KHR", opcode = 4479, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetIntersectionTypeKHR;
    /// `OpImageSampleWeightedQCOM`.
    #[op(prefix = "spirv.QCOM", opcode = 4480, traits(UncheckedTypes), arguments(texture: AnyType, coordinates: AnyType, weights: AnyType), results(result: AnyType), availability(min_version = None, capabilities(TextureSampleWeightedQCOM)))]
    pub struct ImageSampleWeightedQCOM;
    /// `OpImageBoxFilterQCOM`.
    #[op(prefix = "spirv.QCOM", opcode = 4481, traits(UncheckedTypes), arguments(texture: AnyType, coordinates: AnyType, box_size: AnyType), results(result: AnyType), availability(min_version = None, capabilities(TextureBoxFilterQCOM)))]
    pub struct ImageBoxFilterQCOM;
    /// `OpImageBlockMatchSSDQCOM`.
    #[op(prefix = "spirv.QCOM", opcode = 4482, traits(UncheckedTypes), arguments(target: AnyType, target_coordinates: AnyType, reference: AnyType, reference_coordinates: AnyType, block_size: AnyType), results(result: AnyType), availability(min_version = None, capabilities(TextureBlockMatchQCOM)))]
    pub struct ImageBlockMatchSSDQCOM;
    /// `OpImageBlockMatchSADQCOM`.
    #[op(prefix = "spirv.QCOM", opcode = 4483, traits(UncheckedTypes), arguments(target: AnyType, target_coordinates: AnyType, reference: AnyType, reference_coordinates: AnyType, block_size: AnyType), results(result: AnyType), availability(min_version = None, capabilities(TextureBlockMatchQCOM)))]
    pub struct ImageBlockMatchSADQCOM;
    /// `OpBitCastArrayQCOM`.
    #[op(prefix = "spirv.QCOM", opcode = 4497, traits(UncheckedTypes), arguments(source_array: AnyType), results(result: AnyType), availability(min_version = None, capabilities(CooperativeMatrixConversionQCOM)))]
    pub struct BitCastArrayQCOM;
    /// `OpImageBlockMatchWindowSSDQCOM`.
    #[op(prefix = "spirv.QCOM", opcode = 4500, traits(UncheckedTypes), arguments(target_sampled_image: AnyType, target_coordinates: AnyType, reference_sampled_image: AnyType, reference_coordinates: AnyType, block_size: AnyType), results(result: AnyType), availability(min_version = None, capabilities(TextureBlockMatch2QCOM)))]
    pub struct ImageBlockMatchWindowSSDQCOM;
    /// `OpImageBlockMatchWindowSADQCOM`.
    #[op(prefix = "spirv.QCOM", opcode = 4501, traits(UncheckedTypes), arguments(target_sampled_image: AnyType, target_coordinates: AnyType, reference_sampled_image: AnyType, reference_coordinates: AnyType, block_size: AnyType), results(result: AnyType), availability(min_version = None, capabilities(TextureBlockMatch2QCOM)))]
    pub struct ImageBlockMatchWindowSADQCOM;
    /// `OpImageBlockMatchGatherSSDQCOM`.
    #[op(prefix = "spirv.QCOM", opcode = 4502, traits(UncheckedTypes), arguments(target_sampled_image: AnyType, target_coordinates: AnyType, reference_sampled_image: AnyType, reference_coordinates: AnyType, block_size: AnyType), results(result: AnyType), availability(min_version = None, capabilities(TextureBlockMatch2QCOM)))]
    pub struct ImageBlockMatchGatherSSDQCOM;
    /// `OpImageBlockMatchGatherSADQCOM`.
    #[op(prefix = "spirv.QCOM", opcode = 4503, traits(UncheckedTypes), arguments(target_sampled_image: AnyType, target_coordinates: AnyType, reference_sampled_image: AnyType, reference_coordinates: AnyType, block_size: AnyType), results(result: AnyType), availability(min_version = None, capabilities(TextureBlockMatch2QCOM)))]
    pub struct ImageBlockMatchGatherSADQCOM;
    /// `OpCompositeConstructCoopMatQCOM`.
    #[op(prefix = "spirv.QCOM", opcode = 4540, traits(UncheckedTypes), arguments(source_array: AnyType), results(result: AnyType), availability(min_version = None, capabilities(CooperativeMatrixConversionQCOM)))]
    pub struct CompositeConstructCoopMatQCOM;
    /// `OpCompositeExtractCoopMatQCOM`.
    #[op(prefix = "spirv.QCOM", opcode = 4541, traits(UncheckedTypes), arguments(source_cooperative_matrix: AnyType), results(result: AnyType), availability(min_version = None, capabilities(CooperativeMatrixConversionQCOM)))]
    pub struct CompositeExtractCoopMatQCOM;
    /// `OpExtractSubArrayQCOM`.
    #[op(prefix = "spirv.QCOM", opcode = 4542, traits(UncheckedTypes), arguments(source_array: AnyType, index: AnyType), results(result: AnyType), availability(min_version = None, capabilities(CooperativeMatrixConversionQCOM)))]
    pub struct ExtractSubArrayQCOM;
    /// `OpImageGatherQCOM`.
    #[op(prefix = "spirv.QCOM", opcode = 4545, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, component: AnyType, mode: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType), availability(min_version = None, capabilities(ImageGatherLinearQCOM, ImageGatherExtendedModesQCOM)))]
    pub struct ImageGatherQCOM;
    /// `OpGroupIAddNonUniformAMD`.
    #[op(prefix = "spirv.AMD", opcode = 5000, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(extensions(SPV_AMD_shader_ballot), capabilities(Groups)))]
    pub struct GroupIAddNonUniformAMD;
    /// `OpGroupFAddNonUniformAMD`.
    #[op(prefix = "spirv.AMD", opcode = 5001, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(extensions(SPV_AMD_shader_ballot), capabilities(Groups)))]
    pub struct GroupFAddNonUniformAMD;
    /// `OpGroupFMinNonUniformAMD`.
    #[op(prefix = "spirv.AMD", opcode = 5002, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(extensions(SPV_AMD_shader_ballot), capabilities(Groups)))]
    pub struct GroupFMinNonUniformAMD;
    /// `OpGroupUMinNonUniformAMD`.
    #[op(prefix = "spirv.AMD", opcode = 5003, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(extensions(SPV_AMD_shader_ballot), capabilities(Groups)))]
    pub struct GroupUMinNonUniformAMD;
    /// `OpGroupSMinNonUniformAMD`.
    #[op(prefix = "spirv.AMD", opcode = 5004, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(extensions(SPV_AMD_shader_ballot), capabilities(Groups)))]
    pub struct GroupSMinNonUniformAMD;
    /// `OpGroupFMaxNonUniformAMD`.
    #[op(prefix = "spirv.AMD", opcode = 5005, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(extensions(SPV_AMD_shader_ballot), capabilities(Groups)))]
    pub struct GroupFMaxNonUniformAMD;
    /// `OpGroupUMaxNonUniformAMD`.
    #[op(prefix = "spirv.AMD", opcode = 5006, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(extensions(SPV_AMD_shader_ballot), capabilities(Groups)))]
    pub struct GroupUMaxNonUniformAMD;
    /// `OpGroupSMaxNonUniformAMD`.
    #[op(prefix = "spirv.AMD", opcode = 5007, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(extensions(SPV_AMD_shader_ballot), capabilities(Groups)))]
    pub struct GroupSMaxNonUniformAMD;
    /// `OpFragmentMaskFetchAMD`.
    #[op(prefix = "spirv.AMD", opcode = 5011, traits(UncheckedTypes), arguments(image: AnyType, coordinate: AnyType), results(result: AnyType), availability(extensions(SPV_AMD_shader_fragment_mask), capabilities(FragmentMaskAMD)))]
    pub struct FragmentMaskFetchAMD;
    /// `OpFragmentFetchAMD`.
    #[op(prefix = "spirv.AMD", opcode = 5012, traits(UncheckedTypes), arguments(image: AnyType, coordinate: AnyType, fragment_index: AnyType), results(result: AnyType), availability(extensions(SPV_AMD_shader_fragment_mask), capabilities(FragmentMaskAMD)))]
    pub struct FragmentFetchAMD;
    /// `OpReadClockKHR`.
    #[op(prefix = "spirv.KHR", opcode = 5056, traits(UncheckedTypes), arguments(scope: ById<Scope>), results(result: AnyType), availability(min_version = None, capabilities(ShaderClockKHR)))]
    pub struct ReadClockKHR;
    /// `OpAllocateNodePayloadsAMDX`.
    #[op(prefix = "spirv.AMDX", opcode = 5074, traits(UncheckedTypes), arguments(visibility: ById<Scope>, payload_count: AnyType, node_index: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderEnqueueAMDX)))]
    pub struct AllocateNodePayloadsAMDX;
    /// `OpEnqueueNodePayloadsAMDX`.
    #[op(prefix = "spirv.AMDX", opcode = 5075, traits(UncheckedTypes), arguments(payload_array: AnyType), availability(min_version = None, capabilities(ShaderEnqueueAMDX)))]
    pub struct EnqueueNodePayloadsAMDX;
    /// `OpFinishWritingNodePayloadAMDX`.
    #[op(prefix = "spirv.AMDX", opcode = 5078, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderEnqueueAMDX)))]
    pub struct FinishWritingNodePayloadAMDX;
    /// `OpNodePayloadArrayLengthAMDX`.
    #[op(prefix = "spirv.AMDX", opcode = 5090, traits(UncheckedTypes), arguments(payload_array: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderEnqueueAMDX)))]
    pub struct NodePayloadArrayLengthAMDX;
    /// `OpIsNodePayloadValidAMDX`.
    #[op(prefix = "spirv.AMDX", opcode = 5101, traits(UncheckedTypes), arguments(payload_type: Type, node_index: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderEnqueueAMDX)))]
    pub struct IsNodePayloadValidAMDX;
    /// `OpGroupNonUniformQuadAllKHR`.
    #[op(prefix = "spirv.KHR", opcode = 5110, traits(UncheckedTypes), arguments(predicate: AnyType), results(result: AnyType), availability(min_version = None, capabilities(QuadControlKHR)))]
    pub struct GroupNonUniformQuadAllKHR;
    /// `OpGroupNonUniformQuadAnyKHR`.
    #[op(prefix = "spirv.KHR", opcode = 5111, traits(UncheckedTypes), arguments(predicate: AnyType), results(result: AnyType), availability(min_version = None, capabilities(QuadControlKHR)))]
    pub struct GroupNonUniformQuadAnyKHR;
    /// `OpBufferPointerEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5119, traits(UncheckedTypes), arguments(buffer: AnyType), results(result: AnyType), availability(min_version = None, capabilities(DescriptorHeapEXT)))]
    pub struct BufferPointerEXT;
    /// `OpAbortKHR`.
    #[op(prefix = "spirv.KHR", opcode = 5121, traits(UncheckedTypes, Terminator), arguments(message_type: Type, message: AnyType), availability(min_version = None, capabilities(AbortKHR)))]
    pub struct AbortKHR;
    /// `OpUntypedImageTexelPointerEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5126, traits(UncheckedTypes), arguments(image_type: Type, image: AnyType, coordinate: AnyType, sample: AnyType), results(result: AnyType), availability(min_version = None, capabilities(DescriptorHeapEXT)))]
    pub struct UntypedImageTexelPointerEXT;
    /// `OpPoisonKHR`.
    #[op(prefix = "spirv.KHR", opcode = 5158, traits(UncheckedTypes, AnyScope), results(result: AnyType), availability(min_version = None, capabilities(PoisonFreezeKHR)))]
    pub struct PoisonKHR;
    /// `OpFreezeKHR`.
    #[op(prefix = "spirv.KHR", opcode = 5159, traits(UncheckedTypes), arguments(value: AnyType), results(result: AnyType), availability(min_version = None, capabilities(PoisonFreezeKHR)))]
    pub struct FreezeKHR;
    /// `OpHitObjectRecordHitMotionNV`.
    #[op(prefix = "spirv.NV", opcode = 5249, traits(UncheckedTypes), arguments(hit_object: AnyType, acceleration_structure: AnyType, instance_id: AnyType, primitive_id: AnyType, geometry_index: AnyType, hit_kind: AnyType, sbt_record_offset: AnyType, sbt_record_stride: AnyType, origin: AnyType, t_min: AnyType, direction: AnyType, t_max: AnyType, current_time: AnyType, hit_object_attributes: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV, RayTracingMotionBlurNV)))]
    pub struct HitObjectRecordHitMotionNV;
    /// `OpHitObjectRecordHitWithIndexMotionNV`.
    #[op(prefix = "spirv.NV", opcode = 5250, traits(UncheckedTypes), arguments(hit_object: AnyType, acceleration_structure: AnyType, instance_id: AnyType, primitive_id: AnyType, geometry_index: AnyType, hit_kind: AnyType, sbt_record_index: AnyType, origin: AnyType, t_min: AnyType, direction: AnyType, t_max: AnyType, current_time: AnyType, hit_object_attributes: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV, RayTracingMotionBlurNV)))]
    pub struct HitObjectRecordHitWithIndexMotionNV;
    /// `OpHitObjectRecordMissMotionNV`.
    #[op(prefix = "spirv.NV", opcode = 5251, traits(UncheckedTypes), arguments(hit_object: AnyType, sbt_index: AnyType, origin: AnyType, t_min: AnyType, direction: AnyType, t_max: AnyType, current_time: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV, RayTracingMotionBlurNV)))]
    pub struct HitObjectRecordMissMotionNV;
    /// `OpHitObjectGetWorldToObjectNV`.
    #[op(prefix = "spirv.NV", opcode = 5252, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetWorldToObjectNV;
    /// `OpHitObjectGetObjectToWorldNV`.
    #[op(prefix = "spirv.NV", opcode = 5253, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetObjectToWorldNV;
    /// `OpHitObjectGetObjectRayDirectionNV`.
    #[op(prefix = "spirv.NV", opcode = 5254, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetObjectRayDirectionNV;
    /// `OpHitObjectGetObjectRayOriginNV`.
    #[op(prefix = "spirv.NV", opcode = 5255, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetObjectRayOriginNV;
    /// `OpHitObjectTraceRayMotionNV`.
    #[op(prefix = "spirv.NV", opcode = 5256, traits(UncheckedTypes), arguments(hit_object: AnyType, acceleration_structure: AnyType, ray_flags: AnyType, cullmask: AnyType, sbt_record_offset: AnyType, sbt_record_stride: AnyType, miss_index: AnyType, origin: AnyType, t_min: AnyType, direction: AnyType, t_max: AnyType, time: AnyType, payload: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV, RayTracingMotionBlurNV)))]
    pub struct HitObjectTraceRayMotionNV;
    /// `OpHitObjectGetShaderRecordBufferHandleNV`.
    #[op(prefix = "spirv.NV", opcode = 5257, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetShaderRecordBufferHandleNV;
    /// `OpHitObjectGetShaderBindingTableRecordIndexNV`.
    #[op(prefix = "spirv.NV", opcode = 5258, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetShaderBindingTableRecordIndexNV;
    /// `OpHitObjectRecordEmptyNV`.
    #[op(prefix = "spirv.NV", opcode = 5259, traits(UncheckedTypes), arguments(hit_object: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectRecordEmptyNV;
    /// `OpHitObjectTraceRayNV`.
    #[op(prefix = "spirv.NV", opcode = 5260, traits(UncheckedTypes), arguments(hit_object: AnyType, acceleration_structure: AnyType, ray_flags: AnyType, cullmask: AnyType, sbt_record_offset: AnyType, sbt_record_stride: AnyType, miss_index: AnyType, origin: AnyType, t_min: AnyType, direction: AnyType, t_max: AnyType, payload: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectTraceRayNV;
    /// `OpHitObjectRecordHitNV`.
    #[op(prefix = "spirv.NV", opcode = 5261, traits(UncheckedTypes), arguments(hit_object: AnyType, acceleration_structure: AnyType, instance_id: AnyType, primitive_id: AnyType, geometry_index: AnyType, hit_kind: AnyType, sbt_record_offset: AnyType, sbt_record_stride: AnyType, origin: AnyType, t_min: AnyType, direction: AnyType, t_max: AnyType, hit_object_attributes: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectRecordHitNV;
    /// `OpHitObjectRecordHitWithIndexNV`.
    #[op(prefix = "spirv.NV", opcode = 5262, traits(UncheckedTypes), arguments(hit_object: AnyType, acceleration_structure: AnyType, instance_id: AnyType, primitive_id: AnyType, geometry_index: AnyType, hit_kind: AnyType, sbt_record_index: AnyType, origin: AnyType, t_min: AnyType, direction: AnyType, t_max: AnyType, hit_object_attributes: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectRecordHitWithIndexNV;
    /// `OpHitObjectRecordMissNV`.
    #[op(prefix = "spirv.NV", opcode = 5263, traits(UncheckedTypes), arguments(hit_object: AnyType, sbt_index: AnyType, origin: AnyType, t_min: AnyType, direction: AnyType, t_max: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectRecordMissNV;
    /// `OpHitObjectExecuteShaderNV`.
    #[op(prefix = "spirv.NV", opcode = 5264, traits(UncheckedTypes), arguments(hit_object: AnyType, payload: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectExecuteShaderNV;
    /// `OpHitObjectGetCurrentTimeNV`.
    #[op(prefix = "spirv.NV", opcode = 5265, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetCurrentTimeNV;
    /// `OpHitObjectGetAttributesNV`.
    #[op(prefix = "spirv.NV", opcode = 5266, traits(UncheckedTypes), arguments(hit_object: AnyType, hit_object_attribute: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetAttributesNV;
    /// `OpHitObjectGetHitKindNV`.
    #[op(prefix = "spirv.NV", opcode = 5267, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetHitKindNV;
    /// `OpHitObjectGetPrimitiveIndexNV`.
    #[op(prefix = "spirv.NV", opcode = 5268, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetPrimitiveIndexNV;
    /// `OpHitObjectGetGeometryIndexNV`.
    #[op(prefix = "spirv.NV", opcode = 5269, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetGeometryIndexNV;
    /// `OpHitObjectGetInstanceIdNV`.
    #[op(prefix = "spirv.NV", opcode = 5270, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetInstanceIdNV;
    /// `OpHitObjectGetInstanceCustomIndexNV`.
    #[op(prefix = "spirv.NV", opcode = 5271, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetInstanceCustomIndexNV;
    /// `OpHitObjectGetWorldRayDirectionNV`.
    #[op(prefix = "spirv.NV", opcode = 5272, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetWorldRayDirectionNV;
    /// `OpHitObjectGetWorldRayOriginNV`.
    #[op(prefix = "spirv.NV", opcode = 5273, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetWorldRayOriginNV;
    /// `OpHitObjectGetRayTMaxNV`.
    #[op(prefix = "spirv.NV", opcode = 5274, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetRayTMaxNV;
    /// `OpHitObjectGetRayTMinNV`.
    #[op(prefix = "spirv.NV", opcode = 5275, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectGetRayTMinNV;
    /// `OpHitObjectIsEmptyNV`.
    #[op(prefix = "spirv.NV", opcode = 5276, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectIsEmptyNV;
    /// `OpHitObjectIsHitNV`.
    #[op(prefix = "spirv.NV", opcode = 5277, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectIsHitNV;
    /// `OpHitObjectIsMissNV`.
    #[op(prefix = "spirv.NV", opcode = 5278, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct HitObjectIsMissNV;
    /// `OpReorderThreadWithHitObjectNV`.
    #[op(prefix = "spirv.NV", opcode = 5279, traits(UncheckedTypes), arguments(hit_object: AnyType, hint: Optional<AnyType>, bits: Optional<AnyType>), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct ReorderThreadWithHitObjectNV;
    /// `OpReorderThreadWithHintNV`.
    #[op(prefix = "spirv.NV", opcode = 5280, traits(UncheckedTypes), arguments(hint: AnyType, bits: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderNV)))]
    pub struct ReorderThreadWithHintNV;
    /// `OpImageSampleFootprintNV`.
    #[op(prefix = "spirv.NV", opcode = 5283, traits(UncheckedTypes), arguments(sampled_image: AnyType, coordinate: AnyType, granularity: AnyType, coarse: AnyType, image_operands: Optional<ImageOperands>), results(result: AnyType), availability(extensions(SPV_NV_shader_image_footprint), capabilities(ImageFootprintNV)))]
    pub struct ImageSampleFootprintNV;
    /// `OpCooperativeVectorMatrixMulNV`.
    #[op(prefix = "spirv.NV", opcode = 5289, traits(UncheckedTypes), arguments(input: AnyType, input_interpretation: AnyType, matrix: AnyType, matrix_offset: AnyType, matrix_interpretation: AnyType, m: AnyType, k: AnyType, memory_layout: AnyType, transpose: AnyType, matrix_stride: Optional<AnyType>, cooperative_matrix_operands: Optional<CooperativeMatrixOperands>), results(result: AnyType), availability(min_version = None, capabilities(CooperativeVectorNV)))]
    pub struct CooperativeVectorMatrixMulNV;
    /// `OpCooperativeVectorOuterProductAccumulateNV`.
    #[op(prefix = "spirv.NV", opcode = 5290, traits(UncheckedTypes), arguments(pointer: AnyType, offset: AnyType, a: AnyType, b: AnyType, memory_layout: AnyType, matrix_interpretation: AnyType, matrix_stride: Optional<AnyType>), availability(min_version = None, capabilities(CooperativeVectorTrainingNV)))]
    pub struct CooperativeVectorOuterProductAccumulateNV;
    /// `OpCooperativeVectorReduceSumAccumulateNV`.
    #[op(prefix = "spirv.NV", opcode = 5291, traits(UncheckedTypes), arguments(pointer: AnyType, offset: AnyType, v: AnyType), availability(min_version = None, capabilities(CooperativeVectorTrainingNV)))]
    pub struct CooperativeVectorReduceSumAccumulateNV;
    /// `OpCooperativeVectorMatrixMulAddNV`.
    #[op(prefix = "spirv.NV", opcode = 5292, traits(UncheckedTypes), arguments(input: AnyType, input_interpretation: AnyType, matrix: AnyType, matrix_offset: AnyType, matrix_interpretation: AnyType, bias: AnyType, bias_offset: AnyType, bias_interpretation: AnyType, m: AnyType, k: AnyType, memory_layout: AnyType, transpose: AnyType, matrix_stride: Optional<AnyType>, cooperative_matrix_operands: Optional<CooperativeMatrixOperands>), results(result: AnyType), availability(min_version = None, capabilities(CooperativeVectorNV)))]
    pub struct CooperativeVectorMatrixMulAddNV;
    /// `OpCooperativeMatrixConvertUseEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5293, traits(UncheckedTypes), arguments(matrix: AnyType), results(result: AnyType), availability(min_version = None, capabilities(CooperativeMatrixConversionsEXT, CooperativeMatrixConversionsNV)))]
    pub struct CooperativeMatrixConvertUseEXT;
    /// `OpEmitMeshTasksEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5294, traits(UncheckedTypes, Terminator), arguments(group_count_x: AnyType, group_count_y: AnyType, group_count_z: AnyType, payload: Optional<AnyType>), availability(min_version = None, capabilities(MeshShadingEXT)))]
    pub struct EmitMeshTasksEXT;
    /// `OpSetMeshOutputsEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5295, traits(UncheckedTypes), arguments(vertex_count: AnyType, primitive_count: AnyType), availability(min_version = None, capabilities(MeshShadingEXT)))]
    pub struct SetMeshOutputsEXT;
    /// `OpGroupNonUniformPartitionEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5296, traits(UncheckedTypes), arguments(value: AnyType), results(result: AnyType), availability(min_version = None, capabilities(GroupNonUniformPartitionedEXT)))]
    pub struct GroupNonUniformPartitionEXT;
    /// `OpWritePackedPrimitiveIndices4x8NV`.
    #[op(prefix = "spirv.NV", opcode = 5299, traits(UncheckedTypes), arguments(index_offset: AnyType, packed_indices: AnyType), availability(extensions(SPV_NV_mesh_shader), capabilities(MeshShadingNV)))]
    pub struct WritePackedPrimitiveIndices4x8NV;
    /// `OpFetchMicroTriangleVertexPositionNV`.
    #[op(prefix = "spirv.NV", opcode = 5300, traits(UncheckedTypes), arguments(accel: AnyType, instance_id: AnyType, geometry_index: AnyType, primitive_index: AnyType, barycentric: AnyType), results(result: AnyType), availability(min_version = None, capabilities(DisplacementMicromapNV)))]
    pub struct FetchMicroTriangleVertexPositionNV;
    /// `OpFetchMicroTriangleVertexBarycentricNV`.
    #[op(prefix = "spirv.NV", opcode = 5301, traits(UncheckedTypes), arguments(accel: AnyType, instance_id: AnyType, geometry_index: AnyType, primitive_index: AnyType, barycentric: AnyType), results(result: AnyType), availability(min_version = None, capabilities(DisplacementMicromapNV)))]
    pub struct FetchMicroTriangleVertexBarycentricNV;
    /// `OpCooperativeVectorLoadNV`.
    #[op(prefix = "spirv.NV", opcode = 5302, traits(UncheckedTypes), arguments(pointer: AnyType, offset: AnyType, memory_access: Optional<MemoryAccess>), results(result: AnyType), availability(min_version = None, capabilities(CooperativeVectorNV)))]
    pub struct CooperativeVectorLoadNV;
    /// `OpCooperativeVectorStoreNV`.
    #[op(prefix = "spirv.NV", opcode = 5303, traits(UncheckedTypes), arguments(pointer: AnyType, offset: AnyType, object: AnyType, memory_access: Optional<MemoryAccess>), availability(min_version = None, capabilities(CooperativeVectorNV)))]
    pub struct CooperativeVectorStoreNV;
    /// `OpHitObjectRecordFromQueryEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5304, traits(UncheckedTypes), arguments(hit_object: AnyType, ray_query: AnyType, sbt_record_index: AnyType, hit_object_attributes: AnyType, hit_kind: Optional<AnyType>), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectRecordFromQueryEXT;
    /// `OpHitObjectRecordMissEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5305, traits(UncheckedTypes), arguments(hit_object: AnyType, ray_flags: AnyType, miss_index: AnyType, ray_origin: AnyType, ray_tmin: AnyType, ray_direction: AnyType, ray_tmax: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectRecordMissEXT;
    /// `OpHitObjectRecordMissMotionEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5306, traits(UncheckedTypes), arguments(hit_object: AnyType, ray_flags: AnyType, miss_index: AnyType, ray_origin: AnyType, ray_tmin: AnyType, ray_direction: AnyType, ray_tmax: AnyType, current_time: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT, RayTracingMotionBlurNV)))]
    pub struct HitObjectRecordMissMotionEXT;
    /// `OpHitObjectGetIntersectionTriangleVertexPositionsEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5307, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetIntersectionTriangleVertexPositionsEXT;
    /// `OpHitObjectGetRayFlagsEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5308, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetRayFlagsEXT;
    /// `OpHitObjectSetShaderBindingTableRecordIndexEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5309, traits(UncheckedTypes), arguments(hit_object: AnyType, sbt_record_index: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectSetShaderBindingTableRecordIndexEXT;
    /// `OpHitObjectReorderExecuteShaderEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5310, traits(UncheckedTypes), arguments(hit_object: AnyType, payload: AnyType, hint: Optional<AnyType>, bits: Optional<AnyType>), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectReorderExecuteShaderEXT;
    /// `OpHitObjectTraceReorderExecuteEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5311, traits(UncheckedTypes), arguments(hit_object: AnyType, acceleration_structure: AnyType, ray_flags: AnyType, cull_mask: AnyType, sbt_offset: AnyType, sbt_stride: AnyType, miss_index: AnyType, ray_origin: AnyType, ray_tmin: AnyType, ray_direction: AnyType, ray_tmax: AnyType, payload: AnyType, hint: Optional<AnyType>, bits: Optional<AnyType>), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectTraceReorderExecuteEXT;
    /// `OpHitObjectTraceMotionReorderExecuteEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5312, traits(UncheckedTypes), arguments(hit_object: AnyType, acceleration_structure: AnyType, ray_flags: AnyType, cull_mask: AnyType, sbt_offset: AnyType, sbt_stride: AnyType, miss_index: AnyType, ray_origin: AnyType, ray_tmin: AnyType, ray_direction: AnyType, ray_tmax: AnyType, current_time: AnyType, payload: AnyType, hint: Optional<AnyType>, bits: Optional<AnyType>), availability(min_version = None, capabilities(ShaderInvocationReorderEXT, RayTracingMotionBlurNV)))]
    pub struct HitObjectTraceMotionReorderExecuteEXT;
    /// `OpReorderThreadWithHintEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5314, traits(UncheckedTypes), arguments(hint: AnyType, bits: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct ReorderThreadWithHintEXT;
    /// `OpReorderThreadWithHitObjectEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5315, traits(UncheckedTypes), arguments(hit_object: AnyType, hint: Optional<AnyType>, bits: Optional<AnyType>), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct ReorderThreadWithHitObjectEXT;
    /// `OpHitObjectTraceRayEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5316, traits(UncheckedTypes), arguments(hit_object: AnyType, acceleration_structure: AnyType, ray_flags: AnyType, cull_mask: AnyType, sbt_offset: AnyType, sbt_stride: AnyType, miss_index: AnyType, ray_origin: AnyType, ray_tmin: AnyType, ray_direction: AnyType, ray_tmax: AnyType, payload: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectTraceRayEXT;
    /// `OpHitObjectTraceRayMotionEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5317, traits(UncheckedTypes), arguments(hit_object: AnyType, acceleration_structure: AnyType, ray_flags: AnyType, cull_mask: AnyType, sbt_offset: AnyType, sbt_stride: AnyType, miss_index: AnyType, ray_origin: AnyType, ray_tmin: AnyType, ray_direction: AnyType, ray_tmax: AnyType, current_time: AnyType, payload: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT, RayTracingMotionBlurNV)))]
    pub struct HitObjectTraceRayMotionEXT;
    /// `OpHitObjectRecordEmptyEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5318, traits(UncheckedTypes), arguments(hit_object: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectRecordEmptyEXT;
    /// `OpHitObjectExecuteShaderEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5319, traits(UncheckedTypes), arguments(hit_object: AnyType, payload: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectExecuteShaderEXT;
    /// `OpHitObjectGetCurrentTimeEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5320, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT, RayTracingMotionBlurNV)))]
    pub struct HitObjectGetCurrentTimeEXT;
    /// `OpHitObjectGetAttributesEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5321, traits(UncheckedTypes), arguments(hit_object: AnyType, hit_object_attribute: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetAttributesEXT;
    /// `OpHitObjectGetHitKindEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5322, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetHitKindEXT;
    /// `OpHitObjectGetPrimitiveIndexEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5323, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetPrimitiveIndexEXT;
    /// `OpHitObjectGetGeometryIndexEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5324, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetGeometryIndexEXT;
    /// `OpHitObjectGetInstanceIdEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5325, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetInstanceIdEXT;
    /// `OpHitObjectGetInstanceCustomIndexEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5326, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetInstanceCustomIndexEXT;
    /// `OpHitObjectGetObjectRayOriginEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5327, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetObjectRayOriginEXT;
    /// `OpHitObjectGetObjectRayDirectionEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5328, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetObjectRayDirectionEXT;
    /// `OpHitObjectGetWorldRayDirectionEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5329, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetWorldRayDirectionEXT;
    /// `OpHitObjectGetWorldRayOriginEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5330, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetWorldRayOriginEXT;
    /// `OpHitObjectGetObjectToWorldEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5331, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetObjectToWorldEXT;
    /// `OpHitObjectGetWorldToObjectEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5332, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetWorldToObjectEXT;
    /// `OpHitObjectGetRayTMaxEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5333, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetRayTMaxEXT;
    /// `OpReportIntersectionKHR`.
    #[op(prefix = "spirv.KHR", opcode = 5334, traits(UncheckedTypes), arguments(hit: AnyType, hit_kind: AnyType), results(result: AnyType), availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR)))]
    pub struct ReportIntersectionKHR;
    /// `OpIgnoreIntersectionNV`.
    #[op(
        prefix = "spirv.NV",
        opcode = 5335,
        traits(UncheckedTypes),
        availability(extensions(SPV_NV_ray_tracing), capabilities(RayTracingNV))
    )]
    pub struct IgnoreIntersectionNV;
    /// `OpTerminateRayNV`.
    #[op(
        prefix = "spirv.NV",
        opcode = 5336,
        traits(UncheckedTypes),
        availability(extensions(SPV_NV_ray_tracing), capabilities(RayTracingNV))
    )]
    pub struct TerminateRayNV;
    /// `OpTraceNV`.
    #[op(prefix = "spirv.NV", opcode = 5337, traits(UncheckedTypes), arguments(accel: AnyType, ray_flags: AnyType, cull_mask: AnyType, sbt_offset: AnyType, sbt_stride: AnyType, miss_index: AnyType, ray_origin: AnyType, ray_tmin: AnyType, ray_direction: AnyType, ray_tmax: AnyType, payload_id: AnyType), availability(extensions(SPV_NV_ray_tracing), capabilities(RayTracingNV)))]
    pub struct TraceNV;
    /// `OpTraceMotionNV`.
    #[op(prefix = "spirv.NV", opcode = 5338, traits(UncheckedTypes), arguments(accel: AnyType, ray_flags: AnyType, cull_mask: AnyType, sbt_offset: AnyType, sbt_stride: AnyType, miss_index: AnyType, ray_origin: AnyType, ray_tmin: AnyType, ray_direction: AnyType, ray_tmax: AnyType, time: AnyType, payload_id: AnyType), availability(extensions(SPV_NV_ray_tracing_motion_blur), capabilities(RayTracingMotionBlurNV)))]
    pub struct TraceMotionNV;
    /// `OpTraceRayMotionNV`.
    #[op(prefix = "spirv.NV", opcode = 5339, traits(UncheckedTypes), arguments(accel: AnyType, ray_flags: AnyType, cull_mask: AnyType, sbt_offset: AnyType, sbt_stride: AnyType, miss_index: AnyType, ray_origin: AnyType, ray_tmin: AnyType, ray_direction: AnyType, ray_tmax: AnyType, time: AnyType, payload: AnyType), availability(extensions(SPV_NV_ray_tracing_motion_blur), capabilities(RayTracingMotionBlurNV)))]
    pub struct TraceRayMotionNV;
    /// `OpRayQueryGetIntersectionTriangleVertexPositionsKHR`.
    #[op(prefix = "spirv.KHR", opcode = 5340, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(min_version = None, capabilities(RayQueryPositionFetchKHR)))]
    pub struct RayQueryGetIntersectionTriangleVertexPositionsKHR;
    /// `OpExecuteCallableNV`.
    #[op(prefix = "spirv.NV", opcode = 5344, traits(UncheckedTypes), arguments(sbt_index: AnyType, callable_data_id: AnyType), availability(extensions(SPV_NV_ray_tracing), capabilities(RayTracingNV)))]
    pub struct ExecuteCallableNV;
    /// `OpRayQueryGetIntersectionClusterIdNV`.
    #[op(prefix = "spirv.NV", opcode = 5345, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(min_version = None, capabilities(RayTracingClusterAccelerationStructureNV)))]
    pub struct RayQueryGetIntersectionClusterIdNV;
    /// `OpHitObjectGetClusterIdNV`.
    #[op(prefix = "spirv.NV", opcode = 5346, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(RayTracingClusterAccelerationStructureNV)))]
    pub struct HitObjectGetClusterIdNV;
    /// `OpHitObjectGetRayTMinEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5347, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetRayTMinEXT;
    /// `OpHitObjectGetShaderBindingTableRecordIndexEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5348, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetShaderBindingTableRecordIndexEXT;
    /// `OpHitObjectGetShaderRecordBufferHandleEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5349, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectGetShaderRecordBufferHandleEXT;
    /// `OpHitObjectIsEmptyEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5350, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectIsEmptyEXT;
    /// `OpHitObjectIsHitEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5351, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectIsHitEXT;
    /// `OpHitObjectIsMissEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5352, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ShaderInvocationReorderEXT)))]
    pub struct HitObjectIsMissEXT;
    /// `OpCooperativeMatrixLoadNV`.
    #[op(prefix = "spirv.NV", opcode = 5359, traits(UncheckedTypes), arguments(pointer: AnyType, stride: AnyType, column_major: AnyType, memory_access: Optional<MemoryAccess>), results(result: AnyType), availability(extensions(SPV_NV_cooperative_matrix), capabilities(CooperativeMatrixNV)))]
    pub struct CooperativeMatrixLoadNV;
    /// `OpCooperativeMatrixStoreNV`.
    #[op(prefix = "spirv.NV", opcode = 5360, traits(UncheckedTypes), arguments(pointer: AnyType, object: AnyType, stride: AnyType, column_major: AnyType, memory_access: Optional<MemoryAccess>), availability(extensions(SPV_NV_cooperative_matrix), capabilities(CooperativeMatrixNV)))]
    pub struct CooperativeMatrixStoreNV;
    /// `OpCooperativeMatrixMulAddNV`.
    #[op(prefix = "spirv.NV", opcode = 5361, traits(UncheckedTypes), arguments(a: AnyType, b: AnyType, c: AnyType), results(result: AnyType), availability(extensions(SPV_NV_cooperative_matrix), capabilities(CooperativeMatrixNV)))]
    pub struct CooperativeMatrixMulAddNV;
    /// `OpCooperativeMatrixLengthNV`.
    #[op(prefix = "spirv.NV", opcode = 5362, traits(UncheckedTypes), arguments(ty: Type), results(result: AnyType), availability(extensions(SPV_NV_cooperative_matrix), capabilities(CooperativeMatrixNV)))]
    pub struct CooperativeMatrixLengthNV;
    /// `OpCooperativeMatrixGetCoordinateEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5363, traits(UncheckedTypes), arguments(matrix: AnyType, index: AnyType), results(result: AnyType), availability(min_version = None, capabilities(CooperativeMatrixGetCoordinateEXT)))]
    pub struct CooperativeMatrixGetCoordinateEXT;
    /// `OpBeginInvocationInterlockEXT`.
    #[op(
        prefix = "spirv.EXT",
        opcode = 5364,
        traits(UncheckedTypes),
        availability(
            extensions(SPV_EXT_fragment_shader_interlock),
            capabilities(
                FragmentShaderSampleInterlockEXT,
                FragmentShaderPixelInterlockEXT,
                FragmentShaderShadingRateInterlockEXT
            )
        )
    )]
    pub struct BeginInvocationInterlockEXT;
    /// `OpEndInvocationInterlockEXT`.
    #[op(
        prefix = "spirv.EXT",
        opcode = 5365,
        traits(UncheckedTypes),
        availability(
            extensions(SPV_EXT_fragment_shader_interlock),
            capabilities(
                FragmentShaderSampleInterlockEXT,
                FragmentShaderPixelInterlockEXT,
                FragmentShaderShadingRateInterlockEXT
            )
        )
    )]
    pub struct EndInvocationInterlockEXT;
    /// `OpCooperativeMatrixReduceEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5366, traits(UncheckedTypes), arguments(matrix: AnyType, reduce: CooperativeMatrixReduce, combine_func: AnyType), results(result: AnyType), availability(min_version = None, capabilities(CooperativeMatrixReductionsEXT)))]
    pub struct CooperativeMatrixReduceEXT;
    /// `OpCooperativeMatrixLoadTensorNV`.
    #[op(prefix = "spirv.NV", opcode = 5367, traits(UncheckedTypes), arguments(pointer: AnyType, object: AnyType, tensor_layout: AnyType, memory_operand: MemoryAccess, tensor_addressing_operands: TensorAddressingOperands), results(result: AnyType), availability(min_version = None, capabilities(CooperativeMatrixTensorAddressingNV)))]
    pub struct CooperativeMatrixLoadTensorNV;
    /// `OpCooperativeMatrixStoreTensorNV`.
    #[op(prefix = "spirv.NV", opcode = 5368, traits(UncheckedTypes), arguments(pointer: AnyType, object: AnyType, tensor_layout: AnyType, memory_operand: MemoryAccess, tensor_addressing_operands: TensorAddressingOperands), availability(min_version = None, capabilities(CooperativeMatrixTensorAddressingNV)))]
    pub struct CooperativeMatrixStoreTensorNV;
    /// `OpCooperativeMatrixPerElementOpEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5369, traits(UncheckedTypes), arguments(matrix: AnyType, func: AnyType, operands: Variadic<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(CooperativeMatrixPerElementOperationsEXT)))]
    pub struct CooperativeMatrixPerElementOpEXT;
    /// `OpCreateTensorLayoutNV`.
    #[op(prefix = "spirv.NV", opcode = 5372, traits(UncheckedTypes), results(result: AnyType), availability(min_version = None, capabilities(TensorAddressingNV)))]
    pub struct CreateTensorLayoutNV;
    /// `OpTensorLayoutSetDimensionNV`.
    #[op(prefix = "spirv.NV", opcode = 5373, traits(UncheckedTypes), arguments(tensor_layout: AnyType, dim: Variadic<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(TensorAddressingNV)))]
    pub struct TensorLayoutSetDimensionNV;
    /// `OpTensorLayoutSetStrideNV`.
    #[op(prefix = "spirv.NV", opcode = 5374, traits(UncheckedTypes), arguments(tensor_layout: AnyType, stride: Variadic<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(TensorAddressingNV)))]
    pub struct TensorLayoutSetStrideNV;
    /// `OpTensorLayoutSliceNV`.
    #[op(prefix = "spirv.NV", opcode = 5375, traits(UncheckedTypes), arguments(tensor_layout: AnyType, operands: Variadic<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(TensorAddressingNV)))]
    pub struct TensorLayoutSliceNV;
    /// `OpTensorLayoutSetClampValueNV`.
    #[op(prefix = "spirv.NV", opcode = 5376, traits(UncheckedTypes), arguments(tensor_layout: AnyType, value: AnyType), results(result: AnyType), availability(min_version = None, capabilities(TensorAddressingNV)))]
    pub struct TensorLayoutSetClampValueNV;
    /// `OpCreateTensorViewNV`.
    #[op(prefix = "spirv.NV", opcode = 5377, traits(UncheckedTypes), results(result: AnyType), availability(min_version = None, capabilities(TensorAddressingNV)))]
    pub struct CreateTensorViewNV;
    /// `OpTensorViewSetDimensionNV`.
    #[op(prefix = "spirv.NV", opcode = 5378, traits(UncheckedTypes), arguments(tensor_view: AnyType, dim: Variadic<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(TensorAddressingNV)))]
    pub struct TensorViewSetDimensionNV;
    /// `OpTensorViewSetStrideNV`.
    #[op(prefix = "spirv.NV", opcode = 5379, traits(UncheckedTypes), arguments(tensor_view: AnyType, stride: Variadic<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(TensorAddressingNV)))]
    pub struct TensorViewSetStrideNV;
    /// `OpDemoteToHelperInvocation`.
    #[op(prefix = "spirv", opcode = 5380, traits(UncheckedTypes), availability(min_version = V1_6, capabilities(DemoteToHelperInvocation)))]
    pub struct DemoteToHelperInvocation;
    /// `OpIsHelperInvocationEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5381, traits(UncheckedTypes), results(result: AnyType), availability(extensions(SPV_EXT_demote_to_helper_invocation), capabilities(DemoteToHelperInvocation)))]
    pub struct IsHelperInvocationEXT;
    /// `OpTensorViewSetClipNV`.
    #[op(prefix = "spirv.NV", opcode = 5382, traits(UncheckedTypes), arguments(tensor_view: AnyType, clip_row_offset: AnyType, clip_row_span: AnyType, clip_col_offset: AnyType, clip_col_span: AnyType), results(result: AnyType), availability(min_version = None, capabilities(TensorAddressingNV)))]
    pub struct TensorViewSetClipNV;
    /// `OpTensorLayoutSetBlockSizeNV`.
    #[op(prefix = "spirv.NV", opcode = 5384, traits(UncheckedTypes), arguments(tensor_layout: AnyType, block_size: Variadic<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(TensorAddressingNV)))]
    pub struct TensorLayoutSetBlockSizeNV;
    /// `OpCooperativeMatrixTransposeNV`.
    #[op(prefix = "spirv.NV", opcode = 5390, traits(UncheckedTypes), arguments(matrix: AnyType), results(result: AnyType), availability(min_version = None, capabilities(CooperativeMatrixConversionsNV)))]
    pub struct CooperativeMatrixTransposeNV;
    /// `OpConvertUToImageNV`.
    #[op(prefix = "spirv.NV", opcode = 5391, traits(UncheckedTypes), arguments(operand: AnyType), results(result: AnyType), availability(min_version = None, capabilities(BindlessTextureNV)))]
    pub struct ConvertUToImageNV;
    /// `OpConvertUToSamplerNV`.
    #[op(prefix = "spirv.NV", opcode = 5392, traits(UncheckedTypes), arguments(operand: AnyType), results(result: AnyType), availability(min_version = None, capabilities(BindlessTextureNV)))]
    pub struct ConvertUToSamplerNV;
    /// `OpConvertImageToUNV`.
    #[op(prefix = "spirv.NV", opcode = 5393, traits(UncheckedTypes), arguments(operand: AnyType), results(result: AnyType), availability(min_version = None, capabilities(BindlessTextureNV)))]
    pub struct ConvertImageToUNV;
    /// `OpConvertSamplerToUNV`.
    #[op(prefix = "spirv.NV", opcode = 5394, traits(UncheckedTypes), arguments(operand: AnyType), results(result: AnyType), availability(min_version = None, capabilities(BindlessTextureNV)))]
    pub struct ConvertSamplerToUNV;
    /// `OpConvertUToSampledImageNV`.
    #[op(prefix = "spirv.NV", opcode = 5395, traits(UncheckedTypes), arguments(operand: AnyType), results(result: AnyType), availability(min_version = None, capabilities(BindlessTextureNV)))]
    pub struct ConvertUToSampledImageNV;
    /// `OpConvertSampledImageToUNV`.
    #[op(prefix = "spirv.NV", opcode = 5396, traits(UncheckedTypes), arguments(operand: AnyType), results(result: AnyType), availability(min_version = None, capabilities(BindlessTextureNV)))]
    pub struct ConvertSampledImageToUNV;
    /// `OpRawAccessChainNV`.
    #[op(prefix = "spirv.NV", opcode = 5398, traits(UncheckedTypes), arguments(base: AnyType, byte_stride: AnyType, element_index: AnyType, byte_offset: AnyType, raw_access_chain_operands: Optional<RawAccessChainOperands>), results(result: AnyType), availability(min_version = None, capabilities(RawAccessChainsNV)))]
    pub struct RawAccessChainNV;
    /// `OpRayQueryGetIntersectionSpherePositionNV`.
    #[op(prefix = "spirv.NV", opcode = 5427, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(min_version = None, capabilities(RayTracingSpheresGeometryNV)))]
    pub struct RayQueryGetIntersectionSpherePositionNV;
    /// `OpRayQueryGetIntersectionSphereRadiusNV`.
    #[op(prefix = "spirv.NV", opcode = 5428, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(min_version = None, capabilities(RayTracingSpheresGeometryNV)))]
    pub struct RayQueryGetIntersectionSphereRadiusNV;
    /// `OpRayQueryGetIntersectionLSSPositionsNV`.
    #[op(prefix = "spirv.NV", opcode = 5429, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(min_version = None, capabilities(RayTracingLinearSweptSpheresGeometryNV)))]
    pub struct RayQueryGetIntersectionLSSPositionsNV;
    /// `OpRayQueryGetIntersectionLSSRadiiNV`.
    #[op(prefix = "spirv.NV", opcode = 5430, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(min_version = None, capabilities(RayTracingLinearSweptSpheresGeometryNV)))]
    pub struct RayQueryGetIntersectionLSSRadiiNV;
    /// `OpRayQueryGetIntersectionLSSHitValueNV`.
    #[op(prefix = "spirv.NV", opcode = 5431, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(min_version = None, capabilities(RayTracingLinearSweptSpheresGeometryNV)))]
    pub struct RayQueryGetIntersectionLSSHitValueNV;
    /// `OpHitObjectGetSpherePositionNV`.
    #[op(prefix = "spirv.NV", opcode = 5432, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(RayTracingSpheresGeometryNV)))]
    pub struct HitObjectGetSpherePositionNV;
    /// `OpHitObjectGetSphereRadiusNV`.
    #[op(prefix = "spirv.NV", opcode = 5433, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(RayTracingSpheresGeometryNV)))]
    pub struct HitObjectGetSphereRadiusNV;
    /// `OpHitObjectGetLSSPositionsNV`.
    #[op(prefix = "spirv.NV", opcode = 5434, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(RayTracingLinearSweptSpheresGeometryNV)))]
    pub struct HitObjectGetLSSPositionsNV;
    /// `OpHitObjectGetLSSRadiiNV`.
    #[op(prefix = "spirv.NV", opcode = 5435, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(RayTracingLinearSweptSpheresGeometryNV)))]
    pub struct HitObjectGetLSSRadiiNV;
    /// `OpHitObjectIsSphereHitNV`.
    #[op(prefix = "spirv.NV", opcode = 5436, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(RayTracingSpheresGeometryNV)))]
    pub struct HitObjectIsSphereHitNV;
    /// `OpHitObjectIsLSSHitNV`.
    #[op(prefix = "spirv.NV", opcode = 5437, traits(UncheckedTypes), arguments(hit_object: AnyType), results(result: AnyType), availability(min_version = None, capabilities(RayTracingLinearSweptSpheresGeometryNV)))]
    pub struct HitObjectIsLSSHitNV;
    /// `OpRayQueryIsSphereHitNV`.
    #[op(prefix = "spirv.NV", opcode = 5438, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(min_version = None, capabilities(RayTracingSpheresGeometryNV)))]
    pub struct RayQueryIsSphereHitNV;
    /// `OpRayQueryIsLSSHitNV`.
    #[op(prefix = "spirv.NV", opcode = 5439, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(min_version = None, capabilities(RayTracingLinearSweptSpheresGeometryNV)))]
    pub struct RayQueryIsLSSHitNV;
    /// `OpSubgroupShuffleINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5571, traits(UncheckedTypes), arguments(data: AnyType, invocation_id: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupShuffleINTEL)))]
    pub struct SubgroupShuffleINTEL;
    /// `OpSubgroupShuffleDownINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5572, traits(UncheckedTypes), arguments(current: AnyType, next: AnyType, delta: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupShuffleINTEL)))]
    pub struct SubgroupShuffleDownINTEL;
    /// `OpSubgroupShuffleUpINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5573, traits(UncheckedTypes), arguments(previous: AnyType, current: AnyType, delta: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupShuffleINTEL)))]
    pub struct SubgroupShuffleUpINTEL;
    /// `OpSubgroupShuffleXorINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5574, traits(UncheckedTypes), arguments(data: AnyType, value: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupShuffleINTEL)))]
    pub struct SubgroupShuffleXorINTEL;
    /// `OpSubgroupBlockReadINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5575, traits(UncheckedTypes), arguments(ptr: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupBufferBlockIOINTEL)))]
    pub struct SubgroupBlockReadINTEL;
    /// `OpSubgroupBlockWriteINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5576, traits(UncheckedTypes), arguments(ptr: AnyType, data: AnyType), availability(min_version = None, capabilities(SubgroupBufferBlockIOINTEL)))]
    pub struct SubgroupBlockWriteINTEL;
    /// `OpSubgroupImageBlockReadINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5577, traits(UncheckedTypes), arguments(image: AnyType, coordinate: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupImageBlockIOINTEL)))]
    pub struct SubgroupImageBlockReadINTEL;
    /// `OpSubgroupImageBlockWriteINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5578, traits(UncheckedTypes), arguments(image: AnyType, coordinate: AnyType, data: AnyType), availability(min_version = None, capabilities(SubgroupImageBlockIOINTEL)))]
    pub struct SubgroupImageBlockWriteINTEL;
    /// `OpSubgroupImageMediaBlockReadINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5580, traits(UncheckedTypes), arguments(image: AnyType, coordinate: AnyType, width: AnyType, height: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupImageMediaBlockIOINTEL)))]
    pub struct SubgroupImageMediaBlockReadINTEL;
    /// `OpSubgroupImageMediaBlockWriteINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5581, traits(UncheckedTypes), arguments(image: AnyType, coordinate: AnyType, width: AnyType, height: AnyType, data: AnyType), availability(min_version = None, capabilities(SubgroupImageMediaBlockIOINTEL)))]
    pub struct SubgroupImageMediaBlockWriteINTEL;
    /// `OpUCountLeadingZerosINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5585, traits(UncheckedTypes), arguments(operand: AnyType), results(result: AnyType), availability(min_version = None, capabilities(IntegerFunctions2INTEL)))]
    pub struct UCountLeadingZerosINTEL;
    /// `OpUCountTrailingZerosINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5586, traits(UncheckedTypes), arguments(operand: AnyType), results(result: AnyType), availability(min_version = None, capabilities(IntegerFunctions2INTEL)))]
    pub struct UCountTrailingZerosINTEL;
    /// `OpAbsISubINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5587, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType), availability(min_version = None, capabilities(IntegerFunctions2INTEL)))]
    pub struct AbsISubINTEL;
    /// `OpAbsUSubINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5588, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType), availability(min_version = None, capabilities(IntegerFunctions2INTEL)))]
    pub struct AbsUSubINTEL;
    /// `OpIAddSatINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5589, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType), availability(min_version = None, capabilities(IntegerFunctions2INTEL)))]
    pub struct IAddSatINTEL;
    /// `OpUAddSatINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5590, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType), availability(min_version = None, capabilities(IntegerFunctions2INTEL)))]
    pub struct UAddSatINTEL;
    /// `OpIAverageINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5591, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType), availability(min_version = None, capabilities(IntegerFunctions2INTEL)))]
    pub struct IAverageINTEL;
    /// `OpUAverageINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5592, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType), availability(min_version = None, capabilities(IntegerFunctions2INTEL)))]
    pub struct UAverageINTEL;
    /// `OpIAverageRoundedINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5593, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType), availability(min_version = None, capabilities(IntegerFunctions2INTEL)))]
    pub struct IAverageRoundedINTEL;
    /// `OpUAverageRoundedINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5594, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType), availability(min_version = None, capabilities(IntegerFunctions2INTEL)))]
    pub struct UAverageRoundedINTEL;
    /// `OpISubSatINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5595, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType), availability(min_version = None, capabilities(IntegerFunctions2INTEL)))]
    pub struct ISubSatINTEL;
    /// `OpUSubSatINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5596, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType), availability(min_version = None, capabilities(IntegerFunctions2INTEL)))]
    pub struct USubSatINTEL;
    /// `OpIMul32x16INTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5597, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType), availability(min_version = None, capabilities(IntegerFunctions2INTEL)))]
    pub struct IMul32x16INTEL;
    /// `OpUMul32x16INTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5598, traits(UncheckedTypes), arguments(operand1: AnyType, operand2: AnyType), results(result: AnyType), availability(min_version = None, capabilities(IntegerFunctions2INTEL)))]
    pub struct UMul32x16INTEL;
    /// `OpFunctionPointerCallINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5601, traits(UncheckedTypes), arguments(operand1: Variadic<AnyType>), results(result: AnyType), availability(extensions(SPV_INTEL_function_pointers), capabilities(FunctionPointersINTEL)))]
    pub struct FunctionPointerCallINTEL;
    /// `OpAsmCallINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5611, traits(UncheckedTypes), arguments(asm: AnyType, argument: Variadic<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(AsmINTEL)))]
    pub struct AsmCallINTEL;
    /// `OpAtomicFMinEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5614, traits(UncheckedTypes), arguments(pointer: AnyType, memory: ById<Scope>, semantics: ById<MemorySemantics>, value: AnyType), results(result: AnyType), availability(min_version = None, capabilities(AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT, AtomicFloat16VectorNV)))]
    pub struct AtomicFMinEXT;
    /// `OpAtomicFMaxEXT`.
    #[op(prefix = "spirv.EXT", opcode = 5615, traits(UncheckedTypes), arguments(pointer: AnyType, memory: ById<Scope>, semantics: ById<MemorySemantics>, value: AnyType), results(result: AnyType), availability(min_version = None, capabilities(AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT, AtomicFloat16VectorNV)))]
    pub struct AtomicFMaxEXT;
    /// `OpVmeImageINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5699, traits(UncheckedTypes), arguments(image_type: AnyType, sampler: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct VmeImageINTEL;
    /// `OpSubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5713, traits(UncheckedTypes), arguments(slice_type: AnyType, qp: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL;
    /// `OpSubgroupAvcMceSetInterBaseMultiReferencePenaltyINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5714, traits(UncheckedTypes), arguments(reference_base_penalty: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceSetInterBaseMultiReferencePenaltyINTEL;
    /// `OpSubgroupAvcMceGetDefaultInterShapePenaltyINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5715, traits(UncheckedTypes), arguments(slice_type: AnyType, qp: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceGetDefaultInterShapePenaltyINTEL;
    /// `OpSubgroupAvcMceSetInterShapePenaltyINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5716, traits(UncheckedTypes), arguments(packed_shape_penalty: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceSetInterShapePenaltyINTEL;
    /// `OpSubgroupAvcMceGetDefaultInterDirectionPenaltyINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5717, traits(UncheckedTypes), arguments(slice_type: AnyType, qp: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceGetDefaultInterDirectionPenaltyINTEL;
    /// `OpSubgroupAvcMceSetInterDirectionPenaltyINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5718, traits(UncheckedTypes), arguments(direction_cost: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceSetInterDirectionPenaltyINTEL;
    /// `OpSubgroupAvcMceGetDefaultIntraLumaShapePenaltyINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5719, traits(UncheckedTypes), arguments(slice_type: AnyType, qp: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL)))]
    pub struct SubgroupAvcMceGetDefaultIntraLumaShapePenaltyINTEL;
    /// `OpSubgroupAvcMceGetDefaultInterMotionVectorCostTableINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5720, traits(UncheckedTypes), arguments(slice_type: AnyType, qp: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceGetDefaultInterMotionVectorCostTableINTEL;
    /// `OpSubgroupAvcMceGetDefaultHighPenaltyCostTableINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5721, traits(UncheckedTypes), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceGetDefaultHighPenaltyCostTableINTEL;
    /// `OpSubgroupAvcMceGetDefaultMediumPenaltyCostTableINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5722, traits(UncheckedTypes), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceGetDefaultMediumPenaltyCostTableINTEL;
    /// `OpSubgroupAvcMceGetDefaultLowPenaltyCostTableINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5723, traits(UncheckedTypes), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceGetDefaultLowPenaltyCostTableINTEL;
    /// `OpSubgroupAvcMceSetMotionVectorCostFunctionINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5724, traits(UncheckedTypes), arguments(packed_cost_center_delta: AnyType, packed_cost_table: AnyType, cost_precision: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceSetMotionVectorCostFunctionINTEL;
    /// `OpSubgroupAvcMceGetDefaultIntraLumaModePenaltyINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5725, traits(UncheckedTypes), arguments(slice_type: AnyType, qp: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL)))]
    pub struct SubgroupAvcMceGetDefaultIntraLumaModePenaltyINTEL;
    /// `OpSubgroupAvcMceGetDefaultNonDcLumaIntraPenaltyINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5726, traits(UncheckedTypes), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL)))]
    pub struct SubgroupAvcMceGetDefaultNonDcLumaIntraPenaltyINTEL;
    /// `OpSubgroupAvcMceGetDefaultIntraChromaModeBasePenaltyINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5727, traits(UncheckedTypes), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationChromaINTEL)))]
    pub struct SubgroupAvcMceGetDefaultIntraChromaModeBasePenaltyINTEL;
    /// `OpSubgroupAvcMceSetAcOnlyHaarINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5728, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceSetAcOnlyHaarINTEL;
    /// `OpSubgroupAvcMceSetSourceInterlacedFieldPolarityINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5729, traits(UncheckedTypes), arguments(source_field_polarity: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceSetSourceInterlacedFieldPolarityINTEL;
    /// `OpSubgroupAvcMceSetSingleReferenceInterlacedFieldPolarityINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5730, traits(UncheckedTypes), arguments(reference_field_polarity: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceSetSingleReferenceInterlacedFieldPolarityINTEL;
    /// `OpSubgroupAvcMceSetDualReferenceInterlacedFieldPolaritiesINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5731, traits(UncheckedTypes), arguments(forward_reference_field_polarity: AnyType, backward_reference_field_polarity: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceSetDualReferenceInterlacedFieldPolaritiesINTEL;
    /// `OpSubgroupAvcMceConvertToImePayloadINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5732, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceConvertToImePayloadINTEL;
    /// `OpSubgroupAvcMceConvertToImeResultINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5733, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceConvertToImeResultINTEL;
    /// `OpSubgroupAvcMceConvertToRefPayloadINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5734, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceConvertToRefPayloadINTEL;
    /// `OpSubgroupAvcMceConvertToRefResultINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5735, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceConvertToRefResultINTEL;
    /// `OpSubgroupAvcMceConvertToSicPayloadINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5736, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceConvertToSicPayloadINTEL;
    /// `OpSubgroupAvcMceConvertToSicResultINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5737, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceConvertToSicResultINTEL;
    /// `OpSubgroupAvcMceGetMotionVectorsINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5738, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceGetMotionVectorsINTEL;
    /// `OpSubgroupAvcMceGetInterDistortionsINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5739, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceGetInterDistortionsINTEL;
    /// `OpSubgroupAvcMceGetBestInterDistortionsINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5740, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceGetBestInterDistortionsINTEL;
    /// `OpSubgroupAvcMceGetInterMajorShapeINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5741, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceGetInterMajorShapeINTEL;
    /// `OpSubgroupAvcMceGetInterMinorShapeINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5742, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceGetInterMinorShapeINTEL;
    /// `OpSubgroupAvcMceGetInterDirectionsINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5743, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceGetInterDirectionsINTEL;
    /// `OpSubgroupAvcMceGetInterMotionVectorCountINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5744, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceGetInterMotionVectorCountINTEL;
    /// `OpSubgroupAvcMceGetInterReferenceIdsINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5745, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceGetInterReferenceIdsINTEL;
    /// `OpSubgroupAvcMceGetInterReferenceInterlacedFieldPolaritiesINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5746, traits(UncheckedTypes), arguments(packed_reference_ids: AnyType, packed_reference_parameter_field_polarities: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcMceGetInterReferenceInterlacedFieldPolaritiesINTEL;
    /// `OpSubgroupAvcImeInitializeINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5747, traits(UncheckedTypes), arguments(src_coord: AnyType, partition_mask: AnyType, sad_adjustment: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeInitializeINTEL;
    /// `OpSubgroupAvcImeSetSingleReferenceINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5748, traits(UncheckedTypes), arguments(ref_offset: AnyType, search_window_config: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeSetSingleReferenceINTEL;
    /// `OpSubgroupAvcImeSetDualReferenceINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5749, traits(UncheckedTypes), arguments(fwd_ref_offset: AnyType, bwd_ref_offset: AnyType, search_window_config: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeSetDualReferenceINTEL;
    /// `OpSubgroupAvcImeRefWindowSizeINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5750, traits(UncheckedTypes), arguments(search_window_config: AnyType, dual_ref: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeRefWindowSizeINTEL;
    /// `OpSubgroupAvcImeAdjustRefOffsetINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5751, traits(UncheckedTypes), arguments(ref_offset: AnyType, src_coord: AnyType, ref_window_size: AnyType, image_size: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeAdjustRefOffsetINTEL;
    /// `OpSubgroupAvcImeConvertToMcePayloadINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5752, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeConvertToMcePayloadINTEL;
    /// `OpSubgroupAvcImeSetMaxMotionVectorCountINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5753, traits(UncheckedTypes), arguments(max_motion_vector_count: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeSetMaxMotionVectorCountINTEL;
    /// `OpSubgroupAvcImeSetUnidirectionalMixDisableINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5754, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeSetUnidirectionalMixDisableINTEL;
    /// `OpSubgroupAvcImeSetEarlySearchTerminationThresholdINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5755, traits(UncheckedTypes), arguments(threshold: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeSetEarlySearchTerminationThresholdINTEL;
    /// `OpSubgroupAvcImeSetWeightedSadINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5756, traits(UncheckedTypes), arguments(packed_sad_weights: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeSetWeightedSadINTEL;
    /// `OpSubgroupAvcImeEvaluateWithSingleReferenceINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5757, traits(UncheckedTypes), arguments(src_image: AnyType, ref_image: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeEvaluateWithSingleReferenceINTEL;
    /// `OpSubgroupAvcImeEvaluateWithDualReferenceINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5758, traits(UncheckedTypes), arguments(src_image: AnyType, fwd_ref_image: AnyType, bwd_ref_image: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeEvaluateWithDualReferenceINTEL;
    /// `OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5759, traits(UncheckedTypes), arguments(src_image: AnyType, ref_image: AnyType, payload: AnyType, streamin_components: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeEvaluateWithSingleReferenceStreaminINTEL;
    /// `OpSubgroupAvcImeEvaluateWithDualReferenceStreaminINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5760, traits(UncheckedTypes), arguments(src_image: AnyType, fwd_ref_image: AnyType, bwd_ref_image: AnyType, payload: AnyType, streamin_components: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeEvaluateWithDualReferenceStreaminINTEL;
    /// `OpSubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5761, traits(UncheckedTypes), arguments(src_image: AnyType, ref_image: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTEL;
    /// `OpSubgroupAvcImeEvaluateWithDualReferenceStreamoutINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5762, traits(UncheckedTypes), arguments(src_image: AnyType, fwd_ref_image: AnyType, bwd_ref_image: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeEvaluateWithDualReferenceStreamoutINTEL;
    /// `OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminoutINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5763, traits(UncheckedTypes), arguments(src_image: AnyType, ref_image: AnyType, payload: AnyType, streamin_components: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeEvaluateWithSingleReferenceStreaminoutINTEL;
    /// `OpSubgroupAvcImeEvaluateWithDualReferenceStreaminoutINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5764, traits(UncheckedTypes), arguments(src_image: AnyType, fwd_ref_image: AnyType, bwd_ref_image: AnyType, payload: AnyType, streamin_components: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeEvaluateWithDualReferenceStreaminoutINTEL;
    /// `OpSubgroupAvcImeConvertToMceResultINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5765, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeConvertToMceResultINTEL;
    /// `OpSubgroupAvcImeGetSingleReferenceStreaminINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5766, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeGetSingleReferenceStreaminINTEL;
    /// `OpSubgroupAvcImeGetDualReferenceStreaminINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5767, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeGetDualReferenceStreaminINTEL;
    /// `OpSubgroupAvcImeStripSingleReferenceStreamoutINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5768, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeStripSingleReferenceStreamoutINTEL;
    /// `OpSubgroupAvcImeStripDualReferenceStreamoutINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5769, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeStripDualReferenceStreamoutINTEL;
    /// `OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeMotionVectorsINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5770, traits(UncheckedTypes), arguments(payload: AnyType, major_shape: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeMotionVectorsINTEL;
    /// `OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5771, traits(UncheckedTypes), arguments(payload: AnyType, major_shape: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTEL;
    /// `OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeReferenceIdsINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5772, traits(UncheckedTypes), arguments(payload: AnyType, major_shape: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeReferenceIdsINTEL;
    /// `OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5773, traits(UncheckedTypes), arguments(payload: AnyType, major_shape: AnyType, direction: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL;
    /// `OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeDistortionsINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5774, traits(UncheckedTypes), arguments(payload: AnyType, major_shape: AnyType, direction: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeGetStreamoutDualReferenceMajorShapeDistortionsINTEL;
    /// `OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeReferenceIdsINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5775, traits(UncheckedTypes), arguments(payload: AnyType, major_shape: AnyType, direction: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeGetStreamoutDualReferenceMajorShapeReferenceIdsINTEL;
    /// `OpSubgroupAvcImeGetBorderReachedINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5776, traits(UncheckedTypes), arguments(image_select: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeGetBorderReachedINTEL;
    /// `OpSubgroupAvcImeGetTruncatedSearchIndicationINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5777, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeGetTruncatedSearchIndicationINTEL;
    /// `OpSubgroupAvcImeGetUnidirectionalEarlySearchTerminationINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5778, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeGetUnidirectionalEarlySearchTerminationINTEL;
    /// `OpSubgroupAvcImeGetWeightingPatternMinimumMotionVectorINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5779, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeGetWeightingPatternMinimumMotionVectorINTEL;
    /// `OpSubgroupAvcImeGetWeightingPatternMinimumDistortionINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5780, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcImeGetWeightingPatternMinimumDistortionINTEL;
    /// `OpSubgroupAvcFmeInitializeINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5781, traits(UncheckedTypes), arguments(src_coord: AnyType, motion_vectors: AnyType, major_shapes: AnyType, minor_shapes: AnyType, direction: AnyType, pixel_resolution: AnyType, sad_adjustment: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcFmeInitializeINTEL;
    /// `OpSubgroupAvcBmeInitializeINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5782, traits(UncheckedTypes), arguments(src_coord: AnyType, motion_vectors: AnyType, major_shapes: AnyType, minor_shapes: AnyType, direction: AnyType, pixel_resolution: AnyType, bidirectional_weight: AnyType, sad_adjustment: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcBmeInitializeINTEL;
    /// `OpSubgroupAvcRefConvertToMcePayloadINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5783, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcRefConvertToMcePayloadINTEL;
    /// `OpSubgroupAvcRefSetBidirectionalMixDisableINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5784, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcRefSetBidirectionalMixDisableINTEL;
    /// `OpSubgroupAvcRefSetBilinearFilterEnableINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5785, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcRefSetBilinearFilterEnableINTEL;
    /// `OpSubgroupAvcRefEvaluateWithSingleReferenceINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5786, traits(UncheckedTypes), arguments(src_image: AnyType, ref_image: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcRefEvaluateWithSingleReferenceINTEL;
    /// `OpSubgroupAvcRefEvaluateWithDualReferenceINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5787, traits(UncheckedTypes), arguments(src_image: AnyType, fwd_ref_image: AnyType, bwd_ref_image: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcRefEvaluateWithDualReferenceINTEL;
    /// `OpSubgroupAvcRefEvaluateWithMultiReferenceINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5788, traits(UncheckedTypes), arguments(src_image: AnyType, packed_reference_ids: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcRefEvaluateWithMultiReferenceINTEL;
    /// `OpSubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5789, traits(UncheckedTypes), arguments(src_image: AnyType, packed_reference_ids: AnyType, packed_reference_field_polarities: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL;
    /// `OpSubgroupAvcRefConvertToMceResultINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5790, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcRefConvertToMceResultINTEL;
    /// `OpSubgroupAvcSicInitializeINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5791, traits(UncheckedTypes), arguments(src_coord: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcSicInitializeINTEL;
    /// `OpSubgroupAvcSicConfigureSkcINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5792, traits(UncheckedTypes), arguments(skip_block_partition_type: AnyType, skip_motion_vector_mask: AnyType, motion_vectors: AnyType, bidirectional_weight: AnyType, sad_adjustment: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcSicConfigureSkcINTEL;
    /// `OpSubgroupAvcSicConfigureIpeLumaINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5793, traits(UncheckedTypes), arguments(luma_intra_partition_mask: AnyType, intra_neighbour_availabilty: AnyType, left_edge_luma_pixels: AnyType, upper_left_corner_luma_pixel: AnyType, upper_edge_luma_pixels: AnyType, upper_right_edge_luma_pixels: AnyType, sad_adjustment: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL)))]
    pub struct SubgroupAvcSicConfigureIpeLumaINTEL;
    /// `OpSubgroupAvcSicConfigureIpeLumaChromaINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5794, traits(UncheckedTypes), arguments(luma_intra_partition_mask: AnyType, intra_neighbour_availabilty: AnyType, left_edge_luma_pixels: AnyType, upper_left_corner_luma_pixel: AnyType, upper_edge_luma_pixels: AnyType, upper_right_edge_luma_pixels: AnyType, left_edge_chroma_pixels: AnyType, upper_left_corner_chroma_pixel: AnyType, upper_edge_chroma_pixels: AnyType, sad_adjustment: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationChromaINTEL)))]
    pub struct SubgroupAvcSicConfigureIpeLumaChromaINTEL;
    /// `OpSubgroupAvcSicGetMotionVectorMaskINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5795, traits(UncheckedTypes), arguments(skip_block_partition_type: AnyType, direction: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcSicGetMotionVectorMaskINTEL;
    /// `OpSubgroupAvcSicConvertToMcePayloadINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5796, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcSicConvertToMcePayloadINTEL;
    /// `OpSubgroupAvcSicSetIntraLumaShapePenaltyINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5797, traits(UncheckedTypes), arguments(packed_shape_penalty: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcSicSetIntraLumaShapePenaltyINTEL;
    /// `OpSubgroupAvcSicSetIntraLumaModeCostFunctionINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5798, traits(UncheckedTypes), arguments(luma_mode_penalty: AnyType, luma_packed_neighbor_modes: AnyType, luma_packed_non_dc_penalty: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL)))]
    pub struct SubgroupAvcSicSetIntraLumaModeCostFunctionINTEL;
    /// `OpSubgroupAvcSicSetIntraChromaModeCostFunctionINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5799, traits(UncheckedTypes), arguments(chroma_mode_base_penalty: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationChromaINTEL)))]
    pub struct SubgroupAvcSicSetIntraChromaModeCostFunctionINTEL;
    /// `OpSubgroupAvcSicSetBilinearFilterEnableINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5800, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcSicSetBilinearFilterEnableINTEL;
    /// `OpSubgroupAvcSicSetSkcForwardTransformEnableINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5801, traits(UncheckedTypes), arguments(packed_sad_coefficients: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcSicSetSkcForwardTransformEnableINTEL;
    /// `OpSubgroupAvcSicSetBlockBasedRawSkipSadINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5802, traits(UncheckedTypes), arguments(block_based_skip_type: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcSicSetBlockBasedRawSkipSadINTEL;
    /// `OpSubgroupAvcSicEvaluateIpeINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5803, traits(UncheckedTypes), arguments(src_image: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL)))]
    pub struct SubgroupAvcSicEvaluateIpeINTEL;
    /// `OpSubgroupAvcSicEvaluateWithSingleReferenceINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5804, traits(UncheckedTypes), arguments(src_image: AnyType, ref_image: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcSicEvaluateWithSingleReferenceINTEL;
    /// `OpSubgroupAvcSicEvaluateWithDualReferenceINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5805, traits(UncheckedTypes), arguments(src_image: AnyType, fwd_ref_image: AnyType, bwd_ref_image: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcSicEvaluateWithDualReferenceINTEL;
    /// `OpSubgroupAvcSicEvaluateWithMultiReferenceINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5806, traits(UncheckedTypes), arguments(src_image: AnyType, packed_reference_ids: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcSicEvaluateWithMultiReferenceINTEL;
    /// `OpSubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5807, traits(UncheckedTypes), arguments(src_image: AnyType, packed_reference_ids: AnyType, packed_reference_field_polarities: AnyType, payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL;
    /// `OpSubgroupAvcSicConvertToMceResultINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5808, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcSicConvertToMceResultINTEL;
    /// `OpSubgroupAvcSicGetIpeLumaShapeINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5809, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL)))]
    pub struct SubgroupAvcSicGetIpeLumaShapeINTEL;
    /// `OpSubgroupAvcSicGetBestIpeLumaDistortionINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5810, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL)))]
    pub struct SubgroupAvcSicGetBestIpeLumaDistortionINTEL;
    /// `OpSubgroupAvcSicGetBestIpeChromaDistortionINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5811, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcSicGetBestIpeChromaDistortionINTEL;
    /// `OpSubgroupAvcSicGetPackedIpeLumaModesINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5812, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL)))]
    pub struct SubgroupAvcSicGetPackedIpeLumaModesINTEL;
    /// `OpSubgroupAvcSicGetIpeChromaModeINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5813, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationChromaINTEL)))]
    pub struct SubgroupAvcSicGetIpeChromaModeINTEL;
    /// `OpSubgroupAvcSicGetPackedSkcLumaCountThresholdINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5814, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL)))]
    pub struct SubgroupAvcSicGetPackedSkcLumaCountThresholdINTEL;
    /// `OpSubgroupAvcSicGetPackedSkcLumaSumThresholdINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5815, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL)))]
    pub struct SubgroupAvcSicGetPackedSkcLumaSumThresholdINTEL;
    /// `OpSubgroupAvcSicGetInterRawSadsINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5816, traits(UncheckedTypes), arguments(payload: AnyType), results(result: AnyType), availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)))]
    pub struct SubgroupAvcSicGetInterRawSadsINTEL;
    /// `OpVariableLengthArrayINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5818, traits(UncheckedTypes), arguments(length: AnyType), results(result: AnyType), availability(min_version = None, capabilities(VariableLengthArrayINTEL)))]
    pub struct VariableLengthArrayINTEL;
    /// `OpSaveMemoryINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5819, traits(UncheckedTypes), results(result: AnyType), availability(min_version = None, capabilities(VariableLengthArrayINTEL)))]
    pub struct SaveMemoryINTEL;
    /// `OpRestoreMemoryINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5820, traits(UncheckedTypes), arguments(ptr: AnyType), availability(min_version = None, capabilities(VariableLengthArrayINTEL)))]
    pub struct RestoreMemoryINTEL;
    /// `OpArbitraryFloatSinCosPiALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5840, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, m_result: u32, subnormal: u32, rounding: u32, rounding_accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatSinCosPiALTERA;
    /// `OpArbitraryFloatCastALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5841, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatCastALTERA;
    /// `OpArbitraryFloatCastFromIntALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5842, traits(UncheckedTypes), arguments(a: AnyType, mresult: u32, from_sign: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatCastFromIntALTERA;
    /// `OpArbitraryFloatCastToIntALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5843, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, to_sign: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatCastToIntALTERA;
    /// `OpArbitraryFloatAddALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5846, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, b: AnyType, mb: u32, m_result: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatAddALTERA;
    /// `OpArbitraryFloatSubALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5847, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, b: AnyType, mb: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatSubALTERA;
    /// `OpArbitraryFloatMulALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5848, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, b: AnyType, mb: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatMulALTERA;
    /// `OpArbitraryFloatDivALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5849, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, b: AnyType, mb: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatDivALTERA;
    /// `OpArbitraryFloatGTALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5850, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, b: AnyType, mb: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatGTALTERA;
    /// `OpArbitraryFloatGEALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5851, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, b: AnyType, mb: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatGEALTERA;
    /// `OpArbitraryFloatLTALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5852, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, b: AnyType, mb: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatLTALTERA;
    /// `OpArbitraryFloatLEALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5853, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, b: AnyType, mb: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatLEALTERA;
    /// `OpArbitraryFloatEQALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5854, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, b: AnyType, mb: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatEQALTERA;
    /// `OpArbitraryFloatRecipALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5855, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatRecipALTERA;
    /// `OpArbitraryFloatRSqrtALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5856, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatRSqrtALTERA;
    /// `OpArbitraryFloatCbrtALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5857, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatCbrtALTERA;
    /// `OpArbitraryFloatHypotALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5858, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, b: AnyType, mb: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatHypotALTERA;
    /// `OpArbitraryFloatSqrtALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5859, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatSqrtALTERA;
    /// `OpArbitraryFloatLogINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5860, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatLogINTEL;
    /// `OpArbitraryFloatLog2INTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5861, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatLog2INTEL;
    /// `OpArbitraryFloatLog10INTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5862, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatLog10INTEL;
    /// `OpArbitraryFloatLog1pINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5863, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatLog1pINTEL;
    /// `OpArbitraryFloatExpINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5864, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatExpINTEL;
    /// `OpArbitraryFloatExp2INTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5865, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatExp2INTEL;
    /// `OpArbitraryFloatExp10INTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5866, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatExp10INTEL;
    /// `OpArbitraryFloatExpm1INTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5867, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatExpm1INTEL;
    /// `OpArbitraryFloatSinINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5868, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatSinINTEL;
    /// `OpArbitraryFloatCosINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5869, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatCosINTEL;
    /// `OpArbitraryFloatSinCosINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5870, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatSinCosINTEL;
    /// `OpArbitraryFloatSinPiINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5871, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatSinPiINTEL;
    /// `OpArbitraryFloatCosPiINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5872, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatCosPiINTEL;
    /// `OpArbitraryFloatASinINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5873, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatASinINTEL;
    /// `OpArbitraryFloatASinPiINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5874, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatASinPiINTEL;
    /// `OpArbitraryFloatACosINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5875, traits(UncheckedTypes), arguments(a: AnyType, m1: u32, mout: u32, enable_subnormals: u32, rounding_mode: u32, rounding_accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatACosINTEL;
    /// `OpArbitraryFloatACosPiINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5876, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatACosPiINTEL;
    /// `OpArbitraryFloatATanINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5877, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatATanINTEL;
    /// `OpArbitraryFloatATanPiINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5878, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatATanPiINTEL;
    /// `OpArbitraryFloatATan2INTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5879, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, b: AnyType, mb: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatATan2INTEL;
    /// `OpArbitraryFloatPowINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5880, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, b: AnyType, mb: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatPowINTEL;
    /// `OpArbitraryFloatPowRINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5881, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, b: AnyType, mb: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatPowRINTEL;
    /// `OpArbitraryFloatPowNINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5882, traits(UncheckedTypes), arguments(a: AnyType, ma: u32, b: AnyType, sign_of_b: u32, mresult: u32, subnormal: u32, rounding: u32, accuracy: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFloatingPointALTERA)))]
    pub struct ArbitraryFloatPowNINTEL;
    /// `OpLoopControlINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 5887, traits(UncheckedTypes), arguments(loop_control_parameters: Variadic<u32>), availability(extensions(SPV_INTEL_unstructured_loop_controls), capabilities(UnstructuredLoopControlsINTEL)))]
    pub struct LoopControlINTEL;
    /// `OpFixedSqrtALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5923, traits(UncheckedTypes), arguments(input: AnyType, s: u32, i: u32, result_i: u32, q: u32, o: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA)))]
    pub struct FixedSqrtALTERA;
    /// `OpFixedRecipALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5924, traits(UncheckedTypes), arguments(input: AnyType, s: u32, i: u32, result_i: u32, q: u32, o: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA)))]
    pub struct FixedRecipALTERA;
    /// `OpFixedRsqrtALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5925, traits(UncheckedTypes), arguments(input: AnyType, s: u32, i: u32, result_i: u32, q: u32, o: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA)))]
    pub struct FixedRsqrtALTERA;
    /// `OpFixedSinALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5926, traits(UncheckedTypes), arguments(input: AnyType, s: u32, i: u32, result_i: u32, q: u32, o: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA)))]
    pub struct FixedSinALTERA;
    /// `OpFixedCosALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5927, traits(UncheckedTypes), arguments(input: AnyType, s: u32, i: u32, result_i: u32, q: u32, o: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA)))]
    pub struct FixedCosALTERA;
    /// `OpFixedSinCosALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5928, traits(UncheckedTypes), arguments(input: AnyType, s: u32, i: u32, result_i: u32, q: u32, o: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA)))]
    pub struct FixedSinCosALTERA;
    /// `OpFixedSinPiALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5929, traits(UncheckedTypes), arguments(input: AnyType, s: u32, i: u32, result_i: u32, q: u32, o: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA)))]
    pub struct FixedSinPiALTERA;
    /// `OpFixedCosPiALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5930, traits(UncheckedTypes), arguments(input: AnyType, s: u32, i: u32, result_i: u32, q: u32, o: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA)))]
    pub struct FixedCosPiALTERA;
    /// `OpFixedSinCosPiALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5931, traits(UncheckedTypes), arguments(input: AnyType, s: u32, i: u32, result_i: u32, q: u32, o: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA)))]
    pub struct FixedSinCosPiALTERA;
    /// `OpFixedLogALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5932, traits(UncheckedTypes), arguments(input: AnyType, s: u32, i: u32, result_i: u32, q: u32, o: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA)))]
    pub struct FixedLogALTERA;
    /// `OpFixedExpALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5933, traits(UncheckedTypes), arguments(input: AnyType, s: u32, i: u32, result_i: u32, q: u32, o: u32), results(result: AnyType), availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA)))]
    pub struct FixedExpALTERA;
    /// `OpPtrCastToCrossWorkgroupALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5934, traits(UncheckedTypes), arguments(pointer: AnyType), results(result: AnyType), availability(min_version = None, capabilities(USMStorageClassesALTERA)))]
    pub struct PtrCastToCrossWorkgroupALTERA;
    /// `OpCrossWorkgroupCastToPtrALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5938, traits(UncheckedTypes), arguments(pointer: AnyType), results(result: AnyType), availability(min_version = None, capabilities(USMStorageClassesALTERA)))]
    pub struct CrossWorkgroupCastToPtrALTERA;
    /// `OpReadPipeBlockingALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5946, traits(UncheckedTypes), arguments(pipe: AnyType, pointer: AnyType, packet_size: AnyType, packet_alignment: AnyType), availability(min_version = None, capabilities(BlockingPipesALTERA)))]
    pub struct ReadPipeBlockingALTERA;
    /// `OpWritePipeBlockingALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5947, traits(UncheckedTypes), arguments(pipe: AnyType, pointer: AnyType, packet_size: AnyType, packet_alignment: AnyType), availability(min_version = None, capabilities(BlockingPipesALTERA)))]
    pub struct WritePipeBlockingALTERA;
    /// `OpFPGARegALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 5949, traits(UncheckedTypes), arguments(input: AnyType), results(result: AnyType), availability(min_version = None, capabilities(FPGARegALTERA)))]
    pub struct FPGARegALTERA;
    /// `OpRayQueryGetRayTMinKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6016, traits(UncheckedTypes), arguments(ray_query: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetRayTMinKHR;
    /// `OpRayQueryGetRayFlagsKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6017, traits(UncheckedTypes), arguments(ray_query: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetRayFlagsKHR;
    /// `OpRayQueryGetIntersectionTKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6018, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetIntersectionTKHR;
    /// `OpRayQueryGetIntersectionInstanceCustomIndexKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6019, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetIntersectionInstanceCustomIndexKHR;
    /// `OpRayQueryGetIntersectionInstanceIdKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6020, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetIntersectionInstanceIdKHR;
    /// `OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6021, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR;
    /// `OpRayQueryGetIntersectionGeometryIndexKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6022, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetIntersectionGeometryIndexKHR;
    /// `OpRayQueryGetIntersectionPrimitiveIndexKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6023, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetIntersectionPrimitiveIndexKHR;
    /// `OpRayQueryGetIntersectionBarycentricsKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6024, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetIntersectionBarycentricsKHR;
    /// `OpRayQueryGetIntersectionFrontFaceKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6025, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetIntersectionFrontFaceKHR;
    /// `OpRayQueryGetIntersectionCandidateAABBOpaqueKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6026, traits(UncheckedTypes), arguments(ray_query: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetIntersectionCandidateAABBOpaqueKHR;
    /// `OpRayQueryGetIntersectionObjectRayDirectionKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6027, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetIntersectionObjectRayDirectionKHR;
    /// `OpRayQueryGetIntersectionObjectRayOriginKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6028, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetIntersectionObjectRayOriginKHR;
    /// `OpRayQueryGetWorldRayDirectionKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6029, traits(UncheckedTypes), arguments(ray_query: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetWorldRayDirectionKHR;
    /// `OpRayQueryGetWorldRayOriginKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6030, traits(UncheckedTypes), arguments(ray_query: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetWorldRayOriginKHR;
    /// `OpRayQueryGetIntersectionObjectToWorldKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6031, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetIntersectionObjectToWorldKHR;
    /// `OpRayQueryGetIntersectionWorldToObjectKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6032, traits(UncheckedTypes), arguments(ray_query: AnyType, intersection: AnyType), results(result: AnyType), availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)))]
    pub struct RayQueryGetIntersectionWorldToObjectKHR;
    /// `OpAtomicFAddEXT`.
    #[op(prefix = "spirv.EXT", opcode = 6035, traits(UncheckedTypes), arguments(pointer: AnyType, memory: ById<Scope>, semantics: ById<MemorySemantics>, value: AnyType), results(result: AnyType), availability(extensions(SPV_EXT_shader_atomic_float_add), capabilities(AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT, AtomicFloat16VectorNV)))]
    pub struct AtomicFAddEXT;
    /// `OpConvertFToBF16INTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6116, traits(UncheckedTypes), arguments(float_value: AnyType), results(result: AnyType), availability(min_version = None, capabilities(BFloat16ConversionINTEL)))]
    pub struct ConvertFToBF16INTEL;
    /// `OpConvertBF16ToFINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6117, traits(UncheckedTypes), arguments(b_float16_value: AnyType), results(result: AnyType), availability(min_version = None, capabilities(BFloat16ConversionINTEL)))]
    pub struct ConvertBF16ToFINTEL;
    /// `OpControlBarrierArriveEXT`.
    #[op(prefix = "spirv.EXT", opcode = 6142, traits(UncheckedTypes), arguments(execution: ById<Scope>, memory: ById<Scope>, semantics: ById<MemorySemantics>), availability(min_version = None, capabilities(SplitBarrierEXT)))]
    pub struct ControlBarrierArriveEXT;
    /// `OpControlBarrierWaitEXT`.
    #[op(prefix = "spirv.EXT", opcode = 6143, traits(UncheckedTypes), arguments(execution: ById<Scope>, memory: ById<Scope>, semantics: ById<MemorySemantics>), availability(min_version = None, capabilities(SplitBarrierEXT)))]
    pub struct ControlBarrierWaitEXT;
    /// `OpArithmeticFenceEXT`.
    #[op(prefix = "spirv.EXT", opcode = 6145, traits(UncheckedTypes), arguments(target: AnyType), results(result: AnyType), availability(min_version = None, capabilities(ArithmeticFenceEXT)))]
    pub struct ArithmeticFenceEXT;
    /// `OpTaskSequenceCreateALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 6163, traits(UncheckedTypes), arguments(function: AnyType, pipelined: u32, use_stall_enable_clusters: u32, get_capacity: u32, async_capacity: u32), results(result: AnyType), availability(min_version = None, capabilities(TaskSequenceALTERA)))]
    pub struct TaskSequenceCreateALTERA;
    /// `OpTaskSequenceAsyncALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 6164, traits(UncheckedTypes), arguments(sequence: AnyType, arguments: Variadic<AnyType>), availability(min_version = None, capabilities(TaskSequenceALTERA)))]
    pub struct TaskSequenceAsyncALTERA;
    /// `OpTaskSequenceGetALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 6165, traits(UncheckedTypes), arguments(sequence: AnyType), results(result: AnyType), availability(min_version = None, capabilities(TaskSequenceALTERA)))]
    pub struct TaskSequenceGetALTERA;
    /// `OpTaskSequenceReleaseALTERA`.
    #[op(prefix = "spirv.ALTERA", opcode = 6166, traits(UncheckedTypes), arguments(sequence: AnyType), availability(min_version = None, capabilities(TaskSequenceALTERA)))]
    pub struct TaskSequenceReleaseALTERA;
    /// `OpSubgroupBlockPrefetchINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6221, traits(UncheckedTypes), arguments(ptr: AnyType, num_bytes: AnyType, memory_access: Optional<MemoryAccess>), availability(min_version = None, capabilities(SubgroupBufferPrefetchINTEL)))]
    pub struct SubgroupBlockPrefetchINTEL;
    /// `OpSubgroup2DBlockLoadINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6231, traits(UncheckedTypes), arguments(element_size: AnyType, block_width: AnyType, block_height: AnyType, block_count: AnyType, src_base_pointer: AnyType, memory_width: AnyType, memory_height: AnyType, memory_pitch: AnyType, coordinate: AnyType, dst_pointer: AnyType), availability(min_version = None, capabilities(Subgroup2DBlockIOINTEL)))]
    pub struct Subgroup2DBlockLoadINTEL;
    /// `OpSubgroup2DBlockLoadTransformINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6232, traits(UncheckedTypes), arguments(element_size: AnyType, block_width: AnyType, block_height: AnyType, block_count: AnyType, src_base_pointer: AnyType, memory_width: AnyType, memory_height: AnyType, memory_pitch: AnyType, coordinate: AnyType, dst_pointer: AnyType), availability(min_version = None, capabilities(Subgroup2DBlockTransformINTEL)))]
    pub struct Subgroup2DBlockLoadTransformINTEL;
    /// `OpSubgroup2DBlockLoadTransposeINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6233, traits(UncheckedTypes), arguments(element_size: AnyType, block_width: AnyType, block_height: AnyType, block_count: AnyType, src_base_pointer: AnyType, memory_width: AnyType, memory_height: AnyType, memory_pitch: AnyType, coordinate: AnyType, dst_pointer: AnyType), availability(min_version = None, capabilities(Subgroup2DBlockTransposeINTEL)))]
    pub struct Subgroup2DBlockLoadTransposeINTEL;
    /// `OpSubgroup2DBlockPrefetchINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6234, traits(UncheckedTypes), arguments(element_size: AnyType, block_width: AnyType, block_height: AnyType, block_count: AnyType, src_base_pointer: AnyType, memory_width: AnyType, memory_height: AnyType, memory_pitch: AnyType, coordinate: AnyType), availability(min_version = None, capabilities(Subgroup2DBlockIOINTEL)))]
    pub struct Subgroup2DBlockPrefetchINTEL;
    /// `OpSubgroup2DBlockStoreINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6235, traits(UncheckedTypes), arguments(element_size: AnyType, block_width: AnyType, block_height: AnyType, block_count: AnyType, src_pointer: AnyType, dst_base_pointer: AnyType, memory_width: AnyType, memory_height: AnyType, memory_pitch: AnyType, coordinate: AnyType), availability(min_version = None, capabilities(Subgroup2DBlockIOINTEL)))]
    pub struct Subgroup2DBlockStoreINTEL;
    /// `OpSubgroupMatrixMultiplyAccumulateINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6237, traits(UncheckedTypes), arguments(k_dim: AnyType, matrix_a: AnyType, matrix_b: AnyType, matrix_c: AnyType, matrix_multiply_accumulate_operands: Optional<MatrixMultiplyAccumulateOperands>), results(result: AnyType), availability(min_version = None, capabilities(SubgroupMatrixMultiplyAccumulateINTEL)))]
    pub struct SubgroupMatrixMultiplyAccumulateINTEL;
    /// `OpBitwiseFunctionINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6242, traits(UncheckedTypes), arguments(a: AnyType, b: AnyType, c: AnyType, lut_index: AnyType), results(result: AnyType), availability(min_version = None, capabilities(TernaryBitwiseFunctionINTEL)))]
    pub struct BitwiseFunctionINTEL;
    /// `OpUntypedVariableLengthArrayINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6244, traits(UncheckedTypes), arguments(element_type: Type, length: AnyType), results(result: AnyType), availability(min_version = None, capabilities(UntypedVariableLengthArrayINTEL)))]
    pub struct UntypedVariableLengthArrayINTEL;
    /// `OpConditionalCopyObjectINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6254, traits(UncheckedTypes), arguments(condition_s: Variadic<AnyType>), results(result: AnyType), availability(min_version = None, capabilities(SpecConditionalINTEL)))]
    pub struct ConditionalCopyObjectINTEL;
    /// `OpPredicatedLoadINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6258, traits(UncheckedTypes), arguments(pointer: AnyType, predicate: AnyType, default_value: AnyType, memory_access: Optional<MemoryAccess>), results(result: AnyType), availability(min_version = None, capabilities(PredicatedIOINTEL)))]
    pub struct PredicatedLoadINTEL;
    /// `OpPredicatedStoreINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6259, traits(UncheckedTypes), arguments(pointer: AnyType, object: AnyType, predicate: AnyType, memory_access: Optional<MemoryAccess>), availability(min_version = None, capabilities(PredicatedIOINTEL)))]
    pub struct PredicatedStoreINTEL;
    /// `OpGroupIMulKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6401, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(min_version = None, capabilities(GroupUniformArithmeticKHR)))]
    pub struct GroupIMulKHR;
    /// `OpGroupFMulKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6402, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(min_version = None, capabilities(GroupUniformArithmeticKHR)))]
    pub struct GroupFMulKHR;
    /// `OpGroupBitwiseAndKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6403, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(min_version = None, capabilities(GroupUniformArithmeticKHR)))]
    pub struct GroupBitwiseAndKHR;
    /// `OpGroupBitwiseOrKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6404, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(min_version = None, capabilities(GroupUniformArithmeticKHR)))]
    pub struct GroupBitwiseOrKHR;
    /// `OpGroupBitwiseXorKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6405, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(min_version = None, capabilities(GroupUniformArithmeticKHR)))]
    pub struct GroupBitwiseXorKHR;
    /// `OpGroupLogicalAndKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6406, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(min_version = None, capabilities(GroupUniformArithmeticKHR)))]
    pub struct GroupLogicalAndKHR;
    /// `OpGroupLogicalOrKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6407, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(min_version = None, capabilities(GroupUniformArithmeticKHR)))]
    pub struct GroupLogicalOrKHR;
    /// `OpGroupLogicalXorKHR`.
    #[op(prefix = "spirv.KHR", opcode = 6408, traits(UncheckedTypes), arguments(execution: ById<Scope>, operation: GroupOperation, x: AnyType), results(result: AnyType), availability(min_version = None, capabilities(GroupUniformArithmeticKHR)))]
    pub struct GroupLogicalXorKHR;
    /// `OpRoundFToTF32INTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6426, traits(UncheckedTypes), arguments(float_value: AnyType), results(result: AnyType), availability(min_version = None, capabilities(TensorFloat32RoundingINTEL)))]
    pub struct RoundFToTF32INTEL;
    /// `OpMaskedGatherINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6428, traits(UncheckedTypes), arguments(ptr_vector: AnyType, alignment: u32, mask: AnyType, fill_empty: AnyType), results(result: AnyType), availability(min_version = None, capabilities(MaskedGatherScatterINTEL)))]
    pub struct MaskedGatherINTEL;
    /// `OpMaskedScatterINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6429, traits(UncheckedTypes), arguments(input_vector: AnyType, ptr_vector: AnyType, alignment: u32, mask: AnyType), availability(min_version = None, capabilities(MaskedGatherScatterINTEL)))]
    pub struct MaskedScatterINTEL;
    /// `OpConvertHandleToImageINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6529, traits(UncheckedTypes), arguments(operand: AnyType), results(result: AnyType), availability(min_version = None, capabilities(BindlessImagesINTEL)))]
    pub struct ConvertHandleToImageINTEL;
    /// `OpConvertHandleToSamplerINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6530, traits(UncheckedTypes), arguments(operand: AnyType), results(result: AnyType), availability(min_version = None, capabilities(BindlessImagesINTEL)))]
    pub struct ConvertHandleToSamplerINTEL;
    /// `OpConvertHandleToSampledImageINTEL`.
    #[op(prefix = "spirv.INTEL", opcode = 6531, traits(UncheckedTypes), arguments(operand: AnyType), results(result: AnyType), availability(min_version = None, capabilities(BindlessImagesINTEL)))]
    pub struct ConvertHandleToSampledImageINTEL;
    /// `OpFDot2MixAcc32VALVE`.
    #[op(prefix = "spirv.VALVE", opcode = 6916, traits(UncheckedTypes), arguments(vector1: AnyType, vector2: AnyType, accumulator: AnyType), results(result: AnyType), availability(min_version = None, capabilities(DotProductFloat16AccFloat32VALVE, DotProductBFloat16AccVALVE)))]
    pub struct FDot2MixAcc32VALVE;
    /// `OpFDot2MixAcc16VALVE`.
    #[op(prefix = "spirv.VALVE", opcode = 6917, traits(UncheckedTypes), arguments(vector1: AnyType, vector2: AnyType, accumulator: AnyType), results(result: AnyType), availability(min_version = None, capabilities(DotProductFloat16AccFloat16VALVE, DotProductBFloat16AccVALVE)))]
    pub struct FDot2MixAcc16VALVE;
    /// `OpFDot4MixAcc32VALVE`.
    #[op(prefix = "spirv.VALVE", opcode = 6918, traits(UncheckedTypes), arguments(vector1: AnyType, vector2: AnyType, accumulator: AnyType), results(result: AnyType), availability(min_version = None, capabilities(DotProductFloat8AccFloat32VALVE)))]
    pub struct FDot4MixAcc32VALVE;
}
