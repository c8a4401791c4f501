//! Checks as branches. An invocation that fails one fills the panic record, unless another has, and returns.

use super::arguments::{Arguments, MemberId};
use super::buffers::Array;
use super::words::with_constant;
use crate::dialect::{Check, GlobalId};
use crate::interface::{PanicRecord, PanicSite};
use spirula_ops::{self as spirv, Function, MemorySemantics, Scope, SelectionControl};
use spirula_runtime::ir::{Block, Builder, Module, Op, Value};
use std::mem::offset_of;

/// Where a launch's panic goes.
pub struct Record<'a> {
    pub buffer: Array,
    pub block: &'a Arguments,
    pub index: MemberId,
}

/// Returns the sites that the records refer to.
pub fn expand(module: &mut Module, function: Function, record: Option<&Record>) -> Vec<PanicSite> {
    let (mut order, mut sites) = (Vec::new(), Vec::new());
    for block in module.blocks(function.op).to_vec() {
        order.push(block);
        let ops: Vec<Op> = module.ops_in(block).collect();
        let ir = &mut module.at_end(block);
        for op in ops {
            // Moving every op to the end keeps their order, and splits the block at each check.
            let Some(check) = ir.op_as::<Check>(op) else {
                ir.move_here(op);
                continue;
            };
            let (condition, at) = (check.condition(ir), ir.location(op));
            let [failed, passed] = [(); 2].map(|()| ir.create_block(&[]));
            branch(ir.locate(at), condition, [passed, failed], passed);
            enter(ir, failed, &mut order);
            if let (Some(record), Some(location)) = (record, ir.source_location(op)) {
                sites.push(PanicSite { template: check.message(ir).to_owned(), location });
                let values = check.values(ir);
                record.fill(ir, sites.len() as u32, &values, &mut order);
            }
            spirv::Return::build(ir);
            enter(ir, passed, &mut order);
            ir.erase(op);
        }
    }
    module.set_blocks(function.op, order);
    sites
}

fn branch(ir: &mut Builder, condition: Value, [then, otherwise]: [Block; 2], merge: Block) {
    spirv::SelectionMerge::build(ir, merge, SelectionControl::None);
    spirv::BranchConditional::build(ir, condition, then.into(), otherwise.into(), &[]);
}

fn enter(ir: &mut Builder, block: Block, order: &mut Vec<Block>) {
    order.push(block);
    ir.switch_to(block);
}

impl Record<'_> {
    fn fill(&self, ir: &mut Builder, site: u32, values: &[Value], order: &mut Vec<Block>) {
        let (word, boolean, relaxed) = (ir.int_type(32), ir.bool_type(), MemorySemantics::None);
        let (index, [site, vacant]) = (self.block.load(ir, self.index), [site, 0].map(|number| ir.constant(number)));
        let start = with_constant::<spirv::IMul>(ir, index, size_of::<PanicRecord>() as u32 / 4);
        let pointer = self.buffer.at(ir, start);
        let old = spirv::AtomicCompareExchange::build(ir, word, pointer, Scope::Device, relaxed, relaxed, site, vacant);
        let is_first = spirv::IEqual::build(ir, boolean, old.result(ir), vacant).result(ir);
        let [first, done] = [(); 2].map(|()| ir.create_block(&[]));
        branch(ir, is_first, [first, done], done);

        enter(ir, first, order);
        let invocation = [0u32, 1, 2].map(|axis| {
            let axis = ir.constant(axis);
            GlobalId::build(ir, word, axis).result(ir)
        });
        for (offset, words) in
            [(offset_of!(PanicRecord, invocation), &invocation[..]), (offset_of!(PanicRecord, values), values)]
        {
            for (position, &value) in (offset as u32 / 4..).zip(words) {
                let index = with_constant::<spirv::IAdd>(ir, start, position);
                let pointer = self.buffer.at(ir, index);
                spirv::Store::build(ir, pointer, value, None);
            }
        }
        spirv::Branch::build(ir, done.into());
        enter(ir, done, order);
    }
}
