//! Targets, and what a module needs of them.

use crate::samples::{function, parse, sum_kernel};
use spirula::ir::{Extension, Module, Registry, Version};
use spirula::spirv::{Decoration, EntryPoint, MemorySemantics};
use spirula::{Capability, Target};

fn declared(mut module: Module, target: &Target) -> (Vec<Capability>, Vec<String>) {
    module.declare_needs(target).unwrap();
    let requirements = module.header.requirements.unwrap();
    (requirements.capabilities, requirements.extensions)
}

#[test]
fn an_extension_stands_in_for_the_minimum_version_and_nothing_lifts_the_maximum() {
    let no_wrap = Decoration::NoSignedWrap.availability();
    let block = Decoration::BufferBlock.availability();
    let extended = Target::VULKAN_1_1.with_extension(Extension::SPV_KHR_no_integer_wrap_decoration);
    assert_eq!(
        [&Target::VULKAN_1_1, &extended, &Target::VULKAN_1_2].map(|target| target.allows(no_wrap)),
        [false, true, true]
    );
    assert_eq!([Target::VULKAN_1_1, Target::VULKAN_1_2].map(|target| target.allows(block)), [true, false]);
    assert_eq!(Capability::ExpectAssumeKHR.availability().min_version(), None);
}

#[test]
fn a_capability_brings_what_it_implies_and_its_extension() {
    const TARGET: Target = Target::new(Version::V1_0).with(Capability::VariablePointers);
    assert!(TARGET.has(Capability::Matrix) && TARGET.has_extension(Extension::SPV_KHR_variable_pointers));
    assert!(!TARGET.has(Capability::Int64));
}

#[test]
fn a_mask_needs_what_each_bit_needs() {
    let needs = (MemorySemantics::UniformMemory | MemorySemantics::Volatile).availability();
    let capabilities: Vec<_> = needs.map(|bit| bit.capabilities()).collect();
    assert_eq!(capabilities, [[Capability::Shader], [Capability::VulkanMemoryModel]]);
}

#[test]
fn storing_bytes_needs_only_the_storage_capability() {
    let both = |target: Target| target.with(Capability::Int8).with(Capability::StorageBuffer8BitAccess);
    let capabilities = vec![Capability::Shader, Capability::StorageBuffer8BitAccess];
    assert_eq!(
        declared(sum_kernel(8), &both(Target::VULKAN_1_1)),
        (capabilities.clone(), vec!["SPV_KHR_8bit_storage".into()])
    );
    assert_eq!(declared(sum_kernel(8), &both(Target::VULKAN_1_2)), (capabilities, vec![]));
}

#[test]
fn a_missing_capability_is_named_with_the_line_that_needs_it() {
    let message = sum_kernel(64).declare_needs(&Target::VULKAN_1_1).unwrap_err().to_string();
    assert_eq!(message, "src/sum.rs:7:5: an integer of 64 bits needs the capability `Int64`, which the target lacks");
    let message = sum_kernel(32).declare_needs(&Target::VULKAN_1_0).unwrap_err().to_string();
    assert!(message.contains("SPIR-V 1.3 or `SPV_KHR_storage_buffer_storage_class`"), "{message}");
    let mut bytes = parse(&function("%a: i8", "%0 = spirv.IAdd %a, %a : i8 loc(\"a.rs\":2:3)"));
    let target = Target::VULKAN_1_2.with(Capability::Linkage).with(Capability::StorageBuffer8BitAccess);
    let message = bytes.declare_needs(&target).unwrap_err().to_string();
    assert!(message.starts_with("a.rs:2:3: computing with 8-bit integers needs the capability `Int8`"), "{message}");
}

#[test]
fn a_name_gives_its_preset() {
    assert_eq!("vulkan1.1".parse(), Ok(Target::VULKAN_1_1));
    assert_eq!("spv1.4".parse(), Ok(Target::new(Version::V1_4)));
    let message = "vulkan9".parse::<Target>().unwrap_err().to_string();
    assert!(message.starts_with("unknown target `vulkan9`") && message.contains("opencl2.2"), "{message}");
}

#[test]
fn inference_keeps_a_shader_from_becoming_a_kernel() {
    let image = "!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>";
    let body = format!("%0 = \"spirv.ImageQueryLevels\"(%image) : ({image}) -> i32");
    let words = parse(&function(&format!("%image: {image}"), &body)).to_words().unwrap();
    let inferred = Registry::spirv().decode(&words).unwrap().header.requirements.unwrap();
    assert_eq!(inferred.capabilities, [Capability::Linkage, Capability::ImageQuery]);
}

#[test]
fn the_interface_follows_the_version() {
    let mut module = sum_kernel(32);
    for (target, length) in [(Target::VULKAN_1_2, 1), (Target::VULKAN_1_1, 0)] {
        module.declare_needs(&target).unwrap();
        assert_eq!(module.ops::<EntryPoint>().next().unwrap().interface(&module).len(), length);
    }
}
