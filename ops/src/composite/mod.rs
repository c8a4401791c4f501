//! Building and taking apart vectors, arrays and structs.

mod syntax;

use crate::vocabulary::*;
use spirula_runtime::builtin::check_members;

pub use declared::*;

#[dialect]
mod declared {
    use super::*;

    /// A composite of its members. A vector can also be made of shorter vectors.
    #[op(
        name = "spirv.CompositeConstruct",
        opcode = 80,
        traits(Pure, Speculatable),
        arguments(constituents: Variadic<Object>),
        results(result: Object),
        assembly_format = "$constituents attr-dict `:` `(` type(operands) `)` `->` type($result)",
        verify = constituents_fit,
    )]
    pub struct CompositeConstruct;

    /// The part of `composite` that `indices` lead to.
    ///
    /// In text: `%r = spirv.CompositeExtract %composite[1 : i32] : vector<2xf32>`.
    #[op(
        name = "spirv.CompositeExtract",
        opcode = 81,
        traits(Pure, Speculatable),
        arguments(composite: Object, indices: Variadic<u32>),
        results(result: Object),
        verify = extracts_result,
        print = syntax::print_extract,
        parse = syntax::parse_extract,
    )]
    pub struct CompositeExtract;

    /// A copy of `composite` with `object` as the part that `indices` lead to.
    ///
    /// In text: `%r = spirv.CompositeInsert %object, %composite[1 : i32] : f32 into vector<2xf32>`.
    #[op(
        name = "spirv.CompositeInsert",
        opcode = 82,
        traits(Pure, Speculatable, AllTypesMatch(composite, result)),
        arguments(object: Object, composite: Object, indices: Variadic<u32>),
        results(result: Object),
        verify = inserts_object,
        print = syntax::print_insert,
        parse = syntax::parse_insert,
    )]
    pub struct CompositeInsert;

    /// A composite of which every member is `value`.
    #[op(
        family = Core, prefix = "spirv.EXT", opcode = 4463, traits(Pure, Speculatable), arguments(value: Object),
        results(result: Object), availability(min_version = None, capabilities(ReplicatedCompositesEXT)),
        verify = value_fills_result,
    )]
    pub struct CompositeConstructReplicateEXT;
    /// The component at `index`. Undefined out of bounds.
    #[op(
        family = Core, opcode = 77, traits(Pure, Unsafe, ComponentOf(vector, result)),
        arguments(vector: AnyVector, index: Integer), results(result: Object),
        assembly_format = "$vector `[` $index `]` attr-dict `:` type(operands)",
    )]
    pub struct VectorExtractDynamic;
    /// A copy of `vector` with `component` at `index`.
    #[op(
        family = Core, opcode = 78,
        traits(Pure, Unsafe, AllTypesMatch(vector, result), ComponentOf(vector, component)),
        arguments(vector: AnyVector, component: Object, index: Integer), results(result: AnyVector),
        assembly_format = "$component `,` $vector `[` $index `]` attr-dict `:` type($vector) `,` type($index)",
    )]
    pub struct VectorInsertDynamic;
    /// Picks from the components of both vectors, counted in a row. `u32::MAX` picks an undefined one.
    ///
    /// In text: `%r = spirv.VectorShuffle [0 : i32, 3 : i32] %a, %b : vector<2xf32>, vector<2xf32> -> vector<2xf32>`.
    #[op(
        family = Core, opcode = 79, traits(Pure, Speculatable, SameComponent(result, vector1, vector2)),
        arguments(vector1: AnyVector, vector2: AnyVector, components: Variadic<u32>), results(result: AnyVector),
        verify = components_exist,
        print = syntax::print_shuffle, parse = syntax::parse_shuffle,
    )]
    pub struct VectorShuffle;
    /// Swaps rows and columns.
    #[op(
        family = Core, opcode = 84, traits(Pure, Speculatable, SameComponent(matrix, result)),
        arguments(matrix: Matrix),
        results(result: Matrix), availability(capabilities(Matrix)),
        assembly_format = "operands attr-dict `:` type(operands) `->` type($result)", verify = shape_is_swapped,
    )]
    pub struct Transpose;
    /// The operand, as a value that can have other decorations.
    #[op(family = Unary, opcode = 83, traits(NarrowStorage), arguments(operand: Object), results(result: Object))]
    pub struct CopyObject;
    /// The same members in another type, which may have another layout.
    #[op(
        family = Core, opcode = 400, traits(Pure, Speculatable, LogicallyMatches(operand, result)),
        arguments(operand: Either<Struct, Array>), results(result: Either<Struct, Array>),
        availability(min_version = V1_4), assembly_format = "$operand attr-dict `:` type($operand) `to` type($result)",
        verify = type_changes,
    )]
    pub struct CopyLogical;
}

fn constituents_fit(module: &Module, op: CompositeConstruct) -> Result<(), String> {
    let ty = module.type_of(op.result(module));
    let constituents = op.constituents(module);
    check_members(module, ty, &constituents)?;
    let is_copy = constituents.len() == 1 && module.type_is::<Vector>(ty);
    rule(!is_copy || has_capability(module, Capability::LongVectorEXT), "a vector must have at least 2 `constituents`")
}

fn extracts_result(module: &Module, op: CompositeExtract) -> Result<(), String> {
    let part = part_type(module, module.type_of(op.composite(module)), &op.indices(module))?;
    rule(part == module.type_of(op.result(module)), "`result` must have the type that `indices` select")
}

fn inserts_object(module: &Module, op: CompositeInsert) -> Result<(), String> {
    let part = part_type(module, module.type_of(op.composite(module)), &op.indices(module))?;
    rule(part == module.type_of(op.object(module)), "`object` must have the type that `indices` select")
}

fn value_fills_result(module: &Module, op: CompositeConstructReplicateEXT) -> Result<(), String> {
    let [value, result] = [op.value(module), op.result(module)].map(|value| module.type_of(value));
    let members = module.type_as::<Struct>(result).map_or(1, |fields| fields.members.len() as u32);
    let fills = (0..members).all(|index| module.member_type(result, index) == Some(value));
    rule(fills, "`result` must be a composite whose members all have the type of `value`")
}

fn components_exist(module: &Module, op: VectorShuffle) -> Result<(), String> {
    let count = |value| module.member_count(module.type_of(value));
    let components = op.components(module);
    let fits = count(op.result(module)).is_none_or(|count| count == components.len() as u64);
    rule(fits, "`result` must have a component for each of `components`")?;
    let total = count(op.vector1(module)).zip(count(op.vector2(module))).map_or(u64::MAX, |(a, b)| a.saturating_add(b));
    match components.into_iter().find(|&index| index != u32::MAX && u64::from(index) >= total) {
        Some(index) => Err(format!("{index} in `components` must be below the {total} components of the vectors")),
        None => Ok(()),
    }
}

fn shape_is_swapped(module: &Module, op: Transpose) -> Result<(), String> {
    let shape = |value| module.type_as::<Matrix>(module.type_of(value)).map(|it| (module.lanes(it.column), it.count));
    let swapped = shape(op.matrix(module)).map(|(rows, columns)| (columns, rows));
    rule(shape(op.result(module)) == swapped, "`result` must have a row for each column of `matrix`, and the reverse")
}

fn type_changes(module: &Module, op: CopyLogical) -> Result<(), String> {
    let changes = module.type_of(op.operand(module)) != module.type_of(op.result(module));
    rule(changes, "`result` must have another type than `operand`; use `spirv.CopyObject`")
}
