//! How the tables describe an instruction, and how one is read by its description.

use super::{debug_info, reflection};
use crate::analysis::inspect::{is_any_constant, origin};
use crate::analysis::opcode::CONSTANT;
use crate::builtin::DebugString;
use crate::builtin::types::Integer;
use crate::ir::{Module, Op, Operand, Value};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    /// `DebugInfo`, of which only the place of each instruction is checked.
    FirstDebug,
    OpenClDebug,
    ShaderDebug,
    GraphDebug,
    Reflection,
    Experimental,
}

/// A set whose name ends with its version.
struct Versioned {
    prefix: &'static str,
    family: Family,
    versions: RangeInclusive<u32>,
}

const VERSIONED: &[Versioned] = &[
    // Its later versions promise only to add.
    Versioned { prefix: "NonSemantic.Shader.DebugInfo.", family: Family::ShaderDebug, versions: 100..=u32::MAX },
    Versioned { prefix: "NonSemantic.Graph.DebugInfo.", family: Family::GraphDebug, versions: 1..=1 },
    Versioned { prefix: "NonSemantic.ClspvReflection.", family: Family::Reflection, versions: 1..=7 },
    Versioned { prefix: "Arm.ExperimentalMLOperations.", family: Family::Experimental, versions: 1..=1 },
];

#[derive(Clone, Copy)]
pub struct Set {
    pub family: Family,
    pub version: u32,
}

impl Set {
    /// `None` for a set that has no rules here, and an error for a version that a known set lacks.
    pub fn named(name: &str) -> Option<Result<Self, String>> {
        match name {
            "DebugInfo" => return Some(Ok(Self { family: Family::FirstDebug, version: 100 })),
            "OpenCL.DebugInfo.100" => return Some(Ok(Self { family: Family::OpenClDebug, version: 100 })),
            _ => {}
        }
        let Versioned { prefix, family, versions } = VERSIONED.iter().find(|set| name.starts_with(set.prefix))?;
        let version = name[prefix.len()..].parse().ok().filter(|version| versions.contains(version));
        Some(version.map(|version| Self { family: *family, version }).ok_or_else(|| match *versions.end() {
            u32::MAX => format!("`name` must end with a version from {} up", versions.start()),
            last => format!("`name` must end with a version from {} to {last}", versions.start()),
        }))
    }

    fn signatures(self) -> &'static [Signature] {
        match self.family {
            Family::FirstDebug | Family::OpenClDebug | Family::ShaderDebug => debug_info::SIGNATURES,
            Family::GraphDebug => reflection::GRAPHS,
            Family::Reflection => reflection::KERNELS,
            Family::Experimental => &[],
        }
    }
}

/// What an operand must be.
#[derive(Clone, Copy)]
pub struct Want {
    /// Completes "it must be ..".
    pub what: &'static str,
    pub accepts: fn(Instruction<'_>, Value) -> bool,
}

pub const ANYTHING: Want = Want { what: "anything", accepts: |_, _| true };
pub const TEXT: Want =
    Want { what: "a `spirv.String`", accepts: |of, value| of.module.defined_by::<DebugString>(value).is_some() };
pub const WORD: Want = Want {
    what: "a plain `i32` constant",
    accepts: |of, value| origin(of.module, value) == Some(CONSTANT) && (ANY_WORD.accepts)(of, value),
};
pub const ANY_WORD: Want = Want {
    what: "an `i32` constant",
    accepts: |Instruction { module, .. }, value| {
        is_any_constant(module, value)
            && module.type_as(module.type_of(value)) == Some(Integer { width: 32, signed: false })
    },
};

#[derive(Clone, Copy, PartialEq)]
pub enum Count {
    One,
    Optional,
    /// The slots of this kind come last, and take turns.
    Repeated,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub name: &'static str,
    pub want: Want,
    pub count: Count,
    /// The first version of the set that has it.
    pub since: u32,
    /// Whether `OpenCL.DebugInfo.100` has a literal here.
    is_number: bool,
    /// The one set that has it, where two share a table.
    only_in: Option<Family>,
}

pub const fn slot(name: &'static str, want: Want) -> Slot {
    Slot { name, want, count: Count::One, since: 0, is_number: false, only_in: None }
}

pub const fn number(name: &'static str) -> Slot {
    Slot { is_number: true, ..slot(name, WORD) }
}

impl Slot {
    pub const fn optional(self) -> Self {
        Self { count: Count::Optional, ..self }
    }

    pub const fn repeated(self) -> Self {
        Self { count: Count::Repeated, ..self }
    }

    pub const fn since(self, since: u32) -> Self {
        Self { since, ..self }
    }

    pub const fn only_in(self, family: Family) -> Self {
        Self { only_in: Some(family), ..self }
    }
}

/// A row of a table. Rows are in the order of their numbers.
pub struct Signature {
    pub number: u32,
    pub name: &'static str,
    slots: &'static [Slot],
    /// The first version of the set that has it.
    pub since: u32,
}

pub const fn row(number: u32, name: &'static str, slots: &'static [Slot]) -> Signature {
    Signature { number, name, slots, since: 0 }
}

impl Signature {
    pub const fn since(self, since: u32) -> Self {
        Self { since, ..self }
    }
}

/// An op that one of the tables describes.
#[derive(Clone, Copy)]
pub struct Instruction<'m> {
    pub module: &'m Module,
    pub op: Op,
    pub import: Value,
    pub set: Set,
    pub signature: &'static Signature,
}

impl<'m> Instruction<'m> {
    pub fn of(module: &'m Module, op: Op) -> Option<Self> {
        let set = Set::named(module.carried_set(op)?)?.ok()?;
        let &[Operand::Value(import), Operand::Word(number), ..] = module.operands(op) else { return None };
        let position = set.signatures().binary_search_by_key(&number, |row| row.number).ok()?;
        Some(Self { module, op, import, set, signature: &set.signatures()[position] })
    }

    /// The instruction of the same set that defines `value`.
    pub fn peer(self, value: Value) -> Option<Self> {
        Self::of(self.module, self.module.defining_op(value)?).filter(|peer| peer.set.family == self.set.family)
    }

    pub fn is_peer(self, value: Value, numbers: &[u32]) -> bool {
        self.peer(value).is_some_and(|peer| numbers.contains(&peer.signature.number))
    }

    /// Each slot with its value or literal, and then the repeated ones for as long as there are values.
    pub fn operands(self) -> impl Iterator<Item = (&'static Slot, Option<Operand>)> {
        let family = self.set.family;
        let rest = self.module.operands(self.op).get(2..).unwrap_or_default();
        let mut values = rest.iter().filter(|operand| matches!(operand, Operand::Value(_)));
        let mut literals = rest.iter().filter(|operand| matches!(operand, Operand::Word(_)));
        let slots = self.signature.slots.iter().filter(move |slot| slot.only_in.is_none_or(|only| only == family));
        let once = slots.clone().filter(|slot| slot.count != Count::Repeated);
        once.chain(slots.filter(|slot| slot.count == Count::Repeated).cycle()).map_while(move |slot| {
            let operand = if slot.is_number && family == Family::OpenClDebug { literals.next() } else { values.next() };
            (operand.is_some() || slot.count != Count::Repeated).then_some((slot, operand.copied()))
        })
    }

    fn operand(self, name: &str) -> Option<Operand> {
        let mut single = self.operands().take_while(|(slot, _)| slot.count != Count::Repeated);
        single.find(|(slot, _)| slot.name == name)?.1
    }

    pub fn value(self, name: &str) -> Option<Value> {
        self.operand(name)?.used_value()
    }

    /// A literal, or the bits of a plain constant.
    pub fn bits(self, name: &str) -> Option<u64> {
        match self.operand(name)? {
            Operand::Word(word) => Some(word.into()),
            operand => self.module.constant_bits(operand.used_value()?),
        }
    }

    pub fn text(self, name: &str) -> Option<&'m str> {
        let string = self.module.defined_by::<DebugString>(self.value(name)?)?;
        Some(self.module.string(self.module.string_operand(string.op)?))
    }
}
