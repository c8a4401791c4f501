//! The one error type of every layer.

use crate::{CapabilitySet, Defect, SourceLocation};
use std::fmt;
use std::ops::Deref;

/// Anything that can go wrong, from reading a module to running a kernel.
///
/// ```
/// # use spirula_runtime::Error;
/// fn line_of(error: &Error) -> Option<u32> {
///     match error {
///         Error::Kernel { location, .. } | Error::Panic { location, .. } => Some(location.line),
///         _ => None,
///     }
/// }
/// assert_eq!(line_of(&Error::DeviceLost), None);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A kernel holds Rust that can't be lowered.
    #[non_exhaustive]
    Kernel {
        /// What is wrong, and what to do.
        message: String,
        /// The user's line.
        location: SourceLocation,
    },
    /// An invocation of a kernel panicked.
    #[non_exhaustive]
    Panic {
        /// The name of the kernel.
        kernel: &'static str,
        /// What Rust would say, with the values.
        message: String,
        /// The user's line.
        location: SourceLocation,
        /// The global id of the invocation.
        invocation: [u32; 3],
    },
    /// The CPU executor found that a kernel does something which has no defined outcome on a GPU.
    #[non_exhaustive]
    Defect {
        /// The name of the kernel.
        kernel: &'static str,
        /// What kind of thing it does.
        kind: Defect,
        /// The details, and what to do.
        message: String,
        /// The user's line.
        location: SourceLocation,
        /// The global id of the invocation.
        invocation: [u32; 3],
    },
    /// A request is beyond what the device can do.
    #[non_exhaustive]
    Limit {
        /// What was counted, such as "bytes in the buffer `x`".
        what: String,
        /// How many were asked for.
        requested: u64,
        /// How many the device allows.
        limit: u64,
    },
    /// There is no driver, or it has no device that can compute.
    NoDevice(String),
    /// The device stopped working. Its buffers are gone; open a new one.
    DeviceLost,
    /// The host or the device has no memory left.
    OutOfMemory,
    /// The driver failed in another way.
    Driver(String),
    /// An argument is wrong, such as a buffer from another device.
    Argument(ArgumentError),
    /// The bytes of an element in a buffer are no value of its type, as after a race on an enum.
    #[non_exhaustive]
    InvalidElement {
        /// The name of the type.
        ty: &'static str,
        /// The element's index in what was read.
        index: usize,
    },
    /// A module breaks the rules of the IR. Each fault is listed.
    Invalid(Vec<Fault>),
    /// A module or a kernel needs something that the target lacks. [`Fault::needs`] says what.
    Unsupported(Fault),
    /// Text is not a module.
    #[non_exhaustive]
    Text {
        /// What is wrong.
        message: String,
        /// The line, from 1.
        line: u32,
        /// The column, in characters from 1.
        column: u32,
    },
    /// Words are not a module.
    #[non_exhaustive]
    Binary {
        /// What is wrong, and in which instruction.
        message: String,
        /// The index of the instruction's first word.
        offset: usize,
    },
}

/// What an [`Error::Argument`] holds. It dereferences to its message, and converts from one.
///
/// ```
/// # use spirula_runtime::{Error, Misuse, Target};
/// let Err(Error::Argument(error)) = "vulkan9".parse::<Target>() else { panic!("there is no such target") };
/// assert_eq!(error.kind, Misuse::UnknownName);
/// assert!(error.starts_with("unknown target"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ArgumentError {
    /// What kind of mistake it is.
    pub kind: Misuse,
    /// The details, and what to do.
    pub message: String,
}

/// What an [`Error::Argument`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Misuse {
    /// A buffer or a texture is from another device.
    WrongDevice,
    /// Two things that must be equally long are not.
    WrongLength {
        /// The length of the destination, or of the first of the two.
        expected: usize,
        /// That of the other.
        found: usize,
    },
    /// A buffer, texture or target is not of the kind that its use needs.
    Mismatch,
    /// A `usize` or `isize` doesn't fit the 32 bits that it is passed in.
    TooWide,
    /// A number is one that no device takes, such as a mip level that the texture lacks.
    OutOfRange,
    /// Two things claim what only one can have, such as a binding, or a texture that is written.
    Conflict,
    /// A call that waits or reads was made while a sequence was recorded.
    WhileRecording,
    /// This device, target or platform can't do it, though another may.
    Unavailable,
    /// Nothing has this name.
    UnknownName,
    /// Text or a foreign module can't be read.
    Malformed,
    /// Anything else, such as the error of a user's pass.
    Other,
}

impl Misuse {
    /// An [`Error::Argument`] of this kind.
    pub fn error(self, message: impl Into<String>) -> Error {
        Error::Argument(ArgumentError { kind: self, message: message.into() })
    }
}

/// One of the kind [`Misuse::Other`].
impl<T: Into<String>> From<T> for ArgumentError {
    fn from(message: T) -> Self {
        Self { kind: Misuse::Other, message: message.into() }
    }
}

impl Deref for ArgumentError {
    type Target = str;

    fn deref(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for ArgumentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// One thing that is wrong with a module.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fault {
    /// What is wrong, starting with the op or type.
    pub message: String,
    /// Where the op came from, if that is known.
    pub location: Option<SourceLocation>,
    /// What a target would have to satisfy, if the fault is a lack that a capability set can state.
    pub needs: Option<CapabilitySet>,
}

impl Fault {
    pub(crate) fn new(message: String, location: Option<SourceLocation>) -> Self {
        Self { message, location, needs: None }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.location {
            Some(location) => write!(f, "{location}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

// Other crates of the workspace can't name a `#[non_exhaustive]` variant in an expression.
#[doc(hidden)]
impl Error {
    pub fn kernel(message: impl Into<String>, location: SourceLocation) -> Self {
        Self::Kernel { message: message.into(), location }
    }

    pub fn panic(kernel: &'static str, message: String, location: SourceLocation, invocation: [u32; 3]) -> Self {
        Self::Panic { kernel, message, location, invocation }
    }

    pub fn invalid_element(ty: &'static str, index: usize) -> Self {
        Self::InvalidElement { ty, index }
    }

    pub fn defect(
        kernel: &'static str,
        kind: Defect,
        message: String,
        location: SourceLocation,
        invocation: [u32; 3],
    ) -> Self {
        Self::Defect { kernel, kind, message, location, invocation }
    }

    pub fn unsupported(message: String, location: Option<SourceLocation>) -> Self {
        Self::lack(message, None, location)
    }

    pub fn text(message: String, line: u32, column: u32) -> Self {
        Self::Text { message, line, column }
    }

    pub fn lack(message: impl Into<String>, needs: Option<CapabilitySet>, location: Option<SourceLocation>) -> Self {
        Self::Unsupported(Fault { message: message.into(), location, needs })
    }

    pub fn limit(what: impl Into<String>, requested: u64, limit: u64) -> Self {
        Self::Limit { what: what.into(), requested, limit }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kernel { message, location } => write!(f, "{location}: {message}"),
            Self::Panic { kernel, message, location, invocation } => {
                write!(f, "kernel `{kernel}` panicked at {location} in invocation {invocation:?}: {message}")
            }
            Self::Defect { kernel, kind, message, location, invocation } => {
                write!(f, "kernel `{kernel}` {kind} at {location} in invocation {invocation:?}: {message}")
            }
            Self::Limit { what, requested, limit } => {
                write!(f, "too many {what}: {requested}, and the limit is {limit}")
            }
            Self::NoDevice(reason) => write!(f, "no device: {reason}"),
            Self::DeviceLost => f.write_str("the device was lost; open a new one and upload the buffers again"),
            Self::OutOfMemory => f.write_str("out of memory; drop some buffers or use smaller ones"),
            Self::Driver(message) => write!(f, "the driver failed: {message}"),
            Self::Argument(error) => error.fmt(f),
            Self::InvalidElement { ty, index } => {
                write!(f, "element {index} of the buffer is not a valid `{ty}`; did two invocations write it at once?")
            }
            Self::Invalid(faults) => f.write_str(&faults.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n")),
            Self::Unsupported(fault) => fault.fmt(f),
            Self::Text { message, line, column } => write!(f, "{line}:{column}: {message}"),
            Self::Binary { message, offset } => write!(f, "word {offset}: {message}"),
        }
    }
}

impl std::error::Error for Error {}
