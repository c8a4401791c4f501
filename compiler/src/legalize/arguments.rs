//! The argument block: scalars and lengths in the order of the parameters, then what a launch adds.

use super::Purpose;
use super::words::{Global, unpack};
use crate::interface::{PUSH_CONSTANT_BYTES, ParameterPlace, ParameterSlot};
use crate::register::Register;
use crate::{ParameterType, Signature, dialect};
use spirula_ops::{self as spirv, Decoration, StorageClass, types::Struct};
use spirula_runtime::ir::{Builder, Module, Op, Subject, Type, Value};

/// The index of a member of the block. A parameter's is its own index.
#[derive(Clone, Copy)]
pub struct MemberId(usize);

struct Member {
    name: String,
    ty: Type,
    offset: u32,
}

#[derive(Default)]
pub struct Arguments {
    parameters: Vec<ParameterType>,
    members: Vec<Member>,
    global: Option<Global>,
    pub slots: Vec<ParameterSlot>,
    pub size: u32,
    /// Where the block is bound, if it is too large for push constants.
    pub binding: Option<u32>,
    /// The first binding that neither a slice nor the block has.
    pub next_binding: u32,
    /// The first of three members.
    pub base_workgroup: Option<MemberId>,
    /// The first of three members.
    pub workgroup_count: Option<MemberId>,
    pub has_record: bool,
}

impl MemberId {
    pub fn axis(self, axis: u32) -> Self {
        Self(self.0 + axis as usize)
    }
}

impl Arguments {
    pub fn declare(module: &mut Module, signature: &Signature, purpose: Purpose) -> Self {
        let mut this = Self { parameters: signature.parameters.iter().map(|it| it.ty).collect(), ..Self::default() };
        for parameter in signature.parameters {
            let place = match parameter.ty {
                ParameterType::Scalar(ty) => {
                    let register = if ty.bits() < 32 { Register::I32 } else { Register::of(ty) };
                    let member = this.add(module, parameter.name.to_owned(), register);
                    ParameterPlace::Value { offset: this.offset(member) }
                }
                ParameterType::Slice { is_mutable: writable, .. } => {
                    let len = this.add(module, format!("{}_len", parameter.name), Register::I32);
                    let (binding, len_offset) = (this.take_binding(), this.offset(len));
                    ParameterPlace::Slice { binding, len_offset, writable }
                }
            };
            this.slots.push(ParameterSlot { name: parameter.name, place });
        }
        if purpose == Purpose::Launch {
            this.add_launch_members(module);
        }
        if !this.members.is_empty() {
            this.declare_global(module);
        }
        this
    }

    fn add_launch_members(&mut self, module: &mut Module) {
        let uses = |kind| module.all_ops().any(|op| module.kind(op) == kind);
        let (checks, prints) = (uses(dialect::Check::KIND), uses(dialect::Print::KIND));
        // A panic's record has the global id.
        let is_positioned = checks || uses(dialect::GlobalId::KIND) || uses(dialect::WorkgroupId::KIND);
        let is_counted = uses(dialect::NumWorkgroups::KIND);
        let mut vector =
            |name| ["x", "y", "z"].map(|axis| self.add(module, format!("{name}_{axis}"), Register::I32))[0];
        let (base, count) = (is_positioned.then(|| vector("base_workgroup")), is_counted.then(|| vector("workgroups")));
        (self.base_workgroup, self.workgroup_count) = (base, count);
        self.has_record = checks || prints;
    }

    fn add(&mut self, module: &mut Module, name: String, register: Register) -> MemberId {
        let bytes = register.scalar().width() / 8;
        let offset = self.size.next_multiple_of(bytes);
        self.size = offset + bytes;
        self.members.push(Member { name, ty: module.scalar_type(register.scalar()), offset });
        MemberId(self.members.len() - 1)
    }

    fn take_binding(&mut self) -> u32 {
        self.next_binding += 1;
        self.next_binding - 1
    }

    /// A uniform buffer takes none of the four storage buffers that Vulkan guarantees.
    fn declare_global(&mut self, module: &mut Module) {
        let block = module.distinct(Struct { members: self.members.iter().map(|member| member.ty).collect() });
        module.decorate(block, Decoration::Block);
        for (index, member) in (0..).zip(&self.members) {
            module.decorate(Subject::Member(block, index), Decoration::Offset(member.offset));
            module.add_name(Subject::Member(block, index), &member.name);
        }
        self.binding = (self.size > PUSH_CONSTANT_BYTES).then(|| self.take_binding());
        let class = if self.binding.is_some() { StorageClass::Uniform } else { StorageClass::PushConstant };
        let global = Global { variable: module.add_global(class, block), class };
        module.add_name(global.variable, "arguments");
        self.binding.into_iter().for_each(|binding| global.bind(module, binding));
        self.global = Some(global);
    }

    pub fn offset(&self, member: MemberId) -> u32 {
        self.members[member.0].offset
    }

    pub fn load(&self, ir: &mut Builder, member: MemberId) -> Value {
        let (ty, index) = (self.members[member.0].ty, ir.constant(member.0 as u32));
        let pointer = self.global.expect("a block with members is declared").at(ir, ty, &[index]);
        spirv::Load::build(ir, ty, pointer, None).result(ir)
    }

    /// The value of `op`, if it reads a parameter's value or length.
    pub fn replace(&self, ir: &mut Builder, op: Op) -> Option<Value> {
        let argument = ir.op_as::<dialect::Argument>(op).map(|op| op.parameter(ir));
        let parameter = argument.or_else(|| ir.op_as::<dialect::Length>(op).map(|op| op.parameter(ir)))? as usize;
        let value = self.load(ir, MemberId(parameter));
        Some(if let ParameterType::Scalar(ty) = self.parameters[parameter] { unpack(ir, value, ty) } else { value })
    }
}
