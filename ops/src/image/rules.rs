//! The rules on ops that take an image. The markers here tell apart the ways to access one.

#![allow(non_upper_case_globals)]

use crate::image as ops;
use crate::vocabulary::*;
use spirula_runtime::builtin::{AccessQualifier, Dim, ImageFormat};

/// Derivatives choose the level of detail.
pub const ImplicitLod: Trait = Trait::marker("ImplicitLod");
/// The options give the level of detail.
pub const ExplicitLod: Trait = Trait::marker("ExplicitLod");
/// The last component of the coordinate divides the others.
pub const Projective: Trait = Trait::marker("Projective");
/// It reads four texels and doesn't blend them.
pub const Gathers: Trait = Trait::marker("Gathers");
/// It reads a sampled image with no sampler.
pub const Fetches: Trait = Trait::marker("Fetches");
/// The result is a residency code and then the texel.
pub const Sparse: Trait = Trait::marker("Sparse");

type Outcome = Result<(), String>;

/// The image of an op whose first operand is an image or a sampled one.
pub fn image_of(module: &Module, op: Op) -> Result<ImageType, String> {
    let ty = operand_type(module, op, 0);
    let image = module.type_as::<SampledImageType>(ty).map_or(ty, |sampled| sampled.image);
    module.type_as(image).ok_or_else(|| "the sampled image must hold an image".to_owned())
}

/// The components of a position within one layer.
fn axes(dim: Dim) -> u32 {
    match dim {
        Dim::Dim1D | Dim::Buffer => 1,
        Dim::Dim3D | Dim::Cube => 3,
        _ => 2,
    }
}

/// The components of the integer position of a texel. A cube's face and layer share one.
fn texel_axes(image: &ImageType) -> u32 {
    if image.dim == Dim::Cube { 3 } else { axes(image.dim) + u32::from(image.arrayed) }
}

fn has_levels(image: &ImageType) -> bool {
    matches!(image.dim, Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::Cube)
}

fn check_coordinate(module: &Module, op: Op, least: u32) -> Outcome {
    let ty = module.type_of(required(module, op, "coordinate"));
    rule(ScalarOrVector::<Either<Int32, Single>>::accepts(module, ty), "`coordinate` must have components of 32 bits")?;
    match lanes(module, ty) {
        found if found < least => Err(format!("`coordinate` must have at least {least} components, not {found}")),
        _ => Ok(()),
    }
}

/// One op that reads or writes texels.
struct TexelAccess<'m> {
    module: &'m Module,
    op: Op,
    image: ImageType,
    options: Vec<Setting>,
}

pub fn access_is_valid(module: &Module, op: Op) -> Outcome {
    let access = TexelAccess::of(module, op)?;
    access.check_image()?;
    access.check_texel()?;
    access.options.iter().try_for_each(|option| access.check_option(option))?;
    access.check_combination()
}

pub fn access_needs(module: &Module, op: Op) -> Vec<Availability> {
    let Ok(access) = TexelAccess::of(module, op) else { return Vec::new() };
    let ImageType { dim, arrayed, multisampled, sampled, format, .. } = access.image;
    let is_storage = access.is_direct() && sampled == 2;
    let has_level = access.has("Lod") || access.has("Bias");
    let lacks_format = is_storage && format == ImageFormat::Unknown && dim != Dim::SubpassData && !is_kernel(module);
    let needs: [(bool, &[Capability]); _] = [
        (lacks_format && access.writes(), &[Capability::StorageImageWriteWithoutFormat]),
        (lacks_format && !access.writes(), &[Capability::StorageImageReadWithoutFormat]),
        (is_storage && dim == Dim::Dim1D, &[Capability::Image1D]),
        (is_storage && dim == Dim::Rect, &[Capability::ImageRect]),
        (is_storage && dim == Dim::Buffer, &[Capability::ImageBuffer]),
        (is_storage && dim == Dim::Cube && arrayed, &[Capability::ImageCubeArray]),
        (is_storage && multisampled && arrayed, &[Capability::ImageMSArray]),
        (has_level && access.is(Gathers), &[Capability::ImageGatherBiasLodAMD]),
        (has_level && access.is_direct(), &[Capability::ImageReadWriteLodAMD, Capability::ImageMipmap]),
    ];
    needs.into_iter().filter(|(applies, _)| *applies).map(|(_, any)| Availability::any_of(any)).collect()
}

impl<'m> TexelAccess<'m> {
    fn of(module: &'m Module, op: Op) -> Result<Self, String> {
        Ok(Self { module, op, image: image_of(module, op)?, options: settings::<ImageOperands>(module, op).collect() })
    }

    fn is(&self, marker: Trait) -> bool {
        self.module.descriptor(self.op).has(marker)
    }

    fn has(&self, name: &str) -> bool {
        self.options.iter().any(|option| option.name == name)
    }

    fn uses_sampler(&self) -> bool {
        self.is(ImplicitLod) || self.is(ExplicitLod) || self.is(Gathers)
    }

    /// Whether it is a read or a write.
    fn is_direct(&self) -> bool {
        !self.uses_sampler() && !self.is(Fetches)
    }

    fn writes(&self) -> bool {
        self.module.result(self.op).is_none()
    }

    fn check_image(&self) -> Outcome {
        let module = self.module;
        let image = &self.image;
        if self.is_direct() {
            rule(image.sampled != 1, "`image` must be a storage image")?;
            let is_attachment = image.dim == Dim::SubpassData && (self.writes() || self.is(Sparse));
            rule(!is_attachment && image.dim != Dim::TileImageDataEXT, "`image` can't be this kind of attachment")?;
            let forbidden = if self.writes() { AccessQualifier::ReadOnly } else { AccessQualifier::WriteOnly };
            rule(image.access != Some(forbidden), "the access qualifier of `image` must allow this")?;
            return check_coordinate(module, self.op, texel_axes(image));
        }
        if self.is(Fetches) {
            rule(image.sampled == 1 && image.dim != Dim::Cube, "`image` must be for sampling, and no cube")?;
        } else {
            rule(!image.multisampled, "a multisampled image can't be sampled")?;
            let is_float = FloatLike::accepts(module, module.type_of(required(module, self.op, "coordinate")));
            rule(is_float || is_kernel(module), "`coordinate` must be of floats in a shader")?;
        }
        let can_gather = matches!(image.dim, Dim::Dim2D | Dim::Cube | Dim::Rect);
        rule(!self.is(Gathers) || can_gather, "only a 2D, cube or rectangle image can be gathered from")?;
        let can_project = matches!(image.dim, Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::Rect) && !image.arrayed;
        rule(!self.is(Projective) || can_project, "a projected image can't be a cube, a buffer or an array")?;
        check_coordinate(module, self.op, axes(image.dim) + u32::from(image.arrayed || self.is(Projective)))
    }

    fn check_texel(&self) -> Outcome {
        let module = self.module;
        let op = self.op;
        let mut texel = module.type_of(module.result(op).unwrap_or_else(|| required(module, op, "texel")));
        if self.is(Sparse) {
            texel = match module.type_as::<Struct>(texel).map(|fields| fields.members).as_deref() {
                Some(&[code, texel]) if module.type_is::<Integer>(code) && Numeric::accepts(module, texel) => texel,
                _ => return Err("`result` must hold an integer and then the texel".to_owned()),
            };
        }
        let is_signed = module.type_as::<Integer>(module.component(texel)).is_some_and(|integer| integer.signed);
        rule(!(is_signed && self.has("ZeroExtend")), "with the option `ZeroExtend`, the texel must have no sign")?;
        let has_dref = named(module, op, "dref").is_some();
        let is_comparison = has_dref && !self.is(Gathers);
        if is_comparison {
            rule(lanes(module, texel) == 1, "the outcome of a comparison must be a scalar")?;
        } else {
            // OpenCL gives one float from a depth image.
            let is_depth = is_kernel(module) && self.image.depth == 1;
            rule(self.is_direct() || is_depth || lanes(module, texel) == 4, "the texel must have 4 components")?;
        }
        rule(
            module.type_is::<Void>(self.image.element) && !has_dref || module.component(texel) == self.image.element,
            "the texel must have the component type of the image",
        )
    }

    fn check_option(&self, &Setting { name, value }: &Setting) -> Outcome {
        let module = self.module;
        let image = &self.image;
        let is_mipmapped = has_levels(image) && !image.multisampled;
        let (applies, accepts): (bool, TypeRule) = match name {
            "Bias" => (is_mipmapped && (self.is(ImplicitLod) || self.is(Gathers)), Single::RULE),
            "Lod" if self.uses_sampler() => (is_mipmapped && !self.is(ImplicitLod), Single::RULE),
            "Lod" => (is_mipmapped, Int32::RULE),
            "Grad" => (self.is(ExplicitLod), ScalarOrVector::<Single>::RULE),
            "ConstOffset" | "Offset" => (image.dim != Dim::Cube, Int32Like::RULE),
            "ConstOffsets" | "Offsets" => {
                (self.is(Gathers) && image.dim != Dim::Cube, ArrayOf::<VectorOf<Int32, 2>, 4>::RULE)
            }
            "Sample" => (!self.uses_sampler() && image.multisampled, Int32::RULE),
            "MinLod" => (is_mipmapped && (self.is(ImplicitLod) || self.has("Grad")), Single::RULE),
            "MakeTexelAvailable" => (self.writes(), Int32::RULE),
            "MakeTexelVisible" => (self.is_direct() && !self.writes(), Int32::RULE),
            _ => return Ok(()),
        };
        if !applies {
            return Err(format!("the option `{name}` doesn't apply to this op on this kind of image"));
        }
        let Some(value) = value else { return Ok(()) };
        let ty = module.type_of(value);
        let axes = axes(image.dim);
        match name {
            _ if !(accepts.accepts)(module, ty) => Err(format!("the option `{name}` must be {}", (accepts.describe)())),
            "Grad" | "ConstOffset" | "Offset" if lanes(module, ty) != axes => {
                Err(format!("the option `{name}` must have {axes} components"))
            }
            "ConstOffset" | "ConstOffsets" if !is_any_constant(module, value) => {
                Err(format!("the option `{name}` must be a constant"))
            }
            _ => Ok(()),
        }
    }

    fn check_combination(&self) -> Outcome {
        let count = |names: &[&str]| names.iter().filter(|name| self.has(name)).count();
        rule(count(&["Bias", "Lod", "Grad"]) <= 1, "only one of `Bias`, `Lod` and `Grad` can be given")?;
        rule(!self.is(ExplicitLod) || count(&["Lod", "Grad"]) == 1, "the option `Lod` or `Grad` must be given")?;
        rule(count(&["ConstOffset", "Offset", "ConstOffsets", "Offsets"]) <= 1, "only one offset can be given")?;
        rule(count(&["SignExtend", "ZeroExtend"]) <= 1, "only one of `SignExtend` and `ZeroExtend` can be given")?;
        rule(!self.image.multisampled || self.has("Sample"), "a multisampled image needs the option `Sample`")?;
        rule(
            count(&["MakeTexelAvailable", "MakeTexelVisible"]) == 0 || self.has("NonPrivateTexel"),
            "making a texel available or visible needs `NonPrivateTexel`",
        )
    }
}

pub fn query_is_valid(module: &Module, op: Op) -> Outcome {
    let image = image_of(module, op)?;
    let is_mipmapped = has_levels(&image) && !image.multisampled;
    let applies = match module.kind(op) {
        ops::ImageQuerySizeLod::KIND => is_mipmapped,
        ops::ImageQuerySize::KIND => {
            matches!(image.dim, Dim::Buffer | Dim::Rect)
                || has_levels(&image) && (image.multisampled || image.sampled != 1)
        }
        ops::ImageQueryLod::KIND | ops::ImageQueryLevels::KIND => has_levels(&image),
        ops::ImageQuerySamples::KIND => image.dim == Dim::Dim2D && image.multisampled,
        _ => image.dim != Dim::TileImageDataEXT,
    };
    rule(applies, "this query doesn't apply to this kind of image")?;
    match module.kind(op) {
        ops::ImageQueryLod::KIND => check_coordinate(module, op, axes(image.dim)),
        ops::ImageQuerySizeLod::KIND | ops::ImageQuerySize::KIND => {
            let count = if image.dim == Dim::Cube { 2 } else { axes(image.dim) } + u32::from(image.arrayed);
            let fits = lanes(module, result_type(module, op)) == count;
            if fits { Ok(()) } else { Err(format!("`result` must have {count} components")) }
        }
        _ => Ok(()),
    }
}

pub fn texel_pointer_is_valid(module: &Module, op: Op) -> Outcome {
    let image = viewed_type(module, op).and_then(|ty| module.type_as::<ImageType>(ty));
    let image = image.ok_or("`image` must point to an image")?;
    rule(!matches!(image.dim, Dim::SubpassData | Dim::TileImageDataEXT), "`image` can't be an attachment")?;
    let fits = |pointee| module.component(pointee) == image.element;
    rule(module.pointee(result_type(module, op)).is_none_or(fits), "`result` must point to a component of the image")?;
    let count = texel_axes(&image);
    if lanes(module, operand_type(module, op, 1)) != count {
        return Err(format!("`coordinate` must have {count} components"));
    }
    let is_first = module.constant_bits(required(module, op, "sample")) == Some(0);
    rule(image.multisampled || is_first, "`sample` must be the constant 0, since the image isn't multisampled")
}

pub fn image_can_be_sampled(module: &Module, op: Op) -> Outcome {
    let image = image_of(module, op)?;
    rule(image.sampled != 2 && image.dim != Dim::SubpassData, "`image` must be one that can be sampled")?;
    let held = module.type_as::<SampledImageType>(result_type(module, op)).and_then(|it| module.type_as(it.image));
    // Compilers decide only here whether the sampler compares depths.
    let fits = |held: ImageType| ImageType { depth: image.depth, ..held } == image;
    rule(held.is_some_and(fits), "`result` must hold the type of `image`")
}

pub fn attachment_is_tile(module: &Module, op: Op) -> Outcome {
    let image = image_of(module, op)?;
    rule(image.dim == Dim::TileImageDataEXT, "`attachment` must be a tile image")?;
    rule(
        module.component(result_type(module, op)) == image.element,
        "`result` must have the component type of the image",
    )
}
