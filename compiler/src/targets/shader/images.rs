//! What is done to images. Each has a binding of its own, so a handle that is chosen at run time becomes a `Switch`
//! among them. That needs no descriptor indexing, and lets neighbouring invocations choose differently.

use super::handles::{Chosen, Element, Handles};
use crate::dialect::applications::HandleUse;
use crate::dialect::buffers::AtomicOperation;
use crate::dialect::graphics::{CHANNEL_SHIFT, DescriptorAt, HAS_OFFSET, IS_SPARSE, ImageOperation, UseImage};
use crate::edit::words::{from_words, with_constant, word_op};
use crate::handle::{DescriptorArray, HandleType};
use crate::interface::{ExportedBinding, HandleSlot};
use crate::targets::Api;
use crate::targets::common::{Request, Resources, applications};
use spirula_ops::{self as spirv, ImageOperands, MemorySemantics, Scope, SelectionControl, StorageClass, types};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Op, Successor, Type, Value};

/// Above the index of any sampler.
const SAMPLER_BITS: u32 = 16;

/// A [`UseImage`], apart from its handles.
#[derive(Clone)]
struct Access {
    operation: ImageOperation,
    details: u32,
    result: Type,
    first: Value,
    second: Value,
    /// Of the image and of the sampler.
    elements: [Option<Element>; 2],
    coordinate: Vec<Value>,
}

/// The indices of an image and its sampler.
#[derive(Clone, Copy)]
struct Pair {
    image: usize,
    sampler: Option<usize>,
}

pub fn expand(
    module: &mut Module,
    request: &Request,
    resources: &Resources,
    places: &[ExportedBinding],
) -> Result<Vec<HandleSlot>, Error> {
    let first_atomic = module.ops::<UseImage>().find(|op| op.operation(module) == ImageOperation::Atomic);
    if let Some(first) = first_atomic.filter(|_| request.api == Api::Cpu) {
        return Err(Error::unsupported(
            "the CPU executor has no atomics on textures".into(),
            module.source_location(first.op),
        ));
    }
    let mut handles = Handles::declare(module, request, resources, places);
    module.rewrite(|ir, op| Some(handles.replace(ir, op)))?;
    module.rewrite(|ir, op: DescriptorAt| {
        let index = with_constant::<spirv::ShiftLeftLogical>(ir, op.index(ir), DescriptorArray::HANDLE_BITS);
        Some(word_op::<spirv::BitwiseOr>(ir, index, op.first(ir)))
    })?;
    applications::expand(module, request, resources, &mut |ir, used| handles.lend(ir, used))?;
    Ok(handles.finish(module))
}

impl Handles {
    /// A handle for an op of the user's, which may do anything that its parameter allows.
    fn lend(&mut self, ir: &mut Builder, HandleUse { index, is_writable, sampler, .. }: HandleUse) -> Value {
        let handle = &mut self.all[index];
        handle.is_read = true;
        handle.slot.is_written |= is_writable;
        let chosen = |handle| Chosen { handle, element: None };
        match sampler {
            Some(sampler) => self.load_pair(ir, chosen(index), chosen(sampler)),
            None => self.load(ir, chosen(index)),
        }
    }

    fn replace(&mut self, ir: &mut Builder, op: UseImage) -> Value {
        let operation = op.operation(ir);
        let result = ir.type_of(op.result(ir));
        let [(image, of_image), (sampler, of_sampler)] = [op.image(ir), op.sampler(ir)].map(|it| self.split(ir, it));
        let access = Access {
            operation,
            details: op.details(ir),
            result,
            first: op.first(ir),
            second: op.second(ir),
            elements: [of_image, of_sampler],
            coordinate: op.coordinate(ir),
        };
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
                let image = with_constant::<spirv::ShiftLeftLogical>(ir, image, SAMPLER_BITS);
                let key = word_op::<spirv::BitwiseOr>(ir, image, sampler);
                let access = with_gradients(ir, access);
                let indices: Vec<_> = access.elements.iter().flatten().map(|it| it.index).collect();
                let arguments = [&[key, access.first, access.second], &indices[..], &access.coordinate[..]].concat();
                let types: Vec<_> = arguments.iter().map(|&argument| ir.type_of(argument)).collect();
                let callee = self.define_switch(ir.define_function("use_image", &types, result), &pairs, access);
                spirv::FunctionCall::build(ir, result, callee, &arguments).result(ir)
            }
        }
    }

    fn define_switch(&mut self, mut ir: Builder, pairs: &[Pair], mut access: Access) -> Value {
        let indices = access.elements.iter_mut().flatten().map(|it| &mut it.index);
        let operands = [&mut access.first, &mut access.second].into_iter().chain(indices).chain(&mut access.coordinate);
        operands.zip(1..).for_each(|(operand, index)| *operand = ir.parameter(index));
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
            spirv::Branch::build(&mut ir, Successor::new(merge, [result]));
        }
        ir.switch_to(merge);
        let result = ir.arguments(merge)[0];
        spirv::ReturnValue::build(&mut ir, result);
        ir.function().result(&ir)
    }

    fn access(&mut self, ir: &mut Builder, pair: Pair, access: &Access) -> Value {
        let Access { operation, result, first, elements, ref coordinate, .. } = *access;
        let chosen = Chosen { handle: pair.image, element: elements[0] };
        let handle = &mut self.all[pair.image];
        handle.is_read |= matches!(operation, ImageOperation::Load | ImageOperation::Atomic);
        handle.slot.is_written |= matches!(operation, ImageOperation::Store | ImageOperation::Atomic);
        let ty = handle.slot.ty;
        let element = ir.type_as::<types::Image>(handle.ty).expect("only an image is accessed").element;
        let texel = ir.vector_type(element, 4);
        if let Some(handle) = pair.sampler {
            let both = self.load_pair(ir, chosen, Chosen { handle, element: elements[1] });
            return sample(ir, both, texel, access);
        } else if operation == ImageOperation::Atomic {
            let image = self.pointer(ir, chosen);
            let pointer = ir.pointer_type(StorageClass::Image, element);
            let sample = ir.constant(0u32);
            let pointer = spirv::ImageTexelPointer::build(ir, pointer, image, coordinate[0], sample).result(ir);
            let pointer = self.marked(ir, pointer, &[chosen]);
            return change_atomically(ir, pointer, element, access);
        }
        let image = self.load(ir, chosen);
        let found = match (operation, ty) {
            (ImageOperation::Store, _) => {
                let value = from_words(ir, texel, &[first]);
                spirv::ImageWrite::build(ir, image, coordinate[0], value, None);
                return ir.constant_null(result);
            }
            (ImageOperation::Load, HandleType::Texture(..)) => {
                spirv::ImageFetch::build(ir, texel, image, coordinate[0], Some(ImageOperands::Lod(first))).op
            }
            (ImageOperation::Load, HandleType::Multisampled(_)) => {
                spirv::ImageFetch::build(ir, texel, image, coordinate[0], Some(ImageOperands::Sample(first))).op
            }
            (ImageOperation::Load, HandleType::Attachment(..)) => {
                let zero = ir.constant(0u32);
                let word = ir.int_type(32);
                let pair = ir.vector_type(word, 2);
                let here = ir.constant_composite(pair, &[zero, zero]);
                spirv::ImageRead::build(ir, texel, image, here, None).op
            }
            (ImageOperation::Load, _) => spirv::ImageRead::build(ir, texel, image, coordinate[0], None).op,
            (ImageOperation::Size, HandleType::Texture(..)) => {
                spirv::ImageQuerySizeLod::build(ir, result, image, first).op
            }
            (ImageOperation::Size, _) => spirv::ImageQuerySize::build(ir, result, image).op,
            (ImageOperation::Samples, _) => spirv::ImageQuerySamples::build(ir, result, image).op,
            _ => spirv::ImageQueryLevels::build(ir, result, image).op,
        };
        fitted(ir, ir.nth_result(found, 0), result)
    }
}

/// A texel as the type that the kernel has for it.
fn fitted(ir: &mut Builder, found: Value, result: Type) -> Value {
    if ir.lanes(ir.type_of(found)) > ir.lanes(result) {
        return spirv::CompositeExtract::build(ir, result, found, &[0]).result(ir);
    }
    from_words(ir, result, &[found])
}

fn sample(ir: &mut Builder, both: Value, texel: Type, access: &Access) -> Value {
    let Access { operation, details, result, first, second, ref coordinate, .. } = *access;
    let at = with_layer(ir, coordinate);
    let word = ir.int_type(32);
    let mut options = match operation {
        ImageOperation::SampleBias => ImageOperands::Bias(first),
        ImageOperation::SampleLevel => ImageOperands::Lod(first),
        ImageOperation::SampleGradient => ImageOperands::Grad(first, second),
        ImageOperation::Compare => ImageOperands::Lod(ir.constant(0f32)),
        _ => ImageOperands::None,
    };
    if details & HAS_OFFSET != 0 {
        let lane = ir.intern(types::Integer { width: 32, signed: true });
        let lanes = [details, details >> 8].map(|byte| ir.constant_from_bits(lane, (byte as i8 as u32).into()));
        let ty = ir.vector_type(lane, 2);
        options = options | ImageOperands::ConstOffset(ir.constant_composite(ty, &lanes));
    }
    let optional = Some(options.clone()).filter(|it| it.word() != 0);
    let is_implicit = matches!(operation, ImageOperation::Sample | ImageOperation::SampleBias);
    if details & IS_SPARSE != 0 {
        let pair = ir.intern(types::Struct { members: vec![word, texel] });
        let found = match is_implicit {
            true => spirv::ImageSparseSampleImplicitLod::build(ir, pair, both, at, optional).op,
            false => spirv::ImageSparseSampleExplicitLod::build(ir, pair, both, at, options).op,
        };
        return with_residency(ir, found, texel, result);
    }
    let found = match operation {
        _ if is_implicit => spirv::ImageSampleImplicitLod::build(ir, texel, both, at, optional).op,
        ImageOperation::Compare => spirv::ImageSampleDrefExplicitLod::build(ir, result, both, at, first, options).op,
        ImageOperation::Gather => {
            let channel = ir.constant(details >> CHANNEL_SHIFT);
            spirv::ImageGather::build(ir, texel, both, at, channel, optional).op
        }
        ImageOperation::GatherCompare => spirv::ImageDrefGather::build(ir, texel, both, at, first, optional).op,
        _ => spirv::ImageSampleExplicitLod::build(ir, texel, both, at, options).op,
    };
    fitted(ir, ir.nth_result(found, 0), result)
}

/// What a sparse op has `found`, as a `result` of whether that is resident and then its value.
fn with_residency(ir: &mut Builder, found: Op, texel: Type, result: Type) -> Value {
    let found = ir.nth_result(found, 0);
    let word = ir.int_type(32);
    let boolean = ir.bool_type();
    let code = spirv::CompositeExtract::build(ir, word, found, &[0]).result(ir);
    let is_resident = spirv::ImageSparseTexelsResident::build(ir, boolean, code).result(ir);
    let value = spirv::CompositeExtract::build(ir, texel, found, &[1]).result(ir);
    let value = fitted(ir, value, ir.member_type(result, 1).expect("the result is a pair"));
    spirv::CompositeConstruct::build(ir, result, &[is_resident, value]).result(ir)
}

fn change_atomically(ir: &mut Builder, pointer: Value, element: Type, access: &Access) -> Value {
    const RELAXED: MemorySemantics = MemorySemantics::None;
    let [value, expected] = [access.first, access.second].map(|it| from_words(ir, element, &[it]));
    let op = match AtomicOperation::from_word(access.details) {
        Some(AtomicOperation::CompareExchange) => {
            let scope = Scope::Device;
            let op =
                spirv::AtomicCompareExchange::build(ir, element, pointer, scope, RELAXED, RELAXED, value, expected);
            return fitted(ir, op.result(ir), access.result);
        }
        Some(AtomicOperation::Add) => spirv::AtomicIAdd::DESCRIPTOR,
        Some(AtomicOperation::And) => spirv::AtomicAnd::DESCRIPTOR,
        Some(AtomicOperation::Or) => spirv::AtomicOr::DESCRIPTOR,
        Some(AtomicOperation::Xor) => spirv::AtomicXor::DESCRIPTOR,
        Some(AtomicOperation::SignedMin) => spirv::AtomicSMin::DESCRIPTOR,
        Some(AtomicOperation::SignedMax) => spirv::AtomicSMax::DESCRIPTOR,
        Some(AtomicOperation::UnsignedMin) => spirv::AtomicUMin::DESCRIPTOR,
        Some(AtomicOperation::UnsignedMax) => spirv::AtomicUMax::DESCRIPTOR,
        _ => spirv::AtomicExchange::DESCRIPTOR,
    };
    let [scope, semantics] = [Scope::Device.word(), RELAXED.word()].map(|word| ir.constant(word));
    let before = ir.compute(op, element, &[pointer, scope, semantics, value]);
    fitted(ir, before, access.result)
}

fn sampler_type(operation: ImageOperation) -> Option<HandleType> {
    use ImageOperation::*;
    match operation {
        Compare | GatherCompare => Some(HandleType::ComparisonSampler),
        Sample | SampleBias | SampleLevel | SampleGradient | Gather => Some(HandleType::Sampler),
        Load | Store | Size | Levels | Samples | Atomic => None,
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
