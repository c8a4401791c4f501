//! A kernel, and its way through the compiler.

use crate::interface::Interface;
use crate::legalize::{Purpose, legalize};
use crate::lower::{Lowered, lower};
use crate::syntax::{Function, ScalarType};
use spirula_runtime::{Error, Target, ir::Module};
use std::any::TypeId;

/// One instantiation of a `#[kernel]` function. Making one costs nothing; [`compile`](Self::compile) does the work.
pub struct Kernel {
    id: TypeId,
    pub(crate) signature: Signature,
    pub(crate) entry: fn() -> Function,
    pub(crate) support: Support,
}

/// What `#[kernel]` says about a function.
#[derive(Clone, Copy)]
pub struct Signature {
    /// The name of the function, and of the entry point.
    pub name: &'static str,
    /// Its parameters, in order.
    pub parameters: &'static [KernelParameter],
    /// The invocations in one workgroup.
    pub workgroup_size: [u32; 3],
    /// Whether a driver may fuse and reorder float operations, and assume that no value is NaN or infinite.
    pub fast_math: bool,
}

/// One parameter of a kernel.
#[derive(Clone, Copy)]
pub struct KernelParameter {
    /// Its name in the source.
    pub name: &'static str,
    /// Its type.
    pub ty: ParameterType,
}

/// The type of a kernel's parameter.
#[derive(Clone, Copy)]
pub enum ParameterType {
    /// A primitive, by value.
    Scalar(ScalarType),
    /// A buffer.
    Slice {
        /// The type of each element.
        element: ScalarType,
        /// Whether it is `&mut`.
        is_mutable: bool,
    },
}

/// Library code for the operators that no instruction computes as Rust does.
#[derive(Clone, Copy)]
pub struct Support {
    /// `%` on `f32`.
    pub f32_remainder: fn() -> Function,
    /// `%` on `f64`.
    pub f64_remainder: fn() -> Function,
}

/// A kernel as a verified module, ready for a device.
pub struct Compiled {
    /// Its one entry point has the kernel's name.
    pub module: Module,
    /// How to pass its arguments.
    pub interface: Interface,
}

impl Kernel {
    /// The kernel whose body is `entry`. Two kernels have the same `id` only if they are the same.
    pub fn new(id: TypeId, signature: Signature, entry: fn() -> Function, support: Support) -> Self {
        Self { id, signature, entry, support }
    }

    /// What tells this kernel from every other.
    pub fn id(&self) -> TypeId {
        self.id
    }

    /// The name of the function.
    pub fn name(&self) -> &'static str {
        self.signature.name
    }

    /// The invocations in one workgroup.
    pub fn workgroup_size(&self) -> [u32; 3] {
        self.signature.workgroup_size
    }

    /// The function that is the kernel's body.
    pub fn entry(&self) -> Function {
        (self.entry)()
    }

    /// Compiles the kernel for a launch, which records panics and may be split into several dispatches.
    pub fn compile(&self, target: &Target) -> Result<Compiled, Error> {
        self.build(target, Purpose::Launch)
    }

    /// Compiles the kernel for the user's own Vulkan code. It holds no path of a source file.
    pub fn export(&self, target: &Target) -> Result<Module, Error> {
        let mut module = self.build(target, Purpose::Export)?.module;
        module.strip_locations();
        Ok(module)
    }

    fn build(&self, target: &Target, purpose: Purpose) -> Result<Compiled, Error> {
        let Lowered { mut module, messages } = lower(self)?;
        let interface = legalize(&mut module, &messages, &self.signature, target, purpose)?;
        module.declare_needs(target)?;
        module.verify_for(target)?;
        Ok(Compiled { module, interface })
    }
}
