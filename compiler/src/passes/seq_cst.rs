//! Gives `SeqCst` its meaning with acquires and releases, which are all that a GPU has.
//!
//! An outcome that `SeqCst` forbids is a cycle of operations, each before the next in the program or in the order of
//! one location. Acquire-release read-modify-writes of one location each happen before the next, and happening before
//! has no cycle. So it is enough that each sequential operation is one of those:
//!
//! - A load becomes an `or` with zero. A compare-and-exchange, which only loads if it fails, comes after one.
//! - A store becomes an exchange. So does any other store to that buffer, which would break the chain of releases.
//! - A sequential fence orders even relaxed operations, so with one they all count as sequential.
//!
//! That takes no memory of our own, so it suits exported kernels, and no word is contended by the whole launch. Nothing
//! changes where no cycle can form: with one location, or at a load of what nothing may be writing.

use crate::analysis::cfg::Cfg;
use crate::analysis::races::{Paths, Races};
use crate::dialect::buffers::{Atomic, AtomicOperation, SeqCstAtomic};
use crate::dialect::{Fence, SeqCstFence};
use hashbrown::HashSet;
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, OpHandle, Rewrite, Value};

/// Leaves only plain atomics and fences in a lowered kernel. A device that `is_sequential` needs nothing for them.
pub(crate) fn run(module: &mut Module, is_sequential: bool) -> Result<(), Error> {
    let mut sequential = HashSet::new();
    let mut has_fence = false;
    module.rewrite_all(|ir, op| match ir.kind(op) {
        SeqCstFence::KIND => {
            has_fence = true;
            Fence::build(ir);
            Rewrite::Erase
        }
        SeqCstAtomic::KIND => {
            let operands = ir.operands(op).to_vec();
            let ty = ir.type_of(SeqCstAtomic::wrap(op).result(ir));
            let plain = Atomic::wrap(ir.build(Atomic::DESCRIPTOR, &[ty], &operands));
            sequential.insert(plain.op);
            Rewrite::Replace(plain.result(ir))
        }
        _ => Rewrite::Keep,
    })?;
    let is_ordered = |atomic: &Atomic| has_fence || sequential.contains(&atomic.op);
    let ordered: Vec<Atomic> = module.ops().filter(is_ordered).collect();
    if is_sequential || has_one_location(module, &ordered) || has_fence && are_relaxed_changes(module, &ordered) {
        return Ok(());
    }
    let buffers: HashSet<Value> = ordered.iter().map(|atomic| atomic.buffer(module)).collect();
    let races = Races::new(module, &Cfg::new(module), Paths::Any);
    module.rewrite(|ir, atomic: Atomic| {
        let buffer = atomic.buffer(ir);
        let operands = atomic.operands(ir);
        match atomic.operation(ir) {
            AtomicOperation::Store if buffers.contains(&buffer) => {
                Some(rebuild(ir, atomic, AtomicOperation::Exchange, &operands, is_ordered(&atomic)))
            }
            _ if !is_ordered(&atomic) || !races.may_change(buffer, atomic.op) => None,
            AtomicOperation::Load => Some(read_by_changing(ir, atomic)),
            operation => {
                if operation == AtomicOperation::CompareExchange {
                    read_by_changing(ir, atomic);
                }
                Some(rebuild(ir, atomic, operation, &operands, true))
            }
        }
    })
}

fn has_one_location(module: &Module, atomics: &[Atomic]) -> bool {
    let location = |atomic: &Atomic| Some((atomic.buffer(module), module.constant_bits(atomic.position(module))?));
    atomics.iter().all(|atomic| location(atomic).is_some() && location(atomic) == location(&atomics[0]))
}

/// Whether all are read-modify-writes that acquire nothing. Then only fences order, and pass that along each chain.
fn are_relaxed_changes(module: &Module, atomics: &[Atomic]) -> bool {
    use AtomicOperation::{CompareExchange, Load, Store};
    atomics.iter().all(|atomic| {
        !matches!(atomic.operation(module), Load | Store | CompareExchange)
            && [atomic.acquires(module), atomic.releases(module)].iter().all(|&it| module.constant_bits(it) == Some(0))
    })
}

fn read_by_changing(ir: &mut Builder, atomic: Atomic) -> Value {
    let bits = atomic.bits(ir);
    let integer = ir.int_type(bits);
    let zero = ir.constant_from_bits(integer, 0);
    rebuild(ir, atomic, AtomicOperation::Or, &[zero], true)
}

/// Another `operation` at the place of `atomic`, with its ordering unless it `is_ordered` both ways.
fn rebuild(
    ir: &mut Builder,
    atomic: Atomic,
    operation: AtomicOperation,
    operands: &[Value],
    is_ordered: bool,
) -> Value {
    let [acquires, releases] =
        if is_ordered { [ir.constant(true); 2] } else { [atomic.acquires(ir), atomic.releases(ir)] };
    let buffer = atomic.buffer(ir);
    let bits = atomic.bits(ir);
    let position = atomic.position(ir);
    let ty = ir.type_of(atomic.result(ir));
    Atomic::build(ir, ty, buffer, bits, position, operation, acquires, releases, operands).result(ir)
}
