//! Checks a module: each op and type against its declaration, then the whole against the rules of SPIR-V and of a
//! client API. A file holds each group of rules, as methods of [`Verifier`].

mod calls;
mod constructs;
mod contents;
mod declared;
mod decorations;
mod encodings;
mod entry_points;
mod extended;
mod graphs;
mod image_processing;
mod modes;
mod nesting;
mod opencl;
mod origins;
mod pointers;
mod reconvergence;
mod requirements;
mod scopes;
mod stages;
mod structure;
mod types;
mod untyped;
mod values;
mod variables;
mod vulkan_built_ins;
mod vulkan_heaps;
mod vulkan_images;
mod vulkan_layout;
mod vulkan_locations;
mod vulkan_meshes;
mod vulkan_offsets;
mod vulkan_operations;
mod vulkan_resources;
mod workgroup_size;

use crate::analysis::inspect::Variable;
use crate::availability::ClientApi;
use crate::builtin::{EntryPoint, GroupedDecoration};
use crate::ir::{Capability, Declaration, Module, Op, Operand, Requirements, Target, Version};
use crate::{Error, Fault};
use calls::CallGraph;
use contents::Contents;
use extended::Described;
use hashbrown::HashSet;
use modes::Modes;
use origins::Origin;
use std::fmt::Display;
use types::UsedType;
use vulkan_layout::LaidOut;
use vulkan_locations::Footprint;

impl Module {
    /// Checks the module against the rules of SPIR-V. The error lists every fault, each with its op and the rule that
    /// it breaks.
    ///
    /// A module that declares no requirements is checked with those that it would be written with.
    pub fn verify(&self) -> Result<(), Error> {
        verify(self, None)
    }

    /// Does [`verify`](Self::verify), and checks the version of `target` and the rules of its client API.
    ///
    /// A module may declare a capability that the API leaves optional, whether or not `target` has it.
    /// [`declare_needs`](Self::declare_needs) holds a module to the capabilities of a target.
    pub fn verify_for(&self, target: &Target) -> Result<(), Error> {
        verify(self, Some(target))
    }

    /// Checks only the rules in the declaration of `op`, which don't depend on the rest of the module.
    pub fn verify_op(&self, op: Op) -> Result<(), Error> {
        outcome(self.broken_rules(op).into_iter().map(|rule| self.fault(op, rule)).collect())
    }
}

fn outcome(faults: Vec<Fault>) -> Result<(), Error> {
    if faults.is_empty() { Ok(()) } else { Err(Error::Invalid(faults)) }
}

struct Verifier<'m> {
    module: &'m Module,
    target: Option<&'m Target>,
    /// The module's requirements, with the capabilities that those imply.
    enabled: Target,
    has_unmet_needs: bool,
    contents: Contents,
    /// For each type. Empty unless the target is Vulkan.
    footprints: Vec<Footprint>,
    /// For each op, whether it breaks its own declaration. Other rules pass over it, so one mistake is one fault.
    is_broken: Vec<bool>,
    /// For each op, whether the walk through the functions has passed it.
    is_above: Vec<bool>,
    /// For each value so far that is a pointer.
    origins: Vec<Origin>,
    /// The types so far that Vulkan wants an explicit layout of.
    laid_out: Vec<LaidOut>,
    described: Described,
    /// The decorations that a binary had in groups. A group may go on anything, and more than once.
    grouped: HashSet<&'m [Operand]>,
    faults: Vec<Fault>,
}

fn verify(module: &Module, target: Option<&Target>) -> Result<(), Error> {
    if let Some(standard) = module.with_standard_ops() {
        let standard = standard.map_err(Error::Invalid)?;
        outcome(module.header.requirements.iter().flat_map(|declared| module.undeclared_needs(declared)).collect())?;
        return verify(&standard, target);
    }
    let (requirements, faults) = match &module.header.requirements {
        Some(declared) => (declared.clone(), module.undeclared_needs(declared)),
        None => module.infer_requirements(target.filter(|target| target.api().is_some()).map(Target::version)),
    };
    let mut verifier = Verifier {
        module,
        target,
        enabled: Target::declared_by(&requirements),
        has_unmet_needs: !faults.is_empty(),
        contents: Contents::new(module),
        footprints: Vec::new(),
        is_broken: vec![false; module.op_count()],
        is_above: vec![false; module.op_count()],
        origins: vec![Origin::default(); module.value_count()],
        laid_out: Vec::new(),
        described: Described::default(),
        grouped: module
            .ops_in(module.body())
            .filter(|&op| module.kind(op) == GroupedDecoration::KIND)
            .map(|op| module.operands(op))
            .collect(),
        faults,
    };
    verifier.run(&requirements);
    outcome(verifier.faults)
}

impl Verifier<'_> {
    fn run(&mut self, requirements: &Requirements) {
        let module = self.module;
        self.requirements(requirements);
        self.declarations();
        for op in module.ops_in(module.body()) {
            self.op(op);
            self.global_structure(op);
            self.body(op);
        }
        let sound = module.ops_in(module.body()).filter(|op| !self.is_broken[op.index()]);
        let entries: Vec<EntryPoint> = sound.filter_map(|op| module.op_as(op)).collect();
        let calls = CallGraph::new(module);
        let modes = Modes::new(module);
        if self.is_vulkan() {
            self.footprints = Footprint::of_each_type(module, &self.contents);
            self.recursion(&calls, &entries);
            self.layouts();
            self.meshes(&calls, &modes, &entries);
        }
        self.functions(&calls, &entries);
        self.entry_points(&calls, &modes, &entries);
        self.reflected_kernels(&entries);
        self.graphs();
        self.execution_modes(&modes, &entries);
        self.maximal_reconvergence(&calls, &modes, &entries);
        self.stages(&calls, &modes, &entries);
    }

    /// Checks the types and the interned constants.
    fn declarations(&mut self) {
        let module = self.module;
        let mut types = Vec::new();
        let order = module.declarations();
        for op in module.early_users(&order) {
            self.fault(op, "it uses a value that can't be written before it");
        }
        for needed in order {
            match needed.declaration {
                Declaration::Type(ty) => {
                    let used = UsedType { ty, by: needed.by };
                    match module.type_descriptor(ty).verify.and_then(|verify| verify(module, ty).err()) {
                        Some(rule) => self.type_fault(used, rule),
                        None => types.push(used),
                    }
                }
                Declaration::Op(op) if module.is_interned(op) => {
                    let first = self.faults.len();
                    self.op(op);
                    self.global_structure(op);
                    // It stands nowhere, so its faults go where it is first used.
                    self.faults[first..]
                        .iter_mut()
                        .for_each(|fault| fault.location = module.source_location(needed.by));
                }
                Declaration::Op(_) => {}
            }
        }
        self.types(&types);
    }

    fn body(&mut self, owner: Op) {
        let module = self.module;
        for block in module.blocks_within(owner) {
            self.block_decorations(owner, block);
            self.trace_arguments(owner, block);
            module.ops_in(block).for_each(|op| self.op(op));
        }
        self.block_arguments(owner);
        self.body_structure(owner);
    }

    fn op(&mut self, op: Op) {
        let module = self.module;
        module.results(op).for_each(|result| self.value_decorations(op, result));
        let broken = module.broken_rules(op);
        self.is_broken[op.index()] = !broken.is_empty();
        if !broken.is_empty() {
            return broken.into_iter().for_each(|rule| self.fault(op, rule));
        }
        self.values(op);
        self.trace(op);
        self.pointers(op);
        self.untyped(op);
        self.scopes(op);
        self.encoded_floats(op);
        self.image_processing(op);
        self.extended(op);
        if let Some(variable) = Variable::of(module, op) {
            self.variable(variable);
        }
        if self.is_vulkan() {
            self.vulkan_op(op);
        } else if self.is_opencl() {
            self.opencl_op(op);
        }
    }

    /// The message ends with the name of the function or global that `op` is or is in.
    fn fault(&mut self, op: Op, rule: impl Display) {
        let module = self.module;
        let outermost = module.ancestors(op).last().unwrap_or(op);
        let mut fault = module.fault(op, rule);
        if let Some(name) = module.result(outermost).and_then(|result| module.names(result).next()) {
            fault.message.push_str(&format!(" (in `{}`)", name.escape_debug()));
        }
        self.faults.push(fault);
    }

    fn type_fault(&mut self, UsedType { ty, by }: UsedType, rule: impl Display) {
        let message = format!("`{}`: {rule}", self.module.display_type(ty));
        self.faults.push(Fault { message, ..self.module.fault(by, "") });
    }

    fn has(&self, capability: Capability) -> bool {
        self.enabled.has(capability)
    }

    fn version(&self) -> Version {
        self.enabled.version()
    }

    fn is_opencl(&self) -> bool {
        self.target.and_then(Target::api) == Some(ClientApi::OpenCl)
    }

    fn is_vulkan(&self) -> bool {
        self.is_vulkan_from(Version::V1_0)
    }

    /// Whether the target is a Vulkan that takes this version of SPIR-V.
    fn is_vulkan_from(&self, version: Version) -> bool {
        self.target.is_some_and(|target| target.api() == Some(ClientApi::Vulkan) && target.version() >= version)
    }
}
