//! The tensor language, from its text to each device.

use crate::examples::tensor_language::{self as language, PROGRAM, compile, dialect::weft};
use spirula::Error;
use spirula::ir::Registry;
use spirula_tests::{errors::message_of, judges};

on_backends! {
    [cpu, vulkan, wgpu];

    fn programs_give_their_matrices(device) {
        let result = |source| language::run(device, &compile(source, |_, _| {})?);
        assert_eq!(result(PROGRAM)?, [35.0, 44.0, 53.0, 44.0, 58.0, 72.0, 53.0, 72.0, 91.0]);
        assert_eq!(result("f a b = a b + '\nmain = 1,2 3,5 f 1,10,100 *")?, [4.0, 40.0, 400.0, 7.0, 70.0, 700.0]);
    }
}

#[test]
fn each_pass_does_its_part_and_leaves_text_that_reads_back() -> Result<(), Error> {
    let mut counts = Vec::new();
    compile(PROGRAM, |step, module| {
        let text = module.to_string();
        let read = Registry::spirv().with_dialect(weft::DIALECT).parse(&text);
        assert_eq!(read.unwrap_or_else(|error| panic!("{error} after {step} in\n{text}")).to_string(), text);
        counts.push(["FunctionCall", "weft.Transpose", "weft.For"].map(|op| text.matches(op).count()));
        assert_eq!(text.contains("tensor<3x3xf32>"), matches!(step, "infer-shapes" | "canonicalize"), "{step}");
    })?;
    assert_eq!(counts, [[3, 3, 0], [0, 4, 0], [0, 4, 0], [0, 2, 0], [0, 0, 19], [0, 0, 0]]);
    Ok(())
}

#[test]
fn a_mistake_is_reported_at_its_line() {
    let error = |source| message_of(compile(source, |_, _| {}));
    let unfit = error("square a = a a *\n\nmain = 1,2 square");
    assert!(unfit.contains("program:1:") && unfit.contains("can't multiply [1, 2] by [1, 2]"), "{unfit}");
    assert!(error("\nmain = 1,2;3").contains("line 2: `1,2;3` is no name or matrix"));
    assert!(error("f a = a\nmain = 1 2 f").contains("line 2: it leaves 2 matrices"));
    assert!(error("main = 1 +").contains("`+` lacks operands"));
    assert!(error("f = 1").contains("there is no `main`"));
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_the_result() -> Result<(), Error> {
    judges::spirv_val(&compile(PROGRAM, |_, _| {})?.to_words()?, "vulkan1.1");
    Ok(())
}
