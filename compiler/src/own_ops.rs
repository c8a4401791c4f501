//! Users' own ops and passes: the passes that see a kernel's ops, and the ops' bodies.

use crate::confine::{Resources, confine};
use crate::interface::GridKind;
use crate::legalize::floats::strict_modes;
use crate::legalize::{Purpose, legalize};
use crate::lower::{Kept, Lowered, Outlining, lower};
use crate::stage::Stage;
use crate::syntax::OpFunction;
use crate::{Compiled, Kernel, Signature, Support, dialect};
use spirula_ops::{self as spirv, ExecutionMode};
use spirula_runtime::ir::{Encoding, Module, Op, OpDescriptor, Pass, Rewrite, Scalar};
use spirula_runtime::{Error, Target};
use std::any::TypeId;

/// What a device does to a kernel beyond compiling it for a target.
#[derive(Clone, Copy)]
pub struct Steps<'a> {
    /// They run in order, on the legalized module.
    pub passes: &'a [Pass],
    /// Whether it runs any instruction that its target has. If not, an op of a user's is always its body.
    pub takes_opcodes: bool,
}

impl Steps<'_> {
    pub(crate) const NONE: Self = Self { passes: &[], takes_opcodes: true };

    pub(crate) fn kept(self, target: &Target, purpose: Purpose) -> Kept {
        match self {
            _ if purpose == Purpose::Export || !self.passes.is_empty() => Kept::All(target.clone()),
            Steps { takes_opcodes: true, .. } => Kept::Instructions(target.clone()),
            _ => Kept::Nothing,
        }
    }

    /// In OpenCL a helper gets a buffer as a bare pointer, which couldn't be confined after the passes.
    pub(crate) fn outlining(self, target: &Target) -> Outlining {
        if crate::is_opencl(target) && !self.passes.is_empty() { Outlining::Plain } else { Outlining::Any }
    }

    fn needs_body(&self, op: &OpDescriptor) -> bool {
        op.expand.is_some() && (op.encoding == Encoding::None || !self.takes_opcodes)
    }
}

/// Runs the passes on a legalized kernel, and leaves it verified and with its needs declared.
///
/// An exported kernel keeps the ops that have no opcode, and declares what their bodies will need.
pub(crate) fn finish(
    Compiled { module, interface }: &mut Compiled,
    signature: &Signature,
    target: &Target,
    purpose: Purpose,
    steps: Steps<'_>,
) -> Result<(), Error> {
    settle(module, target)?;
    if let Some(last) = steps.passes.last() {
        let resources = Resources::of(module);
        for pass in steps.passes {
            pass.run(module).map_err(|error| pass.blame("failed", error))?;
            settle(module, target).map_err(|error| pass.blame("left invalid IR", error))?;
        }
        let deed = if steps.passes.len() == 1 { "left" } else { "or one before it left" };
        confine(module, &resources, interface, signature)
            .and_then(|()| settle(module, target))
            .map_err(|error| last.blame(&format!("{deed} code that could reach outside its memory"), error))?;
    }
    if module.all_ops().any(|op| steps.needs_body(module.descriptor(op))) {
        let mut expanded = module.clone();
        expanded.expand_bodies(|op| steps.needs_body(op))?;
        for mode in missing_float_modes(&expanded, target) {
            for module in [&mut *module, &mut expanded] {
                let entry = module.ops::<spirv::EntryPoint>().next().map(|entry| entry.function(module));
                let function = entry.and_then(|function| module.defined_by(function));
                function.into_iter().for_each(|function| module.add_execution_mode(function, mode));
            }
        }
        settle(&mut expanded, target)?;
        match (purpose, &mut module.header.requirements, expanded.header.requirements.clone()) {
            (Purpose::Export, Some(declared), Some(needed)) => declared.include(needed),
            _ => *module = expanded,
        }
    }
    // A back end would only say that it doesn't know them.
    if steps.passes.is_empty() { Ok(()) } else { module.to_words().map(drop) }
}

fn settle(module: &mut Module, target: &Target) -> Result<(), Error> {
    module.declare_needs(target)?;
    module.verify_for(target)
}

/// A body is strict even in a `fast_math` kernel, and may compute with floats of a width that the kernel doesn't.
fn missing_float_modes(module: &Module, target: &Target) -> Vec<ExecutionMode> {
    let has_floats = |&width: &u32| {
        let mut results = module.all_ops().filter_map(|op| module.result(op));
        results.any(|result| module.lane_scalar(module.type_of(result)) == Some(Scalar::Float(width)))
    };
    let is_missing = |mode: &ExecutionMode| module.ops::<spirv::SetExecutionMode>().all(|op| op.mode(module) != *mode);
    [32, 64].into_iter().filter(has_floats).flat_map(|width| strict_modes(width, target)).filter(is_missing).collect()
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
        lower(&stand_in, target, Kept::BodyOf(function), Outlining::Any)?;
    own.rewrite_all(|ir, op| if ir.kind(op) == dialect::Print::KIND { Rewrite::Erase } else { Rewrite::Keep })?;
    crate::passes::split_sizes(&mut own);
    if let Some(op) = own.all_ops().find(|&op| depends_on_launch(own.descriptor(op))) {
        let message = format!(
            "the body of `{name}` depends on the launch here, so the op can't stand for it; \
             pass ids and sizes as arguments, and keep barriers outside"
        );
        return Err(Error::kernel(message, own.source_location(op).expect("the user's call has a place")));
    }
    // The last function is the stand-in kernel, which is empty.
    let position = own.functions().count() - 2;
    signature.workgroup_size = [1; 3];
    legalize(&mut own, &messages, &tables, &signature, target, Purpose::Export, GridKind::Workgroups)?;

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

fn depends_on_launch(op: &OpDescriptor) -> bool {
    op.name.starts_with("spirula.")
        && op.eval.is_none()
        && !matches!(
            op.kind,
            dialect::Check::KIND
                | dialect::Stop::KIND
                | dialect::LookUp::KIND
                | dialect::ReadTable::KIND
                | dialect::ReadLocal::KIND
                | dialect::WriteLocal::KIND
        )
}
