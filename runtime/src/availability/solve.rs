//! Chooses the version, capabilities and extensions that meet a module's needs.

use super::needs::{self, Need, Purpose};
use super::{Availability, Capability, Requirements, Target, Version, one_of};
use crate::ir::Module;
use crate::verify::first_version_of;
use crate::{Error, Fault};

impl Module {
    /// Makes the module declare the version of `target`, and the capabilities and extensions that its contents need
    /// there. Each entry point also gets the interface that this version asks for.
    ///
    /// If the target lacks something, the error names it, with the location of an op that needs it.
    pub fn declare_needs(&mut self, target: &Target) -> Result<(), Error> {
        self.declare(Some(target))
    }

    /// With no target, the version is the lowest that has everything.
    pub(crate) fn declare(&mut self, target: Option<&Target>) -> Result<(), Error> {
        let (requirements, faults) = self.solve(target, target.map(Target::version));
        if let Some(first) = faults.into_iter().next() {
            return Err(Error::Unsupported(first));
        }
        self.list_interfaces(requirements.version);
        self.header.requirements = Some(requirements);
        Ok(())
    }

    /// What the module would declare if it could have any capability, and the needs that even so are not met.
    pub(crate) fn infer_requirements(&self, version: Option<Version>) -> (Requirements, Vec<Fault>) {
        self.solve(None, version)
    }

    fn solve(&self, target: Option<&Target>, version: Option<Version>) -> (Requirements, Vec<Fault>) {
        let mut needs = needs::collect(self, Purpose::Infer);
        // A need with alternatives is often met by what the others have brought in.
        needs.sort_by_key(|need| need.availability.capabilities.len().max(1));
        let version = version.unwrap_or_else(|| lowest_version(&needs));
        let mut choice = Choice { target, declared: Target::new(version), capabilities: Vec::new() };
        let unmet = needs.iter().filter_map(|need| Some(need.fault(self, &choice.meet(need.availability).err()?)));
        let faults = unmet.collect();
        (choice.requirements(), faults)
    }
}

fn lowest_version(needs: &[Need]) -> Version {
    let own = |availability: Availability| {
        availability.min_version.or_else(|| availability.extensions.first().copied().map(first_version_of))
    };
    let with_capability = |need: &Need| {
        let capability = need.availability.capabilities.first().map(|capability| capability.availability());
        own(need.availability).max(capability.and_then(own))
    };
    let wanted = needs.iter().filter_map(with_capability).max().unwrap_or(Version::V1_0);
    needs.iter().filter_map(|need| need.availability.max_version).fold(wanted, Version::min)
}

struct Choice<'t> {
    target: Option<&'t Target>,
    declared: Target,
    capabilities: Vec<Capability>,
}

impl Choice<'_> {
    /// The error completes a sentence about what has this availability.
    fn meet(&mut self, availability: Availability) -> Result<(), String> {
        let options = availability.capabilities;
        if !options.is_empty() && !options.iter().any(|&capability| self.declared.has(capability)) {
            let offered = options.iter().copied().filter(|&option| self.target.is_none_or(|target| target.has(option)));
            let offered = offered.min_by_key(|&option| self.changes_kind(option));
            let names = || one_of(options.iter().map(Capability::name));
            let capability =
                offered.ok_or_else(|| format!("needs the capability {}, which the target lacks", names()))?;
            self.meet_version(capability.availability())
                .map_err(|lack| format!("needs the capability `{capability:?}`, and that {lack}"))?;
            self.declared = self.declared.clone().with(capability).with_version(self.declared.version());
            self.capabilities.push(capability);
        }
        self.meet_version(availability)
    }

    /// Whether `capability` would make a shader a kernel too, or the reverse, or bring in physical addresses.
    fn changes_kind(&self, capability: Capability) -> bool {
        let implied = Target::new(self.declared.version()).with(capability);
        let kinds = [Capability::Shader, Capability::Kernel, Capability::Addresses];
        kinds.into_iter().any(|kind| implied.has(kind) && !self.declared.has(kind))
    }

    fn meet_version(&mut self, availability: Availability) -> Result<(), String> {
        let version = self.declared.version();
        if availability.is_removed_in(version) {
            return Err(format!("has been removed from SPIR-V {version}"));
        }
        if self.declared.has_version_or_extension(availability) {
            return Ok(());
        }
        let mut extensions = availability.extensions.iter().copied();
        let Some(extension) = extensions.find(|&option| self.target.is_none_or(|target| target.has_extension(option)))
        else {
            let options = availability.version_or_extensions();
            return Err(format!("needs {options}, which the target on SPIR-V {version} lacks"));
        };
        self.declared = self.declared.clone().with_extension(extension).with_version(version);
        Ok(())
    }

    fn requirements(self) -> Requirements {
        let version = self.declared.version();
        let implies = |wide: Capability, narrow| wide != narrow && Target::new(version).with(wide).has(narrow);
        let mut capabilities = self.capabilities.clone();
        capabilities.retain(|&narrow| !self.capabilities.iter().any(|&wide| implies(wide, narrow)));
        capabilities.sort_by_key(Capability::word);
        let extensions = self.declared.extensions().map(|extension| extension.name().to_owned()).collect();
        Requirements { version, capabilities, extensions }
    }
}
