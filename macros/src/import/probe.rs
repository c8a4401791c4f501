//! Builds a copy by itself, to find what in it kernels can't have. Only rustc can tell, and in the user's crate its
//! error would stop the build, though no kernel may reach that code.

use super::copy::{Copy, Piece};
use crate::invocation::{Invocation, output_of};
use crate::root;
use std::{collections::BTreeMap, fs, path::Path};

/// Giving up one item may break those that use it, which the next round shows.
const MOST_ROUNDS: usize = 24;

/// The text of `copy`, once that has no errors.
pub fn until_it_builds(build: &Invocation, copy: &mut Copy) -> Result<String, String> {
    let folder = build.folder("spirula-imports").join(format!("probe-{}", std::process::id()));
    fs::create_dir_all(&folder).map_err(|error| format!("can't make `{}`: {error}", folder.display()))?;
    let outcome = rounds(build, copy, &folder);
    _ = fs::remove_dir_all(folder);
    outcome
}

fn rounds(build: &Invocation, copy: &mut Copy, folder: &Path) -> Result<String, String> {
    // A name that a macro writes can't hide a glob's in an import, so here too the copy comes from one.
    const START: &str = "macro_rules! items { ($($item:tt)*) => { pub mod copy { $($item)* } } } items! {\n";
    let file = folder.join("copy.rs");
    let mut report = String::new();
    for _ in 0..MOST_ROUNDS {
        let mut text = START.to_owned();
        let mut starts = Vec::new();
        for piece in &mut copy.pieces {
            starts.push(text.len());
            text.extend([piece.text(), "\n"]);
        }
        fs::write(&file, format!("{text}}}")).map_err(|error| format!("can't write `{}`: {error}", file.display()))?;
        let mut rustc = build.rustc();
        rustc.args([
            "--crate-type=lib",
            "--edition=2024",
            "--emit=metadata",
            "--error-format=short",
            "--cap-lints=allow",
        ]);
        rustc
            .arg(format!("--extern={}={}", root::name(), build.spirula.display()))
            .arg("--out-dir")
            .args([folder, &file]);
        let Err(errors) = output_of(rustc.env_remove("CARGO_MAKEFLAGS")) else {
            return Ok(text.split_off(START.len()));
        };
        report = errors;

        let lines: Vec<usize> = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut by_piece: BTreeMap<usize, Vec<(usize, String)>> = BTreeMap::new();
        for Diagnostic { line, column, message } in report.lines().filter_map(Diagnostic::parse) {
            let Some(&start) = lines.get(line - 1) else { continue };
            let offset = start + text[start..].char_indices().nth(column - 1).map_or(0, |(at, _)| at);
            let Some(index) = starts.partition_point(|&start| start <= offset).checked_sub(1) else { continue };
            by_piece.entry(index).or_default().push((offset - starts[index], message));
        }
        let mut has_changed = false;
        for (index, errors) in by_piece {
            if let Piece::Unit(unit) = &mut copy.pieces[index] {
                unit.give_up(&errors);
                has_changed = true;
            }
        }
        if !has_changed {
            break;
        }
        copy.spread_removals();
    }
    Err(format!("its copy doesn't build:\n{}", report.lines().take(10).collect::<Vec<_>>().join("\n")))
}

struct Diagnostic {
    line: usize,
    column: usize,
    message: String,
}

impl Diagnostic {
    /// Reads `copy.rs:LINE:COLUMN: error[CODE]: MESSAGE`.
    fn parse(printed: &str) -> Option<Self> {
        let mut parts = printed.split_once("copy.rs:")?.1.splitn(4, ':');
        let [line, column] = [parts.next()?.parse().ok()?, parts.next()?.parse().ok()?];
        let message = parts.next().filter(|kind| kind.trim().starts_with("error")).and(parts.next())?;
        // What follows is rustc's label, or its advice for a source that the user can't change.
        let message = without_label(message.trim()).replace("_in_an_impl_marked_device", "");
        Some(Self { line, column, message: message.chars().take(200).collect() })
    }
}

/// `message` up to the first colon that is not in quoted code.
fn without_label(message: &str) -> &str {
    let mut colons = message.match_indices(": ").map(|(at, _)| &message[..at]);
    colons.find(|before| before.matches('`').count() % 2 == 0).unwrap_or(message)
}
