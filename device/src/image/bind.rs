//! Checks the textures and samplers among the arguments of a launch, and puts each at its binding.

use std::sync::Arc;

use spirula_compiler::handle::{Channels, Dimension, HandleType};
use spirula_compiler::interface::{HandleSlot, Interface};
use spirula_runtime::Error;

use super::{AnyTexture, Image, SamplerState, images_of};
use crate::Device;
use crate::backend::{Backend, Handle};
use crate::bind::Bound;
use crate::limits::check;
use crate::panics::Usage;
use crate::parameter::Argument;

/// What a handle stands for on the host.
#[derive(Clone, Debug)]
pub struct Resource(Object);

#[derive(Clone, Debug)]
enum Object {
    Sampler(SamplerState),
    Image(Arc<Image>),
}

impl Resource {
    /// The one for `texture`, which it keeps alive.
    pub fn of(texture: &AnyTexture) -> Self {
        Self(Object::Image(texture.0.clone()))
    }

    pub(crate) fn sampler(state: SamplerState) -> Self {
        Self(Object::Sampler(state))
    }

    pub(crate) fn is(&self, image: &Arc<Image>) -> bool {
        matches!(&self.0, Object::Image(own) if Arc::ptr_eq(own, image))
    }
}

/// A back end's image or sampler at its place in the kernel's interface.
pub(crate) struct BoundHandle {
    pub(crate) binding: u32,
    #[cfg_attr(not(feature = "vulkan"), expect(dead_code, reason = "only Vulkan asks"))]
    pub(crate) ty: HandleType,
    pub(crate) object: Handle,
}

/// Fails unless the back end takes as many handles as the kernel has.
pub(crate) fn check_handles(backend: &dyn Backend, interface: &Interface) -> Result<(), Error> {
    if interface.handles.is_empty() {
        return Ok(());
    }
    let limits = images_of(backend)?.limits();
    let kernel = interface.name;
    let count = |test: fn(HandleType) -> bool| interface.handles.iter().filter(|slot| test(slot.ty)).count() as u64;
    let textures = count(|ty| matches!(ty, HandleType::Texture(..)));
    let stored = count(|ty| matches!(ty, HandleType::Storage(..)));
    check(textures, limits.textures, || format!("textures in `{kernel}`"))?;
    check(stored, limits.storage_textures, || format!("storage textures in `{kernel}`"))?;
    check(interface.handles.len() as u64 - textures - stored, limits.samplers, || format!("samplers in `{kernel}`"))
}

pub(crate) fn bind_handles(
    device: &Device,
    interface: &Interface,
    arguments: &[Argument<'_>],
    bound: &mut Bound,
) -> Result<(), Error> {
    if interface.handles.is_empty() {
        return Ok(());
    }
    let images = images_of(&*device.shared.backend)?;
    let kernel = interface.name;
    let resources: Vec<_> = arguments.iter().flat_map(Argument::resources).collect();
    assert_eq!(resources.len(), interface.handles.len(), "an argument has the handles of its parameter's type");
    for (slot, resource) in interface.handles.iter().zip(&resources) {
        let object = match &resource.0 {
            Object::Sampler(state) => images.sampler(*state)?,
            Object::Image(image) => {
                image.check_device(device, || format!("the texture `{}` of `{kernel}`", slot.name))?;
                check_fit(slot, image, kernel)?;
                let blends = |&index: &usize| matches!(resources[index].0, Object::Sampler(it) if it.blends_texels());
                if !image.abilities.filters && slot.samplers.iter().any(blends) {
                    return Err(image.lacks("use a linear filter on"));
                }
                if slot.is_written && resources.iter().filter(|other| other.is(image)).count() > 1 {
                    let name = &slot.name;
                    return Err(Error::Argument(format!(
                        "`{kernel}` writes the texture `{name}`, and is given it twice"
                    )));
                }
                bound.footprint.add(&image.marks, if slot.is_written { Usage::Change } else { Usage::Read });
                image.object.clone()
            }
        };
        bound.handles.push(BoundHandle { binding: slot.binding, ty: slot.ty, object });
    }
    Ok(())
}

fn check_fit(slot: &HandleSlot, image: &Image, kernel: &str) -> Result<(), Error> {
    let name = &slot.name;
    let ty = slot.ty.name();
    let own = image.size.dimension;
    let refuse = |given| Err(Error::Argument(format!("`{name}` of `{kernel}` is a `{ty}`{given}")));
    let (dimension, channels) = match slot.ty {
        HandleType::Storage(..) if !image.abilities.stores => return Err(image.lacks("have a kernel write")),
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
