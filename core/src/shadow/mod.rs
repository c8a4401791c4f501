//! What twins are written in. `library/` builds on it, and `private/` adds what needs both.
//!
//! A function's shadow is a copy of its body in dead code. Each literal, constant, operator and call in it passes
//! through a function from `sites` that also takes a [`Slot`], and rustc's inference gives the slot a type. The traits
//! in `facts` turn those types into data for the compiler.

mod assumptions;
mod autoderef;
mod brand;
mod calls;
mod capability_check;
mod conversions;
mod data;
mod facts;
mod hiding;
mod imports;
mod literals;
mod lookup;
mod methods;
mod objects;
mod printable;
mod shifts;
mod sites;
mod slot;
mod specialization;
mod variants;

pub use assumptions::*;
pub use autoderef::NoMethodThatIsNotMarkedDevice;
pub(crate) use autoderef::{Concrete, Family};
pub(crate) use brand::LibraryBrand;
pub use brand::{Brand, branded};
pub use calls::*;
pub use capability_check::{HasFacts, Uses};
pub use conversions::Convertible;
pub use data::{Constructors, Data, Primitive, Shaped, ranks, shaped_constant};
pub use facts::{Describe, checked_function, filled, function, unsupported};
pub(crate) use facts::{Filled, leaf_of};
pub use hiding::*;
pub use imports::Imports;
pub use literals::*;
pub use lookup::{nothing, twin_by_import, twin_by_name, verbatim};
pub use methods::*;
pub use objects::{Erases, Inherited, ObjectMethod, erased, erasing};
pub use printable::{Printable, formatted};
pub use shifts::shifted;
pub use sites::*;
pub use slot::*;
pub use specialization::{calling, has_deref, has_index};
pub use spirula_compiler::syntax::{
    Constant, Fact, Function, Hiding, Hooks, Identity, Intrinsic, Needs, OpConstant, OpFunction, OpOrigin, OpParameter,
    OpaqueType, Outcome, ScalarType, Shape, Source, TypeName, Variant, Visibility,
};
pub use variants::{Example, braced};

/// The macros that kernels have. A shadow imports them to find out whether the user has others of these names.
pub mod macros {
    pub use std::{assert, assert_eq, assert_ne, debug_assert, debug_assert_eq, debug_assert_ne};
    pub use std::{cfg, column, dbg, eprint, eprintln, line, matches, print, println};
    pub use std::{concat, env, file, include_bytes, include_str, module_path, stringify};
    pub use std::{panic, todo, unimplemented, unreachable};
}

/// The derives that kernels have, in the same way.
pub use std::prelude::v1 as derives;

/// The traits here whose methods a shadow may call, under no name.
pub(crate) mod traits {
    pub use super::autoderef::{BorrowedPointerSteps as _, GenericReceiver as _, PointerSteps as _, UnsizedSteps as _};
    pub use super::calls::WithoutTwin as _;
    pub use super::conversions::OtherConversion as _;
    pub use super::literals::WithoutLiteral as _;
    pub use super::methods::WithoutInherentTwin as _;
    pub use super::objects::WithoutVtable as _;
    pub use super::printable::{PrintableUnsized as _, Shown as _};
    pub use super::sites::{Container as _, OrderOfOthers as _, Part as _};
    pub use super::variants::{OwnExample as _, OwnsVariants as _, WithoutExample as _};
}
