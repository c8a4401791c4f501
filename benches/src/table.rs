//! Chooses the rows to measure, and prints each as Markdown when it is done.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering::Relaxed;

use crate::Outcome;
use crate::timing::{Comparison, IS_TRIAL};

/// What a row allows if its ratio is only reported.
pub const NO_GOAL: f64 = f64::INFINITY;

/// Words to look for in a row's name and in its peer's.
#[derive(Default)]
pub struct Filter {
    /// With none, every row is wanted.
    pub wanted: Vec<String>,
    pub skipped: Vec<String>,
}

pub struct Table {
    filter: Filter,
    notes: BTreeSet<String>,
    rows: usize,
    failures: usize,
}

impl Table {
    pub fn start(filter: Filter) -> Self {
        println!("| Row | Peer | Unit | Spirula | Peer's | Ratio | At most | Pairs |\n|{}", "---|".repeat(8));
        Self { filter, notes: BTreeSet::new(), rows: 0, failures: 0 }
    }

    fn wants(&self, name: &str, peer: &str) -> bool {
        let text = format!("{name} {peer}").to_lowercase();
        let holds = |word: &String| text.contains(&word.to_lowercase());
        let Filter { wanted, skipped } = &self.filter;
        (wanted.is_empty() || wanted.iter().any(holds)) && !skipped.iter().any(holds)
    }

    /// Measures a row if it is wanted. It fails if `measure` does, or if the median ratio is above `allowed`.
    pub fn row(
        &mut self,
        name: &str,
        peer: &str,
        allowed: f64,
        measure: impl FnOnce() -> Outcome<Comparison>,
    ) -> Option<Comparison> {
        if !self.wants(name, peer) {
            return None;
        }
        self.rows += 1;
        let outcome = measure();
        match &outcome {
            Ok(Comparison { unit, ours, theirs, ratio, pairs }) => {
                let goal = self.judge(ratio.median, allowed);
                println!("| {name} | {peer} | {unit} | {ours} | {theirs} | {ratio} | {goal} | {pairs} |");
            }
            Err(error) => {
                self.failures += 1;
                println!("| {name} | {peer} | | **failed** | | | | |");
                eprintln!("error: {name}: {error}");
            }
        }
        outcome.ok()
    }

    /// Adds a row that limits a figure of ours, whatever the peer's is.
    pub fn limit(&mut self, name: &str, unit: &str, figure: f64, allowed: f64) {
        let goal = self.judge(figure, allowed);
        println!("| {name} | | {unit} | {} | | | {goal} | |", rounded(figure));
    }

    /// Adds a row for the geometric mean of the ratios of `rows`, if there are several.
    pub fn mean(&mut self, name: &str, peer: &str, allowed: f64, rows: &[Comparison]) {
        if rows.len() > 1 {
            let mean = (rows.iter().map(|row| row.ratio.median.ln()).sum::<f64>() / rows.len() as f64).exp();
            let goal = self.judge(mean, allowed);
            println!("| {name} of {} | {peer} | | | | {} | {goal} | |", rows.len(), rounded(mean));
        }
    }

    fn judge(&mut self, figure: f64, allowed: f64) -> String {
        if allowed == NO_GOAL {
            return String::new();
        }
        if figure <= allowed || IS_TRIAL.load(Relaxed) {
            return rounded(allowed).to_string();
        }
        self.failures += 1;
        format!("{}, **missed**", rounded(allowed))
    }

    /// Adds a line below the table, about a device or the version of a peer.
    pub fn note(&mut self, note: String) {
        self.notes.insert(note);
    }

    /// Notes the version of a crate that this program was built with.
    pub fn note_crate(&mut self, name: &str) {
        self.note(format!("{name} {}", locked_version(include_str!("../../Cargo.lock"), name)));
    }

    pub fn finish(self) -> Outcome<()> {
        println!("\nMedians, with quartiles in brackets. A ratio is Spirula's figure over the peer's.\n");
        self.notes.iter().for_each(|note| println!("- {note}"));
        match (self.rows, self.failures) {
            (0, _) => Err("no row matches".into()),
            (_, 0) => Ok(()),
            (_, failures) => Err(format!("{failures} of the rows failed or missed their goal").into()),
        }
    }
}

fn rounded(figure: f64) -> f64 {
    (figure * 1e3).round() / 1e3
}

/// The version of a package in the text of a `Cargo.lock`.
pub fn locked_version<'a>(lock: &'a str, name: &str) -> &'a str {
    let heading = format!("name = {name:?}");
    lock.lines().skip_while(|line| *line != heading).nth(1).and_then(|line| line.split('"').nth(1)).unwrap_or("unknown")
}
