//! What the macros say of a kernel.

use crate::Signature;
use crate::syntax::{Constant, Function, Operator, ScalarType};
use std::any::TypeId;

/// One instantiation of a `#[kernel]` function. Making one costs nothing; [`compile`](Self::compile) does the work.
pub struct Kernel {
    pub(crate) id: KernelId,
    pub(crate) signature: Signature,
    pub(crate) entry: fn() -> Function,
    pub(crate) support: Support,
    /// Whether a pipeline reads the vertex buffers. A `Device` has the shader read them, and check each index.
    pub(crate) has_vertex_input: bool,
}

/// What tells a kernel from every other, and from itself with other specialisation constants.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct KernelId {
    code: TypeId,
    /// Empty until a launch gives them.
    pub(crate) constants: Vec<i128>,
    pub(crate) is_optimised: bool,
}

/// Library code that lowering calls by itself.
#[derive(Clone, Copy)]
pub struct Support {
    /// `%` on a type of float.
    pub remainder: fn(ScalarType) -> Function,
    /// `/` on a type of float, where the target's is not correctly rounded.
    pub quotient: fn(ScalarType) -> Function,
    /// `sqrt` on a type of float, where the target's is not correctly rounded.
    pub root: fn(ScalarType) -> Function,
    /// Arithmetic or a shift on 128 bits. It takes its operands as `u128`, then whether they are signed.
    pub wide: fn(Operator) -> Function,
    /// The same for the cast to a type of float.
    pub wide_to_float: fn(ScalarType) -> Function,
    /// The same for the cast from one.
    pub wide_from_float: fn(ScalarType) -> Function,
    /// Given a slice, a value, a first index and a step, stores the value at those indices.
    pub fill_in_steps: fn() -> Function,
    /// Given two slices of one length, copies the second to the first.
    pub copy_items: fn() -> Function,
}

impl Kernel {
    /// The kernel whose body is `entry`. Two kernels have the same `id` only if they are the same.
    pub fn new(id: TypeId, signature: Signature, entry: fn() -> Function, support: Support) -> Self {
        let id = KernelId { code: id, constants: Vec::new(), is_optimised: true };
        Self { id, signature, entry, support, has_vertex_input: false }
    }

    /// The same kernel without the passes that only make it faster, so that a test can tell whose fault a result is.
    #[doc(hidden)]
    pub fn unoptimised(mut self) -> Self {
        self.id.is_optimised = false;
        self
    }

    /// The same kernel, with `value` for its next specialisation constant.
    pub fn specialised(mut self, value: &Constant) -> Self {
        if let &Constant::Scalar(_, bits) = value {
            self.id.constants.push(bits);
        }
        self
    }

    /// What tells this kernel from every other.
    pub fn id(&self) -> &KernelId {
        &self.id
    }

    /// The name of the function.
    pub fn name(&self) -> &'static str {
        self.signature.name
    }

    /// What it is run for.
    pub fn stage(&self) -> crate::stage::Stage {
        self.signature.stage
    }

    /// The invocations in one workgroup.
    pub fn workgroup_size(&self) -> [u32; 3] {
        self.signature.workgroup_size
    }

    /// Its parameters.
    pub fn parameters(&self) -> &'static [crate::KernelParameter] {
        self.signature.parameters
    }

    /// The function that is the kernel's body.
    pub fn entry(&self) -> Function {
        (self.entry)()
    }
}
