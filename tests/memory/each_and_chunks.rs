//! Kernels that get only their own element or chunk, and specialisation constants.

use spirula::prelude::*;
use spirula_tests::devices::WORDS_ONLY;

#[kernel]
fn saxpy(a: f32, #[each] x: f32, #[each] y: &mut f32) {
    *y += a * x;
}

const WIDTH: usize = 3;

#[kernel(workgroup_size = 4)]
fn sort_rows(#[chunks(WIDTH)] row: &mut [u8], #[each] limit: &(u8, u8), #[each] sum: &mut u32) {
    row.sort_unstable();
    *sum = row.iter().map(|&it| it.clamp(limit.0, limit.1) as u32).sum();
}

#[kernel]
fn power(
    #[spec_constant] exponent: u8,
    #[each] x: &mut f64,
    #[spec_constant] scale: f64,
    #[spec_constant] flips: bool,
) {
    *x = (0..exponent).fold(scale, |product, _| product * *x) * if flips { -1.0 } else { 1.0 };
}

#[kernel]
fn scale<T: Scalar>(by: T, #[each] x: &mut T, offsets: &[T]) {
    *x = *x * by + offsets[0];
}

#[kernel]
fn set(#[spec_constant] to: usize, #[each] x: &mut u32) {
    *x = to as u32;
}

judge_kernels!(saxpy, sort_rows);

#[test]
fn a_constant_beyond_32_bits_is_a_wrong_argument() -> Result<(), spirula::Error> {
    let device = Device::cpu();
    let outcome = set::launch(&device, 1 << 32, &mut device.zeroed(1)?);
    let Err(spirula::Error::Argument(message)) = outcome else { panic!("{outcome:?}") };
    assert!(message.starts_with("`to` of `set` is 4294967296"), "{message}");
    Ok(())
}

#[test]
fn an_element_needs_no_check() {
    assert!(saxpy::__kernel().compile(&Target::VULKAN_1_1).unwrap().interface.panic_buffer.is_none());
}

#[test]
fn an_exported_constant_has_an_id() {
    use rspirv::{dr::Operand, spirv::Decoration};
    let module = spirula_tests::judges::rspirv(&power::spirv(&WORDS_ONLY).unwrap());
    let ids = module.annotations.iter().filter(|it| it.operands[1] == Operand::Decoration(Decoration::SpecId));
    assert_eq!(Vec::from_iter(ids.map(|it| it.operands[2].unwrap_literal_bit32())), [0, 1, 2]);
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_specialisation_constants() {
    spirula_tests::judges::spirv_val(&power::spirv(&WORDS_ONLY).unwrap(), "vulkan1.0");
}

on_backends! {
    all with also_checked_and_words_only;

    fn each_element_once(device) {
        for len in [0, 1, 64, 1001] {
            let (x, mut expected): (Vec<f32>, Vec<f32>) = (0..len + 2).map(|i| (i as f32, 0.5)).unzip();
            let mut y = device.upload(&expected)?;
            saxpy::launch(device, 2.0, &device.upload(&x)?.slice(2..), &mut y.slice_mut(1..=len))?;
            x[2..].iter().zip(&mut expected[1..]).for_each(|(&x, y)| saxpy(2.0, x, y));
            assert_eq!(y.to_vec()?, expected);
        }
    }

    fn a_buffer_tells_a_generic_kernel_its_type(device) {
        let mut x = device.upload(&[3u16])?;
        scale::launch(device, 2, &mut x, &device.upload(&[1])?)?;
        assert_eq!(x.to_vec()?, [7]);
    }

    fn the_last_chunk_is_shorter(device) {
        let mut rows = Vec::from_iter((0..29).map(|i: u8| i * 89));
        let mut expected = [0; 10];
        let mut buffer = device.upload(&rows)?;
        let mut sums = device.zeroed(10)?;
        sort_rows::launch(device, &mut buffer, &device.upload(&[(10, 200); 10])?, &mut sums)?;
        rows.chunks_mut(WIDTH).zip(&mut expected).for_each(|(row, sum)| sort_rows(row, &(10, 200), sum));
        assert_eq!((buffer.to_vec()?, sums.to_vec()?), (rows, expected.to_vec()));
    }

    fn unequal_shares_are_refused(device) {
        let outcome = sort_rows::launch(device, &mut device.zeroed(7)?, &device.zeroed(3)?, &mut device.zeroed(2)?);
        let message = "`row` of `sort_rows` has 3 chunks but `sum` has 2 elements; each invocation needs one of both";
        assert_eq!(outcome.unwrap_err().to_string(), message);
    }

    fn each_constant_has_its_own_pipeline(device) {
        for (exponent, scale, flips, expected) in [(3, 0.5, false, 13.5), (2, 0.5, false, 4.5), (2, 2.0, true, -18.0)] {
            let mut x = device.upload(&[3.0])?;
            power::launch(device, exponent, &mut x, scale, flips)?;
            assert_eq!(x.to_vec()?, [expected]);
        }
    }
}
