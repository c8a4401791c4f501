//! Checks of what an error says, and of the line that it points at.

use spirula::{Error, SourceLocation};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Declares a test that lowering refuses `$body`, at a line of this file that holds `$place`, with `$words` in the
/// message.
#[macro_export]
macro_rules! refused {
    ($($name:ident($x:ident) $body:block at $place:literal with $words:literal;)*) => {$(
        #[test]
        fn $name() {
            #[kernel]
            #[allow(unused_braces)]
            fn subject($x: u32, out: &mut [u32]) {
                out[0] = $body;
            }
            let (message, location) = $crate::errors::refusal_of(subject::spirv(&Target::VULKAN_1_1));
            assert_eq!(location.file, file!(), "{message}");
            let line = $crate::errors::line_at(&location);
            assert!(message.contains($words) && line.contains($place), "{message}\n{line}");
        }
    )*};
}

/// The text of a line of the workspace, without its indentation.
pub fn line_at(location: &SourceLocation) -> String {
    let source = std::fs::read_to_string(format!("{}/../{}", env!("CARGO_MANIFEST_DIR"), location.file)).unwrap();
    source.lines().nth(location.line as usize - 1).unwrap().trim().to_owned()
}

/// The message of the error that `outcome` must be.
#[track_caller]
pub fn message_of<T>(outcome: Result<T, Error>) -> String {
    outcome.map(drop).expect_err("expected an error").to_string()
}

/// The message and the place of the error about a kernel that `outcome` must be.
#[track_caller]
pub fn refusal_of<T>(outcome: Result<T, Error>) -> (String, SourceLocation) {
    let Err(Error::Kernel { message, location, .. }) = outcome else { panic!("not refused: {:?}", outcome.err()) };
    (message, location)
}

/// The message with which `work` panics on the host, if it does.
pub fn host_panic_of<T>(work: impl FnOnce() -> T) -> Option<String> {
    let payload = catch_unwind(AssertUnwindSafe(work)).err()?;
    Some(payload.downcast_ref().cloned().unwrap_or_else(|| payload.downcast_ref::<&str>().unwrap().to_string()))
}

/// The message of the kernel's panic that `outcome` must be.
#[track_caller]
pub fn panic_of<T>(outcome: Result<T, Error>) -> String {
    match outcome.map(drop) {
        Err(Error::Panic { message, .. }) => message,
        other => panic!("expected a panic, found {other:?}"),
    }
}
