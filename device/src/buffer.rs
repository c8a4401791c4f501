//! Typed memory on a device, and the transfers to and from it.

use std::fmt;
use std::marker::PhantomData;

use spirula_hal::{Decode, Extent, Memory};
use spirula_runtime::{Error, Misuse};

use crate::device::Device;
use crate::element::{Element, to_bytes};
use crate::panics::{Footprint, Taints};
use crate::raw_slice::{RawSlice, Storage};
use crate::sequence::Command;

/// A run of `T` on a device, made by [`Device::upload`](crate::Device::upload) or
/// [`Device::zeroed`](crate::Device::zeroed).
///
/// It is to [`BufferSlice`] what a `Vec` is to a slice: a kernel's `&[T]` takes `&buffer`, and its `&mut [T]` takes
/// `&mut buffer`. It may be dropped while launches that use it are still queued, and it may outlive its `Device`.
///
/// ```
/// # use spirula_device::Device;
/// let mut buffer = Device::new()?.zeroed::<u32>(4)?;
/// buffer.slice_mut(2..).fill(7)?;
/// assert_eq!(buffer.to_vec()?, [0, 0, 7, 7]);
/// # Ok::<(), spirula_runtime::Error>(())
/// ```
pub struct Buffer<T>(Held<T>);

/// Consecutive elements on a device: a whole [`Buffer`], or a view of a part of one. Like a slice, it is always behind
/// a reference. Leave the second parameter as it is.
///
/// Where one is expected and you have a `Vec` or a slice, pass what [`Device::upload`] makes of that.
// Having no size, it can't be swapped with another, which would give a borrowed part to a new owner.
pub struct BufferSlice<T, Tail: ?Sized = [()]> {
    pub(crate) raw: RawSlice,
    element: PhantomData<T>,
    _tail: Tail,
}

/// A [`BufferSlice`] as its owner holds it.
pub(crate) type Held<T> = BufferSlice<T, [(); 0]>;

impl<T> Buffer<T> {
    pub(crate) fn new(device: &Device, memory: Memory, extent: Extent) -> Self {
        Self(Held::of(RawSlice::whole(Storage::new(device, memory, extent))))
    }
}

impl<T: Element> Buffer<T> {
    pub(crate) fn upload(device: &Device, values: &[T]) -> Result<Self, Error> {
        let extent = device.shared.extent(values.len(), T::LAYOUT.size)?;
        if extent.bytes() == 0 {
            return Self::zeroed(device, values.len());
        }
        let memory = device
            .shared
            .allocate(|backend| backend.upload(extent, &mut |elements, bytes| T::encode(&values[elements], bytes)))?;
        Ok(Self::new(device, memory, extent))
    }

    pub(crate) fn zeroed(device: &Device, len: usize) -> Result<Self, Error> {
        let extent = device.shared.extent(len, T::LAYOUT.size)?;
        Ok(Self::new(device, device.shared.allocate(|backend| backend.zeroed(extent))?, extent))
    }
}

impl<T> Held<T> {
    pub(crate) fn of(raw: RawSlice) -> Self {
        Self { raw, element: PhantomData, _tail: [] }
    }
}

impl<T> BufferSlice<T> {
    /// The number of elements. A view that is out of range has none.
    pub fn len(&self) -> usize {
        self.raw.len()
    }

    /// The number of elements, for code that would do nothing with an empty view and so hide its error.
    ///
    /// # Errors
    ///
    /// The view is out of range, or is a cast that doesn't divide its bytes.
    pub fn checked_len(&self) -> Result<usize, Error> {
        Ok(self.raw.locate()?.1.len)
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The handle that made the buffer, with its target and its passes.
    pub fn device(&self) -> Device {
        let Storage { device, pipelines, .. } = &*self.raw.storage;
        Device { shared: device.clone(), pipelines: pipelines.clone() }
    }
}

impl<T: Element> BufferSlice<T> {
    /// Waits for the launches that write this buffer, and copies these elements to the host.
    ///
    /// # Errors
    ///
    /// If this buffer was written by a launch that panicked, or computed from one that was, that [`Error::Panic`]; a
    /// second call gives what is there. Otherwise a view out of range, a lost device, or no memory.
    pub fn to_vec(&self) -> Result<Vec<T>, Error> {
        let (from, extent) = self.raw.locate()?;
        let device = &self.raw.storage.device;
        device.check_not_recording("`to_vec`")?;
        self.decoded(&self.taints_now(), |decode| match extent.bytes() {
            0 => device.backend.wait(),
            _ => device.backend.download(from, extent, decode),
        })
    }

    /// A replay may clear the buffer's own taints while a read of its earlier contents is on its way.
    pub(crate) fn taints_now(&self) -> Taints {
        let Storage { taints, device, .. } = &*self.raw.storage;
        device.reports.panics.snapshot(taints)
    }

    /// The elements whose bytes `download` gives, once it has waited for the launches that write them. `before` are the
    /// taints from when it was asked for.
    pub(crate) fn decoded(
        &self,
        before: &Taints,
        download: impl FnOnce(Decode<'_>) -> Result<(), Error>,
    ) -> Result<Vec<T>, Error> {
        let Storage { taints, device, .. } = &*self.raw.storage;
        let mut values = Vec::new();
        values.try_reserve_exact(self.len()).map_err(|_| Error::OutOfMemory)?;
        let outcome = download(&mut |bytes| T::decode(bytes, &mut values));
        device.reports.print();
        // A panic comes first, since it may be why the bytes are invalid.
        device.reports.panics.take_for(taints)?;
        device.reports.panics.take_for(before).and(outcome).map(|()| values)
    }

    /// Queues a write of `values`, in order with launches.
    ///
    /// # Errors
    ///
    /// The lengths differ, the view is out of range, there is no memory, or the device is lost.
    pub fn write(&mut self, values: &[T]) -> Result<(), Error> {
        let (to, extent) = self.raw.locate()?;
        check_lengths("write", values.len(), extent.len)?;
        let device = &self.raw.storage.device;
        if extent.bytes() == 0 || device.is_recording() {
            return self.queue(Command::Write { to: self.raw.clone(), bytes: to_bytes(values) });
        }
        device.reports.panics.queue(self.raw.written_in(Footprint::default()));
        device.backend.write(to, extent, &mut |elements, bytes| T::encode(&values[elements], bytes))
    }

    /// Queues a write of `value` to every element.
    ///
    /// # Errors
    ///
    /// The view is out of range, there is no memory, or the device is lost.
    pub fn fill(&mut self, value: T) -> Result<(), Error> {
        self.queue(Command::Fill { to: self.raw.clone(), element: to_bytes(&[value]) })
    }

    /// Queues a copy of `source`, which stays on the device.
    ///
    /// # Errors
    ///
    /// The lengths or the devices differ, a view is out of range, or the device is lost.
    pub fn copy_from(&mut self, source: &Self) -> Result<(), Error> {
        check_lengths("copy", source.raw.locate()?.1.len, self.raw.locate()?.1.len)?;
        source.raw.check_device(&self.raw.storage.device, || "the source of a copy".into())?;
        self.queue(Command::Copy { from: source.raw.clone(), to: self.raw.clone() })
    }

    fn queue(&self, transfer: Command) -> Result<(), Error> {
        let device = &self.raw.storage.device;
        if self.raw.locate()?.1.bytes() == 0 { Ok(()) } else { device.queue(transfer) }
    }
}

fn check_lengths(verb: &str, from: usize, to: usize) -> Result<(), Error> {
    if from == to {
        return Ok(());
    }
    Err(Misuse::WrongLength { expected: to, found: from }
        .error(format!("can't {verb} {from} elements to a buffer of {to}; `slice_mut` picks a part of one")))
}

/// Lets an owner of a [`Held`] stand for the slice that it holds.
macro_rules! stands_for_slice {
    (mut $name:ident $($lifetime:lifetime)?) => {
        stands_for_slice!($name $($lifetime)?);

        impl<T> std::ops::DerefMut for $name<$($lifetime,)? T> {
            fn deref_mut(&mut self) -> &mut BufferSlice<T> {
                &mut self.0
            }
        }
    };
    ($name:ident $($lifetime:lifetime)?) => {
        impl<T> std::ops::Deref for $name<$($lifetime,)? T> {
            type Target = BufferSlice<T>;

            fn deref(&self) -> &BufferSlice<T> {
                &self.0
            }
        }

        impl<T> std::fmt::Debug for $name<$($lifetime,)? T> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.raw.describe(stringify!($name), f)
            }
        }
    };
}
pub(crate) use stands_for_slice;

stands_for_slice!(mut Buffer);

impl<T> fmt::Debug for BufferSlice<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.raw.describe("BufferSlice", f)
    }
}
