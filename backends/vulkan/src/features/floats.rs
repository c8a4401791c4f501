//! What a driver does with floats: the modes that it reports, and what is known of it by name.

use ash::vk;
use spirula_runtime::__private::{Arithmetic, Driver, Widths};
use spirula_runtime::{Capability, Target};

use super::on;

pub(super) fn of(
    driver: Driver,
    controls: &vk::PhysicalDeviceFloatControlsProperties<'_>,
    target: &Target,
) -> Arithmetic {
    // Where widths can't differ in a mode, it is asked for only if each width that a module may have takes it.
    let widths = |independence, [half, single, double]: [vk::Bool32; 3]| {
        let is_free = independence == vk::ShaderFloatControlsIndependence::ALL;
        let takes_all = holds_at_every_width([half, single, double], target);
        Widths { single: on(single) && (is_free || takes_all), double: on(double) && (is_free || takes_all) }
    };
    let to_even = [
        controls.shader_rounding_mode_rte_float16,
        controls.shader_rounding_mode_rte_float32,
        controls.shader_rounding_mode_rte_float64,
    ];
    let keeps = [
        controls.shader_denorm_preserve_float16,
        controls.shader_denorm_preserve_float32,
        controls.shader_denorm_preserve_float64,
    ];
    Arithmetic {
        // lavapipe divides by the processor's instructions.
        divides_exactly: if matches!(driver, Driver::Lavapipe { .. }) { Widths::BOTH } else { Widths::NONE },
        rounds_to_even: widths(controls.rounding_mode_independence, to_even),
        keeps_denormals: widths(controls.denorm_behavior_independence, keeps),
    }
}

/// Whether a float control holds at each width that a module for `target` may have.
pub(super) fn holds_at_every_width([half, single, double]: [vk::Bool32; 3], target: &Target) -> bool {
    on(single) && (on(half) || !target.has(Capability::Float16)) && (on(double) || !target.has(Capability::Float64))
}
