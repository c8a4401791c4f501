//! Writes a module as SPIR-V. Ids are numbered by first mention, so equal modules give equal words.

use super::MAGIC;
use crate::builtin::types::FunctionType;
use crate::builtin::{EntryPoint, Function, LoopMerge, SelectionMerge, layout};
use crate::ir::*;
use crate::{Error, Fault};
use std::collections::HashMap;

impl Module {
    /// The module as SPIR-V. If it declares no requirements, it gets the least that its contents need.
    ///
    /// This doesn't verify the module. It fails only on what has no encoding, such as an op with no opcode.
    pub fn to_words(&self) -> Result<Vec<u32>, Error> {
        let Some(requirements) = &self.header.requirements else {
            let mut declared = self.clone();
            declared.declare(None)?;
            return declared.to_words();
        };
        let mut encoder = Encoder::new(self);
        encoder.module(requirements);
        if !encoder.faults.is_empty() {
            return Err(Error::Invalid(encoder.faults));
        }
        let header = [MAGIC, requirements.version.word(), UNREGISTERED_GENERATOR, encoder.last_id + 1, 0];
        Ok(header.into_iter().chain(encoder.sections.into_iter().flatten()).collect())
    }
}

const UNREGISTERED_GENERATOR: u32 = 0;

/// The logical layout of a module, in the spec's order.
#[derive(Clone, Copy)]
enum Section {
    Requirements,
    Imports,
    MemoryModel,
    EntryPoints,
    ExecutionModes,
    Strings,
    Names,
    Decorations,
    Declarations,
    FunctionDeclarations,
    Functions,
}

/// Something that has an id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Entity {
    Subject(Subject),
    File(StringId),
    Set(&'static str),
}

struct Encoder<'m> {
    module: &'m Module,
    sections: [Vec<u32>; Section::Functions as usize + 1],
    ids: HashMap<Entity, u32>,
    last_id: u32,
    faults: Vec<Fault>,
}

impl<'m> Encoder<'m> {
    fn new(module: &'m Module) -> Self {
        Self { module, sections: Default::default(), ids: HashMap::new(), last_id: 0, faults: Vec::new() }
    }

    fn module(&mut self, requirements: &Requirements) {
        let module = self.module;
        for capability in &requirements.capabilities {
            self.layout(Section::Requirements, layout::DeclareCapability::DESCRIPTOR, &[capability.word()]);
        }
        for extension in &requirements.extensions {
            let words = self.string(extension);
            self.layout(Section::Requirements, layout::DeclareExtension::DESCRIPTOR, &words);
        }
        let models = [module.header.addressing_model.word(), module.header.memory_model.word()];
        self.layout(Section::MemoryModel, layout::DeclareMemoryModel::DESCRIPTOR, &models);
        for needed in module.declarations() {
            match needed.declaration {
                Declaration::Type(ty) => self.ty(ty, needed.by),
                Declaration::Op(op) => self.op(Section::Declarations, op),
            }
        }
        let (declared, defined): (Vec<_>, Vec<_>) =
            module.functions().partition(|found| module.blocks(found.op).is_empty());
        declared.into_iter().for_each(|function| self.function(Section::FunctionDeclarations, function));
        defined.into_iter().for_each(|function| self.function(Section::Functions, function));
        for op in module.ops_in(module.body()).filter(|&op| module.is_about_entry_point(op)) {
            self.op(
                if module.kind(op) == EntryPoint::KIND { Section::EntryPoints } else { Section::ExecutionModes },
                op,
            );
        }
    }

    fn ty(&mut self, ty: Type, by: Op) {
        let descriptor = self.module.type_descriptor(ty);
        let Some(opcode) = descriptor.opcode else {
            let message = format!("the type `{}` has no opcode; run a pass that replaces it", descriptor.name);
            return self.faults.push(self.module.fault(by, message));
        };
        let mut words = vec![self.id(ty)];
        self.operands(self.module.type_operands(ty), &mut words);
        self.emit(Section::Declarations, opcode, descriptor.name, &words);
        self.module.subjects_of_type(ty).for_each(|subject| self.annotate(subject));
    }

    fn op(&mut self, section: Section, op: Op) {
        let (module, descriptor) = (self.module, self.module.descriptor(op));
        let mut words = module.result(op).map_or_else(Vec::new, |result| self.define(result).to_vec());
        let opcode = match descriptor.encoding {
            Encoding::None => {
                return self.faults.push(module.fault(op, "it has no opcode; run a pass that replaces it"));
            }
            Encoding::Core(opcode) => opcode,
            Encoding::Extended { set, number } => {
                words.extend([
                    self.named_id(Entity::Set(set), set, Section::Imports, layout::ExtInstImport::DESCRIPTOR),
                    number,
                ]);
                layout::ExtInst::DESCRIPTOR.opcode()
            }
        };
        match descriptor.encode {
            Some(encode) => self.operands(&encode(module, op), &mut words),
            None => self.operands(module.operands(op), &mut words),
        }
        self.emit(section, opcode, descriptor.name, &words);
    }

    fn function(&mut self, section: Section, function: Function) {
        let (module, value) = (self.module, function.result(self.module));
        let Some(signature) = module.type_as::<FunctionType>(module.type_of(value)) else {
            return self.faults.push(module.fault(function.op, "`result` must be a `spirv.function`"));
        };
        let [ty, id] = self.define(value);
        let words = [self.id(signature.result), id, function.control(module).word(), ty];
        self.layout(section, Function::DESCRIPTOR, &words);
        let blocks = module.blocks(function.op);
        let parameters: Vec<_> = match blocks.first() {
            Some(&entry) => module.arguments(entry).iter().map(|&parameter| self.define(parameter)).collect(),
            None => signature.parameters.iter().map(|&ty| [self.id(ty), self.fresh_id()]).collect(),
        };
        parameters.iter().for_each(|words| self.layout(section, layout::FunctionParameter::DESCRIPTOR, words));
        let incoming = self.incoming_edges(blocks);
        for &block in blocks {
            let label = self.id(block);
            self.annotate(block.into());
            self.layout(section, layout::Label::DESCRIPTOR, &[label]);
            if block != blocks[0] {
                self.phis(block, incoming.get(&block).map_or(&[], Vec::as_slice));
            }
            self.block_body(block);
        }
        self.layout(section, layout::FunctionEnd::DESCRIPTOR, &[]);
    }

    /// For each block with arguments, its predecessors and what they pass.
    fn incoming_edges(&mut self, blocks: &[Block]) -> HashMap<Block, Vec<Successor>> {
        let module = self.module;
        let mut incoming = HashMap::<_, Vec<Successor>>::new();
        for (from, terminator) in blocks.iter().filter_map(|&block| Some((block, module.terminator(block)?))) {
            for Successor { block, arguments } in module.successors(terminator) {
                let edges = incoming.entry(block).or_default();
                let twin = edges.last().filter(|edge| edge.block == from);
                if arguments.len() != module.arguments(block).len()
                    || twin.is_some_and(|twin| twin.arguments != arguments)
                {
                    self.faults
                        .push(module.fault(terminator, "it must pass one value for each argument of a successor"));
                } else if twin.is_none() {
                    edges.push(Successor { block: from, arguments });
                }
            }
        }
        incoming
    }

    fn phis(&mut self, block: Block, incoming: &[Successor]) {
        for (index, &argument) in self.module.arguments(block).iter().enumerate() {
            let mut words = self.define(argument).to_vec();
            words.extend(incoming.iter().flat_map(|edge| [self.id(edge.arguments[index]), self.id(edge.block)]));
            self.layout(Section::Functions, layout::Phi::DESCRIPTOR, &words);
        }
    }

    fn block_body(&mut self, block: Block) {
        let module = self.module;
        let mut current = None;
        for op in module.ops_in(block) {
            // Nothing may come between a merge and its branch, so the branch's line goes before both.
            let is_merge = matches!(module.kind(op), LoopMerge::KIND | SelectionMerge::KIND);
            let location = module.location(module.next_op(op).filter(|_| is_merge).unwrap_or(op));
            if std::mem::replace(&mut current, location) != location {
                self.line(location);
            }
            self.op(Section::Functions, op);
        }
    }

    fn line(&mut self, location: Option<Location>) {
        let Some(position) = location.map(|location| self.module.position(location)) else {
            return self.layout(Section::Functions, layout::NoLine::DESCRIPTOR, &[]);
        };
        let path = self.module.string(position.file);
        let file = self.named_id(Entity::File(position.file), path, Section::Strings, layout::DefineString::DESCRIPTOR);
        self.layout(Section::Functions, layout::Line::DESCRIPTOR, &[file, position.line, position.column]);
    }

    /// Writes the names and decorations of `value`, and gives the ids of its type and of itself.
    fn define(&mut self, value: Value) -> [u32; 2] {
        self.annotate(value.into());
        [self.id(self.module.type_of(value)), self.id(value)]
    }

    fn annotate(&mut self, subject: Subject) {
        let annotations = self.module.annotations(subject);
        let (target, naming) = match subject {
            Subject::Member(ty, index) => (vec![self.id(ty), index], layout::MemberName::DESCRIPTOR),
            _ => (vec![self.id(subject)], layout::Name::DESCRIPTOR),
        };
        for &name in &annotations.names {
            let words = [target.clone(), self.string(self.module.string(name))].concat();
            self.layout(Section::Names, naming, &words);
        }
        for decoration in &annotations.decorations {
            let mut words = target.clone();
            self.operands(decoration, &mut words);
            self.layout(Section::Decorations, layout::decorating(subject, decoration), &words);
        }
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
            self.faults.push(Fault { message: format!("SPIR-V can't hold the NUL in {text:?}"), location: None });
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
        *self.ids.entry(Entity::Subject(subject.into())).or_insert_with(|| {
            self.last_id += 1;
            self.last_id
        })
    }

    /// The id of a file or an extended set, which is declared at its first use.
    fn named_id(&mut self, entity: Entity, name: &str, section: Section, declaring: &OpDescriptor) -> u32 {
        self.ids.get(&entity).copied().unwrap_or_else(|| {
            let id = self.fresh_id();
            self.ids.insert(entity, id);
            let words = [vec![id], self.string(name)].concat();
            self.layout(section, declaring, &words);
            id
        })
    }

    fn layout(&mut self, section: Section, descriptor: &OpDescriptor, words: &[u32]) {
        self.emit(section, descriptor.opcode(), descriptor.name, words);
    }

    fn emit(&mut self, section: Section, opcode: u16, name: &str, words: &[u32]) {
        let Ok(length) = u16::try_from(words.len() + 1) else {
            let message = format!("`{name}`: it takes {} words, and an instruction holds 65535", words.len() + 1);
            return self.faults.push(Fault { message, location: None });
        };
        let section = &mut self.sections[section as usize];
        section.push(u32::from(length) << 16 | u32::from(opcode));
        section.extend_from_slice(words);
    }
}
