//! Commands that have passed every check. Each runs at once, or is recorded to be replayed.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use spirula_hal::Memory;
use spirula_runtime::{Error, Misuse};

use crate::device::Device;
use crate::launch::Launch;
use crate::panics::{Footprint, Taints};
use crate::raw_slice::RawSlice;
use crate::scope::Scopes;
use crate::shared::Shared;

thread_local!(static RECORDINGS: Scopes<Command> = const { Scopes::new() });

/// Launches and transfers that were compiled and checked once, by [`Device::record`], and can run many times.
///
/// It keeps its buffers alive but doesn't borrow them, so they can be written and read between replays.
#[derive(Clone)]
pub struct Sequence {
    device: Arc<Shared>,
    commands: Arc<Recording>,
}

/// The commands of a sequence. Replays may nest to any depth, so nothing follows them by recursion.
pub(crate) struct Recording(Vec<Command>);

impl Recording {
    /// Each replay that is left holds two commands or more, so running them takes no longer than their work does.
    fn of(mut commands: Vec<Command>) -> Arc<Self> {
        commands.retain(|command| !matches!(command, Command::Replay(inner) if inner.0.is_empty()));
        if let [Command::Replay(only)] = &commands[..] { only.clone() } else { Arc::new(Self(commands)) }
    }

    /// The launches and transfers of `commands` and of all that they replay, in order.
    fn flatten(commands: &[Command]) -> impl Iterator<Item = &Command> {
        let mut open = vec![commands.iter()];
        std::iter::from_fn(move || {
            loop {
                match open.last_mut()?.next() {
                    Some(Command::Replay(inner)) => open.push(inner.0.iter()),
                    Some(command) => return Some(command),
                    None => drop(open.pop()),
                }
            }
        })
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        while let Some(command) = self.0.pop() {
            if let Command::Replay(inner) = command
                && let Some(mut inner) = Arc::into_inner(inner)
            {
                self.0.append(&mut inner.0);
            }
        }
    }
}

/// Work for a device. No transfer is empty.
pub(crate) enum Command {
    Launch(Launch),
    Write {
        to: RawSlice,
        bytes: Vec<u8>,
    },
    Fill {
        to: RawSlice,
        element: Vec<u8>,
    },
    Copy {
        from: RawSlice,
        to: RawSlice,
    },
    Replay(Arc<Recording>),
    /// A draw, or a transfer of a texture.
    Graphics(Box<Work>),
}

type Work = dyn Fn(&Shared) -> Result<(), Error> + Send + Sync;

impl Device {
    /// Runs `work`, and records in place of running the launches, writes, fills, copies and replays that this thread
    /// makes on the device. Buffers are made at once, as ever.
    ///
    /// # Errors
    ///
    /// The error of `work`. In it, reading a buffer or waiting is an [`Error::Argument`], since nothing has run.
    pub fn record(&self, work: impl FnOnce() -> Result<(), Error>) -> Result<Sequence, Error> {
        let (outcome, commands) = Scopes::collect(&RECORDINGS, &self.shared, work);
        outcome.map(|()| Sequence { device: self.shared.clone(), commands: Recording::of(commands) })
    }
}

impl Sequence {
    /// Queues all that was recorded, with the same values and on what its buffers hold by then.
    ///
    /// # Errors
    ///
    /// There is no memory, or the device is lost. Panics come later, as for any launch.
    pub fn replay(&self) -> Result<(), Error> {
        self.device.queue(Command::Replay(self.commands.clone()))
    }
}

/// Some bytes of a buffer.
pub(crate) type Span<'a> = (&'a Memory, Range<usize>);

impl Sequence {
    /// All that a replay may write, and the taints of those buffers.
    pub(crate) fn written(&self) -> Result<(Vec<Span<'_>>, Vec<&Taints>), Error> {
        const NO_TEXTURES: &str =
            "a tuner restores only buffers, so its candidates can't draw, or write or copy textures";
        let mut spans = Vec::new();
        let mut taints = Vec::new();
        for command in Recording::flatten(&self.commands.0) {
            match command {
                Command::Launch(launch) if launch.writes_textures() => return Err(Misuse::Other.error(NO_TEXTURES)),
                Command::Launch(Launch { bound, .. }) => {
                    spans.extend(bound.buffers.iter().filter(|it| it.writable).map(|it| (&it.memory, it.view.clone())));
                    taints.extend(bound.footprint.written());
                }
                Command::Write { to, .. } | Command::Fill { to, .. } | Command::Copy { to, .. } => {
                    taints.push(&to.storage.taints);
                    let (to, extent) = to.locate()?;
                    spans.push((to.memory, to.offset..to.offset + extent.bytes()));
                }
                Command::Replay(_) => unreachable!("replays are flattened"),
                Command::Graphics(_) => return Err(Misuse::Other.error(NO_TEXTURES)),
            }
        }
        Ok((spans, taints))
    }
}

impl fmt::Debug for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let device = self.device.name();
        f.debug_struct("Sequence").field("commands", &self.commands.0.len()).field("device", &device).finish()
    }
}

impl Shared {
    /// Runs `command`, or records it if this thread is recording.
    pub(crate) fn queue(&self, command: Command) -> Result<(), Error> {
        let mut command = Some(command);
        Scopes::each(&RECORDINGS, self, |commands| commands.extend(command.take()));
        command.map_or(Ok(()), |command| self.run(&command))
    }

    pub(crate) fn is_recording(&self) -> bool {
        let mut found = false;
        Scopes::each(&RECORDINGS, self, |_| found = true);
        found
    }

    pub(crate) fn check_not_recording(&self, call: &str) -> Result<(), Error> {
        if self.is_recording() {
            return Err(Misuse::WhileRecording.error(format!("{call} can't be recorded; call it after `replay`")));
        }
        Ok(())
    }

    fn run(&self, command: &Command) -> Result<(), Error> {
        match command {
            Command::Launch(launch) => launch.run(self),
            Command::Write { to, bytes } => {
                self.reports.panics.queue(to.written_in(Footprint::default()));
                let (to, extent) = to.locate()?;
                self.backend.write(to, extent, &mut |elements, run| {
                    run.copy_from_slice(&bytes[elements.start * extent.element_size..][..run.len()]);
                })
            }
            Command::Fill { to, element } => {
                self.reports.panics.queue(to.written_in(Footprint::default()));
                self.backend.fill(to.locate()?.0, to.len(), element)
            }
            Command::Copy { from, to } => {
                self.reports.panics.queue(to.written_in(from.read_in(Footprint::default())));
                let (from, extent) = from.locate()?;
                self.backend.copy(from, to.locate()?.0, extent.bytes())
            }
            Command::Graphics(work) => work(self),
            Command::Replay(commands) => Recording::flatten(&commands.0).try_for_each(|command| self.run(command)),
        }
    }
}
