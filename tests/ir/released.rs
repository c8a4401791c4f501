//! Files that releases wrote, which every later version must open whole. Add to `released/`, and never change a file.

use spirula::ir::Registry;
use spirula::{CapabilitySet, Tuner};
use spirula_tests::judges;
use std::fs;
use std::path::PathBuf;

fn files(extension: &str) -> Vec<PathBuf> {
    let list = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = list(PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/ir/released"))).flat_map(list);
    let found: Vec<_> = all.filter(|path| path.extension().is_some_and(|it| it == extension)).collect();
    assert!(!found.is_empty());
    found
}

/// Each instruction's opcode and number of operands, which don't depend on ids or on the order of declarations.
fn instructions(module: &rspirv::dr::Module) -> Vec<(u32, usize)> {
    let mut all: Vec<_> = module.all_inst_iter().map(|it| (it.class.opcode as u32, it.operands.len())).collect();
    all.sort_unstable();
    all
}

#[test]
fn each_binary_and_its_text_open_whole() {
    let registry = Registry::spirv();
    for path in files("spv") {
        let bytes = fs::read(&path).unwrap();
        let text = fs::read_to_string(path.with_extension("mlir")).unwrap();
        let expected = instructions(&rspirv::dr::load_bytes(&bytes).unwrap());
        let modules = [registry.decode_bytes(&bytes).unwrap(), registry.parse(&text).unwrap()];
        let [from_binary, from_text] = modules.map(|module| {
            module.verify().unwrap();
            let words = module.to_words().unwrap();
            assert_eq!(instructions(&judges::rspirv(&words)), expected, "{}", path.display());
            registry.decode(&words).unwrap().to_string()
        });
        assert_eq!(from_binary, from_text, "{}", path.display());
    }
}

#[test]
fn each_capability_set_opens_whole() {
    for text in files("set").into_iter().map(|path| fs::read_to_string(path).unwrap()) {
        assert_eq!(format!("{:#}", text.parse::<CapabilitySet>().unwrap()), text);
    }
}

#[test]
fn each_tuner_opens_whole() {
    for text in files("tuner").into_iter().map(|path| fs::read_to_string(path).unwrap()) {
        assert_eq!(text.parse::<Tuner>().unwrap().to_string(), text);
    }
}
