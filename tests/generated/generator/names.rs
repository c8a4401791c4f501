//! Names that mean something else than they do further out: locals, inner items, imports, variants and macros' own.

use super::{Generator, Scope, observed};

/// Each changes `found`. `§` is a place for more of these, which see the names that it hides.
const SCOPES: &[&str] = &[
    "{\n«fn raised(x: u32) -> u32 { x * 9 }¦use crate::parts::lowered as raised;»\nfound = raised(found);\n§}",
    "{\nfound = lowered(found);\n§use crate::parts::{lowered as raised, raised as lowered};\n}",
    "{\nfound += OFFSET;\n«const OFFSET: u32 = #k;¦static OFFSET: u32 = #k;¦use crate::parts::LIMIT as OFFSET;»\n§}",
    "{\nstruct Tally(u32, u32);\nlet Tally(_, second) = Tally(1, found);\nfound += second;\n}",
    "{\nlet raised = |found: u32| raised(found) ^ #k;\nfound = raised(found + 1);\n}",
    "found += {\nlet found = found as u8;\nlet found = «found / 3¦(found, #w).1»;\nfound as u32\n};",
    "found += match Some(found ^ #w) {\nSome(found) if found > 5 => found,\n_ => found + 1,\n};",
    "for found in 0..found % 3 { seen += found + 1; }",
    "if let Some(a) = a.checked_sub(#k) && let a = a / 2 && a > 1 { found += a; } else { found ^= a; }",
    "found = raised(found) + lowered(OFFSET);",
    "found += match found % 16 { «LIMIT¦crate::parts::OFFSET» => 100, other => other };",
    "{\nuse Side::{«Low as High, High as Low¦Low, High»};\n\
     let side = if #c { «Low¦Side::Low» { by: found } } else { «High¦Side::High» { by: #w } };\n\
     found = match side { «Low¦Side::Low» { by } => by + 1, «High¦Side::High» { by } => by * 2, _ => 0 };\n}",
    "{\nuse Side::{Left as Right, Right as Left, On as Off, Off as On};\n\
     found += match [«Side::¦»Left(found), «Side::¦»Right(#w), On, Off][#4] { Left(by) => by, Side::Left(by) => !by, «Side::¦»On => 3, _ => 4 };\n}",
    "{\n«use Side as Edge;¦type Edge = Side;»\nfound += matches!(Edge::High { by: found }, Side::«High¦Low» { by: 0..=9 }) as u32;\n}",
];

/// The macro's `x` and the caller's, which is `$x` and is in `$value`, are two variables.
const HYGIENE: &[&str] = &[
    "let x = x * 3 + $x;",
    "let $x = $x + x + #k;",
    "let x = $value;",
    "let $x = (|x: u32| x ^ $value)(x + 1);",
    "let (x, $x) = ($x + 1, x * 2);",
    "let x = match x.checked_sub(#k) { Some($x) => x + $value, None => $x };",
];

/// Macros of a function's body, and calls of them that change `x`.
const IN_A_BODY: &[&str] = &[
    "macro_rules! apply { ($($value:expr),*) => {{ let x = #k; 0 $(+ x * $value)* }}; }\nx ^= apply!(«x¦x + 1, #w¦apply!(x, 2), x»);",
    "macro_rules! apply { ($name:ident = $value:expr) => { let x = $value; let $name = x * 2 + #k; }; }\napply!(«x¦y» = x + #w);\nlet mut x = x;",
    "macro_rules! apply { () => { x }; }\n{\nlet x = #w;\nseen += apply!() * 3 + x;\n}",
    "macro_rules! apply { () => { 1 }; ($first:tt $($rest:tt)*) => { $first * 3 + apply!($($rest)*) }; }\nx = apply!(x «¦2¦(x + 1) x») * 5;",
    "macro_rules! apply { ($body:block) => { 'again: for x in 0..3 { if x == 1 { continue 'again; } $body } }; }\napply!({ x = x * 3 + 1; });",
    "macro_rules! apply { ($case:pat => $value:expr) => { match x.checked_sub(#k) { $case => $value, _ => x } }; }\nx += apply!(Some(«x¦x @ 0..9») => x / 2);",
];

const ITEMS_THAT_HIDE_A_LOCAL: &[&str] = &[
    "let step = |x: u32| x + #w;\nlet mut found = step(#w);\n\
     {\n«fn step(x: u32) -> u32 { x * 7 }¦use crate::parts::raised as step;»\nfound = step(found);\n}\nfound ^= step(1);",
    "let step = lowered;\nlet found = {\nlet early = step(#w);\nfn step(x: u32) -> u32 { x ^ 85 }\n\
     «¦let step = raised;»\nstep(early)\n} + step(2);",
];

pub fn hidden_by_items(generator: &mut Generator, scope: &mut Scope) -> String {
    observed(&generator.any(ITEMS_THAT_HIDE_A_LOCAL, scope), "found")
}

pub fn written_by_a_macro(generator: &mut Generator, scope: &mut Scope) -> String {
    let name = generator.name("written");
    let steps = generator.some(1..=3, HYGIENE, scope);
    generator.items += &format!(
        "macro_rules! write_{name} {{\n($x:ident, $value:expr) => {{\n\
         fn {name}(x: u32, $x: u32) -> u32 {{\n{steps}x * 5 + $x\n}}\n}};\n}}\nwrite_{name}!(x, x + 7);\n"
    );
    observed("", &generator.fill(&format!("{name}(#w, #w)"), scope))
}

pub fn macros_in_a_body(generator: &mut Generator, scope: &mut Scope) -> String {
    observed(&(generator.fill("let mut x = #w;\n", scope) + &generator.some(1..=2, IN_A_BODY, scope)), "x")
}

pub fn shadowed(generator: &mut Generator, scope: &mut Scope) -> String {
    let mut text = generator.fill("let mut found = #w;\n", scope) + &generator.some(1..=2, SCOPES, scope);
    if text.contains('§') {
        text = text.replace('§', &generator.some(1..=1, SCOPES, scope).replace('§', ""));
    }
    observed(&text, "found")
}
