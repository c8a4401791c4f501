//! Puts each op of an application in its place, now that there are pointers and handles for it.

use super::{Request, Resources};
use crate::dialect::applications::{self, *};
use crate::edit::words::from_words;
use crate::handle::{Channels, HandleType};
use spirula_ops::types::Integer;
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Op, OpHandle, Rewrite, Scalar, Type, Value};

/// Gives the value of a handle.
pub type LoadHandle<'a> = &'a mut dyn FnMut(&mut Builder, HandleUse) -> Value;

pub fn expand(module: &mut Module, request: &Request, resources: &Resources, load: LoadHandle) -> Result<(), Error> {
    if request.applications.is_empty() {
        return Ok(());
    }
    let mut outcome = Ok(());
    module.rewrite_all(|ir, op| match ir.kind(op) {
        Expose::KIND => Rewrite::Erase,
        Apply::KIND | ApplyConvergent::KIND | ApplyInSubgroup::KIND | ApplyInWorkgroup::KIND => {
            let application = &request.applications[Apply::wrap(op).application(ir) as usize];
            apply(ir, op, application, resources, load).map_err(|error| outcome = Err(error)).ok().into()
        }
        _ => Rewrite::Keep,
    })?;
    outcome
}

fn apply(
    ir: &mut Builder,
    op: Op,
    application: &Application,
    resources: &Resources,
    load: LoadHandle,
) -> Result<Value, Error> {
    let is_signed =
        application.parts.iter().any(|part| matches!(part, Part::Handle(used) if has_signed_texels(used.ty)));
    let retyped = |ir: &mut Builder, ty| if is_signed { as_signed_texel(ir, ty) } else { ty };
    let mut values = ir.operand_values(op).collect::<Vec<_>>().into_iter();
    let mut next = || values.next().expect("lowering gives an operand for each part");
    let operands = application.operands(ir, |ir, part| match *part {
        Part::Handle(used) => Ok(load(ir, used)),
        Part::Variable(index, _) => Ok(resources.variables[index]),
        Part::Pointer(scalar) => {
            let buffer = next();
            let memory = resources.memories.of(buffer);
            if memory.cell != scalar {
                let name = application.op.name;
                let message =
                    format!("`{name}` can't point to floats that other atomics treat as bits; use two buffers");
                return Err(Error::kernel(message, ir.source_location(op).expect("the user's call has a place")));
            }
            let index = resources.absolute(ir, buffer, scalar.width(), next());
            Ok(memory.array.at(ir, index))
        }
        _ => {
            let value = next();
            let ty = retyped(ir, ir.type_of(value));
            Ok(from_words(ir, ty, &[value]))
        }
    })?;
    let ty = ir.type_of(ir.nth_result(op, 0));
    let result = retyped(ir, ty);
    Ok(match applications::build(ir, application.op, result, &operands) {
        Some(result) => from_words(ir, ty, &[result]),
        None => ir.constant(false),
    })
}

fn has_signed_texels(ty: HandleType) -> bool {
    match ty {
        HandleType::Texture(_, channels) => channels == Channels::Signed,
        HandleType::Storage(_, format) => format.channels() == Channels::Signed,
        _ => false,
    }
}

/// A kernel's integers have no sign, and a texel must have its image's. No coordinate has four lanes.
fn as_signed_texel(module: &mut Module, ty: Type) -> Type {
    if module.lanes(ty) != 4 || module.lane_scalar(ty) != Some(Scalar::Int(32)) {
        return ty;
    }
    let lane = module.intern(Integer { width: 32, signed: true });
    module.vector_type(lane, 4)
}
