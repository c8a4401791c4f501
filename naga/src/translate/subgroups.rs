//! Operations among a subgroup, of which other languages have fewer, and none on booleans.

use naga::CollectiveOperation::{self, ExclusiveScan, InclusiveScan, Reduce};
use naga::ScalarKind::{self, Sint, Uint};
use naga::SubgroupOperation::{self as Operation, Add, Max, Min, Mul};
use naga::{
    BallotFindBitOrder, BinaryOperator, Direction, Expression, GatherMode, RelationalFunction, Scalar, Statement,
};
use spirula_ops::{self as spirv, GroupOperation};
use spirula_runtime::ir::{Op, OpKind};

use super::body::Body;
use super::types::Numeric;
use super::{Expr, Outcome, refuse};

/// WGSL refuses a constant lane beyond the largest subgroup.
const MOST_LANES: u32 = 128;

fn operation(kind: OpKind) -> Option<(Operation, ScalarKind)> {
    Some(match kind {
        spirv::GroupNonUniformIAdd::KIND | spirv::GroupNonUniformFAdd::KIND => (Add, Uint),
        spirv::GroupNonUniformIMul::KIND | spirv::GroupNonUniformFMul::KIND => (Mul, Uint),
        spirv::GroupNonUniformUMin::KIND | spirv::GroupNonUniformFMin::KIND => (Min, Uint),
        spirv::GroupNonUniformUMax::KIND | spirv::GroupNonUniformFMax::KIND => (Max, Uint),
        spirv::GroupNonUniformSMin::KIND => (Min, Sint),
        spirv::GroupNonUniformSMax::KIND => (Max, Sint),
        spirv::GroupNonUniformBitwiseAnd::KIND | spirv::GroupNonUniformLogicalAnd::KIND => (Operation::And, Uint),
        spirv::GroupNonUniformBitwiseOr::KIND | spirv::GroupNonUniformLogicalOr::KIND => (Operation::Or, Uint),
        spirv::GroupNonUniformBitwiseXor::KIND | spirv::GroupNonUniformLogicalXor::KIND => (Operation::Xor, Uint),
        _ => return None,
    })
}

impl Body<'_, '_> {
    pub(super) fn subgroup(&mut self, op: Op) -> Outcome<Option<Expr>> {
        let ir = self.ir;
        let kind = ir.kind(op);
        if !ir.descriptor(op).name.starts_with("spirv.GroupNonUniform") {
            return Ok(None);
        }
        // The scope comes first.
        let values = self.operands(op)?;
        let Some(&argument) = values.get(1) else {
            // The first active invocation is the one with none before it.
            let one = self.word(1);
            let before = self.collect(Add, ExclusiveScan, one);
            return Ok(Some(self.with_bits(BinaryOperator::Equal, before, 0)));
        };
        if let Some((operation, sign)) = operation(kind) {
            let collective = match (ir.argument::<GroupOperation>(op, 1), operation) {
                (GroupOperation::Reduce, _) => Reduce,
                (GroupOperation::InclusiveScan, Add | Mul) => InclusiveScan,
                (GroupOperation::ExclusiveScan, Add | Mul) => ExclusiveScan,
                (GroupOperation::InclusiveScan | GroupOperation::ExclusiveScan, _) => {
                    return refuse("it scans only sums and products");
                }
                _ => return refuse("it combines only the whole subgroup"),
            };
            let argument = self.with_sign(argument, sign);
            return Ok(Some(self.on_numbers(argument, |this, it| this.collect(operation, collective, it))));
        }
        let mut lane = |limit| {
            let lane = self.as_word(values[values.len() - 1]);
            self.unchecked(lane, limit)
        };
        let mode = match kind {
            spirv::GroupNonUniformAll::KIND => return Ok(Some(self.collect(Operation::All, Reduce, argument))),
            spirv::GroupNonUniformAny::KIND => return Ok(Some(self.collect(Operation::Any, Reduce, argument))),
            spirv::GroupNonUniformAllEqual::KIND => return Ok(Some(self.all_equal(argument))),
            spirv::GroupNonUniformBallot::KIND => {
                let result = self.append(Expression::SubgroupBallotResult);
                self.push(Statement::SubgroupBallot { result, predicate: Some(argument) });
                return Ok(Some(result));
            }
            spirv::GroupNonUniformBallotFindLSB::KIND => {
                return Ok(Some(self.find_bit(BallotFindBitOrder::Lsb, argument)));
            }
            spirv::GroupNonUniformBallotFindMSB::KIND => {
                return Ok(Some(self.find_bit(BallotFindBitOrder::Msb, argument)));
            }
            spirv::GroupNonUniformBroadcastFirst::KIND => GatherMode::BroadcastFirst,
            // WGSL broadcasts only from a constant lane.
            spirv::GroupNonUniformBroadcast::KIND | spirv::GroupNonUniformShuffle::KIND => {
                GatherMode::Shuffle(lane(MOST_LANES))
            }
            spirv::GroupNonUniformShuffleXor::KIND => GatherMode::ShuffleXor(lane(MOST_LANES)),
            spirv::GroupNonUniformShuffleUp::KIND => GatherMode::ShuffleUp(lane(MOST_LANES)),
            spirv::GroupNonUniformShuffleDown::KIND => GatherMode::ShuffleDown(lane(MOST_LANES)),
            spirv::GroupNonUniformQuadBroadcast::KIND => GatherMode::QuadBroadcast(lane(4)),
            spirv::GroupNonUniformQuadSwap::KIND => GatherMode::QuadSwap(match self.known(values[2]) {
                Some(0) => Direction::X,
                Some(1) => Direction::Y,
                _ => Direction::Diagonal,
            }),
            _ => return Ok(None),
        };
        Ok(Some(self.gather(mode, argument)))
    }

    fn subgroup_result(&mut self, like: Expr) -> Expr {
        let ty = self.type_of(like);
        self.append(Expression::SubgroupOperationResult { ty })
    }

    fn collect(&mut self, op: Operation, collective_op: CollectiveOperation, argument: Expr) -> Expr {
        let result = self.subgroup_result(argument);
        self.push(Statement::SubgroupCollectiveOperation { op, collective_op, argument, result });
        result
    }

    fn gather(&mut self, mode: GatherMode, value: Expr) -> Expr {
        self.on_numbers(value, |this, argument| {
            let result = this.subgroup_result(argument);
            this.push(Statement::SubgroupGather { mode, argument, result });
            result
        })
    }

    fn all_equal(&mut self, value: Expr) -> Expr {
        let first = self.gather(GatherMode::BroadcastFirst, value);
        let mut is_same = self.binary(BinaryOperator::Equal, value, first);
        if self.numeric(is_same).size.is_some() {
            is_same = self.emit(Expression::Relational { fun: RelationalFunction::All, argument: is_same });
        }
        self.collect(Operation::All, Reduce, is_same)
    }

    fn find_bit(&mut self, order: BallotFindBitOrder, argument: Expr) -> Expr {
        let word = self.word(0);
        let result = self.subgroup_result(word);
        self.push(Statement::SubgroupBallotFindBit { order, argument, result });
        result
    }

    /// Applies `operation`, to ones and zeros if `value` is boolean.
    fn on_numbers(&mut self, value: Expr, operation: impl FnOnce(&mut Self, Expr) -> Expr) -> Expr {
        let like = self.numeric(value);
        if like.scalar != Scalar::BOOL {
            return operation(self, value);
        }
        let [zero, one] = [0, 1].map(|bits| self.splat(Numeric { scalar: Scalar::U32, ..like }, bits));
        let number = self.select(value, one, zero);
        let result = operation(self, number);
        self.with_bits(BinaryOperator::NotEqual, result, 0)
    }
}
