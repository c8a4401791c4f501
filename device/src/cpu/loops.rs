//! Loops over lanes for the ops that kernels spend their time in. Any other op runs through its own `eval`.
//!
//! A loop also runs for idle lanes, so it must give some answer for every input. Where `eval` has one, it is the same.

use std::ops::Range;

use spirula_ops::*;
use spirula_runtime::ir::{OpKind, Scalar};

use super::bytecode::{Loop, Operands};
use super::registers::{Lane, Registers, Shape, Word};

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

/// The ops that turn a global id into an index and check it. They come first, and so hide their plainer twins.
const RAMPS: &[Hot] = table! {
    IAdd as sum: |a: u32, b: u32| -> u32 = a.wrapping_add(b);
    ISub as shifted: |a: u32, b: u32| -> u32 = a.wrapping_sub(b);
    ULessThan as ordered: |a: u32, b: u32| -> bool = a < b;
    ULessThanEqual as ordered: |a: u32, b: u32| -> bool = a <= b;
    UGreaterThan as ordered: |a: u32, b: u32| -> bool = a > b;
    UGreaterThanEqual as ordered: |a: u32, b: u32| -> bool = a >= b;
};

static TABLES: [&[Hot]; 6] = [RAMPS, integers!(u32, i32), floats!(f32), OTHERS, integers!(u64, i64), floats!(f64)];

// These index rather than zip: with the lengths made equal it vectorises as well, and a debug build is much faster.

fn unary<A: Lane, R: Lane>(registers: &mut Registers, operands: &Operands, lanes: &Range<usize>, f: impl Fn(A) -> R) {
    let &Operands { result, inputs: [a, ..] } = operands;
    if let Shape::Same(a) = registers.shape(a) {
        return registers.set_shape(result, Shape::Same(f(A::from_word(a)).to_word()));
    }
    registers.spread::<A::Word>(a);
    registers.write(result, lanes, |results: &mut [R::Word], registers| {
        let count = results.len();
        let a = &registers.read(a, lanes)[..count];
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
    let &Operands { result, inputs: [a, b, _] } = operands;
    if let (Shape::Same(a), Shape::Same(b)) = (registers.shape(a), registers.shape(b)) {
        return registers.set_shape(result, Shape::Same(f(A::from_word(a), B::from_word(b)).to_word()));
    }
    registers.spread::<A::Word>(a);
    registers.spread::<B::Word>(b);
    registers.write(result, lanes, |results: &mut [R::Word], registers| {
        let count = results.len();
        let (a, b) = (&registers.read(a, lanes)[..count], &registers.read(b, lanes)[..count]);
        let mut i = 0;
        while i < count {
            results[i] = f(A::from_word(a[i]), B::from_word(b[i])).to_word();
            i += 1;
        }
    });
}

/// An op that moves a ramp on its left by the number on its right.
fn shifted(registers: &mut Registers, operands: &Operands, lanes: &Range<usize>, f: impl Fn(u32, u32) -> u32) {
    match (registers.shape(operands.inputs[0]), registers.shape(operands.inputs[1])) {
        (Shape::Ramp(first), Shape::Same(by)) => registers.set_shape(operands.result, Shape::Ramp(f(first, by))),
        _ => binary(registers, operands, lanes, f),
    }
}

/// The same, with the ramp on either side.
fn sum(registers: &mut Registers, operands: &Operands, lanes: &Range<usize>, f: impl Fn(u32, u32) -> u32) {
    match (registers.shape(operands.inputs[0]), registers.shape(operands.inputs[1])) {
        (Shape::Same(by), Shape::Ramp(first)) => registers.set_shape(operands.result, Shape::Ramp(f(by, first))),
        _ => shifted(registers, operands, lanes, f),
    }
}

/// A comparison, whose answer for a ramp and a number is that of the ramp's ends if they agree.
fn ordered(registers: &mut Registers, operands: &Operands, lanes: &Range<usize>, f: impl Fn(u32, u32) -> bool) {
    let last = |first: u32| first.checked_add(registers.lanes() as u32 - 1);
    let ends = match (registers.shape(operands.inputs[0]), registers.shape(operands.inputs[1])) {
        (Shape::Ramp(a), Shape::Same(b)) => last(a).map(|last| (f(a, b), f(last, b))),
        (Shape::Same(a), Shape::Ramp(b)) => last(b).map(|last| (f(a, b), f(a, last))),
        _ => None,
    };
    match ends {
        Some((first, last)) if first == last => registers.set_shape(operands.result, Shape::Same(first.to_word())),
        _ => binary(registers, operands, lanes, f),
    }
}

fn select<W: Word>(registers: &mut Registers, operands: &Operands, lanes: &Range<usize>) {
    let &Operands { result, inputs: [condition, yes, no] } = operands;
    if let Shape::Same(holds) = registers.shape::<u32>(condition) {
        return registers.copy::<W>(if holds != 0 { yes } else { no }, result, lanes);
    }
    registers.spread::<W>(yes);
    registers.spread::<W>(no);
    registers.write(result, lanes, |results: &mut [W], registers| {
        let count = results.len();
        let condition = &registers.read(condition, lanes)[..count];
        let (yes, no) = (&registers.read(yes, lanes)[..count], &registers.read(no, lanes)[..count]);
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
            let mut registers = Registers::new(counts, 1);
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
        const LANES: usize = 5;
        let words = [0, 3, 4, 5, u32::MAX - 4, u32::MAX - 3, u32::MAX];
        let shapes = || words.into_iter().flat_map(|word| [Shape::Same(word), Shape::Ramp(word)]);
        for (hot, a, b) in RAMPS.iter().flat_map(|hot| shapes().flat_map(move |a| shapes().map(move |b| (hot, a, b)))) {
            let results = [false, true].map(|is_mixed| {
                let mut counts = RegisterCounts::default();
                let [left, right, result] = [(); 3].map(|()| counts.allocate(false));
                let mut registers = Registers::new(counts, LANES);
                for (register, shape) in [(left, a), (right, b)] {
                    registers.set_shape(register, shape);
                    if is_mixed {
                        registers.spread::<u32>(register);
                        registers.write(register, &(0..LANES), |_: &mut [u32], _| ());
                    }
                }
                (hot.run)(&mut registers, &Operands { result, inputs: [left, right, left] }, &(0..LANES));
                [0, 1, 2, 3, 4].map(|lane| registers.get(result, lane))
            });
            assert_eq!(results[0], results[1]);
        }
    }
}
