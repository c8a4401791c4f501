//! The intangible types of this crate: each stands for an object of the driver's, and has no bytes.

use spirula_compiler::ParameterType;
use spirula_compiler::handle::HandleType;
use spirula_compiler::layout::Layout;
use spirula_hal::SamplerState;

use crate::element::{DeviceType, Element, TooWide};
use crate::image::Resource;
use crate::parameter::{Argument, Parameter};
use crate::sampler::{ComparisonSampler, Sampler};

/// The geometry that rays are traced against. Types can hold one, but no kernel takes one.
#[derive(Debug)]
#[non_exhaustive]
pub struct AccelerationStructure {}

macro_rules! handles {
    ($($ty:ident = $resource:expr;)*) => {$(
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
                let resource: fn(&Self) -> Option<SamplerState> = $resource;
                resources.extend(resource(self).map(Resource::sampler));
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
    Sampler = |sampler| Some(sampler.0);
    ComparisonSampler = |sampler| Some(sampler.0);
    AccelerationStructure = |_| None;
}
