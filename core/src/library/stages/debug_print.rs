//! Printing through a debugger, for a shader that no `Device` runs.

use crate::library::op_types::OpValue;
use crate::shadow::Intrinsic;
use spirula_compiler::stage::StageCall;
use spirula_macros::library;

/// A tuple of up to eight numbers and vectors.
#[diagnostic::on_unimplemented(
    message = "`debug_printf` can't show `{Self}`",
    label = "expected a tuple of numbers and vectors, such as `(uv, index)`, `(index,)` or `()`"
)]
pub trait PrintfValues {}

macro_rules! tuples {
    ($(($($ty:ident)*))*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($ty: OpValue),*> PrintfValues for ($($ty,)*) {}
    )*};
}

tuples! { () (A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) (A B C D E F G H) }

/// GLSL's `debugPrintfEXT`, whose text the validation layers and RenderDoc show. `format` is a literal in the style of
/// C's, where `%v3f` is a `Vec3`. On the host this does nothing.
#[library(intrinsic = Intrinsic::Stage(StageCall::DebugPrint))]
pub fn debug_printf<T: PrintfValues>(format: &'static str, values: T) {
    let _ = (format, values);
}
