//! Keeps each panic with all that was computed from its launch, until someone is told of it.
//!
//! A buffer or texture has a *taint* for each panic that its contents depend on, and each command passes the taints of
//! what it reads on to what it writes. The host learns of a panic only after it has queued more commands, so those stay
//! in a journal for as long as an earlier one may still fail, and a new panic is traced through them.
//!
//! Invariants: the taints are those of the known panics after *all* queued commands; and every command that came after
//! one that may still fail is in the journal. A back end bounds its work in flight, and so the journal.

mod footprint;
mod log;
mod reports;
mod taints;

pub(crate) use self::footprint::{Footprint, Usage};
pub(crate) use self::log::Queued;
pub(crate) use self::reports::{Explain, Reports};
pub(crate) use self::taints::Taints;
