//! Collects what the contents of a module ask of a target.

use super::{members, of_interface};
use crate::Fault;
use crate::analysis::pointers::{each_variable_pointer, logical_class};
use crate::analysis::{inspect::Variable, opcode, scopes::Scopes};
use crate::builtin::BuiltIn;
use crate::builtin::types::{CooperativeMatrix, Pointer};
use crate::builtin::{
    ConditionalEntryPointINTEL, Decoration, EntryPoint, ExtInstImport, MemoryModel, Scope, StorageClass, layout,
};
use crate::ir::*;
use hashbrown::HashSet;
use std::cell::OnceCell;

/// One thing that a module asks for, and the first thing in it that asks.
pub(super) struct Demand {
    pub availability: Availability,
    pub what: String,
    pub by: Option<Op>,
    /// The memory that it works on, if it is an atomic op.
    pub memory: Option<StorageClass>,
}

impl Demand {
    /// `lack` completes a sentence about `what`.
    pub fn fault(&self, module: &Module, lack: &str) -> Fault {
        Fault::new(format!("{} {lack}", self.what), self.by.and_then(|op| module.source_location(op)))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// To choose what to declare: all that the grammar asks for.
    Infer,
    /// To check what a module declares: less, where compilers and validators agree to ask for less.
    Check,
}

struct Collector<'m> {
    module: &'m Module,
    purpose: Purpose,
    /// Empty unless checking.
    declared_extensions: HashSet<&'m str>,
    seen: HashSet<(Availability, Option<u32>)>,
    needs: Vec<Demand>,
    by: Option<Op>,
    spelling: layout::Spelling,
    reached_members: OnceCell<HashSet<Subject>>,
}

pub(super) fn collect(module: &Module, purpose: Purpose) -> Vec<Demand> {
    let declared = module.header.requirements.iter().filter(|_| matches!(purpose, Purpose::Check));
    let declared_extensions = declared.flat_map(|declared| &declared.extensions).map(String::as_str).collect();
    let mut collector = Collector {
        module,
        purpose,
        declared_extensions,
        seen: HashSet::new(),
        needs: Vec::new(),
        by: None,
        spelling: layout::Spelling::of(module),
        reached_members: OnceCell::new(),
    };
    collector.header();
    // Functions come first, because their ops have source locations to report.
    for owner in module.ops_in(module.body()) {
        for (position, block) in module.blocks_within(owner).into_iter().enumerate() {
            module.ops_in(block).for_each(|op| collector.op(op, op));
            collector.decorations(block.into());
            for &argument in module.arguments(block) {
                collector.computed(argument);
                if let Some(class) = logical_class(module, module.type_of(argument)).filter(|_| position > 0) {
                    collector.variable_pointer(class);
                }
                collector.decorations(argument.into());
            }
        }
    }
    for needed in module.declarations() {
        match needed.declaration {
            Declaration::Type(ty) => collector.ty(ty, needed.by),
            Declaration::Op(op) => collector.op(op, needed.by),
        }
    }
    module.ops_in(module.body()).for_each(|op| collector.op(op, op));
    let of_interface = if collector.is_checking() { Vec::new() } else { of_interface::needs(module) };
    for of_interface::Need { availability, what, by } in of_interface {
        collector.by = Some(by);
        collector.add(availability, || what.to_owned());
    }
    let mut needs = collector.needs;
    if let Some(Ok(standard)) = module.with_standard_ops() {
        let is_new = |need: &Demand| !collector.seen.contains(&(need.availability, need.memory.map(|it| it.word())));
        needs.extend(collect(&standard, purpose).into_iter().filter(is_new));
    }
    needs
}

/// Some extensions are no more than an instruction set of their own name, so the grammar doesn't list them.
pub(super) fn extensions_of_imports(module: &Module) -> impl Iterator<Item = String> {
    let ops = module.declarations().into_iter().filter_map(|needed| match needed.declaration {
        Declaration::Op(op) => Some(op),
        Declaration::Type(_) => None,
    });
    let imports = ops.chain(module.ops_in(module.body())).filter_map(|op| module.op_as::<ExtInstImport>(op));
    imports.map(|import| import.name(module)).filter(|name| name.starts_with("SPV_"))
}

impl Collector<'_> {
    fn add(&mut self, availability: Availability, what: impl Fn() -> String) {
        self.add_in(None, availability, what);
    }

    fn add_in(&mut self, memory: Option<StorageClass>, availability: Availability, what: impl Fn() -> String) {
        if availability == Availability::ALWAYS {
            return;
        }
        for availability in availability.clauses() {
            if self.seen.insert((availability, memory.map(|class| class.word()))) {
                self.needs.push(Demand { availability, what: what(), by: self.by, memory });
            }
        }
    }

    fn is_checking(&self) -> bool {
        matches!(self.purpose, Purpose::Check)
    }

    /// These stand for features of Vulkan, and the verifier asks for them among its rules.
    fn is_left_to_api(&self, availability: Availability) -> bool {
        let features = [
            Capability::StorageImageReadWithoutFormat,
            Capability::StorageImageWriteWithoutFormat,
            Capability::Int64ImageEXT,
        ];
        self.is_checking() && matches!(availability.capabilities, [only] if features.contains(only))
    }

    fn declares(&self, extension: &str) -> bool {
        self.declared_extensions.contains(extension)
    }

    fn header(&mut self) {
        let Header { addressing_model, memory_model, .. } = &self.module.header;
        self.add(addressing_model.availability(), || format!("the addressing model `{addressing_model:?}`"));
        self.add(memory_model.availability(), || format!("the memory model `{memory_model:?}`"));
        if !self
            .module
            .ops_in(self.module.body())
            .any(|op| matches!(self.module.kind(op), EntryPoint::KIND | ConditionalEntryPointINTEL::KIND))
        {
            self.add(Availability::any_of(&[Capability::Linkage, Capability::GraphARM]), || {
                "a module with no entry point".to_owned()
            });
        }
    }

    fn op(&mut self, op: Op, by: Op) {
        let module = self.module;
        let descriptor = self.module.descriptor(op);
        self.by = Some(by);
        let own = descriptor.needs.map(|needs| needs(module, op)).unwrap_or_default();
        // What an op needs for its types says more than its list of all that could enable it.
        for availability in own {
            if self.is_left_to_api(availability) {
                continue;
            }
            let pointer =
                module.operand_values(op).next().and_then(|first| module.type_as::<Pointer>(module.type_of(first)));
            let memory = pointer.filter(|_| !self.is_checking()).map(|pointer| pointer.storage_class);
            self.add_in(memory, availability, || format!("`{}`", descriptor.name));
        }
        self.add(self.availability_of(op), || format!("`{}`", descriptor.name));
        if let Some(availability) = descriptor.spec_operation_needs().filter(|_| module.is_spec_operation(op)) {
            self.add(availability, || format!("`{}` outside a function", descriptor.name));
        }
        each_variable_pointer(module, op, |class| self.variable_pointer(class));
        if module.header.memory_model == MemoryModel::Vulkan && Scopes::of(module, op).memory == Some(Scope::Device) {
            let what = || format!("`{}` with the scope `Device`", descriptor.name);
            self.add(Availability::any_of(&[Capability::VulkanMemoryModelDeviceScope]), what);
        }
        let kinds = descriptor.arguments.iter().map(|argument| &argument.kind);
        // Most ops have nothing but values.
        let values = kinds.clone().take_while(|kind| matches!(kind, Kind::Value(_))).count();
        if let Some(rest @ [_, ..]) = module.operands(op).get(values..) {
            self.cases(kinds.skip(values), rest);
        }
        for result in module.results(op) {
            self.decorations(result.into());
            if by == op && module.location(op).is_some() {
                self.type_itself(module.type_of(result));
            }
        }
        if !self.is_checking() && !descriptor.has(traits::NarrowStorage) {
            module.results(op).chain(module.operand_values(op)).for_each(|value| self.computed(value));
        }
    }

    fn availability_of(&self, op: Op) -> Availability {
        let declared = self.module.descriptor(op).availability;
        let is_extended = |capability: &Capability| !capability.availability().extensions.is_empty();
        match opcode::of(self.module, op) {
            _ if declared.capabilities.is_empty() || self.module.descriptor(op).standard.is_some() => declared,
            opcode::TERMINATE_INVOCATION => declared,
            // The grammar doesn't repeat on every op the extension that stands in for its version.
            _ if !(self.is_checking()
                || declared.extensions.is_empty() && declared.capabilities.iter().all(is_extended)) =>
            {
                declared
            }
            opcode::FIRST_AMD_GROUP..=opcode::LAST_AMD_GROUP if self.declares("SPV_AMD_shader_ballot") => {
                Availability::ALWAYS
            }
            // The capability answers for the version and the extension.
            _ => Availability { max_version: declared.max_version, ..Availability::any_of(declared.capabilities) },
        }
    }

    fn variable_pointer(&mut self, class: StorageClass) {
        let capability: &'static [_] = match class {
            StorageClass::StorageBuffer => &[Capability::VariablePointersStorageBuffer],
            StorageClass::Workgroup => &[Capability::VariablePointers],
            _ => return,
        };
        let user = self.by.map_or("", |op| self.module.descriptor(op).name);
        self.add(Availability::any_of(capability), || format!("`{user}`: a variable pointer into `{class:?}` memory"));
    }

    /// A storage capability lets a narrow number be loaded, stored and resized. Anything else needs the full one.
    /// The verifier has a finer rule for a module that declares its capabilities.
    fn computed(&mut self, value: Value) {
        let ty = self.module.type_of(value);
        let ty = self.module.type_as::<CooperativeMatrix>(ty).map_or(ty, |matrix| matrix.element);
        let (capability, name): (&'static [_], _) = match self.module.lane_scalar(ty) {
            _ if self.is_checking() => return,
            Some(Scalar::Int(8)) => (&[Capability::Int8], "8-bit integers"),
            Some(Scalar::Int(16)) => (&[Capability::Int16], "16-bit integers"),
            Some(Scalar::Float(16)) => (&[Capability::Float16], "16-bit floats"),
            _ => return,
        };
        self.add(Availability::any_of(capability), || format!("computing with {name}"));
    }

    fn ty(&mut self, ty: Type, by: Op) {
        self.by = Some(by);
        self.type_itself(ty);
        self.module.subjects_of_type(ty).for_each(|subject| self.decorations(subject));
    }

    fn type_itself(&mut self, ty: Type) {
        let module = self.module;
        let descriptor = self.module.type_descriptor(ty);
        let is_waived = match module.scalar(ty) {
            Some(Scalar::Float(16)) => {
                self.declares("SPV_AMD_gpu_shader_half_float") || self.declares("SPV_AMD_gpu_shader_half_float_fetch")
            }
            // The verifier looks at variables instead, and lets the full capability stand in for that of storage.
            _ => self.is_checking() && module.pointee(ty).is_some(),
        };
        let own = descriptor.needs.filter(|_| !is_waived).map(|needs| needs(module, ty)).unwrap_or_default();
        for availability in [descriptor.availability].into_iter().chain(own) {
            if self.is_left_to_api(availability) {
                continue;
            }
            self.add(availability, || match module.scalar(ty) {
                Some(Scalar::Int(width)) => format!("an integer of {width} bits"),
                Some(Scalar::Float(width)) => format!("a float of {width} bits"),
                _ if let Some(Pointer { storage_class, .. }) = module.type_as(ty) => {
                    format!("a pointer to narrow numbers in `{storage_class:?}` memory")
                }
                _ => format!("the type `{}`", descriptor.name),
            });
        }
        self.cases(descriptor.fields.iter().map(|field| &field.kind), module.type_operands(ty));
    }

    fn decorations(&mut self, subject: Subject) {
        for decoration in &self.module.annotations(subject).decorations {
            let instruction = self.spelling.decorating(subject, decoration);
            self.add(instruction.availability, || format!("`{}`", instruction.name));
            if !self.is_checking() && self.is_own_and_read_only(subject, decoration) {
                self.add(Availability::since(Version::V1_4), || {
                    "`NonWritable` on an invocation's own variable".to_owned()
                });
            }
            if !self.is_unused_distance(subject, decoration) {
                self.cases([&<Decoration as Attribute>::KIND], decoration);
            }
        }
    }

    fn is_own_and_read_only(&self, subject: Subject, decoration: &[Operand]) -> bool {
        let Subject::Value(value) = subject else { return false };
        let class = || Variable::behind(self.module, value).map(|variable| variable.class);
        decoration == [Operand::Word(Decoration::NonWritable.word())]
            && matches!(class(), Some(StorageClass::Function | StorageClass::Private))
    }

    /// Compilers put these in every block of per-vertex outputs, and only a use needs their capability.
    fn is_unused_distance(&self, subject: Subject, decoration: &[Operand]) -> bool {
        let is = |built_in: BuiltIn| {
            decoration == [Decoration::BuiltIn(built_in).word(), built_in.word()].map(Operand::Word)
        };
        matches!(subject, Subject::Member(..))
            && (is(BuiltIn::ClipDistance) || is(BuiltIn::CullDistance))
            && !self.reached_members.get_or_init(|| members::reached(self.module)).contains(&subject)
    }

    fn cases<'k>(&mut self, kinds: impl IntoIterator<Item = &'k Kind>, operands: &[Operand]) {
        let module = self.module;
        let mut from = Cursor::new(module, operands);
        for kind in kinds {
            kind.walk(&mut from, &mut |kind, operand| {
                let (descriptor, word) = match (kind, operand) {
                    (Kind::Enum(descriptor), Operand::Word(word)) => (descriptor, Some(word)),
                    (Kind::EnumId(descriptor), Operand::Value(id)) => {
                        (descriptor, module.constant_bits(id).map(|bits| bits as u32))
                    }
                    _ => return,
                };
                for case in word.into_iter().flat_map(|word| descriptor.cases_in(word)) {
                    if !self.is_waived(descriptor, case, matches!(kind, Kind::EnumId(_))) {
                        let user = self.by.map_or("spirv.module", |op| module.descriptor(op).name);
                        self.add(case.availability, || format!("`{user}`: `{}::{}`", descriptor.name, case.name));
                    }
                }
            });
        }
    }

    fn is_waived(&self, of: &EnumDescriptor, case: &Case, is_constant: bool) -> bool {
        match (of.name, case.name) {
            // GLSL's barriers name every kind of memory, whether or not the module has it.
            ("MemorySemantics", "AtomicCounterMemory") => true,
            _ if !self.is_checking() => false,
            ("MemorySemantics", _) => false,
            // Compilers declare these in every block of per-vertex outputs, used or not.
            ("BuiltIn", "PointSize" | "ClipDistance" | "CullDistance") => true,
            ("GroupOperation", "Reduce" | "InclusiveScan" | "ExclusiveScan") => self.declares("SPV_AMD_shader_ballot"),
            _ => is_constant,
        }
    }
}
