//! The handles that only the user's own renderer can bind. The host has no value of these types.

use super::combined::Combined;
use super::handles::{SampledTexture, StorageTexture};
use super::kinds::{Channels, D2, Dimension, Gridded};
use super::{Image, LOAD, SIZE, access, check_texel};
use crate::shadow::{Intrinsic, never};
use glam::{UVec2, Vec4};
use spirula_compiler::ParameterType;
use spirula_compiler::dialect::graphics::ImageOperation;
use spirula_compiler::handle::{DescriptorArray, HandleType};
use spirula_compiler::layout::Layout;
use spirula_compiler::stage::StageCall;
use spirula_device::__private::{Argument, Parameter, TooWide};
use spirula_device::{ComparisonSampler, DeviceType, Element, Sampler, Texel};
use spirula_macros::library;
use std::marker::PhantomData;

const SAMPLES: u32 = ImageOperation::Samples.word();

/// What an earlier subpass drew, by its `input_attachment_index`.
pub struct InputAttachment<const INDEX: u8, C = Vec4>(PhantomData<C>);

/// A 2-D texture with several samples in each texel.
pub struct MultisampledTexture2d<C = Vec4>(PhantomData<C>);

/// `N` descriptors at one binding. If it `IS_OPEN`, the module doesn't say how many.
pub struct Descriptors<T, const N: usize, const IS_OPEN: bool = false>(PhantomData<T>);

/// Up to `N` descriptors at a binding whose count is variable. The host binds each that the shader indexes.
pub type OpenDescriptors<T, const N: usize> = Descriptors<T, N, true>;

/// A texture, a sampler, or both as a [`Combined`].
#[diagnostic::on_unimplemented(
    message = "there is no array of descriptors of `{Self}`",
    label = "use a texture such as `Texture2d`, a sampler, or a `Combined`"
)]
pub trait Descriptor: Element {}

impl Descriptor for Sampler {}
impl Descriptor for ComparisonSampler {}
impl<C: Channels> Descriptor for MultisampledTexture2d<C> {}
impl<D: Dimension, C: Channels> Descriptor for SampledTexture<D, C> {}
impl<D: Gridded, T: Texel> Descriptor for StorageTexture<D, T> {}
impl<C: Channels> Descriptor for Combined<MultisampledTexture2d<C>> {}
impl<D: Dimension, C: Channels> Descriptor for Combined<SampledTexture<D, C>> {}
impl<D: Dimension, C: Channels> Descriptor for Combined<SampledTexture<D, C>, ComparisonSampler> {}

impl<const INDEX: u8, C: Channels> Image for InputAttachment<INDEX, C> {
    const CODE: u32 = HandleType::Attachment(INDEX, C::CHANNELS).code();
}

impl<C: Channels> Image for MultisampledTexture2d<C> {
    const CODE: u32 = HandleType::Multisampled(C::CHANNELS).code();
}

macro_rules! handles {
    ($([$($generics:tt)*] $ty:ty = $layout:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> DeviceType for $ty {
            const LAYOUT: &'static Layout = &$layout;

            fn write_bytes(&self, _: &mut [u8]) -> Result<(), TooWide> {
                Ok(())
            }

            fn read_bytes(_: &[u8]) -> Option<Self> {
                None
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Element for $ty {}

        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Parameter for &$ty {
            const TYPE: ParameterType = ParameterType::Value(Self::LAYOUT);
            type Argument<'a> = &'a $ty;

            fn erase<'a>(argument: Self::Argument<'a>) -> Argument<'a> {
                Argument::of(argument)
            }
        }
    )*};
}

handles! {
    [const INDEX: u8, C: Channels] InputAttachment<INDEX, C> = Layout::handle(HandleType::Attachment(INDEX, C::CHANNELS));
    [C: Channels] MultisampledTexture2d<C> = Layout::handle(HandleType::Multisampled(C::CHANNELS));
    [T: Descriptor, const N: usize, const IS_OPEN: bool] Descriptors<T, N, IS_OPEN> = {
        assert!(N >= 1 && N <= 1 << (32 - DescriptorArray::HANDLE_BITS), "an array has from 1 to 1,048,576 descriptors");
        Layout::descriptors(T::LAYOUT, DescriptorArray { len: N as u32, is_open: IS_OPEN })
    };
}

#[library]
impl<const INDEX: u8, C: Channels> InputAttachment<INDEX, C> {
    /// The texel at this fragment.
    #[requires(FragmentStage)]
    pub fn load(&self) -> C::Value {
        access(self, LOAD, 0u32, ())
    }
}

#[library]
impl<C: Channels> MultisampledTexture2d<C> {
    /// Its width and height.
    pub fn size(&self) -> UVec2 {
        access(self, SIZE, 0u32, ())
    }

    /// The number of samples in each texel.
    pub fn samples(&self) -> u32 {
        access(self, SAMPLES, 0u32, ())
    }

    /// One sample of a texel. It panics if there is no such texel or sample.
    pub fn load(&self, position: UVec2, sample: u32) -> C::Value {
        check_texel::<D2>(position, self.size());
        assert!(sample < self.samples(), "the texture has no such sample");
        access(self, LOAD, sample, position)
    }
}

#[library(intrinsic = Intrinsic::Stage(StageCall::Descriptor))]
fn descriptor_at<Array, T>(_: &Array, _index: u32) -> T {
    never()
}

#[library]
impl<T, const N: usize, const IS_OPEN: bool> Descriptors<T, N, IS_OPEN> {
    /// The descriptor at `index`, which may differ between invocations. It panics from `N` up.
    pub fn at(&self, index: u32) -> T {
        assert!(index < N as u32, "the array has no such descriptor");
        descriptor_at(self, index)
    }
}
