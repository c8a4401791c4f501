//! An invocation's position and subgroup. A launch may be split into dispatches, and the built-ins count from the start of each.

use super::abi::Abi;
use super::arguments::Arguments;
use crate::dialect::{GlobalId, GlobalOffset, GlobalSize, LocalId, NumWorkgroups, WorkgroupId};
use crate::dialect::{NumSubgroups, SubgroupId, SubgroupLane, SubgroupSize, WorkgroupBarrier};
use crate::edit::words::{with_constant, word_op};
use crate::signature::Signature;
use spirula_ops::{self as spirv, BuiltIn};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Op, OpHandle, Type, Value};

/// Writes the ids that a whole workgroup shares in terms of the workgroup's, so that a driver sees it too.
pub fn simplify(module: &mut Module, signature: &Signature) -> Result<(), Error> {
    if module.ops::<WorkgroupBarrier>().next().is_none() {
        return Ok(());
    }
    let size = |ir: &Builder, axis| signature.workgroup_size.get(ir.constant_bits(axis)? as usize).copied();
    let first_id = |ir: &mut Builder, axis| {
        let size = size(ir, axis)?;
        let word = ir.int_type(32);
        let workgroup = WorkgroupId::build(ir, word, axis).result(ir);
        let before = with_constant::<spirv::IMul>(ir, workgroup, size);
        let offset = GlobalOffset::build(ir, word, axis).result(ir);
        Some(word_op::<spirv::IAdd>(ir, before, offset))
    };
    module.rewrite(|ir, op: spirv::ISub| {
        let axis = axis_of::<GlobalId>(ir, op.operand1(ir))?;
        first_id(ir, axis_of::<LocalId>(ir, op.operand2(ir)).filter(|&it| it == axis)?)
    })?;
    module.rewrite(|ir, op: GlobalId| {
        Some(op.axis(ir)).filter(|&it| size(ir, it) == Some(1)).and_then(|it| first_id(ir, it))
    })?;
    module.rewrite(|ir, op: LocalId| (size(ir, op.axis(ir)) == Some(1)).then(|| ir.constant(0u32)))
}

fn axis_of<O: OpHandle>(module: &Module, id: Value) -> Option<Value> {
    module.operand_values(module.defining_op(id).filter(|&op| module.op_as::<O>(op).is_some())?).next()
}

pub struct Ids<'a> {
    abi: &'a dyn Abi,
    workgroup_size: [u32; 3],
    variables: Vec<(BuiltIn, Value)>,
}

impl<'a> Ids<'a> {
    pub fn new(workgroup_size: [u32; 3], abi: &'a dyn Abi) -> Self {
        Self { abi, workgroup_size, variables: Vec::new() }
    }

    /// The value of `op`, if it asks for a position.
    pub fn replace(&mut self, ir: &mut Builder, op: Op, arguments: &Arguments) -> Option<Value> {
        let built_in = match ir.kind(op) {
            GlobalId::KIND => BuiltIn::GlobalInvocationId,
            LocalId::KIND => BuiltIn::LocalInvocationId,
            WorkgroupId::KIND => BuiltIn::WorkgroupId,
            NumWorkgroups::KIND => BuiltIn::NumWorkgroups,
            GlobalOffset::KIND => BuiltIn::GlobalOffset,
            GlobalSize::KIND => BuiltIn::GlobalSize,
            SubgroupSize::KIND => BuiltIn::SubgroupSize,
            SubgroupLane::KIND => BuiltIn::SubgroupLocalInvocationId,
            SubgroupId::KIND => BuiltIn::SubgroupId,
            NumSubgroups::KIND => BuiltIn::NumSubgroups,
            _ => return None,
        };
        let Some(axis) = ir.operand_values(op).next() else {
            let word = ir.int_type(32);
            return Some(self.read(ir, built_in, word));
        };
        let axis = ir.constant_bits(axis)? as u32;
        if built_in == BuiltIn::GlobalSize {
            return arguments.global_size(ir, axis);
        }
        if let (BuiltIn::NumWorkgroups, Some(count)) = (built_in, arguments.workgroup_count) {
            // The host doesn't know the counts of an indirect launch, and gives zeros. Such a launch is never split.
            let given = arguments.load(ir, count.axis(axis));
            let own = self.load(ir, built_in, axis);
            return Some(word_op::<spirv::gl::UMax>(ir, given, own));
        }
        let offset = |ir: &mut Builder| arguments.global_offset.map(|offset| arguments.load(ir, offset.axis(axis)));
        if built_in == BuiltIn::GlobalOffset {
            return offset(ir).or_else(|| Some(ir.constant(0u32)));
        }
        let value = self.load(ir, built_in, axis);
        let (Some(base), BuiltIn::GlobalInvocationId | BuiltIn::WorkgroupId) = (arguments.base_workgroup, built_in)
        else {
            return Some(value);
        };
        let mut base = arguments.load(ir, base.axis(axis));
        let size = self.workgroup_size[axis as usize];
        if built_in == BuiltIn::GlobalInvocationId && size > 1 {
            base = with_constant::<spirv::IMul>(ir, base, size);
        }
        if built_in == BuiltIn::GlobalInvocationId
            && let Some(offset) = offset(ir)
        {
            base = word_op::<spirv::IAdd>(ir, base, offset);
        }
        Some(word_op::<spirv::IAdd>(ir, value, base))
    }

    fn load(&mut self, ir: &mut Builder, built_in: BuiltIn, axis: u32) -> Value {
        let word = ir.int_type(32);
        let vector = ir.vector_type(word, 3);
        let position = self.read(ir, built_in, vector);
        let lane = ir.member_type(ir.type_of(position), 0).expect("a position is a vector");
        let along = spirv::CompositeExtract::build(ir, lane, position, &[axis]).result(ir);
        if lane == word { along } else { spirv::UConvert::build(ir, word, along).result(ir) }
    }

    fn read(&mut self, ir: &mut Builder, built_in: BuiltIn, ty: Type) -> Value {
        let known = self.variables.iter().find(|(known, _)| *known == built_in).map(|&(_, variable)| variable);
        let variable = known.unwrap_or_else(|| {
            let variable = self.abi.built_in(ir, built_in, ty);
            ir.add_name(variable, &format!("{built_in:?}"));
            self.variables.push((built_in, variable));
            variable
        });
        let held = ir.pointee(ir.type_of(variable)).expect("a variable is a pointer");
        spirv::Load::build(ir, held, variable, None).result(ir)
    }
}
