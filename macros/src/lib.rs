//! Spirula's macros. Use them through the crate `spirula`, which has their documentation.

#![allow(missing_docs, reason = "it stands where examples can run")]

mod root;

mod capability;
mod declaration;
mod device;
mod device_fn;
mod dialect;
mod editor;
mod import;
mod invocation;
mod ir_attribute;
mod ir_enum;
mod ir_type;
mod kernel;
mod op;
mod op_interface;
mod rules;

#[proc_macro_attribute]
pub fn op(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    op::op(keys.into(), item.into()).into()
}

#[proc_macro_attribute]
pub fn op_family(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    op::op_family(keys.into(), item.into()).into()
}

#[proc_macro_attribute]
pub fn op_in_family(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    op::op_in_family(keys.into(), item.into()).into()
}

#[proc_macro_attribute]
pub fn op_interface(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    op_interface::op_interface(keys.into(), item.into()).into()
}

#[proc_macro_attribute]
pub fn ir_attribute(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    ir_attribute::ir_attribute(keys.into(), item.into()).into()
}

#[proc_macro_attribute]
pub fn ir_type(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    ir_type::ir_type(keys.into(), item.into()).into()
}

#[proc_macro_attribute]
pub fn ir_enum(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    ir_enum::ir_enum(keys.into(), item.into()).into()
}

#[proc_macro_attribute]
pub fn dialect(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    dialect::dialect(keys.into(), item.into()).into()
}

#[proc_macro]
pub fn capabilities(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    capability::capabilities(input.into()).into()
}

#[proc_macro]
pub fn capability_set(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    capability::capability_set(input.into()).into()
}

#[proc_macro]
pub fn target_switch(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    capability::target_switch(input.into()).into()
}

#[proc_macro_attribute]
pub fn requires(set: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    capability::requires(set.into(), item.into()).into()
}

macro_rules! entry_points {
    ($($attribute:ident: $stage:ident,)*) => {$(
        #[proc_macro_attribute]
        pub fn $attribute(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
            kernel::expand(kernel::Stage::$stage, keys.into(), item.into()).into()
        }
    )*};
}

entry_points! {
    kernel: Compute,
    vertex: Vertex,
    tessellation_control: TessellationControl,
    tessellation_evaluation: TessellationEvaluation,
    geometry: Geometry,
    task: Task,
    mesh: Mesh,
    fragment: Fragment,
    ray_generation: RayGeneration,
    intersection: Intersection,
    any_hit: AnyHit,
    closest_hit: ClosestHit,
    miss: Miss,
    callable: Callable,
}

#[proc_macro_attribute]
pub fn device(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    device::device(keys.into(), item.into()).into()
}

#[proc_macro]
pub fn device_fn(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    device_fn::expand(input.into()).into()
}

#[proc_macro]
pub fn device_mod(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    device::file::device_mod(input.into()).into()
}

#[proc_macro]
pub fn marked_file(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    device::file::marked_file(input.into()).into()
}

#[proc_macro]
pub fn import(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    import::import(input.into()).into()
}

#[proc_macro]
pub fn resume(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    device::expand::fetch::resume(input.into()).into()
}

#[proc_macro_attribute]
pub fn library(keys: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    device::expand::library::expand(keys.into(), item.into()).into()
}
