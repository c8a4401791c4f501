//! Each of MLIR's ops gives one module from its own syntax and from the generic form.

use crate::{instructions, mlir_opt, parse};
use std::collections::BTreeSet;

/// A line `each A B: text` stands for that text with each name in place of `OP`.
fn source() -> String {
    let expand = |line: &str| match line.trim_start().strip_prefix("each ").and_then(|rest| rest.split_once(": ")) {
        Some((names, text)) => {
            names.split(' ').map(|name| text.replace("OP", &format!("spirv.{name}")) + "\n").collect()
        }
        None => format!("{line}\n"),
    };
    include_str!("every_op.txt").lines().map(expand).collect()
}

#[test]
fn the_generic_form_as_written_here_is_read() {
    let module = parse(&source());
    let faults: Vec<_> = module.all_ops().filter_map(|op| module.verify_op(op).err()).collect();
    assert!(faults.is_empty(), "{faults:#?}");
    assert_eq!(parse(&module.to_string()).to_string(), module.to_string());
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn all_that_mlir_prints_gives_the_same_module() {
    let source = source();
    let generic = mlir_opt(&["--mlir-print-op-generic"], &source);
    let names: BTreeSet<_> = generic.split('"').filter(|text| text.starts_with("spirv.")).collect();
    assert_eq!(names.len(), 306, "{names:?}");
    let expected = instructions(&parse(&source));
    for form in [&[][..], &["--mlir-print-op-generic"]] {
        for locations in [&[][..], &["--mlir-print-debuginfo"], &["--mlir-print-debuginfo", "--mlir-print-local-scope"]]
        {
            let mut module = parse(&mlir_opt(&[form, locations].concat(), &source));
            module.strip_locations();
            assert!(instructions(&module) == expected, "{form:?} {locations:?} gives\n{module}");
        }
    }
}
