//! The languages that can be written.

/// A shading language that a module can become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// For WebGPU and wgpu. Sets and bindings stay as they are.
    Wgsl,
    /// For Metal 2.4. Buffers, textures and samplers are each numbered from 0, in the order of their sets and
    /// bindings. Push constants are the next buffer, and the sizes of buffers the one after that.
    Msl,
    /// For shader model 6.0. A binding is a register and a set is a space. Push constants are `b0` of the first space
    /// that is free, and the counts of workgroups `b1`.
    Hlsl,
    /// For OpenGL 4.6, with one entry point. Resources are numbered from 0, in the order of their sets and bindings.
    Glsl,
}
