//! The report, in Markdown.

use std::collections::BTreeMap;
use std::env::consts::{ARCH, OS};
use std::fmt;
use std::time::Duration;

use spirula_conformance::{Fault, GROUPS};

/// How one check went. `Display` gives the line that a child process sends, and `parse` reads it.
pub struct Verdict {
    pub check: String,
    pub outcome: Result<(), Fault>,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, why) = match &self.outcome {
            Ok(()) => ("right", ""),
            Err(Fault::Lacking(why)) => ("lacking", why.as_str()),
            Err(Fault::Wrong(why)) => ("wrong", why.as_str()),
        };
        write!(f, "{word}\t{}\t{}", self.check, why.replace('\n', " "))
    }
}

impl Verdict {
    pub fn parse(line: &str) -> Option<Self> {
        let (word, rest) = line.split_once('\t')?;
        let (check, why) = rest.split_once('\t')?;
        let outcome = match word {
            "right" => Ok(()),
            "lacking" => Err(Fault::Lacking(why.into())),
            "wrong" => Err(Fault::Wrong(why.into())),
            _ => return None,
        };
        Some(Self { check: check.into(), outcome })
    }

    fn is_wrong(&self) -> bool {
        matches!(self.outcome, Err(Fault::Wrong(_)))
    }
}

/// How one device did.
pub struct Row {
    pub device: String,
    pub time: Duration,
    pub verdicts: Vec<Verdict>,
    /// How its process ended, if that was early.
    pub crash: Option<String>,
}

impl Row {
    pub fn is_right(&self) -> bool {
        let has_run = self.verdicts.iter().any(|it| it.outcome.is_ok());
        has_run && self.crash.is_none() && !self.verdicts.iter().any(Verdict::is_wrong)
    }

    fn cell(&self, group: &str) -> String {
        let all = Vec::from_iter(self.verdicts.iter().filter(|it| it.check.starts_with(group)));
        let right = all.iter().filter(|it| it.outcome.is_ok()).count();
        let wrong = all.iter().filter(|it| it.is_wrong()).count();
        let counts = [(right, "right"), (wrong, "**wrong**"), (all.len() - right - wrong, "lacking")];
        let counts = counts.into_iter().filter(|&(count, _)| count > 0);
        Vec::from_iter(counts.map(|(count, word)| format!("{count} {word}"))).join(", ")
    }
}

pub fn report(rows: &[Row]) -> String {
    let mut text = format!("Spirula {} on {OS} {ARCH}\n\n", env!("CARGO_PKG_VERSION"));
    text += &format!("| device | {} | time |\n{}|\n", GROUPS.join(" | "), "|---".repeat(GROUPS.len() + 2));
    for row in rows {
        let cells = GROUPS.map(|group| row.cell(group)).join(" | ");
        text += &format!("| {} | {cells} | {} s |\n", row.device.replace('|', "\\|"), row.time.as_secs());
    }
    for row in rows.iter().filter(|row| row.crash.is_some() || row.verdicts.iter().any(|it| it.outcome.is_err())) {
        text += &format!("\nOn {}:\n", row.device);
        let mut lacks = BTreeMap::<_, usize>::new();
        for Verdict { check, outcome } in &row.verdicts {
            match outcome {
                Ok(()) => {}
                Err(Fault::Wrong(why)) => text += &format!("- **Wrong:** `{check}`: {why}\n"),
                Err(Fault::Lacking(why)) => *lacks.entry(why).or_default() += 1,
            }
        }
        text.extend(row.crash.iter().map(|how| format!("- **The checks ended early:** {how}\n")));
        text.extend(lacks.iter().map(|(why, count)| format!("- {count} lacking: {why}\n")));
    }
    text
}
