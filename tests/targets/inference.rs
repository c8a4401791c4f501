//! What a module is made to declare. `spirv-val` judges each answer.

use spirula::ir::{Extension, Module, Registry, Version};
use spirula::prelude::*;
use spirula_tests::elsewhere::{Falcon, Heron};
use spirula_tests::judges;

fn shader(stage: &str, globals: &str, body: &str) -> Module {
    let mode = match stage {
        "GLCompute" => "spirv.ExecutionMode @main \"LocalSize\", 1, 1, 1",
        "Fragment" => "spirv.ExecutionMode @main \"OriginUpperLeft\"",
        _ => "",
    };
    let text = format!(
        "spirv.module Logical GLSL450 {{
            {globals}
            spirv.func @main() \"None\" {{
                {body}
                spirv.Return
            }}
            spirv.EntryPoint \"{stage}\" @main
            {mode}
        }}"
    );
    Registry::spirv().with_dialect(acme::DIALECT).parse(&text).unwrap_or_else(|error| panic!("{error}"))
}

const PER_VERTEX: &str = "!spirv.struct<(vector<4xf32> [BuiltIn=0], !spirv.array<1 x f32> [BuiltIn=3]), Block>";

fn per_vertex(member: u32, ty: &str) -> Module {
    let pointer = format!("!spirv.ptr<{PER_VERTEX}, Output>");
    let body = format!(
        "%out = spirv.mlir.addressof @out : {pointer}
        %member = spirv.Constant {member} : i32
        %0 = spirv.AccessChain %out[%member] : {pointer}, i32 -> !spirv.ptr<{ty}, Output>"
    );
    shader("Vertex", &format!("spirv.GlobalVariable @out : {pointer}"), &body)
}

/// Modules, their targets, and what each must come to declare.
fn cases() -> Vec<(Module, Target, &'static str)> {
    let old_buffer = "spirv.GlobalVariable @b bind(0, 0) : !spirv.ptr<!spirv.struct<(f32 [0]), BufferBlock>, Uniform>";
    let wraps = "%0 = spirv.Constant 1 : i32\n%1 = spirv.IAdd %0, %0 {no_signed_wrap} : i32";
    let primitive = "spirv.GlobalVariable @id built_in(\"PrimitiveId\") {flat} : !spirv.ptr<i32, Input>";
    let demote = Target::VULKAN_1_1.with(Capability::DemoteToHelperInvocation);
    vec![
        // `BufferBlock` ends with 1.3, where the decoration that 1.4 absorbed is an extension again.
        (shader("GLCompute", "", wraps), Target::VULKAN_1_2, "1.5 [Shader] []"),
        (
            shader("GLCompute", old_buffer, wraps),
            Target::VULKAN_1_2,
            "1.3 [Shader] [\"SPV_KHR_no_integer_wrap_decoration\"]",
        ),
        (shader("Fragment", primitive, ""), Target::VULKAN_1_0.with(Capability::Geometry), "1.0 [Geometry] []"),
        (shader("Fragment", primitive, ""), Target::VULKAN_1_0.with(Capability::Tessellation), "1.0 [Tessellation] []"),
        (
            shader("Fragment", "", "\"spirv.DemoteToHelperInvocation\"() : () -> ()"),
            demote,
            "1.3 [DemoteToHelperInvocation] [\"SPV_EXT_demote_to_helper_invocation\"]",
        ),
        (per_vertex(0, "vector<4xf32>"), Target::VULKAN_1_0, "1.0 [Shader] []"),
        (
            per_vertex(1, "!spirv.array<1 x f32>"),
            Target::VULKAN_1_0.with(Capability::ClipDistance),
            "1.0 [ClipDistance] []",
        ),
    ]
}

#[test]
fn a_module_declares_the_least_that_its_target_offers() {
    for (mut module, target, expected) in cases() {
        module.declare_needs(&target).unwrap();
        let declared = module.header.requirements.unwrap();
        assert_eq!(format!("{} {:?} {:?}", declared.version, declared.capabilities, declared.extensions), expected);
    }
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_what_is_declared() {
    for (mut module, target, _) in cases() {
        module.declare_needs(&target).unwrap();
        judges::spirv_val(&module.to_words().unwrap(), "vulkan1.2");
    }
}

#[test]
fn a_capability_brings_the_version_or_the_commonest_extension_that_it_needs() {
    assert_eq!(Target::VULKAN_1_0.with(Capability::GroupNonUniformVote).version(), Version::V1_3);
    let barycentric = Target::VULKAN_1_3.with(Capability::FragmentBarycentricKHR);
    assert_eq!(barycentric.extensions().collect::<Vec<_>>(), [Extension::SPV_KHR_fragment_shader_barycentric]);
}

#[dialect]
mod acme {
    use super::*;

    #[op(name = "acme.Dive", opcode = 9000, availability(capabilities(self::Falcon)))]
    pub struct Dive;
}

#[test]
fn an_op_can_need_an_atom_of_the_users_which_no_module_declares() {
    let mut module = shader("GLCompute", "", "\"acme.Dive\"() : () -> ()");
    let needs: Vec<_> = module.needs().iter().map(|need| need.set()).collect();
    assert_eq!(needs, [capability_set!(Shader), capability_set!(Falcon)]);
    let message = module.declare_needs(&Target::VULKAN_1_1.with(Heron)).unwrap_err().to_string();
    assert_eq!(message, "`acme.Dive` needs the capability `Falcon`, which the target lacks");
    module.declare_needs(&Target::VULKAN_1_1.with(Falcon)).unwrap();
    module.verify().unwrap();
    assert_eq!(module.header.requirements.unwrap().capabilities, [Capability::Shader]);
}
