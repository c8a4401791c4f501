//! The logical layout of a module: which instructions come before which.

use crate::builtin::*;
use crate::ir::OpKind;

/// In the spec's order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    HandleWidth,
    EntryPoints,
    ExecutionModes,
    Sources,
    Names,
    Processes,
    Decorations,
    Declarations,
    FunctionDeclarations,
    Functions,
    Graphs,
}

impl Section {
    pub const COUNT: usize = Self::Graphs as usize + 1;

    /// Where an instruction stands if it is outside functions. A function's place depends on whether it has a body.
    pub fn of(kind: OpKind) -> Self {
        use layout::*;
        match kind {
            DeclareCapability::KIND | ConditionalCapabilityINTEL::KIND => Self::Capabilities,
            DeclareExtension::KIND | ConditionalExtensionINTEL::KIND => Self::Extensions,
            ExtInstImport::KIND => Self::Imports,
            DeclareMemoryModel::KIND => Self::MemoryModel,
            SamplerImageAddressingModeNV::KIND => Self::HandleWidth,
            EntryPoint::KIND | ConditionalEntryPointINTEL::KIND => Self::EntryPoints,
            SetExecutionMode::KIND | SetExecutionModeId::KIND => Self::ExecutionModes,
            DebugString::KIND | Source::KIND | SourceContinued::KIND | SourceExtension::KIND => Self::Sources,
            Name::KIND | MemberName::KIND => Self::Names,
            ModuleProcessed::KIND => Self::Processes,
            Decorate::KIND | DecorateId::KIND | DecorateString::KIND => Self::Decorations,
            MemberDecorate::KIND | MemberDecorateIdEXT::KIND | MemberDecorateString::KIND => Self::Decorations,
            DecorationGroup::KIND | GroupDecorate::KIND | GroupMemberDecorate::KIND => Self::Decorations,
            _ if is_alias_declaration(kind) => Self::Decorations,
            Function::KIND => Self::FunctionDeclarations,
            Graph::KIND | GraphEntryPoint::KIND => Self::Graphs,
            _ => Self::Declarations,
        }
    }

    /// Completes "it must come before ..".
    pub fn contents(self) -> &'static str {
        match self {
            Self::Capabilities => "capabilities",
            Self::Extensions => "extensions",
            Self::Imports => "imported sets",
            Self::MemoryModel => "the memory model",
            Self::HandleWidth => "the width of handles",
            Self::EntryPoints => "entry points",
            Self::ExecutionModes => "execution modes",
            Self::Sources => "strings and sources",
            Self::Names => "names",
            Self::Processes => "records of processing",
            Self::Decorations => "decorations",
            Self::Declarations => "types, constants and global variables",
            Self::FunctionDeclarations => "functions",
            Self::Functions => "functions that have a body",
            Self::Graphs => "graphs",
        }
    }
}

/// These are written among the decorations that mention them, and are also read among the declarations.
pub(super) fn is_alias_declaration(kind: OpKind) -> bool {
    matches!(kind, AliasDomainDeclINTEL::KIND | AliasScopeDeclINTEL::KIND | AliasScopeListDeclINTEL::KIND)
}
