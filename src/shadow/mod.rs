//! What the code that `#[device]` and `#[kernel]` generate is written in.
//!
//! A function's shadow is a copy of its body in dead code. Each literal, constant, operator and call in it passes
//! through a function from `sites` that ties it to a [`Slot`], and rustc's inference gives the slot a type. The traits
//! in `facts` turn those types into data for the compiler.

mod brand;
mod data;
mod entry;
mod facts;
mod hiding;
mod imports;
mod indexing;
mod late;
mod literals;
mod lookup;
mod methods;
pub mod operator;
mod ops;
mod premise;
mod review;
mod shown;
mod sites;
mod slot;
mod source;
mod stage;
mod steps;
mod tie;
mod variants;

pub use crate::graphics::{FragmentEntry, FragmentShader, VertexEntry, VertexShader};
pub use crate::library::emit::{OpResult, emit};
pub use crate::library::inherent;
pub use crate::library::twins::*;
pub use brand::{Brand, branded};
pub use data::{Constructors, Data, Primitive, Shaped, ranks, shaped_constant};
pub use entry::{IntoLaunchSize, chunks, extent, kernel, parameter, spec_constant, specialised, workgroup_memory};
pub use facts::{Body, function, reviewed_function};
pub use hiding::*;
pub use imports::{Converted, Imports};
pub use indexing::*;
pub use late::{calling, has_deref, has_index};
pub use literals::*;
pub use lookup::{twin_by_import, twin_by_name};
pub use methods::*;
pub use ops::{Holding, OpValue, expand};
pub use premise::*;
pub use review::{Subject, Uses};
pub use shown::{Shown, formatted};
pub use sites::*;
pub use slot::*;
pub use source::*;
pub use spirula_compiler::syntax::{
    Constant, Fact, Function, Hiding, Identity, Intrinsic, Needs, OpFunction, OpaqueType, Outcome, ScalarType, Shape,
    Source, TypeName, Variant,
};
pub use spirula_compiler::{Kernel, Share, Signature, layout::Layout};
pub use spirula_compiler::{Pin, layout::Marks, stage::Stage};
pub use spirula_device::__private::Resource;
pub use spirula_device::__private::{Parameter, TooWide, field, implied_grid, launch, read_variant, write_variant};
pub use spirula_device::{Device, DeviceType, Element};
pub use spirula_runtime::Error;
pub use stage::{VertexOutput, attribute, fragment_stage, pinned, varyings, vertex_stage};
pub use steps::NoMethodThatIsNotMarkedDevice;
pub use tie::*;
pub use variants::{Example, braced};

pub use crate::{ir::Module, prelude::Target};

/// The macros that kernels have. A shadow imports them to find out whether the user has others of these names.
pub mod macros {
    pub use std::{assert, assert_eq, assert_ne, debug_assert, debug_assert_eq, debug_assert_ne};
    pub use std::{cfg, column, dbg, eprint, eprintln, line, matches, print, println};
    pub use std::{panic, todo, unimplemented, unreachable};
}

/// The derives that kernels have, in the same way. A private struct keeps each one's trait out.
#[expect(dead_code, hidden_glob_reexports, reason = "they only hide")]
pub mod derives {
    pub use std::prelude::v1::*;

    struct Clone {}
    struct Default {}
    struct Ord {}
    struct PartialEq {}
    struct PartialOrd {}
}

/// Every trait whose methods a shadow may call, under no name.
pub mod in_scope {
    pub use super::imports::OtherConversion as _;
    pub use super::indexing::{Container as _, WithoutIndexMut as _};
    pub use super::literals::WithoutLiteral as _;
    pub use super::methods::WithoutInherentTwin as _;
    pub use super::shown::{Shown as _, ShownText as _};
    pub use super::sites::{OrderOfOthers as _, Part as _, WithoutHiddenCode as _};
    pub use super::steps::{GenericReceiver as _, UnknownSteps as _, UnsizedSteps as _};
    pub use super::tie::WithoutTwin as _;
    pub use super::variants::{OwnExample as _, OwnsVariants as _, WithoutExample as _};
    pub use crate::library::in_scope::*;
}
