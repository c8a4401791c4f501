//! Operands that change what their neighbours read, so that the result shows the order of evaluation.

use super::{Generator, Scope, observed};

/// `E` is an operand, and `I` one that is below 3.
const STATEMENTS: &[&str] = &[
    "x «=¦+=¦-=¦*=» E;",
    "row[I] «=¦+=» E;",
    "(x, row[I]) = (E, E);",
    "[row[I], row[I]] = [E, E];",
    "row = [E, E, E];",
    "*either(E & 1 == 0, &mut row[0], &mut 0) «=¦+=» { x += 3; x };",
    "let mut grid = [[1, 2, 3]; 3];\ngrid[I][I] «=¦+=» E;\nrow = grid[I];",
    "let mut tallies = [Tally(1), Tally(2), Tally(3)];\ntallies[I] += E;\nseen += tallies[1].0;",
    "let made = Cursor { taken: E, rest: &[E] };\nseen += made.taken * 3 + made.rest[0];",
    "let made = Pair { high: (E as u16, 0), ..Pair { low: E, high: (0, 0) } };\nseen += made.low * 3 + made.high.0 as u32;",
    "let other = [#w, 8, 9];\nlet copy = row;\nlet mut r = &copy;\nseen += r[{ «r = &other;¦if #c { r = &other; }» I }];",
    "let mut call: fn(u32) -> u32 = raised;\nseen += call({ call = lowered; E });",
    "for turn in E % 3..E % 5 { x += turn; }",
    "if (E «<¦==¦>=» E) «&&¦||¦&¦|» (E & 1 == 0) { x += 100; }",
    "seen += match (E, E) { (first, second) => first * 3 + second };",
    "seen += («(x, E) < (E, x)¦[x, E] == [E, x]¦Some(x) > Some(E)») as u32;",
];

const OPERANDS: &[&str] =
    &["(E «+¦-¦*¦^¦<<» E)", "mix(E, E)", "E.«wrapping_sub¦min¦rotate_left»(E)", "[E, E, 5][I]", "row[I]"];

const LEAVES: &str = "«x¦x¦x¦row[1]¦tick(&mut x)¦tick(&mut x)¦({ x += #k; x })¦({ row[1] ^= x; x = #w; row[1] })»";

pub fn statement(generator: &mut Generator, scope: &mut Scope) -> String {
    let mut text = "let mut x = #w;\nlet mut row = [#w, 2, 3];\n".to_owned();
    for _ in 0..generator.random.u8(1..3) {
        let template = generator.pick(STATEMENTS);
        text += &(with_operands(generator, template, true) + "\n");
    }
    observed(&generator.fill(&text, scope), "x + weighed(row)")
}

fn with_operands(generator: &mut Generator, template: &str, may_nest: bool) -> String {
    generator.expand_capitals(template, &mut |generator, capital| match capital {
        'I' => with_operands(generator, "(E % 3) as usize", false),
        _ if may_nest && generator.one_in(3) => {
            let template = generator.pick(OPERANDS);
            with_operands(generator, template, false)
        }
        _ => generator.choose(LEAVES),
    })
}
