//! Values behind a type's own `Deref`, and behind `dyn`.

use super::{Generator, Scope, observed};

/// `DerefMut` reaches another item than `Deref` does, so the wrong one shows.
const THROUGH_DEREF: &[&str] = &[
    "seen += «one.read()¦(*one).read()¦one.0¦read_from(&one)¦two.read()¦two.0¦read_from(&two)¦(&one).read()»;",
    "seen += «one.bump()¦(*one).bump()¦tick(&mut one.0)¦bumped(&mut one)¦bumped(&mut two)¦(&mut one).bump()»;",
    "«one.0¦two.0¦*one¦**two» += #w;",
    "*one = Tally(#w);",
    "«row[#3] = #w;¦row[#3] += row[#3];¦row.reverse();¦seen += row.iter().sum::<u32>();¦seen += weighed(*row);»",
    "{\nlet plain = Tally(#w);\nlet chosen«¦: &Tally» = if #c { &plain } else { «&one¦&two» };\nseen += chosen.read();\n}",
    "{\nlet mut call = || «one.bump()¦two.read()¦{ one.0 += 1; 2 }¦row[1]»;\nseen += call() * call();\n}",
    "match *one { Tally(«value¦ref value¦ref mut value») => seen += value.clone() }",
    "for _ in 0..n % 3 { one.0 ^= two.0; two.0 += 1; }",
];

const THROUGH_DYN: &[&str] = &[
    "seen += «chosen.step(#w)¦chosen.twice()¦chosen.level()¦stepped(chosen)»;",
    "if #c { chosen = «&mut spare¦as_counter(&mut spare)»; seen += chosen.step(1); }",
    "for by in 0..n % 3 { seen ^= chosen.step(by); }",
    "{\nlet row: [&dyn Counter; 3] = [&*chosen, &Tally(#w), &#k_u32];\nseen += «row[#3].level()¦row.iter().map(|it| it.level()).sum::<u32>()»;\n}",
    "{\nlet by = #w;\nlet calls: [&dyn Fn(u32) -> u32; 3] = [&raised, &|x| x ^ by, &|x| x + chosen.level()];\nseen = calls[#3](seen);\n}",
];

pub fn through_deref(generator: &mut Generator, scope: &mut Scope) -> String {
    let start = "let mut one = Lopsided::of(Tally(#w), Tally(#w));\n\
        let mut two = Lopsided::of(Lopsided::of(Tally(#w), Tally(1)), Lopsided::of(Tally(2), Tally(#w)));\n\
        let mut row = Lopsided::of([#w, 2, 3], [4, #w, 6]);\n";
    let text = generator.fill(start, scope) + &generator.some(1..=4, THROUGH_DEREF, scope);
    observed(&text, "one.changed().0 + 3 * two.changed().changed().0 + 5 * weighed(*row.changed()) + 7 * one.0")
}

pub fn through_dyn(generator: &mut Generator, scope: &mut Scope) -> String {
    let start = "let (mut tally, mut word, mut spare) = (Tally(#w), #w, Tally(#k));\n\
        let mut chosen: &mut dyn Counter = «if #c { &mut tally } else { &mut word }¦&mut tally¦as_counter(&mut word)»;\n";
    let mut text = generator.fill(start, scope);
    // The spare one can be borrowed only once.
    let mut steps = THROUGH_DYN.to_vec();
    generator.random.shuffle(&mut steps);
    text += &generator.fill(&steps[..3].join("\n"), scope);
    observed(&text, "tally.0 + 3 * word + 5 * spare.0")
}
