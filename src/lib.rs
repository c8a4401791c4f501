//! GPU kernels written inline in Rust, on a SPIR-V IR whose ops are declared by annotation.
