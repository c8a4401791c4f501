//! Subgroup ops, each built from scans, shuffles and arithmetic on the lane's number.

use spirula_ops::*;
use spirula_runtime::ir::{EvalFn, Number, Op, OpDescriptor, OpHandle, OpKind, Scalar};

use super::arithmetic::{F16, F32, float};
use super::{Outcome, Translator, U32, Unsupported};
use crate::bytecode::{Id, Instruction, Reach, Scan, Typed};

/// The op that a reduction combines values with, and the value that changes nothing.
fn combiner(kind: OpKind, ty: Scalar) -> Option<(&'static OpDescriptor, u64)> {
    Some(match kind {
        GroupNonUniformIAdd::KIND => (IAdd::DESCRIPTOR, 0),
        GroupNonUniformIMul::KIND => (IMul::DESCRIPTOR, 1),
        GroupNonUniformFAdd::KIND => (FAdd::DESCRIPTOR, 0),
        GroupNonUniformFMul::KIND => (FMul::DESCRIPTOR, float(ty, 1.0).bits),
        GroupNonUniformSMin::KIND => (gl::SMin::DESCRIPTOR, !ty.sign_bit()),
        GroupNonUniformUMin::KIND => (gl::UMin::DESCRIPTOR, !0),
        GroupNonUniformFMin::KIND => (gl::NMin::DESCRIPTOR, float(ty, f64::INFINITY).bits),
        GroupNonUniformSMax::KIND => (gl::SMax::DESCRIPTOR, ty.sign_bit()),
        GroupNonUniformUMax::KIND => (gl::UMax::DESCRIPTOR, 0),
        GroupNonUniformFMax::KIND => (gl::NMax::DESCRIPTOR, float(ty, f64::NEG_INFINITY).bits),
        GroupNonUniformBitwiseAnd::KIND | GroupNonUniformLogicalAnd::KIND => (BitwiseAnd::DESCRIPTOR, !0),
        GroupNonUniformBitwiseOr::KIND | GroupNonUniformLogicalOr::KIND => (BitwiseOr::DESCRIPTOR, 0),
        GroupNonUniformBitwiseXor::KIND | GroupNonUniformLogicalXor::KIND => (BitwiseXor::DESCRIPTOR, 0),
        _ => return None,
    })
}

/// The bits of the lanes before `lane`.
fn below(lane: u64) -> u128 {
    if lane < 128 { (1 << lane) - 1 } else { !0 }
}

/// The bits of a ballot, whose words come first in `inputs`, for the lanes before the fifth input.
fn votes_below(inputs: &[Number]) -> u128 {
    inputs[..4].iter().rev().fold(0, |votes, word| votes << 32 | u128::from(word.bits)) & below(inputs[4].bits)
}

impl Translator<'_> {
    /// The result of `op` if it is a subgroup's. Its first operand is the scope, which Vulkan fixes.
    pub(super) fn subgroup_op(
        &mut self,
        op: Op,
        operands: &[Vec<Typed>],
        types: &[Scalar],
    ) -> Outcome<Option<Vec<Typed>>> {
        let module = self.module;
        let size = self.program.subgroup_size;
        let operands: Vec<_> = operands.iter().skip(1).map(Vec::as_slice).collect();
        let scalar = match (module.kind(op), &operands[..]) {
            (GroupNonUniformElect::KIND, _) => {
                let lane = self.id(Id::SubgroupLane);
                let first = self.first_lane()?;
                self.compare::<IEqual>(lane, first)?
            }
            (GroupNonUniformAll::KIND, [[vote]]) => self.reduce::<LogicalAnd>(*vote)?,
            (GroupNonUniformAny::KIND, [[vote]]) => self.reduce::<LogicalOr>(*vote)?,
            (GroupNonUniformAllEqual::KIND, [value]) => self.all_equal(value)?,
            (GroupNonUniformBallot::KIND, [[vote]]) => return self.ballot(*vote).map(Some),
            (GroupNonUniformInverseBallot::KIND | GroupNonUniformBallotBitExtract::KIND, [ballot, rest @ ..]) => {
                let lane = rest.first().map_or_else(|| self.id(Id::SubgroupLane), |index| index[0]);
                let bit: EvalFn = |x, _| Some(x[..4].get(x[4].bits as usize / 32)?.bits >> (x[4].bits % 32));
                self.evaluate(bit, &[*ballot, &[lane]].concat(), Scalar::Bool)
            }
            (GroupNonUniformBallotBitCount::KIND, [ballot]) => {
                let lane = self.id(Id::SubgroupLane);
                let end = match module.argument::<GroupOperation>(op, 1) {
                    GroupOperation::InclusiveScan => self.with_constant::<IAdd>(lane, 1)?,
                    GroupOperation::ExclusiveScan => lane,
                    _ => self.constant(size),
                };
                self.evaluate(|x, _| Some(votes_below(x).count_ones().into()), &[*ballot, &[end]].concat(), types[0])
            }
            (kind @ (GroupNonUniformBallotFindLSB::KIND | GroupNonUniformBallotFindMSB::KIND), [ballot]) => {
                let find: EvalFn = match kind {
                    GroupNonUniformBallotFindMSB::KIND => |x, _| votes_below(x).checked_ilog2().map(u64::from),
                    _ => |x, _| Some(votes_below(x).trailing_zeros().into()).filter(|&lane| lane < 128),
                };
                let end = self.constant(size);
                self.evaluate(find, &[*ballot, &[end]].concat(), types[0])
            }
            (kind, [value, ..]) if combiner(kind, F32).is_some() => {
                return value.iter().map(|&value| self.reduction(op, value)).collect::<Outcome<_>>().map(Some);
            }
            (_, [value, rest @ ..]) => {
                let source = self.source_lane(op, rest)?;
                return Ok(source.map(|source| self.shuffle(value, source)));
            }
            _ => return Ok(None),
        };
        Ok(Some(vec![scalar]))
    }

    /// The lane that `op` reads if it is a shuffle or a broadcast, given the operands after its value.
    fn source_lane(&mut self, op: Op, operands: &[&[Typed]]) -> Outcome<Option<Typed>> {
        let source: EvalFn = match self.module.kind(op) {
            GroupNonUniformBroadcastFirst::KIND => return self.first_lane().map(Some),
            GroupNonUniformBroadcast::KIND | GroupNonUniformShuffle::KIND => {
                return self.resize(operands[0][0], U32).map(Some);
            }
            GroupNonUniformShuffleXor::KIND => |x, _| Some(x[0].bits ^ x[1].bits),
            GroupNonUniformShuffleUp::KIND => |x, _| x[0].bits.checked_sub(x[1].bits),
            GroupNonUniformShuffleDown::KIND => |x, _| x[0].bits.checked_add(x[1].bits).filter(|&lane| lane < 128),
            GroupNonUniformQuadBroadcast::KIND => |x, _| (x[1].bits < 4).then_some(x[0].bits & !3 | x[1].bits),
            GroupNonUniformQuadSwap::KIND => |x, _| (x[1].bits < 3).then(|| x[0].bits ^ (x[1].bits + 1)),
            GroupNonUniformRotateKHR::KIND => |x, _| {
                let within = x[2].bits.checked_sub(1)?;
                Some(x[0].bits & !within | x[0].bits.wrapping_add(x[1].bits) & within)
            },
            _ => return Ok(None),
        };
        let lane = self.id(Id::SubgroupLane);
        let size = self.constant(self.program.subgroup_size);
        let cluster = operands.get(1).map_or(size, |cluster| cluster[0]);
        Ok(Some(self.evaluate(source, &[lane, operands[0][0], cluster], U32)))
    }

    fn shuffle(&mut self, value: &[Typed], source: Typed) -> Vec<Typed> {
        let component = |&value: &Typed| {
            let result = self.register(value.ty);
            self.instructions.push(Instruction::Shuffle { result: result.register, value, source: source.register });
            result
        };
        value.iter().map(component).collect()
    }

    /// One component of the reduction or scan `op`.
    fn reduction(&mut self, op: Op, value: Typed) -> Outcome<Typed> {
        if value.ty == F16 {
            let wide = self.apply(FConvert::DESCRIPTOR, &[value], F32)?;
            let total = self.reduction(op, wide)?;
            return self.apply(FConvert::DESCRIPTOR, &[total], F16);
        }
        let module = self.module;
        let size = self.program.subgroup_size;
        let unfit = || Unsupported::op(module.descriptor(op));
        let (combiner, identity) = combiner(module.kind(op), value.ty).ok_or_else(unfit)?;
        let reach = match module.argument::<GroupOperation>(op, 1) {
            GroupOperation::Reduce => Reach::Cluster(size),
            GroupOperation::InclusiveScan => Reach::Inclusive,
            GroupOperation::ExclusiveScan => Reach::Exclusive { identity },
            GroupOperation::ClusteredReduce => {
                match self.setting(module.operand_values(op).nth(2).ok_or_else(unfit)?)? {
                    cluster if cluster.is_power_of_two() && cluster <= size => Reach::Cluster(cluster),
                    cluster => return Err(Unsupported(format!("clusters of {cluster} in its subgroups of {size}"))),
                }
            }
            _ => return Err(unfit()),
        };
        self.scan(combiner, value, reach)
    }

    fn scan(&mut self, combiner: &OpDescriptor, value: Typed, reach: Reach) -> Outcome<Typed> {
        let result = self.register(value.ty);
        let combine = combiner.eval.ok_or_else(|| Unsupported::op(combiner))?;
        self.instructions.push(Instruction::Scan(Scan { result: result.register, value, combine, reach }));
        Ok(result)
    }

    fn reduce<O: OpHandle>(&mut self, value: Typed) -> Outcome<Typed> {
        self.scan(O::DESCRIPTOR, value, Reach::Cluster(self.program.subgroup_size))
    }

    fn first_lane(&mut self) -> Outcome<Typed> {
        let lane = self.id(Id::SubgroupLane);
        self.reduce::<gl::UMin>(lane)
    }

    fn all_equal(&mut self, value: &[Typed]) -> Outcome<Typed> {
        let first = self.first_lane()?;
        let pairs = self.shuffle(value, first).into_iter().zip(value);
        let compare = |(first, &own): (Typed, &Typed)| match own.ty {
            Scalar::Bool => self.compare::<LogicalEqual>(first, own),
            Scalar::Int(_) => self.compare::<IEqual>(first, own),
            Scalar::Float(_) => self.compare::<FOrdEqual>(first, own),
        };
        let equal = pairs.map(compare).collect::<Outcome<Vec<_>>>()?;
        let equal = self.fold::<LogicalAnd>(&equal)?;
        self.reduce::<LogicalAnd>(equal)
    }

    fn ballot(&mut self, vote: Typed) -> Outcome<Vec<Typed>> {
        let word = |word| {
            let none = self.constant(0u32);
            if 32 * word >= self.program.subgroup_size {
                return Ok(none);
            }
            let own = self.subgroup_mask(BuiltIn::SubgroupEqMask, word)?;
            let bit = self.same::<Select>(&[vote, own, none])?;
            self.reduce::<BitwiseOr>(bit)
        };
        (0..4).map(word).collect()
    }

    /// One word of a built-in that is a set of lanes.
    pub(super) fn subgroup_mask(&mut self, built_in: BuiltIn, word: u32) -> Outcome<Typed> {
        let lane = self.id(Id::SubgroupLane);
        let [zero, size] = [0, self.program.subgroup_size].map(|n| self.constant(n));
        let next = self.with_constant::<IAdd>(lane, 1)?;
        let (start, end) = match (built_in, word) {
            (BuiltIn::SubgroupEqMask, 0..4) => (lane, next),
            (BuiltIn::SubgroupGeMask, 0..4) => (lane, size),
            (BuiltIn::SubgroupGtMask, 0..4) => (next, size),
            (BuiltIn::SubgroupLeMask, 0..4) => (zero, next),
            (BuiltIn::SubgroupLtMask, 0..4) => (zero, lane),
            _ => return Err(Unsupported(format!("built-in `{built_in:?}`"))),
        };
        let inputs = [start, end, self.constant(32 * word)];
        Ok(self.evaluate(|x, _| Some(((below(x[1].bits) & !below(x[0].bits)) >> x[2].bits) as u64), &inputs, U32))
    }
}
