//! Describes an op, a type, an enum or one of its cases, from its declaration.

use crate::builtin::{AddressingModel, Decoration, MemoryModel};
use crate::catalog::{Catalog, unknown};
use crate::ir::*;
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
enum Topic {
    Op(&'static OpDescriptor),
    /// An instruction that the IR holds in another way, such as `OpPhi`.
    BinaryOnly(&'static OpDescriptor),
    Type(&'static TypeDescriptor),
    Enum(&'static EnumDescriptor),
    Case(&'static EnumDescriptor, &'static Case),
}

impl Catalog {
    /// A page on each thing that `name` may mean. The error suggests the nearest name.
    pub fn explain(&self, name: &str) -> Result<String, String> {
        let topics = self.topics();
        let named: Vec<_> = topics.iter().map(|&topic| (topic, topic.names())).collect();
        let pages = |matches: &dyn Fn(&String) -> bool| {
            let found = named.iter().filter(|(_, names)| names.iter().any(matches));
            Some(found.map(|(topic, _)| topic.page()).collect::<Vec<_>>().join("\n")).filter(|pages| !pages.is_empty())
        };
        let found = pages(&|known| known == name).or_else(|| pages(&|known| known.eq_ignore_ascii_case(name)));
        found.ok_or_else(|| unknown("name", name, named.iter().flat_map(|(_, names)| names).map(String::as_str)))
    }

    fn topics(&self) -> Vec<Topic> {
        let ops: BTreeMap<_, _> = self.ops.iter().collect();
        let types: BTreeMap<_, _> = self.types.iter().collect();
        let arguments = ops.values().flat_map(|op| op.arguments).chain(types.values().flat_map(|ty| ty.fields));
        let in_header =
            [Capability::DESCRIPTOR, Extension::DESCRIPTOR, AddressingModel::DESCRIPTOR, MemoryModel::DESCRIPTOR];
        let others =
            in_header.into_iter().chain([Decoration::DESCRIPTOR, crate::builtin::CooperativeMatrixUse::DESCRIPTOR]);
        let mut kinds: Vec<_> = arguments.map(|argument| argument.kind).chain(others.map(Kind::Enum)).collect();
        let mut enums = BTreeMap::new();
        while let Some(kind) = kinds.pop() {
            match kind {
                Kind::Optional(inner) | Kind::Variadic(inner) | Kind::Array(inner, _) => kinds.push(*inner),
                Kind::Struct(of) => kinds.extend(of.fields.iter().map(|field| field.kind)),
                Kind::Tuple(inner) => kinds.extend(inner),
                Kind::Enum(found) | Kind::EnumId(found) if enums.insert(found.name, found).is_none() => {
                    kinds.extend(found.cases.iter().flat_map(|case| case.parameters));
                }
                _ => {}
            }
        }
        let mut topics: Vec<_> =
            ops.values().map(|op| Topic::Op(op)).chain(types.values().map(|ty| Topic::Type(ty))).collect();
        topics.extend(crate::builtin::BINARY_ONLY.ops().into_iter().map(Topic::BinaryOnly));
        for found in enums.into_values() {
            topics.extend(
                [Topic::Enum(found)].into_iter().chain(found.cases.iter().map(|case| Topic::Case(found, case))),
            );
        }
        topics
    }
}

impl Topic {
    /// What it is called in text, and in the spec.
    fn names(self) -> Vec<String> {
        let without_dialect = |name: &'static str| name.split_once('.').map_or(name, |(_, rest)| rest);
        match self {
            Self::Op(op) | Self::BinaryOnly(op) => {
                let short = without_dialect(op.name);
                let in_spec = match (op.encoding, short.split_once('.')) {
                    (Encoding::Core(_), Some((vendor, rest))) => format!("{rest}{vendor}"),
                    (_, Some((_, rest))) => rest.to_owned(),
                    (_, None) => short.replace("func", "Function").replace("GlobalVariable", "Variable"),
                };
                vec![op.name.to_owned(), short.to_owned(), format!("Op{in_spec}"), in_spec]
            }
            Self::Type(ty) => {
                let short = without_dialect(ty.name);
                let words =
                    short.replace("ptr", "pointer").replace("rtarray", "runtime_array").replace("coop", "cooperative_");
                let (vendor, words) = words.split_once('.').unwrap_or(("", &words));
                // Where only an extension has the type, the spec adds the extension's vendor.
                let extension = ty.availability.capabilities().iter().flat_map(|each| each.availability().extensions());
                let vendors = extension.filter_map(|each| each.name().split('_').nth(1)).filter(|_| vendor.is_empty());
                let camel: String = words
                    .split('_')
                    .map(|word| word.get(..1).unwrap_or("").to_uppercase() + word.get(1..).unwrap_or(""))
                    .collect();
                let in_spec = vendors.chain([vendor]).map(|vendor| format!("OpType{camel}{}", vendor.to_uppercase()));
                [format!("!{}", ty.name), ty.name.to_owned(), short.to_owned()].into_iter().chain(in_spec).collect()
            }
            Self::Enum(found) => vec![found.name.to_owned()],
            Self::Case(of, case) => {
                let spellings = [case.name, of.spelling(case)].into_iter().chain(case.aliases.iter().copied());
                let forms =
                    |name: &str| [name.to_owned(), format!("{}.{name}", of.name), format!("{}::{name}", of.name)];
                let key = (of.name == Decoration::DESCRIPTOR.name).then(|| super::snake_case(case.name));
                spellings.flat_map(forms).chain(key).collect()
            }
        }
    }

    fn page(self) -> String {
        let mut page = Page::default();
        match self {
            Self::Op(op) => page.op(op),
            Self::BinaryOnly(op) => {
                let note = "It is no op: text says it with labels, blocks, dictionaries or the module's header.";
                page.title(&format!("{}: an instruction of the binary", op.name), &[op.summary, note]);
                page.rows("Opcode", [op.opcode().to_string()]);
                page.availability(op.availability, "Capability");
            }
            Self::Type(ty) => {
                page.title(&format!("!{}: a type", ty.name), &[ty.summary, ty.description]);
                page.rows("Opcode", ty.opcode.map(|opcode| opcode.to_string()));
                page.rows(
                    "Syntax",
                    ty.format
                        .map(|format| format!("!{} {}", ty.name, notation(format, ty.fields, &OpDescriptor::BLANK))),
                );
                page.rows("Keyword", ty.keyword.map(str::to_owned));
                page.rows("Fields", ty.fields.iter().map(argument));
                page.availability(ty.availability, "Capability");
            }
            Self::Enum(found) => {
                page.title(
                    &format!("{}: {}", found.name, if found.is_bits { "a mask of bits" } else { "an enum" }),
                    &[],
                );
                page.rows(
                    "Cases",
                    found.cases.iter().map(|case| format!("{} = {}", found.spelling(case), word(found, case))),
                );
            }
            Self::Case(of, case) => {
                page.title(&format!("{}: a case of {}", case.name, of.name), &[]);
                page.rows("Word", (of.name != Extension::DESCRIPTOR.name).then(|| word(of, case)));
                let respelt = Some(of.spelling(case)).filter(|name| *name != case.name);
                page.rows("Also called", case.aliases.iter().copied().chain(respelt).map(str::to_owned));
                page.rows("Parameters", case.parameters.iter().map(kind));
                if of.name != Extension::DESCRIPTOR.name {
                    page.availability(
                        case.availability,
                        if of.name == Capability::DESCRIPTOR.name { "Implies" } else { "Capability" },
                    );
                }
            }
        }
        page.0
    }
}

#[derive(Default)]
struct Page(String);

impl Page {
    fn title(&mut self, title: &str, paragraphs: &[&str]) {
        let paragraphs = paragraphs.iter().map(|text| text.trim()).filter(|text| !text.is_empty());
        [title].into_iter().chain(paragraphs).for_each(|text| self.0 += &format!("{text}\n\n"));
    }

    fn rows(&mut self, mut heading: &str, rows: impl IntoIterator<Item = String>) {
        for row in rows {
            self.0 += &format!("  {:13}{row}\n", std::mem::take(&mut heading));
        }
    }

    fn op(&mut self, op: &OpDescriptor) {
        self.title(&format!("{}: an op", op.name), &[op.summary, op.description]);
        let opcode = match op.encoding {
            Encoding::None if op.expand.is_some() => "none: it is written as a call of its body".to_owned(),
            Encoding::None => "none: it is no instruction of its own".to_owned(),
            Encoding::Core(opcode) => opcode.to_string(),
            Encoding::Extended { set, number } => format!("{number} in {set}"),
        };
        self.rows("Opcode", [opcode]);
        let results: Vec<_> = op.results.iter().map(|result| format!("%{}", result.name)).collect();
        let start = if results.is_empty() { String::new() } else { results.join(", ") + " = " };
        if let Syntax::Format(format) = op.syntax {
            self.rows("Syntax", [format!("{start}{} {}", op.name, notation(format, op.arguments, op))]);
        }
        let arguments: Vec<_> = op.arguments.iter().map(|argument| format!("${}", argument.name)).collect();
        // These share one function. Any other op that has a function shows its text in its description.
        if let (Syntax::Custom { .. }, [leading @ .., options]) = (op.syntax, &arguments[..])
            && matches!(op.arguments[leading.len()].kind.item(), Kind::Enum(found) if found.name == "ImageOperands")
        {
            let leading = leading.join(", ");
            let end = if results.is_empty() { "" } else { " -> type(results)" };
            let text =
                format!("{start}{} {leading} [\"{options}\"], parameters attr-dict : type(operands){end}", op.name);
            self.rows("Syntax", [text]);
        }
        let regions: Vec<_> = op.regions.iter().map(|region| format!("${}", region.name)).collect();
        let regions = if regions.is_empty() { String::new() } else { format!(" ({})", regions.join(", ")) };
        self.rows(
            "Generic",
            [format!("{start}\"{}\"({}){regions} attr-dict : {FUNCTIONAL_TYPE}", op.name, arguments.join(", "))],
        );
        self.rows("Arguments", op.arguments.iter().map(argument));
        self.rows("Results", (0..op.results.len()).map(|index| result(op, index)));
        self.rows("Regions", (0..op.regions.len()).map(|index| region(op, index)));
        let relations = op.traits.iter().filter_map(|found| {
            let (first, others) = found.parts.split_first()?;
            let others: Vec<_> = others.iter().map(|&part| format!("`{}`", op.part_name(part))).collect();
            Some(format!("{} must {} `{}`", others.join(" and "), found.relation?.rule, op.part_name(*first)))
        });
        let further = op.verify.map(|_| "further rules, which `verify` names when one is broken".to_owned());
        let unchecked = "its types are unchecked: a vendor's op whose operands have only their kinds checked";
        let unchecked = op.has(traits::UncheckedTypes).then(|| unchecked.to_owned());
        self.rows("Rules", relations.chain(further).chain(unchecked));
        let markers: Vec<_> = op.traits.iter().filter(|found| found.relation.is_none()).map(marker).collect();
        self.rows("Traits", (!markers.is_empty()).then(|| markers.join(", ")));
        self.rows("Interfaces", op.interfaces.iter().map(|found| found.name.to_owned()));
        self.availability(op.availability, "Capability");
        self.rows("Also needs", op.needs.map(|_| "more for some operands or types".to_owned()));
    }

    fn availability(&mut self, availability: Availability, capability_heading: &str) {
        availability.clauses().for_each(|clause| self.clause(clause, capability_heading));
    }

    fn clause(&mut self, availability: Availability, capability_heading: &str) {
        let since = availability.min_version().map(|min| match availability.max_version() {
            Some(max) => format!("SPIR-V {min} to {max}"),
            None => format!("SPIR-V {min} and later"),
        });
        let ways: Vec<_> =
            since.into_iter().chain(availability.extensions().iter().map(|each| each.name().to_owned())).collect();
        self.rows(
            "Available",
            [if ways.is_empty() { "wherever its capability is".to_owned() } else { ways.join(", or ") }],
        );
        let capabilities: Vec<_> = availability.capabilities().iter().map(|each| each.name()).collect();
        let joint = if capability_heading == "Implies" { " and " } else { " or " };
        self.rows(capability_heading, (!capabilities.is_empty()).then(|| capabilities.join(joint)));
    }
}

const FUNCTIONAL_TYPE: &str = "(type(operands)) -> type(results)";

fn word(of: &EnumDescriptor, case: &Case) -> String {
    if of.is_bits { format!("{:#x}", case.word) } else { case.word.to_string() }
}

fn argument(argument: &ArgumentDescriptor) -> String {
    format!("{}: {}", argument.name, kind(&argument.kind))
}

fn result(op: &OpDescriptor, index: usize) -> String {
    let ResultDescriptor { name, rule } = &op.results[index];
    let count = match op.result_list.filter(|list| list.index == index) {
        Some(list) if list.is_optional => "optional, ",
        Some(_) => "any number, each ",
        None => "",
    };
    format!("{name}: {count}{}", (rule.describe)())
}

fn region(op: &OpDescriptor, index: usize) -> String {
    let RegionDescriptor { name, rule } = &op.regions[index];
    format!("{name}: {}{}", if op.is_region_list(index) { "any number, each with " } else { "" }, rule.describe())
}

fn marker(found: &Trait) -> String {
    let ops: Vec<_> = found.ops().map(|op| op.name).collect();
    if ops.is_empty() { found.name.to_owned() } else { format!("{}({})", found.name, ops.join(", ")) }
}

fn kind(of: &Kind) -> String {
    match of {
        Kind::Value(rule) => (rule.describe)().to_string(),
        Kind::Type => "a type".to_owned(),
        Kind::Word => "a literal of 32 bits".to_owned(),
        Kind::Flag => "`true` or `false`".to_owned(),
        Kind::Float => "a literal `f32`".to_owned(),
        Kind::Wide => "a literal of up to 64 bits".to_owned(),
        Kind::String => "a string".to_owned(),
        Kind::Block => "a block".to_owned(),
        Kind::Successor => "a block, with a value for each of its arguments".to_owned(),
        Kind::Enum(descriptor) => format!("<{}>", descriptor.name),
        Kind::EnumId(descriptor) => format!("<{}>, held in a 32-bit integer", descriptor.name),
        Kind::Number(ty) => format!("a literal `{ty}`"),
        Kind::Dense => "a tensor of numbers".to_owned(),
        Kind::Struct(of) => format!("#{}<{}>", of.name, of.fields.iter().map(argument).collect::<Vec<_>>().join("; ")),
        Kind::Array(inner, ItemCount::Any) => format!("an array, each {}", kind(inner)),
        Kind::Array(inner, ItemCount::Exactly(count)) => format!("an array of {count}, each {}", kind(inner)),
        Kind::Optional(inner) | Kind::Array(inner, ItemCount::AtMostOne) => format!("optional, {}", kind(inner)),
        Kind::Variadic(inner) => format!("any number, each {}", kind(inner)),
        Kind::Tuple(kinds) => format!("({})", kinds.iter().map(kind).collect::<Vec<_>>().join("; ")),
    }
}

/// A format as a reader would see it, with its literals bare.
fn notation(format: &[Directive], arguments: &[ArgumentDescriptor], op: &OpDescriptor) -> String {
    let spell = |directive: &Directive| match *directive {
        Directive::Literal(token) => token.to_owned(),
        Directive::Arguments(indices) => {
            indices.iter().map(|&index| format!("${}", arguments[index].name)).collect::<Vec<_>>().join(", ")
        }
        Directive::AttrDict => "attr-dict".to_owned(),
        Directive::TypeOf(Part::Argument(index)) => format!("type(${})", arguments[index].name),
        Directive::TypeOf(Part::Result(index)) => format!("type(${})", op.results[index].name),
        Directive::OperandTypes => "type(operands)".to_owned(),
        Directive::ResultTypes => "type(results)".to_owned(),
        Directive::FunctionalType => FUNCTIONAL_TYPE.to_owned(),
        Directive::AttrDictWithKeyword => "attr-dict-with-keyword".to_owned(),
        Directive::FunctionalTypeOf { operands, results } => {
            let operands = operands.map_or("operands".to_owned(), |index| format!("${}", arguments[index].name));
            let results = results.map_or("results".to_owned(), |index| format!("${}", op.results[index].name));
            format!("(type({operands})) -> type({results})")
        }
        Directive::Region(index) => format!("${}", op.regions[index].name),
        Directive::Optional { body, .. }
        | Directive::OptionalRegion { body, .. }
        | Directive::OptionalResults { body, .. } => {
            format!("({})?", notation(body, arguments, op))
        }
    };
    format.iter().map(spell).collect::<Vec<_>>().join(" ").replace(" ,", ",")
}
