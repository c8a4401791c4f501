//! The CPU time and memory that a program takes, with all the programs that it starts.

use std::io::Read;
use std::process::{Command, Stdio};

use crate::{Outcome, programs};

#[derive(Clone, Copy)]
pub struct Usage {
    /// In user and in system mode, on all cores.
    pub seconds: f64,
    /// The peak of the largest process.
    pub megabytes: f64,
}

/// A program's peak starts at that of its parent, so a small new process starts it.
pub fn of(command: &Command) -> Outcome<Usage> {
    let mut job = programs::job("usage")?;
    job.arg(command.get_program()).args(command.get_args());
    job.current_dir(command.get_current_dir().unwrap_or(".".as_ref()));
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => job.env(name, value),
            None => job.env_remove(name),
        };
    }
    let said = programs::output(&mut job)?;
    let (seconds, megabytes) = said.trim().split_once(' ').ok_or("the job prints two numbers")?;
    Ok(Usage { seconds: seconds.parse()?, megabytes: megabytes.parse()? })
}

/// Runs `command`, and prints what [`of`] reads.
pub fn print(command: &mut Command) -> Outcome<()> {
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let mut said = String::new();
    child.stderr.take().ok_or("the program has no pipe")?.read_to_string(&mut said)?;
    // SAFETY: `rusage` is plain numbers. The child is ours, and nothing else waits for it.
    let (status, usage) = unsafe {
        let mut status = 0;
        let mut usage = std::mem::zeroed::<libc::rusage>();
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
    println!("{} {}", seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss as f64 * unit / 1e6);
    Ok(())
}
