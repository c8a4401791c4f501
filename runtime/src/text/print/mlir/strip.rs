//! Takes out of a copy of the module what MLIR would drop, and says what that was.

use super::known;
use crate::builtin::types::{Array, RuntimeArray, Struct};
use crate::builtin::*;
use crate::ir::*;
use crate::text::is_identifier;
use crate::text::print::annotations::case_of;
use std::collections::{BTreeSet, HashSet};

#[derive(Default)]
pub(super) struct Report {
    pub dropped: BTreeSet<String>,
    pub obstacles: BTreeSet<String>,
}

/// What MLIR can attach to a thing.
#[derive(Clone, Copy, PartialEq)]
enum Carrier {
    /// A function or a global variable.
    Symbol,
    SpecConstant,
    Op,
    Parameter,
    Array,
    Struct,
    Member,
    /// Such as a block's argument, a constant, a pointer type, or an op whose syntax in MLIR has no dictionary.
    Nothing,
}

pub(super) fn strip(module: &mut Module) -> Report {
    let mut report = Report::default();
    let extensions = module.header.requirements.iter().flat_map(|requirements| &requirements.extensions);
    for extension in extensions.filter(|name| !known::EXTENSIONS.split_whitespace().any(|known| known == *name)) {
        report.obstacles.insert(format!("the extension `{extension}`"));
    }
    if module.discard_attributes() {
        report.dropped.insert("discardable attributes".to_owned());
    }
    report.erase_remarks(module);
    report.erase_unused(module);
    for entry in module.ops::<EntryPoint>().collect::<Vec<_>>() {
        let function = entry.function(module);
        let name = entry.name(module);
        if module.names(function).any(|other| other != name) {
            report.dropped.insert("the name of a function that has another as an entry point".to_owned());
        }
        module.annotations_mut(function.into()).names.clear();
        module.add_name(function, &name);
    }
    let mut seen = HashSet::new();
    let mut symbols = HashSet::new();
    let entered: Vec<_> = module.ops::<EntryPoint>().map(|entry| entry.function(module)).collect();
    let carriers = carriers(module);
    for (subject, carrier) in entered.into_iter().map(|function| (function.into(), Carrier::Symbol)).chain(carriers) {
        if seen.insert(subject) {
            report.names(module, subject, carrier, &mut symbols);
            report.decorations(module, subject, carrier);
        }
    }
    report.structs(module);
    report
}

fn carriers(module: &Module) -> Vec<(Subject, Carrier)> {
    let mut all = Vec::new();
    for needed in module.declarations() {
        match needed.declaration {
            Declaration::Op(op) if module.is_interned(op) => {
                all.push((module.nth_result(op, 0).into(), Carrier::Nothing))
            }
            Declaration::Op(_) => {}
            Declaration::Type(ty) => all.extend(module.subjects_of_type(ty).map(|subject| match subject {
                Subject::Member(..) => (subject, Carrier::Member),
                _ if module.type_is::<Struct>(ty) && module.member_count(ty) != Some(0) => (subject, Carrier::Struct),
                _ if module.type_is::<Array>(ty) || module.type_is::<RuntimeArray>(ty) => (subject, Carrier::Array),
                _ => (subject, Carrier::Nothing),
            })),
        }
    }
    for op in module.all_ops() {
        let carrier = match module.kind(op) {
            Function::KIND | GlobalVariable::KIND | Graph::KIND => Carrier::Symbol,
            SpecConstant::KIND | SpecConstantTrue::KIND | SpecConstantFalse::KIND => Carrier::SpecConstant,
            SpecConstantComposite::KIND | SpecConstantCompositeReplicateEXT::KIND => Carrier::SpecConstant,
            _ if module.block_of(op) == Some(module.body()) => Carrier::Nothing,
            _ if matches!(module.descriptor(op).name, "spirv.CompositeExtract" | "spirv.CompositeInsert") => {
                Carrier::Nothing
            }
            _ => Carrier::Op,
        };
        all.extend(module.results(op).map(|result| (result.into(), carrier)));
        for (index, &block) in module.blocks(op).iter().enumerate() {
            let carrier = if index == 0 { Carrier::Parameter } else { Carrier::Nothing };
            all.push((block.into(), Carrier::Nothing));
            all.extend(module.arguments(block).iter().map(|&argument| (argument.into(), carrier)));
        }
    }
    all
}

impl Report {
    /// Erases the ops that say nothing about what the module does.
    fn erase_remarks(&mut self, module: &mut Module) {
        let is_remark = |set: &str| set.starts_with("NonSemantic.") || set.contains("DebugInfo");
        let describe = |op| match module.kind(op) {
            Source::KIND | SourceContinued::KIND | SourceExtension::KIND | ModuleProcessed::KIND => {
                Some("the source language, text and history")
            }
            _ if module.carried_set(op).is_some_and(is_remark) => {
                Some("non-semantic instructions and debug information")
            }
            DeclaredParameter::KIND => Some("the names and decorations of an imported function's parameters"),
            _ => None,
        };
        let remarks: Vec<_> = module.all_ops().filter_map(|op| Some((op, describe(op)?))).collect();
        for (op, what) in remarks {
            self.dropped.insert(what.to_owned());
            module.erase(op);
        }
    }

    /// MLIR has no place for a constant or a type that nothing uses. Users come after what they use.
    fn erase_unused(&mut self, module: &mut Module) {
        let can_go = |module: &Module, op| {
            let is_token = matches!(module.kind(op), DebugString::KIND | ExtInstImport::KIND | TypeId::KIND);
            let is_marker =
                matches!(module.kind(op), PlainStringDecoration::KIND | GroupedDecoration::KIND | LatePhi::KIND);
            let is_constant = module.result(op).is_some_and(|result| module.is_constant(result));
            is_token || is_constant || is_marker
        };
        let (spare, kept): (Vec<_>, Vec<_>) = module.all_ops().partition(|&op| can_go(module, op));
        let mut used: HashSet<_> = kept.into_iter().flat_map(|op| module.used_values(op)).collect();
        for op in spare.into_iter().rev() {
            if module.result(op).is_some_and(|result| used.contains(&result)) {
                used.extend(module.used_values(op));
            } else {
                if let Some(result) = module.result(op) {
                    self.decorations(module, result.into(), Carrier::Nothing);
                    self.dropped.insert("unused types, constants, strings and imports".to_owned());
                }
                module.erase(op);
            }
        }
    }

    fn names(&mut self, module: &mut Module, subject: Subject, carrier: Carrier, symbols: &mut HashSet<StringId>) {
        let names = &module.annotations(subject).names;
        let Some(&first) = names.first() else { return };
        let is_kept = match carrier {
            Carrier::Symbol | Carrier::SpecConstant => {
                crate::text::is_name(module.string(first)) && symbols.insert(first)
            }
            Carrier::Struct => is_identifier(module.string(first)),
            _ => false,
        };
        if names[usize::from(is_kept)..].iter().any(|&name| !module.string(name).is_empty()) {
            self.dropped.insert("names, except one for each function, global and struct".to_owned());
        }
        module.annotations_mut(subject).names.keep_first(is_kept);
    }

    fn decorations(&mut self, module: &mut Module, subject: Subject, carrier: Carrier) {
        if module.annotations(subject).decorations.is_empty() {
            return;
        }
        let mut seen = HashSet::new();
        let decorations = &mut module.annotations_mut(subject).decorations;
        decorations.retain(|decoration| seen.insert(decoration.clone()));
        // MLIR wants these first, in this order.
        let leading = ["Offset", "DescriptorSet", "Binding", "BuiltIn"];
        decorations.sort_by_key(|each| {
            let case = case_of(each);
            (leading.iter().position(|name| *name == case.name).unwrap_or(leading.len()), case.word)
        });
        let mut kept = 0;
        decorations.retain(|decoration| {
            let name = case_of(decoration).name;
            let is_in = |list: &str| list.split_whitespace().any(|known| known == name);
            let fits = match carrier {
                Carrier::Symbol | Carrier::Op | Carrier::Struct => is_in(known::OP_DECORATIONS),
                Carrier::Member => matches!(decoration[1..], [] | [Operand::Word(_)]),
                Carrier::Parameter => kept == 0 && is_in(known::PARAMETER_DECORATIONS),
                Carrier::SpecConstant => name == "SpecId",
                Carrier::Array => name == "ArrayStride",
                Carrier::Nothing => false,
            };
            if fits {
                kept += 1;
            } else if is_in(known::OP_DECORATIONS) || is_in(known::DROPPED_DECORATIONS) {
                self.dropped.insert(format!("the decoration `{name}` where MLIR has no place for it"));
            } else {
                self.obstacles.insert(format!("the decoration `{name}`"));
            }
            fits
        });
    }

    /// A name is a struct's identity in MLIR, and the only way to point back to it.
    fn structs(&mut self, module: &mut Module) {
        let is_recursive = module.ops::<ForwardPointer>().next().is_some();
        let mut taken = HashSet::new();
        for needed in module.declarations() {
            let Declaration::Type(ty) = needed.declaration else { continue };
            if !module.type_is::<Struct>(ty) {
                continue;
            }
            let has_offset = |member| module.decorations(member).any(|each| matches!(each, Decoration::Offset(_)));
            if module.subjects_of_type(ty).skip(1).map(has_offset).collect::<HashSet<_>>().len() > 1 {
                self.obstacles.insert("a struct in which only some members have offsets".to_owned());
            }
            let Some(wanted) = module.names(ty).next().or(is_recursive.then_some("unnamed")).map(str::to_owned) else {
                continue;
            };
            let numbered = (taken.len()..).map(|number| format!("{wanted}_{number}"));
            let name = std::iter::once(wanted.clone()).chain(numbered).find(|name| taken.insert(name.clone()));
            module.annotations_mut(ty.into()).names.clear();
            name.iter().for_each(|name| module.add_name(ty, name));
        }
    }
}
