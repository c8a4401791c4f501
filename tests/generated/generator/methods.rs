//! Methods that compete for one name.
//!
//! This follows rustc's search far enough to write only calls that build. What a call gives is still rustc's to say.
//! Every candidate is `#[device]`, since a call that a plain method might take may be refused in the build.

use super::{Generator, Scope, observed};

/// The type of a `self`: references, outermost first, to the subject or to the slice that it unsizes to.
#[derive(Clone, PartialEq)]
struct Receiver {
    references: String,
    is_slice: bool,
}

struct Candidate {
    receiver: Receiver,
    is_inherent: bool,
}

/// What the method is called on.
struct Subject {
    ty: String,
    value: String,
    /// What reaches a `u32` from `self`.
    content: &'static str,
    method: String,
    is_array: bool,
}

/// Each is the references of a receiver, those of the type that a trait is implemented for, and the method's `self`.
const FORMS: [[&str; 3]; 6] = [
    ["", "", "self"],
    ["&", "", "&self"],
    ["&", "", "&self"],
    ["&", "&", "self"],
    ["m", "", "&mut self"],
    ["&&", "&", "&self"],
];

/// An override that `cfg` may remove, so that the provided method is called.
pub fn configured(generator: &mut Generator, scope: &mut Scope) -> String {
    let name = generator.name("Tuned");
    let method = generator.name("tuned");
    let condition = generator.choose("«cfg(«all¦any»())¦cfg_attr(«all¦any»(), cfg(«all¦any»()))»");
    generator.items += &format!(
        "trait {name} {{\nfn {method}(&self) -> u32 {{ 1 }}\n}}\n\
         impl {name} for u32 {{\n#[{condition}]\nfn {method}(&self) -> u32 {{ *self + 2 }}\n}}\n"
    );
    observed("", &generator.fill(&format!("#w.{method}()"), scope))
}

pub fn competing(generator: &mut Generator, scope: &mut Scope) -> String {
    let mut candidates = Vec::new();
    let subject = subject(generator, &mut candidates);
    let fewest_traits = if candidates.is_empty() { 2 } else { 1 };
    for _ in 0..fewest_traits + generator.random.u8(..2) {
        add_trait(generator, &subject, &mut candidates);
    }
    let mut calls = vec![("", "subject"), ("&", "(&subject)"), ("m", "(&mut subject)"), ("&&", "(&&subject)")];
    generator.random.shuffle(&mut calls);
    let mut text = generator.fill(&format!("let mut subject = {};\n", subject.value), scope);
    for (references, receiver) in calls.into_iter().take(2) {
        if builds(&candidates, references, subject.is_array) {
            text += &format!("seen = mix(seen, {receiver}.{}());\n", subject.method);
        }
    }
    observed(&text, &format!("subject{}", subject.content))
}

/// Whether rustc finds a method, and the receiver may be passed to it.
fn builds(candidates: &[Candidate], references: &str, is_array: bool) -> bool {
    let dereferenced = (0..=references.len()).map(|skipped| (&references[skipped..], false));
    let steps = dereferenced.chain(is_array.then_some(("", true)));
    let mut tried = steps.flat_map(|(references, is_slice)| {
        ["", "&", "m"].map(|borrow| Receiver { references: format!("{borrow}{references}"), is_slice })
    });
    let found = tried.find(|receiver| candidates.iter().any(|it| it.receiver == *receiver));
    found.is_some_and(|receiver| receiver.references != "m" || !references.contains('&'))
}

/// Declares the subject, and adds the inherent method that it may have.
fn subject(generator: &mut Generator, candidates: &mut Vec<Candidate>) -> Subject {
    let method = generator.name("level");
    if generator.one_in(5) {
        let value = "[#w, 1]".to_owned();
        return Subject { ty: "[u32; 2]".to_owned(), value, content: "[0]", method, is_array: true };
    }
    let name = generator.name("Dial");
    let (parameter, field, argument) = generator.pick(&[("", "u32", ""), ("<T>", "T", "<u32>")]);
    generator.items += &format!("#[derive(Clone, Copy)]\npub struct {name}{parameter}(pub u32, pub {field});\n");
    if !generator.one_in(4) {
        let [references, _, this] = generator.pick(&[FORMS[0], FORMS[1], FORMS[4]]);
        let receiver = Receiver { references: references.to_owned(), is_slice: false };
        candidates.push(Candidate { receiver, is_inherent: true });
        generator.items +=
            &format!("impl{parameter} {name}{parameter} {{\npub fn {method}({this}) -> u32 {{ self.0 ^ 64 }}\n}}\n");
    }
    let value = format!("{name}(#w, 0u32)");
    Subject { ty: format!("{name}{argument}"), value, content: ".0", method, is_array: false }
}

/// Adds a trait with the method, unless another has the same receiver, which would be ambiguous.
fn add_trait(generator: &mut Generator, subject: &Subject, candidates: &mut Vec<Candidate>) {
    let is_slice = subject.is_array && generator.one_in(3);
    let [references, outer, this] = generator.pick(if is_slice { &FORMS[1..3] } else { &FORMS });
    let receiver = Receiver { references: references.to_owned(), is_slice };
    if candidates.iter().any(|it| it.receiver == receiver && !it.is_inherent) {
        return;
    }
    candidates.push(Candidate { receiver, is_inherent: false });

    let Subject { content, method, .. } = subject;
    let name = generator.name("Gauge");
    let signature = format!("fn {method}({this}) -> u32");
    let bound = if this == "self" { ": Sized" } else { "" };
    let mut ty = if is_slice { "[u32]".to_owned() } else { subject.ty.clone() };
    let mut parameter = "";
    if ty.ends_with("<u32>") && generator.random.bool() {
        parameter = "<T>";
        ty = ty.replace("<u32>", parameter);
    }
    let own = generator.names * 128;
    let (declared, defined) = if generator.one_in(3) {
        (format!("{signature} {{ {own} }}"), String::new())
    } else {
        let value = format!("({}self){content}", "*".repeat(references.len()));
        let change = if references == "m" { format!("{value} += 1; ") } else { String::new() };
        (format!("{signature};"), format!("{signature} {{ {change}{value} ^ {own} }}"))
    };
    generator.items += &format!(
        "pub trait {name}{bound} {{\n{declared}\n}}\nimpl{parameter} {name} for {outer}{ty} {{\n{defined}\n}}\n"
    );
}
