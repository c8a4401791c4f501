//! `f16`, 128-bit integers, and the corners of Rust where a kernel could go another way than rustc.

// The subjects are written to exercise the compiler, not as one would write them.
#![allow(clippy::style, clippy::complexity, clippy::suspicious, clippy::perf)]

#[macro_use]
#[path = "../kernels/agreement.rs"]
mod agreement;
#[macro_use]
#[path = "../kernels/listed.rs"]
mod listed;
#[macro_use]
#[path = "../kernels/refusal.rs"]
mod refusal;

/// Makes a test of each function for the CPU executor, and one for Vulkan.
macro_rules! on_both_devices {
    ($($name:ident),*) => {$(
        mod $name {
            #[test]
            fn on_the_cpu() -> Result<(), spirula::Error> {
                super::$name(&spirula::Device::cpu())
            }

            #[test]
            #[ignore = "needs a Vulkan driver"]
            fn on_vulkan() -> Result<(), spirula::Error> {
                super::$name(&crate::agreement::VULKAN)
            }
        }
    )*};
}

mod adaptors;
mod apart;
mod captures;
mod choices;
mod doubling;
mod halves;
mod impostors;
mod indexing;
mod items;
mod long_branches;
mod long_chains;
mod more_methods;
mod names;
mod nesting;
mod order;
mod rivals;
mod scopes;
mod sizes;
mod sorts;
mod transforms;
mod wide;
