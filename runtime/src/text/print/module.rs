//! Writes a whole module: type aliases, globals and functions, and chooses the label of each thing.

use super::Printer;
use crate::builtin::types::{FunctionType, Void};
use crate::builtin::{Function, GlobalVariable};
use crate::ir::*;
use crate::text::{TypeKey, is_identifier};
use std::collections::{HashMap, HashSet};

/// A type made of more types than this gets an alias, which keeps text linear in the size of the module.
const LARGEST_INLINE_TYPE: usize = 8;

pub(super) fn print(module: &Module) -> String {
    let mut writer = ModuleWriter {
        out: Printer::new(module),
        symbols: Labels::new('@'),
        aliases: 0,
        sizes: HashMap::new(),
        keys: HashSet::new(),
        used: module.all_ops().flat_map(|op| module.used_values(op)).collect(),
    };
    writer.module()
}

/// The labels of one scope.
struct Labels {
    sigil: char,
    taken: HashSet<StringId>,
    numbers: usize,
}

impl Labels {
    fn new(sigil: char) -> Self {
        Self { sigil, taken: HashSet::new(), numbers: 0 }
    }

    fn assign(&mut self, out: &mut Printer<'_>, value: Value) {
        let first = out.module.annotations(value.into()).names.first();
        let label = match first.filter(|&&name| is_identifier(out.module.string(name)) && self.taken.insert(name)) {
            Some(&name) => format!("{}{}", self.sigil, out.module.string(name)),
            None => self.number(),
        };
        out.labels.insert(value.into(), label);
    }

    fn number(&mut self) -> String {
        self.numbers += 1;
        // MLIR's symbols can't start with a digit unless they are quoted.
        if self.sigil == '@' { format!("@\"{}\"", self.numbers - 1) } else { format!("%{}", self.numbers - 1) }
    }
}

struct ModuleWriter<'m> {
    out: Printer<'m>,
    symbols: Labels,
    aliases: usize,
    sizes: HashMap<Type, usize>,
    keys: HashSet<TypeKey>,
    used: HashSet<Value>,
}

impl ModuleWriter<'_> {
    fn module(&mut self) -> String {
        let module = self.out.module;
        let declarations = module.declarations();
        let declared = declarations.iter().filter_map(|needed| match needed.declaration {
            Declaration::Op(op) => Some(op),
            Declaration::Type(_) => None,
        });
        for result in module.functions().map(|function| function.op).chain(declared).flat_map(|op| module.results(op)) {
            if !self.out.is_literal(result) {
                self.symbols.assign(&mut self.out, result);
            }
        }
        // MLIR wants aliases before the module. One that may mention a constant's symbol must follow that constant.
        let (mut preamble, mut has_constant_symbol) = (String::new(), false);
        self.header();
        for needed in declarations {
            match needed.declaration {
                Declaration::Type(ty) if !self.needs_alias(ty) => {}
                Declaration::Type(ty) if has_constant_symbol => self.line(1).alias(ty),
                Declaration::Type(ty) => {
                    let start = self.out.out.len();
                    self.line(0).alias(ty);
                    preamble += &(self.out.out.split_off(start)[1..].to_owned() + "\n");
                }
                Declaration::Op(op) if module.result(op).is_some_and(|result| self.out.is_literal(result)) => {}
                Declaration::Op(op) => {
                    has_constant_symbol |= module.is_interned(op);
                    self.line(1).global(op);
                }
            }
        }
        module.functions().for_each(|function| self.line(1).function(function));
        for op in module.ops_in(module.body()).filter(|&op| module.is_about_entry_point(op)) {
            self.line(1).out.op(op);
        }
        preamble + &self.out.out + "\n}\n"
    }

    fn line(&mut self, depth: usize) -> &mut Self {
        self.out.raw(format_args!("\n{:1$}", "", depth * 2));
        self
    }

    fn header(&mut self) {
        let (header, out) = (&self.out.module.header, &mut self.out);
        out.word("spirv.module").word(header.addressing_model.name()).word(header.memory_model.name());
        if let Some(Requirements { version, capabilities, extensions }) = &header.requirements {
            out.word(format_args!("requires #spirv.vce<v{version}, ["))
                .list(capabilities, |out, each| out.word(each.name()));
            out.raw("], [")
                .list(extensions, |out, name| if is_identifier(name) { out.word(name) } else { out.string(name) })
                .raw("]>");
        }
        out.word("{");
    }

    fn needs_alias(&mut self, ty: Type) -> bool {
        let module = self.out.module;
        let key = TypeKey::of(module, ty);
        let inner = key.operands.iter().map(|operand| match *operand {
            Operand::Type(inner) => self.sizes.get(&inner).copied().unwrap_or(1),
            Operand::Value(value) if self.out.is_literal(value) => {
                self.sizes.get(&module.type_of(value)).copied().unwrap_or(1)
            }
            _ => 0,
        });
        let size = 1 + inner.sum::<usize>();
        let is_special = key.is_annotated() || self.keys.contains(&key);
        if is_special
            || size > LARGEST_INLINE_TYPE && !module.type_is::<FunctionType>(ty)
            || size > 8 * LARGEST_INLINE_TYPE
        {
            return true;
        }
        self.keys.insert(key);
        self.sizes.insert(ty, size);
        false
    }

    fn alias(&mut self, ty: Type) {
        let alias = format!("!t{}", self.aliases);
        self.aliases += 1;
        self.out.word(&alias).token("=");
        if !self.keys.insert(TypeKey::of(self.out.module, ty)) {
            self.out.word("distinct");
        }
        self.out.type_in_full(ty).labels.insert(ty.into(), alias);
    }

    fn global(&mut self, op: Op) {
        let (module, out) = (self.out.module, &mut self.out);
        match module.result(op).filter(|_| module.broken_rules(op).is_empty()) {
            Some(result) if module.is_interned(op) => {
                out.value(result).word("= spirv.Constant").literal(result).dict_of(result)
            }
            Some(result) if module.kind(op) == GlobalVariable::KIND => {
                out.word("spirv.GlobalVariable").value(result);
                if let Some(initializer) = (GlobalVariable { op }).initializer(module) {
                    out.word("initializer(").value(initializer).token(")");
                }
                out.dict_of(result).token(":").type_of(result).location(op)
            }
            _ => out.op(op),
        };
    }

    fn function(&mut self, function: Function) {
        let module = self.out.module;
        let (value, blocks) = (function.result(module), module.blocks(function.op));
        let ty = module.type_of(value);
        let outer_labels = self.label_locals(blocks);
        let out = &mut self.out;
        let signature = module.type_as::<FunctionType>(ty);
        out.word("spirv.func").value(value).token("(");
        match blocks.first() {
            Some(&entry) => arguments(out, entry),
            None => out.list(signature.iter().flat_map(|signature| signature.parameters.iter().copied()), Printer::ty),
        };
        out.token(")");
        let result = signature.map(|signature| signature.result);
        if let Some(result) = result.filter(|&ty| !module.type_is::<Void>(ty) || out.labels.contains_key(&ty.into())) {
            out.token("->").ty(result);
        }
        out.quoted_enum(function.op, 0);
        if out.labels.contains_key(&ty.into()) || !module.broken_rules(function.op).is_empty() {
            out.token(":").ty(ty);
        }
        let annotations = module.annotations(value.into());
        if !annotations.decorations.is_empty()
            || annotations.names.len() > usize::from(is_identifier(&out.label(value)[1..]))
        {
            out.word("attributes").dict_of(value);
        }
        if !blocks.is_empty() {
            self.out.word("{");
            self.body(blocks, &outer_labels);
            self.line(1).out.raw("}");
        }
        self.out.location(function.op);
        for Borrowed { value, symbol } in outer_labels {
            match symbol {
                Some(symbol) => self.out.labels.insert(value.into(), symbol),
                None => self.out.labels.remove(&value.into()),
            };
        }
    }

    /// Labels the blocks and values of a function. As in MLIR, constants and global variables get local labels.
    fn label_locals(&mut self, blocks: &[Block]) -> Vec<Borrowed> {
        let (module, out) = (self.out.module, &mut self.out);
        let (mut labels, mut borrowed, mut seen) = (Labels::new('%'), Vec::new(), HashSet::new());
        for op in blocks.iter().flat_map(|&block| module.ops_in(block)) {
            let mut from = Cursor::new(module, module.operands(op));
            for argument in module.descriptor(op).arguments {
                argument.kind.walk(&mut from, &mut |kind, operand| {
                    let Some(value) = operand.used_value().filter(|&value| module.is_global(value)) else { return };
                    let is_case =
                        matches!(kind, Kind::EnumId(descriptor) if out.plain_case(descriptor, value).is_some());
                    if !is_case
                        && seen.insert(value)
                        && (out.is_literal(value) || module.defined_by::<GlobalVariable>(value).is_some())
                    {
                        borrowed.push(Borrowed { value, symbol: out.labels.insert(value.into(), labels.number()) });
                    }
                });
            }
        }
        for (index, &block) in blocks.iter().enumerate() {
            out.labels.insert(block.into(), format!("^bb{index}"));
            let is_silent = |result: Value| {
                let is_plain = *module.annotations(result.into()) == Annotations::default();
                is_plain && module.type_is::<Void>(module.type_of(result)) && !self.used.contains(&result)
            };
            let results = module.ops_in(block).map(|op| module.results(op));
            let results = results.flat_map(|all| {
                let is_alone = all.len() == 1;
                all.filter(move |&result| !(is_alone && is_silent(result)))
            });
            module.arguments(block).iter().copied().chain(results).for_each(|value| labels.assign(out, value));
        }
        borrowed
    }

    fn body(&mut self, blocks: &[Block], borrowed: &[Borrowed]) {
        let module = self.out.module;
        for (index, &block) in blocks.iter().enumerate() {
            // The entry block's arguments are in the signature. It needs a label only to carry names, or if it is empty.
            let is_annotated = *module.annotations(block.into()) != Annotations::default();
            if index > 0 || is_annotated || module.ops_in(block).next().is_none() {
                let out = self.line(1).out.block(block);
                if index > 0 && !module.arguments(block).is_empty() {
                    arguments(out.token("("), block).token(")");
                }
                out.dict_of(block).raw(":");
            }
            for Borrowed { value, symbol } in borrowed.iter().take_while(|_| index == 0) {
                let out = self.line(2).out.value(*value).token("=");
                match symbol {
                    Some(symbol) => out.word("spirv.mlir.addressof").word(symbol).token(":").type_of(*value),
                    None => out.word("spirv.Constant").literal(*value),
                };
            }
            for op in module.ops_in(block) {
                self.line(2).out.op(op);
            }
        }
    }
}

/// A constant or global variable that has a local label, and the symbol that it has outside the function.
struct Borrowed {
    value: Value,
    symbol: Option<String>,
}

fn arguments<'p, 'm>(out: &'p mut Printer<'m>, block: Block) -> &'p mut Printer<'m> {
    out.list(out.module.arguments(block), |out, &argument| {
        out.value(argument).raw(":").type_of(argument).dict_of(argument)
    })
}
