//! Writes the programs of the seeds in `SPIRULA_SEEDS`, such as `0..500`, in groups that share a kernel.

mod generator;

use std::{env, fs, path::Path};

/// A kernel costs the driver a fixed time, and a large one more than its share.
const PER_GROUP: u64 = 16;

fn main() {
    println!("cargo::rerun-if-env-changed=SPIRULA_SEEDS");
    println!("cargo::rerun-if-env-changed=SPIRULA_TOPICS");
    let range = env::var("SPIRULA_SEEDS").unwrap_or_else(|_| "0..128".to_owned());
    let (start, end) = range.split_once("..").expect("`SPIRULA_SEEDS` is a range");
    let seeds: Vec<u64> = (start.parse().expect("a first seed")..end.parse().expect("a last seed")).collect();
    let mut source = String::new();
    let mut groups = String::new();
    // A seed has the same group, and so the same inputs, in whichever range it is run.
    for group in seeds.chunk_by(|one, next| one / PER_GROUP == next / PER_GROUP) {
        let number = group[0] / PER_GROUP;
        let mut members = String::new();
        for (index, &seed) in group.iter().enumerate() {
            let program = generator::generate(seed);
            source += &program.source;
            members += &format!("{index} seed_{seed} {seed} {:?} {}, ", program.topics, program.is_wide);
        }
        source += &format!("group!(group_{number} {number}: {members});\n");
        groups += &format!("group_{number}::GROUP, ");
    }
    source += &format!("pub const GROUPS: &[Group] = &[{groups}];\n");
    fs::write(Path::new(&env::var("OUT_DIR").expect("cargo sets it")).join("programs.rs"), source)
        .expect("it is writable");
}
