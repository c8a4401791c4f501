//! Reads SPIR-V into a module.

use super::MAGIC;
use super::operands::{Entity, Ids};
use crate::Error;
use crate::builtin::types::{FunctionType, Struct};
use crate::builtin::{
    AddressingModel, EntryPoint, Function, FunctionControl, MemoryModel, SetExecutionMode, SetExecutionModeId, layout,
};
use crate::catalog::{Catalog, Meaning};
use crate::ir::*;
use std::collections::{HashMap, HashSet};

/// The spec's universal limit on the id bound.
const MAX_BOUND: u32 = 4_194_303;
const HEADER_WORDS: usize = 5;

type Outcome<T = ()> = Result<T, String>;

pub(crate) fn decode(catalog: &Catalog, words: &[u32]) -> Result<Module, Error> {
    let fail = |offset, message: String| Error::Binary { message, offset };
    if words.first() == Some(&MAGIC.swap_bytes()) {
        return decode(catalog, &words.iter().map(|word| word.swap_bytes()).collect::<Vec<_>>());
    }
    let &[MAGIC, version, _generator, bound, _reserved, ..] = words else {
        return Err(fail(0, "this is not SPIR-V, which starts with the word 0x07230203 and four more".to_owned()));
    };
    let version =
        Version::from_word(version).ok_or_else(|| fail(1, format!("{version:#x} is no version from 1.0 to 1.6")))?;
    if bound > MAX_BOUND {
        return Err(fail(3, format!("the id bound is {bound}, and the limit is {MAX_BOUND}")));
    }
    let mut decoder = Decoder {
        catalog,
        module: Module::new(),
        requirements: Requirements { version, capabilities: Vec::new(), extensions: Vec::new() },
        has_memory_model: false,
        ids: Ids::new(bound),
        named: HashSet::new(),
        decorated: HashSet::new(),
        claimed: HashSet::new(),
        function: None,
        location: None,
    };
    let mut deferred = Vec::new();
    let mut offset = HEADER_WORDS;
    while let Some(&first) = words.get(offset) {
        let (length, opcode) = ((first >> 16) as usize, first as u16);
        let meaning = catalog.instruction(Encoding::Core(opcode), decoder.function.is_some());
        let meaning =
            meaning.ok_or_else(|| fail(offset, format!("no dialect in the registry has the opcode {opcode}")))?;
        let cut = || {
            fail(
                offset,
                format!("`{}`: its length is {length} words, and {} are left", meaning.name(), words.len() - offset),
            )
        };
        let instruction =
            Instruction { meaning, offset, words: words.get(offset + 1..offset + length).ok_or_else(cut)? };
        if decoder.defers(&instruction) {
            deferred.push(instruction);
        } else {
            decoder.run(&instruction)?;
        }
        offset += length;
    }
    if decoder.function.is_some() || !decoder.has_memory_model {
        return Err(fail(offset, "the module ends inside a function, or before its memory model".to_owned()));
    }
    deferred.iter().try_for_each(|instruction| decoder.run(instruction))?;
    if let Some((offset, id)) = decoder.ids.awaited.iter().map(|(&id, &offset)| (offset, id)).min() {
        return Err(fail(offset, format!("%{id} is not defined")));
    }
    decoder.module.header.requirements = Some(decoder.requirements);
    Ok(decoder.module)
}

struct Instruction<'w> {
    meaning: Meaning,
    offset: usize,
    words: &'w [u32],
}

struct Decoder<'c> {
    catalog: &'c Catalog,
    module: Module,
    requirements: Requirements,
    has_memory_model: bool,
    ids: Ids,
    named: HashSet<u32>,
    decorated: HashSet<u32>,
    /// The interned types and constants that an id already stands for.
    claimed: HashSet<Subject>,
    function: Option<OpenFunction>,
    location: Option<Location>,
}

struct OpenFunction {
    op: Op,
    entry: Block,
    current: Option<Block>,
    /// What each predecessor passes to each argument.
    phis: HashMap<(Value, Block), Value>,
}

impl Decoder<'_> {
    /// Whether the instruction only refers to ids further on, so that it is best read last.
    fn defers(&mut self, instruction: &Instruction<'_>) -> bool {
        let (Meaning::Op(op) | Meaning::Layout(op)) = instruction.meaning else { return false };
        match op.kind {
            layout::Name::KIND | layout::MemberName::KIND => self.named.extend(instruction.words.first()),
            _ if is_decoration(op) => self.decorated.extend(instruction.words.first()),
            kind => return matches!(kind, EntryPoint::KIND | SetExecutionMode::KIND | SetExecutionModeId::KIND),
        }
        true
    }

    fn run(&mut self, &Instruction { meaning, offset, words }: &Instruction<'_>) -> Result<(), Error> {
        self.ids.offset = offset;
        let outcome = match meaning {
            Meaning::Type(descriptor) => self.ty(descriptor, words),
            Meaning::Op(descriptor) if descriptor.kind == Function::KIND => self.start_function(words),
            Meaning::Op(descriptor) => self.op(descriptor, words, 0),
            Meaning::Layout(descriptor) => self.layout(descriptor, words),
        };
        outcome.map_err(|why| Error::Binary { message: format!("`{}`: {why}", meaning.name()), offset })
    }

    fn reader<'a>(&'a mut self, words: &'a [u32]) -> OperandReader<'a> {
        OperandReader { words, ids: &mut self.ids, out: Writer::new(&mut self.module) }
    }

    fn define(&mut self, id: u32, entity: Entity) -> Outcome<Entity> {
        self.ids.define(&mut self.module, id, entity)
    }

    fn ty(&mut self, descriptor: &'static TypeDescriptor, words: &[u32]) -> Outcome {
        let mut from = self.reader(words);
        let id = from.word()?;
        from.arguments(descriptor.fields)?;
        let operands = from.finish()?;
        let mut ty = self.module.intern_type(descriptor, &operands);
        let is_annotated = self.named.contains(&id) || self.decorated.contains(&id);
        if is_annotated && !descriptor.is_unique() || !self.claimed.insert(ty.into()) {
            ty = self.module.new_type(descriptor, &operands);
        }
        self.define(id, Entity::Type(ty)).map(drop)
    }

    /// `skipped` is the number of words between the result and the operands.
    fn op(&mut self, descriptor: &'static OpDescriptor, words: &[u32], skipped: usize) -> Outcome {
        let mut from = self.reader(words);
        let result = descriptor.results.first().map(|_| Outcome::Ok((from.ty()?, from.word()?))).transpose()?;
        (0..skipped).try_for_each(|_| from.word().map(drop))?;
        match descriptor.decode {
            Some(decode) => decode(&mut from)?,
            None => from.arguments(descriptor.arguments)?,
        }
        let operands = from.finish()?;
        if descriptor.decode.is_some() && !Cursor::new(&self.module, &operands).fits(descriptor.arguments) {
            return Err("its `decode` gave other arguments than it declares".to_owned());
        }
        if let Some((ty, id)) =
            result.filter(|(_, id)| is_constant_kind(descriptor.kind) && !self.decorated.contains(id))
        {
            let value = self.module.intern_value(descriptor, ty, &operands);
            if self.claimed.insert(value.into()) {
                return self.define(id, Entity::Value(value)).map(drop);
            }
        }
        let block = if self.function.is_some() { self.current_block()? } else { self.module.body() };
        let place = Place { location: self.location, ..Place::end_of(block) };
        let op = self.module.insert(place, descriptor, result.map(|(ty, _)| ty).as_slice(), &operands);
        if descriptor.has(traits::Terminator) {
            self.location = None;
        }
        result
            .zip(self.module.result(op))
            .map_or(Ok(()), |((_, id), value)| self.define(id, Entity::Value(value)).map(drop))
    }

    fn layout(&mut self, descriptor: &'static OpDescriptor, words: &[u32]) -> Outcome {
        use Operand::{String as Text, Word};
        let mut from = self.reader(words);
        from.arguments(descriptor.arguments)?;
        let operands = from.finish()?;
        match (descriptor.kind, &operands[..]) {
            (layout::DeclareCapability::KIND, &[Word(word)]) => {
                self.requirements.capabilities.extend(Capability::from_word(word))
            }
            (layout::DeclareExtension::KIND, &[Text(name)]) => {
                self.requirements.extensions.push(self.module.string(name).to_owned())
            }
            (layout::DeclareMemoryModel::KIND, _) if !std::mem::replace(&mut self.has_memory_model, true) => {
                let mut from = Cursor::new(&self.module, &operands);
                let models: (AddressingModel, MemoryModel) = (Attribute::read(&mut from), Attribute::read(&mut from));
                (self.module.header.addressing_model, self.module.header.memory_model) = models;
            }
            (layout::ExtInstImport::KIND, &[Word(id), Text(name)]) => drop(self.define(id, Entity::Set(name))?),
            (layout::DefineString::KIND, &[Word(id), Text(text)]) => drop(self.define(id, Entity::File(text))?),
            (layout::ExtInst::KIND, &[_, _, Word(set), Word(number), ..]) => self.extended(set, number, words)?,
            (layout::Line::KIND, &[Word(file), Word(line), Word(column)]) => {
                let Entity::File(path) = self.ids.get(file)? else { return Err(format!("%{file} must be a string")) };
                let path = self.module.string(path).to_owned();
                self.location = Some(self.module.intern_location(&path, line, column));
            }
            (layout::NoLine::KIND, _) => self.location = None,
            (layout::Name::KIND | layout::MemberName::KIND, &[ref target @ .., Text(name)]) => {
                let subject = self.subject(target)?;
                self.module.annotations_mut(subject).names.push(name);
            }
            _ if is_decoration(descriptor) => {
                let (target, decoration) = operands.split_at(descriptor.arguments.len() - 1);
                let subject = self.subject(target)?;
                self.module.annotations_mut(subject).decorations.push(decoration.to_vec());
            }
            (layout::FunctionParameter::KIND, &[Word(ty), Word(id)]) => {
                let entry = self
                    .function
                    .as_ref()
                    .filter(|open| open.current.is_none())
                    .ok_or("it must follow a function")?
                    .entry;
                self.argument(entry, ty, id)?;
            }
            (layout::Label::KIND, &[Word(id)]) => self.label(id)?,
            (layout::Phi::KIND, &[Word(ty), Word(id), ..]) => self.phi(ty, id, &words[2..])?,
            (layout::FunctionEnd::KIND, _) => self.end_function()?,
            _ => return Err("it can't come twice".to_owned()),
        }
        Ok(())
    }

    fn extended(&mut self, set: u32, number: u32, words: &[u32]) -> Outcome {
        let Entity::Set(name) = self.ids.get(set)? else { return Err(format!("%{set} must be an imported set")) };
        let name = self.module.string(name);
        let find = |set| self.catalog.instruction(Encoding::Extended { set, number }, self.function.is_some());
        let Some(Meaning::Op(descriptor)) = self.catalog.set(name).and_then(find) else {
            return Err(format!("no dialect in the registry has the instruction {number} of {name:?}"));
        };
        self.op(descriptor, words, 2).map_err(|why| format!("`{}`: {why}", descriptor.name))
    }

    /// An id, with or without the index of a member.
    fn subject(&mut self, target: &[Operand]) -> Outcome<Subject> {
        let mut from = Cursor::new(&self.module, target);
        let (id, member) = (from.word(), (target.len() > 1).then(|| from.word()));
        match (self.ids.get(id)?, member) {
            (Entity::Value(value), None) => Ok(value.into()),
            (Entity::Block(block), None) => Ok(block.into()),
            (Entity::Type(ty), None) => Ok(ty.into()),
            (Entity::Type(ty), Some(index))
                if self.module.type_is::<Struct>(ty) && self.module.member_type(ty, index).is_some() =>
            {
                Ok(Subject::Member(ty, index))
            }
            (_, Some(index)) => Err(format!("%{id} has no member {index}")),
            (_, None) => Err(format!("%{id} must be a value, a type or a label")),
        }
    }

    fn start_function(&mut self, words: &[u32]) -> Outcome {
        if self.function.is_some() {
            return Err("the function before it has no end".to_owned());
        }
        let mut from = self.reader(words);
        let (result, id, control, ty) = (from.ty()?, from.word()?, from.read::<FunctionControl>()?, from.ty()?);
        from.finish()?;
        if self.module.type_as::<FunctionType>(ty).is_none_or(|signature| signature.result != result) {
            return Err("its type must be a function type with its result type".to_owned());
        }
        let body = self.module.body();
        let function = Function::build(self.module.at_end(body).locate(self.location), ty, control);
        self.function =
            Some(OpenFunction { op: function.op, entry: self.module.new_block(), current: None, phis: HashMap::new() });
        self.define(id, Entity::Value(function.result(&self.module))).map(drop)
    }

    fn current_block(&self) -> Outcome<Block> {
        self.function.as_ref().and_then(|open| open.current).ok_or_else(|| "it must be in a block".to_owned())
    }

    fn argument(&mut self, block: Block, ty: u32, id: u32) -> Outcome<Value> {
        let argument = self.module.add_argument(block, self.ids.ty(ty)?);
        self.define(id, Entity::Value(argument))?;
        self.ids.value(&mut self.module, id)
    }

    fn label(&mut self, id: u32) -> Outcome {
        let mut open = self.function.take().ok_or("it must be in a function")?;
        let fresh = if open.current.is_none() { open.entry } else { self.module.new_block() };
        self.define(id, Entity::Block(fresh))?;
        let block = self.ids.block(&mut self.module, id)?;
        if open.current.replace(block).is_none() && block != fresh {
            return Err("an entry block can't be named before it starts".to_owned());
        }
        self.module.append_block(open.op, block);
        (self.function, self.location) = (Some(open), None);
        Ok(())
    }

    fn phi(&mut self, ty: u32, id: u32, sources: &[u32]) -> Outcome {
        let block = self.current_block()?;
        let mut open =
            self.function.take().filter(|open| open.entry != block).ok_or("it can't be in an entry block")?;
        if self.module.ops_in(block).next().is_some() {
            return Err("it must be at the start of its block".to_owned());
        }
        let argument = self.argument(block, ty, id)?;
        for &[value, parent] in sources.as_chunks().0 {
            let (value, from) = (self.ids.value(&mut self.module, value)?, self.ids.block(&mut self.module, parent)?);
            if open.phis.insert((argument, from), value).is_some() {
                return Err(format!("it names the predecessor %{parent} twice"));
            }
        }
        self.function = Some(open);
        Ok(())
    }

    /// Moves the values of each `OpPhi` to the edges that lead to it.
    fn end_function(&mut self) -> Outcome {
        let (module, open) = (&mut self.module, self.function.take().ok_or("no function has started")?);
        let mut used = HashSet::new();
        for from in module.blocks(open.op).to_vec() {
            let Some(terminator) = module.terminator(from) else { continue };
            let mut operands = Vec::new();
            for &operand in module.operands(terminator) {
                operands.push(operand);
                let Operand::Edge(to) = operand else { continue };
                for &argument in module.arguments(to) {
                    let value = open.phis.get(&(argument, from)).ok_or("an `OpPhi` lacks a value for a predecessor")?;
                    operands.push(Operand::Passed(*value));
                    used.insert((argument, from));
                }
            }
            module.set_operands(terminator, &operands);
        }
        self.location = None;
        if used.len() == open.phis.len() {
            Ok(())
        } else {
            Err("an `OpPhi` names a block that is no predecessor".to_owned())
        }
    }
}

fn is_decoration(descriptor: &OpDescriptor) -> bool {
    use layout::*;
    matches!(
        descriptor.kind,
        Decorate::KIND
            | MemberDecorate::KIND
            | DecorateId::KIND
            | MemberDecorateIdEXT::KIND
            | DecorateString::KIND
            | MemberDecorateString::KIND
    )
}
