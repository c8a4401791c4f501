//! Parts of `data` and `out`, their methods and their iterators.

use super::{Generator, Scope, observed};

/// `P` is a place in a slice, which is often beyond it.
const PARTS: &str = "«P..¦..P¦P..P¦P..=P¦..=P¦..¦a as usize % 4..n as usize¦n as usize..n as usize + #k»";

const READS: &[&str] = &[
    "for i in 0..«part.len()¦n as usize¦part.len().saturating_sub(1)» {\nseen = seen * 3 + part[i«¦ + 1¦ / 2¦ * 2»];\n}",
    "for (i, &item) in part.iter()«¦.rev()¦.skip(#3)¦.step_by(2)¦.take(P)».enumerate() {\nout[i«¦ + #3»] = item;\n}",
    "for pair in part.«windows¦chunks¦chunks_exact¦rchunks»(«2¦3¦#4») {\nseen = seen * 3 + pair[«0¦1»];\n}",
    "for (slot, item) in out.iter_mut()«¦.rev()¦.skip(#4)».zip(part) {\n*slot «=¦^=» *item;\n}",
    "seen += part.«get(P)¦first()¦last()¦iter().nth(P)¦iter().max()».map_or(#k, |item| item + 1);",
    "seen += part.get(R).map_or(99, |inner| inner.len() as u32);",
    "seen += part.iter()«.sum::<u32>()¦.filter(|item| **item > #w).count() as u32¦.fold(1, |all, item| all * 3 ^ item)»;",
    "if let [first, «¦_, »..«¦, _»] = part { seen += first; }",
    "while let [«item, rest @ ..¦rest @ .., item¦_, item, rest @ ..»] = part {\nseen = seen * 3 + item;\npart = rest;\n}",
    "part = «&part[R]¦part.split_at(P).«0¦1»»;",
    "seen += part[P];",
    "out[R].copy_from_slice(part);",
];

const WRITES: &[&str] = &[
    "for i in 0..«part.len()¦n as usize» {\npart[«i¦i + 1¦part.len() - 1 - i¦i * 2»] += i as u32 + #w;\n}",
    "for chunk in part.«chunks_mut¦chunks_exact_mut»(«2¦3¦#4») {\nchunk[«0¦1¦2»] = #w;\n}",
    "for (i, slot) in part.iter_mut().enumerate() {\n*slot = data[i«¦ + #4»];\n}",
    "part.«fill(#w)¦swap(P, P)¦reverse()¦rotate_left(#4)¦copy_within(R, #4)»;",
    "let (front, back) = part.split_at_mut(P);\nfront[#3] = back[#2];",
    "if let Some(slot) = part.«get_mut(P)¦first_mut()¦last_mut()» { *slot = #w; }",
    "part = &mut part[R];",
    "part[P] = #w;",
];

pub fn statement(generator: &mut Generator, scope: &mut Scope) -> String {
    let (start, steps) = match generator.random.u8(..8) {
        0..3 => ("let mut part = &data[R];", READS),
        3..6 => ("let mut part = &mut out[R];", WRITES),
        // An array of more than 16 scalars is in memory, and a smaller one in registers.
        6 => ("let mut own = [#w; «3¦6¦20»];\nown[#3] = #w;\nlet mut part = &own[R];", READS),
        _ => ("let mut own = [#w; «3¦6¦20»];\nlet mut part = &mut own[R];", WRITES),
    };
    let steps: Vec<&str> = (0..generator.random.u8(1..3)).map(|_| generator.pick(steps)).collect();
    let template = with_places(generator, &format!("{start}\n{}", steps.join("\n")));
    let word = generator.fill("part.len() as u32 + part.get(#3).map_or(0, |item| item * 32)", scope);
    observed(&generator.fill(&template, scope), &word)
}

/// Replaces `R` by a range, and `P` by a place.
fn with_places(generator: &mut Generator, template: &str) -> String {
    generator.expand_capitals(template, &mut |generator, capital| match capital {
        'R' => with_places(generator, PARTS),
        _ => generator.choose("«#3¦#4¦#9¦n as usize¦#w as usize¦(#w - 1) as usize¦1¦2»"),
    })
}
