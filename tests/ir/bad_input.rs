//! Text and words that are no module give an error that says where and why, and never a panic.

use crate::samples::{BEYOND_MLIR, IRREGULAR, function, parse};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};
use spirula::ir::{Module, Registry};

#[test]
fn errors_in_text_have_a_place_and_a_cause() {
    let deep = format!("%0 = spirv.Undef : {}", "!spirv.struct<(".repeat(10_000));
    for (body, expected) in [
        ("%0 = spirv.IAddd %i, %i : i32", "3:10: unknown op `spirv.IAddd`; did you mean `spirv.IAdd`?"),
        ("%0 = acme.Mean %i", "add the dialect `acme`"),
        ("%0 = spirv.IAdd %i, %j : i32", "3:25: `%j` is not defined"),
        ("%i = spirv.Undef : i32", "3:5: `%i` is defined twice"),
        ("%0 = spirv.IEqual %i, %i : i64", "3:32: this says `i64`, but the value is `i32`"),
        ("%0 = spirv.Constant 256 : i8", "`256` is no `i8`"),
        ("spirv.Branch ^nowhere", "`^nowhere` is not defined"),
        ("spirv.Unreachable {flat}", "no result to name or decorate"),
        ("spirv.ControlBarrier <Devise>", "did you mean `Device`?"),
        ("\"spirv.Undef", "the string is not closed"),
        ("%0 = spirv.Constant dense<1> : !spirv.array<4000000000 x i32>", "shorthands stand for over"),
        ("%0 = spirv.Undef : !nothing", "unknown alias `!nothing`"),
        ("%0 = spirv.IAdd %i, %i {no_signd_wrap} : i32", "did you mean `no_signed_wrap`?"),
        (&deep, "more than 256 deep"),
    ] {
        let message = Registry::spirv().parse(&function("%i: i32", body)).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn errors_in_words_have_an_offset_and_a_cause() {
    let words = parse(IRREGULAR).to_words().unwrap();
    let changed = |at: usize, word| [&words[..at], &[word], &words[at + 1..]].concat();
    for (bad, expected) in [
        (Vec::new(), "word 0: this is not SPIR-V"),
        (changed(1, 0x20000), "word 1: 0x20000 is no version"),
        (changed(3, u32::MAX), "the limit is 4194303"),
        (changed(5, 2 << 16 | 9999), "word 5: no dialect in the registry has the opcode 9999"),
        (changed(5, 17), "its length is 0 words"),
        (changed(6, 9999), "word 5: `spirv.Capability`: in `capability`, 9999 is no `Capability`"),
        (words[..words.len() - 1].to_vec(), "ends inside a function"),
    ] {
        let message = Registry::spirv().decode(&bad).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

/// Whatever was read can be verified, printed and encoded, and if it is valid its text can be read again.
fn exercise(registry: &Registry, read: Result<Module, spirula::Error>) {
    let Ok(module) = read else { return };
    let (text, ..) = (module.to_string(), module.to_words(), module.to_mlir());
    if module.verify().is_ok() {
        assert_eq!(registry.parse(&text).unwrap_or_else(|error| panic!("{error} in\n{text}")).to_string(), text);
    }
}

/// `PROPTEST_CASES` makes it run longer.
pub fn runner() -> TestRunner {
    TestRunner::new(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })
}

#[test]
fn corrupt_words_never_panic() {
    let registry = Registry::spirv();
    for sample in [IRREGULAR, BEYOND_MLIR] {
        let words = parse(sample).to_words().unwrap();
        let edits = prop::collection::vec((any::<Index>(), prop_oneof![8 => 0..70u32, 1 => any::<u32>()]), 1..3);
        let outcome = runner().run(&edits, |edits| {
            let mut words = words.clone();
            edits.into_iter().for_each(|(at, word)| *at.get_mut(&mut words) = word);
            exercise(&registry, registry.decode(&words));
            Ok(())
        });
        outcome.unwrap();
    }
}

#[test]
fn corrupt_text_never_panics() {
    let registry = Registry::spirv();
    for sample in [IRREGULAR, BEYOND_MLIR, crate::text::DECLARATIONS, crate::mlir::REGIONS, crate::mlir::FORMS] {
        let pieces: Vec<_> = sample.split_inclusive([' ', '<', '(', '[', '\n']).collect();
        let outcome = runner().run(&(any::<[Index; 2]>(), any::<bool>()), |([to, from], ends_there)| {
            let mut changed = pieces.clone();
            *to.get_mut(&mut changed) = pieces[from.index(pieces.len())];
            changed.truncate(if ends_there { to.index(pieces.len()) + 1 } else { pieces.len() });
            exercise(&registry, registry.parse(&changed.concat()));
            Ok(())
        });
        outcome.unwrap();
    }
}
