//! Lets the compiler be watched: `SPIRULA_DUMP=folder` keeps a kernel's IR after each step.

use spirula_runtime::{Error, ir::Module};
use std::path::{Path, PathBuf, is_separator};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, io};

/// The folder for one compilation of one kernel, if anyone asked for it.
#[derive(Clone, Default)]
pub struct Dump(Option<PathBuf>);

impl Dump {
    fn new(kernel: &str) -> Result<Self, Error> {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        let Some(root) = env::var_os("SPIRULA_DUMP").filter(|root| !root.is_empty()).map(PathBuf::from) else {
            return Ok(Self(None));
        };
        fs::create_dir_all(&root).map_err(|error| failure(&root, error))?;
        // A kernel has several instances, and another process may use the folder too.
        loop {
            let own = root.join(format!("{kernel}.{}", NEXT.fetch_add(1, Ordering::Relaxed)));
            match fs::create_dir(&own) {
                Ok(()) => return Ok(Self(Some(own))),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(failure(&own, error)),
            }
        }
    }

    /// Writes the file `name`, if there is a folder.
    pub fn write<T: AsRef<[u8]>>(&self, name: &str, contents: impl FnOnce() -> T) -> Result<(), Error> {
        let Some(path) = self.0.as_ref().map(|folder| folder.join(name)) else { return Ok(()) };
        fs::write(&path, contents()).map_err(|error| failure(&path, error))
    }

    /// Writes the binary that a driver is about to get.
    pub fn write_binary(&self, words: &[u32]) -> Result<(), Error> {
        self.write("driver.spv", || words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>())
    }
}

fn failure(path: &Path, error: io::Error) -> Error {
    Error::unsupported(format!("`SPIRULA_DUMP` can't write `{}`: {error}", path.display()), None)
}

/// Follows one kernel through the compiler.
#[derive(Default)]
pub(crate) struct Trace {
    pub dump: Dump,
    steps: usize,
}

impl Trace {
    pub fn new(kernel: &str) -> Result<Self, Error> {
        Ok(Self { dump: Dump::new(kernel)?, steps: 0 })
    }

    /// Keeps `module` as `step` has left it.
    pub fn keep(&mut self, step: &str, module: &Module) -> Result<(), Error> {
        if self.dump.0.is_none() {
            return Ok(());
        }
        self.steps += 1;
        self.dump.write(&format!("{:02}-{}.mlir", self.steps, step.replace(is_separator, "-")), || module.to_string())
    }

    /// Whether the kernel IR is verified after each pass. The finished module always is.
    pub fn verifies(&self) -> bool {
        cfg!(feature = "verify-passes") || self.dump.0.is_some()
    }
}
