//! Writes only what MLIR 22 reads. The printer asks here wherever our text says more than MLIR's.

mod known;
mod regions;
mod strict;
mod strip;

use super::Printer;
use super::module::ModuleWriter;
use crate::builtin::types::Struct;
use crate::builtin::{ConstantCompositeReplicateEXT, EntryPoint};
use crate::ir::*;
use crate::{Error, Fault};
use std::collections::{BTreeSet, HashSet};

/// MLIR has no aliases for constants or for part of a recursive struct, so such text can grow exponentially.
const MAX_BYTES: usize = 1 << 28;
const MAX_NESTING: usize = 256;

/// A module as text that MLIR reads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MlirText {
    /// The text.
    pub text: String,
    /// Each kind of thing that was left out because MLIR would drop it, such as "the names of local values".
    pub dropped: Vec<String>,
}

pub(super) struct Limits {
    /// Each completes "MLIR has no form for".
    obstacles: BTreeSet<String>,
    ops: HashSet<&'static str>,
    /// The types whose text, or whose constant's text, is being written.
    open: Vec<Type>,
    is_too_large: bool,
}

impl Module {
    /// The module as text that MLIR 22 reads, with its selection and loop regions. Unlike `to_string`, this may leave
    /// things out.
    ///
    /// The error lists what MLIR has no form for, such as an op that it lacks or a `break` inside an `if`.
    pub fn to_mlir(&self) -> Result<MlirText, Error> {
        let mut module = self.clone();
        if module.header.requirements.is_none() {
            module.infer_needs()?;
        }
        let strip::Report { mut dropped, obstacles } = strip::strip(&mut module);
        strict::reroute_back_edges(&mut module);
        let limits =
            Limits { obstacles, ops: known::OPS.split_whitespace().collect(), open: Vec::new(), is_too_large: false };
        let mut writer = ModuleWriter::new(Printer { mlir: Some(limits), ..Printer::new(&module) });
        let text = writer.module();
        if module.functions().any(|function| regions::has_unreachable_block(&module, function.op)) {
            dropped.insert("blocks that nothing leads to".to_owned());
        }
        let obstacles: Vec<_> = writer.out.mlir.into_iter().flat_map(|limits| limits.obstacles).collect();
        if obstacles.is_empty() {
            return Ok(MlirText { text, dropped: dropped.into_iter().collect() });
        }
        Err(Error::Unsupported(Fault::new(format!("MLIR has no form for {}", obstacles.join("; ")), None)))
    }
}

impl Printer<'_> {
    /// Notes that what is being written is beyond MLIR, if the text is for MLIR.
    pub(super) fn refuse(&mut self, what: impl FnOnce() -> String) {
        if let Some(limits) = &mut self.mlir {
            limits.obstacles.insert(what());
        }
    }

    pub(super) fn case_name(&mut self, descriptor: &EnumDescriptor, case: &'static Case) -> &'static str {
        let usual = descriptor.spelling(case);
        let Some(known) = self.mlir.as_ref().and_then(|_| known::cases(descriptor)) else { return usual };
        let found = known.split_whitespace().find(|name| *name == usual || case.aliases.contains(name));
        found.unwrap_or_else(|| {
            self.refuse(|| format!("the {} `{}`", descriptor.name, case.name));
            usual
        })
    }

    /// Gives whether to go on into `ty`. If so, [`leave_for_mlir`](Self::leave_for_mlir) must follow.
    pub(super) fn enter_for_mlir(&mut self, ty: Type) -> bool {
        let Some(limits) = &mut self.mlir else { return true };
        limits.is_too_large |= limits.open.len() >= MAX_NESTING || self.out.len() > MAX_BYTES;
        if limits.is_too_large {
            self.refuse(|| format!("a type or constant beyond {MAX_NESTING} levels or {MAX_BYTES} bytes"));
            return false;
        }
        limits.open.push(ty);
        limits.obstacles.extend(strict::objection_to_type(self.module, ty).map(str::to_owned));
        true
    }

    /// Inside a struct, MLIR refers back to it by its name.
    pub(super) fn enter_type_for_mlir(&mut self, ty: Type) -> bool {
        let is_open = self.mlir.as_ref().is_some_and(|limits| limits.open.contains(&ty));
        match self.module.names(ty).next().filter(|_| is_open && self.module.type_is::<Struct>(ty)) {
            Some(name) => _ = self.word(format_args!("!spirv.struct<{name}>")),
            None => return self.enter_for_mlir(ty),
        }
        false
    }

    pub(super) fn leave_for_mlir(&mut self) {
        self.mlir.iter_mut().for_each(|limits| _ = limits.open.pop());
    }

    pub(super) fn check_op_for_mlir(&mut self, op: Op) {
        let Some(limits) = &self.mlir else { return };
        let module = self.module;
        let descriptor = self.module.descriptor(op);
        if !descriptor.name.strip_prefix("spirv.").is_some_and(|name| limits.ops.contains(name)) {
            return self.refuse(|| format!("the op `{}`", descriptor.name));
        }
        if let Some(entry) = module.op_as::<EntryPoint>(op)
            && !self.is_labelled(entry.function(module), &entry.name(module))
        {
            self.refuse(|| format!("the entry point `{}`, which can't have its function's name", entry.name(module)));
        }
        if let Some(objection) = strict::objection_to_op(module, op) {
            self.refuse(|| format!("`{}` {objection}", descriptor.name));
        }
    }

    pub(super) fn check_parameter_for_mlir(&mut self, parameter: Value) {
        let objection = self.mlir.as_ref().and_then(|_| strict::objection_to_parameter(self.module, parameter));
        objection.into_iter().for_each(|objection| self.refuse(|| objection.to_owned()));
    }

    /// Notes an op that MLIR has, and that we can write only in the generic form.
    pub(super) fn refuse_generic_form(&mut self, descriptor: &OpDescriptor) {
        let name = descriptor.name.strip_prefix("spirv.");
        if self.mlir.as_ref().zip(name).is_some_and(|(limits, name)| limits.ops.contains(name)) {
            self.refuse(|| format!("`{}` with these operands and types", descriptor.name));
        }
    }

    /// Whether `value` is a global that MLIR defines anew in each function that uses it.
    pub(super) fn is_local_in_mlir(&self, value: Value) -> bool {
        let module = self.module;
        let op = module.defining_op(value).filter(|_| self.mlir.is_some() && module.is_global(value));
        op.is_some_and(|op| {
            module.is_spec_operation(op)
                || module.kind(op) == ConstantCompositeReplicateEXT::KIND
                || module.descriptor(op).name == "spirv.Undef"
        })
    }

    /// The operands of `value`, if it is an operation on specialisation constants that is written in the function.
    pub(super) fn wrapped_operands(&self, value: Value) -> Vec<Value> {
        let op = self.module.defining_op(value).filter(|&op| self.mlir.is_some() && self.module.is_spec_operation(op));
        op.into_iter().flat_map(|op| self.module.operand_values(op)).collect()
    }

    /// What follows the `=` for a value that [`is_local_in_mlir`](Self::is_local_in_mlir).
    pub(super) fn local_definition(&mut self, value: Value) -> &mut Self {
        let module = self.module;
        let Some(op) = module.defining_op(value) else { return self };
        let descriptor = module.descriptor(op);
        self.check_op_for_mlir(op);
        if !module.is_spec_operation(op) {
            self.word(descriptor.name);
            module.operand_values(op).for_each(|member| _ = self.word("[").literal(member).token("]"));
            return self.token(":").type_of(value);
        }
        self.word("spirv.SpecConstantOperation wraps").string(descriptor.name);
        self.token("(").list(module.operand_values(op), Self::value).token(")");
        if let Some(last) = descriptor.arguments.last().filter(|last| matches!(last.kind, Kind::Variadic(Kind::Word))) {
            let words = module.argument::<Variadic<u32>>(op, descriptor.arguments.len() - 1);
            self.word(format_args!("<{{{} = [", last.name));
            self.list(words, |out, word| out.word(format_args!("{} : i32", word as i32))).raw("]}>");
        }
        self.token(":").functional_type(op)
    }
}
