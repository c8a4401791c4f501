//! What a function may assume of the target, as a type that each twin takes and hands on to its callees.
//!
//! So a kernel with a target makes rustc instantiate everything that it reaches anew, and check each for that target.

use super::capability_check::{CapabilityCheck, HasFacts, Uses};
use super::{Describe, Function, Slot, never};
use spirula_compiler::syntax::Needs;
use spirula_runtime::__private::Formula;
use spirula_runtime::{Capability, Target};
use std::marker::PhantomData;

/// The last argument of every twin is a slot of such a type.
pub trait CheckMode: 'static {
    /// What an arm of a `target_switch!` may assume.
    type Arm<S: Switch, const N: usize>: CheckMode;

    /// What the body of a function with `#[requires]` may assume.
    type Held<R: Requirement + 'static>: CheckMode;

    /// The same with no target to check against.
    type Unchecked: CheckMode;

    /// Whether a kernel is known to reach the code, so that what kernels can't have is an error in the build.
    const IS_REACHED: bool = true;

    /// Fails the build if the function that `F` stands for uses more.
    fn check<U: Uses, F: HasFacts>();
}

/// Nothing is known until the launch. This one type serves all arms, and checks nothing.
pub struct Unchecked;

pub const UNCHECKED: Slot<Unchecked> = Slot::new();

impl CheckMode for Unchecked {
    type Arm<S: Switch, const N: usize> = Self;
    type Held<R: Requirement + 'static> = Checked<Held<R>>;
    type Unchecked = Unchecked;

    fn check<U: Uses, F: HasFacts>() {}
}

/// No kernel may reach the code, so it must not fail the build. It is described in case a launch is given a function by its
/// name, or for a call that only lowering finds, such as that of a `drop`.
pub struct Unreached;

pub const UNREACHED: Slot<Unreached> = Slot::new();

impl CheckMode for Unreached {
    type Arm<S: Switch, const N: usize> = Self;
    type Held<R: Requirement + 'static> = Self;
    type Unchecked = Self;
    const IS_REACHED: bool = false;

    fn check<U: Uses, F: HasFacts>() {}
}

/// A type that stands for an [`Assumption`].
pub trait Assumed: 'static {
    const ASSUMPTION: Assumption;
}

pub struct Checked<A>(PhantomData<A>);

impl<A: Assumed> CheckMode for Checked<A> {
    type Arm<S: Switch, const N: usize> = Checked<InArm<A, S, N>>;
    type Held<R: Requirement + 'static> = Checked<Held<R>>;
    type Unchecked = Unchecked;

    fn check<U: Uses, F: HasFacts>() {
        U::check::<A, F>();
    }
}

/// The targets that some code must be right for.
#[derive(Clone, Copy)]
pub struct Assumption {
    /// The entry point or function that promises this.
    pub(super) owner: &'static str,
    pub(super) basis: Basis,
    /// A bit for each of the basis's targets that reaches this code.
    pub(super) ways: u64,
}

#[derive(Clone, Copy)]
pub(super) enum Basis {
    Target(&'static Target),
    /// Any target in this stage.
    Stage(Capability),
    /// The barest target for each way to meet a `#[requires]`.
    Declared(Formula),
}

impl Assumption {
    /// An entry point with `target = ..`. The target has its stage.
    pub const fn target(owner: &'static str, target: &'static Target) -> Self {
        Self { owner, basis: Basis::Target(target), ways: 1 }
    }

    /// An entry point of which only the stage is known.
    pub const fn stage(owner: &'static str, stage: Capability) -> Self {
        Self { owner, basis: Basis::Stage(stage), ways: 1 }
    }

    /// One of the targets, if it reaches this code.
    pub(super) const fn way(self, way: u32) -> Option<Target> {
        match self.basis {
            _ if self.ways >> way & 1 == 0 => None,
            Basis::Target(target) => Some(target.copied()),
            Basis::Stage(_) => None,
            Basis::Declared(set) => set.barest(way as usize),
        }
    }

    /// The targets that take an arm.
    pub(super) const fn in_arm(self, sets: &[Formula], arm: usize) -> Self {
        let mut ways = 0;
        let mut way = u64::BITS - self.ways.leading_zeros();
        while way > 0 {
            way -= 1;
            if let Some(target) = self.way(way)
                && matches!(Formula::best(sets, &target), Ok(best) if best == arm)
            {
                ways |= 1 << way;
            }
        }
        Self { ways, ..self }
    }
}

/// One `target_switch!`.
pub trait Switch: 'static {
    const SETS: &'static [Formula];
}

pub struct InArm<A, S, const N: usize>(PhantomData<(A, S)>);

impl<A: Assumed, S: Switch, const N: usize> Assumed for InArm<A, S, N> {
    const ASSUMPTION: Assumption = A::ASSUMPTION.in_arm(S::SETS, N);
}

pub fn in_arm<const N: usize, O: CheckMode, S: Switch>(_: Slot<O>, _: S) -> Slot<O::Arm<S, N>> {
    never()
}

pub const fn unchecked<O: CheckMode>(_: Slot<O>) -> Slot<O::Unchecked> {
    Slot::new()
}

/// The arm that a `target_switch!` takes on the host, which the compiler must not see through: it would warn of the
/// others.
pub const fn host_arm(default: usize) -> usize {
    default
}

#[track_caller]
pub const fn no_host_arm() -> ! {
    panic!("this `target_switch!` has no `_` arm, which is the one that runs on the host")
}

/// What a function needs: by its `#[requires]`, or in the library by its types.
pub trait Requirement {
    const NEEDS: Option<&'static Needs>;
    /// Whether a launch is refused for it even where the call would fold away.
    const IS_DECLARED: bool = true;
}

/// The body of a function with `#[requires]` may assume just that.
pub struct Held<R>(PhantomData<R>);

impl<R: Requirement + 'static> Assumed for Held<R> {
    const ASSUMPTION: Assumption = {
        let needs = R::NEEDS.expect("only a declared requirement is held to");
        assert!(needs.set.ways() <= 64, "a `#[requires]` may multiply out to 64 alternatives at most");
        let ways = ((1u128 << needs.set.ways()) - 1) as u64;
        Assumption { owner: needs.what, basis: Basis::Declared(needs.set), ways }
    };
}

pub const fn held<R: Requirement + 'static, O: CheckMode>(_: Slot<O>) -> Slot<O::Held<R>> {
    Slot::new()
}

/// The description `B` of a function that has the requirement `R`.
pub struct Requiring<R, B>(PhantomData<fn() -> (R, B)>);

pub fn requiring<R: Requirement, B: Describe>(_: B) -> Requiring<R, B> {
    never()
}

impl<R: Requirement, B: Describe> Describe for Requiring<R, B> {
    const NEEDS: Option<&'static Needs> = R::NEEDS;

    fn describe() -> Function {
        B::describe().requiring(if R::IS_DECLARED { R::NEEDS } else { None })
    }
}

/// Has rustc check what the twin in `_call` reaches, and generate no code for it.
pub fn mention<R, B: Describe, Kind>(_call: impl FnOnce() -> super::TwinResult<R, B, Kind>) {
    if const { false } {
        B::describe();
    }
}

/// Starts the check of a function.
pub const fn check<A: Assumed, F: HasFacts>() -> CapabilityCheck {
    CapabilityCheck::new(A::ASSUMPTION, F::FACTS)
}
