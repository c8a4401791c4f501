//! What a kernel with no `target` gets at a launch that it doesn't fit.

use spirula::prelude::*;
use spirula::spirv::StorageClass;
use spirula::{Error, Limits};
use spirula_tests::elsewhere::wide_high_half;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The message of the lack, its set, and the text of the line that it points at.
#[track_caller]
fn lack<T>(outcome: Result<T, Error>) -> (String, Option<CapabilitySet>, &'static str) {
    let Some(Error::Unsupported(fault)) = outcome.err() else { panic!("nothing is unsupported") };
    let location = fault.location.unwrap();
    assert!(file!().ends_with(&location.file), "{location}");
    (fault.message, fault.needs, include_str!("launches.rs").lines().nth(location.line as usize - 1).unwrap().trim())
}

fn cpu(target: Target) -> Device {
    Device::cpu().restricted_to(&target).unwrap()
}

#[device]
fn root(x: f32) -> f32 {
    (x as f64).sqrt() as f32
}

#[kernel]
fn roots(#[each] x: &mut f32) {
    *x = root(*x);
}

#[test]
fn a_missing_type_is_named_at_its_use() -> Result<(), Error> {
    let device = cpu(Target::VULKAN_1_3);
    let mut values = device.upload(&[4.0])?;
    let (message, needs, line) = lack(roots::launch(&device, &mut values));
    assert_eq!(message, "a float of 64 bits needs the capability `Float64`, which the target lacks");
    assert_eq!((needs, line), (Some(capability_set!(Float64)), "(x as f64).sqrt() as f32"));
    assert_eq!(values.to_vec()?, [4.0]);
    Ok(())
}

#[kernel(workgroup_size = 2)]
fn copies(#[each] from: f64, #[each] to: &mut f64) {
    *to = from;
}

#[test]
fn a_lack_that_no_line_causes_is_at_the_kernel() {
    let (_, needs, line) = lack(copies::spirv(&Target::VULKAN_1_3));
    assert_eq!((needs, line), (Some(capability_set!(Float64)), "#[kernel(workgroup_size = 2)]"));
}

#[device]
struct Pixel(f32);

#[device]
impl Pixel {
    #[requires(FragmentStage + DerivativeControl)]
    fn slope(&self) -> f32 {
        self.0
    }
}

#[kernel]
fn declared(which: u32, out: &mut [u32]) {
    out[0] = wide_high_half(which, 3);
    out[1] = Pixel(1.0).slope() as u32;
}

#[test]
fn a_requirement_is_named_at_the_call() {
    let (message, needs, line) = lack(declared::spirv(&Target::VULKAN_1_1));
    assert_eq!(message, "`wide_high_half` needs `Int64`, which the target lacks");
    assert_eq!((needs, line), (Some(capability_set!(Int64)), "out[0] = wide_high_half(which, 3);"));
    // A kernel is a compute shader, whatever the target says.
    let (message, ..) =
        lack(declared::spirv(&Target::VULKAN_1_1.with(Capability::Int64).with(Capability::FragmentStage)));
    assert_eq!(message, "`slope` needs `FragmentStage + DerivativeControl`, and the target lacks `FragmentStage`");
}

#[kernel]
fn undecided(out: &mut [u32]) {
    out[0] = target_switch! { Int64 => 1, Float64 => 2 };
}

#[test]
fn a_switch_needs_one_best_arm() {
    let (message, needs, line) = lack(undecided::spirv(&Target::VULKAN_1_1));
    assert_eq!(message, "no arm of this `target_switch!` fits the target; add a `_` arm");
    assert_eq!(needs, Some(capability_set!(Int64 | Float64)));
    assert!(line.contains("target_switch!"));
    let (message, needs, _) = lack(undecided::spirv(Device::cpu().target()));
    assert!(message.starts_with("the arms `Int64` and `Float64` of this `target_switch!` fit the target equally well"));
    assert_eq!(needs, None);
}

#[kernel]
fn counts(#[workgroup] count: &AtomicU64, out: &mut [u64]) {
    out[0] = count.fetch_add(1, Relaxed);
}

#[test]
fn atomics_are_given_to_each_kind_of_memory_separately() {
    let target = |class| Target::VULKAN_1_2.with(Capability::Int64Atomics).without_in(Capability::Int64Atomics, class);
    assert!(counts::spirv(&target(StorageClass::StorageBuffer)).is_ok());
    let (message, _, line) = lack(counts::spirv(&target(StorageClass::Workgroup)));
    assert!(message.ends_with("`Int64Atomics` for `Workgroup` memory, which the target lacks"), "{message}");
    assert!(line.contains("fetch_add"));
}

#[kernel(workgroup_size = 256)]
fn large(out: &mut [u32]) {
    out[0] = 1;
}

#[kernel]
fn many(a: &[u32], b: &[u32], c: &[u32], out: &mut [u32]) {
    out[0] = a[0] + b[0] + c[0];
}

#[test]
fn a_targets_limits_hold_for_exports_and_launches() -> Result<(), Error> {
    let least = Target::VULKAN_1_1.with_limits(Limits::VULKAN);
    large::spirv(&Target::VULKAN_1_1)?;
    let message = large::spirv(&least).unwrap_err().to_string();
    assert_eq!(message, "too many invocations along x in a workgroup of `large`: 256, and the limit is 128");

    many::spirv(&least)?;
    let device = cpu(least);
    let input = device.zeroed(2)?;
    let mut out = device.zeroed(2)?;
    // The host can't rule out a panic on an empty buffer.
    let message = many::launch(&device, 1, &device.zeroed(0)?, &input, &input, &mut out).unwrap_err().to_string();
    assert_eq!(message, "too many buffers in `many` (one holds its panics): 5, and the limit is 4");

    let mut tiny = Limits::NONE;
    tiny.buffer_bytes = 4;
    let device = cpu(Target::VULKAN_1_1.with_limits(tiny));
    let outcome = large::launch(&device, 1, &mut device.zeroed(2)?);
    assert!(matches!(outcome, Err(Error::Limit { requested: 8, limit: 4, .. })), "{outcome:?}");
    Ok(())
}
