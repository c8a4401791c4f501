//! The Rust types that are one value of the IR.

use super::{ScalarType, Shape};
use spirula_runtime::ir::{Module, Type};
use std::any::{TypeId, type_name};
use std::fmt;
use std::hash::{Hash, Hasher};

/// The Rust type of an op's operand or result.
#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    /// A primitive, or an opaque type.
    Scalar(ScalarType),
    /// A vector in the IR.
    Vector {
        /// The type of each lane.
        lane: ScalarType,
        /// The number of lanes.
        lanes: u32,
        /// The struct whose fields they are, or `None` for an array.
        shape: Option<&'static Shape>,
    },
}

/// How a subgroup combines the numbers of its lanes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is the operator or method of that name")]
pub enum Combine {
    Add,
    Mul,
    Min,
    Max,
    And,
    Or,
    Xor,
}

/// A type of the IR whose values lowering passes on whole, such as a cooperative matrix.
pub struct OpaqueType {
    id: fn() -> TypeId,
    name: fn() -> &'static str,
    pub(crate) declare: fn(&mut Module) -> Type,
}

impl OpaqueType {
    /// The type that `declare` gives, which `T` stands for in Rust.
    pub const fn new<T: 'static>(declare: fn(&mut Module) -> Type) -> Self {
        Self { id: TypeId::of::<T>, name: type_name::<T>, declare }
    }
}

impl PartialEq for OpaqueType {
    fn eq(&self, other: &Self) -> bool {
        (self.id)() == (other.id)()
    }
}

impl Eq for OpaqueType {}

impl Hash for OpaqueType {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.id)().hash(state);
    }
}

impl fmt::Debug for OpaqueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str((self.name)())
    }
}
