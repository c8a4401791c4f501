//! What other languages declare in a variable's type, and SPIR-V shows only by how the variable is used.

use std::collections::{HashMap, HashSet};

use spirula_ops::{self as spirv, EntryPoint, Scope, types};
use spirula_runtime::__private::Extent;
use spirula_runtime::ir::{Definition, Module, Op, Operand, Type, Value};

/// The indices that lead into a variable. That into an array, a matrix or a vector is 0, and stands for all.
pub(super) type Path = Vec<u32>;

#[derive(Default)]
pub(super) struct Usage {
    /// The parts of each variable that atomics reach.
    pub atomics: HashMap<Value, Vec<Path>>,
    /// The images and samplers that depths are compared with.
    pub compared: HashSet<Value>,
    /// The parts of each variable that may be written.
    pub written: HashMap<Value, Vec<Write>>,
    /// The specialisation constants that keep their defaults, since a type depends on them.
    pub frozen: HashSet<Value>,
    /// The functions that may wait for their workgroup.
    pub waiting: HashSet<Value>,
    /// Whether a workgroup has only one invocation, and so needs no barriers.
    pub is_alone: bool,
    pub has_only_vertex_shaders: bool,
    /// Whether a mode does for all operations what `NoContraction` does for one.
    pub is_strict: bool,
}

pub(super) struct Write {
    pub path: Path,
    /// Whether it stores the constant 1.0.
    pub is_one: bool,
}

/// A part of a global variable.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Origin {
    value: Value,
    path: Path,
}

/// The calls of each function.
type Calls = HashMap<Value, Vec<Op>>;

impl Usage {
    pub(super) fn of(ir: &Module, entries: &[EntryPoint]) -> Self {
        let mut calls = Calls::new();
        ir.ops::<spirv::FunctionCall>().for_each(|call| calls.entry(first(ir, call.op)).or_default().push(call.op));
        let is_one = |extent| matches!(extent, Extent::Fixed(1));
        let is_alone = |entry: &EntryPoint| ir.workgroup_extents(*entry).is_some_and(|it| it.into_iter().all(is_one));
        let mut this = Self { is_alone: !entries.is_empty() && entries.iter().all(is_alone), ..Self::default() };
        this.has_only_vertex_shaders = entries.iter().all(|entry| entry.model(ir) == spirv::ExecutionModel::Vertex);
        this.is_strict = ir.ops::<spirv::SetExecutionModeId>().any(|op| match op.mode(ir) {
            spirv::ExecutionMode::FPFastMathDefault(_, flags) => ir.constant_bits(flags) == Some(0),
            _ => false,
        });
        let mut waits = Vec::new();
        for op in ir.functions().flat_map(|function| ir.ops_within(function.op)) {
            let name = ir.descriptor(op).name;
            if name.contains(".Atomic") {
                for Origin { value, path } in origins(ir, &calls, first(ir, op)) {
                    let paths = this.atomics.entry(value).or_default();
                    paths.extend((!paths.contains(&path)).then_some(path));
                }
                this.note_writes(ir, &calls, op);
            } else if name.contains("Dref") {
                this.compared.extend(origins(ir, &calls, first(ir, op)).into_iter().map(|origin| origin.value));
            } else if waits_for_workgroup(ir, op) && !this.is_alone {
                waits.push(op);
            } else if ir.descriptor(op).effects().may_write()
                && ir.kind(op) != spirv::FunctionCall::KIND
                && ir.carried_set(op).is_none()
            {
                this.note_writes(ir, &calls, op);
            }
        }
        while let Some(op) = waits.pop() {
            let function = ir.block_of(op).and_then(|block| ir.function_of(block)).map(|it| it.result(ir));
            let callers = function.filter(|&it| this.waiting.insert(it)).and_then(|it| calls.get(&it));
            waits.extend(callers.into_iter().flatten());
        }
        this.freeze(ir, entries);
        this
    }

    fn note_writes(&mut self, ir: &Module, calls: &Calls, op: Op) {
        let is_one = ir.operand_values(op).any(|value| ir.constant_bits(value) == Some(1f32.to_bits().into()));
        let pointer = ir.operand_values(op).find(|&value| ir.storage_class(ir.type_of(value)).is_some());
        for Origin { value, path } in pointer.into_iter().flat_map(|it| origins(ir, calls, it)) {
            self.written.entry(value).or_default().push(Write { path, is_one });
        }
    }

    /// WGSL's `override` can be the size of a workgroup, but nothing can be computed from it there, or for a length.
    fn freeze(&mut self, ir: &Module, entries: &[EntryPoint]) {
        let mut seen = HashSet::new();
        let mut types: Vec<Type> = ir.all_ops().filter_map(|op| Some(ir.type_of(ir.result(op)?))).collect();
        let extents = entries.iter().filter_map(|&entry| ir.workgroup_extents(entry)).flatten();
        let sizes = extents.filter_map(|it| if let Extent::Specialised(value) = it { Some(value) } else { None });
        let mut pending: Vec<Value> = sizes.filter(|&it| ir.defined_by::<spirv::SpecConstant>(it).is_none()).collect();
        while let Some(ty) = types.pop() {
            if seen.insert(ty) {
                pending.extend(ir.type_as::<types::Array>(ty).map(|array| array.length));
                let parts = ir.type_operands(ty).iter();
                types.extend(parts.filter_map(|it| if let Operand::Type(part) = *it { Some(part) } else { None }));
            }
        }
        while let Some(value) = pending.pop() {
            if let Some(op) = ir.defining_op(value).filter(|_| self.frozen.insert(value)) {
                pending.extend(ir.operand_values(op));
            }
        }
    }
}

pub(super) fn waits_for_workgroup(ir: &Module, op: Op) -> bool {
    ir.kind(op) == spirv::ControlBarrier::KIND
        && ir.constant_bits(first(ir, op)) == Some(Scope::Workgroup.word().into())
}

fn first(ir: &Module, op: Op) -> Value {
    ir.operand_values(op).next().expect("the module is verified")
}

/// What a pointer or a handle may come from.
fn origins(ir: &Module, calls: &Calls, value: Value) -> Vec<Origin> {
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    let mut pending = vec![Origin { value, path: Path::new() }];
    while let Some(origin) = pending.pop() {
        if !seen.insert(origin.clone()) {
            continue;
        }
        let onward = |value| Origin { value, path: origin.path.clone() };
        match ir.definition(origin.value) {
            Definition::Result(op) => match ir.kind(op) {
                spirv::GlobalVariable::KIND => found.push(origin),
                spirv::AccessChain::KIND | spirv::InBoundsAccessChain::KIND => {
                    pending.push(Origin { value: first(ir, op), path: [path_of(ir, op), origin.path].concat() });
                }
                spirv::Load::KIND | spirv::CopyObject::KIND | spirv::SampledImage::KIND | spirv::Image::KIND => {
                    pending.extend(ir.operand_values(op).map(onward));
                }
                _ => {}
            },
            Definition::Argument(block) => {
                let Some(function) = ir.function_of(block).filter(|it| ir.blocks(it.op)[0] == block) else { continue };
                let position = ir.arguments(block).iter().position(|&it| it == origin.value).unwrap_or_default();
                let calls = calls.get(&function.result(ir)).into_iter().flatten();
                pending.extend(calls.filter_map(|&call| ir.operand_values(call).nth(position + 1)).map(onward));
            }
            _ => {}
        }
    }
    found
}

fn path_of(ir: &Module, chain: Op) -> Path {
    let mut ty = ir.pointee(ir.type_of(first(ir, chain)));
    let step = |index| {
        let member = ir.constant_bits(index).filter(|_| ty.is_some_and(|ty| ir.type_is::<types::Struct>(ty)));
        let member = member.unwrap_or(0) as u32;
        ty = ty.and_then(|ty| ir.member_type(ty, member));
        member
    };
    ir.operand_values(chain).skip(1).map(step).collect()
}
