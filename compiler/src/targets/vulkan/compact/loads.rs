//! Loads from read-only memory once, and a vector or a matrix at a time.
//!
//! No load moves. A later one takes the result of an earlier one in its block, or in its function's first block.
//! Only memory that can't change while the shader runs is touched, so what stands between the two doesn't matter.

use hashbrown::{HashMap, HashSet};
use spirula_ops::types::{Matrix, Struct, Vector};
use spirula_ops::{self as spirv, Decoration, StorageClass};
use spirula_runtime::Error;
use spirula_runtime::ir::{Block, Builder, Module, Subject, Type, Value};

/// A variable and the indices into it.
type Path = Vec<Value>;

pub fn join(module: &mut Module) -> Result<(), Error> {
    let variables = module.ops::<spirv::GlobalVariable>().map(|variable| variable.result(module));
    let read_only = ReadOnly(variables.filter(|&variable| is_read_only(module, variable)).collect());
    // Lanes make vectors, and then columns make matrices.
    for _ in 0..2 {
        read_only.share(module)?;
        read_only.widen(module)?;
    }
    read_only.share(module)
}

/// The variables that nothing writes.
struct ReadOnly(HashSet<Value>);

/// A load of one lane or column.
struct Part {
    whole: Path,
    ty: Type,
    index: u32,
}

impl ReadOnly {
    fn share(&self, module: &mut Module) -> Result<(), Error> {
        let mut loaded: HashMap<(Block, Path), Value> = HashMap::new();
        module.rewrite(|ir, load: spirv::Load| {
            let path = self.path(ir, load)?;
            let first = ir.blocks(ir.owner_of(ir.block())?)[0];
            // An image or a sampler stays beside its use, as it does in glslang's modules.
            let is_handle = ir.storage_class(ir.type_of(path[0])) == Some(StorageClass::UniformConstant);
            let earlier = loaded.get(&(first, path.clone())).copied().filter(|_| !is_handle);
            Some(earlier.unwrap_or_else(|| *loaded.entry((ir.block(), path)).or_insert(load.result(ir))))
        })
    }

    /// Loads the whole for each part, where a block reads several parts of it.
    fn widen(&self, module: &mut Module) -> Result<(), Error> {
        let mut counts: HashMap<_, u32> = HashMap::new();
        for load in module.ops::<spirv::Load>() {
            if let Some(part) = self.part(module, load) {
                *counts.entry((module.block_of(load.op), part.whole)).or_default() += 1;
            }
        }
        module.rewrite(|ir, load: spirv::Load| {
            let part = self.part(ir, load)?;
            if *counts.get(&(Some(ir.block()), part.whole.clone()))? < 2 {
                return None;
            }
            let whole = load_at(ir, &part.whole, part.ty)?;
            let ty = ir.type_of(load.result(ir));
            Some(spirv::CompositeExtract::build(ir, ty, whole, &[part.index]).result(ir))
        })
    }

    /// What `load` reads, if that is read-only and nothing marks the load as volatile or not uniform.
    fn path(&self, module: &Module, load: spirv::Load) -> Option<Path> {
        let pointer = load.pointer(module);
        let chain = module.defined_by::<spirv::AccessChain>(pointer);
        let path: Path = chain.map_or(vec![pointer], |chain| module.operand_values(chain.op).collect());
        let is_plain = |value| module.decorations(value).next().is_none();
        let is_unmarked =
            load.access(module).is_none() && is_plain(load.result(module)) && (chain.is_none() || is_plain(pointer));
        (is_unmarked && self.0.contains(&path[0])).then_some(path)
    }

    fn part(&self, module: &Module, load: spirv::Load) -> Option<Part> {
        let mut whole = self.path(module, load)?;
        let index = module.constant_bits(whole.pop()?)?;
        let mut ty = module.pointee(module.type_of(*whole.first()?))?;
        for &step in &whole[1..] {
            let member = if module.type_is::<Struct>(ty) { module.constant_bits(step)? } else { 0 };
            ty = module.member_type(ty, member as u32)?;
        }
        // A target may allow narrow numbers in memory alone.
        let is_wide = module.lane_scalar(module.type_of(load.result(module)))?.width() >= 32;
        let is_joinable = module.type_is::<Vector>(ty) || module.type_is::<Matrix>(ty);
        (is_wide && is_joinable && index < module.member_count(ty)?).then_some(Part { whole, ty, index: index as u32 })
    }
}

fn load_at(ir: &mut Builder, path: &[Value], ty: Type) -> Option<Value> {
    let mut pointer = path[0];
    if path.len() > 1 {
        let class = ir.storage_class(ir.type_of(pointer))?;
        let pointer_type = ir.pointer_type(class, ty);
        pointer = ir.compute(spirv::AccessChain::DESCRIPTOR, pointer_type, path);
    }
    Some(spirv::Load::build(ir, ty, pointer, None).result(ir))
}

fn is_read_only(module: &Module, variable: Value) -> bool {
    use StorageClass::{Input, PushConstant, Uniform, UniformConstant};
    let ty = module.type_of(variable);
    let mut subjects = vec![Subject::from(variable)];
    let mut inner = module.pointee(ty);
    // The block may be in arrays. Before SPIR-V 1.3, a storage buffer is a uniform with `BufferBlock`.
    while let Some(ty) = inner.take() {
        subjects.push(ty.into());
        match module.type_as::<Struct>(ty) {
            Some(block) => subjects.extend((0..block.members.len() as u32).map(|index| Subject::Member(ty, index))),
            None => inner = module.member_type(ty, 0),
        }
    }
    let may_change = |it| {
        matches!(
            it,
            Decoration::Volatile | Decoration::BufferBlock | Decoration::BuiltIn(spirv::BuiltIn::HelperInvocation)
        )
    };
    matches!(module.storage_class(ty), Some(Input | PushConstant | Uniform | UniformConstant))
        && !subjects.into_iter().flat_map(|subject| module.decorations(subject)).any(may_change)
}
