//! Constants, lengths and sizes as they are when no specialisation constant is set.

use crate::builtin::types::{Array, Matrix, Struct};
use crate::builtin::{self, BuiltIn, Decoration, ExecutionMode};
use crate::ir::{Encoding, Module, Number, Operand, Subject, Type, Value};
use std::collections::HashMap;

/// The default of each scalar that specialisation can change.
pub struct Defaults<'m> {
    module: &'m Module,
    numbers: HashMap<Value, Number>,
}

/// The size of a workgroup along one axis.
#[derive(Clone, Copy)]
pub enum Extent {
    /// It is this.
    Fixed(u32),
    /// It is a specialisation constant.
    Specialised(Value),
}

impl<'m> Defaults<'m> {
    /// Works out all that a module computes from its defaults.
    pub fn of(module: &'m Module) -> Self {
        let mut this = Self { module, numbers: HashMap::new() };
        // A constant follows those that it is made from.
        for value in module.ops_in(module.body()).filter_map(|op| module.result(op)) {
            let number = this.compute(value);
            this.numbers.extend(number.map(|number| (value, number)));
        }
        this
    }

    fn compute(&self, value: Value) -> Option<Number> {
        let module = self.module;
        let op = module.defining_op(value)?;
        let ty = module.scalar(module.type_of(value))?;
        let descriptor = module.descriptor(op);
        let bits = match (module.kind(op), module.operands(op)) {
            (builtin::SpecConstantTrue::KIND, _) => 1,
            (builtin::SpecConstantFalse::KIND, _) => 0,
            (builtin::SpecConstant::KIND, words) => module.literal_bits(module.type_of(value), words)?,
            _ if !module.is_spec_operation(op) => return None,
            (_, &[Operand::Value(whole), Operand::Word(index), ..])
                if descriptor.encoding == Encoding::Core(crate::analysis::opcode::COMPOSITE_EXTRACT) =>
            {
                let whole = module.defining_op(whole).filter(|&it| !module.is_spec_operation(it))?;
                self.number(module.operand_values(whole).nth(index as usize)?)?.bits
            }
            _ => {
                descriptor.eval?(&module.operand_values(op).map(|it| self.number(it)).collect::<Option<Vec<_>>>()?, ty)?
            }
        };
        Some(Number::new(ty, bits))
    }

    /// The value of a scalar constant of either kind.
    pub fn number(&self, value: Value) -> Option<Number> {
        self.module.constant_number(value).or_else(|| self.numbers.get(&value).copied())
    }

    /// The invocations along one axis.
    pub fn extent(&self, extent: Extent) -> Option<u32> {
        match extent {
            Extent::Fixed(count) => Some(count),
            Extent::Specialised(value) => self.number(value)?.bits.try_into().ok(),
        }
    }

    /// The number of members of a composite that has a length.
    pub fn member_count(&self, ty: Type) -> Option<u64> {
        self.module.member_count(ty).or_else(|| Some(self.number(self.module.type_as::<Array>(ty)?.length)?.bits))
    }

    /// The end of a struct is that of the member which starts last, so only one path through it is followed.
    pub fn byte_size(&self, mut ty: Type) -> u64 {
        let module = self.module;
        let mut start = 0u64;
        let mut member = None;
        // A valid type holds no cycle but through pointers.
        for _ in 0..module.type_count() {
            let Some(fields) = module.type_as::<Struct>(ty) else { break };
            let subjects = (0..).zip(fields.members).map(|(index, inner)| (Subject::Member(ty, index), inner));
            let offset = |subject| decoration!(module, subject, Offset).unwrap_or(0);
            let Some((subject, inner)) = subjects.max_by_key(|&(subject, _)| offset(subject)) else { return start };
            (start, member, ty) = (start + u64::from(offset(subject)), Some(subject), inner);
        }
        let count = self.member_count(ty).unwrap_or(0);
        let own = if let Some(scalar) = module.lane_scalar(ty) {
            u64::from(scalar.width() / 8) * u64::from(module.lanes(ty))
        } else if let (Some(Matrix { column, .. }), Some(member)) = (module.type_as(ty), member) {
            let is_by_row = module.decorations(member).any(|it| it == Decoration::RowMajor);
            let stride = decoration!(module, member, MatrixStride).unwrap_or(0);
            u64::from(stride) * if is_by_row { module.lanes(column).into() } else { count }
        } else if module.storage_class(ty).is_some() {
            size_of::<u64>() as u64
        } else {
            count.saturating_mul(decoration!(module, ty, ArrayStride).unwrap_or(0).into())
        };
        start.saturating_add(own)
    }
}

impl Module {
    /// The size of the workgroups of `entry`, if it has any. A `WorkgroupSize` constant overrides its modes.
    #[doc(hidden)]
    pub fn workgroup_extents(&self, entry: builtin::EntryPoint) -> Option<[Extent; 3]> {
        use builtin::ExecutionModel::{GLCompute, Kernel, MeshEXT, MeshNV, TaskEXT, TaskNV};
        if !matches!(entry.model(self), GLCompute | Kernel | TaskEXT | MeshEXT | TaskNV | MeshNV) {
            return None;
        }
        let extent = |value| match self.constant_bits(value).and_then(|bits| bits.try_into().ok()) {
            Some(count) => Extent::Fixed(count),
            None => Extent::Specialised(value),
        };
        let declarations = || self.ops_in(self.body());
        let is_size = |value| self.decorations(value).any(|it| it == Decoration::BuiltIn(BuiltIn::WorkgroupSize));
        let mut constants = declarations().filter(|&op| self.kind(op) != builtin::GlobalVariable::KIND);
        if let Some(constant) = constants.find(|&op| self.result(op).is_some_and(is_size)) {
            return Vec::from_iter(self.operand_values(constant).map(extent)).try_into().ok();
        }
        let own = declarations().filter(|&op| self.operand_values(op).next() == Some(entry.function(self)));
        let mut modes = own.filter_map(|op| {
            let plain = self.op_as::<builtin::SetExecutionMode>(op).map(|op| op.mode(self));
            plain.or_else(|| self.op_as::<builtin::SetExecutionModeId>(op).map(|op| op.mode(self)))
        });
        modes.find_map(|mode| match mode {
            ExecutionMode::LocalSize(x, y, z) => Some([x, y, z].map(Extent::Fixed)),
            ExecutionMode::LocalSizeId(x, y, z) => Some([x, y, z].map(extent)),
            _ => None,
        })
    }
}
