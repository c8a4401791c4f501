//! A function that is called from many places is not written out at each.

use spirula::prelude::*;

#[kernel]
fn once(#[each] x: &mut f32, addend: f32) {
    *x = (x.sin() + 1.5).powf(*x) / *x + addend;
}

macro_rules! chain {
    ($($addend:literal)*) => {
        #[kernel]
        fn often(#[each] x: &mut f32) {
            $(*x = (x.sin() + 1.5).powf(*x) / *x + $addend;)*
        }

        const ADDENDS: &[f32] = &[$($addend),*];
    };
}

chain!(
    0.30 0.31 0.32 0.33 0.34 0.35 0.36 0.37 0.38 0.39 0.40 0.41 0.42 0.43 0.44 0.45 0.46 0.47 0.48 0.49
    0.50 0.51 0.52 0.53 0.54 0.55 0.56 0.57 0.58 0.59 0.60 0.61 0.62 0.63 0.64 0.65 0.66 0.67 0.68 0.69
    0.70 0.71 0.72 0.73 0.74 0.75 0.76 0.77 0.78 0.79 0.80 0.81 0.82 0.83 0.84 0.85 0.86 0.87 0.88 0.89
);

#[test]
fn many_calls_share_one_body() {
    let single = once::spirv(&Target::VULKAN_1_0).unwrap().len();
    let many = often::spirv(&Target::VULKAN_1_0).unwrap().len();
    println!("one call of each has {single} words, and 60 have {many}");
    assert!(many < 16 * single);
}

on_backends! {
    [cpu, vulkan];

    // The judge is the device's own single step, since a chain magnifies any difference in the last place.
    fn shared_bodies_give_the_same(device, backend) {
        let device = &if backend == Backend::Cpu { device.restricted_to(&Target::VULKAN_1_0)? } else { device.clone() };
        let inputs = [0.3, 1.0, 2.5, 4.0, 5.5];
        let mut stepped = device.upload(&inputs)?;
        ADDENDS.iter().for_each(|&addend| once::launch(device, &mut stepped, addend).unwrap());
        let mut chained = device.upload(&inputs)?;
        often::launch(device, &mut chained)?;
        let chained = chained.to_vec()?;
        assert!(chained.iter().any(|it| it.is_finite()), "{chained:?}");
        assert_eq!(format!("{chained:?}"), format!("{:?}", stepped.to_vec()?));
    }
}

judge_kernels!(often);
