//! Panics of each kind, between stores that show how far an invocation came.

use super::{Generator, Scope};

/// Each is a `u32`, and panics for some inputs.
const RISKS: &[&str] = &[
    "#w «/¦%» («#w & 7¦#w - #k¦n»)",
    "(#w as i32 «/¦%» #w as i32) as u32",
    "(#w as «u8 / #w as u8¦i8 % #w as i8¦u64 / #w as u64¦i16 / #w as i16») as u32",
    "#w.checked_«sub¦add¦mul¦div»(#w).«unwrap()¦expect(\"it fits\")»",
    "«u8¦u16¦i32»::try_from(#w).«ok().¦»unwrap() as u32",
    "#w.«ilog2()¦div_ceil(n)¦rem_euclid(#w)¦clamp(#k, #w)»",
    "[a, b, n, 4][«#5¦#w as usize»]",
    "data[«#9¦#w as usize»]",
    "halved(#w)",
    "twice(#w, |x| {\nassert!(x % 7 != #k);\nx + #w\n})",
    "match #w % 8 {\n0 => «panic!()¦unreachable!()¦todo!()¦panic!(\"{}\", #w)»,\nrest => rest,\n}",
];

/// `R` is a risk. Where two are on different lines, the line tells which came first.
const STEPS: &[&str] = &[
    "seen += R;",
    "let _ = R;",
    "seen = mix(\nR,\nR,\n);",
    "out[#4] «=¦+=»\nR;",
    "if #c «&&¦||» (R) > 3 { seen += 1; }",
    "for turn in 0..n {\nout[turn as usize] = turn;\nif turn == #w { seen += R; }\n}",
    "assert!(#c || #c«¦, \"a is {a}\"»);",
    "assert_«ne!(#w % 8, #k)¦eq!(#w & 8, 0)»;",
    "let Some(found) = data.get(#9) else {\npanic!(\"too few\")\n};\nseen += found;",
];

pub fn statement(generator: &mut Generator, scope: &mut Scope) -> String {
    let mut text = String::new();
    for _ in 0..generator.random.u8(1..3) {
        let step = generator.pick(STEPS);
        text += &generator.expand_capitals(step, &mut |generator, _| generator.pick(RISKS).to_owned());
        text += "\n«¦if let Some(slot) = out.get_mut(#k) { *slot = #w; }¦out[0] += 1;»\n";
    }
    generator.fill(&text, scope)
}
