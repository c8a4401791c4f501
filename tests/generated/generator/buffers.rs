//! Loops that index `data` and `out`: what the passes that remove, hoist and gather checks reason about.

use super::{Generator, Scope};

/// `@` is the counter. No range has more than a few dozen turns, wherever it lies.
const RANGES: &[&str] = &[
    "0..n",
    "0..n",
    "0..n",
    "0..«len¦count¦#ku32¦n.min(len)¦len / 2¦a % 16»",
    "«0¦1¦#k»..«¦=»n",
    "«a..a + n¦a..a.saturating_add(n)¦a..=a.saturating_add(n)¦b - n..b¦a..b.min(len)¦n..len»",
    "(«0..n¦1..=n¦a..a + n¦0..len»).«rev()¦step_by(«2¦3¦4»)»",
];

const WHILE_LOOPS: &[&str] = &[
    "let mut @: u32 = «0¦1¦a»;\nwhile @ «<¦<=» «n¦len¦count» {\n§@ += «1¦1¦2¦4¦n + 1»;\n}",
    "let mut @ = «n¦len»;\nwhile @ «>¦!=» 0 {\n@ -= 1;\n§}",
    "let mut @ = a;\nwhile @ != a + n {\n§@ += 1;\n}",
    "let mut @: u32 = «1¦n + 1»;\nwhile @ < len {\n§@ «*= 2¦<<= 1¦+= @»;\n}",
    "let mut @: u32 = «0¦a % 8»;\nloop {\n§@ += 1;\nif @ >= n { break; }\n}",
    "let mut @ = «n¦len»;\nwhile (@ as i32) «>=¦>» 0 {\n§@ -= «1¦2¦3»;\n}",
];

/// `X` is any index, `V` a variable, and `S` something small. Indices are worked out in the type `T`.
const INDICES: &[&str] = &[
    "(X + V)",
    "(X «+¦-» «V¦1¦2¦5»)",
    "(«A¦A¦L¦L - 1» - V)",
    "(«A¦A¦L» «+¦-» X)",
    "(X * «2¦3¦A¦V» + V)",
    "(X «<< 1¦<< 2¦>> 1¦>> 2¦| 1¦^ 1¦& !1¦* 0x4000_0001¦<< 31»)",
    "(X «+¦-» «0xffff_fffe¦0x7fff_ffff¦0x8000_0000»)",
    "X.«min¦max¦saturating_sub¦saturating_add¦abs_diff»(«X¦A¦L¦L - 1»)",
    "(if X «<¦<=¦>» X { X } else { V })",
    "(S «+¦+¦+¦*¦|» V)",
    "(V «+¦-» S)",
    "S",
];

/// These have a bound whatever `U` is, so an analysis that gives up on `U` goes on with the rest.
const SMALL: &[&str] = &["(U >> «30¦29¦31»)", "(U & «1¦3¦7¦A»)", "U.min(«2¦5¦A»)", "(U as u8 as T >> 6)"];

const RARE_INDICES: &[&str] =
    &["(X «/¦%» «2¦3¦8¦L¦A¦(A | 1)»)", "X.wrapping_«add¦sub¦mul»(«V¦A»)", "((X as i32 «/ 2¦% 4¦>> 1») as T)"];

/// `I` is an index, and `J` one that is not yet a `usize`.
const ACCESSES: &[&str] = &[
    "out[I] «=¦=¦+=¦^=» #w;",
    "out[I] = #k;",
    "out[(S + V) as usize] = #k;",
    "seen = seen * 3 + data[(S + V) as usize];",
    "seen = seen * 3 + «data¦data¦out»[I];",
    "out[I] «=¦+=»\ndata[I];",
    "if let Some(&item) = data.get(I) { seen += item; }",
    "if let Some(slot) = out.get_mut(I) { *slot += #k; }",
    "seen = seen * 2 + (J «<¦<=¦>¦==» «J¦L») as u32;",
    "seen += [a, b, 7, n][I];",
];

/// `§` is an access.
const GUARDS: &[&str] = &[
    "if V «<¦<¦<=» «L¦L¦A¦J» {\n§}",
    "if J «<¦<=» L «&&¦||» V «>¦>=¦!=» «0¦#k¦A» {\n§}",
    "if V «>=¦>» «L¦A» { return seen; }\n§",
    "if (V as i32) < L as i32 {\n§}",
    "if V «==¦>=» A { seen += 1; } else {\n§}",
    "assert!(V «<¦<=» «L¦A¦20»);\n§",
];

/// What the indices at some place are made of.
#[derive(Clone)]
struct Terms {
    ty: &'static str,
    /// Counters, and what was computed from them, oldest first. Each has the type `ty`.
    variables: Vec<String>,
    /// The innermost counter, as a `u32`.
    counter: String,
}

pub fn indexed_by_words(generator: &mut Generator, scope: &mut Scope) -> String {
    indexed_by("u32", generator, scope)
}

pub fn indexed_by_sizes(generator: &mut Generator, scope: &mut Scope) -> String {
    indexed_by("usize", generator, scope)
}

fn indexed_by(ty: &'static str, generator: &mut Generator, scope: &Scope) -> String {
    let mut terms = Terms { ty, variables: Vec::new(), counter: "n".to_owned() };
    let text = if generator.one_in(6) {
        terms.variables.push(generator.indices("A", &terms, 0));
        generator.loop_body(terms, scope)
    } else {
        generator.buffer_loop(terms, scope)
    };
    let lengths = [("len", "out"), ("count", "data")].into_iter().filter(|(name, _)| text.contains(name));
    let lengths: String = lengths.map(|(name, buffer)| format!("let {name} = {buffer}.len() as u32;\n")).collect();
    format!("{{\n{lengths}{text}\n}}\n")
}

impl Generator {
    fn buffer_loop(&mut self, mut terms: Terms, scope: &Scope) -> String {
        let counter = self.name("i");
        let frame = if self.one_in(5) {
            self.any(WHILE_LOOPS, scope)
        } else {
            format!("for @ in {} {{\n§}}", self.any(RANGES, scope))
        };
        let is_outermost = terms.variables.is_empty();
        terms.variables.push(terms.converted(&counter));
        terms.counter = counter.clone();
        let body = if is_outermost && self.one_in(8) {
            self.buffer_loop(terms, scope) + "\n"
        } else {
            self.loop_body(terms, scope)
        };
        frame.replace('@', &counter).replace('§', &body)
    }

    fn loop_body(&mut self, mut terms: Terms, scope: &Scope) -> String {
        let mut text = String::new();
        for _ in 0..self.pick(&[0, 1, 1, 1, 2]) {
            let name = self.name("at");
            let template = if self.random.bool() { "«A - V¦A + V¦V - A¦V * A¦L - V»" } else { "X" };
            text += &format!("let {name} = {};\n", self.indices(template, &terms, 1));
            terms.variables.push(name);
        }
        for _ in 0..self.pick(&[1, 1, 1, 2]) {
            let access = self.any(ACCESSES, scope) + "\n";
            let template = if self.one_in(4) { self.any(GUARDS, scope).replace('§', &access) + "\n" } else { access };
            text += &self.indices(&template, &terms, 1);
        }
        text
    }

    /// Replaces the capitals that stand alone in `template`.
    fn indices(&mut self, template: &str, terms: &Terms, depth: u32) -> String {
        self.expand_capitals(template, &mut |this, capital| match capital {
            'T' => terms.ty.to_owned(),
            'A' => terms.converted(this.pick(&["a", "a", "b", "b", "n"])),
            'L' => terms.converted(this.pick(&["len", "len", "count"])),
            // Mostly the latest, so that one value is met on several ways.
            'V' if this.one_in(4) => this.pick(&terms.variables),
            'V' => terms.variables[terms.variables.len() - 1].clone(),
            'I' if terms.ty == "u32" => this.indices("J as usize", terms, depth),
            'I' | 'J' => {
                let depth = this.pick(&[0, 1, 1, 1, 2]);
                this.indices("X", terms, depth)
            }
            'S' => {
                let template = this.pick(SMALL);
                this.indices(template, terms, depth)
            }
            'U' => {
                let load = terms.converted(&format!("data[{} as usize]", terms.counter));
                let running = terms.converted("seen");
                this.indices(&format!("«(V «+¦+¦-¦*¦^» «{load}¦{running}»)¦(V + {running})¦{load}¦X»"), terms, depth)
            }
            _ if depth == 0 => this.indices("V", terms, 0),
            _ => {
                let templates = if this.one_in(6) { RARE_INDICES } else { INDICES };
                let template = this.pick(templates);
                this.indices(template, terms, depth - 1)
            }
        })
    }
}

impl Terms {
    fn converted(&self, word: &str) -> String {
        if self.ty == "u32" { word.to_owned() } else { format!("({word} as {})", self.ty) }
    }
}
