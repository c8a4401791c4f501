//! `usize` and `isize` where they have just 32 bits: in memory, between stages, and as the operands of an op.
//!
//! A value that doesn't fit is a panic. In memory the ends of the 32-bit range stand for `MIN` and `MAX`, which serve
//! as marks and as the first value of a minimum.

use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::dialect::buffers::AtomicOperation;
use crate::lower::code::Operand;
use crate::message::Message;
use crate::register::Register;
use crate::syntax::ScalarType;
use crate::syntax::tree::Operator;
use spirula_ops as spirv;

const TOO_WIDE_TO_STORE: &str =
    "this `usize` or `isize` doesn't fit the 32 bits that memory has for it; use `u64` or `i64`";
const TOO_WIDE_FOR_AN_OP: &str =
    "this `usize` or `isize` doesn't fit the 32 bits that an op has for it; use `u64` or `i64`";

pub fn is_size(ty: ScalarType) -> bool {
    Register::of(ty) == Register::Size
}

/// An end of the range of a size, and the word that stands for it.
struct Mark {
    size: Scalar,
    word: Scalar,
}

fn marks(ty: ScalarType) -> Vec<Mark> {
    let mark = |size: i128, word: i128| Mark {
        size: Scalar::constant(ty, size),
        word: Scalar::constant(ty.in_memory(), word),
    };
    if ty.is_signed() {
        vec![mark(i64::MAX.into(), i32::MAX.into()), mark(i64::MIN.into(), i32::MIN.into())]
    } else {
        vec![mark(u64::MAX.into(), u32::MAX.into())]
    }
}

impl Evaluator {
    /// The size that `word` stands for in memory.
    pub(super) fn loaded_size(&mut self, word: Operand, ty: ScalarType) -> Scalar {
        let word = Scalar { ty: ty.in_memory(), operand: word };
        let mut size = self.code.cast(word, ty);
        for mark in marks(ty) {
            let is_mark = self.code.compare(Operator::Eq, word, mark.word);
            size.operand = self.code.select(is_mark, mark.size.operand, size.operand);
        }
        size
    }

    /// The word that stands for `size` in memory.
    pub(super) fn stored_size(&mut self, size: Scalar) -> Flow<Scalar> {
        let mut word = self.code.cast(size, size.ty.in_memory());
        let mut is_between = Operand::TRUE;
        let mut is_any_mark = Operand::FALSE;
        for (mark, side) in marks(size.ty).into_iter().zip([Operator::Lt, Operator::Gt]) {
            let limit = self.code.cast(mark.word, size.ty);
            let is_inside = self.code.compare(side, size, limit);
            let is_mark = self.code.compare(Operator::Eq, size, mark.size);
            is_between = self.code.select(is_between, is_inside, Operand::FALSE);
            is_any_mark = self.code.select(is_any_mark, Operand::TRUE, is_mark);
            // The low word of `usize::MAX` is its mark already.
            if size.ty.is_signed() {
                word.operand = self.code.select(is_mark, mark.word.operand, word.operand);
            }
        }
        let fits = self.code.select(is_between, Operand::TRUE, is_any_mark);
        self.check(fits, Message::fixed(TOO_WIDE_TO_STORE), &[]).map(|()| word)
    }

    /// `scalar` as an op takes it.
    pub(super) fn op_operand(&mut self, scalar: Scalar) -> Flow<Operand> {
        if !is_size(scalar.ty) {
            return Ok(scalar.operand);
        }
        let word = self.code.cast(scalar, scalar.ty.in_memory());
        let again = self.code.cast(word, scalar.ty);
        let fits = if scalar.ty.is_signed() {
            self.code.compare(Operator::Eq, scalar, again)
        } else {
            self.code.compare(Operator::Le, scalar, Scalar::constant(scalar.ty, u32::MAX.into()))
        };
        self.check(fits, Message::fixed(TOO_WIDE_FOR_AN_OP), &[]).map(|()| word.operand)
    }

    /// The size whose low word is `word` and which a float estimates. It must fit in that word.
    pub(super) fn confirmed_size(&mut self, word: Scalar, estimate: Scalar, ty: ScalarType) -> Flow<Scalar> {
        // A lost bit is worth 2^32, which is far more than the estimate can be off.
        let float = self.code.cast(word, ScalarType::F32);
        let error = self.code.same::<spirv::FSub>(&[estimate.operand, float.operand]);
        let error = Scalar { operand: self.code.same::<spirv::gl::FAbs>(&[error]), ..float };
        // An infinite part of the product times zero gives NaN, and then zero is right.
        let is_lost = self.code.compare(Operator::Gt, error, Scalar::constant(error.ty, 1e9f32.to_bits().into()));
        let fits = self.code.not(is_lost);
        self.check(fits, Message::fixed(TOO_WIDE_FOR_AN_OP), &[]).map(|()| self.code.cast(word, ty))
    }

    /// An atomic op on a `usize`, which `emit` does on the word in memory. `arguments` start with the operation, and
    /// end with a tuple of the operands.
    pub(super) fn on_atomic_size(
        &mut self,
        arguments: &[Value],
        emit: impl FnOnce(&mut Self, &[Value]) -> Flow<Value>,
    ) -> Flow<Value> {
        let [how @ .., Value::Composite(Form::Tuple, operands)] = arguments else { return self.mismatch() };
        let operation = self.scalar(&how[0])?.operand.bits();
        let arithmetic = [
            (AtomicOperation::Add, Operator::Add),
            (AtomicOperation::Subtract, Operator::Sub),
            (AtomicOperation::And, Operator::BitAnd),
            (AtomicOperation::Or, Operator::BitOr),
            (AtomicOperation::Xor, Operator::BitXor),
        ];
        let arithmetic = arithmetic.into_iter().find(|(known, _)| operation == Some(known.word().into()));
        let sizes: Vec<Scalar> = operands.iter().map(|operand| self.scalar(operand)).collect::<Flow<_>>()?;
        // Arithmetic on low words gives the low word, so there only the result has to fit.
        let words = sizes.iter().map(|&size| match arithmetic {
            Some(_) => Ok(self.code.cast(size, ScalarType::U32).into()),
            None => self.stored_size(size).map(Value::from),
        });
        let words = Value::tuple(words.collect::<Flow<Vec<_>>>()?);
        let before = emit(self, &[how, &[words]].concat()).and_then(|before| self.scalar(&before))?;
        let before = self.loaded_size(before.operand, ScalarType::Usize);
        if let Some((_, operator)) = arithmetic {
            let after = self.binary(operator, before, sizes[0])?;
            self.stored_size(after)?;
        }
        Ok(before.into())
    }
}
