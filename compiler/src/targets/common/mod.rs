//! The steps that every API takes. They reach the host's resources through an [`Abi`].

pub mod abi;
pub mod applications;
pub mod arguments;
mod atomics;
mod barriers;
mod broadcasts;
mod hints;
mod ids;
mod locals;
pub mod matrices;
pub mod memory;
mod pairs;
mod reports;
mod tables;

use crate::dialect::{self, buffers};
use crate::interface::{GridKind, Interface, PanicBuffer, WorkgroupVariable};
use crate::message::Message;
use crate::signature::Signature;
use abi::Abi;
use arguments::Arguments;
use atomics::Atomics;
use memory::Memories;
use spirula_ops::{GlobalVariable, StorageClass};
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

/// What becomes of the panics and prints of a launch or a draw.
#[derive(Clone, Copy, PartialEq)]
pub enum Reports {
    /// The module writes them to its panic buffer.
    Own,
    /// It has none, since a rehearsal has reported them.
    Rehearsed,
    /// It is the rehearsal of a vertex shader: a kernel that does nothing but report.
    Rehearsal,
}

/// What goes with a kernel's IR.
pub struct Request<'a> {
    pub signature: &'a Signature,
    pub target: &'a Target,
    pub purpose: Purpose,
    pub grid: GridKind,
    pub reports: Reports,
    pub messages: &'a [Message],
    pub tables: &'a [dialect::Table],
    pub applications: &'a [dialect::applications::Application],
}

/// All that a kernel is given. Between [`declare`](Self::declare) and [`expand`](Self::expand), an API replaces the ops
/// that only it has.
pub struct Resources {
    pub arguments: Arguments,
    pub memories: Memories,
    panic_buffer: Option<Arc<PanicBuffer>>,
}

impl Resources {
    /// Lays out the arguments, declares the memory, and turns checks and prints into branches.
    pub fn declare(module: &mut Module, request: &Request, abi: &mut dyn Abi) -> Result<Self, Error> {
        let &Request { signature, target, purpose, .. } = request;
        hints::drop_unsupported(module, target)?;
        // An exported module asks only for what its source needs.
        pairs::expand(module, purpose == Purpose::Launch && target.has(Capability::Int64))?;
        ids::simplify(module, signature)?;
        if request.reports == Reports::Rehearsed {
            reports::drop_prints(module);
        }
        let arguments = Arguments::declare(module, request, abi);
        let memories = Memories::declare(module, &arguments, signature, target, abi);
        let panic_buffer = reports::expand(module, request.messages, arguments.panic_buffer_binding, abi)?;
        crate::nesting::reduce(module);
        Ok(Self { arguments, memories, panic_buffer: panic_buffer.map(Arc::new) })
    }

    /// Replaces the ops that are left.
    pub fn expand(&self, module: &mut Module, request: &Request, abi: &mut dyn Abi) -> Result<Interface, Error> {
        let Self { arguments, memories, panic_buffer } = self;
        let signature = request.signature;
        let atomics = Atomics::declare(module, memories)?;
        let mut ids = ids::Ids::new(signature.workgroup_size, abi);
        module.rewrite_all(|ir, op| {
            if let Some(store) = ir.op_as::<buffers::Store>(op) {
                self.store(ir, store);
                return Rewrite::Erase;
            }
            if let Some(rewrite) = matrices::replace(ir, op, self) {
                return rewrite;
            }
            let value = (ir.op_as(op).map(|load| self.load(ir, load)))
                .or_else(|| ir.op_as(op).map(|atomic| atomics.replace(ir, atomic, self)))
                .or_else(|| ir.op_as(op).map(|skipped| self.skipped(ir, skipped)))
                .or_else(|| ir.op_as(op).and_then(|length| self.length(ir, length)))
                .or_else(|| ir.op_as(op).and_then(|argument| arguments.value(ir, argument)))
                .or_else(|| ids.replace(ir, op, arguments));
            value.map_or(Rewrite::Keep, Rewrite::Replace)
        })?;
        broadcasts::expand(module)?;
        barriers::expand(module)?;
        let tables = tables::expand(module, request, arguments.tables_binding, abi)?;
        locals::expand(module)?;

        let is_declaration = |&op: &_| matches!(module.kind(op), buffers::Buffer::KIND | dialect::Workgroup::KIND);
        let declarations: Vec<_> = module.ops_in(module.body()).filter(is_declaration).collect();
        declarations.into_iter().for_each(|op| module.erase(op));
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
            panic_buffer: panic_buffer.clone(),
            global_offset_offset: arguments.global_offset.map(offset),
            workgroup_bytes: workgroup_bytes(module),
            workgroup_variables: signature.parameters.iter().filter_map(WorkgroupVariable::of).collect(),
            parameters: arguments.slots(signature),
            other_buffers: Vec::new(),
            handles: Vec::new(),
            exported: Vec::new(),
        })
    }
}

/// Each variable there is a scalar or an array of them.
fn workgroup_bytes(module: &Module) -> u64 {
    let variables = module.ops_in(module.body()).filter_map(|op| module.op_as::<GlobalVariable>(op));
    let bytes = |variable: GlobalVariable| {
        let ty = module.pointee(module.type_of(variable.result(module)))?;
        let scalar = module.scalar(module.member_type(ty, 0).unwrap_or(ty))?;
        Some(module.member_count(ty).unwrap_or(1) * u64::from(scalar.width() / 8))
    };
    variables.filter(|it| it.storage_class(module) == StorageClass::Workgroup).filter_map(bytes).sum()
}
