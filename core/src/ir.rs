//! The IR, and the vocabulary for declaring ops, types and enums. `docs/ops.md` is the guide.
//!
//! A [`Module`] owns everything, and the rest are small handles into it. Global variables, entry points and functions
//! are the ops of the module's body. A function has blocks, a block has arguments and ops, and an op has operands,
//! results and perhaps regions of blocks. Types and plain constants are in no block: they are written where used.
//!
//! ```
//! use spirula::ir::{Module, Registry};
//! use spirula::spirv::{IAdd, ReturnValue};
//!
//! let mut module = Module::new();
//! let int = module.int_type(32);
//! let mut ir = module.define_function("double", &[int], int);
//! let x = ir.parameter(0);
//! let sum = IAdd::build(&mut ir, int, x, x).result(&ir);
//! ReturnValue::build(&mut ir, sum);
//!
//! let parsed = Registry::spirv().parse(&module.to_string())?;
//! assert_eq!(parsed.ops::<IAdd>().count(), 1);
//! # Ok::<(), spirula::Error>(())
//! ```

#[doc(inline)]
pub use spirula_ops::Registry;
// What a module holds.
pub use spirula_runtime::ir::{AttributeValue, DenseElements, ForeignAttribute, Shape};
pub use spirula_runtime::ir::{Block, Definition, Header, Location, MlirText, Module, Op, Operand, Region, StringId};
pub use spirula_runtime::ir::{Number, Scalar, Subject, Successor, Type, Uses, Value};
// Changing one.
#[doc(inline)]
pub use spirula_compiler::transform;
pub use spirula_runtime::ir::{Builder, Pass, PassOption, PassOptions, Pattern, Rewrite};
// What it needs.
pub use spirula_runtime::ir::{Atom, Availability, BitAvailability, Capability, CapabilitySet, Extension, Need};
pub use spirula_runtime::ir::{Requirements, Target, Version};
// Writing a declaration.
pub use spirula_runtime::ir::{Argument, ById, Constraint, Inferred, Optional, Relation, Trait, Variadic};
pub use spirula_runtime::ir::{OperandReader, Parser, Printer, RegionArgument, constraints, traits};
// What a declaration gives.
pub use spirula_runtime::ir::{ArgumentDescriptor, Case, Dialect, Encoding, EnumDescriptor, EnumHandle, OpDescriptor};
pub use spirula_runtime::ir::{AsOp, Effects, Group, Interface};
pub use spirula_runtime::ir::{OpHandle, OpKind, RegionDescriptor, ResultDescriptor, TypeDescriptor, TypeHandle};

#[cfg(feature = "rspirv")]
pub use crate::rspirv::{from_rspirv, to_rspirv};
