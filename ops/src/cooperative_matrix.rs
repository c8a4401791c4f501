//! Matrices whose elements are spread over the invocations of a scope.

use crate::vocabulary::*;
use CooperativeMatrixUse::*;
use spirula_runtime::builtin::Decoration;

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
        verify = layout_and_access_fit,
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
        verify = layout_and_access_fit,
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
        verify = use_changes,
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

fn layout_and_access_fit(module: &Module, op: Op) -> Result<(), String> {
    check_constant(module, op, "layout")?;
    let layout = module.constant_bits(required(module, op, "layout"));
    let is_strided = [CooperativeMatrixLayout::RowMajorKHR, CooperativeMatrixLayout::ColumnMajorKHR]
        .iter()
        .any(|strided| layout == Some(strided.word().into()));
    rule(!is_strided || named(module, op, "stride").is_some(), "this `layout` needs a `stride`")?;
    access_fits(module, op)
}

/// The rules on a conversion, if it is of cooperative matrices.
pub(crate) fn use_can_change(module: &Module, op: Op) -> Result<(), String> {
    let Some([from, to]) = matrices(module, op) else { return Ok(()) };
    let may_be_factor = |matrix| may_be_for(module, matrix, MatrixAKHR) || may_be_for(module, matrix, MatrixBKHR);
    let makes_factor = |from, to| may_be_for(module, from, MatrixAccumulatorKHR) && may_be_factor(to);
    let has_shape = |rows, columns| module.may_be_equal(to.rows, rows) && module.may_be_equal(to.columns, columns);
    if module.decorations(module.nth_result(op, 0)).any(|found| found == Decoration::CooperativeMatrixTransposeEXT) {
        rule(makes_factor(from, to), "only an accumulator can be transposed, into a factor of a product")?;
        return rule(has_shape(from.columns, from.rows), "a transposed `result` must swap the rows and columns");
    }
    rule(has_shape(from.rows, from.columns), "`result` must have the rows and columns of the operand")?;
    rule(
        module.may_be_equal(from.usage, to.usage) || makes_factor(from, to) || makes_factor(to, from),
        "a use can change only from or to that of an accumulator",
    )
}

fn use_changes(module: &Module, op: Op) -> Result<(), String> {
    let stays = |[from, to]: [CooperativeMatrix; 2]| {
        let known = module.constant_bits(from.usage);
        from.usage == to.usage || known.is_some() && known == module.constant_bits(to.usage)
    };
    rule(!matrices(module, op).is_some_and(stays), "`result` must have another use than `matrix`")?;
    use_can_change(module, op)
}

fn shapes_multiply(module: &Module, op: CooperativeMatrixMulAddKHR) -> Result<(), String> {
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
    let fit = uses.into_iter().all(|(matrix, usage)| may_be_for(module, matrix, usage));
    rule(fit, "each matrix must have the use of its place in `a * b + c`")
}

fn type_is_matrix(module: &Module, op: CooperativeMatrixLengthKHR) -> Result<(), String> {
    rule(module.type_is::<CooperativeMatrix>(op.matrix_type(module)), "`matrix_type` must be a cooperative matrix")
}

fn function_combines_elements(module: &Module, op: CooperativeMatrixReduceEXT) -> Result<(), String> {
    let element = module.component(module.type_of(op.matrix(module)));
    let expected = FunctionType { result: element, parameters: vec![element; 2] };
    let found = module.type_as(module.type_of(op.function(module)));
    rule(found == Some(expected), "`function` must take two elements of `matrix` and give one")?;
    let Some([from, to]) = matrices(module, op.op) else { return Ok(()) };
    let are_accumulators = [from, to].into_iter().all(|matrix| may_be_for(module, matrix, MatrixAccumulatorKHR));
    rule(
        are_accumulators && module.may_be_equal(from.scope, to.scope),
        "`matrix` and `result` must be accumulators of one scope",
    )?;
    let halves = |whole, half| {
        may_equal(module.constant_bits(whole), module.constant_bits(half).map(|half| half.saturating_mul(2)))
    };
    match op.reduce(module) {
        CooperativeMatrixReduce::Row => {
            rule(module.may_be_equal(from.rows, to.rows), "`result` must have the rows of `matrix`")
        }
        CooperativeMatrixReduce::Column => {
            rule(module.may_be_equal(from.columns, to.columns), "`result` must have the columns of `matrix`")
        }
        CooperativeMatrixReduce::Block2x2 => rule(
            halves(from.rows, to.rows) && halves(from.columns, to.columns),
            "`result` must have half the rows and half the columns of `matrix`",
        ),
        other => rule(
            other == CooperativeMatrixReduce::Row | CooperativeMatrixReduce::Column,
            "`reduce` must be `Row`, `Column`, both of them, or `2x2` alone",
        ),
    }
}

fn function_maps_elements(module: &Module, op: CooperativeMatrixPerElementOpEXT) -> Result<(), String> {
    let matrix = module.type_of(op.matrix(module));
    let element = module.component(matrix);
    let given = op.extra(module).into_iter().map(|value| module.type_of(value));
    let is_other_matrix = |ty| ty != matrix && AnyCooperativeMatrix::accepts(module, ty);
    rule(!given.clone().any(is_other_matrix), "a matrix in `extra` must have the type of `matrix`")?;
    // The function gets one element of each matrix.
    let passed = given.map(|ty| if ty == matrix { element } else { ty });
    let fits = |FunctionType { result, parameters }| match &parameters[..] {
        [row, column, taken, extra @ ..] => {
            [row, column].iter().all(|&&index| Int32::accepts(module, index))
                && [*taken, result] == [element; 2]
                && passed.eq(extra.iter().copied())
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
