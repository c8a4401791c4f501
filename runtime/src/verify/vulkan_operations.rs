//! What Vulkan asks of single ops, beyond their declarations.

use super::Verifier;
use super::contents::Part;
use crate::analysis::inspect::*;
use crate::analysis::opcode::{self, *};
use crate::builtin::{Decoration, ForwardPointer, StorageClass};
use crate::ir::{Capability, Op, Operand, Scalar, Type, Value};
use StorageClass::*;

/// The word of the last `GroupOperation` that is not clustered or partitioned.
const EXCLUSIVE_SCAN: u32 = 2;

impl Verifier<'_> {
    pub(super) fn vulkan_op(&mut self, op: Op) {
        let module = self.module;
        self.collect_layouts(op);
        let Some(first) = module.operand_values(op).next() else {
            let promised = module.op_as::<ForwardPointer>(op).and_then(|it| module.storage_class(it.pointer(module)));
            if promised.is_some_and(|class| class != PhysicalStorageBuffer) {
                self.fault(op, "in Vulkan, `pointer` must point into `PhysicalStorageBuffer` memory");
            }
            return;
        };
        if let Some(rule) = self.broken_vulkan_access(op, first).or_else(|| self.broken_vulkan_operands(op, first)) {
            self.fault(op, format!("in Vulkan, {rule}"));
        }
        match opcode::of(module, op) {
            LOAD => {
                self.alignments(op);
                self.load_from_heap(op, first);
            }
            STORE..=COPY_MEMORY_SIZED => self.alignments(op),
            CONVERT_F_TO_U..=F_CONVERT | BITCAST_EXTRACT => self.vulkan_conversion(op),
            _ => self.vulkan_image_op(op, first),
        }
    }

    fn broken_vulkan_access(&self, op: Op, pointer: Value) -> Option<&'static str> {
        let module = self.module;
        let is_handle = || moved_type(module, op).is_some_and(|moved| self.contents.has(moved, Part::Opaque));
        Some(match (opcode::of(module, op), module.storage_class(module.type_of(pointer))?) {
            (STORE, Uniform) if self.is_in_uniform_block(pointer) => {
                "`pointer` can't lead into a `Uniform` block, which is read-only"
            }
            (STORE, _) if is_handle() && !self.has(Capability::BindlessTextureNV) => {
                "`pointer` can't lead to an image or other handle"
            }
            (ARRAY_LENGTH | UNTYPED_ARRAY_LENGTH, Uniform) if self.is_in_uniform_block(pointer) => {
                "`pointer` can't be a `Uniform` block"
            }
            (kind, Function | Private | Input | Output | PushConstant) if is_atomic(kind) => {
                "`pointer` must lead into memory that invocations share"
            }
            _ => return None,
        })
    }

    fn broken_vulkan_operands(&self, op: Op, first: Value) -> Option<&'static str> {
        let module = self.module;
        let has_bits = |ty, width| module.lane_scalar(ty) == Some(Scalar::Int(width));
        let ty = module.type_of(first);
        Some(match opcode::of(module, op) {
            BIT_FIELD_INSERT..=BIT_COUNT if !has_bits(ty, 32) => "its first operand must have 32-bit integers",
            CONVERT_U_TO_PTR if !has_bits(ty, 64) => "`operand` must have 64 bits",
            CONVERT_PTR_TO_U if !has_bits(result_type(module, op)?, 64) => "`result` must have 64 bits",
            BALLOT_BIT_COUNT if matches!(module.operands(op), [_, Operand::Word(it), ..] if *it > EXCLUSIVE_SCAN) => {
                "`operation` must be `Reduce`, `InclusiveScan` or `ExclusiveScan`"
            }
            _ => return None,
        })
    }

    /// Checks the physical addresses of a load, a store or a copy.
    fn alignments(&mut self, op: Op) {
        let module = self.module;
        let is_copy = matches!(opcode::of(module, op), COPY_MEMORY | COPY_MEMORY_SIZED);
        let last = module.descriptor(op).arguments.len().saturating_sub(1);
        let has_two_masks = || matches!(module.argument_operands(op, last), [Operand::Word(_), ..]);
        for (side, pointer) in module.operand_values(op).take(1 + usize::from(is_copy)).enumerate() {
            if module.storage_class(module.type_of(pointer)) == Some(PhysicalStorageBuffer) {
                let mask = if side == 1 && has_two_masks() { "source_access" } else { "access" };
                self.alignment(op, module.descriptor(op).arguments[side].name, mask, moved_type(module, op));
            }
        }
    }

    fn alignment(&mut self, op: Op, pointer: &str, mask: &str, moved: Option<Type>) {
        let mut alignment = None;
        each_flag(self.module, op, |flag| match flag.parameter {
            Some(Operand::Word(bytes)) if flag.argument == mask && flag.name == "Aligned" => alignment = Some(bytes),
            _ => {}
        });
        let least = moved.map_or(0, |ty| self.contents.widest(ty));
        let rule = match alignment {
            None => format!("`{pointer}` is a physical address, so the access must be `Aligned`"),
            Some(bytes) if bytes < least => {
                format!("`Aligned` is {bytes}, and a scalar that it moves has {least} bytes")
            }
            Some(_) => return,
        };
        self.fault(op, format!("in Vulkan, {rule}"));
    }

    fn is_in_uniform_block(&self, pointer: Value) -> bool {
        let module = self.module;
        let is_plain_block = |data| is_decorated(module, without_array(module, data), Decoration::Block);
        self.root(pointer).and_then(|root| root.data).is_some_and(is_plain_block)
    }
}
