//! What `traits(..)` can say. These names are in scope there, beside any [`Trait`] or [`Relation`] of your own.

#![allow(non_upper_case_globals)]

use crate::builtin::types::{CooperativeMatrix, UntypedPointer};
use crate::ir::{Effects, Encoding, Module, OpDescriptor, Part, Scalar, Type};

pub use super::effects::markers::*;

/// A property of an op.
#[derive(Clone, Copy)]
pub struct Trait {
    pub(crate) name: &'static str,
    pub(crate) relation: Option<Relation>,
    pub(crate) parts: &'static [Part],
    /// The ops that it is about, such as the parents.
    pub(crate) ops: &'static [fn() -> &'static OpDescriptor],
    pub(super) effects: Effects,
}

impl Trait {
    /// A trait that has no rule, for passes to ask about. Its name is its identity.
    pub const fn marker(name: &'static str) -> Self {
        Self { name, relation: None, parts: &[], ops: &[], effects: Effects::UNKNOWN }
    }

    /// The name that it was declared with.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    #[doc(hidden)]
    pub const fn naming(self, ops: &'static [fn() -> &'static OpDescriptor]) -> Self {
        Self { ops, ..self }
    }

    pub(crate) fn ops(&self) -> impl Iterator<Item = &'static OpDescriptor> {
        self.ops.iter().map(|descriptor| descriptor())
    }

    /// Whether any of its parts decides the type of each other.
    fn is_symmetric(&self) -> bool {
        self.name == AllTypesMatch.name || self.name == SameButForSign.name
    }
}

/// A rule between the type of the first name in its list and the type of each other one.
#[derive(Clone, Copy)]
pub struct Relation {
    /// The name in messages.
    pub name: &'static str,
    /// Completes "`other` must .. `first`".
    pub rule: &'static str,
    /// Whether it holds, given the first type and another.
    pub holds: fn(&Module, Type, Type) -> bool,
    /// The other type, if the first decides it. A format can then leave it out.
    pub infer: fn(&Module, Type) -> Option<Inferred>,
}

impl Relation {
    #[doc(hidden)]
    pub const fn between(self, parts: &'static [Part]) -> Trait {
        Trait { relation: Some(self), parts, ..Trait::marker(self.name) }
    }
}

/// A type that a [`Relation`] decides, and that the module may not have yet.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Inferred {
    /// This type.
    Type(Type),
    /// A scalar or a vector.
    Scalars {
        /// The type of each component.
        scalar: Scalar,
        /// The number of components, or 1 for a scalar.
        lanes: u32,
    },
}

impl Inferred {
    pub(crate) fn is(self, module: &Module, ty: Type) -> bool {
        match self {
            Self::Type(inferred) => inferred == ty,
            Self::Scalars { scalar, lanes } => module.lane_scalar(ty) == Some(scalar) && module.lanes(ty) == lanes,
        }
    }

    pub(crate) fn intern(self, module: &mut Module) -> Type {
        match self {
            Self::Type(ty) => ty,
            Self::Scalars { scalar, lanes } => {
                let element = module.scalar_type(scalar);
                if lanes == 1 { element } else { module.vector_type(element, lanes) }
            }
        }
    }
}

impl OpDescriptor {
    /// Whether it has rules beyond the constraint on each part.
    #[doc(hidden)]
    pub fn has_rules(&self) -> bool {
        self.verify.is_some() || self.encoding != Encoding::None || self.traits.iter().any(|it| it.relation.is_some())
    }

    /// The relations that may decide the type of `part`, each with the part that it starts from.
    pub(crate) fn sources_of(&self, part: Part) -> impl Iterator<Item = (Relation, Part)> {
        let related = self.traits.iter().filter(move |found| found.parts.iter().skip(1).any(|&other| other == part));
        let symmetric = self.traits.iter().filter(move |found| found.parts.contains(&part) && found.is_symmetric());
        let others = symmetric.flat_map(|found| found.parts[1..].iter().map(move |&other| (found, other)));
        let sources =
            related.map(|found| (found, found.parts[0])).chain(others.filter(move |(_, other)| *other != part));
        sources.filter_map(|(found, source)| Some((found.relation?, source)))
    }

    /// The op that ends each of its blocks, and that text may leave out.
    pub(crate) fn implicit_terminator(&self) -> Option<&'static OpDescriptor> {
        self.traits.iter().find(|found| found.name == SingleBlockImplicitTerminator.name)?.ops().next()
    }
}

/// The two operands can be swapped.
pub const Commutative: Trait = Trait::marker("Commutative");
/// The op ends its block.
pub const Terminator: Trait = Trait::marker("Terminator");
/// The op runs the blocks of the op that defines its first operand, with its other operands as their arguments.
pub const Call: Trait = Trait::marker("Call");
/// The `Terminator` ends a call, whose results are its operands.
pub const ReturnLike: Trait = Trait::marker("ReturnLike");
/// The op stands outside functions.
pub const ModuleScope: Trait = Trait::marker("ModuleScope");
/// The op can stand inside or outside a function.
pub const AnyScope: Trait = Trait::marker("AnyScope");
/// `HasParent(A, B)`: the op stands directly in a region of one of these.
pub const HasParent: Trait = Trait::marker("HasParent");
/// `SingleBlockImplicitTerminator(A)`: each region has one block at most, which ends with an `A`. Text leaves out one
/// that takes nothing.
pub const SingleBlockImplicitTerminator: Trait = Trait::marker("SingleBlockImplicitTerminator");
/// The ops in its regions use no value from around it, other than constants and globals.
pub const IsolatedFromAbove: Trait = Trait::marker("IsolatedFromAbove");
/// The instruction has a result id but no result type. In the IR that result is a `Token`.
pub const Untyped: Trait = Trait::marker("Untyped");
/// The op only moves or resizes numbers, so 8- and 16-bit ones need no more than a storage capability.
pub const NarrowStorage: Trait = Trait::marker("NarrowStorage");
/// The declaration gives the kinds of the operands, but not all of the rules on their types.
pub const UncheckedTypes: Trait = Trait::marker("UncheckedTypes");

/// Some operands make the op reach outside its memory, or do anything at all. A `fn` for it must be `unsafe`.
pub const Unsafe: Trait = Trait::marker("Unsafe");

/// All have one type.
pub const AllTypesMatch: Relation = Relation {
    name: "AllTypesMatch",
    rule: "have the type of",
    holds: |_, first, other| first == other,
    infer: |_, first| Some(Inferred::Type(first)),
};

/// All have one type, except that integers may differ in sign, as SPIR-V allows for most integer ops.
pub const SameButForSign: Relation = Relation {
    name: "SameButForSign",
    rule: "have the width and component count of",
    holds: |module, first, other| {
        let scalar = |ty| module.scalar(module.component(ty));
        let usage = |ty| module.type_as::<CooperativeMatrix>(ty).map(|matrix| matrix.usage);
        first == other
            || module.same_shape(first, other)
                && scalar(first) == scalar(other)
                && usage(first).zip(usage(other)).is_none_or(|(a, b)| module.may_be_equal(a, b))
    },
    infer: |_, first| Some(Inferred::Type(first)),
};

/// All are scalars, vectors of one length, or cooperative matrices of one size.
pub const SameLanes: Relation =
    Relation { name: "SameLanes", rule: "have as many components as", holds: Module::same_shape, infer: |_, _| None };

/// The others have a Boolean for each component of the first.
pub const BoolPerLane: Relation = Relation {
    name: "BoolPerLane",
    rule: "have a Boolean for each component of",
    holds: |module, first, other| {
        module.same_shape(first, other) && module.scalar(module.component(other)) == Some(Scalar::Bool)
    },
    infer: |module, first| Some(Inferred::Scalars { scalar: Scalar::Bool, lanes: module.lanes(first) }),
};

/// The first is a pointer to the type of the others, or an untyped pointer.
pub const PointsTo: Relation = Relation {
    name: "PointsTo",
    rule: "have the pointee type of",
    holds: |module, first, other| module.pointee(first) == Some(other) || module.type_is::<UntypedPointer>(first),
    infer: |module, first| module.pointee(first).map(Inferred::Type),
};
