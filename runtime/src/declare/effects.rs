//! What a pass must know of an op. Each fact is a marker in its `traits(..)`, so no pass keeps a list of ops.

#![allow(non_upper_case_globals)]

use crate::ir::{OpDescriptor, Trait};

/// A set of invocations that can work together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    /// Those that a device runs in step.
    Subgroup,
    /// Those that share workgroup memory.
    Workgroup,
}

/// The markers of one op. An op that declares nothing about memory may do anything.
#[derive(Clone, Copy)]
pub struct Effects(u16);

pub mod markers {
    use super::*;

    macro_rules! markers {
        ($($(#[$doc:meta])* $bit:literal $name:ident)*) => {$(
            $(#[$doc])*
            pub const $name: Trait = Trait { effects: Effects(1 << $bit), ..Trait::marker(stringify!($name)) };
        )*};
    }

    markers! {
        /// Its results depend on its operands alone, so an unused one can go and equal ones can merge.
        0 Pure
        /// A `Pure` op is defined for all operands, so it may also run where the program would not have reached it.
        1 Speculatable
        /// It touches no memory, though it is not `Pure`.
        2 NoMemoryEffect
        /// It reads memory that other invocations or the host can reach.
        3 ReadsMemory
        /// It writes such memory.
        4 WritesMemory
        /// It orders the accesses to such memory that stand around it.
        5 OrdersMemory
        /// It reads or writes the invocation's private memory.
        6 UsesPrivateMemory
        /// It may end the invocation.
        7 MayTrap
        /// What it does depends on which invocations of the subgroup reach it together.
        8 Convergent
        /// Every invocation of the subgroup must reach it together.
        9 NeedsWholeSubgroup
        /// Every invocation of the workgroup must reach it together.
        10 NeedsWholeWorkgroup
        /// Its result may differ between invocations that give it the same operands.
        11 Divergent
        /// Its result is the same in a whole subgroup, whatever its operands are.
        12 UniformInSubgroup
        /// Its result is the same in a whole workgroup, whatever its operands are.
        13 UniformInWorkgroup
    }
}

use markers::*;

impl OpDescriptor {
    /// What its traits say that it does.
    pub fn effects(&self) -> Effects {
        self.effects
    }

    #[doc(hidden)]
    pub const fn with_effects(mut self) -> Self {
        let mut traits = self.traits;
        while let [first, rest @ ..] = traits {
            self.effects.0 |= first.effects.0;
            traits = rest;
        }
        self
    }
}

impl Effects {
    pub(super) const UNKNOWN: Self = Self(0);

    #[inline]
    fn has_any<const N: usize>(self, markers: [Trait; N]) -> bool {
        self.0 & markers.iter().fold(0, |all, marker| all | marker.effects.0) != 0
    }

    /// Whether the op has said all that it does to memory.
    pub fn are_known(self) -> bool {
        self.has_any([Pure, NoMemoryEffect, ReadsMemory, WritesMemory, OrdersMemory, UsesPrivateMemory, MayTrap])
    }

    /// Whether equal ops give equal results, and do nothing else.
    pub fn is_pure(self) -> bool {
        self.has_any([Pure]) && self.is_removable() && !self.may_read()
    }

    /// Whether it may run where its result is not wanted.
    pub fn is_speculatable(self) -> bool {
        self.has_any([Speculatable]) && self.is_pure()
    }

    /// Whether it matters only for its results.
    pub fn is_removable(self) -> bool {
        self.has_any([Pure, ReadsMemory])
            && !self.has_any([WritesMemory, OrdersMemory, UsesPrivateMemory, MayTrap])
            && !self.is_convergent()
    }

    /// Whether it may read what others write.
    pub fn may_read(self) -> bool {
        self.has_any([ReadsMemory]) || !self.are_known()
    }

    /// Whether it may write what others read.
    pub fn may_write(self) -> bool {
        self.has_any([WritesMemory]) || !self.are_known()
    }

    /// Whether it is declared to depend on who else reaches it.
    pub fn is_convergent(self) -> bool {
        self.has_any([Convergent, NeedsWholeSubgroup, NeedsWholeWorkgroup])
    }

    /// The group whose invocations must all reach it together.
    pub fn needs_whole(self) -> Option<Group> {
        let subgroup = self.has_any([NeedsWholeSubgroup]).then_some(Group::Subgroup);
        self.has_any([NeedsWholeWorkgroup]).then_some(Group::Workgroup).or(subgroup)
    }

    /// Whether its result is the same in all of `group`, whatever its operands are.
    pub fn is_uniform_in(self, group: Group) -> bool {
        self.has_any([UniformInWorkgroup]) || group == Group::Subgroup && self.has_any([UniformInSubgroup])
    }
}
