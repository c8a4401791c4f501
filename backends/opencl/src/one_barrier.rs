//! Gives a kernel a single barrier, which every path reaches.
//!
//! PoCL 7.1 miscompiles some kernels that may return before a barrier, as any does that can panic: a later
//! `if local_id().x == 0` is then taken by all. So the code between barriers becomes the arms of a switch, in a loop
//! whose every turn ends at the barrier.

use std::collections::HashMap;

use spirula_ops::{self as spirv, Scope, StorageClass};
use spirula_runtime::ir::{Block, Definition, Module, Op, Successor, Value};

/// The arm to take after a return, which is none.
const DONE: u32 = u32::MAX;

/// `None` if the kernel has no barrier.
pub(crate) fn rewritten(module: &Module) -> Option<Module> {
    let function = module.defining_op(module.ops::<spirv::EntryPoint>().next()?.function(module))?;
    let is_barrier = |&op: &Op| {
        let scope = module.operand_values(op).next().and_then(|scope| module.constant_bits(scope));
        module.kind(op) == spirv::ControlBarrier::KIND && scope == Some(Scope::Workgroup.word().into())
    };
    let barriers: Vec<Op> = module.ops_within(function).filter(is_barrier).collect();
    let scopes = module.operands(*barriers.first()?);
    let mut rewritten = module.clone();
    let module = &mut rewritten;
    let returns: Vec<Op> = module.ops_within(function).filter(|&op| module.kind(op) == spirv::Return::KIND).collect();

    let word = module.int_type(32);
    let boolean = module.bool_type();
    let mut order = module.blocks(function).to_vec();
    let [header, latch] = [(); 2].map(|()| module.add_block(function, &[word]));
    let start = order[0];
    let exit = module.add_block(function, &[]);
    let go_to = |module: &mut Module, from: Block, to: Block, arm: u32| {
        let edge = Successor::new(to, vec![module.constant(arm)]);
        spirv::Branch::build(&mut module.at_end(from), edge);
    };

    let code = module.ops_in(start).find(|&op| module.kind(op) != spirv::Variable::KIND);
    let opening = split_at(module, code.expect("a block has a terminator"), &mut order);
    go_to(module, start, header, 0);
    let mut arms = Vec::new();
    for (arm, barrier) in (1..).zip(barriers) {
        let block = home(module, barrier);
        let next = module.next_op(barrier).expect("a barrier ends no block");
        arms.push((u64::from(arm), split_at(module, next, &mut order).into()));
        module.erase(barrier);
        go_to(module, block, latch, arm);
    }
    for op in returns {
        let block = home(module, op);
        module.erase(op);
        go_to(module, block, latch, DONE);
    }

    let [arm, next] = [header, latch].map(|block| module.arguments(block)[0]);
    let done = module.constant(DONE);
    spirv::Switch::build(&mut module.at_end(header), arm, opening.into(), &arms);
    let ir = &mut module.at_end(latch);
    ir.build(spirv::ControlBarrier::DESCRIPTOR, &[], scopes);
    let is_done = spirv::IEqual::build(ir, boolean, next, done).result(ir);
    spirv::BranchConditional::build(ir, is_done, exit.into(), Successor::new(header, vec![next]), &[]);
    spirv::Return::build(&mut module.at_end(exit));
    order.insert(1, header);
    order.extend([latch, exit]);
    module.set_blocks(function, order);
    keep_in_variables(module, function, start);
    Some(rewritten)
}

fn home(module: &Module, op: Op) -> Block {
    module.block_of(op).expect("it was found in a block")
}

/// Moves `first` and the ops after it to a new block, which comes next in `order`.
fn split_at(module: &mut Module, first: Op, order: &mut Vec<Block>) -> Block {
    let old = home(module, first);
    let new = module.add_block(module.owner_of(old).expect("it is in the kernel"), &[]);
    let ops: Vec<Op> = std::iter::successors(Some(first), |&op| module.next_op(op)).collect();
    ops.into_iter().for_each(|op| module.at_end(new).move_here(op));
    order.insert(order.iter().take_while(|&&block| block != old).count() + 1, new);
    new
}

/// Passes values between blocks through variables, since a definition may no longer dominate its uses. The driver
/// makes registers of them again.
fn keep_in_variables(module: &mut Module, function: Op, start: Block) {
    let mut variables: HashMap<Value, Value> = HashMap::new();
    for op in module.ops_within(function).collect::<Vec<_>>() {
        for value in module.used_values(op).filter(|&value| !module.is_global(value)).collect::<Vec<_>>() {
            let (block, next) = match module.definition(value) {
                Definition::Result(origin) => (module.block_of(origin), module.next_op(origin)),
                Definition::Argument(block) => (Some(block), module.ops_in(block).next()),
                Definition::None => continue,
            };
            let Some(next) = next.filter(|_| block != Some(start) && block != module.block_of(op)) else { continue };
            let ty = module.type_of(value);
            let variable = *variables.entry(value).or_insert_with(|| {
                let class = StorageClass::Function;
                let ir = &mut module.at_start(start);
                let pointer = ir.pointer_type(class, ty);
                let variable = spirv::Variable::build(ir, pointer, class, None).result(ir);
                spirv::Store::build(&mut module.before(next), variable, value, None);
                variable
            });
            let ir = &mut module.before(op);
            let loaded = spirv::Load::build(ir, ty, variable, None).result(ir);
            module.map_uses_in(op, |used| if used == value { loaded } else { used });
        }
    }
}
