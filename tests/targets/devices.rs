//! The targets of devices, and narrowing them.

use spirula::ir::Version;
use spirula::prelude::*;
use spirula::{Error, Limits, MatrixElement, MatrixShape};
use spirula_tests::elsewhere::Falcon2;

fn refusal(own: &Target, other: &Target) -> String {
    let message = own.restricted_to(other).unwrap_err().to_string();
    message.split_once("it lacks ").unwrap().1.to_owned()
}

#[test]
fn a_device_cannot_pose_as_a_greater_one() {
    const ODD: &[MatrixShape] = &[MatrixShape::new([3, 5, 7], MatrixElement::F16, MatrixElement::F32)];
    let own = Target::VULKAN_1_1.with(Capability::CooperativeMatrixKHR);
    assert_eq!(refusal(&own, &Target::VULKAN_1_2), "SPIR-V 1.5, `ShaderNonUniform`");
    assert_eq!(refusal(&own, &Target::VULKAN_1_0.with(Falcon2)), "`Int64`");
    assert!(refusal(&own, &Target::OPENCL_1_2).contains("`Kernel`"));
    assert_eq!(refusal(&own, &own.clone().with_matrix_shapes(ODD)), "the matrix product 3x5x7: f16 * f16 + f32 -> f32");
}

#[test]
fn a_restricted_device_keeps_its_own_limits_and_shapes() -> Result<(), Error> {
    let device = Device::cpu();
    let bare = device.restricted_to(&Target::VULKAN_1_0)?;
    assert_eq!((bare.target().version(), bare.target().limits()), (Version::V1_0, device.target().limits()));
    assert!(bare.target().matrix_shapes().is_empty() && !bare.target().has(Capability::Int64));
    assert!(bare.restricted_to(&Target::VULKAN_1_0.with(Capability::Int64)).is_err());

    let matrices = Target::VULKAN_1_3.with(Capability::CooperativeMatrixKHR).with_limits(Limits::VULKAN);
    let matrices = device.restricted_to(&matrices)?;
    assert_eq!(matrices.target().matrix_shapes(), device.target().matrix_shapes());
    assert_eq!(matrices.target().limits().workgroup_invocations, 128);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_vulkan_device_states_its_limits_and_shapes() -> Result<(), Error> {
    let devices = Device::all().into_iter().collect::<Result<Vec<_>, _>>()?;
    assert_eq!(devices.last().map(Device::name), Some(Device::cpu().name()));
    let target = devices[0].target();
    assert!(target.has(Capability::Vulkan));
    assert!((128..=1 << 16).contains(&target.limits().workgroup_invocations));
    assert!((16 << 10..u32::MAX).contains(&target.limits().workgroup_bytes));
    assert_eq!(target.has(Capability::CooperativeMatrixKHR), !target.matrix_shapes().is_empty());
    Ok(())
}
