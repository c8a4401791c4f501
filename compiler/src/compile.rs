//! A kernel's way through the compiler.

use crate::interface::{GridKind, Interface};
use crate::legalize::{GridPlan, Purpose, legalize};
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

/// What a device tells the compiler about the launches that a module is for.
#[derive(Clone, Copy, Default)]
pub struct LaunchOptions {
    /// Their size.
    pub grid: GridKind,
    /// Whether all atomics on the device are sequentially consistent, whatever their ordering.
    pub is_sequential: bool,
}

/// The user's own code dispatches whole workgroups.
const EXPORTED: LaunchOptions = LaunchOptions { grid: GridKind::Workgroups, is_sequential: false };

impl Kernel {
    /// Compiles the kernel for a launch, which reports panics and may be split into several dispatches.
    pub fn compile(&self, target: &Target) -> Result<Compiled, Error> {
        self.compile_with(target, Steps::NONE, LaunchOptions::default())
    }

    /// The same, with a device's own `steps` and `options`.
    pub fn compile_with(&self, target: &Target, steps: Steps<'_>, options: LaunchOptions) -> Result<Compiled, Error> {
        self.build(target, Purpose::Launch, steps, options)
    }

    /// Compiles the kernel for the user's own Vulkan code. It holds no path of a source file.
    pub fn export(&self, target: &Target) -> Result<Module, Error> {
        let mut module = self.build(target, Purpose::Export, Steps::NONE, EXPORTED)?.module;
        module.strip_locations();
        Ok(module)
    }

    /// The same, for a translator. It knows no user's opcode, and its errors need the user's lines.
    pub fn export_for_translation(&self, target: &Target) -> Result<Compiled, Error> {
        self.build(target, Purpose::Export, Steps { takes_opcodes: false, ..Steps::NONE }, EXPORTED)
    }

    fn build(
        &self,
        target: &Target,
        purpose: Purpose,
        steps: Steps<'_>,
        options: LaunchOptions,
    ) -> Result<Compiled, Error> {
        limits::check_workgroup(&self.signature, target.limits())?;
        let this = Self { id: self.id.clone(), has_vertex_input: purpose == Purpose::Export, ..*self };
        let Lowered { mut module, messages, tables } =
            lower(&this, target, steps.kept(target, purpose), steps.outlining(target))?;
        let grid = GridPlan::new(&mut module, &self.signature, options.grid)?;
        crate::passes::seq_cst::run(&mut module, &self.signature, options.is_sequential)?;
        let added_bytes = crate::passes::prepare(&mut module, &self.signature, target, self.id.is_optimised)?;
        grid.add_guard(&mut module);
        let mut interface = legalize(&mut module, &messages, &tables, &self.signature, target, purpose, options.grid)?;
        interface.depends_on_grid = grid.depends_on_grid;
        interface.workgroup_bytes += added_bytes;
        limits::check_interface(&interface, target.limits())?;
        let mut compiled = Compiled { module, interface };
        own_ops::finish(&mut compiled, &self.signature, target, purpose, steps)?;
        crate::nesting::check(&compiled.module)?;
        Ok(compiled)
    }
}
