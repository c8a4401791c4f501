//! The two ways from a function's bare name to its twin.
//!
//! An import finds the function's struct if there is one, and leaves the library's twins if not. But rustc won't import
//! a name that a macro declared over another, so a `#[device]` function leaves a marker, in whose scope none is needed.
//! The marker also tells a function with a capitalised name from a constructor.

#[doc(hidden)]
#[macro_export]
macro_rules! __twin_by_name {
    ($function:block else $constructor:block) => {
        $function
    };
    ($function:ident, $key:literal, $($twin:tt)*) => {
        $function::$($twin)*
    };
}
pub use __twin_by_name as twin_by_name;

#[doc(hidden)]
#[macro_export]
macro_rules! __twin_by_import {
    ($function:block else $constructor:block) => {
        $constructor
    };
    ($function:ident, $key:literal, $($twin:tt)*) => {{
        type __callee = $crate::__private::kernel::Foreign<$key>;
        {
            use $function as __callee;
            __callee::$($twin)*
        }
    }};
}
pub use __twin_by_import as twin_by_import;

#[doc(hidden)]
#[macro_export]
macro_rules! __nothing {
    ($($ignored:tt)*) => {};
}
pub use __nothing as nothing;

#[doc(hidden)]
#[macro_export]
macro_rules! __verbatim {
    ($($items:tt)*) => { $($items)* };
}
pub use __verbatim as verbatim;
