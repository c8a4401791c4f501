//! Passes over the IR. Each keeps the meaning of any valid module, and all run on every kernel.

mod bounds;
mod convergence;
mod dead_code;
#[cfg(test)]
mod exhaustive;
pub(crate) mod flow;
mod fold;
mod gather_checks;
mod hoist_checks;
mod loops;
mod number_values;
mod panics;
mod races;
mod ranges;
mod relations;
mod remove_checks;
mod resolve_tags;
pub(crate) mod seq_cst;
mod sizes;
mod terms;
mod uniformity;
mod unroll;

use crate::{ParameterType, Signature, dialect};
use spirula_ops::{self as spirv, ExecutionMode};
use spirula_runtime::ir::{Module, Op, Pass, Value, traits};
use spirula_runtime::{Error, Target};

macro_rules! passes {
    ($($name:literal => $file:ident,)*) => {
        /// The passes that the `spirula` command offers.
        pub const ALL: &[Pass] = &[$(
            Pass::new($name, |module| {
                $file::run(module);
                Ok(())
            }),
        )*];
    };
}

passes! {
    "number-values" => number_values,
    "resolve-tags" => resolve_tags,
    "remove-dead-code" => dead_code,
    "remove-checks" => remove_checks,
    "hoist-checks" => hoist_checks,
    "gather-checks" => gather_checks,
    "unroll-loops" => unroll,
}

/// Refuses a lowered kernel with a barrier that not all reach, optimises it, and makes its panics safe near barriers.
/// Gives the bytes of workgroup memory that this adds.
pub(crate) fn prepare(
    module: &mut Module,
    signature: &Signature,
    target: &Target,
    optimises: bool,
) -> Result<u64, Error> {
    let [x, y, z] = signature.workgroup_size;
    let function = module.functions().last().expect("lowering gives one");
    // The passes find the size where any module states it. Legalizing states it in the way of its target.
    let function = function.result(module);
    let body = module.body();
    let size = spirv::SetExecutionMode::build(&mut module.at_end(body), function, ExecutionMode::LocalSize(x, y, z));
    let shared = workgroup_parameters(signature);

    let broadcast_bytes = convergence::ensure(module, &shared)?;
    if optimises {
        optimise(module);
    } else {
        sizes::split_plainly(module, 32);
    }
    let added = panics::contain(module, signature, &shared, broadcast_bytes, target);
    if optimises && added.is_some() {
        number_values::run(module);
        remove_checks::run(module);
        tidy(module);
    }
    if optimises {
        gather_checks::run(module);
    }
    module.erase(size.op);
    Ok(broadcast_bytes + added.unwrap_or(0))
}

/// The indices of the parameters that are workgroup memory.
fn workgroup_parameters(signature: &Signature) -> Vec<u32> {
    let parameters = (0..).zip(signature.parameters);
    parameters.filter(|(_, it)| matches!(it.ty, ParameterType::Workgroup { .. })).map(|(index, _)| index).collect()
}

fn optimise(module: &mut Module) {
    let has = |module: &Module, kind| module.all_ops().any(|op| module.kind(op) == kind);
    number_values::run(module);
    resolve_tags::run(module);
    split_sizes(module);
    remove_checks::run(module);
    tidy(module);
    if has(module, spirv::LoopMerge::KIND) {
        let before = module.op_count();
        hoist_checks::run(module);
        if module.op_count() > before {
            dead_code::run(module);
        }
        unroll::run(module);
        if module.op_count() > before {
            remove_checks::run(module);
            tidy(module);
        }
    }
}

/// Leaves no integer of the type that lowering gives `usize`.
pub(crate) fn split_sizes(module: &mut Module) {
    dead_code::run(module);
    if sizes::has_sizes(module) {
        sizes::version_loops(module, 32);
        sizes::split(module, 32);
        tidy(module);
    }
}

fn tidy(module: &mut Module) {
    number_values::run(module);
    dead_code::run(module);
}

/// The size that every entry point's workgroup has, if the module says so.
fn workgroup_size(module: &Module) -> Option<[u32; 3]> {
    let globals = || module.ops_in(module.body());
    let modes = globals().filter_map(|op| module.op_as::<spirv::SetExecutionMode>(op)).map(|op| op.mode(module));
    let mut sizes =
        modes.filter_map(|it| if let ExecutionMode::LocalSize(x, y, z) = it { Some([x, y, z]) } else { None });
    let is_alone = globals().filter(|&op| module.kind(op) == spirv::EntryPoint::KIND).count() <= 1;
    sizes.next().filter(|_| is_alone)
}

fn has_blocks(module: &Module, op: Op) -> bool {
    !module.descriptor(op).regions.is_empty()
}

/// Whether `op` gives the same numbers wherever it stands, and says nothing else.
fn is_movable(module: &Module, op: Op) -> bool {
    let is_plain =
        |result| module.lane_scalar(module.type_of(result)).is_some() && module.decorations(result).next().is_none();
    module.descriptor(op).has(traits::Pure)
        && module.results(op).len() == 1
        && module.results(op).all(is_plain)
        && !has_blocks(module, op)
}

fn is_check(module: &Module, op: Op) -> bool {
    module.kind(op) == dialect::Check::KIND
}

/// Values that are to take the places of others.
struct Replacements(Vec<Option<Value>>);

impl Replacements {
    fn new(module: &Module) -> Self {
        Self(vec![None; module.value_count()])
    }

    /// `old` must be as old as this table.
    fn insert(&mut self, old: Value, new: Value) {
        self.0[old.index()] = Some(new);
    }

    fn latest(&self, mut value: Value) -> Value {
        while let Some(&Some(next)) = self.0.get(value.index()) {
            value = next;
        }
        value
    }

    fn apply(&self, module: &mut Module) {
        module.map_uses(|value| self.latest(value));
    }
}
