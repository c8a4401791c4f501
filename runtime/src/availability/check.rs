//! Holds a module's needs against what it declares.

use super::needs::{self, Demand, Purpose};
use super::{Requirements, Target, one_of};
use crate::Fault;
use crate::ir::{Capability, Module};

impl Module {
    /// One fault for each thing that is needed and not declared, at the first op that needs it.
    pub(crate) fn undeclared_needs(&self, requirements: &Requirements) -> Vec<Fault> {
        let needs = needs::collect(self, Purpose::Check);
        let declared = declared_target(requirements, &needs);
        // No module declares an atom of the user's.
        let is_enabled = |&option: &Capability| declared.has(option) || !option.is_of_spirv();
        let mut faults = Vec::new();
        for need in needs {
            let options = need.availability.capabilities;
            let lack = if options.is_empty() || options.iter().any(is_enabled) {
                declared.check_version(need.availability).err()
            } else {
                Some(format!(
                    "needs the capability {}, which is not declared",
                    one_of(options.iter().map(Capability::name))
                ))
            };
            faults.extend(lack.map(|lack| need.fault(self, &lack)));
        }
        faults
    }

    /// What `requirements` give this module.
    pub(crate) fn target_of(&self, requirements: &Requirements) -> Target {
        declared_target(requirements, &needs::collect(self, Purpose::Infer))
    }
}

/// A module may name any number of extensions, so it has only those unlisted ones that something in it asks for.
fn declared_target(requirements: &Requirements, needs: &[Demand]) -> Target {
    let asked = needs.iter().flat_map(|need| need.availability.extensions).copied();
    let unlisted = asked.filter(|extension| extension.declaration().is_some());
    let declared = unlisted.filter(|extension| requirements.extensions.iter().any(|name| name == extension.name()));
    declared.fold(Target::declared_by(requirements), Target::with_extension)
}
