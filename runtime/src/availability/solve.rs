//! Chooses the version, capabilities and extensions that meet a module's needs.

use super::cover::Cover;
use super::first_version_of;
use super::needs::{self, Demand, Purpose};
use super::{Availability, Capability, CapabilitySet, Extension, Requirements, Target, Version, one_of};
use crate::ir::Module;
use crate::{Error, Fault};

impl Module {
    /// Makes the module declare the fewest capabilities and extensions that its contents need on `target`.
    ///
    /// The version is the target's, or the last that has something which the module uses. Each entry point also gets
    /// the interface that this version asks for.
    ///
    /// If the target lacks something, the error names it, with the location of an op that needs it.
    pub fn declare_needs(&mut self, target: &Target) -> Result<(), Error> {
        self.declare_solution(self.solve(Some(target), None))
    }

    /// The same for a target that has everything. The version stays if one is declared, and is otherwise the first that
    /// makes the most extensions needless.
    pub fn infer_needs(&mut self) -> Result<(), Error> {
        self.declare_solution(self.solve(None, self.header.requirements.as_ref().map(|declared| declared.version)))
    }

    fn declare_solution(&mut self, (requirements, faults): (Requirements, Vec<Fault>)) -> Result<(), Error> {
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
        let mut demands = needs::collect(self, Purpose::Infer);
        // The lack of a need that has no alternative says the most.
        demands.sort_by_key(|demand| demand.availability.capabilities.len().max(1));
        let last =
            demands.iter().filter_map(|demand| demand.availability.max_version).fold(Version::LATEST, Version::min);
        let mut solver =
            Solver { target, version: version.unwrap_or(target.map_or(last, |it| it.version().min(last))) };

        let mut choices = Vec::new();
        let mut faults = Vec::new();
        demands.retain(|demand| match solver.choices(demand) {
            Ok(found) => {
                choices.extend(Some(found).filter(|found| !found.is_empty()));
                true
            }
            Err(lack) => {
                let needs = Some(CapabilitySet::from(demand.availability));
                faults.push(Fault { needs, ..demand.fault(self, &lack) });
                false
            }
        });
        let mut capabilities = solver.capabilities(choices);
        capabilities.sort_by_key(Capability::word);

        let implied = Target::new(Version::V1_0).with_all(&capabilities);
        let used = demands.iter().map(|demand| demand.availability);
        let used: Vec<_> = used.chain(implied.capabilities().map(|capability| capability.availability())).collect();
        if target.is_none() && version.is_none() {
            solver.version = used.iter().map(first_version).max().unwrap_or(Version::V1_0).min(last);
        }
        let mut extensions: Vec<_> = solver.extensions(&used).iter().map(|it| it.name().to_owned()).collect();
        extensions.extend(needs::extensions_of_imports(self));
        extensions.sort();
        extensions.dedup();
        (Requirements { version: solver.version, capabilities, extensions }, faults)
    }
}

fn first_version(availability: &Availability) -> Version {
    let by_extension = availability.extensions.iter().copied().map(first_version_of).min();
    availability.min_version.or(by_extension).unwrap_or(Version::V1_0)
}

struct Solver<'t> {
    target: Option<&'t Target>,
    version: Version,
}

impl Solver<'_> {
    /// The capabilities of which any one would meet `demand`, if it needs one. The error completes a sentence about it.
    fn choices(&self, demand: &Demand) -> Result<Vec<Capability>, String> {
        let wanted = demand.availability.capabilities;
        let is_offered = |&capability: &Capability| match (self.target, demand.memory) {
            (None, _) => true,
            (Some(target), None) => target.has(capability),
            (Some(target), Some(class)) => target.has_in(capability, class),
        };
        let mut offered: Vec<_> = wanted.iter().copied().filter(is_offered).collect();
        if offered.is_empty() && !wanted.is_empty() {
            let is_partial = self.target.is_some_and(|target| wanted.iter().any(|&it| target.has(it)));
            let memory = demand.memory.filter(|_| is_partial).map(|class| format!(" for `{class:?}` memory"));
            let names = one_of(wanted.iter().map(Capability::name));
            return Err(format!("needs the capability {names}{}, which the target lacks", memory.unwrap_or_default()));
        }
        if let Some(&first) = offered.first() {
            offered.retain(|capability| self.reaches(capability.availability()).is_ok());
            if let (true, Err(lack)) = (offered.is_empty(), self.reaches(first.availability())) {
                return Err(format!("needs the capability `{first:?}`, and that {lack}"));
            }
        }
        self.reaches(demand.availability)?;
        // No module declares an atom of the user's.
        Ok(if offered.iter().any(|capability| !capability.is_of_spirv()) { Vec::new() } else { offered })
    }

    /// Whether the version has something, or an extension can add it.
    fn reaches(&self, availability: Availability) -> Result<(), String> {
        let version = self.version;
        if availability.is_removed_in(version) {
            Err(format!("has been removed from SPIR-V {version}"))
        } else if availability.is_in(version) || !self.usable_extensions(availability).is_empty() {
            Ok(())
        } else {
            Err(format!("needs {}, which the target on SPIR-V {version} lacks", availability.version_or_extensions()))
        }
    }

    fn usable_extensions(&self, availability: Availability) -> Vec<Extension> {
        // An API still takes an extension that its version has absorbed, for a module of an earlier version.
        let is_absorbed = |target: &Target| target.api().is_some() && availability.is_in(target.version());
        let is_usable = |&extension: &Extension| {
            first_version_of(extension) <= self.version
                && self.target.is_none_or(|target| target.has_extension(extension) || is_absorbed(target))
        };
        let mut usable: Vec<_> = availability.extensions.iter().copied().filter(is_usable).collect();
        usable.sort_by_key(Extension::rank);
        usable
    }

    fn capabilities(&self, mut demands: Vec<Vec<Capability>>) -> Vec<Capability> {
        // A choice must not make a shader a kernel too, or the reverse, or bring in physical addresses.
        let forced: Vec<_> = demands.iter().filter(|choices| choices.len() == 1).map(|choices| choices[0]).collect();
        let kinds = [Capability::Shader, Capability::Kernel, Capability::Addresses];
        let foreign: Vec<_> = kinds.into_iter().filter(|&kind| !forced.iter().any(|&it| gives(it, kind))).collect();
        for choices in &mut demands {
            let is_native = |&choice: &Capability| !foreign.iter().any(|&kind| gives(choice, kind));
            if choices.iter().any(is_native) {
                choices.retain(is_native);
            }
        }
        // One that needs an extension counts for that too.
        let cost = |capability: Capability| 1 + u32::from(!capability.availability().is_in(self.version));
        Cover { demands: &demands, gives: &gives, cost: &cost }.cheapest()
    }

    fn extensions(&self, used: &[Availability]) -> Vec<Extension> {
        let beyond = used.iter().filter(|availability| !availability.is_in(self.version));
        let demands: Vec<_> = beyond.map(|&it| self.usable_extensions(it)).filter(|it| !it.is_empty()).collect();
        Cover { demands: &demands, gives: &|had, wanted| had == wanted, cost: &|_| 1 }.cheapest()
    }
}

fn gives(wide: Capability, narrow: Capability) -> bool {
    wide == narrow || wide.availability().capabilities.iter().any(|&implied| gives(implied, narrow))
}

/// All but the maximum version, which no set can state.
impl From<Availability> for CapabilitySet {
    fn from(availability: Availability) -> Self {
        let Availability { min_version, extensions, capabilities, next, .. } = availability;
        let reached = min_version.map(Self::from).into_iter().chain(extensions.iter().copied().map(Self::from));
        let enabled = capabilities.iter().copied().map(Self::from);
        let either = |any: Self, next: Self| any.or(&next);
        let parts = [reached.reduce(either), enabled.reduce(either), next.map(|&rest| rest.into())];
        parts.into_iter().flatten().fold(Self::ALWAYS, |all, part| all.and(&part))
    }
}
