//! Passes over the kernel IR, and their order. Each keeps the meaning of any valid module.

mod assume_launch;
mod convergence;
mod dead_code;
#[cfg(test)]
mod exhaustive;
mod gather_checks;
pub(crate) mod grid;
mod hoist_checks;
pub(crate) mod loop_limit;
mod low_bits;
mod mark_uniform;
mod number_values;
mod panics;
mod remove_checks;
mod resolve_tags;
mod seq_cst;
mod sink_steps;
mod sizes;
pub(crate) mod subgroups;
mod unroll;

use crate::analysis::bounds::Grid;
use crate::dialect::buffers::Skipped;
use crate::precondition::{Launch, Precondition};
use crate::trace::Trace;
use spirula_ops::{LoopMerge, MemoryModel};
use spirula_runtime::Error;
use spirula_runtime::ir::{Module, Pass};

macro_rules! passes {
    ($($constant:ident $name:literal => |$module:ident| $run:expr,)*) => {
        $(const $constant: Pass = Pass::new($name, |$module| {
            $run;
            Ok(())
        });)*

        /// The passes that the `spirula` command offers.
        pub const ALL: &[Pass] = &[$($constant),*];
    };
}

passes! {
    ORDER_SEQ_CST "order-seq-cst" => |module| seq_cst::run(module, false)?,
    ENSURE_CONVERGENCE "ensure-convergence" => |module| convergence::run(module)?,
    NUMBER_VALUES "number-values" => |module| number_values::run(module),
    RESOLVE_TAGS "resolve-tags" => |module| resolve_tags::run(module),
    SPLIT_SIZES "split-sizes" => |module| sizes::input::check(module).map(|()| sizes::run(module, 32))?,
    REMOVE_DEAD_CODE "remove-dead-code" => |module| dead_code::run(module),
    REMOVE_CHECKS "remove-checks" => |module| remove_checks::run(module),
    DROP_HIDDEN_TERMS "drop-hidden-terms" => |module| low_bits::run(module),
    HOIST_CHECKS "hoist-checks" => |module| hoist_checks::run(module, 32),
    UNROLL_LOOPS "unroll-loops" => |module| unroll::run(module),
    SINK_STEPS "sink-steps" => |module| sink_steps::run(module),
    CONTAIN_PANICS "contain-panics" => |module| panics::contain(module, u32::MAX),
    GATHER_CHECKS "gather-checks" => |module| gather_checks::run(module),
    MARK_UNIFORM "mark-uniform" => |module| mark_uniform::run(module),
}

/// What the passes need to know of the device.
pub(crate) struct Options<'a> {
    /// Whether all its atomics are sequentially consistent.
    pub is_sequential: bool,
    pub workgroup_bytes: u32,
    pub optimises: bool,
    /// The first launch that the module is for, if the host will test each.
    pub first_launch: Option<(Grid, Launch<'a>)>,
}

/// The passes on one module.
pub(crate) struct Pipeline<'a> {
    pub module: &'a mut Module,
    pub trace: &'a mut Trace,
}

impl Pipeline<'_> {
    /// Gives a lowered kernel its meaning among many invocations, and optimises it.
    pub fn prepare(&mut self, options: Options) -> Result<Precondition, Error> {
        let mut precondition = Precondition::default();
        seq_cst::run(self.module, options.is_sequential)?;
        self.check(ORDER_SEQ_CST.name())?;
        self.run(&[ENSURE_CONVERGENCE])?;
        if options.optimises {
            self.simplify()?;
            if let Some((grid, launch)) = options.first_launch {
                precondition = assume_launch::run(self.module, grid, launch, 32);
                self.check("assume-launch")?;
            }
            self.optimise_loops()?;
        } else {
            sizes::split_plainly(self.module, 32);
            self.check(SPLIT_SIZES.name())?;
        }
        if panics::contain(self.module, options.workgroup_bytes) {
            self.check(CONTAIN_PANICS.name())?;
            if options.optimises {
                self.run(&[NUMBER_VALUES])?;
                self.remove_checks()?;
                self.run(&[REMOVE_DEAD_CODE])?;
            }
        }
        if options.optimises {
            self.run(&[GATHER_CHECKS])?;
        }
        Ok(precondition)
    }

    /// Leaves no integer of the type that lowering gives `usize`.
    pub fn split_sizes(&mut self) -> Result<(), Error> {
        self.run(&[REMOVE_DEAD_CODE])?;
        if sizes::has_sizes(self.module) { self.run(&[SPLIT_SIZES, NUMBER_VALUES, REMOVE_DEAD_CODE]) } else { Ok(()) }
    }

    /// Says whether it has removed any.
    fn remove_checks(&mut self) -> Result<bool, Error> {
        let has_changed = remove_checks::run(self.module);
        self.check(REMOVE_CHECKS.name())?;
        if has_changed {
            self.run(&[NUMBER_VALUES])?;
        }
        Ok(has_changed)
    }

    fn simplify(&mut self) -> Result<(), Error> {
        self.run(&[NUMBER_VALUES, RESOLVE_TAGS])?;
        self.split_sizes()?;
        if self.remove_checks()? {
            self.run(&[REMOVE_DEAD_CODE])?;
        }
        if self.module.ops::<Skipped>().next().is_some() {
            self.run(&[DROP_HIDDEN_TERMS, NUMBER_VALUES, REMOVE_DEAD_CODE])?;
        }
        Ok(())
    }

    fn optimise_loops(&mut self) -> Result<(), Error> {
        if self.module.ops::<LoopMerge>().next().is_none() {
            return Ok(());
        }
        let before = self.module.op_count();
        self.run(&[HOIST_CHECKS])?;
        if self.module.op_count() > before {
            self.run(&[REMOVE_DEAD_CODE])?;
        }
        self.run(&[UNROLL_LOOPS])?;
        if self.module.op_count() > before {
            self.remove_checks()?;
            self.run(&[REMOVE_DEAD_CODE])?;
        }
        self.run(&[SINK_STEPS])
    }

    fn run(&mut self, passes: &[Pass]) -> Result<(), Error> {
        passes.iter().try_for_each(|pass| pass.run(self.module).and_then(|()| self.check(pass.name())))
    }

    /// Shows the trace what `step` has left.
    pub fn check(&mut self, step: &'static str) -> Result<(), Error> {
        self.trace.keep(step, self.module)?;
        if !self.trace.verifies() {
            return Ok(());
        }
        // SPIR-V's unsigned ops don't take the type of a size, so its words are verified in its place.
        let mut split = self.module.clone();
        sizes::split_plainly(&mut split, 32);
        // No target has chosen a memory model yet, and cooperative matrices need this one.
        split.header.memory_model = MemoryModel::Vulkan;
        split.verify().map_err(|error| Pass::new(step, |_| Ok(())).blame("left invalid IR", error))
    }
}
