//! Functions on narrow integers, in the shapes that lowering gives.

use crate::dialect;
use crate::dialect::buffers;
use fastrand::Rng;
use spirula_ops::{self as spirv, LoopControl, SelectionControl, gl};
use spirula_runtime::ir::{Builder, Module, OpDescriptor, Successor, Type, Value};

type Descriptor = &'static OpDescriptor;

/// The ops that have rules. The most common are first.
pub const BINARY: &[Descriptor] = &[
    spirv::IAdd::DESCRIPTOR,
    spirv::ISub::DESCRIPTOR,
    spirv::IMul::DESCRIPTOR,
    spirv::ShiftRightLogical::DESCRIPTOR,
    spirv::BitwiseAnd::DESCRIPTOR,
    gl::UMin::DESCRIPTOR,
    spirv::UMod::DESCRIPTOR,
    spirv::UDiv::DESCRIPTOR,
    spirv::ShiftLeftLogical::DESCRIPTOR,
    gl::UMax::DESCRIPTOR,
    spirv::BitwiseOr::DESCRIPTOR,
    spirv::BitwiseXor::DESCRIPTOR,
    spirv::ShiftRightArithmetic::DESCRIPTOR,
    spirv::SDiv::DESCRIPTOR,
];

/// Those that only splitting a size gives.
pub const OVERFLOWS: &[Descriptor] =
    &[dialect::Carry::DESCRIPTOR, dialect::Borrow::DESCRIPTOR, dialect::MulHigh::DESCRIPTOR];

pub const COMPARISONS: &[Descriptor] = &[
    spirv::ULessThan::DESCRIPTOR,
    spirv::SLessThan::DESCRIPTOR,
    spirv::INotEqual::DESCRIPTOR,
    spirv::ULessThanEqual::DESCRIPTOR,
    spirv::IEqual::DESCRIPTOR,
    spirv::UGreaterThan::DESCRIPTOR,
    spirv::UGreaterThanEqual::DESCRIPTOR,
    spirv::SLessThanEqual::DESCRIPTOR,
    spirv::SGreaterThan::DESCRIPTOR,
    spirv::SGreaterThanEqual::DESCRIPTOR,
];

#[derive(Clone, Copy)]
pub enum Shape {
    Any,
    /// One loop, which computes indices and checks them.
    Indexing,
}

/// What a program computes with. Its parameters and its memory hold words either way.
#[derive(Clone, Copy, PartialEq)]
pub enum Integers {
    Words,
    /// Twice as wide, and with only the ops that lowering has for `usize`.
    Sizes,
}

struct Writer<'a> {
    ir: Builder<'a>,
    random: Rng,
    integers: Integers,
    /// The width of `integer`, which is what it computes with.
    width: u32,
    integer: Type,
    word: Type,
    parameters: Vec<Value>,
    buffer: Value,
    /// The integers that are defined here.
    scope: Vec<Value>,
    checks: u32,
}

fn write(seed: u64, width: u32, integers: Integers, parameters: usize, body: impl FnOnce(&mut Writer)) -> Module {
    let mut module = Module::new();
    let word = module.int_type(width);
    let width = if integers == Integers::Sizes { 2 * width } else { width };
    let integer = module.intern(spirv::types::Integer { width, signed: integers == Integers::Sizes });
    let void = module.void_type();
    let memory = module.intern(buffers::BufferType { space: spirv::StorageClass::StorageBuffer });
    let globals = module.body();
    let buffer = buffers::Buffer::build(&mut module.at_end(globals), memory, 0, 4, false).result(&module);
    let ir = module.define_function("subject", &vec![word; parameters], void);
    let words: Vec<Value> = (0..parameters).map(|index| ir.parameter(index)).collect();
    let random = Rng::with_seed(seed);
    let mut writer = Writer {
        ir,
        random,
        integers,
        width,
        integer,
        word,
        scope: Vec::new(),
        parameters: Vec::new(),
        buffer,
        checks: 0,
    };
    writer.parameters = words.into_iter().map(|word| writer.converted(word, integer)).collect();
    writer.scope = writer.parameters.clone();
    body(&mut writer);
    writer.store();
    spirv::Return::build(&mut writer.ir);
    module
}

/// `op` on two parameters, which are first checked to lie in these intervals.
pub fn one_op(op: Descriptor, intervals: [[u64; 2]; 2], width: u32) -> Module {
    write(0, width, Integers::Words, 2, |writer| {
        for (parameter, interval) in writer.parameters.clone().into_iter().zip(intervals) {
            let [low, high] = interval.map(|end| writer.constant(end));
            for ends in [[low, parameter], [parameter, high]] {
                let holds = writer.test(spirv::ULessThanEqual::DESCRIPTOR, &ends);
                writer.check(holds);
            }
        }
        writer.apply(op, writer.parameters[0], writer.parameters[1]);
    })
}

/// `op` on two sizes that are made of four parameters, with both words of the result stored.
pub fn on_sizes(op: Descriptor, width: u32) -> Module {
    write(0, width, Integers::Sizes, 4, |writer| {
        let distance = writer.constant(width.into());
        let [left, right] = [0, 2].map(|at| {
            let upper = writer.apply(spirv::ShiftLeftLogical::DESCRIPTOR, writer.parameters[at], distance);
            writer.apply(spirv::BitwiseOr::DESCRIPTOR, upper, writer.parameters[at + 1])
        });
        if COMPARISONS.iter().any(|comparison| comparison.kind == op.kind) {
            let holds = writer.test(op, &[left, right]);
            writer.check(holds);
        } else {
            writer.apply(op, left, right);
        }
    })
}

/// The narrower the integers, the more parameters it can afford.
pub fn random(seed: u64, width: u32, integers: Integers, shape: Shape) -> Module {
    write(seed, width, integers, 9 / width as usize, |writer| match shape {
        Shape::Any => writer.statements(2),
        Shape::Indexing => writer.repeat(&|writer| {
            for _ in 0..writer.random.u32(1..3) {
                (0..writer.random.u32(1..7)).for_each(|_| writer.step_of_an_index());
                writer.index();
            }
        }),
    })
}

impl Writer<'_> {
    /// An index below `len`, and more often a small one.
    fn skewed(&mut self, len: usize) -> usize {
        self.random.usize(..len).min(self.random.usize(..len))
    }

    fn constant(&mut self, bits: u64) -> Value {
        self.ir.constant_from_bits(self.integer, bits)
    }

    fn converted(&mut self, value: Value, to: Type) -> Value {
        if self.ir.type_of(value) == to { value } else { self.ir.compute(spirv::UConvert::DESCRIPTOR, to, &[value]) }
    }

    fn load(&mut self, position: Value) -> Value {
        let position = self.converted(position, self.word);
        let bits = self.ir.component_width(self.word).unwrap();
        let word = buffers::Load::build(&mut self.ir, self.word, self.buffer, bits, position).result(&self.ir);
        self.converted(word, self.integer)
    }

    fn operand(&mut self) -> Value {
        if self.random.u8(..5) == 0 {
            let is_small = self.integers == Integers::Sizes && self.random.u8(..4) > 0;
            let bits = self.skewed(1 << if is_small { self.width / 2 } else { self.width });
            return self.constant(bits as u64);
        }
        let back = self.skewed(self.scope.len());
        self.scope[self.scope.len() - 1 - back]
    }

    fn limit(&mut self) -> Value {
        if self.random.u8(..4) == 0 {
            self.operand()
        } else {
            self.parameters[self.random.usize(..self.parameters.len())]
        }
    }

    fn test(&mut self, op: Descriptor, operands: &[Value]) -> Value {
        let boolean = self.ir.bool_type();
        let (less, is_swapped, is_negated) = match op.kind {
            _ if self.integers == Integers::Words => (op, false, false),
            spirv::INotEqual::KIND => (spirv::IEqual::DESCRIPTOR, false, true),
            spirv::ULessThanEqual::KIND => (spirv::ULessThan::DESCRIPTOR, true, true),
            spirv::UGreaterThan::KIND => (spirv::ULessThan::DESCRIPTOR, true, false),
            spirv::UGreaterThanEqual::KIND => (spirv::ULessThan::DESCRIPTOR, false, true),
            spirv::SLessThanEqual::KIND => (spirv::SLessThan::DESCRIPTOR, true, true),
            spirv::SGreaterThan::KIND => (spirv::SLessThan::DESCRIPTOR, true, false),
            spirv::SGreaterThanEqual::KIND => (spirv::SLessThan::DESCRIPTOR, false, true),
            _ => (op, false, false),
        };
        let holds = if is_swapped {
            self.ir.compute(less, boolean, &[operands[1], operands[0]])
        } else {
            self.ir.compute(less, boolean, operands)
        };
        if is_negated { self.ir.compute(spirv::LogicalNot::DESCRIPTOR, boolean, &[holds]) } else { holds }
    }

    fn apply(&mut self, op: Descriptor, left: Value, mut right: Value) -> Value {
        if self.integers == Integers::Sizes && op.name.contains("Shift") {
            let last = self.ir.constant_from_bits(self.word, u64::from(self.width) - 1);
            right = self.converted(right, self.word);
            right = self.ir.compute(spirv::BitwiseAnd::DESCRIPTOR, self.word, &[right, last]);
        }
        if self.integers == Integers::Sizes && matches!(op.kind, gl::UMin::KIND | gl::UMax::KIND) {
            let is_less = self.test(spirv::ULessThan::DESCRIPTOR, &[left, right]);
            let operands = if op.kind == gl::UMin::KIND { [is_less, left, right] } else { [is_less, right, left] };
            return *self.scope.push_mut(self.ir.compute(spirv::Select::DESCRIPTOR, self.integer, &operands));
        }
        if matches!(op.kind, spirv::UDiv::KIND | spirv::UMod::KIND | spirv::SDiv::KIND) {
            let zero = self.constant(0);
            let is_defined = self.test(spirv::INotEqual::DESCRIPTOR, &[right, zero]);
            self.check(is_defined);
        }
        *self.scope.push_mut(self.ir.compute(op, self.integer, &[left, right]))
    }

    fn compute(&mut self) -> Value {
        let left = self.operand();
        let mut right = self.operand();
        let value = match self.random.u8(..16) {
            0 | 1 => self.load(left),
            2 => {
                let operands = [self.condition(0), left, right];
                self.ir.compute(spirv::Select::DESCRIPTOR, self.integer, &operands)
            }
            // A difference that may or may not be the one which its condition guards.
            4 => {
                let op = COMPARISONS[self.skewed(COMPARISONS.len())];
                let compared = if self.random.bool() { right } else { self.operand() };
                let condition = self.test(op, &[left, compared]);
                let mut arms = [self.apply(spirv::ISub::DESCRIPTOR, left, right), self.constant(0)];
                self.random.shuffle(&mut arms);
                self.ir.compute(spirv::Select::DESCRIPTOR, self.integer, &[condition, arms[0], arms[1]])
            }
            // A minimum or a maximum, as the library writes it.
            3 => {
                let op = COMPARISONS[self.skewed(COMPARISONS.len())];
                let condition = self.test(op, &[left, right]);
                let arms = if self.random.bool() { [left, right] } else { [right, left] };
                self.ir.compute(spirv::Select::DESCRIPTOR, self.integer, &[condition, arms[0], arms[1]])
            }
            _ => {
                let op = BINARY[self.skewed(BINARY.len())];
                if op.name.contains("Shift") {
                    let last = self.constant(u64::from(self.width) - 1);
                    right = if self.random.bool() { last } else { self.apply(gl::UMin::DESCRIPTOR, right, last) };
                }
                return self.apply(op, left, right);
            }
        };
        *self.scope.push_mut(value)
    }

    /// Often something that can't be bounded, and then something that is bounded whatever its operand is.
    fn step_of_an_index(&mut self) {
        if self.random.u8(..4) > 0 {
            self.compute();
            return;
        }
        let known = self.operand();
        let unknown = self.load(known);
        let ops = [(); 2].map(|()| BINARY[self.skewed(3)]);
        let mixed = self.apply(ops[0], known, unknown);
        let last = self.constant(u64::from(self.width) - 1);
        let bit = self.apply(spirv::ShiftRightLogical::DESCRIPTOR, mixed, last);
        self.apply(ops[1], bit, known);
    }

    fn condition(&mut self, depth: u32) -> Value {
        match self.random.u8(..if depth > 0 { 9 } else { 5 }) {
            ..5 => {
                let op = COMPARISONS[self.skewed(COMPARISONS.len())];
                let operands = [self.operand(), self.limit()];
                self.test(op, &operands)
            }
            5 => {
                let negated = self.condition(depth - 1);
                self.test(spirv::LogicalNot::DESCRIPTOR, &[negated])
            }
            6 => {
                let op = if self.random.bool() { spirv::LogicalAnd::DESCRIPTOR } else { spirv::LogicalOr::DESCRIPTOR };
                let parts = [self.condition(depth - 1), self.condition(depth - 1)];
                self.test(op, &parts)
            }
            // `&&` or `||`, with a branch in between.
            _ => {
                let first = self.condition(depth - 1);
                let decided = self.random.bool();
                self.branch(first, &|writer, holds| {
                    if holds == decided {
                        return writer.ir.constant(decided);
                    }
                    writer.compute();
                    writer.condition(0)
                })
            }
        }
    }

    fn check(&mut self, condition: Value) {
        dialect::Check::build(&mut self.ir, self.checks, condition, &[]);
        self.checks += 1;
    }

    fn store(&mut self) {
        let latest = self.scope[self.scope.len() - 1];
        let mut parts = vec![latest];
        if self.integers == Integers::Sizes {
            let distance = self.ir.constant_from_bits(self.word, (self.width / 2).into());
            parts.push(self.ir.compute(spirv::ShiftRightLogical::DESCRIPTOR, self.integer, &[latest, distance]));
        }
        for part in parts {
            let word = self.converted(part, self.word);
            buffers::Store::build(&mut self.ir, self.buffer, self.width, word, word);
        }
    }

    fn index(&mut self) {
        let operands = [self.scope[self.scope.len() - 1], self.limit()];
        let exists = self.test(spirv::ULessThan::DESCRIPTOR, &operands);
        self.check(exists);
        self.store();
    }

    fn statements(&mut self, depth: u32) {
        for _ in 0..self.random.u32(2..6) {
            match self.random.u8(..if depth > 0 { 9 } else { 6 }) {
                ..4 => _ = self.compute(),
                4 => self.index(),
                5 => {
                    let condition = self.condition(1);
                    self.check(condition);
                }
                6 => {
                    let condition = self.condition(2);
                    let joined = self.branch(condition, &|writer, _| {
                        writer.statements(depth - 1);
                        writer.store();
                        writer.operand()
                    });
                    self.scope.push(joined);
                }
                _ => self.repeat(&|writer| writer.statements(depth - 1)),
            }
        }
    }

    /// Gives what the arm that was taken gives.
    fn branch(&mut self, condition: Value, arm: &dyn Fn(&mut Self, bool) -> Value) -> Value {
        let [then, otherwise, merge] = [(); 3].map(|()| self.ir.create_block(&[]));
        spirv::SelectionMerge::build(&mut self.ir, merge, SelectionControl::None);
        spirv::BranchConditional::build(&mut self.ir, condition, then.into(), otherwise.into(), &[]);
        let outside = self.scope.len();
        let [ty, _] = [(then, true), (otherwise, false)].map(|(block, holds)| {
            self.ir.switch_to(block);
            let value = arm(self, holds);
            spirv::Branch::build(&mut self.ir, Successor::new(merge, vec![value]));
            self.scope.truncate(outside);
            self.ir.type_of(value)
        });
        self.ir.switch_to(merge);
        self.ir.add_argument(merge, ty)
    }

    /// A loop that carries a counter and one other value.
    fn repeat(&mut self, body: &dyn Fn(&mut Self)) {
        let start = if self.random.bool() { self.constant(0) } else { self.operand() };
        let first = vec![start, self.operand()];
        let end = self.limit();
        let [header, merge] = [&[self.integer; 2][..], &[self.integer]].map(|types| self.ir.create_block(types));
        let [test, inside, next] = [(); 3].map(|()| self.ir.create_block(&[]));
        spirv::Branch::build(&mut self.ir, Successor::new(header, first));
        self.ir.switch_to(header);
        spirv::LoopMerge::build(&mut self.ir, merge, next, LoopControl::None);
        spirv::Branch::build(&mut self.ir, test.into());

        self.ir.switch_to(test);
        let &[counter, other] = self.ir.arguments(header) else { unreachable!() };
        let outside = self.scope.len();
        let goes_up = self.random.u8(..4) > 0;
        let op = if self.random.bool() { COMPARISONS[0] } else { COMPARISONS[self.skewed(COMPARISONS.len())] };
        let goes_on = self.test(op, &if goes_up { [counter, end] } else { [end, counter] });
        let way_out = Successor::new(merge, vec![[counter, other][self.random.usize(..2)]]);
        spirv::BranchConditional::build(&mut self.ir, goes_on, inside.into(), way_out, &[]);

        self.ir.switch_to(inside);
        self.scope.extend(self.random.bool().then_some(other).into_iter().chain([counter]));
        body(self);
        self.store();
        let stride = 1 + self.skewed(3) as u64;
        let step = if self.random.u8(..4) == 0 { self.operand() } else { self.constant(stride) };
        let stepped = self.apply(BINARY[usize::from(!goes_up)], counter, step);
        let latest = vec![stepped, self.operand()];
        spirv::Branch::build(&mut self.ir, next.into());
        self.ir.switch_to(next);
        spirv::Branch::build(&mut self.ir, Successor::new(header, latest));

        self.ir.switch_to(merge);
        self.scope.truncate(outside);
        self.scope.push(self.ir.arguments(merge)[0]);
    }
}
