//! Writes sums to the result, through the user's function.

use spirula::prelude::*;
use spirula::{Argument, DeviceFn, Element, Error};

use super::layout::Layout;

/// A region of the result.
#[device]
pub(super) struct Output<'a, C> {
    elements: Strided<&'a mut [C], 3>,
    /// The index of its first element in the whole result.
    origin: [usize; 3],
}

#[device]
impl<C> Output<'_, C> {
    pub fn shape(&self) -> [usize; 3] {
        self.elements.shape()
    }

    /// Writes `finish` of `sum` at a batch, row and column, unless those are beyond the region.
    pub fn store<const N: usize>(&mut self, index: [u32; 3], sum: f32, finish: &impl Fn(f32, [usize; N]) -> C) {
        let origin = self.origin;
        if let Some(element) = self.elements.get_mut([index[0] as usize, index[1] as usize, index[2] as usize]) {
            *element = finish(sum, in_whole::<N>(origin, index));
        }
    }
}

#[device]
fn in_whole<const N: usize>(origin: [usize; 3], index: [u32; 3]) -> [usize; N] {
    core::array::from_fn(|axis| (origin[axis + 3 - N] as u32 + index[axis + 3 - N]) as usize)
}

/// The host's side of an [`Output`].
pub(super) struct Destination<'a, C> {
    elements: Strided<&'a mut BufferSlice<C>, 3>,
    origin: [usize; 3],
}

impl<'a, C: Element> Destination<'a, C> {
    /// `data` starts at the first element of `layout`.
    pub fn new(data: &'a mut BufferSlice<C>, layout: Layout, origin: [usize; 3]) -> Result<Self, Error> {
        Ok(Self { elements: Strided::of_buffer_mut(data, layout.shape, layout.strides)?, origin })
    }

    pub fn argument(self) -> Argument<'a, Output<'a, C>> {
        Argument::<Output<C>> { elements: self.elements, origin: self.origin }
    }
}

/// `parts` holds any number of dense results, one after another.
pub(super) fn add_and_finish<C: Element, F: Fn(f32, [usize; N]) -> C + 'static, const N: usize>(
    device: &Device,
    parts: &BufferSlice<f32>,
    destination: Destination<'_, C>,
    finish: DeviceFn<'_, F>,
) -> Result<(), Error> {
    let len: usize = destination.elements.shape().iter().product();
    add_parts::launch::<C, F, N>(device, len, parts, destination.argument(), finish)
}

#[kernel]
fn add_parts<C: Element, F: Fn(f32, [usize; N]) -> C, const N: usize>(parts: &[f32], out: Output<'_, C>, finish: F) {
    let mut out = out;
    out.store::<N>(dense_index(out.shape()), sum_of(parts), &finish);
}

#[device]
fn dense_index([_, rows, columns]: [usize; 3]) -> [u32; 3] {
    let rows = (rows as u32).max(1);
    let columns = (columns as u32).max(1);
    let row = global_id().x / columns;
    [row / rows, row % rows, global_id().x % columns]
}

#[device]
fn sum_of(parts: &[f32]) -> f32 {
    let mut sum = 0.0;
    let mut position = global_id().x;
    while let Some(part) = parts.get(position as usize) {
        sum += part;
        position += global_size().x;
    }
    sum
}
