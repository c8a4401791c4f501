//! The steps that every API takes. They reach the host's resources through an [`Abi`].

pub mod abi;
pub mod addresses;
pub mod applications;
pub mod arguments;
mod atomics;
mod barriers;
mod broadcasts;
mod conjunctions;
mod halves;
mod hints;
mod ids;
mod locals;
pub mod matrices;
pub mod memory;
mod pairs;
mod reports;
mod shuffles;
mod tables;
mod variables;
mod wide;

use super::Api;
use crate::dialect::{self, buffers};
use crate::edit::words::same;
use crate::interface::{GridKind, Interface, PanicBuffer, WorkgroupVariable};
use crate::message::Message;
use crate::signature::{KernelParameter, Pin, Signature};
use crate::user_ops::Consumer;
use abi::Abi;
use arguments::{Arguments, Read};
use atomics::Atomics;
use memory::Memories;
use spirula_ops::{self as spirv, GlobalVariable, StorageClass};
use spirula_runtime::ir::{Module, Rewrite, Value};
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

/// How a buffer or workgroup memory may be declared, beyond one array of scalars.
#[derive(Clone, Copy, Default)]
pub struct Views {
    pub vectors: bool,
    /// Whether a store to one lane of a vector leaves the others alone. In WGSL it may not.
    pub lane_stores: bool,
    /// Whether one binding may be several variables.
    pub aliases: bool,
}

impl Views {
    /// A user's pass is shown scalars, and OpenCL's compilers join accesses by themselves.
    pub fn of(api: Api, consumer: Consumer) -> Self {
        let vectors = consumer.passes.is_empty() && api != Api::OpenCl;
        let is_translated = api == Api::WebGpu || consumer.purpose == Purpose::Export && !consumer.takes_opcodes;
        let lane_stores = vectors && !is_translated;
        Self { vectors, lane_stores, aliases: lane_stores && api == Api::Vulkan }
    }
}

/// What goes with a kernel's IR.
pub struct Request<'a> {
    pub signature: &'a Signature,
    pub target: &'a Target,
    pub api: Api,
    pub views: Views,
    /// The parameters whose buffers are reached by their device addresses.
    pub by_address: &'a [usize],
    /// Whether a launch says where its views and its grid start.
    pub has_offsets: bool,
    pub purpose: Purpose,
    pub grid: GridKind,
    pub reports: Reports,
    pub messages: &'a [Message],
    pub tables: &'a [dialect::Table],
    pub applications: &'a [dialect::applications::Application],
    pub variables: &'a [crate::stage::StageVariable],
    /// Whether the module will be turned into another language.
    pub is_translated: bool,
}

impl Request<'_> {
    /// Where the elements start in a buffer with a header, if `parameter` is one of its two parts.
    pub fn header_offset(&self, parameter: &KernelParameter) -> Option<u32> {
        self.signature.parameters.iter().filter(|_| self.purpose == Purpose::Export).find_map(|it| match it.pin {
            Pin::Header { slice, offset } if [slice, it.name].contains(&parameter.name) => Some(offset),
            _ => None,
        })
    }
}

/// All that a kernel is given. Between [`declare`](Self::declare) and [`expand`](Self::expand), an API replaces the ops
/// that only it has.
pub struct Resources {
    pub arguments: Arguments,
    pub memories: Memories,
    /// One for each of the request's.
    variables: Vec<Value>,
    panic_buffer: Option<Arc<PanicBuffer>>,
    barriers_order_buffers: bool,
}

impl Resources {
    /// Lays out the arguments, declares the memory, and turns checks and prints into branches.
    pub fn declare(module: &mut Module, request: &Request, abi: &mut dyn Abi) -> Result<Self, Error> {
        let &Request { signature, target, purpose, .. } = request;
        hints::drop_unsupported(module, target)?;
        // An exported module asks only for what its source needs.
        pairs::expand(module, request.api, purpose == Purpose::Launch && target.has(Capability::Int64))?;
        shuffles::expand(module, request)?;
        ids::simplify(module, signature)?;
        if request.reports == Reports::Rehearsed {
            reports::drop_prints(module);
        }
        let arguments = Arguments::declare(module, request, abi);
        let memories = Memories::declare(module, &arguments, request, abi);
        let barriers_order_buffers = barriers::order_buffers(module);
        let variables = variables::expand(module, request.variables)?;
        let mut this = Self { arguments, memories, variables, panic_buffer: None, barriers_order_buffers };
        wide::join_accesses(module, &this, request.views);
        this.memories.add_narrow_views(module, &this.arguments, request, abi);
        let binding = this.arguments.panic_buffer_binding;
        this.panic_buffer = reports::expand(module, request.messages, binding, abi)?.map(Arc::new);
        crate::nesting::reduce(module);
        Ok(this)
    }

    /// Replaces the ops that are left.
    pub fn expand(&self, module: &mut Module, request: &Request, abi: &mut dyn Abi) -> Result<Interface, Error> {
        let Self { arguments, memories, panic_buffer, barriers_order_buffers, .. } = self;
        let signature = request.signature;
        let atomics = Atomics::declare(module, memories)?;
        let mut ids = ids::Ids::new(signature.workgroup_size, abi);
        module.rewrite_all(|ir, op| {
            if let Some(store) = ir.op_as::<buffers::Store>(op) {
                self.store(ir, store);
                return Rewrite::Erase;
            }
            if let Some(rewrite) = matrices::replace(ir, op, self, request) {
                return rewrite;
            }
            let value = (ir.op_as(op).map(|load| self.load(ir, load)))
                .or_else(|| ir.op_as(op).map(|atomic| atomics.replace(ir, atomic, self)))
                .or_else(|| ir.op_as(op).map(|skipped| self.skipped(ir, skipped)))
                .or_else(|| ir.op_as(op).and_then(|length| self.length(ir, length)))
                .or_else(|| Read::of(ir, op).and_then(|read| arguments.value(ir, read)))
                .or_else(|| ids.replace(ir, op, arguments));
            value.map_or(Rewrite::Keep, Rewrite::Replace)
        })?;
        module.rewrite(|ir, op: buffers::Scaled| {
            let [index, stride] = [op.index(ir), op.stride(ir)];
            Some(if ir.constant_bits(stride) == Some(1) { index } else { same::<spirv::IMul>(ir, &[index, stride]) })
        })?;
        halves::simplify(module)?;
        drop_unused_expressions(module);
        broadcasts::expand(module)?;
        barriers::expand(module, request.target, *barriers_order_buffers)?;
        let tables = tables::expand(module, request, arguments.tables_binding, abi)?;
        locals::expand(module)?;

        let is_declaration = |&op: &_| matches!(module.kind(op), buffers::Buffer::KIND | dialect::Workgroup::KIND);
        let declarations: Vec<_> = module.ops_in(module.body()).filter(is_declaration).collect();
        declarations.into_iter().for_each(|op| module.erase(op));
        let offset = |member| arguments.offset(member);
        Ok(Interface {
            name: signature.name,
            workgroup_size: signature.workgroup_size,
            subgroup_size: signature.subgroup_size,
            emulates_mul_add: false,
            block_size: arguments.size,
            block_binding: arguments.binding,
            base_workgroup_offset: arguments.base_workgroup.map(offset),
            workgroup_count_offset: arguments.workgroup_count.map(offset),
            invocations: arguments.invocations(),
            precondition: Default::default(),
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

/// Gives a driver the choice of fusing: by `Fma` if a mode covers that, and otherwise by two ops that have no marks.
pub fn expand_mul_adds(module: &mut Module, has_fma: bool) -> Result<(), Error> {
    module.rewrite(|ir, op: dialect::MulAdd| {
        let [left, right, addend] = [op.left(ir), op.right(ir), op.addend(ir)];
        if has_fma {
            return Some(same::<spirv::gl::Fma>(ir, &[left, right, addend]));
        }
        let product = same::<spirv::FMul>(ir, &[left, right]);
        Some(same::<spirv::FAdd>(ir, &[product, addend]))
    })
}

/// Drops the positions and the bits that wide accesses and native halves have made needless.
fn drop_unused_expressions(module: &mut Module) {
    let ops: Vec<_> = module.all_ops().collect();
    let mut uses = vec![0u32; module.value_count()];
    ops.iter().flat_map(|&op| module.used_values(op)).for_each(|value| uses[value.index()] += 1);
    for op in ops.into_iter().rev() {
        let is_unused = |result: Value| uses[result.index()] == 0 && !module.is_global(result);
        if module.result(op).is_some_and(is_unused) && module.descriptor(op).effects().is_speculatable() {
            module.used_values(op).for_each(|value| uses[value.index()] -= 1);
            module.erase(op);
        }
    }
}

/// Each variable there is a scalar, or an array of scalars or vectors.
fn workgroup_bytes(module: &Module) -> u64 {
    let variables = module.ops_in(module.body()).filter_map(|op| module.op_as::<GlobalVariable>(op));
    let bytes = |variable: GlobalVariable| {
        let ty = module.pointee(module.type_of(variable.result(module)))?;
        let cell = module.member_type(ty, 0).unwrap_or(ty);
        Some(module.member_count(ty).unwrap_or(1) * u64::from(module.component_width(cell)? / 8 * module.lanes(cell)))
    };
    variables.filter(|it| it.storage_class(module) == StorageClass::Workgroup).filter_map(bytes).sum()
}
