//! The size of a launch, and its division into workgroups and dispatches.

use spirula_compiler::check_limit;
use spirula_compiler::interface::GridKind;
use spirula_runtime::Error;

/// The names of the three dimensions, for messages.
pub(crate) const AXES: [char; 3] = ['x', 'y', 'z'];

/// The size of a launch, in one, two or three dimensions.
///
/// `launch` also takes a `usize` or an array of them, which counts invocations as [`Grid::new`] does, and an
/// `IndirectGrid`, whose numbers are in a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    size: [usize; 3],
    unit: Unit,
    offset: [usize; 3],
}

/// What the size of a grid counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Invocations.
    Invocations,
    /// Workgroups.
    Workgroups,
}

impl Unit {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Invocations => "invocations",
            Self::Workgroups => "workgroups",
        }
    }
}

/// A number for each of one, two or three axes: a `usize`, or an array of them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the size of a launch",
    note = "give a `usize`, an array of one to three of them, or a `Grid`"
)]
pub trait Dimensions {
    /// The numbers for x, y and z, with `missing` for the axes that have none.
    #[doc(hidden)]
    fn padded(self, missing: usize) -> [usize; 3];
}

impl Dimensions for usize {
    fn padded(self, missing: usize) -> [usize; 3] {
        [self].padded(missing)
    }
}

macro_rules! arrays {
    ($($axes:literal)*) => {$(
        impl Dimensions for [usize; $axes] {
            fn padded(self, missing: usize) -> [usize; 3] {
                std::array::from_fn(|axis| self.get(axis).copied().unwrap_or(missing))
            }
        }
    )*};
}

arrays!(1 2 3);

impl<D: Dimensions> From<D> for Grid {
    fn from(invocations: D) -> Self {
        Self::new(invocations)
    }
}

/// A grid for one kernel. Every id and count that the kernel can ask for fits `u32`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ResolvedGrid {
    pub(crate) workgroups: [u32; 3],
    /// Those that were asked for. The last workgroup along an axis may have more.
    pub(crate) invocations: [u32; 3],
    pub(crate) offset: [u32; 3],
}

impl Grid {
    /// So many invocations. For a kernel that uses workgroups or subgroups, each dimension is rounded up to whole
    /// workgroups, so such a kernel must expect ids beyond it.
    pub fn new(invocations: impl Dimensions) -> Self {
        Self { size: invocations.padded(1), unit: Unit::Invocations, offset: [0; 3] }
    }

    /// So many workgroups.
    pub fn workgroups(workgroups: impl Dimensions) -> Self {
        Self { unit: Unit::Workgroups, ..Self::new(workgroups) }
    }

    /// The same grid, with `global_id()` starting from `offset`. Workgroups are still numbered from zero.
    #[must_use]
    pub fn offset(self, offset: impl Dimensions) -> Self {
        Self { offset: offset.padded(0), ..self }
    }

    pub(crate) fn kind(self, workgroup_size: [u32; 3]) -> GridKind {
        let is_whole = |(count, size): (usize, u32)| count.is_multiple_of(size as usize);
        if self.unit == Unit::Workgroups || self.size.into_iter().zip(workgroup_size).all(is_whole) {
            GridKind::Workgroups
        } else {
            GridKind::Invocations
        }
    }

    pub(crate) fn resolve(self, kernel: &str, workgroup_size: [u32; 3]) -> Result<ResolvedGrid, Error> {
        let mut resolved = ResolvedGrid::default();
        if self.size.contains(&0) {
            return Ok(resolved);
        }
        for (i, axis) in AXES.into_iter().enumerate() {
            let count = self.size[i] as u64;
            let size = workgroup_size[i].max(1);
            let name = self.unit.name();
            let per_workgroup = if self.unit == Unit::Invocations { size } else { 1 };
            check_limit(count, u32::MAX / size * per_workgroup, || {
                format!("{name} along {axis} in a launch of `{kernel}`")
            })?;
            resolved.workgroups[i] = (count as u32).div_ceil(per_workgroup);
            resolved.invocations[i] = count as u32 * (size / per_workgroup);
            let room = u32::MAX - (resolved.workgroups[i] * size - 1);
            check_limit(self.offset[i] as u64, room, || format!("ids before the offset along {axis} of `{kernel}`"))?;
            resolved.offset[i] = self.offset[i] as u32;
        }
        Ok(resolved)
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
        assert_eq!(
            Grid::from([3, most]).resolve("k", [2, 256, 1]).map(|grid| grid.workgroups),
            Ok([2, (1 << 24) - 1, 1])
        );
        let error = Error::limit("invocations along y in a launch of `k`", most as u64 + 1, most as u64);
        assert_eq!(Grid::from([3, most + 1]).resolve("k", [2, 256, 1]), Err(error));
    }

    #[test]
    fn workgroups_and_offsets_must_fit_u32() {
        let error = Error::limit("workgroups along x in a launch of `k`", 1 << 24, (1 << 24) - 1);
        assert_eq!(Grid::workgroups(1 << 24).resolve("k", [256, 1, 1]), Err(error));
        let most = u32::MAX - 7;
        let resolved = |offset: u32| Grid::new(5).offset(offset as usize).resolve("k", [4, 1, 1]);
        assert_eq!(
            resolved(most),
            Ok(ResolvedGrid { workgroups: [2, 1, 1], invocations: [5, 1, 1], offset: [most, 0, 0] })
        );
        let error = Error::limit("ids before the offset along x of `k`", u64::from(most) + 1, most.into());
        assert_eq!(resolved(most + 1), Err(error));
    }
}
