//! Finds the members of structs that a module's access chains lead to.

use crate::analysis::opcode;
use crate::builtin::types::{Array, RuntimeArray, Struct};
use crate::ir::{Module, Subject};
use hashbrown::HashSet;

pub(super) fn reached(module: &Module) -> HashSet<Subject> {
    let mut reached = HashSet::new();
    let is_chain = |&op: &_| matches!(opcode::of(module, op), opcode::ACCESS_CHAIN | opcode::IN_BOUNDS_ACCESS_CHAIN);
    for chain in module.all_ops().filter(is_chain) {
        let mut operands = module.operand_values(chain);
        let base = operands.next().and_then(|base| module.pointee(module.type_of(base)));
        operands.fold(base, |ty, index| {
            let ty = ty?;
            let Some(Struct { members }) = module.type_as(ty) else {
                let sized = module.type_as::<Array>(ty).map(|array| array.element);
                return sized.or(module.type_as::<RuntimeArray>(ty).map(|array| array.element));
            };
            let member = module.constant_bits(index)? as u32;
            reached.insert(Subject::Member(ty, member));
            members.get(member as usize).copied()
        });
    }
    reached
}
