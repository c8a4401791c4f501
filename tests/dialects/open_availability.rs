//! Ops that need an extension or a capability which the grammar doesn't list, or several things at once.

use crate::assert_says;
use spirula::Error;
use spirula::ir::{Extension, Module, Registry};
use spirula::prelude::*;
use spirula_tests::judges;

const PLAIN: Target = Target::VULKAN_1_1;

capabilities! {
    atom Acme: "SPV_ACME_sparkle" + 60000;
}

#[dialect]
mod acme {
    use super::*;

    #[op(name = "acme.Sparkle", opcode = 60001, availability(extensions(SPV_ACME_sparkle), capabilities(60000)))]
    pub fn sparkle(word: u32) -> u32 {
        word
    }

    #[op(name = "acme.Median", extended_set = "SPV_AMD_shader_trinary_minmax", opcode = 8, traits(Pure))]
    pub fn median(a: u32, b: u32, c: u32) -> u32 {
        a.min(b).max(a.max(b).min(c))
    }

    #[op(name = "acme.Both", availability(capabilities(Int64 + Float64, Int8)))]
    pub fn both(word: u32) -> u32 {
        word
    }
}

#[kernel]
fn all(#[each] x: &mut u32) {
    *x = acme::both(acme::median(acme::sparkle(*x), 2, 9));
}

fn counts(module: &Module) -> [usize; 3] {
    [module.ops::<acme::sparkle>().count(), module.ops::<acme::median>().count(), module.ops::<acme::both>().count()]
}

#[test]
fn a_target_gets_the_op_only_if_it_has_all_that_the_op_needs() -> Result<(), Error> {
    let extended = PLAIN.with_extension(Extension::named("SPV_ACME_sparkle"));
    let cases = [
        (PLAIN, [0, 0, 0]),
        (extended.clone(), [0, 0, 0]),
        (PLAIN.with(Capability::numbered(60000)), [0, 0, 0]),
        (extended.with(Capability::numbered(60000)), [1, 0, 0]),
        (PLAIN.with(Acme), [1, 0, 0]),
        (PLAIN.with_extension(Extension::named("SPV_AMD_shader_trinary_minmax")), [0, 1, 0]),
        (PLAIN.with(Capability::Int64), [0, 0, 0]),
        (PLAIN.with(Capability::Int64).with(Capability::Float64), [0, 0, 1]),
        (PLAIN.with(Capability::Int8), [0, 0, 1]),
    ];
    for (target, expected) in cases {
        assert_eq!(counts(&all::module(&target)?), expected, "{target:?}");
        assert_eq!(target.allows(acme::both::AVAILABILITY), expected[2] == 1);
    }
    Ok(())
}

#[test]
fn a_module_declares_them_and_is_read_back_with_their_dialect() -> Result<(), Error> {
    let module = all::module(&PLAIN.with(Acme))?;
    let text = module.to_string();
    assert!(text.contains("[Shader, 60000], [SPV_ACME_sparkle]"), "{text}");
    let registry = Registry::spirv().with_dialect(acme::DIALECT);
    for read in [registry.parse(&text)?, registry.decode(&module.to_words()?)?] {
        read.verify_for(&PLAIN)?;
        assert_eq!(read.header.requirements, module.header.requirements);
    }
    assert_says(registry.parse(&text.replace(", 60000]", "]"))?.verify(), "`60000`, which is not declared");
    assert_says(Registry::spirv().decode(&module.to_words()?), "60000");
    assert_says(Device::cpu().restricted_to(&PLAIN.with(Acme)), "`60000`");
    Ok(())
}

#[test]
fn a_listed_name_or_number_is_the_listed_atom_and_sets_survive_text() -> Result<(), Error> {
    assert_eq!(Extension::named("SPV_KHR_shader_clock"), Extension::SPV_KHR_shader_clock);
    assert_eq!(capability_set!(11 + "SPV_KHR_shader_clock"), capability_set!(Int64 + SPV_KHR_shader_clock));
    assert_eq!(CapabilitySet::from(acme::both::AVAILABILITY), capability_set!(Int64 + Float64 | Int8));
    let set = capability_set!(Acme | 60002);
    assert_eq!(format!("{set:#}").parse::<CapabilitySet>()?, set);
    Ok(())
}

#[test]
#[ignore = "needs spirv-val"]
fn an_extended_set_brings_its_extension() -> Result<(), Error> {
    let words = all::spirv(&PLAIN.with_extension(Extension::named("SPV_AMD_shader_trinary_minmax")))?;
    let listing = judges::run("spirv-dis", &["-"], &judges::bytes(&words)).unwrap();
    let listing = String::from_utf8_lossy(&listing);
    assert!(
        listing.contains("OpExtension \"SPV_AMD_shader_trinary_minmax\"") && listing.contains("UMid3AMD"),
        "{listing}"
    );
    judges::spirv_val(&words, "vulkan1.1");
    Ok(())
}
