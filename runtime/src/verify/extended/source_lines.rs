//! The lines and columns in a shader's debug information, which must lie in the text of their source.

use super::Verifier;
use super::debug_info::{LINE, SOURCE, SOURCE_CONTINUED};
use super::signature::Instruction;

/// The length of each line, in bytes.
#[derive(Default)]
pub struct Lines(Vec<u64>);

impl Lines {
    /// The first line of `text` continues the last one so far.
    fn append(&mut self, text: &str) {
        let start = self.0.len().saturating_sub(1);
        let before = self.0.pop().unwrap_or(0);
        self.0.extend(text.split('\n').map(|line| line.len() as u64));
        self.0[start] += before;
    }

    /// Both count from 1, with 0 for unknown. A column can be the one after the line's last.
    fn check(&self, instruction: Instruction<'_>, line_name: &str, column_name: &str) -> Option<String> {
        let line = instruction.bits(line_name)?;
        let Some(length) = self.0.get(line.checked_sub(1)? as usize) else {
            return Some(format!("`{line_name}` is {line}, and the source has {} lines", self.0.len()));
        };
        let column = instruction.bits(column_name).filter(|&column| column > length + 1)?;
        Some(format!("`{column_name}` is {column}, and line {line} of the source ends at {}", length + 1))
    }
}

fn broken_range(line: Instruction<'_>) -> Option<&'static str> {
    let start = line.bits("Line Start")?;
    let end = line.bits("Line End")?;
    Some(match start {
        0 => "`Line Start` must be above 0",
        _ if end < start => "`Line End` can't be before `Line Start`",
        _ if end == start && line.bits("Column End")? < line.bits("Column Start")? => {
            "on one line, `Column End` can't be before `Column Start`"
        }
        _ => return None,
    })
}

impl Verifier<'_> {
    pub(super) fn source_lines(&mut self, instruction: Instruction<'_>) {
        let described = &mut self.described;
        let number = instruction.signature.number;
        if matches!(number, SOURCE | SOURCE_CONTINUED) {
            let text = instruction.text("Text");
            if number == SOURCE {
                described.last_source = text.and(self.module.result(instruction.op));
            }
            if let Some((source, text)) = described.last_source.zip(text) {
                described.sources.entry(source).or_default().append(text);
            }
            return;
        }
        let lines = instruction.value("Source").and_then(|source| described.sources.get(&source));
        let check = |line, column| lines?.check(instruction, line, column);
        let broken = if number == LINE {
            let outside = || check("Line End", "Column End").or_else(|| check("Line Start", "Column Start"));
            broken_range(instruction).map(str::to_owned).or_else(outside)
        } else {
            check("Line", "Column")
        };
        if let Some(rule) = broken {
            self.instruction_fault(instruction, rule);
        }
    }
}
