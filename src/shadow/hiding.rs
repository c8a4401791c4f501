//! Finds a plain inherent method that hides a trait's. It has no twin, so a shadow takes the trait's twin in its place.
//!
//! Only a path can ask for inherent items alone, and a path needs the type's name. So the question stands in the trait's
//! impl. A generic impl asks about a few instances of its type, and a blanket impl about each type that it can name.

use spirula_compiler::syntax::Hiding;
use std::{any::type_name, marker::PhantomData, ops::Deref};

pub use glam;
pub use half::f16;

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

/// A type as an impl writes it. An alias may make it a reference.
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
}

impl Passing {
    /// How a receiver of this type passes, and the type of what it passes.
    fn of(receiver: &str) -> (Self, &str) {
        let mutable = receiver.strip_prefix("&mut ").map(|ty| (Self::Mutable, ty));
        mutable.or(receiver.strip_prefix('&').map(|ty| (Self::Shared, ty))).unwrap_or((Self::Value, receiver))
    }
}

/// What a type's plain inherent item of some name is.
#[derive(Clone, Copy, PartialEq)]
pub enum Plain {
    /// There is none, or it is no method.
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
        let (passing, ty) = Passing::of(type_name::<F::First>());
        if ty == type_name::<T>() { Plain::Method(passing) } else { Plain::Absent }
    }
}

pub trait OtherItem {
    fn on<T: ?Sized>(self) -> Plain;
}

impl<F> OtherItem for Item<F, ()> {
    fn on<T: ?Sized>(self) -> Plain {
        if type_name::<F>() == type_name::<NoMethod>() { Plain::Absent } else { Plain::Unread }
    }
}

/// Whether a function belongs to a type. The path of a trait's is `<Type as Trait>::name`.
pub fn is_inherent<F>(_: F) -> bool {
    !type_name::<F>().starts_with('<')
}

/// What the type of this name has under the name in question.
#[derive(Clone, Copy)]
pub struct Answer {
    pub ty: &'static str,
    pub plain: Plain,
}

/// What the `answers` say of a method that takes the type named `receiver`, where the impl covers only the types that
/// were asked about, or `is_blanket`.
pub fn hiding(receiver: &str, is_blanket: bool, answers: &[&[Answer]]) -> Hiding {
    let (passing, ty) = Passing::of(receiver);
    // An inherent method takes one reference at most.
    if ty.starts_with('&') {
        return Hiding::Absent;
    }
    let hides = |answer: &Answer| [Plain::Method(passing), Plain::Unread].contains(&answer.plain);
    let answers = answers.concat();
    let own = answers.iter().find(|answer| answer.ty == ty);
    let mut alike = answers.iter().filter(|answer| family(answer.ty) == family(ty)).peekable();
    let is_users = !["core", "spirula", "spirula_device", "str", "[", "("].contains(&origin(ty));
    match own {
        Some(own) => Hiding::found_if(hides(own)),
        None if is_blanket && is_users && alike.peek().is_none() => Hiding::Unknown,
        None => Hiding::found_if(alike.any(hides)),
    }
}

/// A type's name without its arguments.
fn family(ty: &str) -> &str {
    match ty.strip_prefix('[').and_then(|inner| inner.strip_suffix(']')) {
        Some(inner) if inner.rsplit_once("; ").is_some_and(|(_, len)| len.parse::<usize>().is_ok()) => "array",
        Some(_) => "slice",
        None => ty.split('<').next().unwrap_or(ty),
    }
}

/// The crate that a type is from, or the bracket that it begins with.
fn origin(ty: &str) -> &str {
    if ty.starts_with(['[', '(']) { &ty[..1] } else { ty.split("::").next().unwrap_or(ty) }
}

/// The [`Answer`] for the method called `$name`, among those listed.
///
/// It asks in a module where no trait is in scope but one that has every name, so only an inherent item can be found.
#[doc(hidden)]
#[macro_export]
macro_rules! __ask_type {
    ($name:ident, $ty:ty; [$($method:ident $label:literal $key:literal)*] $provided:tt) => {{
        #[no_implicit_prelude]
        mod __probe {
            use $crate::__private::kernel::{Answer, Choice, Method, NoMethod, Plain, Referent, Unless, Written, item};
            use $crate::__private::kernel::{NoReference as _, OtherItem as _, WithoutInherentTwin as _};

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
                        $($label => item(<Unless<This, { Method::<This, $key, _>::HAS_TWIN }>>::$method).on::<This>(),)*
                        _ => Plain::Absent,
                    };
                    Answer { ty: ::core::any::type_name::<This>(), plain }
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
            @each $name $methods [bool char u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64]
            [Vec2 Vec3 Vec3A Vec4 IVec2 IVec3 IVec4 UVec2 UVec3 UVec4 BVec2 BVec3 BVec3A BVec4 BVec4A]
            [Mat2 Mat3 Mat3A Mat4 Quat Affine2 Affine3 Affine3A]
        )
    };
    (@each $name:ident $methods:tt [$($primitive:ident)*] $([$($linear:ident)*])*) => {[
        $crate::__ask_type!($name, $crate::__private::kernel::f16; $methods []),
        $($crate::__ask_type!($name, ::core::primitive::$primitive; $methods []),)*
        $($($crate::__ask_type!($name, $crate::__private::kernel::glam::$linear; $methods []),)*)*
    ]};
}
pub use __ask_library as ask_library;

/// Whether a plain method hides a provided one on `Self`, under the bounds of the impl that this stands in.
///
/// If the [`Choice`] `$is_spared` holds, a stand-in is asked, and the answer means nothing.
#[doc(hidden)]
#[macro_export]
macro_rules! __ask_self {
    ($name:ident, $is_spared:ty; $methods:tt [$($method:ident $label:literal $key:literal)*]) => {{
        use $crate::__private::kernel::{Choose, Method, WithoutInherentTwin as _, is_inherent};
        struct __Spared;
        impl __Spared {
            $(fn $method() {})*
        }
        match $name {
            $($label => {
                is_inherent(<<$is_spared as Choose<Self, __Spared>>::Chosen>::$method)
                    && !Method::<Self, $key, _>::HAS_TWIN
            })*
            _ => false,
        }
    }};
}
pub use __ask_self as ask_self;
