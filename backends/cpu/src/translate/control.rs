//! The ends of blocks. A call or a workgroup's barrier ends one too, so that other lanes can run in between.

use spirula_ops::*;
use spirula_runtime::ir::{self, Module, Op, OpHandle, Scalar, Successor, Value};

use super::order::callee_entry;
use super::{Outcome, Translator, U32, Unsupported};
use crate::bytecode::{Block, Case, Edge, Exit, Instruction, Move, Typed};

/// Where each of the module's blocks starts in the program.
pub(super) fn positions(module: &Module, order: &[ir::Block]) -> Vec<usize> {
    let mut positions = vec![0; module.block_count()];
    let mut next = 0;
    for &block in order {
        positions[block.index()] = next;
        let cuts = module.ops_in(block).filter(|&op| module.kind(op) == FunctionCall::KIND || holds_all(module, op));
        next += 1 + cuts.count();
    }
    positions
}

/// Whether `op` is a barrier for more than a subgroup, whose lanes are in step anyway.
fn holds_all(module: &Module, op: Op) -> bool {
    let scope = || module.operand_values(op).next().and_then(|scope| module.constant_bits(scope));
    module.kind(op) == ControlBarrier::KIND && scope() != Some(Scope::Subgroup.word().into())
}

impl Translator<'_> {
    fn end_block(&mut self, exit: Exit) {
        self.program.blocks.push(Block { instructions: std::mem::take(&mut self.instructions), exit });
    }

    /// Atomic ops are sequentially consistent here, so a fence has nothing to add.
    pub(super) fn barrier(&mut self, op: Op) -> Outcome<()> {
        if holds_all(self.module, op) {
            self.end_block(Exit::Barrier);
        }
        Ok(())
    }

    /// No function calls itself, so each has one set of registers.
    pub(super) fn call(&mut self, op: FunctionCall) -> Outcome<Vec<Typed>> {
        let module = self.module;
        let entry =
            callee_entry(module, op).ok_or_else(|| Unsupported::new("way to call a function without a body"))?;
        let arguments = self.all_scalars(&op.arguments(module))?;
        let parameters = self.all_scalars(module.arguments(entry))?;
        self.copy(&arguments, &parameters);
        let (returned, link) = self.frame(entry)?;
        let next = self.constant(self.program.blocks.len() as u32 + 1);
        self.copy(&[next], &[link]);
        let otherwise = Edge { block: self.positions[entry.index()], ..Edge::default() };
        self.end_block(Exit::Branch { cases: Vec::new(), otherwise });

        let results: Vec<_> = returned.iter().map(|scalar| self.register(scalar.ty)).collect();
        self.copy(&returned, &results);
        Ok(results)
    }

    /// Where the function that has `block` leaves its result, and where it finds the block to return to.
    fn frame(&mut self, block: ir::Block) -> Outcome<(Vec<Typed>, Typed)> {
        let module = self.module;
        let function = module.owner_of(block).ok_or_else(|| Unsupported::new("code outside functions"))?;
        if !self.frames.contains_key(&function) {
            let ty = Function::wrap(function).signature(module).result;
            let types = if module.type_is::<types::Void>(ty) { Vec::new() } else { self.scalar_types(ty)? };
            let registers = types.into_iter().chain([U32]).map(|ty| self.register(ty)).collect();
            self.frames.insert(function, registers);
        }
        let mut registers = self.frames[&function].clone();
        let link = registers.remove(registers.len() - 1);
        Ok((registers, link))
    }

    fn copy(&mut self, from: &[Typed], to: &[Typed]) {
        let moves = from.iter().zip(to).map(|(from, to)| Move { from: from.register, to: to.register });
        self.instructions.extend(moves.map(Instruction::Copy));
    }

    /// Translates `op`, which ends `block`.
    pub(super) fn exit(&mut self, op: Op, block: ir::Block) -> Outcome<()> {
        let exit = match self.module.kind(op) {
            Unreachable::KIND => Exit::Finish,
            // The entry point is the last function.
            Return::KIND if self.program.blocks.len() >= self.program.entry => Exit::Finish,
            Return::KIND | ReturnValue::KIND => {
                let values: Vec<_> = self.module.operand_values(op).collect();
                let values = self.all_scalars(&values)?;
                let (returned, link) = self.frame(block)?;
                self.copy(&values, &returned);
                Exit::Return(link.register)
            }
            _ => self.branch(op, block)?,
        };
        self.end_block(exit);
        Ok(())
    }

    fn branch(&mut self, op: Op, block: ir::Block) -> Outcome<Exit> {
        let module = self.module;
        let mut cases = Vec::new();
        let otherwise = match module.kind(op) {
            Branch::KIND => Branch::wrap(op).target(module),
            BranchConditional::KIND => {
                let op = BranchConditional::wrap(op);
                let condition = self.scalar(op.condition(module))?.register;
                cases.push(Case { condition, edge: self.edge(block, op.if_true(module))? });
                op.if_false(module)
            }
            Switch::KIND => {
                let op = Switch::wrap(op);
                let selector = self.scalar(op.selector(module))?;
                for (bits, target) in op.cases(module) {
                    let inputs = [selector, self.constant(ir::Number::new(selector.ty, bits))];
                    let condition = self.apply(IEqual::DESCRIPTOR, &inputs, Scalar::Bool)?.register;
                    cases.push(Case { condition, edge: self.edge(block, target)? });
                }
                op.default(module)
            }
            _ => return Err(Unsupported::op(module.descriptor(op))),
        };
        Ok(Exit::Branch { cases, otherwise: self.edge(block, otherwise)? })
    }

    fn edge(&mut self, source: ir::Block, target: Successor) -> Outcome<Edge> {
        let from = self.all_scalars(&target.arguments)?;
        let to = self.all_scalars(self.module.arguments(target.block))?;
        let spent = target.arguments.iter().copied().filter(|&value| self.is_spent(value, source, target.block));
        let spent = self.all_scalars(&spent.collect::<Vec<_>>())?;
        // The arguments are all set at once, so one that another is set from is saved first.
        let mut saves = Vec::new();
        let mut moves = Vec::new();
        for (i, (&source, target)) in from.iter().zip(&to).enumerate() {
            let mut from = source.register;
            if to[..i].iter().any(|earlier| earlier.register == from) {
                from = self.register(source.ty).register;
                saves.push(Move { from: source.register, to: from });
            }
            moves.extend((from != target.register).then_some(Move { from, to: target.register }));
        }
        let is_spent = |step: &Move| spent.iter().any(|scalar| scalar.register == step.from);
        let (handovers, moves): (Vec<_>, Vec<_>) = moves.into_iter().partition(is_spent);
        let wait = self.wait(source, &target)?;
        Ok(Edge { block: self.positions[target.block.index()], moves: [saves, moves].concat(), handovers, wait })
    }

    /// Whether the edge from `source` to `target` is all that reads `value`, and can't be taken twice for one result.
    fn is_spent(&self, value: Value, source: ir::Block, target: ir::Block) -> bool {
        let module = self.module;
        let position = |block: ir::Block| self.positions[block.index()];
        // Other ops may give the very registers of an operand.
        let is_fresh =
            |&op: &Op| matches!(module.kind(op), FAdd::KIND | FSub::KIND | FMul::KIND | IAdd::KIND | ISub::KIND);
        let Some(block) = module.defining_op(value).filter(is_fresh).and_then(|op| module.block_of(op)) else {
            return false;
        };
        let is_recomputed = block == source || (position(target)..=position(source)).contains(&position(block));
        let &[exit] = self.uses.of(value) else { return false };
        is_recomputed && module.used_values(exit).filter(|&used| used == value).count() == 1
    }
}
