//! `Option`, `Result`, and what `?` stands for.

use super::intrinsics::same;
use spirula_macros::library;

#[library(twin)]
enum Option<T> {
    None,
    Some(T),
}

#[library(twin)]
enum Result<T, E> {
    Ok(T),
    Err(E),
}

#[library(methods = OptionMethods)]
impl<T> Option<T> {
    fn is_some(&self) -> bool {
        if let Some(_) = self { true } else { false }
    }

    fn is_none(&self) -> bool {
        !self.is_some()
    }

    fn unwrap(self) -> T {
        assert!(self.is_some(), "called `Option::unwrap()` on a `None` value");
        payload(self)
    }

    fn expect(self, message: &str) -> T {
        assert!(self.is_some(), "{message}");
        payload(self)
    }

    fn unwrap_or(self, default: T) -> T {
        if let Some(value) = self { value } else { default }
    }

    fn map<U, F: FnOnce(T) -> U>(self, f: F) -> Option<U> {
        if let Some(value) = self { Some(f(value)) } else { None }
    }

    fn and_then<U, F: FnOnce(T) -> Option<U>>(self, f: F) -> Option<U> {
        if let Some(value) = self { f(value) } else { None }
    }
}

/// What is in an `Option` that is known to be `Some`.
#[library]
fn payload<T>(option: Option<T>) -> T {
    if let Some(value) = option { value } else { same(()) }
}

#[library(methods = OptionOfReferenceMethods)]
impl<'a, T> Option<&'a T> {
    fn copied(self) -> Option<T>
    where
        T: Copy,
    {
        if let Some(value) = self { Some(*value) } else { None }
    }
}

#[library(methods = ResultMethods)]
impl<T, E> Result<T, E> {
    fn is_ok(&self) -> bool {
        if let Ok(_) = self { true } else { false }
    }

    fn is_err(&self) -> bool {
        !self.is_ok()
    }

    fn ok(self) -> Option<T> {
        if let Ok(value) = self { Some(value) } else { None }
    }

    fn unwrap_or(self, default: T) -> T {
        if let Ok(value) = self { value } else { default }
    }
}

#[library(twin)]
impl<T: PartialEq> PartialEq for Option<T> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Some(left), Some(right)) => *left == *right,
            _ => self.is_none() && other.is_none(),
        }
    }
}

/// `core`'s traits behind `?` are unstable, so these stand in.
#[library]
pub trait Try: Sized {
    type Output;
    type Residual;

    fn output_or_residual(self) -> Result<Self::Output, Self::Residual>;
}

#[library]
pub trait FromResidual<Residual> {
    fn leaving_with(residual: Residual) -> Self;
}

#[library]
pub fn branch<T: Try>(value: T) -> Result<T::Output, T::Residual> {
    value.output_or_residual()
}

#[library]
pub fn from_residual<T: FromResidual<Residual>, Residual>(residual: Residual) -> T {
    T::leaving_with(residual)
}

#[library]
impl<T> Try for Option<T> {
    type Output = T;
    type Residual = ();

    fn output_or_residual(self) -> Result<T, ()> {
        if let Some(value) = self { Ok(value) } else { Err(()) }
    }
}

#[library]
impl<T> FromResidual<()> for Option<T> {
    fn leaving_with((): ()) -> Self {
        None
    }
}

#[library]
impl<T, E> Try for Result<T, E> {
    type Output = T;
    type Residual = E;

    fn output_or_residual(self) -> Self {
        self
    }
}

#[library]
impl<T, E, F: From<E>> FromResidual<E> for Result<T, F> {
    fn leaving_with(error: E) -> Self {
        Err(F::from(error))
    }
}
