//! Which types each kind of memory takes. The rest are refused during the build, by name.

use spirula_compiler::layout::Layout;
use spirula_runtime::__private::Sentence;

/// Where a value is kept.
#[derive(Clone, Copy)]
pub enum Home {
    /// A buffer that may be written.
    Buffer,
    /// A buffer behind `&`.
    SharedBuffer,
    /// A buffer whose bytes are written as another type.
    Cast,
    /// Workgroup memory.
    Workgroup,
    /// An argument, whose handles are bound beside its bytes.
    Argument,
}

impl Home {
    /// Fails to evaluate unless a type with this layout can be here.
    #[track_caller]
    pub const fn admit(self, layout: &Layout) {
        let holds = layout.holds;
        let is_buffer = matches!(self, Self::Buffer | Self::SharedBuffer | Self::Cast);
        let reason: &[&str] = if let (Self::Argument, Some(reason)) = (self, layout.unbindable()) {
            &[reason]
        } else if let (false, Some(handle)) = (matches!(self, Self::Argument), holds.handle) {
            &["it is intangible: a `", handle, "` has no bytes; pass that as a parameter of its own"]
        } else if let Some(name) = holds.destructor {
            &["`", name, "` has `Drop`, and a copy of its bytes would be dropped again"]
        } else if holds.reference && matches!(self, Self::Argument) {
            &["it holds a reference; hold the value, or write `<'_>` after a parameter's struct of slices"]
        } else if holds.reference {
            &["it holds a reference; hold the value, or an index"]
        } else if holds.host_word && is_buffer {
            &["it holds a `usize` or `isize`, which a device stores in 32 bits; use `u32` or `i32`"]
        } else if holds.atomic && matches!(self, Self::Argument) {
            &["it holds an atomic, and each invocation would get its own copy; pass it in a buffer"]
        } else if holds.atomic && matches!(self, Self::SharedBuffer) {
            &["it holds an atomic, which is written; take the slice as `&mut`"]
        } else if holds.restricted && matches!(self, Self::Cast) {
            &["it is or holds a `bool`, a `char` or an enum, and not all bytes are one; use an integer"]
        } else if layout.size == 0 && is_buffer {
            &["it has no bytes"]
        } else {
            return;
        };
        let place = match self {
            Self::Buffer => "in a buffer",
            Self::SharedBuffer => "in this buffer",
            Self::Cast => "made of the bytes of another type",
            Self::Workgroup => "in workgroup memory",
            Self::Argument => "passed by value",
        };
        let subject: &[&str] = match layout.name() {
            Some(name) => &["`", name, "`"],
            None => &["this type"],
        };
        let mut message = Sentence::new();
        message.push(subject);
        message.push(&[" can't be ", place, ", since "]);
        message.push(reason);
        message.fail()
    }
}
