//! Checks a module against the declarations of its ops and types, and against the rules of SSA.

mod declared;
mod dominance;
mod structure;

use crate::ir::{Declaration, Module};
use crate::{Error, Fault};

impl Module {
    /// Checks the module. The error lists every fault, each with its op and the rule that it breaks.
    pub fn verify(&self) -> Result<(), Error> {
        let mut faults = Vec::new();
        for needed in self.declarations() {
            match needed.declaration {
                Declaration::Type(ty) => {
                    let broken = self.type_descriptor(ty).verify.and_then(|verify| verify(self, ty).err());
                    faults.extend(broken.map(|rule| Fault {
                        message: format!("`{}`: {rule}", self.display_type(ty)),
                        location: self.source_location(needed.by),
                    }));
                }
                Declaration::Op(op) if self.is_interned(op) => {
                    faults.extend(self.broken_rules(op).into_iter().map(|rule| self.fault(op, rule)));
                    structure::global_operands(self, op, &mut faults);
                }
                Declaration::Op(_) => {}
            }
        }
        for op in self.ops_in(self.body()) {
            let first = faults.len();
            faults.extend(self.broken_rules(op).into_iter().map(|rule| self.fault(op, rule)));
            structure::global(self, op, &mut faults);
            for inner in self.blocks(op).iter().flat_map(|&block| self.ops_in(block)) {
                faults.extend(self.broken_rules(inner).into_iter().map(|rule| self.fault(inner, rule)));
            }
            structure::body(self, op, &mut faults);
            if let Some(name) = self.result(op).and_then(|result| self.names(result).next()) {
                faults[first..].iter_mut().for_each(|fault| fault.message.push_str(&format!(" (in `{name}`)")));
            }
        }
        if faults.is_empty() { Ok(()) } else { Err(Error::Invalid(faults)) }
    }
}
