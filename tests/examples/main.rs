//! The compute examples: right on every device, clean under the checker, and reported once any barrier is gone.

#![allow(clippy::duplicate_mod, reason = "the sort includes the scan")]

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
    ($($name:ident: $source:ident $path:literal of $size:literal with $barriers:literal;)*) => {$(
        #[expect(dead_code, reason = "`main` is not called")]
        #[path = $path]
        mod $source;

        mod $name {
            use super::*;

            const EXAMPLE: Example = |device| $source::run(device, $size);

            #[test]
            fn on_the_cpu() -> Result<(), Error> {
                EXAMPLE(&Device::cpu())
            }

            #[test]
            #[ignore = "needs a Vulkan driver"]
            fn on_vulkan() -> Result<(), Error> {
                let device = Device::vulkan()?;
                EXAMPLE(&device)?;
                EXAMPLE(&device.restricted_to(&Target::VULKAN_1_0)?)
            }

            #[test]
            #[cfg(feature = "wgpu")]
            #[ignore = "needs a Vulkan driver"]
            fn through_wgpu() -> Result<(), Error> {
                EXAMPLE(&spirula_tests::webgpu::richest())
            }

            #[test]
            #[cfg(feature = "opencl")]
            #[ignore = "needs an OpenCL driver"]
            fn on_opencl() -> Result<(), Error> {
                EXAMPLE(&Device::opencl()?)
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
    sum: reduction "../../examples/reduction.rs" of 5000 with 2;
    scan: prefix_scan "../../examples/prefix_scan.rs" of 700 with 2;
    count: histogram "../../examples/histogram.rs" of 9001 with 1;
    sort: radix_sort "../../examples/radix_sort.rs" of 300 with 3;
    product: matrix_product "../../examples/matrix_product.rs" of 64 with 2;
    gravity: n_body "../../examples/n_body.rs" of 100 with 2;
}

#[test]
#[ignore = "needs a Vulkan driver and the validation layers"]
fn the_validation_layers_have_nothing_to_say() {
    spirula_tests::drivers::validate_vulkan_tests();
}
