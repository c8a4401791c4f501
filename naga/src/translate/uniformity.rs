//! Makes WGSL's analysis see that the whole workgroup reaches each barrier.
//!
//! That analysis takes nothing for uniform that comes from memory which can be written. This repeats it, a little more
//! strictly, on a graph of what each value and each point of control depends on. Then it goes through the conditions
//! that decide who reaches a barrier. All invocations agree on those, or the module is wrong. So:
//!
//! - If one depends only on loads from workgroup memory, those become `workgroupUniformLoad`.
//! - If it is computed from an invocation's id, the module is refused.
//! - Any other is passed through a word of workgroup memory.

use std::collections::HashSet;

use naga::{AddressSpace, Arena, Barrier, BinaryOperator, Binding, Block, BuiltIn, Expression, Function};
use naga::{GlobalVariable, Handle, Literal, Module, Scalar, Span, Statement, StorageAccess, TypeInner};

use super::Expr;
use crate::statements::{emit, functions_mut, operands, rebuild, result_of};

type Id = usize;

#[derive(Default)]
struct Node {
    /// What a value is computed from.
    data: Vec<Id>,
    /// What else it depends on. For a point of control, the points before it.
    control: Vec<Id>,
    role: Role,
}

#[derive(Clone, Copy, Default)]
enum Role {
    #[default]
    Plain,
    /// WGSL can't tell whether it is uniform.
    Unknown,
    /// It tells invocations apart.
    Identity,
    /// A load from workgroup memory.
    Shared { function: usize, load: Expr, pointer: Expr },
    /// The control inside a branch, whose condition is its `data`. Branches are numbered in the order in which they end.
    Branch { number: usize, span: Span },
}

/// What is known at one point of a function.
#[derive(Clone)]
struct State {
    control: Id,
    /// The value of each local variable, unless control doesn't get here.
    variables: Option<Vec<Id>>,
}

/// What the callers of a function must know.
struct Summary {
    start: Id,
    parameters: Vec<Id>,
    /// Whether it depends on anything but its arguments.
    is_impure: bool,
}

#[derive(Default)]
struct Graph {
    nodes: Vec<Node>,
    summaries: Vec<Summary>,
    barriers: Vec<Id>,
    branches: usize,
}

struct Walk<'a> {
    graph: &'a mut Graph,
    module: &'a Module,
    function: &'a Function,
    parameters: Vec<Id>,
    values: Vec<Option<Id>>,
    /// The variables at each `break` from the innermost loop or switch.
    breaks: Vec<Vec<Id>>,
}

/// The error is the span of a branch that parts the invocations before a barrier.
pub(super) fn prove(module: &mut Module) -> Result<(), Span> {
    let mut graph = Graph::default();
    let functions = module.functions.iter().map(|(_, function)| function);
    for function in functions.chain(module.entry_points.iter().map(|entry| &entry.function)) {
        graph.add_function(module, function);
    }
    let nodes = &graph.nodes;
    let deciding = reached(nodes.len(), graph.barriers.clone(), |id| nodes[id].control.clone());
    // Those that decide will be uniform, so nothing spreads through them.
    let sources = |id: Id| if deciding[id] { Vec::new() } else { [&nodes[id].data[..], &nodes[id].control].concat() };
    let is_unknown = graph.spread(|role| matches!(role, Role::Unknown | Role::Identity), sources);
    let varies = graph.spread(|role| matches!(role, Role::Identity), |id| nodes[id].data.clone());

    let mut passed = HashSet::new();
    let mut provable = Vec::new();
    for (node, _) in nodes.iter().zip(&deciding).filter(|(_, decides)| **decides) {
        match (node.role, node.data.first()) {
            (Role::Branch { span, .. }, Some(&condition)) if varies[condition] => return Err(span),
            (Role::Branch { number, .. }, Some(&condition)) if is_unknown[condition] => _ = passed.insert(number),
            (_, condition) => provable.extend(condition),
        }
    }
    let needed = reached(nodes.len(), provable, sources);
    let loads: Vec<Role> =
        nodes.iter().zip(needed).filter(|(_, is_needed)| *is_needed).map(|(it, _)| it.role).collect();
    load_uniformly(module, &loads);
    pass_through_memory(module, &passed);
    Ok(())
}

/// Which of `count` nodes can be reached from those that are `pending`.
fn reached(count: usize, mut pending: Vec<Id>, next: impl Fn(Id) -> Vec<Id>) -> Vec<bool> {
    let mut is_reached = vec![false; count];
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_reached[id], true) {
            pending.extend(next(id));
        }
    }
    is_reached
}

impl Graph {
    fn add(&mut self, role: Role, data: Vec<Id>, control: Vec<Id>) -> Id {
        self.nodes.push(Node { data, control, role });
        self.nodes.len() - 1
    }

    /// The nodes that depend on one whose role `is_source`.
    fn spread(&self, is_source: impl Fn(Role) -> bool, sources: impl Fn(Id) -> Vec<Id>) -> Vec<bool> {
        let all = 0..self.nodes.len();
        let mut users = vec![Vec::new(); all.len()];
        all.clone().for_each(|id| sources(id).into_iter().for_each(|source| users[source].push(id)));
        reached(users.len(), all.filter(|&id| is_source(self.nodes[id].role)).collect(), |id| users[id].clone())
    }

    fn add_function(&mut self, module: &Module, function: &Function) {
        let start = self.add(Role::Plain, Vec::new(), Vec::new());
        let role = |binding: &Option<Binding>| match binding {
            Some(Binding::BuiltIn(BuiltIn::WorkGroupId | BuiltIn::NumWorkGroups)) | None => Role::Plain,
            Some(Binding::BuiltIn(BuiltIn::SubgroupSize | BuiltIn::NumSubgroups)) => Role::Plain,
            Some(_) => Role::Identity,
        };
        let parameters =
            function.arguments.iter().map(|it| self.add(role(&it.binding), Vec::new(), Vec::new())).collect();
        let initial = self.add(Role::Plain, Vec::new(), Vec::new());
        let values = vec![None; function.expressions.len()];
        let mut walk = Walk { graph: self, module, function, parameters, values, breaks: Vec::new() };
        walk.block(
            &function.body,
            &mut State { control: start, variables: Some(vec![initial; function.local_variables.len()]) },
        );
        let parameters = walk.parameters;
        let is_impure = self.nodes[start..].iter().any(|node| !matches!(node.role, Role::Plain | Role::Branch { .. }));
        self.summaries.push(Summary { start, parameters, is_impure });
    }
}

impl Walk<'_> {
    /// A constant has no node.
    fn values(&self, expressions: impl IntoIterator<Item = Expr>) -> Vec<Id> {
        let node = |expr: Expr| match self.function.expressions[expr] {
            Expression::FunctionArgument(index) => Some(self.parameters[index as usize]),
            _ => self.values[expr.index()],
        };
        expressions.into_iter().filter_map(node).collect()
    }

    /// The variable or the argument that a pointer leads into.
    fn root(&self, pointer: Expr) -> &Expression {
        match self.function.expressions[pointer] {
            Expression::Access { base, .. } | Expression::AccessIndex { base, .. } => self.root(base),
            ref root => root,
        }
    }

    fn local(&self, pointer: Expr) -> Option<usize> {
        if let Expression::LocalVariable(variable) = self.root(pointer) { Some(variable.index()) } else { None }
    }

    /// Says whether control can leave `block` elsewhere than at its end.
    fn block(&mut self, block: &Block, state: &mut State) -> bool {
        block.span_iter().filter(|&(statement, &span)| self.statement(statement, span, state)).count() > 0
    }

    fn statement(&mut self, statement: &Statement, span: Span, state: &mut State) -> bool {
        match *statement {
            Statement::If { condition, ref accept, ref reject } => {
                let (ends, escapes) = self.branch(condition, span, &[accept, reject], state);
                if escapes {
                    state.control = self.graph.add(Role::Plain, Vec::new(), ends.iter().map(|it| it.control).collect());
                }
                state.variables = self.join(ends.into_iter().filter_map(|end| end.variables).collect());
                return escapes;
            }
            // Before a barrier, nothing returns from a switch or a loop.
            Statement::Switch { selector, ref cases } => {
                let outer = std::mem::take(&mut self.breaks);
                let (ends, _) = self.branch(selector, span, &Vec::from_iter(cases.iter().map(|it| &it.body)), state);
                let breaks = std::mem::replace(&mut self.breaks, outer);
                state.variables = self.join(ends.into_iter().filter_map(|end| end.variables).chain(breaks).collect());
            }
            Statement::Loop { ref body, .. } => self.repeat(body, state),
            Statement::Break | Statement::Return { .. } => {
                let variables = state.variables.take();
                self.breaks.extend(variables.filter(|_| matches!(statement, Statement::Break)));
                return true;
            }
            Statement::ControlBarrier(_) => self.graph.barriers.push(state.control),
            Statement::Store { pointer, value } => {
                if let Some((local, variables)) = self.local(pointer).zip(state.variables.as_mut()) {
                    let mut data = self.values([pointer, value]);
                    let is_whole = matches!(self.function.expressions[pointer], Expression::LocalVariable(_));
                    data.extend((!is_whole).then_some(variables[local]));
                    variables[local] = self.graph.add(Role::Plain, data, vec![state.control]);
                }
            }
            Statement::Call { function, ref arguments, result } => self.call(function, arguments, result, state),
            Statement::Emit(ref range) => range.clone().for_each(|expr| self.evaluate(expr, state)),
            _ => {
                if let Some(result) = result_of(statement) {
                    self.values[result.index()] = Some(self.graph.add(Role::Unknown, Vec::new(), Vec::new()));
                }
            }
        }
        false
    }

    /// Gives the state at the end of each arm, and whether any can be left elsewhere.
    fn branch(&mut self, condition: Expr, span: Span, arms: &[&Block], state: &State) -> (Vec<State>, bool) {
        let control = self.graph.add(Role::Plain, self.values([condition]), vec![state.control]);
        let mut ends = vec![State { control, variables: state.variables.clone() }; arms.len()];
        let escapes = arms.iter().zip(&mut ends).map(|(arm, end)| self.block(arm, end)).filter(|&it| it).count() > 0;
        self.graph.nodes[control].role = Role::Branch { number: self.graph.branches, span };
        self.graph.branches += 1;
        (ends, escapes)
    }

    fn repeat(&mut self, body: &Block, state: &mut State) {
        let control = self.graph.add(Role::Plain, Vec::new(), vec![state.control]);
        let carry = |first: &Id| self.graph.add(Role::Plain, vec![*first], Vec::new());
        let carried: Option<Vec<Id>> = state.variables.as_ref().map(|first| first.iter().map(carry).collect());
        let mut end = State { control, variables: carried.clone() };
        let outer = std::mem::take(&mut self.breaks);
        self.block(body, &mut end);
        self.graph.nodes[control].control.push(end.control);
        for (&variable, &next) in carried.iter().flatten().zip(end.variables.iter().flatten()) {
            self.graph.nodes[variable].data.push(next);
        }
        let breaks = std::mem::replace(&mut self.breaks, outer);
        state.variables = self.join(breaks);
    }

    /// The variables where several `ways` meet.
    fn join(&mut self, mut ways: Vec<Vec<Id>>) -> Option<Vec<Id>> {
        let mut joined = ways.pop()?;
        for (local, value) in joined.iter_mut().enumerate() {
            if ways.iter().any(|way| way[local] != *value) {
                *value = self.graph.add(
                    Role::Plain,
                    ways.iter().map(|way| way[local]).chain([*value]).collect(),
                    Vec::new(),
                );
            }
        }
        Some(joined)
    }

    fn call(&mut self, callee: Handle<Function>, arguments: &[Expr], result: Option<Expr>, state: &mut State) {
        let Summary { start, ref parameters, is_impure } = self.graph.summaries[callee.index()];
        for (parameter, &argument) in parameters.clone().into_iter().zip(arguments) {
            let given = self.values([argument]);
            self.graph.nodes[parameter].data.extend(given);
        }
        self.graph.nodes[start].control.push(state.control);
        let locals: Vec<usize> = arguments.iter().filter_map(|&argument| self.local(argument)).collect();
        let mut taken = self.values(arguments.iter().copied());
        taken.extend(
            state.variables.iter().flat_map(|all| locals.iter().map(|&local| all[local])).chain([state.control]),
        );
        let given = self.graph.add(if is_impure { Role::Unknown } else { Role::Plain }, Vec::new(), taken);
        state.variables.iter_mut().for_each(|all| locals.iter().for_each(|&local| all[local] = given));
        result.into_iter().for_each(|result| self.values[result.index()] = Some(given));
    }

    fn evaluate(&mut self, expr: Expr, state: &State) {
        let expression = &self.function.expressions[expr];
        let mut data = self.values(operands(expression));
        let role = match *expression {
            Expression::Load { pointer } => {
                data = self.values([pointer]);
                data.extend(self.local(pointer).zip(state.variables.as_ref()).map(|(local, all)| all[local]));
                self.role_of_load(expr, pointer)
            }
            Expression::ArrayLength(pointer) => {
                data = self.values([pointer]);
                Role::Plain
            }
            _ if operands(expression).is_empty() => Role::Unknown,
            _ => Role::Plain,
        };
        self.values[expr.index()] = Some(self.graph.add(role, data, vec![state.control]));
    }

    fn role_of_load(&self, load: Expr, pointer: Expr) -> Role {
        let &Expression::GlobalVariable(global) = self.root(pointer) else {
            return if self.local(pointer).is_some() { Role::Plain } else { Role::Unknown };
        };
        match self.module.global_variables[global].space {
            AddressSpace::WorkGroup => Role::Shared { function: self.graph.summaries.len(), load, pointer },
            space if space.access().contains(StorageAccess::STORE) => Role::Unknown,
            _ => Role::Plain,
        }
    }
}

/// Turns each of the `roles` that is a load from workgroup memory into a `workgroupUniformLoad`.
fn load_uniformly(module: &mut Module, roles: &[Role]) {
    let mut types = Vec::new();
    // The types come first, since finding them borrows the whole module.
    let functions = module.functions.iter().map(|(_, it)| it).chain(module.entry_points.iter().map(|it| &it.function));
    for (index, function) in functions.enumerate() {
        let context = naga::proc::ResolveContext::with_locals(module, &function.local_variables, &function.arguments);
        let mut typifier = naga::front::Typifier::new();
        for role in roles {
            if let Role::Shared { function: owner, load, pointer } = *role
                && owner == index
                && typifier.grow(load, &function.expressions, &context).is_ok()
            {
                types.push((index, load, pointer, typifier[load].clone()));
            }
        }
    }
    let mut loads = std::collections::HashMap::new();
    for (function, load, pointer, resolution) in types {
        let ty = resolution.handle().unwrap_or_else(|| intern(module, resolution.inner_with(&module.types).clone()));
        loads.insert((function, load), (pointer, ty));
    }
    for (index, function) in functions_mut(module).enumerate().filter(|_| !loads.is_empty()) {
        rebuild(&mut function.body, &mut |block, statement, span| {
            let found = result_of(&statement).and_then(|result| Some((result, loads.get(&(index, result))?)));
            let Some((result, &(pointer, ty))) = found else { return block.push(statement, span) };
            // It starts with such a barrier itself.
            if let Some(Statement::ControlBarrier(memories)) = block.last_mut() {
                memories.remove(Barrier::WORK_GROUP);
            }
            function.expressions[result] = Expression::WorkGroupUniformLoadResult { ty };
            block.push(Statement::WorkGroupUniformLoad { pointer, result }, span);
        });
    }
}

fn intern(module: &mut Module, inner: TypeInner) -> Handle<naga::Type> {
    module.types.insert(naga::Type { name: None, inner }, Span::UNDEFINED)
}

/// All store the condition of each of these `branches`, and branch on what they load again.
fn pass_through_memory(module: &mut Module, branches: &HashSet<usize>) {
    if branches.is_empty() {
        return;
    }
    let word = intern(module, TypeInner::Scalar(Scalar::U32));
    let variable = GlobalVariable {
        name: Some("agreed".into()),
        space: AddressSpace::WorkGroup,
        binding: None,
        ty: intern(module, TypeInner::Atomic(Scalar::U32)),
        init: None,
        memory_decorations: naga::MemoryDecorations::empty(),
    };
    let variable = module.global_variables.append(variable, Span::UNDEFINED);
    let mut numbers = 0..;
    for function in functions_mut(module) {
        let all = &mut function.expressions;
        rebuild(&mut function.body, &mut |block, mut statement, span| {
            let agreed = |all: &mut Arena<Expression>, block: &mut Block, value| {
                let pointer = all.append(Expression::GlobalVariable(variable), span);
                let result = all.append(Expression::WorkGroupUniformLoadResult { ty: word }, span);
                block.push(Statement::Store { pointer, value }, span);
                block.push(Statement::WorkGroupUniformLoad { pointer, result }, span);
                result
            };
            let is_branch = matches!(statement, Statement::If { .. } | Statement::Switch { .. });
            if is_branch && numbers.next().is_some_and(|number| branches.contains(&number)) {
                match &mut statement {
                    Statement::Switch { selector, .. } => *selector = agreed(all, block, *selector),
                    Statement::If { condition, .. } => {
                        let number = all.append(Expression::As { expr: *condition, target: Scalar::U32 }, span);
                        block.push(emit(number), span);
                        let left = agreed(all, block, number);
                        let right = all.append(Expression::Literal(Literal::U32(0)), span);
                        *condition = all.append(Expression::Binary { op: BinaryOperator::NotEqual, left, right }, span);
                        block.push(emit(*condition), span);
                    }
                    _ => {}
                }
            }
            block.push(statement, span);
        });
    }
}
