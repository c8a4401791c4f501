//! Spirula's attribute macros.

mod root;

mod capability;
mod declaration;
mod device;
mod dialect;
mod ir_enum;
mod ir_type;
mod kernel;
mod op;

/// Declares an op on a unit struct, which becomes its typed handle. `docs/ops.md` lists the keys.
///
/// On a `fn`, kernels can call the op, and the body is its meaning and its fallback. `docs/dialects.md` is the guide.
#[proc_macro_attribute]
pub fn op(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    op::op(keys.into(), item.into()).into()
}

/// Names a set of `#[op]` keys, which ops take with `family = Name`.
#[proc_macro_attribute]
pub fn op_family(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    op::op_family(keys.into(), item.into()).into()
}

#[doc(hidden)]
#[proc_macro_attribute]
pub fn op_in_family(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    op::op_in_family(keys.into(), item.into()).into()
}

/// Declares a type of the IR on a struct, whose fields are its parameters.
#[proc_macro_attribute]
pub fn ir_type(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    ir_type::ir_type(keys.into(), item.into()).into()
}

/// Declares an enum of the IR, with `#[availability(..)]` and `#[alias(..)]` per case. `#[ir_enum(bits)]` is a mask.
#[proc_macro_attribute]
pub fn ir_enum(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    ir_enum::ir_enum(keys.into(), item.into()).into()
}

/// Lists the ops and types of an inline module in its constant `DIALECT`. `include(path, ..)` adds other dialects.
#[proc_macro_attribute]
pub fn dialect(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    dialect::dialect(keys.into(), item.into()).into()
}

/// Declares atoms, exclusive groups and aliases of your own, for capability sets. `docs/targets.md` is the guide.
///
/// ```text
/// group Family { Falcon, Heron }    // a target has one of these at most
/// atom Falcon2: Falcon + Int64;     // a target with this atom also has those
/// alias Wide = Int64 | Float64;
/// ```
///
/// An atom is a constant `Capability`. An alias is a constant `CapabilitySet`, and so is a group: any of its members.
#[proc_macro]
pub fn capabilities(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    capability::capabilities(input.into()).into()
}

/// A constant `CapabilitySet`, such as `capability_set!(Int64 + Float64 | V1_3)`, where `+` is "and" and `|` is "or".
///
/// A name is an atom or alias of yours that is in scope, or else a capability, extension, version, stage or client API.
#[proc_macro]
pub fn capability_set(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    capability::capability_set(input.into()).into()
}

/// Chooses code by the target: `target_switch! { Int64 + Float64 => a, Int64 => b, _ => c }`.
///
/// It takes the arm that fits the target and implies every other that fits, whatever their order, and the others
/// demand nothing. Having no such arm is an error. On the host it takes `_`, and panics without one.
#[proc_macro]
pub fn target_switch(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    capability::target_switch(input.into()).into()
}

/// Says what a `#[device]` function or method needs of the target, as in `#[requires(Int64 | Float64)]`.
///
/// Its callers must have that, and the build fails if its body uses more.
#[proc_macro_attribute]
pub fn requires(set: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    capability::requires(set.into(), item.into()).into()
}

/// Marks a function as the entry point of a kernel, and gives it `launch`, `module` and `spirv`.
///
/// It takes `workgroup_size = 64` (the default) or `workgroup_size = [8, 8]`, `fast_math`, and a constant
/// `target = Target::VULKAN_1_1` that the build checks it against. `docs/kernels.md` is the guide.
#[proc_macro_attribute]
pub fn kernel(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    kernel::expand(kernel::Stage::Compute, keys.into(), item.into()).into()
}

/// Marks a function as a vertex shader, and gives it `bind`, `entry`, `module` and `spirv`.
///
/// It returns a position in clip space, or that and a value for the fragment shader. `docs/graphics.md` is the guide.
#[proc_macro_attribute]
pub fn vertex(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    kernel::expand(kernel::Stage::Vertex, keys.into(), item.into()).into()
}

/// Marks a function as a fragment shader, and gives it `bind`, `entry`, `module` and `spirv`.
///
/// A first parameter with no attribute and no `&` is what the vertex shader passed on. `docs/graphics.md` is the guide.
#[proc_macro_attribute]
pub fn fragment(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    kernel::expand(kernel::Stage::Fragment, keys.into(), item.into()).into()
}

/// Lets kernels use a `fn`, `struct`, `enum`, `impl` or `trait`, or all of those in an inline `mod`.
#[proc_macro_attribute]
pub fn device(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    device::expand(keys.into(), item.into()).into()
}

#[doc(hidden)]
#[proc_macro_attribute]
pub fn library(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    device::library::expand(keys.into(), item.into()).into()
}
