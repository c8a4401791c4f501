//! Finds the ops and types of a set of dialects by name and by opcode, for the readers.

#![allow(missing_docs)]

use crate::builtin::{Function, Graph, GraphEnd, is_carried, layout};
use crate::ir::{
    ArgumentDescriptor, Availability, Capability, Dialect, Encoding, Kind, OpDescriptor, TypeDescriptor, traits,
};
use crate::{Error, Misuse};
use hashbrown::HashMap;

#[derive(Clone, Default)]
pub struct Catalog {
    pub(crate) ops: HashMap<&'static str, &'static OpDescriptor>,
    pub(crate) types: HashMap<&'static str, &'static TypeDescriptor>,
    /// The types that have a keyword, by that.
    pub(crate) keywords: HashMap<&'static str, &'static TypeDescriptor>,
    /// By opcode. A table, since the reader asks once for each instruction.
    core: Vec<Meanings>,
    /// By opcode, for the inside of functions.
    plain: Vec<Option<PlainOp>>,
    extended: HashMap<Encoding, Meanings>,
    sets: Vec<&'static str>,
    /// The capabilities that the dialects ask for by number.
    unlisted: Vec<Capability>,
    /// The origin of each dialect so far.
    dialects: Vec<&'static str>,
    /// The first reason why these dialects can't be read together.
    conflict: Option<String>,
}

/// One opcode can be two ops: `OpVariable` is one outside functions and another inside.
type Meanings = [Option<Meaning>; 2];

#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    Op(&'static OpDescriptor),
    Type(&'static TypeDescriptor),
    Layout(&'static OpDescriptor),
}

impl Meaning {
    pub fn name(self) -> &'static str {
        match self {
            Self::Op(op) | Self::Layout(op) => op.name,
            Self::Type(ty) => ty.name,
        }
    }
}

/// An op, for the lengths at which its words can only be a result and values.
#[derive(Clone, Copy)]
pub(crate) struct PlainOp {
    pub descriptor: &'static OpDescriptor,
    pub fewest_values: u16,
    pub most_values: u16,
}

impl PlainOp {
    pub fn of(descriptor: &'static OpDescriptor) -> Option<Self> {
        let is_special = matches!(descriptor.kind, Function::KIND | Graph::KIND | GraphEnd::KIND)
            || is_carried(descriptor.kind)
            || descriptor.decode.is_some();
        let required =
            descriptor.arguments.iter().take_while(|argument| matches!(argument.kind, Kind::Value(_))).count();
        let fewest_values = required.try_into().ok()?;
        let rest = &descriptor.arguments[required..];
        let most_values = match rest {
            _ if is_special || !rest.iter().all(|argument| argument.kind.can_be_empty()) => return None,
            [ArgumentDescriptor { kind: Kind::Variadic(Kind::Value(_)), .. }] => u16::MAX,
            _ => fewest_values,
        };
        Some(Self { descriptor, fewest_values, most_values })
    }
}

impl Catalog {
    pub fn add(&mut self, dialect: &Dialect) {
        if self.core.is_empty() {
            layout::DIALECT
                .ops()
                .into_iter()
                .for_each(|op| self.claim(op.encoding, &[false, true], Meaning::Layout(op), &[]));
        }
        // A dialect may come twice, as when two others include it.
        if self.dialects.contains(&dialect.origin) {
            return;
        }
        self.dialects.push(dialect.origin);
        for &op in dialect.ops {
            if self.ops.insert(op.name, op).is_some() {
                self.refuse(format!("two ops are named `{}`; rename one", op.name));
            }
            self.note_unlisted(op.availability);
            // A binary is read with the op that SPIR-V has for the opcode.
            if op.standard_meaning().is_some() {
                continue;
            }
            let scopes = if op.has(traits::AnyScope) { &[false, true][..] } else { &[!op.has(traits::ModuleScope)] };
            self.claim(op.encoding, scopes, Meaning::Op(op), if op.decode.is_some() { &[] } else { op.arguments });
        }
        for &ty in dialect.types {
            if self.types.insert(ty.name, ty).is_some() {
                self.refuse(format!("two types are named `{}`; rename one", ty.name));
            }
            self.note_unlisted(ty.availability);
            if let Some(other) = ty.keyword.and_then(|keyword| self.keywords.insert(keyword, ty)) {
                self.refuse(format!("`{}` and `{}` have the same keyword; change one", other.name, ty.name));
            }
            self.claim(ty.opcode.map_or(Encoding::None, Encoding::Core), &[false, true], Meaning::Type(ty), ty.fields);
        }
        dialect.includes.iter().for_each(|included| self.add(included));
    }

    fn claim(&mut self, encoding: Encoding, scopes: &[bool], meaning: Meaning, arguments: &[ArgumentDescriptor]) {
        let name = meaning.name();
        let meanings = match encoding {
            Encoding::None => return,
            Encoding::Core(opcode) => {
                self.core.resize(self.core.len().max(usize::from(opcode) + 1), [None; 2]);
                self.plain.resize(self.core.len(), None);
                if let (Meaning::Op(op), true) = (meaning, scopes.contains(&true)) {
                    self.plain[usize::from(opcode)] = PlainOp::of(op);
                }
                &mut self.core[usize::from(opcode)]
            }
            Encoding::Extended { set, .. } => {
                if !self.sets.contains(&set) {
                    self.sets.push(set);
                }
                self.extended.entry(encoding).or_default()
            }
        };
        let others: Vec<_> = scopes.iter().filter_map(|&scope| meanings[usize::from(scope)].replace(meaning)).collect();
        for pair in arguments.windows(2) {
            if matches!(pair[0].kind, Kind::Variadic(_)) || pair[0].kind.can_be_empty() && !pair[1].kind.can_be_empty()
            {
                self.refuse(format!("in `{name}`, a binary can't show where `{}` ends; put it last", pair[0].name));
            }
        }
        if let Some(other) = others.into_iter().map(Meaning::name).find(|&other| other != name) {
            self.refuse(format!("`{other}` and `{name}` have the same opcode; change one"));
        }
    }

    fn note_unlisted(&mut self, availability: Availability) {
        let capabilities = availability.clauses().flat_map(Availability::capabilities);
        self.unlisted.extend(capabilities.filter(|capability| capability.is_unlisted()));
    }

    pub(crate) fn unlisted_capability(&self, word: u32) -> Option<Capability> {
        self.unlisted.iter().copied().find(|capability| capability.word() == word)
    }

    fn refuse(&mut self, reason: String) {
        self.conflict.get_or_insert(reason);
    }

    pub fn op(&self, name: &str) -> Result<&'static OpDescriptor, String> {
        self.ops.get(name).copied().ok_or_else(|| self.unknown("op", name, self.ops.keys().copied()))
    }

    pub(crate) fn ty(&self, name: &str) -> Result<&'static TypeDescriptor, String> {
        self.types.get(name).copied().ok_or_else(|| self.unknown("type", name, self.types.keys().copied()))
    }

    fn unknown(&self, what: &str, name: &str, known: impl Iterator<Item = &'static str>) -> String {
        let has =
            |dialect| self.ops.keys().chain(self.types.keys()).any(|known| known.split('.').next() == Some(dialect));
        match name.split_once('.') {
            Some((dialect, _)) if !has(dialect) => {
                format!("unknown {what} `{name}`; add the dialect `{dialect}` to the registry")
            }
            _ => unknown(what, name, known),
        }
    }

    /// An op in the wrong scope is still read, so that the reader or the verifier can say what is wrong.
    #[inline]
    pub(crate) fn instruction(&self, encoding: Encoding, in_function: bool) -> Option<Meaning> {
        let meanings = match encoding {
            Encoding::Core(opcode) => self.core.get(usize::from(opcode))?,
            _ => self.extended.get(&encoding)?,
        };
        meanings[usize::from(in_function)].or(meanings[usize::from(!in_function)])
    }

    #[inline]
    pub(crate) fn plain_op(&self, opcode: u16) -> Option<PlainOp> {
        *self.plain.get(usize::from(opcode))?
    }

    pub(crate) fn set(&self, name: &str) -> Option<&'static str> {
        self.sets.iter().copied().find(|&set| set == name)
    }

    pub fn usable(&self) -> Result<&Self, Error> {
        self.conflict.clone().map_or(Ok(self), |reason| Err(Misuse::Conflict.error(reason)))
    }
}

/// Says that `name` is unknown, and suggests the nearest of `known` if one is near.
pub fn unknown<'k>(what: &str, name: &str, known: impl Iterator<Item = &'k str>) -> String {
    let near = known.filter(|known| known.len().abs_diff(name.len()) <= 3);
    match near.map(|known| (strsim::levenshtein(name, known), known)).min() {
        Some((..=3, nearest)) => format!("unknown {what} `{name}`; did you mean `{nearest}`?"),
        _ => format!("unknown {what} `{name}`"),
    }
}
