//! Makes a kernel panic if its driver has cut its loops short.
//!
//! The driver counts the rounds of all loops together, and from its limit on it runs each only once. Nothing shows that
//! in the loop itself, so one more loop runs after all else, and must come to its end.

use crate::Message;
use crate::dialect::graphics::Deliver;
use crate::dialect::{Check, GlobalId};
use crate::edit::splitter::{Splitter, split};
use crate::edit::words::{with_constant, word_op};
use spirula_ops::{self as spirv, LoopControl};
use spirula_runtime::ir::{Module, Successor, Value};

const MESSAGE: &str = "this driver ends a kernel's loops after 65,535 rounds in all, which this launch went beyond; \
                       use a newer Mesa, or `Device::cpu()`";

/// More than a driver would peel off the loop.
const ROUNDS: u32 = 8;

pub fn watch(module: &mut Module, messages: &mut Vec<Message>) {
    let Some(first) = module.ops::<spirv::LoopMerge>().next() else { return };
    let mut from_loop = module.all_ops().skip_while(|&op| op != first.op).chain(module.all_ops());
    let location = from_loop.find_map(|op| module.location(op));
    drop(from_loop);
    let message = messages.len() as u32;
    messages.push(Message::fixed(MESSAGE));
    // A shader has one way out that matters. A kernel may return anywhere, and so is called.
    let deliver = module.ops::<Deliver>().next();
    let end = deliver.map(|deliver| deliver.op).unwrap_or_else(|| {
        let kernel = module.functions().last().expect("lowering gives a function").result(module);
        let void = module.void_type();
        let ir = &mut module.define_function("watched", &[], void);
        spirv::FunctionCall::build(ir, void, kernel, &[]);
        spirv::Return::build(ir).op
    });
    split(module, |at, op| {
        if op == end {
            at.ir.locate(location);
            let is_whole = runs_to_its_end(at);
            Check::build(&mut at.ir, message, is_whole, &[]);
        }
        false
    });
}

fn runs_to_its_end(at: &mut Splitter) -> Value {
    // The driver must not know the count, and no square has its second bit set.
    let id = at.position::<GlobalId>(0);
    let square = word_op::<spirv::IMul>(&mut at.ir, id, id);
    let zero = with_constant::<spirv::BitwiseAnd>(&mut at.ir, square, 2);
    let first = with_constant::<spirv::IAdd>(&mut at.ir, zero, 1);
    let word = at.ir.int_type(32);
    let [header, latch, merge] = at.blocks();
    let [left, power] = [(); 2].map(|()| at.ir.add_argument(header, word));
    let count = with_constant::<spirv::IAdd>(&mut at.ir, zero, ROUNDS);
    spirv::Branch::build(&mut at.ir, Successor::new(header, [count, first]));

    at.enter(header);
    let left = with_constant::<spirv::ISub>(&mut at.ir, left, 1);
    let power = with_constant::<spirv::IMul>(&mut at.ir, power, 3);
    let is_done = at.compare::<spirv::IEqual>(left, 0);
    spirv::LoopMerge::build(&mut at.ir, merge, latch, LoopControl::None);
    spirv::BranchConditional::build(&mut at.ir, is_done, merge.into(), latch.into(), &[]);
    at.enter(latch);
    spirv::Branch::build(&mut at.ir, Successor::new(header, [left, power]));
    at.enter(merge);
    at.compare::<spirv::IEqual>(power, 3u32.pow(ROUNDS))
}
