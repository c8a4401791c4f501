//! The table of back ends, and [`on_backends!`](crate::on_backends), which runs a test on each.

use spirula::{Device, Error};
use std::sync::OnceLock;

#[cfg(feature = "wgpu")]
use crate::compilers::keeping_kernels as watched;
#[cfg(not(feature = "wgpu"))]
use std::convert::identity as watched;

/// Makes [`Backend`] of the table, and for each row a macro of its name that declares its `#[test]`. The macros are
/// chosen here, since a suite in another package can't see which features this one was built with.
macro_rules! backends {
    ($($variant:ident { name: $name:ident, built: ($($built:tt)*), $(ignore: $reason:literal,)? open: $open:expr })*) => {
        /// A back end that tests run on.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Backend {$(
            #[doc = concat!("Its tests are named `", stringify!($name), "`.")]
            $variant,
        )*}

        impl Backend {
            /// The name of its tests.
            pub fn name(self) -> &'static str {
                match self {$(Self::$variant => stringify!($name),)*}
            }

            /// Opens a device.
            pub fn open(self) -> Result<Device, Error> {
                match self {$(
                    #[cfg($($built)*)]
                    Self::$variant => $open.map(watched),
                    #[cfg(not($($built)*))]
                    Self::$variant => panic!("this build has no {self:?}"),
                )*}
            }

            /// Opens a device once for the whole process.
            pub fn open_once(self) -> Result<Device, Error> {
                match self {$(
                    Self::$variant => {
                        static DEVICE: OnceLock<Result<Device, Error>> = OnceLock::new();
                        DEVICE.get_or_init(|| self.open()).clone()
                    }
                )*}
            }
        }

        $(
            #[cfg($($built)*)]
            #[doc(hidden)]
            #[macro_export]
            macro_rules! $name {
                ($test:ident) => {
                    #[test]
                    $(#[ignore = $reason])?
                    fn $name() -> Result<(), spirula::Error> {
                        $test.run($crate::backends::Backend::$variant)
                    }
                };
            }

            #[cfg(not($($built)*))]
            #[doc(hidden)]
            #[macro_export]
            macro_rules! $name {
                ($test:ident) => {};
            }
        )*

        #[doc(hidden)]
        #[macro_export]
        macro_rules! every_backend {
            ($test:ident) => { $($crate::$name!($test);)* };
        }
    };
}

// `.ci/run` picks tests by these names, since lavapipe and PoCL crash in one process.
backends! {
    Cpu { name: cpu, built: (true), open: crate::devices::cpu(Default::default()) }
    Vulkan { name: vulkan, built: (true), ignore: "needs a Vulkan driver", open: Device::vulkan() }
    Wgpu { name: wgpu, built: (feature = "wgpu"), ignore: "needs a Vulkan driver", open: Ok(crate::webgpu::richest()) }
    OpenCl { name: opencl, built: (feature = "opencl"), ignore: "needs an OpenCL driver", open: Device::opencl() }
}

/// Makes a module of each function, with a test for each back end: `results_agree::cpu`, `results_agree::vulkan`, ...
///
/// ```text
/// on_backends! {
///     all with also_checked;
///
///     fn results_agree(device) { ... }
///
///     #[refused_by(Wgpu, "words of the error")]
///     fn fences_publish_writes(device, backend) { ... }
/// }
/// ```
///
/// The first line has `all` or a list such as `[cpu, vulkan]`. After `with` it may name a function of
/// [`devices`](crate::devices), and a body then runs on each device that this gives. A body may use `?`.
#[macro_export]
macro_rules! on_backends {
    (@declare all) => { $crate::every_backend!(TEST); };
    (@declare [$($backend:ident),+]) => { $($crate::$backend!(TEST);)+ };
    ($backends:tt; $($tests:tt)*) => { $crate::on_backends! { $backends with own; $($tests)* } };
    ($backends:tt with $devices:ident; $(
        $(#[refused_by($refuser:ident, $($words:literal),+)])*
        fn $name:ident($device:pat_param $(, $backend:ident)?) $body:block
    )*) => {$(
        mod $name {
            #[allow(unused_imports)]
            use super::*;
            use $crate::backends::{Backend, Refusal, Test};

            fn run($device: &spirula::Device, _backend: Backend) -> Result<(), spirula::Error> {
                $(let $backend = _backend;)?
                $body
                Ok(())
            }

            const TEST: Test = Test {
                body: run,
                devices: $crate::devices::$devices,
                refusals: &[$(Refusal { backend: Backend::$refuser, words: &[$($words),+] }),*],
            };

            $crate::on_backends!(@declare $backends);
        }
    )*};
}

/// Declares the tests of a [`Comparison`](crate::agreement::Comparison) and of its kernel.
#[doc(hidden)]
#[macro_export]
macro_rules! compared {
    ($backends:tt, $kernel:ident, $comparison:expr) => {
        $crate::on_backends! {
            $backends with shared;

            fn agrees(device) {
                $comparison.run(device)?;
            }
        }

        $crate::judge_kernels!(also for opencl: $kernel);
    };
}

/// One function of [`on_backends!`](crate::on_backends).
pub struct Test {
    /// What runs on each device.
    pub body: fn(&Device, Backend) -> Result<(), Error>,
    /// Opens the devices of a back end.
    pub devices: fn(Backend) -> Result<Vec<Device>, Error>,
    /// The back ends that can't do what the body asks.
    pub refusals: &'static [Refusal],
}

/// A back end on which a test must end in an error. If it succeeds there, the test fails.
pub struct Refusal {
    /// The back end.
    pub backend: Backend,
    /// Each of these is in the error's message.
    pub words: &'static [&'static str],
}

impl Test {
    /// Runs the body on each device of `backend`.
    pub fn run(&self, backend: Backend) -> Result<(), Error> {
        let refusal = self.refusals.iter().find(|refusal| refusal.backend == backend);
        for device in (self.devices)(backend)? {
            let outcome = (self.body)(&device, backend);
            match refusal {
                None => outcome?,
                Some(Refusal { words, .. }) => {
                    let message = crate::errors::message_of(outcome);
                    assert!(words.iter().all(|words| message.contains(words)), "expected {words:?} in: {message}");
                }
            }
        }
        Ok(())
    }
}
