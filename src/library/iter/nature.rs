//! What `core` knows about an iterator through private traits. It changes how often `zip` asks its left side, and the
//! `size_hint` of `flatten`. Each is a bit of an iterator's `NATURE`.

/// Its `size_hint` is exact.
pub const EXACT: u8 = 1;
/// It can give any of its items at once.
pub const INDEXED: u8 = 2;
/// It calls no code of the user's, so nobody can tell how often it was asked.
pub const QUIET: u8 = 4;
/// It has one item at most.
pub const SINGLE: u8 = 8;
