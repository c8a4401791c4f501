//! What `#[op]` on a `fn` is written in: the Rust types of its signature as types of the IR.

use crate::ir::{Constraint, Module, Op, Type};
use crate::library::{emit::OpResult, support::SUPPORT};
use crate::{Error, Target};
use glam::*;
use spirula_compiler::syntax::{OpFunction, Outcome};
use std::marker::PhantomData;

/// A type whose every value is one value of the IR, and the reverse.
#[diagnostic::on_unimplemented(
    message = "an op can't take or give `{Self}`",
    label = "use `bool`, a number of 32 or 64 bits, or a vector",
    note = "an op with several results returns a tuple; wrap the op in a `#[device]` function to convert other types"
)]
pub trait OpValue {
    const FORM: Outcome;
}

macro_rules! op_values {
    ($($ty:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl OpValue for $ty {
            const FORM: Outcome = <Self as OpResult>::OUTCOME;
        }
    )*};
}

op_values!(bool, u32, i32, usize, isize, u64, i64, f32, f64, Vec2, Vec3, Vec3A, Vec4, Quat);
op_values!(IVec2, IVec3, IVec4, UVec2, UVec3, UVec4, BVec2, BVec3, BVec4);

/// The constraint that accepts the IR's type for `T`.
pub struct Holding<T>(PhantomData<T>);

impl<T: OpValue> Constraint for Holding<T> {
    fn accepts(module: &Module, ty: Type) -> bool {
        // The body is compiled for the signless integers that kernels use.
        let mut own = Module::new();
        T::FORM.declare(&mut own).is_some_and(|wanted| is_same(&own, wanted, module, ty))
    }

    fn describe() -> String {
        let mut own = Module::new();
        T::FORM.declare(&mut own).map_or_else(String::new, |ty| format!("`{}`", own.display_type(ty)))
    }
}

fn is_same(left: &Module, a: Type, right: &Module, b: Type) -> bool {
    left.lane_scalar(a) == right.lane_scalar(b)
        && left.lanes(a) == right.lanes(b)
        && left.type_operands(left.component(a)) == right.type_operands(right.component(b))
}

/// Replaces `ops` by calls of the body of `function`.
pub fn expand(function: &'static OpFunction, module: &mut Module, ops: &[Op], target: &Target) -> Result<(), Error> {
    spirula_compiler::expand_body(function, SUPPORT, module, ops, target)
}
