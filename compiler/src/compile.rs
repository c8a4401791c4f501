//! A kernel's way through the compiler.

use crate::interface::Interface;
use crate::legalize::{Purpose, legalize};
use crate::lower::{Lowered, lower};
use crate::own_ops::{self, Steps};
use crate::{Kernel, limits};
use spirula_runtime::{Error, Target, ir::Module};

/// A kernel as a verified module, ready for a device.
pub struct Compiled {
    /// Its one entry point has the kernel's name.
    pub module: Module,
    /// How to pass its arguments.
    pub interface: Interface,
}

impl Kernel {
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
        let Lowered { mut module, messages } = lower(&this, target, steps.kept(target, purpose))?;
        let added_bytes = crate::passes::prepare(&mut module, &self.signature, target, self.id.is_optimised)?;
        let mut interface = legalize(&mut module, &messages, &self.signature, target, purpose)?;
        interface.workgroup_bytes += added_bytes;
        limits::check_interface(&interface, target.limits())?;
        own_ops::finish(&mut module, target, purpose, steps)?;
        Ok(Compiled { module, interface })
    }
}
