//! What a launch binds, and where in a module each buffer is.

use super::{Origin, Window, is_bound, refuse};
use crate::edit::words::same;
use crate::interface::{Interface, Invocations, ParameterPlace};
use crate::{ParameterType, Signature};
use hashbrown::HashMap;
use spirula_ops::{self as spirv, Decoration, GlobalVariable, StorageClass};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Op, Subject, Type, Value};

/// The types and decorations of all that a launch fills, as text, which stays the same if a pass rebuilds the module.
pub struct Resources(Vec<String>);

impl Resources {
    pub fn of(module: &Module) -> Self {
        Self(resources(module).into_iter().map(|(_, description)| description).collect())
    }
}

/// Each variable with a binding, the push constants, and the parameters of an OpenCL kernel as one.
fn resources(module: &Module) -> Vec<(Op, String)> {
    let mut all = Vec::new();
    for variable in module.ops::<GlobalVariable>() {
        let value = variable.result(module);
        let class = variable.storage_class(module);
        if is_bound(class) || binding_of(module, value).is_some() {
            let place = module
                .decorations(value)
                .filter(|it| matches!(it, Decoration::Binding(_) | Decoration::DescriptorSet(_)));
            let mut place: Vec<String> = place.map(|decoration| format!("{decoration:?}")).collect();
            place.sort();
            all.push((variable.op, format!("{place:?} {}", described(module, module.type_of(value)))));
        }
    }
    for entry in module.ops::<spirv::EntryPoint>() {
        let types = parameters(module, entry).iter().map(|&parameter| described(module, module.type_of(parameter)));
        all.push((entry.op, types.collect::<Vec<_>>().join(", ")));
    }
    all
}

/// `ty` with all that decides where its parts lie.
fn described(module: &Module, ty: Type) -> String {
    let layout = |subject: Subject| {
        let is_layout = |it: &Decoration| {
            matches!(it, Decoration::Offset(_) | Decoration::ArrayStride(_) | Decoration::BufferBlock)
        };
        format!("{:?}", module.decorations(subject).filter(is_layout).collect::<Vec<_>>())
    };
    if let Some(pointee) = module.pointee(ty) {
        return format!("{:?} {}", module.storage_class(ty), described(module, pointee));
    }
    if let Some(array) = module.type_as::<spirv::types::RuntimeArray>(ty) {
        return format!("[{} {}]", described(module, array.element), layout(ty.into()));
    }
    let Some(block) = module.type_as::<spirv::types::Struct>(ty) else { return module.display_type(ty) };
    let members =
        (0..).zip(block.members).map(|(at, member)| described(module, member) + &layout(Subject::Member(ty, at)));
    format!("{:?} {}", members.collect::<Vec<_>>(), layout(ty.into()))
}

fn binding_of(module: &Module, variable: Value) -> Option<u32> {
    module.decorations(variable).find_map(|it| if let Decoration::Binding(at) = it { Some(at) } else { None })
}

fn parameters(module: &Module, entry: spirv::EntryPoint) -> &[Value] {
    let first = module.defining_op(entry.function(module)).and_then(|function| module.blocks(function).first());
    first.map_or(&[], |&first| module.arguments(first))
}

#[derive(Clone, Copy)]
enum Extent {
    Words(u32),
    /// The argument block counts its elements, and those before it in its binding.
    View {
        element_size: u32,
        len_offset: u32,
        start_offset: u32,
    },
}

struct Buffer {
    extent: Extent,
    is_writable: bool,
    /// The size of what the module indexes.
    cell_size: u32,
}

/// Where the words of the argument block are.
enum Block {
    Missing,
    Variable(Value),
    Parameters(Vec<Value>),
    Pointer(Value),
}

pub struct Buffers {
    all: HashMap<u32, Buffer>,
    block: Block,
}

fn bound_by(interface: &Interface, signature: &Signature) -> HashMap<u32, Buffer> {
    let buffer = |extent, is_writable| Buffer { extent, is_writable, cell_size: 4 };
    let mut all = HashMap::new();
    for slot in &interface.parameters {
        let ty = signature.parameters.iter().find(|parameter| parameter.name == slot.name).map(|it| it.ty);
        if let ParameterPlace::Slice { binding, len_offset, start_offset: Some(start_offset), writable, .. } =
            slot.place
            && let Some(ParameterType::Slice { element, .. }) = ty
        {
            all.insert(
                binding,
                buffer(Extent::View { element_size: element.size as u32, len_offset, start_offset }, writable),
            );
        }
    }
    all.extend(interface.panic_buffer.as_ref().map(|it| (it.binding, buffer(Extent::Words(it.len), true))));
    all.extend(interface.tables.as_ref().map(|it| (it.binding, buffer(Extent::Words(it.words.len() as u32), false))));
    all.extend(
        interface.block_binding.map(|binding| (binding, buffer(Extent::Words(interface.block_size / 4), false))),
    );
    if let Some(Invocations::InBuffer { binding }) = interface.invocations {
        all.insert(binding, buffer(Extent::Words(Invocations::FIRST_WORD + 3), false));
    }
    all
}

impl Buffers {
    /// Also notes the origin of each global variable and of each buffer.
    pub(super) fn find(
        module: &Module,
        before: &Resources,
        interface: &Interface,
        signature: &Signature,
        origins: &mut HashMap<Value, Origin>,
    ) -> Result<Self, Error> {
        if let Some((op, _)) = resources(module).into_iter().find(|(_, it)| !before.0.contains(it)) {
            return refuse(
                module,
                op,
                "a launch binds only what the kernel had, with the types and layouts that it had",
            );
        }
        let mut this = Self { all: bound_by(interface, signature), block: Block::Missing };
        for variable in module.ops::<GlobalVariable>() {
            let value = variable.result(module);
            let class = variable.storage_class(module);
            let binding = binding_of(module, value).filter(|_| is_bound(class));
            let pointee = module.pointee(module.type_of(value));
            let origin = match binding.filter(|&binding| Some(binding) != interface.block_binding) {
                Some(binding) => {
                    let cell = pointee.and_then(|block| module.member_type(module.member_type(block, 0)?, 0));
                    this.note_cell(module, binding, cell)
                }
                None if is_bound(class) => {
                    this.block = Block::Variable(value);
                    Origin::Variable { is_writable: false }
                }
                None => Origin::Variable { is_writable: class != StorageClass::UniformConstant },
            };
            origins.insert(value, origin);
        }
        // An OpenCL kernel takes its buffers in the order of their bindings, and then the words of the block.
        for entry in module.ops::<spirv::EntryPoint>().filter(|&entry| !parameters(module, entry).is_empty()) {
            let mut bindings: Vec<u32> = this.all.keys().copied().collect();
            bindings.sort_unstable();
            let (pointers, words) = parameters(module, entry).split_at(bindings.len());
            this.block = Block::Parameters(words.to_vec());
            for (binding, &pointer) in bindings.into_iter().zip(pointers) {
                origins.insert(pointer, this.note_cell(module, binding, module.pointee(module.type_of(pointer))));
                if Some(binding) == interface.block_binding {
                    this.block = Block::Pointer(pointer);
                }
            }
        }
        Ok(this)
    }

    fn note_cell(&mut self, module: &Module, binding: u32, cell: Option<Type>) -> Origin {
        if let (Some(buffer), Some(bits)) = (self.all.get_mut(&binding), cell.and_then(|it| module.component_width(it)))
        {
            buffer.cell_size = bits / 8;
        }
        Origin::Buffer(binding)
    }

    pub fn is_writable(&self, binding: u32) -> bool {
        self.all.get(&binding).is_some_and(|buffer| buffer.is_writable)
    }

    /// The cells of a buffer that belong to the kernel, for `op`. A cell that it has a part of counts.
    pub(super) fn window(&self, ir: &mut Builder, op: Op, binding: u32) -> Result<Window, Error> {
        let Some(&Buffer { extent, cell_size, .. }) = self.all.get(&binding) else {
            return refuse(ir, op, "a launch doesn't bind its buffer");
        };
        let (element_size, offsets) = match extent {
            Extent::Words(len) => return Ok(Window { first: ir.constant(0u32), len: ir.constant(len) }),
            Extent::View { element_size, len_offset, start_offset } => (element_size, [start_offset, len_offset]),
        };
        let [Some(start), Some(len)] = offsets.map(|offset| self.argument(ir, offset)) else {
            return refuse(ir, op, "the argument block, which has the length of its buffer, is gone");
        };
        let end = same::<spirv::IAdd>(ir, &[start, len]);
        // A view of 4 GiB has more bytes than a word can count, so the sizes are in lowest terms.
        let common = 1 << element_size.trailing_zeros().min(cell_size.trailing_zeros());
        let [first, end] = [(start, 0), (end, cell_size / common - 1)].map(|(elements, rounding)| {
            let [factor, rounding, divisor] =
                [element_size / common, rounding, cell_size / common].map(|it| ir.constant(it));
            let units = same::<spirv::IMul>(ir, &[elements, factor]);
            let rounded = same::<spirv::IAdd>(ir, &[units, rounding]);
            same::<spirv::UDiv>(ir, &[rounded, divisor])
        });
        Ok(Window { first, len: same::<spirv::ISub>(ir, &[end, first]) })
    }

    fn argument(&self, ir: &mut Builder, offset: u32) -> Option<Value> {
        let word = ir.int_type(32);
        let pointer = match self.block {
            Block::Missing => return None,
            Block::Parameters(ref words) => return words.get(offset as usize / 4).copied(),
            Block::Pointer(first) => {
                let index = ir.constant(u64::from(offset / 4));
                let ty = ir.type_of(first);
                spirv::InBoundsPtrAccessChain::build(ir, ty, first, index, &[]).result(ir)
            }
            Block::Variable(variable) => {
                let block = ir.pointee(ir.type_of(variable))?;
                let mut members = (0..).take_while(|&member| ir.member_type(block, member).is_some());
                let member = members.find(|&it| {
                    ir.decorations(Subject::Member(block, it)).any(|it| it == Decoration::Offset(offset))
                })?;
                let member = ir.constant(member);
                let class = ir.storage_class(ir.type_of(variable))?;
                let ty = ir.pointer_type(class, word);
                spirv::AccessChain::build(ir, ty, variable, &[member]).result(ir)
            }
        };
        Some(spirv::Load::build(ir, word, pointer, None).result(ir))
    }
}
