//! Asks whether a target has one use of an op. That depends on its types, its attributes and its own `needs`, so the op
//! is built in a module by itself.

use super::code::{Code, Operand};
use crate::dialect::applications::{self, Application, HandleUse, Part};
use crate::register::Register;
use crate::syntax::OpOrigin;
use hashbrown::HashMap;
use spirula_ops::{self as spirv, AddressingModel, MemoryModel, StorageClass, types};
use spirula_runtime::ir::{Builder, Module, OpKind, Type, Value};
use spirula_runtime::{Capability, Error, Target};
use std::convert::Infallible;

pub(super) struct Probe<'a> {
    pub application: &'a Application,
    pub operands: &'a [Operand],
    pub results: &'a [Register],
    pub code: &'a Code,
    /// The kernel's parameters that are in workgroup memory.
    pub in_workgroup: &'a [u32],
}

/// The answers so far, for one target. The library asks the same few questions thousands of times.
#[derive(Default)]
pub(super) struct Probes(HashMap<Question, Result<bool, String>>);

/// All that decides a probe of an op that takes only values.
#[derive(PartialEq, Eq, Hash)]
struct Question {
    op: OpKind,
    is_existing: bool,
    operands: Vec<(Register, Option<u64>)>,
    results: Vec<Register>,
}

impl Probes {
    pub fn ask(&mut self, probe: &Probe, target: &Target, origin: OpOrigin) -> Result<bool, String> {
        if !probe.application.parts.iter().all(|part| matches!(part, Part::Value)) {
            return probe.is_on(target, origin);
        }
        let question = Question {
            op: probe.application.op.kind,
            is_existing: origin == OpOrigin::Existing,
            operands: probe.operands.iter().map(|&it| (probe.code.register(it), it.bits())).collect(),
            results: probe.results.to_vec(),
        };
        self.0.entry(question).or_insert_with(|| probe.is_on(target, origin)).clone()
    }
}

impl Probe<'_> {
    /// The error is a rule that the op breaks on every target. Folding could hide that from the verifier.
    fn is_on(&self, target: &Target, origin: OpOrigin) -> Result<bool, String> {
        let mut module = Module::new();
        let is_kernel = !target.has(Capability::Shader);
        if is_kernel {
            module.header.addressing_model = AddressingModel::Physical64;
            module.header.memory_model = MemoryModel::OpenCL;
        }
        // Every version and every shader has this class, as it doesn't have `StorageBuffer`.
        let of_buffers = if is_kernel { StorageClass::CrossWorkgroup } else { StorageClass::Uniform };
        let void = module.void_type();
        self.build(&mut module.define_function("probe", &[], void), of_buffers);
        let target = target.clone().with(Capability::Linkage);
        let is_met = module.declare_needs(&target).is_ok();
        // Other ops have rules on where their operands come from, which only the kernel shows.
        let takes_values = self.application.parts.iter().all(|part| matches!(part, Part::Value | Part::End));
        if origin != OpOrigin::Existing || !takes_values || !self.application.op.effects().is_pure() {
            return Ok(is_met);
        }
        let kind = self.application.op.kind;
        let op = module.all_ops().filter(|&op| module.kind(op) == kind).last().expect("it was built");
        if let Err(Error::Invalid(faults)) = module.verify_op(op) {
            return Err(faults.into_iter().map(|fault| fault.message).collect::<Vec<_>>().join("; "));
        }
        // The module is no whole shader, so only the faults at the op count.
        let mark = module.intern_location("probe", 1, 1);
        module.set_location(op, Some(mark));
        let Err(Error::Invalid(faults)) = module.verify_for(&target) else { return Ok(is_met) };
        Ok(is_met && faults.iter().all(|fault| fault.location.is_none()))
    }

    fn build(&self, ir: &mut Builder, of_buffers: StorageClass) {
        let mut given = self.operands.iter().copied();
        let mut next = || given.next().expect("there is an operand for each part");
        let Ok(operands) = self.application.operands::<Infallible>(ir, |ir, part| {
            let ty = match *part {
                Part::Handle(used) => handle_type(ir, used),
                Part::Variable(_, variable) => {
                    let pointee = variable.pointee(ir);
                    ir.pointer_type(variable.class, pointee)
                }
                Part::Pointer(scalar) => {
                    let [buffer, _position] = [next(), next()];
                    let is_shared = self.in_workgroup.iter().any(|&it| Operand::buffer(it) == buffer);
                    let pointee = ir.scalar_type(scalar);
                    ir.pointer_type(if is_shared { StorageClass::Workgroup } else { of_buffers }, pointee)
                }
                _ => return Ok(self.value(ir, next())),
            };
            Ok(unknown(ir, ty))
        });
        let members: Vec<_> = self.results.iter().map(|result| result.declare(ir)).collect();
        let result = if let [only] = members[..] { only } else { ir.intern(types::Struct { members }) };
        applications::build(ir, self.application.op, result, &operands);
        spirv::Return::build(ir);
    }

    fn value(&self, ir: &mut Builder, operand: Operand) -> Value {
        let register = self.code.register(operand);
        let ty = register.declare(ir);
        match operand.bits().filter(|_| register.is_scalar()) {
            Some(bits) => ir.constant_from_bits(ty, bits),
            None => unknown(ir, ty),
        }
    }
}

fn unknown(ir: &mut Builder, ty: Type) -> Value {
    spirv::Undef::build(ir, ty).result(ir)
}

fn handle_type(module: &mut Module, used: HandleUse) -> Type {
    let image = used.ty.declare(module);
    if used.sampler.is_some() { module.intern(types::SampledImage { image }) } else { image }
}
