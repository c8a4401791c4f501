//! From verified IR to bytecode: values become registers, and blocks keep their shape.

mod pointers;

use std::collections::HashMap;
use std::ops::Range;

use spirula_compiler::Compiled;
use spirula_compiler::interface::Interface;
use spirula_ops::*;
use spirula_runtime::Error;
use spirula_runtime::ir::{self, Module, Number, Op, OpDescriptor, OpHandle, Scalar, Successor, Type, Value};

use self::pointers::Pointer;
use super::bytecode::{Block, Case, Edge, Exit, Instruction, Move, Operands, Program, Typed};
use super::loops;
use super::order::structured_order;
use super::registers::{RegisterCounts, lane_bits};

/// The most scalars in one value, since each takes a register.
const MAX_SCALARS: usize = 1 << 16;

pub(super) fn translate(Compiled { module, interface }: &Compiled) -> Result<Program, Error> {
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
    let others = module.functions().filter_map(|function| module.blocks(function.op).first().copied());
    let entries = std::iter::once(entry).chain(others.filter(|&other| other != entry));
    let order: Vec<_> = entries.flat_map(|entry| structured_order(module, entry)).collect();
    let mut translator = Translator::new(module, interface, &order);
    for block in order {
        let mut exit = Exit::default();
        for op in module.ops_in(block) {
            let is_last = module.next_op(op).is_none();
            let outcome = if is_last { translator.exit(op).map(|found| exit = found) } else { translator.op(op) };
            outcome.map_err(|unsupported| refuse(Some(op), unsupported))?;
        }
        let instructions = std::mem::take(&mut translator.instructions);
        translator.program.blocks.push(Block { instructions, exit });
    }
    Ok(translator.program)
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
    interface: &'a Interface,
    /// The place of each block in the program.
    positions: Vec<usize>,
    /// The scalars of each value, depth first.
    scalars: Vec<Option<Vec<Typed>>>,
    pointers: Vec<Option<Pointer>>,
    returned: HashMap<Type, Vec<Typed>>,
    /// Those of the current block.
    instructions: Vec<Instruction>,
    program: Program,
}

impl<'a> Translator<'a> {
    fn new(module: &'a Module, interface: &'a Interface, order: &[ir::Block]) -> Self {
        let mut positions = vec![0; module.block_count()];
        order.iter().enumerate().for_each(|(position, block)| positions[block.index()] = position);
        let program = Program {
            workgroup_size: interface.workgroup_size,
            registers: RegisterCounts::default(),
            memories: Vec::new(),
            tables: Vec::new(),
            setup: Vec::new(),
            built_ins: Vec::new(),
            blocks: Vec::new(),
        };
        let (scalars, pointers) = (vec![None; module.value_count()], vec![None; module.value_count()]);
        Self {
            module,
            interface,
            positions,
            scalars,
            pointers,
            returned: HashMap::new(),
            instructions: Vec::new(),
            program,
        }
    }

    fn op(&mut self, op: Op) -> Outcome<()> {
        let module = self.module;
        let operands: Vec<_> = module.operand_values(op).collect();
        let scalars = match module.kind(op) {
            // The order of blocks has brought the workgroup's lanes together, and they go on in step.
            ControlBarrier::KIND | LoopMerge::KIND | SelectionMerge::KIND | AssumeTrue::KIND => return Ok(()),
            AccessChain::KIND => return self.access_chain(AccessChain::wrap(op)),
            Store::KIND => return self.store(Store::wrap(op)),
            FunctionCall::KIND => self.call(FunctionCall::wrap(op))?,
            Load::KIND => self.load(Load::wrap(op))?,
            Undef::KIND => self.zeros(module.type_of(Undef::wrap(op).result(module)))?,
            CompositeConstruct::KIND => self.all_scalars(&operands)?,
            CompositeExtract::KIND => {
                let op = CompositeExtract::wrap(op);
                let part = self.part(op.composite(module), &op.indices(module))?;
                self.scalars(op.composite(module))?[part].to_vec()
            }
            CompositeInsert::KIND => {
                let op = CompositeInsert::wrap(op);
                let mut scalars = self.scalars(op.composite(module))?;
                scalars.splice(self.part(op.composite(module), &op.indices(module))?, self.scalars(op.object(module))?);
                scalars
            }
            kind => match loops::find_update(kind) {
                Some(update) => vec![self.atomic(op, update)?],
                None => self.componentwise(op, &operands)?,
            },
        };
        if let Some(result) = module.result(op) {
            self.scalars[result.index()] = Some(scalars);
        }
        Ok(())
    }

    /// Applies an op to each component. A scalar beside vectors goes with all of them, as a `Select`'s condition does.
    fn componentwise(&mut self, op: Op, operands: &[Value]) -> Outcome<Vec<Typed>> {
        let descriptor = self.module.descriptor(op);
        let (Some(result), 1) = (self.module.result(op), descriptor.results.len()) else {
            return Err(Unsupported::op(descriptor));
        };
        let types = self.scalar_types(self.module.type_of(result))?;
        let operands = operands.iter().map(|&operand| self.scalars(operand)).collect::<Outcome<Vec<_>>>()?;
        if operands.iter().any(|operand| operand.len() != 1 && operand.len() != types.len()) {
            return Err(Unsupported::op(descriptor));
        }
        let component = |(i, ty)| {
            let inputs: Vec<_> = operands.iter().map(|operand| operand[i % operand.len()]).collect();
            self.apply(descriptor, &inputs, ty)
        };
        types.into_iter().enumerate().map(component).collect()
    }

    /// Emits one op on scalars.
    fn apply(&mut self, op: &OpDescriptor, inputs: &[Typed], ty: Scalar) -> Outcome<Typed> {
        if let (Bitcast::KIND, &[input]) = (op.kind, inputs) {
            return if input.ty.width() == ty.width() { Ok(Typed { ty, ..input }) } else { Err(Unsupported::op(op)) };
        }
        let result = self.register(ty);
        let types: Vec<_> = inputs.iter().map(|input| input.ty).collect();
        self.instructions.push(match (loops::find(op.kind, &types, ty), op.eval) {
            (Some(run), _) => {
                let inputs = [0, 1, 2].map(|i| inputs[i % inputs.len()].register);
                Instruction::Map { run, operands: Operands { result: result.register, inputs } }
            }
            (None, Some(eval)) => Instruction::Evaluate { eval, inputs: inputs.to_vec(), result },
            (None, None) => return Err(Unsupported::op(op)),
        });
        Ok(result)
    }

    /// No function calls itself, so each has one set of registers.
    fn call(&mut self, op: FunctionCall) -> Outcome<Vec<Typed>> {
        let module = self.module;
        let body = module.defining_op(op.callee(module)).and_then(|function| module.blocks(function).first());
        let &entry = body.ok_or_else(|| Unsupported::new("way to call a function without a body"))?;
        let (arguments, parameters) =
            (self.all_scalars(&op.arguments(module))?, self.all_scalars(module.arguments(entry))?);
        self.copy(&arguments, &parameters);
        self.instructions.push(Instruction::Call(self.positions[entry.index()]));
        let returned = self.returned(module.type_of(op.result(module)))?;
        let results: Vec<_> = returned.iter().map(|scalar| self.register(scalar.ty)).collect();
        self.copy(&returned, &results);
        Ok(results)
    }

    /// The registers in which every function returns a value of type `ty`.
    fn returned(&mut self, ty: Type) -> Outcome<Vec<Typed>> {
        if !self.returned.contains_key(&ty) && !self.module.type_is::<types::Void>(ty) {
            let registers = self.scalar_types(ty)?.into_iter().map(|ty| self.register(ty)).collect();
            self.returned.insert(ty, registers);
        }
        Ok(self.returned.get(&ty).cloned().unwrap_or_default())
    }

    fn copy(&mut self, from: &[Typed], to: &[Typed]) {
        let moves = from.iter().zip(to).map(|(from, to)| Move { from: from.register, to: to.register });
        self.instructions.extend(moves.map(Instruction::Copy));
    }

    fn exit(&mut self, op: Op) -> Outcome<Exit> {
        let module = self.module;
        let mut cases = Vec::new();
        let otherwise = match module.kind(op) {
            Return::KIND | Unreachable::KIND => return Ok(Exit::default()),
            ReturnValue::KIND => {
                let value = ReturnValue::wrap(op).value(module);
                let (from, to) = (self.scalars(value)?, self.returned(module.type_of(value))?);
                self.copy(&from, &to);
                return Ok(Exit::default());
            }
            Branch::KIND => Branch::wrap(op).target(module),
            BranchConditional::KIND => {
                let op = BranchConditional::wrap(op);
                let condition = self.scalar(op.condition(module))?.register;
                cases.push(Case { condition, edge: self.edge(op.if_true(module))? });
                op.if_false(module)
            }
            Switch::KIND => {
                let op = Switch::wrap(op);
                let selector = self.scalar(op.selector(module))?;
                for (bits, target) in op.cases(module) {
                    let inputs = [selector, self.constant(Number::new(selector.ty, bits))];
                    let condition = self.apply(IEqual::DESCRIPTOR, &inputs, Scalar::Bool)?.register;
                    cases.push(Case { condition, edge: self.edge(target)? });
                }
                op.default(module)
            }
            _ => return Err(Unsupported::op(module.descriptor(op))),
        };
        Ok(Exit { cases, otherwise: Some(self.edge(otherwise)?) })
    }

    fn edge(&mut self, Successor { block, arguments }: Successor) -> Outcome<Edge> {
        let (from, to) = (self.all_scalars(&arguments)?, self.all_scalars(self.module.arguments(block))?);
        // The arguments are all set at once, so one that another is set from is saved first.
        let (mut saves, mut moves) = (Vec::new(), Vec::new());
        for (i, (&source, target)) in from.iter().zip(&to).enumerate() {
            let mut from = source.register;
            if to[..i].iter().any(|earlier| earlier.register == from) {
                from = self.register(source.ty).register;
                saves.push(Move { from: source.register, to: from });
            }
            moves.extend((from != target.register).then_some(Move { from, to: target.register }));
        }
        Ok(Edge { block: self.positions[block.index()], moves: [saves, moves].concat() })
    }

    fn register(&mut self, ty: Scalar) -> Typed {
        Typed { register: self.program.registers.allocate(ty.width() > 32), ty }
    }

    fn constant(&mut self, number: Number) -> Typed {
        let result = self.register(number.ty);
        self.program.setup.push(Instruction::Constant { result: result.register, bits: lane_bits(number) });
        result
    }

    fn zeros(&mut self, ty: Type) -> Outcome<Vec<Typed>> {
        Ok(self.scalar_types(ty)?.into_iter().map(|ty| self.constant(Number::new(ty, 0))).collect())
    }

    /// The registers of a value. Those of a constant or a block argument are made when they are first asked for.
    fn scalars(&mut self, value: Value) -> Outcome<Vec<Typed>> {
        if let Some(known) = &self.scalars[value.index()] {
            return Ok(known.clone());
        }
        let (module, ty) = (self.module, self.module.type_of(value));
        let scalars = match (module.constant_number(value), module.defining_op(value)) {
            (Some(number), _) => vec![self.constant(number)],
            (None, None) => self.scalar_types(ty)?.into_iter().map(|ty| self.register(ty)).collect(),
            (None, Some(op)) => match module.kind(op) {
                ConstantComposite::KIND => self.all_scalars(&ConstantComposite::wrap(op).members(module))?,
                ConstantNull::KIND | Undef::KIND => self.zeros(ty)?,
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
        match module.member_count(ty).filter(|&count| count <= MAX_SCALARS as u64) {
            Some(count) => Ok((0..count as u32).filter_map(move |index| module.member_type(ty, index))),
            None => Err(Unsupported(format!("registers for this `{}`", module.type_descriptor(ty).name))),
        }
    }

    fn scalar_types(&self, ty: Type) -> Outcome<Vec<Scalar>> {
        match self.module.scalar(ty) {
            Some(Scalar::Float(16)) => Err(Unsupported::new("16-bit floats")),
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
        let (mut ty, mut start) = (self.module.type_of(composite), 0);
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
