//! The functions of floats, judged by more exact ones: the host's `f64` for `f32`, and the crate `pxfm` for `f64`.
//!
//! `--nocapture` shows the worst error of each, and `SPIRULA_FLOAT_SAMPLES` sets how many random arguments each gets.

mod accuracy;
mod exact;
mod fast;
mod rounding;
mod samples;
mod size;
mod width;
mod zeros;

use spirula::Device;
use std::sync::LazyLock;

static VULKAN: LazyLock<Device> = LazyLock::new(|| Device::vulkan().expect("a Vulkan driver"));
#[cfg(feature = "opencl")]
static OPENCL: LazyLock<Device> = LazyLock::new(|| Device::opencl().expect("an OpenCL driver"));
