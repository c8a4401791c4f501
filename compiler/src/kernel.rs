//! A kernel, and its way through the compiler.

use crate::Signature;
use crate::interface::Interface;
use crate::legalize::{Purpose, legalize};
use crate::limits;
use crate::lower::{Lowered, lower};
use crate::own_ops::{self, Kept, Steps};
use crate::syntax::{Constant, Function, WideOperation};
use spirula_runtime::{Error, Target, ir::Module};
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
}

/// Library code that lowering calls by itself.
#[derive(Clone, Copy)]
pub struct Support {
    /// `%` on `f32`.
    pub f32_remainder: fn() -> Function,
    /// `%` on `f64`.
    pub f64_remainder: fn() -> Function,
    /// The arithmetic of `u128` and `i128`.
    pub wide: fn(WideOperation) -> Function,
    /// Given a slice, a value, a first index and a step, stores the value at those indices.
    pub fill_in_steps: fn() -> Function,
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
        Self { id: KernelId { code: id, constants: Vec::new() }, signature, entry, support, has_vertex_input: false }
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

    /// Compiles the kernel for a launch, which records panics and may be split into several dispatches.
    pub fn compile(&self, target: &Target) -> Result<Compiled, Error> {
        self.compile_with(target, Steps::NONE)
    }

    /// The same, with a device's own `steps`.
    pub fn compile_with(&self, target: &Target, steps: Steps<'_>) -> Result<Compiled, Error> {
        self.build(target, Purpose::Launch, steps)
    }

    /// Compiles the kernel for the user's own Vulkan code. It holds no path of a source file.
    pub fn export(&self, target: &Target) -> Result<Module, Error> {
        let mut module = self.build(target, Purpose::Export, Steps::NONE)?.module;
        module.strip_locations();
        Ok(module)
    }

    /// The same, for a translator. It knows no user's opcode, and its errors need the user's lines.
    pub fn export_for_translation(&self, target: &Target) -> Result<Compiled, Error> {
        self.build(target, Purpose::Export, Steps { takes_opcodes: false, ..Steps::NONE })
    }

    fn build(&self, target: &Target, purpose: Purpose, steps: Steps<'_>) -> Result<Compiled, Error> {
        limits::check_workgroup(&self.signature, target.limits())?;
        let this = Self { id: self.id.clone(), has_vertex_input: purpose == Purpose::Export, ..*self };
        let Lowered { mut module, messages } = lower(&this, target, Kept::new(target, purpose, steps))?;
        let added_bytes = crate::passes::prepare(&mut module, &self.signature, target)?;
        let mut interface = legalize(&mut module, &messages, &self.signature, target, purpose)?;
        interface.workgroup_bytes += added_bytes;
        limits::check_interface(&interface, target.limits())?;
        own_ops::finish(&mut module, target, purpose, steps)?;
        Ok(Compiled { module, interface })
    }
}
