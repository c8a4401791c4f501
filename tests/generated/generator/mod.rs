//! Writes a random program that rustc accepts and that ends.
//!
//! A program is a `#[device]` module with a function `run`. It draws on one or two of `topics.rs`, whose
//! statements may stand inside those of `control.rs`. The borrow checker is satisfied by one rule: a topic borrows only
//! what it declares itself, `data` and `out`, and it asks for no other statement while it holds `out`.

mod buffers;
mod closures;
mod control;
mod drops;
mod enums;
mod indexing;
mod matches;
mod methods;
mod names;
mod order;
mod panics;
mod pointers;
mod references;
mod sizes;
mod slices;
mod template;
mod topics;

use fastrand::Rng;
use topics::Topic;

/// How many expressions and statements of `control.rs` a program may have before all further ones are the smallest.
/// Most programs are small, since rustc's time follows their size.
const FUELS: [u32; 16] = [3, 3, 4, 4, 4, 4, 6, 6, 6, 6, 8, 8, 10, 12, 20, 60];

pub struct Program {
    /// The module `seed_N`.
    pub source: String,
    /// The names of its topics.
    pub topics: String,
    /// Whether it may need integers of 64 bits.
    #[allow(dead_code, reason = "`print` shows only the source")]
    pub is_wide: bool,
}

#[derive(Clone)]
struct Variable {
    name: String,
    ty: &'static str,
}

/// What code at some place may use.
#[derive(Clone)]
struct Scope {
    readable: Vec<Variable>,
    writable: Vec<Variable>,
    labels: Vec<control::Label>,
}

struct Generator {
    random: Rng,
    names: u32,
    fuel: u32,
    topics: Vec<Topic>,
    /// Whether the program has the variables that `parts::start` makes.
    has_aggregates: bool,
    /// The items beside `run`.
    items: String,
}

pub fn generate(seed: u64) -> Program {
    let mut random = Rng::with_seed(seed);
    let count = if random.u8(..5) == 0 { 2 } else { 1 };
    let lots = topics::lots();
    let mut generator = Generator {
        names: 0,
        fuel: FUELS[random.usize(..FUELS.len())],
        topics: (0..count).map(|_| lots[random.usize(..lots.len())]).collect(),
        has_aggregates: random.u8(..16) == 0,
        items: String::new(),
        random,
    };
    let run = generator.run();
    let source = format!("#[device]\nmod seed_{seed} {{\nuse crate::parts::*;\n{}{run}}}\n", generator.items);
    let names: Vec<&str> = generator.topics.iter().map(|topic| topic.name).collect();
    let is_wide = generator.has_aggregates || ["u64", "i64", "Shape", "Pair"].iter().any(|it| source.contains(it));
    Program { source: indented(&source), topics: names.join(", "), is_wide }
}

impl Generator {
    /// `n` is small, so it can limit a loop. `seen` gathers what the topics observe. `beyond` is for `sizes.rs`.
    fn run(&mut self) -> String {
        let word = |name: &str| Variable { name: name.to_owned(), ty: "u32" };
        let mut scope = Scope {
            readable: vec![word("a"), word("b"), word("n")],
            writable: vec![word("a"), word("b")],
            labels: Vec::new(),
        };
        let mut body = String::new();
        let mut result = "seen".to_owned();
        if self.has_aggregates {
            body += "let (mut items, mut pair, mut shape, mut maybe) = start(a, b);\n";
            body += &control::statement(self, &mut scope);
            result += " ^ digest(items, pair, shape, maybe)";
        }
        for topic in self.topics.clone() {
            body += &(topic.write)(self, &mut scope);
        }
        for Variable { name, ty } in &scope.writable {
            result = format!("({result}) * 3 ^ {name}{}", if *ty == "u32" { "" } else { " as u32" });
        }
        format!(
            "pub fn run(mut a: u32, mut b: u32, n: u32, data: &[u32], out: &mut [u32]) -> u32 {{\n\
             let mut seen = 0u32;\n{body}{result}\n}}\n"
        )
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.random.usize(..options.len())].clone()
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }
}

/// A statement that runs `statements` in a block of their own, and lets `word` count towards the program's result.
fn observed(statements: &str, word: &str) -> String {
    format!("{{\n{statements}\nseen = mix(seen, {word});\n}}\n")
}

fn indented(source: &str) -> String {
    let mut depth = 0usize;
    let mut text = String::new();
    for line in source.lines().map(str::trim).filter(|line| !line.is_empty()) {
        text += &"    ".repeat(depth.saturating_sub(line.starts_with('}').into()));
        text += line;
        text.push('\n');
        depth = depth + line.matches('{').count() - line.matches('}').count();
    }
    text
}
