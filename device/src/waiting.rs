//! The `async` forms of waiting and reading.

use std::sync::Arc;

use spirula_hal::Promise;
use spirula_runtime::Error;

use crate::buffer::BufferSlice;
use crate::device::Device;
use crate::element::Element;
use crate::raw_slice::RawSlice;
use crate::shared::Shared;

impl Device {
    /// As [`wait`](Self::wait), without blocking the thread. It works on any executor, and in a browser.
    pub async fn wait_async(&self) -> Result<(), Error> {
        self.shared.check_not_recording("`wait_async`")?;
        read(&self.shared, None)?.await?;
        self.shared.report_any()
    }
}

impl<T: Element> BufferSlice<T> {
    /// As [`to_vec`](Self::to_vec), without blocking the thread. It works on any executor, and in a browser.
    pub async fn to_vec_async(&self) -> Result<Vec<T>, Error> {
        let device = &self.raw.storage.device;
        device.check_not_recording("`to_vec_async`")?;
        let is_empty = self.raw.locate()?.1.bytes() == 0;
        let taints = self.taints_now();
        let bytes = read(device, (!is_empty).then(|| self.raw.clone()))?.await;
        self.decoded(&taints, |decode| decode(&bytes?))
    }
}

/// Waits for all queued work, and then gives the bytes of `raw`.
fn read(device: &Arc<Shared>, raw: Option<RawSlice>) -> Result<Promise, Error> {
    if let Some(promise) = device.backend.start_read(raw.as_ref().map(RawSlice::locate).transpose()?) {
        return promise;
    }
    let device = device.clone();
    Promise::of_blocking(move || {
        let Some(raw) = raw else { return device.backend.wait().map(|()| Vec::new()) };
        let (from, extent) = raw.locate()?;
        device.backend.download_bytes(from, extent)
    })
}
