//! Finds a plain inherent method that hides a trait's. It has no twin, so a shadow takes the trait's twin in its place.
//!
//! Only a path can ask for inherent items alone, and a path needs the type's name. So the question stands in the trait's
//! impl. A generic impl asks about a few instances of its type, and a blanket impl about each type that it can name.

use spirula_compiler::syntax::{Hiding, Identity, TypeName};
use std::{any::TypeId, marker::PhantomData, ops::Deref};

pub use glam;
pub use half::{bf16, f16};

/// `T`, or a type with no methods.
pub type Unless<T, const IS_HIDDEN: bool> = <Choice<IS_HIDDEN> as Choose<T>>::Chosen;

pub struct Choice<const IS_HIDDEN: bool>;

pub trait Choose<T: ?Sized, Other = NoMethod> {
    type Chosen: ?Sized;
}

impl<T: ?Sized, Other> Choose<T, Other> for Choice<false> {
    type Chosen = T;
}

impl<T: ?Sized, Other> Choose<T, Other> for Choice<true> {
    type Chosen = Other;
}

pub struct NoMethod;

/// A type as an impl writes it.
pub struct Written<T: ?Sized>(PhantomData<T>);

impl<T: ?Sized> Written<&T> {
    pub const IS_REFERENCE: bool = true;
}

impl<T: ?Sized> Written<&mut T> {
    pub const IS_REFERENCE: bool = true;
}

pub trait NoReference {
    const IS_REFERENCE: bool = false;
}

impl<T: ?Sized> NoReference for Written<T> {}

/// `T`, or what it refers to if this choice holds.
pub trait Referent<T: ?Sized> {
    type Type: ?Sized;
}

impl<T: ?Sized> Referent<T> for Choice<false> {
    type Type = T;
}

impl<T: Deref> Referent<T> for Choice<true> {
    type Type = T::Target;
}

/// How a method takes a value of its type. Only methods that take it alike compete at one step of rustc's search.
#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    Value,
    Shared,
    Mutable,
    /// In a way that no call in a kernel competes with, such as behind two references.
    Other,
}

impl Passing {
    /// How a parameter of the type `Parameter` takes a `T`.
    pub fn of<Parameter: ?Sized, T: ?Sized>() -> Self {
        match Identity::of::<Parameter>() {
            it if it == Identity::of::<T>() => Self::Value,
            it if it == Identity::of::<&T>() => Self::Shared,
            it if it == Identity::of::<&mut T>() => Self::Mutable,
            _ => Self::Other,
        }
    }

    /// How a method that takes a reference in this way takes what that refers to.
    pub fn through_reference(self, is_mutable: bool) -> Self {
        match self {
            Self::Value if is_mutable => Self::Mutable,
            Self::Value => Self::Shared,
            _ => Self::Other,
        }
    }
}

/// What a type's plain inherent item of some name is.
#[derive(Clone, Copy, PartialEq)]
pub enum Plain {
    Absent,
    Method(Passing),
    /// Its parameters can't be read, as those of an `unsafe fn`.
    Unread,
}

/// An inherent item `F`. `Types` tells the impls of [`Takes`] apart.
pub struct Item<F, Types>(PhantomData<(F, Types)>);

pub fn item<F, Types>(_: F) -> Item<F, Types> {
    Item(PhantomData)
}

/// A function, and the type of its first parameter.
pub trait Takes<Types> {
    type First;
}

impl<F: FnOnce() -> R, R> Takes<(R,)> for F {
    type First = NoMethod;
}

macro_rules! takes {
    ($(($($rest:ident)*))*) => {$(
        impl<F: FnOnce(First, $($rest),*) -> R, R, First, $($rest),*> Takes<(R, First, $($rest),*)> for F {
            type First = First;
        }
    )*};
}

takes!(() (A) (A B) (A B C) (A B C D));

impl<F: Takes<Types>, Types> Item<F, Types> {
    pub fn on<T: ?Sized>(self) -> Plain {
        Plain::Method(Passing::of::<F::First, T>())
    }
}

pub trait OtherItem {
    fn on<T: ?Sized>(self) -> Plain;
}

impl<F> OtherItem for Item<F, ()> {
    fn on<T: ?Sized>(self) -> Plain {
        if Identity::of::<F>() == Identity::of::<NoMethod>() { Plain::Absent } else { Plain::Unread }
    }
}

/// What one type has under the name in question.
#[derive(Clone, Copy)]
pub struct Answer {
    pub id: TypeId,
    pub name: TypeName,
    pub plain: Plain,
}

impl Answer {
    fn hides(&self, passing: Passing) -> bool {
        passing != Passing::Other && (self.plain == Plain::Method(passing) || self.plain == Plain::Unread)
    }
}

/// Whether a method of `ty` is hidden, where `answers` are those of some instances of the type that its impl is for.
pub fn hiding(ty: Identity, passing: Passing, answers: &[Answer]) -> Hiding {
    Hiding::found_if(match answers.iter().find(|answer| ty.is(answer.id)) {
        Some(own) => own.hides(passing),
        None => answers.iter().any(|answer| answer.hides(passing)),
    })
}

/// The same for a blanket impl, whose `answers` are those of all the types that it can name.
pub fn hiding_in_blanket(ty: TypeName, passing: Passing, answers: &[&[Answer]]) -> Hiding {
    if let Some(referent) = ty.referent() {
        return hiding_in_blanket(referent, passing.through_reference(ty.is_mutable()), answers);
    }
    let alike: Vec<_> = answers.iter().copied().flatten().filter(|answer| answer.name.is_like(ty)).collect();
    match alike.iter().find(|answer| answer.name == ty) {
        Some(own) => Hiding::found_if(own.hides(passing)),
        None if alike.is_empty() && !ty.is_built_in() && passing != Passing::Other => Hiding::Unknown,
        None => Hiding::found_if(alike.iter().any(|answer| answer.hides(passing))),
    }
}

/// The [`Answer`] for the method called `$name`, among those listed.
///
/// It asks in a module where no trait is in scope but one that has every name, so only an inherent item can be found.
#[doc(hidden)]
#[macro_export]
macro_rules! __ask_type {
    ($name:ident, $ty:ty; [] $provided:tt) => {
        $crate::__private::kernel::Answer {
            id: const { ::core::any::TypeId::of::<$ty>() },
            name: $crate::__private::kernel::TypeName::of::<$ty>(),
            plain: $crate::__private::kernel::Plain::Absent,
        }
    };
    ($name:ident, $ty:ty; [$($method:ident $label:literal $key:literal)*] $provided:tt) => {{
        #[no_implicit_prelude]
        mod __probe {
            use $crate::__private::kernel::{Answer, Choice, Method, NoMethod, Plain, Referent, Unless, Written, item};
            use $crate::__private::kernel::{NoReference as _, OtherItem as _, TypeName, WithoutInherentTwin as _};

            pub(super) trait Subject {
                type Type: ?::core::marker::Sized;
            }

            type Named = <() as Subject>::Type;
            type This = <Choice<{ Written::<Named>::IS_REFERENCE }> as Referent<Named>>::Type;

            trait Absent {
                $(const $method: NoMethod = NoMethod;)*
            }

            impl<T: ?::core::marker::Sized> Absent for T {}

            pub(super) struct Methods;

            // The trait whose impl holds this module stays in scope until another impl begins.
            impl Methods {
                pub(super) fn answer(name: &str) -> Answer {
                    let plain = match name {
                        $($label => item(<Unless<This, { Method::<This, $key, _>::HAS_TWIN }>>::$method).on::<Named>(),)*
                        _ => Plain::Absent,
                    };
                    Answer { id: const { ::core::any::TypeId::of::<Named>() }, name: TypeName::of::<Named>(), plain }
                }
            }
        }

        impl __probe::Subject for () {
            type Type = $ty;
        }

        __probe::Methods::answer($name)
    }};
}
pub use __ask_type as ask_type;

/// The answers of the primitives and of glam's types.
#[doc(hidden)]
#[macro_export]
macro_rules! __ask_library {
    ($name:ident, $unused:ty; $methods:tt $provided:tt) => {
        $crate::__ask_library!(
            @each $name $methods
            [Vec2 Vec3 Vec3A Vec4 IVec2 IVec3 IVec4 UVec2 UVec3 UVec4 BVec2 BVec3 BVec3A BVec4 BVec4A]
            [Mat2 Mat3 Mat3A Mat4 Quat Affine2 Affine3 Affine3A]
        )
    };
    (@each $name:ident $methods:tt $($linear:tt)*) => {
        $crate::__ask_library!(
            @all $name $methods [bool char u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64] $($linear)*
        )
    };
    (@all $name:ident $methods:tt [$($primitive:ident)*] $([$($linear:ident)*])*) => {[
        $crate::__ask_type!($name, $crate::__private::kernel::f16; $methods []),
        $crate::__ask_type!($name, $crate::__private::kernel::bf16; $methods []),
        $($crate::__ask_type!($name, ::core::primitive::$primitive; $methods []),)*
        $($($crate::__ask_type!($name, $crate::__private::kernel::glam::$linear; $methods []),)*)*
    ]};
}
pub use __ask_library as ask_library;

/// The same without glam's types, for a copy of a crate, which may have many blanket impls.
#[doc(hidden)]
#[macro_export]
macro_rules! __ask_primitives {
    ($name:ident, $unused:ty; $methods:tt $provided:tt) => {
        $crate::__ask_library!(@each $name $methods)
    };
}
pub use __ask_primitives as ask_primitives;

/// Whether a plain method hides one of the trait at `$path` on `Self`, under the bounds of the impl that this stands in.
///
/// If the [`Choice`] `$is_spared` holds, a stand-in is asked, and the answer means nothing.
#[doc(hidden)]
#[macro_export]
macro_rules! __ask_self {
    ($name:ident, $is_spared:ty, $path:path; $all:tt [$($(#[$cfg:meta])* $method:ident $label:literal $key:literal)*]) => {{
        use $crate::__private::kernel::{Choose, Identity, Method, WithoutInherentTwin as _};
        use $path as _;
        struct __Spared;
        impl __Spared {
            $($(#[$cfg])* fn $method() {})*
        }
        match $name {
            $($(#[$cfg])* $label => {
                Identity::of_val(<<$is_spared as Choose<Self, __Spared>>::Chosen>::$method)
                    != Identity::of_val(<Self as $path>::$method)
                    && !Method::<Self, $key, _>::HAS_TWIN
            })*
            _ => false,
        }
    }};
}
pub use __ask_self as ask_self;
