//! Sampling, reading, writing and measuring images.

pub(crate) mod rules;
pub(crate) mod syntax;

use crate::vocabulary::*;
use rules::*;

// The vocabulary has types with the names of these two ops.
pub use declared::{Image, SampledImage, *};

#[op_family(
    family = Core, results(result: VectorOf<Either<Integer, Float>, 4>), verify = access_is_valid, needs = access_needs,
    print = syntax::print, parse = syntax::parse,
)]
struct Texels;

#[op_family(
    family = Texels, traits(ImplicitLod),
    arguments(sampled_image: SampledImageType, coordinate: FloatLike, options: Optional<ImageOperands>),
    availability(capabilities(Shader)),
)]
struct ImplicitSample;

#[op_family(
    family = Texels, traits(ExplicitLod),
    arguments(sampled_image: SampledImageType, coordinate: Numeric, options: ImageOperands),
)]
struct ExplicitSample;

#[op_family(
    family = ImplicitSample,
    arguments(sampled_image: SampledImageType, coordinate: FloatLike, dref: Float32, options: Optional<ImageOperands>),
    results(result: Either<Integer, Float>),
)]
struct ImplicitDref;

#[op_family(
    family = ExplicitSample,
    arguments(sampled_image: SampledImageType, coordinate: FloatLike, dref: Float32, options: ImageOperands),
    results(result: Either<Integer, Float>), availability(capabilities(Shader)),
)]
struct ExplicitDref;

#[op_family(
    family = Texels, traits(Gathers),
    arguments(
        sampled_image: SampledImageType, coordinate: FloatLike, component: Int32, options: Optional<ImageOperands>,
    ),
    availability(capabilities(Shader)),
)]
struct Gather;

#[op_family(
    family = Gather,
    arguments(sampled_image: SampledImageType, coordinate: FloatLike, dref: Float32, options: Optional<ImageOperands>),
)]
struct DrefGather;

#[op_family(
    family = Texels, traits(Fetches, Unsafe),
    arguments(image: ImageType, coordinate: IntLike, options: Optional<ImageOperands>),
)]
struct Fetch;

#[op_family(
    family = Texels, traits(Unsafe), arguments(image: ImageType, coordinate: Numeric, options: Optional<ImageOperands>),
    results(result: Numeric),
)]
struct Read;

#[op_family(
    family = Core, arguments(image: ImageType), results(result: Integer),
    availability(capabilities(Kernel, ImageQuery)),
    assembly_format = "operands attr-dict `:` type(operands) `->` type($result)", verify = query_is_valid,
)]
struct Query;

#[op_family(family = Core, traits(Pure), verify = texel_pointer_is_valid)]
struct TexelPointer;

#[op_family(family = Core, prefix = "spirv.EXT", arguments(sample: Optional<Integer>))]
struct Attachment;

#[dialect]
mod declared {
    use super::*;

    /// Pairs an image with a sampler, for use in the same block.
    #[op(
        family = Core, opcode = 86, traits(Pure), arguments(image: ImageType, sampler: Sampler),
        results(result: SampledImageType), verify = image_can_be_sampled,
    )]
    pub struct SampledImage;
    /// The image of such a pair.
    #[op(
        family = Core, opcode = 100, traits(Pure, ImageOf(sampled_image, result)),
        arguments(sampled_image: SampledImageType), results(result: ImageType),
        assembly_format = "$sampled_image attr-dict `:` type($sampled_image)",
    )]
    pub struct Image;

    /// Filters the texels around `coordinate`, at the level that derivatives give.
    #[op(family = ImplicitSample, opcode = 87)]
    pub struct ImageSampleImplicitLod;
    /// Filters the texels around `coordinate`, at a given level.
    #[op(family = ExplicitSample, opcode = 88)]
    pub struct ImageSampleExplicitLod;
    /// Compares the depths around `coordinate` with `dref`, at the level that derivatives give.
    #[op(family = ImplicitDref, opcode = 89)]
    pub struct ImageSampleDrefImplicitLod;
    /// Compares the depths around `coordinate` with `dref`, at a given level.
    #[op(family = ExplicitDref, opcode = 90)]
    pub struct ImageSampleDrefExplicitLod;
    /// Filters the texels around `coordinate` over its last component, at the level that derivatives give.
    #[op(family = ImplicitSample, opcode = 91, traits(Projective))]
    pub struct ImageSampleProjImplicitLod;
    /// Filters the texels around `coordinate` over its last component, at a given level.
    #[op(family = ExplicitSample, opcode = 92, traits(Projective), availability(capabilities(Shader)))]
    pub struct ImageSampleProjExplicitLod;
    /// Compares the depths around `coordinate` over its last component with `dref`, at the level that derivatives give.
    #[op(family = ImplicitDref, opcode = 93, traits(Projective))]
    pub struct ImageSampleProjDrefImplicitLod;
    /// Compares the depths around `coordinate` over its last component with `dref`, at a given level.
    #[op(family = ExplicitDref, opcode = 94, traits(Projective))]
    pub struct ImageSampleProjDrefExplicitLod;
    /// One component from each of the four texels around `coordinate`.
    #[op(family = Gather, opcode = 96)]
    pub struct ImageGather;
    /// Compares each of the four depths around `coordinate` with `dref`.
    #[op(family = DrefGather, opcode = 97)]
    pub struct ImageDrefGather;
    /// One texel of a sampled image, unfiltered.
    #[op(family = Fetch, opcode = 95)]
    pub struct ImageFetch;
    /// One texel of a storage image or of an input attachment.
    #[op(family = Read, opcode = 98)]
    pub struct ImageRead;
    /// Writes one texel of a storage image.
    #[op(
        family = Effect, opcode = 99, traits(Unsafe),
        arguments(image: ImageType, coordinate: Numeric, texel: Numeric, options: Optional<ImageOperands>),
        verify = access_is_valid, needs = access_needs,
        print = syntax::print, parse = syntax::parse_without_result,
    )]
    pub struct ImageWrite;
    /// A pointer to one texel, for atomic ops.
    #[op(
        family = TexelPointer, opcode = 60,
        arguments(image: PointerTo<ImageType>, coordinate: IntLike, sample: Integer), results(result: ImagePointer),
    )]
    pub struct ImageTexelPointer;
    /// An `ImageTexelPointer` that takes `image` to point to an `image_type`.
    #[op(
        family = TexelPointer, prefix = "spirv.EXT", opcode = 5126,
        arguments(image_type: Type, image: UntypedPointer, coordinate: IntLike, sample: Integer),
        results(result: ImagePointer), availability(min_version = None, capabilities(DescriptorHeapEXT)),
    )]
    pub struct UntypedImageTexelPointerEXT;

    /// The `ImageChannelDataType` of an image.
    #[op(family = Query, opcode = 101, availability(capabilities(Kernel)))]
    pub struct ImageQueryFormat;
    /// The `ImageChannelOrder` of an image.
    #[op(family = Query, opcode = 102, availability(capabilities(Kernel)))]
    pub struct ImageQueryOrder;
    /// The size of one level in each dimension, and then the number of layers.
    #[op(family = Query, opcode = 103, arguments(image: ImageType, level: Int32), results(result: IntLike))]
    pub struct ImageQuerySizeLod;
    /// The size of an image with no levels in each dimension, and then the number of layers.
    #[op(family = Query, opcode = 104, results(result: IntLike))]
    pub struct ImageQuerySize;
    /// The level that sampling at `coordinate` would read, and the level of detail before clamping.
    #[op(
        family = Query, opcode = 105, arguments(sampled_image: SampledImageType, coordinate: FloatLike),
        results(result: VectorOf<Float, 2>), availability(capabilities(ImageQuery)),
    )]
    pub struct ImageQueryLod;
    /// The number of mipmap levels.
    #[op(family = Query, opcode = 106)]
    pub struct ImageQueryLevels;
    /// The number of samples in each texel.
    #[op(family = Query, opcode = 107)]
    pub struct ImageQuerySamples;

    /// An `ImageSampleImplicitLod` with a residency code.
    #[op(
        family = ImplicitSample, opcode = 305, traits(Sparse), results(result: Struct),
        availability(capabilities(SparseResidency)),
    )]
    pub struct ImageSparseSampleImplicitLod;
    /// An `ImageSampleExplicitLod` with a residency code.
    #[op(
        family = ExplicitSample, opcode = 306, traits(Sparse), results(result: Struct),
        availability(capabilities(SparseResidency)),
    )]
    pub struct ImageSparseSampleExplicitLod;
    /// An `ImageSampleDrefImplicitLod` with a residency code.
    #[op(
        family = ImplicitDref, opcode = 307, traits(Sparse), results(result: Struct),
        availability(capabilities(SparseResidency)),
    )]
    pub struct ImageSparseSampleDrefImplicitLod;
    /// An `ImageSampleDrefExplicitLod` with a residency code.
    #[op(
        family = ExplicitDref, opcode = 308, traits(Sparse), results(result: Struct),
        availability(capabilities(SparseResidency)),
    )]
    pub struct ImageSparseSampleDrefExplicitLod;
    /// An `ImageSampleProjImplicitLod` with a residency code.
    #[op(
        family = ImplicitSample, opcode = 309, traits(Projective, Sparse), results(result: Struct),
        availability(min_version = None, capabilities(SparseResidency)),
    )]
    pub struct ImageSparseSampleProjImplicitLod;
    /// An `ImageSampleProjExplicitLod` with a residency code.
    #[op(
        family = ExplicitSample, opcode = 310, traits(Projective, Sparse), results(result: Struct),
        availability(min_version = None, capabilities(SparseResidency)),
    )]
    pub struct ImageSparseSampleProjExplicitLod;
    /// An `ImageSampleProjDrefImplicitLod` with a residency code.
    #[op(
        family = ImplicitDref, opcode = 311, traits(Projective, Sparse), results(result: Struct),
        availability(min_version = None, capabilities(SparseResidency)),
    )]
    pub struct ImageSparseSampleProjDrefImplicitLod;
    /// An `ImageSampleProjDrefExplicitLod` with a residency code.
    #[op(
        family = ExplicitDref, opcode = 312, traits(Projective, Sparse), results(result: Struct),
        availability(min_version = None, capabilities(SparseResidency)),
    )]
    pub struct ImageSparseSampleProjDrefExplicitLod;
    /// An `ImageGather` with a residency code.
    #[op(
        family = Gather, opcode = 314, traits(Sparse), results(result: Struct),
        availability(capabilities(SparseResidency)),
    )]
    pub struct ImageSparseGather;
    /// An `ImageDrefGather` with a residency code.
    #[op(
        family = DrefGather, opcode = 315, traits(Sparse), results(result: Struct),
        availability(capabilities(SparseResidency)),
    )]
    pub struct ImageSparseDrefGather;
    /// An `ImageFetch` with a residency code.
    #[op(
        family = Fetch, opcode = 313, traits(Sparse), results(result: Struct),
        availability(capabilities(SparseResidency)),
    )]
    pub struct ImageSparseFetch;
    /// An `ImageRead` with a residency code.
    #[op(
        family = Read, opcode = 320, traits(Sparse), results(result: Struct),
        availability(capabilities(SparseResidency)),
    )]
    pub struct ImageSparseRead;
    /// Whether a residency code says that every texel that was read is in memory.
    #[op(
        family = Core, opcode = 316, traits(Pure), arguments(resident_code: Integer), results(result: Bool),
        availability(capabilities(SparseResidency)),
    )]
    pub struct ImageSparseTexelsResident;

    /// The colour that the tile holds for this fragment.
    #[op(
        family = Attachment, opcode = 4160, arguments(attachment: ImageType, sample: Optional<Integer>),
        results(result: Numeric), availability(min_version = None, capabilities(TileImageColorReadAccessEXT)),
        verify = attachment_is_tile,
    )]
    pub struct ColorAttachmentReadEXT;
    /// The depth that the tile holds for this fragment.
    #[op(
        family = Attachment, opcode = 4161, results(result: Float32),
        availability(min_version = None, capabilities(TileImageDepthReadAccessEXT)),
    )]
    pub struct DepthAttachmentReadEXT;
    /// The stencil value that the tile holds for this fragment.
    #[op(
        family = Attachment, opcode = 4162, results(result: Int32),
        availability(min_version = None, capabilities(TileImageStencilReadAccessEXT)),
    )]
    pub struct StencilAttachmentReadEXT;
}
