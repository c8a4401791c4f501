//! The CPU time and memory that a program takes, with all the programs that it starts.

use std::io::Read;
use std::process::{Command, Stdio};

use crate::Outcome;

#[derive(Clone, Copy)]
pub struct Usage {
    /// In user and in system mode, on all cores.
    pub seconds: f64,
    /// The peak of the largest process.
    pub megabytes: f64,
}

pub fn of(command: &mut Command) -> Outcome<Usage> {
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let mut said = String::new();
    child.stderr.take().ok_or("the program has no pipe")?.read_to_string(&mut said)?;
    // SAFETY: `rusage` is plain numbers. The child is ours, and nothing else waits for it.
    let (status, usage) = unsafe {
        let (mut status, mut usage) = (0, std::mem::zeroed::<libc::rusage>());
        if libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage) < 0 {
            return Err(std::io::Error::last_os_error().into());
        }
        (status, usage)
    };
    if status != 0 {
        return Err(format!("{command:?} failed:\n{said}").into());
    }
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let unit = if cfg!(target_vendor = "apple") { 1.0 } else { 1024.0 };
    Ok(Usage {
        seconds: seconds(usage.ru_utime) + seconds(usage.ru_stime),
        megabytes: usage.ru_maxrss as f64 * unit / 1e6,
    })
}
