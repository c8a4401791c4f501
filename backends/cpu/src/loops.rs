//! Loops over lanes for the ops that kernels spend their time in. Any other op runs through its own `eval`.
//!
//! A loop also runs for idle lanes, so it must give some answer for every input. Where `eval` has one, it is the same.

use std::ops::Range;

use spirula_ops::*;
use spirula_runtime::ir::{OpKind, Scalar};

use crate::bytecode::{Loop, Operands};
use crate::registers::{Affine, Lane, Registers, Shape, Word};

/// One op at one signature.
struct Hot {
    kind: OpKind,
    inputs: &'static [Scalar],
    result: Scalar,
    run: Loop,
}

/// The loop for an op, if there is one.
pub(crate) fn find(kind: OpKind, inputs: &[Scalar], result: Scalar) -> Option<Loop> {
    if kind == Select::KIND {
        return Some(if result.width() > 32 { select::<u64> } else { select::<u32> });
    }
    let mut all = TABLES.iter().copied().flatten();
    all.find(|hot| hot.kind == kind && hot.inputs == inputs && hot.result == result).map(|hot| hot.run)
}

/// The loop for `a * b + c`, which rounds twice, as the two ops that it stands for do.
pub(crate) fn product_sum(registers: &mut Registers, operands: &Operands, lanes: &Range<usize>) {
    let &Operands { result, inputs } = operands;
    let f = |a, b, c| f32::from_bits(a) * f32::from_bits(b) + f32::from_bits(c);
    if let [Shape::Same(a), Shape::Same(b), Shape::Same(c)] = inputs.map(|input| registers.shape(input)) {
        return registers.set_shape(result, Shape::Same(f(a, b, c).to_bits()));
    }
    registers.spread::<u32>(inputs[0]);
    ternary(registers, operands, lanes, |a, b, c| f(a, b, c).to_bits());
}

macro_rules! table {
    (@map $a:ident) => { unary };
    (@map $a:ident $b:ident) => { binary };
    (@map $a:ident $b:ident $map:ident) => { $map };
    ($($op:ty $(as $map:ident)?: |$($input:ident: $ty:ty),+| -> $result:ty = $body:expr;)*) => {
        &[$(Hot {
            kind: <$op>::KIND,
            inputs: &[$(<$ty>::TYPE),+],
            result: <$result>::TYPE,
            run: |registers, operands, lanes| {
                table!(@map $($input)+ $($map)?)(registers, operands, lanes, |$($input: $ty),+| -> $result { $body })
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
            gl::SMin: |a: $S, b: $S| -> $S = a.min(b);
            gl::SMax: |a: $S, b: $S| -> $S = a.max(b);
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
            gl::Floor: |a: $F| -> $F = a.floor();
            gl::Ceil: |a: $F| -> $F = a.ceil();
            gl::Trunc: |a: $F| -> $F = a.trunc();
            gl::RoundEven: |a: $F| -> $F = a.round_ties_even();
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
    LogicalEqual: |a: bool, b: bool| -> bool = a == b;
    LogicalNotEqual: |a: bool, b: bool| -> bool = a != b;
    LogicalNot: |a: bool| -> bool = !a;
    UConvert: |a: u8| -> u32 = a.into();
    UConvert: |a: u16| -> u32 = a.into();
    UConvert: |a: u32| -> u64 = a.into();
    UConvert: |a: u32| -> u8 = a as u8;
    UConvert: |a: u32| -> u16 = a as u16;
    UConvert: |a: u64| -> u32 = a as u32;
};

/// The ops that turn ids into an index and check it. They come first, and so hide their plainer twins.
const INDEXING: &[Hot] = table! {
    IAdd as additive: |a: u32, b: u32| -> u32 = a.wrapping_add(b);
    ISub as additive: |a: u32, b: u32| -> u32 = a.wrapping_sub(b);
    IMul as product: |a: u32, b: u32| -> u32 = a.wrapping_mul(b);
    ShiftLeftLogical as scaled: |a: u32, by: u32| -> u32 = a.checked_shl(by).unwrap_or(0);
    gl::UMin as least: |a: u32, b: u32| -> u32 = a.min(b);
    ULessThan as ordered: |a: u32, b: u32| -> bool = a < b;
    ULessThanEqual as ordered: |a: u32, b: u32| -> bool = a <= b;
    UGreaterThan as ordered: |a: u32, b: u32| -> bool = a > b;
    UGreaterThanEqual as ordered: |a: u32, b: u32| -> bool = a >= b;
};

static TABLES: [&[Hot]; 6] = [INDEXING, integers!(u32, i32), floats!(f32), OTHERS, integers!(u64, i64), floats!(f64)];

// These index rather than zip: with the lengths made equal it vectorises as well, and a debug build is much faster.

fn unary<A: Lane, R: Lane>(registers: &mut Registers, operands: &Operands, lanes: &Range<usize>, f: impl Fn(A) -> R) {
    let &Operands { result, inputs: [a, ..] } = operands;
    if let Shape::Same(a) = registers.shape(a) {
        return registers.set_shape(result, Shape::Same(f(A::from_word(a)).to_word()));
    }
    registers.spread::<A::Word>(a);
    registers.write(
        result,
        lanes,
        #[inline(always)]
        |results: &mut [R::Word], registers| {
            let count = results.len();
            let a = &registers.read(a, lanes)[..count];
            let mut i = 0;
            while i < count {
                results[i] = f(A::from_word(a[i])).to_word();
                i += 1;
            }
        },
    );
}

fn binary<A: Lane, B: Lane, R: Lane>(
    registers: &mut Registers,
    operands: &Operands,
    lanes: &Range<usize>,
    f: impl Fn(A, B) -> R,
) {
    let &Operands { result, inputs: [a, b, _] } = operands;
    if let (Shape::Same(a), Shape::Same(b)) = (registers.shape(a), registers.shape(b)) {
        return registers.set_shape(result, Shape::Same(f(A::from_word(a), B::from_word(b)).to_word()));
    }
    registers.spread::<A::Word>(a);
    registers.spread::<B::Word>(b);
    registers.write(
        result,
        lanes,
        #[inline(always)]
        |results: &mut [R::Word], registers| {
            let count = results.len();
            let a = &registers.read(a, lanes)[..count];
            let b = &registers.read(b, lanes)[..count];
            let mut i = 0;
            while i < count {
                results[i] = f(A::from_word(a[i]), B::from_word(b[i])).to_word();
                i += 1;
            }
        },
    );
}

/// The first input must be spread already.
fn ternary<W: Word>(registers: &mut Registers, operands: &Operands, lanes: &Range<usize>, f: impl Fn(u32, W, W) -> W) {
    let &Operands { result, inputs: [a, b, c] } = operands;
    registers.spread::<W>(b);
    registers.spread::<W>(c);
    registers.write(
        result,
        lanes,
        #[inline(always)]
        |results: &mut [W], registers| {
            let count = results.len();
            let a = &registers.read(a, lanes)[..count];
            let b = &registers.read(b, lanes)[..count];
            let c = &registers.read(c, lanes)[..count];
            let mut i = 0;
            while i < count {
                results[i] = f(a[i], b[i], c[i]);
                i += 1;
            }
        },
    );
}

fn affine_inputs(registers: &Registers, operands: &Operands) -> Option<(Affine, Affine)> {
    registers.affine(operands.inputs[0]).zip(registers.affine(operands.inputs[1]))
}

fn additive(registers: &mut Registers, operands: &Operands, lanes: &Range<usize>, f: impl Fn(u32, u32) -> u32) {
    match affine_inputs(registers, operands) {
        Some((a, b)) => registers.set_affine(operands.result, a.zip(b, f)),
        None => binary(registers, operands, lanes, f),
    }
}

/// An op that multiplies its left input by something that its right one decides.
fn scaled(registers: &mut Registers, operands: &Operands, lanes: &Range<usize>, f: impl Fn(u32, u32) -> u32) {
    match (registers.shape::<u32>(operands.inputs[0]), registers.shape(operands.inputs[1])) {
        (Shape::Affine(a), Shape::Same(by)) => registers.set_affine(operands.result, a.zip(a, |a, _| f(a, by))),
        _ => binary(registers, operands, lanes, f),
    }
}

fn product(registers: &mut Registers, operands: &Operands, lanes: &Range<usize>, f: impl Fn(u32, u32) -> u32) {
    let [a, b, _] = operands.inputs;
    let inputs = if registers.is_same(a) { [b, a, a] } else { [a, b, b] };
    scaled(registers, &Operands { inputs, ..*operands }, lanes, f);
}

/// What a comparison gives for every lane, if the ends of its inputs settle that.
fn verdict(registers: &Registers, operands: &Operands, f: impl Fn(u32, u32) -> bool) -> Option<bool> {
    let (a, b) = affine_inputs(registers, operands)?;
    let extents = registers.extents();
    let verdict = f(a.first, b.last(extents)?);
    (verdict == f(a.last(extents)?, b.first)).then_some(verdict)
}

fn ordered(registers: &mut Registers, operands: &Operands, lanes: &Range<usize>, f: impl Fn(u32, u32) -> bool) {
    match verdict(registers, operands, &f) {
        Some(holds) => registers.set_shape(operands.result, Shape::Same(holds.to_word())),
        None => binary(registers, operands, lanes, f),
    }
}

fn least(registers: &mut Registers, operands: &Operands, lanes: &Range<usize>, f: impl Fn(u32, u32) -> u32) {
    match verdict(registers, operands, |a, b| a <= b) {
        Some(is_left) => registers.copy::<u32>(operands.inputs[usize::from(!is_left)], operands.result, lanes),
        None => binary(registers, operands, lanes, f),
    }
}

fn select<W: Word>(registers: &mut Registers, operands: &Operands, lanes: &Range<usize>) {
    let &Operands { result, inputs: [condition, yes, no] } = operands;
    if let Shape::Same(holds) = registers.shape::<u32>(condition) {
        return registers.copy::<W>(if holds != 0 { yes } else { no }, result, lanes);
    }
    ternary(registers, operands, lanes, W::blend);
}

#[cfg(test)]
mod tests {
    use spirula_runtime::ir::Number;

    use super::*;
    use crate::registers::{RegisterCounts, lane_bits};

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
            let mut registers = Registers::new(counts, [1; 3]);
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

    #[test]
    fn a_shape_changes_no_result() {
        const EXTENTS: [usize; 3] = [3, 2, 2];
        let firsts = [0, 3, 11, 12, u32::MAX - 11, u32::MAX - 10, u32::MAX];
        let steps = [[0; 3], [1, 3, 6], [0, 1, 0], [u32::MAX, 0, 1]];
        let shapes = || firsts.into_iter().flat_map(|first| steps.map(|steps| Affine { first, steps }));
        for (hot, a, b) in
            INDEXING.iter().flat_map(|hot| shapes().flat_map(move |a| shapes().map(move |b| (hot, a, b))))
        {
            let results = [false, true].map(|is_mixed| {
                let mut counts = RegisterCounts::default();
                let [left, right, result] = [(); 3].map(|()| counts.allocate(false));
                let mut registers = Registers::new(counts, EXTENTS);
                for (register, shape) in [(left, a), (right, b)] {
                    registers.set_affine(register, shape);
                    if is_mixed {
                        registers.spread::<u32>(register);
                        registers.write(register, &(0..12), |_: &mut [u32], _| ());
                    }
                }
                (hot.run)(&mut registers, &Operands { result, inputs: [left, right, left] }, &(0..12));
                (0..12).map(|lane| registers.get(result, lane)).collect::<Vec<_>>()
            });
            assert_eq!(results[0], results[1], "{a:?} {b:?}");
        }
    }
}
