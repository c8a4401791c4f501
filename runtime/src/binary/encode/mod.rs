//! Writes a module as SPIR-V. Ids are numbered by first mention, so equal modules give equal words.

mod functions;

use super::header::Header;
use super::section::Section;
use super::{MAX_BOUND, MAX_LENGTH};
use crate::builtin::types::Token;
use crate::builtin::*;
use crate::ir::*;
use crate::{Error, Fault};
use hashbrown::HashMap;

impl Module {
    /// The module as SPIR-V. If it declares no requirements, it gets the least that its contents need.
    ///
    /// This doesn't verify the module. It fails only on what has no encoding, such as an op with no opcode and no body.
    pub fn to_words(&self) -> Result<Vec<u32>, Error> {
        let needs_body = |op: &OpDescriptor| op.encoding == Encoding::None && op.expand.is_some();
        if self.all_ops().any(|op| needs_body(self.descriptor(op))) {
            let mut expanded = self.clone();
            expanded.expand_bodies(needs_body)?;
            return expanded.to_words();
        }
        let Some(requirements) = &self.header.requirements else {
            let mut declared = self.clone();
            declared.infer_needs()?;
            return declared.to_words();
        };
        let mut encoder = Encoder::new(self);
        encoder.module(requirements);
        let bound = encoder.last_id + 1;
        if bound > MAX_BOUND {
            encoder.refuse(format!("the id bound would be {bound}, and the limit is {MAX_BOUND}"));
        }
        if !encoder.faults.is_empty() {
            return Err(Error::Invalid(encoder.faults));
        }
        let header = Header { version: requirements.version, bound }.words();
        Ok(header.into_iter().chain(encoder.sections.into_iter().flatten()).collect())
    }
}

/// Something that has an id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Entity<'m> {
    Subject(Subject),
    File(StringId),
    Set(&'m str),
}

struct Encoder<'m> {
    module: &'m Module,
    sections: [Vec<u32>; Section::COUNT],
    ids: HashMap<Entity<'m>, u32>,
    last_id: u32,
    spelling: layout::Spelling,
    /// What the last `OpLine` said, if it still reaches.
    location: Option<Location>,
    type_locations: HashMap<Type, Location>,
    /// The ops that hold the names and decorations of parameters, by function and index.
    parameters: HashMap<(Value, u32), Value>,
    /// The decorations that are written through a group, with its id once it has one.
    groups: HashMap<&'m [Operand], Option<u32>>,
    faults: Vec<Fault>,
}

impl<'m> Encoder<'m> {
    fn new(module: &'m Module) -> Self {
        let (sections, ids, type_locations, parameters, groups, faults) = Default::default();
        let spelling = layout::Spelling::of(module);
        let mut encoder = Self {
            module,
            sections,
            ids,
            last_id: 0,
            spelling,
            location: None,
            type_locations,
            parameters,
            groups,
            faults,
        };
        for op in module.ops_in(module.body()) {
            if let Some((holder, location)) = module.op_as::<TypeId>(op).zip(module.location(op)) {
                encoder.type_locations.insert(holder.ty(module), location);
            } else if module.kind(op) == GroupedDecoration::KIND {
                encoder.groups.insert(module.operands(op), None);
            } else if let Some(holder) = module.op_as::<DeclaredParameter>(op) {
                let place = (holder.function(module), holder.index(module));
                if encoder.parameters.insert(place, holder.result(module)).is_some() {
                    encoder.faults.push(module.fault(op, "another stands for the same parameter"));
                }
            }
        }
        encoder
    }

    fn module(&mut self, requirements: &Requirements) {
        let module = self.module;
        for capability in &requirements.capabilities {
            self.layout(Section::Capabilities, layout::DeclareCapability::DESCRIPTOR, &[capability.word()]);
        }
        for extension in &requirements.extensions {
            let words = self.string(extension);
            self.layout(Section::Extensions, layout::DeclareExtension::DESCRIPTOR, &words);
        }
        let models = [module.header.addressing_model.word(), module.header.memory_model.word()];
        self.layout(Section::MemoryModel, layout::DeclareMemoryModel::DESCRIPTOR, &models);

        let mut declarations = module.declarations();
        declarations.sort_by_key(|needed| match needed.declaration {
            Declaration::Op(op) => Section::of(module.kind(op)),
            Declaration::Type(_) => Section::Declarations,
        });
        let mut schedule = functions::Schedule::new(module);
        for needed in declarations {
            match needed.declaration {
                Declaration::Type(ty) => self.ty(ty, needed.by),
                Declaration::Op(op) if schedule.postpones(op) => {}
                Declaration::Op(op) => self.declaration(op),
            }
        }
        self.functions(schedule);
        for op in module.ops_in(module.body()).filter(|&op| module.is_about_entry_point(op)) {
            self.op(Section::of(module.kind(op)), op);
        }
        module.graphs().for_each(|graph| self.graph(graph));
        // None of these has an opcode, so each is a fault.
        for op in module.ops_in(module.body()).filter(|&op| !module.descriptor(op).regions.is_empty()) {
            self.op(Section::Declarations, op);
        }
    }

    fn ty(&mut self, ty: Type, by: Op) {
        let descriptor = self.module.type_descriptor(ty);
        let Some(opcode) = descriptor.opcode else {
            if !self.module.type_is::<Token>(ty) {
                let message = format!("the type `{}` has no opcode; run a pass that replaces it", descriptor.name);
                self.faults.push(self.module.fault(by, message));
            }
            return;
        };
        if let Some(&location) = self.type_locations.get(&ty) {
            self.line(Section::Declarations, Some(location));
        }
        let mut words = vec![self.id(ty)];
        self.operands(self.module.type_operands(ty), &mut words);
        self.emit(Section::Declarations, opcode, descriptor.name, &words);
        self.module.subjects_of_type(ty).for_each(|subject| self.annotate(subject));
    }

    fn declaration(&mut self, op: Op) {
        let (module, kind) = (self.module, self.module.kind(op));
        let (section, location) = (Section::of(kind), module.location(op));
        if matches!(
            kind,
            TypeId::KIND | DeclaredParameter::KIND | PlainStringDecoration::KIND | GroupedDecoration::KIND
        ) {
            return;
        }
        // The reader gives a constant only the line that stands just before it.
        if is_constant_kind(kind) && location.is_some() {
            self.line(section, location);
        } else if section == Section::Declarations && !module.is_interned(op) {
            self.locate(section, location);
        }
        self.op(section, op);
        // Lines and declared ops use the module's own string or import, if it has one.
        let implied = match (kind, module.string_operand(op)) {
            (DebugString::KIND, Some(text)) => Entity::File(text),
            (ExtInstImport::KIND, Some(name)) => Entity::Set(module.string(name)),
            _ => return,
        };
        let id = self.id(module.nth_result(op, 0));
        self.ids.entry(implied).or_insert(id);
    }

    fn op(&mut self, section: Section, op: Op) {
        let (module, descriptor) = (self.module, self.module.descriptor(op));
        let mut words = match module.result(op) {
            Some(result) if descriptor.has(traits::Untyped) => vec![self.annotated_id(result)],
            Some(result) => self.define(result).to_vec(),
            None => Vec::new(),
        };
        let opcode = match descriptor.encoding {
            Encoding::None => {
                return self.faults.push(module.fault(op, "it has no opcode; run a pass that replaces it"));
            }
            Encoding::Core(opcode) if module.is_spec_operation(op) => {
                words.push(opcode.into());
                layout::SpecConstantOp::DESCRIPTOR.opcode()
            }
            Encoding::Core(opcode) => opcode,
            Encoding::Extended { set, number } => {
                words.extend([self.implied_id(Entity::Set(set), set, ExtInstImport::DESCRIPTOR), number]);
                ExtInst::DESCRIPTOR.opcode()
            }
        };
        match descriptor.encode {
            Some(encode) => self.operands(&encode(module, op), &mut words),
            None => self.operands(module.operands(op), &mut words),
        }
        self.emit(section, opcode, descriptor.name, &words);
    }

    /// Gives the instructions that follow this location, unless they would have it anyway.
    fn locate(&mut self, section: Section, location: Option<Location>) {
        if self.location != location {
            self.line(section, location);
        }
    }

    fn line(&mut self, section: Section, location: Option<Location>) {
        self.location = location;
        let Some(position) = location.map(|location| self.module.position(location)) else {
            return self.layout(section, layout::NoLine::DESCRIPTOR, &[]);
        };
        let path = self.module.string(position.file);
        let file = self.implied_id(Entity::File(position.file), path, DebugString::DESCRIPTOR);
        self.layout(section, layout::Line::DESCRIPTOR, &[file, position.line, position.column]);
    }

    /// Writes the names and decorations of `value`, and gives the ids of its type and of itself.
    fn define(&mut self, value: Value) -> [u32; 2] {
        let id = self.annotated_id(value);
        [self.id(self.module.type_of(value)), id]
    }

    fn annotated_id(&mut self, subject: impl Into<Subject> + Copy) -> u32 {
        self.annotate(subject.into());
        self.id(subject)
    }

    fn annotate(&mut self, subject: Subject) {
        let annotations = self.module.annotations(subject);
        if *annotations == Annotations::default() {
            return;
        }
        let (target, naming) = match subject {
            Subject::Member(ty, index) => (vec![self.id(ty), index], layout::MemberName::DESCRIPTOR),
            _ => (vec![self.id(subject)], layout::Name::DESCRIPTOR),
        };
        for &name in &annotations.names {
            let words = [target.clone(), self.string(self.module.string(name))].concat();
            self.layout(Section::Names, naming, &words);
        }
        for decoration in &annotations.decorations {
            let Some(group) = self.group(decoration) else {
                self.decorate(self.spelling.decorating(subject, decoration), target.clone(), decoration);
                continue;
            };
            let is_member = matches!(subject, Subject::Member(..));
            let applying =
                if is_member { layout::GroupMemberDecorate::DESCRIPTOR } else { layout::GroupDecorate::DESCRIPTOR };
            self.layout(Section::Decorations, applying, &[&[group], &target[..]].concat());
        }
    }

    fn decorate(&mut self, instruction: &OpDescriptor, mut target: Vec<u32>, decoration: &[Operand]) {
        self.operands(decoration, &mut target);
        self.layout(Section::Decorations, instruction, &target);
    }

    /// The id of the group that holds `decoration`, if one does. It is declared at its first use.
    fn group(&mut self, decoration: &'m [Operand]) -> Option<u32> {
        self.groups.get(decoration)?.or_else(|| {
            let id = self.fresh_id();
            self.groups.insert(decoration, Some(id));
            self.decorate(self.spelling.decorating_id(decoration), vec![id], decoration);
            self.layout(Section::Decorations, layout::DecorationGroup::DESCRIPTOR, &[id]);
            Some(id)
        })
    }

    fn operands(&mut self, operands: &[Operand], words: &mut Vec<u32>) {
        for &operand in operands {
            match operand {
                Operand::Value(value) => words.push(self.id(value)),
                Operand::Type(ty) => words.push(self.id(ty)),
                Operand::Block(block) | Operand::Edge(block) => words.push(self.id(block)),
                Operand::Word(word) => words.push(word),
                Operand::String(text) => words.extend(self.string(self.module.string(text))),
                Operand::Passed(_) | Operand::End => {}
            }
        }
    }

    fn string(&mut self, text: &str) -> Vec<u32> {
        if text.contains('\0') {
            self.refuse(format!("SPIR-V can't hold the NUL in {text:?}"));
        }
        let mut words = vec![0; text.len() / 4 + 1];
        for (at, byte) in text.bytes().enumerate() {
            words[at / 4] |= u32::from(byte) << (at % 4 * 8);
        }
        words
    }

    fn fresh_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    fn id(&mut self, subject: impl Into<Subject>) -> u32 {
        let (module, subject) = (self.module, subject.into());
        let holder = if let Subject::Value(value) = subject { module.defined_by::<TypeId>(value) } else { None };
        let subject = holder.map_or(subject, |holder| holder.ty(module).into());
        self.ids.get(&Entity::Subject(subject)).copied().unwrap_or_else(|| {
            if matches!(subject, Subject::Type(ty) if module.type_is::<Token>(ty)) {
                self.refuse("`!spirv.token` is only for the results of instructions that have no type".to_owned());
            }
            let id = self.fresh_id();
            self.ids.insert(Entity::Subject(subject), id);
            id
        })
    }

    /// The id of a file or an extended set, which is declared at its first use.
    fn implied_id(&mut self, entity: Entity<'m>, name: &str, declaring: &OpDescriptor) -> u32 {
        self.ids.get(&entity).copied().unwrap_or_else(|| {
            let id = self.fresh_id();
            self.ids.insert(entity, id);
            let words = [vec![id], self.string(name)].concat();
            self.layout(Section::of(declaring.kind), declaring, &words);
            id
        })
    }

    fn layout(&mut self, section: Section, descriptor: &OpDescriptor, words: &[u32]) {
        self.emit(section, descriptor.opcode(), descriptor.name, words);
    }

    fn emit(&mut self, section: Section, opcode: u16, name: &str, words: &[u32]) {
        let (first, rest) = words.split_at(words.len().min(MAX_LENGTH - 1));
        let mut push = |opcode: u16, words: &[u32]| {
            let section = &mut self.sections[section as usize];
            section.push((words.len() as u32 + 1) << 16 | u32::from(opcode));
            section.extend_from_slice(words);
        };
        push(opcode, first);
        let requirements = self.module.header.requirements.iter();
        let can_continue =
            || requirements.flat_map(|all| &all.capabilities).any(|&one| one == Capability::LongCompositesINTEL);
        match layout::continuation(opcode) {
            _ if rest.is_empty() => {}
            Some(more) if can_continue() => rest.chunks(MAX_LENGTH - 1).for_each(|words| push(more.opcode(), words)),
            _ => self
                .refuse(format!("`{name}`: it takes {} words, and an instruction holds {MAX_LENGTH}", words.len() + 1)),
        }
    }

    fn refuse(&mut self, message: String) {
        self.faults.push(Fault::new(message, None));
    }
}
