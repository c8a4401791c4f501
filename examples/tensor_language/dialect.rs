//! The type and ops of the language, and the loops that they become. Functions and calls are SPIR-V's.

use spirula::ir::{DenseElements, Module, Parser, Printer, Shape, Value};
use spirula::{Error, dialect, ir_type, op, op_family, op_interface};

/// The rows and columns of a matrix.
pub type Extents = [u32; 2];

/// An op whose shape follows from those of its operands.
#[op_interface]
pub trait InferShape {
    /// The error says why the operands don't fit.
    fn shape(self, module: &Module) -> Result<Extents, String>;
}

#[op_family(
    prefix = "weft", traits(Pure), implements(InferShape), arguments(left: Tensor, right: Tensor),
    results(result: Tensor), assembly_format = "operands attr-dict `:` functional-type(operands, results)",
)]
struct Operator;

/// All that the language declares.
#[dialect]
pub mod weft {
    use super::*;

    /// A matrix of floats. Until its shape is inferred it is `tensor<*xf32>`.
    #[ir_type(name = "weft.tensor", keyword = "tensor", print = print_tensor, parse = parse_tensor)]
    pub struct Tensor {
        /// Its extents.
        pub shape: Shape,
        /// The type of each element.
        pub element: spirula::ir::Type,
    }

    /// A matrix that the program spells out.
    #[op(family = Operator, arguments(value: DenseElements), assembly_format = "$value attr-dict `to` type($result)")]
    pub struct Literal;

    /// Swaps rows and columns.
    #[op(family = Operator, arguments(input: Tensor))]
    pub struct Transpose;

    /// Adds element by element.
    #[op(family = Operator, traits(Commutative))]
    pub struct Add;

    /// The matrix product.
    #[op(family = Operator)]
    pub struct Product;

    /// Makes a matrix the program's result.
    #[op(prefix = "weft", arguments(value: Tensor), assembly_format = "$value attr-dict `:` type($value)")]
    pub struct Output;

    /// Runs `body` for each index below `count`.
    #[op(
        prefix = "weft", traits(SingleBlockImplicitTerminator(Next)), arguments(count: u32), regions(body: SingleBlock),
        assembly_format = "$count $body attr-dict",
    )]
    pub struct For;

    /// Ends the body of a `For`.
    #[op(prefix = "weft", traits(Terminator, HasParent(For)), assembly_format = "attr-dict")]
    pub struct Next;
}

fn print_tensor(out: &mut Printer, tensor: weft::Tensor) {
    out.token("<").shaped(&tensor.shape, tensor.element).token(">");
}

fn parse_tensor(from: &mut Parser) -> Result<weft::Tensor, Error> {
    from.expect("<")?;
    let tensor = weft::Tensor { shape: from.shape()?, element: from.ty()? };
    from.expect(">").map(|()| tensor)
}

/// Those of a matrix whose shape has been inferred.
pub fn extents(module: &Module, matrix: Value) -> Extents {
    let known = module.type_as::<weft::Tensor>(module.type_of(matrix)).and_then(|tensor| tensor.shape.extents());
    known.and_then(|extents| extents.try_into().ok()).expect("operands get their shapes before their users")
}

impl InferShape for weft::Literal {
    fn shape(self, module: &Module) -> Result<Extents, String> {
        self.value(module).shape().try_into().map_err(|_| "it must have two dimensions".to_owned())
    }
}

impl InferShape for weft::Transpose {
    fn shape(self, module: &Module) -> Result<Extents, String> {
        let [rows, columns] = extents(module, self.input(module));
        Ok([columns, rows])
    }
}

impl InferShape for weft::Add {
    fn shape(self, module: &Module) -> Result<Extents, String> {
        let [left, right] = [self.left(module), self.right(module)].map(|matrix| extents(module, matrix));
        if left == right { Ok(left) } else { Err(format!("it can't add {left:?} and {right:?}")) }
    }
}

impl InferShape for weft::Product {
    fn shape(self, module: &Module) -> Result<Extents, String> {
        let [left, right] = [self.left(module), self.right(module)].map(|matrix| extents(module, matrix));
        if left[1] == right[0] {
            Ok([left[0], right[1]])
        } else {
            Err(format!("it can't multiply {left:?} by {right:?}"))
        }
    }
}
