//! Enums that a program declares: some hold arrays that are seen as slices, and some derive their order.

use super::{Generator, Scope, observed};

/// `I` is an index, which is mostly within the length that is expected.
const SLICE_USES: &[&str] = &[
    "view[I]",
    "view[I]",
    "*view.get(I).unwrap_or(&#k)",
    "view.len() as u32",
    "view.«iter().sum::<u32>()¦last().map_or(1, |last| last + 2)¦is_empty() as u32»",
    "view[I..].len() as u32",
];

pub fn of_arrays(generator: &mut Generator, scope: &mut Scope) -> String {
    let name = generator.name("Rows");
    let mut lengths: Vec<usize> = (0..generator.random.usize(2..5)).collect();
    if generator.one_in(3) {
        lengths.fill_with(|| generator.random.usize(..5));
    }
    let variants = || lengths.iter().enumerate();
    let declared: String = variants().map(|(index, length)| format!("V{index}([u32; {length}]), ")).collect();
    generator.items += &format!("enum {name} {{ {declared}}}\n");

    // A variant that is never made still has its arm.
    let made: Vec<_> = variants().skip(generator.random.usize(..2)).collect();
    let mut text = format!("let choice = «#w % {}¦#w»;\nlet mut rows = ", made.len());
    for (choice, &(index, &length)) in made.iter().enumerate() {
        let value = format!("{{ {name}::V{index}([{}]) }}", "«#w¦#k», ".repeat(length));
        text += &if choice + 1 < made.len() { format!("if choice == {choice} {value} else ") } else { value };
    }
    let arms: String = variants().map(|(index, _)| format!("{name}::V{index}(row) => row,\n")).collect();
    text += ";\n#s\n";
    if generator.one_in(4) {
        text += &format!("let view: &mut [u32] = match &mut rows {{\n{arms}}};\n");
        text += "«view.reverse();¦view[#2] += #w;¦for slot in view { *slot ^= #w; }¦if let [.., last] = view { *last = #w; }»\n";
    }
    text += &format!("let view: &[u32] = match &rows {{\n{arms}}};\n");

    let (scrutinee, pattern) = generator.pick(&[
        ("view.len()", "LENGTH"),
        ("(view.len(), choice)", "(LENGTH, CHOICE)"),
        ("(view.len(), choice + 1)", "(LENGTH, NEXT)"),
        ("(view.len(), choice + 1)", "(LENGTH, «NEXT¦_¦1..»)"),
        ("(#c, view.len())", "(«true¦_», LENGTH)"),
    ]);
    text += &format!("let found = match {scrutinee} {{\n");
    for (choice, &(_, &length)) in made.iter().enumerate().take(generator.random.usize(1..4)) {
        let pattern = pattern.replace("LENGTH", &length.to_string()).replace("CHOICE", &choice.to_string());
        let uses: Vec<&str> = (0..generator.random.u8(1..4)).map(|_| generator.pick(SLICE_USES)).collect();
        let value = generator.expand_capitals(&uses.join(" * 3 + "), &mut |generator, _| {
            let is_risky = generator.one_in(8);
            generator.random.usize(..length.max(1) + usize::from(is_risky)).to_string()
        });
        text += &format!("{} => {value},\n", pattern.replace("NEXT", &(choice + 1).to_string()));
    }
    text += "_ => «7¦view.len() as u32¦view[#3]»,\n};";
    observed(&generator.fill(&text, scope), "found")
}

const COMPARISONS: &[&str] = &[
    "(left «<¦<=¦>¦>=¦==» right) as u32",
    "left.partial_cmp(&right).map_or(5, |order| order as i32 as u32)",
    "(«Some(left) < Some(right)¦(left, a) < (right, b)¦[left, right] > [right, left]») as u32",
];

pub fn ordered(generator: &mut Generator, scope: &mut Scope) -> String {
    let name = generator.name("Rank");
    let ty = generator.pick(&["u8", "i8", "u16", "i16", "u32", "u32", "i32", "u64", "i64"]);
    let top = ty[1..].parse::<u32>().expect("a width") - 1;
    // They differ, and so do those that follow them. Most mean another number in another type.
    let mut discriminants = vec!["0".to_owned(), "9".to_owned(), format!("1 << {top}"), "!0 - 3".to_owned()];
    discriminants.push(if ty.starts_with('u') { "!0 / 3".to_owned() } else { format!("{ty}::MAX - 1") });
    generator.random.shuffle(&mut discriminants);

    let has_fields = generator.one_in(3);
    let mut declared = String::new();
    let mut values = Vec::new();
    for (index, discriminant) in discriminants.iter().enumerate().take(generator.random.usize(2..5)) {
        let has_field = has_fields && generator.random.bool();
        let is_implicit = index % 2 == 1 && generator.one_in(3);
        declared += &format!("V{index}{}", if has_field { "(u8)" } else { "" });
        declared += &if is_implicit { ", ".to_owned() } else { format!(" = {discriminant}, ") };
        values.push(format!("{name}::V{index}{}", if has_field { "(#w as u8)" } else { "" }));
    }
    let is_total = generator.one_in(3);
    generator.items += &format!(
        "#[derive(Clone, Copy, PartialEq, PartialOrd{})]\n#[repr({ty})]\nenum {name} {{ {declared}}}\n",
        if is_total { ", Eq, Ord" } else { "" }
    );
    let mut word = generator.any(COMPARISONS, scope);
    if is_total {
        word += &generator.choose(" + 4 * «left.cmp(&right) as i32 as u32¦(left.max(right) == left) as u32»");
    }
    if !declared.contains("(u8)") {
        word += &generator.choose("«¦ + 8 * left as u32¦ + (left as i64 >> 20) as u32»");
    }
    let count = values.len();
    let text = format!("let all = [{}];\nlet left = all[#{count}];\nlet right = all[#{count}];", values.join(", "));
    observed(&generator.fill(&text, scope), &word)
}
