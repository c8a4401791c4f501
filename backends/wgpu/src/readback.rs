//! Brings panic buffers, times and downloads to the host. wgpu tells of each by a callback; they are taken in order.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock};

use spirula_hal::{Address, Extent, Promise, Resolver, lock};
use spirula_runtime::{Error, Misuse};
use wgpu::BufferUsages as Usage;

use crate::dispatch::Piece;
use crate::transfer::{Place, copy_words};
use crate::{IS_WEB, Wgpu};

/// Each time this much has been queued, the host waits for what came before it, so that memory stays bounded.
const STRETCH_BYTES: u64 = 32 << 20;

/// What a command counts for, beside the bytes that it holds.
const COMMAND_BYTES: u64 = STRETCH_BYTES / 256;

/// Is given the bytes of a piece.
type Listener = Box<dyn FnOnce(&[u8]) + Send>;

#[derive(Default)]
pub(crate) struct Readbacks(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// What submitted dispatches leave for the host.
    expected: Vec<(Piece, Listener)>,
    arriving: VecDeque<Arriving>,
    spent: u64,
    /// The end of the last stretch.
    stretch: Option<Reading>,
}

/// A staging buffer on its way to the host.
struct Arriving {
    staging: wgpu::Buffer,
    /// Whether it could be mapped, once that is known.
    is_mapped: Arc<OnceLock<bool>>,
    take: Take,
}

/// Is given the bytes, if they could be mapped.
type Take = Box<dyn FnOnce(Option<&[u8]>) -> Option<Resolution> + Send>;

/// A promise that is ready to be resolved. That wakes a task, which must happen with no lock held.
type Resolution = (Resolver, Result<Vec<u8>, Error>);

struct Reading {
    promise: Promise,
    submission: Option<wgpu::SubmissionIndex>,
}

impl Readbacks {
    /// Has `listener` called with what `piece` holds after the work submitted so far.
    pub(crate) fn expect(&self, piece: Piece, listener: impl FnOnce(&[u8]) + Send + 'static) {
        lock(&self.0).expected.push((piece, Box::new(listener)));
    }
}

/// Takes the buffers that have arrived, up to the first that hasn't.
fn deliver(state: &Mutex<State>) {
    let mut state = lock(state);
    let mut ready = Vec::new();
    while let Some(Arriving { staging, is_mapped, take }) =
        state.arriving.pop_front_if(|it| it.is_mapped.get().is_some())
    {
        let view = (is_mapped.get() == Some(&true)).then(|| staging.get_mapped_range(..).ok()).flatten();
        ready.extend(take(view.as_deref()));
    }
    drop(state);
    ready.into_iter().for_each(|(resolver, outcome)| resolver.resolve(outcome));
}

impl Wgpu {
    /// Waits for all queued work, and gives these bytes.
    pub(crate) fn read_now(&self, from: Option<(Address<'_>, Extent)>) -> Result<Vec<u8>, Error> {
        if IS_WEB {
            return Err(Misuse::Unavailable.error("a browser can't block; use `to_vec_async` or `wait_async`"));
        }
        self.start_reading(from)?.finish(&self.device)
    }

    pub(crate) fn read_later(&self, from: Option<(Address<'_>, Extent)>) -> Result<Promise, Error> {
        let reading = self.start_reading(from)?;
        let device = self.device.clone();
        // Outside a browser, callbacks come only while someone polls the device.
        let read = if IS_WEB { reading.promise } else { Promise::of_blocking(move || reading.finish(&device))? };
        Ok(self.errors.vouch_for(read))
    }

    /// Counts a command that holds `bytes` until it is over, and keeps the host from running far ahead.
    pub(crate) fn pace(&self, bytes: u64) -> Result<(), Error> {
        let mut state = lock(&self.readbacks.0);
        state.spent += COMMAND_BYTES + bytes;
        if state.spent < STRETCH_BYTES {
            return Ok(());
        }
        state.spent = 0;
        drop(state);
        let reading = self.start_reading(None)?;
        let before = lock(&self.readbacks.0).stretch.replace(reading);
        before.filter(|_| !IS_WEB).map_or(Ok(()), |before| before.finish(&self.device).map(drop))
    }

    fn start_reading(&self, from: Option<(Address<'_>, Extent)>) -> Result<Reading, Error> {
        let wanted = from.map(|(from, extent)| (Place::from(from), extent.bytes()));
        let words = wanted.map(|(from, len)| from.words(len as u64));
        let within_words = wanted.map_or(0..0, |(from, len)| from.offset as usize % 4..from.offset as usize % 4 + len);
        let (promise, resolver) = Promise::new();
        self.checked(|| {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            let mut state = lock(&self.readbacks.0);
            let (pieces, listeners): (Vec<Piece>, Vec<Listener>) =
                std::mem::take(&mut state.expected).into_iter().unzip();
            let mut arriving = Vec::new();
            if !pieces.is_empty() {
                let lens: Vec<usize> = pieces.iter().map(|piece| piece.len() as usize).collect();
                arriving.push(self.stage(&mut encoder, &pieces, move |mut bytes| {
                    for (listener, len) in listeners.into_iter().zip(lens) {
                        listener(bytes.as_mut()?.split_off(..len)?);
                    }
                    None
                }));
            }
            arriving.push(self.stage(&mut encoder, words.as_slice(), move |bytes| {
                Some((resolver, bytes.ok_or(Error::DeviceLost).and_then(|bytes| owned(&bytes[within_words]))))
            }));
            let to_map: Vec<_> = arriving.iter().map(|it| (it.staging.clone(), it.is_mapped.clone())).collect();
            state.arriving.extend(arriving);
            // Submitting and mapping may run callbacks, which take the lock.
            drop(state);
            let submission = self.queue.submit([encoder.finish()]);
            for (staging, is_mapped) in to_map {
                let state = Arc::downgrade(&self.readbacks.0);
                staging.map_async(wgpu::MapMode::Read, .., move |outcome| {
                    is_mapped.get_or_init(|| outcome.is_ok());
                    state.upgrade().inspect(|state| deliver(state));
                });
            }
            Ok(Reading { promise, submission })
        })
    }

    /// Copies `pieces` to a new staging buffer, one after another.
    fn stage(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        pieces: &[Piece],
        take: impl FnOnce(Option<&[u8]>) -> Option<Resolution> + Send + 'static,
    ) -> Arriving {
        let staging = self.piece(pieces.iter().map(Piece::len).sum::<u64>().max(4), Usage::MAP_READ | Usage::COPY_DST);
        if pieces.is_empty() {
            // A buffer is mapped when the last command that uses it is over, and so all before that one.
            encoder.clear_buffer(&staging.buffer, 0, None);
        }
        let mut offset = 0;
        for piece in pieces {
            copy_words(encoder, piece.at(0), staging.at(offset), piece.len());
            offset += piece.len();
        }
        Arriving { staging: staging.buffer, is_mapped: Arc::default(), take: Box::new(take) }
    }
}

impl Reading {
    fn finish(self, device: &wgpu::Device) -> Result<Vec<u8>, Error> {
        loop {
            let until = wgpu::PollType::Wait { submission_index: self.submission.clone(), timeout: None };
            device.poll(until).map_err(|error| Error::Driver(format!("waiting for the device: {error}")))?;
            match self.promise.take(None) {
                Some(outcome) => return outcome,
                // Another thread is running the callback, or is about to ask for an earlier one.
                None => std::thread::yield_now(),
            }
        }
    }
}

fn owned(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(bytes.len()).map_err(|_| Error::OutOfMemory)?;
    copy.extend_from_slice(bytes);
    Ok(copy)
}
