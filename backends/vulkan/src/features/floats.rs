//! What a driver does with floats: the modes that it reports, and what is known of it by name.

use ash::vk::ShaderFloatControlsIndependence as Independence;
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
            (Capability::SignedZeroInfNanPreserve, any(preserves)),
            (Capability::DenormPreserve, any(keeps)),
            (Capability::DenormFlushToZero, any(flushes)),
            (Capability::RoundingModeRTE, any(to_even)),
            (Capability::RoundingModeRTZ, any(to_zero)),
        ];
        controls.into_iter().filter(|&(_, found)| found).for_each(|(capability, _)| self.grant(capability));

        let widths = |independence, mode| usable(independence, mode, self.holds_at_every_width(mode));
        let arithmetic = Arithmetic {
            controls_functions: self.target.has(Capability::FloatControls2) && self.holds_at_every_width(preserves),
            rounds_to_even: widths(it.rounding_mode_independence, to_even),
            keeps_denormals: widths(it.denorm_behavior_independence, keeps),
            fuses: Widths {
                half: self.is_on("shader_fma_float16"),
                single: self.is_on("shader_fma_float32"),
                double: self.is_on("shader_fma_float32") && self.is_on("shader_fma_float64"),
            },
            keeps_specials: widths(Independence::ALL, preserves),
            // lavapipe computes by the processor's instructions.
            ..if matches!(query.driver(), Driver::Lavapipe { .. }) { Arithmetic::EXACT } else { Arithmetic::UNKNOWN }
        };
        self.target = self.target.clone().with_arithmetic(arithmetic);
    }

    /// Whether a float control holds at each width that a module may have.
    fn holds_at_every_width(&self, [half, single, double]: [vk::Bool32; 3]) -> bool {
        let lacks = |capability| !self.target.has(capability);
        on(single) && (on(half) || lacks(Capability::Float16)) && (on(double) || lacks(Capability::Float64))
    }
}

/// Where widths can't differ in a mode, it is asked for only if each width that a module may have takes it.
fn usable(independence: Independence, mode: [vk::Bool32; 3], holds_at_every_width: bool) -> Widths {
    let [half, single, double] = mode.map(on);
    let is_free = holds_at_every_width || independence == Independence::ALL;
    let single = single && (is_free || independence == Independence::TYPE_32_ONLY);
    Widths { half: half && is_free, single, double: double && is_free }
}

#[test]
fn another_width_costs_f32_its_mode_only_where_they_are_tied() {
    let found = |independence| usable(independence, [vk::TRUE, vk::TRUE, vk::FALSE], false);
    assert_eq!(found(Independence::ALL), Widths { double: false, ..Widths::ALL });
    assert_eq!(found(Independence::TYPE_32_ONLY), Widths { single: true, ..Widths::NONE });
    assert_eq!(found(Independence::NONE), Widths::NONE);
}
