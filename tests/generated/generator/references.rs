//! References that are chosen at run time, reseated, and bound by patterns.

use super::{Generator, Scope, observed};

/// `P` is a place.
const THROUGH_A_UNIQUE_ONE: &[&str] = &[
    "if #c { r = &mut P; }\n*r «+=¦^=¦=» #w;",
    "r = if #c { &mut P } else { «r¦&mut P» };\n*r += #k;",
    "r = match #3 { 0 => &mut P, 1 => r, _ => &mut P };\n*r *= 3;",
    "for turn in 0..n % 4 {\n*r += turn + 1;\nif *r & 1 == 0 { r = &mut P; }\n}",
    "r = either(#c, &mut x, &mut row[#3]);\n*r -= #w;",
    "{\nlet outer = &mut r;\n**outer += #k;\n}",
    "seen += core::mem::replace(r, #w);",
];

const THROUGH_A_SHARED_ONE: &[&str] = &[
    "if #c { r = &P; }",
    "r = «r.max(&P)¦data.get(#9).unwrap_or(r)¦[r, &P, &P][#3]¦*[&r, &&P][#2]»;",
    "for item in «&row¦data» {\nif item «<¦>» r { r = item; }\n}",
    "let earlier = r;\nr = &P;\nseen += earlier;",
    "{\nlet mut other = &P;\nif #c { core::mem::swap(&mut r, &mut other); }\nseen += other;\n}",
];

const PATTERNS: &[&str] = &[
    "x %= 6;\nmatch x {\nref mut r @ «0¦1..=2» | ref mut r @ «5¦2..=4» «¦if #c »=> *r += #w,\n_ => {}\n}",
    "both = (both.0 % 3, both.1 % 3);\nmatch both {\n(ref mut r, «0¦1») | («0¦2¦_», ref mut r) «¦if *r != 1 »=> *r += 10,\n_ => {}\n}",
    "if let [r, _, «0..=4¦1»] | [_, r, «5..=9¦2»] | [0, _, r] = &mut row { *r ^= #w; }",
    "match row {\n[ref mut r, 0..=3, _] | [0..=5, ref mut r, _] | [.., ref mut r] => *r += #k,\n}",
    "let mut outcome = if #c { Ok(x) } else { Err(#w) };\nlet («Ok(ref mut r) | Err(ref mut r)) = ¦Ok(r) | Err(r)) = &mut »outcome;\n*r += 1;\nx = outcome.unwrap_or_else(|error| !error);",
    "let mut held = (#c).then_some(both);\nif let Some((ref mut r, 0..=5) | (_, ref mut r)) = held { *r += 7; }\nboth = held.unwrap_or((1, 2));",
];

/// rustc runs a guard once for each alternative that matches.
const GUARDS: &[&str] = &[
    "match (#w % 8, #w % 3) {\n(«0..=3 | 2..=9¦1 | 1 | 4¦_», «_¦0 | 0..=1») «¦| (_, 2) »if { x += 1; «false¦x & 1 == 0¦#c» } => both.0 += 1,\n\
     (3.., _) «¦| (_, 1) »if { x *= 3; #c } => both.1 += 1,\n_ => {}\n}",
    "match «both¦(#w, #w)» {\n(one, _) | (_, one) if { x = x * 5 + one; one & 1 == «0¦1» } => row[0] = one,\n_ => {}\n}",
    "seen += matches!(row, [one, ..] | [_, one, _] | [.., one] if tick(&mut x) & 2 == one & 2) as u32;",
];

pub fn reseated(generator: &mut Generator, scope: &mut Scope) -> String {
    let steps = if generator.one_in(3) {
        format!("let mut r = &P;\n{}seen += r;", generator.some(1..=3, THROUGH_A_SHARED_ONE, scope))
    } else {
        format!("let mut r = &mut P;\n{}*r += 1;", generator.some(1..=2, THROUGH_A_UNIQUE_ONE, scope))
    };
    with_places(generator, &steps, scope)
}

pub fn bound_by_patterns(generator: &mut Generator, scope: &mut Scope) -> String {
    let steps = generator.some(1..=2, PATTERNS, scope);
    with_places(generator, &steps, scope)
}

pub fn changed_by_guards(generator: &mut Generator, scope: &mut Scope) -> String {
    let steps = generator.any(GUARDS, scope);
    with_places(generator, &steps, scope)
}

/// Declares the places that `steps` use, and observes them afterwards.
fn with_places(generator: &mut Generator, steps: &str, scope: &Scope) -> String {
    let steps = generator.expand_capitals(steps, &mut |generator, _| {
        generator.fill("«x¦x¦both.0¦both.1¦row[1]¦row[#3]¦row[#3]¦out[#4]»", scope)
    });
    let start = generator.fill("let mut x = #w;\nlet mut both = (#w, #w);\nlet mut row = [#w, #k, #w];\n#s", scope);
    observed(&(start + &steps), "x + 3 * both.0 + 5 * both.1 + weighed(row)")
}
