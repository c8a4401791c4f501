//! A shader as the user's own pipeline needs it: with no arguments, and with the layout of its vertex buffers.

use std::fmt;
use std::marker::PhantomData;

use spirula_compiler::stage::locate;
use spirula_compiler::{Kernel, ParameterType, Share};

macro_rules! entries {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        pub struct $name<Varyings>(#[doc(hidden)] pub Kernel, PhantomData<fn(Varyings) -> Varyings>);

        impl<Varyings> $name<Varyings> {
            #[doc(hidden)]
            pub fn new(kernel: Kernel) -> Self {
                Self(kernel, PhantomData)
            }
        }

        impl<Varyings> fmt::Debug for $name<Varyings> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.0.name()).finish()
            }
        }
    )*};
}

entries! {
    /// A `#[vertex]` function that passes on `Varyings`, as its `entry()` gives it.
    VertexEntry
    /// A `#[fragment]` function that takes `Varyings`, as its `entry()` gives it.
    FragmentEntry
}

/// The buffer of a `#[per_vertex]` or `#[per_instance]` parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VertexBuffer {
    /// The name of the parameter.
    pub name: &'static str,
    /// The bytes from one element to the next.
    pub stride: usize,
    /// Whether it has an element for each instance rather than for each vertex.
    pub is_per_instance: bool,
    /// The parts of an element.
    pub attributes: Vec<VertexAttribute>,
}

/// One to four numbers in an element of a vertex buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VertexAttribute {
    /// The parameter and the fields that lead to it, joined by `_`.
    pub name: String,
    /// Its location in the shader.
    pub location: u32,
    /// Its first byte in the element.
    pub offset: usize,
    /// The type of each number.
    pub ty: AttributeType,
    /// How many there are.
    pub lanes: usize,
}

/// The type of the numbers of an attribute. A `bool`, a `char`, an `f16` and an enum are the unsigned one of their size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is Rust's type of that name")]
pub enum AttributeType {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    F32,
}

impl<Varyings> VertexEntry<Varyings> {
    /// The vertex buffers, in the order of their parameters.
    pub fn buffers(&self) -> Vec<VertexBuffer> {
        let mut next = 0;
        let buffers = self.0.parameters().iter().filter_map(|parameter| {
            let ParameterType::Slice { element, share: share @ (Share::Vertex | Share::Instance), .. } = parameter.ty
            else {
                return None;
            };
            let mut groups = element.groups(parameter.name);
            parameter.marks.place(&mut groups);
            locate(&mut groups, next);
            let attributes = groups.into_iter().map(|group| {
                let location = group.marks.location.map_or(next, |place| place.index);
                next = location.saturating_add(1);
                let ty = match (group.lane_bytes(), group.is_signed()) {
                    _ if group.is_float() => AttributeType::F32,
                    (1, false) => AttributeType::U8,
                    (1, true) => AttributeType::I8,
                    (2, false) => AttributeType::U16,
                    (2, true) => AttributeType::I16,
                    (_, false) => AttributeType::U32,
                    (_, true) => AttributeType::I32,
                };
                VertexAttribute { name: group.name, location, offset: group.offset, ty, lanes: group.lanes }
            });
            let name = parameter.name;
            let is_per_instance = share == Share::Instance;
            Some(VertexBuffer { name, stride: element.size, is_per_instance, attributes: attributes.collect() })
        });
        buffers.collect()
    }
}
