//! What the APIs with descriptor sets share: the Shader flavour of SPIR-V, with stages and images.

mod abi;
mod exported;
mod images;
mod memory_model;
mod stages;

use super::common::{Purpose, Request, Resources, matrices};
use crate::interface::Interface;
use abi::Descriptors;
use spirula_ops::{self as spirv, Decoration};
use spirula_runtime::Error;
use spirula_runtime::ir::{Module, Op, OpKind};

/// The ops that round. Without the mark on a conversion, Mesa takes `x as f32 as f64` for `x`.
pub const ROUNDING: [OpKind; 5] =
    [spirv::FAdd::KIND, spirv::FSub::KIND, spirv::FMul::KIND, spirv::FDiv::KIND, spirv::FConvert::KIND];

/// Where these APIs differ.
#[derive(Clone, Copy)]
pub struct Conventions {
    /// A larger argument block is a uniform buffer.
    pub push_constant_bytes: u32,
    /// Whether y is down, and a point needs a size.
    pub has_vulkan_clip_space: bool,
}

pub fn legalize(module: &mut Module, request: &Request, conventions: Conventions) -> Result<Interface, Error> {
    let &Request { signature, target, purpose, .. } = request;
    let is_exported = purpose == Purpose::Export;
    let has_matrices = matrices::check_shapes(module, signature.workgroup_size, target)?;
    // Later steps add functions of their own.
    let kernel = module.functions().last().expect("lowering gives a function");
    let abi = &mut Descriptors { target, push_constant_bytes: conventions.push_constant_bytes };
    let resources = Resources::declare(module, request, abi)?;

    stages::expand(module, kernel, signature, conventions.has_vulkan_clip_space, is_exported)?;
    let handles = images::expand(module, request, &resources)?;
    if is_exported {
        exported::expand(module, signature, &resources)?;
    }
    let mut interface = Interface { handles, ..resources.expand(module, request, abi)? };
    if has_matrices {
        memory_model::make_explicit(module);
    }
    if !signature.fast_math {
        forbid_contraction(module);
    }
    if is_exported {
        interface.exported = exported::place_bindings(module, signature, &resources.arguments)?;
    } else {
        stages::move_to_own_set(module, signature.stage);
    }
    Ok(interface)
}

fn forbid_contraction(module: &mut Module) {
    for op in module.all_ops().filter(|&op| ROUNDING.contains(&module.kind(op))).collect::<Vec<Op>>() {
        module.result(op).into_iter().for_each(|result| module.decorate(result, Decoration::NoContraction));
    }
}
