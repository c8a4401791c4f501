//! Makes a lowered kernel valid SPIR-V for one target, by replacing each op of [`crate::dialect`].

mod arguments;
mod atomics;
mod barriers;
mod broadcasts;
mod buffers;
mod exported;
pub(crate) mod floats;
mod grid;
mod hints;
mod ids;
mod images;
mod locals;
mod matrices;
mod memory;
mod memory_model;
pub mod opencl;
mod pairs;
mod reports;
pub(crate) mod splitter;
mod stages;
mod subgroups;
mod tables;
mod words;

pub use grid::GridPlan;

use crate::interface::{GridKind, Interface, WorkgroupVariable};
use crate::lower::Table;
use crate::{Message, Signature, dialect};
use arguments::Arguments;
use atomics::Atomics;
use memory::Memories;
use spirula_runtime::ir::{Module, Rewrite};
use spirula_runtime::{Capability, Error, Target};
use std::sync::Arc;

/// Who runs the module.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A `Device`, which reads the panic buffer and may split a launch.
    Launch,
    /// The user's own code, which binds only what the kernel's signature shows.
    Export,
}

pub fn legalize(
    module: &mut Module,
    messages: &[Message],
    tables: &[Table],
    signature: &Signature,
    target: &Target,
    purpose: Purpose,
    grid: GridKind,
) -> Result<Interface, Error> {
    let opencl = crate::is_opencl(target).then_some(target);
    if opencl.is_some() {
        exported::refuse_graphics(signature, purpose)?;
    }
    let target = &opencl.map_or_else(|| target.clone(), opencl::as_shader);
    let function = module.functions().last().expect("lowering gives a function");
    let has_matrices = matrices::check_shapes(module, signature.workgroup_size, target)?;
    hints::drop_unsupported(module, target)?;
    // An exported module asks only for what its source needs.
    pairs::expand(module, purpose == Purpose::Launch && target.has(Capability::Int64))?;
    let arguments = Arguments::declare(module, signature, target, purpose, grid);
    let memories = Memories::declare(module, &arguments, signature, target);
    let panic_buffer = reports::expand(module, messages, arguments.panic_buffer_binding, target)?;
    crate::nesting::reduce(module);

    stages::expand(module, function, signature, target, purpose == Purpose::Export)?;
    let handles = images::expand(module, signature, &arguments)?;
    if purpose == Purpose::Export {
        exported::expand(module, signature, &arguments, &memories)?;
    }

    let atomics = Atomics::declare(module, &memories)?;
    let mut ids = ids::Ids::new(signature.workgroup_size);
    module.rewrite_all(|ir, op| {
        if let Some(store) = ir.op_as::<dialect::Store>(op) {
            memories.store(ir, store);
            return Rewrite::Erase;
        }
        if let Some(rewrite) = matrices::replace(ir, op, &memories) {
            return rewrite;
        }
        let value = (ir.op_as(op).map(|load| memories.load(ir, load)))
            .or_else(|| ir.op_as(op).map(|atomic| atomics.replace(ir, atomic, &memories)))
            .or_else(|| ir.op_as(op).map(|skipped| memories.skipped(ir, skipped)))
            .or_else(|| arguments.replace(ir, op))
            .or_else(|| ids.replace(ir, op, &arguments));
        value.map_or(Rewrite::Keep, Rewrite::Replace)
    })?;

    broadcasts::expand(module)?;
    barriers::expand(module)?;
    subgroups::expand(module)?;
    let tables = tables::expand(module, tables, arguments.tables_binding, signature.name, target, purpose)?;
    locals::expand(module)?;
    if has_matrices {
        memory_model::make_explicit(module);
    }

    if !signature.fast_math {
        floats::make_strict(module, function, target, purpose);
    }
    let mut exported = Vec::new();
    if let Some(target) = opencl {
        opencl::cast::expand(module, &memories, target)?;
        opencl::convert(module, function, signature, target, purpose)?;
    } else if purpose == Purpose::Export {
        exported = exported::place_bindings(module, signature, &arguments)?;
    } else {
        stages::move_to_own_set(module, signature.stage);
    }
    let offset = |member| arguments.offset(member);
    Ok(Interface {
        name: signature.name,
        workgroup_size: signature.workgroup_size,
        block_size: arguments.size,
        block_binding: arguments.binding,
        base_workgroup_offset: arguments.base_workgroup.map(offset),
        workgroup_count_offset: arguments.workgroup_count.map(offset),
        invocations: arguments.invocations(),
        depends_on_grid: false,
        tables,
        panic_buffer: panic_buffer.map(Arc::new),
        global_offset_offset: arguments.global_offset.map(offset),
        workgroup_bytes: memories.workgroup_bytes,
        workgroup_variables: signature.parameters.iter().filter_map(WorkgroupVariable::of).collect(),
        parameters: arguments.slots(signature),
        handles,
        exported,
    })
}
