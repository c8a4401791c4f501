//! Which scalars one vector op can compute together.
//!
//! The lanes of a pack are distinct values of one block. One may depend on another, since the vector op reads only what
//! the scalar ops read and stands at the last of them.

use spirula_ops::{self as spirv, Decoration};
use spirula_runtime::ir::{Block, Definition, Module, Op, OpKind, Type, Value};

/// Scalars, and the op that gives them all.
pub struct Pack {
    pub form: Form,
    pub lanes: Vec<Value>,
    /// The lanes of each operand.
    pub operands: Vec<Vec<Value>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// The lanes' own op, on vectors. `OpVectorTimesScalar` would be shorter, but need not keep signed zeros and NaN.
    Lanewise,
    /// A sum of products. The operands are two vectors for one lane, or else columns and then their weights.
    Product,
    /// Arguments of a block, with an operand for each edge to it.
    Arguments,
}

/// What the lanes of a pack have in common.
#[derive(PartialEq)]
pub struct Likeness {
    block: Block,
    /// `None` for a block's argument.
    kind: Option<OpKind>,
    /// Those of the result and the operands.
    types: Vec<Type>,
    is_strict: bool,
}

impl Likeness {
    /// `None` if `value` can't be a lane. A narrow number can't, since a target may allow it in memory alone.
    pub fn of(module: &Module, value: Value) -> Option<Self> {
        let op = module.defining_op(value);
        let is_lanewise = |&op: &Op| LANEWISE.contains(&module.kind(op)) && !module.is_global(value);
        let block = match module.definition(value) {
            Definition::Argument(block) => block,
            _ => module.block_of(op.filter(is_lanewise)?)?,
        };
        let operands = op.into_iter().flat_map(|op| module.operand_values(op));
        let types: Vec<Type> = operands.chain([value]).map(|it| module.type_of(it)).collect();
        let fits = types.iter().all(|&ty| module.scalar(ty).is_some_and(|it| matches!(it.width(), 1 | 32 | 64)))
            && module.decorations(value).all(|it| it == Decoration::NoContraction);
        fits.then(|| Self { block, kind: op.map(|op| module.kind(op)), types, is_strict: is_strict(module, value) })
    }

    /// Whether both could be steps of one sum of products.
    pub fn is_beside(&self, other: &Self) -> bool {
        self.block == other.block && self.is_strict == other.is_strict
    }
}

pub fn is_strict(module: &Module, value: Value) -> bool {
    module.decorations(value).any(|it| it == Decoration::NoContraction)
}

/// The operands of the op that gives `value`.
pub fn operands_of(module: &Module, value: Value) -> Vec<Value> {
    module.defining_op(value).into_iter().flat_map(|op| module.operand_values(op)).collect()
}

impl Pack {
    /// The pack of results that are alike.
    pub fn of_results(module: &Module, lanes: Vec<Value>) -> Self {
        let rows: Vec<_> = lanes.iter().map(|&lane| operands_of(module, lane)).collect();
        let operands = (0..rows[0].len()).map(|at| rows.iter().map(|row| row[at]).collect()).collect();
        Self { form: Form::Lanewise, lanes, operands }
    }
}

/// The ops that do to each lane of vectors what they do to scalars.
#[rustfmt::skip]
const LANEWISE: &[OpKind] = {
    use spirv::*;
    &[
        FNegate::KIND, FAdd::KIND, FSub::KIND, FMul::KIND, FDiv::KIND,
        SNegate::KIND, IAdd::KIND, ISub::KIND, IMul::KIND, UDiv::KIND, SDiv::KIND, UMod::KIND,
        Not::KIND, BitwiseAnd::KIND, BitwiseOr::KIND, BitwiseXor::KIND,
        ShiftLeftLogical::KIND, ShiftRightLogical::KIND, ShiftRightArithmetic::KIND,
        ConvertFToU::KIND, ConvertFToS::KIND, ConvertUToF::KIND, ConvertSToF::KIND, FConvert::KIND, Bitcast::KIND,
        LogicalNot::KIND, LogicalAnd::KIND, LogicalOr::KIND, LogicalEqual::KIND, LogicalNotEqual::KIND, Select::KIND,
        IEqual::KIND, INotEqual::KIND, ULessThan::KIND, ULessThanEqual::KIND, SLessThan::KIND, SLessThanEqual::KIND,
        UGreaterThan::KIND, UGreaterThanEqual::KIND, SGreaterThan::KIND, SGreaterThanEqual::KIND,
        FOrdEqual::KIND, FUnordNotEqual::KIND, FOrdLessThan::KIND, FOrdLessThanEqual::KIND,
        FOrdGreaterThan::KIND, FOrdGreaterThanEqual::KIND,
        gl::FAbs::KIND, gl::SAbs::KIND, gl::Floor::KIND, gl::Ceil::KIND, gl::Trunc::KIND, gl::RoundEven::KIND,
        gl::FMin::KIND, gl::FMax::KIND, gl::NMin::KIND, gl::NMax::KIND,
        gl::UMin::KIND, gl::UMax::KIND, gl::SMin::KIND, gl::SMax::KIND,
        gl::Fma::KIND, gl::Sqrt::KIND, gl::InverseSqrt::KIND, gl::Sin::KIND, gl::Cos::KIND, gl::Tan::KIND,
        gl::Pow::KIND, gl::Exp::KIND, gl::Exp2::KIND, gl::Log::KIND, gl::Log2::KIND,
    ]
};
