//! `cfg` in a copy. It has the target's sizes and byte order, and no processor or system, so that portable code is taken.

use crate::invocation::{Invocation, output_of};
use crate::rules::{self, Token};
use std::process::Command;

/// The options that hold, as rustc prints them.
pub fn of_target(build: Option<&Invocation>) -> Result<Vec<String>, String> {
    const KEPT: [&str; 5] = ["debug_assertions", "panic", "target_endian", "target_has_atomic", "target_pointer_width"];
    let mut rustc = build.map_or_else(|| Command::new("rustc"), Invocation::rustc);
    let given = |flag| build.into_iter().flat_map(move |build| build.values(flag));
    let is_profile = |option: &&str| ["debug-assertions", "opt-level", "panic"].iter().any(|it| option.starts_with(it));
    rustc.args(given("-C").filter(is_profile).flat_map(|option| ["-C", option]));
    let printed = output_of(rustc.arg("--print=cfg"))?;
    let of_target = printed.lines().filter(|option| KEPT.iter().any(|it| option.starts_with(it)));
    // Such as those of `RUSTFLAGS`.
    let others = given("--cfg").filter(|option| !option.starts_with("feature=") && *option != "test");
    Ok(of_target.chain(others).map(str::to_owned).collect())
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
