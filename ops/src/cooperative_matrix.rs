//! Matrices whose elements are spread over the invocations of a scope.

use crate::vocabulary::*;

pub use declared::*;

/// MLIR's syntax has one type for both. A result of another is printed in the generic form.
#[allow(non_upper_case_globals)]
const UsuallySameType: Relation = Relation { infer: traits::AllTypesMatch.infer, ..traits::SameLanes };

#[dialect]
mod declared {
    use super::*;

    /// Reads a matrix whose rows or columns lie `stride` pointees apart.
    #[op(
        family = Core, prefix = "spirv.KHR", opcode = 4457,
        arguments(
            pointer: PointerTo<Numeric>, layout: ById<CooperativeMatrixLayout>, stride: Optional<Integer>,
            access: Optional<MemoryAccess>,
        ),
        results(result: CooperativeMatrix), availability(min_version = None, capabilities(CooperativeMatrixKHR)),
        assembly_format = "$pointer `,` $stride `,` $layout (`,` $access^)? \
            attr-dict `:` type(operands) `->` type($result)",
        verify = load_is_valid,
    )]
    pub struct CooperativeMatrixLoadKHR;
    /// Writes a matrix with its rows or columns `stride` pointees apart.
    #[op(
        family = Core, prefix = "spirv.KHR", opcode = 4458,
        arguments(
            pointer: PointerTo<Numeric>, object: CooperativeMatrix, layout: ById<CooperativeMatrixLayout>,
            stride: Optional<Integer>, access: Optional<MemoryAccess>,
        ),
        availability(min_version = None, capabilities(CooperativeMatrixKHR)),
        assembly_format = "$pointer `,` $object `,` $stride `,` $layout (`,` $access^)? attr-dict `:` type(operands)",
        verify = store_is_valid,
    )]
    pub struct CooperativeMatrixStoreKHR;
    /// `a * b + c`.
    #[op(
        family = Core, prefix = "spirv.KHR", opcode = 4459, traits(NeedsWholeSubgroup, UsuallySameType(c, result)),
        arguments(
            a: CooperativeMatrix, b: CooperativeMatrix, c: CooperativeMatrix,
            options: Optional<CooperativeMatrixOperands>,
        ),
        results(result: CooperativeMatrix), availability(min_version = None, capabilities(CooperativeMatrixKHR)),
        assembly_format = "operands attr-dict `:` type($a) `,` type($b) `->` type($c)", verify = shapes_multiply,
    )]
    pub struct CooperativeMatrixMulAddKHR;
    /// How many elements of such a matrix each invocation holds.
    ///
    /// In text: `%r = spirv.KHR.CooperativeMatrixLength : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>`.
    #[op(
        family = Core, prefix = "spirv.KHR", opcode = 4460, traits(Pure), arguments(matrix_type: Type),
        results(result: UInt32), availability(min_version = None, capabilities(CooperativeMatrixKHR)),
        verify = type_is_matrix,
        print = print_matrix_length, parse = parse_matrix_length,
    )]
    pub struct CooperativeMatrixLengthKHR;
    /// The row and column of the element that this invocation holds at `index`.
    #[op(
        family = Core, prefix = "spirv.EXT", opcode = 5363, traits(Pure),
        arguments(matrix: CooperativeMatrix, index: Integer), results(result: VectorOf<Integer, 2>),
        availability(min_version = None, capabilities(CooperativeMatrixGetCoordinateEXT)),
    )]
    pub struct CooperativeMatrixGetCoordinateEXT;
    /// The same elements, for another place in a product.
    #[op(
        family = Core, prefix = "spirv.EXT", opcode = 5293,
        traits(SameBits(matrix, result)), arguments(matrix: CooperativeMatrix),
        results(result: CooperativeMatrix),
        availability(min_version = None, capabilities(CooperativeMatrixConversionsEXT, CooperativeMatrixConversionsNV)),
    )]
    pub struct CooperativeMatrixConvertUseEXT;
    /// Combines the elements of each row, column or 2 by 2 block with `function`.
    #[op(
        family = Core, prefix = "spirv.EXT", opcode = 5366, traits(SameComponent(matrix, result)),
        arguments(matrix: CooperativeMatrix, reduce: CooperativeMatrixReduce, function: FunctionType),
        results(result: CooperativeMatrix),
        availability(min_version = None, capabilities(CooperativeMatrixReductionsEXT)),
        verify = function_combines_elements,
    )]
    pub struct CooperativeMatrixReduceEXT;
    /// Calls `function` with each row, column and element, and then `extra`.
    #[op(
        family = Core, prefix = "spirv.EXT", opcode = 5369, traits(AllTypesMatch(matrix, result)),
        arguments(matrix: CooperativeMatrix, function: FunctionType, extra: Variadic<Object>),
        results(result: CooperativeMatrix),
        availability(min_version = None, capabilities(CooperativeMatrixPerElementOperationsEXT)),
        verify = function_maps_elements,
    )]
    pub struct CooperativeMatrixPerElementOpEXT;
}

fn check_layout(module: &Module, op: Op) -> Result<(), String> {
    check_constant(module, op, "layout")?;
    let layout = module.constant_bits(required(module, op, "layout"));
    let is_strided = [CooperativeMatrixLayout::RowMajorKHR, CooperativeMatrixLayout::ColumnMajorKHR]
        .iter()
        .any(|strided| layout == Some(strided.word().into()));
    rule(!is_strided || named(module, op, "stride").is_some(), "this `layout` needs a `stride`")
}

fn load_is_valid(module: &Module, op: CooperativeMatrixLoadKHR) -> Result<(), String> {
    check_layout(module, op.op)?;
    check_access(module, op.pointer(module), op.access(module), Access::Read)
}

fn store_is_valid(module: &Module, op: CooperativeMatrixStoreKHR) -> Result<(), String> {
    check_layout(module, op.op)?;
    check_access(module, op.pointer(module), op.access(module), Access::Write)
}

fn shapes_multiply(module: &Module, op: CooperativeMatrixMulAddKHR) -> Result<(), String> {
    use CooperativeMatrixUse::*;
    let matrices = [op.a(module), op.b(module), op.c(module), op.result(module)];
    let [Some(a), Some(b), Some(c), Some(result)] =
        matrices.map(|value| module.type_as::<CooperativeMatrix>(module.type_of(value)))
    else {
        return Err("the operands must be cooperative matrices".to_owned());
    };
    let agree = |pairs: &[(Value, Value)]| pairs.iter().all(|&(x, y)| module.may_be_equal(x, y));
    let scopes = [(a.scope, b.scope), (a.scope, c.scope), (a.scope, result.scope)];
    rule(agree(&scopes), "the matrices must have one scope")?;
    rule(agree(&[(a.columns, b.rows)]), "`a` must have a column for each row of `b`")?;
    let sums = [(a.rows, c.rows), (b.columns, c.columns), (a.rows, result.rows), (b.columns, result.columns)];
    rule(agree(&sums), "`c` and `result` must have the rows of `a` and the columns of `b`")?;
    let uses = [(a, MatrixAKHR), (b, MatrixBKHR), (c, MatrixAccumulatorKHR), (result, MatrixAccumulatorKHR)];
    let fit =
        uses.iter().all(|(it, usage)| module.constant_bits(it.usage).is_none_or(|found| found == usage.word().into()));
    rule(fit, "each matrix must have the use of its place in `a * b + c`")
}

fn type_is_matrix(module: &Module, op: CooperativeMatrixLengthKHR) -> Result<(), String> {
    rule(module.type_is::<CooperativeMatrix>(op.matrix_type(module)), "`matrix_type` must be a cooperative matrix")
}

fn function_combines_elements(module: &Module, op: CooperativeMatrixReduceEXT) -> Result<(), String> {
    let element = module.component(module.type_of(op.matrix(module)));
    let expected = FunctionType { result: element, parameters: vec![element; 2] };
    let found = module.type_as(module.type_of(op.function(module)));
    rule(found == Some(expected), "`function` must take two elements of `matrix` and give one")
}

fn function_maps_elements(module: &Module, op: CooperativeMatrixPerElementOpEXT) -> Result<(), String> {
    let element = module.component(module.type_of(op.matrix(module)));
    let fits = |FunctionType { result, parameters }| match &parameters[..] {
        [row, column, taken, extra @ ..] => {
            [row, column].iter().all(|&&index| Int32::accepts(module, index))
                && [*taken, result] == [element; 2]
                && extra.len() == op.extra(module).len()
        }
        _ => false,
    };
    rule(
        module.type_as(module.type_of(op.function(module))).is_some_and(fits),
        "`function` must take a row, a column, an element of `matrix` and `extra`, and give an element",
    )
}

/// `spirv.KHR.CooperativeMatrixLength : T`. The rules leave only `i32` for the result.
fn print_matrix_length(out: &mut Printer<'_>, op: CooperativeMatrixLengthKHR) {
    out.attr_dict(op.op).token(":").argument(op.op, 0);
}

fn parse_matrix_length(from: &mut Parser<'_>) -> Result<(), Error> {
    from.attr_dict()?;
    from.expect(":")?;
    from.read::<Type>(0)?;
    let result = from.module().int_type(32);
    from.set_result(0, result);
    Ok(())
}
