//! The relations between types that SPIR-V's own ops need, beyond those that every dialect has.

#![allow(non_upper_case_globals)]

use crate::vocabulary::*;
use std::collections::HashSet;

pub const ComponentOf: Relation = Relation {
    name: "ComponentOf",
    rule: "have the component type of",
    holds: |module, first, other| module.component(first) == other,
    infer: |module, first| Some(Inferred::Type(module.component(first))),
};

pub const SameComponent: Relation = Relation {
    name: "SameComponent",
    rule: "have components of the same type as",
    holds: |module, first, other| module.component(first) == module.component(other),
    infer: |_, _| None,
};

pub const SameBits: Relation = Relation {
    name: "SameBits",
    rule: "have the width and component count of",
    holds: |module, first, other| {
        module.same_shape(first, other) && module.component_width(first) == module.component_width(other)
    },
    infer: |_, _| None,
};

/// An untyped pointer goes with any.
pub const SamePointee: Relation = Relation {
    name: "SamePointee",
    rule: "point to the same type as",
    holds: |module, first, other| module.pointee(first).zip(module.pointee(other)).is_none_or(|(a, b)| a == b),
    infer: |_, _| None,
};

pub const PairOf: Relation = Relation {
    name: "PairOf",
    rule: "be a struct of two members with the type of",
    holds: |module, first, other| module.type_as::<Struct>(other).is_some_and(|pair| pair.members == [first; 2]),
    infer: |_, _| None,
};

pub const ImageOf: Relation = Relation {
    name: "ImageOf",
    rule: "have the image type of",
    holds: |module, first, other| module.type_as(first) == Some(SampledImageType { image: other }),
    infer: |module, first| module.type_as::<SampledImageType>(first).map(|sampled| Inferred::Type(sampled.image)),
};

/// Arrays and structs match member by member, whatever their decorations.
pub const LogicallyMatches: Relation =
    Relation { name: "LogicallyMatches", rule: "have the members of", holds: match_logically, infer: |_, _| None };

fn match_logically(module: &Module, first: Type, other: Type) -> bool {
    let mut pending = vec![(first, other)];
    let mut seen = HashSet::new();
    while let Some((a, b)) = pending.pop() {
        if a == b || !seen.insert((a, b)) {
            continue;
        }
        if let Some((a, b)) = module.type_as::<Array>(a).zip(module.type_as::<Array>(b))
            && module.may_be_equal(a.length, b.length)
        {
            pending.push((a.element, b.element));
        } else if let Some((a, b)) = module.type_as::<Struct>(a).zip(module.type_as::<Struct>(b))
            && a.members.len() == b.members.len()
        {
            pending.extend(a.members.into_iter().zip(b.members));
        } else {
            return false;
        }
    }
    true
}
