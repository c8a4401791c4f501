//! The enums of image and sampler types.

use spirula_macros::ir_enum;

/// The shape of an image.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dim {
    #[availability(capabilities(Sampled1D))]
    #[name("1D")]
    Dim1D = 0,
    #[name("2D")]
    Dim2D = 1,
    #[name("3D")]
    Dim3D = 2,
    #[availability(capabilities(Shader))]
    Cube = 3,
    #[availability(capabilities(SampledRect))]
    Rect = 4,
    #[availability(capabilities(SampledBuffer))]
    Buffer = 5,
    #[availability(capabilities(InputAttachment))]
    SubpassData = 6,
    #[availability(min_version = None, capabilities(TileImageColorReadAccessEXT))]
    TileImageDataEXT = 4173,
}

/// How the texels of a storage image lie in memory.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ImageFormat {
    Unknown = 0,
    #[availability(capabilities(Shader))]
    Rgba32f = 1,
    #[availability(capabilities(Shader))]
    Rgba16f = 2,
    #[availability(capabilities(Shader))]
    R32f = 3,
    #[availability(capabilities(Shader))]
    Rgba8 = 4,
    #[availability(capabilities(Shader))]
    Rgba8Snorm = 5,
    #[availability(capabilities(StorageImageExtendedFormats))]
    Rg32f = 6,
    #[availability(capabilities(StorageImageExtendedFormats))]
    Rg16f = 7,
    #[availability(capabilities(StorageImageExtendedFormats))]
    R11fG11fB10f = 8,
    #[availability(capabilities(StorageImageExtendedFormats))]
    R16f = 9,
    #[availability(capabilities(StorageImageExtendedFormats))]
    Rgba16 = 10,
    #[availability(capabilities(StorageImageExtendedFormats))]
    Rgb10A2 = 11,
    #[availability(capabilities(StorageImageExtendedFormats))]
    Rg16 = 12,
    #[availability(capabilities(StorageImageExtendedFormats))]
    Rg8 = 13,
    #[availability(capabilities(StorageImageExtendedFormats))]
    R16 = 14,
    #[availability(capabilities(StorageImageExtendedFormats))]
    R8 = 15,
    #[availability(capabilities(StorageImageExtendedFormats))]
    Rgba16Snorm = 16,
    #[availability(capabilities(StorageImageExtendedFormats))]
    Rg16Snorm = 17,
    #[availability(capabilities(StorageImageExtendedFormats))]
    Rg8Snorm = 18,
    #[availability(capabilities(StorageImageExtendedFormats))]
    R16Snorm = 19,
    #[availability(capabilities(StorageImageExtendedFormats))]
    R8Snorm = 20,
    #[availability(capabilities(Shader))]
    Rgba32i = 21,
    #[availability(capabilities(Shader))]
    Rgba16i = 22,
    #[availability(capabilities(Shader))]
    Rgba8i = 23,
    #[availability(capabilities(Shader))]
    R32i = 24,
    #[availability(capabilities(StorageImageExtendedFormats))]
    Rg32i = 25,
    #[availability(capabilities(StorageImageExtendedFormats))]
    Rg16i = 26,
    #[availability(capabilities(StorageImageExtendedFormats))]
    Rg8i = 27,
    #[availability(capabilities(StorageImageExtendedFormats))]
    R16i = 28,
    #[availability(capabilities(StorageImageExtendedFormats))]
    R8i = 29,
    #[availability(capabilities(Shader))]
    Rgba32ui = 30,
    #[availability(capabilities(Shader))]
    Rgba16ui = 31,
    #[availability(capabilities(Shader))]
    Rgba8ui = 32,
    #[availability(capabilities(Shader))]
    R32ui = 33,
    #[availability(capabilities(StorageImageExtendedFormats))]
    Rgb10a2ui = 34,
    #[availability(capabilities(StorageImageExtendedFormats))]
    Rg32ui = 35,
    #[availability(capabilities(StorageImageExtendedFormats))]
    Rg16ui = 36,
    #[availability(capabilities(StorageImageExtendedFormats))]
    Rg8ui = 37,
    #[availability(capabilities(StorageImageExtendedFormats))]
    R16ui = 38,
    #[availability(capabilities(StorageImageExtendedFormats))]
    R8ui = 39,
    #[availability(capabilities(Int64ImageEXT))]
    R64ui = 40,
    #[availability(capabilities(Int64ImageEXT))]
    R64i = 41,
}

/// What a constant sampler does with a coordinate outside the image.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SamplerAddressingMode {
    None = 0,
    ClampToEdge = 1,
    Clamp = 2,
    Repeat = 3,
    RepeatMirrored = 4,
}

/// How a constant sampler blends texels.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SamplerFilterMode {
    Nearest = 0,
    Linear = 1,
}
