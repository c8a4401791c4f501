//! Uses of an index for which rustc picks `Index` or `IndexMut`. In a `Skewed`, the two reach different items.

use super::{Generator, Scope, observed};

struct Items {
    /// Declares `skewed`.
    start: &'static str,
    uses: &'static [&'static str],
    /// A `u32` that shows the items at the end.
    end: &'static str,
}

const ITEMS: &[Items] = &[
    Items {
        start: "let mut skewed = Skewed::of(#w, #w);",
        uses: &[
            "skewed[#2] «=¦+=¦^=» #w;",
            "seen += «skewed[#2]¦*&skewed[#2]¦*&mut skewed[#2]¦skewed[#2].min(9)¦tick(&mut skewed[#2])»;",
            "let «ref¦ref mut¦mut» item = skewed[#2];\nseen += item.count_ones();",
            "match skewed[#2] {\nref mut item @ 0..=5 => *item += 9,\n«ref ¦»item => seen += item,\n}",
            "(skewed[0], seen) = (seen, skewed[#2]);",
            "twice(#w, |x| «skewed[#2] + x¦{ skewed[#2] += x; x }»);",
        ],
        end: "skewed.items[0] + 3 * skewed.items[1]",
    },
    Items {
        start: "let mut skewed = Skewed::of([#w, 1, 2], [3, #w, 4]);",
        uses: &[
            "skewed[#2][#3] «=¦+=» #w;",
            "skewed[#2]«.reverse()¦.swap(0, #3)¦[1..].fill(#w)¦.iter_mut().for_each(|item| *item += 1)»;",
            "seen += skewed[#2]«[#3]¦.iter().sum::<u32>()¦.len() as u32¦[1..][0]»;",
            "for item in «&¦&mut ¦»skewed[#2] { seen += item.count_ones(); }",
            "let [«first¦ref first¦ref mut first», ..] = skewed[#2];\nseen += first.count_ones();",
        ],
        end: "weighed(skewed.items[0]) * 9 + weighed(skewed.items[1])",
    },
    Items {
        start: "let mut skewed = Skewed::of(Tally(#w), Tally(#w));",
        uses: &["seen += skewed[#2].«read()¦bump()¦0»;", "skewed[#2]«.0 += #w¦ = Tally(#w)¦ += #w»;"],
        end: "skewed.items[0].0 + 3 * skewed.items[1].0",
    },
    Items {
        start: "let mut skewed = Skewed::of(Skewed::of(#w, 1), Skewed::of(2, #w));",
        uses: &["skewed[#2][#2] += #w;", "seen += skewed[#2]«[#2]¦.writes»;", "skewed[#2].items[0] = #w;"],
        end: "skewed.items[0].items[0] + 3 * skewed.items[1].items[1] + 5 * skewed.items[0].writes",
    },
    Items {
        start: "let mut total = #w;\nlet call = move |x: u32| «{ total += x; total }¦{ total += x; total }¦total ^ x»;\n\
                let mut skewed = Skewed::of(call, call);",
        uses: &["seen = mix(seen, skewed[#2](#w));", "seen += twice(#w, «&mut ¦»skewed[#2]);"],
        end: "skewed.items[0](1) + 3 * skewed.items[1](2)",
    },
];

pub fn statement(generator: &mut Generator, scope: &mut Scope) -> String {
    let items = &ITEMS[generator.random.usize(..ITEMS.len())];
    let text = generator.fill(items.start, scope) + "\n" + &generator.some(1..=3, items.uses, scope);
    observed(&text, &format!("{} + 1000 * skewed.writes", items.end))
}
