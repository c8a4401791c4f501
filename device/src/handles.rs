//! The intangible types of this crate: each stands for an object of the driver's, and has no bytes.

use std::fmt;
use std::sync::Arc;

use spirula_compiler::ParameterType;
use spirula_compiler::handle::HandleType;
use spirula_compiler::layout::Layout;
use spirula_hal::Handle;

use crate::element::{DeviceType, Element, TooWide};
use crate::image::{Object, Resource};
use crate::parameter::{Argument, Parameter};
use crate::sampler::{ComparisonSampler, Sampler};
use crate::shared::Shared;

/// The scene that rays are traced against: a top-level acceleration structure.
///
/// With the feature `ray-tracing`, `Device::build_scene` makes one. A clone is another handle to the same scene.
#[derive(Clone)]
pub struct AccelerationStructure {
    pub(crate) object: Handle,
    pub(crate) device: Arc<Shared>,
}

impl fmt::Debug for AccelerationStructure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AccelerationStructure").field("device", &self.device.name()).finish_non_exhaustive()
    }
}

macro_rules! handles {
    ($($ty:ident = $object:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl DeviceType for $ty {
            const LAYOUT: &'static Layout = &Layout::handle(HandleType::$ty);

            fn write_bytes(&self, _: &mut [u8]) -> Result<(), TooWide> {
                Ok(())
            }

            fn read_bytes(_: &[u8]) -> Option<Self> {
                None
            }

            fn add_resources(&self, resources: &mut Vec<Resource>) {
                let object: fn(&Self) -> Object = $object;
                resources.push(Resource(object(self)));
            }
        }

        // So that putting one in a buffer is refused for being intangible, as for a type that holds one.
        #[diagnostic::do_not_recommend]
        impl Element for $ty {}

        #[diagnostic::do_not_recommend]
        impl Parameter for &$ty {
            const TYPE: ParameterType = ParameterType::Value(Self::LAYOUT);
            type Argument<'a> = &'a $ty;

            fn erase<'a>(argument: Self::Argument<'a>) -> Argument<'a> {
                Argument::of(argument)
            }
        }
    )*};
}

handles! {
    Sampler = |sampler| Object::Sampler(sampler.0);
    ComparisonSampler = |sampler| Object::Sampler(sampler.0);
    AccelerationStructure = |scene| Object::Scene(scene.clone());
}
