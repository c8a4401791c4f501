//! The IR, and the vocabulary for declaring what it holds.
//!
//! A [`Module`] owns everything, and the rest are small handles into it. Global variables, entry points and functions
//! are the ops of the module's body. A function has blocks, a block has arguments and ops, and an op has a
//! descriptor, operands, results and perhaps regions of blocks. Types and plain constants are in no block: they are
//! written where used.

mod annotations;
mod attributes;
mod bodies;
mod builder;
mod constants;
mod decorations;
mod edit;
mod forward;
mod handles;
mod infer;
mod interner;
mod link;
mod module;
mod names;
mod order;
mod pass;
mod patterns;
mod read;
mod regions;
mod rewrite;
mod side_table;
mod standard;
mod types;

pub use crate::availability::{
    Atom, Availability, Capability, CapabilitySet, Extension, Need, Requirements, Target, Version,
};
pub use crate::binary::OperandReader;
pub use crate::declare::argument::{Argument, Attribute, ById, Optional, Successor, Variadic};
pub use crate::declare::attribute::{ItemCount, NumberType, Shape, StructDescriptor};
pub use crate::declare::constraints::{Constraint, TypeRule};
pub use crate::declare::dense::DenseElements;
pub use crate::declare::descriptor::*;
pub use crate::declare::effects::{Effects, Group};
pub use crate::declare::enums::{BitAvailability, Case, EnumDescriptor, EnumHandle};
pub use crate::declare::eval::{Number, Scalar};
pub use crate::declare::interface::{AsOp, Interface};
pub use crate::declare::kind::{Cursor, Kind, Writer};
pub use crate::declare::syntax::{Directive, Syntax, TypeSyntax};
pub use crate::declare::traits::{Inferred, Relation, Trait};
pub use crate::declare::{constraints, traits};
pub use crate::text::{MlirText, Parser, Printer, RegionArgument};
pub use annotations::Subject;
pub(crate) use annotations::{Annotations, Position};
pub(crate) use attributes::Attributes;
pub use attributes::{AttributeValue, ForeignAttribute};
pub use builder::Builder;
pub(crate) use builder::Place;
pub(crate) use constants::is_constant_kind;
pub use handles::{Block, Location, Op, Operand, StringId, Type, Value};
pub use link::link;
pub use module::{Definition, Header, Module};
pub(crate) use order::Declaration;
pub use pass::{Pass, PassOption, PassOptions};
pub use patterns::Pattern;
pub use read::Uses;
pub use regions::Region;
pub use rewrite::Rewrite;
