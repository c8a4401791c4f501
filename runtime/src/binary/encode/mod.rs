//! Writes a module as SPIR-V. Ids are numbered by first mention, so equal modules give equal words.

mod functions;

use super::header::{HEADER_WORDS, Header};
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
        if self.had_compound_op && self.all_ops().any(|op| needs_body(self.descriptor(op))) {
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
        let sections = std::mem::take(&mut encoder.sections);
        drop(encoder);
        Ok(joined(header, sections))
    }
}

/// The functions are most of a large module, so the rest is put around them.
fn joined(header: [u32; HEADER_WORDS], mut sections: [Vec<u32>; Section::COUNT]) -> Vec<u32> {
    let total = HEADER_WORDS + sections.iter().map(Vec::len).sum::<usize>();
    let mut words = std::mem::take(&mut sections[Section::Functions as usize]);
    sections.iter_mut().for_each(Vec::shrink_to_fit);
    words.reserve_exact(total - words.len());
    let (before, after) = sections.split_at(Section::Functions as usize);
    after.iter().for_each(|section| words.extend(section));
    let moved = words.len();
    let mut start = 0;
    words.resize(total, 0);
    words.copy_within(..moved, total - moved);
    for part in std::iter::once(&header[..]).chain(before.iter().map(Vec::as_slice)) {
        words[start..][..part.len()].copy_from_slice(part);
        start += part.len();
    }
    words
}

/// Something that has an id, and needs no op to declare it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Implied<'m> {
    File(StringId),
    Set(&'m str),
}

struct Encoder<'m> {
    module: &'m Module,
    sections: [Vec<u32>; Section::COUNT],
    /// By index. 0 is no id yet.
    value_ids: Vec<u32>,
    type_ids: Vec<u32>,
    block_ids: Vec<u32>,
    implied_ids: HashMap<Implied<'m>, u32>,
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
        let (sections, implied_ids, type_locations, parameters, groups, faults) = Default::default();
        let spelling = layout::Spelling::of(module);
        let mut encoder = Self {
            module,
            sections,
            value_ids: vec![0; module.value_count()],
            type_ids: vec![0; module.type_count()],
            block_ids: vec![0; module.block_count()],
            implied_ids,
            last_id: 0,
            spelling,
            location: None,
            type_locations,
            parameters,
            groups,
            faults,
        };
        encoder.sections[Section::Functions as usize].reserve(module.estimated_words());
        encoder.sections[Section::Names as usize].reserve(module.estimated_name_words());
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
            self.with_string(Section::Extensions, layout::DeclareExtension::DESCRIPTOR, &[], extension);
        }
        let models = [module.header.addressing_model.word(), module.header.memory_model.word()];
        self.layout(Section::MemoryModel, layout::DeclareMemoryModel::DESCRIPTOR, &models);

        let mut declarations = module.declarations();
        declarations.sort_by_cached_key(|needed| match needed.declaration {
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
        let id = self.id(ty);
        self.with_operands(Section::Declarations, opcode, descriptor.name, &[id], self.module.type_operands(ty));
        self.module.subjects_of_type(ty).for_each(|subject| self.annotate(subject));
    }

    fn declaration(&mut self, op: Op) {
        let module = self.module;
        let kind = self.module.kind(op);
        let section = Section::of(kind);
        let location = module.location(op);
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
            (DebugString::KIND, Some(text)) => Implied::File(text),
            (ExtInstImport::KIND, Some(name)) => Implied::Set(module.string(name)),
            _ => return,
        };
        let id = self.id(module.nth_result(op, 0));
        self.implied_ids.entry(implied).or_insert(id);
    }

    fn op(&mut self, section: Section, op: Op) {
        let module = self.module;
        let descriptor = self.module.descriptor(op);
        let mut head = [0; 4];
        let mut length = 0;
        let mut push = |word| (head[length], length) = (word, length + 1);
        match module.result(op) {
            Some(result) if descriptor.has(traits::Untyped) => push(self.annotated_id(result)),
            Some(result) => self.define(result).into_iter().for_each(&mut push),
            None => {}
        }
        let opcode = match descriptor.encoding {
            Encoding::None => {
                return self.faults.push(module.fault(op, "it has no opcode; run a pass that replaces it"));
            }
            Encoding::Core(opcode) if module.is_spec_operation(op) => {
                push(opcode.into());
                layout::SpecConstantOp::DESCRIPTOR.opcode()
            }
            Encoding::Core(opcode) => opcode,
            Encoding::Extended { set, number } => {
                push(self.implied_id(Implied::Set(set), set, ExtInstImport::DESCRIPTOR));
                push(number);
                ExtInst::DESCRIPTOR.opcode()
            }
        };
        let encoded = descriptor.encode.map(|encode| encode(module, op));
        let operands = encoded.as_deref().unwrap_or_else(|| module.operands(op));
        self.with_operands(section, opcode, descriptor.name, &head[..length], operands);
    }

    /// Gives the instructions that follow this location, unless they would have it anyway.
    #[inline]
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
        let file = self.implied_id(Implied::File(position.file), path, DebugString::DESCRIPTOR);
        self.layout(section, layout::Line::DESCRIPTOR, &[file, position.line, position.column]);
    }

    /// Writes the names and decorations of `value`, and gives the ids of its type and of itself.
    #[inline]
    fn define(&mut self, value: Value) -> [u32; 2] {
        let id = self.annotated_id(value);
        [self.id(self.module.type_of(value)), id]
    }

    #[inline]
    fn annotated_id(&mut self, subject: impl Into<Subject> + Copy) -> u32 {
        self.annotate(subject.into());
        self.id(subject)
    }

    #[inline]
    fn annotate(&mut self, subject: Subject) {
        let annotations = self.module.annotations(subject);
        if !annotations.names.is_empty() || !annotations.decorations.is_empty() {
            self.annotations(subject, annotations);
        }
    }

    fn annotations(&mut self, subject: Subject, annotations: &'m Annotations) {
        let (target, naming) = match subject {
            Subject::Member(ty, index) => (&[self.id(ty), index][..], layout::MemberName::DESCRIPTOR),
            _ => (&[self.id(subject)][..], layout::Name::DESCRIPTOR),
        };
        for &name in annotations.names.iter() {
            self.with_string(Section::Names, naming, target, self.module.string(name));
        }
        for decoration in &annotations.decorations {
            let Some(group) = self.group(decoration) else {
                self.decorate(self.spelling.decorating(subject, decoration), target, decoration);
                continue;
            };
            let is_member = matches!(subject, Subject::Member(..));
            let applying =
                if is_member { layout::GroupMemberDecorate::DESCRIPTOR } else { layout::GroupDecorate::DESCRIPTOR };
            self.layout(Section::Decorations, applying, &[&[group], target].concat());
        }
    }

    fn decorate(&mut self, instruction: &OpDescriptor, target: &[u32], decoration: &[Operand]) {
        self.with_operands(Section::Decorations, instruction.opcode(), instruction.name, target, decoration);
    }

    /// The id of the group that holds `decoration`, if one does. It is declared at its first use.
    fn group(&mut self, decoration: &'m [Operand]) -> Option<u32> {
        self.groups.get(decoration)?.or_else(|| {
            let id = self.fresh_id();
            self.groups.insert(decoration, Some(id));
            self.decorate(self.spelling.decorating_id(decoration), &[id], decoration);
            self.layout(Section::Decorations, layout::DecorationGroup::DESCRIPTOR, &[id]);
            Some(id)
        })
    }

    /// Writes an instruction of the words in `head`, and then `operands`.
    #[inline]
    fn with_operands(&mut self, section: Section, opcode: u16, name: &str, head: &[u32], operands: &[Operand]) {
        let mut words = std::mem::take(&mut self.sections[section as usize]);
        let start = words.len();
        words.push(0);
        head.iter().for_each(|&word| words.push(word));
        for &operand in operands {
            match operand {
                Operand::Value(value) => words.push(self.id(value)),
                Operand::Type(ty) => words.push(self.id(ty)),
                Operand::Block(block) | Operand::Edge(block) => words.push(self.id(block)),
                Operand::Word(word) => words.push(word),
                Operand::String(text) => self.string(self.module.string(text), &mut words),
                Operand::Passed(_) | Operand::End => {}
            }
        }
        self.sections[section as usize] = words;
        self.close(section, start, opcode, name);
    }

    /// Writes an instruction of the words in `head`, and then `text`.
    fn with_string(&mut self, section: Section, descriptor: &OpDescriptor, head: &[u32], text: &str) {
        let mut words = std::mem::take(&mut self.sections[section as usize]);
        let start = words.len();
        words.push(0);
        words.extend_from_slice(head);
        self.string(text, &mut words);
        self.sections[section as usize] = words;
        self.close(section, start, descriptor.opcode(), descriptor.name);
    }

    fn string(&mut self, text: &str, words: &mut Vec<u32>) {
        if text.as_bytes().contains(&0) {
            self.refuse(format!("SPIR-V can't hold the NUL in {text:?}"));
        }
        let (whole, rest) = text.as_bytes().as_chunks();
        words.extend(whole.iter().copied().map(u32::from_le_bytes));
        words.push(rest.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)));
    }

    fn fresh_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    #[inline]
    fn id(&mut self, subject: impl Into<Subject>) -> u32 {
        let subject = subject.into();
        match *self.id_slot(subject) {
            0 => self.first_mention(subject),
            id => id,
        }
    }

    /// A member has the id of its type.
    #[inline]
    fn id_slot(&mut self, subject: Subject) -> &mut u32 {
        match subject {
            Subject::Value(value) => &mut self.value_ids[value.index()],
            Subject::Type(ty) | Subject::Member(ty, _) => &mut self.type_ids[ty.index()],
            Subject::Block(block) => &mut self.block_ids[block.index()],
        }
    }

    fn first_mention(&mut self, subject: Subject) -> u32 {
        let module = self.module;
        if matches!(subject, Subject::Type(ty) if module.type_is::<Token>(ty)) {
            self.refuse("`!spirv.token` is only for the results of instructions that have no type".to_owned());
        }
        let id = match subject {
            Subject::Value(value) if let Some(holder) = module.defined_by::<TypeId>(value) => {
                self.id(holder.ty(module))
            }
            _ => self.fresh_id(),
        };
        *self.id_slot(subject) = id;
        id
    }

    /// The id of a file or an extended set, which is declared at its first use.
    fn implied_id(&mut self, implied: Implied<'m>, name: &str, declaring: &OpDescriptor) -> u32 {
        self.implied_ids.get(&implied).copied().unwrap_or_else(|| {
            let id = self.fresh_id();
            self.implied_ids.insert(implied, id);
            self.with_string(Section::of(declaring.kind), declaring, &[id], name);
            id
        })
    }

    fn layout(&mut self, section: Section, descriptor: &OpDescriptor, words: &[u32]) {
        self.with_operands(section, descriptor.opcode(), descriptor.name, words, &[]);
    }

    /// Fills in the first word of the instruction that runs from `start` to the end of its section.
    #[inline]
    fn close(&mut self, section: Section, start: usize, opcode: u16, name: &str) {
        let words = &mut self.sections[section as usize];
        let length = words.len() - start;
        words[start] = (length.min(MAX_LENGTH) as u32) << 16 | u32::from(opcode);
        if length > MAX_LENGTH {
            let rest = words.split_off(start + MAX_LENGTH);
            self.continue_with(section, opcode, name, &rest);
        }
    }

    #[cold]
    fn continue_with(&mut self, section: Section, opcode: u16, name: &str, rest: &[u32]) {
        let mut capabilities = self.module.header.requirements.iter().flat_map(|all| &all.capabilities);
        let can_continue = capabilities.any(|&one| one == Capability::LongCompositesINTEL);
        match layout::continuation(opcode).filter(|_| can_continue) {
            Some(more) => rest.chunks(MAX_LENGTH - 1).for_each(|words| self.layout(section, more, words)),
            None => {
                let length = MAX_LENGTH + rest.len();
                self.refuse(format!("`{name}`: it takes {length} words, and an instruction holds {MAX_LENGTH}"));
            }
        }
    }

    fn refuse(&mut self, message: String) {
        self.faults.push(Fault::new(message, None));
    }
}
