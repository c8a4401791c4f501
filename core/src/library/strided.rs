//! A view of a slice or a buffer as an array of several dimensions.
//!
//! Its constructors check that every index within the shape lies in the data, and each method keeps that so. An access
//! then checks only the shape, and a kernel needs no more than the low word of a position.

use crate::shadow::{Intrinsic, Shaped};
use core::ops::{Index, IndexMut, Range};
use spirula_compiler::compound::Compound;
use spirula_device::__private::{Argument, CompoundParameter, PlainPart};
use spirula_device::BufferSlice;
use spirula_macros::library;
use spirula_runtime::{Error, Misuse};

/// An array of `N` dimensions whose elements lie in `D`, a fixed distance apart along each axis.
///
/// A kernel takes a `Strided<&[T], N>` or a `Strided<&mut [T], N>`, and indexes it by a `[usize; N]`. A launch takes one
/// that is made by [`of_buffer`](Self::of_buffer) or [`of_buffer_mut`](Self::of_buffer_mut). Strides count elements.
/// Indices may share an element, as a stride of 0 makes them.
///
/// ```
/// use spirula::prelude::*;
///
/// #[kernel(workgroup_size = [8, 8])]
/// fn copy(from: Strided<&[u32], 2>, mut to: Strided<&mut [u32], 2>) {
///     let at = [global_id().y as usize, global_id().x as usize];
///     to[at] = from[at];
/// }
///
/// let device = Device::new()?;
/// let wide = device.upload(&[1, 2, 3, 4, 5, 6])?;
/// let mut tall = device.zeroed(6)?;
/// let from = Strided::of_buffer(&wide, [2, 3], [3, 1])?.transposed();
/// copy::launch(&device, [2, 3], from, Strided::of_buffer_mut(&mut tall, [3, 2], [2, 1])?)?;
/// assert_eq!(tall.to_vec()?, [1, 4, 2, 5, 3, 6]);
/// # Ok::<(), spirula::Error>(())
/// ```
#[library]
#[derive(Clone, Copy, Debug)]
pub struct Strided<D, const N: usize> {
    data: D,
    /// The position of the element whose indices are all zero.
    offset: usize,
    shape: [usize; N],
    strides: [usize; N],
}

#[library]
impl<D, const N: usize> Strided<D, N> {
    /// The length along each axis.
    pub fn shape(&self) -> [usize; N] {
        self.shape
    }

    /// The distance between neighbours along each axis, in elements.
    pub fn strides(&self) -> [usize; N] {
        self.strides
    }

    /// The same elements, with the axes in the opposite order.
    #[must_use]
    pub fn transposed(mut self) -> Self {
        for axis in 0..N / 2 {
            self = self.swap_axes(axis, N - 1 - axis);
        }
        self
    }

    /// The same elements, with two axes exchanged.
    ///
    /// # Panics
    ///
    /// There is no such axis.
    #[must_use]
    pub fn swap_axes(mut self, first: usize, second: usize) -> Self {
        self.shape.swap(first, second);
        self.strides.swap(first, second);
        self
    }

    /// The elements whose index along `axis` is in `range`.
    ///
    /// # Panics
    ///
    /// There is no such axis, or the range is not within its length.
    #[must_use]
    #[track_caller]
    pub fn slice(mut self, axis: usize, range: Range<usize>) -> Self {
        let len = self.shape[axis];
        let Range { start, end } = range;
        assert!(start <= end && end <= len, "range {start}..{end} is out of bounds: the len of axis {axis} is {len}");
        self.shape[axis] = end - start;
        // Only a view with no elements can wrap, and its offset is never used.
        self.offset = self.offset.wrapping_add(start.wrapping_mul(self.strides[axis]));
        self
    }

    fn contains(&self, index: [usize; N]) -> bool {
        (0..N).fold(true, |is_inside, axis| is_inside & (index[axis] < self.shape[axis]))
    }

    #[track_caller]
    fn position(&self, index: [usize; N]) -> usize {
        (0..N).fold(self.offset, |position, axis| {
            let len = self.shape[axis];
            let at = index[axis];
            assert!(at < len, "index out of bounds: the len of axis {axis} is {len} but the index is {at}");
            position.wrapping_add(at.wrapping_mul(self.strides[axis]))
        })
    }
}

#[library]
impl<'a, T, const N: usize> Strided<&'a [T], N> {
    /// A view of `data`, in a kernel or on the host.
    ///
    /// # Panics
    ///
    /// The shape and the strides reach beyond `data`.
    #[track_caller]
    pub fn new(data: &'a [T], shape: [usize; N], strides: [usize; N]) -> Self {
        assert_fits(data.len(), shape, strides);
        Strided { data, offset: 0, shape, strides }
    }

    /// The element at `index`, if that is within the shape.
    pub fn get(&self, index: [usize; N]) -> Option<&'a T> {
        if self.contains(index) { Some(existing(self.data, self.position(index))) } else { None }
    }
}

#[library]
impl<'a, T, const N: usize> Strided<&'a mut [T], N> {
    /// As [`new`](Self::new), for writing.
    #[track_caller]
    pub fn new_mut(data: &'a mut [T], shape: [usize; N], strides: [usize; N]) -> Self {
        assert_fits(data.len(), shape, strides);
        Strided { data, offset: 0, shape, strides }
    }

    /// The element at `index`, if that is within the shape.
    pub fn get_mut(&mut self, index: [usize; N]) -> Option<&mut T> {
        if !self.contains(index) {
            return None;
        }
        let position = self.position(index);
        Some(existing_mut(&mut *self.data, position))
    }

    /// A view for reading, which borrows this one.
    pub fn view(&self) -> Strided<&[T], N> {
        Strided { data: &*self.data, offset: self.offset, shape: self.shape, strides: self.strides }
    }

    /// A view that borrows this one, for a call that takes it by value.
    pub fn view_mut(&mut self) -> Strided<&mut [T], N> {
        Strided { data: &mut *self.data, offset: self.offset, shape: self.shape, strides: self.strides }
    }
}

#[library]
impl<T, const N: usize> Index<[usize; N]> for Strided<&[T], N> {
    type Output = T;

    #[track_caller]
    fn index(&self, index: [usize; N]) -> &T {
        existing(self.data, self.position(index))
    }
}

#[library]
impl<T, const N: usize> Index<[usize; N]> for Strided<&mut [T], N> {
    type Output = T;

    #[track_caller]
    fn index(&self, index: [usize; N]) -> &T {
        existing(&*self.data, self.position(index))
    }
}

#[library]
impl<T, const N: usize> IndexMut<[usize; N]> for Strided<&mut [T], N> {
    #[track_caller]
    fn index_mut(&mut self, index: [usize; N]) -> &mut T {
        let position = self.position(index);
        existing_mut(&mut *self.data, position)
    }
}

/// An element that is known to exist, so a kernel has no check.
#[library(intrinsic = Intrinsic::Element)]
fn existing<T>(data: &[T], position: usize) -> &T {
    &data[position]
}

#[library(intrinsic = Intrinsic::Element)]
fn existing_mut<T>(data: &mut [T], position: usize) -> &mut T {
    &mut data[position]
}

/// How many elements the data must have, or `usize::MAX` if no slice has so many.
#[library]
fn reach<const N: usize>(shape: [usize; N], strides: [usize; N]) -> usize {
    let mut needed = 1usize;
    let mut is_empty = false;
    for axis in 0..N {
        is_empty |= shape[axis] == 0;
        needed = needed.saturating_add(shape[axis].saturating_sub(1).saturating_mul(strides[axis]));
    }
    if is_empty { 0 } else { needed }
}

#[library]
#[track_caller]
fn assert_fits<const N: usize>(len: usize, shape: [usize; N], strides: [usize; N]) {
    let needed = reach(shape, strides);
    assert!(needed <= len, "this shape and these strides need {needed} elements, but the len is {len}");
}

impl<D, const N: usize> Strided<D, N> {
    /// The position in the data of the element whose indices are all zero. It is 0 if there are no elements.
    pub fn offset(&self) -> usize {
        if self.shape.contains(&0) { 0 } else { self.offset }
    }

    /// The whole slice or buffer that the view was made of.
    pub fn into_data(self) -> D {
        self.data
    }

    fn checked(len: usize, data: D, shape: [usize; N], strides: [usize; N]) -> Result<Self, Error> {
        let expected = reach(shape, strides);
        if expected <= len {
            return Ok(Self { data, offset: 0, shape, strides });
        }
        Err(Misuse::WrongLength { expected, found: len }.error(format!(
            "the shape {shape:?} with the strides {strides:?} needs {expected} elements, but the buffer has {len}"
        )))
    }
}

impl<'a, T, const N: usize> Strided<&'a BufferSlice<T>, N> {
    /// What a launch takes for a `Strided<&[T], N>`.
    ///
    /// # Errors
    ///
    /// The shape and the strides reach beyond `buffer`.
    pub fn of_buffer(buffer: &'a BufferSlice<T>, shape: [usize; N], strides: [usize; N]) -> Result<Self, Error> {
        Self::checked(buffer.checked_len()?, buffer, shape, strides)
    }
}

impl<'a, T, const N: usize> Strided<&'a mut BufferSlice<T>, N> {
    /// What a launch takes for a `Strided<&mut [T], N>`, or for a view of atomics.
    ///
    /// # Errors
    ///
    /// The shape and the strides reach beyond `buffer`.
    pub fn of_buffer_mut(
        buffer: &'a mut BufferSlice<T>,
        shape: [usize; N],
        strides: [usize; N],
    ) -> Result<Self, Error> {
        Self::checked(buffer.checked_len()?, buffer, shape, strides)
    }

    /// A view for reading, which borrows this one.
    pub fn view(&self) -> Strided<&BufferSlice<T>, N> {
        Strided { data: self.data, offset: self.offset, shape: self.shape, strides: self.strides }
    }

    /// A view that borrows this one, for a call that takes it by value.
    pub fn view_mut(&mut self) -> Strided<&mut BufferSlice<T>, N> {
        Strided { data: self.data, offset: self.offset, shape: self.shape, strides: self.strides }
    }
}

#[diagnostic::do_not_recommend]
impl<D: CompoundParameter, const N: usize> CompoundParameter for Strided<D, N> {
    const COMPOUND: &'static Compound = &Compound::Struct(
        Self::SHAPE,
        &[
            D::COMPOUND,
            PlainPart::<usize>::COMPOUND,
            PlainPart::<[usize; N]>::COMPOUND,
            PlainPart::<[usize; N]>::COMPOUND,
        ],
    );
    type Argument<'a> = Strided<D::Argument<'a>, N>;

    fn flatten<'a: 'b, 'b>(argument: Self::Argument<'a>, plain: &mut Vec<Argument<'b>>) {
        D::flatten(argument.data, plain);
        plain.extend([Argument::of(&argument.offset), Argument::of(&argument.shape), Argument::of(&argument.strides)]);
    }
}
