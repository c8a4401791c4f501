//! Images, samplers and the other types whose bits a module can't see.

use super::{Float, Integer, Void, rule};
use crate::builtin::{AccessQualifier, Dim, ImageFormat, StorageClass};
use crate::ir::{Availability, Capability, Module, Type, Version};
use spirula_macros::{dialect, ir_type};

pub use declared::*;

#[dialect]
mod declared {
    use super::*;

    /// The type of an id that has none in the binary, such as a string or an imported set.
    #[ir_type(name = "spirv.token")]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Token;

    /// A handle to texels.
    #[ir_type(name = "spirv.image", opcode = 25, verify = image_is_valid, needs = image_needs)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Image {
        /// The scalar type of each component of a texel, or void.
        pub element: Type,
        /// How many coordinates address a texel.
        pub dim: Dim,
        /// 0 if it holds no depths, 1 if it does, and 2 if that is unknown.
        pub depth: u32,
        /// Whether it has layers.
        pub arrayed: bool,
        /// Whether a texel has several samples.
        pub multisampled: bool,
        /// 1 if it is used with a sampler, 2 if without, and 0 if that is known only at run time.
        pub sampled: u32,
        /// How a texel is stored.
        pub format: ImageFormat,
        /// Whether a kernel reads or writes it.
        pub access: Option<AccessQualifier>,
    }

    /// How to filter and address an image.
    #[ir_type(name = "spirv.sampler", opcode = 26)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Sampler;

    /// An image together with a sampler.
    #[ir_type(name = "spirv.sampled_image", opcode = 27, verify = sampled_image_is_valid, needs = sampled_image_needs)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct SampledImage {
        /// The type of the image.
        pub image: Type,
    }

    /// A struct whose members are not given.
    #[ir_type(name = "spirv.opaque", opcode = 31, availability(capabilities(Kernel)))]
    #[derive(Clone, Debug, PartialEq)]
    pub struct Opaque {
        /// The name of the struct.
        pub name: String,
    }

    /// The completion of an asynchronous copy.
    #[ir_type(name = "spirv.event", opcode = 34, availability(capabilities(Kernel)))]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Event;

    /// The completion of a command that a kernel has queued.
    #[ir_type(name = "spirv.device_event", opcode = 35, availability(capabilities(DeviceEnqueue)))]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct DeviceEvent;

    /// A reservation of packets in a pipe.
    #[ir_type(name = "spirv.reserve_id", opcode = 36, availability(capabilities(Pipes)))]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct ReserveId;

    /// A queue that kernels add commands to.
    #[ir_type(name = "spirv.queue", opcode = 37, availability(capabilities(DeviceEnqueue)))]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Queue;

    /// One end of a first-in, first-out channel of packets.
    #[ir_type(name = "spirv.pipe", opcode = 38, availability(capabilities(Pipes)))]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Pipe {
        /// Whether it is read or written.
        pub access: AccessQualifier,
    }

    /// The memory of a pipe that the module itself declares.
    #[ir_type(name = "spirv.pipe_storage", opcode = 322, availability(min_version = V1_1, capabilities(PipeStorage)))]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct PipeStorage;

    /// A barrier for some of the subgroups of a workgroup.
    #[ir_type(name = "spirv.named_barrier", opcode = 327, availability(min_version = V1_1, capabilities(NamedBarrier)))]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct NamedBarrier;

    /// An address whose users say what type is there.
    #[ir_type(
        name = "spirv.untyped_ptr",
        opcode = 4417,
        availability(min_version = None, capabilities(UntypedPointersKHR)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct UntypedPointer {
        /// The memory that it points into.
        pub storage_class: StorageClass,
    }

    /// The descriptor of a buffer, in a descriptor heap.
    #[ir_type(
        name = "spirv.buffer",
        opcode = 5115,
        availability(min_version = None, capabilities(DescriptorHeapEXT)),
        verify = buffer_is_valid,
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Buffer {
        /// `Uniform` or `StorageBuffer`.
        pub storage_class: StorageClass,
    }

    /// The state of a ray that a shader traces step by step.
    #[ir_type(
        name = "spirv.ray_query",
        opcode = 4472,
        availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR))
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct RayQuery;

    /// The geometry that rays are traced against.
    #[ir_type(
        name = "spirv.acceleration_structure",
        opcode = 5341,
        availability(
            extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing, SPV_KHR_ray_query, SPV_NV_displacement_micromap),
            capabilities(RayTracingNV, RayTracingKHR, RayQueryKHR, DisplacementMicromapNV)
        )
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct AccelerationStructure;

    /// What a ray hit or missed, kept to be shaded later.
    #[ir_type(
        name = "spirv.hit_object",
        opcode = 5313,
        availability(min_version = None, capabilities(ShaderInvocationReorderEXT)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct HitObject;

    /// The forerunner of [`HitObject`].
    #[ir_type(
        name = "spirv.NV.hit_object",
        opcode = 5281,
        availability(min_version = None, capabilities(ShaderInvocationReorderNV)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct HitObjectNV;

    /// A buffer of a vector-compute kernel.
    #[ir_type(
        name = "spirv.INTEL.buffer_surface",
        opcode = 6086,
        availability(min_version = None, capabilities(VectorComputeINTEL)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct BufferSurface {
        /// Whether it is read or written.
        pub access: AccessQualifier,
    }

    /// Calls of a function that run in order, beside their caller.
    #[ir_type(
        name = "spirv.ALTERA.task_sequence",
        opcode = 6199,
        availability(min_version = None, capabilities(TaskSequenceALTERA)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct TaskSequence;

    /// An image together with a sampler for motion estimation.
    #[ir_type(
        name = "spirv.INTEL.vme_image",
        opcode = 5700,
        availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct VmeImage {
        /// The type of the image.
        pub image: Type,
    }

    /// The input of integer motion estimation.
    #[ir_type(
        name = "spirv.INTEL.avc_ime_payload",
        opcode = 5701,
        availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct AvcImePayload;

    /// The input of motion refinement.
    #[ir_type(
        name = "spirv.INTEL.avc_ref_payload",
        opcode = 5702,
        availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct AvcRefPayload;

    /// The input of a skip or intra check.
    #[ir_type(
        name = "spirv.INTEL.avc_sic_payload",
        opcode = 5703,
        availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct AvcSicPayload;

    /// The input that all kinds of motion estimation share.
    #[ir_type(
        name = "spirv.INTEL.avc_mce_payload",
        opcode = 5704,
        availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct AvcMcePayload;

    /// The output that all kinds of motion estimation share.
    #[ir_type(
        name = "spirv.INTEL.avc_mce_result",
        opcode = 5705,
        availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct AvcMceResult;

    /// The output of integer motion estimation.
    #[ir_type(
        name = "spirv.INTEL.avc_ime_result",
        opcode = 5706,
        availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct AvcImeResult;

    /// An [`AvcImeResult`] with the best shapes for one reference image.
    #[ir_type(
        name = "spirv.INTEL.avc_ime_result_single_reference_streamout",
        opcode = 5707,
        availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct AvcImeResultSingleReferenceStreamout;

    /// An [`AvcImeResult`] with the best shapes for two reference images.
    #[ir_type(
        name = "spirv.INTEL.avc_ime_result_dual_reference_streamout",
        opcode = 5708,
        availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct AvcImeResultDualReferenceStreamout;

    /// The best shapes so far for one reference image.
    #[ir_type(
        name = "spirv.INTEL.avc_ime_single_reference_streamin",
        opcode = 5709,
        availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct AvcImeSingleReferenceStreamin;

    /// The best shapes so far for two reference images.
    #[ir_type(
        name = "spirv.INTEL.avc_ime_dual_reference_streamin",
        opcode = 5710,
        availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct AvcImeDualReferenceStreamin;

    /// The output of motion refinement.
    #[ir_type(
        name = "spirv.INTEL.avc_ref_result",
        opcode = 5711,
        availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct AvcRefResult;

    /// The output of a skip or intra check.
    #[ir_type(
        name = "spirv.INTEL.avc_sic_result",
        opcode = 5712,
        availability(min_version = None, capabilities(SubgroupAvcMotionEstimationINTEL)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct AvcSicResult;
}

fn image_is_valid(module: &Module, image: Image) -> Result<(), String> {
    let element = image.element;
    rule(
        module.type_is::<Void>(element) || module.type_is::<Integer>(element) || module.type_is::<Float>(element),
        "the element must be an integer, a float or void",
    )?;
    rule(image.depth <= 2 && image.sampled <= 2, "`depth` and `sampled` must be 0, 1 or 2")?;
    let is_attachment = matches!(image.dim, Dim::SubpassData | Dim::TileImageDataEXT);
    rule(
        !is_attachment || image.sampled == 2 && image.format == ImageFormat::Unknown,
        "an attachment has no sampler and no stated format",
    )?;
    let is_plain = !module.type_is::<Void>(element) && image.depth == 0 && !image.arrayed;
    rule(is_plain || image.dim != Dim::TileImageDataEXT, "a tile image has a texel type, and no depths or layers")
}

fn image_needs(module: &Module, image: Image) -> Vec<Availability> {
    let is_wide = module.type_as::<Integer>(image.element).is_some_and(|integer| integer.width == 64);
    let is_multisampled_storage =
        image.multisampled && image.sampled == 2 && !matches!(image.dim, Dim::SubpassData | Dim::TileImageDataEXT);
    let wide = is_wide.then_some(Availability::any_of(&[Capability::Int64ImageEXT]));
    let storage = is_multisampled_storage.then_some(Availability::any_of(&[Capability::StorageImageMultisample]));
    wide.into_iter().chain(storage).collect()
}

fn sampled_image_is_valid(module: &Module, sampled: SampledImage) -> Result<(), String> {
    let image = module.type_as::<Image>(sampled.image);
    rule(image.is_some_and(|image| image.sampled != 2), "it must hold an image that can be used with a sampler")
}

fn sampled_image_needs(module: &Module, sampled: SampledImage) -> Vec<Availability> {
    const UNTIL_1_5: Availability = Availability::new(Some(Version::V1_0), Some(Version::V1_5), &[], &[]);
    let is_buffer = module.type_as::<Image>(sampled.image).is_some_and(|image| image.dim == Dim::Buffer);
    if is_buffer { vec![UNTIL_1_5] } else { Vec::new() }
}

fn buffer_is_valid(_: &Module, buffer: Buffer) -> Result<(), String> {
    rule(
        matches!(buffer.storage_class, StorageClass::Uniform | StorageClass::StorageBuffer),
        "the storage class must be `Uniform` or `StorageBuffer`",
    )
}
