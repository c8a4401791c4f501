//! What an entry point has only with the feature `naga`. A procedural macro can't see this crate's features.

/// Keeps its items if the feature is on.
#[cfg(feature = "naga")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_naga {
    ($($items:tt)*) => { $($items)* };
}

/// Keeps its items if the feature is on.
#[cfg(not(feature = "naga"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_naga {
    ($($items:tt)*) => {};
}

pub use __with_naga as with_naga;
#[cfg(feature = "naga")]
pub use spirula_naga as naga;

#[cfg(feature = "naga")]
pub fn source(
    kernel: &spirula_compiler::Kernel,
    target: &crate::Target,
    language: naga::Language,
) -> Result<naga::Source, crate::Error> {
    naga::to_source(&kernel.export_for_translation(target)?.module, language)
}
