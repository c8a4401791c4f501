//! Reads MLIR's graphs, whose inputs are the arguments of a block and whose outputs are the operands of a terminator.

use super::attributes::Dictionary;
use super::{Label, Outcome, Parser};
use crate::builtin::types::GraphType;
use crate::builtin::*;
use crate::ir::*;

const OUTPUTS: &str = "spirv.ARM.GraphOutputs";
const GENERIC_OUTPUTS: &str = "\"spirv.ARM.GraphOutputs\"";

impl<'t> Parser<'t> {
    /// `spirv.ARM.Graph @g(%x: A) -> (B, C) attributes {..} {..}`.
    pub(super) fn graph(&mut self) -> Outcome {
        self.take();
        let label = self.new_label('@')?;
        let mut inputs = Vec::new();
        self.expect("(")?;
        let labels = self.list(")", |from| {
            let label = from.argument_label()?;
            inputs.push(from.ty()?);
            from.refuse_graph_attributes()?;
            from.stated_location().map(|_| label)
        })?;
        self.expect("->")?;
        let outputs = match self.eat("(") {
            true => self.list(")", |from| from.ty().and_then(|ty| from.refuse_graph_attributes().map(|()| ty)))?,
            false => vec![self.ty()?],
        };
        let dictionary =
            if self.eat("attributes") { self.op_dict(Function::DESCRIPTOR)? } else { Dictionary::default() };
        self.expect("{")?;
        let graph = self.graph_body(labels, &inputs, &outputs)?;
        self.finish_graph(graph, &label, dictionary)
    }

    fn refuse_graph_attributes(&self) -> Outcome {
        let message = "a graph's inputs and outputs can have no attributes; run `--spirv-lower-abi-attrs` first";
        if self.peek() == "{" { Err(self.error_at(self.peek(), message)) } else { Ok(()) }
    }

    pub(super) fn mlir_graph(&mut self) -> Outcome {
        let op = &mut self.mlir_op()?;
        let label = self.symbol_property(op)?;
        let (inputs, outputs) = self.required(op, "function_type", |from| {
            let inputs = from.expect("(").and_then(|()| from.list(")", Self::ty))?;
            Ok((inputs, from.expect("->").and_then(|()| from.types_after_arrow())?))
        })?;
        self.expect_all(&["(", "{"])?;
        let labels = self.mlir_entry_arguments(&inputs)?;
        let graph = self.graph_body(labels, &inputs, &outputs)?;
        self.expect(")")?;
        let mut dictionary = self.op_dict(Function::DESCRIPTOR)?;
        self.keep_properties(op, &["entry_point"], &mut dictionary.attributes)?;
        self.finish_with_types::<0>(op)?;
        self.finish_graph(graph, &label, dictionary)
    }

    fn finish_graph(&mut self, graph: Graph, label: &Label<'t>, dictionary: Dictionary) -> Outcome {
        let location = self.location()?;
        self.module.set_location(graph.op, location);
        self.define_global(label, graph.result(&self.module), dictionary)
    }

    /// Reads up to and including the closing brace.
    fn graph_body(&mut self, labels: Vec<Label<'t>>, inputs: &[Type], outputs: &[Type]) -> Outcome<Graph> {
        let ty = self.module.intern(GraphType { input_count: inputs.len() as u32, types: [inputs, outputs].concat() });
        let body = self.module.body();
        let graph = Graph::build(&mut self.module.at_end(body), ty);
        let block = self.module.add_block(graph.op, &[]);
        for ((index, label), &ty) in (0u32..).zip(labels).zip(inputs) {
            let index = self.module.constant(index);
            let input = GraphInput::build(&mut self.module.at_end(block), ty, index, &[]);
            self.define(&label, input.result(&self.module), Annotations::default())?;
        }
        while !matches!(self.peek(), OUTPUTS | GENERIC_OUTPUTS) {
            self.start_statement();
            let labels = self.result_labels('%')?;
            self.local_statement(block, labels)?;
        }
        let start = self.peek();
        let values = self.yielded_values()?;
        if values.len() != outputs.len() {
            return Err(self.error_at(start, format!("the graph has {} outputs", outputs.len())));
        }
        let location = self.location()?;
        for ((index, value), &ty) in (0u32..).zip(values).zip(outputs) {
            self.expect_type(value, ty);
            let index = self.module.constant(index);
            GraphSetOutput::build(self.module.at_end(block).locate(location), value, index, &[]);
        }
        GraphEnd::build(self.module.at_end(block).locate(location));
        self.expect("}").map(|()| graph)
    }

    /// `spirv.ARM.GraphEntryPoint @g, @input, @output`.
    pub(super) fn graph_entry_point(&mut self) -> Outcome {
        self.take();
        let name = self.peek_label()?;
        let graph = self.global_symbol()?;
        let mut interface = Vec::new();
        while self.eat(",") {
            interface.push(self.global_symbol()?);
        }
        let location = self.location()?;
        let body = self.module.body();
        GraphEntryPoint::build(self.module.at_end(body).locate(location), graph, &name, &interface);
        Ok(())
    }

    /// What follows the name of a `spirv.ARM.GraphConstant`. SPIR-V has one of each number, outside graphs.
    pub(super) fn graph_constant(&mut self) -> Outcome<Value> {
        let (id, ty) = if self.last().starts_with('"') {
            let op = &mut self.mlir_op_after_name()?;
            let id = self.required(op, "graph_constant_id", Self::typed_word)?;
            self.no_dict()?;
            self.finish_with_types(op).map(|[ty]| (id, ty))?
        } else {
            let id = self.expect_all(&["{", "graph_constant_id", "="]).and_then(|()| self.typed_word())?;
            (id, self.expect_all(&["}", ":"]).and_then(|()| self.ty())?)
        };
        if let Some(&known) = self.graph_constants.get(&id) {
            self.expect_type(known, ty);
            return Ok(known);
        }
        let value = self.declare(GraphConstant::DESCRIPTOR, ty, &[id.into()])?;
        self.graph_constants.insert(id, value);
        Ok(value)
    }
}
