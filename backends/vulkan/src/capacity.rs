//! How much one batch of commands holds. Its pools are made this large, and so a kernel can ask for no more.

/// The most commands in a batch.
pub(crate) const MAX_COMMANDS: u32 = 128;

/// The most storage buffers that a batch's dispatches bind, and so the most in one kernel.
pub(crate) const MAX_BINDINGS: u32 = 1024;

/// The largest argument block.
pub(crate) const MAX_BLOCK_BYTES: u32 = 1 << 16;
