//! Users' own ops and passes: which ops stay in a kernel, and the passes that see them.

use crate::confine::{Resources, confine};
use crate::interface::Interface;
use crate::lower::{OpPolicy, Outlining};
use crate::signature::Signature;
use crate::targets::{Api, Purpose, floats};
use crate::trace::Trace;
use spirula_runtime::ir::{Encoding, Module, OpDescriptor, Pass};
use spirula_runtime::{Error, Target};

/// Who gets a kernel's module, as far as users' ops care.
#[derive(Clone, Copy)]
pub(crate) struct Consumer<'a> {
    pub api: Api,
    pub purpose: Purpose,
    pub passes: &'a [Pass],
    /// Whether it runs any instruction that its target has. If not, an op of a user's is always its body.
    pub takes_opcodes: bool,
}

impl Consumer<'_> {
    pub fn op_policy(self) -> OpPolicy {
        let is_seen = self.purpose == Purpose::Export || !self.passes.is_empty();
        self.policy_with(is_seen, self.takes_opcodes)
    }

    /// The policy of `module()`, which keeps all that can be kept.
    pub fn keeping_all(self) -> OpPolicy {
        self.policy_with(true, true)
    }

    fn policy_with(self, is_seen: bool, takes_opcodes: bool) -> OpPolicy {
        let foreign_set = if self.api == Api::OpenCl { "GLSL.std.450" } else { "OpenCL.std" };
        OpPolicy::Keep { is_seen, takes_opcodes, foreign_set }
    }

    /// In OpenCL a helper gets a buffer as a bare pointer, which couldn't be confined after the passes.
    pub fn outlining(self) -> Outlining {
        if self.api == Api::OpenCl && !self.passes.is_empty() { Outlining::Plain } else { Outlining::Any }
    }

    fn needs_body(&self, op: &OpDescriptor) -> bool {
        op.expand.is_some() && (op.encoding == Encoding::None || !self.takes_opcodes)
    }
}

/// Runs the passes on a legalized kernel, and leaves it verified and with its needs declared.
///
/// An exported kernel keeps the ops that have no opcode, and declares what their bodies will need.
pub(crate) fn finish(
    module: &mut Module,
    interface: &mut Interface,
    signature: &Signature,
    target: &Target,
    consumer: Consumer<'_>,
    trace: &mut Trace,
) -> Result<(), Error> {
    settle(module, target)?;
    if let Some(last) = consumer.passes.last() {
        let resources = Resources::of(module);
        for pass in consumer.passes {
            pass.run(module).map_err(|error| pass.blame("failed", error))?;
            trace.keep(pass.name(), module)?;
            settle(module, target).map_err(|error| pass.blame("left invalid IR", error))?;
        }
        // What matters from here on is what a driver takes each op for. The module was verified, so none has a fault.
        if let Some(Ok(standard)) = consumer.takes_opcodes.then(|| module.with_standard_ops()).flatten() {
            *module = standard;
        }
        let deed = if consumer.passes.len() == 1 { "left" } else { "or one before it left" };
        confine(module, &resources, interface, signature)
            .and_then(|()| settle(module, target))
            .map_err(|error| last.blame(&format!("{deed} code that could reach outside its memory"), error))?;
    }
    if module.all_ops().any(|op| consumer.needs_body(module.descriptor(op))) {
        let mut expanded = module.clone();
        expanded.expand_bodies(|op| consumer.needs_body(op))?;
        // A body is strict even in a `fast_math` kernel, and may compute with floats of a width that the kernel doesn't.
        let modes = floats::missing_modes(&expanded, target);
        floats::add_modes(module, &modes);
        floats::add_modes(&mut expanded, &modes);
        settle(&mut expanded, target)?;
        match (consumer.purpose, &mut module.header.requirements, expanded.header.requirements.clone()) {
            (Purpose::Export, Some(declared), Some(needed)) => declared.include(needed),
            _ => *module = expanded,
        }
    }
    if floats::control_functions(module, target) {
        settle(module, target)?;
    }
    module.tell_functions_apart();
    // A back end would only say that it doesn't know them.
    if consumer.passes.is_empty() { Ok(()) } else { module.to_words().map(drop) }
}

pub(crate) fn settle(module: &mut Module, target: &Target) -> Result<(), Error> {
    module.declare_needs(target)?;
    module.verify_for(target)
}
