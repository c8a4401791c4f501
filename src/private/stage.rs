//! What `#[vertex]` and `#[fragment]` add to a function: what it returns, and the parameters that only shaders have.

use super::entry::{described, parameter};
use glam::Vec4;
use spirula_compiler::layout::Layout;
use spirula_compiler::stage::{Passage, Stage};
use spirula_compiler::{KernelParameter, ParameterType, Pin, Share};
use spirula_device::__private::Parameter;
use spirula_device::DeviceType;
use spirula_runtime::__private::Sentence;

#[diagnostic::on_unimplemented(
    message = "a vertex shader can't return `{Self}`",
    label = "return the position as a `Vec4`, or `(Vec4, T)` to pass a `T` on to the fragment shader",
    note = "if `T` is your own type, mark it `#[device]`"
)]
pub trait VertexOutput {
    type Varyings: DeviceType;
}

#[diagnostic::do_not_recommend]
impl VertexOutput for Vec4 {
    type Varyings = ();
}

#[diagnostic::do_not_recommend]
impl<T: DeviceType> VertexOutput for (Vec4, T) {
    type Varyings = T;
}

#[track_caller]
pub const fn vertex_stage<T: VertexOutput>() -> Stage {
    Stage::Vertex(admitted(T::Varyings::LAYOUT, Passage::Varying))
}

#[track_caller]
pub const fn fragment_stage<T: DeviceType>() -> Stage {
    Stage::Fragment(admitted(T::LAYOUT, Passage::Target))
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
    described(name, ParameterType::Varyings(admitted(T::LAYOUT, Passage::Varying)))
}

#[track_caller]
pub const fn pinned(parameter: KernelParameter, pin: Pin) -> KernelParameter {
    if let Pin::PushConstant = pin {
        let is_plain = matches!(parameter.ty, ParameterType::Value(layout) if layout.holds.handle.is_none());
        assert!(is_plain, "a push constant is a value with no handle in it; give a buffer or a texture a `#[binding]`");
    }
    KernelParameter { pin, ..parameter }
}

#[track_caller]
const fn admitted(layout: &'static Layout, passage: Passage) -> &'static Layout {
    let Some(reason) = layout.obstacle(passage) else { return layout };
    let mut message = Sentence::new();
    match layout.name() {
        Some(name) => message.push(&["`", name, "`"]),
        None => message.push(&["this type"]),
    }
    let deed = match passage {
        Passage::Attribute => " can't be an attribute",
        Passage::Varying => " can't pass from the vertex stage to the fragment stage",
        Passage::Target => " can't be the result of a fragment shader",
    };
    message.push(&[deed, ", since ", reason]);
    message.fail()
}
