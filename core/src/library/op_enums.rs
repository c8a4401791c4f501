//! The enums of SPIR-V that a kernel can pass to an op. Each is described from its declaration.

use super::convert::Copied;
use super::intrinsics::{same, variant_of};
use super::op_types::OpArgument;
use crate::ir::{ById, EnumDescriptor};
use crate::shadow::{Constant, Data, OpParameter, ScalarType, Shape, Shaped, Variant, shaped_constant};
use crate::spirv::{CooperativeMatrixLayout, CooperativeMatrixOperands, FPRoundingMode, GroupOperation};
use crate::spirv::{MatrixMultiplyAccumulateOperands, MemorySemantics, PackedVectorFormat, Scope};

use spirula_macros::library;

const fn variants<const N: usize>(of: &EnumDescriptor) -> [Variant; N] {
    let mut variants = [const { Variant { name: "", fields: &[], discriminant: None } }; N];
    let mut index = 0;
    while index < N {
        variants[index].name = of.cases[index].name;
        variants[index].discriminant = Some(of.cases[index].word as i128);
        index += 1;
    }
    variants
}

macro_rules! argument {
    ($name:ident as $declared:ty) => {
        impl Copied for $name {}

        #[diagnostic::do_not_recommend]
        impl OpArgument for $name {
            type Declared = $declared;
            const PARAMETER: OpParameter = OpParameter::Enum(Self::SHAPE);
        }
    };
}

macro_rules! enums {
    ($($name:ident as $declared:ty,)*) => {$(
        argument!($name as $declared);

        #[diagnostic::do_not_recommend]
        impl Shaped for $name {
            const SHAPE: &'static Shape = &Shape {
                is_enum: true,
                variants: &variants::<{ $name::DESCRIPTOR.cases.len() }>(Self::DESCRIPTOR),
                ..Shape::mask(stringify!($name))
            };

            fn variant(&self) -> usize {
                Self::DESCRIPTOR.cases.partition_point(|case| case.word < self.word())
            }
        }

        #[diagnostic::do_not_recommend]
        impl Data for $name {
            fn constant(&self) -> Constant {
                shaped_constant(self, [])
            }
        }

        #[library(twin)]
        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                variant_of(self) == variant_of(other)
            }
        }
    )*};
}

macro_rules! masks {
    ($($name:ident as $declared:ty,)*) => {$(
        argument!($name as $declared);

        #[diagnostic::do_not_recommend]
        impl Shaped for $name {
            const SHAPE: &'static Shape = &Shape::mask(stringify!($name));

            fn variant(&self) -> usize {
                self.word() as usize
            }
        }

        #[diagnostic::do_not_recommend]
        impl Data for $name {
            fn constant(&self) -> Constant {
                Constant::Scalar(ScalarType::U32, self.word().into())
            }
        }

        #[library(twin)]
        impl BitOr for $name {
            fn bitor(self, other: Self) -> Self {
                same(same::<Self, u32>(self) | same::<Self, u32>(other))
            }
        }
    )*};
}

enums! {
    Scope as ById<Self>,
    GroupOperation as Self,
    PackedVectorFormat as Self,
    FPRoundingMode as Self,
    CooperativeMatrixLayout as ById<Self>,
}

masks! {
    MemorySemantics as ById<Self>,
    CooperativeMatrixOperands as Self,
    MatrixMultiplyAccumulateOperands as Self,
}
