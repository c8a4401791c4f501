//! Reflection of glslang's modules, where sizes and locations take some working out.

use spirula::Error;
use spirula::reflect::Resource;
use spirula_tests::judges::glslang;

#[test]
#[ignore = "needs glslang"]
fn specialisation_constants_are_listed_and_size_what_they_size() -> Result<(), Error> {
    let source = "#version 450
        layout(local_size_x_id = 0) in;
        layout(constant_id = 7) const int COUNT = 3;
        layout(constant_id = 2) const bool IS_ON = true;
        layout(binding = 0) uniform Block { vec4 first; vec4 rest[COUNT * 2]; };
        layout(binding = 1) buffer Out { vec4 result; };
        void main() { result = IS_ON ? first : rest[1]; }";
    let module = glslang("comp", source)?;
    let mut constants = Vec::from_iter(module.spec_constants().map(|it| (it.id, it.name, it.default.bits)));
    constants.sort_unstable();
    assert_eq!(constants, [(0, "", 1), (2, "IS_ON", 1), (7, "COUNT", 3)]);
    assert_eq!(module.entry_points().next().unwrap().workgroup_size, None);
    assert!(matches!(module.bindings().next().unwrap().resource, Resource::Uniform(block) if block.size == 112));
    Ok(())
}

#[test]
#[ignore = "needs glslang"]
fn each_member_of_a_block_has_its_own_location() -> Result<(), Error> {
    let source = "#version 450
        layout(location = 2) out Passed { mat3 basis; vec2 uv; layout(location = 9) float fog; vec4 tint; } passed;
        void main() { passed.fog = 1.0; }";
    let module = glslang("vert", source)?;
    let outputs = module.entry_points().next().unwrap().outputs;
    let found = Vec::from_iter(outputs.iter().map(|port| (port.name, port.location)));
    assert_eq!(found, [("basis", 2), ("uv", 5), ("fog", 9), ("tint", 10)]);
    Ok(())
}
