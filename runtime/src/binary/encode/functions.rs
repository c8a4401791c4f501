//! Writes functions and graphs, with an `OpPhi` for each argument of a block.

use super::*;
use crate::builtin::types::FunctionType;

/// The order of functions, and the non-semantic instructions that must wait for one because they mention it.
pub(super) struct Schedule<'m> {
    module: &'m Module,
    steps: Vec<Step>,
    /// The index of the step that defines each function and each result that waits.
    step_of: HashMap<Value, usize>,
}

struct Step {
    function: Function,
    followers: Vec<Op>,
}

impl<'m> Schedule<'m> {
    pub fn new(module: &'m Module) -> Self {
        let mut steps: Vec<_> = module.functions().map(|function| Step { function, followers: Vec::new() }).collect();
        steps.sort_by_key(|step| !module.blocks(step.function.op).is_empty());
        let step_of = steps.iter().map(|step| step.function.result(module)).zip(0..).collect();
        Self { module, steps, step_of }
    }

    /// Takes `op` if it can't be written with the other declarations.
    pub fn postpones(&mut self, op: Op) -> bool {
        let module = self.module;
        let must_follow = module.kind(op) == ExtInst::KIND && module.carried_set(op).is_some_and(is_non_semantic);
        let steps = module
            .operand_values(op)
            .take_while(|_| must_follow)
            .filter_map(|value| self.step_of.get(&enclosing_function(module, value).unwrap_or(value)));
        let Some(&step) = steps.max() else { return false };
        self.steps[step].followers.push(op);
        self.step_of.extend(module.result(op).map(|result| (result, step)));
        true
    }
}

fn enclosing_function(module: &Module, value: Value) -> Option<Value> {
    let block = match module.definition(value) {
        Definition::Result(op) => module.block_of(op)?,
        Definition::Argument(block) => block,
        Definition::None => return None,
    };
    module.result(module.owner_of(block)?)
}

impl Encoder<'_> {
    pub(super) fn functions(&mut self, schedule: Schedule<'_>) {
        for Step { function, followers } in schedule.steps {
            self.function(function);
            for op in followers {
                self.locate(Section::Functions, self.module.location(op));
                self.op(Section::Functions, op);
            }
        }
    }

    fn function(&mut self, function: Function) {
        const SECTION: Section = Section::Functions;
        let module = self.module;
        let value = function.result(self.module);
        let Some(signature) = module.type_as::<FunctionType>(module.type_of(value)) else {
            return self.faults.push(module.fault(function.op, "`result` must be a `spirv.function`"));
        };
        self.locate(SECTION, module.location(function.op));
        let [ty, id] = self.define(value);
        let words = [self.id(signature.result), id, function.control(module).word(), ty];
        self.layout(SECTION, Function::DESCRIPTOR, &words);
        let blocks = module.blocks(function.op);
        let parameters: Vec<_> = match blocks.first() {
            Some(&entry) => module.arguments(entry).iter().map(|&parameter| self.define(parameter)).collect(),
            None => {
                (0..).zip(signature.parameters).map(|(index, ty)| self.declared_parameter(value, index, ty)).collect()
            }
        };
        parameters.iter().for_each(|words| self.layout(SECTION, layout::FunctionParameter::DESCRIPTOR, words));
        let incoming = self.incoming_edges(blocks);
        for &block in blocks {
            let label = self.annotated_id(block);
            self.layout(SECTION, layout::Label::DESCRIPTOR, &[label]);
            let edges = incoming.get(&block).map_or(&[][..], Vec::as_slice);
            self.block_body(SECTION, block, (block != blocks[0]).then_some(edges));
        }
        self.layout(SECTION, layout::FunctionEnd::DESCRIPTOR, &[]);
        self.location = None;
    }

    fn declared_parameter(&mut self, function: Value, index: u32, ty: Type) -> [u32; 2] {
        match self.parameters.get(&(function, index)) {
            Some(&holder) => self.define(holder),
            None => [self.id(ty), self.fresh_id()],
        }
    }

    pub(super) fn graph(&mut self, graph: Graph) {
        let &[block] = self.module.blocks(graph.op) else {
            return self.faults.push(self.module.fault(graph.op, "it must have one block"));
        };
        self.locate(Section::Graphs, self.module.location(graph.op));
        self.op(Section::Graphs, graph.op);
        self.block_body(Section::Graphs, block, None);
        self.location = None;
    }

    /// For each block with arguments, its predecessors and what they pass.
    fn incoming_edges(&mut self, blocks: &[Block]) -> HashMap<Block, Vec<Successor>> {
        let module = self.module;
        let mut incoming = HashMap::<_, Vec<Successor>>::new();
        for (from, terminator) in blocks.iter().filter_map(|&block| Some((block, module.terminator(block)?))) {
            for Successor { block, arguments } in module.successors(terminator) {
                if arguments.is_empty() && module.arguments(block).is_empty() {
                    continue;
                }
                let edges = incoming.entry(block).or_default();
                let twin = edges.last().filter(|edge| edge.block == from);
                if arguments.len() != module.arguments(block).len()
                    || twin.is_some_and(|twin| twin.arguments != arguments)
                {
                    self.faults
                        .push(module.fault(terminator, "it must pass one value for each argument of a successor"));
                } else if twin.is_none() {
                    edges.push(Successor { block: from, arguments });
                }
            }
        }
        incoming
    }

    fn phi(&mut self, argument: Value, index: usize, incoming: &[Successor]) {
        let mut words = self.define(argument).to_vec();
        words.extend(incoming.iter().flat_map(|edge| [self.id(edge.arguments[index]), self.id(edge.block)]));
        self.layout(Section::Functions, layout::Phi::DESCRIPTOR, &words);
    }

    /// An entry block has no `incoming`, and its arguments are not written here.
    fn block_body(&mut self, section: Section, block: Block, incoming: Option<&[Successor]>) {
        let module = self.module;
        let (arguments, incoming) = incoming.map_or((&[][..], &[][..]), |edges| (module.arguments(block), edges));
        let leading = module.ops_in(block).take_while(|&op| can_precede_phi(module, op));
        let marks = leading.filter_map(|op| module.op_as::<LatePhi>(op));
        let mut late: HashMap<Value, Option<usize>> = marks.map(|mark| (mark.argument(module), None)).collect();
        for (index, &argument) in arguments.iter().enumerate() {
            match late.get_mut(&argument) {
                Some(waiting) => *waiting = Some(index),
                None => self.phi(argument, index, incoming),
            }
        }
        self.location = None;
        for op in module.ops_in(block) {
            // Nothing may come between a merge and its branch, so the branch's line goes before both.
            let is_merge = matches!(module.kind(op), LoopMerge::KIND | SelectionMerge::KIND);
            self.locate(section, module.location(module.next_op(op).filter(|_| is_merge).unwrap_or(op)));
            match module.op_as::<LatePhi>(op).map(|mark| late.remove(&mark.argument(module))) {
                Some(Some(Some(index))) => self.phi(arguments[index], index, incoming),
                Some(_) => {}
                None => self.op(section, op),
            }
        }
    }
}
