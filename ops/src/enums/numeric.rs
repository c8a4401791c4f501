//! The enums of ops on numbers, matrices and tensors.

use spirula_macros::ir_enum;
use spirula_runtime::ir::Value;

/// How an integer holds the vector of a dot product.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PackedVectorFormat {
    #[availability(min_version = V1_6, extensions(SPV_KHR_integer_dot_product))]
    #[alias(PackedVectorFormat4x8BitKHR)]
    PackedVectorFormat4x8Bit = 0,
}

/// How fixed-point arithmetic rounds.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(non_camel_case_types)]
#[non_exhaustive]
pub enum QuantizationModes {
    #[availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA))]
    TRN = 0,
    #[availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA))]
    TRN_ZERO = 1,
    #[availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA))]
    RND = 2,
    #[availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA))]
    RND_ZERO = 3,
    #[availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA))]
    RND_INF = 4,
    #[availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA))]
    RND_MIN_INF = 5,
    #[availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA))]
    RND_CONV = 6,
    #[availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA))]
    RND_CONV_ODD = 7,
}

/// What fixed-point arithmetic does on overflow.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(non_camel_case_types)]
#[non_exhaustive]
pub enum OverflowModes {
    #[availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA))]
    WRAP = 0,
    #[availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA))]
    SAT = 1,
    #[availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA))]
    SAT_ZERO = 2,
    #[availability(min_version = None, capabilities(ArbitraryPrecisionFixedPointALTERA))]
    SAT_SYM = 3,
}

/// Which matrices of a product are signed, and whether the sum saturates.
#[ir_enum(bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CooperativeMatrixOperands {
    #[availability(min_version = None)]
    NoneKHR = 0x0,
    #[availability(min_version = None)]
    MatrixASignedComponentsKHR = 0x1,
    #[availability(min_version = None)]
    MatrixBSignedComponentsKHR = 0x2,
    #[availability(min_version = None)]
    MatrixCSignedComponentsKHR = 0x4,
    #[availability(min_version = None)]
    MatrixResultSignedComponentsKHR = 0x8,
    #[availability(min_version = None)]
    SaturatingAccumulationKHR = 0x10,
}

/// How a cooperative matrix lies in memory.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CooperativeMatrixLayout {
    #[availability(min_version = None)]
    RowMajorKHR = 0,
    #[availability(min_version = None)]
    ColumnMajorKHR = 1,
    #[availability(min_version = None, capabilities(CooperativeMatrixLayoutsARM))]
    RowBlockedInterleavedARM = 4202,
    #[availability(min_version = None, capabilities(CooperativeMatrixLayoutsARM))]
    ColumnBlockedInterleavedARM = 4203,
}

/// The directions in which to reduce a cooperative matrix.
#[ir_enum(bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CooperativeMatrixReduce {
    None = 0x0,
    #[availability(min_version = None)]
    Row = 0x1,
    #[availability(min_version = None)]
    Column = 0x2,
    #[availability(min_version = None)]
    #[name("2x2")]
    Block2x2 = 0x4,
}

/// How to read the inputs of a subgroup's matrix product.
#[ir_enum(bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MatrixMultiplyAccumulateOperands {
    #[availability(min_version = None)]
    None = 0x0,
    #[availability(min_version = None)]
    MatrixASignedComponentsINTEL = 0x1,
    #[availability(min_version = None)]
    MatrixBSignedComponentsINTEL = 0x2,
    #[availability(min_version = None)]
    MatrixCBFloat16INTEL = 0x4,
    #[availability(min_version = None)]
    MatrixResultBFloat16INTEL = 0x8,
    #[availability(min_version = None)]
    MatrixAPackedInt8INTEL = 0x10,
    #[availability(min_version = None)]
    MatrixBPackedInt8INTEL = 0x20,
    #[availability(min_version = None)]
    MatrixAPackedInt4INTEL = 0x40,
    #[availability(min_version = None)]
    MatrixBPackedInt4INTEL = 0x80,
    #[availability(min_version = None)]
    MatrixATF32INTEL = 0x100,
    #[availability(min_version = None)]
    MatrixBTF32INTEL = 0x200,
    #[availability(min_version = None)]
    MatrixAPackedFloat16INTEL = 0x400,
    #[availability(min_version = None)]
    MatrixBPackedFloat16INTEL = 0x800,
    #[availability(min_version = None)]
    MatrixAPackedBFloat16INTEL = 0x1000,
    #[availability(min_version = None)]
    MatrixBPackedBFloat16INTEL = 0x2000,
}

/// How the matrix that multiplies a cooperative vector lies in memory.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CooperativeVectorMatrixLayout {
    #[availability(min_version = None)]
    RowMajorNV = 0,
    #[availability(min_version = None)]
    ColumnMajorNV = 1,
    #[availability(min_version = None)]
    InferencingOptimalNV = 2,
    #[availability(min_version = None)]
    TrainingOptimalNV = 3,
}

/// How to read the numbers of a cooperative vector or its matrix.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ComponentType {
    #[availability(min_version = None)]
    Float16NV = 0,
    #[availability(min_version = None)]
    Float32NV = 1,
    #[availability(min_version = None)]
    Float64NV = 2,
    #[availability(min_version = None)]
    SignedInt8NV = 3,
    #[availability(min_version = None)]
    SignedInt16NV = 4,
    #[availability(min_version = None)]
    SignedInt32NV = 5,
    #[availability(min_version = None)]
    SignedInt64NV = 6,
    #[availability(min_version = None)]
    UnsignedInt8NV = 7,
    #[availability(min_version = None)]
    UnsignedInt16NV = 8,
    #[availability(min_version = None)]
    UnsignedInt32NV = 9,
    #[availability(min_version = None)]
    UnsignedInt64NV = 10,
    #[availability(min_version = None)]
    SignedInt8PackedNV = 1000491000,
    #[availability(min_version = None)]
    UnsignedInt8PackedNV = 1000491001,
    #[availability(min_version = None)]
    FloatE4M3NV = 1000491002,
    #[availability(min_version = None)]
    FloatE5M2NV = 1000491003,
}

/// What a tensor layout does with a coordinate out of bounds.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TensorClampMode {
    #[availability(min_version = None)]
    Undefined = 0,
    #[availability(min_version = None)]
    Constant = 1,
    #[availability(min_version = None)]
    ClampToEdge = 2,
    #[availability(min_version = None)]
    Repeat = 3,
    #[availability(min_version = None)]
    RepeatMirrored = 4,
}

/// The optional inputs of a load or store through a tensor layout.
#[ir_enum(bits)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TensorAddressingOperands {
    #[availability(min_version = None)]
    None = 0x0,
    #[availability(min_version = None, capabilities(CooperativeMatrixTensorAddressingNV))]
    TensorView(Value) = 0x1,
    #[availability(min_version = None, capabilities(CooperativeMatrixBlockLoadsNV))]
    DecodeFunc(Value) = 0x2,
    #[availability(min_version = None, capabilities(CooperativeMatrixDecodeVectorNV))]
    DecodeVectorFunc(Value) = 0x4,
}

/// Details of a read or write of a tensor.
#[ir_enum(bits)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TensorOperands {
    #[availability(min_version = None, capabilities(TensorsARM))]
    NoneARM = 0x0,
    #[availability(min_version = None, capabilities(TensorsARM))]
    NontemporalARM = 0x1,
    #[availability(min_version = None, capabilities(TensorsARM))]
    OutOfBoundsValueARM(Value) = 0x2,
    #[availability(min_version = None, capabilities(TensorsARM))]
    MakeElementAvailableARM(Value) = 0x4,
    #[availability(min_version = None, capabilities(TensorsARM))]
    MakeElementVisibleARM(Value) = 0x8,
    #[availability(min_version = None, capabilities(TensorsARM))]
    NonPrivateElementARM = 0x10,
}
