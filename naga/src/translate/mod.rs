//! From a module to naga's IR. Each instruction is translated by its own rule or refused, so none is read as another.
//!
//! A function's blocks become a tree (`tree.rs`), and that becomes statements (`control.rs`). Pointers and handles exist
//! only here, as a variable and a path into it (`places.rs`), so a function is translated once for each way in which it
//! is passed them. Inputs are passed on as arguments, since WGSL takes nothing in a private variable for uniform.

mod arithmetic;
mod atomics;
mod barriers;
mod body;
mod calls;
mod composites;
mod constants;
mod control;
mod depth;
mod floats;
mod formats;
mod functions;
mod globals;
mod images;
mod interface;
mod layout;
mod ops;
mod places;
mod subgroups;
mod tree;
mod types;
mod uniformity;
mod usage;

use std::collections::HashMap;

use naga::proc::Layouter;
use naga::{Handle, Span};
use spirula_ops::EntryPoint;
use spirula_runtime::__private::Defaults;
use spirula_runtime::Error;
use spirula_runtime::ir::{Module, Op, Operand, Subject, Type, Value};

use crate::Language;
use calls::{Callee, Instance};
use globals::Global;
use usage::Usage;

type Expr = Handle<naga::Expression>;

/// Why a module can't be translated.
struct Refusal {
    why: String,
    op: Option<Op>,
}

type Outcome<T = ()> = Result<T, Refusal>;

fn refuse<T>(why: impl Into<String>) -> Outcome<T> {
    Err(Refusal { why: why.into(), op: None })
}

/// Blames `op`, unless one that is nearer to the cause has been blamed.
fn at<T>(op: Op, outcome: Outcome<T>) -> Outcome<T> {
    outcome.map_err(|refusal| Refusal { op: refusal.op.or(Some(op)), ..refusal })
}

/// What all functions share. Everything is declared when it is first used.
struct Translator<'m> {
    ir: &'m Module,
    language: Language,
    usage: Usage,
    defaults: Defaults<'m>,
    out: naga::Module,
    layouter: Layouter,
    types: HashMap<Type, Handle<naga::Type>>,
    constants: HashMap<Value, Option<Handle<naga::Constant>>>,
    overrides: HashMap<Value, Handle<naga::Override>>,
    globals: HashMap<Value, Global>,
    /// The variables whose initial value has no constant form, so that each entry point stores it.
    late_variables: Vec<spirula_ops::GlobalVariable>,
    callees: HashMap<Instance, Callee>,
    /// How many calls or constants are being translated, each for the one before.
    depth: usize,
}

/// Translates the `entries` of a verified module, or all its functions if there are none.
pub(crate) fn translate(ir: &Module, entries: &[EntryPoint], language: Language) -> Result<naga::Module, Error> {
    let mut translator = Translator {
        ir,
        language,
        usage: Usage::of(ir, entries),
        defaults: Defaults::of(ir),
        out: naga::Module::default(),
        layouter: Layouter::default(),
        types: HashMap::new(),
        constants: HashMap::new(),
        overrides: HashMap::new(),
        globals: HashMap::new(),
        late_variables: Vec::new(),
        callees: HashMap::new(),
        depth: 0,
    };
    match translator.run(entries) {
        Ok(()) => Ok(translator.out),
        Err(Refusal { why, op }) => Err(error(ir, language, op, &why)),
    }
}

impl Translator<'_> {
    fn run(&mut self, entries: &[EntryPoint]) -> Outcome {
        if entries.is_empty() {
            self.library()?;
        }
        entries.iter().try_for_each(|&entry| at(entry.op, self.entry_point(entry)))?;
        if self.language == Language::Wgsl {
            uniformity::prove(&mut self.out).map_err(|span| {
                let why = "all invocations of a workgroup must reach a barrier, and this condition depends on which one it is";
                Refusal { why: why.into(), op: op_of(self.ir, span) }
            })?;
        }
        depth::limit(&mut self.out);
        Ok(())
    }

    fn name(&self, subject: impl Into<Subject>) -> Option<String> {
        self.ir.names(subject).find(|name| !name.is_empty()).map(str::to_owned)
    }
}

/// A span stands for an op, so that naga's complaints can be traced.
fn span_of(op: Op) -> Span {
    Span::new(op.index() as u32 + 1, op.index() as u32 + 2)
}

pub(crate) fn op_of(ir: &Module, span: Span) -> Option<Op> {
    ir.all_ops().find(|&op| span_of(op) == span)
}

/// The error for what `language` lacks, at the line of `op`.
pub(crate) fn error(ir: &Module, language: Language, op: Option<Op>, why: &str) -> Error {
    let Some(op) = op else { return Error::unsupported(format!("{language} can't express this module: {why}"), None) };
    // What is declared outside functions has the line of its first use.
    let first_use = || {
        let result = ir.result(op)?;
        let mut users = ir.all_ops().filter(|&user| ir.operands(user).contains(&Operand::Value(result)));
        users.find_map(|user| ir.source_location(user))
    };
    let message = format!("{language} can't express `{}`: {why}", ir.descriptor(op).name);
    Error::unsupported(message, ir.source_location(op).or_else(first_use))
}
