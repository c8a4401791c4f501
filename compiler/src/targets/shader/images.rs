//! Images and samplers. Each has a binding of its own, so a handle that is chosen at run time becomes a `Switch`
//! among them. That needs no descriptor indexing, and lets neighbouring invocations choose differently.

use super::abi::bind;
use crate::dialect::applications::HandleUse;
use crate::dialect::graphics::{ImageOperation, UseImage};
use crate::edit::words::{from_words, with_constant, word_op};
use crate::handle::HandleType;
use crate::interface::HandleSlot;
use crate::targets::common::{Request, Resources, applications};
use spirula_ops::{self as spirv, Decoration, ImageOperands, SelectionControl, StorageClass, types};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Type, Value};

/// Above the index of any sampler.
const SAMPLER_BITS: u32 = 16;

struct Handle {
    slot: HandleSlot,
    variable: Value,
    ty: Type,
    is_read: bool,
}

/// A [`UseImage`], apart from its handles.
#[derive(Clone)]
struct Access {
    operation: ImageOperation,
    result: Type,
    first: Value,
    second: Value,
    coordinate: Vec<Value>,
}

/// The indices of an image and its sampler.
#[derive(Clone, Copy)]
struct Pair {
    image: usize,
    sampler: Option<usize>,
}

struct Handles(Vec<Handle>);

pub fn expand(module: &mut Module, request: &Request, resources: &Resources) -> Result<Vec<HandleSlot>, Error> {
    let mut handles = Handles(Vec::new());
    for (parameter, bindings) in request.signature.parameters.iter().zip(&resources.arguments.bindings) {
        let own = parameter.handles();
        for (binding, handle) in (bindings.end - own.len() as u32..).zip(own) {
            let ty = handle.ty.declare(module);
            let class = StorageClass::UniformConstant;
            let variable = module.add_global(class, ty);
            bind(module, variable, binding);
            module.add_name(variable, &handle.name);
            let slot = HandleSlot { name: handle.name, ty: handle.ty, binding, is_written: false, samplers: vec![] };
            handles.0.push(Handle { slot, variable, ty, is_read: false });
        }
    }
    module.rewrite(|ir, op| Some(handles.replace(ir, op)))?;
    applications::expand(module, request, resources, &mut |ir, used| handles.load(ir, used))?;
    for Handle { slot, variable, is_read, .. } in &handles.0 {
        match (slot.ty, is_read, slot.is_written) {
            (HandleType::Storage(..), true, false) => module.decorate(*variable, Decoration::NonWritable),
            (HandleType::Storage(..), false, _) => module.decorate(*variable, Decoration::NonReadable),
            _ => {}
        }
    }
    Ok(handles.0.into_iter().map(|handle| handle.slot).collect())
}

impl Handles {
    /// A handle for an op of the user's, which may do anything that its parameter allows.
    fn load(&mut self, ir: &mut Builder, HandleUse { index, is_writable, sampler, .. }: HandleUse) -> Value {
        let handle = &mut self.0[index];
        handle.is_read = true;
        handle.slot.is_written |= is_writable;
        handle.slot.samplers.extend(sampler.filter(|sampler| !handle.slot.samplers.contains(sampler)));
        let load = |ir: &mut Builder, it: &Handle| spirv::Load::build(ir, it.ty, it.variable, None).result(ir);
        let image = load(ir, &self.0[index]);
        let Some(sampler) = sampler.map(|sampler| load(ir, &self.0[sampler])) else { return image };
        let both = ir.intern(types::SampledImage { image: self.0[index].ty });
        spirv::SampledImage::build(ir, both, image, sampler).result(ir)
    }

    fn replace(&mut self, ir: &mut Builder, op: UseImage) -> Value {
        let operation = op.operation(ir);
        let result = ir.type_of(op.result(ir));
        let access =
            Access { operation, result, first: op.first(ir), second: op.second(ir), coordinate: op.coordinate(ir) };
        let samplers: Vec<_> = match sampler_type(operation) {
            Some(ty) => self.candidates(ir, op.sampler(ir), ty.code()).into_iter().map(Some).collect(),
            None => vec![None],
        };
        let images = self.candidates(ir, op.image(ir), op.image_type(ir)).into_iter();
        let pairs: Vec<_> =
            images.flat_map(|image| samplers.iter().map(move |&sampler| Pair { image, sampler })).collect();
        match pairs[..] {
            // No parameter has such a handle, so this is on a path that is never taken.
            [] => ir.constant_null(result),
            [only] => self.access(ir, only, &access),
            _ => {
                let image = with_constant::<spirv::ShiftLeftLogical>(ir, op.image(ir), SAMPLER_BITS);
                let key = word_op::<spirv::BitwiseOr>(ir, image, op.sampler(ir));
                let access = with_gradients(ir, access);
                let arguments = [&[key, access.first, access.second], &access.coordinate[..]].concat();
                let types: Vec<_> = arguments.iter().map(|&argument| ir.type_of(argument)).collect();
                let callee = self.define_switch(ir.define_function("use_image", &types, result), &pairs, access);
                spirv::FunctionCall::build(ir, result, callee, &arguments).result(ir)
            }
        }
    }

    /// The handles that `index` may stand for.
    fn candidates(&self, module: &Module, index: Value, code: u32) -> Vec<usize> {
        let mut possible = vec![false; self.0.len()];
        let mut pending = vec![index];
        for _ in 0..4 * self.0.len() {
            let Some(value) = pending.pop() else { break };
            match (module.constant_bits(value), module.defined_by::<spirv::Select>(value)) {
                (Some(index), _) => possible.iter_mut().skip(index as usize).take(1).for_each(|it| *it = true),
                (_, Some(choice)) => pending.extend(module.operand_values(choice.op).skip(1)),
                _ => possible.fill(true),
            }
        }
        let fits = |&index: &usize| (possible[index] || !pending.is_empty()) && self.0[index].slot.ty.code() == code;
        (0..self.0.len()).filter(fits).collect()
    }

    fn define_switch(&mut self, mut ir: Builder, pairs: &[Pair], access: Access) -> Value {
        let coordinate = (0..access.coordinate.len()).map(|index| ir.parameter(3 + index)).collect();
        let access = Access { first: ir.parameter(1), second: ir.parameter(2), coordinate, ..access };
        let arms: Vec<_> = pairs.iter().map(|_| ir.create_block(&[])).collect();
        let key = ir.parameter(0);
        let merge = ir.create_block(&[access.result]);
        let key_of = |pair: &Pair| ((pair.image as u64) << SAMPLER_BITS) | pair.sampler.unwrap_or(0) as u64;
        let cases: Vec<_> = pairs.iter().zip(&arms).skip(1).map(|(pair, &arm)| (key_of(pair), arm.into())).collect();
        spirv::SelectionMerge::build(&mut ir, merge, SelectionControl::None);
        spirv::Switch::build(&mut ir, key, arms[0].into(), &cases);
        for (&pair, arm) in pairs.iter().zip(arms) {
            ir.switch_to(arm);
            let result = self.access(&mut ir, pair, &access);
            spirv::Branch::build(&mut ir, spirula_runtime::ir::Successor::new(merge, [result]));
        }
        ir.switch_to(merge);
        let result = ir.arguments(merge)[0];
        spirv::ReturnValue::build(&mut ir, result);
        ir.function().result(&ir)
    }

    fn access(&mut self, ir: &mut Builder, pair: Pair, access: &Access) -> Value {
        let Access { operation, result, first, second, ref coordinate } = *access;
        let load = |ir: &mut Builder, it: &Handle| spirv::Load::build(ir, it.ty, it.variable, None).result(ir);
        let sampler = pair.sampler.map(|sampler| load(ir, &self.0[sampler]));
        let handle = &mut self.0[pair.image];
        let image = load(ir, handle);
        let is_storage = matches!(handle.slot.ty, HandleType::Storage(..));
        let element = ir.type_as::<types::Image>(handle.ty).expect("only an image is accessed").element;
        let texel = ir.vector_type(element, 4);
        handle.is_read |= operation == ImageOperation::Load;
        handle.slot.is_written |= operation == ImageOperation::Store;
        handle.slot.samplers.extend(pair.sampler.filter(|sampler| !handle.slot.samplers.contains(sampler)));

        let found = if let Some(sampler) = sampler {
            let both = ir.intern(types::SampledImage { image: handle.ty });
            let at = with_layer(ir, coordinate);
            let both = spirv::SampledImage::build(ir, both, image, sampler).result(ir);
            let implicit = |ir: &mut Builder, bias| spirv::ImageSampleImplicitLod::build(ir, texel, both, at, bias).op;
            let explicit = |ir: &mut Builder, how| spirv::ImageSampleExplicitLod::build(ir, texel, both, at, how).op;
            match operation {
                ImageOperation::Sample => implicit(ir, None),
                ImageOperation::SampleBias => implicit(ir, Some(ImageOperands::Bias(first))),
                ImageOperation::SampleLevel => explicit(ir, ImageOperands::Lod(first)),
                ImageOperation::SampleGradient => explicit(ir, ImageOperands::Grad(first, second)),
                _ => {
                    let level = ImageOperands::Lod(ir.constant(0f32));
                    spirv::ImageSampleDrefExplicitLod::build(ir, element, both, at, first, level).op
                }
            }
        } else {
            match (operation, is_storage) {
                (ImageOperation::Store, _) => {
                    let value = from_words(ir, texel, &[first]);
                    spirv::ImageWrite::build(ir, image, coordinate[0], value, None);
                    return ir.constant_null(result);
                }
                (ImageOperation::Load, true) => spirv::ImageRead::build(ir, texel, image, coordinate[0], None).op,
                (ImageOperation::Load, false) => {
                    spirv::ImageFetch::build(ir, texel, image, coordinate[0], Some(ImageOperands::Lod(first))).op
                }
                (ImageOperation::Size, true) => spirv::ImageQuerySize::build(ir, result, image).op,
                (ImageOperation::Size, false) => spirv::ImageQuerySizeLod::build(ir, result, image, first).op,
                _ => spirv::ImageQueryLevels::build(ir, result, image).op,
            }
        };
        let found = ir.nth_result(found, 0);
        if ir.lanes(ir.type_of(found)) > ir.lanes(result) {
            return spirv::CompositeExtract::build(ir, result, found, &[0]).result(ir);
        }
        from_words(ir, result, &[found])
    }
}

fn sampler_type(operation: ImageOperation) -> Option<HandleType> {
    match operation {
        ImageOperation::Compare => Some(HandleType::ComparisonSampler),
        ImageOperation::Load | ImageOperation::Store | ImageOperation::Size | ImageOperation::Levels => None,
        _ => Some(HandleType::Sampler),
    }
}

/// One vector, whose last lane is the layer if there is one.
fn with_layer(ir: &mut Builder, coordinate: &[Value]) -> Value {
    let &[position, layer] = coordinate else { return coordinate[0] };
    let float = ir.float_type(32);
    let lanes = ir.lanes(ir.type_of(position));
    let layer = spirv::ConvertUToF::build(ir, float, layer).result(ir);
    let ty = ir.vector_type(float, lanes + 1);
    spirv::CompositeConstruct::build(ir, ty, &[position, layer]).result(ir)
}

/// Takes the derivatives of a sampling here, since they mean nothing once neighbours have chosen different arms.
fn with_gradients(ir: &mut Builder, access: Access) -> Access {
    if !matches!(access.operation, ImageOperation::Sample | ImageOperation::SampleBias) {
        return access;
    }
    let at = access.coordinate[0];
    let ty = ir.type_of(access.coordinate[0]);
    let float = ir.float_type(32);
    let scale = ir.compute(spirv::gl::Exp2::DESCRIPTOR, float, &[access.first]);
    let [first, second] = [spirv::DPdx::DESCRIPTOR, spirv::DPdy::DESCRIPTOR].map(|derivative| {
        let gradient = ir.compute(derivative, ty, &[at]);
        ir.compute(spirv::VectorTimesScalar::DESCRIPTOR, ty, &[gradient, scale])
    });
    Access { operation: ImageOperation::SampleGradient, first, second, ..access }
}
