//! The built-ins that tell each lane which invocation it is.

use super::Machine;
use crate::cpu::bytecode::{BuiltInRegister, Id};
use crate::cpu::registers::Shape;
use crate::cpu::report::position;

impl Machine<'_> {
    /// Sets those that are the same in every workgroup.
    pub(super) fn set_fixed_ids(&mut self) {
        let (program, lanes) = (self.program, self.registers.lanes());
        let (size, workgroup_lanes) = (program.interface.workgroup_size, program.workgroup_lanes());
        for &BuiltInRegister { id, register } in &program.built_ins {
            let at = |index: u32| match id {
                Id::Local(axis) => position(index.into(), size)[axis],
                Id::LocalIndex => index,
                Id::WorkgroupCount(axis) => self.launch.workgroups[axis],
                Id::Subgroup => index / program.subgroup_size,
                Id::SubgroupLane => index % program.subgroup_size,
                Id::Global(_) | Id::Workgroup(_) => 0,
            };
            let ids = (0..workgroup_lanes as u32).map(at).collect::<Vec<_>>().repeat(lanes / workgroup_lanes);
            if ids.iter().all(|&id| id == ids[0]) {
                self.registers.set_shape(register, Shape::Same(ids[0]));
            } else if ids.iter().copied().eq(0..lanes as u32) {
                self.registers.set_shape(register, Shape::Ramp(0u32));
            } else {
                self.registers.write(register, &(0..lanes), |words, _| words.copy_from_slice(&ids));
            }
        }
    }

    /// Sets those that depend on which workgroups are running.
    pub(super) fn set_workgroup_ids(&mut self) {
        let (program, counts) = (self.program, self.launch.workgroups);
        let (size, workgroup_lanes) = (program.interface.workgroup_size, program.workgroup_lanes());
        let (first, last) = (position(self.workgroups.start, counts), position(self.workgroups.end - 1, counts));
        let is_row = first[1..] == last[1..];
        for &BuiltInRegister { id, register } in &program.built_ins {
            // Along its axis, a workgroup has `period` ids, and each is shared by a run of neighbouring lanes.
            let (axis, period) = match id {
                Id::Global(axis) => (axis, size[axis]),
                Id::Workgroup(axis) => (axis, 1),
                _ => continue,
            };
            if period == 1 && (first == last || is_row && axis > 0) {
                self.registers.set_shape(register, Shape::Same(first[axis]));
                continue;
            } else if period as usize == workgroup_lanes && (first == last || is_row && axis == 0) {
                self.registers.set_shape(register, Shape::Ramp(first[axis] * period));
                continue;
            }
            let run = if period == 1 { workgroup_lanes } else { size[..axis].iter().product::<u32>() as usize };
            self.registers.write(register, &(0..self.live), |words: &mut [u32], _| {
                for (words, workgroup) in words.chunks_exact_mut(workgroup_lanes).zip(self.workgroups.clone()) {
                    let start = position(workgroup, counts)[axis] * period;
                    let ids = (start..start + period).cycle();
                    words.chunks_exact_mut(run).zip(ids).for_each(|(words, id)| words.fill(id));
                }
            });
        }
    }
}
