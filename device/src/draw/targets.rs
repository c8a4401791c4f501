//! The textures that a draw writes, and whether they suit what the fragment shader returns.

use std::sync::Arc;

use spirula_compiler::Kernel;
use spirula_compiler::handle::{Channels, Dimension};
use spirula_compiler::layout::Marks;
use spirula_hal::{Blend, DrawSettings};
use spirula_runtime::{Error, Misuse};

use crate::device::Device;
use crate::image::Image;
use crate::texture::{AnyTexture, Texel, Texture};

/// What a draw writes: `&mut texture`, or a tuple of up to eight of those.
///
/// The colour textures take what the fragment shader returns, in order. One `Texture<Depth32>` may stand anywhere.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be drawn to",
    note = "give `&mut texture`, or a tuple such as `(&mut colour, &mut depth)`"
)]
pub trait Targets {
    #[doc(hidden)]
    fn textures(&self) -> Vec<&AnyTexture>;
}

impl<T: Texel> Targets for &mut Texture<T> {
    fn textures(&self) -> Vec<&AnyTexture> {
        vec![self]
    }
}

macro_rules! tuples {
    ($(($($index:tt $ty:ident)*))*) => {$(
        impl<$($ty: Texel),*> Targets for ($(&mut Texture<$ty>,)*) {
            fn textures(&self) -> Vec<&AnyTexture> {
                vec![$(self.$index),*]
            }
        }
    )*};
}

tuples! {
    (0 A 1 B) (0 A 1 B 2 C) (0 A 1 B 2 C 3 D) (0 A 1 B 2 C 3 D 4 E) (0 A 1 B 2 C 3 D 4 E 5 F)
    (0 A 1 B 2 C 3 D 4 E 5 F 6 G) (0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H)
}

/// The targets in the order of a pipeline's: the colours, and then the depth.
pub(super) fn ordered(
    device: &Device,
    targets: &impl Targets,
    fragment: &Kernel,
    settings: DrawSettings,
) -> Result<Vec<Arc<Image>>, Error> {
    let refuse = |message| Err(Misuse::Mismatch.error(message));
    let mut images: Vec<_> = targets.textures().into_iter().map(|texture| texture.0.clone()).collect();
    images.sort_by_key(|image| image.format.channels() == Channels::Depth);
    for image in &images {
        image.check_device(&device.shared, || "a target".into())?;
        let first = images[0].size.extent(0);
        let own = image.size.extent(0);
        if image.size.dimension() != Dimension::D2 {
            return refuse("a target must be a 2-D texture with no layers".into());
        } else if own != first {
            return refuse(format!("the targets must be of one size, not {:?} and {:?}", &first[..2], &own[..2]));
        } else if !image.format_features.draws {
            return Err(image.lacks("draw to"));
        }
    }
    let name = fragment.name();
    let (built_ins, outputs): (Vec<_>, _) =
        fragment.result().targets().into_iter().partition(|it| it.marks.built_in.is_some());
    let (colours, depths) = images.split_at(images.partition_point(|it| it.format.channels() != Channels::Depth));
    let needs_depth =
        settings.depth_test.is_some() || settings.keeps_depth || built_ins.iter().any(|it| it.marks.has(Marks::DEPTH));
    if depths.len() > 1 || needs_depth && depths.is_empty() {
        return refuse(format!("this draw needs one `Texture<Depth32>` among its targets, and has {}", depths.len()));
    }
    if colours.len() != outputs.len() {
        let outputs = outputs.len();
        let colours = colours.len();
        return refuse(format!("`{name}` returns {outputs} colours, and the draw has {colours} colour targets"));
    }
    for (index, (output, image)) in outputs.iter().zip(colours).enumerate() {
        let (channels, lane) = match (output.is_float(), output.is_signed()) {
            (true, _) => (Channels::Float, "f32"),
            (_, true) => (Channels::Signed, "i32"),
            _ => (Channels::Unsigned, "u32"),
        };
        let lanes = output.lanes;
        let texel = image.format.name();
        if channels != image.format.channels() || lanes < image.format.count() {
            return refuse(format!(
                "colour {index} of `{name}` is {lanes} of `{lane}`, which can't fill a `Texture<{texel}>`"
            ));
        }
        match settings.blend {
            Some(_) if !image.format_features.blends => return Err(image.lacks("blend into")),
            Some(blend @ (Blend::Alpha | Blend::Premultiplied)) if lanes < 4 => {
                return refuse(format!("colour {index} of `{name}` has no alpha for `Blend::{blend:?}`"));
            }
            _ => {}
        }
    }
    Ok(images)
}
