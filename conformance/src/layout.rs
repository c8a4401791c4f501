//! Types in buffers and arguments: narrow, padded and nested ones.

use crate::{same, scrambled};
use spirula::prelude::*;

#[device]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Tag {
    Empty,
    Byte(u8),
    Pair { low: i16, high: u32 },
}

#[device]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Record {
    is_set: bool,
    position: Vec3,
    bytes: [u8; 3],
    weight: f16,
    tag: Tag,
    basis: Mat2,
}

impl Record {
    fn of(word: u32) -> Self {
        let [a, b, c, d] = word.to_le_bytes();
        let position = Vec3::new(a.into(), b.into(), c.into());
        let tag = [Tag::Empty, Tag::Byte(d), Tag::Pair { low: word as i16, high: word }][word as usize % 3];
        let basis = Mat2::from_cols(position.xy(), position.zx());
        Self { is_set: d > 99, position, bytes: [a, b, c], weight: f16::from_f32(d.into()), tag, basis }
    }
}

#[kernel]
fn mix(other: Record, #[each] record: &mut Record) {
    record.is_set ^= other.is_set;
    record.position.y -= other.position.z;
    record.bytes[1] += other.bytes[2];
    record.weight += other.weight;
    record.basis = record.basis.transpose() + other.basis;
    record.tag = match record.tag {
        Tag::Empty => other.tag,
        Tag::Byte(byte) => Tag::Pair { low: -(byte as i16), high: 1 },
        Tag::Pair { low, high } => Tag::Byte(low as u8 ^ (high >> 24) as u8),
    };
}

#[kernel]
fn widen(#[each] byte: &mut u8, #[each] short: &mut i16) {
    *short = *short / 3 - *byte as i16;
    *byte = !*byte;
}

#[kernel]
fn look_up(table: [u32; 100], #[each] index: &mut u32) {
    *index = table[*index as usize % 100];
}

checks! {
    fn structs_and_enums_keep_each_field(device) {
        let mut records = Vec::from_iter(scrambled(333).into_iter().map(Record::of));
        let other = Record::of(0xc8fe_8103);
        let mut buffer = device.upload(&records)?;
        mix::launch(device, other, &mut buffer)?;
        records.iter_mut().for_each(|record| mix(other, record));
        same(&buffer.to_vec_async().await?, records)?;
    }

    fn neighbours_in_a_word_and_outside_a_view_are_left_alone(device) {
        let (mut bytes, mut shorts): (Vec<u8>, Vec<i16>) = scrambled(1001).into_iter().map(|it| (it as u8, (it >> 9) as i16)).unzip();
        let mut on_device = (device.upload(&bytes)?, device.upload(&shorts)?);
        widen::launch(device, &mut on_device.0.slice_mut(3..998), &mut on_device.1.slice_mut(1..996))?;
        bytes[3..998].iter_mut().zip(&mut shorts[1..996]).for_each(|(byte, short)| widen(byte, short));
        same(&on_device.0.to_vec_async().await?, bytes)?;
        same(&on_device.1.to_vec_async().await?, shorts)?;
    }

    fn a_large_argument_arrives(device) {
        let table = std::array::from_fn(|at| at as u32 * 7 + 1);
        let indices = scrambled(500);
        let mut buffer = device.upload(&indices)?;
        look_up::launch(device, table, &mut buffer)?;
        same(&buffer.to_vec_async().await?, indices.iter().map(|&it| table[it as usize % 100]))?;
    }
}
