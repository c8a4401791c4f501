//! The intangible types: each stands for an object of the driver's, and has no bytes.

use spirula_compiler::layout::Layout;
use spirula_compiler::syntax::{Shape, Variant};

use crate::DeviceType;
use crate::element::TooWide;

/// How an image is filtered and repeated when it is sampled.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sampler {}

/// The geometry that rays are traced against. Types can hold one, but no kernel takes one.
#[derive(Debug)]
#[non_exhaustive]
pub struct AccelerationStructure {}

macro_rules! handles {
    ($($ty:ident)*) => {$(
        #[diagnostic::do_not_recommend]
        impl DeviceType for $ty {
            const LAYOUT: &'static Layout = &Layout::handle(&Shape {
                name: stringify!($ty),
                is_enum: false,
                variants: &[Variant { name: stringify!($ty), fields: &[], discriminant: None }],
                runs_hidden_code: false,
                has_lanes: false,
            });

            fn write_bytes(&self, _: &mut [u8]) -> Result<(), TooWide> {
                Ok(())
            }

            fn read_bytes(_: &[u8]) -> Option<Self> {
                None
            }
        }

        // So that putting one in a buffer is refused for being intangible, as for a type that holds one.
        #[diagnostic::do_not_recommend]
        impl crate::Element for $ty {}
    )*};
}

handles!(Sampler AccelerationStructure);
