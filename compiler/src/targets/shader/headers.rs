//! A storage block with a header before its open array. Until here, each of the two has been a buffer by itself.

use crate::signature::{Pin, Signature};
use crate::targets::common::Resources;
use spirula_ops::{self as spirv, Decoration, types};
use spirula_runtime::Error;
use spirula_runtime::ir::{Module, Rewrite, Subject, Type, Value};

pub fn join(module: &mut Module, signature: &Signature, resources: &Resources) -> Result<(), Error> {
    let memories = || resources.memories.iter().map(|(_, it)| (&signature.parameters[it.parameter as usize], it));
    for (parameter, header) in memories() {
        let Pin::Header { slice, offset } = parameter.pin else { continue };
        let (_, items) = memories().find(|(it, _)| it.name == slice).expect("the macro has found the slice");
        let parts = [header, items].map(|it| it.array.variable());
        let [open, elements] = parts.map(|it| module.member_type(block_of(module, it), 0).expect("it has an array"));
        let element = module.member_type(open, 0).expect("it is an array");
        let stride = header.cell.width() / 8 * header.array.lanes;
        let length = module.constant((header.element.size as u32).div_ceil(stride));
        let fixed = module.distinct(types::Array { element, length });
        module.decorate(fixed, Decoration::ArrayStride(stride));

        let block = module.distinct(types::Struct { members: vec![fixed, elements] });
        copy_decorations(module, block_of(module, parts[1]).into(), block.into(), |_| true);
        let joined = module.add_global(items.array.global.class, block);
        module.add_name(joined, slice);
        let is_place = |it: &_| matches!(it, Decoration::DescriptorSet(_) | Decoration::Binding(_));
        copy_decorations(module, parts[1].into(), joined.into(), is_place);
        for (index, (name, offset)) in (0..).zip([(parameter.name, 0), (slice, offset)]) {
            let member = Subject::Member(block, index);
            let part = parts[index as usize];
            module.add_name(member, name);
            module.decorate(member, Decoration::Offset(offset));
            copy_decorations(module, Subject::Member(block_of(module, part), 0), member, |it| {
                *it == Decoration::NonWritable
            });
            copy_decorations(module, part.into(), member, |it| *it == Decoration::Coherent);
        }
        module.rewrite_all(|ir, op| {
            let base = ir.operand_values(op).next();
            let Some(member) = parts.iter().position(|&part| Some(part) == base) else { return Rewrite::Keep };
            if let Some(length) = ir.op_as::<spirv::ArrayLength>(op) {
                let word = ir.type_of(length.result(ir));
                return Rewrite::Replace(spirv::ArrayLength::build(ir, word, joined, 1).result(ir));
            }
            let member = ir.constant(member as u32);
            ir.set_operand(op, 0, joined);
            ir.set_operand(op, 1, member);
            Rewrite::Keep
        })?;
        parts.into_iter().for_each(|part| module.defining_op(part).into_iter().for_each(|op| module.erase(op)));
    }
    Ok(())
}

fn block_of(module: &Module, variable: Value) -> Type {
    module.pointee(module.type_of(variable)).expect("a variable is a pointer")
}

fn copy_decorations(module: &mut Module, from: Subject, to: Subject, is_wanted: impl Fn(&Decoration) -> bool) {
    for decoration in Vec::from_iter(module.decorations(from).filter(is_wanted)) {
        module.decorate(to, decoration);
    }
}
