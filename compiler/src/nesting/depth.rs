//! How deep a module nests once Mesa has rearranged it.
//!
//! A function's body, an arm and a loop's body are each a sequence of constructs. Each construct is a level, and so is
//! each case of a switch. In two more ways, a construct takes the rest of its sequence one level deeper:
//!
//! - Outside all loops and switches, if it holds a return.
//! - Inside one, where a return is a break, if it has an arm that ends in the same jump as the sequence does. The end
//!   of a case is a break, and that of a loop's body is a continue.

use crate::passes::flow::Flow;
use hashbrown::HashMap;
use spirula_ops as spirv;
use spirula_runtime::SourceLocation;
use spirula_runtime::ir::{Block, Module, Op};

/// Constructs in one sequence that nothing leaves but returns, each of which nests the rest.
pub struct Row {
    /// The block whose terminator leads into the first.
    pub before: Block,
    /// The merge block of the last.
    pub after: Block,
}

pub struct Depths {
    /// The first place that is deeper than the limit.
    pub excess: Option<SourceLocation>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, PartialEq)]
enum Jump {
    Break,
    Continue,
}

/// The ways out of a construct, other than its merge block.
#[derive(Clone, Copy, Default)]
struct Escapes {
    returns: bool,
    jumps: bool,
}

/// Where a sequence stands.
#[derive(Clone, Copy, Default)]
struct Context {
    depth: usize,
    is_in_loop: bool,
    /// The jump that follows at once if control runs off its end.
    ending: Option<Jump>,
}

struct Walk<'a> {
    module: &'a Module,
    flow: &'a Flow,
    limit: usize,
    /// For each block, the header of the innermost loop around it.
    loops: Vec<Option<usize>>,
    /// For each block, with the construct that it starts.
    escapes: Vec<Escapes>,
    /// The depth of each function that was walked.
    heights: HashMap<Op, usize>,
    deepest: usize,
    /// The latest op with a place in the source.
    located: Option<Op>,
    found: Depths,
}

impl Depths {
    pub fn of(module: &Module, limit: usize) -> Self {
        let flow = Flow::new(module);
        let mut walk = Walk::new(module, &flow, limit);
        // A callee may stand after its caller.
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) && walk.found.excess.is_none() {
            walk.found.rows.clear();
            for body in &flow.functions {
                walk.deepest = 0;
                walk.sequence(body.places.start, Context::default());
                let height = walk.deepest.min(limit + 1);
                has_grown |= walk.heights.insert(body.function, height) != Some(height) && flow.functions.len() > 1;
            }
        }
        walk.found
    }
}

impl<'a> Walk<'a> {
    fn new(module: &'a Module, flow: &'a Flow, limit: usize) -> Self {
        let mut walk = Self {
            module,
            flow,
            limit,
            loops: vec![None; flow.len()],
            escapes: vec![Escapes::default(); flow.len()],
            heights: HashMap::new(),
            deepest: 0,
            located: None,
            found: Depths { excess: None, rows: Vec::new() },
        };
        for (place, node) in flow.reached() {
            walk.loops[place] = node.construct.and_then(|it| flow[it].next.map(|_| it).or(walk.loops[it]));
        }
        for (place, node) in flow.reached().rev() {
            let Escapes { returns, jumps } = walk.escapes[place];
            let own = Escapes {
                returns: returns || node.successors.is_empty(),
                jumps: node.next.is_none() && (jumps || walk.jump_from(place).is_some()),
            };
            walk.escapes[place] = own;
            if let Some(outer) = node.construct {
                walk.escapes[outer].returns |= own.returns;
                walk.escapes[outer].jumps |= own.jumps;
            }
        }
        walk
    }

    /// The break or continue that ends `place`.
    fn jump_from(&self, place: usize) -> Option<Jump> {
        let around = &self.flow[self.loops[place]?];
        let leads_to = |target: Option<usize>| target.is_some_and(|it| self.flow[place].successors.contains(&it));
        if leads_to(around.next) { Some(Jump::Continue) } else { leads_to(around.merge).then_some(Jump::Break) }
    }

    /// The blocks of the sequence that begins at `start`, without those inside its constructs.
    fn steps(&self, start: usize) -> impl Iterator<Item = usize> + use<'a> {
        let flow = self.flow;
        let end = flow[start].construct.and_then(|header| flow[header].next.or(flow[header].merge));
        std::iter::successors(Some(start), move |&place| {
            let onward = flow[place].merge.or(flow[place].successors.first().copied())?;
            (onward > place && end.is_none_or(|end| onward < end) && flow[onward].is_reached).then_some(onward)
        })
    }

    /// The jump that ends the sequence at `start`, where a return is a break.
    fn last_jump(&self, start: usize) -> Option<Jump> {
        let last = self.steps(start).last()?;
        if self.flow[last].successors.is_empty() { Some(Jump::Break) } else { self.jump_from(last) }
    }

    /// The first block of each sequence in the construct at `header`.
    fn arms(&self, header: usize) -> Vec<usize> {
        let mut arms = self.flow[header].successors.clone();
        arms.retain(|arm| self.flow.construct(header).contains(arm));
        arms.dedup();
        arms
    }

    fn is_switch(&self, header: usize) -> bool {
        self.flow.terminator(self.module, header).is_some_and(|op| self.module.kind(op) == spirv::Switch::KIND)
    }

    fn nests_the_rest(&self, header: usize, context: Context, ending: Option<Jump>) -> bool {
        if !context.is_in_loop {
            self.escapes[header].returns
        } else if self.flow[header].next.is_some() || self.is_switch(header) {
            self.escapes[header].returns && ending == Some(Jump::Break)
        } else {
            ending.is_some() && self.arms(header).into_iter().any(|arm| self.last_jump(arm) == ending)
        }
    }

    fn sequence(&mut self, start: usize, mut context: Context) {
        let flow = self.flow;
        let steps: Vec<usize> = self.steps(start).collect();
        let ending = self.last_jump(start).or(context.ending);
        let last_header = steps.iter().copied().rfind(|&place| flow[place].merge.is_some());
        let mut row = Vec::new();
        for place in steps {
            self.block(place, context.depth);
            if flow[place].merge.is_none() {
                continue;
            }
            self.construct(place, Context { ending: ending.filter(|_| Some(place) == last_header), ..context });
            let nests = self.nests_the_rest(place, context, ending);
            context.depth += usize::from(nests);
            if self.escapes[place].jumps {
                self.note_row(&std::mem::take(&mut row));
            } else if nests && flow[place].merge.is_some_and(|merge| flow[merge].is_reached) {
                row.push(place);
            }
        }
        self.note_row(&row);
    }

    fn construct(&mut self, header: usize, around: Context) {
        let is_switch = self.is_switch(header);
        let mut inside = Context { depth: around.depth + 1, ..around };
        if is_switch || self.flow[header].next.is_some() {
            inside.is_in_loop = true;
            inside.ending = Some(if is_switch { Jump::Break } else { Jump::Continue });
        }
        for arm in self.arms(header) {
            inside.depth += usize::from(is_switch);
            self.sequence(arm, inside);
        }
    }

    /// A loop around a row is a level itself, and nests the rest once.
    fn note_row(&mut self, headers: &[usize]) {
        let &[first, _, .., last] = headers else { return };
        let flow = self.flow;
        let before = if flow[first].next.is_some() { flow[first].incoming[0].from } else { first };
        let after = flow.construct(last).end;
        if before == first || flow[before].merge.is_none() {
            self.found.rows.push(Row { before: flow[before].block, after: flow[after].block });
        }
    }

    fn block(&mut self, place: usize, depth: usize) {
        let module = self.module;
        for op in module.ops_in(self.flow[place].block) {
            let callee = module.op_as::<spirv::FunctionCall>(op).and_then(|_| module.operand_values(op).next());
            let height = callee.and_then(|callee| self.heights.get(&module.defining_op(callee)?));
            let depth = depth + height.copied().unwrap_or(0);
            self.deepest = self.deepest.max(depth);
            self.located = module.location(op).map(|_| op).or(self.located);
            if depth > self.limit && self.found.excess.is_none() {
                self.found.excess = self.located.and_then(|op| module.source_location(op));
            }
        }
    }
}
