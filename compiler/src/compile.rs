//! A kernel's way through the compiler: lowering, the passes, and then the API's own steps.

use crate::interface::{GridKind, Interface};
use crate::kernel::Kernel;
use crate::lower::{Lowered, OpCalls, OpPolicy, lower};
use crate::passes::{self, Pipeline, grid::GridPlan};
use crate::precondition::Launch;
use crate::stage::Stage;
use crate::targets::{Api, Purpose, Reports, Request, Views};
use crate::trace::{Dump, Trace};
use crate::user_ops::{self, Consumer};
use crate::{limits, op_bodies};
use spirula_runtime::__private::{Widths, Workaround};
use spirula_runtime::ir::{Module, Pass};
use spirula_runtime::{Capability, Error, Target};

/// A kernel as a verified module, ready for a device.
pub struct Compiled {
    /// Its one entry point has the kernel's name.
    pub module: Module,
    /// How to pass its arguments.
    pub interface: Interface,
    /// Where a back end keeps what it makes of the module.
    pub dump: Dump,
}

/// What a device tells the compiler about the launches that a module is for.
#[derive(Clone, Copy)]
pub struct LaunchOptions<'a> {
    /// What runs them.
    pub api: Api,
    /// Their size.
    pub grid: GridKind,
    /// What becomes of their panics.
    pub reports: Reports,
    /// Whether all atomics on the device are sequentially consistent, whatever their ordering.
    pub is_sequential: bool,
    /// The user's passes. They run in order, on the legalized module.
    pub passes: &'a [Pass],
    /// The first of them, if the device will test the interface's precondition before each. None may have offsets.
    pub first_launch: Option<Launch<'a>>,
}

impl LaunchOptions<'_> {
    fn plain(target: &Target, grid: GridKind) -> Self {
        Self {
            api: Api::of(target),
            grid,
            reports: Reports::Own,
            is_sequential: false,
            passes: &[],
            first_launch: None,
        }
    }
}

impl Kernel {
    /// Compiles the kernel for a launch, which reports panics and may be split into several dispatches.
    pub fn compile(&self, target: &Target) -> Result<Compiled, Error> {
        self.compile_with(target, LaunchOptions::plain(target, GridKind::default()))
    }

    /// The same, with a device's own `options`.
    pub fn compile_with(&self, target: &Target, options: LaunchOptions<'_>) -> Result<Compiled, Error> {
        self.build(target, Purpose::Launch, options, options.api.takes_opcodes())
    }

    /// Compiles the kernel for the user's own code, which dispatches whole workgroups. It holds no path of a source file.
    pub fn export(&self, target: &Target) -> Result<Module, Error> {
        let options = LaunchOptions::plain(target, GridKind::Workgroups);
        let mut module = self.build(target, Purpose::Export, options, true)?.module;
        module.strip_locations();
        Ok(module)
    }

    /// The same, for a translator. It knows no user's opcode, and its errors need the user's lines.
    pub fn export_for_translation(&self, target: &Target) -> Result<Compiled, Error> {
        self.build(target, Purpose::Export, LaunchOptions::plain(target, GridKind::Workgroups), false)
    }

    fn build(
        &self,
        target: &Target,
        purpose: Purpose,
        options: LaunchOptions<'_>,
        takes_opcodes: bool,
    ) -> Result<Compiled, Error> {
        self.run_steps(target, purpose, options, takes_opcodes).map_err(|error| self.signature.located(error))
    }

    fn run_steps(
        &self,
        target: &Target,
        purpose: Purpose,
        options: LaunchOptions<'_>,
        takes_opcodes: bool,
    ) -> Result<Compiled, Error> {
        let signature = &self.sized_signature(target)?;
        let this = &Self { id: self.id.clone(), signature: *signature, ..*self };
        // Only a strict launch gets the mode that covers the functions of floats. An export may still get bodies, whose
        // marks can't stand beside that mode.
        let mut arithmetic = target.arithmetic();
        arithmetic.controls_functions &= purpose == Purpose::Launch && signature.floats != crate::FloatMode::Fast;
        let mut target = signature.stage.narrow(target);
        // Other languages have no modes that make their own `f16` exact, nor an exact multiply-add.
        if purpose == Purpose::Export && !takes_opcodes {
            arithmetic.rounds_to_even.half = false;
            arithmetic.fuses = Widths::NONE;
            target = target.without(Capability::FMAKHR);
        }
        let target = &limits::with_subgroup_size(target.with_arithmetic(arithmetic), signature, options.api)?;
        limits::check_workgroup(signature.name, signature.workgroup_size, target.limits())?;
        let trace = &mut Trace::new(signature.name)?;
        let consumer = Consumer { api: options.api, purpose, passes: options.passes, takes_opcodes };
        let Legalized { mut module, mut interface, calls } =
            this.legalized(target, options, consumer, &consumer.op_policy(), trace)?;
        // The rules of an op hold even where its body runs, so that a launch and `module()` give one verdict.
        if calls.has_unchecked_rules && !(purpose == Purpose::Export && takes_opcodes) {
            let mut kept = this.legalized(target, options, consumer, &consumer.keeping_all(), &mut Trace::default())?;
            user_ops::settle(&mut kept.module, target)?;
        }
        limits::check_interface(&interface, target.limits())?;
        op_bodies::attach_instances(&mut module, &calls.instances, self.support, target)?;
        user_ops::finish(&mut module, &mut interface, signature, target, consumer, trace)?;
        crate::nesting::check(&module)?;
        trace.keep("finish", &module)?;
        Ok(Compiled { module, interface, dump: trace.dump.clone() })
    }

    fn legalized(
        &self,
        target: &Target,
        LaunchOptions { api, grid, reports, is_sequential, first_launch, .. }: LaunchOptions<'_>,
        consumer: Consumer<'_>,
        op_policy: &OpPolicy,
        trace: &mut Trace,
    ) -> Result<Legalized, Error> {
        let signature = &self.signature;
        let purpose = consumer.purpose;
        let this = Self { id: self.id.clone(), is_exported: purpose == Purpose::Export, ..*self };
        let Lowered { mut module, mut messages, tables, calls } =
            lower(&this, target, op_policy, consumer.outlining())?;
        let mut pipeline = Pipeline { module: &mut module, trace };
        pipeline.check("lower")?;

        let plan = GridPlan::new(pipeline.module, signature, grid)?;
        passes::subgroups::bound(pipeline.module, signature, target, api)?;
        // A mesh's counts must be set by all its invocations or by none, so there is always room to vote on a panic.
        let workgroup_bytes =
            if signature.stage == Stage::Mesh { u32::MAX - 1 } else { target.limits().workgroup_bytes };
        let first_launch = first_launch.map(|launch| (plan.grid(signature.workgroup_size), launch));
        let options = passes::Options { is_sequential, workgroup_bytes, optimises: self.id.is_optimised, first_launch };
        let precondition = pipeline.prepare(options)?;
        plan.add_guard(pipeline.module);
        if purpose == Purpose::Launch && target.needs(Workaround::WatchLoops) {
            passes::loop_limit::watch(pipeline.module, &mut messages);
        }
        pipeline.check("guard-grid")?;

        let applications = &calls.applications;
        let views = Views::of(api, consumer);
        let request = Request {
            signature,
            target,
            api,
            views,
            by_address: &self.id.by_address,
            has_offsets: self.id.has_offsets,
            purpose,
            grid,
            reports,
            messages: &messages,
            tables: &tables,
            applications,
            variables: &calls.variables,
            is_translated: api == Api::WebGpu || purpose == Purpose::Export && !consumer.takes_opcodes,
        };
        let interface = Interface {
            precondition,
            depends_on_grid: plan.depends_on_grid,
            emulates_mul_add: calls.emulates_mul_add,
            ..api.legalize(&mut module, &request)?
        };
        trace.keep("legalize", &module)?;
        Ok(Legalized { module, interface, calls })
    }
}

/// A kernel for one API, before users' passes have seen it.
struct Legalized {
    module: Module,
    interface: Interface,
    calls: OpCalls,
}
