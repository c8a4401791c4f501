//! Reading, checking and writing a large binary, beside `rspirv`, `spirv-opt`, and ourselves on a tenth of it.

use std::fs;
use std::hint::black_box;
use std::process::Command;

use rspirv::binary::Assemble;
use spirula::ir::Registry;

use crate::heap::peak_megabytes;
use crate::table::Table;
use crate::timing::{self, Comparison, Plan};
use crate::{Outcome, programs, sample};

const OF_RSPIRV: f64 = 0.5;
const OF_SPIRV_OPT: f64 = 0.2;
pub const FOR_TEN_TIMES: f64 = 12.0;

const HEADER_WORDS: usize = 5;

/// Counting bytes gives the same figure each time.
const MEMORY: Plan = Plan::exactly(1, "MB");

pub fn standalone_rows(table: &mut Table) {
    let registry = Registry::spirv();
    let mut beside_rspirv = |name: &str, measure: &dyn Fn(&[u32]) -> Outcome<Comparison>| {
        let measure = || {
            let words = sample::words(sample::FUNCTIONS)?;
            // `rspirv` signs the header.
            let ours = registry.decode(&words)?.to_words()?;
            let theirs = rspirv::dr::load_words(&words)?.assemble();
            if ours != words || theirs[HEADER_WORDS..] != words[HEADER_WORDS..] {
                return Err("the module changed on its way there and back".into());
            }
            measure(&words)
        };
        if table.row(name, "rspirv", OF_RSPIRV, measure).is_some() {
            table.note_crate("rspirv");
        }
    };
    let ours = |words: &[u32]| consume(registry.decode(words)?.to_words());
    let theirs = |words: &[u32]| consume(rspirv::dr::load_words(words).map(|module| module.assemble()));
    beside_rspirv("binary: to IR", &|words| {
        timing::compare(|| consume(registry.decode(words)), || consume(rspirv::dr::load_words(words)))
    });
    beside_rspirv("binary: to IR and back", &|words| timing::compare(|| ours(words), || theirs(words)));
    beside_rspirv("binary: to IR and back, memory", &|words| {
        MEMORY.compare(|| peak_megabytes(|| ours(words)), || peak_megabytes(|| theirs(words)))
    });

    let rewrite = |words: &[u32]| consume(rewrite(&registry, words));
    let sizes = || Outcome::Ok((sample::words(sample::FUNCTIONS * 10)?, sample::words(sample::FUNCTIONS)?));
    table.row("ten times the module", "ourselves", FOR_TEN_TIMES, || {
        let (large, small) = sizes()?;
        timing::compare(|| rewrite(&large), || rewrite(&small))
    });
    table.row("ten times the module, memory", "ourselves", FOR_TEN_TIMES, || {
        let (large, small) = sizes()?;
        MEMORY.compare(|| peak_megabytes(|| rewrite(&large)), || peak_megabytes(|| rewrite(&small)))
    });
}

pub fn rows(table: &mut Table) {
    if table.row("binary: read, verify and write 5 MB", "spirv-opt", OF_SPIRV_OPT, beside_spirv_opt).is_some() {
        table.note(programs::version("spirv-opt"));
    }
}

/// Each side is a whole process, from one file to another.
fn beside_spirv_opt() -> Outcome<Comparison> {
    let words = sample::words(sample::FUNCTIONS)?;
    let folder = programs::scratch("binary")?;
    let [input, ours, theirs] = ["input.spv", "ours.spv", "theirs.spv"].map(|name| folder.join(name));
    fs::write(&input, bytes(&words))?;
    let comparison = timing::compare(
        || programs::output(programs::job("rewrite")?.arg(&input).arg(&ours)).map(drop),
        || programs::output(Command::new("spirv-opt").arg(&input).arg("-o").arg(&theirs)).map(drop),
    )?;
    if fs::read(ours)? == fs::read(theirs)? {
        Ok(comparison)
    } else {
        Err("the two sides write different files".into())
    }
}

pub fn rewrite_file(input: &str, output: &str) -> Outcome<()> {
    let module = Registry::spirv().decode_bytes(&fs::read(input)?)?;
    module.verify()?;
    Ok(fs::write(output, bytes(&module.to_words()?))?)
}

fn rewrite(registry: &Registry, words: &[u32]) -> Result<Vec<u32>, spirula::Error> {
    let module = registry.decode(words)?;
    module.verify()?;
    module.to_words()
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn consume<T, E: std::error::Error + 'static>(outcome: Result<T, E>) -> Outcome<()> {
    Ok(black_box(outcome).map(drop)?)
}
