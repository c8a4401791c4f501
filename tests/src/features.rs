//! Lets another package have a test only where the build has that back end anyway, as one of the workspace does.

/// Keeps its items if kernels can run through wgpu.
#[cfg(feature = "wgpu")]
#[macro_export]
macro_rules! with_wgpu {
    ($($item:item)*) => { $($item)* };
}

/// Keeps its items if kernels can run through wgpu.
#[cfg(not(feature = "wgpu"))]
#[macro_export]
macro_rules! with_wgpu {
    ($($item:item)*) => {};
}

/// Keeps its items if kernels can run on OpenCL.
#[cfg(feature = "opencl")]
#[macro_export]
macro_rules! with_opencl {
    ($($item:item)*) => { $($item)* };
}

/// Keeps its items if kernels can run on OpenCL.
#[cfg(not(feature = "opencl"))]
#[macro_export]
macro_rules! with_opencl {
    ($($item:item)*) => {};
}
