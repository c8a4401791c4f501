//! The shaders of one pipeline, whose types must agree from each stage to the next.

use crate::__private::more_stages::Vertices;
use crate::graphics::{FragmentEntry, VertexEntry, link};
use crate::{Error, Target, ir::Module};
use spirula_compiler::Kernel;
use std::fmt;
use std::marker::PhantomData;

/// A shader that takes `Input` from the stage before it and gives `Output` to the next, as its `entry()` gives it.
pub struct Entry<Input, Output>(Kernel, PhantomData<fn(Input) -> Output>);

impl<Input, Output> Entry<Input, Output> {
    #[doc(hidden)]
    pub fn new(kernel: Kernel) -> Self {
        Self(kernel, PhantomData)
    }
}

/// What the `entry()` of a shader of any stage gives.
pub trait Shader {
    /// What it takes from the stage before it.
    type Input;
    /// What it gives to the next.
    type Output;

    #[doc(hidden)]
    fn into_kernel(self) -> Kernel;
}

macro_rules! shaders {
    ($([$($generics:tt)*] $ty:ty: $input:ty => $output:ty;)*) => {$(
        impl<$($generics)*> Shader for $ty {
            type Input = $input;
            type Output = $output;

            fn into_kernel(self) -> Kernel {
                self.0
            }
        }
    )*};
}

shaders! {
    [Input, Output] Entry<Input, Output>: Input => Output;
    [Varyings] VertexEntry<Varyings>: () => Vertices<Varyings>;
    [Varyings] FragmentEntry<Varyings>: Vertices<Varyings> => ();
}

/// The shaders of a graphics pipeline or of a hit group, in order. The last of them gives `Output`.
pub struct Shaders<Output>(Vec<Kernel>, PhantomData<fn() -> Output>);

impl<Output> Shaders<Output> {
    /// Starts with `first`.
    pub fn new(first: impl Shader<Output = Output>) -> Self {
        Self(vec![first.into_kernel()], PhantomData)
    }

    /// Adds the `next` stage. It is a type error unless that takes what the last one gives.
    pub fn then<Next: Shader<Input = Output>>(mut self, next: Next) -> Shaders<Next::Output> {
        self.0.push(next.into_kernel());
        Shaders(self.0, PhantomData)
    }

    /// A module for each shader.
    ///
    /// # Errors
    ///
    /// A shader needs what `target` lacks, takes a built-in that the one before it doesn't give, or is of a stage that
    /// can't follow that one's.
    pub fn modules(&self, target: &Target) -> Result<Vec<Module>, Error> {
        self.0.array_windows().try_for_each(|[first, next]| next.check_follows(first))?;
        self.0.iter().map(|kernel| kernel.export(target)).collect()
    }

    /// One module with all their entry points.
    ///
    /// # Errors
    ///
    /// As for [`modules`](Self::modules).
    pub fn module(&self, target: &Target) -> Result<Module, Error> {
        link(self.modules(target)?)
    }
}

impl<Input, Output> fmt::Debug for Entry<Input, Output> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entry").field(&self.0.name()).finish()
    }
}

impl<Output> fmt::Debug for Shaders<Output> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(Kernel::name)).finish()
    }
}
