//! Reads the words of one instruction as operands.

use super::ids::Ids;
use crate::builtin::StorageClass;
use crate::ir::*;

/// The words of an instruction that are still to be read, for an op's `decode`.
pub struct OperandReader<'a> {
    pub(super) words: &'a [u32],
    pub(super) ids: &'a mut Ids,
    pub(super) out: Writer<'a>,
    /// Room for the bytes of a string.
    pub(super) bytes: &'a mut Vec<[u8; 4]>,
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
    #[inline]
    pub fn word(&mut self) -> Result<u32, String> {
        self.words.split_off_first().copied().ok_or_else(|| "the instruction ends too soon".to_owned())
    }

    /// Reads an argument in the usual way, and adds it to the op.
    pub fn read<A: Argument>(&mut self) -> Result<A::Output, String> {
        let start = self.out.operands.len();
        self.kind(&A::KIND)?;
        Ok(A::read(&mut Cursor::new(self.out.module, &self.out.operands[start..])))
    }

    /// Takes an id that may be a value or a type, and adds nothing to the op. A type gives the result of its `TypeId`.
    pub fn any_id(&mut self) -> Result<Value, String> {
        self.word().and_then(|id| self.ids.any(self.out.module, id))
    }

    /// Takes the id and the storage class of a pointer type that is defined further on.
    pub(crate) fn forward_pointer(&mut self) -> Result<Type, String> {
        let id = self.word()?;
        let word = self.word()?;
        let class = StorageClass::from_word(word).ok_or_else(|| format!("{word} is no `StorageClass`"))?;
        self.ids.forward_pointer(self.out.module, id, class)
    }

    /// Adds an argument to the op, and reads nothing.
    pub fn set<A: Argument>(&mut self, argument: A::Input<'_>) {
        A::write(&argument, &mut self.out);
    }

    #[inline]
    pub(super) fn arguments(&mut self, arguments: &[ArgumentDescriptor]) -> Result<(), String> {
        for argument in arguments {
            // Most operands are values that are defined above.
            if let (Kind::Value(_), [id, rest @ ..]) = (&argument.kind, self.words)
                && let Some(value) = self.ids.defined_value(*id)
            {
                self.out.operands.push(Operand::Value(value));
                self.words = rest;
            } else {
                self.kind(&argument.kind).map_err(|why| format!("in `{}`, {why}", argument.name))?;
            }
        }
        Ok(())
    }

    #[inline]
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
            Kind::Number(_) | Kind::Array(..) | Kind::Struct(_) | Kind::Dense => return self.data(kind),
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

    /// The kinds that no instruction of SPIR-V has.
    #[cold]
    fn data(&mut self, kind: &Kind) -> Result<(), String> {
        let (item, count) = match kind {
            Kind::Struct(of) => return of.fields.iter().try_for_each(|field| self.kind(&field.kind)),
            Kind::Array(item, length) => {
                let word = || self.word().ok().inspect(|&word| self.out.push(Operand::Word(word)));
                (*item, length.count(word).ok_or("a list has no length that it can have")?)
            }
            Kind::Number(number) => {
                let fits = |&word: &u32| number.words(word.into()).next() == Some(Operand::Word(word));
                if !self.words.first().is_none_or(fits) {
                    return Err(format!("the word is no `{number}`"));
                }
                (&Kind::Word, number.word_count())
            }
            _ => (
                &Kind::Word,
                DenseElements::stored_length(self.words.iter().copied()).ok_or("the words are no tensor")?,
            ),
        };
        (0..count).try_for_each(|_| self.kind(item))
    }

    #[inline]
    pub(super) fn ty(&mut self) -> Result<Type, String> {
        self.word().and_then(|id| self.ids.ty(id))
    }

    fn block(&mut self) -> Result<Block, String> {
        self.word().and_then(|id| self.ids.block(self.out.module, id))
    }

    pub(super) fn string(&mut self) -> Result<StringId, String> {
        let last = self.words.iter().position(|word| word.to_le_bytes().contains(&0));
        let (words, rest) = self.words.split_at(last.ok_or("the string has no NUL at its end")? + 1);
        self.words = rest;
        self.bytes.clear();
        self.bytes.extend(words.iter().map(|word| word.to_le_bytes()));
        let bytes = self.bytes.as_flattened();
        let padding = bytes.rchunks(4).next().map_or(0, |last| last.iter().skip_while(|&&byte| byte != 0).count());
        let text = str::from_utf8(&bytes[..bytes.len() - padding]).map_err(|_| "the string is not UTF-8")?;
        Ok(self.out.module.intern_string(text))
    }
}
