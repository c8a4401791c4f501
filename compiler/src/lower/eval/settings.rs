//! What the kernel and its target decide about lowering.

use crate::kernel::{Kernel, Support};
use crate::layout::NamedHandle;
use crate::lower::op_policy::OpPolicy;
use crate::syntax::ScalarType;
use crate::targets::Api;
use crate::{FloatMode, ParameterType};
use spirula_runtime::Target;

pub struct Settings {
    /// Zeros for the body of an op by itself, which has no launch.
    pub workgroup_size: [u32; 3],
    pub handles: Vec<NamedHandle>,
    /// The parameters that are in workgroup memory.
    pub in_workgroup: Vec<u32>,
    pub support: Support,
    /// It has the stage too.
    pub target: Target,
    pub op_policy: OpPolicy,
    /// The kernel's, but strict in the body of an op.
    pub floats: FloatMode,
    /// Whether `u64` and `i64` stand for `usize` and `isize`, as in the correction of an `f64` without `Int64`.
    pub holds_bits_as_sizes: bool,
}

impl Settings {
    pub fn new(kernel: &Kernel, target: &Target, op_policy: OpPolicy) -> Self {
        let parameters = kernel.signature.parameters;
        let in_workgroup = (0..).zip(parameters).filter(|(_, it)| matches!(it.ty, ParameterType::Workgroup { .. }));
        Self {
            workgroup_size: kernel.workgroup_size(),
            handles: parameters.iter().flat_map(|parameter| parameter.handles()).collect(),
            in_workgroup: in_workgroup.map(|(index, _)| index).collect(),
            support: kernel.support,
            target: target.clone().with(kernel.stage().atom()),
            op_policy,
            floats: kernel.signature.floats,
            holds_bits_as_sizes: false,
        }
    }

    /// Whether division and square root of `ty` must be corrected here.
    pub fn needs_rounding(&self, ty: ScalarType) -> bool {
        self.floats != FloatMode::Fast && !self.target.arithmetic().divides_exactly.has(ty.bits())
    }

    /// Whether the library must keep special values from the functions of GLSL.std.450.
    pub fn loses_specials(&self) -> bool {
        self.has_lenient_functions() && !self.target.arithmetic().controls_functions
    }

    /// Whether it must keep denormals from those that round.
    pub fn flushes(&self) -> bool {
        self.has_lenient_functions() && self.target.arithmetic().keeps_denormals.single
    }

    /// OpenCL specifies its functions for every operand.
    fn has_lenient_functions(&self) -> bool {
        self.floats != FloatMode::Fast
            && !self.target.arithmetic().has_exact_functions
            && Api::of(&self.target) != Api::OpenCl
    }

    /// The type that stands for `ty` here.
    pub fn held(&self, ty: ScalarType) -> ScalarType {
        match ty {
            ScalarType::U64 if self.holds_bits_as_sizes => ScalarType::Usize,
            ScalarType::I64 if self.holds_bits_as_sizes => ScalarType::Isize,
            _ => ty,
        }
    }
}
