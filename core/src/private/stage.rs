//! What `#[vertex]` and `#[fragment]` add to a function: what it returns, and the parameters that only shaders have.

use super::entry::{described, parameter};
use glam::Vec4;
use spirula_compiler::layout::Layout;
use spirula_compiler::stage::{Passage, Port};
use spirula_compiler::{KernelParameter, ParameterType, Share};
use spirula_device::__private::Parameter;
use spirula_device::DeviceType;
use spirula_runtime::__private::Sentence;
use std::marker::PhantomData;

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a vertex",
    label = "give the position as a `Vec4`, or `(Vec4, T)` to pass a `T` on to the next stage",
    note = "if `T` is your own type, mark it `#[device]`"
)]
pub trait VertexOutput: DeviceType {
    type BuiltIns: DeviceType;
    type Varyings: DeviceType;
}

#[diagnostic::do_not_recommend]
impl VertexOutput for Vec4 {
    type BuiltIns = Self;
    type Varyings = ();
}

#[diagnostic::do_not_recommend]
impl<B: DeviceType, T: DeviceType> VertexOutput for (B, T) {
    type BuiltIns = B;
    type Varyings = T;
}

/// What a fragment shader takes from a mesh shader whose primitives have a `P`.
pub struct WithPrimitive<T, P>(PhantomData<(T, P)>);

#[track_caller]
pub const fn vertex_result<T: VertexOutput>() -> &'static Layout {
    admitted(T::BuiltIns::LAYOUT, Passage::BuiltIns);
    admitted(T::Varyings::LAYOUT, Passage::Varying);
    T::LAYOUT
}

#[track_caller]
pub const fn fragment_result<T: DeviceType>() -> &'static Layout {
    admitted(T::LAYOUT, Passage::Target)
}

/// `T` is the slice that the attribute comes from.
#[track_caller]
pub const fn attribute<T: Parameter>(name: &'static str, share: Share) -> KernelParameter {
    let parameter = parameter::<T>(name, share);
    if let ParameterType::Slice { element, .. } = parameter.ty {
        admitted(element, Passage::Attribute);
    }
    parameter
}

#[track_caller]
pub const fn varyings<T: DeviceType>(name: &'static str) -> KernelParameter {
    port(name, Port::Varyings(admitted(T::LAYOUT, Passage::Varying)))
}

#[track_caller]
pub const fn per_primitive<T: DeviceType>(name: &'static str) -> KernelParameter {
    port(name, Port::Primitive(admitted(T::LAYOUT, Passage::Primitive)))
}

pub(super) const fn port(name: &'static str, port: Port) -> KernelParameter {
    described(name, ParameterType::Port(port))
}

#[track_caller]
pub(crate) const fn admitted(layout: &'static Layout, passage: Passage) -> &'static Layout {
    let Some(reason) = layout.obstacle(passage) else { return layout };
    let mut message = Sentence::new();
    match layout.name() {
        Some(name) => message.push(&["`", name, "`"]),
        None => message.push(&["this type"]),
    }
    let deed = match passage {
        Passage::Attribute => " can't be an attribute",
        Passage::Varying => " can't pass from one stage to the next",
        Passage::BuiltIns => " can't be the position of a vertex",
        Passage::Patch => " can't be the values of a patch",
        Passage::Primitive => " can't be the values of a primitive",
        Passage::Payload => " can't pass between the shaders of a ray",
        Passage::Address => " can't be read or written at an address",
        Passage::Target => " can't be the result of a fragment shader",
    };
    message.push(&[deed, ", since ", reason]);
    message.fail()
}
