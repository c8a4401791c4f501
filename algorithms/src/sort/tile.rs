//! Ranks a tile of keys within a workgroup: finds the place of each in the tile's stable order by one digit.
//!
//! The invocations form teams, each of which holds consecutive keys and takes them a row at a time, one to a lane. The
//! lanes whose keys in a row have the same digit are peers. A key's rank is the sum of:
//!
//! - its peers in lower lanes;
//! - the keys with its digit in the team's earlier rows, which the team counts as it goes;
//! - the keys with its digit in earlier teams, and all keys with lower digits, which a scan of those counters gives.
//!
//! A team is a subgroup, which finds peers by ballots, if the device has suitable ones. Otherwise it is 32 invocations,
//! which set their bits in a mask for each digit.
//!
//! No count exceeds `TILE`, so a word holds the counters of two digits, and each invocation scans one word of each team.
//! Every invocation of the workgroup must call the functions here together.

use super::key::{DIGIT_BITS, Digit, RADIX, Words};
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use spirula::prelude::*;

/// The invocations in a workgroup: one for each pair of digits, and no more than every device has.
pub(super) const GROUP: u32 = RADIX / 2;

/// The keys that an invocation holds. More of them make longer runs to write, and these fit 16 KiB of workgroup memory.
pub(super) const ROWS: usize = 24;

/// The keys that a workgroup ranks at once.
pub(super) const TILE: u32 = GROUP * ROWS as u32;

const MOST_TEAMS: u32 = 16;
const MASK_LANES: u32 = u32::BITS;

/// Where the masks of peers start in [`Shared::words`], after the counters.
const MASKS: u32 = MOST_TEAMS * GROUP;
const _: () = assert!(MASKS + GROUP / MASK_LANES * RADIX <= TILE);

/// The scan over a workgroup adds up stretches of this many invocations, and then their sums.
const STRETCH: u32 = 16;

/// An invocation's place among the teams.
#[device]
#[derive(Clone, Copy)]
pub(super) struct Seat {
    team: u32,
    lane: u32,
    lanes: u32,
    is_subgroup: bool,
}

#[device]
impl Seat {
    pub(super) fn own() -> Self {
        let index = local_id().x;
        let plain = Self { team: index / MASK_LANES, lane: index % MASK_LANES, lanes: MASK_LANES, is_subgroup: false };
        target_switch! {
            GroupNonUniformBallot + GroupNonUniformShuffle => {
                // The driver may choose the size for each kernel, so the host can't make this choice.
                let is_subgroup = subgroup_size() >= GROUP / MOST_TEAMS && num_subgroups() * subgroup_size() == GROUP;
                if is_subgroup {
                    Self { team: subgroup_id(), lane: subgroup_lane(), lanes: subgroup_size(), is_subgroup }
                } else {
                    plain
                }
            }
            _ => plain,
        }
    }

    /// Where in the tile this invocation's key of `row` is.
    pub(super) fn index(self, row: usize) -> u32 {
        (self.team * ROWS as u32 + row as u32) * self.lanes + self.lane
    }

    fn teams(self) -> u32 {
        GROUP / self.lanes
    }
}

/// A number for each of the two digits that an invocation scans: twice its index, and the next.
#[device]
#[derive(Clone, Copy)]
pub(super) struct DigitPair {
    pub(super) even: u32,
    pub(super) odd: u32,
}

/// The workgroup's memory.
#[device]
pub(super) struct Shared {
    /// The counters and masks while a tile is ranked, and then a word of each key while it is reordered.
    words: [AtomicU32; TILE as usize],
    /// For each digit, what to add to a rank to get a place in the output. The sum wraps.
    offsets: [u32; RADIX as usize],
    terms: [u32; GROUP as usize],
    stretch_sums: [u32; (GROUP / STRETCH) as usize],
}

#[device]
impl Shared {
    /// The rank of each of this invocation's `keys`.
    ///
    /// `next` is where the output takes the next key with each digit. It is moved past this tile's.
    pub(super) fn rank<B: Words>(
        &mut self,
        seat: Seat,
        digit: Digit,
        keys: &[B; ROWS],
        next: &mut DigitPair,
    ) -> [u32; ROWS] {
        // The previous tile may still be being read.
        workgroup_barrier();
        let mut ranks = if seat.is_subgroup {
            self.rank_by_ballots(seat, digit, keys)
        } else {
            self.rank_by_masks(seat, digit, keys)
        };
        workgroup_barrier();
        self.scan_counters(seat, next);
        workgroup_barrier();
        for row in 0..ROWS {
            let value = digit.of(keys[row]);
            ranks[row] += half_of(*self.counters(seat.team, value / 2).get_mut(), value);
        }
        ranks
    }

    /// Where the key of the last ranked tile that has this digit and this rank goes in the output.
    pub(super) fn destination(&self, digit: u32, rank: u32) -> u32 {
        self.offsets[(digit % RADIX) as usize].wrapping_add(rank)
    }

    /// Sends each word to its rank, and gives this invocation the word of rank `row * GROUP + local_id().x` in each row.
    pub(super) fn reorder(&mut self, words: [u32; ROWS], ranks: &[u32; ROWS]) -> [u32; ROWS] {
        workgroup_barrier();
        for row in 0..ROWS {
            *self.word(ranks[row]).get_mut() = words[row];
        }
        workgroup_barrier();
        core::array::from_fn(|row| *self.word(row as u32 * GROUP + local_id().x).get_mut())
    }

    /// For each digit, the sum of the `counts` of all lower ones. A barrier must come between two calls.
    pub(super) fn exclusive_sums(&mut self, counts: DigitPair) -> DigitPair {
        let index = local_id().x;
        let stretch = index / STRETCH;
        let term = counts.even + counts.odd;
        self.terms[index as usize] = term;
        workgroup_barrier();
        let mut sum = 0;
        #[unroll]
        for other in 0..STRETCH - 1 {
            let earlier = self.terms[(stretch * STRETCH + other) as usize];
            sum += if other < index % STRETCH { earlier } else { 0 };
        }
        if index % STRETCH == STRETCH - 1 {
            self.stretch_sums[stretch as usize] = sum + term;
        }
        workgroup_barrier();
        #[unroll]
        for other in 0..GROUP / STRETCH - 1 {
            let earlier = self.stretch_sums[other as usize];
            sum += if other < stretch { earlier } else { 0 };
        }
        DigitPair { even: sum, odd: sum + counts.even }
    }

    /// Each key's rank among those of its subgroup that have its digit.
    fn rank_by_ballots<B: Words>(&mut self, seat: Seat, digit: Digit, keys: &[B; ROWS]) -> [u32; ROWS] {
        self.clear_counters(seat);
        workgroup_barrier();
        core::array::from_fn(|row| {
            target_switch! {
                GroupNonUniformBallot + GroupNonUniformShuffle => self.count_by_ballots(seat, digit.of(keys[row])),
                _ => 0,
            }
        })
    }

    /// Counts one row of a subgroup, and gives the number of its keys with `digit` that come before this one.
    fn count_by_ballots(&mut self, seat: Seat, digit: u32) -> u32 {
        let peers = peers_of(digit);
        let lower_peers = peers.before(seat.lane).count_ones();
        let mut counters = 0;
        if lower_peers == 0 {
            counters = self.counters(seat.team, digit / 2).fetch_add(in_half(peers.count_ones(), digit), Relaxed);
        }
        // Another lane may count this digit in the next row, and must do so after this one.
        subgroup_barrier();
        half_of(subgroup_shuffle(counters, peers.first().unwrap_or(0)), digit) + lower_peers
    }

    /// Each key's rank among those of its team that have its digit.
    fn rank_by_masks<B: Words>(&mut self, seat: Seat, digit: Digit, keys: &[B; ROWS]) -> [u32; ROWS] {
        self.clear_counters(seat);
        #[unroll]
        for part in 0..RADIX / MASK_LANES {
            *self.word(MASKS + part * GROUP + local_id().x).get_mut() = 0;
        }
        workgroup_barrier();
        core::array::from_fn(|row| self.count_by_masks(seat, digit.of(keys[row])))
    }

    /// Counts one row of a team, and gives the number of its keys with `digit` that come before this one.
    fn count_by_masks(&mut self, seat: Seat, digit: u32) -> u32 {
        let mask = MASKS + seat.team * RADIX + digit;
        let own_bit = 1u32 << (seat.lane % MASK_LANES);
        self.word(mask).fetch_or(own_bit, Relaxed);
        workgroup_barrier();
        let lower_peers = (*self.word(mask).get_mut() & (own_bit - 1)).count_ones();
        let earlier_rows = half_of(*self.counters(seat.team, digit / 2).get_mut(), digit);
        workgroup_barrier();
        // Each lane clears only its own bit, so the next row can start with no barrier.
        self.word(mask).fetch_and(!own_bit, Relaxed);
        self.counters(seat.team, digit / 2).fetch_add(in_half(1, digit), Relaxed);
        earlier_rows + lower_peers
    }

    fn clear_counters(&mut self, seat: Seat) {
        for team in 0..seat.teams() {
            *self.counters(team, local_id().x).get_mut() = 0;
        }
    }

    /// Replaces each counter with the rank of the first key that it counted, and sets the offsets.
    fn scan_counters(&mut self, seat: Seat, next: &mut DigitPair) {
        let pair = local_id().x;
        let mut totals = 0;
        for team in 0..seat.teams() {
            totals += *self.counters(team, pair).get_mut();
        }
        let counts = DigitPair { even: half_of(totals, 0), odd: half_of(totals, 1) };
        let starts = self.exclusive_sums(counts);
        let mut ranks = in_half(starts.even, 0) + in_half(starts.odd, 1);
        for team in 0..seat.teams() {
            ranks += core::mem::replace(self.counters(team, pair).get_mut(), ranks);
        }
        self.offsets[2 * pair as usize] = next.even.wrapping_sub(starts.even);
        self.offsets[2 * pair as usize + 1] = next.odd.wrapping_sub(starts.odd);
        next.even += counts.even;
        next.odd += counts.odd;
    }

    /// The word with a team's counters for a pair of digits.
    fn counters(&mut self, team: u32, pair: u32) -> &mut AtomicU32 {
        &mut self.words[(team % MOST_TEAMS * GROUP + pair % GROUP) as usize]
    }

    /// Every index is in range. The `min` lets the compiler see that, and leave out the check.
    fn word(&mut self, index: u32) -> &mut AtomicU32 {
        &mut self.words[index.min(TILE - 1) as usize]
    }
}

/// The lanes of the subgroup that have this `digit`.
#[device]
fn peers_of(digit: u32) -> SubgroupMask {
    let mut peers = UVec4::from_array(subgroup_ballot(true).to_words());
    #[unroll]
    for bit in 0..DIGIT_BITS {
        let is_set = digit >> bit & 1 == 1;
        let set = UVec4::from_array(subgroup_ballot(is_set).to_words());
        peers &= set ^ UVec4::splat(if is_set { 0 } else { u32::MAX });
    }
    SubgroupMask::from_words(peers.to_array())
}

/// The counter of `digit` in the word of its pair.
#[device]
fn half_of(counters: u32, digit: u32) -> u32 {
    counters >> (digit % 2 * u16::BITS) & u16::MAX as u32
}

/// A word that has `count` as the counter of `digit`.
#[device]
fn in_half(count: u32, digit: u32) -> u32 {
    count << (digit % 2 * u16::BITS)
}
