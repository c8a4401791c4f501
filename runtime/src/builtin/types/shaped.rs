//! Matrices, tensors and the other types that are made of numbers and have a shape.

use super::{Bool, Float, Integer, Vector, rule};
use crate::analysis::{inspect::without_array, scopes::scope_of};
use crate::builtin::FPEncoding;
use crate::ir::{Availability, Capability, Module, Type, Value};
use spirula_macros::{dialect, ir_type};

pub use declared::*;

#[dialect]
mod declared {
    use super::*;

    /// Columns of floats.
    #[ir_type(name = "spirv.matrix", opcode = 24, availability(capabilities(Matrix)), verify = matrix_is_valid)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Matrix {
        /// The vector type of each column.
        pub column: Type,
        /// The number of columns.
        pub count: u32,
    }

    /// A vector whose length is a constant, which specialisation may change.
    #[ir_type(
        name = "spirv.vector_id",
        opcode = 5288,
        availability(min_version = None, capabilities(CooperativeVectorNV, LongVectorEXT)),
        verify = vector_id_is_valid,
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct VectorId {
        /// The type of each component.
        pub element: Type,
        /// The number of components.
        pub count: Value,
    }

    /// A matrix that the invocations of a scope hold between them.
    #[ir_type(
        name = "spirv.coopmatrix",
        opcode = 4456,
        availability(min_version = None, capabilities(CooperativeMatrixKHR)),
        verify = cooperative_matrix_is_valid,
        needs = cooperative_matrix_needs,
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct CooperativeMatrix {
        /// The type of each component.
        pub element: Type,
        /// A constant that holds a `Scope`.
        pub scope: Value,
        /// The number of rows.
        pub rows: Value,
        /// The number of columns.
        pub columns: Value,
        /// A constant that holds a `CooperativeMatrixUse`.
        pub usage: Value,
    }

    /// The forerunner of [`CooperativeMatrix`], which has no stated use.
    #[ir_type(
        name = "spirv.NV.coopmatrix",
        opcode = 5358,
        availability(extensions(SPV_NV_cooperative_matrix), capabilities(CooperativeMatrixNV)),
        verify = cooperative_matrix_nv_is_valid,
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct CooperativeMatrixNV {
        /// The type of each component.
        pub element: Type,
        /// A constant that holds a `Scope`.
        pub scope: Value,
        /// The number of rows.
        pub rows: Value,
        /// The number of columns.
        pub columns: Value,
    }

    /// Scalars in any number of dimensions.
    #[ir_type(
        name = "spirv.arm.tensor",
        opcode = 4163,
        availability(min_version = None, capabilities(TensorsARM)),
        verify = tensor_is_valid,
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Tensor {
        /// The type of each component.
        pub element: Type,
        /// The number of dimensions, if it is known.
        pub rank: Option<Value>,
        /// A constant array with the size of each dimension, if those are known.
        pub shape: Option<Value>,
    }

    /// How a tensor lies in memory.
    #[ir_type(
        name = "spirv.NV.tensor_layout",
        opcode = 5370,
        availability(min_version = None, capabilities(TensorAddressingNV)),
        verify = tensor_layout_is_valid,
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct TensorLayout {
        /// The number of dimensions.
        pub dimensions: Value,
        /// A constant that says what an access out of bounds does.
        pub clamp_mode: Value,
    }

    /// A reordering of the dimensions of a tensor.
    #[ir_type(
        name = "spirv.NV.tensor_view",
        opcode = 5371,
        availability(min_version = None, capabilities(TensorAddressingNV)),
        verify = tensor_view_is_valid,
    )]
    #[derive(Clone, Debug, PartialEq)]
    pub struct TensorView {
        /// The number of dimensions.
        pub dimensions: Value,
        /// A Boolean constant: whether the view has sizes of its own.
        pub has_dimensions: Value,
        /// Where each dimension goes.
        pub permutation: Vec<Value>,
    }

    /// The signature of a graph.
    #[ir_type(
        name = "spirv.arm.graph",
        opcode = 4190,
        availability(min_version = None, capabilities(GraphARM)),
        verify = graph_is_valid,
    )]
    #[derive(Clone, Debug, PartialEq)]
    pub struct GraphType {
        /// How many of `types` are inputs.
        pub input_count: u32,
        /// The inputs, then the outputs.
        pub types: Vec<Type>,
    }

    /// The payloads that one node of a work graph sends to another.
    #[ir_type(
        name = "spirv.AMDX.node_payload_array",
        opcode = 5076,
        availability(min_version = None, capabilities(ShaderEnqueueAMDX)),
    )]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct NodePayloadArray {
        /// The type of each payload.
        pub payload: Type,
    }
}

impl Tensor {
    /// The constants that its shape lists, outermost first.
    pub(crate) fn sizes(self, module: &Module) -> impl Iterator<Item = Value> {
        self.shape.and_then(|shape| module.defining_op(shape)).into_iter().flat_map(|op| module.operand_values(op))
    }
}

fn is_number(module: &Module, ty: Type) -> bool {
    module.type_is::<Integer>(ty) || module.type_is::<Float>(ty)
}

fn is_fixed(module: &Module, value: Value) -> bool {
    module.is_constant(value) || module.is_spec_constant(value)
}

fn are_integer_constants(module: &Module, values: &[Value]) -> Result<(), String> {
    let fits = |&value: &Value| is_fixed(module, value) && module.type_is::<Integer>(module.type_of(value));
    rule(values.iter().all(fits), "each size, scope and mode must be an integer constant")
}

fn matrix_is_valid(module: &Module, Matrix { column, count }: Matrix) -> Result<(), String> {
    let holds_floats = module.type_as::<Vector>(column).is_some_and(|vector| module.type_is::<Float>(vector.element));
    rule(holds_floats, "a column must be a vector of floats")?;
    rule(matches!(count, 2..=4), "a matrix has 2, 3 or 4 columns")
}

fn vector_id_is_valid(module: &Module, VectorId { element, count }: VectorId) -> Result<(), String> {
    rule(is_number(module, element) || module.type_is::<Bool>(element), "a vector holds scalars")?;
    rule(module.constant_bits(count) != Some(0), "a vector can't be empty")?;
    rule(module.number_width(module.type_of(count)) == Some(32), "the length must have 32 bits")?;
    are_integer_constants(module, &[count])
}

fn cooperative_matrix_is_valid(module: &Module, matrix: CooperativeMatrix) -> Result<(), String> {
    let CooperativeMatrix { element, scope, rows, columns, usage } = matrix;
    cooperative_matrix_nv_is_valid(module, CooperativeMatrixNV { element, scope, rows, columns })?;
    let is_scope = module.constant_bits(scope).is_none() || scope_of(module, scope).is_some();
    rule(is_scope, "`scope` must be a `Scope`")?;
    are_integer_constants(module, &[usage])
}

fn cooperative_matrix_nv_is_valid(module: &Module, matrix: CooperativeMatrixNV) -> Result<(), String> {
    rule(is_number(module, matrix.element), "a cooperative matrix holds integers or floats")?;
    are_integer_constants(module, &[matrix.scope, matrix.rows, matrix.columns])
}

fn tensor_is_valid(module: &Module, tensor: Tensor) -> Result<(), String> {
    let Tensor { element, rank, shape } = tensor;
    rule(is_number(module, element) || module.type_is::<Bool>(element), "a tensor holds scalars")?;
    are_integer_constants(module, rank.as_slice())?;
    let known_rank = rank.and_then(|rank| module.constant_bits(rank));
    rule(known_rank != Some(0), "the rank must be above 0")?;
    let Some(shape) = shape else { return Ok(()) };
    let sizes = module.type_as::<super::Array>(module.type_of(shape)).filter(|_| is_fixed(module, shape));
    let fits = |sizes: super::Array| {
        module.type_is::<Integer>(sizes.element)
            && known_rank.zip(module.constant_bits(sizes.length)).is_none_or(|(rank, length)| rank == length)
    };
    rule(
        rank.is_some() && sizes.is_some_and(fits),
        "the shape must be a constant array of as many integers as the rank",
    )?;
    rule(tensor.sizes(module).all(|size| module.constant_bits(size) != Some(0)), "each size must be above 0")
}

fn tensor_layout_is_valid(module: &Module, layout: TensorLayout) -> Result<(), String> {
    const CLAMP_MODES: u64 = 5;
    are_integer_constants(module, &[layout.clamp_mode])?;
    let is_mode = module.constant_bits(layout.clamp_mode).is_none_or(|mode| mode < CLAMP_MODES);
    rule(is_mode, "`clamp_mode` must be a `TensorClampMode`")?;
    dimensions_are_few(module, layout.dimensions)
}

fn dimensions_are_few(module: &Module, count: Value) -> Result<(), String> {
    are_integer_constants(module, &[count])?;
    rule(matches!(module.constant_bits(count), None | Some(1..=5)), "it must have 1 to 5 dimensions")
}

fn tensor_view_is_valid(module: &Module, view: TensorView) -> Result<(), String> {
    rule(module.type_is::<Bool>(module.type_of(view.has_dimensions)), "`has_dimensions` must be a Boolean")?;
    dimensions_are_few(module, view.dimensions)?;
    are_integer_constants(module, &view.permutation)?;
    let is_whole = module.constant_bits(view.dimensions).is_none_or(|count| count == view.permutation.len() as u64);
    rule(is_whole, "the permutation must have an entry for each dimension")?;
    let mut is_taken = vec![false; view.permutation.len()];
    let mut places = view.permutation.iter().filter_map(|&place| module.constant_bits(place));
    let take = |place| is_taken.get_mut(place as usize).is_some_and(|taken| !std::mem::replace(taken, true));
    rule(places.all(take), "the permutation must name each dimension once")
}

fn graph_is_valid(module: &Module, graph: GraphType) -> Result<(), String> {
    let are_tensors = graph.types.iter().all(|&ty| module.type_is::<Tensor>(without_array(module, ty)));
    rule(are_tensors, "each input and output must be a tensor or an array of them")?;
    rule((graph.input_count as usize) < graph.types.len(), "a graph has at least one output")
}

fn cooperative_matrix_needs(module: &Module, matrix: CooperativeMatrix) -> Vec<Availability> {
    match module.type_as::<Float>(matrix.element).and_then(|float| float.encoding) {
        Some(FPEncoding::BFloat16KHR) => vec![Availability::any_of(&[Capability::BFloat16CooperativeMatrixKHR])],
        Some(FPEncoding::Float8E4M3EXT | FPEncoding::Float8E5M2EXT) => {
            vec![Availability::any_of(&[Capability::Float8CooperativeMatrixEXT])]
        }
        _ => Vec::new(),
    }
}
