//! Refuses a barrier, or an op of a whole subgroup, that only some invocations may reach.

use super::flow::Flow;
use super::uniformity::{Group, Uniformity};
use spirula_runtime::Error;
use spirula_runtime::ir::Module;

pub fn check(module: &Module, shared: &[u32]) -> Result<(), Error> {
    for group in [Group::Workgroup, Group::Subgroup] {
        let mut collective = module.all_ops().filter(|&op| Group::needed_by(module, op) == Some(group)).peekable();
        if collective.peek().is_none() {
            continue;
        }
        let flow = Flow::new(module);
        let uniformity = Uniformity::new(module, &flow, group, shared);
        let divergence = |op| uniformity.divergence(flow.place_of(module, op)?);
        let Some((location, divergence)) = collective.find_map(|op| module.source_location(op).zip(divergence(op)))
        else {
            continue;
        };
        let (whom, what) = match group {
            Group::Workgroup => ("workgroup", "barrier"),
            Group::Subgroup => ("subgroup", "operation"),
        };
        let reason = match module.source_location(divergence.cause) {
            Some(condition) => format!(
                "the condition at {condition} may differ between them. Move the {what} out of that branch or loop, \
                 and make no invocation return before it"
            ),
            None => "those without an element of an `#[each]` or `#[chunks]` parameter don't run. Take a slice".into(),
        };
        let message = format!("every invocation of the {whom} must reach this {what}, but {reason}");
        return Err(Error::kernel(message, location));
    }
    Ok(())
}
