//! The algebra of capability sets, judged by truth tables over a small universe of atoms.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use spirula::__private::Formula;
use spirula::ir::{Atom, Extension, Registry, Version};
use spirula::prelude::*;
use spirula_tests::elsewhere::{Falcon, Falcon2, Family, Heron};
use std::cmp::Ordering;
use std::sync::LazyLock;

const ATOMS: [Atom; 11] = [
    Atom::Capability(Capability::Int64),
    Atom::Capability(Capability::Int64Atomics),
    Atom::Capability(Capability::GroupNonUniform),
    Atom::Capability(Capability::VertexStage),
    Atom::Capability(Capability::FragmentStage),
    Atom::Capability(Falcon),
    Atom::Capability(Falcon2),
    Atom::Capability(Heron),
    Atom::Version(Version::V1_3),
    Atom::Version(Version::V1_5),
    Atom::Extension(Extension::SPV_KHR_shader_clock),
];

/// By position in `ATOMS`, written out here so that the judge owes nothing to the code under test.
const IMPLICATIONS: [(usize, usize); 5] = [(1, 0), (2, 8), (6, 5), (6, 0), (9, 8)];
const CONFLICTS: [(usize, usize); 2] = [(3, 4), (5, 7)];

fn has(world: u32, atom: usize) -> bool {
    world >> atom & 1 == 1
}

/// Each choice of atoms that a target could have.
static WORLDS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let is_possible = |&world: &u32| {
        IMPLICATIONS.iter().all(|&(cause, effect)| !has(world, cause) || has(world, effect))
            && CONFLICTS.iter().all(|&(left, right)| !has(world, left) || !has(world, right))
    };
    (0..1 << ATOMS.len()).filter(is_possible).collect()
});

fn target_of(world: u32) -> Target {
    let atoms = ATOMS.into_iter().enumerate().filter(|&(index, _)| has(world, index));
    atoms.fold(Target::new(Version::V1_0), |target, (_, atom)| match atom {
        Atom::Capability(capability) => target.with(capability),
        Atom::Extension(extension) => target.with_extension(extension),
        Atom::Version(version) => target.with_version(version),
        _ => unreachable!(),
    })
}

#[derive(Clone, Debug)]
enum Tree {
    Atom(usize),
    And(Box<Tree>, Box<Tree>),
    Or(Box<Tree>, Box<Tree>),
}

impl Tree {
    fn holds(&self, world: u32) -> bool {
        match self {
            Self::Atom(index) => has(world, *index),
            Self::And(left, right) => left.holds(world) && right.holds(world),
            Self::Or(left, right) => left.holds(world) || right.holds(world),
        }
    }

    fn implies(&self, other: &Self) -> bool {
        WORLDS.iter().all(|&world| !self.holds(world) || other.holds(world))
    }

    fn set(&self) -> CapabilitySet {
        match self {
            Self::Atom(index) => ATOMS[*index].into(),
            Self::And(left, right) => left.set().and(&right.set()),
            Self::Or(left, right) => left.set().or(&right.set()),
        }
    }

    /// What the macros would write.
    fn formula(&self) -> Formula {
        let both = |left: &Self, right: &Self| &*vec![left.formula(), right.formula()].leak();
        match self {
            Self::Atom(index) => Formula::Atom(ATOMS[*index]),
            Self::And(left, right) => Formula::All(both(left, right)),
            Self::Or(left, right) => Formula::Any(both(left, right)),
        }
    }
}

fn tree() -> impl Strategy<Value = Tree> {
    (0..ATOMS.len()).prop_map(Tree::Atom).prop_recursive(3, 8, 2, |inner| {
        let pair = (inner.clone().prop_map(Box::new), inner.prop_map(Box::new));
        (any::<bool>(), pair)
            .prop_map(|(is_and, (left, right))| if is_and { Tree::And(left, right) } else { Tree::Or(left, right) })
    })
}

fn world() -> impl Strategy<Value = u32> {
    proptest::sample::select(WORLDS.clone())
}

proptest! {
    #![proptest_config(Config { cases: 512, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_target_satisfies_a_set_where_the_table_says(a in tree(), world in world()) {
        prop_assert_eq!(target_of(world).satisfies(&a.set()), a.holds(world));
        prop_assert_eq!(a.formula().holds_on(&target_of(world)), a.holds(world));
    }

    #[test]
    fn relations_agree_with_the_table(a in tree(), b in tree()) {
        let left = a.set();
        let right = b.set();
        prop_assert_eq!(left.implies(&right), a.implies(&b));
        prop_assert_eq!(a.formula().implies(b.formula()), a.implies(&b));
        prop_assert_eq!(left == right, a.implies(&b) && b.implies(&a));
        prop_assert_eq!(left.or(&right) == right, a.implies(&b));
        prop_assert_eq!(left.is_impossible(), WORLDS.iter().all(|&world| !a.holds(world)));
        prop_assert_eq!(left.is_incompatible_with(&right), WORLDS.iter().all(|&it| !a.holds(it) || !b.holds(it)));
    }

    #[test]
    fn the_compacted_form_means_the_same_and_has_nothing_to_spare(a in tree()) {
        let position = |atom: &Atom| ATOMS.iter().position(|known| known == atom).unwrap();
        let ways: Vec<Vec<_>> = a.set().conjunctions().iter().map(|way| way.iter().map(position).collect()).collect();
        let is_same = |ways: &[Vec<usize>]| {
            WORLDS.iter().all(|&world| ways.iter().any(|way| way.iter().all(|&it| has(world, it))) == a.holds(world))
        };
        prop_assert!(is_same(&ways));
        for way in 0..ways.len() {
            prop_assert!(!is_same(&[&ways[..way], &ways[way + 1..]].concat()));
            for atom in 0..ways[way].len() {
                let mut fewer = ways.clone();
                fewer[way].remove(atom);
                prop_assert!(!is_same(&fewer));
            }
        }
    }

    #[test]
    fn a_set_survives_text(a in tree()) {
        prop_assert_eq!(format!("{:#}", a.set()).parse(), Ok(a.set()));
        prop_assert_eq!(CapabilitySet::written(a.formula()), a.set());
    }

    #[test]
    fn the_best_arm_fits_and_beats_each_other_that_does(arms in prop::collection::vec(tree(), 1..5), world in world()) {
        let beats = |a: &Tree, b: &Tree| a.holds(world) && (!b.holds(world) || a.implies(b) && !b.implies(a));
        let is_best = |&it: &usize| arms[it].holds(world) && (0..arms.len()).all(|to| to == it || beats(&arms[it], &arms[to]));
        let (formulas, target): (Vec<_>, _) = (arms.iter().map(Tree::formula).collect(), target_of(world));
        prop_assert_eq!(Formula::best(&formulas, &target).ok(), (0..arms.len()).find(is_best));
        let first = &arms[0];
        let last = &arms[arms.len() - 1];
        let order = first.set().compare_for(&last.set(), &target);
        prop_assert_eq!(order == Some(Ordering::Greater), beats(first, last));
        prop_assert_eq!(order == Some(Ordering::Less), beats(last, first));
    }
}

#[test]
fn a_set_prints_compacted_and_in_order() {
    assert_eq!(capability_set!(Shader + Geometry + Matrix).to_string(), "Geometry");
    assert_eq!(capability_set!((Int64 | Float64) + Int8).to_string(), "Float64 + Int8 | Int64 + Int8");
    assert_eq!(capability_set!(V1_2 + GroupNonUniform + V1_0).to_string(), "GroupNonUniform");
    assert_eq!(capability_set!(SPV_KHR_expect_assume + ExpectAssumeKHR).to_string(), "ExpectAssumeKHR");
    assert_eq!(capability_set!(Family + Capability::Int8).to_string(), "Falcon + Int8 | Heron + Int8");
    assert_eq!([capability_set!(_ | Int8), capability_set!(Vulkan + OpenCL)].map(|set| set.to_string()), ["_", "!"]);
}

#[test]
fn an_atom_of_the_users_wins_over_spirulas_and_a_type_does_not() {
    struct Float16 {}
    capabilities!(atom Int64: Float64;);
    let _ = Float16 {};
    assert_ne!(Int64, Capability::Int64);
    assert!(capability_set!(Int64).implies(&capability_set!(Float64)));
    assert_eq!(capability_set!(Float16), Capability::Float16.into());
}

#[test]
fn an_atom_takes_the_place_of_those_that_it_excludes() {
    const CHANGED: Target = Target::VULKAN_1_0.with(Falcon2).with(Heron);
    assert_eq!(CHANGED, Target::VULKAN_1_0.with(Heron).with(Capability::Int64));
    assert_eq!(CHANGED.other_atoms().collect::<Vec<_>>(), [Heron, Capability::Vulkan]);
}

#[test]
fn bad_text_is_refused_with_the_reason() {
    for (text, reason) in [
        ("Int65", "`Int65` is not a known atom"),
        ("Int64 + ", "an atom is missing"),
        ("Falcon; Falcon", "`Falcon` is not a declaration"),
        ("a::X; a::X; a::X", "`a::X` is declared twice"),
        ("a::X: a::X; a::X", "`a::X` is not a known atom"),
    ] {
        let message = text.parse::<CapabilitySet>().unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[dialect]
mod notes {
    use super::*;

    #[op(name = "notes.Assumes", arguments(set: CapabilitySet))]
    pub struct Assumes;
}

#[test]
fn a_set_in_an_op_survives_the_text_of_its_module() {
    let set = capability_set!(Falcon2 | Heron + Float64 + V1_3);
    let registry = Registry::spirv().with_dialect(notes::DIALECT);
    let text = "spirv.module Logical GLSL450 { spirv.func @f() \"None\" { spirv.Return } }";
    let mut module = registry.parse(text).unwrap();
    let end = module.ops::<spirula::spirv::Return>().next().unwrap().op;
    notes::Assumes::build(&mut module.before(end), &capability_set!(Int8));
    notes::Assumes::build(&mut module.before(end), &set);
    let module = registry.parse(&module.to_string()).unwrap();
    let sets: Vec<_> = module.ops::<notes::Assumes>().map(|op| op.set(&module).unwrap()).collect();
    assert_eq!(sets, [capability_set!(Int8), set]);
}
