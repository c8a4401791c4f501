//! The partial evaluator. Variables are cells that hold [`Value`]s, and calls are inlined.

mod address;
mod call;
mod chain;
mod choice;
mod closure;
mod control;
mod declared;
mod emit;
mod entry;
mod expr;
mod floats;
mod indexing;
mod iteration;
mod memory;
mod merge;
mod outline;
mod pattern;
mod place;
mod report;
mod rivals;
mod route;
mod scalar;
mod shader;
mod sizes;
mod spill;
mod subgroup;
mod tables;
mod target;
mod value;
mod variant;
mod wide;

pub use outline::Outlining;

use super::code::{Code, Program, SourcePosition};
use crate::lower::op_policy::OpPolicy;
use crate::syntax::tree::{FactId, Label, LocalId, Routine};
use crate::syntax::{Fact, Facts, Source};
use crate::{Kernel, Message, Support};
use hashbrown::HashMap;
use place::Place;
use spirula_runtime::{Error, SourceLocation, Target};
use std::rc::Rc;
use value::{Scalar, Value};

/// Why an expression gave no value.
enum Stop {
    /// Control left it, by an exit or a panic.
    Diverged,
    Error(Box<Error>),
}

type Flow<T> = Result<T, Stop>;

/// One instantiation of a function.
pub struct Instance {
    source: &'static Source,
    facts: Vec<Fact>,
    /// Tells it from other instantiations, unless they do the same.
    id: *const Facts,
}

/// One inlined call of a function or closure.
struct Frame {
    instance: Rc<Instance>,
    /// The cell of `first_local`. The others follow it.
    first_cell: usize,
    end_cell: usize,
    first_local: LocalId,
    closure: Option<Rc<closure::Closure>>,
    /// The place of each of the closure's captures.
    captured: Vec<Place>,
    /// The cells of this frame that a closure has borrowed, and may have moved.
    lent: Vec<usize>,
    /// The writes to those, with the number of expressions lowered before each.
    reassigned: Vec<(route::Route, usize)>,
    /// That of the call itself.
    origin: CallPath,
    /// The same, except in the body of a `for` loop, which an iterator may inline more than once.
    path: CallPath,
}

/// Tells apart the places where a function is inlined, and is the same each time a loop around one is lowered.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CallPath(usize);

struct Evaluator {
    code: Code,
    cells: Vec<Value>,
    memories: Vec<memory::Memory>,
    spills: spill::Spills,
    tables: tables::Tables,
    /// Zeros for the body of an op by itself, which has no launch.
    workgroup_size: [u32; 3],
    frames: Vec<Frame>,
    /// The frame whose code is being lowered: the last, except in the body of a `for` loop.
    active: usize,
    targets: Vec<control::Target>,
    support: Support,
    /// It has the stage too.
    target: Target,
    /// Whether the kernel says `fast_math`, but false in the body of an op.
    is_fast_math: bool,
    /// Whether `u64` and `i64` stand for `usize` and `isize`, as in the correction of an `f64` without `Int64`.
    holds_bits_as_sizes: bool,
    op_policy: OpPolicy,
    messages: Vec<Message>,
    trees: HashMap<*const u8, Rc<Routine>>,
    /// By the caller's path, the expression that calls and the callee.
    paths: HashMap<(CallPath, *const (), *const ()), CallPath>,
    helpers: outline::Helpers,
    /// What each loop was found to change. Without it, nested loops would be lowered an exponential number of times.
    changes: HashMap<(CallPath, Label), merge::Changes>,
    /// The expression that is being lowered, for its identity alone.
    current: *const (),
    expressions: usize,
}

/// The kernel's code, and that of the helpers that it calls.
pub fn run(kernel: &Kernel, target: &Target, op_policy: OpPolicy, outlining: Outlining) -> Result<Program, Error> {
    let mut evaluator = Evaluator::new(kernel, target, op_policy, outlining);
    loop {
        let outcome = match evaluator.op_policy {
            OpPolicy::BodyOf(function) => evaluator.body_alone(function),
            _ => evaluator.enter(kernel).map(drop),
        };
        if std::mem::take(&mut evaluator.spills.is_stale) {
            let Evaluator { op_policy, spills, tables, trees, paths, expressions, .. } = evaluator;
            evaluator = Evaluator {
                spills,
                tables,
                trees,
                paths,
                expressions,
                ..Evaluator::new(kernel, target, op_policy, outlining)
            };
            continue;
        }
        let Evaluator { code, helpers, messages, tables, .. } = evaluator;
        return match outcome {
            Ok(()) | Err(Stop::Diverged) => {
                Ok(Program { entry: code, helpers: helpers.functions, messages, tables: tables.entries })
            }
            Err(Stop::Error(error)) => Err(*error),
        };
    }
}

impl Evaluator {
    fn new(kernel: &Kernel, target: &Target, op_policy: OpPolicy, outlining: Outlining) -> Self {
        Self {
            code: Code::default(),
            cells: Vec::new(),
            memories: Vec::new(),
            spills: spill::Spills::default(),
            tables: tables::Tables::default(),
            workgroup_size: kernel.workgroup_size(),
            frames: Vec::new(),
            active: 0,
            helpers: outline::Helpers::new(outlining),
            targets: Vec::new(),
            support: kernel.support,
            target: target.clone().with(kernel.stage().atom()),
            is_fast_math: kernel.signature.fast_math,
            holds_bits_as_sizes: false,
            op_policy,
            messages: Vec::new(),
            trees: HashMap::new(),
            paths: HashMap::new(),
            changes: HashMap::new(),
            current: std::ptr::null(),
            expressions: 0,
        }
    }

    fn frame(&self) -> &Frame {
        &self.frames[self.active]
    }

    /// The path of a call of `callee` from the expression that is being lowered.
    fn path_to<T>(&mut self, callee: &Rc<T>) -> CallPath {
        let caller = self.frames.get(self.active).map_or(CallPath(0), |frame| frame.path);
        let fresh = CallPath(self.paths.len() + 1);
        *self.paths.entry((caller, self.current, Rc::as_ptr(callee).cast())).or_insert(fresh)
    }

    fn fact(&self, id: FactId) -> Fact {
        self.frame().instance.facts[id]
    }

    /// An error at the user's expression that is being lowered.
    fn fail<T>(&self, message: impl Into<String>) -> Flow<T> {
        let SourcePosition { file, line, column } = self.code.at;
        Err(Stop::Error(Box::new(Error::kernel(message, SourceLocation { file: file.to_owned(), line, column }))))
    }

    /// The error for a `value` that is not what rustc's types promised.
    fn unexpected<T>(&self, value: &Value, expected: &str) -> Flow<T> {
        match value {
            Value::Lost(reason) => self.fail(*reason),
            _ => self.fail(format!("kernels support this only on {expected}")),
        }
    }

    /// The error for a fact of another kind than the syntax says.
    fn mismatch<T>(&self) -> Flow<T> {
        self.fail("`spirula-macros` and `spirula-compiler` disagree about this code; use the same version of both")
    }

    fn scalar(&self, value: &Value) -> Flow<Scalar> {
        match value {
            &Value::Scalar(scalar) => Ok(Scalar { operand: self.code.refine(scalar.operand), ..scalar }),
            other => self.unexpected(other, "numbers"),
        }
    }
}
