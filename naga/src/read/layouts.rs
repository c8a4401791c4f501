//! naga lays out every array and struct, which Vulkan forbids in workgroup memory. That gets types of its own here.

use std::collections::HashMap;

use spirula_ops::types::{Array, FunctionType, Pointer, Struct};
use spirula_ops::{self as spirv, StorageClass};
use spirula_runtime::ir::{Builder, Module, Op, Subject, Type, Value};

pub(super) fn drop_from_workgroups(module: &mut Module) {
    let mut bare = BareTypes::default();
    let ops: Vec<Op> = module.all_ops().collect();
    let blocks = module.functions().flat_map(|function| module.blocks(function.op));
    let arguments = blocks.flat_map(|&block| module.arguments(block)).copied();
    for value in arguments.chain(ops.iter().filter_map(|&op| module.result(op))).collect::<Vec<_>>() {
        let ty = bare.behind_pointers(module, module.type_of(value));
        module.set_type(value, ty);
    }
    let mut loaded = HashMap::new();
    for op in ops {
        module.map_uses_in(op, |value| loaded.get(&value).copied().unwrap_or(value));
        let values: Vec<Value> = module.operand_values(op).collect();
        let Some(held) = values.first().and_then(|&pointer| module.pointee(module.type_of(pointer))) else { continue };
        match (module.kind(op), module.result(op), module.next_op(op)) {
            (spirv::Store::KIND, ..) => {
                let value = copied(&mut module.before(op), values[1], held);
                module.set_operand(op, 1, value);
            }
            (spirv::Load::KIND, Some(value), Some(next)) if module.type_of(value) != held => {
                let wanted = module.type_of(value);
                module.set_type(value, held);
                loaded.insert(value, copied(&mut module.before(next), value, wanted));
            }
            _ => {}
        }
    }
}

/// The copy of each type that has no layout.
#[derive(Default)]
struct BareTypes(HashMap<Type, Type>);

impl BareTypes {
    fn behind_pointers(&mut self, module: &mut Module, ty: Type) -> Type {
        match module.type_as(ty) {
            Some(Pointer { storage_class: StorageClass::Workgroup, pointee }) => {
                let pointee = self.of(module, pointee);
                module.pointer_type(StorageClass::Workgroup, pointee)
            }
            _ if let Some(FunctionType { result, parameters }) = module.type_as(ty) => {
                let parameters = parameters.into_iter().map(|it| self.behind_pointers(module, it)).collect();
                module.intern(FunctionType { result, parameters })
            }
            _ => ty,
        }
    }

    fn of(&mut self, module: &mut Module, ty: Type) -> Type {
        if let Some(&known) = self.0.get(&ty) {
            return known;
        }
        let bare = if let Some(Array { element, length }) = module.type_as(ty) {
            let element = self.of(module, element);
            module.distinct(Array { element, length })
        } else if let Some(Struct { members }) = module.type_as(ty) {
            let members: Vec<Type> = members.into_iter().map(|member| self.of(module, member)).collect();
            let indices = 0..members.len() as u32;
            let bare = module.distinct(Struct { members });
            let members = indices.map(|index| [ty, bare].map(|owner| Subject::Member(owner, index)));
            for [from, to] in members.chain([[ty.into(), bare.into()]]) {
                let name = module.names(from).next().map(str::to_owned);
                name.into_iter().for_each(|name| module.add_name(to, &name));
            }
            bare
        } else {
            ty
        };
        self.0.insert(ty, bare);
        bare
    }
}

/// The members of `value` in a type that differs only in its layout.
fn copied(ir: &mut Builder, value: Value, ty: Type) -> Value {
    let own = ir.type_of(value);
    if own == ty {
        return value;
    }
    if ir.defined_by::<spirv::ConstantNull>(value).is_some() {
        return ir.constant_null(ty);
    }
    let mut members = Vec::new();
    for index in 0..ir.member_count(ty).unwrap_or(0) as u32 {
        let Some((from, to)) = ir.member_type(own, index).zip(ir.member_type(ty, index)) else { continue };
        let member = spirv::CompositeExtract::build(ir, from, value, &[index]).result(ir);
        members.push(copied(ir, member, to));
    }
    spirv::CompositeConstruct::build(ir, ty, &members).result(ir)
}
