//! Images in Vulkan: their types and formats, the ops that access them, and the images of tiles.

use super::Verifier;
use crate::analysis::inspect::*;
use crate::analysis::opcode::{self, *};
use crate::builtin::types::{Image, Integer};
use crate::builtin::{Dim, ImageFormat, StorageClass};
use crate::ir::{Capability, Op, Scalar, Value};

/// What a shader sees of a texel's components.
#[derive(Clone, Copy)]
struct Channel {
    scalar: Scalar,
    is_signed: bool,
}

/// The name of a format ends with its kind of number.
fn channel(format: ImageFormat) -> Option<Channel> {
    let name = format.name();
    let scalar = match format {
        ImageFormat::Unknown => return None,
        ImageFormat::R64i | ImageFormat::R64ui => Scalar::Int(64),
        _ if name.ends_with('i') => Scalar::Int(32),
        _ => Scalar::Float(32),
    };
    Some(Channel { scalar, is_signed: !name.ends_with("ui") })
}

impl Verifier<'_> {
    pub(super) fn broken_vulkan_image(&self, image: Image) -> Option<&'static str> {
        let scalar = self.module.scalar(image.element);
        let is_half = scalar == Some(Scalar::Float(16)) && self.has(Capability::Float16ImageAMD);
        let is_wide = matches!(scalar, Some(Scalar::Int(32 | 64) | Scalar::Float(32)));
        Some(match image {
            _ if !is_wide && !is_half => "its texels must be of `f32`, `i32` or `i64`",
            Image { sampled: 0, .. } => "it must say whether it is used with a sampler",
            Image { dim: Dim::SubpassData, arrayed: true, .. } => "subpass data can't have layers",
            _ if !is_half && channel(image.format).is_some_and(|channel| Some(channel.scalar) != scalar) => {
                "its texels must have the kind and width of number that its format gives"
            }
            _ => return None,
        })
    }

    pub(super) fn broken_tile_variable(&self, variable: Variable, image: Option<Image>) -> Option<&'static str> {
        let module = self.module;
        let value = variable.value;
        Some(match (variable.class, image.map(|image| image.dim)) {
            (StorageClass::TileImageEXT, dim) if dim != Some(Dim::TileImageDataEXT) => "must be a tile image",
            (StorageClass::TileImageEXT, _) if parameter!(module, value, Location).is_none() => {
                "must have a `Location`"
            }
            (StorageClass::TileAttachmentQCOM, Some(dim)) if dim != Dim::Dim2D => "must be a `2D` image",
            _ => return None,
        })
    }

    /// `first` is the first operand of `op`, which may be any op.
    pub(super) fn vulkan_image_op(&mut self, op: Op, first: Value) {
        let module = self.module;
        let kind = opcode::of(module, op);
        let ty = module.type_of(first);
        let broken = match kind {
            IMAGE_TEXEL_POINTER | UNTYPED_IMAGE_TEXEL_POINTER => {
                let viewed = types_in(module.operands(op)).next().or(module.pointee(ty));
                viewed.and_then(|ty| self.broken_texel_pointer(module.type_as(ty)?))
            }
            IMAGE_QUERY_SIZE_LOD | IMAGE_QUERY_LEVELS | IMAGE_QUERY_LOD => image_of(module, ty)
                .filter(|it| it.sampled != 1)
                .map(|_| "`image` must be one that is used with a sampler"),
            _ if accesses_texels(kind) => image_of(module, ty).and_then(|image| self.broken_texel_access(op, image)),
            _ => None,
        };
        if let Some(rule) = broken {
            self.fault(op, format!("in Vulkan, {rule}"));
        }
    }

    fn broken_texel_pointer(&self, image: Image) -> Option<&'static str> {
        use ImageFormat::*;
        let is_atomic = matches!(image.format, R32f | R32i | R32ui | R64i | R64ui)
            || matches!(image.format, Rg16f | Rgba16f) && self.has(Capability::AtomicFloat16VectorNV);
        (!is_atomic).then_some("`image` must have the format `R32f`, `R32i`, `R32ui`, `R64i` or `R64ui`")
    }

    fn broken_texel_access(&self, op: Op, image: Image) -> Option<&'static str> {
        let module = self.module;
        let kind = opcode::of(module, op);
        let has = |option| has_flag(module, op, "ImageOperands", option);
        let lacks_format = image.format == ImageFormat::Unknown && image.dim != Dim::SubpassData;
        let changes_sign = || {
            let integer = module.type_as::<Integer>(image.element);
            let is_signed = integer.map(|integer| has("SignExtend") || integer.signed && !has("ZeroExtend"));
            is_signed.zip(channel(image.format)).is_some_and(|(is_signed, channel)| is_signed != channel.is_signed)
        };
        let component = module.operand_values(op).nth(2);
        Some(match kind {
            IMAGE_READ if result_type(module, op).is_some_and(|ty| module.lanes(ty) != 4) => {
                "`result` must have 4 components"
            }
            IMAGE_READ | SPARSE_READ if lacks_format && !self.has(Capability::StorageImageReadWithoutFormat) => {
                "reading an image of `Unknown` format needs the capability `StorageImageReadWithoutFormat`"
            }
            IMAGE_WRITE if lacks_format && !self.has(Capability::StorageImageWriteWithoutFormat) => {
                "writing an image of `Unknown` format needs the capability `StorageImageWriteWithoutFormat`"
            }
            IMAGE_GATHER | SPARSE_GATHER if component.is_some_and(|it| !is_any_constant(module, it)) => {
                "`component` must be a constant"
            }
            _ if !is_gather(kind) && has("Offset") => "only a gather can have an `Offset` that is no `ConstOffset`",
            _ if compares_depth(kind) && image.dim == Dim::Dim3D => {
                "`sampled_image` can't be `3D` where depths are compared"
            }
            _ if changes_sign() => "the access must be signed if the image's format is, and only then",
            _ => return None,
        })
    }
}

fn is_gather(kind: u16) -> bool {
    matches!(kind, IMAGE_GATHER | IMAGE_DREF_GATHER | SPARSE_GATHER | SPARSE_DREF_GATHER)
}

fn compares_depth(kind: u16) -> bool {
    // Each op with an explicit level of detail follows its twin with an implicit one.
    let implicit = [SAMPLE_DREF_IMPLICIT_LOD, SAMPLE_PROJ_DREF_IMPLICIT_LOD, SPARSE_SAMPLE_DREF_IMPLICIT_LOD];
    implicit.into_iter().any(|twin| kind == twin || kind == twin + 1)
}
