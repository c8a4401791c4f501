//! The size of a launch, and its division into workgroups and dispatches.

use spirula_runtime::Error;

use crate::limits::{AXES, check};

/// How many invocations a launch has, in one, two or three dimensions: a `usize`, or an array of two or three.
///
/// Each dimension is rounded up to whole workgroups, so a kernel must expect ids beyond the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    invocations: [usize; 3],
}

impl From<usize> for Grid {
    fn from(x: usize) -> Self {
        [x, 1, 1].into()
    }
}

impl From<[usize; 2]> for Grid {
    fn from([x, y]: [usize; 2]) -> Self {
        [x, y, 1].into()
    }
}

impl From<[usize; 3]> for Grid {
    fn from(invocations: [usize; 3]) -> Self {
        Self { invocations }
    }
}

impl Grid {
    /// The workgroups that cover the grid, if every id and count that a kernel can ask for fits `u32`.
    pub(crate) fn workgroup_counts(self, kernel: &str, workgroup_size: [u32; 3]) -> Result<[u32; 3], Error> {
        let mut counts = [0; 3];
        if self.invocations.contains(&0) {
            return Ok(counts);
        }
        for (i, axis) in AXES.into_iter().enumerate() {
            let (invocations, size) = (self.invocations[i], workgroup_size[i].max(1));
            let limit = u32::MAX / size * size;
            check(invocations as u64, limit, || format!("invocations along {axis} in a launch of `{kernel}`"))?;
            counts[i] = (invocations as u32).div_ceil(size);
        }
        Ok(counts)
    }
}

/// The workgroups of one dispatch.
#[derive(Debug, PartialEq)]
pub(crate) struct Tile {
    pub(crate) base: [u32; 3],
    pub(crate) counts: [u32; 3],
}

/// Cuts a launch of `counts` workgroups into dispatches of at most `limit`.
pub(crate) fn tiles(counts: [u32; 3], limit: [u32; 3]) -> impl Iterator<Item = Tile> {
    let starts = move |axis: usize| (0..counts[axis]).step_by(limit[axis] as usize);
    starts(2)
        .flat_map(move |z| starts(1).flat_map(move |y| starts(0).map(move |x| [x, y, z])))
        .map(move |base| Tile { base, counts: std::array::from_fn(|axis| limit[axis].min(counts[axis] - base[axis])) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_cover_a_launch_once() {
        let tile = |base, counts| Tile { base, counts };
        let expected = [
            tile([0, 0, 0], [4, 2, 3]),
            tile([4, 0, 0], [1, 2, 3]),
            tile([0, 0, 3], [4, 2, 1]),
            tile([4, 0, 3], [1, 2, 1]),
        ];
        assert!(tiles([5, 2, 4], [4, 2, 3]).eq(expected));
        assert_eq!(tiles([0; 3], [4; 3]).count(), 0);
        assert_eq!(tiles([u32::MAX, 1, 1], [1 << 31; 3]).last(), Some(tile([1 << 31, 0, 0], [u32::MAX >> 1, 1, 1])));
    }

    #[test]
    fn the_rounded_count_must_fit_u32() {
        let most = u32::MAX as usize - 255;
        assert_eq!(Grid::from([3, most]).workgroup_counts("k", [2, 256, 1]), Ok([2, (1 << 24) - 1, 1]));
        let error = Error::limit("invocations along y in a launch of `k`", most as u64 + 1, most as u64);
        assert_eq!(Grid::from([3, most + 1]).workgroup_counts("k", [2, 256, 1]), Err(error));
    }
}
