//! `cfg` in a copy. It has the target's sizes and byte order, and no processor or system, so that portable code is taken.

use crate::invocation::{Invocation, output_of};
use crate::rules::{self, Token};
use std::process::Command;

/// The options that hold, as rustc prints them.
pub fn of_target(build: Option<&Invocation>) -> Result<Vec<String>, String> {
    let printed = output_of(build.map_or_else(|| Command::new("rustc"), Invocation::rustc).arg("--print=cfg"))?;
    let is_kept = |option: &&str| {
        ["panic", "target_endian", "target_has_atomic", "target_pointer_width"].iter().any(|it| option.starts_with(it))
    };
    Ok(printed.lines().filter(is_kept).map(str::to_owned).collect())
}

pub fn holds(predicate: &[Token], options: &[String]) -> bool {
    match &rules::flattened(predicate)[..] {
        [operator, Token::Group(_, _, operands)] => {
            let mut each = list(operands).map(|operand| holds(operand, options));
            match operator.text() {
                "all" => each.all(|holds| holds),
                "any" => each.any(|holds| holds),
                "not" => !each.any(|holds| holds),
                _ => false,
            }
        }
        option => {
            let option: String = option.iter().map(Token::text).collect();
            option == "true" || options.contains(&option)
        }
    }
}

/// The parts between commas.
pub fn list(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split(|token| token.text() == ",").filter(|part| !part.is_empty())
}
