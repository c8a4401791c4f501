//! Checks as branches. An invocation that fails one fills the panic record, unless another has, and returns.

use super::buffers::Array;
use crate::dialect::{Check, GlobalId, NumWorkgroups};
use crate::interface::{PanicRecord, PanicSite};
use spirula_ops::{self as spirv, Function, LoopControl, MemorySemantics, Scope, SelectionControl};
use spirula_runtime::ir::{Block, Builder, Module, Op, OpHandle, Value};
use std::mem::offset_of;

/// Mesa nests what follows each early return one level deeper, except in a loop, where a return is a break.
/// lavapipe ignores conditions more than 80 levels deep, and with them the checks.
const MOST_BARE_RETURNS: usize = 32;

/// A builder that also keeps the order of the function's blocks.
struct Splitter<'a> {
    ir: Builder<'a>,
    order: Vec<Block>,
}

/// Returns the sites that a `record` refers to.
pub fn expand(module: &mut Module, function: Function, record: Option<Array>) -> Vec<PanicSite> {
    let (blocks, mut sites) = (module.blocks(function.op).to_vec(), Vec::new());
    let mut splitter = Splitter { ir: module.at_end(blocks[0]), order: Vec::new() };
    for block in blocks {
        splitter.enter(block);
        // Moving every op to the end keeps their order, and lets each check end the block that it is in.
        for op in splitter.ir.ops_in(block).collect::<Vec<Op>>() {
            match splitter.ir.op_as(op) {
                Some(check) => splitter.check(check, record, &mut sites),
                None => splitter.ir.move_here(op),
            }
        }
    }
    if splitter.ir.ops::<spirv::Return>().count() > MOST_BARE_RETURNS {
        splitter.wrap_in_loop();
    }
    splitter.ir.set_blocks(function.op, splitter.order);
    sites
}

impl Splitter<'_> {
    fn enter(&mut self, block: Block) {
        self.order.push(block);
        self.ir.switch_to(block);
    }

    fn blocks<const N: usize>(&mut self) -> [Block; N] {
        [(); N].map(|()| self.ir.create_block(&[]))
    }

    fn branch(&mut self, condition: Value, [then, otherwise]: [Block; 2], merge: Block) {
        spirv::SelectionMerge::build(&mut self.ir, merge, SelectionControl::None);
        spirv::BranchConditional::build(&mut self.ir, condition, then.into(), otherwise.into(), &[]);
    }

    fn position<O: OpHandle>(&mut self, axis: u32) -> Value {
        let (word, axis) = (self.ir.int_type(32), self.ir.constant(axis));
        self.ir.compute(O::DESCRIPTOR, word, &[axis])
    }

    fn is_zero(&mut self, value: Value) -> Value {
        let (boolean, zero) = (self.ir.bool_type(), self.ir.constant(0u32));
        spirv::IEqual::build(&mut self.ir, boolean, value, zero).result(&self.ir)
    }

    fn check(&mut self, check: Check, record: Option<Array>, sites: &mut Vec<PanicSite>) {
        let ([failed, passed], at) = (self.blocks(), self.ir.location(check.op));
        self.ir.locate(at);
        self.branch(check.condition(&self.ir), [passed, failed], passed);
        self.enter(failed);
        if let (Some(record), Some(location)) = (record, self.ir.source_location(check.op)) {
            sites.push(PanicSite { template: check.message(&self.ir).to_owned(), location });
            self.fill(record, sites.len() as u32, &check.values(&self.ir));
        }
        spirv::Return::build(&mut self.ir);
        self.enter(passed);
        self.ir.locate(None).erase(check.op);
    }

    fn fill(&mut self, record: Array, site: u32, values: &[Value]) {
        let field = |ir: &mut Builder, offset: usize| {
            let index = ir.constant(offset as u32 / 4);
            record.at(ir, index)
        };
        let (ir, relaxed) = (&mut self.ir, MemorySemantics::None);
        let (word, [site, vacant]) = (ir.int_type(32), [site, 0].map(|number| ir.constant(number)));
        let pointer = field(ir, offset_of!(PanicRecord, site));
        let old = spirv::AtomicCompareExchange::build(ir, word, pointer, Scope::Device, relaxed, relaxed, site, vacant);
        let (is_first, [first, done]) = (self.is_zero(old.result(&self.ir)), self.blocks());
        self.branch(is_first, [first, done], done);

        self.enter(first);
        let invocation = [0, 1, 2].map(|axis| self.position::<GlobalId>(axis));
        let fields =
            [(offset_of!(PanicRecord, invocation), &invocation[..]), (offset_of!(PanicRecord, values), values)];
        for (start, words) in fields {
            for (offset, &value) in (start..).step_by(4).zip(words) {
                let pointer = field(&mut self.ir, offset);
                spirv::Store::build(&mut self.ir, pointer, value, None);
            }
        }
        spirv::Branch::build(&mut self.ir, done.into());
        self.enter(done);
    }

    /// Puts the whole function in a loop that repeats if there are no workgroups: never, but no driver sees that.
    fn wrap_in_loop(&mut self) {
        let (body, [entry, header, next, merge]) = (std::mem::take(&mut self.order), self.blocks());
        self.enter(entry);
        spirv::Branch::build(&mut self.ir, header.into());
        self.enter(header);
        spirv::LoopMerge::build(&mut self.ir, merge, next, LoopControl::None);
        spirv::Branch::build(&mut self.ir, body[0].into());

        // The last block is in no other construct.
        let last = body[body.len() - 1];
        self.order.extend(body);
        self.ir.terminator(last).into_iter().for_each(|end| self.ir.erase(end));
        spirv::Branch::build(&mut self.ir.at_end(last), next.into());
        self.enter(next);
        let count = self.position::<NumWorkgroups>(0);
        let repeats = self.is_zero(count);
        spirv::BranchConditional::build(&mut self.ir, repeats, header.into(), merge.into(), &[]);
        self.enter(merge);
        spirv::Return::build(&mut self.ir);
    }
}
