//! Large arrays of constants, which a launch reads from a buffer.

use spirula::Error;
use spirula::prelude::*;

/// An array with `$entry` at each index `$i`.
macro_rules! table {
    ($len:expr, $blank:expr, |$i:ident| $entry:expr) => {{
        let mut table = [$blank; $len];
        let mut $i = 0;
        while $i < $len {
            table[$i] = $entry;
            $i += 1;
        }
        table
    }};
}

static WORDS: [u32; 70_000] = table!(70_000, 0, |i| (i * i % 1009) as u32);
static SQUARES: [u32; 5000] = table!(5000, 0, |i| (i * i) as u32);
const ROWS: [[i8; 40]; 30] = table!(30, [0; 40], |row| table!(40, 0, |column| (row * 7 + column * 3) as i8));
const MIXED: [(u64, f32, bool); 300] = table!(300, (0, 0.0, false), |i| ((i as u64) << 30, i as f32, i % 3 == 0));
const SPARSE: [Option<[u16; 2]>; 1100] = table!(1100, None, |i| if i % 5 == 4 { Some([i as u16, 9]) } else { None });

const LOOK_UP_LINE: u32 = line!() + 3;
#[kernel]
fn look_up(#[each] x: &mut u32) {
    *x = WORDS[*x as usize];
}

#[kernel]
fn look_up_all(#[each] x: u32, #[each] out: &mut [u64; 7]) {
    let at = x as usize;
    let (wide, float, flag) = MIXED[at % 300];
    let row = ROWS[at % 30];
    let found = match &SPARSE[at % 1100] {
        Some(pair) => pair[at % 2],
        None => 1,
    };
    let root = SQUARES.binary_search(&x).unwrap_or_else(|next| next - 1);
    let run: u32 = SQUARES[at % 100..][..3].iter().sum();
    let cells = (row[39] as i32 * 1000 + ROWS[at % 29][at % 40] as i32) as u64;
    *out = [wide, float as u64, flag as u64, cells, found as u64, root as u64, run as u64];
}

static CUBES: [u32; 5000] = table!(5000, 0, |i| (i * i * i % 65_521) as u32);
static WIDE_ROWS: [[u16; 1500]; 3] = table!(3, [0; 1500], |row| table!(1500, 0, |column| (row + 5 * column) as u16));
const SHELF: [&[u32]; 3] = [&[1, 2], &SQUARES, &CUBES];

#[kernel]
fn choose_and_change(#[each] x: u32, #[each] out: &mut [u32; 4]) {
    let at = x as usize;
    let chosen = if at.is_multiple_of(2) { &SQUARES } else { &CUBES };
    let row = &WIDE_ROWS[at % 3];
    let book = SHELF[at % 3];
    let mut own = MIXED;
    own[at % 300].2 ^= true;
    *out = [chosen[at], row[at % 1500] as u32, book[at % book.len()], own[at % 7].2 as u32 + own[299].1 as u32];
}

#[kernel]
fn change_words(#[each] x: &mut u32) {
    let mut own = SQUARES;
    own[*x as usize] += 1;
    *x = own[*x as usize / 2];
}

#[kernel]
fn mix_tables(#[each] x: &mut u32) {
    let mixed = if *x == 0 { [SQUARES, CUBES] } else { [CUBES, SQUARES] };
    *x = mixed[1][*x as usize];
}

#[kernel]
fn crowded(#[each] a: u32, #[each] b: u32, #[each] out: &mut u32) {
    *out = MIXED[(a + b) as usize].1 as u32;
}

#[kernel]
fn overcrowded(#[each] a: u32, #[each] b: u32, #[each] out: &mut u32) {
    *out = SQUARES[(a + b) as usize];
}

judge_kernels!(look_up_all);

#[test]
fn a_launched_module_does_not_grow_with_its_table() -> Result<(), Error> {
    for kernel in [look_up::__kernel(), change_words::__kernel()] {
        let words = kernel.compile(&Target::VULKAN_1_1)?.module.to_words()?;
        assert!(words.len() < 3000, "{}", words.len());
    }
    Ok(())
}

#[test]
fn choosing_each_entry_of_a_huge_array_is_an_error() {
    let message = mix_tables::spirv(&Target::VULKAN_1_1).unwrap_err().to_string();
    assert!(message.contains("tables.rs:") && message.contains("more than 8192 scalars"), "{message}");
}

#[test]
fn a_table_beyond_an_exported_module_is_an_error_at_its_line() {
    let (message, location) = spirula_tests::errors::refusal_of(look_up::spirv(&Target::VULKAN_1_1));
    assert_eq!((location.file.as_str(), location.line), (file!(), LOOK_UP_LINE));
    assert!(message.contains("70000 entries") && message.contains("65532"), "{message}");
}

on_backends! {
    all;

    fn every_entry_is_there_and_no_more(device) {
        let mut values = device.upload(&Vec::from_iter(0..70_000))?;
        look_up::launch(device, &mut values)?;
        assert!(values.to_vec()? == WORDS);
        look_up::launch(device, &mut device.upload(&[70_000])?)?;
        assert!(device.wait().unwrap_err().to_string().contains("the len is 70000 but the index is 70000"));
    }

    fn tables_of_any_shape_agree_with_the_host(device) {
        let inputs = Vec::from_iter((0..1200).map(|i| i * 13));
        let mut out = device.zeroed(inputs.len())?;
        look_up_all::launch(device, &device.upload(&inputs)?, &mut out)?;
        for (x, seen) in inputs.into_iter().zip(out.to_vec()?) {
            let mut expected = [0; 7];
            look_up_all(x, &mut expected);
            assert_eq!(seen, expected, "{x}");
        }
    }

    fn a_table_can_be_chosen_at_run_time_or_copied_and_changed(device) {
        let inputs = [0, 1, 2, 3, 304, 1499, 4999];
        let mut out = device.zeroed(inputs.len())?;
        choose_and_change::launch(device, &device.upload(&inputs)?, &mut out)?;
        for (x, seen) in inputs.into_iter().zip(out.to_vec()?) {
            let mut expected = [0; 4];
            choose_and_change(x, &mut expected);
            assert_eq!(seen, expected, "{x}");
        }
    }

    fn without_a_spare_buffer_a_table_goes_in_the_code_if_it_fits(device) {
        let device = &crate::with_four_buffers(device)?;
        let values = device.upload(&[3, 149])?;
        let mut out = device.zeroed(2)?;
        crowded::launch(device, &values, &values, &mut out)?;
        assert_eq!(out.to_vec()?, [6, 298]);
        let message = overcrowded::launch(device, &values, &values, &mut out).unwrap_err().to_string();
        assert!(message.contains("tables.rs:") && message.contains("5000 entries"), "{message}");
    }
}
