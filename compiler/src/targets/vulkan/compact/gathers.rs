//! Shorter ways to construct a vector or a matrix whose parts were extracted from others. Values are only copied.

use super::packs::operands_of;
use spirula_ops::{
    self as spirv,
    types::{Matrix, Vector},
};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Type, Value};

pub fn shorten(module: &mut Module) -> Result<(), Error> {
    module.rewrite(|ir, extract: spirv::CompositeExtract| {
        let source = Source::of(ir, extract.result(ir))?;
        Some(parts_of(ir, source.whole)?[source.index as usize])
    })?;
    module.rewrite(|ir, construct: spirv::CompositeConstruct| {
        let ty = ir.type_of(construct.result(ir));
        let parts = parts_of(ir, construct.result(ir))?;
        if parts.iter().all(|&part| ir.is_constant(part)) {
            return Some(ir.constant_composite(ty, &parts));
        }
        let whole = whole_of(ir, &parts).filter(|&whole| ir.type_of(whole) == ty);
        if whole.is_some() || ir.type_is::<Matrix>(ty) {
            return whole;
        }
        concatenate(ir, ty, &parts).or_else(|| shuffle(ir, ty, &parts)).or_else(|| insert(ir, ty, &parts))
    })
}

/// A lane of a vector, or a column of a matrix.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    whole: Value,
    index: u32,
}

impl Source {
    fn of(module: &Module, part: Value) -> Option<Self> {
        let extract = module.defined_by::<spirv::CompositeExtract>(part)?;
        let whole = extract.composite(module);
        let [index] = extract.indices(module)[..] else { return None };
        (is_shaped(module, whole) && module.decorations(part).next().is_none()).then_some(Self { whole, index })
    }
}

fn is_shaped(module: &Module, value: Value) -> bool {
    module.type_is::<Vector>(module.type_of(value)) || module.type_is::<Matrix>(module.type_of(value))
}

fn part_count(module: &Module, whole: Value) -> usize {
    module.member_count(module.type_of(whole)).unwrap_or(0) as usize
}

/// The lanes or columns of `whole`, if it is constructed from them one by one.
fn parts_of(module: &Module, whole: Value) -> Option<Vec<Value>> {
    let construct = module.defined_by::<spirv::CompositeConstruct>(whole)?;
    let is_plain = is_shaped(module, whole) && module.decorations(whole).next().is_none();
    let is_complete = || module.operand_values(construct.op).count() == part_count(module, whole);
    (is_plain && !module.is_global(whole) && is_complete()).then(|| operands_of(module, whole))
}

/// The value that has just these parts, in this order.
pub fn whole_of(module: &Module, parts: &[Value]) -> Option<Value> {
    let whole = Source::of(module, parts[0])?.whole;
    let is_in_order = (0..).zip(parts).all(|(index, &part)| Source::of(module, part) == Some(Source { whole, index }));
    (is_in_order && part_count(module, whole) == parts.len()).then_some(whole)
}

/// Takes shorter vectors whole.
fn concatenate(ir: &mut Builder, ty: Type, lanes: &[Value]) -> Option<Value> {
    let mut pieces = Vec::new();
    let mut rest = lanes;
    while let Some(&lane) = rest.first() {
        let count = Source::of(ir, lane).map_or(1, |source| part_count(ir, source.whole));
        let whole = rest.get(..count).and_then(|run| whole_of(ir, run));
        pieces.push(whole.unwrap_or(lane));
        rest = &rest[whole.map_or(1, |_| count)..];
    }
    (pieces.len() < lanes.len()).then(|| spirv::CompositeConstruct::build(ir, ty, &pieces).result(ir))
}

fn shuffle(ir: &mut Builder, ty: Type, lanes: &[Value]) -> Option<Value> {
    let sources: Vec<Source> = lanes.iter().map(|&lane| Source::of(ir, lane)).collect::<Option<_>>()?;
    let first = sources[0].whole;
    let second = sources.iter().map(|source| source.whole).find(|&whole| whole != first).unwrap_or(first);
    let offset = part_count(ir, first) as u32;
    let component = |&Source { whole, index }| {
        if whole == first { Some(index) } else { (whole == second).then_some(offset + index) }
    };
    let components: Vec<u32> = sources.iter().map(component).collect::<Option<_>>()?;
    Some(spirv::VectorShuffle::build(ir, ty, first, second, &components).result(ir))
}

/// Replaces one lane of a vector that has all the others.
fn insert(ir: &mut Builder, ty: Type, lanes: &[Value]) -> Option<Value> {
    let wholes = lanes.iter().filter_map(|&lane| Source::of(ir, lane)).map(|source| source.whole);
    let (whole, index) = wholes.filter(|&whole| ir.type_of(whole) == ty).find_map(|whole| {
        let differs = |&index: &u32| Source::of(ir, lanes[index as usize]) != Some(Source { whole, index });
        let [index] = (0..lanes.len() as u32).filter(differs).collect::<Vec<_>>()[..] else { return None };
        Some((whole, index))
    })?;
    Some(spirv::CompositeInsert::build(ir, ty, lanes[index as usize], whole, &[index]).result(ir))
}
