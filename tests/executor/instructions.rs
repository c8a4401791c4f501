//! The instructions that the executor builds from others give what a driver does. A pass puts each into a kernel.

use std::cell::RefCell;

use spirula::CpuOptions;
use spirula::ir::{Builder, OpDescriptor, OpHandle, Operand, Pass, Scalar, Type, Value};
use spirula::spirv::*;

use super::*;

const LANES: usize = 256;

/// The pass replaces the reversal. Some lanes stay out, so that subgroups have gaps.
#[kernel(workgroup_size = 128)]
fn probe(gaps: bool, words: &mut [u32]) {
    let i = global_id().x as usize;
    if !gaps || !i.is_multiple_of(5) {
        words[i] = words[i].reverse_bits();
    }
}

/// Builds ops on values that are made from an invocation's word, which is below 16.
struct Probe<'a, 'b> {
    ir: &'a mut Builder<'b>,
    word: Value,
}

impl Probe<'_, '_> {
    fn op<O: OpHandle>(&mut self, like: Value, operands: &[Value]) -> Value {
        let ty = self.ir.type_of(like);
        self.ir.compute(O::DESCRIPTOR, ty, operands)
    }

    fn constant(&mut self, word: u32) -> Value {
        self.ir.constant(word)
    }

    fn truth(&mut self) -> Value {
        let boolean = self.ir.bool_type();
        let limit = self.constant(13);
        self.ir.compute(ULessThan::DESCRIPTOR, boolean, &[self.word, limit])
    }

    /// A number from -2 to 2 that is never zero.
    fn float(&mut self, seed: u32) -> Value {
        let factor = self.constant(2 * seed + 1);
        let sixteen = self.constant(16);
        let half = self.ir.constant(7.5f32);
        let quarter = self.ir.constant(0.25f32);
        let mixed = self.op::<IMul>(factor, &[self.word, factor]);
        let mixed = self.op::<UMod>(factor, &[mixed, sixteen]);
        let float = self.op::<ConvertUToF>(half, &[mixed]);
        let centred = self.op::<FSub>(half, &[float, half]);
        self.op::<FMul>(half, &[centred, quarter])
    }

    fn vector(&mut self, components: &[Value]) -> Value {
        let element = self.ir.type_of(components[0]);
        let ty = self.ir.vector_type(element, components.len() as u32);
        self.ir.compute(CompositeConstruct::DESCRIPTOR, ty, components)
    }

    fn floats(&mut self, seed: u32) -> Value {
        let components = [0, 1, 2].map(|i| self.float(3 * seed + i));
        self.vector(&components)
    }

    fn ballot_type(&mut self) -> Type {
        let word = self.ir.int_type(32);
        self.ir.vector_type(word, 4)
    }

    fn across(&mut self, op: &'static OpDescriptor, ty: Type, how: Option<GroupOperation>, rest: &[Value]) -> Value {
        let scope = Operand::Value(self.constant(Scope::Subgroup.word()));
        let how = how.map(|how| Operand::Word(how.word()));
        let operands: Vec<_> = [scope].into_iter().chain(how).chain(rest.iter().copied().map(Operand::Value)).collect();
        let op = self.ir.build(op, &[ty], &operands);
        self.ir.nth_result(op, 0)
    }

    fn ballot(&mut self) -> Value {
        let ty = self.ballot_type();
        let vote = self.truth();
        self.across(GroupNonUniformBallot::DESCRIPTOR, ty, None, &[vote])
    }

    /// A word that depends on all of `value`. A float counts in 64ths, so that its last bits don't matter.
    fn digest(&mut self, value: Value) -> Value {
        let ty = self.ir.type_of(value);
        let [zero, one, three] = [0, 1, 3].map(|word| self.constant(word));
        match self.ir.scalar(ty) {
            Some(Scalar::Bool) => self.op::<Select>(one, &[value, one, zero]),
            Some(Scalar::Int(_)) => value,
            Some(Scalar::Float(_)) => {
                let [low, high, scale, bias] = [-1e4f32, 1e4, 64.0, 0.3141].map(|float| self.ir.constant(float));
                let value = self.op::<gl::FClamp>(value, &[value, low, high]);
                let scaled = self.op::<gl::Fma>(value, &[value, scale, bias]);
                self.op::<ConvertFToS>(one, &[scaled])
            }
            None => (0..self.ir.member_count(ty).unwrap() as u32).fold(zero, |digest, index| {
                let member = self.ir.member_type(ty, index).unwrap();
                let member = CompositeExtract::build(self.ir, member, value, &[index]).result(self.ir);
                let terms = [self.op::<IMul>(one, &[digest, three]), self.digest(member)];
                self.op::<IAdd>(one, &terms)
            }),
        }
    }
}

type Build = Box<dyn Fn(&mut Probe) -> Value>;

thread_local!(static BUILD: RefCell<Option<Build>> = const { RefCell::new(None) });

const SUBSTITUTE: Pass = Pass::new("substitute", |module| {
    module.rewrite(|ir, op: BitReverse| {
        let probe = &mut Probe { word: op.operand(ir), ir };
        let value = BUILD.with_borrow(|build| build.as_ref().unwrap()(probe));
        Some(probe.digest(value))
    })
});

struct Judge {
    devices: [Device; 2],
    /// Whether some lanes stay out.
    gaps: bool,
}

impl Judge {
    fn new(gaps: bool) -> Self {
        let driver = Device::vulkan().unwrap();
        let options = CpuOptions::default().subgroup_size(driver.target().limits().subgroup_size.unwrap());
        Self { devices: [Device::cpu_with(options).unwrap(), driver], gaps }
    }

    fn agrees(&self, what: impl std::fmt::Debug, build: impl Fn(&mut Probe) -> Value + 'static) {
        BUILD.set(Some(Box::new(build)));
        let words: Vec<u32> = (0..LANES as u32).map(|i| i.wrapping_mul(0x9e37_79b9) >> 28).collect();
        let [ours, theirs] = self.devices.each_ref().map(|device| {
            let mut words = device.upload(&words).unwrap();
            let device = device.with_pass(SUBSTITUTE);
            let outcome = probe::launch(&device, LANES, self.gaps, &mut words).and_then(|()| words.to_vec());
            outcome.unwrap_or_else(|error| panic!("{what:?} on {device:?}: {error}"))
        });
        assert_eq!(ours, theirs, "{what:?}");
    }
}

macro_rules! descriptors {
    ($($op:ty),*) => { [$(<$op>::DESCRIPTOR),*] };
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn on_floats_and_vectors() {
    let judge = Judge::new(true);
    let same = descriptors![gl::FSign, gl::Fract, gl::Radians, gl::Degrees, gl::Asinh, gl::Normalize, QuantizeToF16];
    let pairs = descriptors![gl::Step, gl::Cross, gl::Reflect];
    let triples = descriptors![gl::FMix, gl::FaceForward];
    for op in same.into_iter().chain(pairs).chain(triples) {
        judge.agrees(op.name, move |probe| {
            let operands: Vec<_> = (0..op.arguments.len() as u32).map(|seed| probe.floats(seed)).collect();
            let ty = probe.ir.type_of(operands[0]);
            probe.ir.compute(op, ty, &operands)
        });
    }
    for op in descriptors![Dot, gl::Length, gl::Distance] {
        judge.agrees(op.name, move |probe| {
            let operands: Vec<_> = (0..op.arguments.len() as u32).map(|seed| probe.floats(seed)).collect();
            let ty = probe.ir.float_type(32);
            probe.ir.compute(op, ty, &operands)
        });
    }
    judge.agrees("refract", |probe| {
        let operands = [probe.floats(0), probe.floats(1), probe.float(6)];
        probe.op::<gl::Refract>(operands[0], &operands)
    });
    judge.agrees("smoothstep", |probe| {
        let operands = [probe.ir.constant(-1f32), probe.ir.constant(1.5f32), probe.float(0)];
        probe.op::<gl::SmoothStep>(operands[0], &operands)
    });
    judge.agrees("a component that is chosen at run time", |probe| {
        let vector = probe.floats(0);
        let new = probe.float(5);
        let [one, three] = [1, 3].map(|word| probe.constant(word));
        let to = probe.op::<UMod>(one, &[probe.word, three]);
        let from = probe.op::<BitwiseAnd>(one, &[probe.word, one]);
        let vector = probe.op::<VectorInsertDynamic>(vector, &[vector, new, to]);
        probe.op::<VectorExtractDynamic>(new, &[vector, from])
    });
    judge.agrees("halves", |probe| {
        let pair = [probe.float(0), probe.float(1)];
        let pair = probe.vector(&pair);
        let packed = probe.op::<gl::PackHalf2x16>(probe.word, &[pair]);
        let unpacked = probe.op::<gl::UnpackHalf2x16>(pair, &[packed]);
        let digests = [packed, probe.digest(unpacked)];
        probe.vector(&digests)
    });
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn on_bits() {
    let judge = Judge::new(true);
    let scrambled = |probe: &mut Probe, factor| {
        let factor = probe.constant(factor);
        probe.op::<IMul>(factor, &[probe.word, factor])
    };
    for op in descriptors![IAddCarry, ISubBorrow, UMulExtended, SMulExtended] {
        judge.agrees(op.name, move |probe| {
            let operands = [0x9e37_79b9, 0x7f4a_7c15].map(|it| scrambled(probe, it));
            let word = probe.ir.int_type(32);
            let pair = probe.ir.intern(types::Struct { members: vec![word; 2] });
            probe.ir.compute(op, pair, &operands)
        });
    }
    for op in descriptors![BitFieldInsert, BitFieldUExtract, BitFieldSExtract, gl::FindSMsb, gl::SSign] {
        judge.agrees(op.name, move |probe| {
            let [base, insert] = [0x9e37_79b9, 0x7f4a_7c15].map(|it| scrambled(probe, it));
            let word = probe.word;
            let count = probe.constant(9);
            let ty = probe.ir.int_type(32);
            let operands: &[_] = match op.arguments.len() {
                1 => &[base],
                3 => &[base, word, count],
                _ => &[base, insert, word, count],
            };
            probe.ir.compute(op, ty, operands)
        });
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn reductions_and_scans() {
    use GroupOperation::*;
    let judge = Judge::new(true);
    let integers = descriptors![
        GroupNonUniformIAdd,
        GroupNonUniformIMul,
        GroupNonUniformSMin,
        GroupNonUniformUMin,
        GroupNonUniformSMax,
        GroupNonUniformUMax,
        GroupNonUniformBitwiseAnd,
        GroupNonUniformBitwiseOr,
        GroupNonUniformBitwiseXor
    ];
    let floats = descriptors![GroupNonUniformFAdd, GroupNonUniformFMul, GroupNonUniformFMin, GroupNonUniformFMax];
    let truths = descriptors![GroupNonUniformLogicalAnd, GroupNonUniformLogicalOr, GroupNonUniformLogicalXor];
    type Input = fn(&mut Probe) -> Value;
    let inputs: [(&[_], Input); _] = [
        (&integers, |probe| {
            let five = probe.constant(5);
            probe.op::<ISub>(five, &[probe.word, five])
        }),
        (&floats, |probe| probe.float(0)),
        (&truths, |probe| probe.truth()),
    ];
    for (op, input) in inputs.into_iter().flat_map(|(ops, input)| ops.iter().map(move |&op| (op, input))) {
        for how in [Reduce, InclusiveScan, ExclusiveScan, ClusteredReduce] {
            judge.agrees((op.name, how), move |probe| {
                let operands = [input(probe), probe.constant(4)];
                let ty = probe.ir.type_of(operands[0]);
                probe.across(op, ty, Some(how), &operands[..if how == ClusteredReduce { 2 } else { 1 }])
            });
        }
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn votes_and_ballots() {
    let judge = Judge::new(true);
    judge.agrees("ballot", |probe| probe.ballot());
    let votes = descriptors![GroupNonUniformElect, GroupNonUniformAll, GroupNonUniformAny, GroupNonUniformAllEqual];
    for op in votes.into_iter().chain([GroupNonUniformBroadcastFirst::DESCRIPTOR]) {
        judge.agrees(op.name, move |probe| {
            let ty = probe.ir.bool_type();
            let vote = probe.truth();
            probe.across(op, ty, None, &[vote][..op.arguments.len() - 1])
        });
    }
    for op in descriptors![GroupNonUniformInverseBallot, GroupNonUniformBallotBitExtract] {
        judge.agrees(op.name, move |probe| {
            let ty = probe.ir.bool_type();
            let operands = [probe.ballot(), probe.constant(2)];
            probe.across(op, ty, None, &operands[..op.arguments.len() - 1])
        });
    }
    let counts = [GroupOperation::Reduce, GroupOperation::InclusiveScan, GroupOperation::ExclusiveScan]
        .map(|how| (GroupNonUniformBallotBitCount::DESCRIPTOR, Some(how)));
    let searches = descriptors![GroupNonUniformBallotFindLSB, GroupNonUniformBallotFindMSB].map(|op| (op, None));
    for (op, how) in counts.into_iter().chain(searches) {
        judge.agrees((op.name, how), move |probe| {
            let ty = probe.ir.int_type(32);
            let ballot = probe.ballot();
            probe.across(op, ty, how, &[ballot])
        });
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn shuffles() {
    let judge = Judge::new(false);
    let shuffles = descriptors![
        GroupNonUniformBroadcast,
        GroupNonUniformShuffle,
        GroupNonUniformShuffleXor,
        GroupNonUniformQuadBroadcast,
        GroupNonUniformQuadSwap,
        GroupNonUniformRotateKHR
    ];
    for (op, by) in shuffles.into_iter().flat_map(|op| [(op, 1), (op, 2)]) {
        judge.agrees((op.name, by), move |probe| {
            let operands = [probe.floats(0), probe.constant(by)];
            let ty = probe.ir.type_of(operands[0]);
            probe.across(op, ty, None, &operands)
        });
    }
}
