//! `spirula::algorithms`, beside the same work on the host.
