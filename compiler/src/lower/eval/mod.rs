//! The partial evaluator. It runs a kernel's syntax on [`Value`]s, whose structure is known and whose scalars may not be.
//!
//! Variables are cells that hold values, and calls are inlined. What can't be worked out becomes an op in [`Code`].
//! The parts of the language call each other, so each file adds its own to [`Evaluator`], whose state is kept by job.

mod address;
mod arguments;
mod call;
mod captures;
mod cells;
mod chain;
mod choice;
mod closure;
mod control;
mod declared;
mod deref;
mod drops;
mod emit;
mod entry;
mod expr;
mod floats;
mod indexing;
mod iteration;
mod memory;
mod merge;
mod objects;
mod op_resources;
mod op_values;
mod outline;
mod pattern;
mod place;
mod plain;
mod pointer;
mod recorded;
mod referent;
mod regroup;
mod report;
mod rivals;
mod scalar;
mod scopes;
mod settings;
mod shader;
mod sizes;
mod spill;
mod stack;
mod stage_calls;
mod stage_variables;
mod subgroup;
mod tables;
mod target;
mod unions;
mod unrolling;
mod value;
mod variant;
mod view;
mod wide;

pub use outline::Outlining;

use super::code::{Code, Program, SourcePosition};
use super::probe::Probes;
use super::{OpCalls, OpPolicy};
use crate::kernel::Kernel;
use crate::message::Message;
use settings::Settings;
use spirula_runtime::{Error, SourceLocation, Target};
use stack::CallStack;
use value::{Scalar, Value};

/// Why an expression gave no value.
enum Stop {
    /// Control left it, by an exit or a panic.
    Diverged,
    Error(Box<Error>),
}

type Flow<T> = Result<T, Stop>;

/// All that a place can lead to.
#[derive(Default)]
struct Store {
    /// The value of each variable.
    cells: cells::Cells,
    memories: Vec<memory::Memory>,
    argument_arrays: arguments::ArgumentArrays,
    spills: spill::Spills,
    tables: tables::Tables,
    objects: objects::Objects,
    /// Whether a `Cell` has been made.
    has_interior: bool,
    /// Whether a variable may have no value though Rust lets it be read.
    has_uninitialised: bool,
    /// Whether a union has been made.
    has_unions: bool,
}

struct Evaluator {
    settings: Settings,
    stack: CallStack,
    store: Store,
    control: control::Control,
    scopes: scopes::Scopes,
    /// The function that is being built.
    code: Code,
    helpers: outline::Helpers,
    recordings: recorded::Recordings,
    messages: Vec<Message>,
    calls: OpCalls,
    probes: Probes,
}

/// The kernel's code, and that of the helpers that it calls.
pub fn run(kernel: &Kernel, target: &Target, op_policy: &OpPolicy, outlining: Outlining) -> Result<Program, Error> {
    let mut stack = CallStack::default();
    let mut store = Store::default();
    let mut has_destructors = false;
    loop {
        let mut evaluator = Evaluator {
            settings: Settings::new(kernel, target, op_policy.clone()),
            stack,
            store,
            control: control::Control::default(),
            scopes: scopes::Scopes::new(has_destructors),
            code: Code::default(),
            helpers: outline::Helpers::new(outlining),
            recordings: recorded::Recordings::default(),
            messages: Vec::new(),
            calls: OpCalls::default(),
            probes: Probes::default(),
        };
        let outcome = match op_policy {
            OpPolicy::BodyOf(instance) => evaluator.body_alone(instance),
            _ => evaluator.enter(kernel).map(drop),
        };
        let Evaluator { code, helpers, messages, calls, store: Store { mut spills, tables, .. }, .. } = evaluator;
        // All starts again with an array in memory that was found to belong there, or with scopes for a destructor.
        if std::mem::take(&mut spills.is_stale) || evaluator.scopes.were_missed {
            has_destructors |= evaluator.scopes.were_missed;
            stack = evaluator.stack.restarted();
            store = Store { spills, tables, ..Store::default() };
            continue;
        }
        return match outcome {
            Ok(()) | Err(Stop::Diverged) => {
                Ok(Program { entry: code, helpers: helpers.functions, messages, tables: tables.entries, calls })
            }
            Err(Stop::Error(error)) => Err(*error),
        };
    }
}

impl Evaluator {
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
