//! The features `naga` and `wgpu`.
