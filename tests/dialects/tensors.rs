//! A tensor language after the manner of MLIR's tutorial: types with their own syntax, dense constants, functions that
//! are ops of the dialect, and shapes that a pass infers through an interface.

use crate::{assert_says, function, read};
use spirula::ir::*;
use spirula::spirv::types::FunctionType;
use spirula::{Error, dialect, ir_type, op, op_interface};

#[op_interface]
trait InferShape {
    /// Gives whether the shape is known now.
    fn refine(self, module: &mut Module) -> bool {
        let Ok(&[ty]) = module.infer_results(self.op()).as_deref() else { return false };
        module.set_type(module.result(self.op()).unwrap(), ty);
        module.type_as::<grid::Tensor>(ty).is_some_and(|tensor| tensor.shape.extents().is_some())
    }
}

impl InferShape for grid::Transpose {}
impl InferShape for grid::Mul {}

#[dialect]
mod grid {
    use super::*;

    #[ir_type(name = "grid.tensor", keyword = "tensor", print = print_tensor, parse = parse_tensor)]
    #[derive(Debug, PartialEq)]
    pub struct Tensor {
        pub shape: Shape,
        pub element: Type,
    }

    #[op(
        name = "grid.constant",
        traits(Pure),
        arguments(value: DenseElements),
        results(result: Tensor),
        infer = constant_type,
        assembly_format = "attr-dict $value",
    )]
    pub struct Constant;

    #[op(
        name = "grid.transpose",
        traits(Pure),
        implements(InferShape),
        arguments(input: Tensor),
        results(result: Tensor),
        infer = transposed_type,
        assembly_format = "`(` $input `:` type($input) `)` attr-dict `to` type(results)",
    )]
    pub struct Transpose;

    #[op(
        name = "grid.mul",
        implements(InferShape),
        arguments(left: Tensor, right: Tensor),
        results(result: Tensor),
        infer = type_of_left,
        assembly_format = "operands attr-dict `:` functional-type(operands, results)",
    )]
    pub struct Mul;

    #[op(
        name = "grid.call",
        arguments(callee: FunctionType, inputs: Variadic<Tensor>),
        results(result: Tensor),
        assembly_format = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, results)",
    )]
    pub struct Call;

    #[op(
        name = "grid.func",
        traits(ModuleScope, IsolatedFromAbove),
        results(symbol: FunctionType),
        regions(body: SingleBlock),
        print = print_func,
        parse = parse_func,
    )]
    pub struct Func;

    #[op(
        name = "grid.return",
        traits(Terminator, HasParent(Func)),
        arguments(value: Tensor),
        assembly_format = "$value attr-dict `:` type($value)",
    )]
    pub struct Return;
}

fn print_tensor(out: &mut Printer, tensor: grid::Tensor) {
    out.token("<").shaped(&tensor.shape, tensor.element).token(">");
}

fn parse_tensor(from: &mut Parser) -> Result<grid::Tensor, Error> {
    from.expect("<")?;
    let tensor = grid::Tensor { shape: from.shape()?, element: from.ty()? };
    from.expect(">").map(|()| tensor)
}

fn constant_type(module: &mut Module, op: grid::Constant) -> Result<Vec<Type>, String> {
    let value = op.value(module);
    let element = module.scalar_type(value.element());
    Ok(vec![module.intern(grid::Tensor { shape: Shape::fixed(value.shape()), element })])
}

fn transposed_type(module: &mut Module, op: grid::Transpose) -> Result<Vec<Type>, String> {
    let mut tensor: grid::Tensor = module.type_as(module.type_of(op.input(module))).unwrap();
    if let Shape::Ranked(extents) = &mut tensor.shape {
        extents.reverse();
    }
    Ok(vec![module.intern(tensor)])
}

fn type_of_left(module: &mut Module, op: grid::Mul) -> Result<Vec<Type>, String> {
    Ok(vec![module.type_of(op.left(module))])
}

fn print_func(out: &mut Printer, op: grid::Func) {
    let module = out.module();
    let signature: FunctionType = module.type_as(module.type_of(op.symbol(module))).unwrap();
    let parameters = module.arguments(module.blocks(op.op)[0]);
    out.symbol(op.op).token("(").list(parameters, |out, &each| out.region_argument(each).token(":").type_of(each));
    out.token(")").token("->").ty(signature.result).attr_dict_with_keyword(op.op);
    out.region_without_arguments(op.body(module));
}

fn parse_func(from: &mut Parser) -> Result<(), Error> {
    from.symbol()?;
    from.expect("(")?;
    let arguments = from.list(")", |from| Ok((from.region_argument()?, from.expect(":").and_then(|()| from.ty())?)))?;
    let result = from.expect("->").and_then(|()| from.ty())?;
    let ty = from.module().intern(FunctionType { result, parameters: arguments.iter().map(|(_, ty)| *ty).collect() });
    from.set_result(0, ty);
    from.attr_dict_with_keyword()?;
    from.region_with_arguments(0, arguments)
}

fn registry() -> Registry {
    Registry::spirv().with_dialect(grid::DIALECT)
}

const PROGRAM: &str = "spirv.module Logical GLSL450 {
  grid.func @main() -> tensor<*xf64> {
    %a = grid.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.5]]> : tensor<2x3xf64>
    %b = grid.transpose(%a : tensor<2x3xf64>) to tensor<*xf64>
    %c = grid.mul %b, %b : (tensor<*xf64>, tensor<*xf64>) -> tensor<*xf64>
    %d = grid.call @same(%c) : (tensor<*xf64>) -> tensor<*xf64>
    grid.return %d : tensor<*xf64>
  }
  grid.func @same(%a : tensor<*xf64>) -> tensor<*xf64> attributes {inline} {
    grid.return %a : tensor<*xf64>
  }
}
";

#[test]
fn a_program_is_read_and_given_its_shapes() {
    let mut module = read(&registry(), PROGRAM);
    let value = module.ops::<grid::Constant>().next().unwrap().value(&module);
    assert_eq!(value, DenseElements::new(Scalar::Float(64), &[2, 3], [1.0, 2.0, 3.0, 4.0, 5.0, 6.5]).unwrap());
    let ops: Vec<_> = module.all_ops().filter_map(|op| module.interface::<dyn InferShape>(op)).collect();
    assert!(ops.into_iter().map(|op| op.refine(&mut module)).eq([true; 2]));
    let text = module.to_string();
    assert!(text.contains("grid.mul %b, %b : (tensor<3x2xf64>, tensor<3x2xf64>) -> tensor<3x2xf64>"), "{text}");
    read(&registry(), &text);
}

#[test]
fn a_type_has_the_syntax_of_its_hooks() {
    let parameters = "%a: tensor<f32>, %b: tensor<0x?x4xvector<2xi32>>, %c: tensor<*xtensor<1xi1>>";
    let module = read(&registry(), &function(parameters, "", "    spirv.Return"));
    let shape_of = |&ty: &Type| module.type_as::<grid::Tensor>(ty).unwrap().shape;
    let shapes: Vec<_> =
        module.functions().next().unwrap().signature(&module).parameters.iter().map(shape_of).collect();
    assert_eq!(shapes, [Shape::fixed(&[]), Shape::Ranked(vec![Some(0), None, Some(4)]), Shape::Unranked]);
    let parsed = |ty: &str| registry().parse(&function(&format!("%a: {ty}"), "", "spirv.Return"));
    assert!(parsed("!grid.tensor<2xf32>").unwrap().to_string().contains("%a: tensor<2xf32>"));
    assert_says(parsed("tensor<2x>"), "expected a type");
    assert_says(parsed(&"tensor<".repeat(100_000)), "nests more than 256 deep");
}

#[test]
fn dense_constants_are_read_in_each_of_mlirs_forms() {
    let constant = |text: &str| {
        let module = registry().parse(&function("", "", &format!("%a = grid.constant {text}\nspirv.Return")))?;
        read(&registry(), &module.to_string());
        Ok(module.ops::<grid::Constant>().next().unwrap().value(&module))
    };
    let listed = constant("dense<[1, -2]> : tensor<2xi16>").unwrap();
    assert!(listed.numbers().map(Number::signed).eq([1, -2]));
    assert_eq!(constant("dense<\"0x0100FEFF\"> : tensor<2xi16>").unwrap(), listed);
    assert_eq!(constant("dense<0.5> : tensor<60000x60000xf32>").unwrap().splat(), Some(0.5f32.into()));
    assert_eq!(constant("dense<> : tensor<3x0xf16>").unwrap().numbers().len(), 0);
    assert!(constant("dense<\"0x05\"> : tensor<3xi1>").unwrap().numbers().map(|each| each.bits).eq([1, 0, 1]));
    assert_says(constant("dense<[1, 2]> : tensor<3xi32>"), "has the shape [2], but its type has [3]");
    assert_says(constant("dense<[[1], 2]> : tensor<2x1xi32>"), "must have one shape");
    assert_says(constant("dense<\"0x010\"> : tensor<2xi8>"), "the bytes of 2 numbers of 8 bits");
    assert_says(constant("dense<300> : tensor<2xi8>"), "`300` is no `i8`");
    assert_says(constant("dense<1> : tensor<?xi8>"), "every extent as a number");
    assert_says(constant("dense<1> : tensor<70000x70000xi8>"), "too large");
    assert_says(constant(&format!("dense<{}", "[".repeat(100_000))), "nests more than 256 deep");
    assert_says(DenseElements::new(Scalar::Int(32), &[2], [1.0, 2.0]), "can't hold a Float(64)");
    assert_says(DenseElements::new(Scalar::Int(32), &[3], [1, 2]), "has 3 elements, and 2 are given");
}

#[test]
fn a_type_that_the_hook_would_not_give_is_written_out() {
    let body = "    %a = \"grid.constant\"(dense<1> : tensor<2xi8>) : () -> tensor<*xi8>\n    spirv.Return";
    read(&registry(), &function("", "", body));
}
