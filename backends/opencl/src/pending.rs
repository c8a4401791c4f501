//! The work that has been queued and not waited for, with its panic buffers and timers.

use std::sync::Arc;
use std::time::Duration;

use opencl3::command_queue::CommandQueue;
use opencl3::error_codes::ClError;
use opencl3::event::Event;
use spirula_compiler::interface::PanicBuffer;
use spirula_hal::{PanicReader, Timer};
use spirula_runtime::Error;

use crate::{Bytes, failure, read};

/// The host waits once it is this many commands ahead, or has had this many bytes allocated. Memory then stays flat.
const MOST_COMMANDS: usize = 256;
const MOST_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(crate) struct Pending {
    commands: Vec<Command>,
    bytes: usize,
}

pub(crate) struct Command {
    pub done: Event,
    pub panic_buffer: Option<(Bytes, Arc<dyn PanicReader>)>,
    pub timer: Option<Arc<Timer>>,
}

impl Pending {
    /// `bytes` were allocated for it.
    pub fn add_transfer(&mut self, done: Event, bytes: usize, queue: &CommandQueue) -> Result<(), Error> {
        self.add(Command { done, panic_buffer: None, timer: None }, bytes, queue)
    }

    pub fn add_dispatch(&mut self, command: Command, queue: &CommandQueue) -> Result<(), Error> {
        let bytes = command.panic_buffer.as_ref().map_or(0, |(_, reader)| reader.buffer().bytes());
        self.add(command, bytes, queue)
    }

    fn add(&mut self, command: Command, bytes: usize, queue: &CommandQueue) -> Result<(), Error> {
        self.commands.push(command);
        self.bytes += bytes;
        if self.commands.len() >= MOST_COMMANDS || self.bytes >= MOST_BYTES {
            return self.finish(queue);
        }
        // A driver need not start anything before this.
        queue.flush().map_err(failure("submitting work"))
    }

    /// Waits for all of it, and reports its panic buffers and times.
    pub fn finish(&mut self, queue: &CommandQueue) -> Result<(), Error> {
        queue.finish().map_err(failure("waiting for the device"))?;
        std::mem::take(self).commands.into_iter().try_for_each(|Command { done, panic_buffer, timer }| {
            let failed = failure("running queued work");
            if let status @ ..0 = done.command_execution_status().map_err(&failed)?.0 {
                return Err(failed(ClError(status)));
            }
            if let Some(timer) = timer {
                let start = done.profiling_command_start().map_err(&failed)?;
                timer.add(Duration::from_nanos(done.profiling_command_end().map_err(&failed)?.saturating_sub(start)));
            }
            panic_buffer.map_or(Ok(()), |(buffer, reader)| report(queue, &buffer, &*reader))
        })
    }
}

/// Only as much of the log is read as was written.
fn report(queue: &CommandQueue, buffer: &Bytes, reader: &dyn PanicReader) -> Result<(), Error> {
    let log = reader.buffer().log as usize;
    let len = reader.buffer().len as usize;
    let mut words = vec![[0; 4]; log];
    read(queue, buffer, 0, words.as_flattened_mut())?;
    let logged = u32::from_ne_bytes(words[PanicBuffer::LOGGED as usize]) as usize;
    words.resize(len.min(log + logged), [0; 4]);
    if words.len() > log {
        read(queue, buffer, 4 * log, words[log..].as_flattened_mut())?;
    }
    reader.read(&|offset| u32::from_ne_bytes(words[offset as usize]));
    Ok(())
}
