//! The side tables: names, decorations and source locations.

use super::decorations::Decorations;
use super::names::Names;
use super::*;
use crate::builtin::Decoration;
use crate::builtin::types::Struct;
use crate::{Fault, SourceLocation};
use hashbrown::HashMap;

/// Something that can have names and decorations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// A value, which may be a variable or a function.
    Value(Value),
    /// A type.
    Type(Type),
    /// The member of a struct at this index.
    Member(Type, u32),
    /// A block.
    Block(Block),
}

impl From<Value> for Subject {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Type> for Subject {
    fn from(ty: Type) -> Self {
        Self::Type(ty)
    }
}

impl From<Block> for Subject {
    fn from(block: Block) -> Self {
        Self::Block(block)
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Annotations {
    pub names: Names,
    pub decorations: Decorations,
}

const _: () = assert!(size_of::<Annotations>() <= 24);

/// The annotations of every subject. Each engine asks about each value, so that takes no hashing.
#[derive(Clone, Default)]
pub(super) struct AnnotationTable {
    entries: Vec<Annotations>,
    /// By the index of a subject, one more than the position of its entry. With 0, or past the end, it has none.
    values: Vec<u32>,
    types: Vec<u32>,
    blocks: Vec<u32>,
    members: HashMap<(Type, u32), u32>,
}

impl AnnotationTable {
    #[inline]
    fn get(&self, subject: Subject) -> Option<&Annotations> {
        let number = match subject {
            Subject::Value(value) => self.values.get(value.index()),
            Subject::Type(ty) => self.types.get(ty.index()),
            Subject::Block(block) => self.blocks.get(block.index()),
            Subject::Member(ty, index) => self.members.get(&(ty, index)),
        };
        self.entries.get(number?.checked_sub(1)? as usize)
    }

    fn get_or_insert(&mut self, subject: Subject) -> &mut Annotations {
        fn reach(numbers: &mut Vec<u32>, index: usize) -> &mut u32 {
            numbers.resize(numbers.len().max(index + 1), 0);
            &mut numbers[index]
        }
        let number = match subject {
            Subject::Value(value) => reach(&mut self.values, value.index()),
            Subject::Type(ty) => reach(&mut self.types, ty.index()),
            Subject::Block(block) => reach(&mut self.blocks, block.index()),
            Subject::Member(ty, index) => self.members.entry((ty, index)).or_default(),
        };
        if *number == 0 {
            self.entries.push(Annotations::default());
            *number = self.entries.len() as u32;
        }
        &mut self.entries[*number as usize - 1]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub file: StringId,
    pub line: u32,
    pub column: u32,
}

impl Module {
    /// Gives `subject` a name, after any that it has.
    pub fn add_name(&mut self, subject: impl Into<Subject>, name: &str) {
        let name = self.intern_string(name);
        self.annotations_mut(subject.into()).names.push(name);
    }

    /// The names of `subject`.
    pub fn names(&self, subject: impl Into<Subject>) -> impl Iterator<Item = &str> {
        self.annotations(subject.into()).names.iter().map(|&name| self.string(name))
    }

    /// Adds a decoration to `subject`, unless it has an equal one.
    pub fn decorate(&mut self, subject: impl Into<Subject>, decoration: Decoration) {
        let mut writer = Writer::new(self);
        Attribute::write(&decoration, &mut writer);
        let operands = writer.operands;
        let decorations = &mut self.annotations_mut(subject.into()).decorations;
        if !decorations.contains(&operands) {
            decorations.push(operands);
        }
    }

    /// The decorations of `subject`.
    pub fn decorations(&self, subject: impl Into<Subject>) -> impl Iterator<Item = Decoration> {
        self.annotations(subject.into())
            .decorations
            .iter()
            .map(|operands| Attribute::read(&mut Cursor::new(self, operands)))
    }

    /// Removes the decorations of `subject` that `keep` refuses.
    pub fn retain_decorations(&mut self, subject: impl Into<Subject>, keep: impl FnMut(Decoration) -> bool) {
        let subject = subject.into();
        let mut kept = self.decorations(subject).map(keep).collect::<Vec<_>>().into_iter();
        self.annotations_mut(subject).decorations.retain(|_| kept.next() == Some(true));
    }

    #[inline]
    pub(crate) fn annotations(&self, subject: Subject) -> &Annotations {
        static NONE: Annotations = Annotations { names: Names::NONE, decorations: Decorations::NONE };
        self.annotations.get(subject).unwrap_or(&NONE)
    }

    pub(crate) fn annotations_mut(&mut self, subject: Subject) -> &mut Annotations {
        self.annotations.get_or_insert(subject)
    }

    /// Makes room for this many more names, each of another subject.
    pub(crate) fn reserve_names(&mut self, count: usize) {
        self.annotations.entries.reserve(count);
        self.annotations.values.reserve(self.values.len());
        self.strings.reserve(count);
    }

    /// Whether any decoration has a parameter that is a value or a type.
    pub(super) fn has_decorations_with_ids(&self) -> bool {
        let mut operands = self.annotations.entries.iter().flat_map(|entry| &entry.decorations).flatten();
        operands.any(|operand| operand.used_value().is_some() || matches!(operand, Operand::Type(_)))
    }

    /// The type, then each of its members.
    pub(crate) fn subjects_of_type(&self, ty: Type) -> impl Iterator<Item = Subject> + use<> {
        let members = if self.type_is::<Struct>(ty) { self.type_operands(ty).len() as u32 } else { 0 };
        std::iter::once(Subject::Type(ty)).chain((0..members).map(move |index| Subject::Member(ty, index)))
    }

    /// The handle of a place in a source file, for [`Builder::locate`].
    pub fn intern_location(&mut self, file: &str, line: u32, column: u32) -> Location {
        let file = self.intern_string(file);
        self.intern_position(Position { file, line, column })
    }

    pub(crate) fn intern_position(&mut self, position: Position) -> Location {
        let index = self.interned_positions.intern(position, self.positions.len(), |index| self.positions[index]);
        if index == self.positions.len() {
            self.positions.push(position);
        }
        Location::at(index)
    }

    /// Where `op` came from.
    pub fn location(&self, op: Op) -> Option<Location> {
        self.locations.get(op)
    }

    /// Sets where `op` came from.
    pub fn set_location(&mut self, op: Op, location: Option<Location>) {
        self.locations.set(op, location);
    }

    /// Where `op` came from, for a message.
    pub fn source_location(&self, op: Op) -> Option<SourceLocation> {
        self.location(op).map(|location| self.described_location(location))
    }

    pub(super) fn described_location(&self, location: Location) -> SourceLocation {
        let Position { file, line, column } = self.position(location);
        SourceLocation { file: self.string(file).to_owned(), line, column }
    }

    /// Forgets where every op came from, so that the binary has no `OpLine` and no file paths.
    pub fn strip_locations(&mut self) {
        self.locations = Default::default();
    }

    /// For each string, whether it is the file of an op's location.
    pub(crate) fn located_files(&self) -> Vec<bool> {
        let mut is_file = vec![false; self.strings.count()];
        for location in self.locations.values().flatten() {
            is_file[self.position(location).file.index()] = true;
        }
        is_file
    }

    pub(crate) fn position(&self, location: Location) -> Position {
        self.positions[location.index()]
    }

    /// The error with which a pass refuses `op`. It starts with the op's name, and has its location.
    pub fn error_at(&self, op: Op, message: impl std::fmt::Display) -> crate::Error {
        crate::Error::Invalid(vec![self.fault(op, message)])
    }

    /// A fault that starts with the name of `op`, at its location.
    #[doc(hidden)]
    pub fn fault(&self, op: Op, message: impl std::fmt::Display) -> Fault {
        Fault::new(format!("`{}`: {message}", self.descriptor(op).name), self.source_location(op))
    }
}
