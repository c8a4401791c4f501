//! The types of handles: samplers, and images with their dimensions and formats.

use spirula_ops::{Dim, ImageFormat, types};
use spirula_runtime::ir::{Module, Type};

/// What a handle stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandleType {
    /// A sampler that filters.
    Sampler,
    /// A sampler that compares depths.
    ComparisonSampler,
    /// An image that is sampled, in any format with these channels.
    Texture(Dimension, Channels),
    /// An image whose texels are read and written.
    Storage(Dimension, Format),
    /// The geometry that rays are traced against.
    AccelerationStructure,
    /// A 2-D image with several samples in each texel.
    Multisampled(Channels),
    /// The input attachment of a subpass with this index.
    Attachment(u8, Channels),
}

/// How many descriptors one binding has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DescriptorArray {
    /// The bound on an index.
    pub len: u32,
    /// Whether the module leaves the number to the host.
    pub is_open: bool,
}

impl DescriptorArray {
    /// An index shares a word with the number of its array, which has this many bits.
    pub const HANDLE_BITS: u32 = 12;
}

/// How the texels of an image are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    /// A rectangle.
    D2,
    /// Layers of rectangles.
    D2Array,
    /// A box.
    D3,
    /// Six square faces.
    Cube,
    /// Layers of cubes.
    CubeArray,
}

/// What a kernel gets from a texel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channels {
    /// A `Vec4`.
    Float,
    /// A `UVec4`.
    Unsigned,
    /// An `IVec4`.
    Signed,
    /// An `f32`.
    Depth,
}

/// How one channel is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// A byte for 0 to 1.
    Unorm8,
    /// The same on the curve of sRGB, except for alpha.
    Srgb8,
    /// A byte.
    Uint8,
    /// An `f16`.
    Float16,
    /// The 32 bits that a kernel sees.
    Word,
}

macro_rules! formats {
    ($($format:ident $name:literal: $count:literal $encoding:ident $channels:ident $storage:ident,)*) => {
        /// How a texel is stored.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Format {$(
            #[doc = concat!("As a `", $name, "`.")]
            $format,
        )*}

        impl Format {
            /// Every format, in order.
            pub const ALL: &[Self] = &[$(Self::$format),*];

            /// The Rust type of a texel.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$format => $name,)* }
            }

            /// The number of channels that are stored.
            pub const fn count(self) -> usize {
                match self { $(Self::$format => $count,)* }
            }

            /// How each is stored.
            pub const fn encoding(self) -> Encoding {
                match self { $(Self::$format => Encoding::$encoding,)* }
            }

            /// What a kernel gets.
            pub const fn channels(self) -> Channels {
                match self { $(Self::$format => Channels::$channels,)* }
            }

            /// Its name in the type of a storage image. It is `Unknown` if there can be none.
            pub const fn in_storage(self) -> ImageFormat {
                match self { $(Self::$format => ImageFormat::$storage,)* }
            }
        }
    };
}

formats! {
    R8 "R8": 1 Unorm8 Float R8,
    Rg8 "Rg8": 2 Unorm8 Float Rg8,
    Rgba8 "Rgba8": 4 Unorm8 Float Rgba8,
    Rgba8Srgb "Rgba8Srgb": 4 Srgb8 Float Unknown,
    Rgba8Uint "Rgba8Uint": 4 Uint8 Unsigned Rgba8ui,
    R16Float "f16": 1 Float16 Float R16f,
    Rgba16Float "Rgba16Float": 4 Float16 Float Rgba16f,
    R32Float "f32": 1 Word Float R32f,
    Rg32Float "Vec2": 2 Word Float Rg32f,
    Rgba32Float "Vec4": 4 Word Float Rgba32f,
    R32Uint "u32": 1 Word Unsigned R32ui,
    Rgba32Uint "UVec4": 4 Word Unsigned Rgba32ui,
    R32Sint "i32": 1 Word Signed R32i,
    Rgba32Sint "IVec4": 4 Word Signed Rgba32i,
    Depth32 "Depth32": 1 Word Depth Unknown,
}

impl Format {
    /// The bytes of a texel.
    pub const fn bytes(self) -> usize {
        self.count() * self.encoding().bytes()
    }
}

impl Encoding {
    /// The bytes of a channel.
    pub const fn bytes(self) -> usize {
        match self {
            Self::Unorm8 | Self::Srgb8 | Self::Uint8 => 1,
            Self::Float16 => 2,
            Self::Word => 4,
        }
    }
}

impl Dimension {
    /// Whether a coordinate ends with a layer.
    pub const fn is_arrayed(self) -> bool {
        matches!(self, Self::D2Array | Self::CubeArray)
    }

    /// Whether a coordinate is a direction.
    pub const fn is_cube(self) -> bool {
        matches!(self, Self::Cube | Self::CubeArray)
    }
}

impl HandleType {
    /// The name of its Rust type, with no arguments.
    pub const fn name(self) -> &'static str {
        const SAMPLED: [&str; 5] = ["Texture2d", "Texture2dArray", "Texture3d", "TextureCube", "TextureCubeArray"];
        const STORED: [&str; 3] = ["StorageTexture2d", "StorageTexture2dArray", "StorageTexture3d"];
        match self {
            Self::Sampler => "Sampler",
            Self::ComparisonSampler => "ComparisonSampler",
            Self::Texture(dimension, _) => SAMPLED[dimension as usize],
            Self::Storage(dimension, _) => STORED[dimension as usize],
            Self::AccelerationStructure => "AccelerationStructure",
            Self::Multisampled(_) => "MultisampledTexture2d",
            Self::Attachment(..) => "InputAttachment",
        }
    }

    /// Its type in the IR.
    pub(crate) fn declare(self, module: &mut Module) -> Type {
        let (dimension, channels, sampled, format) = match self {
            Self::Texture(dimension, channels) => (dimension, channels, 1, ImageFormat::Unknown),
            Self::Storage(dimension, format) => (dimension, format.channels(), 2, format.in_storage()),
            Self::Multisampled(channels) => (Dimension::D2, channels, 1, ImageFormat::Unknown),
            Self::Attachment(_, channels) => (Dimension::D2, channels, 2, ImageFormat::Unknown),
            Self::AccelerationStructure => return module.intern(types::AccelerationStructure),
            Self::Sampler | Self::ComparisonSampler => return module.intern(types::Sampler),
        };
        let element = match channels {
            Channels::Float | Channels::Depth => module.float_type(32),
            integers => module.intern(types::Integer { width: 32, signed: integers == Channels::Signed }),
        };
        let dim = match dimension {
            _ if matches!(self, Self::Attachment(..)) => Dim::SubpassData,
            Dimension::D2 | Dimension::D2Array => Dim::Dim2D,
            Dimension::D3 => Dim::Dim3D,
            Dimension::Cube | Dimension::CubeArray => Dim::Cube,
        };
        let depth = (channels == Channels::Depth && dim != Dim::SubpassData).into();
        let multisampled = matches!(self, Self::Multisampled(_));
        let arrayed = dimension.is_arrayed();
        module.intern(types::Image { element, dim, depth, arrayed, multisampled, sampled, format, access: None })
    }

    /// A number that tells it from every other type of handle.
    pub const fn code(self) -> u32 {
        match self {
            Self::Sampler => 0,
            Self::ComparisonSampler => 1,
            Self::AccelerationStructure => 2,
            Self::Texture(dimension, channels) => 3 | (dimension as u32) << 8 | (channels as u32) << 16,
            Self::Storage(dimension, format) => 4 | (dimension as u32) << 8 | (format as u32) << 16,
            Self::Multisampled(channels) => 5 | (channels as u32) << 16,
            Self::Attachment(index, channels) => 6 | (index as u32) << 8 | (channels as u32) << 16,
        }
    }
}
