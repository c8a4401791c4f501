//! Runs a function on narrow integers. It has its own arithmetic, and shares nothing with the passes.

use crate::dialect;
use crate::dialect::buffers;
use spirula_ops::{self as spirv, gl};
use spirula_runtime::ir::{Module, Op, OpKind, Scalar, Value};

/// A run that stores more is cut off. Every loop stores, so this also ends those that would go on for ever.
const MOST_STORES: usize = 24;

/// What a run can be seen to do.
#[derive(Debug, PartialEq)]
pub struct Trace {
    stores: Vec<u64>,
    failed_check: Option<u32>,
}

struct Instruction {
    op: Op,
    kind: OpKind,
    /// Those of its result and of its first operand.
    widths: [u32; 2],
    operands: Vec<usize>,
    result: usize,
    /// Each successor's block, and what is passed to it.
    successors: Vec<(usize, Vec<usize>)>,
}

#[derive(Default)]
struct Block {
    arguments: Vec<usize>,
    instructions: Vec<Instruction>,
}

pub struct Machine<'a> {
    module: &'a Module,
    width: u32,
    entry: usize,
    blocks: Vec<Block>,
    constants: Vec<u64>,
}

fn indices(values: impl IntoIterator<Item = Value>) -> Vec<usize> {
    values.into_iter().map(|value| value.index()).collect()
}

impl<'a> Machine<'a> {
    pub fn new(module: &'a Module, width: u32) -> Self {
        let own = module.blocks(module.functions().next().unwrap().op);
        let mut blocks: Vec<Block> = (0..module.block_count()).map(|_| Block::default()).collect();
        let mut constants = vec![0; module.value_count()];
        let width_of = |value: Option<Value>| match value.and_then(|it| module.scalar(module.type_of(it))) {
            Some(Scalar::Int(width)) => width,
            _ => 1,
        };
        for &block in own {
            blocks[block.index()].arguments = indices(module.arguments(block).to_vec());
            for op in module.ops_in(block) {
                module.used_values(op).for_each(|it| constants[it.index()] = module.constant_bits(it).unwrap_or(0));
                blocks[block.index()].instructions.push(Instruction {
                    op,
                    kind: module.kind(op),
                    widths: [module.result(op), module.operand_values(op).next()].map(width_of),
                    operands: indices(module.operand_values(op)),
                    result: module.result(op).map_or(0, |result| result.index()),
                    successors: module.successors(op).map(|it| (it.block.index(), indices(it.arguments))).collect(),
                });
            }
        }
        Self { module, width, entry: own[0].index(), blocks, constants }
    }

    /// Every list of arguments that the function can be given.
    pub fn inputs(&self) -> impl Iterator<Item = Vec<u64>> {
        let count = self.blocks[self.entry].arguments.len() as u32;
        let split = move |all: u64| (0..count).map(|at| (all >> (at * self.width)) % (1 << self.width)).collect();
        (0..1 << (count * self.width)).map(split)
    }

    /// `watch` sees all values just before each store.
    pub fn run(&self, input: &[u64], watch: &mut dyn FnMut(Op, &[u64])) -> Trace {
        let mut trace = Trace { stores: Vec::new(), failed_check: None };
        let mut values = self.constants.clone();
        let mut block = &self.blocks[self.entry];
        let mut passed = input.to_vec();
        loop {
            block.arguments.iter().zip(passed.drain(..)).for_each(|(&argument, bits)| values[argument] = bits);
            for Instruction { op, kind, widths, operands, result, successors } in &block.instructions {
                let operand = |at: usize| if at < operands.len() { values[operands[at]] } else { 0 };
                match *kind {
                    spirv::SelectionMerge::KIND | spirv::LoopMerge::KIND => {}
                    spirv::Return::KIND => return trace,
                    dialect::Check::KIND if operand(0) == 1 => {}
                    dialect::Check::KIND => {
                        return Trace { failed_check: Some(self.module.argument::<u32>(*op, 0)), ..trace };
                    }
                    buffers::Store::KIND if trace.stores.len() == MOST_STORES => return trace,
                    buffers::Store::KIND => {
                        watch(*op, &values);
                        trace.stores.push(operand(1));
                    }
                    spirv::Branch::KIND | spirv::BranchConditional::KIND => {
                        let (to, arguments) = &successors[usize::from(successors.len() == 2 && operand(0) == 0)];
                        passed.extend(arguments.iter().map(|&argument| values[argument]));
                        block = &self.blocks[*to];
                    }
                    dialect::Argument::KIND => values[*result] = input[self.module.argument::<u32>(*op, 0) as usize],
                    // Memory holds something else for each input.
                    buffers::Load::KIND => {
                        values[*result] = (operand(1) * 5 + input[0] * 3 + input[1]) % (1 << self.width)
                    }
                    kind => values[*result] = self.compute(kind, *widths, [0, 1, 2, 3].map(operand)),
                }
            }
        }
    }

    fn compute(&self, kind: OpKind, [result_width, width]: [u32; 2], [a, b, c, d]: [u64; 4]) -> u64 {
        let signed = |bits: u64| (bits << (64 - width)).cast_signed() >> (64 - width);
        let bits = match kind {
            spirv::IAdd::KIND => a + b,
            spirv::ISub::KIND => a.wrapping_sub(b),
            spirv::IMul::KIND => a * b,
            spirv::UDiv::KIND => a / b,
            spirv::UMod::KIND => a % b,
            spirv::SDiv::KIND => (signed(a) / signed(b)).cast_unsigned(),
            // SPIR-V leaves this open, so it is what an analysis would expect least.
            spirv::ShiftLeftLogical::KIND | spirv::ShiftRightLogical::KIND | spirv::ShiftRightArithmetic::KIND
                if b >= width.into() =>
            {
                !a
            }
            spirv::ShiftLeftLogical::KIND => a << b,
            spirv::ShiftRightLogical::KIND => a >> b,
            spirv::ShiftRightArithmetic::KIND => (signed(a) >> b).cast_unsigned(),
            spirv::BitwiseAnd::KIND | spirv::LogicalAnd::KIND => a & b,
            spirv::BitwiseOr::KIND | spirv::LogicalOr::KIND => a | b,
            spirv::BitwiseXor::KIND => a ^ b,
            spirv::LogicalNot::KIND | spirv::Not::KIND => !a,
            spirv::UConvert::KIND => a,
            spirv::SConvert::KIND => signed(a).cast_unsigned(),
            dialect::Carry::KIND => (a + b) >> width,
            dialect::Borrow::KIND => (a < b).into(),
            dialect::MulHigh::KIND => (a * b) >> width,
            dialect::Quotient::KIND => (b << width | a).checked_div(d << width | c).unwrap_or(!a),
            spirv::BitCount::KIND => a.count_ones().into(),
            spirv::Select::KIND => [c, b][a as usize],
            gl::UMin::KIND => a.min(b),
            gl::UMax::KIND => a.max(b),
            gl::FindUMsb::KIND => a.ilog2().into(),
            spirv::IEqual::KIND => (a == b).into(),
            spirv::INotEqual::KIND | spirv::LogicalNotEqual::KIND => (a != b).into(),
            spirv::ULessThan::KIND => (a < b).into(),
            spirv::ULessThanEqual::KIND => (a <= b).into(),
            spirv::UGreaterThan::KIND => (a > b).into(),
            spirv::UGreaterThanEqual::KIND => (a >= b).into(),
            spirv::SLessThan::KIND => (signed(a) < signed(b)).into(),
            spirv::SLessThanEqual::KIND => (signed(a) <= signed(b)).into(),
            spirv::SGreaterThan::KIND => (signed(a) > signed(b)).into(),
            spirv::SGreaterThanEqual::KIND => (signed(a) >= signed(b)).into(),
            _ => panic!("the machine lacks an op of\n{}", self.module),
        };
        bits % (1 << result_width)
    }
}
