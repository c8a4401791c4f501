//! A function or closure as an argument of a launch, and the host's variables that it captures.

use std::fmt;
use std::marker::PhantomData;
use std::panic::Location;

use spirula_compiler::ParameterType;
use spirula_compiler::compound::{Callable, Capture, Origin};
use spirula_compiler::syntax::{Function, Identity};

use crate::buffer::{Buffer, BufferSlice};
use crate::element::{DeviceType, Element, Home};
use crate::parameter::{Argument, Parameter};
use crate::view::{BufferView, BufferViewMut};

/// A function of the type `F`, with the code that a kernel needs to call it. `spirula::device_fn!` makes one.
///
/// It holds a copy of each value that the closure captures, and borrows each buffer for `'a`.
pub struct DeviceFn<'a, F> {
    callable: Callable,
    arguments: Vec<Argument<'a>>,
    function: PhantomData<fn(F) -> F>,
}

impl<'a, F> DeviceFn<'a, F> {
    /// The code, for the compiler.
    #[doc(hidden)]
    pub fn callable(&self) -> &Callable {
        &self.callable
    }

    /// Adds an argument for each capture.
    #[doc(hidden)]
    pub fn flatten<'b>(self, plain: &mut Vec<Argument<'b>>)
    where
        'a: 'b,
    {
        let arguments: Vec<Argument<'b>> = self.arguments;
        plain.extend(arguments);
    }
}

/// What a launch takes for a parameter whose type has an `Fn` bound: a [`DeviceFn`], or the name of a free `#[device]`
/// function that is not generic.
#[diagnostic::on_unimplemented(
    message = "a kernel can't take `{Self}` as a function",
    label = "write `device_fn!(..)` around this",
    note = "it takes the name of a `#[device]` function, or what `device_fn!` makes of a closure or a path",
    note = "to pass on a parameter of your own function, give it the type `impl spirula::IntoDeviceFn<Function = F>`"
)]
pub trait IntoDeviceFn {
    /// The type that the kernel's parameter has.
    type Function;

    /// The function with its code. If it has none, each launch that takes it is an `Error::Kernel` at this call.
    #[track_caller]
    fn into_device_fn<'a>(self) -> DeviceFn<'a, Self::Function>
    where
        Self: 'a;
}

impl<F> IntoDeviceFn for DeviceFn<'_, F> {
    type Function = F;

    fn into_device_fn<'a>(self) -> DeviceFn<'a, F>
    where
        Self: 'a,
    {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<F: Copy> IntoDeviceFn for F {
    type Function = F;

    fn into_device_fn<'a>(self) -> DeviceFn<'a, F>
    where
        Self: 'a,
    {
        let origin = Origin::Name(Location::caller());
        let callable = Callable { identity: Identity::of::<F>(), origin, captures: Vec::new() };
        DeviceFn { callable, arguments: Vec::new(), function: PhantomData }
    }
}

impl<F> Clone for DeviceFn<'_, F> {
    fn clone(&self) -> Self {
        Self { callable: self.callable.clone(), arguments: self.arguments.clone(), function: PhantomData }
    }
}

impl<F> fmt::Debug for DeviceFn<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let captures: Vec<_> = self.callable.captures.iter().map(|capture| capture.name).collect();
        f.debug_struct("DeviceFn").field("captures", &captures).finish_non_exhaustive()
    }
}

/// The variables that a closure captures. `List` has the types that they have in it, as nested pairs.
#[derive(Default)]
pub struct Captures<'a, List> {
    described: Vec<Capture>,
    arguments: Vec<Argument<'a>>,
    list: PhantomData<List>,
}

impl<'a, List> Captures<'a, List> {
    /// These, and one more.
    pub fn and<V: Capturable<'a>>(mut self, name: &'static str, variable: V) -> Captures<'a, (List, V::InKernel)> {
        self.described.push(Capture { name, ty: V::TYPE });
        self.arguments.push(variable.erase());
        Captures { described: self.described, arguments: self.arguments, list: PhantomData }
    }

    /// The function that `make` makes of these. Two have the same `identity` only if they are the same.
    pub fn into_function<F>(self, identity: Identity, make: fn() -> Function) -> DeviceFn<'a, F> {
        let callable = Callable { identity, origin: Origin::Macro(make), captures: self.described };
        DeviceFn { callable, arguments: self.arguments, function: PhantomData }
    }
}

/// A reference to a variable that a closure can capture.
#[diagnostic::on_unimplemented(
    message = "a closure for a kernel can't capture this variable",
    label = "not a value that a kernel can take, nor a buffer",
    note = "it captures numbers, vectors and `#[device]` types as copies, and buffers and views as `&[T]`",
    note = "a name that is not called is taken for a variable; to pass a function on, write `|x| function(x)`"
)]
pub trait Capturable<'a> {
    /// The type of the variable in the closure.
    type InKernel;

    /// That type, as the compiler needs it.
    const TYPE: ParameterType;

    /// Forgets the type.
    fn erase(self) -> Argument<'a>;
}

#[diagnostic::do_not_recommend]
impl<'a, T: DeviceType> Capturable<'a> for &T {
    type InKernel = T;
    const TYPE: ParameterType = {
        Home::Argument.admit(T::LAYOUT);
        ParameterType::Value(T::LAYOUT)
    };

    fn erase(self) -> Argument<'a> {
        Argument::of(self)
    }
}

macro_rules! buffers {
    ($($ty:ty,)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<'a, T: Element> Capturable<'a> for $ty {
            type InKernel = &'static [T];
            const TYPE: ParameterType = {
                Home::SharedBuffer.admit(T::LAYOUT);
                <&[T]>::TYPE
            };

            fn erase(self) -> Argument<'a> {
                let buffer: &'a BufferSlice<T> = self;
                <&[T] as Parameter>::erase(buffer)
            }
        }
    )*};
}

buffers! {
    &'a Buffer<T>, &&'a Buffer<T>, &'a &mut Buffer<T>, &&'a BufferSlice<T>, &'a &mut BufferSlice<T>,
    &'a BufferView<'_, T>, &'a BufferViewMut<'_, T>,
}
