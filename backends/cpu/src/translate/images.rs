//! Ops on images. A handle takes no register: each op follows its own back to a binding.

use spirula_ops::*;
use spirula_runtime::ir::{Module, Op, Value};

use super::{Outcome, Translator, Unsupported};
use crate::bytecode::{Instruction, Typed};
use crate::images::{Access, Operation};
use crate::registers::Register;

const LOD: u32 = 0x2;
const GRAD: u32 = 0x4;
/// `ConstOffset`, whose operand follows those of the other two.
const OFFSET: u32 = 0x8;

fn is_handle(module: &Module, value: Value) -> bool {
    let ty = module.type_of(value);
    module.type_is::<types::Image>(ty)
        || module.type_is::<types::Sampler>(ty)
        || module.type_is::<types::SampledImage>(ty)
}

pub(super) fn makes_handle(module: &Module, op: Op) -> bool {
    module.result(op).is_some_and(|result| is_handle(module, result))
}

pub(super) fn takes_handle(module: &Module, op: Op) -> bool {
    module.operand_values(op).next().is_some_and(|first| is_handle(module, first))
}

fn binding(module: &Module, handle: Value) -> Outcome<u32> {
    let variable = module.defined_by::<Load>(handle).map(|load| load.pointer(module));
    let found = variable.into_iter().flat_map(|it| module.decorations(it)).find_map(|decoration| match decoration {
        Decoration::Binding(binding) => Some(binding),
        _ => None,
    });
    found.ok_or_else(|| Unsupported::new("handles that are chosen at run time"))
}

impl Translator<'_> {
    pub(super) fn image_op(&mut self, op: Op) -> Outcome<Vec<Typed>> {
        let module = self.module;
        let unfit = || Unsupported::op(self.module.descriptor(op));
        let mut operands: Vec<_> = module.operand_values(op).collect();
        let is_sampled = module.type_is::<types::SampledImage>(module.type_of(operands[0]));
        let offset = operands.pop_if(|_| is_sampled && options(module, op) & OFFSET != 0);
        let has_plain_options = [0, LOD, GRAD].contains(&(options(module, op) & !offset.map_or(0, |_| OFFSET)));
        let pair = module.defined_by::<SampledImage>(operands[0]);
        let image = binding(module, pair.map_or(operands[0], |pair| pair.image(module)))?;
        let sampler = || binding(module, pair.ok_or_else(unfit)?.sampler(module));
        let (operation, coordinate, operand) = match (module.kind(op), &operands[1..]) {
            (ImageSampleExplicitLod::KIND, [at, level @ ..]) if has_plain_options => {
                (Operation::Sample { sampler: sampler()?, depth: None, gathered: None }, Some(*at), level)
            }
            (ImageSampleDrefExplicitLod::KIND, [at, depth, level @ ..]) if has_plain_options => {
                let depth = Some(self.scalar(*depth)?.register);
                (Operation::Sample { sampler: sampler()?, depth, gathered: None }, Some(*at), level)
            }
            (ImageGather::KIND, [at, channel, none @ ..]) if has_plain_options && none.is_empty() => {
                let channel = module.constant_bits(*channel).filter(|&it| it < 4).ok_or_else(unfit)?;
                (Operation::Sample { sampler: sampler()?, depth: None, gathered: Some(channel as u8) }, Some(*at), none)
            }
            (ImageDrefGather::KIND, [at, depth, none @ ..]) if has_plain_options && none.is_empty() => {
                let depth = Some(self.scalar(*depth)?.register);
                (Operation::Sample { sampler: sampler()?, depth, gathered: Some(0) }, Some(*at), none)
            }
            (ImageFetch::KIND | ImageRead::KIND, [at, level @ ..]) if has_plain_options => {
                (Operation::Load, Some(*at), level)
            }
            (ImageWrite::KIND, [at, texel @ ..]) if texel.len() == 1 => (Operation::Store, Some(*at), texel),
            (ImageQuerySize::KIND | ImageQuerySizeLod::KIND, level) => (Operation::Size, None, level),
            (ImageQueryLevels::KIND, none) => (Operation::Levels, None, none),
            _ => return Err(unfit()),
        };
        let types = module.result(op).map_or(Ok(Vec::new()), |result| self.scalar_types(module.type_of(result)))?;
        let results: Vec<_> = types.into_iter().map(|ty| self.register(ty)).collect();
        let coordinate = self.all_scalars(coordinate.as_slice())?;
        let operand = self.all_scalars(operand)?;
        let offset = self.all_scalars(offset.as_slice())?;
        let [coordinate, operand, offset, own]: [Vec<Register>; 4] =
            [&coordinate, &operand, &offset, &results].map(|scalars| scalars.iter().map(|it| it.register).collect());
        self.instructions.push(Instruction::Image(Box::new(Access {
            operation,
            image,
            coordinate,
            operand,
            offset,
            results: own,
        })));
        Ok(results)
    }
}

/// The bits of the options of `op`, if it takes any.
fn options(module: &Module, op: Op) -> u32 {
    match module.argument_operands(op, module.descriptor(op).arguments.len() - 1) {
        [spirula_runtime::ir::Operand::Word(bits), ..] => *bits,
        _ => 0,
    }
}
