//! What a driver does with floats: the modes that it reports, and what is known of it by name.

use ash::{khr, vk};
use spirula_runtime::__private::{Arithmetic, Driver, Widths};
use spirula_runtime::Capability;

use super::{Features, Query, on};

impl Features {
    pub(super) fn grant_float_controls(&mut self, query: Query<'_>) {
        let it: vk::PhysicalDeviceFloatControlsProperties =
            query.properties(self.has(khr::shader_float_controls::NAME));
        let any = |widths: [vk::Bool32; 3]| widths.into_iter().any(on);
        let preserves = [
            it.shader_signed_zero_inf_nan_preserve_float16,
            it.shader_signed_zero_inf_nan_preserve_float32,
            it.shader_signed_zero_inf_nan_preserve_float64,
        ];
        let keeps =
            [it.shader_denorm_preserve_float16, it.shader_denorm_preserve_float32, it.shader_denorm_preserve_float64];
        let flushes = [
            it.shader_denorm_flush_to_zero_float16,
            it.shader_denorm_flush_to_zero_float32,
            it.shader_denorm_flush_to_zero_float64,
        ];
        let to_even = [
            it.shader_rounding_mode_rte_float16,
            it.shader_rounding_mode_rte_float32,
            it.shader_rounding_mode_rte_float64,
        ];
        let to_zero = [
            it.shader_rounding_mode_rtz_float16,
            it.shader_rounding_mode_rtz_float32,
            it.shader_rounding_mode_rtz_float64,
        ];
        let controls = [
            // The compiler asks for this one at every width that a kernel uses.
            (Capability::SignedZeroInfNanPreserve, self.holds_at_every_width(preserves)),
            (Capability::DenormPreserve, any(keeps)),
            (Capability::DenormFlushToZero, any(flushes)),
            (Capability::RoundingModeRTE, any(to_even)),
            (Capability::RoundingModeRTZ, any(to_zero)),
        ];
        controls.into_iter().filter(|&(_, found)| found).for_each(|(capability, _)| self.grant(capability));

        // Where widths can't differ in a mode, it is asked for only if each width that a module may have takes it.
        let widths = |independence, mode @ [_, single, double]: [vk::Bool32; 3]| {
            let is_usable = independence == vk::ShaderFloatControlsIndependence::ALL || self.holds_at_every_width(mode);
            Widths { single: on(single) && is_usable, double: on(double) && is_usable }
        };
        let arithmetic = Arithmetic {
            // lavapipe divides by the processor's instructions.
            divides_exactly: if matches!(query.driver(), Driver::Lavapipe { .. }) {
                Widths::BOTH
            } else {
                Widths::NONE
            },
            rounds_to_even: widths(it.rounding_mode_independence, to_even),
            keeps_denormals: widths(it.denorm_behavior_independence, keeps),
        };
        self.target = self.target.clone().with_arithmetic(arithmetic);
    }

    /// Whether a float control holds at each width that a module may have.
    fn holds_at_every_width(&self, [half, single, double]: [vk::Bool32; 3]) -> bool {
        let lacks = |capability| !self.target.has(capability);
        on(single) && (on(half) || lacks(Capability::Float16)) && (on(double) || lacks(Capability::Float64))
    }
}
