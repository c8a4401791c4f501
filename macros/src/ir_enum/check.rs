//! Checks that the cases of an enum can be told apart in binary and in text.

use super::parse::{IrEnum, Shape};
use std::collections::{HashMap, HashSet};
use syn::{Error, Result};

pub fn ir_enum(parsed: &IrEnum) -> Result<()> {
    let mut words = HashMap::new();
    let mut names = HashSet::new();
    for case in &parsed.cases {
        let refuse = |message: String| Err(Error::new(case.ident.span(), message));
        if let Some(first) = words.insert(case.word, &case.ident) {
            return refuse(format!("`{first}` has the same word; put `#[alias({})]` on it instead", case.ident));
        }
        if parsed.shape == Shape::Bits && case.word.count_ones() > 1 {
            return refuse(format!("{:#x} is more than one bit; give each bit a case", case.word));
        }
        if !case.parameters.is_empty() && (parsed.shape == Shape::Open || parsed.shape == Shape::Bits && case.word == 0)
        {
            return refuse("an open enum's case and the empty set take no parameters; remove them".to_owned());
        }
        for name in [case.name.clone()].into_iter().chain(case.aliases.iter().map(ToString::to_string)) {
            if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
                return refuse(format!("{name:?} can't be read from text; use ASCII letters, digits and `_`"));
            }
            if !names.insert(name.clone()) {
                return refuse(format!("`{name}` names two cases; rename one"));
            }
        }
    }
    if parsed.shape == Shape::Bits && !words.contains_key(&0) {
        return Err(Error::new(parsed.item.ident.span(), "the empty set needs a name; add `None = 0`"));
    }
    Ok(())
}
