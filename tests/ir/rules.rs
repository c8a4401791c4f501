//! The rules of whole modules. Each file in `rules/` holds small modules between lines of `// -----`.
//!
//! `// error: TEXT` expects a fault on that line whose message has the text, and there must be no other faults.
//! `// target: NAME` adds the rules of a target.

use spirula::ir::{Module, Registry};
use spirula::{Error, Fault, Target};
use spirula_tests::judges;

const FILES: &[(&str, &str)] = &[
    ("control_flow.mlir", include_str!("rules/control_flow.mlir")),
    ("decorations.mlir", include_str!("rules/decorations.mlir")),
    ("functions.mlir", include_str!("rules/functions.mlir")),
    ("memory.mlir", include_str!("rules/memory.mlir")),
    ("requirements.mlir", include_str!("rules/requirements.mlir")),
    ("vulkan.mlir", include_str!("rules/vulkan.mlir")),
];

struct Case {
    file: &'static str,
    /// Starts with blank lines, so that its line numbers are those of the file.
    text: String,
    target: Option<&'static str>,
}

struct Expected<'c> {
    /// A fault of the module as a whole has no line.
    line: Option<u32>,
    words: &'c str,
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for &(file, whole) in FILES {
        let mut lines_above = 0;
        for text in whole.split("// -----") {
            let target = text.lines().find_map(|line| line.strip_prefix("// target: "));
            cases.push(Case { file, text: "\n".repeat(lines_above) + text, target });
            lines_above += text.matches('\n').count();
        }
    }
    cases
}

impl Case {
    fn module(&self) -> Result<Module, String> {
        Registry::spirv().parse_located(&self.text, self.file).map_err(|error| format!("{}:{error}", self.file))
    }

    fn target(&self) -> Option<Target> {
        self.target.map(|name| name.parse().unwrap())
    }

    fn expected(&self) -> Vec<Expected<'_>> {
        let on_line = |(number, line): (u32, _)| {
            let is_about_module = str::starts_with(line, "spirv.module");
            let words = str::split(line, " // error: ").skip(1);
            words.map(move |words| Expected { line: (!is_about_module).then_some(number), words })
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
        for Expected { line, words } in self.expected() {
            let fits =
                |fault: &Fault| fault.location.as_ref().map(|at| at.line) == line && fault.message.contains(words);
            match faults.iter().position(fits) {
                Some(found) => drop(faults.remove(found)),
                None => surprises.push(format!("{}:{}: no fault says: {words}", self.file, line.unwrap_or(0))),
            }
        }
        Ok(surprises.into_iter().chain(faults.iter().map(|fault| format!("unexpected: {fault}"))).collect())
    }

    /// A module that declares nothing is written for the version of its target, with any capability.
    fn words(&self) -> Vec<u32> {
        let mut module = self.module().unwrap();
        module.strip_locations();
        if let Some(target) = self.target().filter(|_| module.header.requirements.is_none()) {
            let inferred = Registry::spirv().decode(&module.to_words().unwrap()).unwrap().header.requirements.unwrap();
            module.declare_needs(&inferred.capabilities.into_iter().fold(target, Target::with)).unwrap();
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
        let arguments = ["--target-env", case.target.unwrap_or("spv1.6"), "-"];
        let verdict = judges::run("spirv-val", &arguments, &judges::bytes(&case.words()));
        if verdict.is_ok() != case.expected().is_empty() {
            disagreements.push(format!("{}\n{:?}", case.text.trim(), verdict.map(drop)));
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n\n"));
}
