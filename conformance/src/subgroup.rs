//! Subgroup operations. Each invocation says where it was, and the host works out the rest from that.

use crate::{same, scrambled};
use spirula::prelude::*;

const COUNT: u32 = 512;

#[device]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Seen {
    subgroup: [u32; 2],
    lane: u32,
    sum: u32,
    before: u32,
    odd_count: u32,
    neighbour: u32,
    least_odd: u32,
    most_afterwards: u32,
}

#[kernel(workgroup_size = 128)]
fn cooperate(#[each] value: u32, #[each] seen: &mut Seen) {
    let is_odd = value % 2 == 1;
    *seen = Seen {
        subgroup: [workgroup_id().x, subgroup_id()],
        lane: subgroup_lane(),
        sum: subgroup_add(value),
        before: subgroup_exclusive_add(value),
        odd_count: subgroup_ballot(is_odd).count_ones(),
        neighbour: subgroup_shuffle_xor(value, 1),
        least_odd: if is_odd { subgroup_min(value) } else { 0 },
        most_afterwards: subgroup_max(value),
    };
}

#[kernel(workgroup_size = 128)]
fn exchange(#[each] value: &mut u32) {
    let first = subgroup_broadcast_first(*value);
    let is_right = subgroup_any(*value == first) && subgroup_all(*value >= subgroup_min(*value));
    *value = (is_right && subgroup_add(subgroup_elect() as u32) == 1) as u32;
}

checks! {
    fn reductions_take_in_the_active_lanes(device) {
        let values = scrambled(COUNT);
        let mut out = device.zeroed(values.len())?;
        cooperate::launch(device, &device.upload(&values)?, &mut out)?;
        let all = out.to_vec_async().await?;
        let expected = all.iter().zip(&values).map(|(own, &value)| {
            let peers = || all.iter().zip(&values).filter(|(it, _)| it.subgroup == own.subgroup);
            let odd = || peers().map(|(_, &it)| it).filter(|it| it % 2 == 1);
            Seen {
                sum: peers().fold(0, |sum, (_, it)| sum + it),
                before: peers().filter(|(it, _)| it.lane < own.lane).fold(0, |sum, (_, it)| sum + it),
                odd_count: odd().count() as u32,
                neighbour: peers().find(|(it, _)| it.lane == own.lane ^ 1).map_or(value, |(_, &it)| it),
                least_odd: odd().min().filter(|_| value % 2 == 1).unwrap_or(0),
                most_afterwards: peers().fold(0, |most, (_, &it)| it.max(most)),
                ..*own
            }
        });
        same(&all, expected)?;
    }

    fn votes_and_broadcasts_agree(device) {
        let mut values = device.upload(&scrambled(COUNT))?;
        exchange::launch(device, &mut values)?;
        same(&values.to_vec_async().await?, [1; COUNT as usize])?;
    }
}
