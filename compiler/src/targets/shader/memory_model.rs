//! Moves a module to the Vulkan memory model, which cooperative matrices need.
//!
//! There a barrier orders only the accesses that say they are shared, and passes on their values only if it says so.

use spirula_ops::{self as spirv, Decoration, MemoryAccess, MemoryModel, MemorySemantics, Scope, StorageClass};
use spirula_runtime::ir::{Kind, Module, Op, Operand, Value};
use std::collections::HashSet;

pub fn make_explicit(module: &mut Module) {
    module.header.memory_model = MemoryModel::Vulkan;
    let mut shared = HashSet::new();
    for variable in Vec::from_iter(module.ops_in(module.body()).filter_map(|op| module.result(op))) {
        let is_coherent = module.decorations(variable).any(|decoration| decoration == Decoration::Coherent);
        if is_coherent || module.storage_class(module.type_of(variable)) == Some(StorageClass::Workgroup) {
            shared.insert(variable);
        }
        module.retain_decorations(variable, |decoration| decoration != Decoration::Coherent);
    }
    for op in module.all_ops().collect::<Vec<Op>>() {
        match module.kind(op) {
            spirv::AccessChain::KIND if first_value(module, op).is_some_and(|base| shared.contains(&base)) => {
                shared.extend(module.result(op));
            }
            spirv::Load::KIND
            | spirv::Store::KIND
            | spirv::CooperativeMatrixLoadKHR::KIND
            | spirv::CooperativeMatrixStoreKHR::KIND
                if first_value(module, op).is_some_and(|pointer| shared.contains(&pointer)) =>
            {
                // The last argument of each is its access, which was left out. A matrix's optional stride comes before.
                let mut operands = module.operands(op).to_vec();
                operands.extend(
                    (!matches!(module.kind(op), spirv::Load::KIND | spirv::Store::KIND)).then_some(Operand::End),
                );
                operands.extend([Operand::Word(MemoryAccess::NonPrivatePointer.word()), Operand::End]);
                module.set_operands(op, &operands);
            }
            _ => strengthen(module, op),
        }
    }
}

fn first_value(module: &Module, op: Op) -> Option<Value> {
    module.operand_values(op).next()
}

/// Rewrites the scopes and semantics of a barrier or an atomic, each of whose arguments is one slot.
fn strengthen(module: &mut Module, op: Op) {
    let mut operands = module.operands(op).to_vec();
    for (argument, operand) in module.descriptor(op).arguments.iter().zip(&mut operands) {
        let (Kind::EnumId(of), Operand::Value(id)) = (&argument.kind, operand) else { continue };
        let Some(word) = module.constant_bits(*id).map(|bits| bits as u32) else { continue };
        let adds = |order: MemorySemantics, effect: MemorySemantics| {
            if word & (order | MemorySemantics::AcquireRelease).word() != 0 { effect.word() } else { 0 }
        };
        let word = match of.name {
            // The whole device is a capability of its own here, and a `Device` has one queue.
            "Scope" if word == Scope::Device.word() => Scope::QueueFamily.word(),
            "MemorySemantics" => {
                word | adds(MemorySemantics::Release, MemorySemantics::MakeAvailable)
                    | adds(MemorySemantics::Acquire, MemorySemantics::MakeVisible)
            }
            _ => continue,
        };
        *id = module.constant(word);
    }
    module.set_operands(op, &operands);
}
