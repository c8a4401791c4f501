//! What a module says about its source. Names and lines are side tables of the module, not ops.

use super::SourceLanguage;
use super::types::{Token, rule};
use crate::ir::{Module, Optional};
use spirula_macros::{dialect, op};

pub use declared::*;

#[dialect]
mod declared {
    use super::*;

    /// A string with an id. The file of a location needs none: it gets its id when the module is written.
    #[op(
        name = "spirv.String",
        opcode = 7,
        traits(Pure, ModuleScope, Untyped),
        arguments(text: String),
        results(result: Token),
    )]
    pub struct DebugString;

    /// Says what the module was compiled from, and may hold that text.
    #[op(
        name = "spirv.Source",
        opcode = 3,
        traits(ModuleScope),
        arguments(language: SourceLanguage, version: u32, file: Optional<Token>, text: Optional<String>),
        verify = file_is_string,
    )]
    pub struct Source;

    /// More of the text of the source before it.
    #[op(
        name = "spirv.SourceContinued",
        opcode = 2,
        traits(ModuleScope),
        arguments(text: String),
        verify = follows_source,
    )]
    pub struct SourceContinued;

    /// Names an extension of the source language.
    #[op(name = "spirv.SourceExtension", opcode = 4, traits(ModuleScope), arguments(name: String))]
    pub struct SourceExtension;

    /// Records a step that a tool took on the module.
    #[op(
        name = "spirv.ModuleProcessed",
        opcode = 330,
        traits(ModuleScope),
        arguments(process: String),
        availability(min_version = V1_1),
    )]
    pub struct ModuleProcessed;
}

fn file_is_string(module: &Module, op: Source) -> Result<(), String> {
    let is_string = |file| module.defined_by::<DebugString>(file).is_some();
    rule(op.file(module).is_none_or(is_string), "`file` must be a `spirv.String`")
}

fn follows_source(module: &Module, op: SourceContinued) -> Result<(), String> {
    let previous = module.previous_op(op.op).map(|previous| module.kind(previous));
    rule(matches!(previous, Some(Source::KIND | SourceContinued::KIND)), "it must follow the source that it continues")
}
