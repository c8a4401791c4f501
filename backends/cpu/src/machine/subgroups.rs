//! The instructions through which the lanes of a subgroup see each other's values.

use std::collections::BTreeSet;

use spirula_runtime::ir::{Group, Number};

use super::{Machine, POISON};
use crate::bytecode::{MatrixProduct, Reach, Scan, Typed};
use crate::mask::Mask;
use crate::registers::{Register, lane_bits};

impl Machine<'_> {
    pub(super) fn regroup(&mut self, block: usize, group: Group, mask: &Mask) {
        self.ways.resize(self.registers.lanes(), 0);
        let lanes = self.program.workgroup_lanes();
        let mut start = mask.span().start;
        while start < mask.span().end {
            let first = start - start % lanes;
            let members = if group == Group::Subgroup { self.program.subgroup_of(start) } else { first..first + lanes };
            let is_whole = members.clone().all(|lane| mask.contains(lane));
            start = members.end;
            for way in members.filter(|&lane| mask.contains(lane)) {
                let hash = (self.ways[way] ^ (block as u64 + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
                self.ways[way] = if is_whole { 0 } else { hash };
            }
        }
    }

    pub(super) fn scan(&mut self, scan: &Scan, mask: &Mask) {
        let size = if let Reach::Cluster(size) = scan.reach { size } else { self.program.subgroup_size } as usize;
        let ways = std::mem::take(&mut self.ways);
        for subgroup in self.program.subgroups(mask.span()) {
            for start in subgroup.clone().step_by(size) {
                let running = (start..subgroup.end.min(start + size)).filter(|&lane| mask.contains(lane));
                if ways.is_empty() {
                    self.scan_among(scan, running);
                    continue;
                }
                for way in running.clone().map(|lane| ways[lane]).collect::<BTreeSet<_>>() {
                    self.scan_among(scan, running.clone().filter(|&lane| ways[lane] == way));
                }
            }
        }
        self.ways = ways;
    }

    fn scan_among(
        &mut self,
        &Scan { result, value, combine, reach }: &Scan,
        members: impl Iterator<Item = usize> + Clone,
    ) {
        let number = |bits| Number::new(value.ty, bits);
        let mut total = None;
        for lane in members.clone() {
            let own = number(self.registers.get(value.register, lane));
            let after = total.map_or(own, |total| number(combine(&[total, own], value.ty).unwrap_or(POISON)));
            let seen = match reach {
                Reach::Exclusive { identity } => total.unwrap_or(number(identity)),
                _ => after,
            };
            self.registers.set(result, lane, lane_bits(seen));
            total = Some(after);
        }
        if let (Reach::Cluster(_), Some(total)) = (reach, total) {
            members.for_each(|lane| self.registers.set(result, lane, lane_bits(total)));
        }
    }

    pub(super) fn matrix_product(&mut self, product: &MatrixProduct, mask: &Mask) {
        let &MatrixProduct { depth, columns, is_float, .. } = product;
        let add_product = |sum: u32, a: u32, b: u32| match is_float {
            true => (f32::from_bits(sum) + f32::from_bits(a) * f32::from_bits(b)).to_bits(),
            false => sum.wrapping_add(a.wrapping_mul(b)),
        };
        for subgroup in self.program.subgroups(mask.span()).filter(|subgroup| mask.contains(subgroup.start)) {
            let places = |matrix: &[Register]| {
                matrix.iter().flat_map(|&turn| subgroup.clone().map(move |lane| (turn, lane))).collect::<Vec<_>>()
            };
            let [a, b, mut sums] = [&product.a, &product.b, &product.c].map(|matrix| {
                places(matrix).into_iter().map(|(turn, lane)| self.registers.get(turn, lane) as u32).collect::<Vec<_>>()
            });
            for (sums, row) in sums.chunks_mut(columns).zip(a.chunks(depth)) {
                for (&a, b) in row.iter().zip(b.chunks(columns)) {
                    sums.iter_mut().zip(b).for_each(|(sum, &b)| *sum = add_product(*sum, a, b));
                }
            }
            for ((turn, lane), sum) in places(&product.result).into_iter().zip(sums) {
                self.registers.set(turn, lane, sum.into());
            }
        }
    }

    pub(super) fn shuffle(&mut self, result: Register, value: Typed, source: Register, mask: &Mask) {
        for subgroup in self.program.subgroups(mask.span()) {
            for lane in subgroup.clone().filter(|&lane| mask.contains(lane)) {
                let source = subgroup.clone().nth(self.registers.get(source, lane) as usize);
                let bits = match source.filter(|&it| mask.contains(it) && self.ways.get(it) == self.ways.get(lane)) {
                    Some(source) => self.registers.get(value.register, source),
                    None => lane_bits(Number::new(value.ty, POISON)),
                };
                self.registers.set(result, lane, bits);
            }
        }
    }
}
