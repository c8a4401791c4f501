//! Lets the values that live within one block share a few registers, which then stay in the first cache.

use std::collections::{HashMap, HashSet};

use crate::bytecode::{Change, Exit, Instruction, Move, Program};
use crate::registers::{Register, RegisterCounts};

/// Leaves alone a program that is checked or has images, whose time goes elsewhere.
pub(super) fn share_registers(program: &mut Program) {
    let Some(lives) = lives(program) else { return };
    let mut pool = Pool { counts: &mut program.registers, free: Vec::new() };
    for block in &mut program.blocks {
        let mut given = HashMap::new();
        // Lanes that aren't running hold nonsense in these, and not what they held when they last ran this block.
        let mut spoilt = HashSet::new();
        for (at, mut instruction) in std::mem::take(&mut block.instructions).into_iter().enumerate() {
            let is_map = matches!(instruction, Instruction::Map { .. });
            let Some(Mentions { result, others }) = mentions(&mut instruction) else { continue };
            let read: Vec<_> = others.iter().map(|register| **register).collect();
            others.into_iter().for_each(|register| *register = *given.get(register).unwrap_or(register));
            let is_spoilt = !is_map || read.iter().any(|register| spoilt.contains(register));
            let mut copy = None;
            match result {
                Some(result) if lives[result].is_some() => {
                    spoilt.extend(is_spoilt.then_some(*result));
                    *result = *given.entry(*result).or_insert(pool.replace(*result));
                }
                // A map writes those lanes too, and they may still need its result.
                Some(result) if is_map && is_spoilt => {
                    let from = pool.take(result.wide).unwrap_or_else(|| pool.counts.allocate(result.wide));
                    copy = Some(Move { from, to: std::mem::replace(result, from) });
                    pool.free.push(from);
                }
                _ => {}
            }
            let ended = read.iter().filter(|register| lives[register].is_some_and(|life| life.last == at));
            pool.free.extend(ended.filter_map(|register| given.remove(register)));
            block.instructions.push(instruction);
            block.instructions.extend(copy.map(Instruction::Copy));
        }
        exit_mentions(&mut block.exit)
            .into_iter()
            .for_each(|register| *register = *given.get(register).unwrap_or(register));
        let mut rest: Vec<_> = given.into_values().collect();
        rest.sort_by_key(|register| (register.index, register.wide));
        pool.free.extend(rest);
    }
}

struct Pool<'a> {
    counts: &'a mut RegisterCounts,
    /// The one that was used most recently is last.
    free: Vec<Register>,
}

impl Pool<'_> {
    fn take(&mut self, wide: bool) -> Option<Register> {
        self.free.iter().rposition(|register| register.wide == wide).map(|at| self.free.remove(at))
    }

    fn replace(&mut self, own: Register) -> Register {
        self.take(own.wide).inspect(|_| self.counts.retire(own)).unwrap_or(own)
    }
}

#[derive(Clone, Copy)]
struct Life {
    block: usize,
    /// The last instruction that reads it. The block's exit comes after them all.
    last: usize,
}

/// For each register of the blocks, its life if one block computes it and does all that is done with it.
fn lives(program: &mut Program) -> Option<HashMap<Register, Option<Life>>> {
    let mut lives: HashMap<Register, Option<Life>> = HashMap::new();
    for (number, block) in program.blocks.iter_mut().enumerate() {
        let instructions = block.instructions.iter_mut().map(mentions);
        let exit = Mentions { result: None, others: exit_mentions(&mut block.exit) };
        for (at, mentions) in instructions.chain([Some(exit)]).enumerate() {
            let Mentions { result, others } = mentions?;
            let life = Life { block: number, last: at };
            for register in others {
                let known = lives.entry(*register).or_default();
                *known = known.filter(|known| known.block == number).map(|_| life);
            }
            if let Some(result) = result {
                lives.entry(*result).and_modify(|known| *known = None).or_insert(Some(life));
            }
        }
    }
    Some(lives)
}

struct Mentions<'a> {
    /// The result, if it may go to a shared register.
    result: Option<&'a mut Register>,
    others: Vec<&'a mut Register>,
}

fn mentions(instruction: &mut Instruction) -> Option<Mentions<'_>> {
    let (result, others) = match instruction {
        Instruction::Map { operands, .. } => (Some(&mut operands.result), operands.inputs.iter_mut().collect()),
        Instruction::Evaluate { inputs, result, .. } => {
            (Some(&mut result.register), inputs.iter_mut().map(|input| &mut input.register).collect())
        }
        Instruction::Load { result, address } => (Some(result), vec![&mut address.index]),
        Instruction::Store { value, address } => (None, vec![value, &mut address.index]),
        Instruction::Constant { result, .. } | Instruction::Measure { result, .. } => (None, vec![result]),
        Instruction::Copy(Move { from, to }) => (None, vec![from, to]),
        Instruction::Initialize { .. } | Instruction::Regroup { .. } => (None, Vec::new()),
        Instruction::Scan(scan) => (Some(&mut scan.result), vec![&mut scan.value.register]),
        Instruction::Shuffle { result, value, source } => (Some(result), vec![&mut value.register, source]),
        Instruction::Atomic(atomic) => {
            let expected =
                if let Change::ExchangeIfEqual(expected) = &mut atomic.change { Some(expected) } else { None };
            let others = [&mut atomic.address.index, &mut atomic.value].into_iter().chain(expected);
            (Some(&mut atomic.result.register), others.collect())
        }
        Instruction::MatrixProduct(product) => (
            None,
            [&mut product.result, &mut product.a, &mut product.b, &mut product.c].into_iter().flatten().collect(),
        ),
        Instruction::Check(_) | Instruction::Image(_) => return None,
    };
    Some(Mentions { result, others })
}

fn exit_mentions(exit: &mut Exit) -> Vec<&mut Register> {
    match exit {
        Exit::Finish | Exit::Barrier => Vec::new(),
        Exit::Return(link) => vec![link],
        Exit::Branch { cases, otherwise } => {
            let (conditions, edges): (Vec<_>, Vec<_>) =
                cases.iter_mut().map(|case| (&mut case.condition, &mut case.edge)).unzip();
            let moves = edges.into_iter().chain([otherwise]).flat_map(|edge| {
                let steering = edge.wait.iter_mut().flat_map(|wait| &mut wait.steering);
                edge.moves.iter_mut().chain(&mut edge.handovers).chain(steering)
            });
            moves.flat_map(|Move { from, to }| [from, to]).chain(conditions).collect()
        }
    }
}
