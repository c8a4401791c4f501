//! Branches with more arms than a driver can nest.

use super::{Generator, Scope, observed};

pub fn statement(generator: &mut Generator, scope: &mut Scope) -> String {
    let arms = generator.pick(&[12, 20, 30, 50, 90, 110]);
    let ty = generator.pick(&["u32", "u32", "u8", "i32", "i64"]);
    let first = if ty.starts_with('i') { -10 } else { 0 };
    let is_chain = generator.one_in(5);
    // Only literals can become one switch, so some matches have nothing else.
    let is_mixed = generator.one_in(3);
    let mut text = format!("let key = ((a * 7 + b + n * 11) % {}) as {ty} + {first};\nlet found = ", arms + 5);
    text += if is_chain { "" } else { "match key {\n" };
    for key in first..first + arms {
        let mut value = generator.random.u16(..).to_string();
        if generator.one_in(8) {
            value = generator.choose("«#w¦#w¦{ seen += #k; 1 }¦data[#4]¦return #w»");
        }
        let other = key + generator.random.i32(1..9);
        text += &if is_chain {
            format!("if key == {key} {{ {value} }}\nelse ")
        } else if is_mixed && generator.one_in(4) {
            format!("«{key} | {other}¦{key}..={other}¦{key} if #c» => {value},\n")
        } else {
            format!("{key} => {value},\n")
        };
    }
    text += if is_chain { "{ #w };" } else { "_ => #w,\n};" };
    observed(&generator.fill(&text, scope), "found")
}
