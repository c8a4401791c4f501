//! The small enums that decorations and types take as parameters.

use spirula_macros::ir_enum;

/// The liberties that a float op may take.
#[ir_enum(bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FPFastMathMode {
    None = 0x0,
    NotNaN = 0x1,
    NotInf = 0x2,
    NSZ = 0x4,
    AllowRecip = 0x8,
    Fast = 0x10,
    #[availability(min_version = None, capabilities(FloatControls2, FPFastMathModeINTEL))]
    #[alias(AllowContractFastINTEL)]
    AllowContract = 0x10000,
    #[availability(min_version = None, capabilities(FloatControls2, FPFastMathModeINTEL))]
    #[alias(AllowReassocINTEL)]
    AllowReassoc = 0x20000,
    #[availability(min_version = None, capabilities(FloatControls2))]
    AllowTransform = 0x40000,
}

/// How a conversion rounds.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FPRoundingMode {
    RTE = 0,
    RTZ = 1,
    RTP = 2,
    RTN = 3,
}

/// What becomes of denormal floats.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FPDenormMode {
    #[availability(min_version = None, capabilities(FunctionFloatControlINTEL))]
    Preserve = 0,
    #[availability(min_version = None, capabilities(FunctionFloatControlINTEL))]
    FlushToZero = 1,
}

/// Which rules float ops follow.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FPOperationMode {
    #[availability(min_version = None, capabilities(FunctionFloatControlINTEL))]
    IEEE = 0,
    #[availability(min_version = None, capabilities(FunctionFloatControlINTEL))]
    ALT = 1,
}

/// A float format other than IEEE 754.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FPEncoding {
    #[availability(min_version = None, capabilities(BFloat16TypeKHR))]
    BFloat16KHR = 0,
    #[availability(min_version = None, capabilities(Float8EXT))]
    Float8E4M3EXT = 4214,
    #[availability(min_version = None, capabilities(Float8EXT))]
    Float8E5M2EXT = 4215,
    #[availability(min_version = None, capabilities(Float6EXT))]
    Float6E2M3EXT = 4223,
    #[availability(min_version = None, capabilities(Float6EXT))]
    Float6E3M2EXT = 4224,
    #[availability(min_version = None, capabilities(Float4EXT))]
    Float4E2M1EXT = 4225,
    #[availability(min_version = None, capabilities(Float8UnsignedE8M0EXT))]
    Float8UnsignedE8M0EXT = 4226,
    #[availability(min_version = None, capabilities(MXInt8EXT))]
    MXInt8EXT = 4227,
}

/// How a function or variable is linked.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LinkageType {
    #[availability(capabilities(Linkage))]
    Export = 0,
    #[availability(capabilities(Linkage))]
    Import = 1,
    #[availability(extensions(SPV_KHR_linkonce_odr), capabilities(Linkage))]
    LinkOnceODR = 2,
    #[availability(min_version = None, capabilities(WeakLinkageAMD))]
    WeakAMD = 3,
}

/// How a kernel may access an image or pipe.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AccessQualifier {
    #[availability(capabilities(Kernel))]
    ReadOnly = 0,
    #[availability(capabilities(Kernel))]
    WriteOnly = 1,
    #[availability(capabilities(Kernel))]
    ReadWrite = 2,
}

/// How the host may access a global variable.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HostAccessQualifier {
    #[availability(min_version = None, capabilities(GlobalVariableHostAccessINTEL))]
    NoneINTEL = 0,
    #[availability(min_version = None, capabilities(GlobalVariableHostAccessINTEL))]
    ReadINTEL = 1,
    #[availability(min_version = None, capabilities(GlobalVariableHostAccessINTEL))]
    WriteINTEL = 2,
    #[availability(min_version = None, capabilities(GlobalVariableHostAccessINTEL))]
    ReadWriteINTEL = 3,
}

/// A promise about a parameter or result.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FunctionParameterAttribute {
    #[availability(capabilities(Kernel))]
    Zext = 0,
    #[availability(capabilities(Kernel))]
    Sext = 1,
    #[availability(capabilities(Kernel))]
    ByVal = 2,
    #[availability(capabilities(Kernel))]
    Sret = 3,
    #[availability(capabilities(Kernel))]
    NoAlias = 4,
    #[availability(capabilities(Kernel))]
    NoCapture = 5,
    #[availability(capabilities(Kernel))]
    NoWrite = 6,
    #[availability(capabilities(Kernel))]
    NoReadWrite = 7,
    #[availability(capabilities(RuntimeAlignedAttributeALTERA))]
    #[alias(RuntimeAlignedINTEL)]
    RuntimeAlignedALTERA = 5940,
}

/// When a global variable is initialised.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InitializationModeQualifier {
    #[availability(min_version = None, capabilities(GlobalVariableFPGADecorationsALTERA))]
    #[alias(InitOnDeviceReprogramINTEL)]
    InitOnDeviceReprogramALTERA = 0,
    #[availability(min_version = None, capabilities(GlobalVariableFPGADecorationsALTERA))]
    #[alias(InitOnDeviceResetINTEL)]
    InitOnDeviceResetALTERA = 1,
}

/// How loads use a cache level.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoadCacheControl {
    #[availability(min_version = None, capabilities(CacheControlsINTEL))]
    UncachedINTEL = 0,
    #[availability(min_version = None, capabilities(CacheControlsINTEL))]
    CachedINTEL = 1,
    #[availability(min_version = None, capabilities(CacheControlsINTEL))]
    StreamingINTEL = 2,
    #[availability(min_version = None, capabilities(CacheControlsINTEL))]
    InvalidateAfterReadINTEL = 3,
    #[availability(min_version = None, capabilities(CacheControlsINTEL))]
    ConstCachedINTEL = 4,
}

/// How stores use a cache level.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StoreCacheControl {
    #[availability(min_version = None, capabilities(CacheControlsINTEL))]
    UncachedINTEL = 0,
    #[availability(min_version = None, capabilities(CacheControlsINTEL))]
    WriteThroughINTEL = 1,
    #[availability(min_version = None, capabilities(CacheControlsINTEL))]
    WriteBackINTEL = 2,
    #[availability(min_version = None, capabilities(CacheControlsINTEL))]
    StreamingINTEL = 3,
}
