//! A user's op may have the opcode of one of SPIR-V's. A driver takes it for that one, and so its rules and needs hold too.

use super::*;
use crate::Fault;
use crate::catalog::Meaning;

impl OpDescriptor {
    pub(crate) fn standard_meaning(&self) -> Option<Meaning> {
        (self.standard?)().instruction(self.encoding, !self.has(traits::ModuleScope))
    }

    /// The op of SPIR-V whose opcode this one has, if it is a user's.
    #[doc(hidden)]
    pub fn standard_op(&self) -> Option<&'static Self> {
        if let Some(Meaning::Op(op)) = self.standard_meaning() { Some(op) } else { None }
    }

    /// Whether SPIR-V decides what its opcode means. It does for every number in its extended sets.
    fn is_redeclared(&self) -> bool {
        match (self.standard, self.encoding) {
            (Some(standard), Encoding::Extended { set, .. }) => standard().set(set).is_some(),
            _ => self.standard_meaning().is_some(),
        }
    }
}

impl Module {
    /// A copy with SPIR-V's own op in the place of each such op of a user's, if there is one. Handles stay as they are.
    #[doc(hidden)]
    pub fn with_standard_ops(&self) -> Option<Result<Self, Vec<Fault>>> {
        let ops = self.had_compound_op.then(|| self.all_ops().filter(|&op| self.descriptor(op).is_redeclared()))?;
        let mut copy = None;
        let mut faults = Vec::new();
        for op in ops {
            let copy = copy.get_or_insert_with(|| self.clone());
            let broken = self.broken_rules(op);
            let outcome = if broken.is_empty() { copy.standardize(op).map_err(|rule| vec![rule]) } else { Err(broken) };
            faults.extend(outcome.err().into_iter().flatten().map(|rule| self.fault(op, rule)));
        }
        copy.map(|copy| if faults.is_empty() { Ok(copy) } else { Err(faults) })
    }

    fn standardize(&mut self, op: Op) -> Result<(), String> {
        let own = self.descriptor(op);
        let standard = match own.standard_meaning() {
            Some(Meaning::Op(standard)) if standard.encode.is_none() => standard,
            Some(other) => return Err(format!("its opcode is that of `{}`, which no other op can be", other.name())),
            None => return Err("its extended set has no instruction with its number".to_owned()),
        };
        let whose = format!("its opcode is that of `{}`", standard.name);
        if own.results.len() != standard.results.len() || own.has(traits::Untyped) != standard.has(traits::Untyped) {
            return Err(format!("{whose}, which has other results"));
        }
        let mut written = own.encode.map_or_else(|| self.operands(op).to_vec(), |encode| encode(self, op));
        written.retain(|&operand| operand != Operand::End);
        let mut rest = &written[..];
        let mut operands = Vec::new();
        for argument in standard.arguments {
            self.regroup(&argument.kind, &mut rest, &mut operands).ok_or_else(|| {
                let is_value = matches!(argument.kind.item(), Kind::Value(_) | Kind::EnumId(_));
                let advice = if is_value { "a value" } else { "a literal of the right kind, not a value" };
                format!("{whose}, whose `{}` must be {advice}; declare the same arguments, or use `is`", argument.name)
            })?;
        }
        if !rest.is_empty() {
            return Err(format!("{whose}, which takes fewer operands"));
        }
        self.ops[op.index()].descriptor = standard;
        self.ops[op.index()].operands = self.store(&operands);
        Ok(())
    }

    /// Moves one argument from `rest`, which marks the end of no list, as a reader of the binary would find it.
    fn regroup(&self, kind: &Kind, rest: &mut &[Operand], operands: &mut Vec<Operand>) -> Option<()> {
        if let Kind::Optional(item) | Kind::Variadic(item) = kind {
            let mut room = if let Kind::Optional(_) = kind { 0..1 } else { 0..usize::MAX };
            while !rest.is_empty() && room.next().is_some() {
                self.regroup(item, rest, operands)?;
            }
            operands.push(Operand::End);
            return Some(());
        }
        let mut from = Cursor::new(self, rest);
        kind.walk(&mut from, &mut |_, _| {})?;
        let taken = rest.len() - from.rest.len();
        operands.extend(rest.split_off(..taken)?);
        Some(())
    }
}
