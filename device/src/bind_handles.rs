//! Checks the textures, samplers and scenes among the arguments of a launch, and puts each at its binding.

use std::sync::Arc;

use spirula_compiler::handle::{Channels, Dimension, HandleType};
use spirula_compiler::interface::{HandleSlot, Interface};
use spirula_hal::BoundHandle;
use spirula_runtime::{Error, Misuse};

use crate::image::{Image, Object};
use crate::panics::{Footprint, Usage};
use crate::parameter::Argument;
use crate::shared::Shared;

pub(crate) fn bind_handles(
    device: &Arc<Shared>,
    interface: &Interface,
    arguments: &[Argument<'_>],
    footprint: &mut Footprint,
) -> Result<Vec<BoundHandle>, Error> {
    let mut bound = Vec::new();
    if interface.handles.is_empty() {
        return Ok(bound);
    }
    let kernel = interface.name;
    let resources: Vec<_> = arguments.iter().flat_map(Argument::resources).collect();
    assert_eq!(resources.len(), interface.handles.len(), "an argument has the handles of its parameter's type");
    for (slot, resource) in interface.handles.iter().zip(&resources) {
        let object = match &resource.0 {
            Object::Sampler(state) => device.images()?.sampler(*state)?,
            Object::Scene(scene) => {
                let what = || format!("the acceleration structure `{}` of `{kernel}`", slot.name);
                device.check_owns(&scene.device, "build it on", what)?;
                scene.object.clone()
            }
            Object::Image(image) => {
                image.check_device(device, || format!("the texture `{}` of `{kernel}`", slot.name))?;
                check_fit(slot, image, kernel)?;
                let blends = |&index: &usize| matches!(resources[index].0, Object::Sampler(it) if it.blends_texels());
                if !image.format_features.filters && slot.samplers.iter().any(blends) {
                    return Err(image.lacks("use a linear filter on"));
                }
                if slot.is_written && resources.iter().filter(|other| other.is(image)).count() > 1 {
                    let name = &slot.name;
                    return Err(Misuse::Conflict
                        .error(format!("`{kernel}` writes the texture `{name}`, and is given it twice")));
                }
                footprint.add(&image.taints, if slot.is_written { Usage::Change } else { Usage::Read });
                image.object.clone()
            }
        };
        bound.push(BoundHandle { binding: slot.binding, ty: slot.ty, object });
    }
    Ok(bound)
}

fn check_fit(slot: &HandleSlot, image: &Image, kernel: &str) -> Result<(), Error> {
    let name = &slot.name;
    let ty = slot.ty.name();
    let own = image.size.dimension();
    let refuse = |given| Err(Misuse::Mismatch.error(format!("`{name}` of `{kernel}` is a `{ty}`{given}")));
    let (dimension, channels) = match slot.ty {
        HandleType::Storage(..) if !image.format_features.stores => return Err(image.lacks("have a kernel write")),
        HandleType::Storage(Dimension::D2Array, _) if own.is_cube() => return Ok(()),
        HandleType::Storage(dimension, format) => (dimension, format.channels()),
        HandleType::Texture(dimension, channels) => (dimension, channels),
        _ => unreachable!("a texture's handle has a texture's type"),
    };
    if own != dimension {
        return refuse(format!(", but was given what a `{}` takes", HandleType::Texture(own, channels).name()));
    }
    if image.format.channels() != channels {
        let wanted = match channels {
            Channels::Float => "floats",
            Channels::Unsigned => "unsigned integers",
            Channels::Signed => "signed integers",
            Channels::Depth => "depths",
        };
        return refuse(format!(" of {wanted}, but was given a `Texture<{}>`", image.format.name()));
    }
    Ok(())
}
