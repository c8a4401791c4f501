//! The library functions that lowering calls for an operator.

use super::float::remainder;
use crate::shadow::{any, described};
use spirula_compiler::Support;

pub const SUPPORT: Support = Support {
    f32_remainder: || described(|| remainder::device_version::<f32>(any(), any())),
    f64_remainder: || described(|| remainder::device_version::<f64>(any(), any())),
};
