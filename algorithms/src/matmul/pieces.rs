//! Cuts a product into pieces, each of whose buffers fits a binding.
//!
//! All pieces have one size, but for the last along each axis. It starts as the whole product, and is halved along
//! whichever axis is most to blame until everything fits. Cuts through the depth leave partial sums to be added.

use std::ops::Range;

use super::layout::{self, Layout};
use super::packs::{self, WIDTH};

/// Some drivers end an invocation's loops after 65,535 rounds in all. No kernel takes so many for this depth.
const MOST_DEPTH: usize = 1 << 16;

const BATCH: usize = 0;
const ROW: usize = 1;
const COLUMN: usize = 2;
const DEPTH: usize = 3;

/// Batches, rows and columns of the result.
pub(super) type Region = [Range<usize>; 3];

/// The most elements that one launch takes of each buffer.
pub(super) struct Bounds {
    pub a: usize,
    pub b: usize,
    pub out: usize,
    pub sums: usize,
}

/// Both arrays have a length for the batch, the rows, the columns and the depth.
pub(super) struct Pieces {
    whole: [usize; 4],
    piece: [usize; 4],
}

impl Pieces {
    pub fn new(a: Layout, b: Layout, out: Layout, bounds: &Bounds) -> Self {
        let [batches, rows, columns] = out.shape;
        let depth = a.shape[layout::DEPTH];
        let mut this = Self { whole: [batches, rows, columns, depth], piece: [0; 4] };
        this.piece = [batches, rows, columns, depth.min(MOST_DEPTH)].map(|len| len.max(1));
        while let Some(axis) = (this.factor_to_cut(a, [BATCH, ROW, DEPTH], bounds.a))
            .or_else(|| this.factor_to_cut(b, [BATCH, COLUMN, DEPTH], bounds.b))
            .or_else(|| this.span_to_cut(out, [BATCH, ROW, COLUMN], bounds.out))
            .or_else(|| this.sums_to_cut(bounds.sums))
        {
            let half = this.piece[axis].div_ceil(2);
            // Cuts between packs leave a factor as aligned as it was.
            this.piece[axis] = if half > WIDTH / 2 { half.next_multiple_of(WIDTH) } else { half };
        }
        this
    }

    /// The first piece of a matrix whose axes are `axes` of the product.
    fn first(&self, matrix: Layout, axes: [usize; 3]) -> Layout {
        matrix.within(&axes.map(|axis| 0..self.piece[axis]))
    }

    fn span_to_cut(&self, matrix: Layout, axes: [usize; 3], bound: usize) -> Option<usize> {
        let piece = self.first(matrix, axes);
        (0..3).max_by_key(|&axis| piece.extent(axis)).filter(|_| piece.range().len() > bound).map(|axis| axes[axis])
    }

    /// A copy of the factor must fit too, and is the larger where strides of 0 repeat elements.
    fn factor_to_cut(&self, factor: Layout, axes: [usize; 3], bound: usize) -> Option<usize> {
        let copy = packs::shape_of_copy(self.first(factor, axes));
        let is_too_large = copy.into_iter().fold(WIDTH, usize::saturating_mul) > bound;
        let longest = (0..3).filter(|&axis| is_too_large && copy[axis] > 1).max_by_key(|&axis| copy[axis]);
        self.span_to_cut(factor, axes, bound).or(longest.map(|axis| axes[axis]))
    }

    fn sums_to_cut(&self, bound: usize) -> Option<usize> {
        let len = self.piece[..DEPTH].iter().copied().fold(self.parts().max(1), usize::saturating_mul);
        (0..DEPTH).filter(|&axis| len > bound && self.piece[axis] > 1).max_by_key(|&axis| self.piece[axis])
    }

    fn cuts(&self, axis: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let whole = self.whole[axis];
        let piece = self.piece[axis];
        (0..whole).step_by(piece).map(move |start| start..start + piece.min(whole - start))
    }

    /// None is empty.
    pub fn regions(&self) -> Vec<Region> {
        let mut regions = Vec::new();
        if self.whole[..DEPTH].contains(&0) {
            return regions;
        }
        for batches in self.cuts(BATCH) {
            for rows in self.cuts(ROW) {
                regions.extend(self.cuts(COLUMN).map(|columns| [batches.clone(), rows.clone(), columns]));
            }
        }
        regions
    }

    pub fn depths(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        self.cuts(DEPTH)
    }

    /// How many [`depths`](Self::depths) there are.
    pub fn parts(&self) -> usize {
        self.whole[DEPTH].div_ceil(self.piece[DEPTH])
    }
}
