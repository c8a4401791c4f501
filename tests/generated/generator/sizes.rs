//! `usize` and `isize`, which give the host's results although a device computes them in 32-bit words.

use super::{Generator, Scope};

/// `E` is an operand of the type `T`, and `O` one of the other signedness.
const OPERATIONS: &[&str] = &[
    "(E «+¦-¦*» E)",
    "(E «+¦-¦*» E)",
    "(E «&¦|¦^» E)",
    "(E * «3¦100_000¦0x4000_0000»)",
    "(E «<<¦>>» «1¦5¦31¦32¦40¦(#w % 64)»)",
    "(!E)",
    "E.«min¦max¦saturating_add¦saturating_sub¦saturating_mul»(E)",
    "E.checked_«add¦sub¦mul»(E).unwrap_or(#k)",
    "E.wrapping_«add¦sub¦mul»(E)",
    "(E «& 0xffff¦as u32 as T»)",
    "(if E «<¦>=¦==» E { E } else { E })",
    "(O as T)",
];

const LEAVES: &str = "«(#w as T)¦(#w as T)¦(#w as T)¦(#w as T)¦(#w as i32 as T)¦((#w as u64 * #w as u64) as T)¦(data.len() as T)¦\
                      (#k as T)»";

/// They use `size`, which they may change.
const USES: &[&str] = &[
    "seen = mix(seen, size as «u32¦u8 as u32¦f32 as u32»);",
    "seen = mix(seen, (size as «u64¦i64» >> «16¦32») as u32);",
    "seen = mix(seen, (size «<¦<=¦>¦==¦!=» E) as u32);",
    "seen += «data[size as usize]¦data.get(size as usize).map_or(1, |item| item + 2)¦[a, b, n][size as usize]»;",
    "seen += data.get(«size as usize..¦..size as usize»).map_or(1, |part| part.len() as u32);",
    "out[size as usize] = #w;",
    "seen += «u32¦i32¦u8»::try_from(size).is_ok() as u32;",
    "seen += match size { 0 => 1, 1..=9 => 2, _ => 3 };",
    "for _ in 0..n % 4 { size = size «*¦+» E; }\nseen += (size > 1000) as u32;",
    "let divisor = «E¦(#k as T)¦(100_000 as T)»;\n\
     seen += «(size / divisor)¦(size % divisor)¦size.checked_div(divisor).unwrap_or(1)» as u32;",
];

pub fn statement(generator: &mut Generator, scope: &mut Scope) -> String {
    let ty = generator.pick(&["usize", "usize", "isize"]);
    let mut text = with_operands(generator, "let mut size = E;\n", ty, 2);
    for _ in 0..generator.random.u8(1..3) {
        let template = generator.pick(USES);
        text += &(with_operands(generator, template, ty, 0) + "\n");
    }
    format!("{{\n{}}}\n", generator.fill(&text, scope))
}

fn with_operands(generator: &mut Generator, template: &str, ty: &'static str, depth: u32) -> String {
    generator.expand_capitals(template, &mut |generator, capital| match capital {
        'T' => ty.to_owned(),
        'O' => with_operands(generator, "E", if ty == "usize" { "isize" } else { "usize" }, depth),
        _ if depth == 0 || depth == 1 && generator.random.bool() => with_operands(generator, LEAVES, ty, 0),
        _ => {
            let template = generator.pick(OPERATIONS);
            with_operands(generator, template, ty, depth - 1)
        }
    })
}
