//! Functions on narrow integers, in the shapes that lowering gives.

use crate::dialect;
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

const COMPARISONS: &[Descriptor] = &[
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

struct Writer<'a> {
    ir: Builder<'a>,
    random: Rng,
    width: u32,
    word: Type,
    parameters: Vec<Value>,
    /// The integers that are defined here.
    scope: Vec<Value>,
    checks: u32,
}

fn write(seed: u64, width: u32, parameters: usize, body: impl FnOnce(&mut Writer)) -> Module {
    let mut module = Module::new();
    let word = module.int_type(width);
    let void = module.void_type();
    let ir = module.define_function("subject", &vec![word; parameters], void);
    let parameters: Vec<Value> = (0..parameters).map(|index| ir.parameter(index)).collect();
    let mut writer =
        Writer { ir, random: Rng::with_seed(seed), width, word, scope: parameters.clone(), parameters, checks: 0 };
    body(&mut writer);
    writer.store();
    spirv::Return::build(&mut writer.ir);
    module
}

/// `op` on two parameters, which are first checked to lie in these intervals.
pub fn one_op(op: Descriptor, intervals: [[u64; 2]; 2], width: u32) -> Module {
    write(0, width, 2, |writer| {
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

/// The narrower the integers, the more parameters it can afford.
pub fn random(seed: u64, width: u32, shape: Shape) -> Module {
    write(seed, width, 9 / width as usize, |writer| match shape {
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
        self.ir.constant_from_bits(self.word, bits)
    }

    fn operand(&mut self) -> Value {
        if self.random.u8(..5) == 0 {
            let bits = self.skewed(1 << self.width);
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
        self.ir.compute(op, boolean, operands)
    }

    fn apply(&mut self, op: Descriptor, left: Value, right: Value) -> Value {
        if matches!(op.kind, spirv::UDiv::KIND | spirv::UMod::KIND | spirv::SDiv::KIND) {
            let zero = self.constant(0);
            let is_defined = self.test(spirv::INotEqual::DESCRIPTOR, &[right, zero]);
            self.check(is_defined);
        }
        *self.scope.push_mut(self.ir.compute(op, self.word, &[left, right]))
    }

    fn compute(&mut self) -> Value {
        let left = self.operand();
        let mut right = self.operand();
        let value = match self.random.u8(..16) {
            0 | 1 => dialect::Load::build(&mut self.ir, self.word, 0, self.width, left).result(&self.ir),
            2 => {
                let operands = [self.condition(0), left, right];
                self.ir.compute(spirv::Select::DESCRIPTOR, self.word, &operands)
            }
            // A minimum or a maximum, as the library writes it.
            3 => {
                let op = COMPARISONS[self.skewed(COMPARISONS.len())];
                let condition = self.test(op, &[left, right]);
                let arms = if self.random.bool() { [left, right] } else { [right, left] };
                self.ir.compute(spirv::Select::DESCRIPTOR, self.word, &[condition, arms[0], arms[1]])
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
        let unknown = dialect::Load::build(&mut self.ir, self.word, 0, self.width, known).result(&self.ir);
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
        dialect::Store::build(&mut self.ir, 0, self.width, latest, latest);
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
        let [header, merge] = [&[self.word; 2][..], &[self.word]].map(|types| self.ir.create_block(types));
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
