//! Each mistake gives one error, at its place. `TRYBUILD=overwrite cargo test -p spirula-ui-tests` updates the texts.

#[test]
fn each_mistake_gives_one_error() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("declarations/*.rs");
    cases.compile_fail("graphics/*.rs");
    cases.compile_fail("kernels/*.rs");
    // With a case that passes, trybuild builds rather than checks, and so sees the errors of constants too.
    cases.pass("strict_crate.rs");
}
