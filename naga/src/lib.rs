//! Modules as WGSL, MSL, HLSL and GLSL, by way of naga.
