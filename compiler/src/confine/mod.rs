//! Keeps a kernel within its memory after users' passes, which may have changed any index or check.
//!
//! Nothing that the compiler proved is trusted here. Each index is clamped unless it is plainly in range, and one into a
//! buffer is clamped to the view that was passed. What no clamp can make safe is refused: a pointer that doesn't lead
//! back to a variable, an access of unknown size, a write to a shared slice, or a binding that the launch doesn't fill.

mod buffers;
mod matrices;

pub use buffers::Resources;

use crate::Signature;
use crate::{edit::words::same, interface::Interface};
use buffers::Buffers;
use hashbrown::HashMap;
use spirula_ops::types::{Array, Matrix, RuntimeArray, Struct, Vector};
use spirula_ops::{self as spirv, StorageClass, cl, gl};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Op, Type, Value};

/// Where a pointer leads.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// Into a variable whose type says how large it is.
    Variable { is_writable: bool },
    /// To the start of the buffer at this binding.
    Buffer(u32),
    /// To an element of it.
    Element(u32),
}

/// The elements that an index may pick.
#[derive(Clone, Copy)]
struct Window {
    first: Value,
    len: Value,
}

struct Confiner {
    buffers: Buffers,
    origins: HashMap<Value, Origin>,
    /// The array and the index that each pointer to an element was made of.
    positions: HashMap<Value, (Window, Value)>,
    is_opencl: bool,
}

/// `before` is what the module bound before the passes.
pub fn confine(
    module: &mut Module,
    before: &Resources,
    interface: &Interface,
    signature: &Signature,
) -> Result<(), Error> {
    let is_opencl = module.header.memory_model == spirv::MemoryModel::OpenCL;
    let mut origins = HashMap::new();
    let buffers = Buffers::find(module, before, interface, signature, &mut origins)?;
    let mut confiner = Confiner { buffers, origins, positions: HashMap::new(), is_opencl };
    for function in module.functions().collect::<Vec<_>>() {
        // A call may pass only a pointer into a writable variable.
        for &parameter in module.blocks(function.op).first().map_or(&[][..], |&entry| module.arguments(entry)) {
            confiner.origins.entry(parameter).or_insert(Origin::Variable { is_writable: true });
        }
        for op in module.ops_within(function.op).collect::<Vec<_>>() {
            confiner.op(&mut module.before(op), op)?;
        }
    }
    Ok(())
}

fn refuse<T>(module: &Module, op: Op, reason: &str) -> Result<T, Error> {
    Err(Error::Unsupported(module.fault(op, reason)))
}

fn resized(ir: &mut Builder, integer: Value, ty: Type) -> Value {
    match ir.component_width(ir.type_of(integer)) == ir.component_width(ty) {
        true if ir.type_of(integer) == ty => integer,
        true => spirv::Bitcast::build(ir, ty, integer).result(ir),
        false => spirv::UConvert::build(ir, ty, integer).result(ir),
    }
}

impl Confiner {
    fn op(&mut self, ir: &mut Builder, op: Op) -> Result<(), Error> {
        let operands: Vec<Value> = ir.operand_values(op).collect();
        match ir.kind(op) {
            spirv::Variable::KIND => {
                self.origins.extend(ir.result(op).map(|variable| (variable, Origin::Variable { is_writable: true })));
            }
            spirv::AccessChain::KIND | spirv::InBoundsAccessChain::KIND => self.chain(ir, op, &operands)?,
            spirv::PtrAccessChain::KIND | spirv::InBoundsPtrAccessChain::KIND => self.step(ir, op, &operands)?,
            spirv::VectorExtractDynamic::KIND | spirv::VectorInsertDynamic::KIND => {
                let lanes = ir.type_as::<Vector>(ir.type_of(operands[0])).map_or(1, |vector| vector.count);
                let lane = self.below(ir, operands[operands.len() - 1], lanes);
                ir.set_operand(op, operands.len() - 1, lane);
            }
            // These touch no memory. What they give has no origin, so nothing can be reached through it.
            spirv::PtrCastToGeneric::KIND | spirv::GenericCastToPtrExplicit::KIND | spirv::ConvertPtrToU::KIND => {}
            spirv::ArrayLength::KIND | spirv::PtrEqual::KIND | spirv::PtrNotEqual::KIND => {}
            _ => {
                let pointers = operands.iter().filter(|&&operand| ir.pointee(ir.type_of(operand)).is_some());
                pointers.copied().try_for_each(|pointer| self.check_access(ir, op, pointer))?;
                if matches!(ir.kind(op), spirv::CooperativeMatrixLoadKHR::KIND | spirv::CooperativeMatrixStoreKHR::KIND)
                {
                    matrices::guard(ir, op, self.positions.get(&operands[0]).copied())?;
                }
            }
        }
        Ok(())
    }

    fn origin(&self, module: &Module, op: Op, pointer: Value) -> Result<Origin, Error> {
        let origin = self.origins.get(&pointer).copied();
        origin.map_or_else(|| refuse(module, op, "its pointer must lead back to a variable by access chains"), Ok)
    }

    fn check_access(&self, module: &Module, op: Op, pointer: Value) -> Result<(), Error> {
        let origin = self.origin(module, op, pointer)?;
        let writes = match module.kind(op) {
            spirv::Load::KIND | spirv::AtomicLoad::KIND | spirv::CooperativeMatrixLoadKHR::KIND => false,
            spirv::Store::KIND | spirv::CopyMemory::KIND | spirv::CooperativeMatrixStoreKHR::KIND => {
                module.operand_values(op).next() == Some(pointer)
            }
            gl::Modf::KIND | gl::Frexp::KIND => true,
            spirv::FunctionCall::KIND if matches!(origin, Origin::Variable { .. }) => true,
            _ if module.descriptor(op).name.contains("Atomic") && module.descriptor(op).name.starts_with("spirv.") => {
                true
            }
            _ => return refuse(module, op, "it takes a pointer, and may reach any amount of memory through it"),
        };
        match origin {
            Origin::Buffer(_) => refuse(module, op, "it must pick one element of the buffer"),
            Origin::Element(binding) if writes && !self.buffers.is_writable(binding) => {
                refuse(module, op, "it writes to a buffer that the kernel may only read")
            }
            Origin::Variable { is_writable: false } if writes => refuse(module, op, "it writes to a constant"),
            _ => Ok(()),
        }
    }

    fn chain(&mut self, ir: &mut Builder, op: Op, operands: &[Value]) -> Result<(), Error> {
        let mut origin = self.origin(ir, op, operands[0])?;
        let mut ty = ir.pointee(ir.type_of(operands[0])).expect("the module was verified");
        let mut position = None;
        for (at, &index) in operands.iter().enumerate().skip(1) {
            let len = (ir.type_as::<Array>(ty).and_then(|array| ir.constant_bits(array.length)?.try_into().ok()))
                .or(ir.type_as::<Vector>(ty).map(|vector| vector.count))
                .or(ir.type_as::<Matrix>(ty).map(|matrix| matrix.count));
            let mut member = 0;
            let clamped = match (origin, len) {
                (_, Some(len)) => {
                    let clamped = self.below(ir, index, len);
                    position = Some((Window { first: ir.constant(0u32), len: ir.constant(len) }, clamped));
                    clamped
                }
                (Origin::Buffer(binding), _) if ir.type_is::<RuntimeArray>(ty) => {
                    let window = self.buffers.window(ir, op, binding)?;
                    let clamped = self.within(ir, index, window);
                    (origin, position) = (Origin::Element(binding), Some((window, clamped)));
                    clamped
                }
                _ if ir.type_is::<Struct>(ty) => {
                    (member, position) = (ir.constant_bits(index).unwrap_or(0) as u32, None);
                    index
                }
                _ => return refuse(ir, op, "it indexes something of unknown length"),
            };
            ir.set_operand(op, at, clamped);
            ty = ir.member_type(ty, member).expect("the module was verified");
        }
        let result = ir.result(op).expect("an access chain has a result");
        self.origins.insert(result, origin);
        self.positions.extend(position.map(|position| (result, position)));
        Ok(())
    }

    /// In OpenCL a buffer is a pointer to its first element.
    fn step(&mut self, ir: &mut Builder, op: Op, operands: &[Value]) -> Result<(), Error> {
        let (Origin::Buffer(binding), &[_, index], true) =
            (self.origin(ir, op, operands[0])?, operands, self.is_opencl)
        else {
            return refuse(ir, op, "it must step from the start of a buffer");
        };
        let window = self.buffers.window(ir, op, binding)?;
        let clamped = self.within(ir, index, window);
        let long = ir.int_type(64);
        let clamped = resized(ir, clamped, long);
        ir.set_operand(op, 1, clamped);
        self.origins.extend(ir.result(op).map(|element| (element, Origin::Element(binding))));
        Ok(())
    }

    /// It has no line, which tells the CPU executor's checker to report what was asked for.
    fn clamp(&self, ir: &mut Builder, index: Value, last: Value) -> Value {
        let least = if self.is_opencl { same::<cl::u_min> } else { same::<gl::UMin> };
        let clamped = least(ir, &[index, last]);
        ir.defining_op(clamped).into_iter().for_each(|clamp| ir.set_location(clamp, None));
        clamped
    }

    fn below(&self, ir: &mut Builder, index: Value, len: u32) -> Value {
        let is_inside = |value| ir.constant_bits(value).is_some_and(|bits| bits < len.into());
        let clamp = ir.defining_op(index).filter(|&op| matches!(ir.kind(op), gl::UMin::KIND | cl::u_min::KIND));
        // An access chain takes its index as signed, so a narrow one may be negative.
        let is_word = ir.component_width(ir.type_of(index)) >= Some(32);
        if is_word && (is_inside(index) || clamp.is_some_and(|clamp| ir.operand_values(clamp).any(is_inside))) {
            return index;
        }
        let last = ir.constant(len - 1);
        let word = ir.type_of(last);
        let index = resized(ir, index, word);
        self.clamp(ir, index, last)
    }

    /// A launch binds a spare element for an empty view.
    fn within(&self, ir: &mut Builder, index: Value, window: Window) -> Value {
        let one = ir.constant(1u32);
        let word = ir.type_of(one);
        let index = resized(ir, index, word);
        let own = same::<spirv::ISub>(ir, &[index, window.first]);
        let step = self.clamp(ir, window.len, one);
        let last = same::<spirv::ISub>(ir, &[window.len, step]);
        let clamped = self.clamp(ir, own, last);
        same::<spirv::IAdd>(ir, &[clamped, window.first])
    }
}

fn is_bound(class: StorageClass) -> bool {
    matches!(class, StorageClass::StorageBuffer | StorageClass::Uniform | StorageClass::PushConstant)
}
