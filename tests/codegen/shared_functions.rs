//! A function that is called from many places is in the module once.

use spirula::{Error, prelude::*};

#[device]
struct State {
    words: [u32; 3],
    last: Option<u32>,
}

#[device]
fn level0(state: &mut State, table: &[u32], salt: u32) -> bool {
    let [a, b, c] = state.words;
    state.words = [(a ^ salt).rotate_left(7) + b, (b * 5).rotate_left(9) ^ c, c + table[a as usize % 4]];
    state.last = if a % 3 == 0 { None } else { Some(a) };
    a < b
}

/// Each level calls the one before it four times.
macro_rules! levels {
    ($($name:ident $inner:ident;)*) => {$(
        #[device]
        fn $name(state: &mut State, table: &[u32], salt: u32) -> bool {
            let first = $inner(state, table, salt);
            if first && $inner(state, table, salt + 1) {
                return true;
            }
            $inner(state, table, state.last.unwrap_or(2)) != (state.words[0] % 64 == 0 && $inner(state, table, 3))
        }
    )*};
}

levels! {
    level1 level0; level2 level1; level3 level2; level4 level3; level5 level4; level6 level5;
    level7 level6; level8 level7; level9 level8; level10 level9; level11 level10; level12 level11;
}

#[device]
fn stirred(seed: u32, table: &[u32]) -> u32 {
    let mut state = State { words: [seed, 1, 2], last: None };
    level3(&mut state, table, seed) as u32 + state.words[2]
}

#[kernel]
fn shallow(table: &[u32], out: &mut [u32]) {
    out[global_id().x as usize] = stirred(global_id().x, table);
}

#[kernel]
fn deep(table: &[u32], out: &mut [u32]) {
    out[0] = level12(&mut State { words: [out[0]; 3], last: None }, table, 0) as u32;
}

on_backends! {
    [cpu, vulkan];

    fn helpers_compute_and_panic(device) {
        let (table, mut out) = ([3, 1, 4, 1], device.zeroed(64)?);
        shallow::launch(device, 64, &device.upload(&table)?, &mut out)?;
        assert_eq!(out.to_vec()?, (0..64).map(|seed| stirred(seed, &table)).collect::<Vec<_>>());

        let mut out = device.zeroed(64)?;
        shallow::launch(device, 64, &device.upload(&table[..3])?, &mut out)?;
        assert!(matches!(device.wait(), Err(Error::Panic { message, .. }) if message.ends_with("the index is 3")));
        let on_host = (0..64).map(|seed| std::panic::catch_unwind(|| stirred(seed, &table[..3])).unwrap_or(0));
        assert_eq!(out.to_vec()?, on_host.collect::<Vec<_>>());
    }
}

#[test]
fn the_module_grows_with_the_source() {
    let modules = [shallow::spirv, deep::spirv].map(|spirv| spirv(&Target::VULKAN_1_1).unwrap());
    assert!(spirula_tests::judges::rspirv(&modules[0]).functions.len() > 1);
    // With every call inlined, the second would be 262,144 times as large.
    assert!(modules[1].len() < 4 * modules[0].len(), "{:?}", modules.map(|words| words.len()));
}

judge_kernels!(shallow, deep);
