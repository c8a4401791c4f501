//! What the APIs with descriptor sets share: the Shader flavour of SPIR-V, with stages and images.

mod abi;
mod bindings;
mod block;
mod debug_print;
mod endings;
mod exported;
mod floats;
mod fusion;
mod handles;
mod headers;
mod images;
mod memory_model;
mod ports;
mod rehearsal;
mod rules;
mod stages;
mod subgroups;

use super::common::{Purpose, Reports, Request, Resources, addresses, matrices};
use crate::interface::Interface;
use abi::Descriptors;
use spirula_runtime::Error;
use spirula_runtime::ir::Module;

pub use floats::ROUNDING;

/// Where these APIs differ.
#[derive(Clone, Copy)]
pub struct Conventions {
    /// A larger argument block is a uniform buffer.
    pub push_constant_bytes: u32,
    /// `None` keeps the positions that the source gives.
    pub clip_space: Option<ClipSpace>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ClipSpace {
    /// y is down, and a point needs a size.
    Vulkan,
    /// y is up.
    WebGpu,
}

pub fn legalize(module: &mut Module, request: &Request, conventions: Conventions) -> Result<Interface, Error> {
    let &Request { signature, target, purpose, .. } = request;
    let is_exported = purpose == Purpose::Export;
    rules::check_payload(module, signature)?;
    let has_matrices = matrices::check_shapes(module, signature.workgroup_size, target)?;
    // Later steps add functions of their own.
    let mut kernel = module.functions().last().expect("lowering gives a function");
    let abi = &mut Descriptors { target, push_constant_bytes: conventions.push_constant_bytes };
    let resources = Resources::declare(module, request, abi)?;

    let rehearsal = if request.reports == Reports::Rehearsal {
        Some(rehearsal::Inputs::expand(module, kernel, signature.name, resources.arguments.spare_binding(), abi)?)
    } else {
        kernel = stages::expand(module, kernel, request, conventions.clip_space)?;
        None
    };
    subgroups::check_types(module, target)?;
    subgroups::ask_to_reconverge(module, kernel, target);
    let places = if is_exported { bindings::plan(request, &resources.arguments)? } else { Vec::new() };
    let handles = images::expand(module, request, &resources, &places)?;
    if is_exported {
        exported::expand(module, request, &resources)?;
    }
    addresses::follow(module)?;
    debug_print::expand(module, request.api)?;
    let mut interface = Interface { handles, ..resources.expand(module, request, abi)? };
    rehearsal.into_iter().for_each(|inputs| inputs.add_to(&mut interface));
    stages::qualify_inputs(module, signature.stage);
    if has_matrices {
        memory_model::make_explicit(module);
    }
    resources.expand_addresses(module);
    if signature.floats != crate::FloatMode::Fast {
        floats::make_strict(module, target)?;
    }
    super::common::expand_mul_adds(module, target.arithmetic().controls_functions)?;
    if is_exported {
        headers::join(module, signature, &resources)?;
        bindings::apply(module, &places);
        interface.exported = places;
    } else {
        stages::move_to_own_set(module, signature.stage);
    }
    Ok(interface)
}
