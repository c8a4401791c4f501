//! Plain data as its bytes, for `transmute` and for a pointer that was cast. The order is the host's.

use super::expr::MOST_ELEMENTS;
use super::value::{Form, Scalar, Value};
use super::wide::Number;
use super::{Evaluator, Flow};
use crate::register::Register;
use crate::syntax::ScalarType;
use crate::syntax::tree::Operator;
use crate::syntax::type_names::{Plain, TypeName};
use spirula_ops as spirv;

/// Each byte takes a few instructions.
const MOST_BYTES: usize = 4096;

impl Evaluator {
    pub(super) fn plain(&self, ty: TypeName) -> Flow<Plain> {
        match ty.plain() {
            Some(plain) if plain.size() <= MOST_BYTES => Ok(plain),
            Some(_) => self.fail(format!("kernels can reinterpret at most {MOST_BYTES} bytes at once")),
            None => self.fail(format!("kernels can reinterpret only numbers and arrays of them, not `{ty}`")),
        }
    }

    /// What a `MaybeUninit` of `ty` holds at first. Zeros let an array go to memory.
    pub(super) fn uninitialised(&mut self, ty: TypeName) -> Flow<Value> {
        if let Some((item, len)) = ty.array() {
            if len > MOST_ELEMENTS {
                return self.fail(format!("an array in a kernel has at most {MOST_ELEMENTS} elements; use a buffer"));
            }
            return Ok(Value::Composite(Form::Array, vec![self.uninitialised(item)?; len].into()));
        }
        if ty.referent().is_some() {
            return self.fail("kernels don't support a `MaybeUninit` of references");
        }
        let zero = ty.plain().map(|plain| Value::number(self.settings.held(plain.scalar), 0));
        self.store.has_uninitialised |= zero.is_none();
        Ok(zero.unwrap_or_default())
    }

    pub(super) fn transmute(&mut self, value: &Value, from: TypeName, to: TypeName) -> Flow<Value> {
        if from.is_held_as(to) {
            return Ok(value.clone());
        }
        let [from, to] = [self.plain(from)?, self.plain(to)?];
        // Two types of one width need no bytes.
        let width = from.scalar.bytes().min(to.scalar.bytes());
        let pieces = self.pieces_of(value, &from, width)?;
        self.assembled(&pieces, &to)
    }

    /// `value` as unsigned integers of `width` bytes, in the order of memory.
    pub(super) fn pieces_of(&mut self, value: &Value, ty: &Plain, width: usize) -> Flow<Vec<Value>> {
        let mut numbers = vec![value];
        for _ in &ty.lengths {
            numbers = numbers.into_iter().flat_map(Value::parts).collect();
        }
        if numbers.len() * ty.scalar.bytes() != ty.size() {
            return self.unexpected(value, "arrays that have all their values");
        }
        let mut pieces = Vec::new();
        for number in numbers {
            let bits = self.reinterpreted(number, ScalarType::unsigned(ty.scalar.bytes()))?;
            for shift in shifts(ty.scalar.bytes(), width) {
                let shifted = self.apply(Operator::Shr, self.number_in(&bits)?, shift)?;
                pieces.push(self.convert(self.number_in(&shifted)?, ScalarType::unsigned(width))?);
            }
        }
        Ok(pieces)
    }

    /// The `ty` that all of `pieces` make up.
    pub(super) fn assembled(&mut self, pieces: &[Value], ty: &Plain) -> Flow<Value> {
        let size = ty.scalar.bytes();
        let width = ty.size() / pieces.len().max(1);
        let unsigned = ScalarType::unsigned(size);
        let mut values = Vec::new();
        for pieces in pieces.chunks(size / width.max(1)) {
            let mut bits = Value::number(unsigned, 0);
            for (piece, shift) in pieces.iter().zip(shifts(size, width)) {
                let wide = self.convert(self.number_in(piece)?, unsigned)?;
                let shifted = self.apply(Operator::Shl, self.number_in(&wide)?, shift)?;
                bits = self.apply(Operator::BitOr, self.number_in(&bits)?, self.number_in(&shifted)?)?;
            }
            values.push(self.reinterpreted(&bits, ty.scalar)?);
        }
        for &len in ty.lengths.iter().rev() {
            values = values.chunks(len).map(|items| Value::Composite(Form::Array, items.into())).collect();
        }
        Ok(values.remove(0))
    }

    /// The same bits as another type of that width.
    fn reinterpreted(&mut self, value: &Value, to: ScalarType) -> Flow<Value> {
        let to = self.settings.held(to);
        Ok(match self.number_in(value)? {
            Number::Narrow(scalar) if scalar.ty.is_float() || to.is_float() => {
                Scalar { ty: to, operand: self.code.convert::<spirv::Bitcast>(scalar.operand, Register::of(to)) }.into()
            }
            Number::Narrow(scalar) if to == ScalarType::Bool => {
                Value::boolean(self.code.compare(Operator::Ne, scalar, Scalar::constant(scalar.ty, 0)))
            }
            number => self.convert(number, to)?,
        })
    }
}

/// Where each piece of `width` bytes stands in a number of `size`, in the order of memory.
fn shifts(size: usize, width: usize) -> impl Iterator<Item = Number> {
    (0..size).step_by(width).map(move |offset| {
        let byte = if cfg!(target_endian = "big") { size - width - offset } else { offset };
        Number::Narrow(Scalar::constant(ScalarType::U32, 8 * byte as i128))
    })
}
