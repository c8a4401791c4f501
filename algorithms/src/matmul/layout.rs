//! Where the elements of a batch of matrices lie in a buffer.

use std::ops::Range;

use spirula::{BufferSlice, Strided};

pub(super) const BATCH: usize = 0;
pub(super) const LINE: usize = 1;
pub(super) const DEPTH: usize = 2;

/// The geometry of a [`Strided`], always with three axes. An axis with one element has the stride 0.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub offset: usize,
    pub shape: [usize; 3],
    pub strides: [usize; 3],
}

impl Layout {
    fn new(offset: usize, shape: [usize; 3], strides: [usize; 3]) -> Self {
        // A stride that is never taken may be any number, even one that no device takes.
        let is_taken = |axis: usize| shape[axis] > 1 && !shape.contains(&0);
        Self { offset, shape, strides: std::array::from_fn(|axis| if is_taken(axis) { strides[axis] } else { 0 }) }
    }

    pub fn of<D, const N: usize>(view: &Strided<D, N>) -> Self {
        let mut shape = [1; 3];
        let mut strides = [0; 3];
        shape[3 - N..].copy_from_slice(&view.shape());
        strides[3 - N..].copy_from_slice(&view.strides());
        Self::new(view.offset(), shape, strides)
    }

    /// Row after row, with no gaps.
    pub fn dense(shape: [usize; 3]) -> Self {
        Self::new(0, shape, [shape[1] * shape[2], shape[2], 1])
    }

    pub fn within(self, ranges: &[Range<usize>; 3]) -> Self {
        let skipped: usize = ranges.iter().zip(self.strides).map(|(range, stride)| range.start * stride).sum();
        Self::new(self.offset + skipped, ranges.each_ref().map(Range::len), self.strides)
    }

    /// The distance from the first element to the last, along `axis`.
    pub fn extent(&self, axis: usize) -> usize {
        self.shape[axis].saturating_sub(1) * self.strides[axis]
    }

    /// The part of the buffer from the first element to the last.
    pub fn range(&self) -> Range<usize> {
        let span = if self.shape.contains(&0) { 0 } else { 1 + (0..3).map(|axis| self.extent(axis)).sum::<usize>() };
        self.offset..self.offset + span
    }

    /// Whether two indices have one position.
    pub fn overlaps(&self) -> bool {
        if self.shape.contains(&0) || self.is_nested() {
            return false;
        }
        let count = self.shape.into_iter().fold(1, usize::saturating_mul);
        count > self.range().len() || self.has_cancelling_steps()
    }

    /// Whether each stride passes over all that the shorter ones reach, as in nearly every matrix.
    fn is_nested(&self) -> bool {
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| self.strides[axis]);
        let reach = |inner: &[usize]| inner.iter().map(|&axis| self.extent(axis)).sum::<usize>();
        (0..3).all(|rank| self.shape[axes[rank]] == 1 || self.strides[axes[rank]] > reach(&axes[..rank]))
    }

    /// Tries all steps along the two shorter axes, and asks whether steps along the longest lead back.
    fn has_cancelling_steps(&self) -> bool {
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| self.shape[axis]);
        let [short, middle, long] = axes;
        let leads_back = |distance: usize| distance <= self.extent(long) && distance.is_multiple_of(self.strides[long]);
        let mut steps = (0..self.shape[short]).flat_map(|first| (0..self.shape[middle]).map(move |next| [first, next]));
        self.strides[long] == 0
            || steps.by_ref().skip(1).any(|[first, next]| {
                let first = first * self.strides[short];
                let next = next * self.strides[middle];
                leads_back(first + next) || leads_back(first.abs_diff(next))
            })
    }
}

/// A factor, whose axes are batch, line and depth.
#[derive(Clone, Copy)]
pub(super) struct Operand<'a, T> {
    pub data: &'a BufferSlice<T>,
    pub layout: Layout,
}

impl<'a, T> Operand<'a, T> {
    pub fn of<const N: usize>(view: Strided<&'a BufferSlice<T>, N>) -> Self {
        Self { layout: Layout::of(&view), data: view.into_data() }
    }

    pub fn within(self, ranges: &[Range<usize>; 3]) -> Self {
        Self { layout: self.layout.within(ranges), ..self }
    }

    pub fn at_depths(self, depths: &Range<usize>) -> Self {
        let [batches, lines, _] = self.layout.shape;
        self.within(&[0..batches, 0..lines, depths.clone()])
    }

    /// One matrix as a batch of `folds`, each with its own equal part of the depth.
    pub fn folded(self, folds: usize) -> Self {
        if folds == 1 {
            return self;
        }
        let Layout { offset, shape: [_, lines, depth], strides: [_, line_stride, depth_stride] } = self.layout;
        let depth = depth / folds;
        let layout = Layout::new(offset, [folds, lines, depth], [depth * depth_stride, line_stride, depth_stride]);
        Self { layout, ..self }
    }
}
