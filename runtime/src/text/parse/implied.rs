//! Adds what MLIR's text leaves to `mlir-translate` and to later passes: the place of variables, `Block`, the memory that
//! an atomic orders, entry points and requirements.

use super::abi::{EntryPointAbi, Kernel};
use super::{Outcome, Parser};
use crate::Error;
use crate::analysis::inspect::{Variable, is_remark};
use crate::builtin::types::{Array, RuntimeArray, Struct};
use crate::builtin::{Decoration, EntryPoint, Function, MemoryModel, StorageClass};
use crate::ir::*;
use std::collections::HashSet;

#[derive(Default)]
pub(super) struct Implied<'t> {
    /// Whether MLIR's own module is around ours.
    pub is_wrapped: bool,
    /// The position of the nearest `#spirv.target_env`.
    pub target: Option<usize>,
    /// The variables of the function that is being read, other than those in our generic form.
    pub variables: Vec<Op>,
    /// The structs that are blocks, whether or not they say so.
    buffers: Vec<Type>,
    kernels: Vec<Kernel<'t>>,
}

/// The pointee of a buffer is no struct with offsets.
pub(super) struct NoLayout;

impl<'t> Implied<'t> {
    pub fn add_kernel(&mut self, function: Function, name: String, abi: EntryPointAbi<'t>) {
        self.kernels.push(Kernel { function, name, abi });
    }

    /// Notes the type of a variable. If it is in memory that the host lays out, its struct is a block.
    pub fn note_buffer(&mut self, module: &Module, pointer: Type) -> Result<(), NoLayout> {
        use StorageClass::{PushConstant, StorageBuffer, Uniform};
        if !matches!(module.storage_class(pointer), Some(StorageBuffer | Uniform | PushConstant)) {
            return Ok(());
        }
        let has_offset =
            |&ty: &Type| module.decorations(Subject::Member(ty, 0)).any(|it| matches!(it, Decoration::Offset(_)));
        let is_list =
            |&ty: &Type| self.is_wrapped && (module.type_is::<Array>(ty) || module.type_is::<RuntimeArray>(ty));
        let element = module.pointee(pointer).filter(is_list).and_then(|list| module.member_type(list, 0));
        let pointee = element.or(module.pointee(pointer)).filter(|&ty| module.type_is::<Struct>(ty));
        self.buffers.push(pointee.filter(has_offset).ok_or(NoLayout)?);
        Ok(())
    }
}

impl Parser<'_> {
    /// MLIR lets a variable stand anywhere in its function, and SPIR-V only at the start.
    pub(super) fn hoist_variables(&mut self, function: Function) {
        let variables = std::mem::take(&mut self.implied.variables);
        let module = &mut self.module;
        let Some(&entry) = module.blocks(function.op).first().filter(|_| !variables.is_empty()) else { return };
        let may_lead = |&op: &Op| Variable::of(module, op).is_some() || is_remark(module, op);
        let in_place: HashSet<_> = module.ops_in(entry).take_while(may_lead).collect();
        let Some(first_other) = module.ops_in(entry).nth(in_place.len()) else { return };
        for op in variables.into_iter().filter(|op| !in_place.contains(op) && *op != first_other) {
            if module.ancestors(op).next() != Some(function.op) {
                continue;
            }
            // One in a loop gets its first value in each round.
            if let Some(Variable { value, initializer: Some(first), .. }) = Variable::of(module, op)
                && let (false, Ok(store)) = (module.block_of(op) == Some(entry), self.catalog.op("spirv.Store"))
            {
                module.before(op).build(store, &[], &[Operand::Value(value), Operand::Value(first), Operand::End]);
            }
            module.before(first_other).move_here(op);
        }
    }

    /// It runs last, when every value has its definition.
    pub(super) fn add_implied(&mut self) -> Outcome {
        for ty in std::mem::take(&mut self.implied.buffers) {
            if !self.module.decorations(ty).any(|it| it == Decoration::BufferBlock) {
                self.module.decorate(ty, Decoration::Block);
            }
        }
        if self.module.is_from_mlir && self.module.header.memory_model != MemoryModel::OpenCL {
            self.module.all_ops().collect::<Vec<_>>().into_iter().for_each(|op| order_own_memory(&mut self.module, op));
        }
        let declared = self.module.header.requirements.clone();
        let kernels = std::mem::take(&mut self.implied.kernels);
        let target = match (&declared, self.implied.target) {
            _ if declared.is_some() && kernels.is_empty() => return Ok(()),
            (Some(declared), _) => Some(Target::declared_by(declared)),
            (None, Some(position)) => {
                self.next = position;
                self.expect_all(&["#spirv.target_env", "<"])?;
                Some(Target::declared_by(&self.requirements()?))
            }
            (None, None) => None,
        };
        let entered: HashSet<_> = self.module.ops::<EntryPoint>().map(|entry| entry.function(&self.module)).collect();
        let mut has_new_entry = false;
        for kernel in kernels {
            let is_entered = entered.contains(&kernel.function.result(&self.module));
            has_new_entry |= !is_entered;
            self.enter_kernel(kernel, is_entered, target.as_ref())?;
        }
        match (declared, target.zip(self.implied.target)) {
            (None, Some((target, position))) => self.module.declare_needs(&target).map_err(|error| {
                let why = if let Error::Unsupported(fault) = error { fault.message } else { error.to_string() };
                self.error_at(self.tokens[position], format!("the module doesn't fit this target: {why}"))
            })?,
            (Some(declared), _) if has_new_entry => self.module.list_interfaces(declared.version),
            (None, _) if has_new_entry => self.module.list_interfaces(self.module.infer_requirements(None).0.version),
            _ => {}
        }
        Ok(())
    }
}

/// MLIR gives an atomic `AcquireRelease` and no memory to order, which Vulkan forbids. It gets that of its pointer.
fn order_own_memory(module: &mut Module, op: Op) {
    let pointer = module.operand_values(op).next();
    let memory = match pointer.and_then(|pointer| module.storage_class(module.type_of(pointer))) {
        Some(StorageClass::StorageBuffer | StorageClass::Uniform | StorageClass::PhysicalStorageBuffer) => {
            "UniformMemory"
        }
        Some(StorageClass::Workgroup) => "WorkgroupMemory",
        _ => return,
    };
    let is_value = |argument: &&ArgumentDescriptor| matches!(argument.kind, Kind::Value(_) | Kind::EnumId(_));
    for (index, argument) in module.descriptor(op).arguments.iter().take_while(is_value).enumerate() {
        let Kind::EnumId(of @ EnumDescriptor { name: "MemorySemantics", .. }) = argument.kind else { continue };
        let bits = module.operand_values(op).nth(index).and_then(|semantics| module.constant_bits(semantics));
        let is_bare_order = |&word: &u32| {
            of.case(word).is_some_and(|case| matches!(case.name, "Acquire" | "Release" | "AcquireRelease"))
        };
        if let Some((order, memory)) = bits.map(|bits| bits as u32).filter(is_bare_order).zip(of.named(memory)) {
            let semantics = module.constant(order | memory.word);
            module.set_operand(op, index, semantics);
        }
    }
}
