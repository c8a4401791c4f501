//! Prefix scans, and the choice between the two ways to run one.

mod look_back;
mod multi_pass;

use spirula::prelude::*;
use spirula::{DeviceFn, Element, Error, IntoDeviceFn};

use crate::tile::Tiling;

/// Replaces each element by the combination of all elements up to and including it.
///
/// `op` must be associative, and need not be commutative. Where the device has the Vulkan memory model, the data is
/// read and written once; how elements are grouped then depends on timing, so sums of floats may differ in their last
/// bits from run to run. The scratch memory is three elements and 8 bytes for each tile, which is under 0.2% of the data
/// for elements of 4 bytes.
///
/// ```
/// use spirula::{algorithms, prelude::*};
///
/// let mut numbers = Device::new()?.upload(&[1u32, 2, 3])?;
/// algorithms::inclusive_scan(&mut numbers, device_fn!(|a: u32, b: u32| a + b))?;
/// assert_eq!(numbers.to_vec()?, [1, 3, 6]);
/// # Ok::<(), spirula::Error>(())
/// ```
///
/// # Errors
///
/// The view is out of range, `op` can't run on the device, or there is no memory.
#[track_caller]
pub fn inclusive_scan<T, F>(data: &mut BufferSlice<T>, op: impl IntoDeviceFn<Function = F>) -> Result<(), Error>
where
    T: Element + Copy,
    F: Fn(T, T) -> T + 'static,
{
    scan(data, None, &op.into_device_fn())
}

/// Replaces each element by the combination of `initial` and all elements before it.
///
/// `op` may also be given the last element, though no result needs it. In all else it is as [`inclusive_scan`].
///
/// # Errors
///
/// As for [`inclusive_scan`].
#[track_caller]
pub fn exclusive_scan<T, F>(
    data: &mut BufferSlice<T>,
    initial: T,
    op: impl IntoDeviceFn<Function = F>,
) -> Result<(), Error>
where
    T: Element + Copy,
    F: Fn(T, T) -> T + 'static,
{
    scan(data, Some(initial), &op.into_device_fn())
}

/// The scan is exclusive if it has an `initial` value.
fn scan<T, F>(data: &mut BufferSlice<T>, initial: Option<T>, op: &DeviceFn<'_, F>) -> Result<(), Error>
where
    T: Element + Copy,
    F: Fn(T, T) -> T + 'static,
{
    let device = data.device();
    let tiling = Tiling::of::<T>(&device);
    match tiling.count(data.checked_len()?) {
        0 => Ok(()),
        2.. if look_back::suits::<T>(&device, tiling) => look_back::scan(data, tiling, initial, op),
        _ => multi_pass::scan(data, tiling, initial, op),
    }
}
