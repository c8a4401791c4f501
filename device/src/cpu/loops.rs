//! Loops over lanes for the ops that kernels spend their time in. Any other op runs through its own `eval`.
//!
//! A loop also runs for idle lanes, so it must give some answer for every input. Where `eval` has one, it is the same.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use spirula_ops::*;
use spirula_runtime::ir::{OpKind, Scalar};

use super::bytecode::{Loop, Operands, Update};
use super::registers::{Lane, Registers, Word};

/// One op at one signature.
struct Hot {
    kind: OpKind,
    inputs: &'static [Scalar],
    result: Scalar,
    run: Loop,
}

/// The loop for an op, if there is one.
pub(super) fn find(kind: OpKind, inputs: &[Scalar], result: Scalar) -> Option<Loop> {
    if kind == Select::KIND {
        return Some(if result.width() > 32 { select::<u64> } else { select::<u32> });
    }
    let mut all = TABLES.iter().copied().flatten();
    all.find(|hot| hot.kind == kind && hot.inputs == inputs && hot.result == result).map(|hot| hot.run)
}

/// What an atomic op does to a word.
pub(super) fn find_update(kind: OpKind) -> Option<Update> {
    Some(match kind {
        AtomicIAdd::KIND => |word, value, _| word.fetch_add(value, Relaxed),
        AtomicAnd::KIND => |word, value, _| word.fetch_and(value, Relaxed),
        AtomicOr::KIND => |word, value, _| word.fetch_or(value, Relaxed),
        AtomicExchange::KIND => |word, value, _| word.swap(value, Relaxed),
        AtomicCompareExchange::KIND => {
            |word, value, expected| word.compare_exchange(expected, value, Relaxed, Relaxed).unwrap_or_else(|old| old)
        }
        _ => return None,
    })
}

macro_rules! table {
    (@map $a:ident) => { unary };
    (@map $a:ident $b:ident) => { binary };
    ($($op:ty: |$($input:ident: $ty:ty),+| -> $result:ty = $body:expr;)*) => {
        &[$(Hot {
            kind: <$op>::KIND,
            inputs: &[$(<$ty>::TYPE),+],
            result: <$result>::TYPE,
            run: |registers, operands, lanes| {
                table!(@map $($input)+)(registers, operands, lanes, |$($input: $ty),+| -> $result { $body })
            },
        }),*]
    };
}

macro_rules! integers {
    ($U:ty, $S:ty) => {
        table! {
            IAdd: |a: $U, b: $U| -> $U = a.wrapping_add(b);
            ISub: |a: $U, b: $U| -> $U = a.wrapping_sub(b);
            IMul: |a: $U, b: $U| -> $U = a.wrapping_mul(b);
            UDiv: |a: $U, b: $U| -> $U = a.checked_div(b).unwrap_or(!0);
            UMod: |a: $U, b: $U| -> $U = a.checked_rem(b).unwrap_or(!0);
            SDiv: |a: $S, b: $S| -> $S = a.checked_div(b).unwrap_or(!0);
            BitwiseAnd: |a: $U, b: $U| -> $U = a & b;
            BitwiseOr: |a: $U, b: $U| -> $U = a | b;
            BitwiseXor: |a: $U, b: $U| -> $U = a ^ b;
            Not: |a: $U| -> $U = !a;
            ShiftLeftLogical: |a: $U, by: u32| -> $U = a.checked_shl(by).unwrap_or(!0);
            ShiftRightLogical: |a: $U, by: u32| -> $U = a.checked_shr(by).unwrap_or(!0);
            ShiftRightArithmetic: |a: $S, by: u32| -> $S = a.checked_shr(by).unwrap_or(!0);
            IEqual: |a: $U, b: $U| -> bool = a == b;
            INotEqual: |a: $U, b: $U| -> bool = a != b;
            ULessThan: |a: $U, b: $U| -> bool = a < b;
            ULessThanEqual: |a: $U, b: $U| -> bool = a <= b;
            UGreaterThan: |a: $U, b: $U| -> bool = a > b;
            UGreaterThanEqual: |a: $U, b: $U| -> bool = a >= b;
            SLessThan: |a: $S, b: $S| -> bool = a < b;
            SLessThanEqual: |a: $S, b: $S| -> bool = a <= b;
            SGreaterThan: |a: $S, b: $S| -> bool = a > b;
            SGreaterThanEqual: |a: $S, b: $S| -> bool = a >= b;
            gl::UMin: |a: $U, b: $U| -> $U = a.min(b);
            gl::UMax: |a: $U, b: $U| -> $U = a.max(b);
        }
    };
}

macro_rules! floats {
    ($F:ty) => {
        table! {
            FAdd: |a: $F, b: $F| -> $F = a + b;
            FSub: |a: $F, b: $F| -> $F = a - b;
            FMul: |a: $F, b: $F| -> $F = a * b;
            FDiv: |a: $F, b: $F| -> $F = a / b;
            FNegate: |a: $F| -> $F = -a;
            gl::FAbs: |a: $F| -> $F = a.abs();
            gl::Sqrt: |a: $F| -> $F = a.sqrt();
            FOrdEqual: |a: $F, b: $F| -> bool = a == b;
            FUnordNotEqual: |a: $F, b: $F| -> bool = a != b;
            FOrdLessThan: |a: $F, b: $F| -> bool = a < b;
            FOrdLessThanEqual: |a: $F, b: $F| -> bool = a <= b;
            FOrdGreaterThan: |a: $F, b: $F| -> bool = a > b;
            FOrdGreaterThanEqual: |a: $F, b: $F| -> bool = a >= b;
            ConvertUToF: |a: u32| -> $F = a as $F;
            ConvertSToF: |a: i32| -> $F = a as $F;
            ConvertFToU: |a: $F| -> u32 = a as u32;
            ConvertFToS: |a: $F| -> i32 = a as i32;
        }
    };
}

const OTHERS: &[Hot] = table! {
    LogicalAnd: |a: bool, b: bool| -> bool = a & b;
    LogicalOr: |a: bool, b: bool| -> bool = a | b;
    LogicalNot: |a: bool| -> bool = !a;
    UConvert: |a: u8| -> u32 = a.into();
    UConvert: |a: u16| -> u32 = a.into();
    UConvert: |a: u32| -> u64 = a.into();
    UConvert: |a: u32| -> u8 = a as u8;
    UConvert: |a: u32| -> u16 = a as u16;
    UConvert: |a: u64| -> u32 = a as u32;
};

static TABLES: [&[Hot]; 5] = [integers!(u32, i32), floats!(f32), OTHERS, integers!(u64, i64), floats!(f64)];

// These index rather than zip: with the lengths made equal it vectorises as well, and a debug build is much faster.

fn unary<A: Lane, R: Lane>(registers: &mut Registers, operands: &Operands, lanes: &Range<usize>, f: impl Fn(A) -> R) {
    registers.write(operands.result, lanes, |results: &mut [R::Word], registers| {
        let count = results.len();
        let a = &registers.read(operands.inputs[0], lanes)[..count];
        let mut i = 0;
        while i < count {
            results[i] = f(A::from_word(a[i])).to_word();
            i += 1;
        }
    });
}

fn binary<A: Lane, B: Lane, R: Lane>(
    registers: &mut Registers,
    operands: &Operands,
    lanes: &Range<usize>,
    f: impl Fn(A, B) -> R,
) {
    registers.write(operands.result, lanes, |results: &mut [R::Word], registers| {
        let count = results.len();
        let a = &registers.read(operands.inputs[0], lanes)[..count];
        let b = &registers.read(operands.inputs[1], lanes)[..count];
        let mut i = 0;
        while i < count {
            results[i] = f(A::from_word(a[i]), B::from_word(b[i])).to_word();
            i += 1;
        }
    });
}

fn select<W: Word>(registers: &mut Registers, operands: &Operands, lanes: &Range<usize>) {
    registers.write(operands.result, lanes, |results: &mut [W], registers| {
        let count = results.len();
        let condition = &registers.read(operands.inputs[0], lanes)[..count];
        let yes = &registers.read(operands.inputs[1], lanes)[..count];
        let no = &registers.read(operands.inputs[2], lanes)[..count];
        let mut i = 0;
        while i < count {
            results[i] = W::blend(condition[i], yes[i], no[i]);
            i += 1;
        }
    });
}

#[cfg(test)]
mod tests {
    use spirula_runtime::ir::Number;

    use super::super::registers::{RegisterCounts, lane_bits};
    use super::*;

    fn samples(ty: Scalar) -> Vec<Number> {
        let floats = [0.0, -0.0, 1.0, -1.5, 0.1, 3e9, -3e9, 1e-40, f64::INFINITY, f64::NAN];
        match ty {
            Scalar::Float(32) => floats.map(|float| Number::from(float as f32)).into(),
            Scalar::Float(_) => floats.map(Number::from).into(),
            _ => [0, 1, 2, 7, 31, 32, 63, 64, ty.sign_bit() - 1, ty.sign_bit(), 0x9e37_79b9_7f4a_7c15, u64::MAX]
                .map(|bits| Number::new(ty, bits))
                .into(),
        }
    }

    #[test]
    fn every_loop_agrees_with_its_op() {
        let ops = DIALECT.ops();
        for hot in TABLES.iter().copied().flatten() {
            let op = ops.iter().find(|op| op.kind == hot.kind).unwrap();
            let mut counts = RegisterCounts::default();
            let inputs = [0, 1, 2].map(|i| counts.allocate(hot.inputs[i % hot.inputs.len()].width() > 32));
            let operands = Operands { inputs, result: counts.allocate(hot.result.width() > 32) };
            let mut registers = Registers::new(counts, 1).unwrap();
            for a in samples(hot.inputs[0]) {
                for b in samples(hot.inputs[hot.inputs.len() - 1]) {
                    let numbers = &[a, b][..hot.inputs.len()];
                    numbers.iter().zip(inputs).for_each(|(&number, input)| registers.set(input, 0, lane_bits(number)));
                    (hot.run)(&mut registers, &operands, &(0..1));
                    let found = Number::new(hot.result, registers.get(operands.result, 0));
                    let Some(expected) = op.eval.unwrap()(numbers, hot.result) else { continue };
                    let is_nan = |bits| Number::new(hot.result, bits).float().is_some_and(f64::is_nan);
                    assert!(found.bits == expected || is_nan(found.bits) && is_nan(expected), "{op:?} of {numbers:?}");
                }
            }
        }
    }
}
