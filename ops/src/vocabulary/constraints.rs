//! The sets of types that SPIR-V's own ops take and give.

use crate::vocabulary::*;
use std::marker::PhantomData;

/// Declares constraints, each from its parameters, its description and its test.
macro_rules! constraints {
    ($(
        $name:ident $(<$inner:ident $(, const $count:ident)?>)? = ($($text:tt)*),
            |$module:ident, $ty:ident| $accepts:expr;
    )*) => {$(
        pub struct $name $(<$inner $(, const $count: u32)?>(PhantomData<$inner>))?;

        impl $(<$inner: Constraint $(, const $count: u32)?>)? Constraint for $name $(<$inner $(, $count)?>)? {
            fn accepts($module: &Module, $ty: Type) -> bool {
                $accepts
            }
            fn describe() -> String {
                std::fmt::format(format_args!($($text)*))
            }
        }
    )*};
}

/// Declares constraints on the storage class of a typed or untyped pointer.
macro_rules! pointers_into {
    ($($name:ident = $($class:ident)|+;)*) => {
        constraints! {$(
            $name = ("a pointer into `{}` memory", [$(stringify!($class)),+].join("` or `")),
                |module, ty| matches!(module.storage_class(ty), Some($(StorageClass::$class)|+));
        )*}
    };
}

pub type Int32 = IntOfWidth<32>;
pub type UInt32 = Unsigned<Int32>;
pub type Float32 = FloatOfWidth<32>;
pub type Int32Like = ScalarOrVector<Int32>;
pub type UIntLike = ScalarOrVector<Unsigned<Integer>>;
pub type Float32Like = ScalarOrVector<Float32>;
pub type FloatVector = AnyVectorOf<Float>;
pub type Simple = Either<Numeric, BoolLike>;
pub type Index = Either<Int32, IntOfWidth<64>>;
pub type Point = VectorOf<Float32, 3>;

pub type Ints = Elementwise<Integer>;
pub type UInts = Elementwise<Unsigned<Integer>>;
pub type Floats = Elementwise<Float>;
pub type Numbers = Elementwise<Either<Integer, Float>>;

pub type AnyVector = Either<Vector, VectorId>;
pub type AnyPointer = Either<Pointer, UntypedPointer>;
pub type AnyCooperativeMatrix = Either<CooperativeMatrix, CooperativeMatrixNV>;

constraints! {
    Object = ("of a type that holds data"),
        |module, ty| !Either::<Void, Either<FunctionType, Token>>::accepts(module, ty);
    Unsigned<C> = ("{} with no sign", C::describe()),
        |module, ty| C::accepts(module, ty) && module.type_as::<Integer>(ty).is_some_and(|integer| !integer.signed);
    Size = ("an integer as wide as an address"), |module, ty| match module.header.addressing_model {
        AddressingModel::Physical32 => Int32::accepts(module, ty),
        AddressingModel::Physical64 => IntOfWidth::<64>::accepts(module, ty),
        _ => Integer::accepts(module, ty),
    };

    AnyVectorOf<C> = ("a vector whose components are each {}", C::describe()),
        |module, ty| AnyVector::accepts(module, ty) && C::accepts(module, module.component(ty));
    VectorOf<C, const N> = ("a vector of {N} components, each {}", C::describe()),
        |module, ty| AnyVectorOf::<C>::accepts(module, ty) && module.member_count(ty).is_none_or(|it| it == N.into());
    Elementwise<C> = ("{}, or a vector or cooperative matrix of such", C::describe()),
        |module, ty| !module.type_is::<Matrix>(ty) && C::accepts(module, module.component(ty));
    Factor<C> = ("{}, or a vector or KHR cooperative matrix of such", C::describe()),
        |module, ty| !module.type_is::<CooperativeMatrixNV>(ty) && Elementwise::<C>::accepts(module, ty);
    // Two extensions of AMD let shaders give images and interpolation floats of 16 bits.
    Single = ("a float of 32 bits"), |module, ty| {
        let extensions = ["SPV_AMD_gpu_shader_half_float", "SPV_AMD_gpu_shader_half_float_fetch"];
        Float32::accepts(module, ty)
            || FloatOfWidth::<16>::accepts(module, ty) && extensions.iter().any(|name| has_extension(module, name))
    };
    ShortFloats = ("a float, or a vector of up to 4"),
        |module, ty| FloatLike::accepts(module, ty) && module.lanes(ty) <= 4;
    SquareMatrix = ("a square matrix"),
        |module, ty| module.type_as::<Matrix>(ty).is_some_and(|matrix| module.lanes(matrix.column) == matrix.count);
    Transform = ("a matrix of 4 columns, each of three 32-bit floats"),
        |module, ty| module.type_as::<Matrix>(ty).is_some_and(|it| it.count == 4 && Point::accepts(module, it.column));
    AnyArrayOf<C> = ("an array whose elements are each {}", C::describe()),
        |module, ty| module.type_as::<Array>(ty).is_some_and(|array| C::accepts(module, array.element));
    ArrayOf<C, const N> = ("an array of {N} elements, each {}", C::describe()),
        |module, ty| AnyArrayOf::<C>::accepts(module, ty) && module.member_count(ty).is_none_or(|it| it == N.into());
    RankedTensor = ("a tensor that has a rank"),
        |module, ty| module.type_as::<Tensor>(ty).is_some_and(|tensor| tensor.rank.is_some());

    PointerTo<C> = ("a pointer to {}", C::describe()), |module, ty| {
        module.pointee(ty).map_or(module.type_is::<UntypedPointer>(ty), |pointee| C::accepts(module, pointee))
    };
    PhysicalPointer = ("a pointer that has an address"), |module, ty| match module.header.addressing_model {
        AddressingModel::Physical32 | AddressingModel::Physical64 => AnyPointer::accepts(module, ty),
        _ => module.storage_class(ty) == Some(StorageClass::PhysicalStorageBuffer),
    };
    ReadablePipe = ("a pipe that is `ReadOnly`"),
        |module, ty| module.type_as(ty) == Some(Pipe { access: crate::AccessQualifier::ReadOnly });
    WritablePipe = ("a pipe that is `WriteOnly`"),
        |module, ty| module.type_as(ty) == Some(Pipe { access: crate::AccessQualifier::WriteOnly });
}

pub type Triangle = ArrayOf<Point, 3>;

pointers_into! {
    LocalPointer = Function;
    GlobalPointer = CrossWorkgroup;
    GenericPointer = Generic;
    NamedPointer = Workgroup | CrossWorkgroup | Function | CodeSectionINTEL;
    WritablePointer = Workgroup | CrossWorkgroup | Function | Generic;
    ReadablePointer = Workgroup | CrossWorkgroup | Function | Generic | UniformConstant;
    InputPointer = Input;
    ImagePointer = Image;
    BufferPointer = Uniform | StorageBuffer;
    TaskPayload = TaskPayloadWorkgroupEXT;
    RayPayload = RayPayloadKHR | IncomingRayPayloadKHR;
    CallableData = CallableDataKHR | IncomingCallableDataKHR;
    HitAttributes = HitObjectAttributeEXT;
    HitAttributesNV = HitObjectAttributeNV;
    RawPointer = StorageBuffer | PhysicalStorageBuffer | Uniform;
    SharedPointer = Workgroup | CrossWorkgroup | StorageBuffer | PhysicalStorageBuffer;
}
