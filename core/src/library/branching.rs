//! What `?` stands for, and `ControlFlow`.

use core::ops::ControlFlow;
use spirula_macros::library;

/// `core`'s traits behind `?` are unstable, so these stand in.
#[library]
pub trait Try: Sized {
    type Output;
    type Residual;

    fn output_or_residual(self) -> Result<Self::Output, Self::Residual>;
    fn succeeding_with(output: Self::Output) -> Self;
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

    fn succeeding_with(output: T) -> Self {
        Some(output)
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

    fn succeeding_with(output: T) -> Self {
        Ok(output)
    }
}

#[library]
impl<T, E, F: From<E>> FromResidual<E> for Result<T, F> {
    fn leaving_with(error: E) -> Self {
        Err(F::from(error))
    }
}

#[library(foreign)]
enum ControlFlow<B, C> {
    Continue(C),
    Break(B),
}

#[library(methods = ControlFlowMethods)]
impl<B, C> ControlFlow<B, C> {
    fn is_break(&self) -> bool {
        matches!(self, ControlFlow::Break(_))
    }

    fn is_continue(&self) -> bool {
        !self.is_break()
    }

    fn break_value(self) -> Option<B> {
        self.output_or_residual().err()
    }

    fn continue_value(self) -> Option<C> {
        self.output_or_residual().ok()
    }

    fn map_break<U, F: FnOnce(B) -> U>(self, function: F) -> ControlFlow<U, C> {
        self.output_or_residual().map_err(function).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    }

    fn map_continue<U, F: FnOnce(C) -> U>(self, function: F) -> ControlFlow<B, U> {
        self.output_or_residual().map(function).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    }
}

#[library(twin)]
impl<B: PartialEq, C: PartialEq> PartialEq for ControlFlow<B, C> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Continue(left), Self::Continue(right)) => *left == *right,
            (Self::Break(left), Self::Break(right)) => *left == *right,
            _ => false,
        }
    }
}

#[library]
impl<B, C> Try for ControlFlow<B, C> {
    type Output = C;
    type Residual = B;

    fn output_or_residual(self) -> Result<C, B> {
        match self {
            Self::Continue(output) => Ok(output),
            Self::Break(residual) => Err(residual),
        }
    }

    fn succeeding_with(output: C) -> Self {
        Self::Continue(output)
    }
}

#[library]
impl<B, C> FromResidual<B> for ControlFlow<B, C> {
    fn leaving_with(residual: B) -> Self {
        Self::Break(residual)
    }
}
