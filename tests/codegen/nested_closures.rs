//! Closures that each call the one before twice.

use spirula::prelude::*;
use spirula_tests::errors::refusal_of;

/// Declares a function in which `$first` is wrapped in one more closure for each name.
macro_rules! doubling {
    ($name:ident($x:ident, $calls:ident) $start:ident = $first:expr; $($inner:ident $outer:ident,)* => $last:ident) => {
        #[device]
        #[allow(unused_mut)]
        fn $name($x: u32) -> u32 {
            let mut $calls = 0u32;
            let mut $start = $first;
            $(let mut $outer = |x: u32| { let y = $inner(x); $inner(y ^ x >> 3) };)*
            $last($x) ^ $calls
        }
    };
}

macro_rules! depths {
    ($shallow:ident $deep:ident($x:ident, $calls:ident) $first:expr) => {
        doubling!($shallow($x, $calls) step = $first; step a, a b, b c, c d, d e, e f, f g, g h, h i, i j, j k, k l, => l);
        doubling!($deep($x, $calls) step = $first; step a, a b, b c, c d, d e, e f, f g, g h, h i, i j, j k, k l, l m, m n, n o,
            o p, p q, q r, r s, s t, t u, u v, v w, w z, z aa, aa ab, ab ac, ac ad, ad ae, ae af, => af);
    };
}

depths!(pure deep_pure(seed, calls) |x: u32| x.rotate_left(5) * 3 + seed);
depths!(counting deep_counting(seed, calls) |x: u32| { calls += x; x * 5 + calls });

#[kernel]
fn shallow(#[each] value: &mut u32) {
    *value = pure(*value) + counting(*value);
}

#[kernel]
fn deep(#[each] value: &mut u32) {
    *value = deep_pure(*value) + deep_counting(*value);
}

#[kernel]
fn folded(out: &mut [u32]) {
    out[0] = deep_pure(1);
}

#[test]
fn they_give_the_hosts_result() {
    let device = Device::cpu();
    let mut values = device.upload(&[0, 1, 77]).unwrap();
    shallow::launch(&device, &mut values).unwrap();
    assert_eq!(values.to_vec().unwrap(), [0, 1, 77].map(|seed| pure(seed).wrapping_add(counting(seed))));
}

#[test]
fn the_module_grows_with_the_source() {
    let [shallow, deep] = [shallow::spirv, deep::spirv].map(|spirv| spirv(&Target::VULKAN_1_1).unwrap().len());
    // With every call inlined, the second would be 262,144 times as large.
    assert!(deep < 4 * shallow, "{shallow} and {deep} words");
}

#[test]
fn calls_that_stay_inlined_have_a_limit() {
    let (message, location) = refusal_of(folded::spirv(&Target::VULKAN_1_1));
    assert!(message.contains("16384 places") && location.file == file!(), "{message}");
}
