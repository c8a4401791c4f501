//! All that a program with kernels or ops of its own usually needs: `use spirula::prelude::*`.

pub use crate::library::builtins::{global_id, local_id, num_workgroups, workgroup_id};
pub use crate::{Buffer, Capability, Device, Grid, Target};
pub use crate::{device, dialect, ir_enum, ir_type, kernel, op};
pub use glam::UVec3;
