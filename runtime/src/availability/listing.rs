//! A module's needs as a list for people and tools.

use super::needs::{self, Purpose};
use super::{Availability, Capability, CapabilitySet, Version, one_of};
use crate::SourceLocation;
use crate::ir::Module;
use std::fmt;

/// One thing that a module asks of a target. It prints as a sentence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Need {
    /// The first op, type or case in the module that asks for it.
    pub what: String,
    /// Where that came from, if it is known.
    pub location: Option<SourceLocation>,
    /// The targets that have it.
    pub availability: Availability,
}

impl Need {
    /// What a target must satisfy, apart from any maximum version.
    pub fn set(&self) -> CapabilitySet {
        self.availability.into()
    }
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let availability = self.availability;
        let clauses = [
            Some(one_of(availability.capabilities.iter().map(Capability::name))).filter(|names| !names.is_empty()),
            (!availability.is_in(Version::V1_0)).then(|| availability.version_or_extensions()),
            availability.max_version.map(|last| format!("at most SPIR-V {last}")),
        ];
        write!(f, "{} needs {}", self.what, clauses.into_iter().flatten().collect::<Vec<_>>().join(", and "))
    }
}

impl Module {
    /// All that its contents ask of a target, whatever it declares. A target must meet each one.
    pub fn needs(&self) -> Vec<Need> {
        let demands = needs::collect(self, Purpose::Infer).into_iter();
        let asks =
            |it: &Availability| !it.capabilities.is_empty() || !it.is_in(Version::V1_0) || it.max_version.is_some();
        let need = |demand: needs::Demand| Need {
            location: demand.by.and_then(|op| self.source_location(op)),
            what: demand.what,
            availability: demand.availability,
        };
        demands.filter(|demand| asks(&demand.availability)).map(need).collect()
    }
}
