//! From the structured tree to the IR's flat graph, with its merge and continue targets.

use super::ssa::{Destination, Graph, Jump, Key};
use super::{Assignment, Case, Code, ExitId, Helper, Kind, NodeId, Operand, Program, Statement};
use crate::dialect::{self, buffers::Buffer, buffers::BufferType};
use crate::layout::Grain;
use crate::register::Register;
use crate::{ParameterType, Signature};
use spirula_ops::{self as spirv, LoopControl, SelectionControl, StorageClass};
use spirula_runtime::ir::{Block, Builder, Module, Type, Value};

/// A block's branch. It is built last, since its jumps gain arguments until then.
enum Branch {
    Always(Jump),
    If { condition: Value, then: Jump, otherwise: Jump },
    Switch { selector: Value, default: Jump, cases: Vec<(u32, Jump)> },
}

struct OpenLoop {
    exit: ExitId,
    merge: Destination,
    next: Destination,
}

struct Flattener<'a> {
    code: &'a Code,
    helpers: &'a [spirv::Function],
    /// By parameter.
    buffers: &'a [Option<Value>],
    ir: Builder<'a>,
    graph: Graph,
    loops: Vec<OpenLoop>,
    branches: Vec<(Block, Branch)>,
}

impl Program {
    /// The kernel is the last function.
    pub fn flatten(&mut self, signature: &Signature) -> Module {
        let mut module = Module::new();
        let buffers: Vec<_> =
            (0..).zip(signature.parameters).map(|(index, it)| declare_buffer(&mut module, index, it.ty)).collect();
        let [x, y, z] = signature.workgroup_size;
        let body = module.body();
        dialect::Workgroup::build(&mut module.at_end(body), x, y, z);
        let mut helpers = Vec::new();
        for Helper { name, parameters, results, code } in &mut self.helpers {
            let mut types = |registers: &[Register]| registers.iter().map(|it| it.declare(&mut module)).collect();
            // The first member says whether the invocation goes on, so a helper ends it by returning zeros.
            let (parameters, members): (Vec<Type>, _) =
                (types(parameters), types(&[&[Register::Bool], &results[..]].concat()));
            let result = module.intern(spirv::types::Struct { members });
            helpers.push(code.flatten(module.define_function(name, &parameters, result), &helpers, &buffers));
        }
        let void = module.void_type();
        self.entry.flatten(module.define_function(signature.name, &[], void), &helpers, &buffers);
        module
    }
}

fn declare_buffer(module: &mut Module, parameter: u32, ty: ParameterType) -> Option<Value> {
    let (space, element) = match ty {
        ParameterType::Slice { element, .. } => (StorageClass::StorageBuffer, element),
        ParameterType::Workgroup { layout, .. } => (StorageClass::Workgroup, layout),
        _ => return None,
    };
    let ty = module.intern(BufferType { space });
    let bytes = element.size.try_into().unwrap_or(u32::MAX);
    let body = module.body();
    Some(Buffer::build(&mut module.at_end(body), ty, parameter, bytes, element.grain == Grain::Mixed).result(module))
}

impl Code {
    fn flatten(&mut self, ir: Builder, helpers: &[spirv::Function], buffers: &[Option<Value>]) -> spirv::Function {
        let statements = std::mem::take(&mut self.statements);
        let statements = self.structured(statements);
        let statements = self.isolated(statements);
        let statements = self.pruned(statements);
        let statements = self.unnested(statements, 0);
        let function = ir.function();
        let mut flattener = Flattener {
            code: self,
            helpers,
            buffers,
            ir,
            graph: Graph::default(),
            loops: Vec::new(),
            branches: Vec::new(),
        };
        flattener.start(Destination::entry(flattener.ir.block()));
        if flattener.sequence(&statements) {
            dialect::stop(&mut flattener.ir);
        }
        flattener.finish();
        function
    }
}

impl Flattener<'_> {
    fn finish(mut self) {
        let ir = &mut self.ir;
        let successor = |jump| self.graph.successor(jump);
        for (block, branch) in self.branches {
            ir.switch_to(block);
            match branch {
                Branch::Always(jump) => drop(spirv::Branch::build(ir, successor(jump))),
                Branch::If { condition, then, otherwise } => {
                    spirv::BranchConditional::build(ir, condition, successor(then), successor(otherwise), &[]);
                }
                Branch::Switch { selector, default, cases } => {
                    let cases: Vec<_> =
                        cases.into_iter().map(|(value, jump)| (value.into(), successor(jump))).collect();
                    spirv::Switch::build(ir, selector, successor(default), &cases);
                }
            }
        }
        let function = ir.function().op;
        ir.set_blocks(function, self.graph.order());
    }

    /// Says whether control reaches the end.
    fn sequence(&mut self, statements: &[Statement]) -> bool {
        statements.iter().all(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Statement) -> bool {
        match statement {
            Statement::Node(node) => {
                self.node(*node);
                return !matches!(self.code.nodes[node.0].kind, Kind::Finish);
            }
            Statement::Assign(edge) => {
                for &Assignment { variable, value } in &self.code.edges[edge.0] {
                    let value = self.value(value);
                    self.graph.set(Key::Variable(variable), value);
                }
            }
            Statement::If { condition, then, otherwise } => return self.selection(*condition, then, otherwise),
            Statement::Switch { selector, cases } => return self.switch(*selector, cases),
            Statement::Loop { exit, carried, body, .. } => return self.repeat(*exit, carried, body),
            Statement::Exit(exit) => self.leave(Some(*exit)),
            Statement::Return => drop(dialect::Stop::build(&mut self.ir)),
            Statement::Block { .. } => unreachable!("`structure` leaves no block"),
        }
        !matches!(statement, Statement::Exit(_) | Statement::Return)
    }

    fn selection(&mut self, condition: Operand, then: &[Statement], otherwise: &[Statement]) -> bool {
        let condition = self.value(condition);
        let header = self.ir.block();
        let mut merge = self.destination();
        spirv::SelectionMerge::build(&mut self.ir, merge.block, SelectionControl::None);
        let mut arms = [then, otherwise].map(|arm| (!arm.is_empty()).then(|| (self.destination(), arm)));
        let [then, otherwise] = arms
            .each_mut()
            .map(|arm| self.graph.jump(arm.as_mut().map_or(&mut merge, |(destination, _)| destination), Vec::new()));
        self.branches.push((header, Branch::If { condition, then, otherwise }));
        self.join(arms.into_iter().flatten(), merge)
    }

    /// The default has a block too, so that no edge of the switch passes a value.
    fn switch(&mut self, selector: Operand, cases: &[Case]) -> bool {
        let selector = self.value(selector);
        let merge = self.destination();
        spirv::SelectionMerge::build(&mut self.ir, merge.block, SelectionControl::None);
        let mut otherwise = self.destination();
        let default = self.graph.jump(&mut otherwise, Vec::new());
        let mut arms = vec![(otherwise, &[][..])];
        let mut jumps = Vec::new();
        for Case { values, body } in cases {
            let mut destination = self.destination();
            let jump = self.graph.jump(&mut destination, Vec::new());
            jumps.extend(values.iter().map(|&value| (value, jump)));
            arms.push((destination, body));
        }
        self.branches.push((self.ir.block(), Branch::Switch { selector, default, cases: jumps }));
        self.join(arms, merge)
    }

    /// Says whether control reaches `merge` through any of the `arms` of a branch, or past them.
    fn join<'s>(
        &mut self,
        arms: impl IntoIterator<Item = (Destination, &'s [Statement])>,
        mut merge: Destination,
    ) -> bool {
        for (destination, arm) in arms {
            self.start(destination);
            if self.sequence(arm) {
                self.go_to(&mut merge, Vec::new());
            }
        }
        self.start_merge(merge)
    }

    /// The header and the continue target hold no op, so that splitting a block never touches either.
    fn repeat(&mut self, exit: ExitId, carried: &[Assignment], body: &[Statement]) -> bool {
        let mut header = self.destination();
        let initial = carried.iter().map(|carried| self.value(carried.value)).collect();
        self.go_to(&mut header, initial);
        let mut way_back = self.graph.destination(header.block);
        self.start(header);
        let [mut first, merge, next] = [(); 3].map(|()| self.destination());
        for &Assignment { variable, .. } in carried {
            let ty = self.type_of(variable);
            let argument = self.ir.add_argument(way_back.block, ty);
            [Key::Result(variable), Key::Variable(variable)].into_iter().for_each(|key| self.graph.set(key, argument));
        }
        spirv::LoopMerge::build(&mut self.ir, merge.block, next.block, LoopControl::None);
        self.go_to(&mut first, Vec::new());
        self.start(first);

        self.loops.push(OpenLoop { exit, merge, next });
        if self.sequence(body) {
            self.leave(None);
        }
        let OpenLoop { merge, next, .. } = self.loops.pop().expect("the loop was pushed");
        self.start(next);
        let latest =
            carried.iter().map(|carried| self.get(Key::Variable(carried.variable), carried.variable)).collect();
        self.go_to(&mut way_back, latest);
        self.start_merge(merge)
    }

    /// Breaks out of the innermost loop if `exit` is its exit, and otherwise continues it.
    fn leave(&mut self, exit: Option<ExitId>) {
        let mut open = self.loops.pop().expect("`structure` leaves exits only in loops");
        self.go_to(if exit == Some(open.exit) { &mut open.merge } else { &mut open.next }, Vec::new());
        self.loops.push(open);
    }

    fn destination(&mut self) -> Destination {
        self.graph.destination(self.ir.create_block(&[]))
    }

    fn start(&mut self, destination: Destination) {
        self.graph.start(&mut self.ir, destination);
    }

    fn start_merge(&mut self, merge: Destination) -> bool {
        let is_reached = merge.is_reached();
        self.start(merge);
        if !is_reached {
            spirv::Unreachable::build(&mut self.ir);
        }
        is_reached
    }

    fn go_to(&mut self, destination: &mut Destination, arguments: Vec<Value>) {
        self.branches.push((self.ir.block(), Branch::Always(self.graph.jump(destination, arguments))));
    }

    fn type_of(&mut self, node: NodeId) -> Type {
        self.code.nodes[node.0].result.declare(&mut self.ir)
    }

    fn get(&mut self, key: Key, node: NodeId) -> Value {
        let ty = self.type_of(node);
        self.graph.get(&mut self.ir, key, ty)
    }

    fn value(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Node(node) => self.get(Key::Result(node), node),
            Operand::Constant(Register::Buffer, parameter) => {
                self.buffers[parameter as usize].expect("only slices and workgroup memory are accessed")
            }
            // Nothing reads it: it is the first value of a variable that has none yet.
            Operand::Constant(register @ Register::Opaque(_), _) => {
                let ty = register.declare(&mut self.ir);
                self.ir.constant_null(ty)
            }
            Operand::Constant(register, bits) => {
                let ty = register.declare(&mut self.ir);
                self.ir.constant_from_bits(ty, bits)
            }
        }
    }

    fn node(&mut self, id: NodeId) {
        let node = &self.code.nodes[id.0];
        let ty = self.type_of(id);
        let operands: Vec<Value> = node.operands.iter().map(|&operand| self.value(operand)).collect();
        let at = (node.at.line > 0).then(|| self.ir.intern_location(node.at.file, node.at.line, node.at.column));
        let ir = self.ir.locate(at);
        let result = match node.kind {
            Kind::Joined => Some(self.get(Key::Variable(id), id)),
            Kind::Instruction(index) => self.code.instructions[index].build(ir, ty, &operands),
            Kind::Pure(op) => Some(ir.compute(op, ty, &operands)),
            Kind::Parameter(index) => Some(ir.parameter(index)),
            Kind::Call(helper) => {
                let callee = self.helpers[helper].result(ir);
                let ty = self.helpers[helper].signature(ir).result;
                Some(spirv::FunctionCall::build(ir, ty, callee, &operands).result(ir))
            }
            Kind::Returned(index) => Some(spirv::CompositeExtract::build(ir, ty, operands[0], &[index]).result(ir)),
            Kind::Finish => {
                let ty = ir.function().signature(ir).result;
                let results = spirv::CompositeConstruct::build(ir, ty, &operands).result(ir);
                spirv::ReturnValue::build(ir, results);
                None
            }
        };
        self.ir.locate(None);
        result.into_iter().for_each(|result| self.graph.set(Key::Result(id), result));
    }
}
