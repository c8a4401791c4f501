//! `assume` and `expect`.

use spirula::prelude::*;
use spirula::{Defect, Error};

#[kernel]
fn gather(table: &[u32], #[each] value: &mut u32) {
    let index = *value as usize;
    let next = *value as usize + 1;
    // SAFETY: The tests that mean to pass give indices in range.
    unsafe {
        assume(index < table.len());
        core::hint::assert_unchecked(next < table.len());
    }
    *value = if expect(index > 0, true) { table[index] + table[next] } else { expect(*value as u8, 0) as u32 };
}

const HINTED: Target = Target::VULKAN_1_1.with(Capability::ExpectAssumeKHR);

#[test]
fn hints_are_kept_only_where_the_target_has_them() {
    use spirula::spirv::{AssumeTrue, Expect};
    for (target, count) in [(HINTED, 2), (Target::VULKAN_1_1, 0)] {
        let compiled = gather::__kernel().compile(&target).unwrap();
        assert_eq!([compiled.module.ops::<AssumeTrue>().count(), compiled.module.ops::<Expect>().count()], [count; 2]);
        assert!(compiled.interface.panic_buffer.is_none(), "what is assumed is not checked");
    }
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_hints() {
    spirula_tests::judges::spirv_val(&gather::spirv(&HINTED).unwrap(), "vulkan1.1");
}

#[test]
fn the_checker_reports_a_false_assumption() -> Result<(), Error> {
    let device = Device::cpu_checked();
    gather::launch(&device, &device.upload(&[1, 2])?, &mut device.upload(&[1])?)?;
    assert!(matches!(device.wait(), Err(Error::Defect { kind: Defect::BrokenAssumption, .. })));
    Ok(())
}

on_backends! {
    all with also_checked_and_words_only;

    fn hints_change_no_result(device) {
        let mut values = device.upload(&[0, 2, 1])?;
        gather::launch(device, &device.upload(&[5, 6, 7, 8])?, &mut values)?;
        assert_eq!(values.to_vec()?, [0, 15, 13]);
    }
}
