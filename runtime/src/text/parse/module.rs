//! Reads the body of a module, and the start of each line in it.

use super::{Label, Outcome, Parser};
use crate::builtin::{SpecConstantComposite, SpecConstantCompositeReplicateEXT, Variable};
use crate::ir::*;

impl<'t> Parser<'t> {
    /// Reads from `{` to `}`.
    pub(super) fn module_body(&mut self) -> Outcome {
        self.expect("{")?;
        // MLIR's generic form labels a block that is empty.
        if self.is_at("^") && self.peek_at(1) == ":" {
            self.next += 2;
        }
        while !self.eat("}") {
            self.start_statement();
            self.global_statement()?;
            self.close_locals()?;
        }
        if let Some(alias) = self.forward_aliases.keys().min_by_key(|alias| alias.as_ptr()) {
            return Err(self.error_at(alias, format!("`{alias}` has no pointee; define it further down")));
        }
        let undefined = self.symbols.close();
        self.refuse_undefined(undefined)
    }

    fn global_statement(&mut self) -> Outcome {
        match self.peek() {
            "spirv.func" => return self.function(),
            "spirv.GlobalVariable" => return self.global_variable(),
            "spirv.SpecConstant" => return self.spec_constant(),
            "spirv.SpecConstantComposite" | "spirv.EXT.SpecConstantCompositeReplicate" => return self.spec_composite(),
            "spirv.ARM.Graph" => return self.graph(),
            "spirv.ARM.GraphEntryPoint" => return self.graph_entry_point(),
            name if name.starts_with('"') && self.is_at_properties() => match name.trim_matches('"') {
                "spirv.func" => return self.mlir_function(),
                "spirv.GlobalVariable" => return self.mlir_global_variable(),
                "spirv.SpecConstant" => return self.mlir_spec_constant(),
                "spirv.SpecConstantComposite" => return self.mlir_spec_composite(SpecConstantComposite::DESCRIPTOR),
                "spirv.EXT.SpecConstantCompositeReplicate" => {
                    return self.mlir_spec_composite(SpecConstantCompositeReplicateEXT::DESCRIPTOR);
                }
                "spirv.ARM.Graph" => return self.mlir_graph(),
                _ => {}
            },
            "" => return Err(self.expected("`}` at the end of the module")),
            alias if alias.starts_with('!') => return self.alias(),
            _ => {}
        }
        let labels = self.result_labels('@')?;
        if self.eat("spirv.Constant") {
            let label = self.only_label(labels)?;
            return self.global_constant(&label);
        }
        let op = self.op(self.module.body(), labels)?;
        if self.module.descriptor(op).regions.is_empty() && self.eat("body") {
            let entry = self.module.new_block();
            self.body(op, entry)?;
        }
        Ok(())
    }

    /// An op, or a line that only gives a local label to something global.
    pub(super) fn local_statement(&mut self, block: Block, labels: Vec<(Label<'t>, Annotations)>) -> Outcome {
        let read: fn(&mut Self) -> Outcome<Value> = match self.peek() {
            "spirv.Constant" => Self::constant,
            "spirv.mlir.addressof" | "spirv.mlir.referenceof" => Self::reference,
            "spirv.SpecConstantOperation" => Self::wrapped_operation,
            "spirv.EXT.ConstantCompositeReplicate" if self.peek_at(1) == "[" => Self::replicated_constant,
            "spirv.ARM.GraphConstant" => Self::graph_constant,
            "\"spirv.SpecConstantOperation\"" => Self::mlir_spec_operation,
            "\"spirv.Constant\"" if self.is_at_properties() => Self::mlir_constant,
            "\"spirv.mlir.addressof\"" | "\"spirv.mlir.referenceof\"" => Self::mlir_reference,
            "\"spirv.EXT.ConstantCompositeReplicate\"" if self.is_at_properties() => Self::mlir_replicated_constant,
            "\"spirv.ARM.GraphConstant\"" if self.is_at_properties() => Self::graph_constant,
            _ => return self.op(block, labels).map(|op| self.note_variable(op)),
        };
        self.take();
        let label = self.only_label(labels)?;
        let value = read(self)?;
        // What it names is shared, and so has no one place.
        self.stated_location()?;
        self.lend(&label, value)
    }

    /// Our generic form leaves a variable where it is, so that text can say what a faulty binary does.
    fn note_variable(&mut self, op: Op) {
        if self.module.kind(op) != Variable::KIND || self.op.is_generic && !self.op.is_mlir {
            return;
        }
        self.implied.variables.push(op);
        // MLIR writes a global `OpUndef` where it is used, and it may be an initializer.
        let body = self.module.body();
        let is_undef = |module: &Module, above| module.descriptor(above).name == "spirv.Undef";
        while let Some(undef) = self.module.previous_op(op).filter(|&above| is_undef(&self.module, above)) {
            self.module.at_end(body).move_here(undef);
        }
    }

    /// Reads up to and including the `=`, if the line has labels.
    pub(super) fn result_labels(&mut self, sigil: char) -> Outcome<Vec<(Label<'t>, Annotations)>> {
        if !self.peek().starts_with(['%', '@']) {
            return Ok(Vec::new());
        }
        let groups = self.list("=", |from| {
            let first = from.new_label(sigil)?;
            if !from.eat(":") {
                return Ok(vec![(first, from.dict()?)]);
            }
            let count = from.take_as("a number of results", |token| token.parse().ok().filter(|&count| count > 0))?;
            from.expand(count)?;
            let text = |index| if index == 0 { first.text.clone() } else { format!("{}#{index}", first.text) };
            Ok((0..count)
                .map(|index| {
                    (Label { text: text(index), token: first.token, is_grouped: true }, Annotations::default())
                })
                .collect())
        })?;
        Ok(groups.into_iter().flatten().collect())
    }

    pub(super) fn plain_labels(&self, labels: Vec<(Label<'t>, Annotations)>) -> Outcome<Vec<Label<'t>>> {
        let plain = |(label, own): (Label<'t>, Annotations)| match own == Annotations::default() {
            true => Ok(label),
            false => Err(self.error_at(label.token, "this label can have no names or decorations of its own")),
        };
        labels.into_iter().map(plain).collect()
    }

    fn only_label(&self, labels: Vec<(Label<'t>, Annotations)>) -> Outcome<Label<'t>> {
        let [label] =
            self.plain_labels(labels)?.try_into().map_err(|_| self.error("this needs one label before it"))?;
        Ok(label)
    }
}
