//! Users' own ops and passes: the passes that see a kernel's ops, and the ops' bodies.

use crate::confine::{Resources, confine};
use crate::interface::{GridKind, Interface};
use crate::kernel::{Kernel, Support};
use crate::lower::{Lowered, OpPolicy, Outlining, lower};
use crate::passes::Pipeline;
use crate::signature::Signature;
use crate::stage::Stage;
use crate::syntax::OpFunction;
use crate::targets::{Api, Purpose, Request, floats};
use crate::{dialect, trace::Trace};
use spirula_ops::{self as spirv};
use spirula_runtime::ir::{Encoding, Module, Op, OpDescriptor, Pass, Rewrite};
use spirula_runtime::{Error, Target};
use std::any::TypeId;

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
        let without_opcode = self.purpose == Purpose::Export || !self.passes.is_empty();
        let foreign_set = if self.api == Api::OpenCl { "GLSL.std.450" } else { "OpenCL.std" };
        if without_opcode || self.takes_opcodes {
            OpPolicy::Keep { without_opcode, foreign_set }
        } else {
            OpPolicy::Inline
        }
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
    &Request { signature, target, purpose, .. }: &Request,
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
        match (purpose, &mut module.header.requirements, expanded.header.requirements.clone()) {
            (Purpose::Export, Some(declared), Some(needed)) => declared.include(needed),
            _ => *module = expanded,
        }
    }
    // A back end would only say that it doesn't know them.
    if consumer.passes.is_empty() { Ok(()) } else { module.to_words().map(drop) }
}

fn settle(module: &mut Module, target: &Target) -> Result<(), Error> {
    module.declare_needs(target)?;
    module.verify_for(target)
}

/// Replaces `ops` by calls of the body of `function`, compiled for `target`.
///
/// A kernel has already run the body's checks and prints where it calls the op. Here a failed check gives zeros.
pub fn expand_body(
    function: &'static OpFunction,
    support: Support,
    module: &mut Module,
    ops: &[Op],
    target: &Target,
) -> Result<(), Error> {
    let name = function.descriptor.name;
    let mut signature =
        Signature { name, stage: Stage::Compute, parameters: &[], workgroup_size: [0; 3], fast_math: false };
    let stand_in = Kernel::new(TypeId::of::<()>(), signature, function.body, support);
    let Lowered { module: mut own, messages, tables } =
        lower(&stand_in, target, OpPolicy::BodyOf(function), Outlining::Any)?;
    own.rewrite_all(|ir, op| if ir.kind(op) == dialect::Print::KIND { Rewrite::Erase } else { Rewrite::Keep })?;
    Pipeline { module: &mut own, trace: &mut Trace::default() }.split_sizes()?;
    if let Some(op) = own.all_ops().find(|&op| own.descriptor(op).has(dialect::UsesLaunch)) {
        let message = format!(
            "the body of `{name}` depends on the launch here, so the op can't stand for it; \
             pass ids and sizes as arguments, and keep barriers outside"
        );
        return Err(Error::kernel(message, own.source_location(op).expect("the user's call has a place")));
    }
    // The last function is the stand-in kernel, which is empty.
    let position = own.functions().count() - 2;
    signature.workgroup_size = [1; 3];
    let request = Request {
        signature: &signature,
        target,
        purpose: Purpose::Export,
        grid: GridKind::Workgroups,
        messages: &messages,
        tables: &tables,
    };
    Api::of(target).legalize(&mut own, &request)?;

    let body = own.functions().nth(position).expect("legalizing keeps the functions in order");
    let callee = module.import_function(&own, body);
    let returned = module.defined_by::<spirv::Function>(callee).map(|body| body.signature(module).result);
    let returned = returned.expect("a function was imported");
    let ops: std::collections::HashSet<_> = ops.iter().collect();
    module.rewrite_all(|ir, op| {
        if !ops.contains(&op) {
            return Rewrite::Keep;
        }
        let arguments: Vec<_> = ir.operand_values(op).collect();
        let all = spirv::FunctionCall::build(ir, returned, callee, &arguments).result(ir);
        // The first member says whether the checks held.
        let results = (1..).zip(ir.results(op)).map(|(member, result)| {
            let ty = ir.type_of(result);
            spirv::CompositeExtract::build(ir, ty, all, &[member]).result(ir)
        });
        Rewrite::ReplaceAll(results.collect())
    })
}
