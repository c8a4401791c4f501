//! The calls that are being inlined, and what tells one inlined copy of a function from another.

use super::closure::Closure;
use super::place::Place;
use super::referent::AccessPath;
use crate::syntax::tree::{FactId, LocalId, Routine};
use crate::syntax::{Fact, Facts, Source};
use hashbrown::HashMap;
use std::rc::Rc;

/// One instantiation of a function.
pub struct Instance {
    pub source: &'static Source,
    pub facts: Vec<Fact>,
    /// Tells it from other instantiations, unless they do the same.
    pub id: *const Facts,
    tracks_caller: bool,
}

impl Instance {
    /// Whether `#[track_caller]` holds in its own body, or in that of its `closure`, which Rust leaves untracked.
    pub fn tracks_caller_in(&self, closure: Option<&Closure>) -> bool {
        self.tracks_caller && closure.is_none()
    }
}

#[derive(PartialEq, Eq, Hash)]
struct InstanceKey {
    source: *const Source,
    id: *const Facts,
    tracks_caller: bool,
}

/// One inlined call of a function or closure.
pub struct Frame {
    pub instance: Rc<Instance>,
    /// The cell of `first_local`. The others follow it.
    pub first_cell: usize,
    pub end_cell: usize,
    pub first_local: LocalId,
    pub closure: Option<Rc<Closure>>,
    /// The place of each of the closure's captures.
    pub captured: Vec<Place>,
    /// The cells of this frame that a closure has borrowed, and may have moved.
    pub lent: Vec<usize>,
    /// The writes to those, with the number of expressions lowered before each.
    pub reassigned: Vec<(AccessPath, usize)>,
    /// That of the call itself.
    pub origin: CallSite,
    /// The same, except in the body of a `for` loop, which an iterator may inline more than once.
    pub site: CallSite,
}

/// Tells apart the places where a function is inlined, and is the same each time a loop around one is lowered.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CallSite(usize);

/// A call, by the addresses of its expression and of the callee's tree.
#[derive(PartialEq, Eq, Hash)]
struct Call {
    caller: CallSite,
    expression: usize,
    callee: usize,
}

#[derive(Default)]
pub struct CallStack {
    pub frames: Vec<Frame>,
    /// The frame whose code is being lowered: the last, except in the body of a `for` loop.
    pub active: usize,
    /// The address of the expression that is being lowered.
    pub current: usize,
    /// How many have been lowered so far.
    pub expressions: usize,
    /// Each function's syntax, once it has been read, by the address of its text.
    pub trees: HashMap<*const u8, Rc<Routine>>,
    instances: HashMap<InstanceKey, Rc<Instance>>,
    sites: HashMap<Call, CallSite>,
}

impl CallStack {
    /// An empty stack, on which each call will have the site that it had on this one.
    pub fn restarted(self) -> Self {
        Self { frames: Vec::new(), active: 0, current: 0, ..self }
    }

    pub fn instance(&mut self, source: &'static Source, id: &'static Facts, tracks_caller: bool) -> Rc<Instance> {
        self.instances
            .entry(InstanceKey { source, id, tracks_caller })
            .or_insert_with(|| Rc::new(Instance { source, facts: id.leaves(), id, tracks_caller }))
            .clone()
    }

    /// Whether one of the user's functions is inside itself.
    pub fn is_recursing(&self) -> bool {
        let calls = self.frames.iter().filter(|frame| frame.closure.is_none() && !frame.instance.source.is_library);
        let mut earlier = hashbrown::HashSet::new();
        calls.map(|frame| (frame.instance.source.syntax.as_ptr(), frame.instance.id)).any(|it| !earlier.insert(it))
    }

    pub fn frame(&self) -> &Frame {
        &self.frames[self.active]
    }

    pub fn fact(&self, id: FactId) -> Fact {
        self.frame().instance.facts[id]
    }

    /// The site of a call of `callee` from the expression that is being lowered.
    pub fn site_of<T>(&mut self, callee: &Rc<T>) -> CallSite {
        let caller = self.frames.get(self.active).map_or(CallSite(0), |frame| frame.site);
        let fresh = CallSite(self.sites.len() + 1);
        *self.sites.entry(Call { caller, expression: self.current, callee: Rc::as_ptr(callee).addr() }).or_insert(fresh)
    }
}
