//! The instructions that the library computes with. Each means only what SPIR-V promises, so callers see to the rest.

use crate::ir::OpHandle;
use crate::spirv::{self, gl};
use spirula_macros::op;

#[op(is = spirv::Bitcast)]
pub fn bitcast<A, B>(value: A) -> B;

#[op(is = spirv::BitCount)]
pub fn bit_count(word: u32) -> u32;

#[op(is = spirv::BitReverse)]
pub fn bit_reverse(word: u32) -> u32;

#[op(is = gl::FindUMsb)]
pub fn highest_bit(word: u32) -> u32;

#[op(is = spirv::FDiv)]
pub fn divide<T>(dividend: T, divisor: T) -> T;

#[op(is = gl::Sqrt)]
pub fn sqrt<T>(value: T) -> T;

#[op(is = gl::Atan)]
pub fn atan(value: f32) -> f32;

#[op(is = gl::FAbs)]
pub fn abs<T>(value: T) -> T;

#[op(is = gl::Floor)]
pub fn floor<T>(value: T) -> T;

#[op(is = gl::Ceil)]
pub fn ceil<T>(value: T) -> T;

#[op(is = gl::Trunc)]
pub fn trunc<T>(value: T) -> T;

#[op(is = gl::RoundEven)]
pub fn round_even<T>(value: T) -> T;

#[op(is = gl::NMin)]
pub fn min<T>(left: T, right: T) -> T;

#[op(is = gl::NMax)]
pub fn max<T>(left: T, right: T) -> T;

#[op(is = spirv::FConvert)]
pub fn convert<A, B>(value: A) -> B;

#[op(is = O)]
pub fn arithmetic<O: OpHandle, T>(left: T, right: T) -> T;

#[op(is = gl::PackHalf2x16)]
pub fn pack_halves(values: [f32; 2]) -> u32;

#[op(is = gl::UnpackHalf2x16)]
pub fn unpack_halves(word: u32) -> [f32; 2];
