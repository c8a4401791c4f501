//! Ops and enums agree with rspirv's copy of the Khronos grammar, wherever that older copy has them.

use rspirv::dr::Operand as Theirs;
use rspirv::grammar::*;
use spirula::ir::{Availability, Capability, Encoding, EnumDescriptor, OpDescriptor, Version, traits};
use spirula::spirv::{self, ImageOperands, MemorySemantics, Scope};
use spirula_runtime::ir::Kind;
use std::collections::BTreeSet;

/// The instructions and capabilities that Khronos has changed since rspirv's copy.
const REVISED: &[&str] = &[
    "CooperativeMatrixConvertNV",
    "HitObjectRecordFromQueryEXT",
    "ReadPipeBlockingALTERA",
    "WritePipeBlockingALTERA",
    "Int64ImageEXT",
    "RayTracingOpacityMicromapKHR",
    "CooperativeMatrixReductionsEXT",
    "CooperativeMatrixPerElementOperationsEXT",
    "SplitBarrierEXT",
];

/// An instruction in one of rspirv's tables.
struct Entry {
    encoding: Encoding,
    name: &'static str,
    operands: &'static [LogicalOperand],
    needs: Needs,
}

/// The part of an availability that rspirv has.
#[derive(Debug, PartialEq)]
struct Needs {
    capabilities: BTreeSet<u32>,
    extensions: BTreeSet<&'static str>,
}

impl Needs {
    fn theirs(capabilities: &[rspirv::spirv::Capability], extensions: &[&'static str]) -> Self {
        let capabilities = capabilities.iter().map(|&capability| capability as u32).collect();
        Self { capabilities, extensions: extensions.iter().copied().collect() }
    }

    fn ours(availability: Availability) -> Self {
        Self {
            capabilities: availability.capabilities().iter().map(Capability::word).collect(),
            extensions: availability.extensions().iter().map(|extension| extension.name()).collect(),
        }
    }
}

impl Entry {
    fn of<Op: Copy + Into<u32>>(encoding: Encoding, it: &BaseInstruction<'static, Op>) -> Self {
        Self { encoding, name: it.opname, operands: it.operands, needs: Needs::theirs(it.capabilities, it.extensions) }
    }
}

fn entries() -> Vec<Entry> {
    let core = INSTRUCTION_TABLE.iter().map(|it| Entry::of(Encoding::Core(it.opcode as u16), it));
    let sets = [("GLSL.std.450", &GLSL_STD_450_INSTRUCTION_TABLE), ("OpenCL.std", &OPENCL_STD_100_INSTRUCTION_TABLE)];
    let extended = sets.into_iter().flat_map(|(set, table)| {
        table.iter().map(move |it| Entry::of(Encoding::Extended { set, number: it.opcode.into() }, it))
    });
    core.chain(extended).collect()
}

/// Each op that rspirv has, with its entry.
fn pairs() -> Vec<(&'static OpDescriptor, Entry)> {
    let ops = spirv::DIALECT.ops();
    let paired = |entry: Entry| Some((*ops.iter().find(|op| op.encoding == entry.encoding)?, entry));
    entries().into_iter().filter_map(paired).collect()
}

/// A name without its vendor, which changes when an extension is promoted.
fn stem(name: &str) -> &str {
    let name = name.rsplit('.').next().unwrap();
    let vendors = ["KHR", "EXT", "NV", "AMDX", "AMD", "INTEL", "ALTERA", "QCOM", "ARM", "VALVE"];
    vendors.iter().find_map(|vendor| name.strip_suffix(vendor)).unwrap_or(name)
}

#[test]
fn every_instruction_is_declared() {
    let ops = spirv::DIALECT.ops().into_iter().chain(spirv::BINARY_ONLY.ops()).map(|op| op.encoding);
    let types = spirv::DIALECT.types().into_iter().filter_map(|ty| ty.opcode.map(Encoding::Core));
    let declared: Vec<_> = ops.chain(types).collect();
    let missing: Vec<_> =
        entries().into_iter().filter(|it| !declared.contains(&it.encoding)).map(|it| it.name).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn opcodes_have_the_same_names() {
    let renamed = ["spirv.func", "spirv.GlobalVariable", "spirv.EXT.CooperativeMatrixConvertUse"];
    for (op, entry) in pairs().iter().filter(|(op, _)| !renamed.contains(&op.name)) {
        assert_eq!(stem(op.name), stem(entry.name));
    }
}

fn our_operand(kind: &Kind) -> String {
    match kind {
        Kind::Value(_) | Kind::Type | Kind::Block | Kind::Successor | Kind::EnumId(_) => "id".to_owned(),
        Kind::Word | Kind::Flag | Kind::Float | Kind::Wide => "number".to_owned(),
        Kind::String => "LiteralString".to_owned(),
        Kind::Enum(descriptor) => descriptor.name.to_owned(),
        Kind::Optional(inner) => our_operand(inner) + "?",
        Kind::Variadic(inner) => our_operand(inner) + "*",
        Kind::Tuple(kinds) => kinds.iter().map(our_operand).collect(),
        Kind::Number(_) | Kind::Array(..) | Kind::Struct(_) | Kind::Dense => "none of the grammar's".to_owned(),
    }
}

fn their_operand(operand: &LogicalOperand) -> String {
    let kind = match operand.kind {
        OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics => "id".to_owned(),
        OperandKind::LiteralInteger | OperandKind::LiteralFloat => "number".to_owned(),
        OperandKind::LiteralContextDependentNumber => "number*".to_owned(),
        OperandKind::PairLiteralIntegerIdRef => "numberid".to_owned(),
        other => format!("{other:?}"),
    };
    kind + match operand.quantifier {
        OperandQuantifier::One => "",
        OperandQuantifier::ZeroOrOne => "?",
        OperandQuantifier::ZeroOrMore => "*",
    }
}

#[test]
fn ops_have_the_same_operands() {
    // The IR holds these in another shape than the binary.
    let reshaped = ["Function", "ExtInst", "ExtInstWithForwardRefsKHR", "TypeForwardPointer"];
    let mut differing = Vec::new();
    for (op, entry) in pairs().iter().filter(|(_, it)| !reshaped.contains(&it.name) && !REVISED.contains(&it.name)) {
        let results = match op.results {
            _ if matches!(op.encoding, Encoding::Extended { .. }) => &[][..],
            [] => &[],
            _ if op.has(traits::Untyped) => &["IdResult"],
            _ => &["IdResultType", "IdResult"],
        };
        let arguments = op.arguments.iter().map(|argument| our_operand(&argument.kind));
        let ours: Vec<_> = results.iter().map(|&result| result.to_owned()).chain(arguments).collect();
        let theirs: Vec<_> = entry.operands.iter().map(their_operand).collect();
        if ours != theirs {
            differing.push(format!("{op:?}: {ours:?}, {theirs:?}"));
        }
    }
    assert!(differing.is_empty(), "{differing:#?}");
}

#[test]
fn ops_of_a_group_are_convergent() {
    // These only ask about a kernel that is to be enqueued.
    let is_of_group = |name: &str| (name.contains("Group") || name.contains("Subgroup")) && !name.contains("Kernel");
    let in_functions = pairs().into_iter().filter(|(op, _)| !op.has(traits::ModuleScope));
    let of_groups: Vec<_> = in_functions.filter(|(_, entry)| is_of_group(entry.name)).map(|(op, _)| op).collect();
    assert!(of_groups.len() > 150);
    let undeclared: Vec<_> = of_groups.iter().filter(|op| !op.effects().is_convergent()).collect();
    assert!(undeclared.is_empty(), "{undeclared:?}");
}

#[test]
fn ops_have_the_same_availability() {
    let pairs = pairs();
    let differing = pairs
        .iter()
        .filter(|(op, entry)| Needs::ours(op.availability) != entry.needs && !REVISED.contains(&entry.name));
    assert_eq!(differing.map(|(_, entry)| entry.name).collect::<Vec<_>>(), [""; 0]);
}

/// An enum of ours, and the way to rspirv's operand for one of its words.
struct EnumPair {
    ours: &'static EnumDescriptor,
    theirs: fn(u32) -> Option<Theirs>,
}

macro_rules! enum_pairs {
    ($from_word:ident: $($name:ident)*) => {
        [$(EnumPair {
            ours: $name::DESCRIPTOR,
            theirs: |word| rspirv::spirv::$name::$from_word(word).map(Theirs::$name),
        }),*]
    };
}

fn enum_pairs() -> impl Iterator<Item = EnumPair> {
    use spirv::*;
    let values = enum_pairs!(from_u32:
        SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass Dim SamplerAddressingMode
        SamplerFilterMode ImageFormat ImageChannelOrder ImageChannelDataType FPRoundingMode FPDenormMode
        QuantizationModes FPOperationMode OverflowModes LinkageType AccessQualifier HostAccessQualifier
        FunctionParameterAttribute Decoration BuiltIn Scope GroupOperation KernelEnqueueFlags Capability
        RayQueryIntersection RayQueryCommittedIntersectionType RayQueryCandidateIntersectionType PackedVectorFormat
        CooperativeMatrixLayout CooperativeMatrixUse TensorClampMode InitializationModeQualifier LoadCacheControl
        StoreCacheControl NamedMaximumNumberOfRegisters FPEncoding CooperativeVectorMatrixLayout ComponentType
    );
    let masks = enum_pairs!(from_bits:
        ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl MemorySemantics MemoryAccess
        KernelProfilingInfo RayFlags FragmentShadingRate RawAccessChainOperands CooperativeMatrixOperands
        CooperativeMatrixReduce TensorAddressingOperands MatrixMultiplyAccumulateOperands TensorOperands
    );
    values.into_iter().chain(masks)
}

#[test]
fn enums_have_the_same_cases() {
    let mut differing = Vec::new();
    for EnumPair { ours, theirs } in enum_pairs() {
        let words: Vec<u32> = if ours.is_bits { (0..32).map(|bit| 1 << bit).collect() } else { (0..8192).collect() };
        for (word, theirs) in words.into_iter().filter_map(|word| Some((word, theirs(word)?))) {
            let case = ours.case(word).unwrap_or_else(|| panic!("{theirs:?} is missing"));
            let plain = |name: &str| name.replace('_', "").to_uppercase();
            let shown = plain(&format!("{theirs:?}"));
            let is_named =
                case.aliases.iter().chain([&case.name]).any(|name| shown.contains(&format!("{})", plain(name))));
            let parameters = theirs.additional_operands();
            let agrees = is_named
                && Needs::ours(case.availability)
                    == Needs::theirs(&theirs.required_capabilities(), &theirs.required_extensions())
                && case.parameters.iter().map(our_operand).eq(parameters.iter().map(their_operand));
            if !agrees && !REVISED.contains(&case.name) {
                differing.push(format!("{}::{}", ours.name, case.name));
            }
        }
    }
    assert_eq!(differing, [""; 0]);
}

#[test]
fn enums_answer_at_compile_time() {
    const QUEUE_FAMILY: Availability = Scope::QueueFamilyKHR.availability();
    const IMPLIED: &[Capability] = Capability::Geometry.availability().capabilities();
    const LOWEST_BIT: Option<Availability> = MemorySemantics::from_word(0x8040).unwrap().availability().pop();
    const GRAD_PARAMETERS: usize = ImageOperands::DESCRIPTOR.case(0x4).unwrap().parameters.len();
    assert_eq!(QUEUE_FAMILY.min_version(), Some(Version::V1_5));
    assert_eq!(IMPLIED, [Capability::Shader]);
    assert_eq!(LOWEST_BIT, Some(Availability::any_of(&[Capability::Shader])));
    assert_eq!(GRAD_PARAMETERS, 2);
}
