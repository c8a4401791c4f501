//! A shader with its arguments. Its type says what passes between the stages.

use std::fmt;
use std::marker::PhantomData;

use spirula_compiler::{Kernel, ParameterType, Share};

use crate::parameter::{Argument, Erased};

pub(super) struct BoundShader<'a> {
    pub(super) kernel: Kernel,
    pub(super) arguments: Vec<Argument<'a>>,
}

impl BoundShader<'_> {
    /// The name and the length of the shortest buffer with an element for each vertex, or for each instance.
    pub(super) fn shortest(&self, wanted: Share) -> Option<(&'static str, usize)> {
        let passed = self.kernel.parameters().iter().filter(|parameter| parameter.ty.is_passed());
        let lengths =
            passed.zip(&self.arguments).filter_map(|(parameter, argument)| match (parameter.ty, &argument.0) {
                (ParameterType::Slice { share, .. }, Erased::Slice { raw, .. }) if share == wanted => {
                    Some((parameter.name, raw.len()))
                }
                _ => None,
            });
        lengths.min_by_key(|&(_, len)| len)
    }
}

impl fmt::Debug for BoundShader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kernel.name())
    }
}

macro_rules! shaders {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        pub struct $name<'a, Varyings>(pub(super) BoundShader<'a>, PhantomData<fn(Varyings) -> Varyings>);

        impl<'a, Varyings> $name<'a, Varyings> {
            #[doc(hidden)]
            pub fn new(kernel: Kernel, arguments: impl Into<Vec<Argument<'a>>>) -> Self {
                Self(BoundShader { kernel, arguments: arguments.into() }, PhantomData)
            }
        }

        impl<Varyings> fmt::Debug for $name<'_, Varyings> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.0).finish()
            }
        }
    )*};
}

shaders! {
    /// A `#[vertex]` function that passes on `Varyings`, with the arguments that its `bind` was given.
    VertexShader
    /// A `#[fragment]` function that takes `Varyings`, with the arguments that its `bind` was given.
    FragmentShader
}
