//! Reads functions and graphs: their blocks, and each `OpPhi` as an argument of its block.

use super::*;
use crate::builtin::types::FunctionType;

/// The function or graph that is being read.
pub(super) struct OpenFunction {
    op: Op,
    entry: Block,
    current: Option<Block>,
    /// The id of each parameter.
    parameters: Vec<u32>,
    /// What each predecessor passes to each argument.
    phis: HashMap<(Value, Block), Value>,
    has_phis: bool,
    /// Whether the current block has had an op that no `OpPhi` can follow.
    pub is_past_phis: bool,
}

impl OpenFunction {
    pub fn block(&self) -> Option<Block> {
        self.current
    }
}

/// Whether an instruction that only the binary has can stand in a function.
pub(super) fn is_part_of_function(kind: OpKind) -> bool {
    use layout::*;
    matches!(
        kind,
        Label::KIND
            | Phi::KIND
            | Line::KIND
            | NoLine::KIND
            | FunctionParameter::KIND
            | FunctionEnd::KIND
            | CompositeConstructContinuedINTEL::KIND
    )
}

impl Decoder<'_> {
    pub(super) fn start_function(&mut self, words: &[u32]) -> Outcome {
        let mut from = self.reader(words);
        let result = from.ty()?;
        let id = from.word()?;
        let _ = from.read::<FunctionControl>()?;
        let ty = from.ty()?;
        let operands = from.finish()?;
        if !self.module.type_is::<FunctionType>(ty) || self.module.type_operands(ty)[0] != result.into() {
            return Err("its type must be a function type with its result type".to_owned());
        }
        self.open(ReadOp { descriptor: Function::DESCRIPTOR, result: Some(Typed { ty, id }), operands }).map(drop)
    }

    /// A graph's one block has no label.
    pub(super) fn start_graph(&mut self, words: &[u32]) -> Outcome {
        let graph = self.read_op(Graph::DESCRIPTOR, words, 0)?;
        let open = self.open(graph)?;
        let op = open.op;
        let entry = *open.current.insert(open.entry);
        self.module.append_block(op, entry);
        self.location = None;
        Ok(())
    }

    fn open(&mut self, owner: ReadOp) -> Outcome<&mut OpenFunction> {
        if self.function.is_some() {
            return Err("the function before it has no end".to_owned());
        }
        let op = self.insert(self.module.body(), owner)?;
        let entry = self.module.new_block();
        let (current, parameters, phis, has_phis, is_past_phis) = Default::default();
        Ok(self.function.insert(OpenFunction { op, entry, current, parameters, phis, has_phis, is_past_phis }))
    }

    #[inline]
    pub(super) fn local_op(&mut self, descriptor: &'static OpDescriptor, words: &[u32], skipped: usize) -> Outcome {
        // Debug information about parameters may stand before the first label.
        let block =
            self.function.as_ref().and_then(|open| open.current.or(is_carried(descriptor.kind).then_some(open.entry)));
        let block = block.ok_or("it must be in a block")?;
        let op = self.read_op(descriptor, words, skipped)?;
        let op = self.insert(block, op)?;
        if self.module.owner_of(block).is_none() && !self.module.carried_set(op).is_some_and(is_debug_info) {
            return Err("it must be in a block".to_owned());
        }
        if let Some(open) = self.function.as_mut().filter(|open| !open.is_past_phis) {
            open.is_past_phis = !can_precede_phi(&self.module, op);
        }
        if descriptor.kind == GraphEnd::KIND
            && self.module.owner_of(block).is_some_and(|owner| self.module.kind(owner) == Graph::KIND)
        {
            (self.function, self.location) = (None, None);
        }
        Ok(())
    }

    /// Takes the open function out of `self`, for the caller to put back.
    fn take_function(&mut self) -> Outcome<OpenFunction> {
        let open = self.function.take().filter(|open| self.module.kind(open.op) == Function::KIND);
        open.ok_or_else(|| "it must be in a function".to_owned())
    }

    fn argument(&mut self, block: Block, ty: u32, id: u32) -> Outcome<Value> {
        let fresh = self.module.add_argument(block, self.ids.ty(ty)?);
        Ok(if let Entity::Value(reserved) = self.define(id, Entity::Value(fresh))? { reserved } else { fresh })
    }

    pub(super) fn parameter(&mut self, ty: u32, id: u32) -> Outcome {
        let open = self.function.as_mut().filter(|open| open.current.is_none()).ok_or("it must follow a function")?;
        open.parameters.push(id);
        let entry = open.entry;
        self.argument(entry, ty, id).map(drop)
    }

    pub(super) fn label(&mut self, id: u32) -> Outcome {
        let mut open = self.take_function()?;
        let block = if open.current.is_none() {
            self.advance(Section::Functions)?;
            if self.ids.slot(id)?.is_awaited {
                return Err("an entry block can't be used before it starts".to_owned());
            }
            open.entry
        } else {
            self.ids.block(&mut self.module, id)?
        };
        self.define(id, Entity::Block(block))?;
        self.module.append_block(open.op, block);
        (open.current, open.is_past_phis) = (Some(block), false);
        (self.function, self.location) = (Some(open), None);
        Ok(())
    }

    pub(super) fn phi(&mut self, ty: u32, id: u32, sources: &[u32]) -> Outcome {
        let mut open = self.take_function()?;
        let block = open.current.filter(|&block| block != open.entry).ok_or("it can't be in an entry block")?;
        if open.is_past_phis {
            return Err("it must be at the start of its block".to_owned());
        }
        let argument = self.argument(block, ty, id)?;
        if self.module.last_op(block).is_some() {
            LatePhi::build(self.module.at_end(block).locate(self.location), argument);
        }
        for &[value, parent] in sources.as_chunks().0 {
            let value = self.ids.value(&mut self.module, value)?;
            let from = self.ids.block(&mut self.module, parent)?;
            if open.phis.insert((argument, from), value).is_some() {
                return Err(format!("it names the predecessor %{parent} twice"));
            }
        }
        open.has_phis = true;
        self.function = Some(open);
        Ok(())
    }

    pub(super) fn end_function(&mut self) -> Outcome {
        let open = self.take_function()?;
        self.location = None;
        match open.current {
            None if self.module.last_op(open.entry).is_some() => Err("its debug information is in no block".to_owned()),
            None => self.end_declaration(&open),
            Some(_) if open.has_phis => self.pass_along_edges(&open),
            Some(_) => Ok(()),
        }
    }

    /// A function with no body has no block for its parameters, so one that is named or decorated gets an op.
    fn end_declaration(&mut self, open: &OpenFunction) -> Outcome {
        self.advance(Section::FunctionDeclarations).map_err(|why| format!("the function has no body, so {why}"))?;
        let module = &mut self.module;
        let function = Function { op: open.op };
        let types: Vec<_> = module.arguments(open.entry).iter().map(|&parameter| module.type_of(parameter)).collect();
        if types != function.signature(module).parameters {
            return Err("the parameters must be those of the function's type".to_owned());
        }
        let function = function.result(module);
        for ((index, ty), &id) in (0..).zip(types).zip(&open.parameters) {
            if self.ids.slot(id)?.is_annotated() {
                let holder = DeclaredParameter::build(&mut module.at_end(module.body()), ty, function, index);
                self.ids.redefine(id, holder.result(module));
            }
        }
        Ok(())
    }

    /// Moves the values of each `OpPhi` to the edges that lead to it.
    fn pass_along_edges(&mut self, open: &OpenFunction) -> Outcome {
        let mut operands = Vec::new();
        let mut sources_used = 0;
        let mut last_predecessor = HashMap::new();
        for from in self.module.blocks(open.op).to_vec() {
            let Some(terminator) = self.module.terminator(from) else { continue };
            operands.clear();
            let length = self.module.operands(terminator).len();
            for at in 0..length {
                let operand = self.module.operands(terminator)[at];
                operands.push(operand);
                let Operand::Edge(to) = operand else { continue };
                let count = if to == open.entry { 0 } else { self.module.arguments(to).len() };
                if count > 0 && last_predecessor.insert(to, from) == Some(from) {
                    self.spend_copies(count)?;
                } else {
                    sources_used += count;
                }
                for &argument in &self.module.arguments(to)[..count] {
                    let value = open.phis.get(&(argument, from)).ok_or("an `OpPhi` lacks a value for a predecessor")?;
                    operands.push(Operand::Passed(*value));
                }
            }
            if operands.len() > length {
                self.module.set_operands(terminator, &operands);
            }
        }
        if sources_used == open.phis.len() {
            Ok(())
        } else {
            Err("an `OpPhi` names a block that is no predecessor".to_owned())
        }
    }
}
