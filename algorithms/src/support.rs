//! What the algorithms ask of a device and of their arguments.

use core::ops::Range;

use spirula::{Device, Error, Misuse, size_on_device};

/// A binding starts at a multiple of at most this many elements, so it may take in that many before its view.
const BINDING_SLACK: usize = 1024;

/// The most elements that one launch is given of one buffer, wherever their view starts.
///
/// It keeps each index, and the sum of two, within an `i32`.
pub(crate) fn most_bound<T: spirula::Element>(device: &Device) -> usize {
    let elements = device.target().limits().buffer_bytes.min(1 << 30) as usize / size_on_device::<T>().max(1);
    elements.saturating_sub(BINDING_SLACK).max(elements / 2).max(1)
}

/// Fails unless the buffer `what`, which is on `found`, is on `device`.
pub(crate) fn check_device(device: &Device, found: &Device, what: &str) -> Result<(), Error> {
    if device == found {
        return Ok(());
    }
    let message = format!("{what} is on another device ({}) than the rest ({})", found.name(), device.name());
    Err(Misuse::WrongDevice.error(message))
}

/// Rewords the error of a read inside `record`, since the user has called no `to_vec`.
pub(crate) fn or_unrecordable<T>(read: Result<T, Error>, message: &str) -> Result<T, Error> {
    match read {
        Err(Error::Argument(error)) if error.kind == Misuse::WhileRecording => Err(error.kind.error(message)),
        other => other,
    }
}

/// Cuts `0..len` into ranges of `step`, and what is left at the end.
pub(crate) fn windows(len: usize, step: usize) -> impl Iterator<Item = Range<usize>> {
    (0..len).step_by(step).map(move |start| start..len.min(start + step))
}
