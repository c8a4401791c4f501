//! Commands that have passed every check. Each runs at once, or is recorded to be replayed.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use spirula_runtime::Error;

use crate::Device;
use crate::backend::Memory;
use crate::device::Shared;
use crate::launch::Launch;
use crate::scope::Scopes;
use crate::view::Region;

thread_local!(static RECORDINGS: Scopes<Command> = const { Scopes::new() });

/// Launches and transfers that were compiled and checked once, by [`Device::record`], and can run many times.
///
/// It keeps its buffers alive but doesn't borrow them, so they can be written and read between replays.
#[derive(Clone)]
pub struct Sequence {
    device: Arc<Shared>,
    commands: Arc<[Command]>,
}

/// Work for a device. No transfer is empty.
pub(crate) enum Command {
    Launch(Launch),
    Write {
        to: Region,
        bytes: Vec<u8>,
    },
    Fill {
        to: Region,
        element: Vec<u8>,
    },
    Copy {
        from: Region,
        to: Region,
    },
    Replay(Arc<[Command]>),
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
        outcome.map(|()| Sequence { device: self.shared.clone(), commands: commands.into() })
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
    /// All that a replay may write.
    pub(crate) fn written(&self) -> Result<Vec<Span<'_>>, Error> {
        const NO_TEXTURES: &str =
            "a tuner restores only buffers, so its candidates can't draw, or write or copy textures";
        let (mut spans, mut commands) = (Vec::new(), Vec::from_iter(&*self.commands));
        while let Some(command) = commands.pop() {
            match command {
                Command::Launch(launch) if launch.writes_textures() => return Err(Error::Argument(NO_TEXTURES.into())),
                Command::Launch(launch) => {
                    spans.extend(
                        launch.buffers().iter().filter(|it| it.writable).map(|it| (&it.memory, it.view.clone())),
                    );
                }
                Command::Write { to, .. } | Command::Fill { to, .. } | Command::Copy { to, .. } => {
                    let (to, extent) = to.locate()?;
                    spans.push((to.memory, to.offset..to.offset + extent.bytes()));
                }
                Command::Replay(inner) => commands.extend(&**inner),
                Command::Graphics(_) => return Err(Error::Argument(NO_TEXTURES.into())),
            }
        }
        Ok(spans)
    }
}

impl fmt::Debug for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let device = self.device.backend.name();
        f.debug_struct("Sequence").field("commands", &self.commands.len()).field("device", &device).finish()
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
            return Err(Error::Argument(format!("{call} can't be recorded; call it after `replay`")));
        }
        Ok(())
    }

    fn run(&self, command: &Command) -> Result<(), Error> {
        match command {
            Command::Launch(launch) => launch.run(self),
            Command::Write { to, bytes } => {
                let (to, extent) = to.locate()?;
                self.backend.write(to, extent, &mut |elements, run| {
                    run.copy_from_slice(&bytes[elements.start * extent.element_size..][..run.len()]);
                })
            }
            Command::Fill { to, element } => self.backend.fill(to.locate()?.0, to.len(), element),
            Command::Copy { from, to } => {
                let (from, extent) = from.locate()?;
                self.backend.copy(from, to.locate()?.0, extent.bytes())
            }
            Command::Graphics(work) => work(self),
            Command::Replay(commands) => commands.iter().try_for_each(|command| self.run(command)),
        }
    }
}
