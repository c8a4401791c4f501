//! Holds a module's needs against what it declares.

use super::needs::{self, Purpose};
use super::{Requirements, Target, one_of};
use crate::Fault;
use crate::ir::{Capability, Module};

impl Module {
    /// One fault for each thing that is needed and not declared, at the first op that needs it.
    pub(crate) fn undeclared_needs(&self, requirements: &Requirements) -> Vec<Fault> {
        let declared = Target::declared_by(requirements);
        // No module declares an atom of the user's.
        let is_enabled = |&option: &Capability| declared.has(option) || option.declaration().is_some();
        let mut faults = Vec::new();
        for need in needs::collect(self, Purpose::Check) {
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
}
