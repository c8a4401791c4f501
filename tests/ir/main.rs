//! Tests of the IR and of declaring ops.

mod availability;
mod bad_input;
mod declarations;
mod editing;
mod eval;
mod grammar;
mod round_trip;
mod samples;
mod verify;

#[test]
fn each_mistake_in_a_declaration_gives_one_error() {
    trybuild::TestCases::new().compile_fail("ui/declarations/*.rs");
}
