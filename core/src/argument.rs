//! The name of what a launch takes for a struct that holds buffers.

use spirula_device::__private::CompoundParameter;

/// What a launch takes for `T`, a `#[device]` struct with a lifetime parameter.
///
/// It is a struct with the same fields, each of which has the type that a launch would take for that field alone. It is
/// `Copy` if they all are.
///
/// ```
/// use spirula::{Argument, prelude::*};
///
/// #[device]
/// struct Scaled<'a> {
///     values: &'a [f32],
///     by: f32,
/// }
///
/// #[kernel]
/// fn expand(input: Scaled<'_>, #[each] out: &mut f32) {
///     *out = input.values[global_id().x as usize] * input.by;
/// }
///
/// let device = Device::new()?;
/// let values = device.upload(&[1.0, 2.0])?;
/// let mut out = device.zeroed(2)?;
/// expand::launch(&device, Argument::<Scaled> { values: &values, by: 3.0 }, &mut out)?;
/// assert_eq!(out.to_vec()?, [3.0, 6.0]);
/// # Ok::<(), spirula::Error>(())
/// ```
pub type Argument<'a, T> = <T as CompoundParameter>::Argument<'a>;
