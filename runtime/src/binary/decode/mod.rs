//! Reads SPIR-V into a module. This file splits the words into instructions, checks their order, and makes ops.

mod annotations;
mod declarations;
mod functions;
mod plain;

use super::Outcome;
use super::header::{HEADER_WORDS, Header, MAGIC};
use super::ids::{Entity, Ids};
use super::section::{Section, is_alias_declaration};
use crate::Error;
use crate::builtin::types::Token;
use crate::builtin::*;
use crate::catalog::{Catalog, Meaning, PlainOp};
use crate::ir::*;
use declarations::Declared;
use functions::OpenFunction;
use hashbrown::{HashMap, HashSet};

/// A decoration group and a switch can each ask for the product of two lists. Beyond one copied operand for each word
/// of the module, they get this many in all, which keeps memory linear.
const SPARE_COPIES: usize = 1 << 22;

pub(crate) fn decode(catalog: &Catalog, words: &[u32]) -> Result<Module, Error> {
    if words.first() == Some(&MAGIC.swap_bytes()) {
        return decode(catalog, &words.iter().map(|word| word.swap_bytes()).collect::<Vec<_>>());
    }
    let Header { version, bound } = Header::read(words)?;
    let mut decoder = Decoder {
        catalog,
        module: Module::new(),
        requirements: Requirements { version, capabilities: Vec::new(), extensions: Vec::new() },
        has_memory_model: false,
        ids: Ids::new(bound),
        section: Section::Capabilities,
        spare_operands: Vec::new(),
        spare_bytes: Vec::new(),
        copies_left: SPARE_COPIES + words.len(),
        declared: Declared::default(),
        groups: HashMap::new(),
        marks: HashSet::new(),
        plain_extended: HashMap::new(),
        function: None,
        location: None,
        follows_line: false,
    };
    // What a compiler's output usually holds.
    decoder.module.reserve(words.len() / 5, words.len() / 6, words.len() / 3);
    decoder.instructions(words)?;
    decoder.keep_unused();
    decoder.module.header.requirements = Some(decoder.requirements);
    Ok(decoder.module)
}

#[derive(Clone, Copy)]
struct Instruction<'w> {
    meaning: Meaning,
    offset: usize,
    /// Those after the first.
    words: &'w [u32],
}

impl Instruction<'_> {
    fn error(&self, why: impl std::fmt::Display) -> Error {
        Error::Binary { message: format!("`{}`: {why}", self.meaning.name()), offset: self.offset }
    }

    fn end(&self) -> usize {
        self.offset + 1 + self.words.len()
    }

    /// Its kind, unless it is a type.
    fn kind(&self) -> Option<OpKind> {
        if let Meaning::Op(op) | Meaning::Layout(op) = self.meaning { Some(op.kind) } else { None }
    }
}

struct Decoder<'c> {
    catalog: &'c Catalog,
    module: Module,
    requirements: Requirements,
    has_memory_model: bool,
    ids: Ids,
    /// The furthest that the module has come.
    section: Section,
    /// An empty list with room in it, so that an instruction allocates nothing.
    spare_operands: Vec<Operand>,
    spare_bytes: Vec<[u8; 4]>,
    copies_left: usize,
    declared: Declared,
    /// The decorations of each decoration group, by its id.
    groups: HashMap<u32, Vec<Vec<Operand>>>,
    /// The ops so far that say how decorations are written.
    marks: HashSet<(OpKind, Vec<Operand>)>,
    /// The extended instructions so far in functions, by the id of their set and their number.
    plain_extended: HashMap<[u32; 2], PlainOp>,
    function: Option<OpenFunction>,
    location: Option<Location>,
    /// Whether the last instruction was `OpLine`.
    follows_line: bool,
}

impl Decoder<'_> {
    fn instructions(&mut self, words: &[u32]) -> Result<(), Error> {
        // The offsets of what is read last. A group must have all its decorations before it hands them out.
        let mut deferred = Vec::new();
        let mut handed_out = Vec::new();
        let mut offset = HEADER_WORDS;
        while offset < words.len() {
            let instruction = self.instruction_at(words, offset)?;
            let opcode = words[offset] as u16;
            offset = instruction.end();
            if self.function.is_none() && self.enter(&instruction).map_err(|why| instruction.error(why))? {
                let applies_group = instruction.kind().is_some_and(annotations::applies_group);
                if applies_group { &mut handed_out } else { &mut deferred }.push(instruction.offset);
                continue;
            }
            if is_continued(opcode, words, offset) {
                let mut joined = instruction.words.to_vec();
                while is_continued(opcode, words, offset) {
                    let more = self.instruction_at(words, offset)?;
                    joined.extend(more.words);
                    offset = more.end();
                }
                self.run(&Instruction { words: &joined, ..instruction })?;
            } else {
                self.run(&instruction)?;
            }
            offset = self.plain_ops(words, offset);
        }
        if self.function.is_some() || !self.has_memory_model {
            let lack = if self.has_memory_model { "ends inside a function" } else { "has no memory model" };
            return Err(Error::Binary { message: format!("the module {lack}; it may be cut short"), offset });
        }
        if let Some(early) = self.ids.first_undefined() {
            return Err(self.instruction_at(words, early.offset)?.error(format!("%{} is not defined", early.id)));
        }
        self.location = None;
        self.module.shrink();
        self.module.reserve_names(deferred.len());
        deferred.into_iter().chain(handed_out).try_for_each(|offset| {
            let instruction = self.instruction_at(words, offset)?;
            self.plain_name(&instruction).map_or_else(|| self.run(&instruction), Ok)
        })
    }

    #[inline]
    fn instruction_at<'w>(&self, words: &'w [u32], offset: usize) -> Result<Instruction<'w>, Error> {
        let length = (words[offset] >> 16) as usize;
        let opcode = words[offset] as u16;
        let Some(meaning) = self.catalog.instruction(Encoding::Core(opcode), self.function.is_some()) else {
            return Err(Error::Binary {
                message: format!("no dialect in the registry has the opcode {opcode}"),
                offset,
            });
        };
        let head = Instruction { meaning, offset, words: &[] };
        match words.get(offset + 1..offset + length) {
            Some(words) => Ok(Instruction { words, ..head }),
            None if length == 0 => Err(head.error("its length is 0 words")),
            None => {
                let left = words.len() - offset;
                Err(head.error(format!("the module is cut short: this takes {length} words, and {left} are left")))
            }
        }
    }

    /// Checks the place of an instruction outside functions, and says whether it is best read last, because it is
    /// about ids that come later.
    fn enter(&mut self, instruction: &Instruction<'_>) -> Outcome<bool> {
        let Some(kind) = instruction.kind() else { return self.advance(Section::Declarations).map(|()| false) };
        if is_alias_declaration(kind) {
            return self.advance(self.section.clamp(Section::Decorations, Section::Declarations)).map(|()| false);
        }
        let section = Section::of(kind);
        if is_carried(kind) || matches!(kind, layout::Line::KIND | layout::NoLine::KIND | Function::KIND) {
            // These can also stand between functions.
            self.section = self.section.max(Section::Declarations);
        } else if section != Section::Declarations || !functions::is_part_of_function(kind) {
            self.advance(section)?;
        }
        match (section, instruction.words.first()) {
            (Section::Names, Some(&target)) => self.ids.slot(target)?.is_named = true,
            (Section::Decorations, Some(_)) => self.note_decorated(kind, instruction.words)?,
            (Section::EntryPoints | Section::ExecutionModes, _) => {}
            _ => {
                let is_conditional = matches!(kind, ConditionalCapabilityINTEL::KIND | ConditionalExtensionINTEL::KIND);
                return Ok(is_conditional || kind == GraphEntryPoint::KIND);
            }
        }
        Ok(kind != layout::DecorationGroup::KIND)
    }

    fn advance(&mut self, section: Section) -> Outcome {
        if section < self.section {
            return Err(format!("it must come before {}", self.section.contents()));
        }
        self.section = section;
        Ok(())
    }

    #[inline]
    fn run(&mut self, instruction: &Instruction<'_>) -> Result<(), Error> {
        let words = instruction.words;
        let kind = instruction.kind();
        self.ids.offset = instruction.offset;
        self.ids.can_look_ahead = self.function.is_some();
        let outcome = match instruction.meaning {
            Meaning::Type(descriptor) => self.ty(descriptor, words),
            Meaning::Layout(descriptor) => self.layout(descriptor, words),
            Meaning::Op(descriptor) => match descriptor.kind {
                Function::KIND => self.start_function(words),
                Graph::KIND => self.start_graph(words),
                ExtInst::KIND | ExtInstWithForwardRefs::KIND => self.extended(descriptor, words),
                _ if self.function.is_some() => self.local_op(descriptor, words, 0),
                _ => self.global_op(descriptor, words),
            },
        };
        self.follows_line = kind == Some(layout::Line::KIND);
        outcome.map_err(|why| instruction.error(why))
    }

    #[inline]
    fn reader<'a>(&'a mut self, words: &'a [u32]) -> OperandReader<'a> {
        let mut operands = std::mem::take(&mut self.spare_operands);
        operands.clear();
        OperandReader {
            words,
            ids: &mut self.ids,
            out: Writer { module: &mut self.module, operands },
            bytes: &mut self.spare_bytes,
        }
    }

    #[inline]
    fn define(&mut self, id: u32, entity: Entity) -> Outcome<Entity> {
        self.ids.define(&mut self.module, id, entity)
    }

    /// `skipped` is the number of words between the result and the operands.
    #[inline]
    fn read_op(&mut self, descriptor: &'static OpDescriptor, words: &[u32], skipped: usize) -> Outcome<ReadOp> {
        let is_untyped = self.function.is_none() && descriptor.has(traits::Untyped);
        let token = is_untyped.then(|| self.module.intern(Token));
        let mut from = self.reader(words);
        let result = match descriptor.results {
            [] => None,
            _ => Some(Typed { ty: token.map_or_else(|| from.ty(), Ok)?, id: from.word()? }),
        };
        (0..skipped).try_for_each(|_| from.word().map(drop))?;
        match descriptor.decode {
            Some(decode) => decode(&mut from)?,
            None => from.arguments(descriptor.arguments)?,
        }
        let operands = from.finish()?;
        if descriptor.decode.is_some() && !Cursor::new(&self.module, &operands).fits(descriptor.arguments) {
            return Err("its `decode` gave other arguments than it declares".to_owned());
        }
        Ok(ReadOp { descriptor, result, operands })
    }

    #[inline]
    fn insert(&mut self, block: Block, ReadOp { descriptor, result, operands }: ReadOp) -> Outcome<Op> {
        let place = Place { location: self.location, ..Place::end_of(block) };
        let op = self.module.insert(place, descriptor, result.map(|result| result.ty).as_slice(), &operands);
        self.spare_operands = operands;
        if let Some((result, value)) = result.zip(self.module.result(op)) {
            self.define(result.id, Entity::Value(value))?;
        }
        Ok(op)
    }

    /// An `OpExtInst` is the op that a dialect declares for it, or else is carried as it is.
    fn extended(&mut self, carrier: &'static OpDescriptor, words: &[u32]) -> Outcome {
        let &[_, _, set, number, ..] = words else { return Err("the instruction ends too soon".to_owned()) };
        let import = if let Entity::Value(import) = self.ids.get(set)? { Some(import) } else { None };
        let name = import.and_then(|import| self.module.imported_set(import));
        let name = name.ok_or_else(|| format!("%{set} must be an imported set"))?;
        let known = self.catalog.set(name);
        let in_function = self.function.is_some();
        let declared = known.and_then(|set| self.catalog.instruction(Encoding::Extended { set, number }, in_function));
        match declared.filter(|_| carrier.kind == ExtInst::KIND) {
            Some(Meaning::Op(descriptor)) => {
                self.declared.implied.extend(import);
                let outcome = if in_function {
                    let plain = PlainOp::of(descriptor).filter(|_| descriptor.results.len() == 1);
                    self.plain_extended.extend(plain.map(|plain| ([set, number], plain)));
                    self.local_op(descriptor, words, 2)
                } else {
                    self.module_op(descriptor, words, 2)
                };
                outcome.map_err(|why| format!("`{}`: {why}", descriptor.name))
            }
            _ if known.is_some() && !is_non_semantic(name) => {
                Err(format!("no dialect in the registry has the instruction {number} of {name:?}"))
            }
            _ => {
                self.ids.can_look_ahead |= carrier.kind == ExtInstWithForwardRefs::KIND || is_old_debug_info(name);
                if in_function { self.local_op(carrier, words, 0) } else { self.module_op(carrier, words, 0) }
            }
        }
    }

    /// An instruction that the IR holds as something other than an op.
    fn layout(&mut self, descriptor: &'static OpDescriptor, words: &[u32]) -> Outcome {
        use Operand::{String as Text, Word};
        let section = Section::of(descriptor.kind);
        if self.function.is_some() && !functions::is_part_of_function(descriptor.kind) {
            return Err("it must be outside functions".to_owned());
        }
        if let (layout::DeclareCapability::KIND, &[word]) = (descriptor.kind, words)
            && let Some(unlisted) = self.catalog.unlisted_capability(word)
        {
            self.requirements.capabilities.push(unlisted);
            return Ok(());
        }
        let mut from = self.reader(words);
        from.arguments(descriptor.arguments)?;
        let operands = from.finish()?;
        match (descriptor.kind, &operands[..]) {
            (layout::Label::KIND, &[Word(id)]) => self.label(id)?,
            (layout::Phi::KIND, &[Word(ty), Word(id), ..]) => self.phi(ty, id, &words[2..])?,
            (layout::Line::KIND, &[Word(file), Word(line), Word(column)]) => self.line(file, line, column)?,
            (layout::NoLine::KIND, _) => self.location = None,
            (layout::FunctionParameter::KIND, &[Word(ty), Word(id)]) => self.parameter(ty, id)?,
            (layout::FunctionEnd::KIND, _) => self.end_function()?,
            (layout::SpecConstantOp::KIND, &[_, _, Word(opcode), ..]) => self.spec_operation(opcode, words)?,
            (layout::DeclareCapability::KIND, &[Word(word)]) => {
                self.requirements.capabilities.extend(Capability::from_word(word))
            }
            (layout::DeclareExtension::KIND, &[Text(name)]) => {
                self.requirements.extensions.push(self.module.string(name).to_owned())
            }
            (layout::DeclareMemoryModel::KIND, _) => {
                if std::mem::replace(&mut self.has_memory_model, true) {
                    return Err("it can't come twice".to_owned());
                }
                let mut from = Cursor::new(&self.module, &operands);
                let models = (Attribute::read(&mut from), Attribute::read(&mut from));
                (self.module.header.addressing_model, self.module.header.memory_model) = models;
            }
            _ if matches!(section, Section::Names | Section::Decorations) => {
                self.annotate(descriptor.kind, words, &operands)?
            }
            _ => return Err("it must follow the instruction that it continues".to_owned()),
        }
        self.spare_operands = operands;
        Ok(())
    }

    fn spend_copies(&mut self, count: usize) -> Outcome {
        let left = self.copies_left.checked_sub(count);
        self.copies_left = left.ok_or_else(|| {
            format!("decoration groups and switches repeat too many operands; the limit is {SPARE_COPIES} more than the module's words")
        })?;
        Ok(())
    }
}

/// An op that is not yet in the module.
struct ReadOp {
    descriptor: &'static OpDescriptor,
    result: Option<Typed>,
    operands: Vec<Operand>,
}

#[derive(Clone, Copy)]
struct Typed {
    ty: Type,
    id: u32,
}

/// Whether the instruction at `offset` holds more members for one with this opcode.
#[inline]
fn is_continued(opcode: u16, words: &[u32], offset: usize) -> bool {
    layout::continuation(opcode)
        .is_some_and(|more| words.get(offset).is_some_and(|&first| first as u16 == more.opcode()))
}
