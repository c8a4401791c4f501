//! The built-ins that tell each lane which invocation it is.

use super::Machine;
use crate::bytecode::{BuiltInRegister, Id};
use crate::registers::Affine;
use crate::report::coordinates;

impl Machine<'_> {
    /// Sets those that are the same in every workgroup.
    pub(super) fn set_fixed_ids(&mut self) {
        let program = self.program;
        let counts = self.launch.workgroups;
        let [width, height, count] = self.registers.extents();
        for &BuiltInRegister { id, register } in &program.built_ins {
            let at: &dyn Fn(usize) -> u32 = match id {
                Id::Local(axis) => &move |index| coordinates(index as u64, program.interface.workgroup_size)[axis],
                Id::LocalIndex => &|index| index as u32,
                Id::WorkgroupCount(axis) => &move |_| counts[axis],
                Id::Subgroup => &|index| index as u32 / program.subgroup_size,
                Id::SubgroupLane => &|index| index as u32 % program.subgroup_size,
                Id::Global(_) | Id::Workgroup(_) => continue,
            };
            if let Some(ids) = Affine::fitting([width, height, 1], at) {
                self.registers.set_affine(register, ids);
            } else {
                let ids = (0..width * height).map(at).collect::<Vec<_>>().repeat(count);
                self.registers.write(register, &(0..ids.len()), |words, _| words.copy_from_slice(&ids));
            }
        }
    }

    /// Sets those that depend on which workgroups are running.
    pub(super) fn set_workgroup_ids(&mut self) {
        let program = self.program;
        let counts = self.launch.workgroups;
        let size = program.interface.workgroup_size;
        let workgroup_lanes = program.workgroup_lanes();
        let first = coordinates(self.workgroups.start, counts);
        let is_row = self.workgroups.end - self.workgroups.start <= u64::from(counts[0] - first[0]);
        for &BuiltInRegister { id, register } in &program.built_ins {
            // Along its axis, a workgroup has `period` ids.
            let (axis, period) = match id {
                Id::Global(axis) => (axis, size[axis]),
                Id::Workgroup(axis) => (axis, 1),
                _ => continue,
            };
            // The rows of a workgroup count along y and z at once.
            if is_row && (axis == 0 || period == 1 || period == size[1] * size[2]) {
                let within = u32::from(period > 1);
                let steps = if axis == 0 { [within, 0, period] } else { [0, within, 0] };
                self.registers.set_affine(register, Affine { first: first[axis] * period, steps });
                continue;
            }
            let run = if period == 1 { workgroup_lanes } else { size[..axis].iter().product::<u32>() as usize };
            self.registers.write(register, &(0..self.live), |words: &mut [u32], _| {
                for (words, workgroup) in words.chunks_exact_mut(workgroup_lanes).zip(self.workgroups.clone()) {
                    let start = coordinates(workgroup, counts)[axis] * period;
                    let ids = (start..start + period).cycle();
                    words.chunks_exact_mut(run).zip(ids).for_each(|(words, id)| words.fill(id));
                }
            });
        }
    }
}
