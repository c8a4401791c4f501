//! Where an invocation is in its launch.

use glam::UVec3;
use spirula_compiler::dialect;
use spirula_macros::library;

macro_rules! builtins {
    ($($(#[$doc:meta])* $name:ident = $op:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// # Panics
        ///
        /// On the host, where there is no invocation.
        #[library]
        #[requires(ComputeStage | TaskStage | MeshStage)]
        #[track_caller]
        pub fn $name() -> UVec3 {
            UVec3 { x: axis::<dialect::$op>(0), y: axis::<dialect::$op>(1), z: axis::<dialect::$op>(2) }
        }
    )*};
}

builtins! {
    /// The position of this invocation in the whole launch.
    global_id = GlobalId;
    /// The position of this invocation in its workgroup.
    local_id = LocalId;
    /// The position of this invocation's workgroup in the launch.
    workgroup_id = WorkgroupId;
    /// The number of workgroups in the launch.
    num_workgroups = NumWorkgroups;
    /// The number of invocations in a workgroup.
    workgroup_size = WorkgroupSize;
    /// Where [`global_id`] starts: what [`Grid::offset`](crate::Grid::offset) was given, or else zero.
    global_offset = GlobalOffset;
    /// The number of invocations in the launch. It is rounded up to whole workgroups only in a kernel that uses its
    /// workgroup or subgroup, where those all run.
    global_size = GlobalSize;
}

#[library(is = O)]
#[track_caller]
fn axis<O: crate::ir::OpHandle>(_: u32) -> u32 {
    panic!("only a launched kernel has an invocation; on the host, pass the index to a `#[device]` function")
}
