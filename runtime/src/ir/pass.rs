//! Passes, and their options.

use super::Module;
use crate::catalog::unknown;
use crate::{Error, Fault, Misuse};
use std::collections::BTreeSet;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

/// A named change to a module.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    name: &'static str,
    run: Run,
    options: PassOptions,
}

#[derive(Clone, Copy, Debug)]
enum Run {
    Plain(fn(&mut Module) -> Result<(), Error>),
    WithOptions(fn(&mut Module, PassOptions) -> Result<(), Error>),
}

/// One option of a pass, and its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PassOption {
    name: &'static str,
    value: &'static str,
}

impl PassOption {
    /// The option `name`, which has the value `default` unless it is set.
    pub const fn new(name: &'static str, default: &'static str) -> Self {
        Self { name, value: default }
    }
}

/// The options that a pass runs with.
#[derive(Clone, Copy, Debug)]
pub struct PassOptions(&'static [PassOption]);

impl PassOptions {
    /// The value of an option. The error says that there is none of this name, or why it is no `T`.
    pub fn get<T: FromStr<Err: Display>>(self, name: &str) -> Result<T, Error> {
        let value = self.0[self.position(name)?].value;
        value.parse().map_err(|why| Misuse::Malformed.error(format!("the option `{name}` can't be `{value}`: {why}")))
    }

    fn position(self, name: &str) -> Result<usize, Error> {
        let names = || self.0.iter().map(|option| option.name);
        names()
            .position(|known| known == name)
            .ok_or_else(|| Misuse::UnknownName.error(unknown("option", name, names())))
    }
}

/// It prints as a registry takes it: `unroll{factor=4}`.
impl Display for Pass {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let options: Vec<_> =
            self.options.0.iter().map(|PassOption { name, value }| format!("{name}={value}")).collect();
        if options.is_empty() { f.write_str(self.name) } else { write!(f, "{}{{{}}}", self.name, options.join(" ")) }
    }
}

impl Pass {
    /// A pass that calls `run`.
    pub const fn new(name: &'static str, run: fn(&mut Module) -> Result<(), Error>) -> Self {
        Self { name, run: Run::Plain(run), options: PassOptions(&[]) }
    }

    /// A pass that calls `run` with the values of `options`.
    pub const fn with_options(
        name: &'static str,
        options: &'static [PassOption],
        run: fn(&mut Module, PassOptions) -> Result<(), Error>,
    ) -> Self {
        Self { name, run: Run::WithOptions(run), options: PassOptions(options) }
    }

    /// The same pass with another value for one option. The error says that it has none of this name.
    pub fn set(self, option: &str, value: impl Display) -> Result<Self, Error> {
        // A pass is `Copy`, so each different value and list that is ever set is kept, once.
        static VALUES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        static LISTS: Mutex<BTreeSet<&[PassOption]>> = Mutex::new(BTreeSet::new());
        let mut options = self.options.0.to_vec();
        let position = self.options.position(option).map_err(|error| self.blame("can't be set", error))?;
        options[position].value = intern(&VALUES, value.to_string().into());
        Ok(Self { options: PassOptions(intern(&LISTS, options.into())), ..self })
    }

    /// The name that a registry knows it by.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Changes `module`.
    pub fn run(&self, module: &mut Module) -> Result<(), Error> {
        match self.run {
            Run::Plain(run) => run(module),
            Run::WithOptions(run) => run(module, self.options),
        }
    }

    /// Changes a valid `module`, and verifies what it has become. Each fault names the pass.
    pub fn run_and_verify(&self, module: &mut Module) -> Result<(), Error> {
        self.run(module).map_err(|error| self.blame("failed", error))?;
        module.verify().map_err(|error| self.blame("left invalid IR", error))
    }

    #[doc(hidden)]
    pub fn blame(&self, deed: &str, error: Error) -> Error {
        let blame = |message| format!("the pass `{}` {deed}: {message}", self.name);
        let named = |fault: Fault| Fault { message: blame(fault.message), ..fault };
        match error {
            Error::Invalid(faults) => Error::Invalid(faults.into_iter().map(named).collect()),
            Error::Unsupported(fault) => Error::Unsupported(named(fault)),
            Error::Argument(error) => error.kind.error(blame(error.message)),
            other => other,
        }
    }
}

fn intern<T: Ord + ?Sized>(known: &Mutex<BTreeSet<&'static T>>, new: Box<T>) -> &'static T {
    let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = known.get(&*new).copied().unwrap_or_else(|| Box::leak(new));
    known.insert(kept);
    kept
}
