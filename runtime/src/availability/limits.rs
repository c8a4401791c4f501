//! The numbers in a target: how large a kernel may be, and which cooperative matrices can be multiplied.

use crate::builtin::Scope;
use std::fmt;

/// The most that a target takes of each thing.
///
/// A preset has [`Limits::NONE`], since nearly every device goes far beyond what its API promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Limits {
    /// Invocations along each axis of a workgroup.
    pub workgroup_size: [u32; 3],
    /// Invocations in a workgroup.
    pub workgroup_invocations: u32,
    /// Bytes of workgroup memory in a kernel.
    pub workgroup_bytes: u32,
    /// Storage buffers in a kernel.
    pub buffers: u32,
    /// Bytes in one buffer of a kernel.
    pub buffer_bytes: u64,
    /// Invocations in a subgroup, if that is known.
    pub subgroup_size: Option<u32>,
}

impl Limits {
    /// Nothing is limited.
    pub const NONE: Self = Self {
        workgroup_size: [u32::MAX; 3],
        workgroup_invocations: u32::MAX,
        workgroup_bytes: u32::MAX,
        buffers: u32::MAX,
        buffer_bytes: u64::MAX,
        subgroup_size: None,
    };

    /// What every Vulkan device takes.
    pub const VULKAN: Self = Self {
        workgroup_size: [128, 128, 64],
        workgroup_invocations: 128,
        workgroup_bytes: 16 << 10,
        buffers: 4,
        buffer_bytes: 128 << 20,
        subgroup_size: None,
    };

    /// What every WebGPU device takes.
    pub const WEBGPU: Self =
        Self { workgroup_size: [256, 256, 64], workgroup_invocations: 256, buffers: 8, ..Self::VULKAN };

    /// The lower of each limit. A device's subgroups stay as they are.
    pub(super) fn within(self, other: Self) -> Self {
        Self {
            workgroup_size: std::array::from_fn(|axis| self.workgroup_size[axis].min(other.workgroup_size[axis])),
            workgroup_invocations: self.workgroup_invocations.min(other.workgroup_invocations),
            workgroup_bytes: self.workgroup_bytes.min(other.workgroup_bytes),
            buffers: self.buffers.min(other.buffers),
            buffer_bytes: self.buffer_bytes.min(other.buffer_bytes),
            subgroup_size: self.subgroup_size,
        }
    }
}

/// A product of cooperative matrices that a target can compute: `a` (m by k) times `b` (k by n), plus `c` (m by n).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MatrixShape {
    /// The rows of the result.
    pub m: u32,
    /// The columns of the result.
    pub n: u32,
    /// The length of each dot product.
    pub k: u32,
    /// The elements of the left factor.
    pub a: MatrixElement,
    /// The elements of the right factor.
    pub b: MatrixElement,
    /// The elements of the addend.
    pub c: MatrixElement,
    /// The elements of the result.
    pub result: MatrixElement,
    /// The invocations that share the matrices.
    pub scope: Scope,
    /// Whether the sum saturates.
    pub saturates: bool,
}

impl MatrixShape {
    /// A subgroup's product of `factors` into `sums`, which does not saturate.
    pub const fn new([m, n, k]: [u32; 3], factors: MatrixElement, sums: MatrixElement) -> Self {
        Self { m, n, k, a: factors, b: factors, c: sums, result: sums, scope: Scope::Subgroup, saturates: false }
    }
}

/// The type of the elements of a cooperative matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is Rust's type of that name")]
#[non_exhaustive]
pub enum MatrixElement {
    F16,
    F32,
    F64,
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
}

/// Such as `16x8x32: f16 * f16 + f32 -> f32`, with m, n and k first.
impl fmt::Display for MatrixShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { m, n, k, a, b, c, result, scope, saturates } = *self;
        write!(f, "{m}x{n}x{k}: {}", format!("{a:?} * {b:?} + {c:?} -> {result:?}").to_lowercase())?;
        if scope != Scope::Subgroup {
            write!(f, ", in the scope `{scope:?}`")?;
        }
        f.write_str(if saturates { ", saturating" } else { "" })
    }
}
