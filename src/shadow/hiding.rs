//! Finds a plain inherent method that hides a trait's. It has no twin, so a shadow takes the trait's twin in its place.
//!
//! Only a path can ask for inherent items alone, and a path needs the type's name. So the question stands in the trait's
//! impl. A generic impl asks about a few instances of its type, and a blanket impl about each type that it can name.

use spirula_compiler::syntax::Hiding;
use std::any::type_name;

pub use glam;
pub use half::f16;

/// `T`, or a type with no methods.
pub type Unless<T, const IS_HIDDEN: bool> = <Choice<IS_HIDDEN> as Choose<T>>::Chosen;

pub struct Choice<const IS_HIDDEN: bool>;

pub trait Choose<T: ?Sized> {
    type Chosen: ?Sized;
}

impl<T: ?Sized> Choose<T> for Choice<false> {
    type Chosen = T;
}

impl<T: ?Sized> Choose<T> for Choice<true> {
    type Chosen = NoMethod;
}

pub struct NoMethod;

pub fn is_method<T>(_: T) -> bool {
    type_name::<T>() != type_name::<NoMethod>()
}

/// Whether a function belongs to a type. The path of a trait's is `<Type as Trait>::name`.
pub fn is_inherent<F>(_: F) -> bool {
    !type_name::<F>().starts_with('<')
}

/// Whether the type of this name has a plain inherent method of the name in question.
#[derive(Clone, Copy)]
pub struct Answer {
    pub ty: &'static str,
    pub has_plain_method: bool,
}

/// What the `answers` say of a method of `T`, where the impl covers only the types that were asked about, or `is_blanket`.
pub fn hiding<T: ?Sized>(takes_value: bool, is_blanket: bool, answers: &[&[Answer]]) -> Hiding {
    let ty = match type_name::<T>().strip_prefix('&') {
        // An inherent method takes one reference at most.
        Some(target) if !takes_value || target.trim_start_matches("mut ").starts_with('&') => return Hiding::Absent,
        Some(target) => target.trim_start_matches("mut "),
        None => type_name::<T>(),
    };
    let answers = answers.concat();
    let own = answers.iter().find(|answer| answer.ty == ty);
    let mut alike = answers.iter().filter(|answer| family(answer.ty) == family(ty)).peekable();
    let is_users = !["core", "spirula", "spirula_device", "str", "[", "("].contains(&origin(ty));
    match own {
        Some(own) => Hiding::found_if(own.has_plain_method),
        None if is_blanket && is_users && alike.peek().is_none() => Hiding::Unknown,
        None => Hiding::found_if(alike.any(|answer| answer.has_plain_method)),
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
            use $crate::__private::kernel::{Answer, Method, NoMethod, Unless, WithoutInherentTwin as _, is_method};

            pub(super) trait Subject {
                type Type: ?::core::marker::Sized;
            }

            type This = <() as Subject>::Type;

            trait Absent {
                $(const $method: NoMethod = NoMethod;)*
            }

            impl<T: ?::core::marker::Sized> Absent for T {}

            pub(super) struct Methods;

            // The trait whose impl holds this module stays in scope until another impl begins.
            impl Methods {
                pub(super) fn answer(name: &str) -> Answer {
                    let has_plain_method = match name {
                        $($label => is_method(<Unless<This, { Method::<This, $key, _>::HAS_TWIN }>>::$method),)*
                        _ => false,
                    };
                    Answer { ty: ::core::any::type_name::<This>(), has_plain_method }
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
#[doc(hidden)]
#[macro_export]
macro_rules! __ask_self {
    ($name:ident, $ty:ty; $methods:tt [$($method:ident $label:literal $key:literal)*]) => {{
        use $crate::__private::kernel::{Method, WithoutInherentTwin as _, is_inherent};
        match $name {
            $($label => is_inherent(<$ty>::$method) && !Method::<$ty, $key, _>::HAS_TWIN,)*
            _ => false,
        }
    }};
}
pub use __ask_self as ask_self;
