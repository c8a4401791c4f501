//! Ranks a tile of keys within a workgroup: finds the place of each in the tile's stable order by one digit.
//!
//! The invocations form teams, each of which has consecutive keys and takes them a row at a time, one to a lane. Each
//! team first counts its digits. A scan turns each counter into the rank of the first key that it counted, since all
//! keys with lower digits come before that one, as do those with its digit in earlier teams.
//!
//! The team then goes through its rows again. The lanes whose keys have the same digit are peers. A key's rank is its
//! counter plus its peers in lower lanes, and the counter moves past them all. A team is a subgroup, which finds peers
//! by ballots, if the device has suitable ones. Otherwise it is 32 invocations, which set their bits in masks.
//!
//! No counter exceeds the length of a tile, so a word holds those of two digits. Every invocation of the workgroup must
//! call the methods here together.

use super::key::{DIGIT_BITS, Digit, RADIX, Words};
use core::array;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use spirula::prelude::*;

/// The pairs of digits. Each has an invocation to scan it, so no workgroup is smaller.
pub(super) const PAIRS: u32 = RADIX / 2;

/// The invocations in the largest workgroup.
pub(super) const WIDE_GROUP: u32 = 2 * PAIRS;

/// The rows that an invocation loads before it waits for any.
pub(super) const BATCH: usize = 4;

/// The lanes of a team that is not a subgroup.
pub(super) const MASK_LANES: u32 = u32::BITS;

/// The values that half of a digit can have.
const NIBBLES: u32 = 1 << (DIGIT_BITS / 2);

/// The scan over a workgroup adds up stretches of this many invocations, and then their sums.
const STRETCH: u32 = 16;

/// A number for each of the two digits that an invocation scans: twice its index, and the next.
#[device]
#[derive(Clone, Copy)]
pub(super) struct DigitPair {
    pub(super) even: u32,
    pub(super) odd: u32,
}

#[device]
impl DigitPair {
    /// This invocation's two entries in a row of a table.
    pub(super) fn load(table: &[u32], row: u32) -> Self {
        let even = row * RADIX + local_id().x % PAIRS * 2;
        let entry = |index: u32| table.get(index as usize).copied().unwrap_or(0);
        Self { even: entry(even), odd: entry(even + 1) }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self { even: self.even + other.even, odd: self.odd + other.odd }
    }
}

/// The workgroup memory of a scan over the digits.
#[device]
pub(super) struct DigitScan {
    terms: [u32; PAIRS as usize],
    stretch_sums: [u32; (PAIRS / STRETCH) as usize],
}

#[device]
impl DigitScan {
    /// For each digit, the sum of the `counts` of all lower ones. Only the first `PAIRS` invocations give and get any.
    pub(super) fn exclusive_sums(&mut self, counts: DigitPair) -> DigitPair {
        let pair = local_id().x % PAIRS;
        let stretch = pair / STRETCH;
        let term = counts.even + counts.odd;
        if scans() {
            self.terms[pair as usize] = term;
        }
        workgroup_barrier();
        let in_stretch = |other: u32| self.terms[(stretch * STRETCH + other % STRETCH) as usize];
        let mut sum: u32 = (0..pair % STRETCH).map(in_stretch).sum();
        if scans() && pair % STRETCH == STRETCH - 1 {
            self.stretch_sums[stretch as usize] = sum + term;
        }
        workgroup_barrier();
        for other in 0..stretch {
            sum += self.stretch_sums[(other % (PAIRS / STRETCH)) as usize];
        }
        DigitPair { even: sum, odd: sum + counts.even }
    }
}

/// Whether this invocation has a pair of digits.
#[device]
fn scans() -> bool {
    local_id().x < PAIRS
}

/// The part of a [`Ranker`]'s workgroup memory whose size is the same on every device.
#[device]
pub(super) struct Shared {
    /// For each digit, what to add to a rank to get a place in the output. The sum wraps.
    offsets: [u32; RADIX as usize],
    /// For each team, the lanes that have each low half of a digit, and then those that have each high half.
    masks: [AtomicU32; (WIDE_GROUP / MASK_LANES * 2 * NIBBLES) as usize],
    scan: DigitScan,
}

/// An invocation's place among the teams.
#[device]
#[derive(Clone, Copy)]
struct Seat {
    team: u32,
    lane: u32,
    lanes: u32,
    is_subgroup: bool,
}

#[device]
impl Seat {
    fn among(most_teams: u32) -> Self {
        let index = local_id().x;
        let plain = Self { team: index / MASK_LANES, lane: index % MASK_LANES, lanes: MASK_LANES, is_subgroup: false };
        target_switch! {
            GroupNonUniformBallot => {
                // A driver may choose the size for each kernel, so the host can't make this choice.
                let are_full = num_subgroups() * subgroup_size() == workgroup_size().x;
                let is_subgroup = are_full && num_subgroups() <= most_teams;
                let voting = Self { team: subgroup_id(), lane: subgroup_lane(), lanes: subgroup_size(), is_subgroup };
                if is_subgroup { voting } else { plain }
            }
            _ => plain,
        }
    }
}

/// Ranks a workgroup's tiles, one after another.
#[device]
pub(super) struct Ranker<'a> {
    shared: &'a mut Shared,
    /// `PAIRS` words for each team.
    counters: &'a mut [AtomicU32],
    seat: Seat,
    digit: Digit,
    /// The batches that each invocation has in a tile.
    batches: u32,
    /// Where the output takes the next key with each digit.
    next: DigitPair,
}

#[device]
impl<'a> Ranker<'a> {
    /// `totals` counts the digits of all the keys, and `earlier` those before this workgroup's.
    pub(super) fn new(
        shared: &'a mut Shared,
        counters: &'a mut [AtomicU32],
        digit: Digit,
        batches: u32,
        totals: DigitPair,
        earlier: DigitPair,
    ) -> Self {
        *shared.masks[local_id().x as usize].get_mut() = 0;
        let next = shared.scan.exclusive_sums(totals).plus(earlier);
        let seat = Seat::among(counters.len() as u32 / PAIRS);
        Self { shared, counters, seat, digit, batches, next }
    }

    /// The indices of this invocation's keys in a batch of the tile that begins at `start`.
    pub(super) fn indices(&self, start: u32, batch: u32) -> [u32; BATCH] {
        let first_row = (self.seat.team * self.batches + batch) * BATCH as u32;
        array::from_fn(|row| start + (first_row + row as u32) * self.seat.lanes + self.seat.lane)
    }

    /// The keys at `indices`, with the greatest key for any that is beyond the end.
    pub(super) fn load<B: Words>(&self, keys: &[B], indices: [u32; BATCH]) -> [B; BATCH] {
        let padding = self.digit.greatest_key();
        indices.map(|index| keys.get(index as usize).copied().unwrap_or(padding))
    }

    /// Prepares to rank the tile that begins at `start`. A barrier must have followed the last [`rank`](Self::rank).
    pub(super) fn begin<B: Words>(&mut self, keys: &[B], start: u32) {
        let mut word = local_id().x as usize;
        while word < self.counters.len() {
            *self.counters[word].get_mut() = 0;
            word += workgroup_size().x as usize;
        }
        workgroup_barrier();
        for batch in 0..self.batches {
            #[unroll]
            for key in self.load(keys, self.indices(start, batch)) {
                self.advance(self.digit.of(key), 1);
            }
        }
        workgroup_barrier();
        self.scan_counters();
        workgroup_barrier();
    }

    /// The ranks of the `keys` of one batch. It must be given each batch of the tile, in order.
    pub(super) fn rank<B: Words>(&mut self, keys: [B; BATCH]) -> [u32; BATCH] {
        let digit = self.digit;
        target_switch! {
            GroupNonUniformBallot => {
                if self.seat.is_subgroup {
                    keys.map(|key| self.rank_by_ballots(digit.of(key)))
                } else {
                    keys.map(|key| self.rank_by_masks(digit.of(key)))
                }
            }
            _ => keys.map(|key| self.rank_by_masks(digit.of(key))),
        }
    }

    /// Where the tile's `key` of this `rank` goes in the output.
    pub(super) fn destination<B: Words>(&self, key: B, rank: u32) -> u32 {
        self.shared.offsets[self.digit.of(key) as usize].wrapping_add(rank)
    }

    fn rank_by_ballots(&mut self, digit: u32) -> u32 {
        let peers = peers_by_ballots(digit);
        let lower_peers = peers.before(self.seat.lane).count_ones();
        let first_rank = self.counter(digit);
        subgroup_barrier();
        if lower_peers == 0 {
            self.advance(digit, peers.count_ones());
        }
        subgroup_barrier();
        first_rank + lower_peers
    }

    fn rank_by_masks(&mut self, digit: u32) -> u32 {
        let first_mask = local_id().x / MASK_LANES * 2 * NIBBLES;
        let low = (first_mask + digit % NIBBLES) as usize;
        let high = (first_mask + NIBBLES + digit / NIBBLES) as usize;
        let own_bit = 1u32 << (local_id().x % MASK_LANES);
        self.shared.masks[low].fetch_or(own_bit, Relaxed);
        self.shared.masks[high].fetch_or(own_bit, Relaxed);
        workgroup_barrier();
        let peers = *self.shared.masks[low].get_mut() & *self.shared.masks[high].get_mut();
        let first_rank = self.counter(digit);
        workgroup_barrier();
        // Each lane clears only its own bits, so the next row can start with no barrier.
        self.shared.masks[low].fetch_and(!own_bit, Relaxed);
        self.shared.masks[high].fetch_and(!own_bit, Relaxed);
        self.advance(digit, 1);
        first_rank + (peers & (own_bit - 1)).count_ones()
    }

    /// Replaces each counter with the rank of the first key that it counted, and sets the offsets.
    fn scan_counters(&mut self) {
        let pair = local_id().x % PAIRS;
        let teams = if scans() { workgroup_size().x / self.seat.lanes } else { 0 };
        let mut totals = 0;
        for team in 0..teams {
            totals += *self.word(team, pair).get_mut();
        }
        let counts = DigitPair { even: half_of(totals, 0), odd: half_of(totals, 1) };
        let firsts = self.shared.scan.exclusive_sums(counts);
        let mut ranks = in_half(firsts.even, 0) + in_half(firsts.odd, 1);
        for team in 0..teams {
            ranks += core::mem::replace(self.word(team, pair).get_mut(), ranks);
        }
        if scans() {
            self.shared.offsets[2 * pair as usize] = self.next.even.wrapping_sub(firsts.even);
            self.shared.offsets[2 * pair as usize + 1] = self.next.odd.wrapping_sub(firsts.odd);
        }
        self.next = self.next.plus(counts);
    }

    /// This team's counter of `digit`.
    fn counter(&mut self, digit: u32) -> u32 {
        half_of(*self.word(self.seat.team, digit / 2).get_mut(), digit)
    }

    /// Adds `count` to this team's counter of `digit`. Another lane may be adding to the other half of its word.
    fn advance(&mut self, digit: u32, count: u32) {
        self.word(self.seat.team, digit / 2).fetch_add(in_half(count, digit), Relaxed);
    }

    /// The word with a team's counters for a pair of digits.
    fn word(&mut self, team: u32, pair: u32) -> &mut AtomicU32 {
        // The remainder changes nothing, but lets the compiler leave out the check.
        let index = (team * PAIRS + pair) % self.counters.len() as u32;
        &mut self.counters[index as usize]
    }
}

/// The lanes of the subgroup that have this `digit`.
#[device]
fn peers_by_ballots(digit: u32) -> SubgroupMask {
    let mut others = UVec4::ZERO;
    #[unroll]
    for bit in 0..DIGIT_BITS {
        // This has the bit in every place.
        let own = ((digit << (u32::BITS - 1 - bit)) as i32 >> (u32::BITS - 1)) as u32;
        others |= voters(own != 0) ^ UVec4::splat(own);
    }
    SubgroupMask::from_words((voters(true) & !others).to_array())
}

#[device]
fn voters(condition: bool) -> UVec4 {
    UVec4::from_array(subgroup_ballot(condition).to_words())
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
