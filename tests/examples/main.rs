//! The compute examples: right on every device, clean under the checker, and reported once any barrier is gone.

#[macro_use]
extern crate spirula_tests;

// The tests call each example's `run` with devices and passes of their own. An example is one file that a reader can
// copy, so there is no library to depend on, and making each a test would link four more programs.
#[path = "../../examples"]
#[expect(dead_code, reason = "`main` is not called")]
mod examples {
    pub mod histogram;
    pub mod matrix_product;
    pub mod n_body;
    pub mod reduction;
    #[path = "tensor_language/main.rs"]
    pub mod tensor_language;
}

mod tensor_language;

use spirula::ir::{Module, Op, Pass, Rewrite};
use spirula::prelude::*;
use spirula::{Error, SourceLocation, spirv};
use std::cell::RefCell;

type Example = fn(&Device) -> Result<(), Error>;

thread_local! {
    static REMOVED: RefCell<Option<SourceLocation>> = const { RefCell::new(None) };
    static SEEN: RefCell<Vec<SourceLocation>> = const { RefCell::new(Vec::new()) };
}

/// Notes where the barriers are, and removes each copy of one of them.
const REMOVE_BARRIER: Pass = Pass::new("remove-barrier", |module: &mut Module| {
    module.rewrite_all(|ir, op: Op| {
        let Some(at) = ir.source_location(op).filter(|_| ir.kind(op) == spirv::ControlBarrier::KIND) else {
            return Rewrite::Keep;
        };
        SEEN.with_borrow_mut(|seen| seen.extend((!seen.contains(&at)).then(|| at.clone())));
        if REMOVED.with_borrow(|removed| *removed == Some(at)) { Rewrite::Erase } else { Rewrite::Keep }
    })
});

fn every_barrier_is_needed(example: Example, target: &Target) -> Result<Vec<SourceLocation>, Error> {
    let checked = |removed| {
        REMOVED.set(removed);
        example(&Device::cpu_checked().restricted_to(target)?.with_pass(REMOVE_BARRIER))
    };
    checked(None)?;
    for barrier in SEEN.with_borrow(Vec::clone) {
        let outcome = checked(Some(barrier.clone()));
        assert!(matches!(outcome, Err(Error::Defect { .. })), "without {barrier}: {outcome:?}");
    }
    Ok(SEEN.take())
}

macro_rules! examples {
    ($($name:ident of $size:literal with $barriers:literal;)*) => {$(
        mod $name {
            use super::*;

            const EXAMPLE: Example = |device| examples::$name::run(device, $size);

            on_backends! {
                all;

                fn is_right(device, backend) {
                    EXAMPLE(device)?;
                    if backend == Backend::Vulkan {
                        EXAMPLE(&device.restricted_to(&Target::VULKAN_1_0)?)?;
                    }
                }
            }

            #[test]
            fn the_checker_misses_each_barrier_and_nothing_else() -> Result<(), Error> {
                let mut barriers = every_barrier_is_needed(EXAMPLE, &Target::VULKAN_1_0)?;
                barriers.extend(every_barrier_is_needed(EXAMPLE, Device::cpu().target())?);
                assert_eq!(std::collections::HashSet::<_>::from_iter(barriers).len(), $barriers);
                Ok(())
            }
        }
    )*};
}

examples! {
    reduction of 5000 with 2;
    histogram of 9001 with 1;
    matrix_product of 64 with 2;
    n_body of 100 with 2;
}

validate_vulkan_tests!();
