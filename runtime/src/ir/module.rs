//! The arenas of a module.

use super::annotations::{AnnotationTable, Position};
use super::interner::{Interner, Strings};
use super::side_table::SideTable;
use super::*;
use crate::builtin::{AddressingModel, MemoryModel};
use hashbrown::HashMap;
use std::collections::BTreeMap;
use std::ops::Range;

/// A SPIR-V module, which may also hold ops and types of other dialects.
///
/// A handle belongs to the module that made it and to that module's clones. Methods panic on one from elsewhere,
/// or give a meaningless answer.
#[derive(Clone)]
pub struct Module {
    /// The memory model, and what the module declares that it needs.
    pub header: Header,
    pub(super) ops: Vec<OpData>,
    pub(super) operands: Vec<Operand>,
    pub(super) values: Vec<ValueData>,
    pub(super) blocks: Vec<BlockData>,
    pub(super) regions: HashMap<Op, Vec<Block>>,
    pub(super) types: Vec<TypeData>,
    pub(super) interned_types: Interner,
    pub(super) interned_ops: Interner,
    pub(super) is_interned: SideTable<bool>,
    pub(super) locations: SideTable<Option<Location>>,
    /// How many results an op has, if one of them is a list.
    pub(super) result_counts: SideTable<u32>,
    /// How many regions the variadic one of an op stands for.
    pub(super) listed_regions: SideTable<u32>,
    pub(super) attributes: HashMap<Op, Attributes>,
    pub(super) strings: Strings,
    pub(super) positions: Vec<Position>,
    pub(super) interned_positions: Interner,
    pub(super) annotations: AnnotationTable,
    /// Whether an op with regions, a body or a user's opcode has ever been made. If not, nothing needs to look for one.
    pub(crate) had_compound_op: bool,
    pub(crate) is_from_mlir: bool,
}

/// What a module says about itself.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Header {
    /// The kind of pointers.
    pub addressing_model: AddressingModel,
    /// The rules for memory.
    pub memory_model: MemoryModel,
    /// The declared version, capabilities and extensions. With `None` they are inferred when the module is encoded.
    pub requirements: Option<Requirements>,
    /// Its symbol in text. A binary has no place for it.
    pub name: Option<String>,
    /// Its discardable attributes, which a binary has no place for either.
    pub attributes: BTreeMap<String, AttributeValue>,
}

#[derive(Clone)]
pub(super) struct OpData {
    pub descriptor: &'static OpDescriptor,
    pub operands: Range<u32>,
    /// The other results follow it.
    pub first_result: Option<Value>,
    pub block: Option<Block>,
    pub previous: Option<Op>,
    pub next: Option<Op>,
}

const _: () = assert!(size_of::<OpData>() <= 32 && size_of::<Operand>() == 8 && size_of::<ValueData>() == 8);

impl OpData {
    pub fn slots(&self) -> Range<usize> {
        self.operands.start as usize..self.operands.end as usize
    }
}

#[derive(Clone)]
pub(super) struct ValueData {
    pub ty: Type,
    /// Zero for [`Definition::None`], the number of an op, or minus that of a block.
    definition: i32,
}

impl ValueData {
    #[inline]
    pub fn new(ty: Type, definition: Definition) -> Self {
        let number = |index: usize| i32::try_from(index + 1).expect("a module holds fewer than 2^31 ops and blocks");
        let definition = match definition {
            Definition::Result(op) => number(op.index()),
            Definition::Argument(block) => -number(block.index()),
            Definition::None => 0,
        };
        Self { ty, definition }
    }

    #[inline]
    pub fn definition(&self) -> Definition {
        match self.definition {
            0 => Definition::None,
            op @ 1.. => Definition::Result(Op::at(op as usize - 1)),
            block => Definition::Argument(Block::at(!block as usize)),
        }
    }
}

/// Where a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    /// It is a result of this op.
    Result(Op),
    /// It is an argument of this block.
    Argument(Block),
    /// Nowhere: it was an argument that has been removed, or a reader has yet to reach its definition.
    None,
}

#[derive(Clone, Default)]
pub(super) struct BlockData {
    pub arguments: Vec<Value>,
    pub first: Option<Op>,
    pub last: Option<Op>,
    pub owner: Option<Op>,
    /// The index of the owner's region.
    pub region: usize,
}

#[derive(Clone)]
pub(super) struct TypeData {
    pub descriptor: &'static TypeDescriptor,
    pub operands: Box<[Operand]>,
}

impl Default for Module {
    fn default() -> Self {
        Self::new()
    }
}

impl Module {
    /// An empty module with logical addressing and the GLSL memory model.
    pub fn new() -> Self {
        Self {
            header: Header {
                addressing_model: AddressingModel::Logical,
                memory_model: MemoryModel::GLSL450,
                requirements: None,
                name: None,
                attributes: BTreeMap::new(),
            },
            ops: Vec::new(),
            operands: Vec::new(),
            values: Vec::new(),
            blocks: vec![BlockData::default()],
            regions: HashMap::new(),
            types: Vec::new(),
            interned_types: Interner::default(),
            interned_ops: Interner::default(),
            is_interned: SideTable::default(),
            locations: SideTable::default(),
            result_counts: SideTable::default(),
            listed_regions: SideTable::default(),
            attributes: HashMap::new(),
            strings: Strings::default(),
            positions: Vec::new(),
            interned_positions: Interner::default(),
            annotations: AnnotationTable::default(),
            had_compound_op: false,
            is_from_mlir: false,
        }
    }

    /// Whether it was read from text with syntax that is only in MLIR's output. MLIR checks less than SPIR-V demands.
    #[doc(hidden)]
    pub fn is_from_mlir(&self) -> bool {
        self.is_from_mlir
    }

    /// The block of the ops outside functions, and of the functions themselves.
    pub fn body(&self) -> Block {
        Block::at(0)
    }

    /// One more than the highest [`Op::index`].
    pub fn op_count(&self) -> usize {
        self.ops.len()
    }

    /// One more than the highest [`Value::index`].
    pub fn value_count(&self) -> usize {
        self.values.len()
    }

    /// One more than the highest [`Block::index`].
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// One more than the highest [`Type::index`].
    pub fn type_count(&self) -> usize {
        self.types.len()
    }

    /// The handle of `text`.
    pub fn intern_string(&mut self, text: &str) -> StringId {
        StringId::at(self.strings.intern(text))
    }

    /// The text of a handle.
    pub fn string(&self, id: StringId) -> &str {
        self.strings.get(id.index())
    }

    /// Makes room for this many more of each.
    pub(crate) fn reserve(&mut self, ops: usize, values: usize, operands: usize) {
        self.ops.reserve(ops);
        self.values.reserve(values);
        self.operands.reserve(operands);
    }

    /// Gives back the room that the large arenas don't use.
    pub(crate) fn shrink(&mut self) {
        self.ops.shrink_to_fit();
        self.values.shrink_to_fit();
        self.operands.shrink_to_fit();
        self.blocks.shrink_to_fit();
    }

    /// A few more words than the ops usually take in a binary, since a list that outgrows its room doubles.
    pub(crate) fn estimated_words(&self) -> usize {
        (self.ops.len() + 2 * self.values.len() + self.operands.len() + 2 * self.blocks.len()) / 16 * 17
    }

    /// The same for the names.
    pub(crate) fn estimated_name_words(&self) -> usize {
        3 * self.strings.count() + self.strings.bytes() / 4
    }

    pub(crate) fn new_value(&mut self, ty: Type, definition: Definition) -> Value {
        self.values.push(ValueData::new(ty, definition));
        Value::at(self.values.len() - 1)
    }

    /// Makes an op that is in no block. The operands must fit the descriptor.
    #[inline(always)]
    pub(super) fn new_op(&mut self, descriptor: &'static OpDescriptor, results: &[Type], operands: &[Operand]) -> Op {
        let op = Op::at(self.ops.len());
        self.had_compound_op |=
            !descriptor.regions.is_empty() || descriptor.expand.is_some() || descriptor.standard.is_some();
        if descriptor.result_list.is_some() {
            self.result_counts.set(op, results.len() as u32);
        }
        let first_result = (!results.is_empty()).then(|| Value::at(self.values.len()));
        self.values.extend(results.iter().map(|&ty| ValueData::new(ty, Definition::Result(op))));
        let operands = self.store(operands);
        self.ops.push(OpData { descriptor, operands, first_result, block: None, previous: None, next: None });
        op
    }

    #[inline]
    pub(super) fn store(&mut self, operands: &[Operand]) -> Range<u32> {
        let start = self.operands.len() as u32;
        self.operands.extend_from_slice(crate::declare::kind::trimmed(operands));
        start..u32::try_from(self.operands.len()).expect("a module holds fewer than 2^32 operands")
    }
}
