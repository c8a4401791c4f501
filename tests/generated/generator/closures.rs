//! Closures that capture a place, and are called after something that they name was changed.

use super::{Generator, Scope, observed};

struct Capture {
    /// Declares what the closure names.
    start: &'static str,
    /// The closure, which takes a `u32` and gives one.
    closure: &'static str,
    /// What the borrow checker allows while the closure lives.
    changes: &'static [&'static str],
    /// A `u32` that shows the state at the end.
    end: &'static str,
}

const CAPTURES: &[Capture] = &[
    // Through a shared reference, the closure holds what that pointed to when it was made.
    Capture {
        start: "let row = [#w, #w, 7, 8, 9];\nlet mut rest = «&row[..]¦&row[#2..]¦data»;",
        closure: "«¦¦move »|x: u32| x + «rest[0]¦rest[#2]¦rest.len() as u32¦rest.iter().sum::<u32>()»",
        changes: &["rest = &rest[1..];", "advance(&mut rest);", "if #c { rest = &row[2..]; }"],
        end: "rest.len() as u32",
    },
    Capture {
        start: "let row = [#w, #w, 7, 8, 9];\nlet mut «cursor = ¦cursor = &mut »Cursor { rest: &row, taken: #w };",
        closure: "|x: u32| x ^ cursor.rest[«0¦#2»]",
        changes: &["cursor.rest = &cursor.rest[1..];", "advance(&mut cursor.rest);", "cursor.taken += #w;"],
        end: "cursor.taken + cursor.rest[0]",
    },
    Capture {
        start: "let one = (#w, 1u32);\nlet other = (#w, 2u32);\nlet mut r = &one;",
        closure: "«¦¦move »|x: u32| x * 3 + «r.0¦r.1¦(*r).0¦{ let (first, _) = *r; first }»",
        changes: &["r = &other;", "if #c { r = &other; }", "core::mem::swap(&mut r, &mut &other);"],
        end: "r.1",
    },
    // Only the field is captured.
    Capture {
        start: "let mut both = (#w, (#w, 3u32));",
        closure: "«¦move »|x: u32| «x + both.1.0¦{ both.1.0 += x; both.1.0 }¦{ let (_, (inner, _)) = both; inner ^ x }»",
        changes: &["both.0 += #w;", "both.1.1 = #w;", "tick(&mut both.0);"],
        end: "both.0 + 3 * both.1.0 + 5 * both.1.1",
    },
    // A copy is captured.
    Capture {
        start: "let mut total = #w;\nlet mut row = [#w, 2, 3];",
        closure: "move |x: u32| «total + x¦{ total += x; total }¦{ row[#3] += x; weighed(row) }¦twice(x, |y| { total ^= y; total + 1 })»",
        changes: &["total += #w;", "row[#3] = #w;", "row = [total; 3];"],
        end: "total + weighed(row)",
    },
    // Through a unique reference, which is then pointed elsewhere.
    Capture {
        start: "let mut one = (#w, 1u32);\nlet mut other = (#w, 2u32);\nlet mut r = «&mut one¦either(#c, &mut one, &mut other)»;\n\
                let mut spare = (5, 6);",
        closure: "|x: u32| { r.0 «+=¦^=» x; r.0 }",
        changes: &["r.1 += #w;", "«r = &mut spare;¦if #c { r = &mut spare; }»"],
        end: "one.0 + 3 * one.1 + 5 * other.0 + 7 * other.1 + 11 * spare.0 + 13 * spare.1",
    },
    // The name is bound again.
    Capture {
        start: "let mut total = #w;",
        closure: "«¦move »|x: u32| «total ^ x¦{ total += x; total }»",
        changes: &["let total = #w;", "let mut total = #w;\ntotal += 1;"],
        end: "total",
    },
];

const CALLS: &[&str] = &[
    "seen = mix(seen, call(#w));",
    "seen += twice(#w, &mut call);",
    "if #c { seen ^= call(#k); }",
    "seen += (0..n % 3).map(&mut call).sum::<u32>();",
];

pub fn statement(generator: &mut Generator, scope: &mut Scope) -> String {
    let capture = &CAPTURES[generator.random.usize(..CAPTURES.len())];
    // The holes of a closure would borrow the variables that they name, so nothing changes those from here on.
    let mut text = generator.fill(&format!("{}\n#s\nlet mut call = {};\n", capture.start, capture.closure), scope);
    text += &generator.some(0..=1, CALLS, scope);
    let mut changes = capture.changes.to_vec();
    generator.random.shuffle(&mut changes);
    changes.truncate(generator.random.usize(1..=2));
    text += &generator.fill(&(changes.join("\n") + "\n"), scope);
    text += &generator.some(1..=1, CALLS, scope);
    observed(&text, capture.end)
}
