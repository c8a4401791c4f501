//! Words that grow evenly from lane to lane, as ids and most indices do. Each is kept as four numbers, not one a lane.

/// The lanes of a machine as a box: along a workgroup's rows, from row to row, and from workgroup to workgroup.
pub(crate) type Extents = [usize; 3];

/// A lane holds `first`, plus each step as often as its coordinate in the [`Extents`] says. The sum wraps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Affine {
    pub(crate) first: u32,
    pub(crate) steps: [u32; 3],
}

impl Affine {
    pub(crate) fn same(word: u32) -> Self {
        Self { first: word, steps: [0; 3] }
    }

    /// The one that gives `word` for each lane, if there is one.
    pub(crate) fn fitting(extents: Extents, word: impl Fn(usize) -> u32) -> Option<Self> {
        let [width, height, count] = extents;
        let step = |extent, lane| if extent > 1 { word(lane).wrapping_sub(word(0)) } else { 0 };
        let steps = [step(width, 1), step(height, width), step(count, width * height)];
        let this = Self { first: word(0), steps };
        (0..width * height * count).all(|lane| this.at(extents, lane) == word(lane)).then_some(this)
    }

    pub(crate) fn at(self, [width, height, _]: Extents, lane: usize) -> u32 {
        let row = lane / width;
        self.row_start(row / height, row % height).wrapping_add(self.steps[0].wrapping_mul((lane % width) as u32))
    }

    #[inline(always)]
    pub(crate) fn row_start(self, workgroup: usize, row: usize) -> u32 {
        let down = self.steps[1].wrapping_mul(row as u32);
        self.first.wrapping_add(down).wrapping_add(self.steps[2].wrapping_mul(workgroup as u32))
    }

    /// The largest word, unless the sum wraps. The smallest is then the first.
    #[inline(always)]
    pub(crate) fn last(self, extents: Extents) -> Option<u32> {
        let rise = |axis: usize| u64::from(self.steps[axis]) * (extents[axis] as u64 - 1);
        (u64::from(self.first) + rise(0) + rise(1) + rise(2)).try_into().ok()
    }

    /// Applies `f` to each number of this and its match in `other`.
    #[inline(always)]
    pub(crate) fn zip(self, other: Self, f: impl Fn(u32, u32) -> u32) -> Self {
        let [a, b, c] = self.steps;
        let [x, y, z] = other.steps;
        Self { first: f(self.first, other.first), steps: [f(a, x), f(b, y), f(c, z)] }
    }

    #[inline(always)]
    pub(crate) fn write<W>(self, [width, height, _]: Extents, words: &mut [W], widen: impl Fn(u32) -> W) {
        for (workgroup, words) in words.chunks_exact_mut(width * height).enumerate() {
            for (row, words) in words.chunks_exact_mut(width).enumerate() {
                let mut next = self.row_start(workgroup, row);
                for word in words {
                    *word = widen(next);
                    next = next.wrapping_add(self.steps[0]);
                }
            }
        }
    }
}
