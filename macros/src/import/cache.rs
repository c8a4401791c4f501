//! Copies that were made before. One is right as long as Cargo has built neither the dependency nor Spirula again, and
//! the same of its names are wanted.

use super::words::Wanted;
use crate::invocation::{self, Invocation};
use std::time::{Duration, SystemTime};
use std::{fs, path::PathBuf};

/// Another target of the package may be reading a newer one.
const KEPT_FOR: Duration = Duration::from_secs(24 * 60 * 60);

pub struct Cache {
    folder: PathBuf,
    version: String,
}

impl Cache {
    pub fn of(build: &Invocation, name: &str) -> Option<Self> {
        let libraries = [build.library(name)?, build.spirula.clone()];
        let times = libraries.iter().map(|path| fs::metadata(path).and_then(|it| it.modified()).ok());
        Some(Self {
            folder: build
                .folder("spirula-imports")
                .join(format!("{name}-{}", invocation::hash((&libraries, crate::root::name())))),
            version: invocation::hash(times.collect::<Option<Vec<_>>>()?),
        })
    }

    fn names_file(&self) -> PathBuf {
        self.folder.join(format!("{}.names", self.version))
    }

    fn text_file(&self, names: &str, wanted: &Wanted) -> PathBuf {
        let used = Vec::from_iter(names.lines().filter(|name| wanted.has(name)));
        self.folder.join(format!("{}-{}.rs", self.version, invocation::hash(used)))
    }

    pub fn read(&self, wanted: &Wanted) -> Option<String> {
        let names = fs::read_to_string(self.names_file()).ok()?;
        fs::read_to_string(self.text_file(&names, wanted)).ok()
    }

    /// `names` are all that can make a difference. What isn't written is only made again.
    pub fn write(&self, names: Vec<&str>, wanted: &Wanted, text: &str) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let age = entry.metadata().and_then(|it| it.modified()).ok().and_then(|time| time.elapsed().ok());
            if age.is_some_and(|age| age > KEPT_FOR) {
                _ = fs::remove_file(entry.path());
            }
        }
        let names = names.join("\n");
        _ = invocation::write_whole(&self.names_file(), &names, SystemTime::now());
        _ = invocation::write_whole(&self.text_file(&names, wanted), text, SystemTime::now());
    }
}
