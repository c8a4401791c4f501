//! The matrix product: its interface, and the launches that make up one call.
//!
//! Inside this module every matrix has three axes. The result's are batch, row and column. A factor's are batch, *line*
//! and *depth*: a line is a row of the left factor or a column of the right one, and the sum runs over the depth. So
//! the two factors look alike, and each element of the result is the dot product of two lines.
//!
//! A product is cut into [`pieces`] that fit the device's bindings. The factors of each piece are seen as [`packs`] of
//! four elements, and the kernel of one [`variant`] multiplies those.

mod cooperative;
mod direct;
mod factor;
mod layout;
mod output;
mod packs;
mod pieces;
mod staging;
mod tiles;
mod variant;
mod vector;

use spirula::{BufferSlice, Device, Element, Error, Float, IntoDeviceFn, Limits, Misuse, Strided, device_fn};

use crate::support::{check_device, most_bound};
pub use factor::Factor;
use layout::{BATCH, DEPTH, Layout, Operand};
use output::Destination;
use pieces::{Bounds, Pieces};
use variant::Variant;

/// Writes the matrix product of `a` and `b` to `out`.
///
/// The shapes are `[m, k]`, `[k, n]` and `[m, n]`. With `N` = 3 the first axis counts a batch of products, and a stride
/// of 0 there repeats a factor. Sums are made in `f32`, in no fixed order, and rounded to `C` at the end.
///
/// A factor is read in place if its rows or its columns are contiguous, and their starts, their length and `k` are
/// multiples of four elements. Scratch memory holds a copy of any other factor. It also holds an `f32` for each element
/// of `out` and each part of a sum that is made in parts: where `k` is long and `out` small, or a factor is beyond a
/// binding.
///
/// ```
/// use spirula::{algorithms::matmul, prelude::*};
///
/// let device = Device::new()?;
/// let numbers = device.upload(&[1.0f32, 2.0, 3.0, 4.0, 5.0, 6.0])?;
/// let a = Strided::of_buffer(&numbers, [2, 3], [3, 1])?;
/// let mut out = device.zeroed::<f32>(4)?;
/// matmul(a, a.transposed(), Strided::of_buffer_mut(&mut out, [2, 2], [2, 1])?)?;
/// assert_eq!(out.to_vec()?, [14.0, 32.0, 32.0, 77.0]);
/// # Ok::<(), spirula::Error>(())
/// ```
///
/// # Errors
///
/// The shapes don't match, elements of `out` overlap, or the buffers are on different devices. Nothing is written then.
pub fn matmul<A: Factor, B: Factor, C: Float + Element, const N: usize>(
    a: Strided<&BufferSlice<A>, N>,
    b: Strided<&BufferSlice<B>, N>,
    out: Strided<&mut BufferSlice<C>, N>,
) -> Result<(), Error> {
    matmul_with(a, b, out, device_fn!(|sum: f32, _index: [usize; N]| C::from_f32(sum)))
}

/// As [`matmul`], where each element of `out` is `finish(sum, index)`.
///
/// `finish` runs in the product's own kernel, so a bias, a scale or an activation costs no pass over memory. A device
/// that binds fewer than eight buffers runs it in a second kernel, with the sums in scratch memory, to leave it a
/// binding.
///
/// ```
/// use spirula::{algorithms::matmul_with, prelude::*};
///
/// let device = Device::new()?;
/// let input = device.upload(&[1.0f32, 2.0])?;
/// let weights = device.upload(&[10i8, -20, 30, -40])?;
/// let bias = device.upload(&[1.0f32, 2.0])?;
/// let mut out = device.zeroed::<f32>(2)?;
/// matmul_with(
///     Strided::of_buffer(&input, [1, 2], [2, 1])?,
///     Strided::of_buffer(&weights, [2, 2], [2, 1])?,
///     Strided::of_buffer_mut(&mut out, [1, 2], [2, 1])?,
///     device_fn!(|sum: f32, index: [usize; 2]| (0.5 * sum + bias[index[1]]).max(0.0)),
/// )?;
/// assert_eq!(out.to_vec()?, [36.0, 0.0]);
/// # Ok::<(), spirula::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`matmul`], and those of a launch that has `finish` in it.
#[track_caller]
pub fn matmul_with<A: Factor, B: Factor, C: Element, F, const N: usize>(
    a: Strided<&BufferSlice<A>, N>,
    b: Strided<&BufferSlice<B>, N>,
    out: Strided<&mut BufferSlice<C>, N>,
    finish: impl IntoDeviceFn<Function = F>,
) -> Result<(), Error>
where
    F: Fn(f32, [usize; N]) -> C + 'static,
{
    const { assert!(N == 2 || N == 3, "a matrix has two axes, and a batch of them has three") };
    check_shapes(&a.shape(), &b.shape(), &out.shape())?;
    let finish = finish.into_device_fn();
    let layout = Layout::of(&out);
    let out = out.into_data();
    let device = out.device();
    let product = Product { a: Operand::of(a), b: Operand::of(b.swap_axes(N - 2, N - 1)) };
    let pieces = product.plan(&device, layout, most_bound::<C>(&device))?;
    for region in pieces.regions() {
        let product = product.within(&region);
        let part = layout.within(&region);
        let mut data = out.slice_mut(part.range());
        let destination = Destination::new(&mut data, part, region.map(|range| range.start))?;
        let folds = product.folds(&device);
        if folds == 1 && pieces.parts() == 1 && device.target().limits().buffers >= Limits::WEBGPU.buffers {
            variant::launch(&device, product, destination, finish.clone())?;
        } else {
            let sums = product.partial_sums(&device, &pieces, folds)?;
            output::add_and_finish(&device, &sums, destination, finish.clone())?;
        }
    }
    Ok(())
}

fn check_shapes(a: &[usize], b: &[usize], out: &[usize]) -> Result<(), Error> {
    let row = a.len() - 2;
    let column = a.len() - 1;
    let batches = (0..row).flat_map(|axis| [[a[axis], b[axis]], [a[axis], out[axis]]]);
    let mut pairs = batches.chain([[a[column], b[row]], [a[row], out[row]], [b[column], out[column]]]);
    let Some([expected, found]) = pairs.find(|[expected, found]| expected != found) else { return Ok(()) };
    Err(Misuse::WrongLength { expected, found }.error(format!(
        "the shapes {a:?} and {b:?} have no product of the shape {out:?}; \
         it takes [m, k], [k, n] and [m, n], each after the same count of batches if there are any"
    )))
}

/// The two factors of a product, or of a piece of one.
#[derive(Clone, Copy)]
struct Product<'a, A, B> {
    a: Operand<'a, A>,
    b: Operand<'a, B>,
}

impl<A: Factor, B: Factor> Product<'_, A, B> {
    /// Checks the arguments, and cuts the product up. One launch takes `most_written` elements of `out`.
    fn plan(&self, device: &Device, out: Layout, most_written: usize) -> Result<Pieces, Error> {
        check_device(device, &self.a.data.device(), "the left factor")?;
        check_device(device, &self.b.data.device(), "the right factor")?;
        if out.overlaps() {
            return Err(Misuse::Conflict.error(
                "elements of the product would share memory; give `out` strides that keep them apart".to_owned(),
            ));
        }
        let bounds = Bounds {
            a: most_bound::<A>(device),
            b: most_bound::<B>(device),
            out: most_written,
            sums: most_bound::<f32>(device),
        };
        Ok(Pieces::new(self.a.layout, self.b.layout, out, &bounds))
    }

    /// The factors of a region of the result.
    fn within(self, [batches, rows, columns]: &pieces::Region) -> Self {
        let depth = 0..self.depth();
        Self {
            a: self.a.within(&[batches.clone(), rows.clone(), depth.clone()]),
            b: self.b.within(&[batches.clone(), columns.clone(), depth]),
        }
    }

    fn depth(&self) -> usize {
        self.a.layout.shape[DEPTH]
    }

    /// The shape of the result.
    fn shape(&self) -> [usize; 3] {
        let [batches, rows, _] = self.a.layout.shape;
        let [_, columns, _] = self.b.layout.shape;
        [batches, rows, columns]
    }

    /// Into how many parts to fold the depth, where the result alone gives the device too little to do at once.
    fn folds(&self, device: &Device) -> usize {
        /// A shorter part would not pay for the launch that adds the parts.
        const LEAST_DEPTH: usize = 256;
        let shape = self.shape();
        if shape[BATCH] > 1 {
            return 1;
        }
        let workgroups = Variant::of(device, self).workgroups(shape).iter().product::<usize>();
        let most = (most_bound::<f32>(device) / shape.iter().product::<usize>()).min(self.depth() / LEAST_DEPTH);
        let mut folds = 1;
        while workgroups * folds < variant::workgroups_to_fill(device)
            && 2 * folds <= most
            && self.depth().is_multiple_of(2 * folds * packs::WIDTH)
        {
            folds *= 2;
        }
        folds
    }

    /// One dense result for each part of the depth, one after another.
    fn partial_sums(
        self,
        device: &Device,
        pieces: &Pieces,
        folds: usize,
    ) -> Result<spirula::BufferViewMut<'static, f32>, Error> {
        // Folds take the place of the batch, so one launch makes them all.
        let folds = if pieces.parts() == 1 { folds } else { 1 };
        let len = folds * self.shape().iter().product::<usize>();
        let mut sums = device.scratch::<f32>(pieces.parts() * len)?;
        for (index, depths) in pieces.depths().enumerate() {
            let part = Self { a: self.a.at_depths(&depths).folded(folds), b: self.b.at_depths(&depths).folded(folds) };
            let mut data = sums.slice_mut(index * len..(index + 1) * len);
            let destination = Destination::new(&mut data, Layout::dense(part.shape()), [0; 3])?;
            variant::launch(device, part, destination, device_fn!(|sum: f32, _index: [usize; 3]| sum))?;
        }
        Ok(sums)
    }
}
