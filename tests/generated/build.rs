//! Writes the programs of the seeds in `SPIRULA_SEEDS`, such as `0..500`, as kernels of ten programs each.

mod program;

use std::{env, fmt::Write, fs, path::Path};

const PER_KERNEL: usize = 10;

fn main() {
    println!("cargo::rerun-if-env-changed=SPIRULA_SEEDS");
    let range = env::var("SPIRULA_SEEDS").unwrap_or_else(|_| "0..60".to_owned());
    let (start, end) = range.split_once("..").expect("`SPIRULA_SEEDS` is a range");
    let seeds: Vec<u64> = (start.parse().expect("a first seed")..end.parse().expect("a last seed")).collect();
    let mut source = String::new();
    for batch in seeds.chunks(PER_KERNEL) {
        let names: Vec<String> = batch.iter().map(|seed| format!("seed_{seed}")).collect();
        let programs: String = batch.iter().zip(&names).map(|(&seed, name)| program::generate(seed, name)).collect();
        writeln!(source, "programs! {{ from_{}: {};\n{programs}}}", batch[0], names.join(" ")).expect("a string grows");
    }
    fs::write(Path::new(&env::var("OUT_DIR").expect("cargo sets it")).join("programs.rs"), source)
        .expect("it is writable");
}
