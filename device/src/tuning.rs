//! Picks the fastest of several ways to do one job, by trying each on the job's own data.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Mutex;
use std::time::Duration;

use spirula_hal::{Address, Extent, Memory, lock};
use spirula_runtime::{Error, Misuse};

use crate::device::Device;
use crate::sequence::{Sequence, Span};

/// A variant is timed this often, and its best time counts, since the first run fills caches and raises clocks.
const MOST_RUNS: usize = 6;

/// After two runs, a variant that has taken this long has shown enough.
const ENOUGH: Duration = Duration::from_millis(50);

/// Remembers which variant of each job is the fastest, for each device and size. It can be a `static`.
///
/// `Display` gives what it has learned as text, and `parse` reads that back in a later run of the program.
#[derive(Debug, Default)]
pub struct Tuner(Mutex<BTreeMap<Key, usize>>);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    device: String,
    job: String,
    /// The bits of the size, so that sizes within a factor of two are one.
    magnitude: u32,
    variants: usize,
}

impl Tuner {
    /// One that knows nothing yet.
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// Has `work` queue the job called `job` with the fastest of `variants`, and returns that variant.
    ///
    /// The first time for a device and a `size` (to within a factor of two), it waits for the device and times the
    /// launches of each variant. Buffers are put back after every trial, so the job takes effect once. `work` is
    /// [recorded](Device::record), and so can't read a buffer. A variant that the device can't run is passed over.
    ///
    /// # Errors
    ///
    /// The error of `work`, a panic in a trial or in an earlier launch, or why the first variant can't run if none can.
    pub fn run<'v, V>(
        &self,
        device: &Device,
        job: &str,
        size: usize,
        variants: &'v [V],
        mut work: impl FnMut(&V) -> Result<(), Error>,
    ) -> Result<&'v V, Error> {
        let magnitude = usize::BITS - size.leading_zeros();
        let key = Key { device: one_field(device.name()), job: one_field(job), magnitude, variants: variants.len() };
        let chosen = self.choose(device, key, &mut |index| device.record(|| work(&variants[index])))?;
        Ok(&variants[chosen])
    }

    fn choose(
        &self,
        device: &Device,
        key: Key,
        record: &mut dyn FnMut(usize) -> Result<Sequence, Error>,
    ) -> Result<usize, Error> {
        let is_unfit = |error: &Error| matches!(error, Error::Limit { .. } | Error::Unsupported(_));
        let known = lock(&self.0).get(&key).copied();
        if let Some(index) = known {
            match record(index) {
                // It was chosen for a somewhat smaller job, or for a handle with a wider target.
                Err(error) if is_unfit(&error) => {}
                sequence => return sequence?.replay().map(|()| index),
            }
        }
        device.shared.check_not_recording("tuning")?;
        device.wait()?;
        let mut best = None::<(Duration, usize, Sequence)>;
        let mut refusal = None;
        for index in 0..key.variants {
            match record(index) {
                Err(error) if is_unfit(&error) => refusal = refusal.or(Some(error)),
                sequence => {
                    let sequence = sequence?;
                    let time = trial(device, &sequence)?;
                    if best.as_ref().is_none_or(|(least, ..)| time < *least) {
                        best = Some((time, index, sequence));
                    }
                }
            }
        }
        let none =
            || refusal.unwrap_or_else(|| Misuse::OutOfRange.error(format!("`{}` has no variant to choose", key.job)));
        let (_, index, sequence) = best.ok_or_else(none)?;
        lock(&self.0).insert(key, index);
        sequence.replay().map(|()| index)
    }
}

/// The best time of the launches of `sequence`. Its buffers are left as they were.
fn trial(device: &Device, sequence: &Sequence) -> Result<Duration, Error> {
    let backend = &device.shared.backend;
    let mut saved: Vec<(Span<'_>, Memory)> = Vec::new();
    let (spans, taints) = sequence.written()?;
    for (memory, bytes) in spans {
        if !bytes.is_empty() && !saved.iter().any(|((known, same), _)| known.is(memory) && *same == bytes) {
            let copy = backend.zeroed(Extent { len: bytes.len(), element_size: 1 })?;
            backend.copy(Address { memory, offset: bytes.start }, Address::start_of(&copy), bytes.len())?;
            saved.push(((memory, bytes), copy));
        }
    }
    let panics = &device.shared.reports.panics;
    let taints: Vec<_> = taints.into_iter().map(|own| (own, panics.snapshot(own))).collect();
    let mut times = Vec::new();
    while times.len() < 2 || (times.len() < MOST_RUNS && times.iter().sum::<Duration>() < ENOUGH) {
        let timings = device.profile(|| sequence.replay());
        for ((memory, bytes), copy) in &saved {
            backend.copy(Address::start_of(copy), Address { memory, offset: bytes.start }, bytes.len())?;
        }
        taints.iter().for_each(|(own, before)| panics.copy_taints(before, own));
        times.push(timings?.iter().map(|timing| timing.duration).sum());
    }
    Ok(times.into_iter().min().unwrap_or_default())
}

fn one_field(text: &str) -> String {
    text.replace(['\t', '\n', '\r'], " ")
}

/// A line for each choice, with tabs between the device, the job, the bits of the size, the number of variants and the
/// index of the fastest.
impl fmt::Display for Tuner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |(Key { device, job, magnitude, variants }, index): (&Key, &usize)| {
            format!("{device}\t{job}\t{magnitude}\t{variants}\t{index}\n")
        };
        let text: String = lock(&self.0).iter().map(line).collect();
        f.write_str(&text)
    }
}

impl FromStr for Tuner {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let choice = |line: &str| {
            let [device, job, magnitude, variants, index] = line.split('\t').collect::<Vec<_>>()[..] else {
                return None;
            };
            let magnitude = magnitude.parse().ok()?;
            let variants = variants.parse().ok()?;
            let index = index.parse().ok().filter(|&index| index < variants)?;
            Some((Key { device: device.into(), job: job.into(), magnitude, variants }, index))
        };
        let choices = text.lines().zip(1..).map(|(line, number)| {
            choice(line)
                .ok_or_else(|| Misuse::Malformed.error(format!("line {number} is not one that a `Tuner` wrote")))
        });
        choices.collect::<Result<_, _>>().map(|choices| Self(Mutex::new(choices)))
    }
}
