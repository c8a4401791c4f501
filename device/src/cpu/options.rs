//! The ways in which the CPU executor can be opened.

/// How the CPU executor runs kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CpuOptions {
    pub(super) subgroup_size: u32,
}

impl Default for CpuOptions {
    fn default() -> Self {
        Self { subgroup_size: 32 }
    }
}
