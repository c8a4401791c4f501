//! Joins the loads and stores of neighbouring scalars into those of one vector or word.
//!
//! The scalars of one aligned run lie in one element, so if one exists all do. A joined load goes where the first of its
//! scalars was, and a store where the last was. Neither passes an op that could tell, and neither touches a byte that
//! another invocation may be writing.

use super::abi::Cell;
use super::memory::{load_through, narrow_part};
use super::{Resources, Views};
use crate::analysis::positions::{Position, WIDEST};
use crate::dialect::buffers::{self, Length, Load, Store};
use crate::edit::Replacements;
use crate::edit::words::{from_words, to_words, with_constant, word_op};
use spirula_ops as spirv;
use spirula_runtime::ir::{Builder, Module, Op, Scalar, Value};

/// The accesses of one block that have not met an obstacle yet are compared in pairs, so they must be few.
const MOST_OPEN: usize = 64;

/// Loads, or stores, that lie in one run.
struct Group {
    is_store: bool,
    /// In their order.
    members: Vec<(Op, Position)>,
    /// A bit for each byte that they touch.
    touched: u32,
    /// The same for the bytes that were stored to since the first load.
    stale: u32,
}

/// Finds the groups in runs of one size, in one buffer.
struct Scan {
    bytes: u32,
    open: Vec<Group>,
    closed: Vec<Group>,
}

impl Scan {
    fn mask(&self, position: &Position) -> u32 {
        ((1 << position.bytes) - 1) << (position.offset % self.bytes)
    }

    fn close(&mut self, mut test: impl FnMut(&Group) -> bool) {
        self.closed.extend(self.open.extract_if(.., |group| test(group)));
    }

    fn access(&mut self, op: Op, is_store: bool, position: Option<Position>) {
        let bytes = self.bytes;
        let Some(position) = position.filter(|it| it.alignment >= bytes && it.offset % bytes + it.bytes <= bytes)
        else {
            return self.close(|group| is_store || group.is_store);
        };
        let mask = self.mask(&position);
        let is_comparable = |group: &Group| group.members[0].1.terms == position.terms;
        let is_in =
            |group: &Group| is_comparable(group) && group.members[0].1.offset / bytes == position.offset / bytes;
        self.close(|group| match (group.is_store, is_store) {
            (true, _) => !is_comparable(group) || is_in(group) && group.touched & mask != 0,
            (false, true) => !is_comparable(group),
            (false, false) => is_in(group) && group.stale & mask != 0,
        });
        self.open.iter_mut().filter(|group| is_store && is_in(group)).for_each(|group| group.stale |= mask);
        let known = self.open.iter().position(|group| group.is_store == is_store && is_in(group));
        if known.is_none() && self.open.len() == MOST_OPEN {
            self.closed.push(self.open.remove(0));
        }
        let group = match known {
            Some(index) => &mut self.open[index],
            None => {
                // A store that is still open is made only later, so a load can't take its bytes from here.
                let pending = self.open.iter().filter(|group| group.is_store && is_in(group));
                let stale = pending.fold(0, |all, group| all | group.touched);
                self.open.push_mut(Group { is_store, members: Vec::new(), touched: 0, stale })
            }
        };
        group.touched |= mask;
        group.members.push((op, position));
    }
}

/// The groups of `buffer` that are worth joining.
fn groups(module: &Module, buffer: Value, bytes: u32) -> Vec<Group> {
    let mut scan = Scan { bytes, open: Vec::new(), closed: Vec::new() };
    let mut is_written = false;
    for op in module.functions().flat_map(|function| module.ops_within(function.op)) {
        let effects = module.descriptor(op).effects();
        let is_own = buffers::buffer_of(module, op) == Some(buffer);
        is_written |= is_own && effects.may_write();
        match module.kind(op) {
            kind @ (Load::KIND | Store::KIND) if is_own => {
                scan.access(op, kind == Store::KIND, Position::of(module, op))
            }
            Load::KIND | Store::KIND => {}
            _ if scan.open.is_empty() || effects.is_pure() && module.next_op(op).is_some() => {}
            crate::dialect::Check::KIND => scan.close(|group| group.is_store),
            _ => scan.close(|_| true),
        }
    }
    let is_whole = |group: &Group| group.touched.count_ones() == bytes;
    let is_most = |group: &Group| !is_written && 2 * group.touched.count_ones() > bytes;
    scan.closed.retain(|group| group.members.len() > 1 && (is_whole(group) || is_most(group)));
    scan.closed
}

/// The widest cell in which most accesses to `buffer` join, if it would otherwise be an array of `scalar`.
pub fn cell_for(module: &Module, buffer: Value, scalar: Scalar, views: Views) -> Option<Cell> {
    let is_use = |&op: &Op| buffers::buffer_of(module, op) == Some(buffer) && module.kind(op) != Length::KIND;
    let uses: Vec<Op> = module.all_ops().filter(is_use).collect();
    let size = module.defined_by::<buffers::Buffer>(buffer)?.element_bytes(module);
    if !views.vectors
        || scalar.width() > 32
        || uses.iter().any(|&op| ![Load::KIND, Store::KIND].contains(&module.kind(op)))
    {
        return None;
    }
    let is_narrow = scalar.width() < 32;
    let stores = uses.iter().filter(|&&op| module.kind(op) == Store::KIND);
    // Narrow stores that are left would need atomics, which WGSL has only for whole cells.
    let must_join_stores = is_narrow || !views.lane_stores;
    let mut sizes = [WIDEST, 8, 4].into_iter().filter(|&bytes| size.is_multiple_of(bytes) && (bytes > 4 || is_narrow));
    let bytes = sizes.find(|&bytes| {
        let groups = groups(module, buffer, bytes);
        let joined =
            |is_store| groups.iter().filter(|it| it.is_store == is_store).map(|it| it.members.len()).sum::<usize>();
        !groups.is_empty()
            && 2 * (joined(true) + joined(false)) >= uses.len()
            && (!must_join_stores || joined(true) == stores.clone().count())
    })?;
    Some(Cell { scalar: if is_narrow { Scalar::Int(32) } else { scalar }, lanes: bytes / 4 })
}

/// Joins what fills a cell, and then the narrow scalars that fill a word.
pub fn join_accesses(module: &mut Module, resources: &Resources, views: Views) {
    let is_wanted = |lanes: u32, buffer| {
        lanes > 1
            || module.ops::<Store>().any(|it| it.buffer(module) == buffer && it.bits(module) < 32)
            || module.ops::<Load>().any(|it| it.buffer(module) == buffer && it.bits(module) < 32)
    };
    let memories = resources.memories.iter().filter(|(_, memory)| views.vectors && memory.cell.width() == 32);
    let runs = memories.flat_map(|(buffer, memory)| {
        let lanes = memory.array.lanes;
        let sizes = [lanes].into_iter().chain((lanes > 1).then_some(1));
        Vec::from_iter(sizes.filter(|&lanes| is_wanted(lanes, buffer)).map(|lanes| (buffer, 4 * lanes)))
    });
    for (buffer, bytes) in runs.collect::<Vec<_>>() {
        let mut replaced = Replacements::default();
        let array = resources.memories.of(buffer).array;
        let mut groups = groups(module, buffer, bytes);
        groups.retain(|group| group.members[0].1.alignment >= 4 * array.lanes);
        for group in &groups {
            let join = if group.is_store { join_stores } else { join_loads };
            let (op, position) = &group.members[if group.is_store { group.members.len() - 1 } else { 0 }];
            let location = module.location(*op);
            let ir = &mut module.before(*op);
            ir.locate(location);
            let index = resources.cell_index(ir, buffer, position);
            let lane = (bytes == 4).then(|| ir.constant(position.offset / 4 % array.lanes));
            let pointer = array.cell_at(ir, index, lane);
            join(ir, pointer, group, bytes, &mut replaced);
        }
        replaced.apply(module);
        groups.iter().flat_map(|group| &group.members).for_each(|&(op, _)| module.erase(op));
    }
}

fn join_loads(ir: &mut Builder, pointer: Value, group: &Group, bytes: u32, replaced: &mut Replacements) {
    let whole = load_through(ir, pointer);
    let lane_type = ir.component(ir.type_of(whole));
    let lane = |lane| {
        if bytes == 4 { whole } else { spirv::CompositeExtract::build(ir, lane_type, whole, &[lane]).result(ir) }
    };
    let words: Vec<Value> = (0..bytes / 4).map(lane).collect();
    for (op, position) in &group.members {
        let result = ir.nth_result(*op, 0);
        let words = &words[(position.offset % bytes / 4) as usize..][..position.bytes.div_ceil(4) as usize];
        let value = if position.bytes < 4 {
            let shift = ir.constant(position.offset % 4 * 8);
            narrow_part(ir, words[0], shift, 8 * position.bytes)
        } else {
            let ty = ir.type_of(result);
            from_words(ir, ty, words)
        };
        replaced.insert(result, value);
    }
}

fn join_stores(ir: &mut Builder, pointer: Value, group: &Group, bytes: u32, _: &mut Replacements) {
    let ty = ir.pointee(ir.type_of(pointer)).expect("it is a pointer");
    let lane_type = ir.component(ty);
    let mut members = Vec::from_iter(&group.members);
    members.sort_by_key(|(_, position)| position.offset);
    let mut words = Vec::new();
    for (op, position) in members {
        let value = ir.op_as::<Store>(*op).expect("the group has stores").value(ir);
        match position.bytes {
            8 => words.extend(to_words(ir, value)),
            4 => words.push(from_words(ir, lane_type, &[value])),
            narrow => {
                let mut part = with_constant::<spirv::BitwiseAnd>(ir, value, (1 << (8 * narrow)) - 1);
                if let Some(lower) = words.pop_if(|_| position.offset % 4 > 0) {
                    part = with_constant::<spirv::ShiftLeftLogical>(ir, part, position.offset % 4 * 8);
                    part = word_op::<spirv::BitwiseOr>(ir, lower, part);
                }
                words.push(part);
            }
        }
    }
    let whole = if bytes == 4 { words[0] } else { spirv::CompositeConstruct::build(ir, ty, &words).result(ir) };
    spirv::Store::build(ir, pointer, whole, None);
}
