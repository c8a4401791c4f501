//! `OpenCL.DebugInfo.100` and `NonSemantic.Shader.DebugInfo`, which differ in little but how they write numbers.

use super::Verifier;
use super::signature::{Family::*, *};
use crate::analysis::inspect::{Variable, is_any_constant, is_parameter};
use crate::builtin::types::{Bool, Integer, Void};
use crate::builtin::{Function, TypeId};
use crate::ir::{Capability, Value};

const NONE: u32 = 0;
const UNIT: u32 = 1;
const BASIC: u32 = 2;
const VECTOR: u32 = 6;
const SIGNATURE: u32 = 8;
const ENUM: u32 = 9;
const COMPOSITE: u32 = 10;
const MEMBER: u32 = 11;
const INHERITANCE: u32 = 12;
const TEMPLATE: u32 = 14;
const PARAMETER: u32 = 15;
const TEMPLATE_PARAMETER: u32 = 16;
const PACK: u32 = 17;
const GLOBAL: u32 = 18;
const DECLARATION: u32 = 19;
const FUNCTION: u32 = 20;
const BLOCK: u32 = 21;
const DISCRIMINATOR: u32 = 22;
const SCOPE: u32 = 23;
const NO_SCOPE: u32 = 24;
const INLINED_AT: u32 = 25;
const LOCAL: u32 = 26;
const DECLARE: u32 = 28;
const VALUE: u32 = 29;
const OPERATION: u32 = 30;
const EXPRESSION: u32 = 31;
const MACRO: u32 = 32;
pub const SOURCE: u32 = 35;
const MODULE: u32 = 36;
const DEFINITION: u32 = 101;
pub const SOURCE_CONTINUED: u32 = 102;
pub const LINE: u32 = 103;
const NO_LINE: u32 = 104;
const MATRIX: u32 = 108;
const COOPERATIVE_MATRIX: u32 = 110;

/// The operand is one of these instructions of the same set.
macro_rules! one_of {
    ($what:literal: $($number:ident)|+) => {
        Want { what: $what, accepts: |of, value| of.is_peer(value, &[$($number),+]) }
    };
}

const A_SOURCE: Want = one_of!("a `DebugSource`": SOURCE);
const A_SCOPE: Want = one_of!("a lexical scope": UNIT | FUNCTION | BLOCK | DISCRIMINATOR | COMPOSITE | MODULE);
const A_BASIC_TYPE: Want = one_of!("a `DebugTypeBasic`": BASIC);
const A_FUNCTION: Want = one_of!("a `DebugFunction`": FUNCTION);
const A_LOCAL: Want = one_of!("a `DebugLocalVariable`": LOCAL);
const AN_EXPRESSION: Want = one_of!("a `DebugExpression`": EXPRESSION);
const AN_INLINING: Want = one_of!("a `DebugInlinedAt`": INLINED_AT);
const A_TYPE: Want = Want { what: "a debug type", accepts: is_type };
const A_RESULT: Want = Want {
    what: "a debug type or void",
    accepts: |of, value| {
        let named = of.module.defined_by::<TypeId>(value).map(|id| id.ty(of.module));
        named.map_or_else(|| is_type(of, value), |ty| of.module.type_is::<Void>(ty))
    },
};
const A_CLASS: Want = Want {
    what: "the `DebugTypeComposite` of a class or a struct",
    accepts: |of, value| of.is_peer(value, &[COMPOSITE]) && of.peer(value).and_then(|it| it.bits("Tag")) < Some(2),
};
const INTEGER: Want = Want { what: "an integer constant", accepts: is_integer_constant };
const KNOWN_SIZE: Want = Want {
    what: "an integer constant or `DebugInfoNone`",
    accepts: |of, value| is_integer_constant(of, value) || of.is_peer(value, &[NONE]),
};
const BOOLEAN: Want = Want {
    what: "a Boolean constant",
    accepts: |of, value| is_any_constant(of.module, value) && of.module.type_is::<Bool>(of.module.type_of(value)),
};
const LENGTH: Want =
    Want { what: "an integer constant of 32 or 64 bits, or the debug variable of an unsigned one", accepts: is_length };
const AN_INDEX: Want = Want {
    what: "an integer or a debug variable",
    accepts: |of, value| of.module.type_is::<Integer>(of.module.type_of(value)) || of.is_peer(value, &[LOCAL, GLOBAL]),
};
const CODE: Want = Want {
    what: "a function",
    accepts: |of, value| {
        of.module.defined_by::<Function>(value).is_some() || of.set.family == OpenClDebug && of.is_peer(value, &[NONE])
    },
};
const STATIC_STORAGE: Want = Want {
    what: "a variable, a constant, a `DebugExpression` or `DebugInfoNone`",
    accepts: |of, value| {
        Variable::behind(of.module, value).is_some()
            || is_any_constant(of.module, value)
            || of.is_peer(value, &[NONE, EXPRESSION])
    },
};
const LOCAL_STORAGE: Want = Want {
    what: "a variable or a parameter",
    accepts: |of, value| {
        Variable::behind(of.module, value).is_some() || is_parameter(of.module, value) || of.is_peer(value, &[NONE])
    },
};

fn is_type(of: Instruction<'_>, value: Value) -> bool {
    let number = of.peer(value).map(|peer| peer.signature.number);
    matches!(number, Some(NONE | BASIC..=TEMPLATE_PARAMETER | MATRIX..=COOPERATIVE_MATRIX))
}

fn is_integer_constant(of: Instruction<'_>, value: Value) -> bool {
    is_any_constant(of.module, value) && of.module.type_is::<Integer>(of.module.type_of(value))
}

fn is_length(of: Instruction<'_>, value: Value) -> bool {
    const UNSIGNED: u64 = 6;
    let module = of.module;
    if of.is_peer(value, &[LOCAL, GLOBAL]) {
        let ty = of.peer(value).and_then(|variable| of.peer(variable.value("Type")?));
        return ty.is_some_and(|ty| ty.bits("Encoding") == Some(UNSIGNED) && matches!(ty.bits("Size"), Some(32 | 64)));
    }
    // Only shaders have runtime arrays, whose length is given as 0, and lengths that are specialised.
    let is_fixed = of.set.family == ShaderDebug || matches!(module.constant_bits(value), Some(1..));
    is_fixed && is_integer_constant(of, value) && matches!(module.number_width(module.type_of(value)), Some(32 | 64))
}

const NAME: Slot = slot("Name", TEXT);
const LINKAGE: Slot = slot("Linkage Name", TEXT);
const TYPE: Slot = slot("Type", A_TYPE);
const BASE: Slot = slot("Base Type", A_TYPE);
const FILE: Slot = slot("Source", A_SOURCE);
const ROW: Slot = number("Line");
const COLUMN: Slot = number("Column");
const PARENT: Slot = slot("Parent", A_SCOPE);
const FLAGS: Slot = number("Flags");
const OFFSET: Slot = slot("Offset", INTEGER);
const SIZE: Slot = slot("Size", INTEGER);
const FUNCTION_TYPE: Slot = slot("Type", one_of!("a `DebugTypeFunction`": SIGNATURE));
const COMPONENT: Slot = slot("Component Type", A_BASIC_TYPE);
const VARIABLE: Slot = slot("Local Variable", A_LOCAL);
const FORMULA: Slot = slot("Expression", AN_EXPRESSION);
const INDICES: Slot = slot("Indexes", AN_INDEX).repeated();

#[rustfmt::skip]
pub const SIGNATURES: &[Signature] = &[
    row(NONE, "DebugInfoNone", &[]),
    row(UNIT, "DebugCompilationUnit", &[number("Version"), number("DWARF Version"), FILE, number("Language")]),
    row(BASIC, "DebugTypeBasic", &[
        NAME, SIZE, number("Encoding"), FLAGS.only_in(ShaderDebug),
        number("FPEncoding").only_in(ShaderDebug).optional(),
    ]),
    row(3, "DebugTypePointer", &[BASE, number("Storage Class"), FLAGS]),
    row(4, "DebugTypeQualifier", &[BASE, number("Type Qualifier")]),
    row(5, "DebugTypeArray", &[BASE, slot("Component Counts", LENGTH).repeated()]),
    row(VECTOR, "DebugTypeVector", &[slot("Base Type", A_BASIC_TYPE), number("Component Count")]),
    row(7, "DebugTypedef", &[NAME, BASE, FILE, ROW, COLUMN, PARENT]),
    row(SIGNATURE, "DebugTypeFunction", &[
        FLAGS, slot("Return Type", A_RESULT), slot("Parameter Types", A_TYPE).repeated(),
    ]),
    row(ENUM, "DebugTypeEnum", &[
        NAME, slot("Underlying Type", A_TYPE), FILE, ROW, COLUMN, PARENT, SIZE, FLAGS,
        slot("Value", INTEGER).repeated(), NAME.repeated(),
    ]),
    row(COMPOSITE, "DebugTypeComposite", &[
        NAME, number("Tag"), FILE, ROW, COLUMN, PARENT, LINKAGE, slot("Size", KNOWN_SIZE), FLAGS,
        slot("Members", one_of!("members, functions or inheritances": MEMBER | FUNCTION | DECLARATION | INHERITANCE))
            .repeated(),
    ]),
    row(MEMBER, "DebugTypeMember", &[
        NAME, TYPE, FILE, ROW, COLUMN,
        slot("Parent", one_of!("a `DebugTypeComposite`": COMPOSITE)).only_in(OpenClDebug), OFFSET, SIZE, FLAGS,
    ]),
    row(INHERITANCE, "DebugTypeInheritance", &[
        slot("Child", A_CLASS).only_in(OpenClDebug), slot("Parent", A_CLASS), OFFSET, SIZE, FLAGS,
    ]),
    row(13, "DebugTypePtrToMember", &[slot("Member Type", A_TYPE), slot("Parent", A_TYPE)]),
    row(TEMPLATE, "DebugTypeTemplate", &[
        slot("Target", one_of!("a `DebugTypeComposite` or a `DebugFunction`": COMPOSITE | FUNCTION)),
        slot("Parameters", one_of!("parameters of a template": PARAMETER | TEMPLATE_PARAMETER | PACK)).repeated(),
    ]),
    row(PARAMETER, "DebugTypeTemplateParameter", &[
        NAME, slot("Actual Type", A_TYPE), slot("Value", STATIC_STORAGE), FILE, ROW, COLUMN,
    ]),
    row(TEMPLATE_PARAMETER, "DebugTypeTemplateTemplateParameter", &[
        NAME, slot("Template Name", TEXT), FILE, ROW, COLUMN,
    ]),
    row(PACK, "DebugTypeTemplateParameterPack", &[
        NAME, FILE, ROW, COLUMN, slot("Parameters", one_of!("parameters of a template": PARAMETER)).repeated(),
    ]),
    row(GLOBAL, "DebugGlobalVariable", &[
        NAME, TYPE, FILE, ROW, COLUMN, PARENT, LINKAGE, slot("Variable", STATIC_STORAGE), FLAGS,
        slot("Static Member Declaration", one_of!("a `DebugTypeMember`": MEMBER)).optional(),
    ]),
    row(DECLARATION, "DebugFunctionDeclaration", &[NAME, FUNCTION_TYPE, FILE, ROW, COLUMN, PARENT, LINKAGE, FLAGS]),
    row(FUNCTION, "DebugFunction", &[
        NAME, FUNCTION_TYPE, FILE, ROW, COLUMN, PARENT, LINKAGE, FLAGS, number("Scope Line"),
        slot("Function", CODE).only_in(OpenClDebug),
        slot("Declaration", one_of!("a `DebugFunctionDeclaration`": DECLARATION | NONE)).optional(),
    ]),
    row(BLOCK, "DebugLexicalBlock", &[FILE, ROW, COLUMN, PARENT, NAME.optional()]),
    row(DISCRIMINATOR, "DebugLexicalBlockDiscriminator", &[FILE, number("Discriminator"), PARENT]),
    row(SCOPE, "DebugScope", &[slot("Scope", A_SCOPE), slot("Inlined At", AN_INLINING).optional()]),
    row(NO_SCOPE, "DebugNoScope", &[]),
    row(INLINED_AT, "DebugInlinedAt", &[ROW, slot("Scope", A_SCOPE), slot("Inlined", AN_INLINING).optional()]),
    row(LOCAL, "DebugLocalVariable", &[NAME, TYPE, FILE, ROW, COLUMN, PARENT, FLAGS, number("Arg Number").optional()]),
    row(27, "DebugInlinedVariable", &[slot("Variable", A_LOCAL), slot("Inlined", AN_INLINING)]),
    row(DECLARE, "DebugDeclare", &[VARIABLE, slot("Variable", LOCAL_STORAGE), FORMULA, INDICES]),
    row(VALUE, "DebugValue", &[VARIABLE, slot("Value", ANYTHING), FORMULA, INDICES]),
    row(OPERATION, "DebugOperation", &[number("Operation"), slot("Operands", INTEGER).repeated()]),
    row(EXPRESSION, "DebugExpression", &[slot("Operations", one_of!("`DebugOperation`s": OPERATION)).repeated()]),
    row(MACRO, "DebugMacroDef", &[slot("File", ANYTHING), ROW, NAME, slot("Value", TEXT).optional()]),
    row(33, "DebugMacroUndef", &[slot("File", ANYTHING), ROW, slot("Macro", one_of!("a `DebugMacroDef`": MACRO))]),
    // LLVM's translator writes one operand more than the spec has, after these.
    row(34, "DebugImportedEntity", &[NAME, number("Tag")]),
    row(SOURCE, "DebugSource", &[slot("File", TEXT), slot("Text", TEXT).optional()]),
    row(MODULE, "DebugModuleINTEL", &[]),
    row(DEFINITION, "DebugFunctionDefinition", &[slot("Function", A_FUNCTION), slot("Definition", CODE)]),
    row(SOURCE_CONTINUED, "DebugSourceContinued", &[slot("Text", TEXT)]),
    row(LINE, "DebugLine", &[
        FILE, number("Line Start"), number("Line End"), number("Column Start"), number("Column End"),
    ]),
    row(NO_LINE, "DebugNoLine", &[]),
    row(105, "DebugBuildIdentifier", &[slot("Identifier", TEXT), FLAGS]),
    row(106, "DebugStoragePath", &[slot("Path", TEXT)]),
    row(107, "DebugEntryPoint", &[
        slot("Entry Point", A_FUNCTION), slot("Compilation Unit", one_of!("a `DebugCompilationUnit`": UNIT)),
        slot("Compiler Signature", TEXT), slot("Command-line Arguments", TEXT),
    ]),
    row(MATRIX, "DebugTypeMatrix", &[
        slot("Vector Type", one_of!("a `DebugTypeVector`": VECTOR)), number("Vector Count"),
        slot("Column Major", BOOLEAN),
    ]),
    row(109, "DebugTypeVectorIdEXT", &[COMPONENT, slot("Component Count", ANY_WORD)]).since(101),
    row(COOPERATIVE_MATRIX, "DebugTypeCooperativeMatrixKHR", &[
        COMPONENT, slot("Scope", ANY_WORD), slot("Rows", ANY_WORD), slot("Columns", ANY_WORD), slot("Use", ANY_WORD),
    ]).since(101),
];

impl Verifier<'_> {
    /// The rules beyond the kinds of the operands.
    pub(super) fn debug_info(&mut self, instruction: Instruction<'_>) {
        if let Some(rule) = self.misplaced_debug_info(instruction).or_else(|| self.broken_debug_size(instruction)) {
            self.instruction_fault(instruction, rule);
        }
        if instruction.set.family == ShaderDebug {
            self.source_lines(instruction);
        }
    }

    fn misplaced_debug_info(&self, instruction: Instruction<'_>) -> Option<&'static str> {
        let module = self.module;
        let number = instruction.signature.number;
        let is_local = matches!(number, SCOPE | NO_SCOPE | DECLARE | VALUE | DEFINITION | LINE | NO_LINE);
        let block = module.block_of(instruction.op)?;
        Some(match module.function_of(block) {
            None if is_local && block == module.body() => "the instruction must be in a function",
            Some(_) if !is_local => "the instruction must be outside functions",
            Some(function) if number == DEFINITION && module.blocks(function.op).first() != Some(&block) => {
                "the instruction must be in the entry block"
            }
            Some(function) if number == DEFINITION && instruction.value("Definition") != module.result(function.op) => {
                "`Definition` must be the function that it is in"
            }
            _ => return None,
        })
    }

    fn broken_debug_size(&self, instruction: Instruction<'_>) -> Option<&'static str> {
        let has_long_vectors = self.has(Capability::Vector16) || self.has(Capability::LongVectorEXT);
        Some(match instruction.signature.number {
            _ if instruction.set.family == FirstDebug => return None,
            VECTOR => match instruction.bits("Component Count")? {
                0 => "`Component Count` must be above 0",
                5.. if !has_long_vectors => "`Component Count` can be at most 4 without longer vectors",
                _ => return None,
            },
            MATRIX if !matches!(instruction.bits("Vector Count")?, 1..=4) => "`Vector Count` must be from 1 to 4",
            ENUM if instruction.bits("Size")? == 0 => "`Size` must be above 0",
            _ => return None,
        })
    }
}
