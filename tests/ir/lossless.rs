//! Binaries from `spirv-as` keep every instruction on their way through the IR, and through its text.

use spirula::ir::Registry;
use spirula_tests::judges;
use std::collections::{BTreeSet, HashMap};

const SHADER: &str = "OpCapability Shader\nOpCapability Linkage";
const LOGICAL: &str = "OpMemoryModel Logical GLSL450";
const KERNEL: &str = "OpCapability Addresses\nOpCapability Kernel\nOpCapability Linkage";
const PHYSICAL: &str = "OpMemoryModel Physical64 OpenCL";
const BASICS: &str = "%void = OpTypeVoid\n%int = OpTypeInt 32 0\n%one = OpConstant %int 1\n%fn = OpTypeFunction %void";

pub fn assemble(source: &str) -> Vec<u32> {
    let bytes = judges::run("spirv-as", &["--target-env", "spv1.6", "-", "-o", "-"], source.as_bytes()).unwrap();
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// The instructions, with each id replaced by the start of its definition, and in functions with the one before.
fn content(words: &[u32]) -> BTreeSet<String> {
    let listing = judges::run("spirv-dis", &["--raw-id", "--no-header", "-"], &judges::bytes(words)).unwrap();
    let listing = String::from_utf8(listing).unwrap();
    let lines: Vec<Vec<_>> = listing.lines().map(|line| line.split_whitespace().collect()).collect();
    let show = |line: &[&str], names: &HashMap<&str, String>| {
        let word = |&word: &&str| {
            if word.starts_with('%') {
                format!("({})", names.get(word).map_or("", |name| name))
            } else {
                word.to_owned()
            }
        };
        line.iter().map(word).collect::<Vec<_>>().join(" ")
    };
    let names = (0..2).fold(HashMap::new(), |names, _| {
        let definitions = lines.iter().filter(|line| line.get(1) == Some(&"="));
        definitions.map(|line| (line[0], show(&line[2..], &names))).collect()
    });
    let mut content = BTreeSet::new();
    let mut previous = None;
    for line in lines.iter().filter(|line| line[..] != ["OpNoLine"]) {
        let shown = show(line, &names);
        content.insert(format!("{shown} after {previous:?}"));
        let is_in_function = (previous.is_some() || line.contains(&"OpFunction")) && line[..] != ["OpFunctionEnd"];
        previous = is_in_function.then_some(shown);
    }
    content
}

#[track_caller]
fn assert_lossless(source: &str) {
    let registry = Registry::spirv();
    let words = assemble(source);
    judges::spirv_val(&words, "spv1.6");
    let module = registry.decode(&words).unwrap();
    module.verify().unwrap_or_else(|error| panic!("{error} in\n{module}"));
    let parsed = registry.parse(&module.to_string()).unwrap_or_else(|error| panic!("{error} in\n{module}"));
    for written in [module.to_words().unwrap(), parsed.to_words().unwrap()] {
        judges::spirv_val(&written, "spv1.6");
        let before = content(&words);
        let after = content(&written);
        assert!(before == after, "these differ: {:#?}", before.symmetric_difference(&after).collect::<Vec<_>>());
    }
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn what_nothing_uses_is_kept() {
    assert_lossless(&format!(
        r#"{SHADER}
        %glsl = OpExtInstImport "GLSL.std.450"
        {LOGICAL}
        %spare = OpString "spare"
        OpName %two "two"
        {BASICS}
        %two = OpConstant %int 2
        %float = OpTypeFloat 32
        %column = OpTypeVector %float 2
        %matrix = OpTypeMatrix %column 3
        %image = OpTypeImage %float Cube 2 0 0 1 Unknown
        %sampled = OpTypeSampledImage %image
        %null = OpConstantNull %column"#
    ));
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn sources_and_lines_outside_blocks_are_kept() {
    assert_lossless(&format!(
        r#"{SHADER}
        {LOGICAL}
        %file = OpString "a.glsl"
        OpSource GLSL 450 %file "void main()"
        OpSourceContinued "{{}}"
        OpSourceExtension "GL_EXT_a"
        OpModuleProcessed "tidied"
        {BASICS}
        OpLine %file 1 1
        %pointer = OpTypePointer Private %int
        OpLine %file 2 1
        %two = OpConstant %int 2
        OpLine %file 3 1
        %global = OpVariable %pointer Private %two
        OpLine %file 4 1
        %main = OpFunction %void None %fn
        %entry = OpLabel
        OpLine %file 5 1
        OpReturn
        OpFunctionEnd"#
    ));
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn specialisation_constants_are_kept() {
    assert_lossless(&format!(
        r#"{SHADER}
        OpCapability ReplicatedCompositesEXT
        OpExtension "SPV_EXT_replicated_composites"
        {LOGICAL}
        OpDecorate %size SpecId 3
        {BASICS}
        %bool = OpTypeBool
        %pair = OpTypeVector %int 2
        %yes = OpSpecConstantTrue %bool
        %size = OpSpecConstant %int 8
        %both = OpSpecConstantComposite %pair %size %one
        %twice = OpSpecConstantCompositeReplicateEXT %pair %size
        %mixed = OpSpecConstantOp %pair VectorShuffle %both %twice 1 2
        %first = OpSpecConstantOp %int CompositeExtract %mixed 0
        %length = OpSpecConstantOp %int Select %yes %first %one
        %array = OpTypeArray %int %length"#
    ));
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn structs_can_point_to_each_other() {
    assert_lossless(&format!(
        "{KERNEL}
        {PHYSICAL}
        OpTypeForwardPointer %to_leaf CrossWorkgroup
        OpTypeForwardPointer %to_node CrossWorkgroup
        {BASICS}
        %leaves = OpTypeArray %to_leaf %one
        %node = OpTypeStruct %to_node %leaves
        %to_node = OpTypePointer CrossWorkgroup %node
        %leaf = OpTypeStruct %int %node
        %to_leaf = OpTypePointer CrossWorkgroup %leaf
        %null = OpConstantNull %to_leaf"
    ));
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn decorations_keep_their_spelling() {
    assert_lossless(&format!(
        r#"{KERNEL}
        {PHYSICAL}
        OpName %second "second"
        OpDecorate %import LinkageAttributes "import" Import
        OpDecorate %import UserSemantic "plain"
        OpDecorateId %second AlignmentId %one
        OpDecorate %group Restrict
        %group = OpDecorationGroup
        OpGroupDecorate %group %first
        OpGroupDecorate %group %second
        {BASICS}
        %pointer = OpTypePointer CrossWorkgroup %int
        %takes_two = OpTypeFunction %void %pointer %pointer
        %import = OpFunction %void None %takes_two
        %first = OpFunctionParameter %pointer
        %second = OpFunctionParameter %pointer
        OpFunctionEnd"#
    ));
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn non_semantic_instructions_can_mention_anything() {
    assert_lossless(&format!(
        r#"{SHADER}
        OpExtension "SPV_KHR_relaxed_extended_instruction"
        %set = OpExtInstImport "NonSemantic.Acme"
        {LOGICAL}
        %text = OpString "text"
        {BASICS}
        %early = OpExtInstWithForwardRefsKHR %void %set 1 %late %float %half
        %float = OpTypeFloat 32
        %half = OpConstant %float 0.5
        %late = OpExtInst %void %set 2 %early %int %text
        %first = OpFunction %void None %fn
        %a = OpLabel
        OpReturn
        OpFunctionEnd
        %between = OpExtInst %void %set 3 %first
        %second = OpFunction %void Inline %fn
        %b = OpLabel
        %inside = OpExtInst %void %set 4 %between %fn
        OpReturn
        OpFunctionEnd
        %last = OpExtInst %void %set 5 %second %between"#
    ));
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn old_debug_information_keeps_its_literals_and_its_place() {
    assert_lossless(&format!(
        r#"{KERNEL}
        %set = OpExtInstImport "OpenCL.DebugInfo.100"
        {PHYSICAL}
        %name = OpString "name"
        {BASICS}
        %source = OpExtInst %void %set DebugSource %name
        %unit = OpExtInst %void %set DebugCompilationUnit 2 4 %source OpenCL_C
        %basic = OpExtInst %void %set DebugTypeBasic %name %one Unsigned
        %struct = OpExtInst %void %set DebugTypeComposite %name Structure %source 7 3 %unit %name %one FlagIsPublic %member
        %member = OpExtInst %void %set DebugTypeMember %name %basic %source 8 5 %struct %one %one FlagIsPublic
        %step = OpExtInst %void %set DebugOperation PlusUconst 4
        %type = OpExtInst %void %set DebugTypeFunction FlagIsPublic %void
        %about = OpExtInst %void %set DebugFunction %name %type %source 9 1 %unit %name FlagIsPublic 10 %main
        %main = OpFunction %void None %fn
        %entry = OpLabel
        OpBranch %next
        %next = OpLabel
        %scope = OpExtInst %void %set DebugScope %about
        %phi = OpPhi %int %one %entry
        OpReturn
        OpFunctionEnd"#
    ));
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn graphs_are_kept() {
    assert_lossless(&format!(
        r#"{SHADER}
        OpCapability TensorsARM
        OpCapability GraphARM
        OpCapability VulkanMemoryModel
        OpExtension "SPV_ARM_tensors"
        OpExtension "SPV_ARM_graph"
        %tosa = OpExtInstImport "TOSA.001000.1"
        OpMemoryModel Logical Vulkan
        OpName %sum "sum"
        {BASICS}
        %zero = OpConstant %int 0
        %sizes = OpTypeArray %int %one
        %shape = OpConstantComposite %sizes %one
        %tensor = OpTypeTensorARM %int %one %shape
        %pointer = OpTypePointer UniformConstant %tensor
        %in = OpVariable %pointer UniformConstant
        %out = OpVariable %pointer UniformConstant
        %weights = OpGraphConstantARM %tensor 7
        %signature = OpTypeGraphARM 1 %tensor %tensor
        OpGraphEntryPointARM %graph "main" %in %out
        %graph = OpGraphARM %signature
        %input = OpGraphInputARM %tensor %zero
        %sum = OpExtInst %tensor %tosa ADD %input %weights
        OpGraphSetOutputARM %sum %zero
        OpGraphEndARM"#
    ));
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn alias_scopes_stand_among_the_decorations() {
    assert_lossless(&format!(
        r#"{KERNEL}
        OpCapability MemoryAccessAliasingINTEL
        OpExtension "SPV_INTEL_memory_access_aliasing"
        {PHYSICAL}
        %domain = OpAliasDomainDeclINTEL
        %scope = OpAliasScopeDeclINTEL %domain
        %list = OpAliasScopeListDeclINTEL %scope
        OpDecorateId %main NoAliasINTEL %list
        {BASICS}
        %main = OpFunction %void None %fn
        %entry = OpLabel
        OpReturn
        OpFunctionEnd"#
    ));
}
