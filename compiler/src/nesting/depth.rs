//! How deep a module nests once Mesa has rearranged it.
//!
//! A function's body, an arm and a loop's body are each a sequence of constructs. Each construct is a level, and so is
//! each case of a switch. In two more ways, a construct takes the rest of its sequence one level deeper:
//!
//! - Outside all loops and switches, if it holds a return.
//! - Inside one, where a return is a break, if it has an arm that ends in the same jump as the sequence does. The end
//!   of a case is a break, and that of a loop's body is a continue.

use crate::analysis::cfg::{Cfg, Node, NodeMap};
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
    cfg: &'a Cfg,
    limit: usize,
    /// For each block, the header of the innermost loop around it.
    loops: NodeMap<Option<Node>>,
    /// For each block, with the construct that it starts.
    escapes: NodeMap<Escapes>,
    /// The depth of each function that was walked.
    heights: HashMap<Op, usize>,
    deepest: usize,
    /// The latest op with a place in the source.
    located: Option<Op>,
    found: Depths,
}

impl Depths {
    pub fn of(module: &Module, limit: usize) -> Self {
        let cfg = Cfg::new(module);
        let mut walk = Walk::new(module, &cfg, limit);
        // A callee may stand after its caller.
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) && walk.found.excess.is_none() {
            walk.found.rows.clear();
            for body in &cfg.functions {
                walk.deepest = 0;
                walk.sequence(body.nodes.start, Context::default());
                let height = walk.deepest.min(limit + 1);
                has_grown |= walk.heights.insert(body.function, height) != Some(height) && cfg.functions.len() > 1;
            }
        }
        walk.found
    }
}

impl<'a> Walk<'a> {
    fn new(module: &'a Module, cfg: &'a Cfg, limit: usize) -> Self {
        let mut walk = Self {
            module,
            cfg,
            limit,
            loops: cfg.map(None),
            escapes: cfg.map(Escapes::default()),
            heights: HashMap::new(),
            deepest: 0,
            located: None,
            found: Depths { excess: None, rows: Vec::new() },
        };
        for (node, data) in cfg.reached() {
            walk.loops[node] = data.construct.and_then(|it| cfg[it].continue_target.map(|_| it).or(walk.loops[it]));
        }
        for (node, data) in cfg.reached().rev() {
            let Escapes { returns, jumps } = walk.escapes[node];
            let own = Escapes {
                returns: returns || data.successors.is_empty(),
                jumps: data.continue_target.is_none() && (jumps || walk.jump_from(node).is_some()),
            };
            walk.escapes[node] = own;
            if let Some(outer) = data.construct {
                walk.escapes[outer].returns |= own.returns;
                walk.escapes[outer].jumps |= own.jumps;
            }
        }
        walk
    }

    /// The break or continue that ends `node`.
    fn jump_from(&self, node: Node) -> Option<Jump> {
        let around = &self.cfg[self.loops[node]?];
        let leads_to = |target: Option<Node>| target.is_some_and(|it| self.cfg[node].successors.contains(&it));
        if leads_to(around.continue_target) {
            Some(Jump::Continue)
        } else {
            leads_to(around.merge).then_some(Jump::Break)
        }
    }

    /// The blocks of the sequence that begins at `start`, without those inside its constructs.
    fn steps(&self, start: Node) -> impl Iterator<Item = Node> + use<'a> {
        let cfg = self.cfg;
        let end = cfg[start].construct.and_then(|header| cfg[header].continue_target.or(cfg[header].merge));
        std::iter::successors(Some(start), move |&node| {
            let onward = cfg[node].merge.or(cfg[node].successors.first().copied())?;
            (onward > node && end.is_none_or(|end| onward < end) && cfg[onward].is_reached).then_some(onward)
        })
    }

    /// The jump that ends the sequence at `start`, where a return is a break.
    fn last_jump(&self, start: Node) -> Option<Jump> {
        let last = self.steps(start).last()?;
        if self.cfg[last].successors.is_empty() { Some(Jump::Break) } else { self.jump_from(last) }
    }

    /// The first block of each sequence in the construct at `header`.
    fn arms(&self, header: Node) -> Vec<Node> {
        let mut arms = self.cfg[header].successors.clone();
        arms.retain(|arm| self.cfg.construct(header).contains(arm));
        arms.dedup();
        arms
    }

    fn is_switch(&self, header: Node) -> bool {
        self.cfg.terminator(self.module, header).is_some_and(|op| self.module.kind(op) == spirv::Switch::KIND)
    }

    fn nests_the_rest(&self, header: Node, context: Context, ending: Option<Jump>) -> bool {
        if !context.is_in_loop {
            self.escapes[header].returns
        } else if self.cfg[header].continue_target.is_some() || self.is_switch(header) {
            self.escapes[header].returns && ending == Some(Jump::Break)
        } else {
            ending.is_some() && self.arms(header).into_iter().any(|arm| self.last_jump(arm) == ending)
        }
    }

    fn sequence(&mut self, start: Node, mut context: Context) {
        let cfg = self.cfg;
        let steps: Vec<Node> = self.steps(start).collect();
        let ending = self.last_jump(start).or(context.ending);
        let last_header = steps.iter().copied().rfind(|&node| cfg[node].merge.is_some());
        let mut row = Vec::new();
        for node in steps {
            self.block(node, context.depth);
            if cfg[node].merge.is_none() {
                continue;
            }
            self.construct(node, Context { ending: ending.filter(|_| Some(node) == last_header), ..context });
            let nests = self.nests_the_rest(node, context, ending);
            context.depth += usize::from(nests);
            if self.escapes[node].jumps {
                self.note_row(&std::mem::take(&mut row));
            } else if nests && cfg[node].merge.is_some_and(|merge| cfg[merge].is_reached) {
                row.push(node);
            }
        }
        self.note_row(&row);
    }

    fn construct(&mut self, header: Node, around: Context) {
        let is_switch = self.is_switch(header);
        let mut inside = Context { depth: around.depth + 1, ..around };
        if is_switch || self.cfg[header].continue_target.is_some() {
            inside.is_in_loop = true;
            inside.ending = Some(if is_switch { Jump::Break } else { Jump::Continue });
        }
        for arm in self.arms(header) {
            inside.depth += usize::from(is_switch);
            self.sequence(arm, inside);
        }
    }

    /// A loop around a row is a level itself, and nests the rest once.
    fn note_row(&mut self, headers: &[Node]) {
        let &[first, _, .., last] = headers else { return };
        let cfg = self.cfg;
        let before = if cfg[first].continue_target.is_some() { cfg[first].incoming[0].from } else { first };
        let after = cfg.construct(last).end;
        if before == first || cfg[before].merge.is_none() {
            self.found.rows.push(Row { before: cfg[before].block, after: cfg[after].block });
        }
    }

    fn block(&mut self, node: Node, depth: usize) {
        let module = self.module;
        for op in module.ops_in(self.cfg[node].block) {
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
