//! Images. naga drops the options that it doesn't know, and overlooks the layers of an array in two places.

use naga::{Expression, ImageQuery, TypeInner};
use spirula_ops::{self as spirv, gl, types};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Encoding, Module, Op, Operand, Value};

use super::apply;
use crate::blame::at_op;

const BIAS: u32 = 0x1;
const LOD: u32 = 0x2;
const GRAD: u32 = 0x4;
const CONST_OFFSET: u32 = 0x8;
const SAMPLE: u32 = 0x40;
/// `SignExtend` and `ZeroExtend` repeat what the image's type says, and `Nontemporal` is a hint.
const HARMLESS: u32 = 0x7000;

/// Refuses an option that would be lost.
pub(super) fn check(module: &Module) -> Result<(), Error> {
    for op in module.all_ops() {
        let descriptor = module.descriptor(op);
        if is_size(module, op) && image_of(module, op).is_some_and(|image| image.arrayed && image.multisampled) {
            return Err(at_op(module, op, "it can't count the layers of an image that has several samples"));
        }
        let kept = match descriptor.encoding {
            // The samples and gathers, then `ImageFetch` and `ImageRead`, then `ImageWrite`.
            Encoding::Core(87..=94 | 96 | 97) => BIAS | LOD | GRAD | CONST_OFFSET,
            Encoding::Core(95 | 98) => LOD | SAMPLE,
            Encoding::Core(99) => 0,
            _ => continue,
        };
        let &[Operand::Word(options), ref values @ ..] = module.argument_operands(op, descriptor.arguments.len() - 1)
        else {
            continue;
        };
        if options & !(kept | HARMLESS) != 0 {
            return Err(at_op(module, op, "it would ignore one of the image operands"));
        }
        let compares = [spirv::ImageSampleDrefExplicitLod::KIND, spirv::ImageSampleProjDrefExplicitLod::KIND];
        let is_first_level = matches!(values, &[Operand::Value(level), ..] if module.constant_bits(level) == Some(0));
        if compares.contains(&module.kind(op)) && !(options & LOD != 0 && is_first_level) {
            return Err(at_op(module, op, "it compares depths only at the constant level 0"));
        }
    }
    Ok(())
}

fn is_size(module: &Module, op: Op) -> bool {
    matches!(module.kind(op), spirv::ImageQuerySize::KIND | spirv::ImageQuerySizeLod::KIND)
}

/// The type of the image that is the first operand, with or without a sampler.
fn image_of(module: &Module, op: Op) -> Option<types::Image> {
    let ty = module.type_of(module.operand_values(op).next()?);
    module.type_as(module.type_as::<types::SampledImage>(ty).map_or(ty, |pair| pair.image))
}

pub(super) fn rewrite(ir: &mut Builder, op: Op) -> Option<Value> {
    let image = image_of(ir, op)?;
    match ir.kind(op) {
        _ if is_size(ir, op) && image.arrayed => return size_with_layers(ir, op),
        spirv::ImageFetch::KIND | spirv::ImageRead::KIND | spirv::ImageWrite::KIND if image.arrayed => {
            mention_position(ir, op)
        }
        spirv::ImageSampleExplicitLod::KIND if image.depth == 1 => round_level(ir, op),
        _ => {}
    }
    None
}

/// naga's size has no layers. What asks for the samples here, [`after_reading`] makes ask for those.
fn size_with_layers(ir: &mut Builder, op: Op) -> Option<Value> {
    let ty = ir.type_of(ir.result(op)?);
    let operands = Vec::from_iter(ir.operand_values(op));
    let lane = ir.member_type(ty, 0)?;
    let extent = if ir.lanes(ty) == 2 { lane } else { ir.vector_type(lane, 2) };
    let extent = ir.compute(ir.descriptor(op), extent, &operands);
    let layers = ir.compute(spirv::ImageQuerySamples::DESCRIPTOR, lane, &operands[..1]);
    Some(spirv::CompositeConstruct::build(ir, ty, &[extent, layers]).result(ir))
}

/// naga expects the module to have the type of a position without its layer, so this makes one that nothing uses.
fn mention_position(ir: &mut Builder, op: Op) {
    let position = ir.operand_values(op).nth(1).expect("the module is verified");
    if let Some(lane) = ir.member_type(ir.type_of(position), 0) {
        let pair = ir.vector_type(lane, 2);
        spirv::VectorShuffle::build(ir, pair, position, position, &[0, 1]);
    }
}

/// The level of a depth texture is whole, and naga would round it down. This takes the nearest, as Vulkan does.
fn round_level(ir: &mut Builder, op: Op) {
    let mut operands = ir.operands(op).to_vec();
    if let [_, _, Operand::Word(options), Operand::Value(level), ..] = &mut operands[..]
        && *options & LOD != 0
    {
        let half = ir.constant(0.5f32);
        let lowered = apply::<spirv::FSub>(ir, &[*level, half]);
        *level = apply::<gl::Ceil>(ir, &[lowered]);
        ir.set_operands(op, &operands);
    }
}

/// Finishes the sizes. A valid module counts the samples only of an image that has several.
pub(super) fn after_reading(module: &mut naga::Module) {
    for (_, function) in module.functions.iter_mut() {
        let expressions = &mut function.expressions;
        let marked = expressions.iter().filter_map(|(query, expression)| {
            let Expression::ImageQuery { image, query: ImageQuery::NumSamples } = *expression else { return None };
            let ty = match expressions[image] {
                Expression::GlobalVariable(global) => module.global_variables[global].ty,
                Expression::FunctionArgument(index) => function.arguments[index as usize].ty,
                Expression::Access { base, .. } | Expression::AccessIndex { base, .. } => {
                    let Expression::GlobalVariable(global) = expressions[base] else { return None };
                    let TypeInner::BindingArray { base, .. } = module.types[module.global_variables[global].ty].inner
                    else {
                        return None;
                    };
                    base
                }
                _ => return None,
            };
            let TypeInner::Image { class, .. } = module.types[ty].inner else { return None };
            (!class.is_multisampled()).then_some((query, image))
        });
        for (query, image) in marked.collect::<Vec<_>>() {
            expressions[query] = Expression::ImageQuery { image, query: ImageQuery::NumLayers };
        }
    }
}
