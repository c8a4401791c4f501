//! The extended sets that only describe a module, such as debug information. No dialect declares their instructions,
//! so tables here say what each operand must be.

mod debug_info;
mod reflection;
mod signature;
mod source_lines;

use super::Verifier;
use crate::analysis::inspect::result_type;
use crate::builtin::types::Void;
use crate::builtin::{ExtInstImport, is_carried};
use crate::ir::{Op, Operand, Value};
use hashbrown::HashMap;
use signature::{Count, Family, Instruction, Set};
use source_lines::Lines;

/// What the instructions so far have said, for the rules of later ones.
#[derive(Default)]
pub(super) struct Described {
    /// The sources that have a text.
    sources: HashMap<Value, Lines>,
    /// The source that a `DebugSourceContinued` adds to.
    last_source: Option<Value>,
    /// The kernels of reflection, which wait until the entry points are known.
    kernels: Vec<Op>,
}

impl Verifier<'_> {
    pub(super) fn extended(&mut self, op: Op) {
        let module = self.module;
        if let Some(import) = module.op_as::<ExtInstImport>(op) {
            if let Some(Err(rule)) = Set::named(&import.name(module)) {
                self.fault(op, rule);
            }
        } else if is_carried(module.kind(op))
            && let Some(instruction) = Instruction::of(module, op)
        {
            match self.broken_signature(instruction) {
                Some(rule) => self.instruction_fault(instruction, rule),
                None if instruction.set.family == Family::Reflection => self.reflection(instruction),
                None if instruction.set.family == Family::GraphDebug => self.graph_debug_info(instruction),
                None => self.debug_info(instruction),
            }
        }
    }

    fn instruction_fault(&mut self, instruction: Instruction<'_>, rule: impl std::fmt::Display) {
        self.fault(instruction.op, format!("in `{}`, {rule}", instruction.signature.name));
    }

    fn broken_signature(&self, instruction: Instruction<'_>) -> Option<String> {
        let module = self.module;
        let Instruction { op, set, signature, .. } = instruction;
        if set.family == Family::FirstDebug {
            return None;
        }
        if !result_type(module, op).is_some_and(|ty| module.type_is::<Void>(ty)) {
            return Some("`result` must be void".to_owned());
        }
        let too_early = |since| format!("needs version {since} of its set, and the import has {}", set.version);
        if set.version < signature.since {
            return Some(format!("the instruction {}", too_early(signature.since)));
        }
        instruction.operands().find_map(|(slot, operand)| {
            let rule = match operand {
                None if slot.count == Count::One => "must be given".to_owned(),
                Some(_) if set.version < slot.since => too_early(slot.since),
                Some(Operand::Value(value)) if !(slot.want.accepts)(instruction, value) => {
                    format!("must be {}", slot.want.what)
                }
                _ => return None,
            };
            Some(format!("`{}` {rule}", slot.name))
        })
    }
}
