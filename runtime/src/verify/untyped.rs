//! Memory that an op sees as it likes: through untyped pointers, or as so many bytes.

use super::Verifier;
use super::contents::Part;
use super::variables::storage_capability;
use crate::analysis::inspect::{Variable, is_array_of_blocks, is_decorated, types_in};
use crate::analysis::opcode::{self, *};
use crate::builtin::{Decoration, StorageClass};
use crate::ir::{Capability, Op, Value};

impl Verifier<'_> {
    pub(super) fn untyped(&mut self, op: Op) {
        match opcode::of(self.module, op) {
            COPY_MEMORY_SIZED if self.has(Capability::Shader) => self.copied_size(op),
            UNTYPED_VARIABLE if self.has(Capability::Shader) => self.untyped_workgroup(op),
            BUFFER_POINTER => self.buffer_pointer(op),
            kind if is_untyped_chain(kind) => self.viewed_blocks(op),
            _ => {}
        }
    }

    fn copied_size(&mut self, op: Op) {
        let module = self.module;
        let Some(size) = module.operand_values(op).nth(2).and_then(|size| module.constant_bits(size)) else { return };
        let holds = |pointer: Value, part, full| {
            let class = module.storage_class(module.type_of(pointer));
            self.has(class.and_then(|class| storage_capability(part, class)).unwrap_or(full))
        };
        let unit_of = |pointer| match pointer {
            _ if holds(pointer, Part::Int8, Capability::Int8) => 1,
            _ if holds(pointer, Part::Int16, Capability::Int16) => 2,
            _ => 4,
        };
        let unit = module.operand_values(op).take(2).map(unit_of).fold(1, u64::max);
        if size % unit != 0 {
            self.fault(op, format!("`size` must be a multiple of {unit}, without a capability for narrower storage"));
        }
    }

    fn untyped_workgroup(&mut self, op: Op) {
        let variable = Variable::of(self.module, op).filter(|variable| variable.class == StorageClass::Workgroup);
        if variable.and_then(|it| it.data).is_some_and(|data| !is_decorated(self.module, data, Decoration::Block)) {
            self.fault(op, "in a shader, the `data_type` of `Workgroup` memory must be a `Block`");
        }
    }

    /// An array of blocks is an array of descriptors, so it can't be seen as anything else.
    fn viewed_blocks(&mut self, chain: Op) {
        let module = self.module;
        let Some((view, base)) = types_in(module.operands(chain)).next().zip(module.operand_values(chain).next())
        else {
            return;
        };
        let actual = module.pointee(module.type_of(base)).or_else(|| Variable::behind(module, base)?.data);
        if module.storage_class(view).is_some() {
            self.fault(chain, "`base_type` can't be a pointer");
        } else if actual.is_some_and(|ty| ty != view && [ty, view].iter().any(|&it| is_array_of_blocks(module, it))) {
            self.fault(chain, "`base_type` must be what `base` points to, since one is an array of blocks");
        }
    }
}
