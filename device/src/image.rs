//! Textures, samplers and scenes without their types, as the arguments of a launch hold them.

use std::fmt;
use std::sync::Arc;

use spirula_compiler::handle::Format;
use spirula_hal::{FormatFeatures, Handle, SamplerState, TextureSize};
use spirula_runtime::{Error, Misuse};

use crate::device::Device;
use crate::handles::AccelerationStructure;
use crate::panics::Taints;
use crate::pipelines::Pipelines;
use crate::shared::Shared;

/// A texture without its type.
pub(crate) struct Image {
    pub(crate) object: Handle,
    pub(crate) format: Format,
    pub(crate) size: TextureSize,
    pub(crate) format_features: FormatFeatures,
    pub(crate) taints: Taints,
    /// Those of the handle that made it.
    pub(crate) pipelines: Arc<Pipelines>,
    pub(crate) device: Arc<Shared>,
}

impl Image {
    pub(crate) fn maker(&self) -> Device {
        Device { shared: self.device.clone(), pipelines: self.pipelines.clone() }
    }

    pub(crate) fn check_device(&self, device: &Shared, what: impl FnOnce() -> String) -> Result<(), Error> {
        device.check_owns(&self.device, "make it on", what)
    }

    /// The error for a `deed` that the device can't do to this format.
    pub(crate) fn lacks(&self, deed: &str) -> Error {
        Misuse::Unavailable.error(format!("{} can't {deed} a `Texture<{}>`", self.device.name(), self.format.name()))
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { format, size, device, .. } = self;
        let mut fields = f.debug_struct("Texture");
        fields.field("texel", &format.name()).field("size", size).field("device", &device.name()).finish()
    }
}

/// What a handle stands for on the host.
#[derive(Clone, Debug)]
pub struct Resource(pub(crate) Object);

#[derive(Clone, Debug)]
pub(crate) enum Object {
    Sampler(SamplerState),
    Image(Arc<Image>),
    Scene(AccelerationStructure),
}

impl Resource {
    pub(crate) fn is(&self, image: &Arc<Image>) -> bool {
        matches!(&self.0, Object::Image(own) if Arc::ptr_eq(own, image))
    }
}
