//! Integers of every width, and the branches, loops, labels and exits that the other topics stand in.

use super::{Generator, Scope, Variable};

const TYPES: [&str; 8] = ["u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64"];

#[derive(Clone)]
pub struct Label {
    name: String,
    is_loop: bool,
    /// The type of the value that a `break` needs.
    gives: Option<&'static str>,
}

pub fn statement(generator: &mut Generator, scope: &mut Scope) -> String {
    let mut text = generator.statement(scope, 3);
    while generator.fuel > 0 {
        text += &generator.statement(scope, 3);
    }
    text
}

impl Generator {
    /// Takes one from the fuel, and gives the depth of the parts, if there may be any.
    fn descend(&mut self, depth: u32) -> Option<u32> {
        let less = depth.checked_sub(1)?;
        self.fuel = self.fuel.checked_sub(1)?;
        Some(less)
    }

    fn leaf(&mut self, ty: &str, scope: &Scope) -> String {
        let variable = self.pick(&scope.readable);
        match self.random.u8(0..10) {
            0 => format!("{}{ty}", self.pick(&[0, 1, 2, 7, 31, 100])),
            1 => format!("opaque({}{ty})", self.pick(&[0, 1, 2, 7, 31, 100])),
            2 if self.has_aggregates => format!("(items[{} as u32 as usize % 3] as {ty})", variable.name),
            3 if self.has_aggregates => format!("({} as {ty})", self.choose("pair.«low¦high.0¦high.1»")),
            _ if variable.ty == ty => variable.name,
            _ => format!("({} as {ty})", variable.name),
        }
    }

    fn number(&mut self, ty: &'static str, scope: &Scope, depth: u32) -> String {
        let Some(less) = self.descend(depth) else { return self.leaf(ty, scope) };
        let other = self.pick(&TYPES);
        let text = match self.random.u8(0..24) {
            0..4 => return self.leaf(ty, scope),
            4..10 => {
                let operator = self.pick(&["+", "-", "*", "^", "&", "|"]);
                format!("{} {operator} {}", self.number(ty, scope, less), self.number(ty, scope, less))
            }
            10 => format!(
                "{} {} ({} & 15 | 1)",
                self.number(ty, scope, less),
                self.pick(&["/", "%"]),
                self.leaf(ty, scope)
            ),
            11 | 12 => {
                format!("{} {} {}", self.number(ty, scope, less), self.pick(&["<<", ">>"]), self.leaf(other, scope))
            }
            13 | 14 => format!("{} as {ty}", self.number(other, scope, less)),
            15 => {
                let method = self.pick(&["min", "max", "saturating_add", "saturating_sub", "wrapping_mul"]);
                format!("{}.{method}({})", self.number(ty, scope, less), self.leaf(ty, scope))
            }
            16 | 17 => {
                let condition = self.condition(scope, less);
                let then = self.block(scope, less, Some(ty));
                format!("if {condition} {then} else {{ {} }}", self.number(ty, scope, less))
            }
            18 => {
                let (label, inner) = self.labelled(scope, false, Some(ty));
                format!("{label}: {}", self.block(&inner, less, Some(ty)))
            }
            19 => {
                let (label, mut inner) = self.labelled(scope, true, Some(ty));
                let count = self.name("n");
                let last = self.leaf(ty, scope);
                let body = self.statement(&mut inner, less);
                format!(
                    "{{ let mut {count} = 0; {label}: loop {{ {count} += 1; if {count} > 3 {{ break {last}; }}\n{body}}} }}"
                )
            }
            20 => {
                let [selector, first, second] = ["u8", ty, ty].map(|ty| self.number(ty, scope, less));
                format!("match {selector} & 7 {{ 0 | 2 => {first}, 3..=5 => {second}, _ => {} }}", self.leaf(ty, scope))
            }
            21 | 22 if self.has_aggregates => self.taken_apart(ty, scope, less),
            21 | 22 => return self.leaf(ty, scope),
            _ => {
                // The closure may change what it captures, and `return` in it leaves only the closure.
                let argument = self.leaf("u32", scope);
                let name = self.name("x");
                let mut inner = Scope { labels: Vec::new(), ..scope.clone() };
                inner.readable.push(Variable { name: name.clone(), ty: "u32" });
                format!("twice({argument}, |{name}| {}) as {ty}", self.block(&inner, less, Some("u32")))
            }
        };
        format!("({text})")
    }

    fn taken_apart(&mut self, ty: &'static str, scope: &Scope, depth: u32) -> String {
        let name = self.name("p");
        let mut inner = scope.clone();
        inner.readable.push(Variable { name: name.clone(), ty: "u32" });
        let bound = self.number(ty, &inner, depth);
        let unbound = self.leaf(ty, scope);
        if self.random.bool() {
            return format!("if let Some({name}) = maybe {{ {bound} }} else {{ {unbound} }}");
        }
        format!(
            "match shape {{ Shape::Dot({name}) if {name} & 1 == 0 => {bound}, \
             Shape::Line {{ from, to }} => (from as i64 - to) as {ty}, _ => {unbound} }}"
        )
    }

    fn condition(&mut self, scope: &Scope, depth: u32) -> String {
        let ty = self.pick(&TYPES);
        let less = depth.saturating_sub(1);
        match self.random.u8(0..8) {
            0 | 1 if self.descend(depth).is_some() => {
                format!(
                    "({} {} !{})",
                    self.condition(scope, less),
                    self.pick(&["&&", "||", "^"]),
                    self.condition(scope, less)
                )
            }
            0..5 => format!("({} & {} == 0)", self.number(ty, scope, less), self.random.u8(1..5)),
            _ => {
                let operator = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
                format!("({} {operator} {})", self.number(ty, scope, less), self.leaf(ty, scope))
            }
        }
    }

    fn labelled(&mut self, scope: &Scope, is_loop: bool, gives: Option<&'static str>) -> (String, Scope) {
        let name = self.name("'l");
        let mut inner = scope.clone();
        inner.labels.push(Label { name: name.clone(), is_loop, gives });
        (name, inner)
    }

    fn block(&mut self, scope: &Scope, depth: u32, gives: Option<&'static str>) -> String {
        let mut scope = scope.clone();
        let least = u8::from(gives.is_none());
        let statements: String =
            (0..self.random.u8(least..=least + 1)).map(|_| self.statement(&mut scope, depth)).collect();
        format!("{{\n{statements}{}\n}}", gives.map(|ty| self.number(ty, &scope, depth)).unwrap_or_default())
    }

    fn exit(&mut self, scope: &Scope) -> String {
        if scope.labels.is_empty() || self.random.u8(..6) == 0 {
            return format!("return {};", self.leaf("u32", scope));
        }
        let Label { name, is_loop, gives } = self.pick(&scope.labels);
        if is_loop && self.random.bool() {
            return format!("continue {name};");
        }
        format!("break {name} {};", gives.map(|ty| self.leaf(ty, scope)).unwrap_or_default())
    }

    fn assignment(&mut self, scope: &mut Scope, depth: u32) -> String {
        let target = self.pick(&scope.writable);
        let operator = self.pick(&["=", "+=", "^=", "-="]);
        let word = self.number("u32", scope, depth);
        let test = self.condition(scope, 0);
        match self.random.u8(if self.has_aggregates { 0..12 } else { 6..12 }) {
            0 => format!("items[{} as usize % 3] {operator} {word};", self.leaf("u8", scope)),
            1 => format!("pair.high = ({}, {word} as i64);", self.leaf("u16", scope)),
            2 => format!("maybe = if {test} {{ Some({word}) }} else {{ None }};"),
            3 => format!("shape = Shape::of({word});"),
            4 => format!(
                "{{ let value = {word}; *either({test}, &mut a, &mut items[b as usize % 3]) {operator} value; }}"
            ),
            5 => format!(
                "{{ let value = {word}; let chosen = if {test} {{ &mut b }} else {{ &mut pair.low }}; *chosen {operator} value; }}"
            ),
            6 | 7 => {
                let variable = Variable { name: self.name("v"), ty: self.pick(&TYPES) };
                let text = format!("let mut {} = {};", variable.name, self.number(variable.ty, scope, depth));
                scope.readable.push(variable.clone());
                scope.writable.push(variable);
                text
            }
            _ => format!("{} {operator} {};", target.name, self.number(target.ty, scope, depth)),
        }
    }

    pub(super) fn statement(&mut self, scope: &mut Scope, depth: u32) -> String {
        let Some(less) = self.descend(depth) else { return self.assignment(scope, 0) + "\n" };
        let text = match self.random.u8(0..12) {
            0..3 => self.assignment(scope, less),
            3 => {
                // A topic is larger than a statement here.
                self.fuel = self.fuel.saturating_sub(10);
                let topic = self.pick(&self.topics.clone());
                (topic.write)(self, scope)
            }
            4..6 => format!("if {} {{ {} }}", self.condition(scope, less), self.exit(scope)),
            6 => format!("if {} {}", self.condition(scope, less), self.block(scope, less, None)),
            7 => {
                let condition = self.condition(scope, less);
                let then = self.block(scope, less, None);
                format!("if {condition} {then} else {}", self.block(scope, less, None))
            }
            8 => {
                let (label, inner) = self.labelled(scope, true, None);
                let count = self.name("n");
                let condition = self.condition(scope, 0);
                let body = self.block(&inner, less, None);
                format!("let mut {count} = 0; {label}: while {count} < 3 && {condition} {{ {count} += 1; {body} }}")
            }
            _ => {
                let (label, mut inner) = self.labelled(scope, true, None);
                let name = self.name("i");
                let end = self.leaf("u32", scope);
                inner.readable.push(Variable { name: name.clone(), ty: "u32" });
                let items = self.pick(&[
                    "0..#",
                    "1..=#",
                    "(0..#).rev()",
                    "(#..6).step_by(2)",
                    "(0..#).filter(|n| n % 3 != 1)",
                    if self.has_aggregates { "items" } else { "[#, 1, b]" },
                ]);
                format!(
                    "{label}: for {name} in {} {}",
                    items.replace('#', &format!("{end} % 5")),
                    self.block(&inner, less, None)
                )
            }
        };
        text + "\n"
    }
}
