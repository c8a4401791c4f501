//! Interfaces: traits that a pass can ask any op for.
//!
//! `#[op_interface]` makes a table with a function for each method, and a handle that holds an op and such a table.
//! An op's descriptor lists its tables, which are told apart by their types.

use crate::ir::{Module, Op, OpHandle, OpKind};
use std::any::Any;

/// `dyn Name`, for a trait under `#[op_interface]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no interface",
    note = "put `#[spirula::op_interface]` on the trait"
)]
pub trait Interface {
    /// An op that has the interface. It implements the trait, is `Copy`, and borrows nothing.
    type Handle: AsOp + Copy;

    #[doc(hidden)]
    fn find(module: &Module, op: Op) -> Option<Self::Handle>;
}

/// The handle of an op, by its kind or by an interface. It is a supertrait of each interface.
pub trait AsOp {
    /// The op itself.
    fn op(&self) -> Op;
}

impl<H: OpHandle> AsOp for H {
    fn op(&self) -> Op {
        self.untyped()
    }
}

/// The table of an interface for the op `H`.
#[doc(hidden)]
pub trait Model<H>: Interface {
    const IMPLEMENTATION: Implementation;
}

/// A supertrait of each interface, so that an `impl` that no pass would find doesn't build.
#[diagnostic::on_unimplemented(
    message = "the declaration of `{Self}` doesn't list this interface",
    label = "no pass would find this `impl`",
    note = "add it to the op's `implements(..)`, or add the op to the interface's `external(..)`"
)]
#[doc(hidden)]
pub trait Implements<Handle> {}

#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Implementation {
    pub name: &'static str,
    /// A function, since a `dyn Any` in a descriptor would cost `Module` its auto traits.
    pub table: fn() -> &'static dyn Any,
}

/// The table of this type among those that `op` declares, or else the one that the interface has for its kind.
#[doc(hidden)]
pub fn table_of<Table: Any>(module: &Module, op: Op, external: &[(OpKind, Implementation)]) -> Option<&'static Table> {
    let descriptor = module.descriptor(op);
    let external = external.iter().filter(|(kind, _)| *kind == descriptor.kind).map(|(_, found)| found);
    descriptor.interfaces.iter().chain(external).find_map(|found| (found.table)().downcast_ref())
}

impl Module {
    /// `op` as an implementer of an interface, as in `module.interface::<dyn Cost>(op)`, if it is one.
    pub fn interface<I: Interface + ?Sized>(&self, op: Op) -> Option<I::Handle> {
        I::find(self, op)
    }
}
