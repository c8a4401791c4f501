//! The instructions that tell the checker what a kernel does. An unchecked program has none.

use spirula_ops::*;
use spirula_runtime::ir::{Op, Value};

use super::{Outcome, Translator};
use crate::bytecode::{Access, AccessKind, Address, Atomic, AtomicAccess, Check, Instruction, Ordering, Source};
use crate::registers::Register;

impl Translator<'_> {
    fn check(&mut self, check: Check) {
        self.instructions.push(Instruction::Check(Box::new(check)));
    }

    /// Watches an op that touches no memory, if it orders accesses or promises something.
    pub(super) fn check_op(&mut self, op: Op) -> Outcome<()> {
        if !self.is_checked {
            return Ok(());
        }
        let operands: Vec<_> = self.module.operand_values(op).collect();
        let check = match (self.module.kind(op), &operands[..]) {
            (AssumeTrue::KIND, &[condition]) => {
                Check::Assume { condition: self.scalar(condition)?.register, site: self.site(op) }
            }
            (Unreachable::KIND, _) => Check::Unreachable(self.site(op)),
            (MemoryBarrier::KIND, &[_, semantics]) => Check::Fence(self.ordering(semantics)?),
            (ControlBarrier::KIND, &[scope, ..]) if self.setting(scope)? == Scope::Subgroup.word() => {
                self.program.acquires = true;
                Check::SubgroupBarrier
            }
            (ControlBarrier::KIND, _) => Check::Arrival(self.site(op)),
            _ => return Ok(()),
        };
        self.check(check);
        Ok(())
    }

    fn ordering(&mut self, semantics: Value) -> Outcome<Ordering> {
        let semantics = self.setting(semantics)?;
        let has = |one_way: MemorySemantics| {
            semantics & (one_way | MemorySemantics::AcquireRelease | MemorySemantics::SequentiallyConsistent).word()
                != 0
        };
        let ordering = Ordering { acquires: has(MemorySemantics::Acquire), releases: has(MemorySemantics::Release) };
        self.program.acquires |= ordering.acquires;
        Ok(ordering)
    }

    fn is_watched(&self, address: &Address) -> bool {
        self.is_checked && self.program.variables[address.variable].name.is_some()
    }

    fn access(&mut self, op: Op, address: Address, bits: Option<Register>) -> Outcome<Access> {
        let address = Address { index: self.asked_index(op)?.unwrap_or(address.index), ..address };
        let grain = &mut self.program.variables[address.variable].grain;
        *grain = if bits.is_some() { 1 } else { address.size.bytes().min(*grain) };
        Ok(Access { address, bits, site: self.site(op) })
    }

    /// The index that the source gave `op`, if the compiler has kept it within bounds for the sake of an invocation that
    /// runs on after a panic.
    fn asked_index(&mut self, op: Op) -> Outcome<Option<Register>> {
        let module = self.module;
        let chain = module.operand_values(op).next().and_then(|pointer| module.defined_by::<AccessChain>(pointer));
        let is_plain = matches!(module.kind(op), Load::KIND | Store::KIND);
        let Some(index) = chain.filter(|_| is_plain).and_then(|chain| chain.indices(module).pop()) else {
            return Ok(None);
        };
        // Such a clamp has no line. The start of a view is added after it.
        let unclamped = |index| {
            let clamp = module.defining_op(index).filter(|&clamp| module.location(clamp).is_none())?;
            match (module.kind(clamp), &module.operand_values(clamp).collect::<Vec<_>>()[..]) {
                (gl::UMin::KIND, &[asked, _]) => Some(asked),
                (Select::KIND, &[exists, asked, zero]) if module.constant_bits(zero) == Some(0) => {
                    module.defined_by::<ULessThan>(exists).filter(|test| test.operand1(module) == asked).map(|_| asked)
                }
                _ => None,
            }
        };
        let terms = match module.defined_by::<IAdd>(index) {
            Some(sum) => {
                let left = sum.operand1(module);
                let right = sum.operand2(module);
                [(left, right), (right, left)]
                    .into_iter()
                    .find_map(|(index, start)| Some(vec![unclamped(index)?, start]))
            }
            None => unclamped(index).map(|asked| vec![asked]),
        };
        let Some(terms) = terms else { return Ok(None) };
        let terms = self.all_scalars(&terms)?;
        Ok(Some(self.fold::<IAdd>(&terms)?.register))
    }

    pub(super) fn check_load(&mut self, op: Op, address: Address) -> Outcome<()> {
        if self.is_watched(&address) {
            let bits = self.module.op_as(op).map_or(Ok(None), |load| self.bits_loaded(load))?;
            let access = self.access(op, address, bits)?;
            self.check(Check::Access(access, AccessKind::Read));
        }
        Ok(())
    }

    pub(super) fn check_store(&mut self, op: Op, address: Address, bits: Option<Register>) -> Outcome<()> {
        let variable = &mut self.program.variables[address.variable];
        // A store with no line is the compiler's zeroing, which a barrier parts from all of the user's code.
        if matches!(variable.source, Source::Workgroup { .. }) && self.module.location(op).is_none() {
            variable.starts_undefined = false;
        } else if self.is_watched(&address) {
            let access = self.access(op, address, bits)?;
            self.check(Check::Access(access, AccessKind::Write));
        }
        Ok(())
    }

    /// Watches `atomic`, which has just run.
    pub(super) fn check_atomic(&mut self, op: Op, &Atomic { change, address, result, .. }: &Atomic) -> Outcome<()> {
        let module = self.module;
        if !self.is_watched(&address) || module.previous_op(op).is_some_and(|first| self.bits_stored(first).is_some()) {
            return Ok(());
        }
        if let Some(bits) = self.bits_stored(op) {
            let bits = self.scalar(bits)?.register;
            return self.check_store(op, address, Some(bits));
        }
        let operands: Vec<_> = module.operand_values(op).collect();
        let ordering = self.ordering(operands[2])?;
        let read_ordering =
            self.ordering(operands[if module.kind(op) == AtomicCompareExchange::KIND { 3 } else { 2 }])?;
        let access = self.access(op, address, None)?;
        self.check(Check::Atomic(AtomicAccess { access, change, found: result.register, ordering, read_ordering }));
        Ok(())
    }

    // Where narrow scalars share a word, legalizing reaches them through it. These two find the true accesses again.

    /// The bits that matter, if all that is done with the word is `word >> shift & ones`.
    fn bits_loaded(&mut self, load: Load) -> Outcome<Option<Register>> {
        let module = self.module;
        let only_use = |value| match self.uses.of(value) {
            &[op] if module.operand_values(op).next() == Some(value) => Some((op, module.operand_values(op).nth(1)?)),
            _ => None,
        };
        let Some(first) = only_use(load.result(module)).filter(|&(op, _)| module.next_op(load.op) == Some(op)) else {
            return Ok(None);
        };
        // The lowest scalar of a word needs no shift.
        let lowered = module.op_as::<ShiftRightLogical>(first.0);
        let cut = lowered.map_or(Some(first), |it| only_use(it.result(module))).filter(|&(cut, ones)| {
            module.kind(cut) == BitwiseAnd::KIND
                && module.scalar(module.type_of(ones)) == Some(super::U32)
                && matches!(module.constant_bits(ones), Some(0xff | 0xffff))
        });
        let Some((_, ones)) = cut else { return Ok(None) };
        if lowered.is_none() {
            return Ok(Some(self.scalar(ones)?.register));
        }
        let operands = self.all_scalars(&[ones, first.1])?;
        Ok(Some(self.apply(ShiftLeftLogical::DESCRIPTOR, &operands, super::U32)?.register))
    }

    /// The bits that `op` clears, if the next op sets them again through the very same pointer.
    fn bits_stored(&self, op: Op) -> Option<Value> {
        let module = self.module;
        let clear = module.op_as::<AtomicAnd>(op)?;
        let set = module.op_as::<AtomicOr>(module.next_op(op)?)?;
        let others = module.defined_by::<Not>(clear.value(module))?;
        (clear.pointer(module) == set.pointer(module)).then(|| others.operand(module))
    }
}
