//! The types that cross between host and device, and their conversion to and from bytes.

use spirula_runtime::Error;

/// A type that a [`Buffer`](crate::Buffer) can hold: an integer of fixed width, a float or `bool`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be in a buffer",
    label = "not an element of a buffer",
    note = "a buffer holds `u8` to `u64`, `i8` to `i64`, `f32`, `f64` or `bool`",
    note = "`usize` and `isize` have 32 bits in a kernel, whatever they have on the host: use `u32` or `i32`"
)]
pub trait Element: Copy + Send + Sync + 'static {
    // These convert rather than reinterpret, so that no padding is read and no invalid value is made.

    /// Writes `values` over `bytes`, which has `size_of::<Self>()` for each.
    #[doc(hidden)]
    fn encode(values: &[Self], bytes: &mut [u8]);

    /// Appends the values in `bytes`, or fails if one is not a `Self`.
    #[doc(hidden)]
    fn decode(bytes: &[u8], values: &mut Vec<Self>) -> Result<(), Error>;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Element for $number {
            fn encode(values: &[Self], bytes: &mut [u8]) {
                for (bytes, value) in bytes.as_chunks_mut().0.iter_mut().zip(values) {
                    *bytes = value.to_ne_bytes();
                }
            }

            fn decode(bytes: &[u8], values: &mut Vec<Self>) -> Result<(), Error> {
                values.extend(bytes.as_chunks().0.iter().map(|bytes| Self::from_ne_bytes(*bytes)));
                Ok(())
            }
        }
    )*};
}

numbers!(u8 u16 u32 u64 i8 i16 i32 i64 half::f16 f32 f64);

impl Element for bool {
    fn encode(values: &[Self], bytes: &mut [u8]) {
        for (byte, &value) in bytes.iter_mut().zip(values) {
            *byte = value.into();
        }
    }

    fn decode(bytes: &[u8], values: &mut Vec<Self>) -> Result<(), Error> {
        values.extend(bytes.iter().map(|&byte| byte != 0));
        Ok(())
    }
}
