//! The instructions through which the lanes of a subgroup see each other's values.

use spirula_runtime::ir::Number;

use super::{Machine, POISON};
use crate::bytecode::{MatrixProduct, Reach, Scan, Typed};
use crate::mask::Mask;
use crate::registers::{Register, lane_bits};

impl Machine<'_> {
    pub(super) fn scan(&mut self, &Scan { result, value, combine, reach }: &Scan, mask: &Mask) {
        let size = if let Reach::Cluster(size) = reach { size } else { self.program.subgroup_size } as usize;
        let number = |bits| Number::new(value.ty, bits);
        for subgroup in self.program.subgroups(mask.span()) {
            for start in subgroup.clone().step_by(size) {
                let members = (start..subgroup.end.min(start + size)).filter(|&lane| mask.contains(lane));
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
                let bits = match source.filter(|&source| mask.contains(source)) {
                    Some(source) => self.registers.get(value.register, source),
                    None => lane_bits(Number::new(value.ty, POISON)),
                };
                self.registers.set(result, lane, bits);
            }
        }
    }
}
