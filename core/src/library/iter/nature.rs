//! What `core` knows about an iterator through private traits. It changes how often `zip` asks its left side, the
//! `size_hint` of `flatten`, and which short cuts nobody can see. Each is a bit of an iterator's `NATURE`.

/// Its `size_hint` is exact.
pub const EXACT: u8 = 1;
/// It can give any of its items at once.
pub const INDEXED: u8 = 2;
/// It calls no code of the user's, so nobody can tell how often it was asked.
pub const QUIET: u8 = 4;
/// It has one item at most.
pub const SINGLE: u8 = 8;
/// Its `nth` may be the user's, or pass straight to that, so `nth(0)` can't stand for `next`.
pub const OWN_NTH: u8 = 16;

/// Its length is known, and items may be passed over without making them.
pub const SKIPPABLE: u8 = EXACT | QUIET;
