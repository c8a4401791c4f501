//! The run of rustc that a macro is part of, and a place for the files that it writes.

use crate::root;
use proc_macro2::TokenStream;
use quote::quote;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::SystemTime;
use std::{env, fs, io};

pub struct Invocation {
    arguments: Vec<String>,
    /// The compiled crate `spirula`.
    pub spirula: PathBuf,
}

impl Invocation {
    /// An editor expands macros outside any.
    pub fn current() -> Option<Self> {
        let build = Self::of_process();
        Some(Self { spirula: build.library(&root::name())?, ..build })
    }

    fn of_process() -> Self {
        let expanded = |argument: String| match argument.strip_prefix('@').map(fs::read_to_string) {
            Some(Ok(file)) => file.lines().map(str::to_owned).collect(),
            _ => vec![argument],
        };
        let arguments = env::args_os().map(|it| it.to_string_lossy().into_owned()).flat_map(expanded).collect();
        Self { arguments, spirula: PathBuf::new() }
    }

    /// Each value that `flag` is given.
    pub fn values<'a>(&'a self, flag: &'a str) -> impl Iterator<Item = &'a str> {
        self.arguments.iter().enumerate().filter_map(move |(index, argument)| match argument.strip_prefix(flag)? {
            "" => self.arguments.get(index + 1).map(String::as_str),
            joined => joined.strip_prefix('=').or((flag.len() == 2).then_some(joined)),
        })
    }

    /// The compiled dependency of this name.
    pub fn library(&self, name: &str) -> Option<PathBuf> {
        let mut libraries = self.values("--extern").filter_map(|value| value.split_once('='));
        let (_, path) = libraries.find(|(own, _)| own.rsplit(':').next() == Some(name))?;
        std::path::absolute(path).ok()
    }

    /// This compiler, for the same target. The running one may be rustdoc or clippy, which stand beside it.
    pub fn rustc(&self) -> Command {
        let beside = env::current_exe().map(|it| it.with_file_name(format!("rustc{}", env::consts::EXE_SUFFIX)));
        let mut command = Command::new(beside.unwrap_or_else(|_| "rustc".into()));
        for flag in ["--target", "--sysroot", "-L"] {
            command.args(self.values(flag).flat_map(|value| [flag, value]));
        }
        command
    }

    /// A folder among Cargo's output, which `cargo clean` removes.
    pub fn folder(&self, name: &str) -> PathBuf {
        self.spirula.with_file_name(name)
    }
}

/// The crate that is being built.
pub struct Crate {
    /// Tells it from another of its name, such as the library beside a program.
    key: String,
    pub edition: u16,
}

pub static CRATE: LazyLock<Crate> = LazyLock::new(|| {
    let build = Invocation::of_process();
    let key = hash(build.values("-C").filter(|option| option.starts_with("metadata=")).collect::<Vec<_>>());
    let edition = build.values("--edition").next().and_then(|year| year.parse().ok()).unwrap_or(2024);
    Crate { key, edition }
});

impl Crate {
    /// A constant for the path of the module that it stands in.
    pub fn module(&self) -> TokenStream {
        let key = &self.key;
        quote!(::core::concat!(#key, ::core::module_path!()))
    }
}

pub fn hash(value: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(value))
}

/// Writes a file that another rustc may be reading or writing too.
pub fn write_whole(path: &Path, text: &str, modified: SystemTime) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let own = path.with_extension(format!("{}.part", std::process::id()));
    fs::write(&own, text)?;
    fs::File::options().write(true).open(&own)?.set_modified(modified)?;
    fs::rename(own, path)
}

/// What `command` prints, or what it complains of.
pub fn output_of(command: &mut Command) -> Result<String, String> {
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|error| format!("can't run `{program}`: {error}"))?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => Err(String::from_utf8_lossy(&output.stderr).trim().to_owned()),
    }
}
