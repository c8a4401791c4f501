//! Takes lanes from one block to the next: branches, returns, barriers and loops that wait.

use super::Machine;
use crate::bytecode::{Case, Edge, Exit, Wait};
use crate::check::Checker;
use crate::mask::{Mask, Split};
use crate::registers::{Register, Shape};
use crate::report::{Event, Finding};

impl Machine<'_> {
    /// Takes all the lanes that are left to the next block, if they are together and agree on it.
    #[inline]
    pub(super) fn leave_together(&mut self, block: usize, mask: &Mask) -> Option<usize> {
        let edge = match &self.program.blocks[block].exit {
            _ if !self.registers.is_converged => return None,
            Exit::Barrier if self.checker.is_none() => return Some(block + 1),
            Exit::Branch { cases, otherwise } => {
                let fails = |case: &&Case| matches!(self.registers.shape(case.condition), Shape::Same(0u32));
                match cases.iter().find(|case| !fails(case)) {
                    Some(case) if self.registers.is_same(case.condition) => &case.edge,
                    Some(_) => return None,
                    None => otherwise,
                }
            }
            _ => return None,
        };
        if edge.wait.is_some() {
            return None;
        }
        self.pass_arguments(edge, mask);
        Some(edge.block)
    }

    pub(super) fn leave(&mut self, block: usize, mask: Mask) {
        match &self.program.blocks[block].exit {
            Exit::Finish => {
                self.live -= mask.count();
                self.masks.recycle(mask);
            }
            Exit::Branch { cases, otherwise } => self.branch(cases, otherwise, mask),
            &Exit::Return(link) => self.go_back(link, mask),
            Exit::Barrier => self.schedule.at_barriers.add(block + 1, mask, &mut self.masks),
        }
    }

    fn branch(&mut self, cases: &[Case], otherwise: &Edge, mut mask: Mask) {
        // Lanes that wait must not be set aside before the rest of their subgroups have a place in the schedule.
        let mut waiting = Vec::new();
        'cases: {
            for Case { condition, edge } in cases {
                let split = match self.registers.shape::<u32>(*condition) {
                    Shape::Same(0) => Split::AllFalse(mask),
                    Shape::Same(_) => Split::AllTrue(mask),
                    _ => {
                        let condition = self.registers.read(*condition, mask.span());
                        self.masks.split(mask, condition)
                    }
                };
                mask = match split {
                    Split::AllTrue(all) => break 'cases self.follow(edge, all, &mut waiting),
                    Split::AllFalse(all) => all,
                    Split::Both { yes, no } => {
                        self.registers.is_converged = false;
                        self.follow(edge, yes, &mut waiting);
                        no
                    }
                };
            }
            self.follow(otherwise, mask, &mut waiting);
        }
        if !waiting.is_empty() {
            self.suspend(&waiting);
        }
    }

    /// Adds the lanes to `waiting` if it is time for them to let others run.
    #[inline]
    fn follow(&mut self, edge: &Edge, mask: Mask, waiting: &mut Vec<usize>) {
        if let Some(wait) = &edge.wait
            && self.goes_round(wait, &mask)
        {
            waiting.extend(mask.lanes());
        }
        self.pass_arguments(edge, &mask);
        self.schedule.ready.add(edge.block, mask, &mut self.masks);
    }

    fn pass_arguments(&mut self, edge: &Edge, mask: &Mask) {
        edge.moves.iter().for_each(|&step| self.copy(step, mask));
        for &step in &edge.handovers {
            if self.registers.is_converged { self.registers.swap(step.from, step.to) } else { self.copy(step, mask) }
        }
    }

    fn goes_round(&mut self, Wait { site, steering }: &Wait, mask: &Mask) -> bool {
        let get = |register, lane| self.registers.get(register, lane);
        if self.patience.is_idle()
            && steering.iter().any(|step| mask.lanes().any(|lane| get(step.from, lane) != get(step.to, lane)))
        {
            self.patience.note_progress();
        }
        let event = Event { site: *site, invocation: self.first_invocation() + mask.span().start as u64 };
        self.patience.count_trip(event)
    }

    /// The number in the launch of the invocation in lane 0.
    fn first_invocation(&self) -> u64 {
        self.workgroups.start * self.program.workgroup_lanes() as u64
    }

    fn go_back(&mut self, link: Register, mut mask: Mask) {
        loop {
            let block = self.registers.get(link, mask.span().start);
            let split = match self.registers.is_same(link) {
                true => Split::AllTrue(mask),
                false => self.masks.split_by(mask, |lane| self.registers.get(link, lane) == block),
            };
            match split {
                Split::Both { yes, no } => {
                    self.schedule.ready.add(block as usize, yes, &mut self.masks);
                    mask = no;
                }
                Split::AllTrue(all) | Split::AllFalse(all) => {
                    return self.schedule.ready.add(block as usize, all, &mut self.masks);
                }
            }
        }
    }

    /// Sets aside the subgroups of these lanes. Each goes whole, so that its lanes still meet where they should.
    fn suspend(&mut self, waiting: &[usize]) {
        self.checker.iter_mut().for_each(Checker::note_wait);
        let mut is_aside = vec![false; self.registers.lanes()];
        for &lane in waiting {
            if !is_aside[lane] {
                is_aside[self.program.subgroup_of(lane)].fill(true);
            }
        }
        self.schedule.ready.move_some(&mut self.schedule.suspended, &mut self.masks, |lane| is_aside[lane]);
    }

    /// With no lane ready, opens the barriers that nobody else can come to, or else resumes those that stand aside.
    pub(super) fn wake(&mut self) -> Result<(), Finding> {
        let schedule = &mut self.schedule;
        let lanes = self.program.workgroup_lanes();
        if schedule.suspended.is_empty() {
            self.checker.iter_mut().for_each(Checker::open_barrier);
            schedule.at_barriers.move_all(&mut schedule.ready, &mut self.masks);
            return Ok(());
        }
        let mut is_held = vec![false; self.registers.lanes() / lanes];
        schedule.suspended.lanes().for_each(|lane| is_held[lane / lanes] = true);
        schedule.at_barriers.move_some(&mut schedule.ready, &mut self.masks, |lane| !is_held[lane / lanes]);
        if schedule.ready.is_empty() {
            self.patience.end_round().map_err(Finding::Deadlock)?;
            schedule.suspended.move_all(&mut schedule.ready, &mut self.masks);
        }
        Ok(())
    }
}
