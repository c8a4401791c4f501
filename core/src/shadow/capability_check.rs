//! The check of one function against an [`Assumption`], which rustc runs as a constant.
//!
//! The macro writes a call for each use, with that use's span, so the failure of one is an error just there.

use super::Slot;
use super::assumptions::{Assumed, Assumption, Basis};
use super::facts::Filled;
use spirula_compiler::layout::{Layout, Parts};
use spirula_compiler::syntax::{Fact, Facts, Needs, ScalarType, write_undecided};
use spirula_compiler::{KernelParameter, ParameterType};
use spirula_runtime::__private::{Atom, Formula, Sentence, Version};
use spirula_runtime::{Capability, Target};

/// The uses in one function.
pub trait Uses {
    fn check<A: Assumed, F: HasFacts>();
}

/// A closure that stands for the facts of a function. rustc's error would spell out their type, and only names this.
pub trait HasFacts {
    const FACTS: &'static Facts;
}

impl<F: FnOnce() -> Slot<T>, T: Filled> HasFacts for F {
    const FACTS: &'static Facts = T::FACTS;
}

/// The tree of facts is no deeper than rustc's default limit on recursion.
const DEEPEST: usize = 128;

/// Reads a function's facts from left to right.
#[derive(Clone, Copy)]
pub struct CapabilityCheck {
    assumption: Assumption,
    /// The subtrees that are still to come, at each level.
    pending: [&'static [&'static Facts]; DEEPEST],
    depth: usize,
    /// How many leaves have been read.
    read: usize,
    last: &'static Facts,
}

impl CapabilityCheck {
    pub(super) const fn new(assumption: Assumption, facts: &'static Facts) -> Self {
        let mut check = Self { assumption, pending: [&[]; _], depth: 0, read: 0, last: facts };
        check.enter(facts);
        check
    }

    const fn enter(&mut self, tree: &'static Facts) {
        match tree {
            Facts::One(_) => {
                self.read += 1;
                self.last = tree;
            }
            Facts::Many(subtrees) => {
                self.pending[self.depth] = subtrees;
                self.depth += 1;
            }
        }
    }

    const fn fact(&mut self, id: usize) -> &'static Fact {
        while self.read <= id {
            if let [first, rest @ ..] = self.pending[self.depth - 1] {
                self.pending[self.depth - 1] = rest;
                self.enter(first);
            } else {
                self.depth -= 1;
            }
        }
        let Facts::One(fact) = self.last else { unreachable!() };
        fact
    }

    /// Checks a call, an operator, a cast or a `target_switch!`.
    #[track_caller]
    pub const fn at(&mut self, id: usize) {
        match *self.fact(id) {
            Fact::Callee { needs, .. } => self.assumption.admit(needs),
            Fact::Scalar(ty) => self.assumption.admit(Needs::of_type(ty)),
            Fact::Arms(sets) => self.assumption.decide(sets),
            _ => {}
        }
    }

    /// The check of one arm of the `target_switch!` that was just checked.
    pub const fn arm(&self, arm: usize) -> Self {
        let Facts::One(Fact::Arms(sets)) = self.last else { unreachable!() };
        Self { assumption: self.assumption.in_arm(sets, arm), ..*self }
    }
}

impl Assumption {
    /// Fails unless each of the targets has what is needed.
    #[track_caller]
    pub const fn admit(self, needs: Option<&Needs>) {
        let Some(needs) = needs else { return };
        let mut way = u64::BITS - self.ways.leading_zeros();
        while way > 0 {
            way -= 1;
            match (self.basis, self.way(way)) {
                (Basis::Stage(stage), _) if !can_hold_in(needs.set, stage) => self.refuse(needs),
                (Basis::Declared(_), Some(target)) if holds_in_a_kernel(needs.set, &target) => {}
                (_, Some(target)) if !needs.set.holds_on(&target) => self.refuse(needs),
                _ => {}
            }
        }
    }

    #[track_caller]
    const fn refuse(self, needs: &Needs) -> ! {
        let mut message = Sentence::new();
        match self.basis {
            Basis::Target(target) => {
                needs.write_lack(target, &["the target of `", self.owner, "`"], &mut message);
                let addition = if can_hold_on(needs.set, target) { "add it to the target, or " } else { "" };
                message.push(&["; ", addition, "put this in a `target_switch!`"]);
            }
            Basis::Stage(stage) => {
                needs.write(&mut message);
                message.push(&[", and `", self.owner, "` runs in `", stage.name(), "`"]);
            }
            Basis::Declared(set) => {
                needs.write(&mut message);
                message.push(&[", and ", self.owner, " requires only `"]);
                set.write(&mut message);
                message.push(&["`; add it to the `#[requires]`, or put this in a `target_switch!`"]);
            }
        }
        message.fail()
    }

    #[track_caller]
    const fn decide(self, sets: &[Formula]) {
        let mut way = u64::BITS - self.ways.leading_zeros();
        while way > 0 {
            way -= 1;
            if let Some(target) = self.way(way)
                && let Err(why) = Formula::best(sets, &target)
            {
                let mut message = Sentence::new();
                let whose = match self.basis {
                    Basis::Declared(_) => ["a target with just what ", self.owner, " requires"],
                    _ => ["the target of `", self.owner, "`"],
                };
                write_undecided(why, sets, &whose, &mut message);
                message.fail();
            }
        }
    }

    /// Fails if a parameter is made of numbers that the target lacks. Those in a struct count only once they are used.
    #[track_caller]
    pub const fn admit_parameter(self, parameter: KernelParameter) {
        let mut layout: &Layout = match parameter.ty {
            ParameterType::Value(layout)
            | ParameterType::Slice { element: layout, .. }
            | ParameterType::Workgroup { layout, .. } => layout,
            _ => return,
        };
        while let Parts::Array { element, .. } = layout.parts {
            layout = element;
        }
        const ATOMICS: Needs = Needs { what: "a 64-bit atomic", set: Capability::Int64Atomics.__formula() };
        match layout.parts {
            Parts::Scalar(ScalarType::U64 | ScalarType::I64) if layout.holds.atomic => self.admit(Some(&ATOMICS)),
            Parts::Scalar(ty) => self.admit(Needs::of_type(ty)),
            _ => {}
        }
    }

    #[track_caller]
    pub const fn admit_workgroup(self, [x, y, z]: [u32; 3]) {
        let Basis::Target(target) = self.basis else { return };
        let most = target.limits().workgroup_invocations;
        let [most_x, most_y, most_z] = target.limits().workgroup_size;
        let (what, requested, limit) = match (x as u64 * y as u64).saturating_mul(z as u64) {
            _ if x > most_x => (" along x", x as u64, most_x),
            _ if y > most_y => (" along y", y as u64, most_y),
            _ if z > most_z => (" along z", z as u64, most_z),
            all if all > most as u64 => ("", all, most),
            _ => return,
        };
        let mut message = Sentence::new();
        message.push(&["too many invocations", what, " in a workgroup of `", self.owner, "`: "]);
        message.push_number(requested);
        message.push(&[", and the limit of its target is "]);
        message.push_number(limit as u64);
        message.fail()
    }
}

/// Most code is for kernels, so a `#[requires]` that names no stage needn't name theirs.
const fn holds_in_a_kernel(set: Formula, target: &Target) -> bool {
    !target.excludes(Capability::ComputeStage) && set.holds_on(&target.copied().with(Capability::ComputeStage))
}

/// Whether some target in `stage` could meet `set`.
const fn can_hold_in(set: Formula, stage: Capability) -> bool {
    can_hold_on(set, &Target::new(Version::V1_0).with(stage))
}

/// Whether adding to `target` could make it meet `set`.
const fn can_hold_on(set: Formula, target: &Target) -> bool {
    let (is_all, mut parts) = match set {
        Formula::Atom(Atom::Capability(other)) => return !target.excludes(other),
        Formula::Atom(_) => return true,
        Formula::All(parts) => (true, parts),
        Formula::Any(parts) => (false, parts),
    };
    while let [first, rest @ ..] = parts {
        if can_hold_on(*first, target) != is_all {
            return !is_all;
        }
        parts = rest;
    }
    is_all
}
