//! Reads what a dispatch left in its panic buffer. Formatting runs the user's code, so it waits until no lock is held.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use spirula_compiler::interface::{Interface, PanicBuffer, Site};
use spirula_hal::{PanicReader, lock};
use spirula_runtime::Error;

use super::log::{PanicLog, Queued};

/// Prints that nobody has waited for are kept up to this many words: 64 MiB.
const MOST_PENDING_WORDS: usize = 1 << 24;

/// What a device's launches have reported and nobody has collected.
#[derive(Default)]
pub(crate) struct Reports {
    pub(crate) panics: PanicLog,
    prints: Mutex<Prints>,
}

#[derive(Default)]
struct Prints {
    logs: Vec<Log>,
    words: usize,
    /// The kernels that printed more than there was room for.
    overflowed: Vec<&'static str>,
}

/// The prints of one dispatch.
struct Log {
    panic_buffer: Arc<PanicBuffer>,
    words: Vec<u32>,
}

/// Reads the panic buffers of one launch.
struct Reader {
    reports: Arc<Reports>,
    kernel: &'static str,
    panic_buffer: Arc<PanicBuffer>,
    command: Queued,
    /// Each dispatch of a split launch has a panic buffer, and only the first panic counts.
    failed: AtomicBool,
    explain: Option<Explain>,
}

/// Makes an error of a kernel's name and the values of its panic.
pub(crate) type Explain = fn(&str, &[u32]) -> Option<Error>;

impl PanicReader for Reader {
    fn buffer(&self) -> &PanicBuffer {
        &self.panic_buffer
    }

    fn read(&self, word: &dyn Fn(u32) -> u32) {
        let kernel = self.kernel;
        let panic_buffer = self.panic_buffer.clone();
        let logged = word(PanicBuffer::LOGGED);
        let room = panic_buffer.len - panic_buffer.log;
        if logged > 0 {
            let mut prints = lock(&self.reports.prints);
            let is_kept = prints.words < MOST_PENDING_WORDS;
            if is_kept {
                let words: Vec<u32> = (panic_buffer.log..panic_buffer.log + logged.min(room)).map(word).collect();
                prints.words += words.len();
                prints.logs.push(Log { panic_buffer: panic_buffer.clone(), words });
            }
            if (logged > room || !is_kept) && !prints.overflowed.contains(&kernel) {
                prints.overflowed.push(kernel);
            }
        }
        let site = word(PanicBuffer::SITE);
        if site == 0 || self.failed.swap(true, Relaxed) {
            return;
        }
        let invocation = [0, 1, 2].map(|axis| word(PanicBuffer::INVOCATION + axis));
        let values: Vec<u32> = (PanicBuffer::VALUES..panic_buffer.log).map(word).collect();
        let explained = self.explain.and_then(|explain| explain(kernel, &values));
        let error = move || {
            if let Some(error) = &explained {
                return error.clone();
            }
            let described =
                site_of(&panic_buffer, site).and_then(|site| site.message.format(&values).zip(site.location.clone()));
            match described {
                Some((message, location)) => Error::panic(kernel, message, location, invocation),
                None => Error::Driver(format!("the panic buffer of `{kernel}` was overwritten")),
            }
        };
        self.reports.panics.fail(&self.command, kernel, Box::new(error));
    }
}

fn site_of(panic_buffer: &PanicBuffer, word: u32) -> Option<&Site> {
    panic_buffer.sites.get(word.checked_sub(1)? as usize)
}

impl Reports {
    /// What takes the panics and prints of `command` as those of `kernel`, if code with this `interface` has any. With
    /// `explain`, the code is our own, and its panic stands for another error.
    pub(crate) fn reader(
        self: &Arc<Self>,
        kernel: &'static str,
        interface: &Interface,
        command: &Queued,
        explain: Option<Explain>,
    ) -> Option<Arc<dyn PanicReader>> {
        let panic_buffer = interface.panic_buffer.clone()?;
        let failed = AtomicBool::new(false);
        Some(Arc::new(Reader {
            reports: self.clone(),
            kernel,
            panic_buffer,
            command: command.clone(),
            failed,
            explain,
        }))
    }

    /// Writes out the panics that nobody has collected.
    pub(crate) fn print_panics(&self) {
        self.panics.take_unreported().for_each(|error| eprintln!("spirula: nobody collected this error: {error}"));
    }

    /// Writes out the prints of the dispatches that are over.
    pub(crate) fn print(&self) {
        let Prints { logs, overflowed, .. } = std::mem::take(&mut *lock(&self.prints));
        for Log { panic_buffer, words } in logs {
            let mut rest = &words[..];
            while let Some(site) = rest.split_off_first().and_then(|&word| site_of(&panic_buffer, word))
                && let Some(text) = rest.split_off(..site.message.words()).and_then(|words| site.message.format(words))
            {
                if site.is_error { eprint!("{text}") } else { print!("{text}") }
            }
        }
        for kernel in overflowed {
            eprintln!("spirula: the print buffer of `{kernel}` overflowed, so some of its output is lost");
        }
    }
}
