//! Factors as packs of four neighbouring elements, which a kernel reads with one wide load.
//!
//! A pack runs either along the depth or across four lines, whichever is contiguous. A factor that is not aligned for
//! either is first copied into packs along the depth. The depth is always a multiple of four, padded with zeros if need
//! be.

use spirula::prelude::*;
use spirula::{BufferView, BufferViewMut, Error};

use super::Factor;
use super::layout::{BATCH, DEPTH, LINE, Layout, Operand};

/// The elements in a pack.
pub(super) const WIDTH: usize = 4;

/// The axes are batch, line and depth, where the one that the packs run along counts packs.
pub(super) type Packs<'a, T> = Strided<&'a [[T; WIDTH]], 3>;

/// A factor that is ready for a launch.
pub(super) struct Packed<'a, T> {
    storage: Storage<'a, T>,
    /// In packs, as `strides` is.
    shape: [usize; 3],
    strides: [usize; 3],
    pub is_along_depth: bool,
}

enum Storage<'a, T> {
    InPlace(BufferView<'a, T>),
    Copied(BufferViewMut<'static, T>),
}

impl<'a, T: Factor> Packed<'a, T> {
    /// With packs in either direction.
    pub fn new(factor: Operand<'a, T>) -> Result<Self, Error> {
        Self::in_place(factor, LINE).map_or_else(|| Self::along_depth(factor), Ok)
    }

    pub fn along_depth(factor: Operand<'a, T>) -> Result<Self, Error> {
        Self::in_place(factor, DEPTH).map_or_else(|| Self::copied(factor), Ok)
    }

    fn in_place(Operand { data, layout }: Operand<'a, T>, axis: usize) -> Option<Self> {
        let Layout { mut shape, mut strides, .. } = layout;
        let counts = [shape[axis], shape[DEPTH], strides[BATCH], strides[LINE + DEPTH - axis]];
        if strides[axis] != 1 || !counts.iter().all(|count| count.is_multiple_of(WIDTH)) {
            return None;
        }
        let elements = data.slice(layout.range());
        // Only a cast can tell where the caller's view starts in its buffer.
        elements.cast::<[T; WIDTH]>().checked_len().ok()?;
        shape[axis] /= WIDTH;
        strides = strides.map(|stride| stride.div_ceil(WIDTH));
        Some(Self { storage: Storage::InPlace(elements), shape, strides, is_along_depth: axis == DEPTH })
    }

    fn copied(Operand { data, layout }: Operand<'a, T>) -> Result<Self, Error> {
        let device = data.device();
        let Layout { mut shape, strides, .. } = Layout::dense(shape_of_copy(layout));
        let mut packs = device.scratch::<T>(WIDTH * shape.iter().product::<usize>())?;
        let elements = data.slice(layout.range());
        let from = Strided::of_buffer(&elements, [shape[BATCH], shape[LINE], layout.shape[DEPTH]], layout.strides)?;
        copy::launch(&device, from, &mut packs.cast_mut::<[T; WIDTH]>())?;
        shape[BATCH] = layout.shape[BATCH];
        Ok(Self { storage: Storage::Copied(packs), shape, strides, is_along_depth: true })
    }

    /// The buffer for [`strided`](Self::strided).
    pub fn packs(&self) -> BufferView<'_, [T; WIDTH]> {
        match &self.storage {
            Storage::InPlace(elements) => elements.cast(),
            Storage::Copied(elements) => elements.cast(),
        }
    }

    /// What a launch takes for [`Packs`].
    pub fn strided<'b>(
        &self,
        packs: &'b BufferSlice<[T; WIDTH]>,
    ) -> Result<Strided<&'b BufferSlice<[T; WIDTH]>, 3>, Error> {
        Strided::of_buffer(packs, self.shape, self.strides)
    }
}

/// In packs. A factor that repeats through the batch is copied once.
pub(super) fn shape_of_copy(Layout { shape: [batches, lines, depth], strides, .. }: Layout) -> [usize; 3] {
    [if strides[BATCH] == 0 { 1 } else { batches }, lines, depth.div_ceil(WIDTH)]
}

#[kernel]
fn copy<T: Factor>(from: Strided<&[T], 3>, #[each] pack: &mut [T; WIDTH]) {
    let [_, lines, depth] = from.shape();
    let lines = (lines as u32).max(1);
    let packs_in_line = (depth as u32).div_ceil(WIDTH as u32).max(1);
    let line = global_id().x / packs_in_line;
    let first = global_id().x % packs_in_line * WIDTH as u32;
    *pack = core::array::from_fn(|step| {
        let index = [line / lines, line % lines, first + step as u32].map(|index| index as usize);
        from.get(index).map_or(T::ZERO, |element| *element)
    });
}

/// A factor in a kernel, within one batch.
#[device]
#[derive(Clone, Copy)]
pub(super) struct Reader<'a, T> {
    pub packs: Packs<'a, T>,
    pub batch: u32,
    pub is_along_depth: bool,
}

#[device]
impl<T: Factor> Reader<'_, T> {
    /// The depth in fours.
    pub fn steps(&self) -> u32 {
        let len = self.packs.shape()[DEPTH] as u32;
        if self.is_along_depth { len } else { len / 4 }
    }

    /// The pack at these indices of [`Packs`], or zeros beyond the factor.
    pub fn pack(&self, line: u32, depth: u32) -> [T; WIDTH] {
        self.packs.get([self.batch as usize, line as usize, depth as usize]).map_or([T::ZERO; WIDTH], |pack| *pack)
    }

    /// As [`pack`](Self::pack), with no branch. The depth must exist, and a line beyond the factor reads as the last.
    pub fn nearest_pack(&self, line: u32, depth: u32) -> Vec4 {
        let line = line.min(self.packs.shape()[LINE] as u32 - 1);
        widened(self.packs[[self.batch as usize, line as usize, depth as usize]])
    }

    /// Four lines from `4 * quad`, by four depths from `4 * step`. Each vector has the four lines at one depth.
    pub fn block(&self, quad: u32, step: u32) -> [Vec4; 4] {
        if self.is_along_depth {
            let lines: [Vec4; 4] = core::array::from_fn(|line| self.nearest_pack(4 * quad + line as u32, step));
            core::array::from_fn(|depth| Vec4::from_array(lines.map(|line| line[depth])))
        } else {
            core::array::from_fn(|depth| self.nearest_pack(quad, 4 * step + depth as u32))
        }
    }
}

#[device]
pub(super) fn widened<T: Factor>(pack: [T; WIDTH]) -> Vec4 {
    Vec4::from_array(pack.map(|element| element.as_f32()))
}

/// Adds the dot products of `pack` with the four lines of a [block](Reader::block) to `sums`.
#[device]
pub(super) fn add_products(sums: Vec4, pack: Vec4, block: [Vec4; 4]) -> Vec4 {
    sums + pack.x * block[0] + pack.y * block[1] + pack.z * block[2] + pack.w * block[3]
}
