//! Checks that hold a device to the host. None of them blocks, so they also run in a browser.

// The files of the language tests call their harness by this name.
extern crate self as spirula_tests;

/// Makes a [`Check`] of each function. Its body may use `?` and `.await`.
macro_rules! checks {
    ($(fn $name:ident($device:ident) $body:block)*) => {$(
        inventory::submit!($crate::Check {
            path: concat!(module_path!(), "::", stringify!($name)),
            run: |$device| Box::pin(async move {
                $body
                Ok(())
            }),
        });
    )*};
}

#[doc(hidden)]
#[macro_export]
macro_rules! compared {
    ($backends:tt, $kernel:ident, $comparison:expr) => {
        checks! {
            fn agrees(device) {
                let differences = $comparison.differences(device).await?;
                if !differences.is_empty() {
                    return Err($crate::Fault::Wrong(differences.join("; ")));
                }
            }
        }
    };
}

#[doc(hidden)]
#[macro_use]
#[path = "../../tests/src/agreement.rs"]
pub mod agreement;
#[doc(hidden)]
#[path = "../../tests/src/elsewhere.rs"]
pub mod elsewhere;
#[doc(hidden)]
#[path = "../../tests/src/observation.rs"]
pub mod observation;
#[doc(hidden)]
#[path = "../../tests/src/samples.rs"]
pub mod samples;

mod algorithm;
mod atomic;
mod barrier;
#[macro_use]
mod language;
mod float;
mod layout;
mod subgroup;
mod texture;

use spirula::{Device, Error, Misuse};
use std::{fmt::Debug, pin::Pin};

/// The kinds of check. Each is a module here.
pub const GROUPS: [&str; 8] = ["language", "float", "barrier", "subgroup", "atomic", "layout", "texture", "algorithm"];

type Run<'a> = Pin<Box<dyn Future<Output = Result<(), Fault>> + 'a>>;

/// One or a few launches, and what they must give.
pub struct Check {
    path: &'static str,
    run: fn(&Device) -> Run<'_>,
}

inventory::collect!(Check);

/// Why a check didn't pass.
#[derive(Debug, PartialEq)]
pub enum Fault {
    /// The device says that it can't do this, which is its right.
    Lacking(String),
    /// It gave a wrong result, or an error that it shouldn't.
    Wrong(String),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match &error {
            Error::Unsupported(fault) => Self::Lacking(fault.message.clone()),
            Error::Argument(it) if it.kind == Misuse::Unavailable => Self::Lacking(error.to_string()),
            _ => Self::Wrong(error.to_string()),
        }
    }
}

impl Check {
    /// Every check, in the order of their names.
    pub fn all() -> Vec<&'static Self> {
        let mut all = Vec::from_iter(inventory::iter::<Self>);
        all.sort_by_key(|check| check.path);
        all
    }

    /// Its path, which starts with one of the [`GROUPS`].
    pub fn name(&self) -> &'static str {
        self.path.trim_start_matches("spirula_conformance::").trim_end_matches("::agrees")
    }

    /// Runs it.
    pub async fn run(&self, device: &Device) -> Result<(), Fault> {
        (self.run)(device).await
    }
}

/// Fails at the first item that differs.
fn same<T: PartialEq + Debug>(seen: &[T], expected: impl IntoIterator<Item = T>) -> Result<(), Fault> {
    let expected = Vec::from_iter(expected);
    match (0..seen.len().max(expected.len())).find(|&at| seen.get(at) != expected.get(at)) {
        Some(at) => Err(Fault::Wrong(format!("item {at} is {:?}, not {:?}", seen.get(at), expected.get(at)))),
        None => Ok(()),
    }
}

/// Fails unless the `outcome` is a kernel's panic with these `words`.
fn panics<T: Debug>(outcome: Result<T, Error>, words: &str) -> Result<(), Fault> {
    match outcome {
        Err(Error::Panic { message, .. }) if message.contains(words) => Ok(()),
        other => Err(Fault::Wrong(format!("expected the panic \"{words}\", found {other:?}"))),
    }
}

/// Words in no order, the same in each run.
fn scrambled(count: u32) -> Vec<u32> {
    (1..=count).map(|index| index.wrapping_mul(0x9e37_79b9).rotate_left(index)).collect()
}
