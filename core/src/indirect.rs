//! Launches whose size is in a buffer, and the kernel that keeps such a size within the device's limits.

use crate::{BufferSlice, LaunchSize, kernel};
use spirula_device::__private::Unit;

/// The size of a launch as one, two or three numbers in a buffer, where an earlier kernel may have put them. The host
/// doesn't wait for them.
///
/// If a number is beyond what one dispatch takes (at least 65,535 workgroups along each axis), nothing runs, and an
/// [`Error::Limit`](crate::Error::Limit) comes when a panic of the launch would.
///
/// ```
/// use spirula::prelude::*;
///
/// #[kernel(workgroup_size = 4)]
/// fn mark(out: &mut [u32]) {
///     out[global_id().x as usize] = 1;
/// }
///
/// let device = Device::cpu();
/// let (count, mut out) = (device.upload(&[3])?, device.zeroed(6)?);
/// mark::launch(&device, IndirectGrid::new(&count), &mut out)?;
/// assert_eq!(out.to_vec()?, [1, 1, 1, 0, 0, 0]);
/// # Ok::<(), spirula::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct IndirectGrid(LaunchSize);

impl IndirectGrid {
    /// So many invocations, as for [`Grid::new`](crate::Grid::new). The launch may also take `counts` as an argument.
    pub fn new(counts: &BufferSlice<u32>) -> Self {
        Self(LaunchSize::indirect(counts, Unit::Invocations, guard::__kernel))
    }

    /// So many workgroups.
    pub fn workgroups(counts: &BufferSlice<u32>) -> Self {
        Self(LaunchSize::indirect(counts, Unit::Workgroups, guard::__kernel))
    }
}

impl From<IndirectGrid> for LaunchSize {
    fn from(grid: IndirectGrid) -> Self {
        grid.0
    }
}

/// Turns what is `asked` into three counts of workgroups, which the three that were asked follow. The device crate reads
/// the values of the message, and never formats it.
#[kernel(workgroup_size = 1)]
fn guard(per_workgroup: [u32; 3], limits: [u32; 3], asked: &[u32], workgroups: &mut [u32]) {
    let mut counts = [1; 3];
    workgroups[0] = 0;
    workgroups[3..6].fill(1);
    for axis in 0..asked.len() {
        let count = asked[axis];
        let limit = limits[axis];
        assert!(count <= limit, "{} {count} {limit}", axis as u32);
        counts[axis] = count.div_ceil(per_workgroup[axis]);
        workgroups[3 + axis] = count;
    }
    workgroups[2] = counts[2];
    workgroups[1] = counts[1];
    workgroups[0] = counts[0];
}
