//! Checks and prints. An invocation that fails a check fills the panic buffer, unless another has, and returns.

use super::abi::{Abi, Array};
use crate::Message;
use crate::dialect::{self, Check, GlobalId, Print, Report, Stop};
use crate::edit::splitter::{Splitter, split};
use crate::edit::words::with_constant;
use crate::interface::{PanicBuffer, Site};
use spirula_ops::{self as spirv, MemorySemantics, Scope};
use spirula_runtime::Error;
use spirula_runtime::ir::{Module, Op, Scalar, Value};

/// The room for one dispatch's prints: 1 MiB.
const LOG_WORDS: u32 = 1 << 18;

const RELAXED: MemorySemantics = MemorySemantics::None;

struct Reporter<'a> {
    buffer: Array,
    panic_buffer: PanicBuffer,
    messages: &'a [Message],
}

/// A `Check` or a `Report`.
struct Panic {
    op: Op,
    message: u32,
    unless: Option<Value>,
    words: Vec<Value>,
}

impl Panic {
    fn of(module: &Module, op: Op) -> Option<Self> {
        if let Some(report) = module.op_as::<Report>(op) {
            return Some(Self { op, message: report.message(module), unless: None, words: report.words(module) });
        }
        let check = module.op_as::<Check>(op)?;
        Some(Self {
            op,
            message: check.message(module),
            unless: Some(check.condition(module)),
            words: check.words(module),
        })
    }
}

/// Without a `binding` for the panic buffer, a failed check only returns.
pub fn expand(
    module: &mut Module,
    messages: &[Message],
    binding: Option<u32>,
    abi: &mut dyn Abi,
) -> Result<Option<PanicBuffer>, Error> {
    let first_print = module.ops::<Print>().next();
    if let (None, Some(location)) = (binding, first_print.and_then(|print| module.source_location(print.op))) {
        return Err(Error::kernel(
            "only a kernel that a `Device` launches can print; remove this to export it",
            location,
        ));
    }
    let mut reporter = binding.map(|binding| {
        let panics = module.all_ops().filter_map(|op| Panic::of(module, op));
        let log = PanicBuffer::VALUES + panics.map(|panic| panic.words.len() as u32).max().unwrap_or(0);
        let len = log + first_print.map_or(0, |_| LOG_WORDS);
        let panic_buffer = PanicBuffer { binding, log, len, sites: Vec::new() };
        Reporter { buffer: abi.buffer(module, Scalar::Int(32).into(), binding, true), panic_buffer, messages }
    });
    let mut row = Vec::new();
    split(module, |at, op| {
        if at.ir.kind(op) == Stop::KIND {
            dialect::stop(&mut at.ir);
            return true;
        }
        if let Some(panic) = Panic::of(&at.ir, op) {
            let is_check = |op| at.ir.kind(op) == Check::KIND;
            let is_last = !(is_check(op) && at.ir.next_op(op).is_some_and(is_check));
            row.push(panic);
            if is_last {
                expand_row(at, &std::mem::take(&mut row), reporter.as_mut());
            }
            return true;
        }
        at.ir.op_as(op).zip(reporter.as_mut()).map(|(print, reporter)| reporter.print(at, print)).is_some()
    });
    Ok(reporter.map(|reporter| reporter.panic_buffer))
}

/// Checks in a row share one branch, and one report of the first that fails.
fn expand_row(at: &mut Splitter, row: &[Panic], reporter: Option<&mut Reporter>) {
    let holds = super::conjunctions::all(&mut at.ir, row.iter().filter_map(|panic| panic.unless).collect());
    let report = |at: &mut Splitter| reporter.into_iter().for_each(|reporter| reporter.panic(at, row));
    match holds {
        Some(holds) => at.when(holds, false, |at| {
            report(at);
            dialect::stop(&mut at.ir);
        }),
        None => report(at),
    }
}

impl Reporter<'_> {
    /// The word that stands for `op` in the panic buffer.
    fn site(&mut self, at: &mut Splitter, op: Op, message: u32, is_error: bool) -> Value {
        let message = self.messages[message as usize].clone();
        let location = at.ir.source_location(op);
        self.panic_buffer.sites.push(Site { message, is_error, location });
        at.ir.constant(self.panic_buffer.sites.len() as u32)
    }

    fn field(&self, at: &mut Splitter, position: u32) -> Value {
        let position = at.ir.constant(position);
        self.buffer.at(&mut at.ir, position)
    }

    /// The site and the values of the first in `row` that fails.
    fn first_failure(at: &mut Splitter, row: &[Panic], sites: &[Value]) -> Vec<Value> {
        let word = at.ir.int_type(32);
        let mut chosen = Vec::new();
        for (panic, &site) in row.iter().zip(sites).rev() {
            for (index, own) in std::iter::once(site).chain(panic.words.iter().copied()).enumerate() {
                match chosen.get_mut(index).zip(panic.unless) {
                    Some((later, _)) if *later == own => {}
                    Some((later, holds)) => {
                        *later = spirv::Select::build(&mut at.ir, word, holds, *later, own).result(&at.ir);
                    }
                    None => chosen.push(own),
                }
            }
        }
        chosen
    }

    fn panic(&mut self, at: &mut Splitter, row: &[Panic]) {
        let sites: Vec<Value> = row.iter().map(|panic| self.site(at, panic.op, panic.message, false)).collect();
        let word = at.ir.int_type(32);
        let vacant = at.ir.constant(0u32);
        // Any site claims the buffer. Only the invocation that gets it works out the true one.
        let site = sites[0];
        let pointer = self.field(at, PanicBuffer::SITE);
        let ir = &mut at.ir;
        let claim =
            spirv::AtomicCompareExchange::build(ir, word, pointer, Scope::Device, RELAXED, RELAXED, site, vacant);
        let is_first = at.compare::<spirv::IEqual>(claim.result(&at.ir), 0);
        at.when(is_first, true, |at| {
            let mut words = Self::first_failure(at, row, &sites);
            if let Some(failed) = Some(words.remove(0)).filter(|&failed| failed != site) {
                spirv::AtomicStore::build(&mut at.ir, pointer, Scope::Device, RELAXED, failed);
            }
            let invocation = [0, 1, 2].map(|axis| at.position::<GlobalId>(axis));
            for (position, value) in
                (PanicBuffer::INVOCATION..).zip(invocation).chain((PanicBuffer::VALUES..).zip(words))
            {
                let position = at.ir.constant(position);
                self.buffer.store(&mut at.ir, position, value);
            }
        });
    }

    fn print(&mut self, at: &mut Splitter, print: Print) {
        let message = print.message(&at.ir);
        let is_error = print.is_error(&at.ir);
        let word = at.ir.int_type(32);
        let entry = [vec![self.site(at, print.op, message, is_error)], print.words(&at.ir)].concat();
        let logged = self.field(at, PanicBuffer::LOGGED);
        let len = at.ir.constant(entry.len() as u32);
        let start = spirv::AtomicIAdd::build(&mut at.ir, word, logged, Scope::Device, RELAXED, len).result(&at.ir);
        let fits = at.compare::<spirv::ULessThanEqual>(start, LOG_WORDS - entry.len() as u32);
        at.when(fits, true, |at| {
            for (offset, value) in (self.panic_buffer.log..).zip(entry) {
                let position = with_constant::<spirv::IAdd>(&mut at.ir, start, offset);
                self.buffer.store(&mut at.ir, position, value);
            }
        });
        // Keeps the count from wrapping round, however much more is printed.
        at.when(fits, false, |at| {
            let full = at.ir.constant(LOG_WORDS + 1);
            spirv::AtomicExchange::build(&mut at.ir, word, logged, Scope::Device, RELAXED, full);
        });
    }
}

pub fn drop_prints(module: &mut Module) {
    module.ops::<Print>().collect::<Vec<_>>().into_iter().for_each(|print| module.erase(print.op));
}
