//! `core::sync::atomic::Ordering`, which is described by hand because it may gain variants.

use super::convert::Copied;
use crate::shadow::{Constant, Data, Shape, Shaped, Variant, shaped_constant};
use core::sync::atomic::Ordering;

const fn named(name: &'static str) -> Variant {
    Variant::plain(name, &[])
}

#[diagnostic::do_not_recommend]
impl Shaped for Ordering {
    const SHAPE: &'static Shape = &Shape {
        is_enum: true,
        variants: &[named("Relaxed"), named("Release"), named("Acquire"), named("AcqRel"), named("SeqCst")],
        ..Shape::mask("Ordering")
    };

    fn variant(&self) -> usize {
        match self {
            Self::Relaxed => 0,
            Self::Release => 1,
            Self::Acquire => 2,
            Self::AcqRel => 3,
            _ => 4,
        }
    }
}

#[diagnostic::do_not_recommend]
impl Data for Ordering {
    fn constant(&self) -> Constant {
        shaped_constant(self, [])
    }
}

impl Copied for Ordering {}
