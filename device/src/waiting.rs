//! The `async` forms of waiting and reading.

use std::sync::Arc;

use spirula_hal::Promise;
use spirula_runtime::Error;

use crate::buffer::BufferSlice;
use crate::device::Device;
use crate::element::Element;
use crate::region::Region;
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
        let device = &self.region.storage.device;
        device.check_not_recording("`to_vec_async`")?;
        let is_empty = self.region.locate()?.1.bytes() == 0;
        let marks = self.marks_now();
        let bytes = read(device, (!is_empty).then(|| self.region.clone()))?.await;
        self.decoded(&marks, |decode| decode(&bytes?))
    }
}

/// Waits for all queued work, and then gives the bytes of `region`.
fn read(device: &Arc<Shared>, region: Option<Region>) -> Result<Promise, Error> {
    if let Some(promise) = device.backend.start_read(region.as_ref().map(Region::locate).transpose()?) {
        return promise;
    }
    let device = device.clone();
    Promise::of_blocking(move || {
        let Some(region) = region else { return device.backend.wait().map(|()| Vec::new()) };
        let (from, extent) = region.locate()?;
        device.backend.download_bytes(from, extent)
    })
}
