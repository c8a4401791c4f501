//! What the ops of this dialect have in common.

#![expect(non_upper_case_globals, reason = "traits are named as in `traits(..)`")]

use spirula_macros::op_family;
use spirula_runtime::ir::Trait;

/// The op means something only in a launch or a draw, so the body of a user's op can't hold it.
pub const UsesLaunch: Trait = Trait::marker("UsesLaunch");

/// The op shows how a launch is cut into workgroups, though it is not convergent.
pub const ShowsGroups: Trait = Trait::marker("ShowsGroups");

#[op_family(prefix = "spirula", traits(crate::dialect::UsesLaunch))]
pub(super) struct OfLaunch;
