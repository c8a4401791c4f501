//! All that a program with kernels or ops of its own usually needs: `use spirula::prelude::*`.

pub use crate::graphics::{Combined, ComparisonSampler, Draw, Texture, TextureSize};
pub use crate::graphics::{Depth32, R8, Rg8, Rgba8, Rgba8Srgb, Rgba8Uint, Rgba16Float};
pub use crate::graphics::{DepthTexture2d, Texture2d, Texture2dArray, Texture3d, TextureCube, TextureCubeArray};
pub use crate::graphics::{StorageTexture2d, StorageTexture2dArray, StorageTexture3d};
pub use crate::graphics::{discard, dpdx, dpdy, frag_coord, front_facing, fwidth, instance_index, vertex_index};
pub use crate::library::address_space::{to_global, to_local, to_private};
pub use crate::library::barriers::{subgroup_barrier, workgroup_barrier};
pub use crate::library::builtins::{global_id, global_offset, global_size, local_id};
pub use crate::library::builtins::{num_workgroups, workgroup_id, workgroup_size};
pub use crate::library::geometry::{distance, faceforward, length, reflect, refract, smoothstep};
pub use crate::library::hints::{assume, expect};
pub use crate::library::packed::{dot4_i8, dot4_u8};
pub use crate::library::subgroup::{SubgroupBits, SubgroupMask, SubgroupNumber};
pub use crate::library::subgroup::{num_subgroups, subgroup_id, subgroup_lane, subgroup_size};
pub use crate::library::subgroup::{subgroup_add, subgroup_exclusive_add, subgroup_inclusive_add};
pub use crate::library::subgroup::{subgroup_all, subgroup_all_equal, subgroup_any, subgroup_ballot, subgroup_elect};
pub use crate::library::subgroup::{subgroup_and, subgroup_exclusive_and, subgroup_inclusive_and};
pub use crate::library::subgroup::{subgroup_broadcast, subgroup_broadcast_first, subgroup_shuffle};
pub use crate::library::subgroup::{subgroup_exclusive_max, subgroup_inclusive_max, subgroup_max};
pub use crate::library::subgroup::{subgroup_exclusive_min, subgroup_inclusive_min, subgroup_min};
pub use crate::library::subgroup::{subgroup_exclusive_mul, subgroup_inclusive_mul, subgroup_mul};
pub use crate::library::subgroup::{subgroup_exclusive_or, subgroup_inclusive_or, subgroup_or};
pub use crate::library::subgroup::{subgroup_exclusive_xor, subgroup_inclusive_xor, subgroup_xor};
pub use crate::library::subgroup::{subgroup_shuffle_down, subgroup_shuffle_up, subgroup_shuffle_xor};
pub use crate::{AccelerationStructure, AtomicF32, AtomicF64, Sampler, Scalar, is_intangible};
pub use crate::{Accumulator, MatrixA, MatrixB};
pub use crate::{Buffer, BufferSlice, Capability, Device, Grid, IndirectGrid, Strided, Target};
pub use crate::{CapabilitySet, capabilities, capability_set, requires, target_switch};
pub use crate::{
    device, device_fn, dialect, fragment, ir_attribute, ir_enum, ir_type, kernel, op, op_interface, vertex,
};
pub use glam::{BVec2, BVec3, BVec4, IVec2, IVec3, IVec4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec3A, Vec4};
pub use glam::{Mat2, Mat3, Mat4, Quat, Vec2Swizzles, Vec3Swizzles, Vec4Swizzles};
pub use half::{bf16, f16};
