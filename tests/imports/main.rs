//! `import!`, with the real crate as the judge.

#[macro_use]
extern crate spirula_tests;

use spirula::{Error, prelude::*};
use spirula_tests::errors::refusal_of;

spirula::import!(old as copy);
spirula::import!(libm as maths);
spirula::import!(oorandom as random);
spirula::import!(xxhash_rust as hashes);

/// Declares a test that `$body` gives the same in a kernel with the copy as on the host with the crate.
macro_rules! as_the_crate {
    ($(fn $name:ident($x:ident, $library:ident = $copy:ident or $real:ident) $body:block)*) => {$(
        mod $name {
            use spirula::prelude::*;

            fn real($x: u32) -> u32 {
                use ::$real as $library;
                $body
            }

            #[kernel]
            fn apply(#[each] $x: u32, #[each] out: &mut u32) {
                use crate::$copy as $library;
                *out = $body;
            }

            on_backends! {
                [cpu, vulkan];

                fn agrees(device) {
                    let inputs = [0, 1, 2, 7, 19, 1000, 0x7fff_fff1];
                    let mut out = device.zeroed(inputs.len())?;
                    apply::launch(device, &device.upload(&inputs)?, &mut out)?;
                    assert_eq!(out.to_vec()?, inputs.map(real));
                }
            }
        }
    )*};
}

as_the_crate! {
    fn editions_features_macros_and_dependencies(x, library = copy or old) {
        library::blend(x % 1000) + library::parts::r#gen(x % 50) + library::LEVEL
    }

    fn a_blanket_impl_of_a_dependency(x, library = copy or old) {
        use library::base::Twice;
        library::Dial(x % 1000).twice()
    }

    fn an_empty_enum_and_a_clone_beside_a_derived_copy(x, library = copy or old) {
        <library::Backwards as library::Order>::first(library::Pair(1, x))
    }

    fn a_function_that_hides_a_module_with_a_later_keyword_for_a_name(x, library = copy or old) {
        library::sums::salted(x % 1000)
    }

    fn numbers_that_are_types(x, library = copy or old) {
        use library::counting::{Number, Six};
        x % 1000 * Six::VALUE + Six::value()
    }

    fn functions_of_floats(x, library = maths or libm) {
        library::cbrtf(x as f32).to_bits() ^ library::logf(x as f32 + 0.5).to_bits()
    }

    fn random_numbers(x, library = random or oorandom) {
        library::Rand32::new(x as u64).rand_range(1..1000)
    }

    fn a_hash_that_reads_through_pointers(x, library = hashes or xxhash_rust) {
        let bytes: [u8; 20] = core::array::from_fn(|at| (x >> at) as u8);
        library::xxh32::xxh32(&bytes[..x as usize % 21], 1)
    }
}

fn line_of(location: &spirula::SourceLocation) -> String {
    let source = std::fs::read_to_string(&location.file).unwrap();
    source.lines().nth(location.line as usize - 1).unwrap().trim().to_owned()
}

#[kernel]
fn share(parts: u32, out: &mut [u32]) {
    out[0] = copy::shared(10, parts);
}

#[test]
fn a_panic_names_the_real_file_and_line() -> Result<(), Error> {
    let device = Device::cpu();
    let outcome = share::launch(&device, 1, 0, &mut device.zeroed(1)?).and_then(|()| device.wait());
    let Err(Error::Panic { location, .. }) = outcome else { panic!("{outcome:?}") };
    assert_eq!(line_of(&location), "whole / parts");
    Ok(())
}

#[kernel]
fn spell(out: &mut [u32]) {
    out[0] = copy::spelt(3);
}

#[kernel]
fn escape(out: &mut [u32]) {
    out[0] = copy::escaped();
}

#[test]
fn what_kernels_lack_is_refused_there_and_runs_on_the_host() {
    let (message, location) = refusal_of(spell::spirv(&Target::VULKAN_1_1));
    assert!(message.contains("allocation") && line_of(&location).contains("format!"), "{message}");
    let (message, location) = refusal_of(escape::spirv(&Target::VULKAN_1_1));
    assert!(message.contains("no method named `escape_default`") && line_of(&location).contains("escape"), "{message}");
    assert_eq!([copy::spelt(300), copy::escaped()], [3, 3]);
}
