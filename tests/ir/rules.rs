//! The rules of whole modules. Each file in `rules/` holds small modules between lines of `// -----`.
//!
//! `// error: TEXT` expects a fault on that line whose message has the text, and there must be no other faults.
//! `// target: NAME` adds the rules of a target, and `// layout: FLAG` one of Vulkan's optional layouts.
//!
//! A module with lines that end in `// alone: TEXT` is valid without them. Each is then tried alone, with the lines
//! just above it that end in `// +`, and must cause one fault that has the text.

use spirula::ir::{Extension, Module, Registry};
use spirula::{BlockLayout, Error, Fault, Target};
use spirula_tests::judges;

const FILES: &[(&str, &str)] = &[
    ("control_flow.mlir", include_str!("rules/control_flow.mlir")),
    ("debug_info.mlir", include_str!("rules/debug_info.mlir")),
    ("decorations.mlir", include_str!("rules/decorations.mlir")),
    ("functions.mlir", include_str!("rules/functions.mlir")),
    ("graphs.mlir", include_str!("rules/graphs.mlir")),
    ("images.mlir", include_str!("rules/images.mlir")),
    ("layouts.mlir", include_str!("rules/layouts.mlir")),
    ("matrices.mlir", include_str!("rules/matrices.mlir")),
    ("memory.mlir", include_str!("rules/memory.mlir")),
    ("numbers.mlir", include_str!("rules/numbers.mlir")),
    ("pointers.mlir", include_str!("rules/pointers.mlir")),
    ("reflection.mlir", include_str!("rules/reflection.mlir")),
    ("requirements.mlir", include_str!("rules/requirements.mlir")),
    ("vendors.mlir", include_str!("rules/vendors.mlir")),
    ("vulkan.mlir", include_str!("rules/vulkan.mlir")),
    ("vulkan_stages.mlir", include_str!("rules/vulkan_stages.mlir")),
];

/// Each layout under the flag that `spirv-val` has for it.
const LAYOUTS: &[(&str, BlockLayout)] = &[
    ("--relax-block-layout", BlockLayout::Relaxed),
    ("--uniform-buffer-standard-layout", BlockLayout::UniformStandard),
    ("--scalar-block-layout", BlockLayout::Scalar),
    ("--workgroup-scalar-block-layout", BlockLayout::WorkgroupScalar),
];

const ALONE: &str = " // alone: ";
const WITH_NEXT: &str = " // +";

#[derive(Clone)]
struct Case {
    file: &'static str,
    /// Starts with blank lines, so that its line numbers are those of the file.
    text: String,
    target: Option<&'static str>,
    layout: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Line(u32),
    /// A fault of the module as a whole has no line.
    Module,
    /// A line that is tried alone may put another one at fault.
    CausedBy(u32),
}

struct Expected<'c> {
    place: Place,
    words: &'c str,
}

/// The module with none of the lines that are tried alone, and then with each.
fn variants(text: &str) -> Vec<String> {
    let mut count = 0;
    let mut turn_of = |line: &str| {
        let turn = (line.contains(ALONE) || line.ends_with(WITH_NEXT)).then_some(count);
        count += usize::from(line.contains(ALONE));
        turn
    };
    let turns: Vec<_> = text.lines().map(&mut turn_of).collect();
    let variant = |kept: Option<usize>| {
        let lines =
            text.lines().zip(&turns).map(|(line, &turn)| if turn.is_none() || turn == kept { line } else { "" });
        lines.collect::<Vec<_>>().join("\n")
    };
    std::iter::once(None).chain((0..count).map(Some)).map(variant).collect()
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for &(file, whole) in FILES {
        let mut lines_above = 0;
        for text in whole.split("// -----") {
            let setting = |prefix| text.lines().find_map(|line| line.strip_prefix(prefix));
            let target = setting("// target: ");
            let layout = setting("// layout: ");
            let case = |text: String| Case { file, text: "\n".repeat(lines_above) + &text, target, layout };
            cases.extend(variants(text).into_iter().map(case));
            lines_above += text.matches('\n').count();
        }
    }
    cases
}

/// The valid cases that have a layout, without it.
fn cases_that_lack_their_layout() -> Vec<Case> {
    let valid = cases().into_iter().filter(|case| case.layout.is_some() && case.expected().is_empty());
    valid.map(|case| Case { layout: None, ..case }).collect()
}

impl Case {
    fn module(&self) -> Result<Module, String> {
        Registry::spirv().parse_located(&self.text, self.file).map_err(|error| format!("{}:{error}", self.file))
    }

    fn target(&self) -> Option<Target> {
        let layouts = LAYOUTS.iter().filter(|(flag, _)| Some(*flag) == self.layout).map(|&(_, layout)| layout);
        self.target.map(|name| layouts.fold(name.parse().unwrap(), Target::with_layout))
    }

    fn expected(&self) -> Vec<Expected<'_>> {
        let on_line = |(number, line): (u32, _)| {
            let place = if str::starts_with(line, "spirv.module") { Place::Module } else { Place::Line(number) };
            let marked = str::split(line, " // error: ").skip(1).map(move |words| Expected { place, words });
            marked.chain(
                str::split_once(line, ALONE).map(|(_, words)| Expected { place: Place::CausedBy(number), words }),
            )
        };
        (1..).zip(self.text.lines()).flat_map(on_line).collect()
    }

    fn faults(&self) -> Result<Vec<Fault>, String> {
        let module = self.module()?;
        match self.target().map_or_else(|| module.verify(), |target| module.verify_for(&target)) {
            Ok(()) => Ok(Vec::new()),
            Err(Error::Invalid(faults)) => Ok(faults),
            Err(other) => Err(other.to_string()),
        }
    }

    fn surprises(&self) -> Result<Vec<String>, String> {
        let mut faults = self.faults()?;
        let mut surprises = Vec::new();
        for Expected { place, words } in self.expected() {
            let line = if let Place::Line(line) | Place::CausedBy(line) = place { Some(line) } else { None };
            let is_there = |fault: &Fault| fault.location.as_ref().map(|at| at.line) == line;
            let fits = |fault: &Fault| {
                (matches!(place, Place::CausedBy(_)) || is_there(fault)) && fault.message.contains(words)
            };
            match faults.iter().position(fits) {
                Some(found) => drop(faults.remove(found)),
                None => surprises.push(format!("{}:{}: no fault says: {words}", self.file, line.unwrap_or(0))),
            }
        }
        Ok(surprises.into_iter().chain(faults.iter().map(|fault| format!("unexpected: {fault}"))).collect())
    }

    fn verdict_of_spirv_val(&self) -> Result<(), String> {
        let arguments: Vec<_> =
            self.layout.into_iter().chain(["--target-env", self.target.unwrap_or("spv1.6"), "-"]).collect();
        judges::run("spirv-val", &arguments, &judges::bytes(&self.words())).map(drop)
    }

    /// A module that declares nothing is written for the version of its target, with any capability or extension.
    fn words(&self) -> Vec<u32> {
        let mut module = self.module().unwrap();
        module.strip_locations();
        if let Some(target) = self.target().filter(|_| module.header.requirements.is_none()) {
            let inferred = Registry::spirv().decode(&module.to_words().unwrap()).unwrap().header.requirements.unwrap();
            let named = inferred.extensions.iter().filter_map(|name| Extension::DESCRIPTOR.named(name));
            let extended =
                named.filter_map(|case| Extension::from_word(case.word)).fold(target, Target::with_extension);
            module.declare_needs(&inferred.capabilities.into_iter().fold(extended, Target::with)).unwrap();
        }
        module.to_words().unwrap()
    }
}

#[test]
fn each_fault_is_on_its_line_and_there_are_no_others() {
    let surprises: Vec<_> =
        cases().iter().flat_map(|case| case.surprises().unwrap_or_else(|error| vec![error])).collect();
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
}

#[test]
fn each_optional_layout_is_needed() {
    let cases = cases_that_lack_their_layout();
    assert_eq!(cases.len(), LAYOUTS.len());
    cases.iter().for_each(|case| assert!(!case.faults().unwrap().is_empty(), "{}", case.text.trim()));
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_needs_each_optional_layout() {
    for case in cases_that_lack_their_layout() {
        assert!(case.verdict_of_spirv_val().is_err(), "{}", case.text.trim());
    }
}

#[test]
fn debug_information_can_stand_before_the_first_label() {
    const LABEL: u32 = 2 << 16 | 248;
    let registry = Registry::spirv();
    let with_early_instruction = |set: &str| {
        let text = format!(
            r#"spirv.module Logical GLSL450 {{
              @set = "spirv.ExtInstImport"("{set}") : () -> !spirv.token
              spirv.func @f() "None" {{
                "spirv.ExtInst"(@set, 24, [], []) : (!spirv.token) -> !spirv.void
                spirv.Return
              }}
            }}"#
        );
        let mut words = registry.parse(&text).unwrap().to_words().unwrap();
        let label = words.iter().position(|&word| word == LABEL).unwrap();
        // The label's 2 words go after the instruction's 5.
        words[label..label + 7].rotate_left(2);
        registry.decode(&words)
    };
    with_early_instruction("OpenCL.DebugInfo.100").unwrap().verify().unwrap();
    assert!(with_early_instruction("NonSemantic.Notes").is_err_and(|it| it.to_string().contains("must be in a block")));
}

#[test]
fn no_corruption_of_a_case_makes_the_verifier_panic() {
    let registry = Registry::spirv();
    let mut state = 1u64;
    let mut refused = 0;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    for original in cases().iter().map(Case::words) {
        for _ in 0..40 {
            let mut words = original.clone();
            // Most words are ids or small enums, so a small number often leaves a module that can be read.
            words[5 + below(original.len() - 5)] = below(original[3] as usize) as u32;
            let Ok(module) = registry.decode(&words) else { continue };
            refused += usize::from(module.verify_for(&Target::VULKAN_1_3).is_err());
        }
    }
    assert!(refused > 500, "only {refused} reached a rule");
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_agrees_on_each_case() {
    let mut disagreements = Vec::new();
    for case in cases() {
        let verdict = case.verdict_of_spirv_val();
        if verdict.is_ok() != case.expected().is_empty() {
            disagreements.push(format!("{}\n{verdict:?}", case.text.trim()));
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n\n"));
}
