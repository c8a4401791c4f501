//! Cooperative matrices, which a subgroup holds and multiplies together.

use super::barriers::subgroup_barrier;
use super::intrinsics::{element, same};
use super::op_types::OpValue;
use super::scalar::Scalar;
use crate::ir::OpHandle;
use crate::shadow::{OpaqueType, Outcome, ScalarType, never};
use crate::spirv::{self, CooperativeMatrixLayout, CooperativeMatrixOperands, CooperativeMatrixUse, Scope};
use core::marker::PhantomData;
use core::ops::{Add, Mul, Sub};
use spirula_compiler::dialect::buffers::{MatrixLoad, MatrixStore, Skipped};
use spirula_compiler::dialect::{MatrixLength, MatrixPart, MatrixWith};
use spirula_macros::{library, op};

const BY_ROWS: u32 = CooperativeMatrixLayout::RowMajorKHR.word();
const BY_COLUMNS: u32 = CooperativeMatrixLayout::ColumnMajorKHR.word();
const SIGNED_FACTORS: u32 = CooperativeMatrixOperands::MatrixASignedComponentsKHR.word()
    | CooperativeMatrixOperands::MatrixBSignedComponentsKHR.word();
const SIGNED_SUMS: u32 = CooperativeMatrixOperands::MatrixCSignedComponentsKHR.word()
    | CooperativeMatrixOperands::MatrixResultSignedComponentsKHR.word();

/// The left factor of a product of cooperative matrices.
pub type MatrixA<T, const M: usize, const K: usize> =
    CooperativeMatrix<T, M, K, { CooperativeMatrixUse::MatrixAKHR.word() }>;

/// The right factor of a product of cooperative matrices.
pub type MatrixB<T, const K: usize, const N: usize> =
    CooperativeMatrix<T, K, N, { CooperativeMatrixUse::MatrixBKHR.word() }>;

/// A sum of products of cooperative matrices.
pub type Accumulator<T, const M: usize, const N: usize> =
    CooperativeMatrix<T, M, N, { CooperativeMatrixUse::MatrixAccumulatorKHR.word() }>;

/// A [`MatrixA`], [`MatrixB`] or [`Accumulator`], whose elements are spread over a subgroup.
///
/// All invocations of the subgroup must make each call together, with the same arguments. The sizes and types must be
/// among the target's [`matrix_shapes`](crate::Target::matrix_shapes). On the host, every function panics.
#[library]
#[derive(Clone, Copy)]
pub struct CooperativeMatrix<T, const ROWS: usize, const COLUMNS: usize, const ROLE: u32> {
    raw: Raw<T, ROWS, COLUMNS, ROLE>,
}

/// The value in the IR. It stands in a struct so that operators on the matrix call their impls.
#[derive(Clone, Copy)]
pub struct Raw<T, const ROWS: usize, const COLUMNS: usize, const ROLE: u32>(PhantomData<T>);

impl<T: Copy, const ROWS: usize, const COLUMNS: usize, const ROLE: u32> super::convert::Copied
    for Raw<T, ROWS, COLUMNS, ROLE>
{
}

impl<T: Scalar, const ROWS: usize, const COLUMNS: usize, const ROLE: u32> OpValue for Raw<T, ROWS, COLUMNS, ROLE> {
    const OUTCOME: Outcome = Outcome::Scalar(ScalarType::Opaque(&OpaqueType::new::<Self>(|module| {
        const { assert!(!matches!(T::TYPE, ScalarType::Bf16), "a cooperative matrix can't hold `bf16`; use `f16`") };
        let [scope, rows, columns, usage] =
            [Scope::Subgroup.word(), ROWS as u32, COLUMNS as u32, ROLE].map(|word| module.constant(word));
        let element = Outcome::Scalar(T::TYPE).declare(module);
        module.intern(spirv::types::CooperativeMatrix { element, scope, rows, columns, usage })
    })));
}

/// What a matrix must know of the type of its elements.
struct Elements<T>(PhantomData<T>);

impl<T: Scalar> Elements<T> {
    const BYTES: usize = size_of::<T>();
    const IS_FLOAT: bool = matches!(T::TYPE, ScalarType::F16 | ScalarType::F32 | ScalarType::F64);
    const IS_SIGNED: bool = matches!(T::TYPE, ScalarType::I8 | ScalarType::I16 | ScalarType::I32 | ScalarType::I64);
}

#[op(is = spirv::CompositeConstruct)]
fn filled<T, Matrix>(value: T) -> Matrix;

#[op(is = O)]
fn combined<O: OpHandle, Matrix, Other>(matrix: Matrix, other: Other) -> Matrix;

#[op(is = spirv::CooperativeMatrixMulAddKHR)]
fn multiply_add<A, B, Sum>(a: A, b: B, sum: Sum, signs: u32) -> Sum;

#[op(is = O)]
fn converted<O: OpHandle, From, To>(matrix: From) -> To;

#[op(is = MatrixLength)]
fn length_of<Matrix>(matrix: Matrix) -> u32;

#[op(is = MatrixPart)]
fn part_of<Matrix, T>(matrix: Matrix, index: u32) -> T;

#[op(is = MatrixWith)]
fn with_part<Matrix, T>(matrix: Matrix, index: u32, value: T) -> Matrix;

#[library(is = Skipped)]
fn skipped<T>(_: &T) -> usize {
    never()
}

#[library(is = MatrixLoad)]
fn load_at<T, Matrix: OpValue>(_: &T, _layout: u32, _stride: usize) -> Matrix {
    never()
}

#[library(is = MatrixStore)]
fn store_at<T, Matrix>(_: &T, _layout: u32, _stride: usize, _: Matrix) {
    never()
}

/// Panics unless `lines` lines of `len` elements, `stride` apart, lie in `slice` as Vulkan wants them aligned.
#[library]
fn check<T: Scalar>(slice: &[T], stride: usize, lines: usize, len: usize) {
    let available = slice.len();
    assert!(
        ((lines == 1) | (stride <= available)) & ((lines - 1) * stride + len <= available),
        "a matrix with a stride of {stride} doesn't fit in {available} elements"
    );
    let step = len.min(16 / Elements::<T>::BYTES);
    let is_multiple = |count: usize| {
        if step.is_power_of_two() { count as u32 & (step as u32 - 1) == 0 } else { count.is_multiple_of(step) }
    };
    let before = skipped::<T>(element(slice, 0));
    assert!(
        is_multiple(before) & is_multiple(stride),
        "a matrix must start at, and have a stride of, a multiple of {step} elements"
    );
}

#[library]
impl<T: Scalar, const ROWS: usize, const COLUMNS: usize, const ROLE: u32> CooperativeMatrix<T, ROWS, COLUMNS, ROLE> {
    /// The matrix that has `value` everywhere.
    #[requires(CooperativeMatrixKHR)]
    pub fn splat(value: T) -> Self {
        Self { raw: filled(value) }
    }

    /// Reads rows that start `stride` elements apart, from a buffer or from workgroup memory.
    ///
    /// # Panics
    ///
    /// If they don't fit in `from`, or don't each start at a multiple of 16 bytes (or of a row, if that is shorter) in
    /// the buffer or the workgroup variable.
    #[requires(CooperativeMatrixKHR)]
    pub fn load(from: &[T], stride: usize) -> Self {
        check(from, stride, ROWS, COLUMNS);
        Self { raw: load_at::<T, _>(element(from, 0), BY_ROWS, stride) }
    }

    /// As [`load`](Self::load), where it is the columns that start `stride` elements apart.
    #[requires(CooperativeMatrixKHR)]
    pub fn load_columns(from: &[T], stride: usize) -> Self {
        check(from, stride, COLUMNS, ROWS);
        Self { raw: load_at::<T, _>(element(from, 0), BY_COLUMNS, stride) }
    }

    /// Writes rows that start `stride` elements apart.
    ///
    /// # Panics
    ///
    /// As [`load`](Self::load) does, and if the rows would overlap.
    pub fn store(self, to: &mut [T], stride: usize) {
        assert!(stride >= COLUMNS, "rows would overlap with a stride of {stride}");
        check(to, stride, ROWS, COLUMNS);
        store_at::<T, _>(element(to, 0), BY_ROWS, stride, self.raw)
    }

    /// As [`store`](Self::store), where it is the columns that start `stride` elements apart.
    pub fn store_columns(self, to: &mut [T], stride: usize) {
        assert!(stride >= ROWS, "columns would overlap with a stride of {stride}");
        check(to, stride, COLUMNS, ROWS);
        store_at::<T, _>(element(to, 0), BY_COLUMNS, stride, self.raw)
    }

    /// How many of the elements this invocation holds. The device chooses which, alike for all matrices of one type.
    pub fn own_len(self) -> usize {
        length_of(self.raw) as usize
    }

    /// One of the elements that this invocation holds.
    ///
    /// # Panics
    ///
    /// If `index` is not below [`own_len`](Self::own_len).
    pub fn get(self, index: usize) -> T {
        assert!(index < self.own_len(), "this invocation has no element {index} of the matrix");
        part_of(self.raw, index as u32)
    }

    /// Changes one of those, and panics as [`get`](Self::get) does.
    pub fn set(&mut self, index: usize, value: T) {
        assert!(index < self.own_len(), "this invocation has no element {index} of the matrix");
        self.raw = with_part(self.raw, index as u32, value);
    }

    /// Applies `function` to each element.
    pub fn map(self, mut function: impl FnMut(T) -> T) -> Self {
        self.zip_map(self, |element, _| function(element))
    }

    /// Applies `function` to each element and the one at the same place in `other`.
    pub fn zip_map(self, other: Self, mut function: impl FnMut(T, T) -> T) -> Self {
        let mut raw = self.raw;
        let mut index = 0;
        while index < length_of(self.raw) {
            raw = with_part(raw, index, function(part_of(self.raw, index), part_of(other.raw, index)));
            index += 1;
        }
        Self { raw }
    }

    /// Converts each element to a type of float. The target must have matrices of both types.
    pub fn cast<U: MatrixFloat>(self) -> CooperativeMatrix<U, ROWS, COLUMNS, ROLE> {
        let raw = match (Elements::<T>::IS_FLOAT, Elements::<T>::IS_SIGNED) {
            (true, _) if Elements::<T>::BYTES == Elements::<U>::BYTES => same(self.raw),
            (true, _) => converted::<spirv::FConvert, _, _>(self.raw),
            (false, true) => converted::<spirv::ConvertSToF, _, _>(self.raw),
            (false, false) => converted::<spirv::ConvertUToF, _, _>(self.raw),
        };
        CooperativeMatrix { raw }
    }

    /// The same elements as another of [`MatrixA`], [`MatrixB`] and [`Accumulator`], such as a product for the next one.
    ///
    /// They pass through the first `ROWS * COLUMNS` elements of `scratch`, which no other subgroup may be using.
    pub fn change_use<const OTHER: u32>(self, scratch: &mut [T]) -> CooperativeMatrix<T, ROWS, COLUMNS, OTHER> {
        self.store(scratch, COLUMNS);
        subgroup_barrier();
        let other = CooperativeMatrix::<T, ROWS, COLUMNS, OTHER>::load(scratch, COLUMNS);
        subgroup_barrier();
        other
    }
}

/// What a matrix can be [cast](CooperativeMatrix::cast) to.
#[diagnostic::on_unimplemented(
    message = "a cooperative matrix can be cast only to `f16`, `f32` or `f64`, not to `{Self}`"
)]
pub trait MatrixFloat: Scalar {}

impl MatrixFloat for half::f16 {}
impl MatrixFloat for f32 {}
impl MatrixFloat for f64 {}

#[library]
impl<T: Scalar, const M: usize, const N: usize> Accumulator<T, M, N> {
    /// `self + a * b`. The device chooses the order of the additions, and may round less often than they would.
    pub fn add_product<F: Scalar, const K: usize>(self, a: MatrixA<F, M, K>, b: MatrixB<F, K, N>) -> Self {
        let factors = if Elements::<F>::IS_SIGNED { SIGNED_FACTORS } else { 0 };
        let signs = factors | if Elements::<T>::IS_SIGNED { SIGNED_SUMS } else { 0 };
        Self { raw: multiply_add(a.raw, b.raw, self.raw, signs) }
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $float:ident $integer:ident;)*) => {$(
        /// Element by element.
        #[library]
        impl<T: Scalar, const R: usize, const C: usize, const ROLE: u32> $operator for CooperativeMatrix<T, R, C, ROLE> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                match Elements::<T>::IS_FLOAT {
                    true => Self { raw: combined::<spirv::$float, _, _>(self.raw, other.raw) },
                    false => Self { raw: combined::<spirv::$integer, _, _>(self.raw, other.raw) },
                }
            }
        }
    )*};
}

operators! {
    Add add FAdd IAdd;
    Sub sub FSub ISub;
}

/// Scales every element.
#[library]
impl<T: Scalar, const R: usize, const C: usize, const ROLE: u32> Mul<T> for CooperativeMatrix<T, R, C, ROLE> {
    type Output = Self;

    fn mul(self, factor: T) -> Self {
        Self { raw: combined::<spirv::MatrixTimesScalar, _, _>(self.raw, factor) }
    }
}
