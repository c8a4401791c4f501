//! An op's meaning on scalars, written as a plain Rust function.
//!
//! In `eval = |a: i64, b: i64| a.checked_div(b)`, each parameter's type says how to read the next operand:
//! `u64` zero-extends, `i64` sign-extends, `f64` widens, and [`Number`] is the operand as it is. A [`Scalar`]
//! parameter is the type of the result. What the function returns is cut or rounded to that type.

/// The type of a scalar. Integers have no sign: the op decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// A Boolean, whose bits are 0 or 1.
    Bool,
    /// An integer of this many bits.
    Int(u32),
    /// An IEEE 754 float of this many bits.
    Float(u32),
}

impl Scalar {
    /// The number of bits.
    pub const fn width(self) -> u32 {
        match self {
            Self::Bool => 1,
            Self::Int(width) | Self::Float(width) => width,
        }
    }

    /// The low bits of `bits` that fit this type.
    pub const fn truncate(self, bits: u64) -> u64 {
        if self.width() >= 64 { bits } else { bits & ((1 << self.width()) - 1) }
    }

    /// The highest bit.
    pub const fn sign_bit(self) -> u64 {
        let all = self.truncate(u64::MAX);
        all ^ all >> 1
    }
}

/// A scalar as raw bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Number {
    /// Its type.
    pub ty: Scalar,
    /// Its bits, with zeros above the width.
    pub bits: u64,
}

impl Number {
    /// The low bits of `bits`, as a `ty`.
    pub const fn new(ty: Scalar, bits: u64) -> Self {
        Self { ty, bits: ty.truncate(bits) }
    }

    /// The bits as a signed integer.
    pub const fn signed(self) -> i64 {
        (self.bits ^ self.ty.sign_bit()).wrapping_sub(self.ty.sign_bit()) as i64
    }

    /// The value of a 32- or 64-bit float.
    pub const fn float(self) -> Option<f64> {
        match self.ty {
            Scalar::Float(32) => Some(f32::from_bits(self.bits as u32) as f64),
            Scalar::Float(64) => Some(f64::from_bits(self.bits)),
            _ => None,
        }
    }
}

macro_rules! numbers_from {
    ($($rust:ty => $ty:expr, $bits:expr;)*) => {$(
        impl From<$rust> for Number {
            fn from(value: $rust) -> Self {
                Self::new($ty, $bits(value) as u64)
            }
        }
    )*};
}

numbers_from! {
    bool => Scalar::Bool, u8::from;
    u8 => Scalar::Int(8), u64::from;
    u16 => Scalar::Int(16), u64::from;
    u32 => Scalar::Int(32), u64::from;
    u64 => Scalar::Int(64), u64::from;
    i8 => Scalar::Int(8), i64::from;
    i16 => Scalar::Int(16), i64::from;
    i32 => Scalar::Int(32), i64::from;
    i64 => Scalar::Int(64), i64::from;
    f32 => Scalar::Float(32), f32::to_bits;
    f64 => Scalar::Float(64), f64::to_bits;
}

#[diagnostic::on_unimplemented(
    message = "this can't be an op's `eval`",
    note = "take up to four of `u64`, `i64`, `f64`, `bool`, `Number` and `Scalar`, \
            and return `u64`, `i64`, `f64`, `bool` or an `Option` of one"
)]
#[doc(hidden)]
pub trait Eval<Parameters> {
    /// How many operands it reads.
    type Operands;
    fn eval(self, operands: &[Number], result: Scalar) -> Option<u64>;
}

/// A number as a type, for a bound to compare: one more than `Count`, where `()` is zero.
pub struct More<Count>(Count);

pub trait Parameter: Sized {
    /// `Count`, and one more if this stands for an operand.
    type Counted<Count>;
    fn take(operands: &mut &[Number], result: Scalar) -> Option<Self>;
}

pub trait Answer {
    fn bits(self, result: Scalar) -> Option<u64>;
}

macro_rules! operand_parameters {
    ($($ty:ty: $read:expr;)*) => {$(
        impl Parameter for $ty {
            type Counted<Count> = More<Count>;
            fn take(operands: &mut &[Number], _: Scalar) -> Option<Self> {
                operands.split_off_first().copied().and_then($read)
            }
        }
    )*};
}

operand_parameters! {
    Number: Some;
    u64: |number| Some(number.bits);
    i64: |number| Some(number.signed());
    bool: |number| Some(number.bits != 0);
    f64: Number::float;
}

impl Parameter for Scalar {
    type Counted<Count> = Count;
    fn take(_: &mut &[Number], result: Scalar) -> Option<Self> {
        Some(result)
    }
}

impl Answer for u64 {
    fn bits(self, result: Scalar) -> Option<u64> {
        Some(result.truncate(self))
    }
}

impl Answer for i64 {
    fn bits(self, result: Scalar) -> Option<u64> {
        (self as u64).bits(result)
    }
}

impl Answer for bool {
    fn bits(self, _: Scalar) -> Option<u64> {
        Some(self.into())
    }
}

// Rounding twice is harmless for `+ - * /` and `sqrt`, since `f64` has over twice the precision of `f32`.
impl Answer for f64 {
    fn bits(self, result: Scalar) -> Option<u64> {
        match result {
            Scalar::Float(32) => Some((self as f32).to_bits().into()),
            Scalar::Float(64) => Some(self.to_bits()),
            _ => None,
        }
    }
}

impl<A: Answer> Answer for Option<A> {
    fn bits(self, result: Scalar) -> Option<u64> {
        self?.bits(result)
    }
}

macro_rules! counted {
    () => { () };
    ($first:ident $($rest:ident)*) => { $first::Counted<counted!($($rest)*)> };
}

macro_rules! arities {
    ($(($($parameter:ident),*))*) => {$(
        impl<F: FnOnce($($parameter),*) -> R, R: Answer, $($parameter: Parameter),*> Eval<($($parameter,)*)> for F {
            type Operands = counted!($($parameter)*);
            fn eval(self, mut operands: &[Number], result: Scalar) -> Option<u64> {
                let answer = self($($parameter::take(&mut operands, result)?),*);
                // An op with a list of operands may have more than this reads.
                answer.bits(result).filter(|_| operands.is_empty())
            }
        }
    )*};
}

arities!((A)(A, B)(A, B, C)(A, B, C, D));
