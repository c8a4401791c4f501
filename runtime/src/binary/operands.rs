//! Reads the words of one instruction as operands, and keeps track of what each id is.

use crate::ir::*;
use std::collections::HashMap;

/// What an id stands for.
#[derive(Clone, Copy)]
pub(super) enum Entity {
    Value(Value),
    Type(Type),
    Block(Block),
    File(StringId),
    Set(StringId),
}

pub(super) struct Ids {
    entities: Vec<Option<Entity>>,
    /// The ids that are used and not yet defined, with the offset of the first use.
    pub awaited: HashMap<u32, usize>,
    /// The offset of the instruction that is being read.
    pub offset: usize,
}

impl Ids {
    pub fn new(bound: u32) -> Self {
        Self { entities: vec![None; bound as usize], awaited: HashMap::new(), offset: 0 }
    }

    fn slot(&mut self, id: u32) -> Result<&mut Option<Entity>, String> {
        let bound = self.entities.len();
        let slot = self.entities.get_mut(id as usize).filter(|_| id != 0);
        slot.ok_or_else(|| format!("the id {id} must be from 1 up to the bound, {bound}"))
    }

    pub fn get(&mut self, id: u32) -> Result<Entity, String> {
        self.slot(id)?.ok_or_else(|| format!("%{id} is not defined"))
    }

    /// What `id` is, or else a stand-in until its definition.
    fn get_or_await(&mut self, id: u32, reserve: impl FnOnce() -> Entity) -> Result<Entity, String> {
        if self.slot(id)?.is_none() {
            self.awaited.insert(id, self.offset);
        }
        Ok(*self.slot(id)?.get_or_insert_with(reserve))
    }

    pub fn ty(&mut self, id: u32) -> Result<Type, String> {
        if let Entity::Type(ty) = self.get(id)? { Ok(ty) } else { Err(format!("%{id} must be a type")) }
    }

    pub fn value(&mut self, module: &mut Module, id: u32) -> Result<Value, String> {
        let entity = self.get_or_await(id, || Entity::Value(module.reserve_value()))?;
        if let Entity::Value(value) = entity { Ok(value) } else { Err(format!("%{id} must be a value")) }
    }

    pub fn block(&mut self, module: &mut Module, id: u32) -> Result<Block, String> {
        let entity = self.get_or_await(id, || Entity::Block(module.new_block()))?;
        if let Entity::Block(block) = entity { Ok(block) } else { Err(format!("%{id} must be a label")) }
    }

    /// Gives `id` its meaning. The answer is the stand-in, if the id was used before.
    pub fn define(&mut self, module: &mut Module, id: u32, entity: Entity) -> Result<Entity, String> {
        let Some(earlier) = *self.slot(id)? else { return Ok(*self.slot(id)?.insert(entity)) };
        self.awaited.remove(&id).ok_or_else(|| format!("%{id} is defined twice"))?;
        match (earlier, entity) {
            (Entity::Value(reserved), Entity::Value(fresh)) if module.define_reserved(reserved, fresh).is_some() => {
                Ok(earlier)
            }
            (Entity::Block(_), Entity::Block(_)) => Ok(earlier),
            _ => Err(format!("%{id} can't be used before this definition")),
        }
    }
}

/// The words of an instruction that are still to be read, for an op's `decode`.
pub struct OperandReader<'a> {
    pub(super) words: &'a [u32],
    pub(super) ids: &'a mut Ids,
    pub(super) out: Writer<'a>,
}

impl OperandReader<'_> {
    /// The module so far.
    pub fn module(&self) -> &Module {
        self.out.module
    }

    /// Whether no word is left.
    pub fn is_done(&self) -> bool {
        self.words.is_empty()
    }

    /// Takes the next word, and adds nothing to the op.
    pub fn word(&mut self) -> Result<u32, String> {
        self.words.split_off_first().copied().ok_or_else(|| "the instruction ends too soon".to_owned())
    }

    /// Reads an argument in the usual way, and adds it to the op.
    pub fn read<A: Argument>(&mut self) -> Result<A::Output, String> {
        let start = self.out.operands.len();
        self.kind(&A::KIND)?;
        Ok(A::read(&mut Cursor::new(self.out.module, &self.out.operands[start..])))
    }

    /// Adds an argument to the op, and reads nothing.
    pub fn set<A: Argument>(&mut self, argument: A::Input<'_>) {
        A::write(&argument, &mut self.out);
    }

    pub(super) fn arguments(&mut self, arguments: &[ArgumentDescriptor]) -> Result<(), String> {
        arguments
            .iter()
            .try_for_each(|argument| self.kind(&argument.kind).map_err(|why| format!("in `{}`, {why}", argument.name)))
    }

    pub(super) fn finish(self) -> Result<Vec<Operand>, String> {
        match self.words.len() {
            0 => Ok(self.out.operands),
            extra => Err(format!("the instruction has {extra} words too many")),
        }
    }

    fn kind(&mut self, kind: &Kind) -> Result<(), String> {
        let operand = match kind {
            Kind::Optional(inner) if !self.is_done() => self.kind(inner).map(|()| Operand::End)?,
            Kind::Optional(_) => Operand::End,
            Kind::Variadic(inner) => {
                while !self.is_done() {
                    self.kind(inner)?;
                }
                Operand::End
            }
            Kind::Tuple(kinds) => return kinds.iter().try_for_each(|kind| self.kind(kind)),
            Kind::Wide => return (0..2).try_for_each(|_| self.kind(&Kind::Word)),
            Kind::Enum(descriptor) => {
                let word = self.word()?;
                if !descriptor.knows(word) {
                    return Err(format!("{word} is no `{}`", descriptor.name));
                }
                self.out.push(Operand::Word(word));
                return descriptor.parameters(word).try_for_each(|kind| self.kind(kind));
            }
            Kind::Word | Kind::Float => Operand::Word(self.word()?),
            Kind::Flag => Operand::Word(Some(self.word()?).filter(|&word| word <= 1).ok_or("the word must be 0 or 1")?),
            Kind::String => Operand::String(self.string()?),
            Kind::Type => Operand::Type(self.ty()?),
            Kind::Value(_) | Kind::EnumId(_) => {
                Operand::Value(self.word().and_then(|id| self.ids.value(self.out.module, id))?)
            }
            Kind::Block => Operand::Block(self.block()?),
            Kind::Successor => Operand::Edge(self.block()?),
        };
        self.out.push(operand);
        Ok(())
    }

    pub(super) fn ty(&mut self) -> Result<Type, String> {
        self.word().and_then(|id| self.ids.ty(id))
    }

    fn block(&mut self) -> Result<Block, String> {
        self.word().and_then(|id| self.ids.block(self.out.module, id))
    }

    fn string(&mut self) -> Result<StringId, String> {
        let bytes: Vec<u8> =
            self.words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).collect();
        self.words = self.words.get(bytes.len() / 4 + 1..).ok_or("the string has no NUL at its end")?;
        Ok(self.out.module.intern_string(str::from_utf8(&bytes).map_err(|_| "the string is not UTF-8")?))
    }
}
