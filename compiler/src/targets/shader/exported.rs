//! What an exported module has for the user's own renderer: a block for each value, and lengths that need no block.
//! A `Device` binds by itself, and has none of this.

use super::{block::Block, ports::lane_type};
use crate::dialect::buffers;
use crate::edit::words::with_constant;
use crate::layout::{Layout, Parts};
use crate::signature::{KernelParameter, ParameterType, Pin, Signature};
use crate::syntax::ScalarType;
use crate::targets::common::abi::Member;
use crate::targets::common::arguments::{self, Read};
use crate::targets::common::{Request, Resources};
use spirula_ops::{self as spirv, StorageClass};
use spirula_runtime::ir::{Module, Rewrite};
use spirula_runtime::{Error, Misuse};
use std::collections::HashMap;

/// Replaces the reads of values that have their own blocks, and of the lengths that the argument block lacks.
pub fn expand(module: &mut Module, request: &Request, resources: &Resources) -> Result<(), Error> {
    let signature = request.signature;
    check_constants(signature)?;
    let mut blocks = HashMap::new();
    for (index, (parameter, bindings)) in (0..).zip(signature.parameters.iter().zip(&resources.arguments.bindings)) {
        let Some(layout) = parameter.own_block(signature.stage) else { continue };
        let (class, binding, base) = match parameter.pin {
            Pin::PushConstant { offset } => (StorageClass::PushConstant, None, offset),
            Pin::ShaderRecord => (StorageClass::ShaderRecordBufferKHR, None, 0),
            _ => (StorageClass::Uniform, Some(bindings.start), 0),
        };
        let mut members = members_of(module, parameter.name, layout, base);
        if !request.is_translated {
            join_columns(module, &mut members, parameter.name, layout, base);
        }
        // Vulkan holds each declared member to the stage's range. Other languages can't leave a gap.
        if class == StorageClass::PushConstant && !request.is_translated {
            members = only_read(module, index, base, members);
        }
        if !members.is_empty() {
            let indexed = arguments::is_indexed(module, index).then_some(0..layout.size as u32);
            blocks.insert(index, (Block::declare(module, parameter.name, &members, class, binding, indexed), base));
        }
    }
    module.rewrite_all(|ir, op| {
        let Some(((block, base), read)) = Read::of(ir, op).and_then(|it| Some((blocks.get(&it.parameter)?, it))) else {
            return Rewrite::Keep;
        };
        Rewrite::Replace(block.load(ir, read.ty, base + 4 * read.word, read.steps))
    })?;
    module.rewrite(|ir, op: buffers::Length| {
        let memory = resources.memories.of(op.buffer(ir));
        if let Pin::Header { .. } = signature.parameters[memory.parameter as usize].pin {
            return Some(ir.constant(1u32));
        } else if resources.arguments.has_length(memory.parameter) {
            return None;
        }
        let word = ir.int_type(32);
        let mut count = spirv::ArrayLength::build(ir, word, memory.array.variable(), 0).result(ir);
        let mut cell = memory.cell.width() / 8 * memory.array.lanes;
        let size = memory.element.size as u32;
        if !size.is_multiple_of(cell) {
            count = with_constant::<spirv::IMul>(ir, count, std::mem::replace(&mut cell, 1));
        }
        Some(if size == cell { count } else { with_constant::<spirv::UDiv>(ir, count, size / cell) })
    })
}

fn check_constants(signature: &Signature) -> Result<(), Error> {
    let shader = signature.name;
    for (index, parameter @ &KernelParameter { name, ty, pin, .. }) in signature.parameters.iter().enumerate() {
        let ParameterType::Constant(layout) = ty else { continue };
        if let (Pin::Id(id), Some(other)) = (pin, signature.parameters[..index].iter().find(|it| it.pin == pin)) {
            let other = other.name;
            return Err(Misuse::Conflict.error(format!("`{other}` and `{name}` of `{shader}` both have the id {id}")));
        }
        let fits = match layout.parts {
            Parts::Scalar(ScalarType::Usize) => u32::try_from(parameter.default_bits()).is_ok(),
            Parts::Scalar(ScalarType::Isize) => i32::try_from(parameter.default_bits()).is_ok(),
            _ => true,
        };
        if !fits {
            return Err(Misuse::TooWide.error(format!("the default of `{name}` of `{shader}` needs more than 32 bits")));
        }
    }
    Ok(())
}

/// The `members` that hold a word which is read.
fn only_read(module: &Module, parameter: u32, base: u32, members: Vec<Member>) -> Vec<Member> {
    let mut is_read = vec![false; members.len()];
    for read in module.all_ops().filter_map(|op| Read::of(module, op)).filter(|read| read.parameter == parameter) {
        for word in read.word..read.word + module.component_width(read.ty).unwrap_or(32).div_ceil(32) {
            is_read[members.partition_point(|member| member.offset <= base + 4 * word) - 1] = true;
        }
    }
    members.into_iter().zip(is_read).filter_map(|(member, is_read)| is_read.then_some(member)).collect()
}

/// Scalars and vectors of 32 bits keep their names and types where the rules for uniforms allow. The rest is words.
fn members_of(module: &mut Module, name: &str, layout: &Layout, base: u32) -> Vec<Member> {
    let groups = layout.groups("").into_iter().filter(|group| group.lane_bytes() == 4);
    let groups: HashMap<_, _> = groups.map(|group| (group.offset, group)).collect();
    let mut members = Vec::new();
    let mut start = 0;
    while start < layout.size {
        let offset = base + start as u32;
        let Some(group) = groups.get(&start) else {
            members.push(Member { name: format!("word_{}", offset / 4), ty: module.int_type(32), offset });
            start += 4;
            continue;
        };
        let label = if group.name.is_empty() { name } else { &group.name };
        let ty = lane_type(module, group);
        if group.lanes > 1 && offset.is_multiple_of(4 * group.lanes.next_power_of_two() as u32) {
            members.push(Member { name: label.to_owned(), ty: module.vector_type(ty, group.lanes as u32), offset });
        } else {
            let suffixes = if group.lanes == 1 { [""; 4] } else { ["_x", "_y", "_z", "_w"] };
            let lane = |(lane, suffix)| Member { name: format!("{label}{suffix}"), ty, offset: offset + 4 * lane };
            members.extend((0..group.lanes as u32).zip(suffixes).map(lane));
        }
        start += 4 * group.lanes;
    }
    members
}

/// Makes one member of each matrix in `layout` whose columns are 16 bytes apart and aligned, as GLSL has them.
fn join_columns(module: &mut Module, members: &mut Vec<Member>, name: &str, layout: &Layout, offset: u32) {
    let first = members.partition_point(|member| member.offset < offset);
    let parts = layout.members("");
    let is_column = |it: &crate::layout::Member| it.layout.size == 16 && it.layout.vector().is_some();
    match layout.parts {
        Parts::Record { shape: Some(shape), .. }
            if shape.has_lanes && parts.iter().all(is_column) && offset.is_multiple_of(16) =>
        {
            let own = &members[first].name;
            let name = own.strip_suffix("_x_axis").unwrap_or(name).to_owned();
            let ty = module.intern(spirv::types::Matrix { column: members[first].ty, count: parts.len() as u32 });
            let beyond = members.partition_point(|member| member.offset < offset + layout.size as u32);
            members.splice(first..beyond, [Member { name, ty, offset }]);
        }
        _ => {
            parts.iter().rev().for_each(|it| join_columns(module, members, name, it.layout, offset + it.offset as u32))
        }
    }
}
