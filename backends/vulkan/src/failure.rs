//! Vulkan's result codes as errors.

use ash::vk;
use spirula_runtime::Error;

/// Makes an error of the code that the driver gave while `doing` something.
pub(crate) fn failure(doing: &str) -> impl Fn(vk::Result) -> Error + Copy {
    move |code| match code {
        vk::Result::ERROR_OUT_OF_HOST_MEMORY | vk::Result::ERROR_OUT_OF_DEVICE_MEMORY => Error::OutOfMemory,
        vk::Result::ERROR_DEVICE_LOST => Error::DeviceLost,
        code => Error::Driver(format!("{code:?} while {doing}")),
    }
}
