//! From verified IR to bytecode: values become registers, and blocks keep their shape.

mod arithmetic;
mod atomics;
mod checks;
mod control;
mod images;
mod layout;
mod liberties;
mod matrices;
mod order;
mod pointers;
mod reuse;
mod subgroups;
mod variables;
mod vectors;
mod waits;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use spirula_compiler::Compiled;
use spirula_compiler::interface::Interface;
use spirula_ops::*;
use spirula_runtime::Error;
use spirula_runtime::ir::{self, Module, Number, Op, OpDescriptor, OpHandle, Scalar, Type, Uses, Value};

use self::liberties::Modes;
use self::pointers::Pointer;
use crate::CpuOptions;
use crate::bytecode::{Instruction, Program, Site, Typed};
use crate::machine::POISON;
use crate::registers::lane_bits;

/// The most scalars in one value, since each takes a register.
const MAX_SCALARS: usize = 1 << 16;

const U32: Scalar = Scalar::Int(32);

pub(crate) fn translate(Compiled { module, interface, .. }: &Compiled, options: CpuOptions) -> Result<Program, Error> {
    let kernel = interface.name;
    let refuse = |op: Option<Op>, Unsupported(what)| {
        let message = format!("the CPU executor can't run `{kernel}`: it has no {what}");
        match op.and_then(|op| module.source_location(op)) {
            Some(location) => Error::kernel(message, location),
            None => Error::Driver(message),
        }
    };
    let function = module.ops::<EntryPoint>().next().and_then(|entry| module.defining_op(entry.function(module)));
    let Some(&entry) = function.and_then(|function| module.blocks(function).first()) else {
        return Err(refuse(None, Unsupported::new("way to start a module without an entry point")));
    };
    let order = order::program_order(module, entry);
    let mut translator = Translator::new(module, interface, &order, options);
    translator.program.entry = translator.positions[entry.index()];
    let has_subgroups = module.all_ops().any(|op| module.descriptor(op).name.starts_with("spirv.GroupNonUniform"));
    let regrouping = translator.strict.as_ref().and_then(Modes::regrouping).filter(|_| has_subgroups);
    for &block in &order {
        translator.instructions.extend(regrouping.map(|group| Instruction::Regroup { block: block.index(), group }));
        for op in module.ops_in(block) {
            let outcome = translator.check_op(op).and_then(|()| match module.next_op(op) {
                Some(_) => translator.op(op),
                None => translator.exit(op, block),
            });
            outcome.map_err(|unsupported| refuse(Some(op), unsupported))?;
        }
    }
    reuse::share_registers(&mut translator.program);
    Ok(translator.program)
}

/// The `count` scalars of a composite. A cooperative matrix is made from just one, which fills it.
fn filled(members: Vec<Typed>, count: usize) -> Vec<Typed> {
    members.into_iter().cycle().take(count).collect()
}

/// Names something that the executor lacks.
struct Unsupported(String);

impl Unsupported {
    fn new(what: &str) -> Self {
        Self(what.to_owned())
    }

    fn op(op: &OpDescriptor) -> Self {
        Self(format!("`{}` for these types", op.name))
    }
}

type Outcome<T> = Result<T, Unsupported>;

struct Translator<'a> {
    module: &'a Module,
    order: &'a [ir::Block],
    is_checked: bool,
    /// What limits the liberties, in the strict mode.
    strict: Option<Modes>,
    /// Whether the ops on `f32` that are being emitted stand for one on `f16`, and so have that width's modes.
    is_in_half: bool,
    uses: Uses,
    /// Where each block starts in the program.
    positions: Vec<usize>,
    /// The scalars of each value, depth first.
    scalars: Vec<Option<Vec<Typed>>>,
    constants: HashMap<Number, Typed>,
    pointers: Vec<Option<Pointer>>,
    /// The variables that something other than their initializer writes.
    written: HashSet<Value>,
    /// The registers of each function's result, and then one for the block to return to.
    frames: HashMap<Op, Vec<Typed>>,
    /// Those of the current block.
    instructions: Vec<Instruction>,
    program: Program,
}

impl<'a> Translator<'a> {
    fn new(module: &'a Module, interface: &Interface, order: &'a [ir::Block], options: CpuOptions) -> Self {
        Self {
            module,
            order,
            is_checked: options.is_checked,
            strict: options.is_strict.then(|| Modes::of(module)),
            is_in_half: false,
            uses: module.uses(),
            positions: control::positions(module, order),
            scalars: vec![None; module.value_count()],
            constants: HashMap::new(),
            pointers: vec![None; module.value_count()],
            written: variables::written(module),
            frames: HashMap::new(),
            instructions: Vec::new(),
            program: Program {
                interface: interface.clone(),
                subgroup_size: interface.subgroup_size.unwrap_or(options.subgroup_size),
                ..Program::default()
            },
        }
    }

    fn op(&mut self, op: Op) -> Outcome<()> {
        let module = self.module;
        let scalars = match module.kind(op) {
            LoopMerge::KIND | SelectionMerge::KIND | Nop::KIND | AssumeTrue::KIND => return Ok(()),
            ControlBarrier::KIND | MemoryBarrier::KIND => return self.barrier(op),
            FAdd::KIND if self.strict.is_some() => self.fused(op)?.map_or_else(|| self.compute(op), Ok)?,
            FMul::KIND if self.strict.is_none() && self.sum_of(op).is_some() => return Ok(()),
            FAdd::KIND => self.product_sum(op)?.map_or_else(|| self.compute(op), |sum| Ok(vec![sum]))?,
            Variable::KIND => return self.local(Variable::wrap(op)),
            AccessChain::KIND | InBoundsAccessChain::KIND => return self.access_chain(op),
            Store::KIND => return self.store(Store::wrap(op)),
            FunctionCall::KIND => self.call(FunctionCall::wrap(op))?,
            _ if images::makes_handle(module, op) => return Ok(()),
            _ if images::takes_handle(module, op) => self.image_op(op)?,
            ArrayLength::KIND => vec![self.array_length(op)?],
            Load::KIND => self.load(Load::wrap(op))?,
            _ if atomics::is_atomic(module, op) => vec![self.atomic(op)?],
            _ => match self.matrix_op(op)? {
                Some(scalars) => scalars,
                None => self.compute(op)?,
            },
        };
        if let Some(result) = module.result(op) {
            self.scalars[result.index()] = Some(scalars);
        }
        Ok(())
    }

    /// The result of an op that touches no memory.
    fn compute(&mut self, op: Op) -> Outcome<Vec<Typed>> {
        let module = self.module;
        let descriptor = module.descriptor(op);
        let (Some(result), 1) = (module.result(op), descriptor.results.len()) else {
            return Err(Unsupported::op(descriptor));
        };
        let types = self.scalar_types(module.type_of(result))?;
        let operands = module.operand_values(op).map(|value| self.scalars(value)).collect::<Outcome<Vec<_>>>()?;
        Ok(match module.kind(op) {
            Undef::KIND => self.undefined(module.type_of(result))?,
            CompositeConstruct::KIND | CopyObject::KIND | CopyLogical::KIND => filled(operands.concat(), types.len()),
            Expect::KIND => operands[0].clone(),
            CompositeExtract::KIND => {
                let op = CompositeExtract::wrap(op);
                operands[0][self.part(op.composite(module), &op.indices(module))?].to_vec()
            }
            CompositeInsert::KIND => {
                let op = CompositeInsert::wrap(op);
                let mut scalars = operands[1].clone();
                scalars.splice(self.part(op.composite(module), &op.indices(module))?, operands[0].iter().copied());
                scalars
            }
            VectorShuffle::KIND => {
                let both = operands.concat();
                let chosen = VectorShuffle::wrap(op).components(module);
                chosen.into_iter().map(|index| *both.get(index as usize).unwrap_or(&both[0])).collect()
            }
            _ => match self.subgroup_op(op, &operands, &types)? {
                Some(scalars) => scalars,
                None => self.vector_op(descriptor, &operands, &types)?,
            },
        })
    }

    fn site(&mut self, op: Op) -> Site {
        self.program.locations.push(self.module.source_location(op));
        Site(self.program.locations.len() as u32 - 1)
    }

    fn register(&mut self, ty: Scalar) -> Typed {
        Typed { register: self.program.registers.allocate(ty.width() > 32), ty }
    }

    /// The value of a scalar constant. One that can be specialised has its default.
    fn number(&self, value: Value) -> Option<Number> {
        let module = self.module;
        let ty = self.module.type_of(value);
        let op = self.module.defining_op(value)?;
        match module.kind(op) {
            SpecConstantTrue::KIND => Some(true.into()),
            SpecConstantFalse::KIND => Some(false.into()),
            SpecConstant::KIND => Some(Number::new(module.scalar(ty)?, module.literal_bits(ty, module.operands(op))?)),
            _ => module.constant_number(value),
        }
    }

    /// An operand that says how an op works, such as a scope.
    fn setting(&self, value: Value) -> Outcome<u32> {
        let number = self.number(value).ok_or_else(|| Unsupported::new("settings that are chosen at run time"))?;
        Ok(number.bits as u32)
    }

    fn constant(&mut self, number: impl Into<Number>) -> Typed {
        let number = number.into();
        if let Some(&known) = self.constants.get(&number) {
            return known;
        }
        let result = self.register(number.ty);
        self.program.setup.push(Instruction::Constant { result: result.register, bits: lane_bits(number) });
        self.constants.insert(number, result);
        result
    }

    fn filled_with(&mut self, ty: Type, bits: u64) -> Outcome<Vec<Typed>> {
        Ok(self.scalar_types(ty)?.into_iter().map(|ty| self.constant(Number::new(ty, bits))).collect())
    }

    fn undefined(&mut self, ty: Type) -> Outcome<Vec<Typed>> {
        self.filled_with(ty, if self.strict.is_some() { POISON } else { 0 })
    }

    /// The registers of a value. Those of a constant or a block argument are made when they are first asked for.
    fn scalars(&mut self, value: Value) -> Outcome<Vec<Typed>> {
        if let Some(known) = &self.scalars[value.index()] {
            return Ok(known.clone());
        }
        let module = self.module;
        let ty = self.module.type_of(value);
        let scalars = match (self.number(value), module.defining_op(value)) {
            (Some(number), _) => vec![self.constant(number)],
            (None, None) => self.scalar_types(ty)?.into_iter().map(|ty| self.register(ty)).collect(),
            (None, Some(op)) => match module.kind(op) {
                ConstantComposite::KIND | SpecConstantComposite::KIND => {
                    let members = self.all_scalars(&module.operand_values(op).collect::<Vec<_>>())?;
                    filled(members, self.scalar_types(ty)?.len())
                }
                ConstantNull::KIND => self.filled_with(ty, 0)?,
                Undef::KIND => self.undefined(ty)?,
                _ if module.is_spec_operation(op) => {
                    let block = std::mem::take(&mut self.instructions);
                    let scalars = self.compute(op)?;
                    self.program.setup.append(&mut std::mem::replace(&mut self.instructions, block));
                    scalars
                }
                _ => return Err(Unsupported(format!("way to hold a `{}` in a register", module.descriptor(op).name))),
            },
        };
        Ok(self.scalars[value.index()].insert(scalars).clone())
    }

    fn scalar(&mut self, value: Value) -> Outcome<Typed> {
        self.scalars(value)?.pop().ok_or_else(|| Unsupported::new("use for an empty value"))
    }

    fn all_scalars(&mut self, values: &[Value]) -> Outcome<Vec<Typed>> {
        Ok(values.iter().map(|&value| self.scalars(value)).collect::<Outcome<Vec<_>>>()?.concat())
    }

    /// The types of the members of a composite type.
    fn members(&self, ty: Type) -> Outcome<impl Iterator<Item = Type> + use<'a>> {
        let module = self.module;
        let count = self.form(ty)?.map_or_else(|| module.member_count(ty), |matrix| Some(matrix.share.into()));
        match count.filter(|&count| count <= MAX_SCALARS as u64) {
            Some(count) => Ok((0..count as u32).filter_map(move |index| module.member_type(ty, index))),
            None => Err(Unsupported(format!("registers for this `{}`", module.type_descriptor(ty).name))),
        }
    }

    fn scalar_types(&self, ty: Type) -> Outcome<Vec<Scalar>> {
        match self.module.scalar(ty) {
            Some(scalar) => Ok(vec![scalar]),
            None => self.members(ty)?.try_fold(Vec::new(), |mut types, member| {
                types.extend(self.scalar_types(member)?);
                if types.len() > MAX_SCALARS {
                    Err(Unsupported::new("registers for so large a value"))
                } else {
                    Ok(types)
                }
            }),
        }
    }

    /// Where the part that `indices` lead to lies among the scalars of `composite`.
    fn part(&self, composite: Value, indices: &[u32]) -> Outcome<Range<usize>> {
        let mut ty = self.module.type_of(composite);
        let mut start = 0;
        for &index in indices {
            let mut members = self.members(ty)?;
            for earlier in members.by_ref().take(index as usize) {
                start += self.scalar_types(earlier)?.len();
            }
            ty = members.next().ok_or_else(|| Unsupported::new("member at this index"))?;
        }
        Ok(start..start + self.scalar_types(ty)?.len())
    }
}
